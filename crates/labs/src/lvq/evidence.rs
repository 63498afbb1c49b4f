//! Pictures that stay true however many inputs there are.

use chalknet_core::{
    board::Moment,
    scene::{Frame, Ink, Marker, Place, Point, Range, Scene, Stroke, Ticks},
    text,
};

use super::{model::Lvq, regions};
use crate::prototypes::{input_name, scatter};

const MOST_PROFILES: usize = 180;
const MOST_LEGS: usize = 2400;
const MOST_AXES: usize = 64;

/// Each row's distance to the nearest prototype of its class, against that to the nearest of any other.
pub fn margins(model: &Lvq, moment: &Moment) -> Scene {
    let mut search = model.layer.blank_search();
    let mut measure = |row: usize| {
        let winner = model.layer.search(model.data.inputs.row(row), &mut search);
        let mut least = [f64::INFINITY; 2];
        for (unit, square) in search.squares.iter().enumerate() {
            let side = usize::from(!model.is_right(row, unit));
            least[side] = least[side].min(*square);
        }
        (row, least.map(f64::sqrt), model.is_right(row, winner))
    };
    let rows = scatter::rows_drawn(model.data.rows(), &model.layer, moment);
    let mut measured: Vec<(usize, Point, bool)> = rows.iter().copied().chain(model.sample).map(&mut measure).collect();
    measured.sort_by_key(|(row, ..)| *row);
    let far = 1.08 * Range::around(measured.iter().flat_map(|(_, at, _)| *at).chain([0.0])).high();
    let (x, y) = (Range::new(0.0, far), Range::new(0.0, far));
    let names = [text!("distance to own class", "到本类原型的距离"), text!("to another class", "到其他类原型的距离")];
    let names = names.map(|name| name.then(&model.layer.scaled_note()).get(moment.language).to_owned());
    let frame = Frame::chart(x, y, [Ticks::Plain; 2]).named(names);
    let mut scene = Scene::new(frame);
    scene.region([[0.0, 0.0], [far, 0.0], [far, far]], Ink::Muted, 0.12);
    scene.path([[0.0, 0.0], [far, far]], Stroke::new(Ink::Text, 1.5));
    scene.words(
        [0.72 * far, 0.3 * far],
        text!("wrong", "分类错误").get(moment.language),
        Ink::Muted,
        15.0,
        Place::Centred,
    );

    // A class with no prototype is infinitely far, and is drawn at the edge.
    let point = |row| measured[measured.partition_point(|(each, ..)| *each < row)].1.map(|distance| distance.min(far));
    let wrong: Vec<usize> = measured.iter().filter(|(.., is_right)| !is_right).map(|(row, ..)| *row).collect();
    model.draw_rows(&mut scene, &rows, &wrong, &point, moment);
    scene
}

/// Parallel coordinates: each input runs from its least value at the bottom to its greatest at the top.
pub fn profiles(model: &Lvq, moment: &Moment) -> Scene {
    let (layer, axes) = (&model.layer, model.layer.width().min(MOST_AXES));
    let line = |vector: &[f64]| -> Vec<Point> {
        (0..axes).map(|input| [input as f64 + 1.0, model.ranges[input].share(vector[input])]).collect()
    };
    let prototypes: Vec<_> = layer.weights.rows().map(line).collect();
    let y = Range::around(prototypes.iter().flatten().map(|at| at[1]).chain([0.0, 1.0])).padded(if axes > 8 {
        0.13
    } else {
        0.09
    });
    let margin = (axes as f64 / 13.0).clamp(0.5, 0.95);
    let mut scene =
        Scene::new(Frame::chart(Range::new(1.0 - margin, axes as f64 + margin), y, [Ticks::Whole, Ticks::Plain]));
    let rows = scatter::rows_drawn(model.data.rows(), layer, moment);
    let most = MOST_PROFILES.min(MOST_LEGS / axes);
    for &row in rows.iter().step_by(rows.len().div_ceil(most)) {
        let ink = Ink::class(model.classes.of_row[row]);
        scene.path(line(model.data.inputs.row(row)), Stroke::new(ink, 1.0).faded(0.16));
    }
    if let Some(sample) = model.sample.filter(|_| !moment.racing) {
        let sample = line(model.data.inputs.row(sample));
        scene.path(sample.clone(), Stroke::new(Ink::Highlight, 8.0));
        scene.path(sample, scatter::tie_line());
    }
    let is_crowded = layer.units() * axes > 400;
    let stride = if moment.racing { (layer.units() * axes).div_ceil(MOST_LEGS / 2) } else { 1 };
    for (unit, points) in prototypes.into_iter().enumerate().step_by(stride) {
        let is_winner = model.winner == Some(unit) && !moment.racing;
        scene.path(points.clone(), Stroke::new(model.ink(unit), if is_crowded { 1.0 } else { 2.5 }));
        if is_winner {
            scene.label(points[axes - 1], model.symbol(unit).label(), model.ink(unit), [1.0, 0.0]);
        }
        if is_winner || !is_crowded {
            let radius = if is_winner { 7.0 } else { 4.0 };
            scene.markers(points, Marker { radius, ..regions::marker(model.class_of_unit[unit], 1) });
        }
    }
    for input in 0..axes.min(model.data.names.inputs.len()) {
        let (name, side) = (input_name(&model.data, input), if axes > 5 && input % 2 == 1 { 1.0 } else { -1.0 });
        // Many names take turns on two lines at each side.
        let inset = if axes > 8 && input % 4 >= 2 { 33.0 } else { 18.0 };
        let at = [input as f64 + 1.0, y.at(0.5 + (0.5 - inset / (moment.size[1] - 30.0).max(80.0)) * side)];
        scene.words(at, name.get(moment.language), Ink::Muted, 12.0, Place::Only([0.0, side]));
    }
    scene
}
