//! Whether some line or plane gives every unit its targets, and if not, the point that shows why.

use std::rc::Rc;

use chalknet_core::{
    data::Data,
    matrix::{Matrix, dot},
    number::cancel,
};

use crate::inequalities::{self, Answer, Pace, Task, is_surely_positive};

/// Estimated nanoseconds for the search before the first step. It goes on between epochs if that is too little.
const AT_THE_START: u64 = 300_000_000;

/// A point that lies within the convex hulls of both classes.
pub struct Overlap {
    pub unit: usize,
    /// Rows with the high target, then rows with the low one. A weighted mean of either is `meeting`.
    pub sides: [Vec<usize>; 2],
    pub meeting: Vec<f64>,
}

#[derive(Clone)]
pub struct Separability {
    search: Task<Option<Overlap>>,
    /// Nanoseconds that the search may have before training goes on.
    allowance: u64,
    is_shown_by_training: bool,
}

impl Separability {
    pub fn of(data: Rc<Data>) -> Self {
        let search = Task::new(async move |pace| find_overlap(&data, pace).await);
        Self { search, allowance: AT_THE_START, is_shown_by_training: false }
    }

    /// `None` while the search goes on.
    pub fn verdict(&self) -> Option<bool> {
        if self.is_shown_by_training { Some(true) } else { self.search.outcome().map(Option::is_none) }
    }

    pub fn overlap(&self) -> Option<&Overlap> {
        self.search.outcome()?.as_ref()
    }

    pub fn has_begun(&self) -> bool {
        self.search.has_begun()
    }

    pub fn allow(&mut self, nanoseconds: u64) {
        self.allowance = self.allowance.saturating_add(nanoseconds);
    }

    /// A run does not end without the verdict.
    pub fn is_due(&self, has_run_ended: bool) -> bool {
        (has_run_ended || self.allowance >= Pace::PIECE) && self.verdict().is_none()
    }

    pub fn advance(&mut self) {
        self.allowance = self.allowance.saturating_sub(Pace::PIECE);
        self.search.advance();
        if self.verdict().is_some() {
            self.allowance = 0;
        }
    }

    /// Takes trained weights as the proof, if they surely are one once each threshold is moved clear of ties.
    pub fn offer(&mut self, data: &Data, weights: &Matrix) {
        self.is_shown_by_training = weights.rows().enumerate().all(|(unit, weights)| {
            let mut nearest = [f64::INFINITY; 2];
            for (row, input) in data.inputs.rows().enumerate() {
                let side = side_of(data, row, unit);
                nearest[side] = nearest[side].min(SIGNS[side] * dot(&weights[1..], input));
            }
            let centred = [&[(nearest[0] - nearest[1]) / 2.0], &weights[1..]].concat();
            (0..data.rows()).all(|row| is_surely_positive(&Vec::from_iter(inequality(data, row, unit)), &centred))
        });
    }
}

const SIGNS: [f64; 2] = [1.0, -1.0];

/// 0 where the target is high, and 1 where it is low.
pub fn side_of(data: &Data, row: usize, unit: usize) -> usize {
    usize::from(data.targets.row(row)[unit] != 1.0)
}

/// The row whose product with (T, W) is positive when the unit is right with room to spare.
fn inequality(data: &Data, row: usize, unit: usize) -> impl Iterator<Item = f64> {
    let sign = SIGNS[side_of(data, row, unit)];
    [-1.0].iter().chain(data.inputs.row(row)).map(move |entry| sign * entry)
}

async fn find_overlap(data: &Data, pace: &Pace) -> Option<Overlap> {
    let width = data.inputs.width() + 1;
    for unit in 0..data.targets.width() {
        let mut values = Vec::with_capacity(data.rows() * width);
        for row in 0..data.rows() {
            values.extend(inequality(data, row, unit));
            pace.spend(2 * width + 10).await;
        }
        let rows = Matrix::new(data.rows(), width, values);
        let Answer::Impossible(shares) = inequalities::solve(&rows, pace).await else { continue };
        let of_side = |side| shares.iter().filter(move |(row, _)| side_of(data, *row, unit) == side);
        // The threshold's column makes each side's shares add up to a half.
        let mean = |input: usize| {
            let terms = || of_side(0).map(|(row, share)| 2.0 * share * data.inputs.row(*row)[input]);
            cancel(terms().sum(), terms().map(f64::abs).sum())
        };
        let sides = [0, 1].map(|side| of_side(side).map(|(row, _)| *row).collect());
        return Some(Overlap { unit, sides, meeting: (0..width - 1).map(mean).collect() });
    }
    None
}
