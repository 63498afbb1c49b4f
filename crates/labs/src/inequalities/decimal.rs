//! Numbers as the decimals that people typed, without rounding.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

/// `digits` × 10^`power`.
pub struct Decimal {
    pub digits: BigInt,
    pub power: i32,
}

impl Decimal {
    /// The shortest decimal that reads as `value`.
    pub fn of(value: f64) -> Self {
        let written = format!("{value:e}");
        let (mantissa, power) = written.split_once('e').expect("the number is finite");
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let number = |digits: &str| digits.parse::<i64>().expect("there are at most 17 digits");
        Self { digits: number(&[whole, fraction].concat()).into(), power: number(power) as i32 - fraction.len() as i32 }
    }

    /// How many times it holds 10^`power`, which must not be above its own.
    pub fn in_units(&self, power: i32) -> BigInt {
        &self.digits * BigInt::from(10).pow(self.power.abs_diff(power))
    }
}

pub fn is_product_positive(row: &[f64], solution: &[Decimal]) -> bool {
    let term = |(entry, factor): (Decimal, &Decimal)| Decimal {
        digits: entry.digits * &factor.digits,
        power: entry.power + factor.power,
    };
    let terms: Vec<Decimal> = row.iter().copied().map(Decimal::of).zip(solution).map(term).collect();
    let power = terms.iter().map(|term| term.power).min().unwrap_or(0);
    terms.iter().map(|term| term.in_units(power)).sum::<BigInt>().is_positive()
}

/// The nearest floats, after all are divided by one power of ten that brings the largest close to 1.
pub fn proportions(values: &[Decimal]) -> Vec<f64> {
    let size = |value: &Decimal| value.power + (value.digits.bits() as f64 * std::f64::consts::LOG10_2) as i32;
    let top = values.iter().filter(|value| !value.digits.is_zero()).map(size).max().unwrap_or(0);
    let rounded = |value: &Decimal| format!("{}e{}", value.digits, value.power - top).parse().expect("it is a number");
    values.iter().map(rounded).collect()
}
