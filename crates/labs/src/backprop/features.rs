//! Inputs that are derived from the two coordinates of a point.

use chalknet_core::{
    choices,
    trace::{Expr, Symbol},
};

choices! {
    pub enum Feature {
        First = "x1" ("x₁", "x₁"),
        Second = "x2" ("x₂", "x₂"),
        FirstSquared = "x1x1" ("x₁²", "x₁²"),
        SecondSquared = "x2x2" ("x₂²", "x₂²"),
        Product = "x1x2" ("x₁x₂", "x₁x₂"),
        FirstSine = "sin1" ("sin x₁", "sin x₁"),
        SecondSine = "sin2" ("sin x₂", "sin x₂"),
    }
}

impl Feature {
    #[inline]
    pub fn of(self, point: &[f64]) -> f64 {
        match self {
            Self::First => point[0],
            Self::Second => point[1],
            Self::FirstSquared => point[0] * point[0],
            Self::SecondSquared => point[1] * point[1],
            Self::Product => point[0] * point[1],
            Self::FirstSine => libm::sin(point[0]),
            Self::SecondSine => libm::sin(point[1]),
        }
    }

    pub fn formula(self, point: &[f64]) -> Expr {
        let [first, second] = [0, 1].map(|axis| Symbol::new("x").at(axis).is(point[axis]));
        match self {
            Self::First => first,
            Self::Second => second,
            Self::FirstSquared => first.squared(),
            Self::SecondSquared => second.squared(),
            Self::Product => first * second,
            Self::FirstSine => first.call("sin", libm::sin),
            Self::SecondSine => second.call("sin", libm::sin),
        }
    }
}
