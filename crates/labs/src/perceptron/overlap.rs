//! Proof that no line separates two classes: a point that lies within the convex hulls of both.

use chalknet_core::{data::Data, matrix::Matrix, scene::Range};

/// The search gives up, and claims nothing, after this many multiplications.
const MOST_WORK: usize = 30_000_000;
const TINY: f64 = 1e-12;

pub struct Overlap {
    pub unit: usize,
    /// Rows with the high target, then rows with the low one. A weighted mean of either is `meeting`.
    pub sides: [Vec<usize>; 2],
    pub meeting: Vec<f64>,
}

impl Overlap {
    pub fn find(data: &Data) -> Option<Self> {
        let mut work = 0;
        (0..data.targets.width()).find_map(|unit| Self::for_unit(data, unit, &mut work))
    }

    fn for_unit(data: &Data, unit: usize, work: &mut usize) -> Option<Self> {
        let (rows, inputs) = (data.rows(), data.inputs.width());
        spend(work, 10 * rows * inputs)?;
        let side = |row: usize| usize::from(data.targets.row(row)[unit] != 1.0);
        let ranges: Vec<Range> =
            (0..inputs).map(|input| Range::around(data.inputs.rows().map(|row| row[input]))).collect();
        // Each side's shares add up to 1, and the two weighted means agree in every input.
        let equations = Matrix::from_fn(inputs + 2, rows + 1, |equation, row| match equation.checked_sub(2) {
            None => f64::from(row == rows || side(row) == equation),
            Some(_) if row == rows => 0.0,
            Some(input) => [1.0, -1.0][side(row)] * ranges[input].share(data.inputs.row(row)[input]),
        });
        let shares = solve_without_negatives(&equations, work)?;
        let of_side = |wanted| shares.iter().filter(move |(row, _)| side(*row) == wanted);
        let meeting =
            (0..inputs).map(|input| of_side(0).map(|(row, share)| share * data.inputs.row(*row)[input]).sum());
        Some(Self {
            unit,
            sides: [0, 1].map(|wanted| of_side(wanted).map(|(row, _)| *row).collect()),
            meeting: meeting.collect(),
        })
    }
}

fn spend(work: &mut usize, more: usize) -> Option<()> {
    *work += more;
    (*work <= MOST_WORK).then_some(())
}

/// The first phase of the simplex method. The last column is the right-hand side. Returns the unknowns that are
/// above zero, once they have been checked against the original equations.
fn solve_without_negatives(equations: &Matrix, work: &mut usize) -> Option<Vec<(usize, f64)>> {
    let (height, right) = (equations.height(), equations.width() - 1);
    let mut table = equations.clone();
    let mut basis: Vec<Option<usize>> = vec![None; height];
    loop {
        spend(work, 2 * table.values().len())?;
        let unsolved = || (0..height).filter(|row| basis[*row].is_none());
        let gains = (0..right).map(|column| (column, unsolved().map(|row| table.row(row)[column]).sum::<f64>()));
        let Some((column, _)) = gains.filter(|(_, gain)| *gain > TINY).max_by(|a, b| a.1.total_cmp(&b.1)) else {
            break;
        };
        let ratio = |row: &usize| table.row(*row)[right] / table.row(*row)[column];
        let candidates = (0..height).filter(|row| table.row(*row)[column] > TINY);
        let pivot = candidates.min_by(|a, b| ratio(a).total_cmp(&ratio(b)).then(basis[*a].cmp(&basis[*b])))?;
        let scaled: Vec<f64> = table.row(pivot).iter().map(|entry| entry / table.row(pivot)[column]).collect();
        for row in 0..height {
            let factor = table.row(row)[column];
            table.row_mut(row).iter_mut().zip(&scaled).for_each(|(entry, scaled)| *entry -= factor * scaled);
        }
        table.row_mut(pivot).copy_from_slice(&scaled);
        basis[pivot] = Some(column);
    }
    let mut solution: Vec<_> = (0..height).filter_map(|row| Some((basis[row]?, table.row(row)[right]))).collect();
    solution.retain(|(_, value)| *value > TINY);
    solution.sort_by_key(|(column, _)| *column);
    let miss = |row: &[f64]| solution.iter().map(|(column, value)| row[*column] * value).sum::<f64>() - row[right];
    equations.rows().all(|row| miss(row).abs() <= 10.0 * TINY).then_some(solution)
}
