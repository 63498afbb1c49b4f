//! How a rate or radius shrinks over a run.

use crate::{
    choices,
    trace::{Expr, Symbol},
};

choices! {
    pub enum Schedule {
        Constant = "constant" ("constant", "恒定"),
        Linear = "linear" ("linear decay", "线性衰减"),
        Inverse = "inverse" ("inverse decay", "反比衰减"),
        Exponential = "exponential" ("exponential decay", "指数衰减"),
    }
}

impl Schedule {
    /// The value for step `t`, counted from 0, of a run of `steps`.
    #[inline]
    pub fn at(self, first: f64, t: u64, steps: usize) -> f64 {
        let (t, steps) = (t as f64, steps as f64);
        match self {
            Self::Constant => first,
            Self::Linear => first * (1.0 - t / steps),
            Self::Inverse => first / (1.0 + 2.0 * t / steps),
            Self::Exponential => first * libm::exp(-5.0 * t / steps),
        }
    }

    /// The formula of [`Self::at`], unless it is constant.
    pub fn formula(self, first: Expr, t: u64, steps: usize) -> Option<Expr> {
        let (t, steps) = (Symbol::new("t").is(t as f64), Symbol::new("t").sub("max").is(steps as f64));
        match self {
            Self::Constant => None,
            Self::Linear => Some(first * (Expr::from(1.0) - t / steps)),
            Self::Inverse => Some(first / (Expr::from(1.0) + Expr::from(2.0) * t / steps)),
            Self::Exponential => Some(first * (-(Expr::from(5.0) * t / steps)).exp()),
        }
    }
}
