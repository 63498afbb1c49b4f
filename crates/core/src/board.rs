//! How a model shows itself, and what handling the picture means. Nothing here changes a model.

use std::any::Any;

use serde::Serialize;

use crate::{
    Fields, Json, Language, Text,
    data::Data,
    edit::Change,
    fields,
    scene::{Frame, Handle, Ink, Point, Scene, Shape, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
    trace::PhaseMark,
};

pub trait Board {
    /// The main picture first.
    fn views(&self) -> Vec<View>;

    fn scene(&self, view: &str, moment: &Moment) -> Scene;

    /// Names the values of [`crate::model::Model::read_curves`].
    fn chart(&self) -> Chart;

    /// The curves' values at a moment that has no point of its own, where they can be had quickly.
    fn curves_now(&self) -> Vec<f64> {
        Vec::new()
    }

    fn readouts(&self) -> Vec<Readout>;

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>>;

    /// Whether a setting has no bearing on the model as it is set up, so that its control is left out.
    fn ignores(&self, _setting: &str) -> bool {
        false
    }

    /// Settings that change along with one that is chosen in the page, so that the choice works. Documents are literal.
    fn entails(&self, _setting: &str, _value: &Json) -> Fields {
        Fields::new()
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction>;

    /// One of a view's `commands`.
    fn obey(&self, _command: &str, _context: &Context) -> Option<Reaction> {
        None
    }

    /// A picture from the user, for a view that `takes_picture`.
    fn take_picture(&self, _picture: &Picture) -> Option<Reaction> {
        None
    }
}

/// Row by row from the top, on white where it was transparent.
pub struct Picture {
    pub columns: usize,
    pub pixels: Vec<[u8; 3]>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub id: &'static str,
    pub title: Text,
    pub hint: Text,
    /// Views in the same row stand side by side. Those in the same column of it are tabs, with one in front.
    pub row: u8,
    pub column: u8,
    /// Set by the session, from the setting `view`.
    pub is_front: bool,
    /// The height of its row, in proportion to the others.
    pub height: u8,
    /// What a press on the picture does. The first is chosen at the start.
    pub tools: Vec<Button>,
    pub commands: Vec<Button>,
    /// A stroke anywhere draws on it, so a finger there does not scroll the page.
    pub is_drawn_on: bool,
    pub legend: Vec<Key>,
    /// The page offers to open a picture, and shrinks it to at most this many pixels each way.
    #[cfg_attr(feature = "typescript", tsify(type = "number | null"))]
    pub takes_picture: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Button {
    pub id: String,
    #[serde(rename = "key")]
    pub face: Key,
}

impl Button {
    pub const ERASE: &str = "erase";
    pub const PROBE: &str = "probe";

    pub fn new(id: &str, label: Text) -> Self {
        Self { id: id.to_owned(), face: Key::new("", Ink::Text, label) }
    }

    pub fn erase() -> Self {
        Self::new(Self::ERASE, text!("Erase", "擦除"))
    }

    pub fn probe() -> Self {
        Self { id: Self::PROBE.to_owned(), face: Key::new(Shape::Star.glyph(), Ink::Text, text!("Try", "试一试")) }
    }
}

/// An entry of a legend.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Key {
    pub glyph: &'static str,
    pub ink: Ink,
    pub label: Text,
}

impl Key {
    pub const SOLID: &str = "━";
    pub const DASHED: &str = "╍";

    pub fn new(glyph: &'static str, ink: Ink, label: Text) -> Self {
        Self { glyph, ink, label }
    }

    pub fn class(class: usize, label: Text) -> Self {
        Self::new(Shape::of_class(class).glyph(), Ink::class(class), label)
    }

    /// For links drawn with [`crate::scene::network::link_stroke`].
    pub fn weights() -> Vec<Self> {
        vec![
            Self::new(Self::SOLID, Ink::POSITIVE, text!("positive", "正权值")),
            Self::new(Self::DASHED, Ink::NEGATIVE, text!("negative", "负权值")),
        ]
    }
}

pub struct Chart {
    pub title: Text,
    pub series: Vec<Key>,
    pub by_epoch: bool,
    pub ticks: Ticks,
    pub from_zero: bool,
}

/// A figure about the model as it stands.
#[derive(Clone, Debug)]
pub struct Readout {
    pub id: &'static str,
    pub label: Text,
    pub value: f64,
    /// From 0 to 1, and shown as a percentage.
    pub is_share: bool,
    /// What the page shows in place of the number.
    pub words: Option<Text>,
}

impl Readout {
    pub fn new(id: &'static str, label: Text, value: f64) -> Self {
        Self { id, label, value, is_share: false, words: None }
    }

    /// It measures 1 or 0.
    pub fn yes_or_no(id: &'static str, label: Text, holds: bool) -> Self {
        Self {
            words: Some(if holds { text!("yes", "是") } else { text!("no", "否") }),
            ..Self::new(id, label, holds.into())
        }
    }
}

/// The circumstances in which a scene is drawn.
pub struct Moment<'a> {
    pub conventions: &'a Conventions,
    /// The phase just done, while the step is unfinished.
    pub phase: Option<PhaseMark>,
    /// How far the last move has been animated, from 0 to 1.
    pub ease: f64,
    /// The last move was one phase, not a whole step.
    pub is_by_phase: bool,
    /// Steps follow each other too fast to be told apart: draw no single step, and draw cheaply.
    pub racing: bool,
    pub size: [f64; 2],
    pub probe: Option<&'a [f64]>,
    /// The frame to keep while something is dragged, so that it does not shift under the pointer.
    pub held: Option<&'a Frame>,
    pub language: Language,
    pub(crate) rivals: Vec<&'a dyn Any>,
}

impl<'a> Moment<'a> {
    /// The models that race against the one being drawn, in the order of their lanes, which count from 1.
    pub fn rivals<M: Any>(&self) -> impl Iterator<Item = (usize, &'a M)> {
        (1..).zip(self.rivals.iter().filter_map(|rival| rival.downcast_ref()))
    }

    pub fn is_race(&self) -> bool {
        !self.rivals.is_empty()
    }

    pub fn frame(&self, fitted: Frame) -> Frame {
        self.held.cloned().unwrap_or(fitted)
    }

    pub fn is_after(&self, phase: &str) -> bool {
        self.phase.is_some_and(|mark| mark.id == phase)
    }
}

/// What is on show besides the model, when a picture is handled.
pub struct Context<'a> {
    pub conventions: &'a Conventions,
    pub probe: Option<&'a [f64]>,
}

