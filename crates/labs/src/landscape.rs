//! A height over a plane, such as an error or an energy: as contours, or as a surface in three dimensions.

use chalknet_core::{
    board::Moment,
    number::show,
    scene::{Facet, Field, Frame, Ink, Mark, Marker, Place, Point, Range, Scene, Shading, Shape, Space, Stroke},
};

const INK: Ink = Ink::Sky;
const MOST_CONTOURS: usize = 16;
/// The surface has at most this many facets each way, and fewer while steps race by.
const MOST_FACETS: usize = 32;

pub struct Landscape {
    pub x: Range,
    pub y: Range,
    side: usize,
    /// Row by row from the top.
    heights: Vec<f64>,
    /// Heights above this range are drawn as its top.
    pub z: Range,
}

impl Landscape {
    /// Samples `height` at `side` places each way, from edge to edge.
    pub fn new(x: Range, y: Range, side: usize, height: impl FnMut(Point) -> f64) -> Self {
        let mut landscape = Self { x, y, side, heights: Vec::new(), z: x };
        landscape.heights = (0..side * side).map(|at| landscape.place(at / side, at % side)).map(height).collect();
        landscape.z = Range::around(landscape.heights.iter().copied());
        landscape
    }

    fn place(&self, row: usize, column: usize) -> Point {
        let last = (self.side - 1) as f64;
        [self.x.at(column as f64 / last), self.y.at(1.0 - row as f64 / last)]
    }

    /// Evenly spaced contours, over a tint that deepens with height. The scene's frame should be the landscape's.
    pub fn draw_contours(&self, scene: &mut Scene) {
        let shares = self.heights.iter().map(|height| self.z.share(*height).min(2.0) as f32).collect();
        let tint = Shading::Signed { negative: INK, positive: INK };
        let field = Field { opacity: 0.42, smooth: true, ..Field::cells(self.x, self.y, self.side, shares, tint) };
        // The samples lie on the edges, not half a cell within them.
        let [x, y] = [self.x, self.y].map(|range| range.padded(0.5 / (self.side - 1) as f64));
        let exact = Field { x, y, ..field.clone() };
        let inner = Frame::bare(self.x.padded(-0.08), self.y.padded(-0.08));
        for (index, level) in self.z.round_values(MOST_CONTOURS).enumerate() {
            let line = exact.contour(self.z.share(level));
            let inside: Vec<Point> = line.iter().map(|[at, _]| *at).filter(|at| inner.contains(*at)).collect();
            if let Some(at) = inside.get(inside.len() / 4).filter(|_| index % 2 == 0) {
                scene.words(*at, &show(level, 3), INK, 11.0, Place::Only([0.0, 1.0]));
            }
            scene.segments(line, Stroke::new(INK, 1.0).faded(if index % 2 == 0 { 0.85 } else { 0.45 }));
        }
        scene.marks.push(Mark::Field(field));
    }

    /// The surface in its box. Paths go on it through the space that is returned.
    pub fn relief(&self, moment: &Moment, names: [String; 3]) -> (Scene, Space) {
        let space = Space::new([self.x, self.y, self.z], 0.62, moment.conventions);
        let mut scene = space.scene(moment, names);
        let count = (self.side - 1).min(if moment.racing { MOST_FACETS * 3 / 4 } else { MOST_FACETS });
        let node = |row: usize, column: usize| {
            let [row, column] = [row, column].map(|at| at * (self.side - 1) / count);
            let [x, y] = self.place(row, column);
            [x, y, self.heights[row * self.side + column].min(self.z.high())]
        };
        let facet = |at: usize| {
            let (row, column) = (at / count, at % count);
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| node(row + down, column + right));
            let height = corners.iter().map(|corner| self.z.share(corner[2])).sum::<f64>() / 4.0;
            let ground = space.nearness([corners[0][0], corners[0][1], self.z.low()]);
            let corners = corners.map(|corner| space.project(corner)).to_vec();
            (ground, Facet { corners, ink: INK, strength: 0.06 + 0.5 * height })
        };
        let mut facets: Vec<_> = (0..count * count).map(facet).collect();
        facets.sort_by(|a, b| a.0.total_cmp(&b.0));
        scene.marks.push(Mark::Facets(facets.into_iter().map(|(_, facet)| facet).collect()));
        (scene, space)
    }
}

/// The way that a runner has come: hollow where it began, and solid where it is.
pub fn draw_path(scene: &mut Scene, points: &[Point], lane: usize) {
    let (ink, shape) = (Ink::lane(lane), Shape::of_class(lane));
    scene.path(points.iter().copied(), Stroke::new(ink, 1.8));
    if points.len() <= 50 {
        scene.markers(points.iter().copied(), Marker { outline: None, ..Marker::solid(shape, ink, 2.4) });
    }
    scene.markers(points.first().copied(), Marker::hollow(Shape::Circle, Ink::Text, 4.5));
    scene.markers(points.last().copied(), Marker::solid(shape, ink, 6.0));
}
