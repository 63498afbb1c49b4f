//! The transfer functions of every lab, each with its derivative and the formulas of both.

use super::{
    Pair,
    exponential::{bipolar, logistic},
};
use crate::{
    matrix::largest_size,
    trace::{Expr, Symbol},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    Step {
        low: f64,
        high: f64,
        at_zero: f64,
    },
    Linear {
        slope: f64,
    },
    /// Linear between two levels, and flat beyond them.
    Ramp {
        slope: f64,
        low: f64,
        high: f64,
    },
    Relu,
    Logistic {
        steepness: f64,
    },
    Bipolar {
        steepness: f64,
    },
    Tanh {
        steepness: f64,
    },
    /// a + b / (1 + exp(−d·net)).
    Sigmoid {
        a: f64,
        b: f64,
        d: f64,
    },
    Gaussian {
        width: f64,
    },
    /// The probability that a stochastic unit fires.
    Stochastic {
        temperature: f64,
    },
}

impl Transfer {
    pub const LINEAR: Self = Self::Linear { slope: 1.0 };
    pub const LOGISTIC: Self = Self::Logistic { steepness: 1.0 };
    pub const BIPOLAR: Self = Self::Bipolar { steepness: 1.0 };
    pub const TANH: Self = Self::Tanh { steepness: 1.0 };

    #[inline]
    pub fn apply(self, nets: &[Pair], outputs: &mut [Pair]) {
        match self {
            Self::Linear { slope } => map(nets, outputs, |net| slope * net),
            Self::Relu => map(nets, outputs, |net| net.fast_max(Pair::ZERO)),
            Self::Logistic { steepness } => map(nets, outputs, |net| logistic(steepness * net)),
            Self::Bipolar { steepness } => map(nets, outputs, |net| bipolar(steepness * net)),
            Self::Tanh { steepness } => map(nets, outputs, |net| bipolar(2.0 * steepness * net)),
            Self::Sigmoid { a, b, d } => map(nets, outputs, |net| a + b * logistic(d * net)),
            Self::Stochastic { temperature } => map(nets, outputs, |net| logistic(net / temperature)),
            Self::Step { .. } | Self::Ramp { .. } | Self::Gaussian { .. } => {
                map(nets, outputs, |net| net.to_array().map(|net| self.at(net)).into())
            }
        }
    }

    /// f(net) for one unit.
    #[inline]
    pub fn at(self, net: f64) -> f64 {
        match self {
            Self::Step { at_zero, .. } if net == 0.0 => at_zero,
            Self::Step { high, .. } if net > 0.0 => high,
            Self::Step { low, .. } => low,
            Self::Ramp { slope, low, high } => (slope * net).max(low).min(high),
            Self::Gaussian { width } => libm::exp(-net * net / (2.0 * width * width)),
            _ => {
                let mut output = [Pair::ZERO];
                self.apply(&[Pair::splat(net)], &mut output);
                output[0].to_array()[0]
            }
        }
    }

    /// f′(net), given the outputs f(net). It is 0 at a corner or a jump, where there is no derivative.
    #[inline]
    pub fn derive(self, nets: &[Pair], outputs: &[Pair], slopes: &mut [Pair]) {
        let each = |output: Pair, slope: &dyn Fn(f64) -> f64| Pair::from(output.to_array().map(slope));
        match self {
            Self::Step { .. } => slopes.fill(Pair::ZERO),
            Self::Linear { slope } => slopes.fill(Pair::splat(slope)),
            Self::Ramp { slope, low, high } => {
                map(outputs, slopes, |o| each(o, &|o| if low < o && o < high { slope } else { 0.0 }))
            }
            Self::Relu => map(outputs, slopes, |o| o.simd_gt(Pair::ZERO) & Pair::ONE),
            Self::Logistic { steepness } => map(outputs, slopes, |o| steepness * o * (1.0 - o)),
            Self::Bipolar { steepness } => map(outputs, slopes, |o| 0.5 * steepness * (1.0 - o * o)),
            Self::Tanh { steepness } => map(outputs, slopes, |o| steepness * (1.0 - o * o)),
            Self::Sigmoid { b, d, .. } => map(nets, slopes, |net| b * d * logistic(d * net) * logistic(-d * net)),
            Self::Stochastic { temperature } => map(outputs, slopes, |o| o * (1.0 - o) / temperature),
            Self::Gaussian { width } => {
                let terms = nets.iter().zip(outputs);
                slopes.iter_mut().zip(terms).for_each(|(slope, (net, o))| *slope = -*net * *o / (width * width));
            }
        }
    }

