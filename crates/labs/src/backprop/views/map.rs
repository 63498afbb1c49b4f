//! What the network has learned, over the data: a decision map, or outputs against targets.

use chalknet_core::{
    board::Moment,
    model::Model,
    number::show_vector,
    scene::{Field, Frame, Ink, Mark, Marker, Point, Range, Scene, Shading, Shape, Stroke},
    trace::Symbol,
};

use crate::{
    backprop::{
        model::Backprop,
        network,
        settings::{self, Shown},
        working::shown_slot,
    },
    plane::{self, point},
};

/// The finest map has one sample to this many pixels each way.
const PIXELS_PER_SAMPLE: f64 = 4.0;

const GRADED_OPACITY: f64 = 0.75;

/// How many inputs can be tried for one picture.
pub fn affordable(model: &Backprop, moment: &Moment) -> usize {
    let nanoseconds = if moment.racing { 1_500_000 } else { 5_000_000 };
    (nanoseconds / (network::forward_work(&model.layers) + 8 * model.samples.features.len())).max(36)
}

pub fn followed(model: &Backprop, moment: &Moment) -> usize {
    moment.conventions.followed(model.layers.len() - 1, model.output_layer().units)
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
    let outputs = model.outputs(&Field::centres(x, y, columns, rows));
    let cells = || outputs.chunks_exact(model.output_layer().units);

    let mut field = Field {
        opacity: if classes.is_two_level { 0.36 } else { GRADED_OPACITY },
        smooth: true,
        ..Field::cells(x, y, columns, Vec::new(), Shading::BY_SIGN)
    };
    if classes.is_one_of_many {
        field.shading = Shading::Classes(cells().map(|outputs| classes.class(outputs, 0) as u8).collect());
        field.values = cells().map(|outputs| (lead(outputs) / (classes.high - classes.low)).sqrt() as f32).collect();
    } else {
        field.values = cells().map(|outputs| classes.signed(outputs[unit]) as f32).collect();
        if classes.is_two_level {
            scene.segments(field.contour(0.0), Stroke::new(Ink::Text, 1.4).faded(0.75));
        }
    }
    if moment.conventions.own::<Shown>().shading == settings::Shading::Crisp {
        field.values.iter_mut().for_each(|value| *value = value.signum());
    }
    scene.marks.push(Mark::Field(field));
    let points: Vec<Point> = model.data.inputs.rows().map(point).collect();
    if classes.is_two_level {
        draw_rows(&mut scene, model, &points, |row| classes.class(model.data.targets.row(row), unit), moment);
    } else {
        draw_graded_rows(&mut scene, model, &points, unit);
    }
    if let Some(probe) = moment.probe {
        plane::draw_probe(&mut scene, point(probe), answer(&model.outputs(probe), moment));
    }
    scene
}

/// Targets that are not classes are tinted as the map is, so a point that is fitted well all but vanishes into it.
fn draw_graded_rows(scene: &mut Scene, model: &Backprop, points: &[Point], unit: usize) {
    const GRADES: f64 = 8.0;
    let radius = Marker::class(0, points.len()).radius;
    let mut graded = vec![Vec::new(); 2 * GRADES as usize + 1];
    for (row, at) in points.iter().enumerate() {
        graded[(GRADES * (1.0 + model.classes.signed(model.data.targets.row(row)[unit]))).round() as usize].push(*at);
        scene.handle(*at, plane::ROW, row);
    }
    for (grade, points) in graded.into_iter().enumerate() {
        let signed = grade as f64 / GRADES - 1.0;
        let disc = |ink, radius| Marker { outline: None, ..Marker::solid(Shape::Circle, ink, radius) };
        scene.markers(points.iter().copied(), disc(Ink::Muted, radius + 0.8));
        scene.markers(points.iter().copied(), disc(Ink::Paper, radius));
        scene.markers(points, Marker { opacity: GRADED_OPACITY * signed.abs(), ..disc(Ink::of_sign(signed), radius) });
    }
    mark_test_rows(scene, model, points, Ink::Muted);
}

/// How far the highest output is above the next.
fn lead(outputs: &[f64]) -> f64 {
    let [first, second] = outputs
        .iter()
        .fold([f64::MIN; 2], |[first, second], output| [first.max(*output), second.max(first.min(*output))]);
    first - second
}

pub fn answer(outputs: &[f64], moment: &Moment) -> String {
    match outputs {
        [output] => format!("𝑜 = {}", moment.conventions.show(*output)),
        _ => format!("𝑜 = {}", show_vector(outputs, 2)),
    }
}

pub fn draw_rows(
    scene: &mut Scene,
    model: &Backprop,
    points: &[Point],
    class_of: impl Fn(usize) -> usize,
    moment: &Moment,
) {
    let row = presented_row(model, moment.conventions.batch_row).filter(|row| *row < points.len());
    plane::draw_rows(scene, points, class_of, plane::current(row.as_slice(), moment));
    mark_test_rows(scene, model, points, Ink::Paper);
}

pub fn presented_row(Backprop { pass, .. }: &Backprop, batch_row: usize) -> Option<usize> {
    (pass.count > 0).then(|| pass.rows[shown_slot(pass, batch_row)])
}

fn mark_test_rows(scene: &mut Scene, model: &Backprop, points: &[Point], ink: Ink) {
    let share = if ink == Ink::Paper { 0.5 } else { 0.3 };
    let dot =
        Marker { outline: None, ..Marker::solid(Shape::Circle, ink, share * Marker::class(0, points.len()).radius) };
    scene.markers(model.samples.test.iter().filter_map(|row| points.get(*row).copied()), dot);
}

pub fn agreement(model: &Backprop, moment: &Moment) -> Scene {
    let (unit, data) = (followed(model, moment), &model.data);
    let rows = data.rows().min(affordable(model, moment));
    let fitted = model.outputs(&data.inputs.values()[..rows * model.input_width()]);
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
