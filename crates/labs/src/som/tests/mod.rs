mod examples;

use chalknet_core::{
    Json,
    board::Picture,
    model::Reason,
    scene::{Ink, Mark},
    session::{Session, Viewport},
};
use serde_json::json;

use crate::{datasets, testing::*};

const CASES: &str = include_str!("../../../../../tests/reference/som.json");

fn winners(run: &Session) -> Vec<usize> {
    run.experiment().data.inputs.rows().map(|row| run.probe(&json!(row)).unwrap()[0] as usize).collect()
}

fn marks(run: &Session, view: &str) -> Vec<Mark> {
    run.whole_scene(view, Viewport::still([600.0, 500.0])).unwrap().marks
}

/// The U-matrix as it is drawn, from 0 at its lowest to 1 at its highest.
fn drawn_heights(run: &Session) -> Vec<f64> {
    let Mark::Facets(cells) = &marks(run, "u-matrix")[0] else { panic!("the cells are drawn first") };
    cells.iter().map(|cell| (cell.strength - 0.06) / 0.94).collect()
}

fn assert_measures(run: &Session, expected: &Json) {
    assert_close(run.measure("quantisation"), expected["quantization_error"].clone());
    assert_close(run.measure("topographic"), expected["topographic_error"].clone());
    let places: Vec<_> = winners(run).iter().map(|unit| [unit / 5, unit % 5]).collect();
    assert_close(json!(places), expected["winners"].clone());

    let counts = marks(run, "hits").into_iter().filter_map(|mark| match mark {
        Mark::Label(label) => label.text.parse::<f64>().ok(),
        _ => None,
    });
    assert!(counts.eq(flat(&expected["hits"]).into_iter().filter(|count| *count > 0.0)));
    let heights = flat(&expected["u_matrix_mean"]);
    let low = heights.iter().copied().fold(1.0, f64::min);
    assert!(
        drawn_heights(run).iter().zip(heights).all(|(drawn, height)| (low + drawn * (1.0 - low) - height).abs() < 1e-6)
    );
}

#[test]
fn training_follows_the_reference_step_by_step() {
    let (given, expected) = case(CASES, "som-4x5");
    let mut run = open(json!({
        "lab": "som",
        "settings": { "rows": 4, "columns": 5, "sigma": 1.5, "steps": 48, "order": given["order"] },
        "data": { "inputs": given["x"] },
        "start": { "weights": flat(&given["w0"]).chunks(3).collect::<Vec<_>>() },
    }));
    assert_measures(&run, &expected["before"]);
    for (step, winner) in list(&expected["step_winners"]).iter().enumerate() {
        assert_close(run.steps(1).worked("σ"), given["sigmas"][step].clone());
        assert_close(run.worked("η"), given["rates"][step].clone());
        let [row, column] = [0, 1].map(|axis| flat(winner)[axis] + 1.0);
        let text = run.explain(chalknet_core::Language::English).text;
        assert!(text.contains(&format!("(row {row}, column {column}) is nearest")), "{text}");
        if step == 0 {
            assert_close(run.state()["weights"].clone(), expected["w_after_first_step"].clone());
        }
    }
    assert_eq!(run.run_out(), Reason::Limit);
    assert_close(run.state()["weights"].clone(), expected["final_w"].clone());
    assert_measures(&run, &expected["after"]);
}

#[test]
fn maps_of_iris_and_wine_are_as_good_as_minisoms() {
    let standard = json!({ "sigma": 3, "scaling": "standard" });
    let cases = [
        (datasets::iris(), standard.clone(), [0.326, 0.008]),
        (datasets::wine(), standard, [1.705, 0.019]),
        (datasets::wine(), json!({}), [1.705, 0.019]),
    ];
    for (data, settings, wanted) in cases {
        let mut means = [0.0; 2];
        for seed in 1..=10 {
            let mut run = open(json!({ "lab": "som", "seed": seed, "settings": settings, "data": data }));
            run.run_out();
            means = [means[0] + run.measure("quantisation") / 10.0, means[1] + run.measure("topographic") / 10.0];
        }
        assert!(means[0] < 1.03 * wanted[0] && means[1] < wanted[1] + 0.01, "{means:?} against {wanted:?}");
    }
}

