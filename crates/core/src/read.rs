//! Reads the parts of a JSON document, naming the path of whatever is wrong.

use std::fmt::Display;

use crate::{Fault, Fields, Json, Result, Text, matrix::Matrix, number::LARGEST, text};

/// The largest whole number that JavaScript holds exactly.
pub const LARGEST_WHOLE: u64 = (1 << 53) - 1;

pub fn refuse(field: impl Display, accepts: &Text, found: &Json) -> Fault {
    Fault::expected(field, accepts, &found.to_string())
}

pub fn accepted_numbers() -> Text {
    text!("a number from −10¹² to 10¹²", " −10¹² 到 10¹² 之间的数")
}

pub fn number(json: &Json, field: impl Display) -> Result<f64> {
    json.as_f64().filter(|value| value.abs() <= LARGEST).ok_or_else(|| refuse(field, &accepted_numbers(), json))
}

pub fn as_whole(json: &Json) -> Option<u64> {
    json.as_f64()
        .filter(|value| value.fract() == 0.0 && (0.0..=LARGEST_WHOLE as f64).contains(value))
        .map(|value| value as u64)
}

pub fn whole(json: &Json, field: impl Display, most: u64) -> Result<u64> {
    as_whole(json)
        .filter(|value| *value <= most)
        .ok_or_else(|| refuse(field, &text!("a whole number from 0 to {most}", " 0 到 {most} 之间的整数"), json))
}

pub fn list(json: &Json, field: impl Display) -> Result<&[Json]> {
    json.as_array().map(Vec::as_slice).ok_or_else(|| refuse(field, &text!("an array", "数组"), json))
}

pub fn fields(json: &Json, field: impl Display) -> Result<&Fields> {
    json.as_object().ok_or_else(|| refuse(field, &text!("an object", "对象"), json))
}

/// Refuses any key that is not `known`. `prefix` is the path so far, with its dot.
pub fn only(fields: &Fields, prefix: &str, known: &[&str]) -> Result<()> {
    match fields.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => Err(Fault::unknown(format_args!("{prefix}{key}"), known.iter().copied())),
        None => Ok(()),
    }
}

/// A field that is present and not null.
pub fn given<'a>(fields: &'a Fields, key: &str) -> Option<&'a Json> {
    fields.get(key).filter(|json| !json.is_null())
}

pub fn sized<T>(items: &[T], field: impl Display, wanted: usize) -> Result<()> {
    let found = items.len();
    if found == wanted {
        return Ok(());
    }
    Err(Fault::new(field, text!("must have length {wanted}, not {found}.", "长度应为 {wanted}，而不是 {found}。")))
}

pub fn vector(json: &Json, field: impl Display) -> Result<Vec<f64>> {
    list(json, &field)?.iter().enumerate().map(|(at, entry)| number(entry, format_args!("{field}[{at}]"))).collect()
}

/// Rows of equal length: `width`, or that of the first row.
pub fn matrix(json: &Json, field: impl Display, width: Option<usize>) -> Result<Matrix> {
    let rows = list(json, &field)?;
    let width = width.or_else(|| Some(rows.first()?.as_array()?.len())).unwrap_or(0);
    let mut values = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let row = vector(row, format_args!("{field}[{at}]"))?;
        sized(&row, format_args!("{field}[{at}]"), width)?;
        values.extend(row);
    }
    Ok(Matrix::new(rows.len(), width, values))
}
