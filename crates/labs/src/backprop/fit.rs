//! What the network has learned, over the data: a decision map, a fitted curve, or outputs against targets.

use chalknet_core::{
    board::Moment,
    model::Model,
    number::show_vector,
    scene::{Field, Frame, Ink, Mark, Marker, Point, Range, Scene, Shading, Shape, Stroke},
    trace::Symbol,
};

use super::{model::Backprop, names::SIGNAL, network, working::shown_slot};
use crate::plane::{self, point};

/// The finest map has one sample to this many pixels each way.
const PIXELS_PER_SAMPLE: f64 = 4.0;

/// How many inputs can be tried for one picture.
pub fn affordable(model: &Backprop, moment: &Moment) -> usize {
    let nanoseconds = if moment.racing { 1_500_000 } else { 5_000_000 };
    (nanoseconds / network::forward_work(&model.layers)).max(36)
}

fn followed(model: &Backprop, moment: &Moment) -> usize {
    moment.conventions.followed(model.layers.len() - 1, model.output_layer().units)
}

fn outputs(model: &Backprop, inputs: &[f64]) -> Vec<f64> {
    model.probe_many(inputs).unwrap_or_default()
}

/// The region that the map covers. Inputs of very different sizes each get their own scale.
pub fn map_frame(model: &Backprop, size: [f64; 2], probe: Option<Point>) -> Frame {
    let margin = if model.data.rows() < 12 { 0.25 } else { 0.06 };
    let frame = plane::frame_around(model.data.inputs.rows().map(point).chain(probe), margin);
    if (0.25..4.0).contains(&(frame.x.span() / frame.y.span())) {
        frame.filling(size)
    } else {
        Frame { square: false, ..frame }
    }
}

pub fn map(model: &Backprop, moment: &Moment) -> Scene {
    let mut scene = Scene::new(moment.frame(map_frame(model, moment.size, moment.probe.map(point))));
    let (&Frame { x, y, .. }, classes, unit) = (&scene.frame, &model.classes, followed(model, moment));
    let pixels = (moment.size[0] * moment.size[1] / affordable(model, moment) as f64).sqrt().max(PIXELS_PER_SAMPLE);
    let [columns, rows] = moment.size.map(|side| ((side / pixels) as usize).max(2));
    let outputs = outputs(model, &Field::centres(x, y, columns, rows));
    let cells = || outputs.chunks_exact(model.output_layer().units);

    let mut field = Field { opacity: 0.36, smooth: true, ..Field::cells(x, y, columns, Vec::new(), Shading::BY_SIGN) };
    if classes.is_one_of_many {
        field.shading = Shading::Classes(cells().map(|outputs| classes.class(outputs, 0) as u8).collect());
        field.values = cells().map(|outputs| (lead(outputs) / (classes.high - classes.low)).sqrt() as f32).collect();
    } else {
        field.values = cells().map(|outputs| classes.signed(outputs[unit]) as f32).collect();
        scene.marks.push(Mark::Segments(field.contour(0.0), Stroke::new(Ink::Text, 1.4).faded(0.75)));
    }
    scene.marks.push(Mark::Field(field));
    let points: Vec<Point> = model.data.inputs.rows().map(point).collect();
    draw_rows(&mut scene, model, &points, |row| classes.class(model.data.targets.row(row), unit), moment);
    if let Some(probe) = moment.probe {
        plane::draw_probe(&mut scene, point(probe), answer(&self::outputs(model, probe), moment));
    }
    scene
}

/// How far the highest output is above the next.
fn lead(outputs: &[f64]) -> f64 {
    let [first, second] = outputs
        .iter()
        .fold([f64::MIN; 2], |[first, second], output| [first.max(*output), second.max(first.min(*output))]);
    first - second
}

fn answer(outputs: &[f64], moment: &Moment) -> String {
    match outputs {
        [output] => format!("𝑜 = {}", moment.conventions.show(*output)),
        _ => format!("𝑜 = {}", show_vector(outputs, 2)),
    }
}

fn draw_rows(
    scene: &mut Scene,
    model: &Backprop,
    points: &[Point],
    class_of: impl Fn(usize) -> usize,
    moment: &Moment,
) {
    let row = (model.pass.count > 0).then(|| model.pass.rows[shown_slot(&model.pass, moment.conventions.batch_row)]);
    plane::draw_rows(scene, points, class_of, plane::current(row.filter(|row| *row < points.len()).as_slice(), moment));
    let hole = Marker {
        outline: None,
        ..Marker::solid(Shape::Circle, Ink::Paper, 0.5 * Marker::class(0, points.len()).radius)
    };
    scene.markers(model.samples.test.iter().filter_map(|row| points.get(*row).copied()), hole);
}

pub fn curve(model: &Backprop, moment: &Moment) -> Scene {
    let (unit, units, data) = (followed(model, moment), model.output_layer().units, &model.data);
    let points: Vec<Point> =
        (0..data.rows()).map(|row| [data.inputs.row(row)[0], data.targets.row(row)[unit]]).collect();
    let probe = moment.probe.map(|probe| [probe[0], outputs(model, probe)[unit]]);
    let around =
        |axis: usize, margin| Range::around(points.iter().chain(&probe).map(|point| point[axis])).padded(margin);
    let x = moment.held.map_or(around(0, 0.08), |held| held.x);
    let count = affordable(model, moment).min(240);
    let inputs: Vec<f64> = (0..=count).map(|at| x.at(at as f64 / count as f64)).collect();
    let fitted: Vec<Point> = inputs
        .iter()
        .zip(outputs(model, &inputs).chunks_exact(units))
        .map(|(input, outputs)| [*input, outputs[unit]])
        .collect();

    // The picture draws back, by doubling, until most of the curve is in it.
    let mut heights = std::iter::successors(Some(around(1, 0.3)), |range| Some(range.padded(0.5))).take(80);
    let y = heights.find(|range| 4 * fitted.iter().filter(|point| range.contains(point[1])).count() >= 3 * count);
    let frame = Frame::bare(x, y.unwrap_or(around(1, 0.3))).named([Symbol::new("x").label(), "𝑑, 𝑜".to_owned()]);
    let mut scene = Scene::new(moment.frame(Frame { square: false, ..frame }));
    scene.path(fitted, Stroke::new(SIGNAL, 2.6));
    draw_rows(&mut scene, model, &points, |_| 0, moment);
    if let Some(at) = probe {
        plane::draw_probe(&mut scene, at, answer(&at[1..], moment));
    }
    scene
}

pub fn agreement(model: &Backprop, moment: &Moment) -> Scene {
    let (unit, data) = (followed(model, moment), &model.data);
    let rows = data.rows().min(affordable(model, moment));
    let fitted = outputs(model, &data.inputs.values()[..rows * model.input_width()]);
    let points: Vec<Point> =
        (0..rows).map(|row| [data.targets.row(row)[unit], fitted[row * data.targets.width() + unit]]).collect();
    let range = Range::around(points.iter().flatten().copied()).padded(0.1);
    let mut scene =
        Scene::new(Frame::bare(range, range).named(["d", "o"].map(|name| Symbol::new(name).at(unit).label())));
    scene.path([[range.low(); 2], [range.high(); 2]], Stroke::new(Ink::Muted, 1.2).dashed());
    draw_rows(&mut scene, model, &points, |row| model.classes.class(data.targets.row(row), unit), moment);
    scene.handles.clear();
    scene
}
