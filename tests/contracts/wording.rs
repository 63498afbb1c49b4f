//! No text is missing in either language.

use chalknet_core::{Json, Language, catalogue::LabInfo, session::WorkedPhase};
use chalknet_labs::labs;
use serde_json::{json, to_value};

use crate::{examples, length, open};

/// Names that are the same in both languages.
const SYMBOLS: [&str; 8] = ["net", "sgn", "step", "sin", "tanh", "ReLU", "Adam", "PID"];

fn has_chinese(text: &str) -> bool {
    text.chars().any(|letter| ('一'..='龥').contains(&letter))
}

fn assert_translated(english: &str, chinese: &str) {
    let has_words = english
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .any(|word| word.len() > 2 && !SYMBOLS.contains(&word));
    assert!(!has_chinese(english), "{english}");
    assert!(has_chinese(chinese) || !has_words, "“{english}” is “{chinese}” in Chinese");
    assert_eq!(english.is_empty(), chinese.is_empty());
}

/// Checks every pair of texts within a value, and counts them.
fn check_all(json: &Json) -> usize {
    match json {
        Json::Object(fields) if fields.contains_key("zh") => {
            assert_translated(fields["en"].as_str().unwrap(), fields["zh"].as_str().unwrap());
            1
        }
        Json::Object(fields) => fields.values().map(check_all).sum(),
        Json::Array(entries) => entries.iter().map(check_all).sum(),
        _ => 0,
    }
}

#[test]
fn every_lab_describes_itself_in_both_languages() {
    for lab in labs() {
        assert!(check_all(&to_value(LabInfo::of(lab)).unwrap()) > 30);
        assert!(lab.about.examples.len() >= 4 && lab.about.examples.iter().all(|example| example.watch.en.len() > 60));
        let (example, position) = lab.about.cover;
        assert_eq!(
            open(&json!({ "lab": lab.about.id, "example": example, "position": position })).position(),
            position
        );
    }
}

#[test]
fn every_run_speaks_both_languages() {
    for document in examples() {
        let mut run = open(&document);
        for position in [0.0, 1.0, 2.0, length(&document)] {
            run.seek(position).unwrap();
            assert!(check_all(&json!([run.views(), run.controls(), run.figures(), run.progress()])) > 5);
            let [english, chinese] = [Language::English, Language::Chinese].map(|language| {
                let sentences = |phase: WorkedPhase| {
                    let lines = phase.lines.into_iter().filter(|line| line.html.is_empty()).map(|line| line.text);
                    [phase.title].into_iter().chain(lines)
                };
                run.explain(language).phases.into_iter().flat_map(sentences).collect::<Vec<_>>()
            });
            assert_eq!(english.len(), chinese.len());
            english.iter().zip(&chinese).for_each(|(english, chinese)| assert_translated(english, chinese));
        }
    }
}
