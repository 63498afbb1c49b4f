//! Values on a grid: decision maps, weight matrices and patterns.

use super::{Ink, Point, Range, between};

#[derive(Clone, Debug)]
pub struct Field {
    pub x: Range,
    pub y: Range,
    pub columns: usize,
    /// From −1 to 1, row by row from the top. The size of a value is the strength of its colour.
    pub values: Vec<f32>,
    pub shading: Shading,
    pub opacity: f64,
    /// Samples of something continuous, not separate cells.
    pub smooth: bool,
}

#[derive(Clone, Debug)]
pub enum Shading {
    Signed {
        negative: Ink,
        positive: Ink,
    },
    /// The class of each cell.
    Classes(Vec<u8>),
    Colours(Vec<[u8; 3]>),
}

impl Shading {
    pub const BY_SIGN: Self = Self::Signed { negative: Ink::NEGATIVE, positive: Ink::POSITIVE };
}

impl Field {
    pub fn cells(x: Range, y: Range, columns: usize, values: Vec<f32>, shading: Shading) -> Self {
        Self { x, y, columns, values, shading, opacity: 1.0, smooth: false }
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn ink(&self, cell: usize) -> Ink {
        match &self.shading {
            Shading::Signed { negative, positive } => *(if self.values[cell] < 0.0 { negative } else { positive }),
            Shading::Colours(colours) => Ink::Colour(colours[cell]),
            Shading::Classes(classes) => Ink::class(classes[cell].into()),
        }
    }

    /// The centres of the cells of a grid, laid end to end as x, y, x, y, in the order of `values`.
    pub fn centres(x: Range, y: Range, columns: usize, rows: usize) -> Vec<f64> {
        let across: Vec<f64> = (0..columns).map(|column| x.at((column as f64 + 0.5) / columns as f64)).collect();
        let mut centres = vec![0.0; 2 * columns * rows];
        for (row, pairs) in centres.chunks_exact_mut(2 * columns).enumerate() {
            let height = y.at(1.0 - (row as f64 + 0.5) / rows as f64);
            pairs.chunks_exact_mut(2).zip(&across).for_each(|(pair, across)| pair.copy_from_slice(&[*across, height]));
        }
        centres
    }

    /// Where the values pass `level`, by marching squares.
    pub fn contour(&self, level: f64) -> Vec<[Point; 2]> {
        let (columns, rows) = (self.columns, self.rows());
        let value = |(row, column): (usize, usize)| f64::from(self.values[row * columns + column]) - level;
        let centre = |(row, column): (usize, usize)| {
            [self.x.at((column as f64 + 0.5) / columns as f64), self.y.at(1.0 - (row as f64 + 0.5) / rows as f64)]
        };
        let mut segments = Vec::new();
        for (row, column) in (1..rows).flat_map(|row| (1..columns).map(move |column| (row, column))) {
            let corners = [(row - 1, column - 1), (row - 1, column), (row, column), (row, column - 1)];
            let values = corners.map(value);
            if values.iter().all(|value| (*value < 0.0) == (values[0] < 0.0)) {
                continue;
            }
            let edges =
                [(0, 1), (1, 2), (2, 3), (3, 0)].into_iter().filter(|&(a, b)| (values[a] < 0.0) != (values[b] < 0.0));
            let mut crossings = edges
                .map(|(a, b)| between(centre(corners[a]), centre(corners[b]), values[a] / (values[a] - values[b])));
            while let (Some(from), Some(to)) = (crossings.next(), crossings.next()) {
                segments.push([from, to]);
            }
        }
        segments
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zero_line_of_a_cone_is_its_circle() {
        let range = Range::new(-1.0, 1.0);
        let centres = Field::centres(range, range, 40, 30);
        let values = centres.chunks(2).map(|at| (libm::hypot(at[0], at[1] - 0.2) - 0.5) as f32).collect();
        let line = Field::cells(range, range, 40, values, Shading::BY_SIGN).contour(0.0);
        assert!(line.len() > 50);
        assert!(line.iter().flatten().all(|[x, y]| (libm::hypot(*x, y - 0.2) - 0.5).abs() < 0.005));
    }
}
