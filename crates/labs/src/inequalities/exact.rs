//! Wolfe's method in whole numbers. It works on a few chosen rows, and takes in more until its answer holds for all.

use chalknet_core::matrix::Matrix;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{
    Answer, Pace,
    decimal::{Decimal, is_product_positive, proportions},
    is_surely_positive, move_towards,
};

/// Nanoseconds to turn a float into a decimal.
const READING: usize = 1000;
const MOST_TAKEN_IN: usize = 32;

pub async fn solve(rows: &Matrix, mut chosen: Vec<usize>, pace: &Pace) -> Answer {
    if chosen.is_empty() {
        chosen.push(0);
    }
    let mut members: Vec<usize> = (0..chosen.len()).collect();
    loop {
        let (whole, powers) = in_whole_numbers(rows, &chosen, pace).await;
        let mut corral = Corral { rows: &whole, pace, members, lines: Vec::new(), rights: Vec::new() };
        let (shares, sum) = corral.approach_zero().await;
        members = corral.members;
        if sum.iter().all(Zero::is_zero) && shares.iter().all(Signed::is_positive) {
            let shares = proportions(&Vec::from_iter(shares.into_iter().map(|digits| Decimal { digits, power: 0 })));
            let total: f64 = shares.iter().sum();
            return Answer::Impossible(
                members.iter().zip(shares).map(|(at, share)| (chosen[*at], share / total)).collect(),
            );
        }
        let work = sum.iter().map(|entry| READING + product_work(entry)).sum();
        let solution: Vec<_> =
            sum.into_iter().zip(powers).map(|(digits, power)| Decimal { digits, power: -power }).collect();
        let (rounded, known) = (proportions(&solution), chosen.len());
        for (at, row) in rows.rows().enumerate() {
            pace.spend(2 * row.len() + 10).await;
            if !is_surely_positive(row, &rounded) {
                pace.spend(work).await;
                chosen.extend((!is_product_positive(row, &solution)).then_some(at));
            }
            if chosen.len() == known + MOST_TAKEN_IN {
                break;
            }
        }
        if chosen.len() == known {
            return Answer::Solved(rounded);
        }
    }
}

/// The chosen rows, with each column counted in a power of ten of its own; and those powers.
async fn in_whole_numbers(rows: &Matrix, chosen: &[usize], pace: &Pace) -> (Vec<Vec<BigInt>>, Vec<i32>) {
    let (mut whole, mut powers) = (vec![Vec::new(); chosen.len()], Vec::new());
    for column in 0..rows.width() {
        let entries: Vec<Decimal> = chosen.iter().map(|row| Decimal::of(rows.row(*row)[column])).collect();
        let power = entries.iter().map(|entry| entry.power).min().unwrap_or(0);
        whole.iter_mut().zip(&entries).for_each(|(row, entry)| row.push(entry.in_units(power)));
        powers.push(power);
        pace.spend(READING * chosen.len()).await;
    }
    (whole, powers)
}

/// Nanoseconds to multiply two numbers of this size.
fn product_work(number: &BigInt) -> usize {
    let words = number.bits() as usize / 32;
    100 + words.saturating_mul(words).min(50_000)
}

fn dot(left: &[BigInt], right: &[BigInt]) -> BigInt {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// Affinely independent rows. Their shares in the point of their flat that is nearest to 0 solve Gλ = 1, where G holds
/// their products plus 1. Bareiss's elimination solves that without fractions.
struct Corral<'a> {
    rows: &'a [Vec<BigInt>],
    pace: &'a Pace,
    members: Vec<usize>,
    /// The lower triangle of G and the right-hand side, for the members eliminated so far.
    lines: Vec<Vec<BigInt>>,
    rights: Vec<BigInt>,
}

impl Corral<'_> {
    /// Shares of the members, and their weighted sum, which is 0 or has a positive product with every row.
    async fn approach_zero(&mut self) -> (Vec<BigInt>, Vec<BigInt>) {
        let mut shares = vec![BigInt::one(); self.members.len()];
        loop {
            if let Some(dependent) = self.eliminate().await {
                self.remove(dependent, &mut shares);
                continue;
            }
            let goal = self.nearest_shares().await;
            if let Some(leaving) = move_towards(&mut shares, &goal) {
                self.remove(leaving, &mut shares);
                continue;
            }
            shares = goal;
            let mut sum = vec![BigInt::zero(); self.rows[0].len()];
            let work = sum.len() * (100 + shares[0].bits() as usize / 4);
            for (member, share) in self.members.iter().zip(&shares) {
                sum.iter_mut().zip(&self.rows[*member]).for_each(|(sum, entry)| *sum += share * entry);
                self.pace.spend(work).await;
            }
            let mut worst = (BigInt::one(), 0);
            for (at, row) in self.rows.iter().enumerate() {
                worst = worst.min((dot(row, &sum), at));
                self.pace.spend(work).await;
            }
            if worst.0.is_positive() || sum.iter().all(Zero::is_zero) {
                return (shares, sum);
            }
            self.members.push(worst.1);
            shares.push(BigInt::zero());
        }
    }

    fn remove(&mut self, at: usize, shares: &mut Vec<BigInt>) {
        shares.remove(at);
        self.members.remove(at);
        self.lines.truncate(at);
        self.rights.truncate(at);
    }

    /// Eliminates the remaining members, or stops at one that depends on those before it.
    async fn eliminate(&mut self) -> Option<usize> {
        for at in self.lines.len()..self.members.len() {
            let (row, mut line) = (&self.rows[self.members[at]], Vec::new());
            for other in 0..=at {
                let product = dot(row, &self.rows[self.members[other]]) + 1;
                self.pace.spend(100 * row.len()).await;
                let above = self.lines.get(other).unwrap_or(&line);
                line.push(self.reduce(product, &line, above).await);
            }
            if line[at].is_zero() {
                return Some(at);
            }
            self.rights.push(self.reduce(BigInt::one(), &line, &self.rights).await);
            self.lines.push(line);
        }
        None
    }

    /// Takes an entry through one step of elimination for each pair of entries in its row and column.
    async fn reduce(&self, mut entry: BigInt, row: &[BigInt], column: &[BigInt]) -> BigInt {
        for (step, (left, above)) in row.iter().zip(column).enumerate() {
            entry = entry * &self.lines[step][step] - left * above;
            if let Some(last) = step.checked_sub(1) {
                entry /= &self.lines[last][last];
            }
            self.pace.spend(4 * product_work(&entry)).await;
        }
        entry
    }

    /// λ times the determinant of G, which is positive.
    async fn nearest_shares(&self) -> Vec<BigInt> {
        let count = self.members.len();
        let (determinant, mut shares) = (&self.lines[count - 1][count - 1], vec![BigInt::zero(); count]);
        for at in (0..count).rev() {
            let later: BigInt = (at + 1..count).map(|other| &self.lines[other][at] * &shares[other]).sum();
            shares[at] = (determinant * &self.rights[at] - later) / &self.lines[at][at];
            self.pace.spend((count - at) * product_work(determinant)).await;
        }
        shares
    }
}
