use chalknet_core::{
    Json,
    board::Gesture,
    model::Reason,
    scene::{Ink, Mark, Point},
    session::{Session, Viewport},
};
use serde_json::json;

use crate::{
    datasets,
    testing::{Testing, assert_close, example, flat, list, open, refusal},
};

fn rows(json: &Json) -> Vec<Vec<f64>> {
    list(json).iter().map(flat).collect()
}

fn weights(run: &Session) -> Vec<Vec<f64>> {
    rows(&run.state()["weights"])
}

fn distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}

fn finished(id: &str, settings: Json) -> Session {
    let mut run = open(json!({ "lab": "lvq", "example": id, "settings": settings }));
    assert_eq!(run.run_out(), Reason::Limit);
    run
}

fn handle(run: &mut Session, tool: &str, held: Option<(&str, usize)>, at: Point, is_drag: bool) {
    let scene = run.scene("regions", Viewport::still([500.0; 2])).unwrap();
    let held = scene.handles.iter().copied().find(|handle| Some((handle.kind, handle.index)) == held);
    let gesture = Gesture { view: "regions", tool, frame: &scene.frame, held, at, trail: is_drag.then_some([at; 2]) };
    assert!(run.react(&gesture).unwrap());
    run.finish().unwrap();
}

#[test]
fn it_agrees_with_a_plain_lvq1_on_standardised_wines() {
    let data = datasets::wine();
    let inputs = rows(&data["inputs"]);
    let classes: Vec<_> =
        rows(&data["targets"]).iter().map(|row| row.iter().position(|d| *d == 1.0).unwrap()).collect();
    let mean = |of: &dyn Fn(&[f64]) -> f64| inputs.iter().map(|row| of(row)).sum::<f64>() / 178.0;
    let means: Vec<f64> = (0..13).map(|i| mean(&|row| row[i])).collect();
    let deviations: Vec<f64> = (0..13).map(|i| mean(&|row| (row[i] - means[i]).powi(2)).sqrt()).collect();
    let standard = |row: &[f64]| (0..13).map(|i| (row[i] - means[i]) / deviations[i]).collect::<Vec<_>>();

    let start = [0, 30, 60, 100, 140, 170].map(|row| inputs[row].clone());
    let order: Vec<usize> = (0..178).map(|at| at * 61 % 178).collect();
    let mut plain = start.clone().map(|row| standard(&row));
    let nearest = |units: &[Vec<f64>], x: &[f64]| {
        (0..6).min_by(|a, b| distance(&units[*a], x).total_cmp(&distance(&units[*b], x))).unwrap()
    };
    for t in 0..500 {
        let (x, class) = (standard(&inputs[order[t % 178]]), classes[order[t % 178]]);
        let unit = nearest(&plain, &x);
        let rate = 0.2 * (1.0 - t as f64 / 500.0) * if unit / 2 == class { 1.0 } else { -1.0 };
        (0..13).for_each(|i| plain[unit][i] += rate * (x[i] - plain[unit][i]));
    }

    let settings = json!({ "rate": 0.2, "steps": 500, "order": order });
    let mut run = open(json!({ "lab": "lvq", "settings": settings, "data": data, "start": { "weights": start } }));
    run.run_out();
    assert_close(weights(&run).iter().map(|row| standard(row)).collect::<Vec<_>>(), plain.to_vec());
    let right = (0..178).filter(|row| nearest(&plain, &standard(&inputs[*row])) / 2 == classes[*row]).count();
    assert_close(run.measure("accuracy"), right as f64 / 178.0);
    assert_close(run.probe(&json!(inputs[177])).unwrap(), [0, 0, 1]);
}

