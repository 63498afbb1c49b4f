//! Solves and decompositions. Each allocates, and takes time in proportion to the cube of the matrix's side.

use nalgebra::{DMatrix, DVector};

use crate::matrix::Matrix;

/// Sweeps allowed for each row, which bounds the work. A few are enough.
const SWEEPS: usize = 100;
/// Entries off the diagonal below this share of their neighbours count as zero.
const SETTLED: f64 = 5.0 * f64::EPSILON;

/// The x for which `matrix`·x = `right`, by Cholesky's method, or `None` unless the matrix is positive definite.
/// It is taken to be symmetric: only its lower triangle is used.
pub fn solve_positive_definite(matrix: &Matrix, right: &[f64]) -> Option<Vec<f64>> {
    let solution = dense(matrix)?.cholesky()?.solve(&DVector::from_column_slice(right));
    solution.iter().all(|entry| entry.is_finite()).then(|| solution.data.into())
}

#[derive(Clone, Debug)]
pub struct Eigen {
    /// The largest first.
    pub values: Vec<f64>,
    /// A row of unit length for each value.
    pub vectors: Matrix,
}

/// Of a symmetric matrix. `None` if it is empty or not finite.
pub fn symmetric_eigen(matrix: &Matrix) -> Option<Eigen> {
    let side = matrix.height();
    let found = dense(matrix)?.try_symmetric_eigen(SETTLED, SWEEPS * side)?;
    let mut order: Vec<usize> = (0..side).collect();
    order.sort_by(|a, b| found.eigenvalues[*b].total_cmp(&found.eigenvalues[*a]));
    Some(Eigen {
        values: order.iter().map(|at| found.eigenvalues[*at]).collect(),
        vectors: Matrix::from_fn(side, side, |row, column| found.eigenvectors[(column, order[row])]),
    })
}

fn dense(matrix: &Matrix) -> Option<DMatrix<f64>> {
    let values = matrix.values();
    let is_usable = !values.is_empty() && values.iter().all(|value| value.is_finite());
    is_usable.then(|| DMatrix::from_row_slice(matrix.height(), matrix.width(), values))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Random, Stream};

    /// Matrices of small whole numbers, of every shape and rank up to 7, so that zeros and repeated values are common.
    fn samples() -> impl Iterator<Item = DMatrix<f64>> {
        let mut random = Random::new(1, Stream::Data);
        (0..5000).map(move |_| {
            let [height, rank, width] = [(); 3].map(|()| 1 + random.below(7));
            let mut draw = |height, width| DMatrix::from_fn(height, width, |_, _| random.below(5) as f64 - 2.0);
            draw(height, rank) * draw(rank, width)
        })
    }

    fn plain(matrix: &DMatrix<f64>) -> Matrix {
        Matrix::from_fn(matrix.nrows(), matrix.ncols(), |row, column| matrix[(row, column)])
    }

    #[track_caller]
    fn assert_same(found: DMatrix<f64>, wanted: &DMatrix<f64>) {
        assert!((&found - wanted).amax() <= 1e-9 * wanted.amax().max(1.0), "{found:?} is not {wanted:?}");
    }

    #[test]
    fn solves_a_positive_definite_system_and_no_other() {
        let solve = |entries: [f64; 4]| solve_positive_definite(&Matrix::new(2, 2, entries.to_vec()), &[2.0, -3.0]);
        assert_eq!(solve([4.0, 2.0, 2.0, 5.0]), Some(vec![1.0, -1.0]));
        for entries in [[1.0, 2.0, 2.0, 1.0], [1.0; 4], [0.0; 4], [f64::NAN; 4]] {
            assert_eq!(solve(entries), None);
        }
    }

    #[test]
    fn eigenvectors_are_orthonormal_and_give_the_matrix_back() {
        for sample in samples() {
            let symmetric = &sample * sample.transpose();
            let Eigen { values, vectors } = symmetric_eigen(&plain(&symmetric)).unwrap();
            let (vectors, side) = (dense(&vectors).unwrap(), values.len());
            assert!(values.is_sorted_by(|a, b| a >= b));
            assert_same(&vectors * vectors.transpose(), &DMatrix::identity(side, side));
            assert_same(vectors.transpose() * DMatrix::from_diagonal(&values.into()) * vectors, &symmetric);
        }
    }
}
