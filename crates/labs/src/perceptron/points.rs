//! The rows as points, in whichever space a layer sees them.

use std::collections::BTreeMap;

use chalknet_core::{
    Text,
    board::Moment,
    matrix::Matrix,
    model::Model,
    number::{abridge, show, show_vector},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks, cut},
    trace::Symbol,
};

use super::{
    layers::Layer,
    model::{Perceptron, net_input},
    separability::side_of,
    working::{followed, unit_ink},
};
use crate::plane;

const MOST_RINGED: usize = 200;

/// A class has one bit per unit, set where the target is low.
pub fn class_of(targets: &[f64]) -> usize {
    targets.iter().enumerate().map(|(unit, target)| usize::from(*target != 1.0) << unit).sum()
}

pub fn target_of(model: &Perceptron, class: usize) -> Vec<f64> {
    (0..model.units()).map(|unit| if class >> unit & 1 == 1 { model.settings.states.low() } else { 1.0 }).collect()
}

pub fn class_name(model: &Perceptron, class: usize) -> Text {
    target_name(&target_of(model, class))
}

pub fn target_name(targets: &[f64]) -> Text {
    Text::neutral(if let [target] = targets { format!("d = {}", show(*target, 0)) } else { show_vector(targets, 0) })
}

impl Perceptron {
    pub fn inputs_of(&self, layer: Layer) -> &Matrix {
        if layer == Layer::Hidden { &self.data.inputs } else { &self.seen.inputs }
    }

    pub fn axis_name(&self, layer: Layer, axis: usize) -> String {
        Symbol::new(if layer == self.first_layer() { "x" } else { "y" }).at(axis).label()
    }

    /// A layer's weights, part of the way through their last move.
    pub fn eased(&self, layer: Layer, moment: &Moment) -> Matrix {
        let mut eased = self.layer(layer).clone();
        if layer == Layer::Output && self.has_just_moved && !moment.racing && moment.ease < 1.0 {
            let pairs = eased.values_mut().iter_mut().zip(self.ghosts[0].values());
            pairs.for_each(|(new, old)| *new = old + (*new - old) * moment.ease);
        }
        eased
    }

    /// The input being tried, as `layer` sees it, and its answer.
    pub fn tried(&self, layer: Layer, moment: &Moment) -> Option<(Vec<f64>, String)> {
        let input = moment.probe?;
        let outputs = self.probe(input, None).ok()?;
        let answer = if let [output] = outputs[..] { show(output, 0) } else { show_vector(&outputs, 0) };
        let hidden = self.hidden.rows().map(|weights| self.settings.output(net_input(weights, input)));
        Some((if layer == self.first_layer() { input.to_vec() } else { hidden.collect() }, format!("𝑜 = {answer}")))
    }
}

/// Draws each row at its point, hollow if it `is_behind` something, and ringed if it is misclassified.
pub fn draw(
    scene: &mut Scene,
    model: &Perceptron,
    layer: Layer,
    points: &[Point],
    is_behind: &dyn Fn(usize) -> bool,
    moment: &Moment,
) {
    let is_input = layer == model.first_layer();
    let corners = if is_input { BTreeMap::new() } else { rows_by_corner(model) };
    let count = if is_input { points.len() } else { corners.len() };
    let (radius, current) = (Marker::class(0, count).radius, plane::current(model.sample.as_slice(), moment));
    if points.len() <= MOST_RINGED {
        let ring = Marker { fill: None, opacity: 0.8, ..Marker::hollow(Shape::Circle, Ink::Text, radius + 5.0) };
        scene.markers(model.wrong_rows().map(|row| points[row]), ring);
    }
    let class_at = |row: usize| class_of(model.data.targets.row(row));
    if is_input {
        plane::draw_rows_or_sample(scene, points, class_at, current, moment);
        let behind: Vec<usize> = plane::drawn_rows(count, moment).filter(|row| is_behind(*row)).collect();
        for class in 0..1 << model.units() {
            let rows = behind.iter().filter(|row| class_at(**row) == class);
            scene.markers(rows.map(|row| points[*row]), marker(class, radius, true));
        }
        return;
    }
    scene.markers(current.iter().map(|row| points[*row]), Marker::halo(radius + 8.0));
    let middle = plane::centre(&scene.frame);
    for rows in corners.values() {
        let at = points[rows[0]];
        // Classes that share a corner are drawn one within another.
        let classes = (0..1 << model.units()).filter(|class| rows.iter().any(|row| class_at(*row) == *class));
        for (within, class) in classes.enumerate() {
            scene.markers([at], marker(class, radius / (1.0 + 0.8 * within as f64), is_behind(rows[0])));
        }
        if points.len() <= 8 {
            let name = |row: Option<&usize>| row.map_or("…".to_owned(), |row| Symbol::vector("Y").at(*row).label());
            let names: Vec<String> = abridge(rows, 3).map(name).collect();
            scene.label(at, names.join(", "), Ink::Text, [at[0] - middle[0], at[1] - middle[1]]);
        }
    }
}

