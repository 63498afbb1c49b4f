//! The rows that suit a gate, a signal in time, or another number of inputs.

use chalknet_core::{Fields, Json, data::Data, matrix::Matrix};

use super::settings::Settings;

const MOST_TABLE_INPUTS: usize = 8;
/// A few rows are stretched to about this many ticks.
const TICKS: usize = 60;

pub fn truth_table(inputs: usize) -> Matrix {
    Matrix::from_fn(1 << inputs, inputs, |row, input| (row >> (inputs - 1 - input) & 1) as f64)
}

fn data_of(inputs: Matrix) -> Data {
    Data { targets: Matrix::new(inputs.height(), 0, Vec::new()), inputs, ..Data::default() }
}

/// A gate brings its truth table. Going into time holds each row for some ticks, and coming back undoes that.
pub fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
    let (rows, width) = (data.rows(), data.inputs.width());
    if to.has_gate() && from.gate != to.gate {
        *data = data_of(truth_table(to.gate.inputs()));
        resize_start(start, to.gate.inputs());
    } else if rows > 0 && from.is_in_time() != to.is_in_time() {
        let mut kept: Vec<&[f64]> = data.inputs.rows().collect();
        if to.is_in_time() {
            kept = kept.into_iter().flat_map(|row| std::iter::repeat_n(row, (TICKS / rows).max(1))).collect();
        } else {
            kept.dedup();
        }
        *data = data_of(Matrix::new(kept.len(), width, kept.concat()));
    }
}

/// The same rows with another number of inputs, or the whole truth table of that many.
pub fn resized(data: &Data, inputs: usize, has_gate: bool) -> Data {
    if has_gate && inputs <= MOST_TABLE_INPUTS {
        return data_of(truth_table(inputs));
    }
    data_of(Matrix::from_fn(data.rows(), inputs, |row, input| data.inputs.row(row).get(input).copied().unwrap_or(0.0)))
}

/// A new input has weight 1 and no delay.
pub fn resize_start(start: &mut Fields, inputs: usize) {
    if let Some(Json::Array(weights)) = start.get_mut("weights").and_then(|units| units.get_mut(0)) {
        weights.resize(inputs, 1.0.into());
    }
    if let Some(Json::Array(delays)) = start.get_mut("delays") {
        delays.resize(inputs, 0.0.into());
    }
}
