//! Two inputs at their own lengths, with the region that each unit wins. In a race, both measures side by side.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::{degrees, polar},
    scene::{Frame, Ink, Mark, Marker, Place, Point, Range, Scene, Shape, Stroke},
    settings::Choice,
};

use super::{model::Competitive, sheets, working};
use crate::{
    plane::{self, point},
    voronoi::Voronoi,
};

const ORIGIN: Point = [0.0; 2];

fn frame(model: &Competitive) -> Frame {
    let weights = if model.is_cosine() { vec![[1.0; 2], [-0.2; 2]] } else { model.given.rows().map(point).collect() };
    plane::frame_around(model.data.inputs.rows().map(point).chain(weights).chain([ORIGIN]), 0.12)
}

pub fn scene(model: &Competitive, moment: &Moment) -> Scene {
    let other = moment.rivals::<Competitive>().find(|(_, rival)| rival.is_cosine() != model.is_cosine());
    let Some((_, rival)) = other else { return panel(model, moment.frame(frame(model).filling(moment.size)), moment) };
    let own = Frame { axes: None, ..frame(model) };
    let ([width, height], [wide, tall]) = (moment.size, [own.x.span(), own.y.span()]);
    let is_stacked = (width / wide).min(height / 2.0 / tall) > (width / 2.0 / wide).min(height / tall);
    let shift = if is_stacked { [0.0, -1.04 * tall] } else { [1.04 * wide, 0.0] };
    let both =
        Frame::bare(Range::new(own.x.low(), own.x.high() + shift[0]), Range::new(own.y.low() + shift[1], own.y.high()));
    let [mut scene, second] = [model, rival].map(|runner| {
        let mut scene = panel(runner, own.clone(), moment);
        let title = runner.settings.metric.label();
        scene.words([own.x.at(0.5), own.y.at(0.94)], title.get(moment.language), Ink::Text, 15.0, Place::Centred);
        scene
    });
    scene.frame = both;
    scene.marks.extend(second.marks.into_iter().map(|mark| shifted(mark, shift)));
    scene
}

fn shifted(mut mark: Mark, shift: Point) -> Mark {
    let points: &mut [Point] = match &mut mark {
        Mark::Region { corners: points, .. } | Mark::Path(points, _) | Mark::Markers(points, _) => points,
        Mark::Segments(segments, _) => segments.as_flattened_mut(),
        Mark::Arrow(ends, _) => ends,
        Mark::Label(label) => std::slice::from_mut(&mut label.at),
        _ => &mut [],
    };
    points.iter_mut().for_each(|at| *at = [at[0] + shift[0], at[1] + shift[1]]);
    mark
}

fn panel(model: &Competitive, frame: Frame, moment: &Moment) -> Scene {
    let (mut scene, tips) = (Scene::new(frame), Vec::from_iter(model.weights.rows().map(point)));
    // Half-way through its move, a cosine winner is off the circle, and only its direction counts.
    let site = |tip: &Point| if model.is_cosine() { polar(1.0, degrees(tip)) } else { *tip };
    Voronoi::new(&Vec::from_iter(tips.iter().map(site)), [1.0; 2], &scene.frame).draw(&mut scene, |unit| unit);
    scene.markers([ORIGIN], Marker::hollow(Shape::Circle, Ink::Muted, 2.5));
    let (points, owner) = (Vec::from_iter(model.data.inputs.rows().map(point)), model.owners());
    plane::draw_rows_or_sample(
        &mut scene,
        &points,
        |row| owner(model.patterns.row(row)),
        model.sample.as_slice(),
        moment,
    );
    draw_units(&mut scene, model, point, moment);
    scene
}

/// The weights, the winner's move and the input being tried, each where it is `seen`.
pub fn draw_units(scene: &mut Scene, model: &Competitive, seen: impl Fn(&[f64]) -> Point, moment: &Moment) {
    let tips = Vec::from_iter(model.weights.rows().map(&seen));
    if let Some(won) = model.winner.filter(|_| !moment.racing && model.has_moved(moment)) {
        let (from, ink) = (seen(&model.moved_from), Ink::class(won));
        scene.markers([from], Marker::hollow(Shape::Circle, ink, 4.0));
        scene.arrow(from, tips[won], Stroke::new(ink, 1.6));
    }
    for (unit, &tip) in tips.iter().enumerate() {
        if model.is_cosine() {
            scene.arrow(ORIGIN, tip, Stroke::new(Ink::class(unit), 3.0));
        } else {
            scene.markers(
                [tip],
                Marker { outline: Some(Ink::Text), ..Marker::solid(Shape::of_class(unit), Ink::class(unit), 9.0) },
            );
        }
        scene.handle(tip, "weight", unit);
        scene.label(tip, working::weights(unit).label(), Ink::class(unit), [1.0, 1.0]);
    }
    if let Some(probe) = moment.probe {
        plane::draw_probe(scene, seen(probe), format!("→ {}", working::weights(model.owners()(probe)).label()));
    }
}

pub fn react(model: &Competitive, gesture: &Gesture) -> Option<Reaction> {
    // Of two panels, which have no axes, the first is the one to handle.
    if gesture.frame.axes.is_none() && !frame(model).contains(gesture.at) {
        return None;
    }
    let at = gesture.frame.snap(gesture.at);
    if let Some(weight) = plane::dragged_part(gesture) {
        return Some(sheets::set_weights(model, weight.index, &at));
    }
    plane::apply_tool(gesture, model.data.rows(), || at.to_vec(), |row| Some(sheets::set_pattern(model, row, &at)))
}
