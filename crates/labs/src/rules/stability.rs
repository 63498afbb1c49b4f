//! The rate at which Widrow–Hoff turns unstable.
//!
//! A batch update multiplies W − W* by I − ηR, so it is stable while η < 2/λmax. An update after one sample multiplies
//! by I − ηXXᵀ, which stretches nothing while η ≤ 2/‖X‖². That is safe in any order, but is not the edge: in a repeating
//! order, what counts is whether the product of one round has an eigenvalue larger than 1 in size.

use chalknet_core::{
    matrix::{Matrix, dot, largest_size},
    sequence::Order,
};

use super::{bowl::add_scaled, model::Layer};

/// The search tries rates this far apart, and then halves the gap in which stability ends.
const STRIDE: f64 = 1.002;
const HALVINGS: usize = 32;
const SQUARINGS: usize = 40;
/// Multiplications that the search may take. Without an answer by then, the safe rate stands.
const MOST_WORK: usize = 12_000_000;
/// Growth in a round that is no more than rounding.
const SLACK: f64 = 1e-11;

#[derive(Clone, Copy, Debug)]
pub enum Bound {
    /// The largest eigenvalue of R.
    Batch(f64),
    /// The first unstable rate in a repeating order, and the largest ‖X‖². Some higher rates may be stable again.
    Repeating { rate: f64, longest: f64, is_stable_now: bool },
    /// Only the largest ‖X‖² is known.
    AnyOrder(f64),
}

impl Bound {
    /// `axes` span the inputs. Across them the weights never move.
    pub fn find(layer: &Layer, steepest: f64, axes: &Matrix) -> Option<Self> {
        let round: Vec<&[f64]> = match &layer.settings.order {
            _ if layer.settings.is_batch() => return Some(Self::Batch(steepest)),
            Order::Typed(typed) => typed.iter().map(|row| layer.inputs.row(*row)).collect(),
            Order::Listed | Order::Shuffled => layer.inputs.rows().collect(),
        };
        let longest = round.iter().map(|input| dot(input, input)).reduce(f64::max).filter(|size| size.is_normal())?;
        let trials = affordable_trials(round.len(), axes.height());
        if layer.settings.order == Order::Shuffled || trials == 0 {
            return Some(Self::AnyOrder(longest));
        }
        let round = Matrix::from_fn(round.len(), axes.height(), |row, axis| dot(round[row], axes.row(axis)));
        let is_unstable = |rate: f64| growth(&round, rate) > SLACK;
        let repeating = |rate| Self::Repeating { rate, longest, is_stable_now: !is_unstable(layer.settings.rate) };
        Some(first_unstable(is_unstable, 2.0 / longest, trials).map_or(Self::AnyOrder(longest), repeating))
    }

    pub fn rate(self) -> f64 {
        match self {
            Self::Batch(size) | Self::AnyOrder(size) => 2.0 / size,
            Self::Repeating { rate, .. } => rate,
        }
    }

    pub fn is_exact(self) -> bool {
        !matches!(self, Self::AnyOrder(_))
    }
}

fn affordable_trials(rows: usize, side: usize) -> usize {
    (MOST_WORK / (2 * rows + SQUARINGS * side) / (side * (side + 2))).saturating_sub(HALVINGS)
}

fn first_unstable(is_unstable: impl Fn(f64) -> bool, safe: f64, trials: usize) -> Option<f64> {
    let rates = std::iter::successors(Some(safe * STRIDE), |rate| Some(rate * STRIDE));
    let mut high = rates.take(trials).find(|rate| is_unstable(*rate))?;
    let mut low = high / STRIDE;
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        *(if is_unstable(middle) { &mut high } else { &mut low }) = middle;
    }
    Some(low)
}

/// The logarithm of the spectral radius of M = Π(I − ηXXᵀ), as the limit of ln‖Mⁿ‖ / n, by repeated squaring.
fn growth(round: &Matrix, rate: f64) -> f64 {
    let side = round.width();
    let mut product = Matrix::from_fn(side, side, |row, column| f64::from(row == column));
    let (mut square, mut growth, mut share) = (product.clone(), 0.0, 1.0);
    for (count, input) in round.rows().enumerate() {
        for row in product.values_mut().chunks_exact_mut(side) {
            add_scaled(row, -rate * dot(row, input), input);
        }
        if count % 8 == 7 {
            growth += rescale(&mut product);
        }
    }
    for _ in 0..SQUARINGS {
        growth += share * rescale(&mut product);
        square.values_mut().fill(0.0);
        for (at, entry) in product.values().iter().enumerate() {
            add_scaled(square.row_mut(at / side), *entry, product.row(at % side));
        }
        std::mem::swap(&mut product, &mut square);
        share /= 2.0;
    }
    growth
}

/// Divides a matrix by its largest entry, and gives the logarithm of that.
fn rescale(matrix: &mut Matrix) -> f64 {
    let size = largest_size(matrix.values()).max(f64::MIN_POSITIVE);
    matrix.values_mut().iter_mut().for_each(|entry| *entry /= size);
    libm::log(size)
}
