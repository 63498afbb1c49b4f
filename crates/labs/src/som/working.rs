//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    Text,
    kernel::{runner_up, squared_distances},
    matrix::length,
    scene::Ink,
    settings::Conventions,
    text,
    trace::{Expr, Page, Symbol},
};

use super::{lattice::Grid, model::Som, neighbourhood::Profile};
use crate::plane::{presented, sample_heading};

/// With more units than this, only the winner, one other and the followed one are shown.
const MOST_UNITS_SHOWN: usize = 6;
pub const WINNER: Ink = Ink::Orange;
pub const FOLLOWED: Ink = Ink::Purple;
pub const NET: Ink = Ink::Blue;

/// A unit that is written out, and its weights before the phase at hand.
pub struct ShownUnit {
    unit: usize,
    ink: Ink,
    before: Vec<f64>,
}

impl ShownUnit {
    fn symbol(&self, name: &'static str) -> Symbol {
        Symbol::new(name).at(self.unit).ink(self.ink)
    }

    fn weights(&self) -> Symbol {
        self.symbol("W").bold()
    }
}

fn shown_units(page: &Page, model: &Som, winner: Option<usize>, other: Option<usize>) -> Vec<ShownUnit> {
    let units = model.lattice.units();
    let followed = page.conventions.followed(0, units);
    let is_shown = |unit: &usize| units <= MOST_UNITS_SHOWN || [winner, other, Some(followed)].contains(&Some(*unit));
    let ink = |unit| match () {
        () if Some(unit) == winner => WINNER,
        () if unit == followed && units > MOST_UNITS_SHOWN => FOLLOWED,
        () => NET,
    };
    let shown = |unit| ShownUnit { unit, ink: ink(unit), before: model.weights.row(unit).to_vec() };
    (0..units).filter(is_shown).map(shown).collect()
}

/// The followed unit, where the map is too large for all to be written out.
pub fn followed(model: &Som, conventions: &Conventions) -> Option<usize> {
    let units = model.lattice.units();
    (units > MOST_UNITS_SHOWN).then(|| conventions.followed(0, units))
}

/// The name of an input once it is scaled or normalised.
fn as_pattern(model: &Som, input: Symbol) -> Symbol {
    if model.inputs.scale.is_some() || model.inputs.is_normalised { input.hat() } else { input }
}

fn whereabouts(model: &Som, unit: usize) -> Text {
    let [_, row, layer] = model.lattice.place(unit).map(|index| index + 1);
    let (number, column) = (unit + 1, unit % model.lattice.columns + 1);
    match model.lattice.grid {
        Grid::Chain | Grid::Ring => text!("Unit {number}", "节点 {number} "),
        Grid::Cubic => text!(
            "Unit {number} (layer {layer}, row {row}, column {column})",
            "节点 {number}（第 {layer} 层第 {row} 行第 {column} 列）"
        ),
        _ => text!("Unit {number} (row {row}, column {column})", "节点 {number}（第 {row} 行第 {column} 列）"),
    }
}

pub fn introduction(page: &mut Page, model: &Som) {
    page.title("start", text!("Starting weights", "初始权向量"));
    for shown in shown_units(page, model, None, None) {
        page.given(shown.weights(), shown.before);
    }
    page.given(Symbol::new("σ"), model.neighbourhood.sigma);
    page.given(Symbol::new("η"), model.rate);
    if model.inputs.scale.is_some() {
        page.remark(model.settings.scaling.remark());
    }
    if followed(model, page.conventions).is_some() {
        page.remark(text!(
            "The winner will be orange. Click a unit on the lattice to follow its arithmetic, in purple.",
            "获胜节点以橙色标出。点击阵列上的节点，可跟踪它的计算过程，以紫色标出。"
        ));
    }
}

