//! The kinds of value that a setting can take: how each is checked, typed and shown.

use std::ops::{Bound, RangeBounds};

use serde::Serialize;

use crate::{Json, Text, number, read, text};

const LONGEST_ORDER: usize = 1_000_000;
const MOST_ROWS: u64 = 10_000_000;

/// A value that is chosen by name.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Word {
    pub value: &'static str,
    pub label: Text,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Number(Bound<f64>, Bound<f64>),
    Whole(u64, u64),
    Choice(Vec<Word>),
    /// Any number of these words.
    Subset(Vec<Word>),
    /// At most `layers` sizes, each at most `units`.
    Sizes {
        layers: usize,
        units: u64,
    },
    /// `"listed"`, `"shuffled"`, or indices.
    Order,
    /// This word, or a value of the other kind.
    Or(Word, Box<Kind>),
    /// At most this many indices.
    Indices(usize),
}

impl Kind {
    pub fn number(range: impl RangeBounds<f64>) -> Self {
        Self::Number(range.start_bound().cloned(), range.end_bound().cloned())
    }

    pub fn positive(most: f64) -> Self {
        Self::Number(Bound::Excluded(0.0), Bound::Included(most))
    }

    pub fn or(self, value: &'static str, label: Text) -> Self {
        Self::Or(Word { value, label }, Box::new(self))
    }

    /// A number of rows, or `"all"`.
    pub fn batch() -> Self {
        Self::Whole(1, MOST_ROWS).or("all", text!("all rows", "全部样本"))
    }

    pub fn words(&self) -> Vec<Word> {
        let word = |value, label| Word { value, label };
        match self {
            Self::Choice(words) | Self::Subset(words) => words.clone(),
            Self::Order => {
                vec![word("listed", text!("as listed", "按顺序")), word("shuffled", text!("shuffled", "随机打乱"))]
            }
            Self::Or(word, _) => vec![word.clone()],
            _ => Vec::new(),
        }
    }

    /// The TypeScript type of the values that are not single words, if there are any.
    pub fn typed_as(&self) -> Option<&'static str> {
        match self {
            Self::Choice(_) => None,
            Self::Subset(_) => Some("words"),
            Self::Number(..) | Self::Whole(..) => Some("number"),
            Self::Or(_, kind) => kind.typed_as(),
            Self::Sizes { .. } | Self::Order | Self::Indices(_) => Some("number[]"),
        }
    }

    pub(super) fn check(&self, value: &Json) -> Option<Json> {
        let is_word = |value: &Json| self.words().iter().any(|known| value == known.value);
        if value.is_string() && !matches!(self, Self::Subset(_)) {
            return is_word(value).then(|| value.clone());
        }
        let whole = |value: &Json, least, most| {
            read::as_whole(value).filter(|value| (least..=most).contains(value)).map(Json::from)
        };
        let wholes = |lengths: std::ops::RangeInclusive<usize>, least, most| {
            let entries = value.as_array().filter(|entries| lengths.contains(&entries.len()))?;
            entries.iter().map(|entry| whole(entry, least, most)).collect()
        };
        match *self {
            Self::Number(low, high) => value.as_f64().filter(|value| (low, high).contains(value)).map(Json::from),
            Self::Whole(least, most) => whole(value, least, most),
            Self::Choice(_) => None,
            Self::Subset(_) => {
                let words = value.as_array()?;
                let is_new = |(at, word)| is_word(word) && !words[..at].contains(word);
                words.iter().enumerate().all(is_new).then(|| value.clone())
            }
            Self::Sizes { layers, units } => wholes(0..=layers, 1, units),
            Self::Order => wholes(1..=LONGEST_ORDER, 0, MOST_ROWS),
            Self::Or(_, ref kind) => kind.check(value),
            Self::Indices(most) => wholes(0..=most, 0, MOST_ROWS),
        }
    }

    pub(super) fn parse(&self, typed: &str) -> Option<Json> {
        if matches!(self, Self::Subset(_)) {
            return Some(number::split_list(typed).into());
        }
        if self.words().iter().any(|word| word.value == typed.trim()) {
            return Some(typed.trim().into());
        }
        match self.typed_as()? {
            "number" => number::parse(typed).map(Json::from),
            _ => {
                number::split_list(typed).iter().map(|entry| Some(number::parse(entry)? - self.first_index())).collect()
            }
        }
    }

    /// A checked value as a person would type it.
    pub fn show(&self, value: &Json) -> String {
        match value {
            Json::String(word) => word.clone(),
            Json::Array(entries) => entries.iter().map(|entry| self.show(entry)).collect::<Vec<_>>().join(", "),
            _ => (value.as_f64().unwrap_or_default() + self.first_index()).to_string(),
        }
    }

    fn first_index(&self) -> f64 {
        if matches!(self, Self::Order | Self::Indices(_)) { 1.0 } else { 0.0 }
    }

    /// Completes "must be …", for someone who counts from `first`.
    pub fn accepts(&self, first: usize) -> Text {
        match self {
            Self::Number(low, high) => {
                let low = match low {
                    Bound::Included(low) => text!("a number at least {low}", "不小于 {low} "),
                    Bound::Excluded(low) => text!("a number above {low}", "大于 {low} "),
                    Bound::Unbounded => text!("a number", "任意小"),
                };
                low.then(&match high {
                    Bound::Included(high) => text!(" and at most {high}", "且不大于 {high} 的数"),
                    Bound::Excluded(high) => text!(" and below {high}", "且小于 {high} 的数"),
                    Bound::Unbounded => text!("", "的数"),
                })
            }
            Self::Whole(least, most) => text!("a whole number from {least} to {most}", " {least} 到 {most} 之间的整数"),
            Self::Choice(words) => {
                let words = words.iter().map(|word| word.value).collect::<Vec<_>>().join(", ");
                text!("one of {words}", " {words} 之一")
            }
            Self::Subset(words) => {
                let words = words.iter().map(|word| word.value).collect::<Vec<_>>().join(", ");
                text!("a list of any of {words}, each at most once", " {words} 中的任意几项，每项至多一次")
            }
            Self::Sizes { layers, units } => text!(
                "a list of up to {layers} whole numbers, each from 1 to {units}",
                "至多 {layers} 个整数，每个在 1 到 {units} 之间"
            ),
            Self::Order => text!(
                "listed, shuffled, or a list of whole numbers counted from {first}",
                " listed、shuffled，或一串从 {first} 开始编号的整数"
            ),
            Self::Or(Word { value, .. }, kind) => text!("{value}, or ", " {value}，或").then(&kind.accepts(first)),
            Self::Indices(most) => {
                text!(
                    "a list of up to {most} whole numbers counted from {first}",
                    "至多 {most} 个从 {first} 开始编号的整数"
                )
            }
        }
    }
}
