//! eˣ and the sigmoids, two values at a time.

use super::Pair;

/// For x from −100 to 100. Beyond that it is the value at the nearer end.
#[inline(always)]
pub fn exp(x: Pair) -> Pair {
    let (power, even, odd) = exponential(x);
    power * (even + odd) / (even - odd)
}

#[inline(always)]
pub fn logistic(net: Pair) -> Pair {
    let (power, even, odd) = exponential(-net);
    (even - odd) / ((even - odd) + power * (even + odd))
}

/// (eˣ − 1) / (eˣ + 1), arranged so that nothing cancels near 0.
#[inline(always)]
pub fn bipolar(net: Pair) -> Pair {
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
