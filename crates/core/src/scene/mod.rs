//! A picture as plain data. Labs describe scenes, and the `plot` crate draws them.

mod field;
mod frame;
mod ink;
pub mod network;

pub use field::{Field, Shading};
pub use frame::{Axis, Frame, Range, Ticks};
pub use ink::{Ink, Shape};

/// A place in the frame's own coordinates. Widths, radii and text sizes are in CSS pixels.
pub type Point = [f64; 2];

#[derive(Clone, Debug)]
pub struct Scene {
    pub frame: Frame,
    /// Drawn in order, except that fields and regions lie under the grid, and labels over everything.
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Field(Field),
    Region { corners: Vec<Point>, ink: Ink, opacity: f64 },
    Path(Vec<Point>, Stroke),
    Segments(Vec<[Point; 2]>, Stroke),
    Arrow([Point; 2], Stroke),
    Markers(Vec<Point>, Marker),
    Label(Label),
}

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub ink: Ink,
    pub width: f64,
    pub opacity: f64,
    pub dashed: bool,
}

impl Stroke {
    pub fn new(ink: Ink, width: f64) -> Self {
        Self { ink, width, opacity: 1.0, dashed: false }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub shape: Shape,
    pub radius: f64,
    pub fill: Option<Ink>,
    pub outline: Option<Ink>,
    pub opacity: f64,
}

impl Marker {
    pub fn solid(shape: Shape, ink: Ink, radius: f64) -> Self {
        Self { shape, radius, fill: Some(ink), outline: Some(Ink::Paper), opacity: 1.0 }
    }

    pub fn hollow(shape: Shape, ink: Ink, radius: f64) -> Self {
        Self { shape, radius, fill: Some(Ink::Paper), outline: Some(ink), opacity: 1.0 }
    }

    /// A data point of a class, smaller the more `points` there are.
    pub fn class(class: usize, points: usize) -> Self {
        let radius = match points {
            0..=24 => 7.0,
            25..=120 => 5.0,
            121..=1000 => 3.8,
            _ => 2.2,
        };
        let outline = (points <= 1000).then_some(Ink::Paper);
        Self { outline, ..Self::solid(Shape::of_class(class), Ink::class(class), radius) }
    }

    /// The glow behind whatever the current step is about.
    pub fn halo(radius: f64) -> Self {
        Self { shape: Shape::Circle, radius, fill: Some(Ink::Highlight), outline: None, opacity: 0.75 }
    }
}

/// Symbols and numbers only: words belong in the page, where they are translated.
#[derive(Clone, Debug)]
pub struct Label {
    pub at: Point,
    pub text: String,
    pub ink: Ink,
    pub size: f64,
    pub place: Place,
}

/// Where a label goes. One that finds no room is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Centred,
    /// Beside its point, in this direction if there is room.
    Toward(Point),
    /// On the link from its point to this one, where no other labelled link crosses it.
    Along(Point),
}

/// Something in the picture that can be picked up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub at: Point,
    pub kind: &'static str,
    pub index: usize,
}

impl Scene {
    pub fn new(frame: Frame) -> Self {
        Self { frame, marks: Vec::new(), handles: Vec::new() }
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Point>, stroke: Stroke) {
        self.marks.push(Mark::Path(points.into_iter().collect(), stroke));
    }

    pub fn arrow(&mut self, from: Point, to: Point, stroke: Stroke) {
        self.marks.push(Mark::Arrow([from, to], stroke));
    }

    pub fn region(&mut self, corners: impl IntoIterator<Item = Point>, ink: Ink, opacity: f64) {
        self.marks.push(Mark::Region { corners: corners.into_iter().collect(), ink, opacity });
    }

    pub fn markers(&mut self, points: impl IntoIterator<Item = Point>, marker: Marker) {
        self.marks.push(Mark::Markers(points.into_iter().collect(), marker));
    }

    pub fn label(&mut self, at: Point, text: String, ink: Ink, toward: Point) {
        self.marks.push(Mark::Label(Label { at, text, ink, size: 17.0, place: Place::Toward(toward) }));
    }

    pub fn centred(&mut self, at: Point, text: String, ink: Ink, size: f64) {
        self.marks.push(Mark::Label(Label { at, text, ink, size, place: Place::Centred }));
    }

    pub fn handle(&mut self, at: Point, kind: &'static str, index: usize) {
        self.handles.push(Handle { at, kind, index });
    }
}

/// The point that lies `share` of the way from `from` to `to`.
pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// The part of a convex polygon where `side` is not negative. `side` must be linear.
pub fn cut(polygon: &[Point], side: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (side(from), side(to));
        if here >= 0.0 {
            kept.push(from);
        }
        if (here >= 0.0) != (there >= 0.0) {
            kept.push(between(from, to, here / (here - there)));
        }
    }
    kept
}
