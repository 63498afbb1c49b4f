//! What the columns and rows of the data are called. A list may stop short, or be empty.

use serde_json::json;

use crate::{Json, Result, Text, fields, read, text};

const LONGEST: usize = 200;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Names {
    pub inputs: Vec<Text>,
    pub targets: Vec<Text>,
    pub rows: Vec<Text>,
}

impl Names {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        let fields = read::fields(json, "data.names")?;
        read::only(fields, "data.names.", &["inputs", "targets", "rows"])?;
        let list = |key: &str| -> Result<Vec<Text>> {
            let Some(names) = read::given(fields, key) else { return Ok(Vec::new()) };
            let names = read::list(names, format_args!("data.names.{key}"))?.iter().enumerate();
            names.map(|(at, name)| read_name(name, &format!("data.names.{key}[{at}]"))).collect()
        };
        Ok(Self { inputs: list("inputs")?, targets: list("targets")?, rows: list("rows")? })
    }

    pub fn to_json(&self) -> Json {
        let name = |name: &Text| if name.en == name.zh { json!(name.en) } else { json!(name) };
        let lists = [("inputs", &self.inputs), ("targets", &self.targets), ("rows", &self.rows)];
        let given = lists.into_iter().filter(|(_, names)| !names.is_empty());
        fields(given.map(|(key, names)| (key, names.iter().map(name).collect()))).into()
    }
}

fn read_name(json: &Json, field: &str) -> Result<Text> {
    let words = |language: &str| {
        let words = json.as_str().or(json[language].as_str())?;
        (words.chars().count() <= LONGEST && !words.contains(char::is_control)).then(|| words.to_owned().into())
    };
    words("en").zip(words("zh")).map(|(en, zh)| Text { en, zh }).ok_or_else(|| {
        let accepts = text!(
            "one line of up to {LONGEST} characters, or one for each of en and zh",
            "不超过 {LONGEST} 个字符的一行文字，或 en、zh 各一行"
        );
        read::refuse(field, &accepts, json)
    })
}
