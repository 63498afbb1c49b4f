//! An experiment as the part of an address after `#`.
//!
//! `lab`, `example`, `seed`, `rivals`, `at` and the settings are words that can be typed. Whatever else differs from the
//! example travels in `doc`: JSON, deflated, in URL-safe Base64.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec,
    inflate::{TINFLStatus, decompress_to_vec_with_limit},
};
use serde_json::json;

use crate::{
    Fault, Fields, Json, Result,
    experiment::{Experiment, FORMAT, check_format, read_position},
    lab::Lab,
    number, race, read, text,
};

const MOST_MEGABYTES: usize = 32;

pub fn read(labs: &'static [Lab], link: &str) -> Result<Experiment> {
    let link = link.split_once('#').map_or(link, |(_, words)| words);
    let words: Vec<_> = form_urlencoded::parse(link.as_bytes()).collect();
    let word = |name: &str| words.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_ref());
    let numeric = |typed: &str| number::parse(typed).map_or(Json::from(typed), Json::from);

    check_format(word("format").map(numeric).as_ref())?;
    let lab = Lab::find(labs, &word("lab").into())?;
    let mut document = word("doc").map(unpack).transpose()?.unwrap_or_default();
    let mut settings = Fields::new();
    for (name, typed) in &words {
        match name.as_ref() {
            "format" | "doc" => None,
            "lab" | "example" => document.insert(name.to_string(), typed.as_ref().into()),
            "seed" => document.insert(name.to_string(), numeric(typed)),
            "rivals" => document.insert(name.to_string(), race::parse(lab, typed)?),
            "at" => document.insert("position".to_owned(), read_position(&numeric(typed), "at")?.into()),
            name => settings.insert(name.to_owned(), lab.setting(name)?.parse(typed)?),
        };
    }
    document.insert("settings".to_owned(), settings.into());
    Experiment::read(labs, &document.into())
}

/// The link to the start of the run. [`at`] adds the position.
pub fn write(labs: &'static [Lab], experiment: &Experiment) -> Result<String> {
    let lab = experiment.lab;
    let mut link = form_urlencoded::Serializer::new(String::new());
    link.append_pair("lab", lab.about.id);
    let (mut plain, mut implied) = (None, None);
    if let Some(example) = experiment.example {
        link.append_pair("example", example.id);
        let open = |settings: &Fields| {
            Experiment::read(labs, &json!({ "lab": lab.about.id, "example": example.id, "settings": settings }))
        };
        (plain, implied) = (Some(open(&Fields::new())?), Some(open(&experiment.settings)?));
    }
    if plain.as_ref().is_none_or(|plain| plain.seed != experiment.seed) {
        link.append_pair("seed", &experiment.seed.to_string());
    }
    for setting in &lab.settings {
        let value = &experiment.settings[&setting.name];
        if plain.as_ref().is_none_or(|plain| plain.settings[&setting.name] != *value) {
            link.append_pair(&setting.name, &setting.kind.show(value).replace(' ', ""));
        }
    }
    if plain.map(|plain| plain.rivals).unwrap_or_default() != experiment.rivals {
        link.append_pair("rivals", &race::show(lab, &experiment.rivals)?);
    }
    let rest = beyond(experiment, implied.as_ref());
    if !rest.is_empty() {
        link.append_pair("format", &FORMAT.to_string());
        link.append_pair("doc", &URL_SAFE_NO_PAD.encode(compress_to_vec(Json::from(rest).to_string().as_bytes(), 6)));
    }
    // These signs are legal in a fragment, and lists read better with them.
    Ok(link.finish().replace("%2C", ",").replace("%3A", ":").replace("%3B", ";"))
}

pub fn at(link: &str, position: f64) -> String {
    if position == 0.0 { link.to_owned() } else { format!("{link}&at={}", crate::random::round_to(position, 3)) }
}

/// What the words of a link do not already imply.
fn beyond(experiment: &Experiment, implied: Option<&Experiment>) -> Fields {
    let has_own_data = implied.is_none_or(|implied| implied.data != experiment.data);
    let has_own_start = has_own_data || implied.is_none_or(|implied| implied.start != experiment.start);
    let parts = [
        ("data", has_own_data.then(|| experiment.data.to_json())),
        ("start", has_own_start.then(|| experiment.start_json())),
        ("edits", (!experiment.edits.is_empty()).then(|| experiment.edits.iter().map(|edit| edit.to_json()).collect())),
        ("probe", experiment.probe.as_deref().map(Json::from)),
    ];
    parts.into_iter().filter_map(|(name, part)| Some((name.to_owned(), part?))).collect()
}

fn unpack(packed: &str) -> Result<Fields> {
    let damaged = || {
        Fault::new(
            "doc",
            text!("is damaged or cut short. Copy the whole link again.", "已损坏或不完整，请重新复制完整的链接。"),
        )
    };
    let deflated = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let bytes = decompress_to_vec_with_limit(&deflated, MOST_MEGABYTES << 20).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            Fault::new("doc", text!("unpacks to more than {MOST_MEGABYTES} MB.", "解压后超过了 {MOST_MEGABYTES} MB。"))
        }
        _ => damaged(),
    })?;
    let fields = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
    read::only(&fields, "doc.", &["data", "start", "edits", "probe"])?;
    Ok(fields)
}
