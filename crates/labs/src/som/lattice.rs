//! Where the units stand, numbered row by row and then layer by layer. Neighbours are 1 apart.

use chalknet_core::choices;

use super::settings::Settings;

choices! {
    pub enum Grid {
        Rectangular = "rectangular" ("rectangular", "矩形"),
        Hexagonal = "hexagonal" ("hexagonal", "六边形"),
        Chain = "chain" ("chain", "一维线阵"),
        Ring = "ring" ("ring", "环形"),
        Cubic = "cubic" ("three-dimensional", "三维栅格"),
    }
}

impl Grid {
    pub fn is_line(self) -> bool {
        matches!(self, Self::Chain | Self::Ring)
    }
}

/// Counts of places along a row, of rows and of layers. On a hexagonal lattice a row has two places to a unit,
/// because the odd rows stand half a unit to the right.
pub type Place = [usize; 3];

#[derive(Clone, Copy)]
pub struct Lattice {
    pub grid: Grid,
    pub columns: usize,
    pub rows: usize,
    pub layers: usize,
}

impl Lattice {
    pub fn of(&Settings { grid, rows, columns, layers, .. }: &Settings) -> Self {
        let (rows, layers) = (if grid.is_line() { 1 } else { rows }, if grid == Grid::Cubic { layers } else { 1 });
        Self { grid, columns, rows, layers }
    }

    pub fn units(&self) -> usize {
        self.columns * self.rows * self.layers
    }

    pub fn longest_side(&self) -> usize {
        self.columns.max(self.rows).max(self.layers)
    }

    /// 1 where the odd rows are shifted, and so a unit takes two places.
    #[inline]
    pub fn stagger(&self) -> usize {
        usize::from(self.grid == Grid::Hexagonal)
    }

    /// The squared length of one place along a row, and of one row or layer.
    #[inline]
    pub fn pitches(&self) -> [f64; 2] {
        if self.grid == Grid::Hexagonal { [0.25, 0.75] } else { [1.0; 2] }
    }

    #[inline]
    pub fn place(&self, unit: usize) -> Place {
        let (column, line) = (unit % self.columns, unit / self.columns);
        let row = line % self.rows;
        [(column << self.stagger()) + (row & self.stagger()), row, line / self.rows]
    }

    /// How far apart two places are in each direction, the short way round a ring.
    #[inline]
    pub fn offset(&self, from: Place, to: Place) -> Place {
        let [along, down, deep] = [0, 1, 2].map(|axis| from[axis].abs_diff(to[axis]));
        [if self.grid == Grid::Ring { along.min(self.columns - along) } else { along }, down, deep]
    }

    pub fn between(&self, one: usize, other: usize) -> Place {
        self.offset(self.place(one), self.place(other))
    }

    /// The squared distance g², which is exact.
    #[inline]
    pub fn square(&self, [along, down, deep]: Place) -> f64 {
        let [across, upright] = self.pitches();
        across * (along * along) as f64 + upright * (down * down + deep * deep) as f64
    }

    /// Which of the nested squares or hexagons around a unit an offset lies on.
    pub fn ring(&self, [along, down, deep]: Place) -> usize {
        if self.grid == Grid::Hexagonal { down.max((along + down) / 2) } else { along.max(down).max(deep) }
    }

    /// Side by side, or corner to corner.
    pub fn touch(&self, one: usize, other: usize) -> bool {
        self.ring(self.between(one, other)) == 1
    }

    /// Calls `visit` once for each two units that touch, with their offset.
    pub fn each_pair(&self, mut visit: impl FnMut(usize, usize, Place)) {
        let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
        for unit in 0..self.units() {
            let place @ [_, row, layer] = self.place(unit);
            for (layer, row) in
                (layer..self.layers.min(layer + 2)).flat_map(|layer| near(row, self.rows).map(move |row| (layer, row)))
            {
                for column in near(unit % self.columns, self.columns) {
                    let other = (layer * self.rows + row) * self.columns + column;
                    let offset = self.offset(place, [(column << self.stagger()) + (row & self.stagger()), row, layer]);
                    if other > unit && self.ring(offset) == 1 {
                        visit(unit, other, offset);
                    }
                }
            }
        }
        if self.grid == Grid::Ring && self.columns > 2 {
            visit(0, self.columns - 1, [1, 0, 0]);
        }
    }

    /// The pairs of units that are 1 apart.
    pub fn links(&self) -> Vec<[usize; 2]> {
        let mut links = Vec::new();
        self.each_pair(|one, other, offset| links.extend((self.square(offset) == 1.0).then_some([one, other])));
        links
    }

    pub fn middle(&self) -> usize {
        (self.layers / 2 * self.rows + self.rows / 2) * self.columns + self.columns / 2
    }
}
