//! Saved runs reopen equal, and bad documents and links are refused by name.

use chalknet_core::{Json, link, session::Session};
use chalknet_labs::labs;
use serde_json::json;

use crate::{assert_reopens, examples, length, open, seen};

#[test]
fn every_example_reopens_from_its_document_and_its_short_link() {
    for document in examples() {
        let mut run = open(&document);
        assert_eq!(
            run.link().unwrap(),
            format!("lab={}&example={}", document["lab"].as_str().unwrap(), document["example"].as_str().unwrap())
        );
        run.seek((length(&document) / 2.0).floor() + 0.4).unwrap();
        assert_reopens(&run);
    }
}

#[test]
fn a_state_can_be_given_back_as_a_start() {
    for mut document in examples().filter(|document| document["example"] != "covered") {
        let mut run = open(&document);
        run.seek(1.0).unwrap();
        document["start"] = run.state();
        let rounded = |state: Json| format!("{:.9?}", numbers(&state));
        assert_eq!(rounded(open(&document).state()), rounded(run.state()));
    }
}

fn numbers(json: &Json) -> Vec<f64> {
    match json {
        Json::Array(entries) => entries.iter().flat_map(numbers).collect(),
        Json::Object(fields) => fields.values().flat_map(numbers).collect(),
        number => vec![number.as_f64().unwrap() + 0.0],
    }
}

#[test]
fn every_setting_refuses_nonsense_by_name_and_leaves_the_run_as_it_was() {
    for lab in labs() {
        let mut run = open(&json!({ "lab": lab.about.id, "position": 2.5 }));
        let before = (seen(&run), run.link());
        for setting in &lab.settings {
            for bad in [json!("nonsense"), json!(-1e300), json!(1e300), json!({}), json!([-1]), Json::Null] {
                let document = json!({ "lab": lab.about.id, "settings": { &setting.name: bad } });
                let fault = Session::open(labs(), &document).err().unwrap();
                assert!(fault.to_string().starts_with(&format!("settings.{} must be ", setting.name)), "{fault}");
            }
            assert_eq!(run.type_setting(&setting.name, "−7x").unwrap_err().field, setting.field());
            assert_eq!(setting.parse(&setting.kind.show(&setting.default)), setting.check(&setting.default));
        }
        assert_eq!((seen(&run), run.link()), before);
    }
}

#[test]
fn a_bad_document_is_refused_with_the_field_at_fault() {
    let cases = [
        (json!({ "format": 2, "future": true }), "format is 2, from a newer chalknet"),
        (json!({ "lab": "transformer" }), "lab must be one of "),
        (json!({ "example": "nand" }), "example must be one of and, or"),
        (json!({ "setings": {} }), "setings is not a known name"),
        (json!({ "settings": { "rat": 1 } }), "settings.rat is not a known name. The names here are: rate,"),
        (json!({ "settings": { "order": [0, 4] } }), "settings.order goes past the end"),
        (json!({ "seed": null }), "seed must be a whole number"),
        (json!({ "position": -1 }), "position must be a number of steps"),
        (json!({ "data": { "inputs": [] } }), "data.inputs must have at least one row"),
        (json!({ "data": { "inputs": [[1, 2], [3]] } }), "data.inputs[1] must have length 2, not 1."),
        (json!({ "data": { "inputs": [[1, "2"]] } }), "data.inputs[0][1] must be a number"),
        (json!({ "data": { "inputs": [[1e300]], "targets": [[1]] } }), "data.inputs[0][0] must be a number from"),
        (json!({ "data": { "inputs": [[1]], "targets": [] } }), "data.targets must have one row for each"),
        (json!({ "example": "and", "start": { "weights": [[1]] } }), "start.weights[0] must have length 2, not 1."),
        (json!({ "example": "and", "start": { "biases": [0] } }), "start.biases is not a known name"),
        (json!({ "edits": [{ "at": 3, "remove": 9 }] }), "edits[0].remove names a row that does not exist."),
        (
            json!({ "edits": [{ "at": 3, "settings": { "states": "bipolar" } }] }),
            "edits[0].settings.states cannot change",
        ),
        (json!({ "lab": "backprop", "settings": { "hidden": [1024, 1024] } }), "settings.hidden gives a network of"),
        (json!({ "lab": "hopfield", "data": { "inputs": [vec![1; 5000]] } }), "data.inputs would need 5000 units"),
        (
            json!({ "lab": "hopfield", "data": { "inputs": [[1, 1]] }, "start": { "state": [1, 0] } }),
            "start.state[1] (row 2) must be",
        ),
    ];
    for (mut document, beginning) in cases {
        document.as_object_mut().unwrap().entry("lab").or_insert(json!("perceptron"));
        let message = Session::open(labs(), &document).err().map(|fault| fault.to_string()).unwrap_or_default();
        assert!(message.starts_with(beginning), "{document} gave: {message}");
    }
}

