use chalknet_core::{Json, model::Reason, scene::Range, session::Session};
use serde_json::json;

use super::staircase::treads;
use crate::{
    datasets,
    testing::{Testing, assert_close, example, flat, list, open, refusal},
};

fn part(run: &Session, name: &str) -> Vec<f64> {
    flat(&run.state()[name])
}

fn finished(id: &str, settings: Json) -> Session {
    let mut run = open(json!({ "lab": "counterprop", "example": id, "settings": settings }));
    assert_eq!(run.run_out(), Reason::Limit);
    run
}

fn answer(run: &Session, x: f64) -> f64 {
    run.probe(&json!([x])).unwrap()[0]
}

#[test]
fn it_agrees_with_a_plain_calculation_on_irises() {
    let data = datasets::iris();
    let [inputs, targets] = ["inputs", "targets"].map(|side| list(&data[side]).iter().map(flat).collect::<Vec<_>>());
    let order: Vec<usize> = (0..150).map(|at| at * 67 % 150).collect();
    let start = [3, 40, 70, 90, 110, 140].map(|row| inputs[row].iter().map(|x| x + 0.0137).collect::<Vec<_>>());
    let ranked = |instars: &[Vec<f64>], x: &[f64]| {
        let distance = |v: &Vec<f64>| v.iter().zip(x).map(|(v, x)| (v - x) * (v - x)).sum::<f64>().sqrt();
        let mut ranked: Vec<(usize, f64)> = instars.iter().map(distance).enumerate().collect();
        ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
        ranked
    };
    let (mut instars, mut outstars) = (start.clone(), [[1.0 / 3.0; 3]; 6]);
    for t in 0..500 {
        let row = order[t % 150];
        let j = ranked(&instars, &inputs[row])[0].0;
        if t < 200 {
            (0..4).for_each(|i| instars[j][i] += 0.4 / (1.0 + t as f64 / 100.0) * (inputs[row][i] - instars[j][i]));
        } else {
            let rate = 0.2 / (1.0 + (t - 200) as f64 / 150.0);
            (0..3).for_each(|k| outstars[j][k] += rate * (targets[row][k] - outstars[j][k]));
        }
    }
    let blend = |x: &[f64]| {
        let near = &ranked(&instars, x)[..3];
        let total: f64 = near.iter().map(|(_, r)| 1.0 / r).sum();
        [0, 1, 2].map(|k| near.iter().map(|(j, r)| outstars[*j][k] / r / total).sum::<f64>())
    };
    let squares = |row: usize| (0..3).map(|k| (targets[row][k] - blend(&inputs[row])[k]).powi(2)).sum::<f64>();

    let settings = json!({
        "units": 6, "rate": 0.4, "outstarRate": 0.2, "schedule": "inverse", "steps": 200, "outstarSteps": 300,
        "order": order, "recall": "interpolate", "winners": 3,
    });
    let mut run =
        open(json!({ "lab": "counterprop", "settings": settings, "data": data, "start": { "weights": start } }));
    run.run_out();
    assert_close(part(&run, "weights"), instars.to_vec());
    assert_close(part(&run, "outstars"), outstars.to_vec());
    assert_close(run.probe(&json!(inputs[77])).unwrap(), blend(&inputs[77]));
    assert_close(run.measure("interpolatedError"), ((0..150).map(squares).sum::<f64>() / 450.0).sqrt());
}

#[test]
fn each_stage_moves_only_its_own_weights() {
    let mut run = example("counterprop", "sine");
    let (outstars, error, spread) = (part(&run, "outstars"), run.measure("error"), run.measure("quantisation"));
    let instars = part(run.steps(250), "weights");
    assert_eq!((part(&run, "outstars"), run.measure("error"), run.measure("stage")), (outstars, error, 1.0));
    assert!(run.measure("quantisation") < 0.6 * spread);
    run.run_out();
    assert_eq!((part(&run, "weights"), run.measure("stage")), (instars, 2.0));
    assert!(run.measure("error") < error / 4.0);
}

