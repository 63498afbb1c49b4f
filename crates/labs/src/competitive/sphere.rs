//! The unit sphere, for three inputs: each unit's territory, the patterns, and the winner's move.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::{length, polar},
    random::round_to,
    scene::{Field, Frame, Ink, Mark, Marker, Place3, Point, Range, Scene, Shading, Shape, Space, Stroke},
    settings::Conventions,
    trace::Symbol,
};

use super::{model::Competitive, sheets, working};
use crate::plane;

pub const TURN: &str = "turn";
/// Up to this many patterns, those on the far side show through.
const MOST_SEEN_THROUGH: usize = 1000;
const ORIGIN: Point = [0.0; 2];

fn space(conventions: &Conventions) -> Space {
    Space::new([Range::new(-1.0, 1.0); 3], 1.0, conventions)
}

pub fn place(row: &[f64]) -> Place3 {
    [row[0], row[1], row[2]]
}

/// The point of the near side (`side` 1) or the far side (−1) that shows at `at`, or the nearest one on the rim.
fn on_sphere(space: &Space, at: Point, side: f64) -> Place3 {
    let size = length(&at);
    let (level, towards) = (space.unproject(at.map(|part| part / size.max(1.0)), [0.0; 3]), space.towards_viewer());
    let depth = side * (1.0 - size * size).max(0.0).sqrt() / length(&towards);
    [0, 1, 2].map(|axis| level[axis] + depth * towards[axis])
}

pub fn scene(model: &Competitive, moment: &Moment) -> Scene {
    let (space, owner, reach) = (space(moment.conventions), model.owners(), Range::new(-1.22, 1.22));
    let mut scene = Scene::new(Frame::bare(reach, reach));
    let (disc, across) = (Range::new(-1.0, 1.0), if moment.racing || model.settings.units > 16 { 96 } else { 200 });
    let centres = Field::centres(disc, disc, across, across);
    let cell = |at: &[f64]| match length(at) < 1.0 {
        true => (owner(&on_sphere(&space, plane::point(at), 1.0)) as u8, 1.0),
        false => (0, 0.0),
    };
    let (classes, values) = centres.chunks_exact(2).map(cell).unzip();
    scene.marks.push(Mark::Field(Field {
        opacity: 0.15,
        smooth: true,
        ..Field::cells(disc, disc, across, values, Shading::Classes(classes))
    }));
    draw_globe(&mut scene, &space);

    let (is_far, is_crowd) = (|row: &[f64]| space.nearness(place(row)) < 0.0, model.data.rows() > MOST_SEEN_THROUGH);
    let seen = |row: &[f64]| if is_crowd && is_far(row) { [9.0; 2] } else { space.project(place(row)) };
    let points: Vec<Point> = model.patterns.rows().map(seen).collect();
    plane::draw_rows_or_sample(
        &mut scene,
        &points,
        |row| owner(model.patterns.row(row)),
        model.sample.as_slice(),
        moment,
    );
    let veil = Marker::solid(Shape::Circle, Ink::Paper, Marker::class(0, points.len()).radius + 1.5);
    let far = model.patterns.rows().filter(|row| !is_crowd && is_far(row)).map(seen);
    scene.markers(far, Marker { opacity: 0.6, outline: None, ..veil });

    if let Some(won) = model.winner.filter(|_| !moment.racing && model.has_moved(moment)) {
        let [from, to] = [&model.moved_from[..], model.weights.row(won)].map(|row| space.project(place(row)));
        scene.path([ORIGIN, from], Stroke::new(Ink::class(won), 1.6).dashed().faded(0.8));
        scene.arrow(from, to, Stroke::new(Ink::class(won), 1.6));
    }
    for (unit, weights) in model.weights.rows().enumerate() {
        let (tip, ink) = (space.project(place(weights)), Ink::class(unit));
        scene.arrow(ORIGIN, tip, Stroke::new(ink, 3.0).faded(if is_far(weights) { 0.4 } else { 1.0 }));
        scene.handle(tip, "weight", unit);
        scene.label(tip.map(|part| 0.6 * part), working::weights(unit).label(), ink, [-tip[1], tip[0]]);
    }
    if let Some(probe) = moment.probe {
        let at = space.project(place(probe).map(|part| part / length(probe)));
        plane::draw_probe(&mut scene, at, format!("→ {}", working::weights(owner(probe)).label()));
    }
    scene
}

/// The rim, the axes, and the three great circles, fainter on the far side.
fn draw_globe(scene: &mut Scene, space: &Space) {
    let round = |at: i32| polar(1.0, 3.0 * f64::from(at));
    scene.path((0..=120).map(round), Stroke::new(Ink::Muted, 1.3));
    for axis in 0..3 {
        let turned = |parts: Place3| [0, 1, 2].map(|at| parts[(at + 3 - axis) % 3]);
        let legs = (0..120).map(|at| [at, at + 1].map(round).map(|[cos, sin]| turned([0.0, cos, sin])));
        for (is_near, opacity) in [(true, 0.55), (false, 0.16)] {
            let half = legs.clone().filter(|[from, _]| (space.nearness(*from) >= 0.0) == is_near);
            scene.segments(
                half.map(|leg| leg.map(|end| space.project(end))),
                Stroke::new(Ink::Muted, 1.0).faded(opacity),
            );
        }
        let end = space.project(turned([1.12, 0.0, 0.0]));
        scene.path([ORIGIN, end], Stroke::new(Ink::Muted, 1.0).faded(0.6));
        scene.label(end, Symbol::new("x").at(axis).label(), Ink::Muted, end);
    }
}

pub fn react(model: &Competitive, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    if gesture.tool == TURN && gesture.held.is_none() {
        return Space::turn(gesture, conventions);
    }
    let space = space(conventions);
    // What is dragged keeps its length, and its side of the sphere.
    let like = |vector: &[f64]| {
        let side = if space.nearness(place(vector)) < -0.01 * length(vector) { -1.0 } else { 1.0 };
        on_sphere(&space, gesture.at, side).map(|part| round_to(part, 3) * length(vector))
    };
    if let Some(weight) = plane::dragged_part(gesture) {
        return Some(sheets::set_weights(model, weight.index, &like(model.weights.row(weight.index))));
    }
    let fresh = on_sphere(&space, gesture.at, 1.0).map(|part| round_to(part, 2));
    let put = |row| {
        Some(sheets::set_pattern(
            model,
            row,
            &if row < model.data.rows() { like(model.data.inputs.row(row)) } else { fresh },
        ))
    };
    plane::apply_tool(gesture, model.data.rows(), || fresh.to_vec(), put)
}
