//! Proofs in floating point, with room for all rounding: that of each operation, and that of reading each decimal.

use chalknet_core::matrix::{Matrix, dot_magnitude, largest_size};

use super::{Pace, guess::dot};

/// More than underflow can lose, with factors of up to 10¹⁰⁰.
const UNDERFLOW: f64 = 1e-200;

/// At least twice the most by which a dot product can be out, given the total size of its terms.
fn slack(terms: usize, magnitude: f64) -> f64 {
    (terms + 4) as f64 * f64::EPSILON * magnitude + UNDERFLOW
}

/// Whether the product is above 0 for all numbers that round to these.
pub fn is_surely_positive(row: &[f64], solution: &[f64]) -> bool {
    dot(row, solution) > slack(row.len(), dot_magnitude(row, solution))
}

pub async fn solves(rows: &Matrix, solution: &[f64], pace: &Pace) -> bool {
    for row in rows.rows() {
        if !is_surely_positive(row, solution) {
            return false;
        }
        pace.spend(2 * row.len() + 10).await;
    }
    true
}

/// The shares in which `members` add up to 0, if they are the corners of a simplex with 0 surely inside it.
///
/// The shares solve Bλ = e, where each column of B is a member and then 1. For any R with ‖I − RB‖ ≤ α < ½, B is
/// regular and λ is within 2α‖Re‖ of Re.
pub async fn surround_zero(rows: &Matrix, members: &[usize], pace: &Pace) -> Option<Vec<f64>> {
    let is_used = |column: &usize| members.iter().any(|row| rows.row(*row)[*column] != 0.0);
    let columns: Vec<usize> = (0..rows.width()).filter(is_used).collect();
    let size = Some(members.len()).filter(|size| *size == columns.len() + 1)?;
    let corners = Matrix::from_fn(size, size, |member, at| {
        columns.get(at).map_or(1.0, |column| rows.row(members[member])[*column])
    });
    let inverse = invert_transpose(&corners, pace).await;
    let mut miss = 0.0;
    for (at, line) in inverse.iter().enumerate() {
        let entry = |(member, corner)| {
            (f64::from(member == at) - dot(line, corner)).abs() + slack(size, dot_magnitude(line, corner))
        };
        let sum: f64 = corners.rows().enumerate().map(entry).sum();
        miss = Some(sum).filter(|sum| *sum < 0.25 && largest_size(line) < 1e100)?.max(miss);
        pace.spend(2 * size * size).await;
    }
    let shares: Vec<f64> = inverse.iter().map(|line| line[size - 1]).collect();
    let doubt = 2.0 * miss * largest_size(&shares);
    shares.iter().all(|share| *share > doubt).then_some(shares)
}

/// By Gauss–Jordan elimination. A singular matrix gives entries that are not finite.
async fn invert_transpose(matrix: &Matrix, pace: &Pace) -> Vec<Vec<f64>> {
    let size = matrix.height();
    let beside_identity =
        |at: usize| matrix.rows().map(|row| row[at]).chain((0..size).map(|other| f64::from(other == at))).collect();
    let mut lines: Vec<Vec<f64>> = (0..size).map(beside_identity).collect();
    for at in 0..size {
        let largest = (at..size).max_by(|a, b| lines[*a][at].abs().total_cmp(&lines[*b][at].abs()));
        lines.swap(at, largest.unwrap_or(at));
        let pivot: Vec<f64> = lines[at].iter().map(|entry| entry / lines[at][at]).collect();
        for line in &mut lines {
            let factor = line[at];
            line.iter_mut().zip(&pivot).skip(at).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        lines[at] = pivot;
        pace.spend(size * size).await;
    }
    lines.into_iter().map(|line| line[size..].to_vec()).collect()
}
