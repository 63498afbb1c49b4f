//! Inside each unit of the diagram, its own output: over the plane for two inputs, and as a curve for one.

use chalknet_core::{
    board::Moment,
    matrix::largest_size,
    model::Model,
    scene::{Field, Frame, Ink, Mark, Range, Scene, Shading, Stroke},
};

use super::{layout::Layout, map};
use crate::backprop::{activation::Activation, model::Backprop, names::SIGNAL};

/// Samples each way.
const SIDE: usize = 20;

pub fn are_drawn(model: &Backprop, layout: &Layout, moment: &Moment) -> bool {
    !layout.is_numbered
        && model.input_width() <= 2
        && layout.radius >= 5.0
        && map::affordable(model, moment) >= SIDE * SIDE
}

/// Brings the outputs of a unit in `column` to between −1 and 1.
fn signed(model: &Backprop, column: usize, outputs: Vec<f64>) -> Vec<f32> {
    let largest = largest_size(&outputs).max(1e-9);
    let signed = |output: &f64| match column.checked_sub(1).map(|layer| model.layers[layer].activation) {
        _ if column == model.layers.len() => model.classes.signed(*output),
        Some(Activation::Logistic) => 2.0 * output - 1.0,
        Some(Activation::Tanh | Activation::Bipolar) => *output,
        _ => output / largest,
    };
    outputs.iter().map(|output| signed(output).clamp(-1.0, 1.0) as f32).collect()
}

pub fn draw(scene: &mut Scene, model: &Backprop, layout: &Layout) {
    let inputs = if model.input_width() == 2 {
        let Frame { x, y, .. } = map::map_frame(model, [400.0; 2], None);
        Field::centres(x, y, SIDE, SIDE)
    } else {
        let range = Range::around(model.data.inputs.values().iter().copied());
        (0..=SIDE).map(|at| range.at(at as f64 / SIDE as f64)).collect()
    };
    let mut maps: Vec<Vec<Vec<f64>>> =
        layout.columns.iter().map(|column| vec![Vec::new(); column.units.len()]).collect();
    model.evaluator().evaluate(&inputs, |inputs, signals, rows| {
        let outputs = [inputs].into_iter().chain(signals.iter().map(|signals| &signals.outputs));
        for ((maps, column), outputs) in maps.iter_mut().zip(&layout.columns).zip(outputs) {
            for (map, (unit, _)) in maps.iter_mut().zip(&column.units) {
                map.extend((0..rows).map(|row| outputs.row(row)[*unit]));
            }
        }
    });
    for (index, (maps, column)) in maps.into_iter().zip(&layout.columns).enumerate() {
        for (outputs, (_, at)) in maps.into_iter().zip(&column.units) {
            let ([x, y], values) = (
                at.map(|centre| Range::new(centre - layout.radius, centre + layout.radius)),
                signed(model, index, outputs),
            );
            if model.input_width() == 2 {
                scene.marks.push(Mark::Field(Field {
                    opacity: 0.8,
                    smooth: true,
                    ..Field::cells(x, y, SIDE, values, Shading::BY_SIGN)
                }));
            } else {
                let point =
                    |(at, value): (usize, &f32)| [x.at(at as f64 / SIDE as f64), y.at(0.5 + 0.42 * f64::from(*value))];
                scene.path(values.iter().enumerate().map(point), Stroke::new(SIGNAL, 1.5));
            }
            scene.path(Frame::bare(x, y).corners().into_iter().cycle().take(5), Stroke::new(Ink::Muted, 1.0));
        }
    }
}
