//! The weights among the data, each joined to its neighbours on the lattice.

use chalknet_core::{
    board::Moment,
    kernel::move_towards,
    matrix::{Matrix, polar},
    model::Model,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Space, Stroke, Ticks},
    trace::Symbol,
};

use crate::{
    plane::{self, point},
    som::{
        model::Som,
        quality::sample_of,
        working::{FOLLOWED, NET, WINNER, followed},
    },
};

pub const WEIGHT: &str = "weight";
/// Up to this many rows, each can be picked up.
pub const FEW_ROWS: usize = 60;
const MOST_DOTS: usize = 2500;
const MOST_BEADS: usize = 700;
const MOST_NAMED: usize = 16;

/// The input being tried, as the map sees it, and its winner.
pub fn tried(model: &Som, moment: &Moment) -> Option<(Vec<f64>, usize)> {
    let input = moment.probe?;
    Some((model.inputs.pattern_of(input).ok()?, model.probe(input, None).ok()?[0] as usize))
}

fn dots(model: &Som) -> impl Iterator<Item = (usize, &[f64])> + Clone {
    sample_of(model.data.rows(), MOST_DOTS).map(|row| (row, model.inputs.patterns.row(row)))
}

fn range_of(model: &Som, at: usize) -> Range {
    Range::around(dots(model).map(|(_, row)| row).chain(model.weights.rows()).map(|row| row[at]))
}

fn axis_name(model: &Som, at: usize) -> String {
    let name = Symbol::new("x").at(at);
    if model.inputs.scale.is_some() || model.inputs.is_normalised { name.hat() } else { name }.label()
}

pub fn scene(model: &Som, moment: &Moment) -> Scene {
    match model.weights.width() {
        1 => line(model, moment),
        2 => plane(model, moment),
        _ => {
            let ranges = [0, 1, 2].map(|at| range_of(model, at).padded(0.02));
            let space = Space::new(ranges, 1.0, moment.conventions);
            let mut scene = space.scene(moment, [0, 1, 2].map(|at| axis_name(model, at)));
            let project = |row: &[f64]| space.project([row[0], row[1], row[2]]);
            draw_dots(&mut scene, model, &project);
            draw_net(&mut scene, model, moment, &|_, row| project(row));
            scene
        }
    }
}

/// The data lie along the left edge, and an ordered chain rises or falls all the way.
fn line(model: &Som, moment: &Moment) -> Scene {
    let x = Range::new(-0.5, model.lattice.units() as f64 + 0.5);
    let mut scene = Scene::new(Frame::chart(x, range_of(model, 0).padded(0.08), [Ticks::Whole, Ticks::Plain]));
    draw_dots(&mut scene, model, &|row| [0.0, row[0]]);
    draw_net(&mut scene, model, moment, &|unit, row| [unit.map_or(0.0, |unit| unit as f64 + 1.0), row[0]]);
    scene
}

fn plane(model: &Som, moment: &Moment) -> Scene {
    let mut scene = if model.inputs.is_normalised { circle(model, moment) } else { board(model, moment) };
    if model.data.rows() <= FEW_ROWS {
        let points: Vec<Point> = model.inputs.patterns.rows().map(point).collect();
        let class = |row: usize| model.inputs.classes.get(row).map_or(2, |class| usize::from(*class));
        plane::draw_rows(&mut scene, &points, class, plane::current(model.sample.as_slice(), moment));
    } else {
        draw_dots(&mut scene, model, &point);
    }
    draw_net(&mut scene, model, moment, &|_, row| point(row));
    for (unit, weights) in model.weights.rows().enumerate().take_while(|_| model.lattice.units() <= MOST_BEADS) {
        scene.handle(point(weights), WEIGHT, unit);
    }
    scene
}

/// Data that lie about the unit square are shown with all of it, so that the frame stands still under the brush.
fn board(model: &Som, moment: &Moment) -> Scene {
    let ranges = [0, 1].map(|at| range_of(model, at));
    let is_about_square = ranges.iter().all(|range| range.low() > -0.6 && range.high() < 1.6)
        && ranges.iter().any(|range| range.span() > 0.05);
    let margin = if model.data.rows() <= FEW_ROWS { 0.12 } else { 0.03 };
    let [x, y] = ranges.map(|range| match is_about_square {
        true => Range::around([0.0, 1.0, range.low(), range.high()]).padded(margin),
        false => range.padded(margin),
    });
    Scene::new(moment.frame(Frame::bare(x, y).named([0, 1].map(|at| axis_name(model, at))).filling(moment.size)))
}

