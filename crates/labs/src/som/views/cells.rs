//! The lattice laid flat as cells, in a picture's own pixels. Layers stand side by side.

use std::{cell::OnceCell, f64::consts::TAU};

use chalknet_core::{
    matrix::{degrees, length, polar},
    scene::{Facet, Field, Ink, Mark, Point, Range, Scene, Shading, Stroke},
};

use crate::som::lattice::{Grid, Lattice};

const HEXAGON_HEIGHT: f64 = 0.866_025_403_784_438_6;
/// A longer chain is bent into an arc, so that its cells stay large.
const LONGEST_STRAIGHT: usize = 16;
/// Hexagons and wedges narrower than this many pixels, or more in number than the most, are drawn as one image.
const SMALLEST_HEXAGON: f64 = 7.0;
const THINNEST_WEDGE: f64 = 1.5;
const MOST_FACETS: usize = 2000;
const MOST_HURRIED_FACETS: usize = 500;
const WIDEST_ARC_IMAGE: usize = 400;
const LARGEST_CELL: f64 = 110.0;

pub struct Cells {
    lattice: Lattice,
    centre: Point,
    /// Pixels from a unit to its neighbour.
    pub pitch: f64,
    layers_across: usize,
    most_facets: usize,
    /// The columns of the image, and the unit at each of its pixels.
    image: OnceCell<(usize, Vec<Option<usize>>)>,
}

impl Cells {
    pub fn fit(lattice: Lattice, centre: Point, room: [f64; 2]) -> Self {
        let laid_out = |layers_across| {
            let cells =
                Self { lattice, centre, pitch: 1.0, layers_across, most_facets: MOST_FACETS, image: OnceCell::new() };
            let [width, height] = cells.extent();
            Self { pitch: (room[0] / width).min(room[1] / height).clamp(0.01, LARGEST_CELL), ..cells }
        };
        (2..=lattice.layers)
            .map(laid_out)
            .fold(laid_out(1), |best, next| if next.pitch >= best.pitch { next } else { best })
    }

    pub fn hurried(self, is_racing: bool) -> Self {
        if is_racing { Self { most_facets: MOST_HURRIED_FACETS, ..self } } else { self }
    }

    /// For a picture that holds `copies` of the lattice. Between them they may have three lattices' worth of facets.
    pub fn repeated(self, copies: usize) -> Self {
        Self { most_facets: 3 * self.most_facets / copies.max(3), ..self }
    }

    pub fn move_to(&mut self, centre: Point) {
        self.centre = centre;
    }

    /// For a line drawn round a circle: its radius and half its thickness in units, and the degrees to a unit.
    fn bend(&self) -> Option<[f64; 3]> {
        let places = match self.lattice.grid {
            Grid::Ring if self.lattice.columns > 2 => self.lattice.columns as f64,
            Grid::Chain if self.lattice.columns > LONGEST_STRAIGHT => 1.2 * self.lattice.columns as f64,
            _ => return None,
        };
        let radius = (places / TAU).max(1.0);
        Some([radius, (0.16 * radius).max(0.5), 360.0 / places])
    }

    /// Columns and rows of cells, with a gap between layers.
    fn sheet(&self) -> [usize; 2] {
        let Lattice { columns, rows, layers, .. } = self.lattice;
        [self.layers_across * (columns + 1) - 1, layers.div_ceil(self.layers_across) * (rows + 1) - 1]
    }

    fn extent(&self) -> [f64; 2] {
        let [columns, rows] = self.sheet().map(|count| count as f64);
        match self.bend() {
            Some([radius, half, _]) => [2.0 * (radius + half); 2],
            None if self.lattice.grid == Grid::Hexagonal => [columns + 0.5, (rows + 1.0 / 3.0) * HEXAGON_HEIGHT],
            None => [columns, rows],
        }
    }

    pub fn size(&self) -> [f64; 2] {
        self.extent().map(|side| side * self.pitch)
    }

    /// The place along a row of the sheet, and the row.
    fn slot(&self, unit: usize) -> [usize; 2] {
        let [along, row, layer] = self.lattice.place(unit);
        let (across, down) = (layer % self.layers_across, layer / self.layers_across);
        [along + across * (self.lattice.columns + 1), row + down * (self.lattice.rows + 1)]
    }

    fn shifted(&self, by: Point) -> Point {
        [0, 1].map(|axis| self.centre[axis] + by[axis] * self.pitch)
    }

    fn angle(&self, unit: usize, turn: f64) -> f64 {
        90.0 - turn * (unit as f64 - (self.lattice.columns - 1) as f64 / 2.0)
    }

    pub fn at(&self, unit: usize) -> Point {
        if let Some([radius, _, turn]) = self.bend() {
            return self.shifted(polar(radius, self.angle(unit, turn)));
        }
        let ([along, row], [across, upright]) = (self.slot(unit), self.lattice.pitches().map(f64::sqrt));
        let middle_row = (self.sheet()[1] - 1) as f64 / 2.0;
        self.shifted([along as f64 * across + 0.5 - self.extent()[0] / 2.0, (middle_row - row as f64) * upright])
    }

