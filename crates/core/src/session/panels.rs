//! What the page needs to lay out its controls and tables, with every number already written out.

use serde::Serialize;

use super::Session;
use crate::{
    Fields, Result, Text,
    board::{Key, Readout},
    number,
    race::MOST_RIVALS,
};

/// A sheet is shown in windows of this many rows and columns.
const WINDOW: usize = 10;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Controls {
    pub lab: &'static str,
    /// Empty for an experiment that began from no example.
    pub example: &'static str,
    pub is_altered: bool,
    pub seed: u64,
    /// Each setting that has a bearing on the run, and its value at this step as a person would type it.
    pub settings: Vec<(String, String)>,
    /// The same for the settings in which each rival differs, and the legend of all the runners.
    pub rivals: Vec<Vec<(String, String)>>,
    pub lanes: Vec<Key>,
    pub has_room_for_rival: bool,
    /// Each sheet's id and title.
    pub sheets: Vec<(String, Text)>,
    pub probe: String,
    pub input_width: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Figure {
    pub label: Text,
    pub value: Text,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SheetPage {
    /// Rows and columns: of the whole sheet, and of the first cell in this window.
    pub size: (usize, usize),
    pub first: (usize, usize),
    pub window: usize,
    pub row_names: Vec<Text>,
    pub column_names: Vec<Text>,
    pub cells: Vec<Vec<String>>,
    pub is_writable: bool,
    pub can_add_rows: bool,
    pub restarts: bool,
}

impl Session {
    pub fn controls(&self) -> Controls {
        let (lab, current) = (self.lab(), self.folded());
        let typed = |values: &Fields| -> Vec<(String, String)> {
            let given = lab.settings.iter().filter_map(|setting| Some((setting, values.get(&setting.name)?)));
            given.map(|(setting, value)| (setting.name.clone(), setting.kind.show(value))).collect()
        };
        let mut settings = typed(&current.settings);
        settings.retain(|(name, _)| self.lanes().any(|(_, lane)| !lane.model.ignores(name)));
        let probe = current.probe.iter().flatten().map(|value| editable(*value, 10));
        Controls {
            lab: lab.about.id,
            example: current.example.map_or("", |example| example.id),
            is_altered: self.is_altered(),
            seed: current.seed,
            settings,
            rivals: current.rivals.iter().map(typed).collect(),
            lanes: self.lane_keys(true),
            has_room_for_rival: current.rivals.len() < MOST_RIVALS,
            sheets: self.shown().sheets(&self.conventions).into_iter().map(|sheet| (sheet.id, sheet.title)).collect(),
            probe: probe.collect::<Vec<_>>().join(", "),
            input_width: self.shown().input_width(),
        }
    }

    pub fn figures(&self) -> Vec<Figure> {
        let figure = |Readout { label, value, is_share, words, .. }| {
            let number = || Text::neutral(if is_share { percentage(value) } else { self.conventions.show(value) });
            Figure { label, value: words.unwrap_or_else(number) }
        };
        self.readouts().into_iter().map(figure).collect()
    }

    /// The window of a sheet that holds the given cell, or the nearest one.
    pub fn sheet_page(&self, id: &str, row: usize, column: usize) -> Result<SheetPage> {
        let sheet = self.sheet(self.shown(), id)?;
        let [rows, columns] = [(row, sheet.rows), (column, sheet.columns)].map(|(wanted, count)| {
            let first = wanted.min(count.saturating_sub(1)) / WINDOW * WINDOW;
            first..count.min(first + WINDOW)
        });
        let cell = |row, column| editable((sheet.read)(row, column), self.conventions.decimals.max(2));
        Ok(SheetPage {
            size: (sheet.rows, sheet.columns),
            first: (rows.start, columns.start),
            window: WINDOW,
            row_names: rows.clone().map(&sheet.row_name).collect(),
            column_names: columns.clone().map(&sheet.column_name).collect(),
            cells: rows.map(|row| columns.clone().map(|column| cell(row, column)).collect()).collect(),
            is_writable: sheet.write.is_some(),
            can_add_rows: sheet.new_row.is_some(),
            restarts: sheet.restarts,
        })
    }
}

/// Rounded as by hand, except that 100% means every row.
fn percentage(share: f64) -> String {
    let tenths = (1000.0 * share + 1e-9).round().min(if share < 1.0 { 999.0 } else { f64::MAX });
    format!("{:.1}%", tenths / 10.0)
}

/// Like [`number::show`], in a form that can be typed back.
fn editable(value: f64, decimals: usize) -> String {
    let shown = number::show(value, decimals);
    if shown.contains('×') { format!("{value:.2e}").replace('-', "−") } else { shown }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_share_is_rounded_but_never_up_to_all() {
        assert_eq!([99.0 / 105.0, 0.0625, 0.9999, 1.0].map(super::percentage), ["94.3%", "6.3%", "99.9%", "100.0%"]);
    }
}
