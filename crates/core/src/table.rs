//! Reads a table of delimited text, as people and spreadsheets save it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::Serialize;

use crate::{Fault, Result, Text, number, text, text::excerpt};

const MOST_MEGABYTES: usize = 100;
/// In order of trust: a comma may also be a decimal sign, and a space part of a name.
const SEPARATORS: [u8; 4] = *b"\t;, ";
const MISSING: [&str; 6] = ["", "na", "n/a", "#n/a", "nan", "null"];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Table {
    pub columns: Vec<String>,
    #[cfg_attr(feature = "typescript", tsify(type = "(number | string | null)[][]"))]
    pub rows: Vec<Vec<Option<Cell>>>,
    /// What was assumed or skipped.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Number(f64),
    Label(String),
}

struct Line {
    number: usize,
    cells: Vec<String>,
}

pub fn read(bytes: &[u8], name: &str) -> Result<Table> {
    let refuse = |problem| Fault::new(excerpt(name), problem);
    if bytes.len() > MOST_MEGABYTES << 20 {
        return Err(refuse(text!("is larger than {MOST_MEGABYTES} MB.", "超过了 {MOST_MEGABYTES} MB。")));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (content, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if content.contains('\0') {
        return Err(refuse(text!(
            "is not a text file. Save the sheet as CSV.",
            "不是文本文件，请把工作表另存为 CSV。"
        )));
    }
    let mut notes = Vec::from_iter((encoding.name() != "UTF-8").then(|| format!("Read as {}.", encoding.name())));
    let (separator, lines) = split(&content.replace("\r\n", "\n").replace('\r', "\n"));
    tabulate(lines, separator != b',', &mut notes).map(|(columns, rows)| Table { columns, rows, notes }).map_err(refuse)
}

/// Splits at the first separator that most lines hold, and drops blank lines.
fn split(content: &str) -> (u8, Vec<Line>) {
    let sample: Vec<String> =
        content.lines().filter(|line| !line.trim().is_empty()).take(50).map(number::to_ascii).collect();
    let is_common = |separator: &u8| {
        2 * sample.iter().filter(|line| line.trim().contains(char::from(*separator))).count() > sample.len()
    };
    let separator = SEPARATORS.into_iter().find(is_common).unwrap_or(b',');
    // Full-width separators are separators too, outside quotation marks.
    let widened = char::from_u32(u32::from(separator) + 0xFEE0)
        .filter(|_| separator.is_ascii_punctuation())
        .unwrap_or('\u{3000}');
    let narrow = |(at, part): (usize, &str)| {
        if at % 2 == 0 { part.replace(widened, &char::from(separator).to_string()) } else { part.to_owned() }
    };
    let content = content.split('"').enumerate().map(narrow).collect::<Vec<_>>().join("\"");

    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(content.as_bytes());
    let lines = reader.records().flatten().map(|record| {
        // A record's position is from before any empty lines that the reader skipped.
        let (byte, line) =
            record.position().map_or((0, 1), |position| (position.byte() as usize, position.line() as usize));
        let number = line + content[byte..].bytes().take_while(|byte| *byte == b'\n').count();
        Line {
            number,
            cells: record
                .iter()
                .map(str::trim)
                .filter(|cell| separator != b' ' || !cell.is_empty())
                .map(str::to_owned)
                .collect(),
        }
    });
    (separator, lines.filter(|line| line.filled() > 0).collect())
}

impl Line {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

type Rows = Vec<Vec<Option<Cell>>>;

fn tabulate(
    mut lines: Vec<Line>,
    allows_decimal_comma: bool,
    notes: &mut Vec<String>,
) -> std::result::Result<(Vec<String>, Rows), Text> {
    let has_decimal_comma = allows_decimal_comma && uses_decimal_comma(&lines)?;
    notes.extend(has_decimal_comma.then(|| "Commas were read as decimal signs.".to_owned()));
    let as_number = |cell: &str| {
        let plain = number::to_ascii(cell);
        let plain = if has_decimal_comma { plain.replace(',', ".") } else { plain };
        plain.parse::<f64>().ok().filter(|value| value.is_finite())
    };
    let is_wordy = |line: &Line| line.cells.iter().all(|cell| as_number(cell).is_none());

    // Of the lines above the first number, the first of the fullest is the header; the rest are titles or units.
    let above = lines.iter().position(|line| !is_wordy(line)).unwrap_or(lines.len().min(1));
    let mut heading: Vec<Line> = lines.drain(..above).collect();
    let last_filled = |line: &Line| line.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |at| at + 1);
    let first = lines.first().ok_or(text!("has no rows of data.", "没有数据行。"))?;
    let fullest = (0..heading.len()).rev().max_by_key(|at| heading[*at].filled());
    let header = fullest.filter(|at| heading[*at].filled() > 1 || last_filled(first) == 1).map(|at| heading.remove(at));
    notes.extend(heading.iter().map(|line| format!("Line {} was skipped: it has no numbers.", line.number)));
    notes.extend(header.is_none().then(|| "There is no header, so the columns are numbered.".to_owned()));

    let width = last_filled(header.as_ref().unwrap_or(first)).max(last_filled(first));
    if let Some(line) = lines.iter().chain(&header).find(|line| line.cells.len() < width || last_filled(line) > width) {
        let (number, found) = (line.number, line.cells.len());
        return Err(text!(
            "has {found} cells on line {number}, where the table has {width} columns.",
            "第 {number} 行有 {found} 格，而表格有 {width} 列。"
        ));
    }
    let named = |at: usize| header.as_ref().map(|header| header.cells[at].clone()).filter(|name| !name.is_empty());
    let columns: Vec<String> = (0..width).map(|at| named(at).unwrap_or_else(|| format!("column {}", at + 1))).collect();

    let mut rows: Rows = vec![Vec::with_capacity(width); lines.len()];
    for (at, column) in columns.iter().enumerate() {
        let is_missing = |cell: &str| MISSING.iter().any(|word| cell.eq_ignore_ascii_case(word));
        let given = || lines.iter().filter(|line| !is_missing(&line.cells[at]));
        let is_numeric = 2 * given().filter(|line| as_number(&line.cells[at]).is_some()).count() >= given().count();
        if !is_numeric && given().any(|line| line.cells[at].starts_with(|first: char| first.is_ascii_digit())) {
            notes.push(format!("Column {column} was read as labels, although cells in it begin with a digit."));
        }
        for (row, Line { number, cells }) in rows.iter_mut().zip(&lines) {
            let (cell, column) = (&cells[at], excerpt(column));
            row.push(match as_number(cell) {
                _ if is_missing(cell) => None,
                _ if !is_numeric => Some(Cell::Label(cell.clone())),
                Some(value) => Some(Cell::Number(value)),
                None => {
                    let cell = excerpt(cell);
                    return Err(text!(
                        "has “{cell}” on line {number}, in column {column}, which otherwise holds numbers.",
                        "第 {number} 行的 {column} 列是“{cell}”，而该列其余都是数字。"
                    ));
                }
            });
        }
    }
    let missing = rows.iter().flatten().filter(|cell| cell.is_none()).count();
    notes.extend((missing > 0).then(|| format!("Missing cells: {missing}.")));
    Ok((columns, rows))
}

/// `1,5` can only be a decimal. `1,500` could be either, unless another cell settles it.
fn uses_decimal_comma(lines: &[Line]) -> std::result::Result<bool, Text> {
    let cells = lines.iter().flat_map(|line| line.cells.iter().map(|cell| (line.number, number::to_ascii(cell))));
    let mut with_comma =
        cells.filter(|(_, cell)| cell.contains(',') && cell.replace(',', ".").parse::<f64>().is_ok()).peekable();
    let Some((number, cell)) = with_comma.peek().cloned() else { return Ok(false) };
    let could_be_thousands = |cell: &str| {
        cell.trim_start_matches('-')
            .split_once(',')
            .is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && whole != "0")
    };
    if with_comma.all(|(_, cell)| could_be_thousands(&cell)) {
        return Err(text!(
            "has “{cell}” on line {number}, where the comma may mark decimals or thousands. Save the numbers with a decimal point and no grouping.",
            "第 {number} 行的“{cell}”中，逗号可能是小数点，也可能是千位分隔符。请改用小数点，并去掉千位分隔符。"
        ));
    }
    Ok(true)
}
