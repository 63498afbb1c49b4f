//! Matrix products on SIMD pairs.
//!
//! A register-tiled loop, because general libraries reach about a third of its speed on lecture-sized matrices.
//! Every entry is summed in index order, so the tiling never changes a result.

use wide::f64x2;

pub type Pair = f64x2;

/// A row-major matrix whose rows are padded to whole pairs.
#[derive(Clone, Debug)]
pub struct Block {
    width: usize,
    pairs_per_row: usize,
    pairs: Vec<Pair>,
}

impl Block {
    pub fn zeros(height: usize, width: usize) -> Self {
        let pairs_per_row = width.div_ceil(2);
        Self { width, pairs_per_row, pairs: vec![Pair::ZERO; height * pairs_per_row] }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &bytemuck::cast_slice(&self.pairs)[2 * row * self.pairs_per_row..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut bytemuck::cast_slice_mut(&mut self.pairs)[2 * row * self.pairs_per_row..][..self.width]
    }

    /// The first `rows` rows, padding included.
    #[inline]
    pub fn top(&self, rows: usize) -> &[Pair] {
        &self.pairs[..rows * self.pairs_per_row]
    }

    #[inline]
    pub fn top_mut(&mut self, rows: usize) -> &mut [Pair] {
        &mut self.pairs[..rows * self.pairs_per_row]
    }

    #[inline]
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    #[inline]
    pub fn pairs_mut(&mut self) -> &mut [Pair] {
        &mut self.pairs
    }

    #[inline]
    pub fn pairs_per_row(&self) -> usize {
        self.pairs_per_row
    }

    pub fn clear(&mut self) {
        self.pairs.fill(Pair::ZERO);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.pairs.copy_from_slice(&other.pairs);
    }

    pub fn add(&mut self, other: &Self) {
        self.pairs.iter_mut().zip(&other.pairs).for_each(|(sum, term)| *sum += *term);
    }

    /// Takes its rows from the columns of `other`, as many of them as it has room for.
    #[inline]
    pub fn transpose_from(&mut self, other: &Self) {
        let (Strided { values, stride }, width) = (other.strided(), self.width);
        for (column, row) in self.pairs.chunks_exact_mut(self.pairs_per_row).enumerate() {
            let row: &mut [f64] = bytemuck::cast_slice_mut(row);
            row[..width].iter_mut().enumerate().for_each(|(at, entry)| *entry = values[at * stride + column]);
        }
    }

    #[inline]
    pub fn strided(&self) -> Strided<'_> {
        Strided { values: bytemuck::cast_slice(&self.pairs), stride: 2 * self.pairs_per_row }
    }
}

/// Rows of numbers that begin `stride` apart.
#[derive(Clone, Copy)]
pub struct Strided<'a> {
    pub values: &'a [f64],
    pub stride: usize,
}

/// `out = first + left · right`, over the first `depth` rows of `right`, for as many rows as `out` holds.
/// `first` is one row, added to each. With `TRANSPOSED`, `left` is read column by column.
#[inline(always)]
pub fn multiply<const TRANSPOSED: bool>(
    left: Strided,
    right: &Block,
    depth: usize,
    first: Option<&[Pair]>,
    out: &mut [Pair],
) {
    let width = right.pairs_per_row;
    let product = Product::<TRANSPOSED> { left, right: right.top(depth), width, depth, first };
    let mut row = 0;
    while (row + 4) * width <= out.len() {
        product.band::<4, 2>(row, out);
        row += 4;
    }
    if (row + 2) * width <= out.len() {
        product.band::<2, 4>(row, out);
        row += 2;
    }
    if row * width < out.len() {
        product.band::<1, 4>(row, out);
    }
}

struct Product<'a, const TRANSPOSED: bool> {
    left: Strided<'a>,
    right: &'a [Pair],
    width: usize,
    depth: usize,
    first: Option<&'a [Pair]>,
}

impl<const TRANSPOSED: bool> Product<'_, TRANSPOSED> {
    #[inline(always)]
    fn band<const ROWS: usize, const PAIRS: usize>(&self, row: usize, out: &mut [Pair]) {
        let mut column = 0;
        while column + PAIRS <= self.width {
            self.tile::<ROWS, PAIRS>(row, column, out);
            column += PAIRS;
        }
        if PAIRS > 2 && column + 2 <= self.width {
            self.tile::<ROWS, 2>(row, column, out);
            column += 2;
        }
        if column < self.width {
            self.tile::<ROWS, 1>(row, column, out);
        }
    }

    #[inline(always)]
    fn tile<const ROWS: usize, const PAIRS: usize>(&self, row: usize, column: usize, out: &mut [Pair]) {
        let Self { left: Strided { values, stride }, right, width, depth, first } = *self;
        let mut sums = [[Pair::ZERO; PAIRS]; ROWS];
        if let Some(first) = first {
            sums = [*leading(&first[column..]); ROWS];
        }
        let mut add = |factors: [f64; ROWS], pairs: &[Pair]| {
            let pairs: [Pair; PAIRS] = *leading(&pairs[column..]);
            for (sums, factor) in sums.iter_mut().zip(factors) {
                for (sum, pair) in sums.iter_mut().zip(pairs) {
                    *sum += Pair::splat(factor) * pair;
                }
            }
        };
        // Rows of one known length let the compiler check the bounds once, outside the loop.
        let mut right = right;
        let mut next_row = || {
            let row;
            (row, right) = right.split_at(width);
            row
        };
        if TRANSPOSED {
            let mut values = values;
            for _ in 0..depth {
                let factors;
                (factors, values) = values.split_at(stride);
                add(*leading(&factors[row..]), next_row());
            }
        } else {
            let rows: [&[f64]; ROWS] = std::array::from_fn(|at| &values[(row + at) * stride..][..depth]);
            (0..depth).for_each(|inner| add(std::array::from_fn(|at| rows[at][inner]), next_row()));
        }
        for (at, sums) in sums.iter().enumerate() {
            out[(row + at) * width + column..][..PAIRS].copy_from_slice(sums);
        }
    }
}

#[inline(always)]
fn leading<T, const N: usize>(items: &[T]) -> &[T; N] {
    items.first_chunk().expect("the tile lies inside the matrix")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{Random, Stream};

    #[test]
    fn every_shape_equals_the_plain_sum_exactly() {
        let mut random = Random::new(1, Stream::Data);
        let mut block = |height, width| {
            let mut block = Block::zeros(height, width);
            (0..height).for_each(|row| block.row_mut(row).fill_with(|| random.normal()));
            block
        };
        for (height, width) in (1..12).flat_map(|height| (1..18).map(move |width| (height, width))) {
            let (left, turned, right, first) = (block(height, 5), block(5, height), block(5, width), block(1, width));
            let (mut plain, mut transposed) = (block(height, width), block(height, width));
            multiply::<false>(left.strided(), &right, 5, Some(first.pairs()), plain.pairs_mut());
            multiply::<true>(turned.strided(), &right, 5, None, transposed.pairs_mut());
            for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
                let sum = |first, entry: &dyn Fn(usize) -> f64| {
                    (0..5).fold(first, |sum, k| sum + entry(k) * right.row(k)[column])
                };
                assert_eq!(plain.row(row)[column], sum(first.row(0)[column], &|k| left.row(row)[k]));
                assert_eq!(transposed.row(row)[column], sum(0.0, &|k| turned.row(k)[row]));
            }
        }
    }
}
