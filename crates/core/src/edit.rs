//! Changes made in the course of a run.

use std::rc::Rc;

use serde_json::json;

use crate::{
    Fault, Fields, Json, Result,
    data::Data,
    experiment::read_settings,
    lab::Lab,
    read::{self, LARGEST_WHOLE},
    text,
};

pub const MOST_EDITS: usize = 10_000;

/// A change made after `at` whole steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub at: u64,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Settings(Fields),
    /// Replaces a row of the data, or appends one.
    Row {
        index: usize,
        input: Vec<f64>,
        target: Vec<f64>,
    },
    Remove(usize),
    /// Replaces parts of the state.
    State(Fields),
}

pub(crate) fn read_edits(lab: &Lab, json: &Json) -> Result<Vec<Edit>> {
    let listed = read::list(json, "edits")?;
    if listed.len() > MOST_EDITS {
        return Err(too_many_edits());
    }
    let mut edits: Vec<Edit> = Vec::new();
    for (index, json) in listed.iter().enumerate() {
        let edit = Edit::read(lab, json, edits.last().map_or(0, |edit| edit.at));
        edits.push(edit.map_err(|fault| within_edit(index, fault))?);
    }
    Ok(edits)
}

pub(crate) fn too_many_edits() -> Fault {
    let problem = text!(
        "may number at most {MOST_EDITS}. Reset the run to fold them into its start.",
        "最多只能有 {MOST_EDITS} 处。复位后，已有的修改会并入初始设置。"
    );
    Fault::new("edits", problem)
}

pub(crate) fn within_edit(index: usize, fault: Fault) -> Fault {
    Fault { field: format!("edits[{index}].{}", fault.field), ..fault }
}

impl Edit {
    fn read(lab: &Lab, json: &Json, earliest: u64) -> Result<Self> {
        let at = read::whole(&json["at"], "at", LARGEST_WHOLE)?;
        if at < earliest {
            return Err(Fault::new("at", text!("must not come before the previous edit.", "不能早于上一处修改。")));
        }
        let mut change = read::fields(json, "at")?.clone();
        change.remove("at");
        Ok(Self { at, change: Change::read(lab, &change.into())? })
    }

    pub(crate) fn to_json(&self) -> Json {
        let at = self.at;
        match &self.change {
            Change::Settings(settings) => json!({ "at": at, "settings": settings }),
            Change::Row { index, input, target } => {
                json!({ "at": at, "row": { "index": index, "input": input, "target": target } })
            }
            Change::Remove(index) => json!({ "at": at, "remove": index }),
            Change::State(state) => json!({ "at": at, "state": state }),
        }
    }
}

impl Change {
    pub fn read(lab: &Lab, json: &Json) -> Result<Self> {
        let index = |json, field| read::whole(json, field, u32::MAX.into()).map(|index| index as usize);
        let entries: Vec<_> =
            read::fields(json, "change")?.iter().map(|(kind, value)| (kind.as_str(), value)).collect();
        match entries[..] {
            [("settings", settings)] => Ok(Self::Settings(read_settings(lab, settings)?)),
            [("row", row)] => Ok(Self::Row {
                index: index(&row["index"], "row.index")?,
                input: read::vector(&row["input"], "row.input")?,
                target: row
                    .get("target")
                    .map(|target| read::vector(target, "row.target"))
                    .transpose()?
                    .unwrap_or_default(),
            }),
            [("remove", row)] => Ok(Self::Remove(index(row, "remove")?)),
            [("state", state)] => Ok(Self::State(read::fields(state, "state")?.clone())),
            _ => Err(Fault::new(
                "change",
                text!(
                    "must be exactly one of settings, row, remove and state.",
                    "应为 settings、row、remove、state 中的一项。"
                ),
            )),
        }
    }

    /// Whether this change leaves no trace of an `earlier` one, as each move of a drag does.
    pub(crate) fn supersedes(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Row { index, .. }, Self::Row { index: earlier, .. }) => index == earlier,
            (Self::State(parts), Self::State(earlier)) => earlier.keys().all(|part| parts.contains_key(part)),
            _ => false,
        }
    }

    pub(crate) fn apply_to(&self, data: &mut Rc<Data>) -> Result<()> {
        match self {
            Self::Row { index, input, target } => Rc::make_mut(data).set_row(*index, input, target),
            Self::Remove(index) => Rc::make_mut(data).remove_row(*index),
            Self::Settings(_) | Self::State(_) => Ok(()),
        }
    }
}
