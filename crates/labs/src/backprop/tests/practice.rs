use super::*;
use crate::datasets;

#[test]
fn with_its_defaults_it_is_as_accurate_as_scikit_learn_on_iris_and_wine() {
    for (data, least) in [(datasets::iris(), 0.95), (datasets::wine(), 0.97)] {
        let mut sums = [0.0; 2];
        for seed in 1..=10 {
            let mut run =
                open(json!({ "lab": "backprop", "seed": seed, "settings": { "testShare": 0.3 }, "data": data }));
            for (sum, epochs) in sums.iter_mut().zip([100, 1_000_000]) {
                run.advance(epochs, Unit::Epoch).unwrap();
                *sum += run.measure("testAccuracy");
            }
        }
        assert!(sums.iter().all(|sum| sum / 10.0 >= least), "{sums:?}");
    }
}

#[test]
fn by_default_a_hand_calculation_is_left_unscaled_and_awkward_data_are_scaled() {
    let is_scaled = |inputs: Vec<f64>| {
        let targets: Json = (0..inputs.len()).map(|row| json!([row % 2])).collect();
        let data = json!({ "inputs": inputs.iter().map(|input| [input]).collect::<Vec<_>>(), "targets": targets });
        backprop(json!({ "order": "listed" }), &data).steps(1).worked("X")[1] != inputs[0]
    };
    let spread = |first: f64, gap: f64| (0..12).map(|at| first + gap * f64::from(at)).collect();
    assert_eq!([vec![500.0], vec![5.0, 10.0, 20.0], spread(-3.0, 0.5)].map(is_scaled), [false; 3]);
    assert_eq!([vec![1e9, 2e9], vec![1e-9, 2e-9], spread(20.0, 0.1), spread(1e-6, 1e-6)].map(is_scaled), [true; 4]);
}

#[test]
fn early_stopping_ends_with_the_weights_of_the_lowest_test_error() {
    let mut free = example("backprop", "overfitting");
    let history: Vec<_> = (0..60).map(|_| (free.steps(1).measure("testError"), free.state())).collect();
    let (best, (lowest, state)) = (1..).zip(&history).min_by(|a, b| a.1.0.total_cmp(&b.1.0)).unwrap();
    for (limit, end) in [(120, best + 20), (best + 5, best + 5)] {
        let mut run =
            open(json!({ "lab": "backprop", "example": "early-stopping", "settings": { "maxEpochs": limit } }));
        assert_eq!((run.run_out(), run.position()), (Reason::EarlyStop, f64::from(end)));
        assert_eq!((run.measure("testError"), &run.state()), (*lowest, state));
        assert!(run.message().contains(&format!("after epoch {best}, so")));
    }
}

#[test]
fn starting_weights_fill_their_range() {
    for range in [0.0, 0.001, 0.5, 20.0] {
        let weights =
            flat(&parameters(&backprop(json!({ "hidden": [30], "startRange": range }), &random_data(3, 2, 1))));
        assert!((0.9 * range..=range).contains(&chalknet_core::matrix::largest_size(&weights)));
    }
}

#[test]
fn every_shape_can_be_learned_and_noise_blurs_it() {
    let features = json!(["x1", "x2", "x1x1", "x2x2", "x1x2", "sin1", "sin2"]);
    for shape in ["circle", "xor", "gaussians", "spiral", "plane", "hills"] {
        let [clean, noisy] = [0.0, 0.8].map(|noise| {
            let settings = json!({ "shape": shape, "noise": noise, "features": features, "hidden": [8], "method": "adam", "rate": 0.03, "maxEpochs": 150 });
            let mut run = open(json!({ "lab": "backprop", "example": "playground", "settings": settings }));
            run.run_out();
            run.measure("testError")
        });
        assert!(clean < 1.0 && noisy > 2.0 * clean, "{shape}: {clean} and {noisy}");
    }
}

#[test]
fn an_example_that_is_switched_to_adam_still_learns() {
    for id in ["circles", "playground", "letters-o-m"] {
        let mut run = example("backprop", id);
        run.type_setting("method", "adam").unwrap();
        run.advance(150, Unit::Epoch).unwrap();
        assert_eq!(run.measure("accuracy"), 1.0, "{id}");
    }
}

#[test]
fn softmax_gets_an_output_for_each_class_of_a_shape() {
    for (id, setting, value) in [("playground", "outputActivation", "softmax"), ("modern", "shape", "circle")] {
        let mut run = example("backprop", id);
        run.type_setting(setting, value).unwrap();
        run.advance(60, Unit::Epoch).unwrap();
        assert!(run.probe(&json!([0, 0])).unwrap()[0] > 0.9, "{id}");
        assert!(run.probe(&json!([4, 0])).unwrap()[1] > 0.9, "{id}");
    }
}
