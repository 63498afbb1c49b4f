//! A lab's description as plain data, for `labs()`, the page and the generated reference.

use serde::Serialize;

use crate::{
    Json, Text,
    lab::{Lab, Pace},
    settings::{Effect, Group, Setting, Word},
    text,
    trace::{self, Typeset},
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LabInfo {
    pub id: &'static str,
    pub family: Text,
    pub title: Text,
    pub summary: Text,
    /// What the lab calls a step and an epoch.
    pub step: Text,
    pub epoch: Text,
    /// Each part of `start` and `state()`, with its indices.
    pub parts: Vec<(&'static str, &'static str)>,
    /// The example and position that the catalogue shows.
    pub cover: (&'static str, f64),
    pub examples: Vec<ExampleInfo>,
    /// Headings for the examples, each with the id of the example that it begins at.
    pub chapters: Vec<(&'static str, Text)>,
    pub settings: Vec<SettingInfo>,
    pub rule: Vec<Typeset>,
    /// Headings with their paragraphs.
    pub notes: Vec<(Text, Text)>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExampleInfo {
    pub id: &'static str,
    pub title: Text,
    pub subtitle: Text,
    pub watch: Text,
    pub pace: Pace,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SettingInfo {
    pub name: String,
    pub label: Text,
    #[cfg_attr(feature = "typescript", tsify(type = "number | string | number[] | string[]"))]
    pub default: Json,
    pub accepts: Text,
    /// The values that are chosen by name, and the type of any others.
    pub words: Vec<Word>,
    #[cfg_attr(feature = "typescript", tsify(type = "\"number\" | \"number[]\" | \"words\" | null"))]
    pub typed_as: Option<&'static str>,
    pub effect: Effect,
    pub group: Group,
}

impl LabInfo {
    pub fn of(Lab { about, settings, chapters, .. }: &Lab) -> Self {
        let notes = &about.notes;
        let examples = about.examples.iter().map(|example| ExampleInfo {
            id: example.id,
            title: example.title.clone(),
            subtitle: example.subtitle.clone(),
            watch: example.watch.clone(),
            pace: example.pace,
        });
        Self {
            id: about.id,
            family: about.family.title(),
            title: about.title.clone(),
            summary: about.summary.clone(),
            step: about.step.clone(),
            epoch: about.epoch.clone(),
            parts: about.parts.to_vec(),
            cover: about.cover,
            examples: examples.collect(),
            chapters: chapters.clone(),
            settings: settings.iter().map(SettingInfo::of).collect(),
            rule: notes.rule.iter().map(|(left, right)| trace::rule(left, right)).collect(),
            notes: vec![
                (text!("The rule", "学习规则"), notes.how.clone()),
                (text!("Who and when", "由来"), notes.history.clone()),
                (text!("What it can do", "能力"), notes.abilities.clone()),
                (text!("Where it fails", "局限"), notes.failures.clone()),
            ],
        }
    }
}

impl SettingInfo {
    fn of(Setting { name, label, kind, default, effect, group }: &Setting) -> Self {
        let (accepts, words, typed_as) = (kind.accepts(0), kind.words(), kind.typed_as());
        Self {
            name: name.clone(),
            label: label.clone(),
            default: default.clone(),
            accepts,
            words,
            typed_as,
            effect: *effect,
            group: *group,
        }
    }
}
