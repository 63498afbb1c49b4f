//! Values and errors crossing between Rust and JavaScript.

use chalknet_core::{Fault, Json, Language, start::Numbers, text};
use js_sys::{Array, Float64Array, Reflect};
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// An error on its way to JavaScript.
#[derive(Debug)]
pub struct Thrown(JsValue);

/// An `Error` with the English message, the `field` at fault, and the `problem` in both languages.
impl From<Fault> for Thrown {
    fn from(fault: Fault) -> Self {
        let error = js_sys::Error::new(&fault.to_string());
        let _ = Reflect::set(&error, &"field".into(), &fault.field.into());
        let _ = Reflect::set(&error, &"problem".into(), &plain(&fault.problem).unwrap_or_default());
        Self(error.into())
    }
}

impl From<JsValue> for Thrown {
    fn from(error: JsValue) -> Self {
        Self(error)
    }
}

impl From<Thrown> for JsValue {
    fn from(Thrown(error): Thrown) -> Self {
        error
    }
}

pub fn plain(value: &impl Serialize) -> Result<JsValue, Thrown> {
    value.serialize(&Serializer::json_compatible()).map_err(|error| Thrown(error.into()))
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, Thrown> {
    plain(value).map(Ts::new_unchecked)
}

/// Reads a value as its JSON would be read. NaN and infinities arrive as null, which the readers refuse by name.
/// Text crosses in one copy, and a structure that contains itself is refused instead of overflowing the stack.
pub fn from_js(value: JsValue, field: &str) -> Result<Json, Fault> {
    let written = js_sys::JSON::stringify(&value).ok().and_then(|written| written.as_string());
    written.and_then(|written| serde_json::from_str(&written).ok()).ok_or_else(|| {
        Fault::new(
            field,
            text!(
                "must hold only plain objects, arrays, numbers and strings.",
                "只能包含普通对象、数组、数字和字符串。"
            ),
        )
    })
}

pub fn language(tag: &str) -> Result<Language, Fault> {
    match tag.split('-').next() {
        Some("en") => Ok(Language::English),
        Some("zh") => Ok(Language::Chinese),
        _ => Err(Fault::expected("language", &text!("en or zh", " en 或 zh"), tag)),
    }
}

/// Each row crosses in one copy, not number by number.
pub fn numbers(numbers: &Numbers) -> JsValue {
    let row = |values: &[f64]| JsValue::from(Float64Array::from(values));
    match numbers {
        Numbers::Absent => JsValue::UNDEFINED,
        Numbers::One(value) => (*value).into(),
        Numbers::Vector(values) => row(values),
        Numbers::Matrix(matrix) => matrix.rows().map(row).collect::<Array>().into(),
        Numbers::Layers(layers) => layers.iter().map(self::numbers).collect::<Array>().into(),
    }
}
