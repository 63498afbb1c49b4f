//! The macros that turn one declaration into a typed struct and its list of settings.

use super::{Setting, Word};
use crate::{Fields, Json, sequence::Order};

pub trait Declared {
    fn declare() -> Vec<Setting>;

    /// Reads values that [`Setting::check`] has passed. Missing ones take their defaults.
    fn from_checked(values: &Fields) -> Self;
}

/// Declares a struct of settings: `rate: f64 = Setting::new(label, kind, default)`.
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $setting:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        $vis struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::settings::Declared for $name {
            fn declare() -> Vec<$crate::settings::Setting> {
                vec![$($setting.named(stringify!($field)),)*]
            }

            fn from_checked(values: &$crate::Fields) -> Self {
                let declared = Self::declare();
                let mut values = declared.iter().map(|setting| values.get(&setting.name).unwrap_or(&setting.default));
                let mut next = || values.next().expect("each field is declared");
                Self { $($field: $crate::settings::SettingValue::from_checked(next()),)* }
            }
        }
    };
}

pub trait Choice: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    fn label(self) -> crate::Text;

    fn words() -> Vec<Word> {
        Self::ALL.iter().map(|choice| Word { value: choice.word(), label: choice.label() }).collect()
    }
}

/// Declares an enum to choose from: `Variant = "word" ("English", "中文")`.
#[macro_export]
macro_rules! choices {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($variant:ident = $word:literal ($en:literal, $zh:literal),)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($variant,)* }

        impl $crate::settings::Choice for $name {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            fn label(self) -> $crate::Text {
                match self { $(Self::$variant => $crate::text!($en, $zh),)* }
            }
        }

        impl $crate::settings::SettingValue for $name {
            fn from_checked(value: &$crate::Json) -> Self {
                <Option<Self> as $crate::settings::SettingValue>::from_checked(value).expect("the choice was checked")
            }
        }
    };
}

pub trait SettingValue {
    fn from_checked(value: &Json) -> Self;
}

/// `None` stands for a word outside the enum, such as `"auto"`.
impl<C: Choice> SettingValue for Option<C> {
    fn from_checked(value: &Json) -> Self {
        C::ALL.iter().copied().find(|choice| value == choice.word())
    }
}

impl SettingValue for f64 {
    fn from_checked(value: &Json) -> Self {
        value.as_f64().expect("the number was checked")
    }
}

/// `None` stands for the word of [`super::Kind::or`].
impl SettingValue for Option<f64> {
    fn from_checked(value: &Json) -> Self {
        value.as_f64()
    }
}

impl SettingValue for String {
    fn from_checked(value: &Json) -> Self {
        value.as_str().expect("the word was checked").to_owned()
    }
}

impl SettingValue for usize {
    fn from_checked(value: &Json) -> Self {
        f64::from_checked(value) as usize
    }
}

impl<Entry: SettingValue> SettingValue for Vec<Entry> {
    fn from_checked(value: &Json) -> Self {
        value.as_array().into_iter().flatten().map(Entry::from_checked).collect()
    }
}

impl SettingValue for Order {
    fn from_checked(value: &Json) -> Self {
        match value.as_str() {
            Some("listed") => Self::Listed,
            Some(_) => Self::Shuffled,
            None => Self::Typed(Vec::<usize>::from_checked(value).into()),
        }
    }
}

/// The most rows in one update.
#[derive(Clone, Copy, Debug)]
pub struct Batch(pub usize);

impl SettingValue for Batch {
    fn from_checked(value: &Json) -> Self {
        Self(if value.is_string() { usize::MAX } else { usize::from_checked(value) })
    }
}

pub(super) fn camel_case(field: &str) -> String {
    let mut words = field.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
