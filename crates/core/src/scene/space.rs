//! A box in three dimensions, seen without perspective, that a drag can turn.

use super::{Frame, Ink, Place, Point, Range, Scene, Stroke};
use crate::{
    board::{Gesture, Moment, Reaction},
    fields,
    matrix::{dot, polar},
    number::show,
    settings::Conventions,
};

pub type Place3 = [f64; 3];

/// Degrees turned by a drag of half the box's width.
const LEVERAGE: f64 = 50.0;
/// A picture of fewer pixels than this has room for only a few numbers on each axis.
const SMALL: f64 = 260.0;

#[derive(Clone, Debug)]
pub struct Space {
    pub ranges: [Range; 3],
    /// The box's height as a share of its width.
    height: f64,
    /// Unit vectors to the viewer's right, upwards, and towards the viewer.
    view: [Place3; 3],
}

impl Space {
    /// With a `height` of 1 and ranges of equal length, lengths and angles are true.
    pub fn new(ranges: [Range; 3], height: f64, conventions: &Conventions) -> Self {
        let ([cos, sin], [level, steep]) = (polar(1.0, conventions.turn), polar(1.0, conventions.tilt));
        let view = [[cos, sin, 0.0], [-sin * steep, cos * steep, level], [sin * level, -cos * level, steep]];
        Self { ranges, height, view }
    }

    fn centred(&self, place: Place3) -> Place3 {
        [0, 1, 2].map(|axis| (2.0 * self.ranges[axis].share(place[axis]) - 1.0) * [1.0, 1.0, self.height][axis])
    }

    pub fn project(&self, place: Place3) -> Point {
        [0, 1].map(|axis| dot(&self.view[axis], &self.centred(place)))
    }

    /// Larger for what is nearer to the viewer.
    pub fn nearness(&self, place: Place3) -> f64 {
        dot(&self.view[2], &self.centred(place))
    }

    /// The place that shows at `at` and is as near to the viewer as `like`.
    pub fn unproject(&self, at: Point, like: Place3) -> Place3 {
        let parts = [at[0], at[1], self.nearness(like)];
        [0, 1, 2].map(|axis| {
            let centred = dot(&self.view.map(|direction| direction[axis]), &parts);
            self.ranges[axis].at((centred / [1.0, 1.0, self.height][axis] + 1.0) / 2.0)
        })
    }

    /// The direction from the box to the viewer.
    pub fn towards_viewer(&self) -> Place3 {
        [0, 1, 2].map(|axis| self.view[2][axis] * self.ranges[axis].span() / [1.0, 1.0, self.height][axis])
    }

    /// An empty scene that holds the box however it is turned.
    pub fn blank(&self, moment: &Moment) -> Scene {
        let reach = std::f64::consts::SQRT_2;
        let [x, y] = [reach + 0.45, reach * self.view[2][2] + self.height * self.view[1][2] + 0.2];
        Scene::new(moment.frame(Frame::bare(Range::new(-x, x), Range::new(-y, y))))
    }

    /// The floor and the two far walls, ruled, with the numbers and `names` of the axes.
    pub fn scene(&self, moment: &Moment, names: [String; 3]) -> Scene {
        let mut scene = self.blank(moment);
        let end = |axis: usize, is_high: bool| self.ranges[axis].at(f64::from(is_high));
        let far = [end(0, self.view[2][0] < 0.0), end(1, self.view[2][1] < 0.0), end(2, false)];
        let near = [end(0, self.view[2][0] >= 0.0), end(1, self.view[2][1] >= 0.0), end(2, true)];
        let with = |mut place: Place3, axis: usize, value: f64| {
            place[axis] = value;
            place
        };
        // The heights are numbered on the left one of the two outer upright edges.
        let posts = [0, 1].map(|axis| with(far, axis, near[axis]));
        let left = posts[usize::from(self.project(posts[1])[0] < self.project(posts[0])[0])];
        let gaps = if moment.size[0].min(moment.size[1]) < SMALL { 2 } else { 5 };
        for (axis, name) in names.into_iter().enumerate() {
            let rule = |value: f64| {
                let (corner, [one, other]) = (with(far, axis, value), [1, 2].map(|by| (axis + by) % 3));
                [with(corner, one, near[one]), corner, with(corner, other, near[other])]
                    .map(|place| self.project(place))
            };
            let (range, edge) = (self.ranges[axis], if axis == 2 { left } else { posts[1 - axis] });
            let outwards = if axis == 2 { [-1.0, 0.0] } else { self.outwards(far, edge) };
            for value in [range.low(), range.high()] {
                scene.path(rule(value), Stroke::new(Ink::Muted, 1.0).faded(0.45));
            }
            let middle = self.project(with(edge, axis, range.at(0.5)));
            scene.label([0, 1].map(|part| middle[part] + 0.25 * outwards[part]), name, Ink::Muted, outwards);
            for value in range.round_values(gaps) {
                scene.path(rule(value), Stroke::new(Ink::Muted, 1.0).faded(0.16));
                let at = self.project(with(edge, axis, value));
                scene.words(at, &show(value, 3), Ink::Muted, 11.0, Place::Only(outwards));
            }
        }
        scene
    }

    fn outwards(&self, from: Place3, to: Place3) -> Point {
        let (from, to) = (self.project(from), self.project(to));
        polar(1.0, crate::matrix::degrees(&[to[0] - from[0], to[1] - from[1] - 0.2]))
    }

    /// What a drag on the picture does.
    pub fn turn(gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
        let [_, last] = gesture.trail?;
        let [across, up] = [0, 1].map(|axis| (LEVERAGE * gesture.at[axis]).round() - (LEVERAGE * last[axis]).round());
        let (turn, tilt) =
            ((conventions.turn.round() - across).rem_euclid(360.0), (conventions.tilt - up).clamp(0.0, 90.0));
        Some(Reaction::Set(fields([("turn", (turn + 0.0).into()), ("tilt", tilt.into())])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_are_right_handed_and_a_projection_can_be_undone() {
        let seen_from = |turn: f64, tilt: f64| {
            let conventions = Conventions::of(&fields([("turn", turn.into()), ("tilt", tilt.into())]));
            Space::new([Range::new(-2.0, 2.0); 3], 1.0, &conventions)
        };
        let above = seen_from(0.0, 90.0);
        assert_eq!((above.project([2.0, 1.0, 0.5]), above.nearness([2.0, 1.0, 0.5])), ([1.0, 0.5], 0.25));
        let (space, place) = (seen_from(130.0, 25.0), [0.3, -1.1, 1.7]);
        let back = space.unproject(space.project(place), place);
        assert!((0..3).all(|axis| (back[axis] - place[axis]).abs() < 1e-12));
    }
}
