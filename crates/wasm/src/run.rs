//! An open experiment, as the headless API uses it.

use chalknet_core::{
    Fault, Json,
    edit::Change,
    link,
    scene::{Frame, Range},
    session::{Explanation, Progress, Session, Standing, StepTable, Unit, Viewport},
    text,
};
use chalknet_labs::labs;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::{
    canvas::Layers,
    convert::{self, Thrown, from_js, language, plain, to_js},
    pointer::Pointer,
};

const MOST_MAP_CELLS: f64 = 4_000_000.0;

#[wasm_bindgen]
pub struct Run {
    pub(crate) session: Session,
    pub(crate) pointer: Pointer,
    pub(crate) layers: Layers,
}

impl From<Session> for Run {
    fn from(session: Session) -> Self {
        Self { session, pointer: Pointer::default(), layers: Layers::default() }
    }
}

#[wasm_bindgen]
impl Run {
    pub fn open(experiment: JsValue) -> Result<Run, Thrown> {
        Ok(Session::open(labs(), &from_js(experiment, "experiment")?)?.into())
    }

    /// Aims at the link's position. `work` or `finish` gets there.
    #[wasm_bindgen(js_name = fromLink)]
    pub fn from_link(link: &str) -> Result<Run, Thrown> {
        Ok(Session::new(labs(), link::read(labs(), link)?)?.into())
    }

    pub fn finish(&mut self) -> Result<(), Thrown> {
        Ok(self.session.finish()?)
    }

    pub fn advance(&mut self, count: f64, unit: Ts<Unit>) -> Result<(), Thrown> {
        Ok(self.session.advance(whole(count, "count")?, read_unit(unit)?)?)
    }

    pub fn seek(&mut self, position: f64) -> Result<(), Thrown> {
        Ok(self.session.seek(position)?)
    }

    pub fn reset(&mut self) -> Result<(), Thrown> {
        Ok(self.session.reset()?)
    }

    pub fn edit(&mut self, change: JsValue) -> Result<(), Thrown> {
        Ok(self.session.change(Change::read(self.session.lab(), &from_js(change, "change")?)?)?)
    }

    pub fn race(&mut self, rivals: JsValue) -> Result<(), Thrown> {
        Ok(self.session.set_rivals(&from_js(rivals, "rivals")?)?)
    }

    pub fn standings(&self) -> Result<Vec<Ts<Standing>>, Thrown> {
        self.session.standings().iter().map(to_js).collect()
    }

    pub fn progress(&self) -> Result<Ts<Progress>, Thrown> {
        to_js(&self.session.progress())
    }

    #[wasm_bindgen(js_name = partNames)]
    pub fn part_names(&self) -> Vec<String> {
        self.session.lab().part_names().into_iter().map(str::to_owned).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "number | Float64Array | unknown[] | undefined")]
    pub fn part(&self, name: &str) -> Result<JsValue, Thrown> {
        Ok(convert::numbers(&self.session.part(name)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Record<string, number>")]
    pub fn measures(&self) -> Result<JsValue, Thrown> {
        plain(&self.session.readouts().into_iter().map(|readout| (readout.id, readout.value)).collect::<Json>())
    }

    pub fn probe(&self, input: JsValue) -> Result<Vec<f64>, Thrown> {
        Ok(self.session.probe(&from_js(input, "input")?)?)
    }

    pub fn map(
        &self,
        left: f64,
        right: f64,
        bottom: f64,
        top: f64,
        columns: f64,
        rows: f64,
    ) -> Result<Vec<f64>, Thrown> {
        if !(left < right && bottom < top && (right - left + top - bottom).is_finite()) {
            return Err(Fault::new(
                "x, y",
                text!("must each run from a lower number to a higher one.", "都应从较小的数到较大的数。"),
            )
            .into());
        }
        if whole(columns, "columns")?.min(whole(rows, "rows")?) < 1 || columns * rows > MOST_MAP_CELLS {
            return Err(Fault::new(
                "columns, rows",
                text!("must give from 1 to {MOST_MAP_CELLS} cells.", "的乘积应在 1 到 {MOST_MAP_CELLS} 之间。"),
            )
            .into());
        }
        Ok(self.session.map(
            &Frame::bare(Range::new(left, right), Range::new(bottom, top)),
            columns as usize,
            rows as usize,
        )?)
    }

    pub fn explain(&self, tag: &str) -> Result<Ts<Explanation>, Thrown> {
        to_js(&self.session.explain(language(tag)?))
    }

    /// Replays for at most about `milliseconds`, which may be infinite.
    #[wasm_bindgen(js_name = stepTable)]
    pub fn step_table(&self, first: f64, last: f64, milliseconds: f64, tag: &str) -> Result<Ts<StepTable>, Thrown> {
        let [first, last] = [whole(first, "first")?, whole(last, "last")?].map(|step| step.max(0) as u64);
        to_js(&self.session.step_table(first, last, (milliseconds * 1e6) as u64, language(tag)?)?)
    }

    pub fn svg(&self, view: &str, width: f64, height: f64, dark: bool, tag: &str) -> Result<String, Thrown> {
        if ![width, height].iter().all(|side| (1.0..=10_000.0).contains(side)) {
            return Err(Fault::new(
                "width, height",
                text!("must each be from 1 to 10000.", "都应在 1 到 10000 之间。"),
            )
            .into());
        }
        let size = [width, height];
        let scene = self.session.whole_scene(view, Viewport { language: language(tag)?, ..Viewport::still(size) })?;
        Ok(chalknet_plot::to_svg(&scene, size, crate::theme(dark)))
    }

    pub fn experiment(&self) -> Result<JsValue, Thrown> {
        plain(&self.session.experiment().to_json())
    }

    pub fn link(&self) -> Result<String, Thrown> {
        Ok(self.session.link()?)
    }
}

pub fn whole(value: f64, field: &str) -> Result<i64, Fault> {
    if value.is_infinite() || value.fract() == 0.0 {
        return Ok(value.clamp(-1e15, 1e15) as i64);
    }
    Err(Fault::expected(field, &text!("a whole number", "整数"), &value.to_string()))
}

pub fn read_unit(unit: Ts<Unit>) -> Result<Unit, Fault> {
    let found = || unit.js_value().as_string().unwrap_or_default();
    unit.to_rust()
        .map_err(|_| Fault::expected("unit", &text!("phase, step or epoch", " phase、step 或 epoch"), &found()))
}