#[test]
fn each_outstar_comes_to_the_mean_target_of_its_step_of_the_staircase() {
    let run = finished("sine", json!({ "outstarSteps": 40_000, "outstarRate": 0.02 }));
    let entries: Vec<_> = part(&run, "weights").into_iter().zip(part(&run, "outstars")).map(<[f64; 2]>::from).collect();
    let data = run.experiment().data;
    for [[left, height], [right, _]] in treads(&entries, Range::new(-1.0, 7.0)) {
        let rows = (0..data.rows()).filter(|row| (left..right).contains(&data.inputs.row(*row)[0]));
        let targets: Vec<f64> = rows.map(|row| data.targets.row(row)[0]).collect();
        assert!((height - targets.iter().sum::<f64>() / targets.len() as f64).abs() < 0.002);
        assert_eq!([answer(&run, left + 1e-6), answer(&run, right - 1e-6)], [height; 2]);
    }
}

#[test]
fn two_winners_give_the_straight_line_between_their_entries() {
    let start = json!({ "weights": [[1], [5]], "outstars": [[10], [2]] });
    let settings = json!({ "recall": "interpolate", "winners": 5 });
    let run = open(json!({ "lab": "counterprop", "example": "by-hand", "settings": settings, "start": start }));
    assert_close([1.0, 2.0, 3.0, 4.5, 5.0].map(|x| answer(&run, x)), [10, 8, 6, 3, 2]);
}

#[test]
fn the_hand_example_goes_as_it_says() {
    let mut run = example("counterprop", "by-hand");
    assert_close([(); 4].map(|()| part(run.steps(1), "weights")), [[1.0, 3.0], [1.0, 3.5], [1.0, 3.5], [1.0, 4.25]]);
    assert_close([(); 3].map(|()| part(run.steps(1), "outstars")), [[0.5, 0.0], [0.5, 3.0], [1.75, 3.0]]);
}

#[test]
fn interpolation_and_more_units_lower_the_error() {
    for (id, share) in [("interpolation", 2.0 / 3.0), ("mosaic", 0.95)] {
        let run = finished(id, json!({}));
        assert!(run.measure("interpolatedError") < share * run.measure("error"), "{id}");
    }
    let errors = [24, 8, 3].map(|units| finished("sizes", json!({ "units": units })).measure("error"));
    assert!(errors.is_sorted_by(|less, more| 2.0 * less < *more), "{errors:?}");
}

#[test]
fn a_peak_is_averaged_down_and_two_answers_cancel() {
    let heights = part(&finished("spike", json!({})), "outstars");
    assert!(heights.iter().all(|height| *height < 0.5) && heights.iter().filter(|height| **height < 0.01).count() > 4);
    for units in [6, 20] {
        let run = finished("two-answers", json!({ "units": units }));
        assert!(part(&run, "outstars").iter().all(|root| root.abs() < 0.3) && run.measure("error") > 2.0);
    }
}

#[test]
fn the_defaults_fit_a_function_far_from_the_origin_with_inputs_of_unlike_sizes() {
    let inputs: Vec<_> = (0..400).map(|row| [f64::from(row % 20) / 20.0, f64::from(row / 20) * 500.0]).collect();
    let targets: Vec<_> = inputs.iter().map(|[x, _]| [9000.0 + 10.0 * x]).collect();
    let mut run = open(json!({ "lab": "counterprop", "data": { "inputs": inputs, "targets": targets } }));
    let before = run.measure("error");
    run.run_out();
    assert!(run.measure("error") < 0.4 * before);
}

#[test]
fn a_unit_that_never_wins_is_reported_and_data_need_targets() {
    let mut run = open(json!({ "lab": "counterprop", "example": "by-hand", "start": { "weights": [[2], [90]] } }));
    run.run_out();
    assert!(run.message().contains("1 of the 2 units never won"));
    assert!(refusal(json!({ "lab": "counterprop", "data": { "inputs": [[1]] } })).starts_with("data.targets must"));
}

#[test]
fn steps_do_not_allocate() {
    let settings = json!({ "steps": 25_000, "outstarSteps": 1e6 });
    open(json!({ "lab": "counterprop", "example": "sine", "settings": settings })).assert_steps_do_not_allocate(50_000);
}

#[test]
fn spare_units_on_the_same_sample_take_no_share_of_an_answer() {
    let data = json!({ "inputs": [[0], [4]], "targets": [[10], [18]] });
    for winners in [2, 8] {
        let settings = json!({ "recall": "interpolate", "winners": winners });
        let mut run = open(json!({ "lab": "counterprop", "settings": settings, "data": data }));
        run.run_out();
        assert_close([0.0, 1.0, 2.0, 3.5].map(|x| answer(&run, x)), [10, 12, 14, 17]);
    }
}
