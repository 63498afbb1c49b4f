use chalknet_core::{
    Json,
    edit::Change,
    model::Reason,
    random::{Random, Stream},
    session::Session,
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../tests/reference/hopfield.json");

/// The network of a reference case: from its patterns if it has any, and otherwise from its weights.
fn network(given: &Json, settings: &Json, state: &Json) -> Session {
    let mut document = json!({ "lab": "hopfield", "settings": settings, "start": { "state": state, "thresholds": given["thresholds"] } });
    match given["patterns"].is_array() {
        true => document["data"] = json!({ "inputs": given["patterns"] }),
        false => document["start"]["weights"] = given["W"].clone(),
    }
    open(document)
}

fn with(settings: &Json, name: &str, value: Json) -> Json {
    let mut settings = settings.clone();
    settings[name] = value;
    settings
}

/// Every fixed point that some order of single updates leads to.
fn asynchronous_ends(given: &Json, settings: &Json, from: &Json) -> Vec<Vec<f64>> {
    let (mut seen, mut ends, mut at) = (vec![flat(from)], Vec::new(), 0);
    while let Some(state) = seen.get(at).cloned() {
        let update = |unit| {
            flat(&network(given, &with(settings, "order", json!([unit])), &json!(state)).steps(1).state()["state"])
        };
        let next: Vec<_> = (0..state.len()).map(update).collect();
        if next.iter().all(|next| *next == state) {
            ends.push(state);
        }
        for next in next {
            seen.extend((!seen.contains(&next)).then_some(next));
        }
        at += 1;
    }
    ends.sort_by(|a, b| a.partial_cmp(b).unwrap());
    ends
}

fn assert_run(run: &mut Session, expected: &Json) {
    assert_close(run.state()["energy"].clone(), expected["start_energy"].clone());
    for step in list(&expected["steps"]) {
        assert_close(run.steps(1).worked("net"), step["net"].clone());
        assert_close(json!([run.state()["state"], run.state()["energy"]]), json!([step["state"], step["energy"]]));
    }
}

fn energy_by_definition(state: &Json) -> f64 {
    let (x, weights, thresholds) = (flat(&state["state"]), flat(&state["weights"]), flat(&state["thresholds"]));
    let pairs: f64 = weights.iter().enumerate().map(|(at, weight)| weight * x[at / x.len()] * x[at % x.len()]).sum();
    -0.5 * pairs + x.iter().zip(thresholds).map(|(x, threshold)| x * threshold).sum::<f64>()
}

#[test]
fn every_state_of_the_reference_networks_has_its_nets_energy_and_fate() {
    let mut tables = vec![
        ("example-6-2", "states", json!({ "tie": "high" })),
        ("hopfield-design-inequalities", "states", json!({ "states": "binary" })),
    ];
    for (id, scale) in [("hopfield-three-units", "units"), ("hopfield-design-2", "none"), ("hopfield-design-3", "none")]
    {
        tables.extend(
            [("states_keep", "keep"), ("states_high", "high")]
                .map(|(table, tie)| (id, table, json!({ "tie": tie, "scale": scale }))),
        );
    }
    for (id, table, settings) in tables {
        let (given, expected) = case(CASES, id);
        let mut attractors = Vec::new();
        for row in list(&expected[table]) {
            let mut run = network(&given, &with(&settings, "update", json!("synchronous")), &row["state"]);
            assert_close(run.state()["weights"].clone(), given.get("W").unwrap_or(&expected["W"]).clone());
            assert_close(run.state()["energy"].clone(), row["energy"].clone());
            assert_close(run.steps(1).worked("net"), row["net"].clone());
            assert_close(run.state()["state"].clone(), row["synchronous_next"].clone());
            assert_close(json!(asynchronous_ends(&given, &settings, &row["state"])), row["asynchronous_ends"].clone());
            attractors.extend(run.stop().map(|_| row["state"].clone()));
        }
        let wanted = &expected["attractors"];
        assert_close(attractors, settings["tie"].as_str().and_then(|tie| wanted.get(tie)).unwrap_or(wanted).clone());
    }
}

#[test]
fn example_6_2_follows_the_reference_in_each_order() {
    let (given, expected) = case(CASES, "example-6-2");
    let runs = list(&expected["runs"]);
    for run in runs {
        assert_run(&mut network(&given, &json!({ "order": run["order"] }), &run["start"]), run);
    }
    assert_run(&mut example("hopfield", "example-6-2"), &runs[2]);
    assert_run(&mut example("hopfield", "example-6-2-reordered"), &runs[3]);
}

#[test]
fn a_negative_self_connection_cycles_and_says_why() {
    let (given, expected) = case(CASES, "hopfield-negative-self-weight");
    let mut run = network(&given, &json!({ "order": given["order"] }), &given["start"]);
    assert_run(&mut run, &expected["run"]);
    assert_eq!(run.stop().unwrap().reason, Reason::Cycle);
    assert!(run.message().contains("negative self-connection"));
}

#[test]
fn a_combination_of_attractors_need_not_be_one() {
    let (given, expected) = case(CASES, "hopfield-property-3");
    let settings = json!({ "update": "synchronous" });
    for (attractor, nets) in list(&given["attractors"]).iter().zip(list(&expected["attractor_nets"])) {
        let mut run = network(&given, &settings, attractor);
        assert_close(run.steps(1).worked("net"), nets.clone());
        assert_eq!(run.stop().unwrap().reason, Reason::FixedPoint);
    }
    let mut run = network(&given, &settings, &expected["combination"]);
    assert_close(run.steps(1).worked("net"), expected["combination_net"].clone());
    assert_close(run.state()["state"].clone(), expected["synchronous_next"].clone());
}

#[test]
fn the_energy_is_its_definition_and_never_rises_where_the_theorem_holds() {
    let mut random = Random::new(1, Stream::Data);
    for seed in 0..120 {
        let (units, is_symmetric) = (2 + random.below(9), seed % 3 > 0);
        let drawn: Vec<f64> = (0..units * (units + 1)).map(|_| random.below(21) as f64 / 10.0 - 1.0).collect();
        let weight = |to: usize, from: usize| match is_symmetric {
            true if to == from => drawn[to * units + from].abs(),
            true => drawn[to.min(from) * units + to.max(from)],
            false => drawn[to * units + from],
        };
        let weights: Vec<Vec<f64>> = (0..units).map(|to| (0..units).map(|from| weight(to, from)).collect()).collect();
        let settings =
            json!({ "order": "shuffled", "noise": 0.5, "maxEpochs": 20, "states": (["bipolar", "binary"][seed % 2]) });
        let start = json!({ "weights": weights, "thresholds": drawn[units * units..] });
        let mut run = open(json!({ "lab": "hopfield", "seed": seed, "settings": settings, "start": start }));
        while run.stop().is_none() {
            let (before, after) = (run.measure("energy"), run.steps(1).measure("energy"));
            assert_close(after, energy_by_definition(&run.state()));
            assert!(after <= before || !is_symmetric);
        }
        assert!(run.stop().unwrap().reason == Reason::FixedPoint || !is_symmetric);
    }
}

#[test]
fn hebb_weights_are_the_sum_of_outer_products_for_any_count_and_code() {
    let mut random = Random::new(2, Stream::Data);
    for (count, units, low, states) in [(1, 9, -1, "bipolar"), (64, 8, 0, "binary"), (131, 21, -1, "bipolar")] {
        let patterns: Vec<Vec<i32>> =
            (0..count).map(|_| (0..units).map(|_| [low, 1][random.below(2)]).collect()).collect();
        let sum = |to: usize, from: usize| {
            patterns.iter().map(|pattern| if pattern[to] == pattern[from] { 1 } else { -1 }).sum()
        };
        let wanted: Vec<i32> = (0..units * units)
            .map(|at| if at / units == at % units { 0 } else { sum(at / units, at % units) })
            .collect();
        let state =
            open(json!({ "lab": "hopfield", "settings": { "states": states }, "data": { "inputs": patterns } }))
                .state();
        assert_close(state["weights"].clone(), wanted);
        assert_close(state["energy"].clone(), energy_by_definition(&state));
    }
}

#[test]
fn an_order_that_leaves_out_an_unstable_unit_is_not_called_a_fixed_point() {
    let mut run = open(json!({ "lab": "hopfield", "example": "three-units", "settings": { "order": [1, 2] } }));
    assert_eq!(run.run_out(), Reason::Cycle);
    assert!(run.message().contains("unit 1 would change"));
}

#[test]
fn the_examples_do_what_they_say() {
    let endings = [
        ("letters", "It is stored pattern 1."),
        ("covered", "It is stored pattern 1."),
        ("three-units", "It is stored pattern 2."),
        ("two-cycle", "every 2 sweeps"),
        ("overloaded", "It is spurious"),
    ];
    for (id, ending) in endings {
        let mut run = example("hopfield", id);
        assert_eq!(run.measure("distance") == 0.0, id == "overloaded");
        run.run_out();
        assert!(run.message().contains(ending), "{id}: {}", run.message());
    }
    let mut settled =
        open(json!({ "lab": "hopfield", "example": "two-cycle", "settings": { "update": "asynchronous" } }));
    assert_eq!(settled.run_out(), Reason::FixedPoint);
}

#[test]
fn every_picture_is_recalled_after_either_button_that_damages_it() {
    for (id, command) in ["letters", "covered"].into_iter().flat_map(|id| [(id, "noise"), (id, "cover")]) {
        let mut run = example("hopfield", id);
        for (number, pattern) in (1..).zip(run.experiment().data.inputs.rows()) {
            run.change(Change::read(run.lab(), &json!({ "state": { "state": pattern } })).unwrap()).unwrap();
            run.obey(command).unwrap();
            assert!(run.measure("distance") > 15.0);
            run.run_out();
            assert!(
                run.message().ends_with(&format!("It is stored pattern {number}.")),
                "{command}: {}",
                run.message()
            );
        }
    }
}

#[test]
fn a_cue_given_after_the_stop_starts_a_recall_that_reset_returns_to() {
    let mut run = example("hopfield", "three-units");
    run.steps(1).type_cell("state", 2, 1, "0.25").unwrap();
    run.run_out();
    run.obey("invert").unwrap();
    run.steps(2).reset().and_then(|()| run.finish()).unwrap();
    assert_close(json!([run.state()["state"], run.state()["thresholds"]]), json!([[1, -1, 1], [0, 0, 0.25]]));
}

#[test]
fn a_tried_input_is_dropped_when_the_states_no_longer_hold_it() {
    let mut run = open(json!({ "lab": "hopfield", "example": "three-units", "probe": [1, -1, -1] }));
    run.type_setting("states", "binary").unwrap();
    assert_eq!(run.experiment().probe, None);
    assert!(
        refusal(json!({ "lab": "hopfield", "example": "three-units", "probe": [1, 2, 3] })).starts_with("probe[1]")
    );
}

#[test]
fn the_grid_can_grow_to_32_by_32_with_its_patterns() {
    let mut run = example("hopfield", "letters");
    for side in 0..2 {
        run.type_cell("grid", 0, side, "32").unwrap();
    }
    run.run_out();
    assert_eq!((flat(&run.state()["state"]).len(), run.measure("distance")), (1024, 0.0));
}

#[test]
fn steps_do_not_allocate() {
    example("hopfield", "overloaded").assert_steps_do_not_allocate(1000);
}
