//! Tables in which every number of a picture can be typed.

use crate::{Result, Text, board::Reaction, data::Data, experiment::Change, text, trace::Symbol};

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

    pub fn remove_row(&self, row: usize) -> Option<Reaction> {
        self.new_row.is_some().then_some(Reaction::Edit(Change::Remove(row)))
    }
}