fn circle(model: &Som, moment: &Moment) -> Scene {
    let radius = (moment.size[0].min(moment.size[1]) / 2.0 - 34.0).max(30.0);
    let reach = Range::new(-1.0, 1.0).padded(17.0 / radius);
    let mut scene = Scene::new(Frame::bare(reach, reach));
    scene.path((0..=180).map(|at| polar(1.0, 2.0 * f64::from(at))), Stroke::new(Ink::Muted, 1.2).faded(0.7));
    let spokes = model.weights.rows().take(MOST_BEADS).map(|weights| [[0.0; 2], point(weights)]);
    scene.segments(spokes, Stroke::new(NET, 1.0).faded(0.25));
    scene
}

fn draw_dots(scene: &mut Scene, model: &Som, place: &dyn Fn(&[f64]) -> Point) {
    let radius = if model.data.rows() <= 300 { 3.0 } else { 1.6 };
    for class in 0..model.class_count().max(1) {
        let is_member = |row: usize| model.inputs.classes.get(row).is_none_or(|own| usize::from(*own) == class);
        let ink = if model.class_count() == 0 { Ink::Muted } else { Ink::class(class) };
        let marker = Marker { outline: None, opacity: 0.4, ..Marker::solid(Shape::of_class(class), ink, radius) };
        scene.markers(dots(model).filter(|(row, _)| is_member(*row)).map(|(_, row)| place(row)), marker);
    }
}

/// The weights when `done` of the last move had been made, found by undoing the rest of it.
fn part_way(model: &Som, sample: usize, winner: usize, done: f64) -> Matrix {
    let (mut weights, input) = (model.weights.clone(), model.inputs.patterns.row(sample));
    model.neighbourhood.sweep(winner, |unit, strength| {
        let share = model.rate * strength;
        if share < 0.999 {
            move_towards(weights.row_mut(unit), input, -(1.0 - done) * share / (1.0 - share));
        }
    });
    weights
}

/// `place` is given the unit, or nothing for an input.
fn draw_net(scene: &mut Scene, model: &Som, moment: &Moment, place: &dyn Fn(Option<usize>, &[f64]) -> Point) {
    let places = |weights: &Matrix| -> Vec<Point> {
        weights.rows().enumerate().map(|(unit, row)| place(Some(unit), row)).collect()
    };
    let (units, links) = (model.lattice.units(), model.lattice.links());
    let net = |places: &[Point]| links.iter().map(|link| link.map(|unit| places[unit])).collect::<Vec<_>>();
    let (sample, winner) = if moment.racing { (None, None) } else { (model.sample, model.winner) };
    let has_moved = moment.is_after("move") || (moment.phase.is_none() && !model.inputs.is_normalised);
    let mut beads = places(&model.weights);
    if let Some((sample, winner)) = sample.zip(winner).filter(|_| has_moved) {
        let before = places(&part_way(model, sample, winner, 0.0));
        beads = places(&part_way(model, sample, winner, moment.ease));
        if units <= MOST_BEADS {
            scene.segments(net(&before), Stroke::new(Ink::Muted, 1.0).faded(0.35));
        }
        for unit in (0..units).filter(|unit| units <= MOST_NAMED || *unit == winner) {
            scene.arrow(before[unit], beads[unit], Stroke::new(if unit == winner { WINNER } else { Ink::Muted }, 1.5));
        }
    }
    scene.segments(net(&beads), Stroke::new(NET, if units <= 200 { 1.7 } else { 1.0 }));
    let radius = (34.0 / (units as f64).sqrt()).clamp(2.0, 6.0);
    if units <= MOST_BEADS {
        scene.markers(beads.iter().copied(), Marker::solid(Shape::Circle, NET, radius));
    }
    if let Some(sample) = sample {
        let input = place(None, model.inputs.patterns.row(sample));
        if model.weights.width() != 2 || model.data.rows() > FEW_ROWS {
            scene.markers([input], Marker::halo(10.0));
            scene.markers([input], Marker::solid(Shape::Circle, Ink::Text, 3.5));
        }
        scene.segments(winner.map(|winner| [input, beads[winner]]), Stroke::new(WINNER, 1.2));
    }
    let followed = followed(model, moment.conventions).filter(|_| sample.is_some());
    for (unit, ink) in [(followed, FOLLOWED), (winner, WINNER)] {
        scene.markers(unit.map(|unit| beads[unit]), Marker::solid(Shape::Circle, ink, radius.max(4.5)));
    }
    let [x, y] = plane::centre(&scene.frame);
    for (unit, at) in beads.iter().enumerate().filter(|(unit, _)| units <= MOST_NAMED || Some(*unit) == winner) {
        let ink = if Some(unit) == winner {
            WINNER
        } else if Some(unit) == followed {
            FOLLOWED
        } else {
            NET
        };
        scene.label(*at, Symbol::vector("W").at(unit).label(), ink, [at[0] - x, at[1] - y]);
    }
    if let Some((pattern, unit)) = tried(model, moment) {
        scene.path([place(None, &pattern), beads[unit]], Stroke::new(Ink::Text, 1.2).dashed());
        plane::draw_probe(scene, place(None, &pattern), format!("→ {}", Symbol::vector("W").at(unit).label()));
    }
}
