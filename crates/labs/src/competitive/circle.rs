//! The unit circle, with each unit's sector, the patterns, and the winner's move.

use std::cell::RefCell;

use chalknet_core::{
    board::Moment,
    matrix::{degrees, dot, length, polar, winner},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, between, cut},
};

use super::{model::Competitive, working};
use crate::plane::{self, point};

const WEIGHT: &str = "weight";
/// With more patterns than this, those that would cover each other are drawn once.
const MOST_APART: usize = 1000;
/// The squares that count as one place, along a diameter.
const PLACES: usize = 300;
const ORIGIN: Point = [0.0; 2];

pub fn scene(model: &Competitive, moment: &Moment) -> Scene {
    // Labels need about 40 pixels outside the circle, whatever its size.
    let radius = (moment.size[0].min(moment.size[1]) / 2.0 - 40.0).max(30.0);
    let reach = Range::new(-1.0, 1.0).padded(20.0 / radius);
    let mut scene = Scene::new(Frame::bare(reach, reach));
    let rim: Vec<Point> = (0..=180).map(|at| polar(1.0, 2.0 * f64::from(at))).collect();
    let tips: Vec<Point> = (0..model.settings.units).map(|unit| tip(model, unit, moment)).collect();
    let directions: Vec<Point> = (0..tips.len()).map(|unit| direction(model, unit, tips[unit], moment)).collect();

    for (unit, mine) in directions.iter().enumerate().filter(|(unit, mine)| !directions[..*unit].contains(mine)) {
        let sector =
            directions.iter().fold(rim.clone(), |sector, other| cut(&sector, |at| dot(mine, &at) - dot(other, &at)));
        scene.region(sector, Ink::class(unit), 0.1);
    }
    for axis in [[1.06, 0.0], [0.0, 1.06]] {
        scene.path([axis.map(|part: f64| -part), axis], Stroke::new(Ink::Muted, 1.0).faded(0.3));
    }
    scene.path(rim, Stroke::new(Ink::Muted, 1.3));
    if let Some(sample) = model.sample.filter(|_| !moment.racing) {
        draw_step(&mut scene, model, sample, &tips, moment);
    }

    let nets = RefCell::new(vec![0.0; directions.len()]);
    let owner = |at: &Point| {
        nets.borrow_mut().iter_mut().zip(&directions).for_each(|(net, direction)| *net = dot(direction, at));
        winner(&nets.borrow())
    };
    draw_patterns(&mut scene, model, owner, moment);
    for (unit, &tip) in tips.iter().enumerate() {
        scene.arrow(ORIGIN, tip, Stroke::new(Ink::class(unit), 3.0));
        // Inside the rim, so that a weight can be picked up even where it points at a pattern.
        scene.handle(between(ORIGIN, tip, 1.0 - 14.0 / radius), WEIGHT, unit);
        let (beside, left) = (between(ORIGIN, tip, 0.78), [-tip[1], tip[0]]);
        let beside = [0, 1].map(|axis| beside[axis] + 7.0 / radius * left[axis]);
        scene.label(beside, working::weights(unit).label(), Ink::class(unit), left);
    }
    if let Some(at) = moment.probe.map(|probe| polar(1.0, degrees(probe))) {
        plane::draw_probe(&mut scene, at, format!("→ {}", working::weights(owner(&at)).label()));
    }
    scene
}

fn draw_patterns(scene: &mut Scene, model: &Competitive, owner: impl Fn(&Point) -> usize, moment: &Moment) {
    let (patterns, current) =
        (Vec::from_iter(model.patterns.rows().map(point)), plane::current(model.sample.as_slice(), moment));
    if patterns.len() <= MOST_APART {
        return plane::draw_rows(scene, &patterns, |row| owner(&patterns[row]), current);
    }
    scene.markers(current.iter().map(|row| patterns[*row]), Marker::halo(10.0));
    let (mut is_taken, mut classes) = (vec![false; (PLACES + 1).pow(2)], vec![Vec::new(); model.settings.units]);
    for (row, at) in patterns.iter().enumerate() {
        let [x, y] = at.map(|part| ((part + 1.0) / 2.0 * PLACES as f64) as usize);
        if !std::mem::replace(&mut is_taken[y * (PLACES + 1) + x], true) {
            classes[owner(at)].push(*at);
            scene.handle(*at, plane::ROW, row);
        }
    }
    for (class, points) in classes.into_iter().enumerate() {
        scene.markers(points, Marker::class(class, patterns.len()));
    }
}

/// Where a weight is drawn: the winner glides through whichever part of its move was just made.
fn tip(model: &Competitive, unit: usize, moment: &Moment) -> Point {
    let (now, from, to) = (point(model.weights.row(unit)), point(&model.moved_from), point(&model.moved_to));
    match moment.phase.map(|phase| phase.id) {
        _ if model.winner != Some(unit) || moment.racing || moment.ease >= 1.0 => now,
        Some("move") => between(from, to, moment.ease),
        Some(_) => now,
        None if moment.is_by_phase => between(to, now, moment.ease),
        None if moment.ease < 0.7 => between(from, to, moment.ease / 0.7),
        None => between(to, now, (moment.ease - 0.7) / 0.3),
    }
}

fn direction(model: &Competitive, unit: usize, tip: Point, moment: &Moment) -> Point {
    let is_off_the_circle = model.winner == Some(unit) && (moment.ease < 1.0 || moment.is_after("move"));
    if is_off_the_circle && length(&tip) > 1e-9 {
        polar(1.0, degrees(&tip))
    } else if is_off_the_circle {
        point(&model.moved_from)
    } else {
        tip
    }
}

fn draw_step(scene: &mut Scene, model: &Competitive, sample: usize, tips: &[Point], moment: &Moment) {
    let (pattern, faint) = (point(model.patterns.row(sample)), Stroke::new(Ink::Muted, 1.2).dashed());
    if moment.is_after("normalise") {
        let typed = point(model.data.inputs.row(sample));
        scene.path([ORIGIN, if length(&typed) > 1.0 { typed } else { pattern }], faint);
        scene.markers([between(typed, pattern, moment.ease), typed], Marker::hollow(Shape::Circle, Ink::Muted, 4.0));
    }
    let Some(won) = model.winner else { return };
    let ink = Ink::class(won);
    if moment.is_after("compete") {
        scene.path([ORIGIN, tips[won]], Stroke::new(Ink::Highlight, 11.0).faded(0.6));
        for (unit, tip) in tips.iter().enumerate() {
            scene.path([pattern, *tip], if unit == won { Stroke::new(ink, 1.8) } else { faint.faded(0.7) });
        }
        return;
    }
    let from = point(&model.moved_from);
    scene.path([ORIGIN, from], Stroke::new(ink, 1.6).dashed().faded(0.8));
    scene.path([from, pattern], faint.faded(0.7));
    scene.markers([point(&model.moved_to)], Marker::hollow(Shape::Circle, ink, 3.5));
    let turn = (degrees(&tips[won]) - degrees(&from) + 540.0) % 360.0 - 180.0;
    if turn.abs() > 8.0 && length(&tips[won]) > 0.1 {
        let along = |done: f64| polar(0.42, degrees(&from) + done * turn.signum());
        let shaft = turn.abs() - 6.0;
        scene.path((0..=30).map(|at| along(shaft * f64::from(at) / 30.0)), Stroke::new(ink, 1.6));
        scene.arrow(along(shaft), along(turn.abs()), Stroke::new(ink, 1.6));
    }
}
