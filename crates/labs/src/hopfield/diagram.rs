//! A small network as units on a ring, with their weights and thresholds written in.

use chalknet_core::{
    board::Moment,
    matrix::{degrees, dot, largest_size, polar},
    number::show,
    scene::{
        Frame, Ink, Marker, Point, Scene, Shape, Stroke, between,
        network::{link_stroke, rim_to_rim},
    },
    trace::Symbol,
};

use super::model::Hopfield;

const RADIUS: f64 = 24.0;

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
            // To the side, clear of the name above or below.
            let side = if outward[to][0] < -0.1 { -1.0 } else { 1.0 };
            let centre = [places[to][0] + side * (RADIUS + 9.0), places[to][1]];
            let ring = (0..=36).map(|at| polar(15.0, 10.0 * f64::from(at)));
            scene.path(ring.map(|[x, y]| [centre[0] + x, centre[1] + y]), stroke);
            scene.annotate([centre[0] + side * 17.0, centre[1]], conventions.show(weight), stroke.ink, [side, 0.0]);
            continue;
        }
        let [start, end] = rim_to_rim(places[from], places[to], RADIUS);
        let left = polar(1.0, degrees(&[start[1] - end[1], end[0] - start[0]]));
        let aside = |[x, y]: Point, by: f64| [x + by * left[0], y + by * left[1]];
        let [start, end] = [start, end].map(|end| aside(end, if is_mutual { 0.0 } else { 7.0 }));
        if current == Some(to) || (is_mutual && current == Some(from)) {
            scene.path([start, end], Stroke::new(Ink::Highlight, 10.0).faded(0.5));
        }
        if is_mutual {
            scene.path([start, end], stroke)
        } else {
            scene.arrow(start, end, stroke)
        }
        // Off the middle where links cross there.
        let is_side = (to + 1) % units == from || (from + 1) % units == to;
        let at = between(start, end, if is_side { 0.5 } else { 0.3 });
        let is_inward = is_mutual && dot(&left, &[at[0] - width / 2.0, at[1] - height / 2.0 + 1.0]) < 0.0;
        let side = if is_inward { -1.0 } else { 1.0 };
        scene.annotate(aside(at, 5.0 * side), conventions.show(weight), stroke.ink, left.map(|part| side * part));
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
        let (offset, side) = (conventions.offset, if outward[unit][1] < -0.1 { -1.0 } else { 1.0 });
        let threshold = conventions.show(offset.convert(model.thresholds[unit]));
        let name =
            format!("{}  ({} = {threshold})", Symbol::new("x").at(unit).label(), offset.symbol().at(unit).label());
        scene.label([at[0], at[1] + side * (RADIUS + 6.0)], name, Ink::Text, [0.0, side]);
    }
    scene
}
