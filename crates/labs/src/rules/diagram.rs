//! The layer as the general rule sees it: the input goes forwards, and a learning signal comes back to the weights.

use chalknet_core::{
    board::{Gesture, Key, Moment, Reaction, View},
    matrix::{largest_size, winner},
    random::round_to,
    scene::{
        Frame, Ink, Marker, Point, Scene, Shape, Stroke, between,
        network::{link_stroke, rim_to_rim},
    },
    settings::Conventions,
    text,
    trace::Symbol,
};

use super::{
    model::Layer,
    names::{self, SIGNAL_INK},
    settings::Rule,
};

const MOST_INPUTS: usize = 9;
const MOST_UNITS: usize = 5;
/// With more links than this, only those of the followed unit are labelled.
const MOST_LABELS: usize = 6;
/// The room below the layer for the way back.
const FOOT: f64 = 74.0;
const UNIT: &str = "unit";
const LINK: &str = "link";
/// Pixels of a drag that change a weight by 1.
const LEVER: f64 = 100.0;

pub fn view() -> View {
    View {
        id: "network",
        title: text!("Network", "网络"),
        hint: text!("Drag a link’s handle up or down to change its weight.", "上下拖动连线上的圆点可改变权值。"),
        legend: Key::weights(),
        ..View::default()
    }
}

/// What the step has worked out so far. A batch has no single row to show.
fn progress(layer: &Layer, moment: &Moment) -> usize {
    if layer.presented.len() != 1 || moment.racing {
        return 0;
    }
    ["net", "output", "signal"].iter().position(|phase| moment.is_after(phase)).map_or(4, |done| done + 1)
}

/// The unit whose learning signal is drawn: the winner once there is one, or else the followed unit.
fn in_focus(layer: &Layer, moment: &Moment) -> usize {
    let has_winner = layer.settings.rule == Rule::WinnerTakeAll && progress(layer, moment) >= 2;
    if has_winner { winner(layer.outputs.row(0)) } else { moment.conventions.followed(0, layer.units()) }
}

fn equals(symbol: Symbol, value: Option<f64>, conventions: &Conventions) -> String {
    value.map_or(symbol.label(), |value| format!("{} = {}", symbol.label(), conventions.show(value)))
}

pub fn scene(layer: &Layer, moment: &Moment) -> Scene {
    let (mut scene, [width, height]) = (Scene::new(Frame::pixels(moment.size)), moment.size);
    let (conventions, done, offset) = (moment.conventions, progress(layer, moment), moment.conventions.offset);
    let followed = in_focus(layer, moment);
    let columns = layer.first()..layer.weights.width().min(layer.first() + MOST_INPUTS);
    let lowest = (followed + 1).saturating_sub(MOST_UNITS);
    let units = lowest..layer.units().min(lowest + MOST_UNITS);
    let level = |at: usize, count: usize| height - (height - FOOT) * (at as f64 + 0.5) / count as f64;
    let (left, right) = ((0.16 * width).max(76.0), (0.66 * width).min(width - 124.0));
    let source = |column: usize| [left, level(column - columns.start, columns.len())];
    let node = |unit: usize| [right, level(unit - units.start, units.len())];
    let radius = ((height - FOOT) / units.len() as f64 / 4.0).clamp(6.0, 26.0);

    let largest = largest_size(layer.weights.values());
    for (unit, column) in units.clone().flat_map(|unit| columns.clone().map(move |column| (unit, column))) {
        let [old, new] = [&layer.before, &layer.weights].map(|at| names::convert(column, at.row(unit)[column], offset));
        let link = [source(column), rim_to_rim(source(column), node(unit), radius)[1]];
        let has_moved = layer.shows_move(moment) && old != new;
        if has_moved {
            scene.path(link, Stroke::new(Ink::Highlight, 9.0).faded(0.45));
        }
        scene.path(link, link_stroke(new, largest));
        if unit == followed || units.len() * columns.len() <= MOST_LABELS {
            let shows_both = has_moved && units.len() == 1 && right - left > 220.0;
            let before = if shows_both { conventions.show(old) + " → " } else { String::new() };
            scene.label_link(link, before + &conventions.show(new), Ink::of_sign(new));
            let grip = between(link[0], link[1], 0.16);
            scene.markers([grip], Marker::hollow(Shape::Circle, Ink::of_sign(new), 4.0));
            scene.handle(grip, LINK, unit * layer.weights.width() + column);
        }
    }
    for column in columns.clone() {
        let value = (done > 0).then(|| names::convert(column, layer.inputs.row(layer.presented.start)[column], offset));
        let name = Symbol::new("x").sub(&column.to_string());
        scene.markers([source(column)], Marker::solid(Shape::Circle, Ink::Muted, 6.0));
        scene.annotate(source(column), equals(name, value, conventions), Ink::Text, [-1.0, 0.0]);
    }
    for (is_cut, across) in [(columns.end < layer.weights.width(), left), (units.len() < layer.units(), right)] {
        if is_cut {
            scene.centred([across, FOOT], "⋯".to_owned(), Ink::Muted, 18.0);
        }
    }
    for unit in units.clone() {
        draw_unit(&mut scene, layer, unit, (node(unit), radius), moment);
    }
    draw_way_back(&mut scene, layer, [left, right], node(followed)[1], moment);
    scene
}

