//! Tables in which every number of a picture can be typed.

use crate::{
    Fault, Json, Result, Text, board::Reaction, data::Data, edit::Change, matrix::Matrix, number::show, settings::Kind,
    text, trace::Symbol,
};

/// The largest size that can be typed for a side of the data.
const MOST_TYPED: u64 = 64;

type Write<'a> = Box<dyn Fn(usize, usize, f64) -> Result<Reaction> + 'a>;

pub struct Sheet<'a> {
    pub id: String,
    pub title: Text,
    pub rows: usize,
    pub columns: usize,
    pub row_name: Box<dyn Fn(usize) -> Text + 'a>,
    pub column_name: Box<dyn Fn(usize) -> Text + 'a>,
    pub read: Box<dyn Fn(usize, usize) -> f64 + 'a>,
    pub write: Option<Write<'a>>,
    /// Present where rows can be added and removed.
    pub new_row: Option<Reaction>,
    /// Typing in it begins the run again.
    pub restarts: bool,
}

impl<'a> Sheet<'a> {
    /// A read-only sheet with numbered rows and columns.
    pub fn new(id: &str, title: Text, [rows, columns]: [usize; 2], read: impl Fn(usize, usize) -> f64 + 'a) -> Self {
        let numbered = || Box::new(|index: usize| Text::neutral((index + 1).to_string()));
        let (id, read) = (id.to_owned(), Box::new(read));
        Self {
            id,
            title,
            rows,
            columns,
            row_name: numbered(),
            column_name: numbered(),
            read,
            write: None,
            new_row: None,
            restarts: false,
        }
    }

    pub fn rows_named(self, name: impl Fn(usize) -> Symbol + 'a) -> Self {
        Self { row_name: Box::new(move |row| Text::neutral(name(row).label())), ..self }
    }

    pub fn columns_named(self, name: impl Fn(usize) -> Symbol + 'a) -> Self {
        Self { column_name: Box::new(move |column| Text::neutral(name(column).label())), ..self }
    }

    pub fn writing(self, write: impl Fn(usize, usize, f64) -> Result<Reaction> + 'a) -> Self {
        Self { write: Some(Box::new(write)), ..self }
    }

    /// Inputs, then targets. A new row begins as a copy of the last.
    pub fn data(data: &'a Data) -> Self {
        let (rows, inputs, targets) = (data.rows(), data.inputs.width(), data.targets.width());
        let row_of = move |row| [data.inputs.row(row), data.targets.row(row)].concat();
        let read = move |row, column: usize| match column.checked_sub(inputs) {
            None => data.inputs.row(row)[column],
            Some(target) => data.targets.row(row)[target],
        };
        let new_row =
            rows.checked_sub(1).map(|last| Reaction::set_row(rows, data.inputs.row(last), data.targets.row(last)));
        Self {
            new_row, ..Self::new("data", text!("Data ({rows})", "样本（{rows}）"), [rows, inputs + targets], read)
        }
        .rows_named(|row| Symbol::vector("X").at(row))
        .columns_named(move |column| match column.checked_sub(inputs) {
            None => Symbol::new("x").at(column),
            Some(target) => Symbol::new("d").among(target, targets),
        })
        .writing(move |row, column, value| {
            let mut values = row_of(row);
            values[column] = value;
            Ok(Reaction::set_row(row, &values[..inputs], &values[inputs..]))
        })
    }

    /// The number of inputs, and of outputs where there are targets. A change leaves the `weights` parts to the seed.
    pub fn widths(data: &'a Data, weights: &'static [&'static str]) -> Self {
        let widths = [data.inputs.width(), data.targets.width()];
        let names = |side| if side == 0 { text!("inputs", "输入个数") } else { text!("outputs", "输出个数") };
        let title = if widths[1] > 0 {
            text!("Inputs and outputs", "输入与输出个数")
        } else {
            text!("Number of inputs", "输入个数")
        };
        Self::counts("widths", title, widths[..1 + usize::from(widths[1] > 0)].to_vec(), names, move |side, width| {
            let mut data = data.clone();
            let old = if side == 0 { &mut data.inputs } else { &mut data.targets };
            // A new input is 0, and a new output repeats the last, so both are valid whatever the lab.
            let fresh = |row: &[f64]| if side == 0 { 0.0 } else { row[row.len() - 1] };
            *old = Matrix::from_fn(old.height(), width, |row, column| {
                old.row(row).get(column).copied().unwrap_or(fresh(old.row(row)))
            });
            data.grid = data.grid.filter(|[rows, columns]| rows * columns == data.inputs.width());
            data.drop_spare_names();
            Reaction::Restart(data, crate::fields(weights.iter().map(|part| (*part, Json::Null))))
        })
    }

    /// One row of named sizes.
    pub fn counts(
        id: &str,
        title: Text,
        counts: Vec<usize>,
        name: fn(usize) -> Text,
        resize: impl Fn(usize, usize) -> Reaction + 'a,
    ) -> Self {
        let field = id.to_owned();
        let sheet = Self::new(id, title, [1, counts.len()], move |_, column| counts[column] as f64);
        Self { row_name: Box::new(|_| Text::default()), column_name: Box::new(name), restarts: true, ..sheet }.writing(
            move |_, column, count| {
                if count.fract() != 0.0 || !(1.0..=MOST_TYPED as f64).contains(&count) {
                    return Err(Fault::expected(&field, &Kind::Whole(1, MOST_TYPED).accepts(1), &show(count, 6)));
                }
                Ok(resize(column, count as usize))
            },
        )
    }

    pub fn remove_row(&self, row: usize) -> Option<Reaction> {
        self.new_row.is_some().then_some(Reaction::Edit(Change::Remove(row)))
    }
}
