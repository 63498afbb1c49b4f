//! What the page needs of a run beyond the headless API: work in slices, controls, typing and painting.

use chalknet_core::{
    Language,
    board::{Picture, View},
    session::{Controls, Figure, SheetPage, Unit, Viewport, WorkedPhase},
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    Run, canvas,
    convert::{Thrown, language, to_js},
    run::{read_unit, whole},
};

/// New seeds are short enough to read out in a lecture.
const SEEDS: u32 = 100_000;

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Painting {
    /// The picture's size in its own units, which the canvas's pixels are scaled to.
    pub width: f64,
    pub height: f64,
    pub dark: bool,
    pub ease: f64,
    pub is_by_phase: bool,
    pub racing: bool,
    pub is_chinese: bool,
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(js_name = aimAt)]
    pub fn aim_at(&mut self, position: f64) -> Result<(), Thrown> {
        Ok(self.session.aim_at(position)?)
    }

    #[wasm_bindgen(js_name = aimBy)]
    pub fn aim_by(&mut self, count: f64, unit: Ts<Unit>) -> Result<(), Thrown> {
        self.session.aim_by(whole(count, "count")?, read_unit(unit)?);
        Ok(())
    }

    pub fn replay(&mut self) -> Result<(), Thrown> {
        Ok(self.session.replay()?)
    }

    pub fn halt(&mut self) {
        self.session.halt();
    }

    /// Works for about `milliseconds`. Returns whether the aim is reached.
    pub fn work(&mut self, milliseconds: f64) -> Result<bool, Thrown> {
        Ok(self.session.work((milliseconds * 1e6) as u64)?)
    }

    pub fn scout(&mut self, milliseconds: f64) -> Result<(), Thrown> {
        Ok(self.session.scout((milliseconds * 1e6) as u64)?)
    }

    pub fn reseed(&mut self) -> Result<(), Thrown> {
        let seed = getrandom::u32().map_err(|error| JsValue::from(js_sys::Error::new(&error.to_string())))?;
        Ok(self.session.reseed((seed % SEEDS).into())?)
    }

    pub fn controls(&self) -> Result<Ts<Controls>, Thrown> {
        to_js(&self.session.controls())
    }

    pub fn views(&self) -> Result<Vec<Ts<View>>, Thrown> {
        self.session.views().iter().map(to_js).collect()
    }

    pub fn figures(&self) -> Result<Vec<Ts<Figure>>, Thrown> {
        self.session.figures().iter().map(to_js).collect()
    }

    #[wasm_bindgen(js_name = explainProbe)]
    pub fn explain_probe(&self, tag: &str) -> Result<Option<Ts<WorkedPhase>>, Thrown> {
        self.session.explain_probe(language(tag)?)?.as_ref().map(to_js).transpose()
    }

    #[wasm_bindgen(js_name = sheetPage)]
    pub fn sheet_page(&self, sheet: &str, row: usize, column: usize) -> Result<Ts<SheetPage>, Thrown> {
        to_js(&self.session.sheet_page(sheet, row, column)?)
    }

    #[wasm_bindgen(js_name = typeSetting)]
    pub fn type_setting(&mut self, name: &str, typed: &str) -> Result<(), Thrown> {
        Ok(self.session.type_setting(name, typed)?)
    }

    #[wasm_bindgen(js_name = typeCell)]
    pub fn type_cell(&mut self, sheet: &str, row: usize, column: usize, typed: &str) -> Result<(), Thrown> {
        Ok(self.session.type_cell(sheet, row, column, typed)?)
    }

    #[wasm_bindgen(js_name = typeProbe)]
    pub fn type_probe(&mut self, typed: &str) -> Result<(), Thrown> {
        Ok(self.session.type_probe(typed)?)
    }

    #[wasm_bindgen(js_name = addRow)]
    pub fn add_row(&mut self, sheet: &str) -> Result<(), Thrown> {
        Ok(self.session.add_row(sheet)?)
    }

    #[wasm_bindgen(js_name = removeRow)]
    pub fn remove_row(&mut self, sheet: &str, row: usize) -> Result<(), Thrown> {
        Ok(self.session.remove_row(sheet, row)?)
    }

    pub fn obey(&mut self, command: &str) -> Result<(), Thrown> {
        Ok(self.session.obey(command)?)
    }

    #[wasm_bindgen(js_name = takePicture)]
    pub fn take_picture(&mut self, columns: usize, rgba: &[u8]) -> Result<(), Thrown> {
        let pixels = rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        Ok(self.session.take_picture(&Picture { columns, pixels })?)
    }

    #[wasm_bindgen(js_name = showView)]
    pub fn show_view(&mut self, view: &str) -> Result<(), Thrown> {
        Ok(self.session.show_view(view)?)
    }

    #[wasm_bindgen(js_name = typeRival)]
    pub fn type_rival(&mut self, index: usize, name: &str, typed: &str) -> Result<(), Thrown> {
        Ok(self.session.type_rival(index, name, typed)?)
    }

    #[wasm_bindgen(js_name = removeRival)]
    pub fn remove_rival(&mut self, index: usize) -> Result<(), Thrown> {
        Ok(self.session.remove_rival(index)?)
    }

    #[wasm_bindgen(js_name = followRival)]
    pub fn follow_rival(&mut self, index: usize) -> Result<(), Thrown> {
        Ok(self.session.follow_rival(index)?)
    }

    /// Returns whether the picture is whole. If not, painting it again takes it further.
    pub fn paint(&mut self, canvas: HtmlCanvasElement, view: &str, painting: Ts<Painting>) -> Result<bool, Thrown> {
        let painting = painting.to_rust().map_err(|error| JsValue::from(JsError::from(error)))?;
        let Painting { width, height, dark, ease, is_by_phase, racing, is_chinese } = painting;
        let language = if is_chinese { Language::Chinese } else { Language::English };
        let size = [width, height];
        let scene = self
            .session
            .scene(view, Viewport { size, ease, is_by_phase, racing, language, held: self.pointer.held_frame(view) })?;
        let layout = canvas::paint(canvas, &mut self.layers, &scene, size, crate::theme(dark))?;
        self.pointer.remember(view, layout, scene.handles);
        Ok(!scene.is_partial)
    }

    /// Whether there is something to pick up at a place in a picture.
    #[wasm_bindgen(js_name = canGrab)]
    pub fn can_grab(&self, view: &str, x: f64, y: f64) -> bool {
        self.pointer.handle_at(view, [x, y]).is_some()
    }

    pub fn press(&mut self, view: &str, tool: &str, x: f64, y: f64) -> Result<(), Thrown> {
        Ok(self.pointer.press(&mut self.session, view, tool, [x, y])?)
    }

    pub fn drag(&mut self, x: f64, y: f64) -> Result<(), Thrown> {
        Ok(self.pointer.drag(&mut self.session, [x, y])?)
    }

    pub fn release(&mut self) {
        self.pointer.release();
    }
}
