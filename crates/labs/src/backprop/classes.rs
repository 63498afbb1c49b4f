//! Reads targets as classes where they are classes, for colours and for counting right answers.

use chalknet_core::matrix::{Matrix, winner};

use super::activation::Activation;

#[derive(Clone, Copy, Debug)]
pub struct Classes {
    pub low: f64,
    pub high: f64,
    /// Every target is `low` or `high`.
    pub is_two_level: bool,
    /// There are several outputs, and each row has exactly one of them high.
    pub is_one_of_many: bool,
}

impl Classes {
    pub fn of(targets: &Matrix, output: Activation) -> Self {
        let values = || targets.values().iter().copied();
        let (mut low, mut high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        if low == high {
            // Only one class so far: the other is taken to be at the far end of the usual range.
            let bottom = output.bounds()[0].max(-1.0);
            (low, high) = if low > (bottom + 1.0) / 2.0 { (bottom, high) } else { (low, 1.0) };
        }
        let is_two_level = values().all(|target| target == low || target == high);
        let has_one_high = |row: &[f64]| row.iter().filter(|target| **target == high).count() == 1;
        Self {
            low,
            high,
            is_two_level,
            is_one_of_many: is_two_level && targets.width() > 1 && targets.rows().all(has_one_high),
        }
    }

    pub fn middle(&self) -> f64 {
        (self.low + self.high) / 2.0
    }

    /// −1 at `low` and 1 at `high`.
    pub fn signed(&self, output: f64) -> f64 {
        (output - self.middle()) / (self.high - self.middle())
    }

    /// The highest output where one is to be chosen. Otherwise 0 if output `unit` is high, and 1 if it is low.
    pub fn class(&self, outputs: &[f64], unit: usize) -> usize {
        if self.is_one_of_many { winner(outputs) } else { usize::from(outputs[unit] < self.middle()) }
    }

    /// How many classes a row can be sorted into, if it is sorted into one.
    pub fn count(&self, outputs: usize) -> Option<usize> {
        match outputs {
            1 => self.is_two_level.then_some(2),
            _ => self.is_one_of_many.then_some(outputs),
        }
    }

    #[inline]
    pub fn agree(&self, targets: &[f64], outputs: &[f64]) -> bool {
        let decisions = if self.is_one_of_many { 1 } else { targets.len() };
        (0..decisions).all(|unit| self.class(targets, unit) == self.class(outputs, unit))
    }
}
