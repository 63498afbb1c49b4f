//! With two inputs: the table as a mosaic, and the samples over it on the same scale of colour.

use chalknet_core::{
    board::{Key, Moment},
    number::show,
    scene::{Field, Frame, Ink, Mark, Marker, Point, Range, Scene, Shading, Shape, Stroke, Ticks},
    text,
};

use super::{
    model::{Counterprop, Stage},
    recall::Lookup,
    settings::Recall,
    working::{INSTAR, instar},
};
use crate::{
    plane::{self, ROW, point},
    prototypes::scatter::{self, MOST_LABELS, UNIT},
    voronoi::Voronoi,
};

/// The opacity of the highest and lowest targets.
const STRENGTH: f64 = 0.8;
/// The samples are drawn in this many shades on each side of the middle.
const SHADES: i32 = 8;

pub fn legend(model: &Counterprop) -> Vec<Key> {
    let names = match &model.target_ranges[..] {
        [range] => {
            [range.high(), range.low()].map(|value| show(value, 2)).map(|value| text!("d = {value}", "d = {value}"))
        }
        _ => [text!("highest target", "期望输出最大值"), text!("lowest target", "期望输出最小值")],
    };
    [Ink::POSITIVE, Ink::NEGATIVE].into_iter().zip(names).map(|(ink, name)| Key::new("■", ink, name)).collect()
}

pub fn scene(model: &Counterprop, output: usize, moment: &Moment) -> Scene {
    let (data, layer) = (&model.data, &model.layer);
    let mut units: Vec<Point> = layer.weights.rows().map(point).collect();
    let [x, y] = [0, 1].map(|axis| {
        let data = model.ranges[axis];
        Range::around(units.iter().map(|unit| unit[axis]).chain([data.low(), data.high()])).padded(0.05)
    });
    let frame = Frame::chart(x, y, [Ticks::Plain; 2]).named([0, 1].map(|input| model.input_label(input, moment)));
    let is_even = layer.scale.is_none() && (0.2..5.0).contains(&(x.span() / y.span()));
    let mut scene = Scene::new(moment.frame(if is_even { frame.filling(moment.size) } else { frame }));
    let signed = |value| (2.0 * model.target_ranges[output].share(value) - 1.0).clamp(-1.0, 1.0);

    let (cells, mut lookup) =
        (Voronoi::new(&units, [layer.spread(0), layer.spread(1)], &scene.frame), Lookup::new(model));
    if model.settings.recall == Recall::Winner {
        cells.fill(&mut scene, |unit| {
            let level = signed(model.outstars.row(unit)[output]);
            (Ink::of_sign(level), STRENGTH * level.abs())
        });
    } else {
        let work = if moment.racing { 1_500_000 } else { 12_000_000 };
        let side = (work / (60 + 2 * layer.units() * (1 + model.settings.winners))).isqrt().clamp(24, 200);
        let Frame { x, y, .. } = scene.frame;
        let level = |at: &[f64]| signed(lookup.find(at, Recall::Interpolate).output(output)) as f32;
        let values = Field::centres(x, y, side, side).chunks(2).map(level).collect();
        let field = Field::cells(x, y, side, values, Shading::BY_SIGN);
        scene.marks.push(Mark::Field(Field { opacity: STRENGTH, smooth: true, ..field }));
    }
    scene.segments(cells.borders.iter().map(|(ends, _)| *ends), Stroke::new(Ink::Text, 1.0).faded(0.3));

    let (rows, place) = (scatter::rows_drawn(data.rows(), layer, moment), |row| point(data.inputs.row(row)));
    model.draw_sample(&mut scene, &place, moment);
    let dot = Marker::hollow(Shape::Circle, Ink::Muted, model.dot().radius);
    scene.markers(rows.iter().map(|row| place(*row)), Marker { outline: None, radius: dot.radius + 0.8, ..dot });
    for shade in -SHADES..=SHADES {
        let level = f64::from(shade) / f64::from(SHADES);
        let has_shade =
            |row: &&usize| (signed(data.targets.row(**row)[output]) * f64::from(SHADES)).round() as i32 == shade;
        let tint = Marker { fill: Some(Ink::of_sign(level)), outline: None, opacity: STRENGTH * level.abs(), ..dot };
        scene.markers(rows.iter().filter(has_shade).map(|row| place(*row)), tint);
    }
    if model.dot().outline.is_some() {
        scene.markers(rows.iter().map(|row| place(*row)), Marker { fill: None, opacity: 0.35, ..dot });
    }
    rows.iter().for_each(|row| scene.handle(place(*row), ROW, *row));

    let (winner, marker) =
        (model.winner.filter(|_| !moment.racing), |unit| Marker { fill: Some(INSTAR), ..model.marker(unit) });
    if let Some((sample, winner)) = model.sample.zip(winner) {
        let has_moved = moment.phase.is_none() && model.stage == Stage::Competitive;
        let from = if has_moved { point(&model.instar_move.from) } else { units[winner] };
        scene.path([place(sample), from], scatter::tie_line());
        if has_moved {
            units[winner] = scatter::draw_move(&mut scene, [from, units[winner]], marker(winner), moment);
        }
    }
    for (unit, &at) in units.iter().enumerate() {
        scene.markers([at], marker(unit));
        scene.handle(at, UNIT, unit);
        if units.len() <= MOST_LABELS || winner == Some(unit) {
            scene.label(at, instar(unit).label(), INSTAR, [1.0, 1.0]);
        }
    }
    if let Some(probe) = moment.probe {
        let found = lookup.find(probe, model.settings.recall);
        scene.segments(found.parts.iter().map(|part| [point(probe), units[part.unit]]), scatter::tie_line());
        plane::draw_probe(&mut scene, point(probe), moment.conventions.show(found.output(output)));
    }
    scene
}
