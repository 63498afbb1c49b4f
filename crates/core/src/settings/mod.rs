//! A setting is declared once. Its checks, its control, its TypeScript type and its reference entry follow.

mod conventions;
mod declare;
mod kind;

pub(crate) use conventions::Shared;
pub use conventions::{Conventions, CurveScale, Offset, States, Tie};
pub use declare::{Batch, Choice, Declared, SettingValue};
pub use kind::{Kind, Word};
use serde::Serialize;

use crate::{Fault, Json, Result, Text, read, text};

/// What changing a setting does to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It holds from the current step on.
    Live,
    /// The run begins again from the same starting weights.
    Restart,
    /// The network changes shape, so the run begins again from weights drawn from the seed.
    Reshape,
    /// Only what is shown changes.
    Display,
}

/// Where the page puts a setting's control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Group {
    Main,
    More,
    Conventions,
    Chart,
    /// The picture itself is its control.
    Hidden,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub label: Text,
    pub kind: Kind,
    pub default: Json,
    pub effect: Effect,
    pub group: Group,
}

impl Setting {
    pub fn new(label: Text, kind: Kind, default: impl Into<Json>) -> Self {
        Self { name: String::new(), label, kind, default: default.into(), effect: Effect::Live, group: Group::Main }
    }

    pub fn choice<C: Choice>(label: Text, default: C) -> Self {
        Self::new(label, Kind::Choice(C::words()), default.word())
    }

    pub fn order(label: Text, default: &str) -> Self {
        Self::new(label, Kind::Order, default)
    }

    pub fn max_epochs(label: Text, default: u64) -> Self {
        Self::new(label, Kind::Whole(1, 1_000_000_000), default).group(Group::More)
    }

    pub fn effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// Takes the name of the struct field, in camel case.
    pub fn named(self, field: &str) -> Self {
        Self { name: declare::camel_case(field), ..self }
    }

    /// Accepts a value from a document, in its one canonical form.
    pub fn check(&self, value: &Json) -> Result<Json> {
        self.kind.check(value).ok_or_else(|| read::refuse(self.field(), &self.kind.accepts(0), value))
    }

    /// Accepts what a person typed, who counts rows and units from 1.
    pub fn parse(&self, typed: &str) -> Result<Json> {
        let value = self.kind.parse(typed).and_then(|value| self.kind.check(&value));
        value.ok_or_else(|| Fault::expected(self.field(), &self.kind.accepts(1), typed.trim()))
    }

    /// A few words that tell one value of this setting from another, for a legend.
    pub fn describe(&self, value: &Json) -> Text {
        let (word, shown) = (self.kind.words().into_iter().find(|word| value == word.value), self.kind.show(value));
        let symbol = self.label.en.rsplit(' ').next().filter(|last| last.chars().count() == 1);
        match (word, symbol) {
            (Some(word), _) => word.label,
            (None, Some(symbol)) => Text::neutral(format!("{symbol} = {shown}")),
            (None, None) => self.label.clone().then(&text!(": {shown}", "：{shown}")),
        }
    }

    pub fn field(&self) -> String {
        format!("settings.{}", self.name)
    }
}

pub fn rate_label() -> Text {
    text!("Learning rate η", "学习率 η")
}

pub fn sample_order_label() -> Text {
    text!("Sample order", "样本顺序")
}
