use chalknet_core::{
    Language,
    matrix::degrees,
    session::{Session, Viewport},
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../tests/reference/competitive.json");

fn angles(run: &Session) -> Vec<f64> {
    flat(&run.state()["weights"]).chunks(2).map(degrees).collect()
}

/// The mean direction of each cluster of an example whose rows take the clusters in turn.
fn cluster_means(run: &Session, clusters: usize) -> Vec<f64> {
    let data = run.experiment().data;
    let sum =
        |cluster: usize, axis: usize| data.inputs.rows().skip(cluster).step_by(clusters).map(|row| row[axis]).sum();
    (0..clusters).map(|cluster| degrees(&[sum(cluster, 0), sum(cluster, 1)])).collect()
}

fn assert_one_weight_at_each_cluster(id: &str, clusters: usize) {
    let mut run = example("competitive", id);
    run.run_out();
    for mean in cluster_means(&run, clusters) {
        assert!(angles(&run).iter().any(|angle| (angle - mean).abs() < 2.0), "{id}: {mean} in {:?}", angles(&run));
    }
}

#[test]
fn training_follows_the_reference_step_by_step() {
    for id in ["example-4-1", "exercise-4-5-a", "exercise-4-5-b"] {
        let (given, expected) = case(CASES, id);
        let document = json!({
            "lab": "competitive",
            "settings": { "rate": given["rate"] },
            "data": { "inputs": given["x"] },
            "start": { "weights": given["w0"] },
        });
        let mut run = if id == "example-4-1" { example("competitive", id) } else { open(document) };
        for step in list(&expected["steps"]) {
            assert_close(run.steps(1).worked("net"), step["dots"].clone());
            assert_close(run.state()["weights"].clone(), step["w"].clone());
            assert_close(angles(&run), step["degrees"].clone());
        }
    }
}

#[test]
fn example_4_1_has_its_table_of_twenty_rows_and_its_two_classes() {
    let (given, expected) = case(CASES, "example-4-1");
    let mut run = example("competitive", "example-4-1");
    let table = run.step_table(1, 99, u64::MAX, Language::English).unwrap();
    assert_eq!(table.rows.len(), 20);
    assert_eq!(table.rows[3].cells, ["4", "1", "−31.45°", "−180°"]);
    for (row, step) in table.rows.iter().zip(list(&expected["steps"])) {
        assert_eq!(row.cells[1], (step["winner"].as_u64().unwrap() + 1).to_string());
    }
    run.run_out();
    for (unit, members) in list(&expected["clusters"]).iter().enumerate() {
        assert!(flat(members).iter().all(|row| run.probe(&given["x"][*row as usize]).unwrap()[unit] == 1.0));
    }
}

#[test]
fn normalising_divides_by_the_square_roots_of_the_reference_table() {
    let (given, expected) = case(CASES, "table-square-root");
    let inputs: Vec<_> = flat(&given["x"]).iter().map(|square| [0.6, (square - 0.36).sqrt()]).collect();
    let mut run = open(json!({ "lab": "competitive", "data": { "inputs": inputs } }));
    assert_close(inputs.iter().map(|_| 0.6 / run.steps(1).worked("X")[0]).collect::<Vec<_>>(), expected["f"].clone());
}

#[test]
fn only_the_winner_moves_towards_the_input_and_keeps_its_length() {
    let data = json!({ "inputs": [[3, 1, 0], [0, -2, 5], [1e-200, 1e-200, 0], [-4, 0, 1]] });
    let mut run =
        open(json!({ "lab": "competitive", "settings": { "units": 3, "schedule": "inverse" }, "data": data }));
    for _ in 0..12 {
        let before = run.state();
        let (after, nets, input) = (run.steps(1).state(), run.worked("net"), run.worked("X"));
        for (unit, net) in nets.iter().enumerate() {
            let weights = flat(&after["weights"][unit]);
            assert_close(weights.iter().map(|weight| weight * weight).sum::<f64>(), 1.0);
            let has_won = nets.iter().all(|other| other <= net);
            assert_eq!(has_won, after["weights"][unit] != before["weights"][unit]);
            assert!(weights.iter().zip(&input).map(|(weight, input)| weight * input).sum::<f64>() >= net - 1e-12);
        }
    }
}

#[test]
fn a_vector_without_direction_is_refused_or_avoided() {
    assert!(
        refusal(json!({ "lab": "competitive", "data": { "inputs": [[1, 0], [0, 0]] } }))
            .starts_with("data.inputs[1] (row 2) is the zero vector")
    );
    let opposite = json!({ "lab": "competitive", "settings": { "units": 1 }, "data": { "inputs": [[-1, 0]] }, "start": { "weights": [[1, 0]] } });
    assert_close(open(opposite).steps(1).state()["weights"].clone(), json!([1, 0]));
}

#[test]
fn vectors_can_be_typed_as_angles_or_one_coordinate_at_a_time() {
    let mut run = example("competitive", "example-4-1");
    for (row, column, typed) in [(0, 0, "3"), (0, 1, "4"), (1, 2, "−90°")] {
        run.type_cell("weights", row, column, typed).unwrap();
    }
    assert_close(run.state()["weights"].clone(), json!([[0.6, 0.8], [0, -1]]));
}

#[test]
fn clusters_get_one_weight_each() {
    assert_one_weight_at_each_cluster("four-clusters", 4);
    assert_one_weight_at_each_cluster("conscience", 3);
    assert_one_weight_at_each_cluster("decaying-rate", 2);
}

#[test]
fn the_dead_unit_never_moves() {
    let mut run = example("competitive", "dead-unit");
    run.run_out();
    assert_close(angles(&run)[2], -110.0);
    assert!(run.message().ends_with("never learned: W₃."));
}

#[test]
fn a_constant_rate_still_jumps_at_the_end_and_a_decaying_one_does_not() {
    let [constant, decaying] = ["constant-rate", "decaying-rate"].map(|id| {
        let mut run = example("competitive", id);
        run.steps(208);
        let last: Vec<f64> = (0..32).map(|_| angles(run.steps(1))[0]).collect();
        last.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max)
    });
    assert!(constant > 10.0 && decaying < 0.5, "{constant} and {decaying}");
}

