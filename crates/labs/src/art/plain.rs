//! A plain winner-take-all layer that is shown the same patterns, with as many units as ART has categories.

use chalknet_core::{
    Result,
    kernel::move_towards,
    matrix::{Matrix, length, winner},
    random::{Random, Stream},
};

use super::search::sum_active;
use crate::competitive::directions::normalised;

#[derive(Clone, Default)]
pub struct Plain {
    pub weights: Matrix,
    nets: Vec<f64>,
    direction: Vec<f64>,
}

impl Plain {
    /// Without `given` weights, they are random and positive, as the patterns are.
    pub fn new(given: Option<Matrix>, units: usize, inputs: usize, seed: u64) -> Result<Self> {
        let mut random = Random::new(seed, Stream::Weights);
        let given = given.unwrap_or_else(|| Matrix::from_fn(units, inputs, |_, _| random.between(0.1, 1.0)));
        Ok(Self {
            weights: normalised(&given, "start.plainWeights")?,
            nets: vec![0.0; units],
            direction: vec![0.0; inputs],
        })
    }

    /// The input is 1 at `active`, and not empty.
    pub fn learn(&mut self, input: &[f64], active: &[usize], rate: f64) {
        if self.nets.is_empty() {
            return;
        }
        sum_active(&self.weights, active, &mut self.nets);
        let (weights, scale) = (self.weights.row_mut(winner(&self.nets)), (active.len() as f64).sqrt().recip());
        self.direction.iter_mut().zip(input).for_each(|(part, cell)| *part = cell * scale);
        move_towards(weights, &self.direction, rate);
        let size = length(weights).max(f64::MIN_POSITIVE);
        weights.iter_mut().for_each(|weight| *weight /= size);
    }

    pub fn nearest(&self, active: &[usize]) -> usize {
        let mut nets = self.nets.clone();
        sum_active(&self.weights, active, &mut nets);
        winner(&nets)
    }
}
