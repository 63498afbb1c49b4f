//! The symbols and colours that the calculation, the pictures and the sheets share.

use chalknet_core::{
    scene::Ink,
    settings::Offset,
    trace::{Expr, Symbol},
};

use super::{model::Layer, settings::Rule};

pub const SIGNAL_INK: Ink = Ink::Green;

pub fn signal() -> Symbol {
    Symbol::new("r").ink(SIGNAL_INK)
}

/// The weights that fan out from one input: a column of the weight matrix.
pub fn fan(source: usize) -> Symbol {
    Symbol::vector("W").sub(&format!("·{}", source + 1)).ink(Ink::class(source))
}

/// The weight in a column of a unit's row.
pub fn weight(column: usize, offset: Offset) -> Symbol {
    column.checked_sub(1).map_or(offset.symbol(), |input| Symbol::new("w").at(input))
}

/// Turns a weight or input into the one that is shown, and back. Only a bias differs from what is stored.
pub fn convert(column: usize, value: f64, offset: Offset) -> f64 {
    if column == 0 { offset.convert(value) } else { value }
}

/// The learning signal of a rule, in symbols.
pub fn signal_formula(rule: Rule) -> Expr {
    let letter = |name| Expr::from(Symbol::new(name));
    match rule {
        Rule::Hebb | Rule::WinnerTakeAll => letter("o"),
        Rule::Perceptron => letter("d") - letter("net").threshold(-1.0, 1.0),
        Rule::Delta => (letter("d") - letter("o")) * letter("net").within("f′"),
        Rule::WidrowHoff => letter("d") - letter("net"),
        Rule::Correlation => letter("d"),
        Rule::Outstar => Expr::from(Symbol::vector("d")) - Symbol::vector("W").sub("·j"),
    }
}

/// What one row adds to ΔW/η, in symbols.
pub fn general_term(rule: Rule) -> Expr {
    let [weights, input] = ["W", "X"].map(Symbol::vector);
    match rule {
        Rule::WinnerTakeAll => Expr::from(signal()) * (Expr::from(input) - weights),
        Rule::Outstar => Expr::from(signal().bold()) * Symbol::new("x").sub("j"),
        _ => Expr::from(signal()) * input,
    }
}

/// Both sides of the update, in symbols.
pub fn update_formula(rule: Rule, is_batch: bool) -> (Expr, Expr) {
    let (weights, term) = (Symbol::vector("W").change(), general_term(rule));
    let change = if rule == Rule::Outstar { weights.sub("·j") } else { weights };
    (change.into(), Expr::from(Symbol::new("η")) * if is_batch { Expr::sum("p", term, []) } else { term })
}

impl Layer {
    pub fn ink(&self, unit: usize) -> Ink {
        if self.units() == 1 { Ink::lane(0) } else { Ink::class(unit) }
    }

    pub fn name(&self, unit: usize) -> Symbol {
        Symbol::vector("W").among(unit, self.units()).ink(self.ink(unit))
    }

    /// A row of weights or inputs as it is written.
    pub fn written(&self, row: &[f64], offset: Offset) -> Vec<f64> {
        row.iter().enumerate().skip(self.first()).map(|(column, value)| convert(column, *value, offset)).collect()
    }
}
