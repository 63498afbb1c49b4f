//! Transfer functions and their derivatives, two values at a time.

use super::Pair;
use crate::{choices, trace::Expr};

choices! {
    pub enum Transfer {
        Logistic = "logistic" ("logistic", "单极性 Sigmoid"),
        Bipolar = "bipolar" ("bipolar sigmoid", "双极性 Sigmoid"),
        Tanh = "tanh" ("tanh", "双曲正切"),
        Linear = "linear" ("linear", "线性"),
    }
}

impl Transfer {
    #[inline]
    pub fn apply(self, nets: &[Pair], outputs: &mut [Pair]) {
        match self {
            Self::Logistic => map(nets, outputs, logistic),
            Self::Bipolar => map(nets, outputs, bipolar),
            Self::Tanh => map(nets, outputs, |net| bipolar(net + net)),
            Self::Linear => outputs.copy_from_slice(nets),
        }
    }

    /// f′(net), from the output f(net).
    #[inline]
    pub fn derive(self, outputs: &[Pair], slopes: &mut [Pair]) {
        match self {
            Self::Logistic => map(outputs, slopes, |output| output * (1.0 - output)),
            Self::Bipolar => map(outputs, slopes, |output| 0.5 * (1.0 - output * output)),
            Self::Tanh => map(outputs, slopes, |output| 1.0 - output * output),
            Self::Linear => slopes.fill(Pair::ONE),
        }
    }

    /// The formula of [`Self::apply`].
    pub fn formula(self, net: Expr) -> Expr {
        let one = || Expr::from(1.0);
        let (rising, falling) = (net.clone().exp(), (-net.clone()).exp());
        match self {
            Self::Logistic => one() / (one() + falling),
            Self::Bipolar => (one() - falling.clone()) / (one() + falling),
            Self::Tanh => (rising.clone() - falling.clone()) / (rising + falling),
            Self::Linear => net,
        }
    }

    /// The formula of [`Self::derive`].
    pub fn derivative_formula(self, output: Expr) -> Expr {
        let one = Expr::from(1.0);
        match self {
            Self::Logistic => output.clone() * (one - output),
            Self::Bipolar => Expr::Half * (one - output.squared()),
            Self::Tanh => one - output.squared(),
            Self::Linear => one,
        }
    }

    /// The lowest and highest output.
    pub fn bounds(self) -> [f64; 2] {
        match self {
            Self::Logistic => [0.0, 1.0],
            Self::Bipolar | Self::Tanh => [-1.0, 1.0],
            Self::Linear => [f64::NEG_INFINITY, f64::INFINITY],
        }
    }
}

#[inline(always)]
fn map(from: &[Pair], to: &mut [Pair], function: impl Fn(Pair) -> Pair) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to = function(*from));
}

#[inline(always)]
fn logistic(net: Pair) -> Pair {
    let (power, even, odd) = exponential(-net);
    (even - odd) / ((even - odd) + power * (even + odd))
}

/// (eˣ − 1) / (eˣ + 1), arranged so that nothing cancels near 0.
#[inline(always)]
fn bipolar(net: Pair) -> Pair {
    let (power, even, odd) = exponential(net);
    let (below, above) = (power - 1.0, power + 1.0);
    (below * even + above * odd) / (above * even + below * odd)
}

/// eˣ = power · (even + odd) / (even − odd): a power of two, and the [6/6] Padé approximant for the rest.
/// Leaving the quotient open lets each sigmoid get by with a single division.
#[inline(always)]
fn exponential(x: Pair) -> (Pair, Pair, Pair) {
    // Adding this leaves the nearest whole number, plus the exponent's bias, in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    // ln 2 in two parts, the first short enough to be multiplied exactly.
    const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

    let x = x.fast_max(Pair::splat(-100.0)).fast_min(Pair::splat(100.0));
    let shifted = x * std::f64::consts::LOG2_E + ROUNDER;
    let whole = shifted - ROUNDER;
    let rest = x - whole * LN_2[0] - whole * LN_2[1];
    let square = rest * rest;
    let even = ((square + 840.0) * square + 75_600.0) * square + 665_280.0;
    let odd = ((square * 42.0 + 10_080.0) * square + 332_640.0) * rest;
    (Pair::from_bits(shifted.to_bits() << 52u32), even, odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_libm_to_a_few_units_in_the_last_place() {
        type Function = fn(f64) -> f64;
        let exact: [(Transfer, Function); 3] = [
            (Transfer::Logistic, |x| 1.0 / (1.0 + libm::exp(-x))),
            (Transfer::Bipolar, |x| libm::tanh(x / 2.0)),
            (Transfer::Tanh, libm::tanh),
        ];
        let nets = (-40_000..40_000).map(|at| f64::from(at) * 0.001_003).chain([1e-300, -1e-9, 1e300, -1e300]);
        for (net, (transfer, exact)) in nets.flat_map(|net| exact.map(|pair| (net, pair))) {
            let mut output = [Pair::ZERO];
            transfer.apply(&[Pair::splat(net)], &mut output);
            let error = (output[0].to_array()[0] - exact(net)).abs();
            assert!(error <= 1e-15 * exact(net).abs() + 1e-40, "{transfer:?}({net}) is off by {error}");
        }
    }
}