/// Each unit's h, read from one step at rate 1 towards an input that only `winner` is near.
fn strengths(mut settings: Json, units: usize, winner: usize) -> Vec<f64> {
    settings["rate"] = json!(1);
    let weights: Vec<_> = (0..units).map(|unit| [f64::from(unit == winner)]).collect();
    let document =
        json!({ "lab": "som", "settings": settings, "data": { "inputs": [[1]] }, "start": { "weights": weights } });
    flat(&open(document).steps(1).state()["weights"])
}

#[test]
fn every_lattice_and_neighbourhood_follows_its_geometry() {
    type Position = fn(usize) -> [f64; 3];
    let lattices: [(&str, usize, Position); 5] = [
        ("rectangular", 35, |unit| [(unit % 7) as f64, (unit / 7) as f64, 0.0]),
        ("hexagonal", 35, |unit| {
            [(unit % 7) as f64 + (unit / 7 % 2) as f64 / 2.0, (unit / 7) as f64 * 0.75f64.sqrt(), 0.0]
        }),
        ("cubic", 105, |unit| [unit % 7, unit / 7 % 5, unit / 35].map(|index| index as f64)),
        ("chain", 7, |unit| [unit as f64, 0.0, 0.0]),
        ("ring", 7, |unit| [unit as f64, 0.0, 0.0]),
    ];
    type Formula = fn(f64) -> f64;
    let profiles: [(&str, Formula); 3] = [
        ("gaussian", |square| libm::exp(-square / 8.0)),
        ("mexican-hat", |square| (1.0 - square / 4.0) * libm::exp(-square / 8.0)),
        ("chef-hat", |square| f64::from(square < 4.001)),
    ];
    for ((grid, units, position), (profile, formula)) in
        lattices.iter().flat_map(|one| profiles.map(|other| (one, other)))
    {
        for (winner, cutoff) in (0..*units).step_by(3).zip([0.0, 1.0, 2.0, 2.7, 100.0].into_iter().cycle().skip(2)) {
            let settings = json!({ "grid": grid, "rows": 5, "columns": 7, "sigma": 2, "neighbourhood": profile, "inhibition": 1, "cutoff": cutoff });
            let strength = |unit| {
                let mut gaps = [0, 1, 2].map(|axis| (position(unit)[axis] - position(winner)[axis]).abs());
                gaps[0] = if *grid == "ring" { gaps[0].min(7.0 - gaps[0]) } else { gaps[0] };
                let square = gaps.iter().map(|gap| gap * gap).sum();
                if square > cutoff * cutoff + 1e-9 { 0.0 } else { formula(square) }
            };
            assert_close(strengths(settings, *units, winner), (0..*units).map(strength).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_bubble_holds_whole_squares_or_hexagons_and_no_radius_holds_the_winner_alone() {
    for (grid, sigma, units) in
        [("rectangular", 2, 9), ("rectangular", 3, 25), ("hexagonal", 2, 7), ("hexagonal", 3, 19)]
    {
        let settings = json!({ "grid": grid, "neighbourhood": "bubble", "sigma": sigma });
        assert_close(strengths(settings, 100, 55).iter().sum::<f64>(), units);
    }
    assert_close(strengths(json!({ "sigma": 0 }), 100, 55).iter().sum::<f64>(), 1);
}

#[test]
fn a_bubble_is_worked_in_the_steps_that_decide_it() {
    // The corner unit is √2 away, which is more than σ, but only one step.
    let settings = json!({ "rows": 2, "columns": 2, "neighbourhood": "bubble", "sigma": 1.2 });
    let start = json!({ "weights": [[1], [0], [0], [0]] });
    let mut run = open(json!({ "lab": "som", "settings": settings, "data": { "inputs": [[1]] }, "start": start }));
    assert_close(run.steps(1).worked("n"), json!([0, 1, 1, 1]));
    assert_close(run.worked("h"), json!([1, 1, 1, 1]));
}

#[test]
fn a_far_unit_of_a_wide_map_is_worked_in_full() {
    let weights: Vec<_> = (0..100).map(|unit| vec![99 - unit; 36]).collect();
    let data = json!({ "inputs": [vec![60; 36]] });
    let mut run =
        open(json!({ "lab": "som", "settings": { "follow": [99] }, "data": data, "start": { "weights": weights } }));
    assert_close(run.steps(1).worked("d"), json!([6, 0, 360]));
}

#[test]
fn thin_planes_of_a_ring_or_chain_are_images_that_run_clockwise() {
    for grid in ["ring", "chain"] {
        let weights: Vec<_> = (0..400).map(|unit| vec![unit; 16]).collect();
        let (settings, data) = (json!({ "grid": grid, "columns": 400 }), json!({ "inputs": [vec![0; 16]] }));
        let run = open(json!({ "lab": "som", "settings": settings, "data": data, "start": { "weights": weights } }));
        let Mark::Field(image) = &marks(&run, "planes")[0] else { panic!("the first plane is drawn first") };
        let (side, middle) = (image.columns, image.columns / 2);
        let [left, top, right, hole, bottom] =
            [(middle, 3), (3, middle), (middle, side - 4), (middle, middle), (side - 4, middle)]
                .map(|(row, column)| image.values[row * side + column]);
        assert!(left < -0.45 && top.abs() < 0.1 && right > 0.45 && hole == 0.0 && (bottom == 0.0) == (grid == "chain"));
    }
}

#[test]
fn the_scale_of_a_level_u_matrix_starts_at_zero() {
    for (weights, scale) in [(json!([[0]]), [0.0, 1.0]), (json!([[0], [0.25]]), [0.0, 0.25])] {
        let (settings, data) =
            (json!({ "grid": "chain", "columns": list(&weights).len() }), json!({ "inputs": [[1]] }));
        let run = open(json!({ "lab": "som", "settings": settings, "data": data, "start": { "weights": weights } }));
        let ends = marks(&run, "u-matrix").into_iter().filter_map(|mark| match mark {
            Mark::Label(label) => label.text.parse::<f64>().ok(),
            _ => None,
        });
        assert_eq!(ends.collect::<Vec<_>>(), scale);
    }
}

#[test]
fn small_data_with_a_start_is_not_scaled() {
    let inputs: Vec<_> = (1..=20).map(|row| [1000 * row, row % 3]).collect();
    let settings = json!({ "rows": 1, "columns": 1, "order": "listed" });
    let mut run = open(
        json!({ "lab": "som", "settings": settings, "data": { "inputs": inputs }, "start": { "weights": [[0, 0]] } }),
    );
    assert_close(run.steps(1).state()["weights"].clone(), json!([500, 0.5]));
}

#[test]
fn the_final_errors_cover_every_row_of_large_data() {
    let mut run = open(json!({ "lab": "som", "example": "colours", "settings": { "steps": 50 } }));
    run.run_out();
    let distances =
        run.experiment().data.inputs.rows().map(|row| run.probe(&json!(row)).unwrap()[1]).collect::<Vec<_>>();
    assert_close(run.measure("quantisation"), distances.iter().sum::<f64>() / 1000.0);
}

#[test]
fn a_picture_of_two_colours_is_learned_exactly() {
    let mut run = example("som", "palette");
    let pixels: Vec<[u8; 3]> = (0..12).map(|at| if at % 4 == 0 { [201, 3, 77] } else { [0, 128, 255] }).collect();
    run.take_picture(&Picture { columns: 4, pixels: pixels.clone() }).unwrap();
    run.run_out();
    let Mark::Field(reduced) = &marks(&run, "picture")[1] else { panic!("the reduced picture is drawn second") };
    assert!(reduced.columns == 4 && (0..12).all(|at| reduced.ink(at) == Ink::Colour(pixels[at])));
}

#[test]
fn what_cannot_be_mapped_is_refused_by_name() {
    let large = json!({ "lab": "som", "settings": { "rows": 101, "columns": 100 } });
    assert!(refusal(large).starts_with("settings.columns gives a map of 10100 units"));
    let zero = json!({ "lab": "som", "settings": { "lengths": "unit" }, "data": { "inputs": [[1, 0], [0, 0]] } });
    assert!(refusal(zero).starts_with("data.inputs[1] (row 2) is the zero vector"));
}

#[test]
fn steps_do_not_allocate() {
    example("som", "square").assert_steps_do_not_allocate(5000);
}
