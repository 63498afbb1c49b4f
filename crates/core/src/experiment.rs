//! A run as a small document. Links, files and tests all use it.

use std::rc::Rc;

use serde_json::json;

use crate::{
    Fault, Fields, Json, Result,
    data::Data,
    edit::{Change, Edit, read_edits, within_edit},
    lab::{Example, Lab},
    machine::Recipe,
    race::read_rivals,
    read::{self, LARGEST_WHOLE, given},
    settings::Effect,
    text,
};

pub const FORMAT: u64 = 1;
const FIELDS: [&str; 11] =
    ["format", "lab", "example", "seed", "settings", "data", "start", "rivals", "edits", "position", "probe"];

#[derive(Clone)]
pub struct Experiment {
    pub lab: &'static Lab,
    pub example: Option<&'static Example>,
    pub seed: u64,
    /// Every setting of the lab, checked.
    pub settings: Fields,
    pub data: Rc<Data>,
    pub start: Fields,
    /// For each run that races against this one, the settings in which it differs.
    pub rivals: Vec<Fields>,
    pub edits: Vec<Edit>,
    pub position: f64,
    pub probe: Option<Vec<f64>>,
}

impl Experiment {
    pub fn read(labs: &'static [Lab], json: &Json) -> Result<Self> {
        let fields = read::fields(json, "experiment")?;
        check_format(given(fields, "format"))?;
        read::only(fields, "", &FIELDS)?;
        let lab = Lab::find(labs, &json["lab"])?;
        let example = match given(fields, "example") {
            Some(id) => Some(lab.example(id)?),
            None if given(fields, "data").is_none() && given(fields, "start").is_none() => lab.about.examples.first(),
            None => None,
        };
        let settings = lab.settings.iter().map(|setting| Ok((setting.name.clone(), setting.check(&setting.default)?)));
        let settings = settings.collect::<Result<_>>()?;
        let (data, start, rivals, edits) = Default::default();
        let mut experiment =
            Self { lab, example, seed: 1, settings, data, start, rivals, edits, position: 0.0, probe: None };
        if let Some(example) = example {
            experiment.overlay(read::fields(&(example.document)(), "example")?)?;
        }
        experiment.overlay(fields)?;
        Ok(experiment)
    }

    fn overlay(&mut self, fields: &Fields) -> Result<()> {
        if let Some(seed) = fields.get("seed") {
            self.seed = read::whole(seed, "seed", LARGEST_WHOLE)?;
        }
        if let Some(settings) = given(fields, "settings") {
            self.change_settings(read_settings(self.lab, settings)?);
        }
        if let Some(data) = given(fields, "data") {
            let data = Data::read(data)?;
            let widths = |data: &Data| (data.inputs.width(), data.targets.width());
            if widths(&data) != widths(&self.data) {
                self.start.clear();
            }
            self.data = Rc::new(data);
        }
        if let Some(start) = given(fields, "start") {
            self.change_start(read::fields(start, "start")?.clone());
        }
        if let Some(rivals) = given(fields, "rivals") {
            self.rivals = read_rivals(self.lab, rivals)?;
        }
        if let Some(edits) = given(fields, "edits") {
            for (index, edit) in read_edits(self.lab, edits)?.into_iter().enumerate() {
                match edit.at {
                    0 => self.absorb(edit.change).map_err(|fault| within_edit(index, fault))?,
                    _ => self.edits.push(edit),
                }
            }
        }
        if let Some(position) = fields.get("position") {
            self.position = read_position(position, "position")?;
        }
        self.probe = given(fields, "probe").map(|probe| read::vector(probe, "probe")).transpose()?;
        Ok(())
    }

    /// Makes a change before the first step part of the experiment itself.
    pub(crate) fn absorb(&mut self, change: Change) -> Result<()> {
        change.apply_to(&mut self.data)?;
        match change {
            Change::Settings(changed) => self.change_settings(changed),
            Change::State(parts) => self.change_start(parts),
            Change::Row { .. } | Change::Remove(_) => {}
        }
        Ok(())
    }

    /// Takes checked settings, and keeps the data and start in step with them.
    pub(crate) fn change_settings(&mut self, changed: Fields) {
        let before = self.settings.clone();
        self.settings.extend(changed);
        let has_changed = |effect| {
            let mut settings = self.lab.settings.iter().filter(|setting| setting.effect == effect);
            settings.any(|setting| before[&setting.name] != self.settings[&setting.name])
        };
        if has_changed(Effect::Reshape) {
            self.start.clear();
        }
        if has_changed(Effect::Restart) {
            (self.lab.recode)(&before, &self.settings, Rc::make_mut(&mut self.data), &mut self.start);
        }
    }

    /// Replaces parts of the start. Null leaves a part to the seed.
    pub(crate) fn change_start(&mut self, parts: Fields) {
        self.start.extend(parts);
        self.start.retain(|_, part| !part.is_null());
    }

    pub(crate) fn recipe(&self) -> Recipe {
        Recipe { settings: Rc::new(self.settings.clone()), data: self.data.clone(), seed: self.seed }
    }

    /// The start in full, with null for what an example would otherwise fill in.
    pub(crate) fn start_json(&self) -> Json {
        let mut start = self.start.clone();
        for part in self.lab.part_names().into_iter().filter(|_| self.example.is_some()) {
            start.entry(part).or_insert(Json::Null);
        }
        start.into()
    }

    pub fn to_json(&self) -> Json {
        let mut json = json!({
            "format": FORMAT,
            "lab": self.lab.about.id,
            "seed": self.seed,
            "settings": self.settings,
            "rivals": self.rivals,
            "edits": self.edits.iter().map(Edit::to_json).collect::<Json>(),
            "position": self.position,
        });
        json["data"] = self.data.to_json();
        json["start"] = self.start_json();
        if let Some(example) = self.example {
            json["example"] = example.id.into();
        }
        if let Some(probe) = &self.probe {
            json["probe"] = probe.as_slice().into();
        }
        json
    }
}

pub(crate) fn check_format(format: Option<&Json>) -> Result<()> {
    match format.map(|format| (format, read::as_whole(format))) {
        None | Some((_, Some(FORMAT))) => Ok(()),
        Some((_, Some(newer))) if newer > FORMAT => Err(Fault::new(
            "format",
            text!(
                "is {newer}, from a newer chalknet. This one reads format {FORMAT}: please update.",
                "为 {newer}，来自更新版本的 chalknet。本版本只能读取格式 {FORMAT}，请升级。"
            ),
        )),
        Some((format, _)) => Err(read::refuse("format", &text!("{FORMAT}", " {FORMAT}"), format)),
    }
}

pub(crate) fn read_position(json: &Json, field: &str) -> Result<f64> {
    let accepts = text!("a number of steps from 0 to 10¹²", " 0 到 10¹² 之间的步数");
    json.as_f64().filter(|steps| (0.0..=1e12).contains(steps)).ok_or_else(|| read::refuse(field, &accepts, json))
}

pub(crate) fn read_settings(lab: &Lab, json: &Json) -> Result<Fields> {
    read::fields(json, "settings")?
        .iter()
        .map(|(name, value)| Ok((name.clone(), lab.setting(name)?.check(value)?)))
        .collect()
}
