//! Colours and shapes by meaning. A theme gives the colours their values.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Paper,
    Highlight,
    Blue,
    Orange,
    Green,
    Purple,
    Gold,
    Sky,
    Brown,
    Indigo,
    /// A colour that is itself the data, and so the same in every theme. It is for scenes only.
    #[serde(skip)]
    Colour([u8; 3]),
}

impl Ink {
    pub const POSITIVE: Self = Self::Blue;
    pub const NEGATIVE: Self = Self::Orange;
    pub const NEUTRALS: [Self; 5] = [Self::Text, Self::Muted, Self::Grid, Self::Paper, Self::Highlight];
    pub const CLASSES: [Self; 8] =
        [Self::Blue, Self::Orange, Self::Green, Self::Purple, Self::Gold, Self::Sky, Self::Brown, Self::Indigo];

    pub fn class(class: usize) -> Self {
        Self::CLASSES[class % Self::CLASSES.len()]
    }

    /// The colour of a runner in a race. Lane 0 is the run on show.
    pub fn lane(lane: usize) -> Self {
        [Self::Purple, Self::Green, Self::Orange, Self::Blue, Self::Gold, Self::Brown, Self::Sky][lane % 7]
    }

    pub fn of_sign(value: f64) -> Self {
        if value < 0.0 { Self::NEGATIVE } else { Self::POSITIVE }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
    Wedge,
    Star,
}

impl Shape {
    /// Five shapes against eight inks, so that forty classes all look different.
    pub fn of_class(class: usize) -> Self {
        [Self::Circle, Self::Square, Self::Triangle, Self::Diamond, Self::Wedge][class % 5]
    }

    /// For legends.
    pub fn glyph(self) -> &'static str {
        match self {
            Self::Circle => "●",
            Self::Square => "■",
            Self::Triangle => "▲",
            Self::Diamond => "◆",
            Self::Wedge => "▼",
            Self::Star => "★",
        }
    }
}
