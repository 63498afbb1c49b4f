//! What is measured of a map: its two errors, each row's winner, and the U-matrix.

use std::rc::Rc;

use chalknet_core::{
    board::Moment,
    kernel::{nearest_by_elimination, runner_up},
    matrix::Matrix,
    scene::Scene,
    study::{Job, key_of},
};

use super::{inputs::Inputs, model::Som};

/// Nanoseconds that the figures may take in a frame. Beyond that they come from a sample of the rows.
const GLANCE: usize = 1_500_000;
const FEWEST_ROWS: usize = 32;
const MOST_CURVE_ROWS: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Errors {
    pub rows: usize,
    distance: f64,
    torn: usize,
}

impl Errors {
    pub fn add(&mut self, model: &Som, row: usize, squares: &mut [f64]) {
        let pattern = model.inputs.patterns.row(row);
        let winner = nearest_by_elimination(&model.weights, pattern, squares);
        let second = runner_up(pattern, squares, winner);
        self.rows += 1;
        self.distance += squares[winner].sqrt();
        self.torn += usize::from(second.is_some_and(|second| !model.lattice.touch(winner, second)));
    }

    /// The quantisation error and the topographic error.
    pub fn values(&self) -> [f64; 2] {
        [self.distance, self.torn as f64].map(|sum| sum / self.rows as f64)
    }
}

/// `count` of the rows, one from each equal stretch, but not evenly spaced, because classes often take turns.
pub fn sample_of(rows: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
    let (rows, count) = (rows as u64, count.min(rows) as u64);
    (0..count).map(move |at| (at * rows / count + (at.wrapping_mul(0x9E37_79B9) >> 16) % (rows / count)) as usize)
}

impl Som {
    /// Nanoseconds to find one winner.
    pub fn search_work(&self) -> usize {
        60 + self.lattice.units() * (self.weights.width() + 1) / 3
    }

    fn glance_rows(&self) -> usize {
        (GLANCE / self.search_work()).max(FEWEST_ROWS).min(self.data.rows())
    }

    pub fn curve_rows(&self) -> usize {
        self.glance_rows().min(MOST_CURVE_ROWS)
    }

    pub fn curve_interval(&self) -> u64 {
        (self.settings.steps as u64 / 40).clamp(1, 4000)
    }

    pub fn errors(&self, count: usize) -> Errors {
        let (mut errors, mut squares) = (Errors::default(), vec![0.0; self.lattice.units()]);
        sample_of(self.data.rows(), count).for_each(|row| errors.add(self, row, &mut squares));
        errors
    }

    /// Over all the rows if that is quick, or the run is over.
    pub fn errors_now(&self) -> Errors {
        if self.closing.rows == self.data.rows() { self.closing } else { self.errors(self.glance_rows()) }
    }

    /// The mean distance from each unit's weights to those of the units that touch it.
    pub fn u_matrix(&self) -> Vec<f64> {
        let mut sums = vec![(0.0, 0.0); self.lattice.units()];
        self.lattice.each_pair(|one, other, _| {
            let gaps = self.weights.row(one).iter().zip(self.weights.row(other)).map(|(a, b)| (a - b) * (a - b));
            let distance = gaps.sum::<f64>().sqrt();
            for unit in [one, other] {
                sums[unit] = (sums[unit].0 + distance, sums[unit].1 + 1.0);
            }
        });
        sums.into_iter().map(|(sum, count)| sum / f64::max(count, 1.0)).collect()
    }

    /// Draws a picture of each row's winner. With much data that takes several frames.
    pub fn with_winners(&self, moment: &Moment, draw: impl FnOnce(&[Option<u16>]) -> Scene) -> Scene {
        let begin = |earlier: Option<Census>| Census {
            weights: self.weights.clone(),
            inputs: self.inputs.clone(),
            squares: vec![0.0; self.lattice.units()],
            winners: earlier.map_or_else(|| vec![None; self.data.rows()], |earlier| earlier.winners),
            done: 0,
            work: self.search_work(),
        };
        let key = key_of(self.weights.values().iter().copied());
        self.census.scene(key, moment, |_| true, begin, |census| draw(&census.winners))
    }
}

/// Finds each row's winner. Those not yet reached keep the one that they had.
pub struct Census {
    weights: Matrix,
    inputs: Rc<Inputs>,
    squares: Vec<f64>,
    winners: Vec<Option<u16>>,
    done: usize,
    work: usize,
}

impl Job for Census {
    fn go_on(&mut self) -> Option<usize> {
        let winner = self.winners.get_mut(self.done)?;
        *winner =
            Some(nearest_by_elimination(&self.weights, self.inputs.patterns.row(self.done), &mut self.squares) as u16);
        self.done += 1;
        Some(self.work)
    }
}