fn write_input(page: &mut Page, model: &Som, name: Symbol, input: &[f64], pattern: &[f64]) {
    let mut formula = name.clone().is(input);
    if let Some(scale) = &model.inputs.scale {
        formula = (formula - Symbol::vector("m").is(&scale.centres[..])) / Symbol::vector("s").is(&scale.spreads[..]);
    }
    if model.inputs.is_normalised {
        formula = formula.clone() / formula.length().is(length(&model.inputs.scaled(input)));
    }
    match as_pattern(model, name.clone()) {
        prepared if prepared == name => page.given(name, input),
        prepared => page.equation(prepared, formula, pattern),
    }
}

pub fn present(page: &mut Page, model: &Som, sample: usize) {
    page.title("present", text!("Present an input", "输入样本"));
    page.index_cell(sample_heading(), sample);
    write_input(page, model, presented(sample), model.data.inputs.row(sample), model.inputs.patterns.row(sample));
    if let Some(name) = model.data.names.rows.get(sample) {
        page.remark(text!("This row is: ", "该样本是：").then(name));
    }
}

fn write_contest(page: &mut Page, model: &Som, name: Symbol, pattern: &[f64], squares: &[f64], winner: usize) {
    let second = runner_up(pattern, squares, winner);
    for shown in shown_units(page, model, Some(winner), second) {
        let gap = as_pattern(model, name.clone()).is(pattern) - shown.weights().is(&shown.before[..]);
        page.equation(shown.symbol("d"), gap.length(), squares[shown.unit].sqrt());
    }
    let is_tied = second.is_some_and(|second| squares[second] <= squares[winner] * (1.0 + 1e-12));
    page.remark(whereabouts(model, winner).then(&match is_tied {
        true => text!(" is the first of those that tie, and wins.", "在并列者中序号最小，获胜。"),
        false => text!(" is nearest, and wins.", "距离最近，获胜。"),
    }));
}

pub fn compete(page: &mut Page, model: &Som, sample: usize, winner: usize) {
    page.title("compete", text!("Find the winner", "寻找获胜节点"));
    page.index_cell(text!("Winner", "获胜节点"), winner);
    // The search leaves a far unit's sum unfinished, and the followed one may be far.
    let (pattern, mut squares) = (model.inputs.patterns.row(sample), vec![0.0; model.lattice.units()]);
    squared_distances(&model.weights, pattern, &mut squares);
    write_contest(page, model, presented(sample), pattern, &squares, winner);
}

pub fn cooperate(page: &mut Page, model: &Som, winner: usize) -> Vec<ShownUnit> {
    page.title("neighbourhood", text!("Size the neighbourhood", "确定优胜邻域"));
    let settings = &model.settings;
    let schedules = [
        ("σ", model.first_sigma(), settings.least_sigma, model.neighbourhood.sigma),
        ("η", settings.rate, 0.0, model.rate),
    ];
    for (name, first, least, now) in schedules {
        let first = Symbol::new(name).sub("0").is(first);
        let formula = settings.schedule.formula(first.clone(), model.steps, settings.steps).unwrap_or(first);
        let formula = if least > 0.0 { formula.max(Symbol::new(name).sub("min").is(least)) } else { formula };
        page.equation(Symbol::new(name), formula, now);
        page.cell(Symbol::new(name), now);
    }
    let beside = [winner + 1, winner.wrapping_sub(1), winner + model.lattice.columns];
    let neighbour = beside.into_iter().find(|unit| *unit < model.lattice.units() && model.lattice.touch(winner, *unit));
    let units = shown_units(page, model, Some(winner), neighbour);
    units.iter().for_each(|shown| write_strength(page, model, winner, shown));
    page.remark(match settings.neighbourhood {
        Profile::Bubble => text!(
            "n counts the steps from the winner, each to a unit that touches, even at a corner. h is 1 where n < σ, and 0 elsewhere.",
            "n 是节点位于获胜节点外的第几圈（对角也算相邻）。n < σ 时 h 为 1，否则为 0。"
        ),
        Profile::ChefHat => text!(
            "h is 1 where the lattice distance g from the winner is at most σ, and 0 beyond.",
            "与获胜节点的阵列距离 g 不超过 σ 时 h 为 1，否则为 0。"
        ),
        _ => text!("g is the distance from the winner on the lattice.", "g 是在阵列上到获胜节点的距离。"),
    });
    if let Some(cutoff) = settings.cutoff {
        page.remark(text!("Beyond g = {cutoff}, h is cut off to 0.", "g 超过 {cutoff} 时，h 截断为 0。"));
    }
    units
}

