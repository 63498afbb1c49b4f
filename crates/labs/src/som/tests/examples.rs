//! Each example does what it says.

use chalknet_core::{
    Json,
    matrix::{degrees, dot, length, winner},
    model::Reason,
    session::Session,
};
use serde_json::json;

use super::{drawn_heights, winners};
use crate::testing::*;

fn finished(id: &str, settings: Json) -> Session {
    let mut run = open(json!({ "lab": "som", "example": id, "settings": settings }));
    assert_eq!(run.run_out(), Reason::Limit);
    run
}

fn points(run: &Session) -> Vec<Vec<f64>> {
    list(&run.state()["weights"]).iter().map(flat).collect()
}

fn gap(one: &[f64], other: &[f64]) -> f64 {
    length(&one.iter().zip(other).map(|(a, b)| a - b).collect::<Vec<_>>())
}

/// The cells of a net of 12 columns that face the other way from most.
fn folded_cells(run: &Session) -> usize {
    let net = points(run);
    let faces_up = |unit: usize| {
        let [along, down] = [1, 12].map(|step| [0, 1].map(|axis| net[unit + step][axis] - net[unit][axis]));
        along[0] * down[1] > along[1] * down[0]
    };
    let faces: Vec<bool> = (0..net.len() - 12).filter(|unit| unit % 12 < 11).map(faces_up).collect();
    let up = faces.iter().filter(|is_up| **is_up).count();
    up.min(faces.len() - up)
}

fn width(run: &Session) -> f64 {
    let across = points(run).into_iter().map(|point| point[0]);
    across.clone().fold(0.0, f64::max) - across.fold(1.0, f64::min)
}

fn classes(run: &Session) -> Vec<usize> {
    run.experiment().data.targets.rows().map(winner).collect()
}

/// The share of rows whose nearest other row on a map of 10 columns is of their own class.
fn kinship(run: &Session) -> f64 {
    let (places, classes) = (winners(run), classes(run));
    let apart = |a: usize, b: usize| (a / 10).abs_diff(b / 10).pow(2) + (a % 10).abs_diff(b % 10).pow(2);
    let nearest = |row: usize| {
        (0..places.len()).filter(|other| *other != row).min_by_key(|other| apart(places[row], places[*other]))
    };
    (0..places.len()).filter(|row| classes[nearest(*row).unwrap()] == classes[*row]).count() as f64
        / places.len() as f64
}

#[test]
fn the_net_orders_and_then_spreads() {
    let mut run = example("som", "square");
    assert!(folded_cells(&run) > 30 && run.steps(2200).measure("tuning") == 0.0);
    let ordered = width(&run);
    assert!(folded_cells(&run) == 0 && run.steps(100).measure("tuning") == 1.0);
    run.run_out();
    assert!(folded_cells(&run) == 0 && width(&run) > ordered);
}

#[test]
fn too_small_a_radius_leaves_a_twist() {
    assert!(folded_cells(&finished("twisted", json!({}))) > 15);
    assert_eq!(folded_cells(&finished("twisted", json!({ "sigma": 6 }))), 0);
}

#[test]
fn the_small_chains_end_in_order() {
    let mut run = example("som", "by-hand");
    assert_close(run.steps(1).worked("h"), [-0.5, 0.0, -0.5, -2.0].map(libm::exp).to_vec());
    run.run_out();
    assert!([[0, 3, 1, 2], [3, 0, 2, 1]].map(Vec::from).contains(&winners(&run)), "{:?}", winners(&run));

    let arc = points(&finished("circle", json!({})));
    let angles = arc.iter().map(|weights| (degrees(weights) + 450.0) % 360.0);
    assert!(angles.clone().is_sorted() || angles.rev().is_sorted());
    assert!(arc.iter().all(|weights| (length(weights) - 1.0).abs() < 1e-12));
}

#[test]
fn nets_take_the_shape_of_their_data() {
    let triangle = finished("triangle", json!({}));
    assert!(points(&triangle).iter().all(|at| at[1] < 1.0 - 2.0 * (at[0] - 0.5).abs()));
    assert!(triangle.measure("topographic") < 0.08);

    let stranded = |run: &Session| points(run).iter().filter(|at| gap(at, &[0.5, 0.5]) < 0.28).count();
    assert!(stranded(&finished("ring", json!({}))) >= 4);
    assert_eq!(stranded(&finished("ring", json!({ "grid": "ring" }))), 0);
    assert!(finished("chain", json!({})).measure("quantisation") < 0.05);
    let cube = finished("cube", json!({}));
    assert!(cube.measure("topographic") < 0.01 && cube.measure("quantisation") < 0.16);
}

#[test]
fn a_brim_spreads_the_net_and_a_deep_one_blows_it_up() {
    let hat = finished("mexican-hat", json!({}));
    assert!(
        folded_cells(&hat) == 0
            && width(&hat) > width(&finished("mexican-hat", json!({ "neighbourhood": "gaussian" })))
    );
    let deep = json!({ "lab": "som", "example": "mexican-hat", "settings": { "inhibition": 1 } });
    assert_eq!(open(deep).run_out(), Reason::Diverged);
}

#[test]
fn like_goes_beside_like() {
    for id in ["animals", "iris", "wine"] {
        assert!(kinship(&finished(id, json!({}))) > 0.85, "{id}");
    }
    let roughness = |run: &Session| points(run).windows(41).map(|units| gap(&units[0], &units[40])).sum::<f64>();
    assert!(roughness(&finished("colours", json!({}))) < 0.1 * roughness(&example("som", "colours")));
    assert!(finished("palette", json!({})).measure("quantisation") < 0.09);
}

#[test]
fn a_ridge_cuts_off_setosa_and_related_inputs_look_alike() {
    let iris = finished("iris", json!({}));
    let (ridge, net) = (winner(&drawn_heights(&iris)), points(&iris));
    // Standardised petal lengths: setosa's lie below −1, and the others' above −0.5.
    assert!((-1.2..0.0).contains(&net[ridge][2]), "{:?}", net[ridge]);

    let net = points(&finished("wine", json!({})));
    let [phenols, flavanoids] = [5, 6].map(|at| net.iter().map(|weights| weights[at]).collect::<Vec<_>>());
    assert!(dot(&phenols, &flavanoids) / length(&phenols) / length(&flavanoids) > 0.9);
}
