//! The error of a linear unit is a bowl: E = E* + ½(W − W*)ᵀR(W − W*), where R = ΣXXᵀ.

use chalknet_core::{
    linear::{Eigen, solve_positive_definite, symmetric_eigen},
    matrix::{Matrix, dot},
};

use super::{model::Layer, stability::Bound};

/// A direction with less than this share of the greatest curvature is flat: no row has a part along it.
const FLAT: f64 = 1e-12;

pub struct Bowl {
    /// R, laid out like the weights.
    curvature: Matrix,
    /// The least-squares weights. Where many are equally good, the nearest to the start.
    pub best: Matrix,
    /// E* of each unit.
    pub least: Vec<f64>,
    /// `None` if all inputs are zero, so that no rate moves the weights.
    pub bound: Option<Bound>,
}

impl Bowl {
    pub fn survey(layer: &Layer) -> Self {
        let curvature = outer_products(&layer.inputs);
        let Eigen { values, vectors } = symmetric_eigen(&curvature).expect("the data are finite");
        let rank = values.iter().take_while(|value| **value > FLAT * values[0]).count();
        let axes = Matrix::from_fn(rank, vectors.width(), |axis, at| vectors.row(axis)[at]);
        let (mut best, first) = (layer.origin.clone(), layer.first());
        let in_use = curvature.width() - first;
        let in_use = Matrix::from_fn(in_use, in_use, |row, column| curvature.row(first + row)[first + column]);
        for unit in 0..layer.units() {
            let (weights, downhill) = (best.row_mut(unit), downhill(layer, unit));
            for (axis, value) in axes.rows().zip(&values) {
                add_scaled(&mut weights[first..], dot(axis, &downhill) / value, &axis[first..]);
            }
            // Inputs of very different sizes can make a direction look flat that is not. Cholesky ignores their sizes.
            if let Some(step) = solve_positive_definite(&in_use, &downhill[first..]) {
                let mut other = layer.origin.row(unit).to_vec();
                add_scaled(&mut other[first..], 1.0, &step);
                let rounding = 1e-9 * layer.error_of(unit, &vec![0.0; other.len()]);
                if layer.error_of(unit, &other) + rounding < layer.error_of(unit, weights) {
                    weights.copy_from_slice(&other);
                }
            }
        }
        let least = best.rows().enumerate().map(|(unit, weights)| layer.error_of(unit, weights)).collect();
        Self { bound: (rank > 0).then(|| Bound::find(layer, values[0], &axes)).flatten(), curvature, best, least }
    }

    /// A unit's error with two of its weights at `values`, and the others at their best.
    pub fn height(&self, unit: usize, columns: [usize; 2], values: [f64; 2]) -> f64 {
        let away = [0, 1].map(|axis| values[axis] - self.best.row(unit)[columns[axis]]);
        let bent = columns.map(|row| dot(&columns.map(|column| self.curvature.row(row)[column]), &away));
        self.least[unit] + dot(&away, &bent) / 2.0
    }
}

fn outer_products(inputs: &Matrix) -> Matrix {
    let mut sum = Matrix::from_fn(inputs.width(), inputs.width(), |_, _| 0.0);
    for input in inputs.rows() {
        input.iter().enumerate().for_each(|(row, entry)| add_scaled(sum.row_mut(row), *entry, &input[..=row]));
    }
    Matrix::from_fn(sum.height(), sum.width(), |row, column| sum.row(row.max(column))[row.min(column)])
}

/// −∇E where the path began.
fn downhill(layer: &Layer, unit: usize) -> Vec<f64> {
    let mut sum = vec![0.0; layer.inputs.width()];
    for (input, targets) in layer.inputs.rows().zip(layer.data.targets.rows()) {
        add_scaled(&mut sum, targets[unit] - dot(layer.origin.row(unit), input), input);
    }
    sum
}

pub fn add_scaled(sum: &mut [f64], factor: f64, vector: &[f64]) {
    sum.iter_mut().zip(vector).for_each(|(sum, entry)| *sum += factor * entry);
}
