//! The worked calculation, written from the numbers that the step used. Vectors begin with the constant input and
//! the threshold, so no term is left unseen.

mod backward;
mod changes;
mod forward;
pub mod guards;
pub mod marquardt;

use chalknet_core::{
    settings::Offset,
    trace::{Stepped, Symbol, Tracer},
};
pub use changes::{changes, new_weights};
pub use forward::{introduction, probe};

use super::{
    model::Backprop,
    network::{Layer, Weights},
    pass::Pass,
};

/// One unit's column of `weights`, with the threshold or bias first.
pub fn column(layer: &Layer, weights: &Weights, unit: usize, offset: Offset) -> Vec<f64> {
    let incoming: Vec<f64> = (0..layer.inputs).map(|input| weights.row(input)[unit]).collect();
    offset.weights(-weights.row(layer.inputs)[unit], &incoming)
}

/// The same for numbers that have no sign to change with the convention.
fn unsigned_column(layer: &Layer, weights: &Weights, unit: usize) -> Vec<f64> {
    column(layer, weights, unit, Offset::Bias)
}

/// Which row of the batch is shown.
pub fn shown_slot(pass: &Pass, batch_row: usize) -> usize {
    batch_row.min(pass.count).saturating_sub(1)
}

fn target(unit: usize) -> Symbol {
    Symbol::new("d").at(unit)
}

#[inline]
pub fn forward_pass(model: &Backprop, trace: &mut impl Tracer) -> Stepped {
    (0..model.layers.len()).try_for_each(|layer| trace.phase(|page| forward::layer(page, model, layer)))
}

/// The phases of the forward pass, and then of the backward one.
#[inline]
pub fn passes(model: &Backprop, trace: &mut impl Tracer) -> Stepped {
    forward_pass(model, trace)?;
    trace.phase(|page| backward::derivatives(page, model))?;
    trace.phase(|page| backward::output_signals(page, model))?;
    (0..model.layers.len() - 1)
        .rev()
        .try_for_each(|layer| trace.phase(|page| backward::hidden_signals(page, model, layer)))
}
