//! A picture as plain data. Labs describe scenes, and the `plot` crate draws them.

mod field;
mod frame;
mod ink;
pub mod network;
mod space;

pub use field::{Field, Shading};
pub use frame::{Axis, Frame, Range, Ticks};
pub use ink::{Ink, Shape};
pub use space::{Place3, Space};

/// A place in the frame's own coordinates. Widths, radii and text sizes are in CSS pixels.
pub type Point = [f64; 2];

#[derive(Clone, Debug)]
pub struct Scene {
    pub frame: Frame,
    /// Drawn in order, except that fields and regions lie under the grid, and labels over everything.
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
    /// The picture needs more work than one frame allows. The lab keeps what it has, and is asked again.
    pub is_partial: bool,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Field(Field),
    Region {
        corners: Vec<Point>,
        ink: Ink,
        opacity: f64,
    },
    /// Opaque, so that later ones hide earlier ones.
    Facets(Vec<Facet>),
    Path(Vec<Point>, Stroke),
    Segments(Vec<[Point; 2]>, Stroke),
    Arrow([Point; 2], Stroke),
    Markers(Vec<Point>, Marker),
    Label(Label),
}

#[derive(Clone, Debug)]
pub struct Facet {
    pub corners: Vec<Point>,
    pub ink: Ink,
    /// From 0 for the paper's colour to 1 for the ink's.
    pub strength: f64,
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

#[derive(Clone, Debug)]
pub struct Label {
    pub at: Point,
    pub text: String,
    pub ink: Ink,
    pub size: f64,
    pub place: Place,
    /// Set as text, not as mathematics.
    pub is_words: bool,
}

impl Label {
    pub fn new(at: Point, text: String, ink: Ink, size: f64, place: Place) -> Self {
        Self { at, text, ink, size, place, is_words: false }
    }
}

/// Where a label goes. One that finds no room is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Centred,
    /// Beside its point, in this direction if there is room.
    Toward(Point),
    /// Beside its point, in this direction or not at all.
    Only(Point),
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
        Self { frame, marks: Vec::new(), handles: Vec::new(), is_partial: false }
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
        self.marks.push(Mark::Label(Label::new(at, text, ink, 17.0, Place::Toward(toward))));
    }

    pub fn centred(&mut self, at: Point, text: String, ink: Ink, size: f64) {
        self.marks.push(Mark::Label(Label::new(at, text, ink, size, Place::Centred)));
    }

    /// A name from the data, or a number on a scale. Sentences belong in the page.
    pub fn words(&mut self, at: Point, text: &str, ink: Ink, size: f64, place: Place) {
        self.marks.push(Mark::Label(Label { is_words: true, ..Label::new(at, text.to_owned(), ink, size, place) }));
    }

    pub fn segments(&mut self, segments: impl IntoIterator<Item = [Point; 2]>, stroke: Stroke) {
        self.marks.push(Mark::Segments(segments.into_iter().collect(), stroke));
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
