//! Weight vectors as arrows among the points that they learn from: the inputs, or for an outstar the targets.

use chalknet_core::{
    Text,
    board::{Gesture, Key, Moment, Reaction, View},
    matrix::{Matrix, dot, length, winner},
    model::Model,
    number::{show, show_vector},
    scene::{Ink, Mark, Point, Scene, Stroke, between, cut},
    text,
    trace::Symbol,
};

use super::{model::Layer, names, settings::Rule};
use crate::plane::{self, point};

const TIP: &str = "tip";
const MOST_CLASS_TOOLS: usize = 4;

fn is_outstar(layer: &Layer) -> bool {
    layer.settings.rule == Rule::Outstar
}

/// The side of the data that gives the points, and the side that gives their classes.
fn sides(layer: &Layer) -> [&Matrix; 2] {
    let (inputs, targets) = (&layer.data.inputs, &layer.data.targets);
    if is_outstar(layer) { [targets, inputs] } else { [inputs, targets] }
}

/// What a new point of a class has on the other side of the data.
fn code(layer: &Layer, class: usize) -> Vec<f64> {
    let low = if is_outstar(layer) { 0.0 } else { layer.settings.states.low() };
    (0..sides(layer)[1].width()).map(|at| if at == class { 1.0 } else { low }).collect()
}

fn class_of(layer: &Layer, row: usize) -> usize {
    match (layer.settings.rule, sides(layer)[1].row(row)) {
        (Rule::Hebb, _) => 0,
        (Rule::WinnerTakeAll, _) => layer.winner_of(row),
        (_, [only]) => usize::from(*only <= layer.settings.states.low().midpoint(1.0)),
        (_, code) => winner(code),
    }
}

/// The row and column of the weights that hold the two coordinates of an arrow.
fn entries(layer: &Layer, arrow: usize) -> [(usize, usize); 2] {
    [0, 1].map(|axis| if is_outstar(layer) { (axis, arrow + 1) } else { (arrow, axis + 1) })
}

pub fn view(layer: &Layer) -> Option<View> {
    let [points, codes] = sides(layer);
    let key = |class: usize| {
        let label = match code(layer, class)[..] {
            _ if is_outstar(layer) => Symbol::new("x").at(class).plain() + " = 1",
            [target] => format!("d = {}", show(target, 0)),
            _ => Symbol::new("d").at(class).plain() + " = 1",
        };
        Key::class(class, Text::neutral(label))
    };
    let mut tools = match layer.settings.rule {
        Rule::Hebb | Rule::WinnerTakeAll => plane::plain_tools(),
        Rule::Outstar => plane::tools((0..codes.width().min(MOST_CLASS_TOOLS)).map(key)),
        _ => plane::tools((0..codes.width().clamp(2, MOST_CLASS_TOOLS)).map(key)),
    };
    // A place among the targets is no input to try.
    tools.truncate(tools.len() - usize::from(is_outstar(layer)));
    let hint = text!("Click to add a point. Drag a point or an arrow.", "点击添加样本；可拖动样本或箭头。");
    (points.width() == 2).then(|| View {
        id: "vectors",
        title: text!("Vectors", "向量"),
        hint,
        tools,
        ..View::default()
    })
}