#[test]
fn a_bad_link_is_refused_with_the_word_at_fault() {
    let mut run = open(&json!({ "lab": "perceptron" }));
    run.type_cell("data", 0, 0, "0.5").unwrap();
    let whole = run.link().unwrap();
    let cases = [
        ("example=and", "lab"),
        ("lab=perceptron&rate=fast", "settings.rate"),
        ("lab=perceptron&speed=1", "settings.speed"),
        ("lab=perceptron&at=end", "at"),
        ("lab=perceptron&seed=-1", "seed"),
        ("lab=perceptron&format=2", "format"),
        ("lab=perceptron&doc=%%%", "doc"),
        (&whole[..whole.len() - 8], "doc"),
    ];
    for (link, field) in cases {
        assert_eq!(link::read(labs(), link).err().map(|fault| fault.field).as_deref(), Some(field), "{link}");
    }
}

#[test]
fn an_edit_holds_from_its_step_on_and_survives_a_reset() {
    let mut run = open(&json!({ "lab": "competitive", "position": 5 }));
    let rate_at = |run: &mut Session, position| {
        run.seek(position).unwrap();
        run.controls().settings.into_iter().find(|(name, _)| name == "rate").unwrap().1
    };
    run.type_setting("rate", "1/4").unwrap();
    assert_eq!([9.0, 4.75, 5.0].map(|position| rate_at(&mut run, position)), ["0.25", "0.5", "0.25"]);
    run.reset().unwrap();
    assert_eq!(rate_at(&mut run, 0.0), "0.25");
    assert_eq!(run.link().unwrap(), "lab=competitive&example=example-4-1&rate=0.25");
}

#[test]
fn an_edit_at_step_zero_is_part_of_the_start() {
    let mut run = open(&json!({ "lab": "perceptron", "edits": [{ "at": 0, "state": { "thresholds": [7] } }] }));
    run.type_setting("rate", "0.3").unwrap();
    assert_eq!(run.state()["thresholds"], json!([7.0]));
}

#[test]
fn replaying_keeps_the_edits_unless_the_last_was_made_at_the_limit() {
    let mut run = open(&json!({ "lab": "competitive", "position": 5 }));
    for (edits, rows) in [(1, 5), (0, 7)] {
        run.add_row("data")
            .and_then(|()| run.seek(20.0))
            .and_then(|()| run.replay())
            .and_then(|()| run.finish())
            .unwrap();
        assert_eq!((run.position(), run.experiment().edits.len(), run.experiment().data.rows()), (0.0, edits, rows));
        run.seek(20.0).unwrap();
    }
}

#[test]
fn a_weight_typed_in_the_middle_of_a_step_leaves_the_others_as_they_were_before_it() {
    let mut run = open(&json!({ "lab": "backprop", "example": "by-hand" }));
    let mut wanted = run.state();
    run.seek(7.0 / 9.0).unwrap();
    run.type_cell("layer-0", 0, 1, "0").and_then(|()| run.finish()).unwrap();
    wanted["weights"][0][0][0] = json!(0.0);
    assert_eq!((run.position(), run.state()), (0.0, wanted));
}