#[test]
fn only_the_nearest_moves_and_its_distance_changes_by_the_rate() {
    let settings = json!({ "order": "listed", "schedule": "constant" });
    let mut run = open(json!({ "lab": "lvq", "example": "three-classes", "settings": settings }));
    let (data, labels, mut repelled) = (run.experiment().data, flat(&run.state()["classes"]), 0);
    for row in 0..data.rows() {
        let (x, before, after) = (data.inputs.row(row), weights(&run), weights(run.steps(1)));
        let moved: Vec<_> = (0..6).filter(|unit| before[*unit] != after[*unit]).collect();
        let [unit] = moved[..] else { panic!("{moved:?} moved") };
        assert!(before.iter().all(|other| distance(other, x) >= distance(&before[unit], x)));
        let is_right = labels[unit] == data.targets.row(row)[0];
        assert_close(distance(&after[unit], x) / distance(&before[unit], x), if is_right { 0.85 } else { 1.15 });
        repelled += usize::from(!is_right);
    }
    assert!(repelled > 5 && repelled < 85);
}

#[test]
fn labels_and_columns_give_the_same_run() {
    let mut data = datasets::iris();
    let mut by_columns = open(json!({ "lab": "lvq", "data": data }));
    data["targets"] = (0..150).map(|row| Json::from([[-1.0, 2.5, 7.0][row / 50]])).collect();
    let mut by_labels = open(json!({ "lab": "lvq", "data": data }));
    assert_eq!(weights(by_labels.steps(300)), weights(by_columns.steps(300)));
    assert_close(by_labels.probe(&json!([5.0, 3.4, 1.5, 0.2])).unwrap(), [-1]);
    by_columns.type_cell("data", 0, 4, "3").unwrap();
    assert_eq!(by_columns.type_cell("weights", 0, 4, "4").unwrap_err().field, "weights");
    by_columns.reset().unwrap();
    assert_eq!(by_columns.experiment().data.targets.row(0), [0.0, 0.0, 1.0]);
}

#[test]
fn test_rows_are_never_trained_on_even_after_a_row_is_removed() {
    let (inputs, targets): (Vec<_>, Vec<_>) = (0..20).map(|row| ([row], [row / 10])).unzip();
    let data = json!({ "inputs": inputs, "targets": targets });
    let mut run = open(json!({ "lab": "lvq", "settings": { "testShare": 0.3 }, "data": data }));
    let presented = |run: &mut Session| {
        let mut seen: Vec<_> = (0..56).map(|_| run.steps(1).worked("X")[0] as u8).collect();
        seen.sort();
        seen.dedup();
        seen
    };
    let before = presented(&mut run);
    assert_eq!((before.len(), before.iter().filter(|row| **row < 10).count()), (14, 7));
    run.remove_row("data", before[0].into()).unwrap();
    assert_eq!(presented(&mut run), before[1..]);
}

#[test]
fn the_regions_drawn_are_the_classes_answered_also_with_scaled_inputs() {
    let mut data = example("lvq", "three-classes").experiment().data.to_json();
    data["inputs"] = rows(&data["inputs"]).iter().map(|row| json!([row[0], 300.0 * row[1]])).collect();
    let mut run = open(json!({ "lab": "lvq", "data": data, "settings": { "prototypes": 4 } }));
    let (scene, mut regions) = (run.steps(200).scene("regions", Viewport::still([500.0; 2])).unwrap(), 0);
    for mark in &scene.marks {
        let Mark::Region { corners, ink, .. } = mark else { continue };
        let middle = [0, 1].map(|axis| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64);
        for corner in corners {
            let inside = chalknet_core::scene::between(*corner, middle, 1e-4);
            assert_eq!(Ink::class(run.probe(&json!(inside)).unwrap()[0] as usize - 1), *ink);
        }
        regions += 1;
    }
    assert_eq!(regions, 12);
}

#[test]
fn the_hand_example_attracts_and_then_repels() {
    let mut run = example("lvq", "by-hand");
    assert_close(weights(run.steps(1)), [[1.0, 1.5], [4.0, 0.0]]);
    assert_close(weights(run.steps(1)), [[0.5, 1.25], [4.0, 0.0]]);
    assert_eq!(finished("by-hand", json!({})).measure("accuracy"), 1.0);
}

