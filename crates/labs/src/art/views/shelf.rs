//! Small pictures of patterns, set out in rows with room for captions, in a frame of pixels.

use chalknet_core::{
    board::Gesture,
    scene::{Field, Ink, Mark, Point, Range, Scene, Shading, Stroke},
};

use crate::pixels::{self, Grid};

const LARGEST_CELL: f64 = 46.0;

/// One pattern's place.
#[derive(Clone, Copy)]
pub struct Tile {
    grid: Grid,
    /// Its lower left corner.
    origin: Point,
    pub cell: f64,
}

impl Tile {
    pub fn size(&self) -> Point {
        [self.grid[1], self.grid[0]].map(|cells| cells as f64 * self.cell)
    }

    /// The place at these shares of its width and height, raised by `lift` pixels.
    pub fn at(&self, shares: Point, lift: f64) -> Point {
        [0, 1].map(|axis| self.origin[axis] + shares[axis] * self.size()[axis] + [0.0, lift][axis])
    }

    pub fn centre_of(&self, cell: usize) -> Point {
        let [rows, columns] = self.grid;
        self.at(
            [((cell % columns) as f64 + 0.5) / columns as f64, 1.0 - ((cell / columns) as f64 + 0.5) / rows as f64],
            0.0,
        )
    }

    /// `strengths` are from 0 to 1.
    pub fn draw(&self, scene: &mut Scene, ink: Ink, strengths: impl IntoIterator<Item = f64>) {
        let ([left, bottom], [right, top], [rows, columns]) = (self.origin, self.at([1.0; 2], 0.0), self.grid);
        let values = strengths.into_iter().map(|strength| 0.08 + 0.84 * strength as f32).collect();
        let shading = Shading::Signed { negative: ink, positive: ink };
        scene.marks.push(Mark::Field(Field::cells(
            Range::new(left, right),
            Range::new(bottom, top),
            columns,
            values,
            shading,
        )));
        if self.cell > 7.0 {
            let across = (1..rows).map(|row| bottom + row as f64 * self.cell).map(|y| [[left, y], [right, y]]);
            let down = (1..columns).map(|column| left + column as f64 * self.cell).map(|x| [[x, bottom], [x, top]]);
            scene.segments(across.chain(down), Stroke::new(Ink::Paper, (self.cell / 14.0).min(2.0)));
        }
    }

    /// A frame round this tile and those as far as `last`.
    pub fn outline(&self, scene: &mut Scene, last: &Self, stroke: Stroke) {
        let ([left, top], [right, bottom]) = (self.at([0.0, 1.0], 2.0), last.at([1.0, 0.0], -2.0));
        pixels::outline(scene, [left - 2.0, top], [right - left + 4.0, top - bottom], stroke);
    }

    fn in_cells(&self, at: Point) -> Point {
        [0, 1].map(|axis| (at[axis] - self.origin[axis]) / self.cell)
    }

    pub fn holds(&self, at: Point) -> bool {
        pixels::cell_at(self.grid, self.in_cells(at)).is_some()
    }

    pub fn paint(&self, cells: &[f64], gesture: &Gesture) -> Option<Vec<f64>> {
        let (at, trail) = (self.in_cells(gesture.at), gesture.trail.map(|trail| trail.map(|at| self.in_cells(at))));
        pixels::paint(self.grid, cells, &Gesture { at, trail, ..*gesture }, |value| 1.0 - value)
    }
}

/// Cards of `tiles` tiles each, side by side.
pub struct Shelf {
    pub grid: Grid,
    pub cards: usize,
    pub tiles: usize,
    /// Pixels between the tiles of a card, and between cards.
    pub gaps: [f64; 2],
    /// Pixels kept for captions, above and below.
    pub captions: [f64; 2],
}

impl Shelf {
    /// Every tile, card by card, as large as the room allows.
    pub fn fit(&self, x: Range, y: Range) -> Vec<Tile> {
        let ([rows, columns], tiles) = (self.grid.map(|cells| cells as f64), self.tiles as f64);
        let spare = [(tiles - 1.0) * self.gaps[0] + self.gaps[1], self.captions[0] + self.captions[1]];
        let cell = |across: &usize| {
            let room = [x.span() / *across as f64, y.span() / self.cards.div_ceil(*across) as f64];
            ((room[0] - spare[0]) / (tiles * columns)).min((room[1] - spare[1]) / rows).min(LARGEST_CELL)
        };
        let across = (1..=self.cards).max_by(|a, b| cell(a).total_cmp(&cell(b))).unwrap_or(1);
        let (cell, down) = (cell(&across).max(0.05), self.cards.div_ceil(across));
        let across = self.cards.div_ceil(down.max(1));
        let [wide, tall] = [tiles * columns * cell + spare[0], rows * cell + spare[1]];
        let [left, top] =
            [x.at(0.5) - (across as f64 * wide - self.gaps[1]) / 2.0, y.at(0.5) + down as f64 * tall / 2.0];
        let tile = |index: usize| {
            let (card, within) = (index / self.tiles, (index % self.tiles) as f64 * (columns * cell + self.gaps[0]));
            let origin = [
                left + (card % across) as f64 * wide + within,
                top - (card / across + 1) as f64 * tall + self.captions[1],
            ];
            Tile { grid: self.grid, origin, cell }
        };
        (0..self.cards * self.tiles).map(tile).collect()
    }
}
