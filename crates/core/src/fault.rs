//! A refusal that names the field at fault and says what it accepts.

use std::fmt;

use crate::{Text, text};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The path in the experiment, such as `settings.rate` or `data.inputs[2]`.
    pub field: String,
    pub problem: Text,
}

impl Fault {
    pub fn new(field: impl fmt::Display, problem: Text) -> Self {
        Self { field: field.to_string(), problem }
    }

    /// "must be `accepts`, not `found`".
    pub fn expected(field: impl fmt::Display, accepts: &Text, found: &str) -> Self {
        let found = text::excerpt(found);
        let found = if found.is_empty() {
            text!(", not empty.", "，不能为空。")
        } else {
            text!(", not {found}.", "，而不是 {found}。")
        };
        Self::new(field, text!("must be ", "应为").then(accepts).then(&found))
    }

    /// A name that is not among the `known` ones.
    pub fn unknown<'a>(field: impl fmt::Display, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known = known.into_iter().collect::<Vec<_>>().join(", ");
        let field = text::excerpt(&field.to_string());
        Self::new(
            field,
            text!("is not a known name. The names here are: {known}.", "不是已知的名称。可用的名称有：{known}。"),
        )
    }

    /// Names the field by the words that a person sees beside it.
    pub fn under(&self, label: Text) -> Text {
        label.then(&text!(" ", "：")).then(&self.problem)
    }

    pub fn message(&self) -> Text {
        self.under(Text::neutral(&self.field))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message().en)
    }
}

impl std::error::Error for Fault {}
