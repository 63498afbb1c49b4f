//! A formula together with its operands, from which both the symbols and the substituted numbers are written.

use std::ops;

use super::Symbol;
use crate::{kernel::Transfer, matrix, number, scene::Ink};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar(f64),
    Vector(Vec<f64>),
    Degrees(f64),
}

impl Value {
    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Scalar(value) | Self::Degrees(value) => std::slice::from_ref(value),
            Self::Vector(values) => values,
        }
    }

    pub fn show(&self, decimals: usize) -> String {
        match self {
            Self::Scalar(value) => number::show(*value, decimals),
            Self::Vector(values) => number::show_vector(values, decimals),
            // A degree is a small step, so angles need fewer decimals than coordinates.
            Self::Degrees(angle) => number::show(*angle, decimals.max(2) - 1) + "°",
        }
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Scalar(value)
    }
}

impl From<Vec<f64>> for Value {
    fn from(values: Vec<f64>) -> Self {
        Self::Vector(values)
    }
}

impl From<&[f64]> for Value {
    fn from(values: &[f64]) -> Self {
        Self::Vector(values.to_vec())
    }
}

#[derive(Clone, Debug)]
pub enum Expr {
    /// Without a value, it stays a symbol in the substitution.
    Operand(Symbol, Option<Value>),
    /// A part that the formula spells out, and the substitution gives as the one number that the model used.
    Worked(Box<Expr>, Value),
    Constant(f64),
    Half,
    Add(Box<[Expr; 2]>),
    Subtract(Box<[Expr; 2]>),
    Multiply(Box<[Expr; 2]>),
    Divide(Box<[Expr; 2]>),
    /// Written AᵀB, and substituted term by term.
    Dot(Box<[Expr; 2]>),
    Apply(Function, Box<Expr>),
    /// A function of two values, such as `max`, entry by entry.
    Call(&'static str, fn(f64, f64) -> f64, Box<[Expr; 2]>),
    /// Σ over `index` of `general` in the formula, and each of the `terms` in the substitution.
    Sum {
        index: &'static str,
        general: Box<Expr>,
        terms: Vec<Expr>,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Function {
    Negate,
    Square,
    Exp,
    Length,
    Angle,
    Transfer(Transfer),
    Size,
    /// A function such as `ln`, entry by entry.
    Plain(&'static str, fn(f64) -> f64),
    /// The value at the previous step.
    Before,
    /// A function that is only named.
    Named(&'static str),
}

impl Expr {
    pub fn is(self, value: impl Into<Value>) -> Self {
        Self::Worked(Box::new(self), value.into())
    }

    pub fn dot(self, other: Self) -> Self {
        Self::Dot(Box::new([self, other]))
    }

    pub fn sum(index: &'static str, general: Self, terms: impl IntoIterator<Item = Self>) -> Self {
        Self::Sum { index, general: Box::new(general), terms: terms.into_iter().collect() }
    }

    pub(super) fn ink(&self) -> Ink {
        if let Self::Operand(symbol, _) = self { symbol.ink } else { Ink::Text }
    }

    fn apply(self, function: Function) -> Self {
        Self::Apply(function, Box::new(self))
    }

    pub fn squared(self) -> Self {
        self.apply(Function::Square)
    }

    pub fn exp(self) -> Self {
        self.apply(Function::Exp)
    }

    /// `name(self)`, entry by entry.
    pub fn call(self, name: &'static str, function: fn(f64) -> f64) -> Self {
        self.apply(Function::Plain(name, function))
    }

    pub fn ln(self) -> Self {
        self.call("ln", libm::log)
    }

    pub fn sqrt(self) -> Self {
        self.call("√", f64::sqrt)
    }

    pub fn abs(self) -> Self {
        self.apply(Function::Size)
    }

    pub fn max(self, other: Self) -> Self {
        Self::Call("max", f64::max, Box::new([self, other]))
    }

    pub fn min(self, other: Self) -> Self {
        Self::Call("min", f64::min, Box::new([self, other]))
    }

    pub fn length(self) -> Self {
        self.apply(Function::Length)
    }

    pub fn angle(self) -> Self {
        self.apply(Function::Angle)
    }

    pub fn before(self) -> Self {
        self.apply(Function::Before)
    }

    pub fn through(self, transfer: Transfer) -> Self {
        self.apply(Function::Transfer(transfer))
    }

    pub fn threshold(self, low: f64, at_zero: f64) -> Self {
        self.through(Transfer::Step { low, high: 1.0, at_zero })
    }

    /// `name(self)`, for the left side of an equation or a rule.
    pub fn within(self, name: &'static str) -> Self {
        self.apply(Function::Named(name))
    }

    /// Works the formula out as a reader would, or gives `None` if an operand is missing or wrong. No model
    /// computes through this: it checks that the operands shown give the result shown.
    pub fn evaluate(&self) -> Option<Vec<f64>> {
        let both = |pair: &[Expr; 2], operation| Some(combine(&pair[0].evaluate()?, &pair[1].evaluate()?, operation));
        match self {
            Self::Operand(_, value) => Some(value.as_ref()?.numbers().to_vec()),
            Self::Worked(part, value) => {
                let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * a.abs().max(1.0);
                part.evaluate()
                    .is_none_or(|worked| worked.iter().zip(value.numbers()).all(is_close))
                    .then(|| value.numbers().to_vec())
            }
            Self::Constant(value) => Some(vec![*value]),
            Self::Half => Some(vec![0.5]),
            Self::Add(pair) => both(pair, ops::Add::add),
            Self::Subtract(pair) => both(pair, ops::Sub::sub),
            Self::Multiply(pair) => both(pair, ops::Mul::mul),
            Self::Divide(pair) => both(pair, ops::Div::div),
            Self::Dot(pair) => Some(vec![both(pair, ops::Mul::mul)?.iter().sum()]),
            Self::Call(_, function, pair) => both(pair, *function),
            Self::Apply(function, argument) => function.evaluate(argument.evaluate()?),
            Self::Sum { terms, .. } => {
                terms.iter().try_fold(vec![0.0], |sum, term| Some(combine(&sum, &term.evaluate()?, ops::Add::add)))
            }
        }
    }
}

impl Function {
    fn evaluate(self, argument: Vec<f64>) -> Option<Vec<f64>> {
        let each = |function: &dyn Fn(f64) -> f64| argument.iter().copied().map(function).collect();
        Some(match self {
            Self::Negate => each(&|x| -x),
            Self::Square => each(&|x| x * x),
            Self::Exp => each(&libm::exp),
            Self::Size => each(&f64::abs),
            Self::Plain(_, function) => each(&function),
            Self::Length => vec![matrix::length(&argument)],
            Self::Angle => vec![matrix::degrees(&argument)],
            Self::Transfer(transfer) => each(&|x| transfer.at(x)),
            Self::Before | Self::Named(_) => return None,
        })
    }
}

/// Entry by entry, a scalar standing for each entry.
fn combine(left: &[f64], right: &[f64], operation: fn(f64, f64) -> f64) -> Vec<f64> {
    (0..left.len().max(right.len())).map(|at| operation(left[at % left.len()], right[at % right.len()])).collect()
}

impl From<f64> for Expr {
    fn from(value: f64) -> Self {
        Self::Constant(value)
    }
}

impl From<Symbol> for Expr {
    fn from(symbol: Symbol) -> Self {
        Self::Operand(symbol, None)
    }
}

impl ops::Neg for Expr {
    type Output = Self;

    fn neg(self) -> Self {
        self.apply(Function::Negate)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $variant:ident),*) => {$(
        impl<Right: Into<Expr>> ops::$trait<Right> for Expr {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                Self::$variant(Box::new([self, right.into()]))
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide);
