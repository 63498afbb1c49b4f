use chalknet_core::{
    Json,
    matrix::{dot, length},
    model::Reason,
    random::{Random, Stream},
    scene::Mark,
    session::{Session, Unit, Viewport},
};
use serde_json::json;

use crate::testing::{Testing, assert_close, case, example, flat, list, open, refusal};

const CASES: &str = include_str!("../../../../tests/reference/rules.json");

fn with(id: &str, settings: Json) -> Session {
    open(json!({ "lab": "rules", "example": id, "settings": settings }))
}

fn weights(run: &Session) -> Vec<f64> {
    flat(&run.state()["weights"])
}

fn lane_weights(run: &Session) -> Vec<Vec<f64>> {
    run.standings().iter().map(|standing| flat(&standing.state["weights"][0])).collect()
}

fn distance(from: &[f64], to: &[f64]) -> f64 {
    length(&from.iter().zip(to).map(|(from, to)| from - to).collect::<Vec<_>>())
}

/// Widrow–Hoff on random rows.
fn random_problem(seed: u64, [rows, inputs]: [usize; 2], mut settings: Json) -> Json {
    let mut random = Random::new(seed, Stream::Data);
    let mut draw = |width| (0..rows).map(|_| (0..width).map(|_| random.normal()).collect()).collect::<Vec<Vec<_>>>();
    (settings["rule"], settings["maxEpochs"]) = (json!("widrow-hoff"), json!(100_000));
    json!({ "lab": "rules", "settings": settings, "data": { "inputs": draw(inputs), "targets": draw(1) } })
}

#[test]
fn the_six_worked_examples_match_the_reference_at_every_step() {
    let examples = ["hebb", "hebb-sigmoid", "perceptron", "delta", "widrow-hoff", "correlation"];
    let cases = ["hebb-sign", "hebb-continuous", "perceptron", "delta", "widrow-hoff", "correlation"];
    for (id, name) in examples.into_iter().zip(cases) {
        let ((inputs, expected), mut run) = (case(CASES, &format!("rule-{name}")), example("rules", id));
        assert_close(run.experiment().data.inputs.to_json(), inputs["x"].clone());
        assert_close(weights(&run), inputs["w0"].clone());
        for step in list(&expected["steps"]) {
            run.steps(1);
            for (line, key) in [("net", "net"), ("o", "output"), ("r", "signal"), ("W′", "w")] {
                assert_close(run.worked(line), step[key].clone());
            }
            assert_close(weights(&run), step["w"].clone());
        }
        assert_eq!((run.run_out(), run.position()), (Reason::Limit, 3.0));
    }
}

#[test]
fn a_learned_threshold_is_the_weight_on_a_constant_input_of_minus_one() {
    let (_, expected) = case(CASES, "rule-delta");
    for offset in ["threshold", "bias"] {
        let mut run = open(json!({
            "lab": "rules",
            "settings": { "rule": "delta", "threshold": "learned", "offset": offset },
            "data": { "inputs": [[1, -2, 0], [0, 1.5, -0.5], [-1, 1, 0.5]], "targets": [[-1], [-1], [1]] },
            "start": { "weights": [[1, -1, 0]], "thresholds": [0.5] },
        }));
        let state = run.steps(3).state();
        assert_close(json!([state["weights"], state["thresholds"]]), expected["steps"][2]["w"].clone());
        assert_eq!(run.worked("W′")[0] > 0.0, offset == "threshold");
    }
}

#[test]
fn a_batch_of_delta_or_widrow_hoff_is_a_step_down_the_gradient() {
    for (rule, states) in [("delta", "bipolar"), ("delta", "binary"), ("widrow-hoff", "bipolar")] {
        let settings = json!({ "rule": rule, "states": states, "update": "batch", "steepness": 0.7 });
        let (start, end) =
            (weights(&with("delta", settings.clone())), weights(with("delta", settings.clone()).steps(1)));
        for at in 0..4 {
            let [above, below] = [1e-6, -1e-6].map(|nudge| {
                let mut run = with("delta", settings.clone());
                run.type_cell("weights", 0, at, &(start[at] + nudge).to_string()).unwrap();
                run.measure("error")
            });
            assert!((end[at] - start[at] + 0.1 * (above - below) / 2e-6).abs() < 1e-8, "{rule} {states}");
        }
    }
}

