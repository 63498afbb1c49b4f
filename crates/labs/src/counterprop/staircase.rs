//! With one input: the table as a staircase against the samples of the function.

use chalknet_core::{
    board::Moment,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
};

use super::{
    model::{Counterprop, Stage},
    recall::Lookup,
    settings::Recall,
    working::{INSTAR, OUTSTAR, instar},
};
use crate::{
    plane::{self, ROW},
    prototypes::scatter::{self, MOST_LABELS, UNIT},
};

pub const BLEND: Ink = Ink::Orange;
const SAMPLES: usize = 600;

pub fn scene(model: &Counterprop, output: usize, moment: &Moment) -> Scene {
    let (data, layer) = (&model.data, &model.layer);
    let entry = |unit| [layer.weights.row(unit)[0], model.outstars.row(unit)[output]];
    let mut entries: Vec<Point> = (0..layer.units()).map(entry).collect();
    let [x, y] = [(0, model.ranges[0]), (1, model.target_ranges[output])].map(|(axis, data)| {
        Range::around(entries.iter().map(|entry| entry[axis]).chain([data.low(), data.high()])).padded(0.1)
    });
    // The instars are marked along the bottom.
    let y = Range::new(y.at(-0.08), y.high());
    let names = [model.input_label(0, moment), model.output_label(output, "d", moment)];
    let mut scene = Scene::new(moment.frame(Frame::chart(x, y, [Ticks::Plain; 2]).named(names)));
    let Frame { x, y, .. } = scene.frame;

    let point = |row| [data.inputs.row(row)[0], data.targets.row(row)[output]];
    let rows = scatter::rows_drawn(data.rows(), layer, moment);
    model.draw_sample(&mut scene, &point, moment);
    let dot = model.dot();
    scene.markers(rows.iter().map(|row| point(*row)), Marker { radius: 0.75 * dot.radius, opacity: 0.7, ..dot });
    rows.iter().for_each(|row| scene.handle(point(*row), ROW, *row));

    let winner = model.winner.filter(|_| !moment.racing);
    if let Some((sample, winner)) = model.sample.zip(winner) {
        let ([input, target], [place, height]) = (point(sample), entries[winner]);
        let from = match model.stage {
            _ if moment.phase.is_some() => [place, height],
            Stage::Competitive => [model.instar_move.from[0], height],
            Stage::Outstar => [place, model.outstar_move.from[output]],
        };
        let corner = if model.stage == Stage::Competitive { [input, from[1]] } else { [from[0], target] };
        scene.path([[input, target], corner, from], scatter::tie_line());
        if moment.phase.is_none() {
            entries[winner] = scatter::draw_move(&mut scene, [from, entries[winner]], model.marker(winner), moment);
        }
    }

    let (treads, is_blended) = (treads(&entries, x), model.settings.recall == Recall::Interpolate);
    let borders = treads[1..].iter().map(|[[border, _], _]| [[*border, y.low()], [*border, y.high()]]);
    scene.segments(borders, Stroke::new(INSTAR, 1.0).faded(0.45));
    let stroke = Stroke::new(OUTSTAR, if is_blended { 1.5 } else { 3.0 });
    scene.path(treads.iter().flatten().copied(), Stroke::new(OUTSTAR, 1.0).faded(0.5));
    scene.segments(treads, stroke.faded(if is_blended { 0.5 } else { 1.0 }));
    let mut lookup = Lookup::new(model);
    if is_blended {
        let mut places: Vec<f64> = (0..=SAMPLES).map(|at| x.at(at as f64 / SAMPLES as f64)).collect();
        places.extend(layer.weights.values());
        places.sort_by(f64::total_cmp);
        let curve = places.into_iter().map(|x| [x, lookup.find(&[x], Recall::Interpolate).output(output)]);
        scene.path(curve, Stroke::new(BLEND, 3.0));
    }
    scene.markers(entries.iter().map(|entry| [entry[0], y.at(0.015)]), Marker::solid(Shape::Triangle, INSTAR, 6.0));
    for (unit, &at) in entries.iter().enumerate() {
        scene.markers([at], model.marker(unit));
        scene.handle(at, UNIT, unit);
    }
    let mut labelled: Vec<f64> = Vec::new();
    for unit in winner.into_iter().chain((0..entries.len()).filter(|_| entries.len() <= MOST_LABELS)) {
        let place = entries[unit][0];
        if labelled.iter().all(|other| (other - place).abs() / x.span() * moment.size[0] > 28.0) {
            scene.centred([place, y.at(0.015 + 20.0 / moment.size[1])], instar(unit).label(), INSTAR, 16.0);
            labelled.push(place);
        }
    }
    if let Some(probe) = moment.probe {
        let answer = lookup.find(probe, model.settings.recall).output(output);
        plane::draw_probe(&mut scene, [probe[0], answer], moment.conventions.show(answer));
    }
    scene
}

/// From left to right, each reaching half-way to its neighbours. Of entries in one place, the first wins.
pub fn treads(entries: &[Point], x: Range) -> Vec<[Point; 2]> {
    let mut sorted = entries.to_vec();
    sorted.sort_by(|one, other| one[0].total_cmp(&other[0]));
    sorted.dedup_by_key(|entry| entry[0]);
    let middles = sorted.windows(2).map(|pair| (pair[0][0] + pair[1][0]) / 2.0);
    let edges: Vec<f64> = [x.low()].into_iter().chain(middles).chain([x.high()]).collect();
    sorted.iter().zip(edges.windows(2)).map(|(entry, ends)| [[ends[0], entry[1]], [ends[1], entry[1]]]).collect()
}