#[test]
fn steps_do_not_allocate() {
    example("competitive", "constant-rate").assert_steps_do_not_allocate(240);
}

fn owners(run: &Session) -> Vec<usize> {
    let owner = |row: &[f64]| run.probe(&json!(row)).unwrap().iter().position(|output| *output == 1.0).unwrap();
    run.experiment().data.inputs.rows().map(owner).collect()
}

#[test]
fn distance_parts_near_from_far_and_the_cosine_upper_from_lower() {
    for (metric, wanted) in [("euclidean", [0, 0, 1, 1]), ("cosine", [0, 1, 0, 1])] {
        let mut run =
            open(json!({ "lab": "competitive", "example": "distance-or-angle", "settings": { "metric": metric } }));
        run.run_out();
        assert_eq!(owners(&run), wanted.repeat(8));
    }
}

#[test]
fn a_euclidean_step_normalises_nothing_and_takes_the_zero_vector() {
    let (data, start) = (json!({ "inputs": [[0, 0]] }), json!({ "weights": [[6, 8], [3, 4]] }));
    let mut run =
        open(json!({ "lab": "competitive", "settings": { "metric": "euclidean" }, "data": data, "start": start }));
    assert_close(run.steps(1).worked("d"), json!([10, 5]));
    assert_close(run.state()["weights"].clone(), json!([[6, 8], [1.5, 2]]));
    assert!(run.type_setting("metric", "cosine").unwrap_err().to_string().contains("(row 1) is the zero vector"));
}

#[test]
fn each_cluster_on_the_sphere_gets_a_unit() {
    let mut run = example("competitive", "sphere");
    run.run_out();
    assert_eq!(owners(&run), [0, 1, 2].repeat(12));
}

#[test]
fn in_the_race_only_the_decaying_rate_comes_to_rest() {
    let mut race = example("competitive", "rate-race");
    race.run_out();
    for (standing, id) in race.standings().iter().zip(["constant-rate", "decaying-rate"]) {
        assert_eq!(standing.state, example("competitive", id).steps(240).state());
    }
}

#[test]
fn inhibition_picks_the_winner_that_comparison_does() {
    for (id, metric, conscience) in [
        ("four-clusters", "cosine", 0),
        ("sphere", "cosine", 2),
        ("sphere", "euclidean", 1),
        ("maxnet", "euclidean", 0),
    ] {
        let [direct, maxnet] = ["direct", "maxnet"].map(|contest| {
            let settings = json!({ "contest": contest, "metric": metric, "conscience": conscience });
            open(json!({ "lab": "competitive", "example": id, "settings": settings })).steps(200).state()
        });
        assert_eq!(direct, maxnet);
    }
}

#[test]
fn inhibition_works_out_as_by_hand_and_owns_up_to_a_tie() {
    let (data, start) = (json!({ "inputs": [[1, 0]] }), json!({ "weights": [[1, 0], [0.6, 0.8], [0, 1]] }));
    let mut document = json!({ "lab": "competitive", "settings": { "units": 3, "contest": "maxnet", "inhibition": 0.2 }, "data": data, "start": start });
    assert_close(open(document.clone()).steps(1).worked("y")[..6].to_vec(), json!([1, 0.8, 0.5, 0.74, 0.5, 0.14]));
    document["settings"]["inhibition"] = json!(0.5);
    assert!(refusal(document).starts_with("settings.inhibition must be below 1/2"));
    let mut run = example("competitive", "maxnet");
    assert!(run.steps(1).explain(Language::English).text.contains("Only W₁ is still active"));
    assert!(run.steps(1).explain(Language::English).text.contains("cannot part them. By convention the first, W₃"));
    open(json!({ "lab": "competitive", "example": "constant-rate", "settings": { "contest": "maxnet" } }))
        .assert_steps_do_not_allocate(240);
}

#[test]
fn three_inputs_by_distance_are_drawn_where_they_are() {
    let settings = json!({ "metric": "euclidean", "turn": 0, "tilt": 90 });
    let (data, start) = (json!({ "inputs": [[0, 0, 0], [4, 1, 2]] }), json!({ "weights": [[2, 0, 0], [4, 4, 4]] }));
    let mut run = open(json!({ "lab": "competitive", "settings": settings, "data": data, "start": start }));
    let scene = run.steps(1).scene("space", Viewport::still([400.0, 400.0])).unwrap();
    // Seen from above, the box from 0 to 4 spans −1 to 1.
    let places = Vec::from_iter(scene.handles.iter().flat_map(|handle| handle.at));
    assert_close(places, json!([[-1, -1], [1, -0.5], [-0.5, -1], [1, 1]]));
}
