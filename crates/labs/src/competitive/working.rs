//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    matrix::{degrees, length, winner},
    scene::Ink,
    text,
    trace::{Expr, Page, Symbol, Value},
};

use super::model::Competitive;
use crate::plane::{presented, sample_heading};

/// With more units than this, only the nearest, the winner and the followed one are shown.
const MOST_UNITS_SHOWN: usize = 6;

pub fn weights(unit: usize) -> Symbol {
    Symbol::vector("W").at(unit).ink(Ink::class(unit))
}

fn of_unit(name: &'static str, unit: usize) -> Symbol {
    Symbol::new(name).at(unit).ink(Ink::class(unit))
}

fn shown_units(page: &Page, model: &Competitive, notable: &[usize]) -> Vec<usize> {
    let (units, followed) = (model.settings.units, page.conventions.followed(0, model.settings.units));
    (0..units).filter(|unit| units <= MOST_UNITS_SHOWN || *unit == followed || notable.contains(unit)).collect()
}

fn write_normalising(page: &mut Page, from: Symbol, vector: &[f64], to: Symbol, unit_vector: &[f64]) {
    let size = length(vector);
    if (size - 1.0).abs() < 1e-12 {
        page.equation(to.clone(), from.is(vector), unit_vector);
    } else {
        let operand = from.is(vector);
        page.equation(to.clone(), operand.clone() / operand.length().is(size), unit_vector);
    }
    if unit_vector.len() == 2 {
        let angle = Value::Degrees(degrees(unit_vector));
        page.equation(Expr::from(to.clone()).angle(), to.is(unit_vector).angle().is(angle.clone()), angle);
    }
}

fn write_nets(page: &mut Page, model: &Competitive, units: &[usize], pattern: Expr, nets: &[f64]) {
    for &unit in units {
        page.equation(of_unit("net", unit), weights(unit).is(model.weights.row(unit)).dot(pattern.clone()), nets[unit]);
    }
}

pub fn introduction(page: &mut Page, model: &Competitive) {
    page.title("start", text!("Starting weights, at length 1", "归一化后的初始权向量"));
    for unit in shown_units(page, model, &[]) {
        let given = model.given.row(unit);
        if (length(given) - 1.0).abs() < 1e-12 {
            page.given(weights(unit), model.weights.row(unit));
        } else {
            write_normalising(page, weights(unit).sup("*"), given, weights(unit), model.weights.row(unit));
        }
    }
    page.given(Symbol::new("η"), model.settings.rate);
}

pub fn normalise_input(page: &mut Page, model: &Competitive, sample: usize) {
    page.title("normalise", text!("Normalise the input", "输入归一化"));
    page.index_cell(sample_heading(), sample);
    write_normalising(
        page,
        presented(sample),
        model.data.inputs.row(sample),
        presented(sample).hat(),
        model.patterns.row(sample),
    );
}

pub fn compete(page: &mut Page, model: &Competitive, sample: usize, won: usize) {
    page.title("compete", text!("Compete", "竞争"));
    page.index_cell(text!("Winner", "获胜节点"), won);
    let nearest = winner(&model.nets);
    let units = shown_units(page, model, &[nearest, won]);
    write_nets(page, model, &units, presented(sample).hat().is(model.patterns.row(sample)), &model.nets);
    let conscience = model.settings.conscience;
    for &unit in units.iter().filter(|_| conscience > 0.0 && model.steps > 0) {
        let share = of_unit("wins", unit).is(model.wins[unit]) / Symbol::new("t").is(model.steps as f64);
        let score = of_unit("net", unit).is(model.nets[unit]) - Symbol::new("γ").is(conscience) * share;
        page.equation(of_unit("s", unit), score, model.scores[unit]);
    }
    let is_tied =
        (0..model.scores.len()).any(|unit| unit != won && (model.scores[unit] - model.scores[won]).abs() < 1e-12);
    let (name, nearest_name) = (weights(won).plain(), weights(nearest).plain());
    page.remark(match () {
        () if is_tied => {
            text!("A tie goes to the first unit, so only {name} learns.", "并列时序号小者获胜，因此只有 {name} 学习。")
        }
        () if won == nearest => {
            text!("{name} is nearest, so only {name} learns.", "{name} 离输入最近，因此只有 {name} 学习。")
        }
        () => text!(
            "{nearest_name} is nearest, but has won too often: {name} learns instead.",
            "{nearest_name} 离输入最近，但获胜过于频繁，改由 {name} 学习。"
        ),
    });
}

pub fn move_winner(page: &mut Page, model: &Competitive, sample: usize, won: usize) {
    page.title("move", text!("Move the winner", "调整获胜节点"));
    let (settings, rate) = (&model.settings, Symbol::new("η"));
    if let Some(formula) =
        settings.schedule.formula(rate.clone().sub("0").is(settings.rate), model.steps, settings.steps)
    {
        page.equation(rate.clone(), formula, model.rate);
        page.cell(rate.clone(), model.rate);
    }
    let from = weights(won).is(&model.moved_from[..]);
    let pull = presented(sample).hat().is(model.patterns.row(sample)) - from.clone();
    page.equation(weights(won).sup("*"), from + rate.is(model.rate) * pull, &model.moved_to[..]);
}

pub fn normalise_winner(page: &mut Page, model: &Competitive, won: usize, size: f64) {
    page.title("renormalise", text!("Normalise the winner", "权向量重新归一化"));
    if size > 0.0 {
        write_normalising(page, weights(won).sup("*"), &model.moved_to, weights(won).prime(), model.weights.row(won));
    } else {
        page.remark(text!(
            "The move ended at the origin, which has no direction, so the winner stays where it was.",
            "调整后恰为零向量，没有方向，因此获胜节点保持原位。"
        ));
    }
    for unit in shown_units(page, model, &[]) {
        let row = model.weights.row(unit);
        page.cell(weights(unit), if model.is_planar() { Value::Degrees(degrees(row)) } else { row.into() });
    }
}

pub fn probe(page: &mut Page, model: &Competitive, input: &[f64], pattern: &[f64], nets: &[f64]) {
    let (name, won) = (Symbol::vector("X"), winner(nets));
    write_normalising(page, name.clone(), input, name.clone().hat(), pattern);
    let units = shown_units(page, model, &[won]);
    write_nets(page, model, &units, name.hat().is(pattern), nets);
    let won = weights(won).plain();
    page.remark(text!("It belongs to the class of {won}.", "它属于 {won} 所代表的类。"));
}
