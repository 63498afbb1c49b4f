//! The surface that JavaScript sees. This is the only crate that knows the browser.

pub mod canvas;
mod convert;
mod page;
mod pointer;
mod run;

use chalknet_core::{catalogue::LabInfo, scene::Ink, table::Table};
use chalknet_plot::Theme;
use convert::{Thrown, to_js};
pub use page::Painting;
pub use run::Run;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn labs() -> Result<Vec<Ts<LabInfo>>, Thrown> {
    chalknet_labs::labs().iter().map(|lab| to_js(&LabInfo::of(lab))).collect()
}

#[wasm_bindgen(js_name = readTable)]
pub fn read_table(bytes: &[u8], name: &str) -> Result<Ts<Table>, Thrown> {
    to_js(&chalknet_core::table::read(bytes, name)?)
}

/// Every ink as a CSS custom property, so that formulas and pictures share their colours.
#[wasm_bindgen]
pub fn palette(dark: bool) -> String {
    let declare = |ink: &Ink| {
        let [red, green, blue] = theme(dark).rgb(*ink);
        format!("--{}:#{red:02x}{green:02x}{blue:02x};", ink.name())
    };
    Ink::NEUTRALS.iter().chain(&Ink::CLASSES).map(declare).collect()
}

fn theme(dark: bool) -> Theme {
    if dark { Theme::Dark } else { Theme::Light }
}