#[test]
fn the_seven_part_ways_as_described() {
    let mut race = example("rules", "seven");
    assert!(lane_weights(&race).iter().all(|start| start == &[-0.9, -0.3]));
    let epochs: Vec<_> = (0..6).map(|_| lane_weights(race.steps(6))).collect();
    let stride = |lane: usize, epoch: usize| distance(&epochs[epoch][lane], &epochs[epoch - 1][lane]);
    assert!([0, 4].iter().all(|lane| stride(*lane, 5) > 0.95 * stride(*lane, 1)));
    assert!([3, 6].iter().all(|lane| stride(*lane, 5) < 0.5 * stride(*lane, 1)));
    assert_eq!(race.standings()[1].stop.as_ref().unwrap().reason, Reason::Converged);
    assert!(distance(&epochs[5][2], &[-0.9, -0.3]) < distance(&epochs[5][3], &[-0.9, -0.3]));
    assert!(distance(&epochs[5][5], &[0.1, 0.87]) < 0.15, "{epochs:?}");
    assert_eq!(list(&race.standings()[5].state["weights"]).len(), 2);
    race.follow_rival(4).unwrap();
    assert!(lane_weights(&race).iter().all(|start| start == &[-0.9, -0.3]));
}

#[test]
fn hebb_lengthens_the_weights_at_every_step_until_they_overflow() {
    let (mut race, mut lengths) = (example("rules", "growth"), Vec::<Vec<f64>>::new());
    for _ in 0..48 {
        lengths.push(lane_weights(race.steps(1)).iter().map(|weights| length(weights)).collect());
    }
    assert!(lengths.windows(2).all(|pair| (0..3).all(|lane| pair[1][lane] > pair[0][lane])));
    let speeding = |lane: usize| (lengths[47][lane] - lengths[41][lane]) / (lengths[41][lane] - lengths[35][lane]);
    assert!(speeding(0) > 1.3 && speeding(1) < 1.05 && speeding(2) < 1.3);
    assert!(dot(&weights(&race), &[0.83, 0.55]) > 0.98 * lengths[47][0]);
    assert_eq!(with("growth", json!({ "maxEpochs": 1000 })).run_out(), Reason::Diverged);
}

#[test]
fn only_the_winner_moves_and_each_unit_finds_a_cluster() {
    let mut run = example("rules", "winner-take-all");
    assert_close(weights(run.steps(1)), json!([0.9, 0.3, 0, 1, -0.6, -0.8]));
    run.run_out();
    assert!(distance(&weights(&run), &[0.7, 0.7, -0.88, 0.44, 0.14, -0.98]) < 0.15);
    assert_close(run.probe(&json!([-1, 0])).unwrap(), json!([0, 1, 0]));
}

#[test]
fn an_outstar_moves_the_active_fan_towards_the_mean_target() {
    let mut run = example("rules", "outstar");
    assert_close(weights(run.steps(1)), json!([0.58, -0.5, -0.1, -0.2]));
    run.run_out();
    assert!(distance(&weights(&run), &[0.9, -0.65, 0.75, 0.9]) < 0.08);
    let mut batch = with("outstar", json!({ "update": "batch", "maxEpochs": 100 }));
    assert_eq!(batch.run_out(), Reason::Converged);
    assert_close(batch.probe(&json!([1, 0])).unwrap(), json!([0.9, 0.75]));
}

#[test]
fn the_bowl_has_the_minimum_and_the_critical_rate_found_by_hand() {
    let mut run = with("bowl", json!({ "maxEpochs": 1000 }));
    assert_close(run.worked("W*"), json!([1.4, -0.6]));
    assert_close(json!([run.measure("leastError"), run.measure("criticalRate")]), json!([0.2, 0.4]));
    assert_eq!(run.run_out(), Reason::Converged);
    assert_close(weights(&run), json!([1.4, -0.6]));
    for (id, rate, factor) in [("just-below", 0.38, -0.9), ("just-above", 0.4, -1.0), ("just-above", 0.42, -1.1)] {
        let mut run = with(id, json!({ "rate": rate }));
        let [before, after] = [9, 1].map(|steps| weights(run.steps(steps)).iter().sum::<f64>() - 0.8);
        assert_close(after / before, factor);
    }
    let mut above = example("rules", "just-above");
    assert!(above.run_out() == Reason::Limit && above.message().contains("η is above 0.4,"));
}

#[test]
fn sample_by_sample_the_critical_rate_is_the_root_found_by_hand() {
    let mut race = with("online-edge", json!({ "maxEpochs": 200 }));
    let rate = race.measure("criticalRate");
    assert_close((rate - 1.0) * (2.0 * rate - 1.0).powi(2), 1.0);
    assert_close(race.worked("η₀"), 1.0);
    assert_eq!(format!("{rate:.3}"), "1.348");
    let late = weights(race.steps(796));
    assert_close(weights(race.steps(4)), late);
    assert_eq!(race.standings()[1].stop.as_ref().unwrap().reason, Reason::Diverged);
}

