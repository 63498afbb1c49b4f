//! A unit's line in the plane: how it is drawn, and how it is placed by hand.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::{dot, length},
    number::show,
    random::round_to,
    scene::{Frame, Ink, Marker, Point, Scene, Shape, Stroke, between},
};

use super::{
    layers::Layer,
    model::{Perceptron, net_input},
    separability::side_of,
    working::{Names, unit_ink},
};
use crate::plane::{self, point};

/// The tool that draws a line, followed by the number of its unit.
pub const PEN: &str = "line";
pub const TIP: &str = "tip";
pub const LINE: &str = "line";
const ENDS: [&str; 2] = ["start", "end"];

pub fn is_handle(kind: &str) -> bool {
    kind == LINE || ENDS.contains(&kind)
}

pub fn draw_output(scene: &mut Scene, model: &Perceptron, unit: usize, weights: &[f64], moment: &Moment) {
    let (ink, frame) = (unit_ink(model, Layer::Output, unit), scene.frame.clone());
    // With several lines, more than one ghost each would be a tangle.
    let ghosts = if model.units() > 1 { model.corrections.min(1) } else { model.corrections };
    for (age, ghost) in model.ghosts.iter().take(ghosts).enumerate() {
        if let Some([from, _, to]) = line_across(&frame, ghost.row(unit)) {
            scene.path([from, to], Stroke::new(ink, 1.4).dashed().faded(0.6 * 0.72f64.powi(age as i32)));
        }
    }
    let Some([from, middle, to]) = line_across(&frame, weights) else { return };
    scene.path([from, to], Stroke::new(ink, 2.6));

    // An arrow too long for the picture is drawn shorter, and its label says by how much.
    let (tip, old_tip) = (point(&model.weights.row(unit)[1..]), point(&model.ghosts[0].row(unit)[1..]));
    let inner = Frame::bare(frame.x.padded(-0.03), frame.y.padded(-0.03));
    let mut divisors = (0..30).flat_map(|decade| [1.0, 2.0, 5.0].map(|round| round * 10f64.powi(decade)));
    let fits =
        |divisor: &f64| moment.held.is_some() && frame.contains(tip) || inner.contains(tip.map(|part| part / divisor));
    let divisor = divisors.find(fits).unwrap_or(1.0);
    let [drawn, old_tip] = [point(&weights[1..]), old_tip].map(|tip| tip.map(|part| part / divisor));
    if model.has_just_moved && !moment.racing {
        scene.arrow([0.0; 2], old_tip, Stroke::new(ink, 1.4).dashed().faded(0.6));
        scene.arrow(old_tip, drawn, Stroke::new(Ink::Muted, 1.4));
    }
    scene.arrow([0.0; 2], drawn, Stroke::new(ink, 2.6));
    let name = Names::of(model, Layer::Output, unit, moment.conventions.offset).weights.label();
    scene.label(drawn, if divisor == 1.0 { name } else { format!("{name}/{}", show(divisor, 0)) }, ink, drawn);
    scene.handle(drawn, TIP, unit);
    draw_handle(scene, middle, ink, LINE, unit);
}

/// With a handle in the middle to shift it, one at each end to swing it, and an arrow to the side where it fires.
pub fn draw_hidden(scene: &mut Scene, model: &Perceptron, unit: usize, moment: &Moment) {
    let (ink, weights, frame) = (unit_ink(model, Layer::Hidden, unit), model.hidden.row(unit), scene.frame.clone());
    let Some([from, _, to]) = line_across(&frame, weights) else { return };
    scene.path([from, to], Stroke::new(ink, 2.2));
    let Some(ends) = ends_within(&frame, weights) else { return };
    let (foot, reach) = (between(ends[0], ends[1], 0.12), 26.0 * frame.x.span() / moment.size[0]);
    let normal = point(&weights[1..]).map(|part| part / length(&weights[1..]));
    let tip = [0, 1].map(|axis| foot[axis] + reach * normal[axis]);
    scene.arrow(foot, tip, Stroke::new(ink, 1.8));
    scene.label(tip, Names::of(model, Layer::Hidden, unit, moment.conventions.offset).output.label(), ink, normal);
    for (at, kind) in [(ends[0], ENDS[0]), (between(ends[0], ends[1], 0.5), LINE), (ends[1], ENDS[1])] {
        draw_handle(scene, at, ink, kind, unit);
    }
}

pub fn draw_handle(scene: &mut Scene, at: Point, ink: Ink, kind: &'static str, unit: usize) {
    scene.markers([at], Marker::hollow(Shape::Circle, ink, 4.5));
    scene.handle(at, kind, unit);
}

