//! A height over a plane, such as an error or an energy: as contours, or as a surface in three dimensions.

use chalknet_core::{
    board::Moment,
    number::show,
    scene::{
        Facet, Field, Frame, Ink, Mark, Marker, Place, Place3, Point, Range, Scene, Shading, Shape, Space, Stroke,
    },
};

const INK: Ink = Ink::Sky;
const MOST_CONTOURS: usize = 16;
/// Faint contours below the lowest, each at half the height of the last, so that the floor of a valley shows.
const HALVINGS: i32 = 3;
/// The surface has at most this many facets each way, and fewer while steps race by.
const MOST_FACETS: usize = 32;

pub struct Landscape {
    pub x: Range,
    pub y: Range,
    side: usize,
    /// Row by row from the top.
    heights: Vec<f64>,
    /// Heights above this range get no contours, and are cut away from the surface.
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
        let field = Field { opacity: 0.34, smooth: true, ..Field::cells(self.x, self.y, self.side, shares, tint) };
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
        let lowest = self.z.round_values(MOST_CONTOURS).map(|level| self.z.share(level)).find(|share| *share > 0.01);
        for halvings in 1..=HALVINGS {
            scene.segments(
                exact.contour(lowest.unwrap_or(0.0) / 2f64.powi(halvings)),
                Stroke::new(INK, 0.8).faded(0.34),
            );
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
            [x, y, self.heights[row * self.side + column].min(self.z.at(1e6))]
        };
        let facet = |at: usize| {
            let (row, column) = (at / count, at % count);
            let corners = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| node(row + down, column + right));
            let kept = self.below_top(corners);
            let height = kept.iter().map(|corner| self.z.share(corner[2])).sum::<f64>() / kept.len() as f64;
            let ground = space.nearness([corners[0][0], corners[0][1], self.z.low()]);
            let outline: Vec<Point> = kept.iter().map(|corner| space.project(*corner)).collect();
            let strength = 0.08 + 0.3 * height + if is_underside(&outline) { 0.14 } else { 0.0 };
            (!kept.is_empty()).then_some((ground, Facet { corners: outline, ink: INK, strength }))
        };
        let mut facets: Vec<_> = (0..count * count).filter_map(facet).collect();
        facets.sort_by(|a, b| a.0.total_cmp(&b.0));
        scene.marks.push(Mark::Facets(facets.into_iter().map(|(_, facet)| facet).collect()));
        (scene, space)
    }

    /// The part of a facet within the box. Flattened against the top instead, it would pass for a plateau.
    fn below_top(&self, corners: [Place3; 4]) -> Vec<Place3> {
        let (top, mut kept) = (self.z.high(), Vec::new());
        for (from, to) in (0..4).map(|at| (corners[at], corners[(at + 1) % 4])) {
            kept.extend((from[2] <= top).then_some(from));
            if (from[2] <= top) != (to[2] <= top) {
                let share = (top - from[2]) / (to[2] - from[2]);
                kept.push([0, 1, 2].map(|axis| from[axis] + share * (to[axis] - from[axis])));
            }
        }
        kept
    }
}

/// Seen from above, a facet's corners go clockwise.
fn is_underside(outline: &[Point]) -> bool {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    edges.map(|(from, to)| from[0] * to[1] - to[0] * from[1]).sum::<f64>() > 0.0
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
