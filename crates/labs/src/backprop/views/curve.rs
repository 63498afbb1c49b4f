//! For one input: the fitted curve, each hidden unit's part in it, and drawing a curve to be fitted.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    data::Data,
    matrix::Matrix,
    random::round_to,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Stroke},
    trace::Symbol,
};

use super::map::{affordable, answer, draw_rows, followed};
use crate::{
    backprop::{
        activation::Activation,
        model::Backprop,
        names::{Names, SIGNAL},
    },
    plane,
};

pub const DRAW: &str = "draw";
const MOST_PARTS: usize = 16;
/// A drawn curve gets about this many points across the picture.
const DRAWN_POINTS: usize = 50;

fn data_points(model: &Backprop, unit: usize) -> Vec<Point> {
    (0..model.data.rows()).map(|row| [model.data.inputs.row(row)[0], model.data.targets.row(row)[unit]]).collect()
}

fn across(model: &Backprop, moment: &Moment, x: Range) -> Vec<f64> {
    let count = affordable(model, moment).min(240);
    (0..=count).map(|at| x.at(at as f64 / count as f64)).collect()
}

fn frame(x: Range, y: Range) -> Frame {
    Frame { square: false, ..Frame::bare(x, y) }.named([Symbol::new("x").label(), "𝑑, 𝑜".to_owned()])
}

pub fn scene(model: &Backprop, moment: &Moment) -> Scene {
    let (unit, units) = (followed(model, moment), model.output_layer().units);
    let points = data_points(model, unit);
    let probe = moment.probe.map(|probe| [probe[0], model.outputs(probe)[unit]]);
    let around =
        |axis: usize, margin| Range::around(points.iter().chain(&probe).map(|point| point[axis])).padded(margin);
    let x = moment.held.map_or(around(0, 0.08), |held| held.x);
    let inputs = across(model, moment, x);
    let fitted: Vec<Point> = inputs
        .iter()
        .zip(model.outputs(&inputs).chunks_exact(units))
        .map(|(input, outputs)| [*input, outputs[unit]])
        .collect();

    // The picture draws back, by doubling, until most of the curve is in it.
    let mut heights = std::iter::successors(Some(around(1, 0.3)), |range| Some(range.padded(0.5))).take(80);
    let y =
        heights.find(|range| 4 * fitted.iter().filter(|point| range.contains(point[1])).count() >= 3 * fitted.len());
    let mut scene = Scene::new(moment.frame(frame(x, y.unwrap_or(around(1, 0.3)))));
    scene.path(fitted, Stroke::new(SIGNAL, 2.6));
    draw_rows(&mut scene, model, &points, |_| 0, moment);
    if let Some(at) = probe {
        plane::draw_probe(&mut scene, at, answer(&at[1..], moment));
    }
    scene
}

/// The output is then a plain sum of the last hidden layer's parts.
pub fn has_parts(model: &Backprop) -> bool {
    let last = model.output_layer();
    model.layers.len() > 1 && last.activation == Activation::Linear && last.inputs <= MOST_PARTS
}

pub fn parts(model: &Backprop, moment: &Moment) -> Scene {
    let (unit, last, index) = (followed(model, moment), model.output_layer(), model.layers.len() - 1);
    let points = data_points(model, unit);
    let x = Range::around(points.iter().map(|point| point[0])).padded(0.08);
    let inputs = across(model, moment, x);
    let (mut parts, mut sum) = (vec![Vec::<Point>::new(); last.inputs], Vec::<Point>::new());
    model.evaluator().evaluate(&inputs, |_, signals, rows| {
        for slot in 0..rows {
            let at = inputs[sum.len()];
            for (hidden, (part, output)) in parts.iter_mut().zip(signals[index - 1].outputs.row(slot)).enumerate() {
                part.push([at, last.weights.row(hidden)[unit] * output]);
            }
            sum.push([at, signals[index].outputs.row(slot)[unit]]);
        }
    });
    let bias = last.weights.row(last.inputs)[unit];
    let heights = parts.iter().flatten().chain(&points).map(|point| point[1]).chain([bias]);
    let mut scene = Scene::new(frame(x, Range::around(heights).padded(0.1)));
    let inks = [Ink::Orange, Ink::Purple, Ink::Gold, Ink::Indigo, Ink::Brown, Ink::Sky];
    for (hidden, part) in parts.into_iter().enumerate() {
        let (ink, at) = (inks[hidden % inks.len()], part[part.len() * (2 * hidden + 3) / (2 * last.inputs + 4)]);
        let weight = Names::of(&model.layers, index).weight().at(hidden).among(unit, last.units);
        scene.label(
            at,
            weight.label() + &Names::of(&model.layers, index - 1).output(hidden).label(),
            ink,
            [0.0, at[1]],
        );
        scene.path(part, Stroke::new(ink, 1.6));
    }
    let offset = moment.conventions.offset;
    let constant = if offset.input() < 0.0 { "−" } else { "" }.to_owned() + &offset.symbol().label();
    scene.path([[x.low(), bias], [x.high(), bias]], Stroke::new(Ink::Muted, 1.4).dashed());
    scene.label([x.at(0.95), bias], constant, Ink::Muted, [0.0, 1.0]);
    scene.path(sum, Stroke::new(SIGNAL, 3.2));
    scene.markers(points, Marker::class(0, 200));
    scene
}

/// On the curve, a point's height is its target.
pub fn react(model: &Backprop, gesture: &Gesture, followed: usize) -> Option<Reaction> {
    let (data, [low, high]) = (&model.data, model.output_layer().activation.bounds());
    let targets = |row: usize, height: f64| {
        let mut targets = data.targets.row(row.min(data.rows() - 1)).to_vec();
        targets[followed] = height.clamp(low, high);
        targets
    };
    if gesture.tool == DRAW {
        return draw(data, gesture, targets);
    }
    let [input, height] = gesture.frame.snap(gesture.at);
    plane::apply_tool(
        gesture,
        data.rows(),
        || vec![input],
        |row| Some(Reaction::set_row(row, &[input], &targets(row, height))),
    )
}

/// A stroke replaces the points that it passes over with evenly spaced ones on itself.
fn draw(data: &Data, gesture: &Gesture, targets: impl Fn(usize, f64) -> Vec<f64>) -> Option<Reaction> {
    let ([_, from], to) = (gesture.trail?, gesture.at);
    let swept = from[0].min(to[0])..=from[0].max(to[0]);
    let mut rows: Vec<(f64, Vec<f64>)> = (0..data.rows())
        .map(|row| (data.inputs.row(row)[0], data.targets.row(row).to_vec()))
        .filter(|(input, _)| !swept.contains(input))
        .collect();
    for input in gesture.frame.x.round_values(DRAWN_POINTS).filter(|input| swept.contains(input) && from[0] != to[0]) {
        let height = from[1] + (to[1] - from[1]) * (input - from[0]) / (to[0] - from[0]);
        let decimals = 3 - libm::log10(gesture.frame.y.span()).floor() as i32;
        rows.push((gesture.frame.snap([input, 0.0])[0], targets(usize::MAX, round_to(height, decimals))));
    }
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let drawn = Data {
        inputs: Matrix::from_fn(rows.len(), 1, |row, _| rows[row].0),
        targets: Matrix::from_fn(rows.len(), data.targets.width(), |row, unit| rows[row].1[unit]),
        ..Data::default()
    };
    (!rows.is_empty() && drawn != *data).then(|| Reaction::Restart(drawn, Default::default()))
}