fn marker(class: usize, radius: f64, is_hollow: bool) -> Marker {
    (if is_hollow { Marker::hollow } else { Marker::solid })(Shape::of_class(class), Ink::class(class), radius)
}

fn rows_by_corner(model: &Perceptron) -> BTreeMap<usize, Vec<usize>> {
    let mut corners = BTreeMap::<_, Vec<_>>::new();
    for (row, outputs) in model.seen.inputs.rows().enumerate() {
        corners.entry(class_of(outputs)).or_default().push(row);
    }
    corners
}

/// The two hulls that share a point, which is why no line works.
pub fn draw_overlap(scene: &mut Scene, model: &Perceptron, project: &dyn Fn(&[f64]) -> Point) {
    let Some(overlap) = model.separability.overlap() else { return };
    for rows in &overlap.sides {
        let ink = if model.units() == 1 { Ink::class(side_of(&model.data, rows[0], 0)) } else { Ink::Muted };
        let corners: Vec<Point> = rows.iter().map(|row| project(model.seen.inputs.row(*row))).collect();
        let pairs = (0..corners.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        scene.segments(pairs.map(|pair| pair.map(|at| corners[at])), Stroke::new(ink, 2.0));
    }
    let at = project(&overlap.meeting);
    scene.markers([at], Marker::solid(Shape::Diamond, Ink::Text, 5.0));
    scene.label(at, show_vector(&overlap.meeting, 2), Ink::Text, [1.0, -0.3]);
}

/// The picture that needs no geometry.
pub fn nets_by_row(model: &Perceptron, moment: &Moment) -> Scene {
    let unit = followed(model, Layer::Output, moment.conventions);
    let weights = model.eased(Layer::Output, moment);
    let nets = model.seen.inputs.rows().map(|input| net_input(weights.row(unit), input));
    let points: Vec<Point> = nets.enumerate().map(|(row, net)| [row as f64 + 1.0, net]).collect();
    let reach = points.iter().fold(0.0, |reach, [_, net]| net.abs().max(reach));
    let (x, y) = (Range::new(0.0, points.len() as f64 + 1.0), Range::new(-reach, reach).padded(0.12));
    let mut frame = Frame::chart(x, y, [Ticks::Whole, Ticks::Plain]);
    frame.axes.iter_mut().for_each(|[_, upright]| upright.name = "net".to_owned());
    let mut scene = Scene::new(frame);
    for (class, side) in [1.0, -1.0].into_iter().enumerate() {
        scene.region(cut(&scene.frame.corners(), |at| side * at[1]), Ink::class(class), 0.11);
    }
    let ink = unit_ink(model, Layer::Output, unit);
    scene.path([[x.low(), 0.0], [x.high(), 0.0]], Stroke::new(ink, 2.6));
    plane::draw_rows_or_sample(
        &mut scene,
        &points,
        |row| side_of(&model.data, row, unit),
        model.sample.as_slice(),
        moment,
    );
    scene.handles.clear();
    scene
}
