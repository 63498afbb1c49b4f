//! Finds w with a·w > 0 for every row a, or proves that there is none.
//!
//! By Gordan's theorem there is none just when some weighted mean of the rows is 0. Wolfe's method (1976) finds the
//! mean that is nearest to 0, which is either 0 or such a w. It runs in floating point first, but that answer stands
//! only if it is proved despite rounding. Otherwise the method goes on in whole numbers, where it always ends.
//!
//! Each entry stands for the shortest decimal that reads as it, so 0.1 is one tenth. Entries are at most 10⁵⁰ in size.

mod decimal;
mod exact;
mod guess;
mod proof;
mod task;
#[cfg(test)]
mod tests;

use chalknet_core::matrix::Matrix;
use num_traits::Signed;
pub use proof::is_surely_positive;
pub use task::{Pace, Task};

#[derive(Clone, Debug)]
pub enum Answer {
    /// A solution, rounded. Where solutions differ only beyond sixteen digits, the rounded one may just miss.
    Solved(#[cfg_attr(not(test), allow(dead_code, reason = "a caller may want only the verdict"))] Vec<f64>),
    /// Rows, in order, with the positive shares in which they add up to 0. The shares are rounded, and add up to 1.
    Impossible(Vec<(usize, f64)>),
}

/// Run it in a [`Task`].
pub async fn solve(rows: &Matrix, pace: &Pace) -> Answer {
    if rows.height() == 0 {
        return Answer::Solved(vec![0.0; rows.width()]);
    }
    let guess = guess::nearest_mean(rows, pace).await;
    if proof::solves(rows, &guess.solution, pace).await {
        return Answer::Solved(guess.solution);
    }
    let shares = match proof::surround_zero(rows, &guess.rows, pace).await {
        Some(shares) => guess.rows.into_iter().zip(shares).collect(),
        None => match exact::solve(rows, guess.rows, pace).await {
            Answer::Impossible(shares) => shares,
            solved => return solved,
        },
    };
    Answer::Impossible(std::collections::BTreeMap::from_iter(shares).into_iter().collect())
}

/// Moves `shares` towards `goal` until one of them reaches 0, and gives its place; or gives `None` if the goal is all
/// positive. Only the ratios within each matter, so nothing is divided.
fn move_towards<Number: Signed + PartialOrd + Clone>(shares: &mut [Number], goal: &[Number]) -> Option<usize> {
    let cross = |one: usize, other: usize| shares[one].clone() * goal[other].abs();
    let falling = (0..goal.len()).filter(|at| goal[*at] <= Number::zero());
    let first = falling.reduce(|first, at| if cross(at, first) < cross(first, at) { at } else { first })?;
    let (kept, taken) = (goal[first].abs(), shares[first].clone());
    if !taken.is_zero() {
        for (share, goal) in shares.iter_mut().zip(goal) {
            *share = kept.clone() * share.clone() + taken.clone() * goal.clone();
        }
    }
    Some(first)
}
