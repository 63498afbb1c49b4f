use chalknet_core::{
    Json, Language,
    board::Gesture,
    model::Reason,
    scene::{Mark, Place},
    session::{Session, Unit, Viewport},
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../tests/reference/neuron.json");

fn shipped(id: &str) -> Session {
    example("neuron", id)
}

fn unit(settings: Json, inputs: Json, start: Json) -> Session {
    open(json!({ "lab": "neuron", "settings": settings, "data": { "inputs": inputs }, "start": start }))
}

/// A figure after each of the steps that are left.
fn series(run: &mut Session, figure: &str) -> Vec<f64> {
    std::iter::from_fn(|| run.stop().is_none().then(|| run.steps(1).measure(figure))).collect()
}

fn firing_steps(run: &mut Session) -> Vec<usize> {
    (1..).zip(series(run, "output")).filter(|(_, output)| *output == 1.0).map(|(step, _)| step).collect()
}

#[test]
fn the_logistic_table_is_the_courses() {
    let ((given, expected), mut run) = (case(CASES, "table-logistic"), shipped("table-logistic"));
    assert_close(run.experiment().data.inputs.values(), given["x"].clone());
    assert_close(series(&mut run, "output"), expected["f"].clone());
    assert_eq!(run.run_out(), Reason::Done);
}

#[test]
fn the_sum_builds_up_one_term_at_a_time() {
    let mut run = shipped("weighted-sum");
    run.advance(2, Unit::Phase).unwrap();
    assert_close(run.worked("s"), vec![3.0, 1.0]);
    run.steps(1);
    assert_close([run.worked("s"), run.worked("net")].concat(), vec![3.0, 1.0, 2.5, 1.0]);
    assert_close(run.measure("output"), 1.0 / (1.0 + libm::exp(-1.0)));

    let mut wide = unit(json!({}), json!([vec![2; 9]]), json!({ "weights": [vec![1; 9]], "thresholds": [3] }));
    assert_close(wide.steps(1).worked("s"), vec![2.0, 4.0, 6.0, 8.0, 10.0, 18.0]);
    assert_eq!(wide.measure("net"), 15.0);
}

#[test]
fn each_function_follows_its_own_parameters_and_shows_no_others() {
    let logistic = |x: f64| 1.0 / (1.0 + libm::exp(-x));
    let cases = [
        ("step", 0.0, "tie"),
        ("sign", -1.0, "tie"),
        ("levels", -0.7, "tie"),
        ("linear", -0.9, "slope"),
        ("ramp", -0.7, "slope"),
        ("relu", 0.0, ""),
        ("logistic", logistic(-0.6), "steepness"),
        ("bipolar", 2.0 * logistic(-0.6) - 1.0, "steepness"),
        ("sigmoid", 1.0 - 4.0 * logistic(-1.5), "sigmoidSteepness"),
        ("tanh", libm::tanh(-0.6), "steepness"),
        ("gaussian", libm::exp(-0.18), "width"),
        ("stochastic", logistic(-0.075), "temperature"),
    ];
    for (name, wanted, own) in cases {
        let settings = json!({
            "activation": name, "slope": 3, "steepness": 2, "sigmoidSteepness": 5, "width": 0.5, "temperature": 4,
        });
        let start = json!({ "weights": [[1]], "thresholds": [0], "levels": [-0.7, 2], "sigmoid": [1, -4] });
        let run = unit(settings, json!([[0]]), start);
        assert_close(run.probe(&json!([-0.3])).unwrap(), wanted);
        let is_parameter = |shown: &String| cases.iter().any(|(.., parameter)| parameter == shown);
        let shown: String = run.controls().settings.into_iter().map(|(name, _)| name).filter(is_parameter).collect();
        assert_eq!(shown, own);
    }
}

#[test]
fn a_tie_follows_the_convention_and_a_corner_has_no_derivative() {
    let at_tie = |settings| unit(settings, json!([[0.1, 0.2]]), json!({ "weights": [[1, 1]], "thresholds": [0.3] }));
    assert_eq!(["high", "low"].map(|tie| at_tie(json!({ "tie": tie })).steps(1).measure("output")), [1.0, 0.0]);
    let corner = at_tie(json!({ "activation": "relu" }));
    assert!(corner.explain(Language::English).text.contains("no derivative") && corner.worked("f").is_empty());
}

#[test]
fn the_sigmoid_examples_show_what_they_say() {
    let tanh: Vec<f64> = (-5..=5).map(|count| libm::tanh(f64::from(count) / 2.0)).collect();
    assert_close(series(&mut shipped("general-sigmoid"), "output"), tanh);
    assert!(series(&mut shipped("saturation"), "output").iter().all(|output| *output > 0.999));
    assert!(series(&mut shipped("saturation"), "derivative").iter().all(|slope| *slope < 0.001));
    let peaks = shipped("steepness").steps(9).standings();
    assert_close(
        peaks.iter().map(|lane| lane.measures["derivative"].clone()).collect::<Json>(),
        vec![0.25, 0.125, 0.75],
    );
}

#[test]
fn the_gates_have_their_truth_tables() {
    let gates: [(&str, &[usize]); 7] = [
        ("and", &[4]),
        ("or", &[2, 3, 4]),
        ("not", &[1]),
        ("nand", &[1, 2, 3]),
        ("majority", &[4, 6, 7, 8]),
        ("inhibition", &[3, 5, 7]),
        ("xor-gaussian", &[2, 3]),
    ];
    for (id, firing) in gates {
        let mut run = shipped(id);
        assert_eq!(firing_steps(&mut run), firing, "{id}");
        assert!(run.message().starts_with("The unit meets the gate"), "{id}");
    }
    let mut weak = shipped("inhibition");
    weak.type_cell("weights", 0, 3, "−1").unwrap();
    assert_eq!((firing_steps(&mut weak), weak.measure("wrong")), (vec![3, 5, 7, 8], 1.0));
}

#[test]
fn xor_is_out_of_reach_and_the_stop_says_why() {
    let mut run = shipped("xor");
    assert_eq!((run.run_out(), run.measure("wrong")), (Reason::Done, 1.0));
    assert!(run.message().contains("raising x₁ must turn the unit on (X₁ → X₃) and also off (X₂ → X₄)"));
    for seed in 0..50 {
        run.reseed(seed).unwrap();
        assert!(run.measure("wrong") > 0.0);
    }
}

#[test]
fn a_chosen_gate_brings_its_table_and_weights_set_for_it_survive_a_reset() {
    let mut run = shipped("or");
    run.type_setting("gate", "majority").and_then(|()| run.finish()).unwrap();
    run.run_out();
    assert_eq!((run.position(), run.measure("wrong")), (8.0, 3.0));
    assert!(run.message().contains("Try other weights"));
    run.type_cell("weights", 0, 0, "2").and_then(|()| run.reset()).unwrap();
    assert_eq!(run.measure("wrong"), 0.0);
}

#[test]
fn firing_frequencies_approach_the_probabilities_and_follow_the_seed() {
    let mut race = shipped("temperatures");
    race.run_out();
    for (lane, temperature) in race.standings().iter().zip([1.0, 0.2, 5.0]) {
        let probability: f64 = 1.0 / (1.0 + libm::exp(-1.0 / temperature));
        let spread = (probability * (1.0 - probability) / 1000.0).sqrt();
        assert_close(lane.measures["probability"].clone(), probability);
        assert!((lane.measures["frequency"].as_f64().unwrap() - probability).abs() < 3.0 * spread);
    }
    let draws = |seed: u64| {
        let mut run = open(json!({ "lab": "neuron", "example": "stochastic", "seed": seed }));
        (0..900).flat_map(|_| run.steps(1).worked("o")).collect::<Vec<_>>()
    };
    let first = draws(1);
    assert!(first == draws(1) && first != draws(2));
    for row in 0..9 {
        let frequency = first.iter().skip(row).step_by(9).sum::<f64>() / 100.0;
        assert!((frequency - 1.0 / (1.0 + libm::exp(4.0 - row as f64))).abs() < 0.15);
    }
}

#[test]
fn a_change_of_temperature_begins_the_count_again_and_more_passes_do_not() {
    let mut run = shipped("stochastic");
    run.steps(9).type_setting("temperature", "2").unwrap();
    run.steps(9).type_setting("maxEpochs", "3").unwrap();
    run.run_out();
    assert!(run.message().contains("of 18 trials"), "{}", run.message());
}

#[test]
fn a_delay_decides_which_order_of_pulses_fires_the_unit() {
    for (delays, time) in [([3, 0], 6), ([0, 0], 11), ([0, 3], 21)] {
        let mut run = open(json!({ "lab": "neuron", "example": "delays", "start": { "delays": delays } }));
        assert_eq!(firing_steps(&mut run), [time]);
    }
}

#[test]
fn the_potential_is_the_closed_form_at_any_tick_and_time_constant() {
    let sizes = [0.001, 0.3, 1.0, 1000.0];
    for (tau, tick) in sizes.into_iter().flat_map(|tau| sizes.map(|tick| (tau, tick))) {
        let inputs = (0..40).map(|row| json!([u8::from(row < 25)])).collect();
        let start = json!({ "weights": [[2]], "thresholds": [0.5], "potentials": [-3] });
        let mut run = unit(json!({ "timing": "leaky", "timeConstant": tau, "tick": tick }), inputs, start);
        // The start decays, and each edge of the pulse adds a step response.
        let risen = |ticks: i32| 1.0 - libm::exp(-f64::from(ticks.max(0)) * tick / tau);
        let exact: Vec<f64> = (1..=40).map(|at| -3.0 + 4.5 * risen(at) - 2.0 * risen(at - 25)).collect();
        assert_close(series(&mut run, "potential"), exact);
    }
}

#[test]
fn the_leaky_examples_show_what_they_say() {
    let share = 1.0 - libm::exp(-1.0);
    assert_close(shipped("leaky").steps(20).measure("potential"), share);
    let lanes = shipped("time-constants").steps(50).standings();
    assert!(lanes[1].measures["potential"].as_f64().unwrap() > 0.999);
    assert_close(lanes[2].measures["potential"].clone(), share);
    let firing = firing_steps(&mut shipped("summation"));
    assert!(!firing.is_empty() && firing.iter().all(|step| *step > 82), "{firing:?}");
}

#[test]
fn a_quick_stroke_fills_every_tick_that_it_crosses() {
    let mut run = shipped("leaky");
    let frame = run.scene("signals", Viewport::still([579.0, 424.0])).unwrap().frame;
    let [from, at] = [60.5, 79.5].map(|tick| [62.0 + 5.0 * tick, 363.0]);
    let gesture = Gesture { view: "signals", tool: "draw", frame: &frame, held: None, at, trail: Some([from; 2]) };
    run.react(&gesture).unwrap();
    assert_eq!(run.experiment().data.inputs.values()[59..81], [&[0.0][..], &[0.5; 20], &[0.0]].concat());
}

#[test]
fn bad_units_are_refused_by_name() {
    let cases = [
        (json!({ "start": { "delays": [1.5, 0] } }), "start.delays[0] must be a whole number of ticks"),
        (json!({ "start": { "levels": [1, 1] } }), "start.levels must have the low level below"),
        (json!({ "data": { "inputs": [[1]], "targets": [[1]] } }), "data.targets must be left out"),
        (json!({ "data": { "inputs": [vec![0; 65]] } }), "data.inputs may have at most"),
    ];
    for (mut document, beginning) in cases {
        (document["lab"], document["example"]) = (json!("neuron"), json!("delays"));
        assert!(refusal(document).starts_with(beginning), "{beginning}");
    }
}

#[test]
fn steps_do_not_allocate() {
    shipped("stochastic").assert_steps_do_not_allocate(3000);
    unit(json!({ "timing": "leaky" }), json!(vec![[1]; 5000]), json!({})).assert_steps_do_not_allocate(5000);
}

#[test]
fn readouts_wait_for_a_whole_step_and_name_its_row() {
    let mut run = shipped("weighted-sum");
    run.advance(2, Unit::Phase).unwrap();
    assert!(run.readouts().is_empty());
    run.steps(1).advance(2, Unit::Phase).unwrap();
    let row = chalknet_core::trace::Symbol::vector("X").at(0).plain();
    assert_eq!(run.readouts()[0].label.en, format!("net ({row})"));
    assert_eq!(run.measure("net"), 1.0);
}

#[test]
fn the_strip_of_arrows_has_no_heights() {
    let scene = shipped("weighted-sum").scene("curve", Viewport::still([540.0, 300.0])).unwrap();
    let (mut strip, mut heights) = (f64::MAX, Vec::new());
    for mark in &scene.marks {
        match mark {
            Mark::Region { corners, .. } => strip = corners[2][1],
            Mark::Label(label) if label.place == Place::Only([-1.0, 0.0]) => heights.push(label.at[1]),
            _ => {}
        }
    }
    assert!(scene.frame.axes.is_none() && heights.contains(&0.0) && heights.contains(&1.0));
    assert!(heights.iter().all(|height| *height >= strip), "{heights:?}");
}
