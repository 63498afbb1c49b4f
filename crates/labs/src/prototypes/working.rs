//! The parts of the worked calculation that belong to the competitive layer.

use chalknet_core::{
    kernel::runner_up,
    schedule::Schedule,
    text,
    trace::{Expr, Page, Symbol, Value},
};

use super::{Layer, Move, Search};

/// With more units than this, only those that matter and the followed one are shown.
const MOST_UNITS_SHOWN: usize = 4;

/// A vector of one number is written as that number.
pub fn value(vector: &[f64]) -> Value {
    if let [number] = vector { Value::Scalar(*number) } else { vector.into() }
}

/// A layer, with the symbol of each unit's weight vector.
pub struct Named<'a> {
    pub layer: &'a Layer,
    pub vector: &'a dyn Fn(usize) -> Symbol,
    pub distance: &'a dyn Fn(usize) -> Symbol,
}

impl Named<'_> {
    pub fn shown(&self, page: &Page, notable: &[usize]) -> Vec<usize> {
        let units = self.layer.units();
        let followed = page.conventions.follow.first().map(|_| page.conventions.followed(0, units));
        (0..units)
            .filter(|unit| units <= MOST_UNITS_SHOWN || followed == Some(*unit) || notable.contains(unit))
            .collect()
    }

    pub fn introduce(&self, page: &mut Page) {
        for unit in self.shown(page, &[0, 1, self.layer.units() - 1]) {
            page.given((self.vector)(unit), value(self.layer.weights.row(unit)));
        }
        if let Some(scale) = &self.layer.scale {
            page.given(Symbol::vector("S"), value(&scale.spreads));
            page.remark(text!(
                "In a distance, each input’s difference is divided by its spread in S, so that no input drowns the others. “Input scaling” changes this.",
                "计算距离时，各输入的差值先除以 S 中相应的尺度，以免某个输入淹没其他输入。可在“输入缩放”中更改。"
            ));
        }
    }

    /// The distances of the winner, the runner-up and the `others`, and who wins.
    pub fn compete(&self, page: &mut Page, input: Expr, search: &Search, others: &[usize]) {
        let second = runner_up(&search.input, &search.squares, search.winner);
        let units = self.shown(page, &[others, &[search.winner], second.as_slice()].concat());
        for &unit in &units {
            let gap = input.clone() - (self.vector)(unit).is(value(self.layer.weights.row(unit)));
            let gap = match &self.layer.scale {
                Some(scale) => gap / Symbol::vector("S").is(value(&scale.spreads)),
                None => gap,
            };
            page.equation((self.distance)(unit), gap.length(), search.distance(unit));
        }
        let (name, count, least) =
            ((self.vector)(search.winner).plain(), self.layer.units(), search.distance(search.winner));
        page.remark(match second.is_some_and(|second| (search.distance(second) - least).abs() <= 1e-12 * least) {
            true => text!("A tie goes to the first unit, so {name} wins.", "并列时序号小者获胜，因此 {name} 获胜。"),
            false if units.len() < count => {
                text!(
                    "{name} is the nearest of all {count}, and wins.",
                    "在全部 {count} 个节点中 {name} 最近，因而获胜。"
                )
            }
            false => text!("{name} is nearest, and wins.", "{name} 最近，因而获胜。"),
        });
    }
}

/// A rate at step `t` of `steps`, worked out if it decays. Returns it as an operand.
pub fn rate(page: &mut Page, name: Symbol, schedule: Schedule, [first, now]: [f64; 2], t: u64, steps: usize) -> Expr {
    if let Some(formula) = schedule.formula(name.clone().sub("0").is(first), t, steps) {
        page.equation(name.clone(), formula, now);
    }
    page.cell(name.clone(), now);
    name.is(now)
}

/// The move that a step made, and where it led.
pub fn shift(page: &mut Page, name: Symbol, moved: &Move, to: &[f64], goal: Expr, signed_rate: Expr) {
    let from = name.clone().is(value(&moved.from));
    page.equation(name.clone().change(), signed_rate * (goal - from.clone()), value(&moved.change));
    page.equation(name.clone().prime(), from + name.change().is(value(&moved.change)), value(to));
}