fn write_strength(page: &mut Page, model: &Som, winner: usize, shown: &ShownUnit) {
    let (offset, sigma) = (model.lattice.between(winner, shown.unit), model.neighbourhood.sigma);
    let (distance, strength) = (model.lattice.square(offset).sqrt(), model.neighbourhood.strength(offset));
    let (g, radius) = (shown.symbol("g").is(distance).squared(), Symbol::new("σ").is(sigma).squared());
    let bell = (-(g.clone() / (Expr::from(2.0) * radius.clone()))).exp();
    let brim = Expr::from(1.0) - Symbol::new("b").is(model.settings.inhibition) * (g / radius);
    let has_formula = sigma > 1e-100 && !model.neighbourhood.is_cut_off(offset);
    match model.settings.neighbourhood {
        Profile::Gaussian if has_formula => page.equation(shown.symbol("h"), bell, strength),
        Profile::MexicanHat if has_formula => page.equation(shown.symbol("h"), brim * bell, strength),
        profile => {
            if profile == Profile::Bubble {
                page.given(shown.symbol("n"), model.lattice.ring(offset) as f64);
            }
            if profile != Profile::Bubble || model.settings.cutoff.is_some() {
                page.given(shown.symbol("g"), distance);
            }
            page.given(shown.symbol("h"), strength);
        }
    }
}

pub fn adapt(page: &mut Page, model: &Som, sample: usize, winner: usize, units: &mut [ShownUnit]) {
    page.title("move", text!("Move the neighbourhood", "调整权值"));
    let input = as_pattern(model, presented(sample)).is(model.inputs.patterns.row(sample));
    for shown in units {
        let (from, to) = (shown.weights().is(&shown.before[..]), model.weights.row(shown.unit));
        let share = Symbol::new("η").is(model.rate) * shown.symbol("h").is(model.strength(winner, shown.unit));
        let name = if model.inputs.is_normalised { shown.weights().sup("*") } else { shown.weights().prime() };
        page.equation(name, from.clone() + share * (input.clone() - from), to);
        shown.before = to.to_vec();
    }
    if !model.inputs.is_normalised {
        tabulate(page, model);
    }
}

pub fn renormalise(page: &mut Page, model: &Som, units: &[ShownUnit]) {
    page.title("renormalise", text!("Normalise the weights", "权向量重新归一化"));
    for shown in units {
        let (moved, size) = (shown.weights().sup("*").is(&shown.before[..]), length(&shown.before));
        if size > 0.0 {
            page.equation(
                shown.weights().prime(),
                moved.clone() / moved.length().is(size),
                model.weights.row(shown.unit),
            );
        } else {
            page.remark(text!(
                "A move that ends at the origin takes the input’s direction.",
                "调整后恰为零向量时，取输入的方向。"
            ));
        }
    }
    tabulate(page, model);
}

fn tabulate(page: &mut Page, model: &Som) {
    for shown in shown_units(page, model, None, None) {
        page.cell(shown.weights(), shown.before);
    }
}

pub fn probe(page: &mut Page, model: &Som, input: &[f64], pattern: &[f64], squares: &[f64], winner: usize) {
    write_input(page, model, Symbol::vector("X"), input, pattern);
    write_contest(page, model, Symbol::vector("X"), pattern, squares, winner);
}
