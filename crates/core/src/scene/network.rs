//! Pieces of a network diagram, for a frame in pixels.

use super::{Ink, Label, Mark, Place, Point, Scene, Stroke, between};

/// A link whose width shows the size of its weight, and whose colour and dash show the sign.
pub fn link_stroke(weight: f64, largest: f64) -> Stroke {
    let share = (weight.abs() / largest.max(1.0)).min(1.0);
    let ink = if weight == 0.0 { Ink::Muted } else { Ink::of_sign(weight) };
    Stroke { ink, width: 0.7 + 3.0 * share, opacity: 0.3 + 0.6 * share, dashed: weight < 0.0 }
}

/// The line between two units, from rim to rim.
pub fn rim_to_rim(from: Point, to: Point, radius: f64) -> [Point; 2] {
    let share = radius / libm::hypot(to[0] - from[0], to[1] - from[1]).max(2.0 * radius);
    [between(from, to, share), between(to, from, share)]
}

impl Scene {
    /// A number beside a unit, if there is room for it.
    pub fn annotate(&mut self, at: Point, text: String, ink: Ink, toward: Point) {
        self.marks.push(Mark::Label(Label::new(at, text, ink, 15.0, Place::Toward(toward))));
    }

    /// A weight, written on its link.
    pub fn label_link(&mut self, [at, end]: [Point; 2], text: String, ink: Ink) {
        self.marks.push(Mark::Label(Label::new(at, text, ink, 15.0, Place::Along(end))));
    }
}