pub fn scene(layer: &Layer, moment: &Moment) -> Scene {
    let points: Vec<Point> = sides(layer)[0].rows().map(point).collect();
    let arrows = 0..if is_outstar(layer) { layer.input_width() } else { layer.units() };
    let tip = |weights: &Matrix, arrow| entries(layer, arrow).map(|(row, column)| weights.row(row)[column]);
    let probe = moment.probe.filter(|_| !is_outstar(layer)).map(point);
    let tips = arrows.clone().flat_map(|arrow| [&layer.origin, &layer.weights].map(|weights| tip(weights, arrow)));
    let mut frame = plane::frame_around(points.iter().copied().chain(tips).chain([[0.0; 2]]).chain(probe), 0.15);
    if is_outstar(layer) {
        frame = frame.named([0, 1].map(|axis| Symbol::new("d").at(axis).label()));
    }
    let mut scene = Scene::new(moment.frame(frame.filling(moment.size)));

    for arrow in arrows {
        let (name, ink) = match is_outstar(layer) {
            true => (names::fan(arrow), Ink::class(arrow)),
            false => (layer.name(arrow), layer.ink(arrow)),
        };
        if layer.settings.rule.has_teacher() && !is_outstar(layer) {
            draw_boundary(&mut scene, layer, arrow);
        }
        let [across, up] = entries(layer, arrow);
        scene.path(layer.path(across, up), Stroke::new(ink, 1.2).faded(0.45));
        let [old, mut new] = [&layer.before, &layer.weights].map(|weights| tip(weights, arrow));
        if layer.shows_move(moment) && old != new {
            new = between(old, new, moment.ease);
            scene.arrow([0.0; 2], old, Stroke::new(ink, 1.4).dashed().faded(0.6));
            scene.arrow(old, new, Stroke::new(Ink::Text, 1.4));
        }
        scene.arrow([0.0; 2], new, Stroke::new(ink, 2.6));
        scene.label(new, name.label(), ink, new);
        scene.handle(new, TIP, arrow);
    }
    let current = (layer.presented.len() == 1).then_some(layer.presented.start);
    plane::draw_rows_or_sample(&mut scene, &points, |row| class_of(layer, row), current.as_slice(), moment);
    if is_outstar(layer) {
        rename_as_targets(&mut scene);
    }
    if let Some((at, outputs)) = probe.zip(layer.answer(moment)) {
        let answer = if let [output] = outputs[..] { show(output, 3) } else { show_vector(&outputs, 2) };
        plane::draw_probe(&mut scene, at, format!("𝑜 = {answer}"));
    }
    scene
}

fn rename_as_targets(scene: &mut Scene) {
    let [input, target] = ["X", "d"].map(|name| Symbol::vector(name).label());
    for mark in &mut scene.marks {
        if let Mark::Label(label) = mark {
            label.text = label.text.replace(&input, &target);
        }
    }
}

/// The line net = 0, and for a single unit the two sides of it.
fn draw_boundary(scene: &mut Scene, layer: &Layer, unit: usize) {
    let (weights, corners) = (layer.weights.row(unit), scene.frame.corners());
    let (normal, size) = (point(&weights[1..]), length(&weights[1..]));
    if !size.is_normal() {
        return;
    }
    let distance = |at: Point| (dot(&normal, &at) - weights[0]) / size;
    let (centre, reach) = (plane::centre(&scene.frame), scene.frame.x.span() + scene.frame.y.span());
    let [cos, sin] = normal.map(|part| part / size);
    let foot = [centre[0] - distance(centre) * cos, centre[1] - distance(centre) * sin];
    let ends = [-reach, reach].map(|along| [foot[0] - along * sin, foot[1] + along * cos]);
    scene.path(ends, Stroke::new(layer.ink(unit), 1.4).faded(0.7));
    for (class, side) in [1.0, -1.0].into_iter().enumerate().filter(|_| layer.units() == 1) {
        scene.region(cut(&corners, |at| side * distance(at)), Ink::class(class), 0.08);
    }
}

pub fn react(layer: &Layer, gesture: &Gesture) -> Option<Reaction> {
    // Weights that have blown up stretch the frame beyond the numbers that data may hold.
    let (at, rows) = (gesture.frame.snap(gesture.at), layer.data.rows());
    if let Some(held) = plane::dragged_part(gesture) {
        let [across, up] = entries(layer, held.index);
        return Some(layer.set_weights(&layer.weights.with(across.0, across.1, at[0]).with(up.0, up.1, at[1])));
    }
    let place = |row: usize| {
        let class = gesture.tool.parse().ok().filter(|_| row == rows);
        let other = class.map_or_else(|| sides(layer)[1].row(row.min(rows - 1)).to_vec(), |class| code(layer, class));
        Some(if is_outstar(layer) { Reaction::set_row(row, &other, &at) } else { Reaction::set_row(row, &at, &other) })
    };
    plane::apply_tool(gesture, rows, || at.to_vec(), place)
}
