//! Wolfe's method in floating point. Nothing here is trusted: it only proposes an answer.

use chalknet_core::matrix::{Matrix, largest_size};
use wide::f64x4;

use super::{Pace, move_towards};

/// The fewest rows to look through for the one that is worst served.
const BLOCK: usize = 200;

pub struct Guess {
    /// The rows that the nearest mean is made of.
    pub rows: Vec<usize>,
    pub solution: Vec<f64>,
}

pub async fn nearest_mean(given: &Matrix, pace: &Pace) -> Guess {
    let balance = Balance::of(given, pace).await;
    let rows = balance.apply(given, pace).await;
    let mut corral = Corral::default();
    let (mut mean, mut distance, mut cursor) = (vec![0.0; rows.width()], f64::INFINITY, 0);
    let mut entering = Some(0);
    while entering.is_some_and(|row| corral.add(&rows, row)) {
        corral.settle(pace).await;
        mean.fill(0.0);
        for (row, share) in corral.members.iter().zip(&corral.shares) {
            mean.iter_mut().zip(rows.row(*row)).for_each(|(sum, entry)| *sum += share * entry);
            pace.spend(rows.width() + 10).await;
        }
        let before = std::mem::replace(&mut distance, dot(&mean, &mean));
        if !(1e-24..before).contains(&distance) {
            break;
        }
        let mut least = 1e-3 * distance;
        entering = None;
        for seen in 0..rows.height() {
            let value = dot(rows.row(cursor), &mean);
            if value < least {
                (least, entering) = (value, Some(cursor));
            }
            cursor = (cursor + 1) % rows.height();
            pace.spend(rows.width() / 2 + 10).await;
            if entering.is_some() && seen >= BLOCK.max(3 * corral.members.len()) {
                break;
            }
        }
    }
    let members = corral.members.iter().zip(&corral.shares).filter(|(_, share)| **share > 1e-10);
    Guess { rows: members.map(|(row, _)| *row).collect(), solution: balance.undo(&mean) }
}

/// Sums in four lanes, which is the same on every machine.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((lefts, left_rest), (rights, right_rest)) = (left.as_chunks(), right[..left.len()].as_chunks());
    let lanes =
        lefts.iter().zip(rights).fold(f64x4::ZERO, |sum, (a, b)| sum + f64x4::from_array(*a) * f64x4::from_array(*b));
    lanes.to_array().iter().sum::<f64>() + chalknet_core::matrix::dot(left_rest, right_rest)
}

/// A change of variables that makes the columns alike in size, and takes the first out of the others. Where the first
/// is a threshold's, that centres the data.
struct Balance {
    shifts: Vec<f64>,
    sizes: Vec<f64>,
}

impl Balance {
    async fn of(rows: &Matrix, pace: &Pace) -> Self {
        let (mut shifts, mut sizes) = (vec![0.0; rows.width()], vec![0.0; rows.width()]);
        for row in rows.rows() {
            shifts.iter_mut().zip(row).for_each(|(shift, entry)| *shift += entry * row[0]);
            pace.spend(row.len() + 10).await;
        }
        let first = shifts.first_mut().map_or(0.0, std::mem::take);
        shifts.iter_mut().for_each(|shift| *shift = if first > 0.0 { *shift / first } else { 0.0 });
        for row in rows.rows() {
            for ((size, shift), entry) in sizes.iter_mut().zip(&shifts).zip(row) {
                // The second term keeps the rounding error of a constant column from being blown up.
                *size += (entry - shift * row[0]).abs() + 1e-7 * entry.abs();
            }
            pace.spend(row.len() + 10).await;
        }
        let spread = (rows.width() as f64).sqrt() / rows.height() as f64;
        sizes.iter_mut().for_each(|size| *size = if *size * spread > 0.0 { *size * spread } else { 1.0 });
        Self { shifts, sizes }
    }

    async fn apply(&self, rows: &Matrix, pace: &Pace) -> Matrix {
        let mut values = Vec::with_capacity(rows.values().len());
        for row in rows.rows() {
            let columns = row.iter().zip(&self.shifts).zip(&self.sizes);
            values.extend(columns.map(|((entry, shift), size)| (entry - shift * row[0]) / size));
            pace.spend(3 * row.len() + 10).await;
        }
        Matrix::new(rows.height(), rows.width(), values)
    }

    fn undo(&self, balanced: &[f64]) -> Vec<f64> {
        let mut solution: Vec<f64> = balanced.iter().zip(&self.sizes).map(|(entry, size)| entry / size).collect();
        let shift = dot(&solution, &self.shifts);
        solution.iter_mut().take(1).for_each(|first| *first -= shift);
        let largest = largest_size(&solution);
        solution.iter().map(|entry| entry / largest).collect()
    }
}

/// Affinely independent rows with their shares, and the Cholesky factor of the matrix of their products plus 1.
#[derive(Default)]
struct Corral {
    members: Vec<usize>,
    shares: Vec<f64>,
    factor: Vec<Vec<f64>>,
}

impl Corral {
    /// Refuses a row that seems to depend on the members.
    fn add(&mut self, rows: &Matrix, row: usize) -> bool {
        let product = |other: usize| dot(rows.row(row), rows.row(other)) + 1.0;
        let mut line = self.forward(|at| product(self.members[at]));
        let rest = product(row) - dot(&line, &line);
        let is_independent = rest > 1e-14 * product(row) && line.len() <= rows.width();
        if is_independent {
            line.push(rest.sqrt());
            self.factor.push(line);
            self.members.push(row);
            self.shares.push(0.0);
        }
        is_independent
    }

    fn forward(&self, right: impl Fn(usize) -> f64) -> Vec<f64> {
        let mut found = Vec::with_capacity(self.factor.len() + 1);
        for (at, line) in self.factor.iter().enumerate() {
            found.push((right(at) - dot(&found, line)) / line[at]);
        }
        found
    }

    /// Drops members until the point of their flat that is nearest to 0 lies among them.
    async fn settle(&mut self, pace: &Pace) {
        loop {
            let mut goal = self.forward(|_| 1.0);
            for (at, line) in self.factor.iter().enumerate().rev() {
                let share = goal[at] / line[at];
                goal.iter_mut().zip(line).for_each(|(entry, factor)| *entry -= share * factor);
                goal[at] = share;
            }
            pace.spend(goal.len() * (goal.len() + 30)).await;
            let leaving = move_towards(&mut self.shares, &goal);
            match leaving {
                Some(at) => self.remove(at),
                None => self.shares = goal,
            }
            let total: f64 = self.shares.iter().sum();
            self.shares.iter_mut().for_each(|share| *share /= total);
            if leaving.is_none() {
                return;
            }
        }
    }

    /// Givens rotations make the factor triangular again.
    fn remove(&mut self, leaving: usize) {
        self.members.remove(leaving);
        self.shares.remove(leaving);
        self.factor.remove(leaving);
        for at in leaving..self.factor.len() {
            let (one, other) = (self.factor[at][at], self.factor[at][at + 1]);
            let size = libm::hypot(one, other);
            let (cos, sin) = (one / size, other / size);
            for line in &mut self.factor[at..] {
                (line[at], line[at + 1]) = (cos * line[at] + sin * line[at + 1], cos * line[at + 1] - sin * line[at]);
            }
            self.factor[at].pop();
        }
    }
}
