//! A layer with three inputs: its points and planes, in a box that can be turned.

use chalknet_core::{
    board::{Button, Gesture, Moment, Reaction},
    matrix::{degrees, dot, largest_size, length},
    random::round_to,
    scene::{Ink, Place3, Point, Range, Scene, Space, Stroke, between},
    settings::Conventions,
};

use super::{
    layers::Layer,
    lines::{self, LINE, TIP},
    model::{Perceptron, net_input},
    points,
    working::{Names, followed, unit_ink},
};
use crate::plane;

/// Up to this many points, each stands on a stalk that shows its place on the floor.
const MOST_STALKS: usize = 40;
/// The length of a plane's arrow, as a share of the box.
const ARROW: f64 = 0.28;

fn place(row: &[f64]) -> Place3 {
    [row[0], row[1], row[2]]
}

/// The box ends at round numbers, so that it does not creep while a point is dragged about within it.
fn space(model: &Perceptron, layer: Layer, conventions: &Conventions) -> Space {
    if layer != model.first_layer() {
        return Space::new([Range::new(model.settings.states.low(), 1.0); 3], 1.0, conventions);
    }
    let inputs = &model.data.inputs;
    let (each, all) = (
        [0, 1, 2].map(|axis| Range::around(inputs.rows().map(|row| row[axis]))),
        Range::around(inputs.values().iter().copied()),
    );
    let ranges = if each.iter().all(|range| 4.0 * range.span() > all.span()) { [all; 3] } else { each };
    let rounded = |range: Range| {
        let [first, second, ..] = range.round_values(6).collect::<Vec<_>>()[..] else { return range };
        let step = second - first;
        Range::new((range.low() / step + 1e-9).floor() * step, (range.high() / step - 1e-9).ceil() * step)
    };
    Space::new(ranges.map(rounded), 1.0, conventions)
}

pub fn scene(model: &Perceptron, layer: Layer, moment: &Moment) -> Scene {
    let (space, inputs) = (space(model, layer, moment.conventions), model.inputs_of(layer));
    let mut scene = space.scene(moment, [0, 1, 2].map(|axis| model.axis_name(layer, axis)));
    let project = |row: &[f64]| space.project(place(row));
    if inputs.height() <= MOST_STALKS {
        let stalks = inputs.rows().map(|row| [project(row), space.project([row[0], row[1], space.ranges[2].low()])]);
        scene.segments(stalks, Stroke::new(Ink::Muted, 1.0).faded(0.3));
    }
    let (eased, chosen) = (model.eased(layer, moment), followed(model, layer, moment.conventions));
    if layer == Layer::Output && model.has_just_moved && !moment.racing {
        let ghost = section(&space, model.ghosts[0].row(chosen));
        outline(&mut scene, &ghost, Stroke::new(unit_ink(model, layer, chosen), 1.4).dashed().faded(0.6));
    }
    for (unit, weights) in eased.rows().enumerate() {
        let (ink, corners) = (unit_ink(model, layer, unit), section(&space, weights));
        outline(&mut scene, &corners, Stroke::new(ink, if unit == chosen { 2.2 } else { 1.2 }));
        let is_in_box = !corners.is_empty();
        scene.region(corners, ink, if unit == chosen { 0.2 } else { 0.06 });
        let Some([foot, tip]) = arrow(&space, weights).filter(|_| is_in_box) else { continue };
        let [foot, tip] = [foot, tip].map(|end| space.project(end));
        let is_away = dot(&weights[1..], &space.towards_viewer()) < 0.0;
        scene.arrow(foot, tip, Stroke::new(ink, 2.4).faded(if is_away { 0.5 } else { 1.0 }));
        let name = Names::of(model, layer, unit, moment.conventions.offset).output.label();
        scene.label(tip, format!("{name} = 1"), ink, [tip[0] - foot[0], tip[1] - foot[1]]);
        scene.handle(tip, TIP, unit);
        lines::draw_handle(&mut scene, foot, ink, LINE, unit);
    }
    if layer == Layer::Output {
        points::draw_overlap(&mut scene, model, &project);
    }
    let facing = dot(&eased.row(chosen)[1..], &space.towards_viewer());
    let is_behind = |row: usize| net_input(eased.row(chosen), inputs.row(row)) * facing < 0.0;
    points::draw(&mut scene, model, layer, &Vec::from_iter(inputs.rows().map(project)), &is_behind, moment);
    if let Some((at, answer)) = model.tried(layer, moment) {
        plane::draw_probe(&mut scene, project(&at), answer);
    }
    scene
}