fn draw_unit(scene: &mut Scene, layer: &Layer, unit: usize, (at, radius): (Point, f64), moment: &Moment) {
    let (done, ink) = (progress(layer, moment), layer.ink(unit));
    let [net, output] =
        [(1, &layer.nets), (2, &layer.outputs)].map(|(due, row)| (done >= due).then(|| row.row(0)[unit]));
    if layer.settings.rule == Rule::WinnerTakeAll && output == Some(1.0) {
        scene.markers([at], Marker::halo(radius + 7.0));
    }
    let end = [moment.size[0] - 8.0, at[1]];
    scene.arrow([at[0] + radius, at[1]], end, Stroke::new(ink, 1.8));
    scene.markers([at], Marker::hollow(Shape::Circle, ink, radius));
    scene.centred(at, "Σ".to_owned(), ink, radius.min(20.0));
    let named = |name, value| equals(Symbol::new(name).among(unit, layer.units()), value, moment.conventions);
    scene.annotate([at[0], at[1] + radius], named("net", net), Ink::Text, [0.0, 1.0]);
    scene.annotate(between(at, end, 0.55), named("o", output), Ink::Text, [0.0, 1.0]);
    scene.handle(at, UNIT, unit);
}

/// From the output or the teacher, through the learning signal, to the weights.
fn draw_way_back(scene: &mut Scene, layer: &Layer, [left, right]: [f64; 2], level: f64, moment: &Moment) {
    let (rule, conventions, done) = (layer.settings.rule, moment.conventions, progress(layer, moment));
    let (unit, edge, floor) = (in_focus(layer, moment), moment.size[0] - 30.0, 36.0);
    let (stroke, middle) =
        (Stroke::new(SIGNAL_INK, 1.8).faded(if done >= 3 { 1.0 } else { 0.45 }), left.midpoint(right));
    let maker = [right, floor];
    if !matches!(rule, Rule::Correlation | Rule::Outstar) {
        scene.markers([[edge, level]], Marker::solid(Shape::Circle, SIGNAL_INK, 4.0));
        scene.path([[edge, level], [edge, floor + 7.0]], stroke);
        scene.arrow([edge, floor + 7.0], [right + 17.0, floor + 7.0], stroke);
    }
    if rule.has_teacher() {
        let is_known = done > 0 && (rule != Rule::Outstar || layer.units() == 1);
        let name =
            if rule == Rule::Outstar { Symbol::vector("d") } else { Symbol::new("d").among(unit, layer.units()) };
        let target = is_known.then(|| layer.data.targets.row(layer.presented.start)[unit]);
        scene.arrow([edge, floor - 7.0], [right + 17.0, floor - 7.0], stroke);
        scene.annotate([edge.midpoint(right), floor - 7.0], equals(name, target, conventions), Ink::Text, [0.0, -1.0]);
    }
    scene.path([maker, [middle, floor]], stroke);
    scene.arrow([middle, floor], [middle, FOOT + 10.0], stroke);
    scene.markers([maker], Marker::hollow(Shape::Square, SIGNAL_INK, 17.0));
    scene.centred(maker, names::signal().label(), SIGNAL_INK, 19.0);
    if done >= 3 && rule != Rule::Outstar {
        let value = equals(names::signal().among(unit, layer.units()), Some(layer.signals.row(0)[unit]), conventions);
        scene.annotate([middle.midpoint(right - 16.0), floor], value, SIGNAL_INK, [0.0, -1.0]);
    }
    let term = match rule {
        Rule::WinnerTakeAll => "𝑟(𝑿 − 𝑾)",
        Rule::Outstar => "𝒓𝑥ⱼ",
        _ => "𝑟𝑿",
    };
    let formula = format!("Δ𝑾 = 𝜂{}{term}", if layer.settings.is_batch() { "Σ" } else { "" });
    scene.label([middle - 4.0, floor + 14.0], formula, SIGNAL_INK, [-1.0, 0.0]);
}

pub fn react(layer: &Layer, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let held = gesture.held?;
    if held.kind == UNIT {
        return gesture.trail.is_none().then(|| Reaction::follow(conventions, 0, held.index));
    }
    let ([_, last], width) = (gesture.trail?, layer.weights.width());
    let (unit, column) = (held.index / width, held.index % width);
    let rise = names::convert(column, (gesture.at[1].round() - last[1].round()) / LEVER, conventions.offset);
    Some(layer.set_weights(&layer.weights.with(unit, column, round_to(layer.weights.row(unit)[column] + rise, 2))))
}
