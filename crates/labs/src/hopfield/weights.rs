//! The weight matrix and the state. Hebb's weights are whole numbers, and are kept and summed as such: exactly,
//! and eight at a time.

use std::cell::OnceCell;

use chalknet_core::{
    matrix::{Matrix, dot, dot_magnitude},
    number::cancel,
};
use wide::{i16x8, i32x4};

const LANES: usize = 8;

/// The same state twice: to read, and packed for the whole-number sums.
#[derive(Clone)]
pub struct State {
    values: Vec<f64>,
    packed: Vec<i16x8>,
}

impl State {
    pub fn new(values: &[f64]) -> Self {
        let mut state = Self { values: values.to_vec(), packed: vec![i16x8::ZERO; values.len().div_ceil(LANES)] };
        values.iter().enumerate().for_each(|(unit, value)| state.set(unit, *value));
        state
    }

    #[inline]
    pub fn set(&mut self, unit: usize, value: f64) {
        self.values[unit] = value;
        bytemuck::cast_slice_mut(&mut self.packed)[unit] = value as i16;
    }

    #[inline]
    pub fn values(&self) -> &[f64] {
        &self.values
    }
}

pub struct Weights {
    pub units: usize,
    entries: Entries,
    /// The matrix as its picture shows it, made once.
    pub picture: OnceCell<Vec<f32>>,
}

enum Entries {
    Stored { counts: Vec<i16x8>, divisor: f64 },
    Typed { matrix: Matrix, is_symmetric: bool },
}

impl Weights {
    /// wᵢⱼ = Σₚ xᵢxⱼ / divisor over the patterns as ±1, and wⱼⱼ = 0. With one bit per pattern, that sum is the
    /// number of patterns less twice the bits in which the two units differ.
    pub fn stored(patterns: &Matrix, units: usize, divisor: f64) -> Self {
        let stride = units.next_multiple_of(LANES);
        let mut counts = vec![i16x8::ZERO; units * stride / LANES];
        let mut bits = vec![0u64; units];
        for first in (0..patterns.height()).step_by(64) {
            let group = (patterns.height() - first).min(64);
            bits.fill(0);
            for pattern in patterns.rows().skip(first).take(group) {
                bits.iter_mut().zip(pattern).for_each(|(bits, value)| *bits = *bits << 1 | u64::from(*value == 1.0));
            }
            for (unit, row) in bytemuck::cast_slice_mut::<_, i16>(&mut counts).chunks_exact_mut(stride).enumerate() {
                let mine = bits[unit];
                row.iter_mut()
                    .zip(&bits)
                    .for_each(|(count, other)| *count += group as i16 - 2 * (mine ^ other).count_ones() as i16);
                row[unit] = 0;
            }
        }
        Self { units, entries: Entries::Stored { counts, divisor }, picture: OnceCell::new() }
    }

    pub fn typed(matrix: Matrix) -> Self {
        let units = matrix.height();
        let is_symmetric =
            (0..units).all(|row| (0..row).all(|column| matrix.row(row)[column] == matrix.row(column)[row]));
        Self { units, entries: Entries::Typed { matrix, is_symmetric }, picture: OnceCell::new() }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.entries, Entries::Typed { .. })
    }

    pub fn is_symmetric(&self) -> bool {
        !matches!(self.entries, Entries::Typed { is_symmetric: false, .. })
    }

    /// The weight into unit `to` from unit `from`.
    #[inline]
    pub fn get(&self, to: usize, from: usize) -> f64 {
        match &self.entries {
            Entries::Stored { counts, divisor } => {
                f64::from(bytemuck::cast_slice::<_, i16>(counts)[to * self.units.next_multiple_of(LANES) + from])
                    / divisor
            }
            Entries::Typed { matrix, .. } => matrix.row(to)[from],
        }
    }

    pub fn row(&self, to: usize) -> Vec<f64> {
        (0..self.units).map(|from| self.get(to, from)).collect()
    }

    pub fn matrix(&self) -> Matrix {
        Matrix::from_fn(self.units, self.units, |to, from| self.get(to, from))
    }

    /// Σᵢ wⱼᵢxᵢ: what `unit` receives.
    #[inline]
    pub fn incoming(&self, unit: usize, state: &State) -> f64 {
        match &self.entries {
            Entries::Stored { counts, divisor } => {
                let row = &counts[unit * state.packed.len()..][..state.packed.len()];
                let sums = row
                    .iter()
                    .zip(&state.packed)
                    .fold(i32x4::ZERO, |sums, (counts, states)| sums + counts.dot(*states));
                f64::from(sums.reduce_add()) / divisor
            }
            Entries::Typed { matrix, .. } => {
                cancel(dot(matrix.row(unit), &state.values), dot_magnitude(matrix.row(unit), &state.values))
            }
        }
    }

    /// Σᵢ wᵢⱼxᵢ: the same sum down the column.
    pub fn outgoing(&self, unit: usize, state: &State) -> f64 {
        state.values.iter().enumerate().map(|(to, value)| self.get(to, unit) * value).sum()
    }
}
