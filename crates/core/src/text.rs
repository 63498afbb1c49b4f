//! Text that exists in both languages of the interface.

use std::{borrow::Cow, fmt};

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Text {
    pub en: Cow<'static, str>,
    pub zh: Cow<'static, str>,
}

/// `text!("Row {row}", "第 {row} 行")`: both languages, formatted with the same arguments.
#[macro_export]
macro_rules! text {
    ($en:literal, $zh:literal $(,)?) => {
        $crate::Text::format(format_args!($en), format_args!($zh))
    };
}

impl Text {
    pub fn format(en: fmt::Arguments, zh: fmt::Arguments) -> Self {
        let own = |words: fmt::Arguments| words.as_str().map_or_else(|| words.to_string().into(), Cow::Borrowed);
        Self { en: own(en), zh: own(zh) }
    }

    /// Symbols and numbers, which read the same in both languages.
    pub fn neutral(symbols: impl Into<String>) -> Self {
        let symbols = symbols.into();
        Self { en: symbols.clone().into(), zh: symbols.into() }
    }

    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.en,
            Language::Chinese => &self.zh,
        }
    }

    /// Continues with `more`, with nothing in between.
    pub fn then(self, more: &Text) -> Self {
        Self { en: (self.en.into_owned() + &more.en).into(), zh: (self.zh.into_owned() + &more.zh).into() }
    }

    /// Continues with another sentence.
    pub fn and(self, sentence: &Text) -> Self {
        self.then(&text!(" ", "")).then(sentence)
    }
}

/// Shortens users' text so that a message can quote it.
pub fn excerpt(typed: &str) -> String {
    match typed.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", &typed[..cut]),
        None => typed.to_owned(),
    }
}
