mod basics;
mod letters;
mod methods;
mod playground;
mod practice;
mod surfaces;

use chalknet_core::{Json, Text, lab::Example, random::round_to, text};
use serde_json::json;

/// The chapters' headings, each with its first example, and all the examples.
pub fn all() -> (Vec<(&'static str, Text)>, Vec<Example>) {
    let chapters = [
        (text!("The standard algorithm", "标准 BP 算法"), basics::all()),
        (text!("The error surface", "误差曲面"), surfaces::all()),
        (text!("Improvements", "算法改进"), methods::all()),
        (text!("Design practice", "网络设计"), practice::all()),
        (text!("Letters and fault tolerance", "字母识别与容错"), letters::all()),
        (text!("Playground", "自由实验"), playground::all()),
    ];
    let headings = chapters.iter().map(|(title, examples)| (examples[0].id, title.clone())).collect();
    (headings, chapters.into_iter().flat_map(|(_, examples)| examples).collect())
}

/// `document` with the fields of `more`, and with its settings added to those that are there.
fn merged(mut document: Json, more: Json) -> Json {
    for (field, value) in more.as_object().into_iter().flatten() {
        match value.as_object().filter(|_| field == "settings") {
            Some(settings) => settings.iter().for_each(|(name, value)| document[field][name] = value.clone()),
            None => document[field] = value.clone(),
        }
    }
    document
}

/// Evenly spaced points of a function.
fn curve(first: f64, gap: f64, count: u32, mut function: impl FnMut(f64) -> f64) -> Json {
    let inputs: Vec<[f64; 1]> = (0..count).map(|at| [round_to(first + gap * f64::from(at), 4)]).collect();
    let targets: Vec<_> = inputs.iter().map(|[input]| [round_to(function(*input), 4)]).collect();
    json!({ "inputs": inputs, "targets": targets })
}