/// The line net = 0: two ends beyond the frame, and a place for its handle between them.
fn line_across(frame: &Frame, weights: &[f64]) -> Option<[Point; 3]> {
    let size = Some(length(&weights[1..])).filter(|size| *size > 0.0)?;
    let (normal, centre) = (point(&weights[1..]).map(|part| part / size), plane::centre(frame));
    let (distance, reach) = (net_input(weights, &centre) / size, frame.x.span() + frame.y.span());
    let foot = [0, 1].map(|axis| centre[axis] - distance * normal[axis]);
    let [from, to] = [-reach, reach].map(|along| [foot[0] - along * normal[1], foot[1] + along * normal[0]]);
    Some([from, between(foot, to, 0.12), to]).filter(|_| distance.is_finite())
}

/// Where the line enters and leaves a box just inside the frame. Swinging one of these leaves the other in place.
fn ends_within(frame: &Frame, weights: &[f64]) -> Option<[Point; 2]> {
    let [from, _, to] = line_across(frame, weights)?;
    let (mut first, mut last) = (0.0f64, 1.0f64);
    for (axis, range) in [frame.x, frame.y].into_iter().enumerate() {
        let [one, other] = [0.04, 0.96].map(|share| (range.at(share) - from[axis]) / (to[axis] - from[axis]));
        (first, last) = (first.max(one.min(other)), last.min(one.max(other)));
    }
    (first < last).then(|| [first, last].map(|share| between(from, to, share)))
}

/// A unit whose line runs from `from` towards `to`, and which fires on the right of it.
fn through(from: Point, to: Point) -> Option<[f64; 3]> {
    let across = [to[1] - from[1], from[0] - to[0]];
    let size = Some(length(&across)).filter(|size| size.is_normal())?;
    let [right, up] = across.map(|part| round_to(part / size, 2));
    Some([round_to(dot(&[right, up], &from), 6), right, up])
}

pub fn drag(model: &Perceptron, layer: Layer, gesture: &Gesture) -> Option<Reaction> {
    let held = plane::dragged_part(gesture).filter(|held| held.index < model.layer(layer).height())?;
    let (at, row) = (gesture.frame.snap(gesture.at), model.layer(layer).row(held.index));
    let moved = match held.kind {
        TIP => {
            // The line turns with the arrow and keeps its distance from the origin.
            let stretch = Some(length(&at) / length(&row[1..])).filter(|stretch| stretch.is_normal())?;
            [round_to(row[0] * stretch, 6), at[0], at[1]]
        }
        LINE => [round_to(dot(&row[1..], &at), 6), row[1], row[2]],
        end => {
            let [first, last] = ends_within(gesture.frame, row)?;
            let (pivot, sign) = if end == ENDS[0] { (last, -1.0) } else { (first, 1.0) };
            let [threshold, right, up] = through(pivot, at)?.map(|entry| sign * entry + 0.0);
            let decimals = 3 - libm::log10(gesture.frame.x.span()).floor() as i32;
            let moved = [round_to(threshold, decimals), right, up];
            // Past the edge of the box, the two ends would change places.
            let kept = ends_within(gesture.frame, &moved)?[usize::from(end == ENDS[0])];
            (length(&[kept[0] - pivot[0], kept[1] - pivot[1]]) < 0.05 * gesture.frame.x.span()).then_some(moved)?
        }
    };
    Some(model.set_unit(layer, held.index, &moved))
}

/// The pen. A press puts a line through its place, a new one if the layer is hidden, and a drag aims that line.
pub fn stroke(model: &Perceptron, gesture: &Gesture) -> Option<Reaction> {
    let at = gesture.frame.snap(gesture.at);
    let row = match gesture.trail {
        Some([first, _]) => through(gesture.frame.snap(first), at)?.to_vec(),
        None => model.fresh_unit(Some(&at)),
    };
    if model.has_hidden() {
        let last = model.hidden.height() - 1;
        return Some(
            gesture.trail.map_or_else(|| model.add_hidden(&row), |_| model.set_unit(Layer::Hidden, last, &row)),
        );
    }
    // The line faces the way that gets more rows right.
    let unit = gesture.tool[PEN.len()..].parse().ok().filter(|unit| *unit < model.units())?;
    let is_right =
        |at: &usize| (net_input(&row, model.data.inputs.row(*at)) < 0.0) == (side_of(&model.data, *at, unit) == 1);
    let sign = if 2 * (0..model.data.rows()).filter(is_right).count() < model.data.rows() { -1.0 } else { 1.0 };
    Some(model.set_unit(Layer::Output, unit, &Vec::from_iter(row.iter().map(|entry| sign * entry + 0.0))))
}