    /// f′(net) for one unit.
    #[inline]
    pub fn slope_at(self, net: f64) -> f64 {
        let mut slope = [Pair::ZERO];
        self.derive(&[Pair::splat(net)], &[Pair::splat(self.at(net))], &mut slope);
        slope[0].to_array()[0]
    }

    /// The formula of [`Self::apply`]. A slope or steepness of 1 is left out.
    pub fn formula(self, net: Expr) -> Expr {
        let one = || Expr::from(1.0);
        let falling = |x: Expr| (-x).exp();
        // Far out, the exponentials overflow, and their quotient could not be worked out.
        let overflows = |steepness: f64| net.evaluate().is_some_and(|nets| largest_size(&nets) * steepness > 700.0);
        match self {
            Self::Bipolar { steepness } if overflows(steepness) => {
                (times("λ", steepness, net) / 2.0).call("tanh", libm::tanh)
            }
            Self::Tanh { steepness } if overflows(steepness) => times("λ", steepness, net).call("tanh", libm::tanh),
            Self::Step { .. } => net.through(self),
            Self::Linear { slope } => times("k", slope, net),
            Self::Ramp { slope, low, high } => {
                let [low, high] = [("min", low), ("max", high)].map(|(end, level)| Symbol::new("o").sub(end).is(level));
                times("k", slope, net).max(low).min(high)
            }
            Self::Relu => Expr::from(0.0).max(net),
            Self::Logistic { steepness } => one() / (one() + falling(times("λ", steepness, net))),
            Self::Bipolar { steepness } => {
                let falling = falling(times("λ", steepness, net));
                (one() - falling.clone()) / (one() + falling)
            }
            Self::Tanh { steepness } => {
                let net = times("λ", steepness, net);
                let (rising, falling) = (net.clone().exp(), falling(net));
                (rising.clone() - falling.clone()) / (rising + falling)
            }
            Self::Sigmoid { a, b, d } => given("a", a) + given("b", b) / (one() + falling(given("d", d) * net)),
            Self::Gaussian { width } => falling(net.squared() / (Expr::from(2.0) * given("σ", width).squared())),
            Self::Stochastic { temperature } => one() / (one() + falling(net / Self::temperature().is(temperature))),
        }
    }

    /// The formula of [`Self::derive`], for the piece of the function that `net` lies on.
    pub fn derivative_formula(self, net: Expr, output: Expr) -> Expr {
        let one = Expr::from(1.0);
        let is_flat = || net.evaluate().is_some_and(|net| self.slope_at(net[0]) == 0.0);
        match self {
            Self::Step { .. } => 0.0.into(),
            Self::Ramp { .. } if is_flat() => 0.0.into(),
            Self::Linear { slope: 1.0 } | Self::Ramp { slope: 1.0, .. } => one,
            Self::Linear { slope } | Self::Ramp { slope, .. } => given("k", slope),
            Self::Relu => net.threshold(0.0, 0.0),
            Self::Logistic { steepness } => times("λ", steepness, output.clone()) * (one - output),
            Self::Bipolar { steepness } => Expr::Half * times("λ", steepness, one - output.squared()),
            Self::Tanh { steepness } => times("λ", steepness, one - output.squared()),
            Self::Sigmoid { b: 0.0, .. } => 0.0.into(),
            Self::Sigmoid { a, b, d } => {
                let rise = output - given("a", a);
                given("d", d) * rise.clone() * (one - rise / given("b", b))
            }
            Self::Gaussian { width } => -(net * output / given("σ", width).squared()),
            Self::Stochastic { temperature } => output.clone() * (one - output) / Self::temperature().is(temperature),
        }
    }