/// A press on a picture, or a drag that began with one. Places are in the frame's coordinates.
pub struct Gesture<'a> {
    pub view: &'a str,
    pub tool: &'a str,
    pub frame: &'a Frame,
    pub held: Option<Handle>,
    pub at: Point,
    /// Where the drag began and where it last was; `None` for the press itself.
    pub trail: Option<[Point; 2]>,
}

pub enum Reaction {
    /// Holds from the current step on.
    Edit(Change),
    /// Begins the run again with this data, and these parts of the start replaced.
    Restart(Data, Fields),
    /// Changes settings, each with the effect that it has when it is typed.
    Set(Fields),
    Probe(Vec<f64>),
}

impl Reaction {
    pub fn set_row(index: usize, input: &[f64], target: &[f64]) -> Self {
        Self::Edit(Change::Row { index, input: input.to_vec(), target: target.to_vec() })
    }

    /// Keeps the row's targets. A new row takes those of the last.
    pub fn set_input(data: &Data, index: usize, input: &[f64]) -> Self {
        Self::set_row(index, input, data.targets.row(index.min(data.rows() - 1)))
    }

    pub fn set(setting: &str, value: impl Into<Json>) -> Self {
        Self::Set(fields([(setting, value.into())]))
    }

    pub fn set_part(name: &str, value: Json) -> Self {
        Self::set_parts([(name, value)])
    }

    pub fn set_parts<'a>(parts: impl IntoIterator<Item = (&'a str, Json)>) -> Self {
        Self::Edit(Change::State(fields(parts)))
    }

    /// Follows `unit` in `layer`, and the same units as before in the other layers.
    pub fn follow(conventions: &Conventions, layer: usize, unit: usize) -> Self {
        let mut follow = conventions.follow.clone();
        follow.resize(follow.len().max(layer + 1), 0);
        follow[layer] = unit;
        Self::set("follow", follow)
    }
}
