//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    model::Model,
    scene::Ink,
    settings::{Choice, Offset},
    text,
    trace::{Expr, Page, Symbol},
};

use super::{model::Hopfield, settings::Scale};

pub const ENERGY: Ink = Ink::Purple;
/// In a larger network, a synchronous step shows the followed unit only, and no table shows whole states.
pub const MOST_UNITS_SHOWN: usize = 8;

fn energy_symbol() -> Symbol {
    Symbol::new("E").ink(ENERGY)
}

fn shown_units(page: &Page, model: &Hopfield) -> std::ops::Range<usize> {
    match model.unit.unwrap_or(page.conventions.followed(0, model.units())) {
        _ if model.unit.is_none() && model.units() <= MOST_UNITS_SHOWN => 0..model.units(),
        unit => unit..unit + 1,
    }
}

fn state_of(model: &Hopfield, unit: usize) -> Symbol {
    Symbol::new("x").at(unit).ink(if model.unit == Some(unit) { Ink::Highlight } else { Ink::Text })
}

/// `sum − T`, or `sum + b`.
fn less_threshold(sum: Expr, threshold: f64, unit: usize, offset: Offset) -> Expr {
    let shift = offset.symbol().at(unit).is(offset.convert(threshold));
    if offset == Offset::Threshold { sum - shift } else { sum + shift }
}

pub fn introduction(page: &mut Page, model: &Hopfield) {
    page.title("start", text!("Weights and starting state", "权值与初始状态"));
    let (units, patterns) = (model.units(), &model.data.inputs);
    if model.weights.is_typed() {
        page.remark(text!(
            "The weights are as typed, not from stored patterns.",
            "权值为手动输入，并非由存储的模式算出。"
        ));
    } else if units > 1 && patterns.height() > 0 {
        page.remark(text!(
            "Each weight is a sum over the stored patterns, written as ±1:",
            "每个权值都是对各存储模式（写成 ±1）求和："
        ));
        let to = page.conventions.followed(0, units);
        let from = (to + 1) % units;
        let entry = |unit: usize, pattern: &str| Symbol::new("x").at(unit).sup(pattern);
        let term = |(index, pattern): (usize, &[f64])| {
            let [left, right] = [to, from]
                .map(|unit| entry(unit, &format!("({})", index + 1)).is(if pattern[unit] == 1.0 { 1.0 } else { -1.0 }));
            left * right
        };
        let mut sum =
            Expr::sum("p", Expr::from(entry(to, "p")) * entry(from, "p"), patterns.rows().enumerate().map(term));
        if model.settings.scale == Scale::Units {
            sum = Expr::from(1.0) / Symbol::new("N").is(units as f64) * sum;
        }
        page.equation(Symbol::new("w").at(to).at(from), sum, model.weights.get(to, from));
    }
    page.given(Symbol::vector("X"), model.state.values());
    write_energy(page, model, Symbol::vector("X"), energy_symbol());
}

fn write_energy(page: &mut Page, model: &Hopfield, state: Symbol, name: Symbol) {
    let (offset, values) = (page.conventions.offset, model.state.values());
    let sums = Expr::from(Symbol::vector("W")) * state.clone();
    page.equation(sums.clone(), sums.clone().is(&model.sums[..]), &model.sums[..]);
    let mut formula = -Expr::Half * state.clone().is(values).dot(sums.is(&model.sums[..]));
    if model.thresholds.iter().any(|threshold| *threshold != 0.0) {
        let shifts: Vec<f64> = model.thresholds.iter().map(|threshold| offset.convert(*threshold)).collect();
        let shifts = state.is(values).dot(offset.symbol().bold().is(shifts));
        formula = if offset == Offset::Threshold { formula + shifts } else { formula - shifts };
    }
    page.equation(name, formula, model.energy);
}

pub fn nets(page: &mut Page, model: &Hopfield) {
    let title =
        model.unit.map(|unit| unit + 1).map(|number| text!("Net input of unit {number}", "节点 {number} 的净输入"));
    page.title("net", title.unwrap_or(text!("Net inputs, all from the old state", "由原状态计算全部净输入")));
    let (state, offset) = (Symbol::vector("X").is(model.state.values()), page.conventions.offset);
    if model.units() <= MOST_UNITS_SHOWN {
        page.given(Symbol::vector("X"), model.state.values());
    }
    for unit in shown_units(page, model) {
        let sum = Symbol::vector("W").at(unit).is(model.weights.row(unit)).dot(state.clone());
        page.equation(
            Symbol::new("net").at(unit),
            less_threshold(sum, model.thresholds[unit], unit, offset),
            model.nets[unit],
        );
    }
    if let Some(unit) = model.unit {
        page.index_cell(text!("Unit", "节点"), unit);
        page.cell(Symbol::new("net"), model.nets[unit]);
    } else {
        page.cell(Symbol::new("net"), &model.nets[..]);
    }
}

