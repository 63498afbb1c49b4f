//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    matrix::{degrees, length},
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

pub fn of_unit(name: &'static str, unit: usize) -> Symbol {
    Symbol::new(name).at(unit).ink(Ink::class(unit))
}

pub fn shown_units(page: &Page, model: &Competitive, notable: &[usize]) -> Vec<usize> {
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
        let own = weights(unit).is(model.weights.row(unit));
        match model.is_cosine() {
            true => page.equation(of_unit("net", unit), own.dot(pattern.clone()), nets[unit]),
            false => page.equation(of_unit("d", unit), (pattern.clone() - own).length(), nets[unit]),
        }
    }
}

/// The input as the units see it.
fn pattern(model: &Competitive, name: Symbol, values: &[f64]) -> Expr {
    if model.is_cosine() { name.hat() } else { name }.is(values)
}

pub fn introduction(page: &mut Page, model: &Competitive) {
    page.title(
        "start",
        match model.is_cosine() {
            true => text!("Starting weights, at length 1", "归一化后的初始权向量"),
            false => text!("Starting weights", "初始权向量"),
        },
    );
    for unit in shown_units(page, model, &[]) {
        let given = model.given.row(unit);
        if !model.is_cosine() || (length(given) - 1.0).abs() < 1e-12 {
            page.given(weights(unit), model.weights.row(unit));
        } else {
            write_normalising(page, weights(unit).sup("*"), given, weights(unit), model.weights.row(unit));
        }
    }
    page.given(Symbol::new("η"), model.settings.rate);
}

pub fn normalise_input(page: &mut Page, model: &Competitive, sample: usize) {
    page.index_cell(sample_heading(), sample);
    if !model.is_cosine() {
        page.title("present", text!("Present the input", "输入模式"));
        return page.given(presented(sample), model.patterns.row(sample));
    }
    page.title("normalise", text!("Normalise the input", "输入归一化"));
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
    let nearest = model.nearest;
    let units = shown_units(page, model, &[nearest, won]);
    write_nets(page, model, &units, pattern(model, presented(sample), model.patterns.row(sample)), &model.nets);
    let conscience = model.settings.conscience;
    for &unit in units.iter().filter(|_| conscience > 0.0 && model.steps > 0) {
        let share = of_unit("wins", unit).is(model.wins[unit]) / Symbol::new("t").is(model.steps as f64);
        let handicap = Symbol::new("γ").is(conscience) * share;
        match model.is_cosine() {
            true => page.equation(
                of_unit("s", unit),
                of_unit("net", unit).is(model.nets[unit]) - handicap,
                model.scores[unit],
            ),
            false => page.equation(
                of_unit("s", unit),
                of_unit("d", unit).is(model.nets[unit]) + handicap,
                -model.scores[unit],
            ),
        }
    }
    if model.inhibits() {
        return;
    }
    page.index_cell(text!("Winner", "获胜节点"), won);
    let is_tied = (0..model.scores.len()).any(|unit| unit != won && model.is_level(unit, won));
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

pub fn move_winner(page: &mut Page, model: &Competitive, sample: usize, won: usize, step: u64) {
    page.title("move", text!("Move the winner", "调整获胜节点"));
    let (settings, rate) = (&model.settings, Symbol::new("η"));
    if let Some(formula) = settings.schedule.formula(rate.clone().sub("0").is(settings.rate), step, settings.steps) {
        page.equation(rate.clone(), formula, model.rate);
        page.cell(rate.clone(), model.rate);
    }
    let from = weights(won).is(&model.moved_from[..]);
    let pull = pattern(model, presented(sample), model.patterns.row(sample)) - from.clone();
    let name = if model.is_cosine() { weights(won).sup("*") } else { weights(won).prime() };
    page.equation(name, from + rate.is(model.rate) * pull, &model.moved_to[..]);
    if !model.is_cosine() {
        write_cells(page, model);
    }
}

fn write_cells(page: &mut Page, model: &Competitive) {
    for unit in shown_units(page, model, &[]) {
        let row = model.weights.row(unit);
        page.cell(
            weights(unit),
            if model.is_planar() && model.is_cosine() { Value::Degrees(degrees(row)) } else { row.into() },
        );
    }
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
    write_cells(page, model);
}

pub fn probe(page: &mut Page, model: &Competitive, input: &[f64], seen: &[f64], nets: &[f64], won: usize) {
    let name = Symbol::vector("X");
    if model.is_cosine() {
        write_normalising(page, name.clone(), input, name.clone().hat(), seen);
    }
    let units = shown_units(page, model, &[won]);
    write_nets(page, model, &units, pattern(model, name, seen), nets);
    let won = weights(won).plain();
    page.remark(text!("It belongs to the class of {won}.", "它属于 {won} 所代表的类。"));
}
