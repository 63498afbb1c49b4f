//! Everything the labs stand on. Nothing here knows a lab by name, the browser, or how a scene is drawn.

pub mod board;
pub mod catalogue;
pub mod cycle;
pub mod data;
pub mod edit;
pub mod experiment;
pub mod fault;
pub mod kernel;
pub mod lab;
pub mod linear;
pub mod link;
mod machine;
pub mod matrix;
pub mod model;
pub mod names;
pub mod number;
mod race;
pub mod random;
mod read;
pub mod scene;
pub mod schedule;
pub mod sequence;
pub mod session;
pub mod settings;
pub mod sheet;
pub mod start;
pub mod study;
pub mod table;
pub mod text;
mod timeline;
pub mod trace;
pub mod trail;

pub use fault::{Fault, Result};
pub use serde_json::Value as Json;
pub use text::{Language, Text};

/// A JSON object.
pub type Fields = serde_json::Map<String, Json>;

pub fn fields<'a>(entries: impl IntoIterator<Item = (&'a str, Json)>) -> Fields {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
