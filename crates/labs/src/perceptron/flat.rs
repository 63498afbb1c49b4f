//! A layer with two inputs: its points, its lines and the regions that they cut out.

use chalknet_core::{
    board::{Button, Gesture, Moment, Reaction},
    matrix::{Matrix, length},
    scene::{Frame, Ink, Point, Scene, cut},
};

use super::{
    layers::Layer,
    lines,
    model::{Perceptron, net_input},
    points,
};
use crate::plane::{self, point};

pub fn scene(model: &Perceptron, layer: Layer, moment: &Moment) -> Scene {
    let places: Vec<Point> = model.inputs_of(layer).rows().map(point).collect();
    let (tried, is_input) = (model.tried(layer, moment), layer == model.first_layer());
    let frame = if is_input {
        let others = [[0.0; 2]].into_iter().chain(tried.as_ref().map(|(at, _)| point(at)));
        plane::frame_around(places.iter().copied().chain(others), if places.len() < 12 { 0.4 } else { 0.12 })
    } else {
        plane::frame_around([[model.settings.states.low(); 2], [1.0; 2]].into_iter(), 0.4)
    };
    let frame = frame.named([0, 1].map(|axis| model.axis_name(layer, axis)));
    let mut scene = Scene::new(moment.frame(frame.filling(moment.size)));

    let eased = model.eased(layer, moment);
    for (corners, mut outputs) in cells(model, &scene.frame, &eased) {
        if layer == Layer::Hidden {
            outputs = model.weights.rows().map(|weights| model.settings.output(net_input(weights, &outputs))).collect();
        }
        scene.region(corners, Ink::class(points::class_of(&outputs)), 0.11);
    }
    if layer == Layer::Output {
        points::draw_overlap(&mut scene, model, &point);
    }
    for (unit, weights) in eased.rows().enumerate() {
        match layer {
            Layer::Output => lines::draw_output(&mut scene, model, unit, weights, moment),
            Layer::Hidden => lines::draw_hidden(&mut scene, model, unit, moment),
        }
    }
    points::draw(&mut scene, model, layer, &places, &|_| false, moment);
    if let Some((at, answer)) = tried {
        plane::draw_probe(&mut scene, point(&at), answer);
    }
    scene
}

/// The convex pieces into which a layer's lines cut the frame, each with the layer's outputs there.
fn cells(model: &Perceptron, frame: &Frame, layer: &Matrix) -> Vec<(Vec<Point>, Vec<f64>)> {
    let mut cells = vec![(frame.corners().to_vec(), Vec::new())];
    for weights in layer.rows() {
        let has_line = length(&weights[1..]) > 0.0;
        let sides = if has_line { vec![1.0, -1.0] } else { vec![-weights[0]] };
        let piece = |(corners, outputs): &(Vec<Point>, Vec<f64>), side: f64| {
            let corners = cut(corners, |at| side * net_input(weights, &at));
            (corners.len() > 2).then(|| (corners, [outputs, &[model.settings.output(side)][..]].concat()))
        };
        cells = cells.iter().flat_map(|cell| sides.iter().filter_map(|side| piece(cell, *side))).collect();
    }
    cells
}

pub fn react(model: &Perceptron, gesture: &Gesture) -> Option<Reaction> {
    let line = gesture.held.filter(|held| lines::is_handle(held.kind));
    let is_pen = gesture.tool.starts_with(lines::PEN);
    match line {
        _ if is_pen => lines::stroke(model, gesture),
        Some(held) if gesture.tool == Button::ERASE && gesture.trail.is_none() => model.remove_hidden(held.index),
        _ if plane::dragged_part(gesture).is_some() => lines::drag(model, model.first_layer(), gesture),
        _ => plane::react(gesture, &model.data, |class| points::target_of(model, class)),
    }
}