#[test]
fn the_examples_that_succeed_do() {
    assert!(example("lvq", "three-classes").measure("accuracy") < 0.5);
    assert!(finished("three-classes", json!({})).measure("accuracy") > 0.97);
    let mut ring = finished("ring", json!({}));
    assert_eq!(ring.measure("testAccuracy"), 1.0);
    (9..12).rev().for_each(|unit| handle(&mut ring, "erase", Some(("unit", unit)), [0.0; 2], false));
    assert!(ring.measure("prototypes") == 9.0 && ring.measure("accuracy") < 0.9);

    let iris = finished("iris", json!({}));
    assert!(iris.measure("accuracy") > 0.85 && iris.measure("testAccuracy") > 0.85);
    for (row, input) in rows(&datasets::iris()["inputs"]).iter().enumerate() {
        assert_eq!(iris.probe(&json!(input)).unwrap()[0] == 1.0, row < 50);
    }
    assert!(finished("wine", json!({})).measure("testAccuracy") > 0.9);
    assert!(finished("wine", json!({ "scaling": "none" })).measure("testAccuracy") < 0.8);
}

#[test]
fn a_prototype_that_is_cut_off_stays_so_until_it_is_dragged_over() {
    let mut run = finished("cut-off", json!({}));
    assert_close(run.measure("accuracy"), 64.0 / 72.0);
    assert!(weights(&run)[1][0] < -2.0);
    handle(&mut run, "0", Some(("unit", 1)), [2.0, 0.0], true);
    assert_eq!(run.measure("accuracy"), 1.0);
}

#[test]
fn a_new_prototype_takes_the_class_of_the_nearest_sample() {
    let mut run = finished("cut-off", json!({}));
    handle(&mut run, "prototype", None, [2.0, 0.1], false);
    assert_close(run.state()["classes"].clone(), [1, 1, 2, 2, 1]);
    assert_close(weights(&run)[4].clone(), [2.0, 0.1]);
}

#[test]
fn too_few_prototypes_are_driven_out_and_in_the_end_diverge() {
    let run = finished("too-few", json!({}));
    assert!(weights(&run).iter().all(|unit| distance(unit, &[0.0; 2]) > 3.0));
    assert!(run.message().contains("far outside the data"));
    let enough = finished("too-few", json!({ "prototypes": 8 }));
    assert!(enough.measure("accuracy") > 0.85 && !enough.message().contains("outside"));
    let mut longer = open(json!({ "lab": "lvq", "example": "too-few", "settings": { "steps": 100_000 } }));
    assert_eq!(longer.run_out(), Reason::Diverged);
}

#[test]
fn bad_classes_and_sizes_are_refused_by_name() {
    let of = |targets: Json, start: Json| {
        let inputs = vec![[0]; list(&targets).len()];
        refusal(json!({ "lab": "lvq", "data": { "inputs": inputs, "targets": targets }, "start": start }))
    };
    assert!(of(json!([[1, 0], [1, 1]]), json!({})).starts_with("data.targets[1] (row 2) must mark one class"));
    assert!(of((0..41).map(|row| json!([row])).collect(), json!({})).starts_with("data.targets must name at most 40"));
    assert!(of(json!([[0], [1]]), json!({ "weights": [[0]] })).starts_with("start.classes is needed"));
    assert!(of(json!([[1, 0]]), json!({ "classes": [0, 2] })).starts_with("start.classes[1] must be"));
    assert!(of(json!([[0]]), json!({ "weights": [] })).starts_with("start.weights must hold from 1 to 256"));
    let crowded = json!({ "lab": "lvq", "example": "iris", "settings": { "prototypes": 100 } });
    assert!(refusal(crowded).starts_with("settings.prototypes gives 300"));
}

#[test]
fn steps_do_not_allocate() {
    open(json!({ "lab": "lvq", "example": "iris", "settings": { "steps": 1e6 } })).assert_steps_do_not_allocate(50_000);
}

#[test]
fn prototypes_keep_their_classes_when_a_class_comes_or_goes() {
    for id in ["by-hand", "cut-off"] {
        let mut run = example("lvq", id);
        let classes = run.state()["classes"].clone();
        run.steps(3).type_cell("data", 0, 2, "7").unwrap();
        run.reset().unwrap();
        assert_eq!(run.state()["classes"], classes);
    }
    let mut run = example("lvq", "by-hand");
    (0..2).for_each(|_| run.remove_row("data", 1).unwrap());
    assert_close(run.state()["classes"].clone(), [1, 2]);
}
