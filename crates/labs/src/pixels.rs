//! Patterns as grids of cells one unit wide, with row 0 at the top: drawing, painting, and galleries of several.

use chalknet_core::{
    board::Gesture,
    matrix::Matrix,
    scene::{Field, Frame, Ink, Mark, Point, Range, Scene, Shading, Stroke, between},
};

/// Rows and columns.
pub type Grid = [usize; 2];

pub const INKED: Shading = Shading::Signed { negative: Ink::Text, positive: Ink::Text };

/// For a state that is 1 or its opposite.
pub fn darkness(value: f64) -> f32 {
    if value == 1.0 { 0.92 } else { 0.08 }
}

/// A scene that holds the grid and a little room for outlines. There are `across` of the `values` to a row.
pub fn grid_scene([rows, columns]: Grid, across: usize, values: Vec<f32>, shading: Shading, opacity: f64) -> Scene {
    let [y, x] = [rows, columns].map(|cells| Range::new(0.0, cells as f64));
    let mut scene = Scene::new(Frame::bare(x.padded(0.015), y.padded(0.015)));
    scene.marks.push(Mark::Field(Field { opacity, ..Field::cells(x, y, across, values, shading) }));
    scene
}

/// One pattern, with its cells ruled off where a picture of `size` has room for that.
pub fn pattern(grid @ [rows, columns]: Grid, shades: Vec<f32>, size: [f64; 2]) -> Scene {
    let mut scene = grid_scene(grid, columns, shades, INKED, 1.0);
    let cell = (size[0] / columns as f64).min(size[1] / rows as f64);
    if cell > 6.0 {
        rule(&mut scene, grid, (cell / 14.0).min(2.0));
    }
    scene
}

pub fn cell_at([rows, columns]: Grid, [x, y]: Point) -> Option<usize> {
    let is_inside = (0.0..columns as f64).contains(&x) && (0.0..rows as f64).contains(&y);
    is_inside.then(|| (rows - 1 - y as usize) * columns + x as usize)
}

pub fn outline(scene: &mut Scene, [left, top]: Point, [width, height]: Point, stroke: Stroke) {
    let corners = Frame::bare(Range::new(left, left + width), Range::new(top - height, top)).corners();
    scene.path(corners.into_iter().cycle().take(6), stroke);
}

pub fn rule(scene: &mut Scene, [rows, columns]: Grid, width: f64) {
    let (right, top) = (columns as f64, rows as f64);
    let lines = (1..rows)
        .map(|row| [[0.0, row as f64], [right, row as f64]])
        .chain((1..columns).map(|at| [[at as f64, 0.0], [at as f64, top]]));
    scene.marks.push(Mark::Segments(lines.collect(), Stroke::new(Ink::Paper, width)));
}

/// A press flips a cell, and the drag that follows paints the same value. Gives nothing if nothing changes.
pub fn paint(grid: Grid, cells: &[f64], gesture: &Gesture, flipped: impl Fn(f64) -> f64) -> Option<Vec<f64>> {
    let ([first, last], mut painted) = (gesture.trail.unwrap_or([gesture.at; 2]), cells.to_vec());
    let under = cells[cell_at(grid, first)?];
    let value = if gesture.trail.is_some() { under } else { flipped(under) };
    for cell in (0..=200).filter_map(|at| cell_at(grid, between(last, gesture.at, f64::from(at) / 200.0))) {
        painted[cell] = value;
    }
    (painted != cells).then_some(painted)
}

/// Each row of `patterns`, redrawn on a grid of another size.
pub fn stretched(patterns: &Matrix, old: Grid, new: Grid) -> Matrix {
    let nearest = |at: usize, side: usize| (2 * at + 1) * old[side] / (2 * new[side]);
    let source = |cell: usize| nearest(cell / new[1], 0) * old[1] + nearest(cell % new[1], 1);
    Matrix::from_fn(patterns.height(), new[0] * new[1], |row, cell| patterns.row(row)[source(cell)])
}

/// Patterns of one size, in rows.
pub struct Gallery {
    grid: Grid,
    count: usize,
    across: usize,
}

impl Gallery {
    /// As large as a picture of `size` allows. There must be at least one pattern.
    pub fn fitting(grid: Grid, count: usize, size: [f64; 2]) -> Self {
        let [tall, wide] = Self::tile(grid);
        let cell =
            |across: &usize| (size[0] / (across * wide) as f64).min(size[1] / (count.div_ceil(*across) * tall) as f64);
        Self { grid, count, across: (1..=count).max_by(|a, b| cell(a).total_cmp(&cell(b))).unwrap_or(1) }
    }

    /// The cells that one pattern takes, with the gap after it.
    fn tile([rows, columns]: Grid) -> Grid {
        [rows, columns].map(|cells| cells + rows.max(columns).div_ceil(10))
    }

    /// The rows and columns of cells in all.
    pub fn extent(&self) -> Grid {
        let ([rows, columns], [tall, wide]) = (self.grid, Self::tile(self.grid));
        [self.count.div_ceil(self.across) * tall - (tall - rows), self.across * wide - (wide - columns)]
    }

    /// The top left corner of a pattern.
    pub fn corner(&self, index: usize) -> Point {
        let [tall, wide] = Self::tile(self.grid);
        [index % self.across * wide, self.extent()[0] - index / self.across * tall].map(|cells| cells as f64)
    }

    /// `shade(pattern, cell)` is from −1 to 1.
    pub fn scene(&self, shading: Shading, shade: impl Fn(usize, usize) -> f32) -> Scene {
        let ([height, width], [rows, columns]) = (self.extent(), self.grid);
        let mut values = vec![0.0; height * width];
        for index in 0..self.count {
            let [left, top] = self.corner(index).map(|cells| cells as usize);
            for cell in 0..rows * columns {
                values[(height - top + cell / columns) * width + left + cell % columns] = shade(index, cell);
            }
        }
        grid_scene([height, width], width, values, shading, 1.0)
    }

    pub fn outline(&self, scene: &mut Scene, index: usize, stroke: Stroke) {
        outline(scene, self.corner(index), [self.grid[1] as f64, self.grid[0] as f64], stroke);
    }

    /// The pattern under a gesture on a gallery's scene.
    pub fn index_at(grid: Grid, count: usize, Gesture { frame, at, .. }: &Gesture) -> Option<usize> {
        let [height, width] = [frame.y, frame.x].map(|range| (range.low() + range.high()).round() as usize);
        let ([tall, wide], cell) = (Self::tile(grid), cell_at([height, width], *at)?);
        Some(cell / width / tall * width.div_ceil(wide) + cell % width / wide).filter(|index| *index < count)
    }
}
