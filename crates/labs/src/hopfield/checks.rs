//! What a network's size and state must be.

use chalknet_core::{
    Fault, Result,
    data::{Data, require_each},
    matrix::Matrix,
    start::Start,
    text,
};

use super::{model::Hopfield, settings::Settings};

const MOST_UNITS: usize = 4096;
const MOST_PATTERNS: usize = 4096;
/// Units squared times patterns.
const MOST_STORING: u64 = 10_000_000_000;

pub fn require_state(state: &[f64], field: &str, settings: &Settings) -> Result<()> {
    let column = Matrix::new(state.len(), 1, state.to_vec());
    let checked = require_each(&column, field, &settings.states.accepts(), |value| settings.states.holds(value));
    checked.map_err(|fault| Fault { field: fault.field.strip_suffix("[0]").unwrap_or(field).to_owned(), ..fault })
}

pub fn count_units(data: &Data, start: Start, earlier: Option<&Hopfield>) -> Result<usize> {
    let (patterns, cells) = (data.rows(), data.grid.map(|[rows, columns]| rows * columns));
    let from_start = || start.length("weights").or(start.length("state"));
    let units = (patterns > 0)
        .then(|| data.inputs.width())
        .or(cells)
        .or(earlier.map(Hopfield::units))
        .or_else(from_start)
        .unwrap_or(0);
    let problem = match () {
        () if units == 0 => text!(
            "must hold a pattern to store, unless start.weights is given.",
            "至少要有一个待存储的模式，除非给出了 start.weights。"
        ),
        () if units > MOST_UNITS => text!(
            "would need {units} units, and the most is {MOST_UNITS}.",
            "需要 {units} 个节点，而上限是 {MOST_UNITS} 个。"
        ),
        () if cells.is_some_and(|cells| cells != units) || earlier.is_some_and(|earlier| earlier.units() != units) => {
            text!("has {units} columns, which does not fit the grid.", "有 {units} 列，与网格大小不符。")
        }
        () => {
            let most = (MOST_STORING / (units as u64).pow(2)).min(MOST_PATTERNS as u64);
            if patterns as u64 <= most {
                return Ok(units);
            }
            text!("may hold at most {most} patterns of {units} units.", "最多只能存储 {most} 个 {units} 节点的模式。")
        }
    };
    Err(Fault::new("data.inputs", problem))
}
