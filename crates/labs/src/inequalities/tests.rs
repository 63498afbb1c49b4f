use chalknet_core::{
    matrix::{Matrix, dot},
    random::{Random, Stream},
};
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::*;

fn finish<Outcome: Clone + 'static>(mut task: Task<Outcome>) -> Outcome {
    while task.outcome().is_none() {
        task.advance();
    }
    task.outcome().unwrap().clone()
}

fn answer(rows: &Matrix) -> Answer {
    let rows = rows.clone();
    finish(Task::new(async move |pace| solve(&rows, pace).await))
}

/// Fourier–Motzkin elimination, which shares nothing with the solver.
fn oracle(rows: Vec<Vec<BigInt>>) -> bool {
    if rows.is_empty() || rows[0].is_empty() {
        return rows.is_empty();
    }
    let mut rest: Vec<Vec<BigInt>> = rows.iter().filter(|row| row[0].is_zero()).map(|row| row[1..].to_vec()).collect();
    for above in rows.iter().filter(|row| row[0].is_positive()) {
        for below in rows.iter().filter(|row| row[0].is_negative()) {
            rest.push((1..above.len()).map(|at| &above[0] * &below[at] - &below[0] * &above[at]).collect());
        }
    }
    oracle(rest)
}

#[test]
fn it_agrees_with_elimination_on_degenerate_and_nearly_degenerate_decimals() {
    let (mut random, mut solvable) = (Random::new(1, Stream::Data), 0);
    for case in 0..6000 {
        let (height, width) = (1 + random.below(8), 1 + random.below(4));
        // Tenths on a small grid; in two cases of three some are nudged by 10⁻⁹ or 10⁻¹⁴.
        let (nudge, offset) = ([0, 100_000, 1][case % 3], [0, 0, 0, 70][case % 4]);
        let mut row = |_| {
            let side = [1, -1][random.below(2)];
            let entry = |column| match column {
                0 if case % 5 > 0 => side * 10i64.pow(14),
                _ => side * ((random.below(4) as i64 + offset) * 10i64.pow(13) + nudge * (random.below(4) / 3) as i64),
            };
            (0..width).map(entry).collect::<Vec<i64>>()
        };
        let whole: Vec<Vec<i64>> = (0..height).map(&mut row).collect();
        let powers: Vec<i32> = (0..width).map(|_| [-14, -14, -14, -14, -5, -290][random.below(6)]).collect();
        let typed = |row: usize, column: usize| format!("{}e{}", whole[row][column], powers[column]).parse().unwrap();
        let rows = Matrix::from_fn(height, width, typed);
        let wanted = oracle(whole.iter().map(|row| row.iter().map(|entry| BigInt::from(*entry)).collect()).collect());
        let copy = rows.clone();
        let unguided = finish(Task::new(async move |pace| exact::solve(&copy, Vec::new(), pace).await));
        for found in [answer(&rows), unguided] {
            assert_eq!(matches!(found, Answer::Solved(_)), wanted, "{rows:?}");
            if let Answer::Impossible(shares) = found {
                let named =
                    shares.iter().map(|(row, _)| whole[*row].iter().map(|entry| BigInt::from(*entry)).collect());
                assert!(!oracle(named.collect()), "{rows:?}");
            }
        }
        solvable += usize::from(wanted);
    }
    assert!((1500..4500).contains(&solvable), "{solvable}");
}

#[test]
fn large_systems_come_with_certificates_that_hold() {
    let mut random = Random::new(2, Stream::Data);
    for (height, width, is_solvable, repeats_a_column) in
        [(3000, 40, true, false), (3000, 40, false, false), (20, 3000, true, false), (300, 16, false, true)]
    {
        let mut rows = Matrix::from_fn(height, width, |_, _| random.normal());
        for at in 0..height {
            let row = rows.row_mut(at);
            if repeats_a_column {
                row[2] = row[1];
            }
            if is_solvable && row.iter().sum::<f64>() < 0.0 {
                row.iter_mut().for_each(|entry| *entry = -*entry);
            }
        }
        match answer(&rows) {
            Answer::Solved(solution) => assert!(is_solvable && rows.rows().all(|row| dot(row, &solution) > 0.0)),
            Answer::Impossible(shares) => {
                let sum = |column: usize| shares.iter().map(|(row, share)| share * rows.row(*row)[column]).sum::<f64>();
                assert!(!is_solvable && (0..width).all(|column| sum(column).abs() < 1e-9));
                assert!((shares.iter().map(|(_, share)| share.max(0.0)).sum::<f64>() - 1.0).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_clone_of_a_task_needs_as_many_pieces_as_the_original() {
    let task = Task::new(async |pace| pace.spend(3 * Pace::PIECE as usize).await);
    for mut task in [task.clone(), task] {
        let seen = [(); 4].map(|()| {
            task.advance();
            task.outcome().is_some()
        });
        assert_eq!(seen, [false, false, false, true]);
    }
}
