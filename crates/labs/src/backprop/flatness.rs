//! The steepness factor: on a flat region with a large miss, the output units' nets are divided by λ, so that
//! saturated ones can move.

use super::survey::Score;

/// The region is flat if E changes by less than this share in an epoch.
pub const FLAT: f64 = 0.001;
/// As shares of the targets' range: a miss that is large, and one that no longer is.
pub const LARGE: f64 = 0.8;
pub const SMALL: f64 = 0.5;

#[derive(Clone, Copy, Default)]
pub struct Flatness {
    pub is_flat: bool,
    /// The epoch and E of the last survey with the same λ.
    last: Option<(u64, f64)>,
    /// The test that was made after the last step, if one was.
    pub test: Option<Test>,
}

#[derive(Clone, Copy)]
pub struct Test {
    pub errors: [f64; 2],
    pub epochs: u64,
    pub change: f64,
    pub worst: f64,
    pub range: f64,
    pub was_flat: bool,
}

impl Flatness {
    pub fn going_on(is_flat: bool) -> Self {
        Self { is_flat, ..Self::default() }
    }

    /// Takes in a survey. Returns whether λ is to be switched on or off.
    pub fn switches(&mut self, epoch: u64, Score { error, worst, .. }: Score, range: f64) -> bool {
        let Some((then, earlier)) = self.last.replace((epoch, error)).filter(|(then, _)| *then < epoch) else {
            return false;
        };
        let (epochs, was_flat) = (epoch - then, self.is_flat);
        let change = (error - earlier).abs() / epochs as f64;
        self.is_flat = if was_flat { worst > SMALL * range } else { change < FLAT * error && worst > LARGE * range };
        self.test = Some(Test { errors: [earlier, error], epochs, change, worst, range, was_flat });
        self.is_flat != was_flat
    }
}