#[test]
fn on_random_data_a_run_is_stable_just_below_the_critical_rate_and_diverges_just_above() {
    let kinds = [
        json!({ "update": "batch" }),
        json!({ "update": "batch", "threshold": "learned" }),
        json!({}),
        json!({ "threshold": "learned" }),
        json!({ "order": [2, 0, 0, 1] }),
    ];
    for (seed, size) in (1..).zip([[3, 1], [3, 2], [3, 5], [6, 3], [12, 2], [20, 4]]) {
        for kind in &kinds {
            let mut document = random_problem(seed, size, kind.clone());
            let critical = open(document.clone()).measure("criticalRate");
            for share in [0.5, 0.998, 1.002] {
                document["settings"]["rate"] = json!(share * critical);
                let mut run = open(document.clone());
                run.run_out();
                assert_eq!(length(&weights(&run)) > 1e5, share > 1.0, "{share} in {document}");
            }
        }
    }
}

#[test]
fn a_stable_rate_beyond_the_first_unstable_one_is_not_called_unstable() {
    let mut run = open(random_problem(2, [3, 2], json!({ "order": [2, 0, 0, 1], "rate": 1 })));
    assert!(run.measure("criticalRate") < 0.8 && run.run_out() == Reason::Limit && length(&weights(&run)) < 100.0);
    assert!(run.message().contains("stable again"));
}

#[test]
fn where_the_edge_is_not_known_only_a_safe_rate_is_claimed() {
    for (size, order) in [([8, 3], "shuffled"), ([500, 30], "listed")] {
        let mut document = random_problem(1, size, json!({ "order": order }));
        let run = open(document.clone());
        assert!(run.readouts().iter().all(|readout| readout.id != "criticalRate"));
        document["settings"]["rate"] = json!(run.measure("safeRate"));
        let mut run = open(document);
        run.advance(50, Unit::Epoch).unwrap();
        assert!(run.stop().is_none() && length(&weights(&run)) < 100.0);
    }
}

#[test]
fn the_minimum_is_the_one_that_training_reaches_and_is_found_for_inputs_of_any_scale() {
    let mut run = with("widrow-hoff", json!({ "maxEpochs": 10_000 }));
    let best = run.worked("W*");
    assert!(run.run_out() == Reason::Converged && distance(&weights(&run), &best) < 1e-7);
    let data = json!({ "inputs": [[1e7, 0], [0, 1], [1e7, 1]], "targets": [[1], [2], [3]] });
    assert!(
        open(json!({ "lab": "rules", "settings": { "rule": "widrow-hoff" }, "data": data })).measure("leastError")
            < 1e-9
    );
}

#[test]
fn what_a_rule_cannot_use_is_refused_by_name() {
    let refused = |settings: Json, more: Json| {
        let mut document = json!({ "lab": "rules", "example": "hebb", "settings": settings });
        document.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        refusal(document)
    };
    assert!(refused(json!({ "rule": "delta" }), json!({})).starts_with("data.targets must give a target"));
    assert!(refused(json!({}), json!({ "start": { "thresholds": [1] } })).starts_with("start.thresholds needs"));
    assert!(refused(json!({}), json!({ "data": { "inputs": [vec![0; 65]] } })).starts_with("data may have at most"));
    let halves = json!({ "data": { "inputs": [[1]], "targets": [[0.5]] } });
    assert!(refused(json!({ "rule": "perceptron" }), halves).starts_with("data.targets[0][0] (row 1) must be"));
}

#[test]
fn steps_do_not_allocate() {
    for (rule, update) in [("hebb", "online"), ("delta", "batch"), ("winner-take-all", "online"), ("outstar", "online")]
    {
        let settings = json!({ "rule": rule, "update": update, "maxEpochs": 1e6 });
        open(json!({ "lab": "rules", "example": "seven", "settings": settings, "rivals": [] }))
            .assert_steps_do_not_allocate(20_000);
    }
}

#[test]
fn a_racing_crowd_is_sampled_without_losing_a_class() {
    let inputs: Vec<[i32; 2]> = (0..6000).map(|row| [row, 1]).collect();
    let targets: Vec<[i32; 1]> = (0..6000).map(|row| [1 - 2 * (row % 2)]).collect();
    let data = json!({ "inputs": inputs, "targets": targets });
    let run = open(json!({ "lab": "rules", "settings": { "rule": "perceptron" }, "data": data }));
    let drawn = |racing| {
        let scene = run.scene("vectors", Viewport { racing, ..Viewport::still([540.0; 2]) }).unwrap();
        let mut rows = scene.handles.iter().filter(|handle| handle.kind == crate::plane::ROW);
        assert!(rows.all(|handle| handle.at[0] == handle.index as f64));
        let count = |mark: &Mark| match mark {
            Mark::Markers(points, _) if !points.is_empty() => Some(points.len()),
            _ => None,
        };
        scene.marks.iter().filter_map(count).collect::<Vec<_>>()
    };
    assert_eq!(drawn(false), [3000, 3000]);
    assert!(matches!(drawn(true)[..], [700..=800, 700..=800]), "{:?}", drawn(true));
}
