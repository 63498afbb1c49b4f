//! A small network as units on a ring, with their weights and thresholds written in.

use chalknet_core::{
    board::Moment,
    matrix::{degrees, largest_size, polar},
    number::show,
    scene::{
        Frame, Ink, Marker, Point, Scene, Shape, Stroke, between,
        network::{link_stroke, rim_to_rim},
    },
    trace::Symbol,
};

use super::model::Hopfield;

const RADIUS: f64 = 24.0;

fn shifted(from: Point, direction: Point, by: f64) -> Point {
    [0, 1].map(|axis| from[axis] + by * direction[axis])
}

pub fn scene(model: &Hopfield, moment: &Moment) -> Scene {
    let (units, [width, height], conventions) = (model.units(), moment.size, moment.conventions);
    let mut scene = Scene::new(Frame::pixels(moment.size));
    // Even numbers of units sit flat on the page, and odd numbers have one at the top.
    let first = if units.is_multiple_of(2) { 90.0 + 180.0 / units as f64 } else { 90.0 };
    let outward: Vec<Point> = (0..units).map(|unit| polar(1.0, first - 360.0 * unit as f64 / units as f64)).collect();
    let (top, bottom) =
        outward.iter().fold((0.3f64, -0.3f64), |(top, bottom), [_, up]| (top.max(*up), bottom.min(*up)));
    let reach = ((height - 2.0 * RADIUS - 64.0) / (top - bottom)).min(width / 2.0 - RADIUS - 64.0).max(RADIUS);
    let places: Vec<Point> = outward
        .iter()
        .map(|[right, up]| [width / 2.0 + reach * right, height / 2.0 + reach * (up - (top + bottom) / 2.0)])
        .collect();
    let (largest, current) = (largest_size(model.weights.matrix().values()), model.unit.filter(|_| !moment.racing));

    for (to, from) in (0..units).flat_map(|to| (0..units).map(move |from| (to, from))) {
        let (weight, is_mutual) =
            (model.weights.get(to, from), model.weights.get(to, from) == model.weights.get(from, to));
        if weight == 0.0 || (is_mutual && from > to) {
            continue;
        }
        let stroke = link_stroke(weight, largest);
        if to == from {
            // Turned aside from the name.
            let side = polar(1.0, degrees(&outward[to]) - 75.0);
            let centre = shifted(places[to], side, RADIUS + 9.0);
            scene.path((0..=36).map(|at| shifted(centre, polar(1.0, 10.0 * f64::from(at)), 15.0)), stroke);
            scene.annotate(shifted(centre, side, 17.0), conventions.show(weight), stroke.ink, side);
            continue;
        }
        let [start, end] = rim_to_rim(places[from], places[to], RADIUS);
        let left = polar(1.0, degrees(&[start[1] - end[1], end[0] - start[0]]));

        let [start, end] = [start, end].map(|end| shifted(end, left, if is_mutual { 0.0 } else { 9.0 }));
        if current == Some(to) || (is_mutual && current == Some(from)) {
            scene.path([start, end], Stroke::new(Ink::Highlight, 10.0).faded(0.5));
        }
        if is_mutual {
            scene.path([start, end], stroke)
        } else {
            scene.arrow(start, end, stroke)
        }
        // Two links that run side by side have their weights near opposite ends.
        let stretch = if is_mutual { [start, end] } else { [between(start, end, 0.45), end] };
        scene.label_link(stretch, conventions.show(weight), stroke.ink);
    }

    scene.markers(current.map(|unit| places[unit]), Marker::halo(RADIUS + 9.0));
    for (unit, (&at, &state)) in places.iter().zip(model.state.values()).enumerate() {
        let (marker, ink) = if state == 1.0 {
            (Marker::solid as fn(_, _, _) -> _, Ink::Paper)
        } else {
            (Marker::hollow as _, Ink::Text)
        };
        scene.markers([at], marker(Shape::Circle, Ink::Text, RADIUS));
        scene.centred(at, show(state, 0), ink, 20.0);
        scene.handle(at, "unit", unit);
        // Straight above or below, unless a link comes from there.
        let (offset, up) = (conventions.offset, outward[unit][1]);
        let side = if units <= 4 { [0.0, if up < -0.1 { -1.0 } else { 1.0 }] } else { outward[unit] };
        let threshold = conventions.show(offset.convert(model.thresholds[unit]));
        let name =
            format!("{}  ({} = {threshold})", Symbol::new("x").at(unit).label(), offset.symbol().at(unit).label());
        scene.label(shifted(at, side, RADIUS + 6.0), name, Ink::Text, side);
    }
    scene
}