    pub fn unit_at(&self, [x, y]: Point) -> Option<usize> {
        let reach = self.pitch * self.bend().map_or(0.75, |[_, half, _]| half + 0.25);
        let gaps = (0..self.lattice.units()).map(|unit| (length(&[self.at(unit)[0] - x, self.at(unit)[1] - y]), unit));
        gaps.filter(|(gap, _)| *gap <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, unit)| unit)
    }

    fn corners(&self, unit: usize) -> Vec<Point> {
        const SQUARE: [Point; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        const THIRD: f64 = HEXAGON_HEIGHT / 3.0;
        const HEXAGON: [Point; 6] =
            [[0.5, THIRD], [0.0, 2.0 * THIRD], [-0.5, THIRD], [-0.5, -THIRD], [0.0, -2.0 * THIRD], [0.5, -THIRD]];
        if let Some([radius, half, turn]) = self.bend() {
            let corner = |[out, round]: Point| polar(radius + 2.0 * half * out, self.angle(unit, turn) + turn * round);
            return SQUARE.map(|at| self.shifted(corner(at))).to_vec();
        }
        let (shape, [x, y]) =
            (if self.lattice.grid == Grid::Hexagonal { &HEXAGON[..] } else { &SQUARE }, self.at(unit));
        shape.iter().map(|[right, up]| [x + right * self.pitch, y + up * self.pitch]).collect()
    }

    pub fn outline(&self, scene: &mut Scene, unit: usize, ink: Ink) {
        let corners = self.corners(unit);
        scene.path(corners.iter().chain(&corners[..2]).copied(), Stroke::new(ink, (self.pitch / 5.0).clamp(1.5, 3.0)));
    }

    /// Tints each unit's cell as a [`Field`] would. Even a value of 0 leaves a trace, so that the lattice shows.
    pub fn paint(&self, scene: &mut Scene, values: impl IntoIterator<Item = f64>, shading: Shading) {
        let values = values.into_iter().map(|value| (0.06 + 0.94 * value.abs()).copysign(value) as f32).collect();
        let ([width, height], units) = (self.size(), self.lattice.units());
        let [x, y] = [(self.centre[0], width), (self.centre[1], height)]
            .map(|(centre, side)| Range::new(centre - side / 2.0, centre + side / 2.0));
        let by_unit = Field::cells(x, y, 1, values, shading);
        let narrowest = match self.lattice.grid {
            _ if self.bend().is_some() => THINNEST_WEDGE,
            Grid::Hexagonal => SMALLEST_HEXAGON,
            _ => 3.0 * SMALLEST_HEXAGON,
        };
        if self.pitch >= narrowest && units <= self.most_facets {
            let facet = |unit| Facet {
                corners: self.corners(unit),
                ink: by_unit.ink(unit),
                strength: by_unit.values[unit].abs().into(),
            };
            scene.marks.push(Mark::Facets((0..units).map(facet).collect()));
            return;
        }
        let (columns, owners) =
            self.image.get_or_init(|| self.bend().map_or_else(|| self.bricks(), |bend| self.arc(bend)));
        let shading = match &by_unit.shading {
            Shading::Classes(classes) => Shading::Classes(spread(owners, classes)),
            Shading::Colours(colours) => Shading::Colours(spread(owners, colours)),
            signed => signed.clone(),
        };
        let image = Field::cells(x, y, *columns, spread(owners, &by_unit.values), shading);
        scene.marks.push(Mark::Field(Field { smooth: self.bend().is_some(), ..image }));
    }

    fn bricks(&self) -> (usize, Vec<Option<usize>>) {
        let ([columns, rows], stagger) = (self.sheet(), self.lattice.stagger());
        let columns = (columns << stagger) + stagger;
        let mut owners = vec![None; columns * rows];
        for unit in 0..self.lattice.units() {
            let [along, row] = self.slot(unit);
            owners[row * columns + along..][..=stagger].fill(Some(unit));
        }
        (columns, owners)
    }

    fn arc(&self, [radius, half, turn]: [f64; 3]) -> (usize, Vec<Option<usize>>) {
        let (side, units) = ((self.size()[0] as usize).clamp(1, WIDEST_ARC_IMAGE), self.lattice.columns);
        let reach = Range::new(-radius - half, radius + half);
        let owner = |at: &[f64]| {
            let place = || ((self.angle(0, turn) - degrees(at)) / turn + 0.5).rem_euclid(360.0 / turn) as usize;
            ((length(at) - radius).abs() <= half).then(place).filter(|unit| *unit < units)
        };
        (side, Field::centres(reach, reach, side, side).chunks(2).map(owner).collect())
    }
}

fn spread<T: Copy + Default>(owners: &[Option<usize>], by_unit: &[T]) -> Vec<T> {
    owners.iter().map(|owner| owner.map_or(T::default(), |unit| by_unit[unit])).collect()
}
