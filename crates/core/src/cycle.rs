//! Notices when a deterministic run returns to where it has been.

use crate::{matrix::largest_size, number::ROUNDING};

const RECENT: usize = 8;

/// Finds a short cycle as soon as it closes, and a long one by Brent's method, in fixed memory.
#[derive(Clone, Debug)]
pub struct CycleWatch {
    width: usize,
    /// The last few visits in a ring, then the anchor.
    states: Vec<f64>,
    /// The visit number and the place in the order for each of them.
    stamps: [Option<(u64, usize)>; RECENT + 1],
    visits: u64,
}

impl CycleWatch {
    pub fn new(width: usize) -> Self {
        Self { width, states: vec![0.0; width * (RECENT + 1)], stamps: [None; RECENT + 1], visits: 0 }
    }

    /// Notes a state at a `place` in a repeating order. Returns how many visits ago the same pair was seen.
    pub fn visit(&mut self, state: &[f64], place: usize) -> Option<u64> {
        let tolerance = ROUNDING * largest_size(state);
        let is_same = |seen: &[f64]| seen.iter().zip(state).all(|(a, b)| (a - b).abs() <= tolerance);
        let period = (self.stamps.iter().zip(self.states.chunks_exact(self.width)))
            .filter_map(|(stamp, seen)| stamp.filter(|(_, seen_place)| *seen_place == place && is_same(seen)))
            .map(|(visit, _)| self.visits - visit)
            .min();
        let anchor = self.visits.is_power_of_two().then_some(RECENT);
        for slot in anchor.into_iter().chain([(self.visits % RECENT as u64) as usize]) {
            self.stamps[slot] = Some((self.visits, place));
            self.states[slot * self.width..][..self.width].copy_from_slice(state);
        }
        self.visits += 1;
        period
    }

    pub fn numbers_held(&self) -> usize {
        self.states.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_short_and_long_periods() {
        for period in [1, 2, 8, 50] {
            let mut watch = CycleWatch::new(1);
            assert_eq!((0..200).find_map(|visit| watch.visit(&[(visit % period) as f64], 0)), Some(period));
        }
    }

    #[test]
    fn the_same_state_elsewhere_in_the_order_is_no_cycle() {
        let mut watch = CycleWatch::new(1);
        assert_eq!([0, 1, 0].map(|place| watch.visit(&[1.0], place)), [None, None, Some(2)]);
    }
}
