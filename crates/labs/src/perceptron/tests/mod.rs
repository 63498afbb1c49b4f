mod handling;
mod verdicts;

use chalknet_core::{
    Json,
    model::Reason,
    random::{Random, Stream},
    session::{Session, Unit},
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../../tests/reference/perceptron.json");

fn column(targets: &Json) -> Json {
    list(targets).iter().map(|target| json!([target])).collect()
}

fn unit(settings: Json, inputs: &Json, targets: &Json, weights: &Json, threshold: &Json) -> Session {
    let (data, start) = (
        json!({ "inputs": inputs, "targets": column(targets) }),
        json!({ "weights": [weights], "thresholds": [threshold] }),
    );
    open(json!({ "lab": "perceptron", "settings": settings, "data": data, "start": start }))
}

fn outputs(run: &Session, inputs: &Json) -> Vec<f64> {
    list(inputs).iter().flat_map(|input| run.probe(input).unwrap()).collect()
}

fn is_separable(inputs: &Json, targets: Json) -> bool {
    let data = json!({ "inputs": inputs, "targets": targets });
    open(json!({ "lab": "perceptron", "settings": { "states": "binary" }, "data": data })).measure("separable") == 1.0
}

#[test]
fn lines_placed_by_hand_give_the_reference_nets_and_outputs() {
    for (id, states) in
        [("and-gate", "binary"), ("or-gate-050", "binary"), ("or-gate-075", "binary"), ("example-3-1", "bipolar")]
    {
        let (given, expected) = case(CASES, id);
        let inputs: Json =
            list(&given["x"]).iter().chain(given["test_x"].as_array().into_iter().flatten()).cloned().collect();
        let mut run = unit(json!({ "states": states }), &inputs, &expected["output"], &given["w"], &given["threshold"]);
        assert_close(outputs(&run, &inputs), expected["output"].clone());
        assert_close(
            list(&inputs).iter().flat_map(|_| run.steps(1).worked("net")).collect::<Vec<_>>(),
            expected["net"].clone(),
        );
        assert_eq!(run.stop().unwrap().reason, Reason::Converged);
    }
}

#[test]
fn separability_agrees_with_the_reference() {
    let (given, expected) = case(CASES, "xor-not-separable");
    for gate in ["AND", "OR", "XOR"] {
        assert_eq!(is_separable(&given["x"], column(&given["targets"][gate])), expected["separable"][gate]);
    }
    for (given, expected) in ["example-3-2-as-printed", "example-3-2-corrected"].map(|id| case(CASES, id)) {
        for unit in 0..2 {
            let targets = list(&given["targets"]).iter().map(|row| json!([row[unit]])).collect();
            assert_eq!(is_separable(&given["x"], targets), expected["separable"][unit]);
        }
    }
}

#[test]
fn training_follows_the_reference_step_by_step() {
    for (id, shipped) in [
        ("example-3-2-corrected", None),
        ("example-3-2-corrected", Some("example-3-2")),
        ("perceptron-exercise-1", Some("exercise-1")),
        ("perceptron-exercise-2", Some("exercise-2")),
    ] {
        let (given, expected) = case(CASES, id);
        let document = json!({
            "lab": "perceptron",
            "settings": { "rate": 1, "states": "binary" },
            "data": { "inputs": given["x"], "targets": given["targets"] },
            "start": { "weights": given["w0"], "thresholds": negated(&given["b0"]) },
        });
        let mut run = shipped.map_or_else(|| open(document), |id| example("perceptron", id));
        for step in list(&expected["steps"]) {
            assert_eq!(run.stop(), None);
            assert_close(run.steps(1).worked("net"), step["net"].clone());
            assert_close(run.worked("o"), step["output"].clone());
            assert_close(run.state()["weights"].clone(), step["w"].clone());
            assert_close(run.state()["thresholds"].clone(), negated(&step["b"]));
        }
        assert_eq!(run.stop().unwrap().reason, Reason::Converged);
        run.seek(0.0).unwrap();
        for epoch in list(&expected["epochs"]) {
            let before = run.measure("corrections");
            run.advance(1, Unit::Epoch).unwrap();
            assert_close(run.measure("corrections") - before, epoch["mistakes"].clone());
            assert_close(outputs(&run, &given["x"]), epoch["outputs_after"].clone());
        }
    }
}

#[test]
fn training_agrees_with_scikit_learn() {
    let (given, expected) = case(CASES, "perceptron-2d");
    let mut run =
        unit(json!({ "rate": given["rate"] }), &given["x"], &given["targets"], &given["w0"], &negated(&given["b0"]));
    let mut nets = Vec::new();
    for epoch in list(&expected["epochs"]) {
        let (errors, epoch_nets): (Vec<f64>, Vec<f64>) =
            (0..16).map(|_| (run.steps(1).worked("e")[0], run.worked("net")[0])).unzip();
        assert_eq!((0..16).filter(|sample| errors[*sample] != 0.0).collect::<Json>(), epoch["wrong_samples"]);
        assert_close(run.state()["weights"].clone(), epoch["w"].clone());
        assert_close(run.state()["thresholds"].clone(), negated(&epoch["b"]));
        nets = epoch_nets;
    }
    assert_close(nets, expected["final_net"].clone());
}

#[test]
fn the_bipolar_rule_with_the_threshold_as_last_weight_follows_the_reference() {
    let (given, expected) = case(CASES, "rule-perceptron");
    let inputs: Json = list(&given["x"]).iter().map(|input| json!(list(input)[..3])).collect();
    let mut run = unit(
        json!({ "rate": given["rate"] }),
        &inputs,
        &given["targets"],
        &json!(list(&given["w0"])[..3]),
        &given["w0"][3],
    );
    for step in list(&expected["steps"]) {
        assert_close(run.steps(1).worked("net"), step["net"].clone());
        assert_close(json!([run.state()["weights"], run.state()["thresholds"]]), step["w"].clone());
    }
}

#[test]
fn a_tie_by_hand_is_a_tie_here() {
    for (tie, output) in [("high", 1.0), ("low", -1.0)] {
        let run = unit(json!({ "tie": tie }), &json!([[1, 1]]), &json!([1]), &json!([0.1, 0.2]), &json!(0.3));
        assert_eq!(run.probe(&json!([1, 1])).unwrap(), [output]);
    }
}

#[test]
fn it_converges_exactly_when_no_overlap_exists() {
    let (mut random, mut endings) = (Random::new(5, Stream::Data), Vec::new());
    for seed in 0..300 {
        let (rows, width) = (2 + random.below(7), 1 + random.below(3));
        let inputs: Vec<Vec<usize>> = (0..rows).map(|_| (0..width).map(|_| random.below(4)).collect()).collect();
        let targets: Json = (0..rows).map(|_| json!([2 * random.below(2) as i32 - 1])).collect();
        let settings = json!({ "order": (["listed", "shuffled"][seed % 2]) });
        let mut run = open(
            json!({ "lab": "perceptron", "seed": seed, "settings": settings, "data": { "inputs": inputs, "targets": targets } }),
        );
        let reason = run.run_out();
        assert_eq!(reason == Reason::Converged, run.measure("wrong") == 0.0);
        assert_eq!(
            reason != Reason::Converged,
            run.message().contains("not linearly separable"),
            "{inputs:?} {targets}"
        );
        assert_eq!(reason == Reason::Converged, run.measure("separable") == 1.0);
        endings.push(reason);
    }
    assert!([Reason::Converged, Reason::Cycle, Reason::Inseparable].iter().all(|reason| endings.contains(reason)));
}

#[test]
fn an_order_that_leaves_out_a_wrong_row_is_not_called_converged() {
    let mut run = open(json!({ "lab": "perceptron", "example": "and", "settings": { "order": [0] } }));
    assert_eq!(run.run_out(), Reason::Cycle);
    assert!(run.message().contains("leaves out"));
}

#[test]
fn the_limit_counts_epochs_from_the_start_whatever_is_edited() {
    let data = json!({ "inputs": [[100], [101]], "targets": [[-1], [1]] });
    let mut run = open(json!({ "lab": "perceptron", "settings": { "maxEpochs": 10 }, "data": data }));
    for (name, typed, epochs) in [("rate", "0.1", 10), ("maxEpochs", "15", 15), ("maxEpochs", "5", 15)] {
        run.steps(3).type_setting(name, typed).and_then(|()| run.finish()).unwrap();
        assert_eq!((run.run_out(), run.progress().epoch), (Reason::Limit, epochs));
    }
}

#[test]
fn the_examples_do_what_they_say() {
    let corners = json!([[0, 0], [0, 1], [1, 0], [1, 1]]);
    for (id, wanted) in [("and", [0, 0, 0, 1]), ("or", [0, 1, 1, 1])] {
        let mut run = example("perceptron", id);
        assert_eq!(run.run_out(), Reason::Converged);
        assert_close(outputs(&run, &corners), json!(wanted));
    }
    let mut clouds = example("perceptron", "two-clouds");
    assert!(clouds.measure("wrong") > 10.0 && clouds.run_out() == Reason::Converged);

    let mut placed = example("perceptron", "example-3-1");
    assert_eq!((placed.run_out(), placed.measure("corrections")), (Reason::Converged, 0.0));
    assert_eq!(outputs(&placed, &json!([[-2, 0], [1, 1], [0, 1], [-1, -2]])), [1.0, -1.0, -1.0, 1.0]);

    let mut xor = example("perceptron", "xor");
    assert_eq!(xor.run_out(), Reason::Cycle);
    assert!(xor.message().contains("the point (0.5, 0.5) lies among {X₂, X₃} and also among {X₁, X₄}"));
}

#[test]
fn the_larger_examples_do_what_they_say() {
    for id in ["draw-a-line", "example-3-2", "three-inputs", "seven-segments", "xor-two-layers", "triangle"] {
        let mut run = example("perceptron", id);
        let hidden = run.state()["hiddenWeights"].clone();
        assert!(run.measure("separable") == 1.0 && run.measure("wrong") > 0.0, "{id}");
        assert_eq!((run.run_out(), &run.state()["hiddenWeights"]), (Reason::Converged, &hidden), "{id}");
    }
    for (id, reason) in [
        ("example-3-2-as-printed", "Unit 2 can never converge"),
        ("parity", "the classes are not linearly separable"),
        ("bow-tie", "the hidden outputs are not linearly separable: the point (0.5, 0.5)"),
    ] {
        let mut run = example("perceptron", id);
        assert_eq!(run.measure("separable"), 0.0);
        assert!(run.run_out() != Reason::Converged && run.message().contains(reason), "{}", run.message());
    }
    let (printed, _) = case(CASES, "example-3-2-as-printed");
    assert_close(
        example("perceptron", "example-3-2-as-printed").experiment().data.inputs.to_json(),
        printed["x"].clone(),
    );

    let mut digits = example("perceptron", "seven-segments");
    digits.run_out();
    assert_eq!(chalknet_core::matrix::winner(&flat(&digits.state()["weights"])), 4);

    let mut xor = example("perceptron", "xor-two-layers");
    assert_eq!([(); 4].map(|()| xor.steps(1).worked("y")), [[0.0, 1.0], [1.0, 1.0], [1.0, 1.0], [1.0, 0.0]]);

    let mut triangle = example("perceptron", "triangle");
    triangle.run_out();
    let one_in_each_cell = json!([[0, 0], [0, -3], [3, 2], [-3, 2], [0, 9], [9, -3], [-9, -3]]);
    assert_eq!(outputs(&triangle, &one_in_each_cell), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn targets_follow_the_states_or_are_refused_by_row() {
    let mut run = open(json!({ "lab": "perceptron", "example": "and", "settings": { "states": "bipolar" } }));
    assert_eq!((run.run_out(), run.probe(&json!([0, 0])).unwrap()), (Reason::Converged, vec![-1.0]));
    assert_eq!(
        refusal(json!({ "lab": "perceptron", "data": { "inputs": [[1], [2]], "targets": [[1], [0]] } })),
        "data.targets[1][0] (row 2) must be −1 or 1, the unit states chosen, not 0."
    );
}

#[test]
fn steps_do_not_allocate() {
    let data = json!({ "inputs": [[1], [1.001]], "targets": [[1], [-1]] });
    open(json!({ "lab": "perceptron", "data": data })).assert_steps_do_not_allocate(1000);
}
