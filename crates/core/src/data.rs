//! The rows that a lab learns from.

use serde_json::json;

use crate::{Fault, Json, Result, matrix::Matrix, names::Names, read, text};

/// The most numbers that the data may hold.
pub const MOST_NUMBERS: usize = 10_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Data {
    pub inputs: Matrix,
    /// One row per input row; no columns where there is no teacher.
    pub targets: Matrix,
    /// Rows and columns, where each input row is a picture.
    pub grid: Option<[usize; 2]>,
    pub names: Names,
}

impl Data {
    pub fn read(json: &Json) -> Result<Self> {
        let fields = read::fields(json, "data")?;
        read::only(fields, "data.", &["inputs", "targets", "grid", "names"])?;
        let matrix = |key| {
            let rows = read::given(fields, key);
            rows.map(|rows| read::matrix(rows, format_args!("data.{key}"), None)).transpose()
        };
        let inputs = matrix("inputs")?.unwrap_or_default();
        let targets = matrix("targets")?.unwrap_or_else(|| Matrix::new(inputs.height(), 0, Vec::new()));
        let (rows, target_rows) = (inputs.height(), targets.height());
        if rows != target_rows {
            let problem = text!(
                "must have one row for each of the {rows} input rows, not {target_rows}.",
                "应与输入一样有 {rows} 行，而不是 {target_rows} 行。"
            );
            return Err(Fault::new("data.targets", problem));
        }
        if inputs.values().len() + targets.values().len() > MOST_NUMBERS {
            return Err(Fault::new(
                "data",
                text!("may hold at most {MOST_NUMBERS} numbers.", "最多只能有 {MOST_NUMBERS} 个数。"),
            ));
        }
        let grid = read::given(fields, "grid").map(read_grid).transpose()?;
        let names = read::given(fields, "names").map(Names::read).transpose()?.unwrap_or_default();
        let mut data = Self { inputs, targets, grid, names };
        data.drop_spare_names();
        Ok(data)
    }

    pub fn to_json(&self) -> Json {
        let mut json = json!({ "inputs": self.inputs.to_json() });
        if self.targets.width() > 0 {
            json["targets"] = self.targets.to_json();
        }
        if let Some(grid) = self.grid {
            json["grid"] = json!(grid);
        }
        if self.names != Names::default() {
            json["names"] = self.names.to_json();
        }
        json
    }

    pub(crate) fn drop_spare_names(&mut self) {
        self.names.inputs.truncate(self.inputs.width());
        self.names.targets.truncate(self.targets.width());
        self.names.rows.truncate(self.inputs.height());
    }

    pub fn rows(&self) -> usize {
        self.inputs.height()
    }

    pub fn require_inputs(&self) -> Result<()> {
        if self.inputs.values().is_empty() {
            return Err(Fault::new(
                "data.inputs",
                text!("must have at least one row of numbers.", "至少要有一行数据。"),
            ));
        }
        Ok(())
    }

    pub fn require_targets(&self) -> Result<()> {
        self.require_inputs()?;
        if self.targets.width() == 0 {
            return Err(Fault::new(
                "data.targets",
                text!("must give a target for each input row.", "应为每一行输入给出期望输出。"),
            ));
        }
        Ok(())
    }

    /// Replaces a row, or appends it if `index` is one past the last.
    pub fn set_row(&mut self, index: usize, input: &[f64], target: &[f64]) -> Result<()> {
        read::whole(&json!(index), "row.index", self.rows() as u64)?;
        if self.rows() == 0 {
            self.inputs = Matrix::new(0, input.len(), Vec::new());
        }
        read::sized(input, "row.input", self.inputs.width())?;
        read::sized(target, "row.target", self.targets.width())?;
        self.inputs.set_row(index, input);
        self.targets.set_row(index, target);
        Ok(())
    }

    pub fn remove_row(&mut self, index: usize) -> Result<()> {
        if index >= self.rows() {
            return Err(Fault::new("remove", text!("names a row that does not exist.", "所指的行不存在。")));
        }
        self.inputs.remove_row(index);
        self.targets.remove_row(index);
        if index < self.names.rows.len() {
            self.names.rows.remove(index);
        }
        Ok(())
    }
}

fn read_grid(json: &Json) -> Result<[usize; 2]> {
    let side = |side: &Json| read::as_whole(side).filter(|side| (1..=4096).contains(side)).map(|side| side as usize);
    let sides = json.as_array().and_then(|sides| sides.iter().map(side).collect::<Option<Vec<_>>>()?.try_into().ok());
    sides.ok_or_else(|| {
        read::refuse(
            "data.grid",
            &text!("[rows, columns], each from 1 to 4096", " [行数, 列数]，各在 1 到 4096 之间"),
            json,
        )
    })
}

/// Refuses the first entry of `matrix` that is not `accepted`, naming its row as people count it.
pub fn require_each(matrix: &Matrix, field: &str, accepts: &crate::Text, accepted: impl Fn(f64) -> bool) -> Result<()> {
    let Some(at) = matrix.values().iter().position(|value| !accepted(*value)) else { return Ok(()) };
    let (row, column) = (at / matrix.width(), at % matrix.width());
    let fault = Fault::expected(
        format_args!("{field}[{row}][{column}]"),
        accepts,
        &crate::number::show(matrix.values()[at], 6),
    );
    let place = row + 1;
    Err(Fault { problem: text!("(row {place}) ", "第 {place} 行").then(&fault.problem), ..fault })
}