pub fn new_states(page: &mut Page, model: &Hopfield) {
    page.title("state", text!("New state", "新状态"));
    let (settings, state) = (&model.settings, model.state.values());
    let units = shown_units(page, model);
    for unit in units.clone() {
        let net = Symbol::new("net").at(unit).is(model.nets[unit]);
        page.equation(
            state_of(model, unit).prime(),
            net.threshold(settings.states.low(), settings.state_at_zero(model.previous[unit])),
            state[unit],
        );
    }
    if model.nets[units].contains(&0.0) {
        let rule = settings.tie.label();
        page.remark(
            text!("A tie: by the convention chosen, net = 0 gives ", "按所选约定，net = 0 时")
                .then(&rule)
                .then(&text!(".", "。")),
        );
    }
    let flips = (0..model.units())
        .filter(|unit| model.unit.is_none_or(|only| only == *unit) && state[*unit] != model.previous[*unit])
        .count();
    page.remark(match (model.unit, flips) {
        (Some(_), 0) => text!("The unit keeps its state.", "该节点的状态不变。"),
        (Some(_), _) => text!("The unit flips.", "该节点的状态翻转。"),
        (None, _) => text!("Units that flip together: {flips}.", "共有 {flips} 个节点同时翻转。"),
    });
    match model.unit {
        Some(unit) if model.units() > MOST_UNITS_SHOWN => page.cell(Symbol::new("x").prime(), state[unit]),
        _ => page.cell(Symbol::vector("X").prime(), state),
    }
}

pub fn energy_change(page: &mut Page, model: &Hopfield, unit: usize, rise: f64) {
    page.title("energy", text!("Energy", "能量"));
    let (old, new, own) = (model.previous[unit], model.state.values()[unit], model.weights.get(unit, unit));
    page.cell(energy_symbol().change(), rise);
    page.cell(energy_symbol(), model.energy);
    if new == old {
        page.equation(energy_symbol().prime(), energy_symbol().is(model.previous_energy), model.energy);
        return;
    }
    let name = state_of(model, unit);
    page.equation(name.clone().change(), name.clone().prime().is(new) - name.clone().is(old), new - old);
    let (change, net) = (name.change().is(new - old), Symbol::new("net").at(unit).is(model.nets[unit]));
    let mut formula = -change.clone() * net.clone();
    if !model.weights.is_symmetric() {
        let mut before = model.state.values().to_vec();
        before[unit] = old;
        let term = |to: usize| {
            Symbol::new("w").at(to).at(unit).is(model.weights.get(to, unit)) * Symbol::new("x").at(to).is(before[to])
        };
        let general = Expr::from(Symbol::new("w").sub("i").at(unit)) * Symbol::new("x").sub("i");
        let column = Expr::sum("i", general, (0..model.units()).map(term));
        formula = -Expr::Half
            * change.clone()
            * (net + less_threshold(column, model.thresholds[unit], unit, page.conventions.offset));
    }
    if own != 0.0 {
        formula = formula - Expr::Half * Symbol::new("w").at(unit).at(unit).is(own) * change.squared();
    }
    page.equation(energy_symbol().change(), formula, rise);
    page.equation(
        energy_symbol().prime(),
        energy_symbol().is(model.previous_energy) + energy_symbol().change().is(rise),
        model.energy,
    );
}

pub fn energy(page: &mut Page, model: &Hopfield) {
    page.title("energy", text!("Energy", "能量"));
    write_energy(page, model, Symbol::vector("X").prime(), energy_symbol().prime());
    page.cell(energy_symbol(), model.energy);
}

pub fn probe(page: &mut Page, ended: &Hopfield, input: &[f64]) {
    page.given(Symbol::vector("X").sub("0"), input);
    page.given(Symbol::vector("X").sub("end"), ended.state.values());
    page.given(energy_symbol(), ended.energy);
    ended.stop().into_iter().for_each(|stop| page.remark(stop.message));
}