    /// T is the threshold, so the temperature has an index.
    pub fn temperature() -> Symbol {
        Symbol::new("T").sub("temp")
    }

    /// The lowest and highest output.
    pub fn bounds(self) -> [f64; 2] {
        match self {
            Self::Step { low, high, .. } | Self::Ramp { low, high, .. } => [low.min(high), low.max(high)],
            Self::Linear { .. } => [f64::NEG_INFINITY, f64::INFINITY],
            Self::Relu => [0.0, f64::INFINITY],
            Self::Logistic { .. } | Self::Gaussian { .. } | Self::Stochastic { .. } => [0.0, 1.0],
            Self::Bipolar { .. } | Self::Tanh { .. } => [-1.0, 1.0],
            Self::Sigmoid { a, b, .. } => [a.min(a + b), a.max(a + b)],
        }
    }
}

#[inline(always)]
fn map(from: &[Pair], to: &mut [Pair], function: impl Fn(Pair) -> Pair) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = function(*from));
}

fn given(name: &'static str, value: f64) -> Expr {
    Symbol::new(name).is(value)
}

fn times(name: &'static str, factor: f64, rest: Expr) -> Expr {
    if factor == 1.0 { rest } else { given(name, factor) * rest }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_libm_to_a_few_units_in_the_last_place() {
        type Function = fn(f64) -> f64;
        let exact: [(Transfer, Function); 3] = [
            (Transfer::LOGISTIC, |x| 1.0 / (1.0 + libm::exp(-x))),
            (Transfer::BIPOLAR, |x| libm::tanh(x / 2.0)),
            (Transfer::TANH, libm::tanh),
        ];
        let nets = (-40_000..40_000).map(|at| f64::from(at) * 0.001_003).chain([1e-300, -1e-9, 1e300, -1e300]);
        for (net, (transfer, exact)) in nets.flat_map(|net| exact.map(|pair| (net, pair))) {
            let error = (transfer.at(net) - exact(net)).abs();
            assert!(error <= 1e-15 * exact(net).abs() + 1e-40, "{transfer:?}({net}) is off by {error}");
        }
    }

    #[test]
    fn every_derivative_is_that_of_finite_differences_and_every_formula_gives_its_number() {
        let all = [
            Transfer::Step { low: -2.0, high: 3.0, at_zero: 3.0 },
            Transfer::Linear { slope: 0.7 },
            Transfer::Ramp { slope: 0.7, low: -0.5, high: 1.0 },
            Transfer::Relu,
            Transfer::Logistic { steepness: 1.7 },
            Transfer::Bipolar { steepness: 0.6 },
            Transfer::Tanh { steepness: 1.3 },
            Transfer::Sigmoid { a: 2.0, b: -3.0, d: 0.8 },
            Transfer::Gaussian { width: 1.4 },
            Transfer::Stochastic { temperature: 0.4 },
        ];
        for (transfer, net) in
            all.into_iter().flat_map(|transfer| [-2e3, -2.3, -0.4, 0.9, 3.1, 2e3].map(|net| (transfer, net)))
        {
            let (output, slope, [low, high]) = (transfer.at(net), transfer.slope_at(net), transfer.bounds());
            let measured = (transfer.at(net + 1e-6) - transfer.at(net - 1e-6)) / 2e-6;
            assert!(
                (slope - measured).abs() < 1e-8 * net.abs().max(1.0) && (low..=high).contains(&output),
                "{transfer:?} at {net}"
            );
            let formulas = [transfer.formula(net.into()), transfer.derivative_formula(net.into(), output.into())];
            for (formula, value) in formulas.iter().zip([output, slope]) {
                assert!((formula.evaluate().unwrap()[0] - value).abs() < 1e-12, "{transfer:?} at {net}");
            }
        }
    }
}
