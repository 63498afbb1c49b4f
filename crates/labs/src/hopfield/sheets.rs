//! The patterns, state, weights, thresholds and grid size, to be typed.

use chalknet_core::{board::Reaction, data::Data, matrix::Matrix, settings::Offset, sheet::Sheet, text, trace::Symbol};

use super::{
    commands::{restart, set_state},
    model::Hopfield,
};
use crate::pixels::stretched;

/// Typing one weight writes the whole matrix into the experiment, so a larger one is read-only.
const MOST_UNITS_TYPED: usize = 64;

pub fn all(model: &Hopfield, offset: Offset) -> Vec<Sheet<'_>> {
    let count = model.data.rows();
    let patterns =
        Sheet { title: text!("Stored patterns ({count})", "存储的模式（{count}）"), ..Sheet::data(&model.data) };
    vec![patterns, state(model, offset), weights(model), grid(model)]
}

fn state(model: &Hopfield, offset: Offset) -> Sheet<'_> {
    let read = move |unit: usize, column| {
        if column == 0 { model.state.values()[unit] } else { offset.convert(model.thresholds[unit]) }
    };
    let with = |values: &[f64], unit: usize, value| [&values[..unit], &[value], &values[unit + 1..]].concat();
    Sheet::new("state", text!("State and thresholds", "状态与阈值"), [model.units(), 2], read)
        .columns_named(move |column| if column == 0 { Symbol::new("x") } else { offset.symbol() })
        .writing(move |unit, column, value| match column {
            0 => Ok(set_state(model, with(model.state.values(), unit, value))),
            _ => Ok(Reaction::set_part("thresholds", with(&model.thresholds, unit, offset.convert(value)).into())),
        })
}

fn weights(model: &Hopfield) -> Sheet<'_> {
    let sheet = Sheet::new("weights", text!("Weights W", "权矩阵 W"), [model.units(); 2], |to, from| {
        model.weights.get(to, from)
    })
    .rows_named(|to| Symbol::vector("W").at(to));
    if model.units() > MOST_UNITS_TYPED {
        return sheet;
    }
    sheet.writing(|to, from, value| {
        Ok(Reaction::set_part("weights", model.weights.matrix().with(to, from, value).to_json()))
    })
}

fn grid(model: &Hopfield) -> Sheet<'_> {
    let names = |side| if side == 0 { text!("rows", "行数") } else { text!("columns", "列数") };
    Sheet::counts("grid", text!("Grid size", "网格大小"), model.grid().to_vec(), names, |side, cells| {
        resize(model, side, cells)
    })
}

/// Stretches the patterns and the state onto the new grid. Typed weights keep the entries that still fit.
fn resize(model: &Hopfield, side: usize, cells: usize) -> Reaction {
    let (old, mut new) = (model.grid(), model.grid());
    new[side] = cells;
    let (units, inputs) = (new[0] * new[1], stretched(&model.data.inputs, old, new));

    let kept = |to: usize, from: usize| if to.max(from) < model.units() { model.weights.get(to, from) } else { 0.0 };
    let weights = (model.weights.is_typed() && units <= MOST_UNITS_TYPED).then(|| Matrix::from_fn(units, units, kept));
    let thresholds: Vec<f64> = (0..units).map(|unit| model.thresholds.get(unit).copied().unwrap_or(0.0)).collect();
    let state = stretched(&Matrix::new(1, model.units(), model.state.values().to_vec()), old, new).values().to_vec();
    restart(
        Data { inputs, targets: model.data.targets.clone(), grid: Some(new), names: Default::default() },
        state,
        weights,
        &thresholds,
    )
}