fn outline(scene: &mut Scene, corners: &[Point], stroke: Stroke) {
    scene.path(corners.iter().chain(corners.first()).copied(), stroke);
}

/// The polygon in which the plane net = 0 cuts the box, as it is seen.
fn section(space: &Space, weights: &[f64]) -> Vec<Point> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| space.ranges[axis].at((bits >> axis & 1) as f64));
    let edges = (0..8).flat_map(|bits| [1, 2, 4].map(|bit| [bits, bits | bit])).filter(|[from, to]| from != to);
    let crossing = |ends: [usize; 2]| {
        let [here, there] = ends.map(|end| net_input(weights, &corner(end)));
        let [from, to] = ends.map(|end| space.project(corner(end)));
        (here.min(there) <= 0.0 && here.max(there) >= 0.0 && here != there)
            .then(|| between(from, to, here / (here - there)))
    };
    let mut corners: Vec<Point> = edges.filter_map(crossing).collect();
    let middle = [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64);
    corners.sort_by_key(|corner| (1e6 * degrees(&[corner[0] - middle[0], corner[1] - middle[1]])) as i64);
    corners
}

/// From the point of the plane nearest to the middle of the box, at right angles to it as drawn, to its high side.
fn arrow(space: &Space, weights: &[f64]) -> Option<[Place3; 2]> {
    let normal = [0, 1, 2].map(|axis| weights[axis + 1] * space.ranges[axis].span());
    let size = Some(length(&normal)).filter(|size| size.is_normal())?;
    let distance = net_input(weights, &space.ranges.map(|range| range.at(0.5))) / size;
    let along = |share: f64| [0, 1, 2].map(|axis| space.ranges[axis].at(0.5 + share * normal[axis] / size));
    Some([along(-distance), along(ARROW - distance)])
}

pub fn react(model: &Perceptron, layer: Layer, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let space = space(model, layer, conventions);
    if plane::dragged_part(gesture).is_some() {
        return drag_plane(model, layer, &space, gesture);
    }
    if gesture.held.is_none() && gesture.trail.is_some() && gesture.tool != Button::PROBE {
        return Space::turn(gesture, conventions);
    }
    let data = Some(&model.data).filter(|_| layer == model.first_layer())?;
    // A point moves across the screen at its own depth, and a new one is as deep as the middle of the box.
    let under_pointer = |like: Place3| {
        let at = space.unproject(gesture.at, like);
        let snap = |(value, range): (&f64, Range)| {
            round_to(value.clamp(range.low(), range.high()), -libm::log10(range.span() / 100.0).floor() as i32)
        };
        Vec::from_iter(at.iter().zip(space.ranges).map(snap))
    };
    let middle = space.ranges.map(|range| range.at(0.5));
    let put = |row: usize| {
        Some(if row < data.rows() {
            Reaction::set_row(row, &under_pointer(place(data.inputs.row(row))), data.targets.row(row))
        } else {
            Reaction::set_row(row, &under_pointer(middle), &points::target_of(model, gesture.tool.parse().ok()?))
        })
    };
    plane::apply_tool(gesture, data.rows(), || under_pointer(middle), put)
}

/// The arrow's tip tilts the plane about its foot, and the foot carries the plane along.
fn drag_plane(model: &Perceptron, layer: Layer, space: &Space, gesture: &Gesture) -> Option<Reaction> {
    let held = gesture.held.filter(|held| held.index < model.layer(layer).height())?;
    let row = model.layer(layer).row(held.index);
    let ([mut foot, tip], [_, last]) = (arrow(space, row)?, gesture.trail?);
    let [from, to] = [last, gesture.at].map(|at| space.unproject(at, foot));
    let mut weights = place(&row[1..]);
    let decimals = 3 - libm::log10(largest_size(&weights)).floor() as i32;
    if held.kind == TIP {
        let spans = space.ranges.map(Range::span);
        let aim = [0, 1, 2].map(|axis| (tip[axis] + to[axis] - from[axis] - foot[axis]) / spans[axis] / spans[axis]);
        let stretch = Some(length(&weights) / length(&aim)).filter(|stretch| stretch.is_normal())?;
        weights = aim.map(|part| round_to(part * stretch, decimals.min(12)));
    } else {
        foot = [0, 1, 2].map(|axis| foot[axis] + to[axis] - from[axis]);
    }
    Some(model.set_unit(layer, held.index, &[&[round_to(dot(&weights, &foot), 6)], &weights[..]].concat()))
}
