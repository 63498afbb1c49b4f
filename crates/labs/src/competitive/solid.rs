//! Three inputs at their own lengths, in a box with one scale on all its axes, so that distances are true.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    random::round_to,
    scene::{Ink, Place3, Point, Range, Scene, Space, Stroke},
    settings::Conventions,
    trace::Symbol,
};

use super::{
    flat::draw_units,
    model::Competitive,
    sheets,
    sphere::{TURN, place},
};
use crate::plane;

/// Up to this many patterns, each is joined to the weight that wins it.
const MOST_JOINED: usize = 100;

/// The box ends at round numbers, so that it stays put while a point is dragged about within it.
fn space(model: &Competitive, conventions: &Conventions) -> Space {
    let range = Range::around(model.data.inputs.values().iter().chain(model.given.values()).copied());
    let step = libm::pow(10.0, libm::log10(range.span()).floor()) / 4.0;
    let rounded = Range::new((range.low() / step + 1e-9).floor() * step, (range.high() / step - 1e-9).ceil() * step);
    Space::new([rounded; 3], 1.0, conventions)
}

pub fn scene(model: &Competitive, moment: &Moment) -> Scene {
    let (space, owner) = (space(model, moment.conventions), model.owners());
    let mut scene = space.scene(moment, [0, 1, 2].map(|axis| Symbol::new("x").at(axis).label()));
    let seen = |row: &[f64]| space.project(place(row));
    let [points, tips]: [Vec<Point>; 2] =
        [&*model.patterns, &model.weights].map(|rows| rows.rows().map(seen).collect());
    for (unit, weights) in model.weights.rows().enumerate() {
        let foot = seen(&[weights[0], weights[1], space.ranges[2].low()]);
        scene.path([tips[unit], foot], Stroke::new(Ink::class(unit), 1.2).dashed().faded(0.7));
    }
    for (row, pattern) in model.patterns.rows().enumerate().filter(|_| points.len() <= MOST_JOINED) {
        let unit = owner(pattern);
        scene.path([points[row], tips[unit]], Stroke::new(Ink::class(unit), 1.0).faded(0.25));
    }
    plane::draw_rows_or_sample(
        &mut scene,
        &points,
        |row| owner(model.patterns.row(row)),
        model.sample.as_slice(),
        moment,
    );
    draw_units(&mut scene, model, seen, moment);
    scene
}

pub fn react(model: &Competitive, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    if gesture.tool == TURN && gesture.held.is_none() {
        return Space::turn(gesture, conventions);
    }
    let space = space(model, conventions);
    let range = space.ranges[0];
    // What is dragged keeps its depth, and a new point is as deep as the middle of the box.
    let like = |deep: &[f64]| -> Place3 {
        let decimals = 2 - libm::log10(range.span()).floor() as i32;
        space.unproject(gesture.at, place(deep)).map(|part| round_to(part.clamp(range.low(), range.high()), decimals))
    };
    if let Some(weight) = plane::dragged_part(gesture) {
        return Some(sheets::set_weights(model, weight.index, &like(model.weights.row(weight.index))));
    }
    let (fresh, rows) = (like(&[range.at(0.5); 3]), model.data.rows());
    let put =
        |row| Some(sheets::set_pattern(model, row, &if row < rows { like(model.patterns.row(row)) } else { fresh }));
    plane::apply_tool(gesture, rows, || fresh.to_vec(), put)
}
