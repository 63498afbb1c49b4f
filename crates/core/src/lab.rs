//! A lab as the registry lists it: its texts, settings and examples, and how to build its model.

use serde::Serialize;

use crate::{
    Fault, Fields, Json, Result, Text,
    board::Board,
    data::Data,
    machine::{self, Machine, Recipe},
    model::Model,
    read,
    session::{RACE, VIEW},
    settings::{Declared, Effect, Group, Kind, Setting, Shared, Word},
    text,
    trace::Expr,
};

pub struct About {
    pub id: &'static str,
    pub family: Family,
    pub title: Text,
    pub summary: Text,
    /// What this lab calls a step and an epoch.
    pub step: Text,
    pub epoch: Text,
    /// The parts of `start` and `state()`, each with its layout. A layout ends in `?` if the part can be absent.
    pub parts: &'static [(&'static str, &'static str)],
    /// The parts that a new seed draws again.
    pub seeded: &'static [&'static str],
    /// Which of the shared conventions matter here.
    pub conventions: &'static [&'static str],
    /// The id of every view that the lab can have.
    pub views: &'static [&'static str],
    /// The example and position that the catalogue shows.
    pub cover: (&'static str, f64),
    pub examples: Vec<Example>,
    pub notes: Notes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    FeedForward,
    SelfOrganising,
    Feedback,
}

impl Family {
    pub fn title(self) -> Text {
        match self {
            Self::FeedForward => text!("Feed-forward networks", "前馈神经网络"),
            Self::SelfOrganising => text!("Self-organising networks", "自组织竞争网络"),
            Self::Feedback => text!("Feedback networks", "反馈神经网络"),
        }
    }
}

pub struct Example {
    pub id: &'static str,
    pub title: Text,
    pub subtitle: Text,
    /// What to watch, and where the book differs.
    pub watch: Text,
    pub pace: Pace,
    /// The `settings`, `data`, `start` and `seed`, as in an experiment. Saved links rely on it never changing.
    pub document: fn() -> Json,
}

/// How fast Play goes at first, per second.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "unit", content = "perSecond", rename_all = "lowercase")]
pub enum Pace {
    Phase(u32),
    Step(u32),
}

pub struct Notes {
    /// The rule, as pairs of sides of an equation.
    pub rule: Vec<(Expr, Expr)>,
    pub how: Text,
    pub history: Text,
    pub abilities: Text,
    pub failures: Text,
}

type Build = fn(&Recipe, &Fields, Option<&dyn Machine>) -> Result<Box<dyn Machine>>;

pub struct Lab {
    pub about: About,
    pub settings: Vec<Setting>,
    /// Headings for a long list of examples, each with the id of the example that it begins at.
    pub chapters: Vec<(&'static str, Text)>,
    build: Build,
    pub(crate) recode: fn(&Fields, &Fields, &mut Data, &mut Fields),
}

impl Lab {
    pub fn new<M: Model + Board + Clone + 'static>(about: About) -> Self {
        let mut settings = M::Settings::declare();
        let matters = |setting: &Setting| setting.group == Group::Hidden || about.conventions.contains(&&*setting.name);
        settings.extend(Shared::declare().into_iter().filter(matters));
        let views = about.views.iter().chain([&RACE]).map(|&value| Word { value, label: Text::default() });
        let front = Setting::new(
            text!("Pictures in front", "当前显示的图"),
            Kind::Subset(views.collect()),
            Json::Array(Vec::new()),
        );
        settings.push(front.named(VIEW).effect(Effect::Display).group(Group::Hidden));
        Self { about, settings, chapters: Vec::new(), build: machine::build::<M>, recode: machine::recode::<M> }
    }

    /// Adds settings of the lab's own that change only what is shown.
    pub fn showing<Shown: Declared>(mut self) -> Self {
        self.settings.extend(Shown::declare().into_iter().map(|setting| setting.effect(Effect::Display)));
        self
    }

    pub fn in_chapters(self, chapters: Vec<(&'static str, Text)>) -> Self {
        Self { chapters, ..self }
    }

    pub fn find<'a>(labs: &'a [Lab], id: &Json) -> Result<&'a Lab> {
        find(labs, |lab| lab.about.id, "lab", id)
    }

    pub fn example(&self, id: &Json) -> Result<&Example> {
        find(&self.about.examples, |example| example.id, "example", id)
    }

    pub fn setting(&self, name: &str) -> Result<&Setting> {
        let names = self.settings.iter().map(|setting| setting.name.as_str());
        let found = self.settings.iter().find(|setting| setting.name == name);
        found.ok_or_else(|| Fault::unknown(format_args!("settings.{name}"), names))
    }

    pub fn part_names(&self) -> Vec<&'static str> {
        self.about.parts.iter().map(|(name, _)| *name).collect()
    }

    pub(crate) fn build(
        &self,
        recipe: &Recipe,
        start: &Fields,
        earlier: Option<&dyn Machine>,
    ) -> Result<Box<dyn Machine>> {
        read::only(start, "start.", &self.part_names())?;
        (self.build)(recipe, start, earlier)
    }
}

fn find<'a, T>(items: &'a [T], id_of: fn(&T) -> &'static str, field: &str, id: &Json) -> Result<&'a T> {
    items.iter().find(|item| id == id_of(item)).ok_or_else(|| {
        let ids = items.iter().map(id_of).collect::<Vec<_>>().join(", ");
        read::refuse(field, &text!("one of {ids}", " {ids} 之一"), id)
    })
}
