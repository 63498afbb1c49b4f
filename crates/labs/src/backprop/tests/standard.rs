use super::*;

fn from_case(given: &Json, mut settings: Json) -> Session {
    (settings["hidden"], settings["activation"], settings["rate"]) =
        (json!([3]), json!("logistic"), given["rate"].clone());
    let (data, start) = (
        json!({ "inputs": given["x"], "targets": given["targets"] }),
        json!({ "weights": given["weights"], "thresholds": negated(&given["biases"]) }),
    );
    open(json!({ "lab": "backprop", "settings": settings, "data": data, "start": start }))
}

fn assert_epochs(run: &mut Session, given: &Json, expected: &Json) {
    run.seek(0.0).unwrap();
    assert_close(run.measure("error"), expected["initial_error"].clone());
    for epoch in list(&expected["epochs"]) {
        run.advance(1, Unit::Epoch).unwrap();
        assert_close(parameters(run), json!([epoch["weights"], epoch["biases"]]));
        assert_close(run.measure("error"), epoch["error"].clone());
    }
    assert_close(outputs(run, &given["x"]), expected["final_outputs"].clone());
}

#[test]
fn the_step_by_hand_shows_every_number_of_the_reference() {
    let (_, expected) = case(CASES, "exercise-3-14");
    let mut run = example("backprop", "by-hand");
    run.steps(1);
    let lines = [
        ("netʸ", "hidden_net"),
        ("y", "hidden_output"),
        ("netᵒ", "output_net"),
        ("o", "output"),
        ("E", "error"),
        ("f′(netʸ", "hidden_derivative"),
        ("f′(netᵒ", "output_derivative"),
        ("δᵒ", "output_delta"),
        ("δʸ", "hidden_delta"),
        ("ΔW", "delta_W"),
        ("W′", "new_W"),
        ("ΔV", "delta_V"),
        ("V′", "new_V"),
    ];
    for (name, key) in lines {
        assert_close(run.worked(name), expected[key].clone());
    }
    assert_close(run.measure("error"), expected["error_after"].clone());
}

#[test]
fn the_output_weights_change_in_phase_seven_and_the_hidden_ones_in_phase_nine() {
    let mut run = example("backprop", "by-hand");
    let start = run.state();
    for phase in 1..=9 {
        run.advance(1, Unit::Phase).unwrap();
        assert_eq!(
            [0, 1].map(|layer| run.state()["weights"][layer] != start["weights"][layer]),
            [phase >= 9, phase >= 7]
        );
    }
    assert_eq!(run.position(), 1.0);
    run.seek(7.0 / 9.0).unwrap();
    assert_eq!(run.measure("error"), example("backprop", "by-hand").measure("error"));
}

#[test]
fn a_homework_of_another_shape_can_be_typed_in() {
    let mut run = example("backprop", "by-hand");
    for (sheet, column, typed) in [("widths", 0, "3"), ("widths", 1, "1"), ("data", 2, "−2"), ("layer-0", 3, "0.5")] {
        run.type_cell(sheet, 0, column, typed).unwrap();
    }
    assert_eq!(run.steps(1).worked("X"), [-1.0, 1.0, 3.0, -2.0]);
    assert_eq!(run.worked("o").len(), 1);
    assert_eq!(run.type_cell("data", 0, 3, "−0.05").unwrap_err().field, "data.targets[0][0]");
}

#[test]
fn online_training_agrees_with_autograd() {
    let (given, expected) = case(CASES, "mlp-2-3-2-online");
    let mut run = from_case(&given, json!({ "order": flat(&given["order"]) }));
    assert_close(outputs(&run, &given["x"]), expected["initial_outputs"].clone());
    let first = &expected["first_update"]["gradient"];
    assert_close(gradient(&mut run, 0.5), json!([first["weights"], first["biases"]]));
    assert_epochs(&mut run, &given, &expected);
}

#[test]
fn full_batches_with_momentum_agree_with_autograd() {
    let (given, expected) = case(CASES, "mlp-2-3-2-batch-momentum");
    let mut run = from_case(&given, json!({ "batch": "all", "gradient": "sum", "momentum": given["momentum"] }));
    let first = &expected["initial_gradient"];
    assert_close(gradient(&mut run, 0.3), json!([first["weights"], first["biases"]]));
    assert_epochs(&mut run, &given, &expected);
}

#[test]
fn a_logistic_unit_gives_the_reference_table() {
    let (given, expected) = case(CASES, "table-logistic");
    let start = json!({ "weights": [[[1]]], "thresholds": [[0]] });
    let run = open(
        json!({ "lab": "backprop", "settings": { "hidden": [], "activation": "logistic" }, "data": { "inputs": [[0]], "targets": [[1]] }, "start": start }),
    );
    assert_close(outputs(&run, &flat(&given["x"]).iter().map(|x| json!([x])).collect()), expected["f"].clone());
}

#[test]
fn mini_batches_cover_each_row_once_an_epoch() {
    // With so small a rate, an epoch of summed batches moves the weights as one full batch does.
    let moved = |batch: Json, steps: f64| {
        let settings = json!({ "batch": batch, "gradient": "sum", "rate": 1e-8 });
        let mut run = open(json!({ "lab": "backprop", "settings": settings, "data": random_data(230, 2, 1) }));
        run.advance(1, Unit::Epoch).unwrap();
        assert_eq!(run.position(), steps);
        flat(&parameters(&run))
    };
    let whole = moved(json!("all"), 1.0);
    for (batch, steps) in [(1, 230.0), (7, 33.0), (100, 3.0)] {
        assert!(moved(json!(batch), steps).iter().zip(&whole).all(|(a, b)| (a - b).abs() < 1e-11));
    }
}

#[test]
fn test_rows_neither_train_nor_set_the_scale() {
    let trained = |data: &Json| {
        let settings = json!({ "testShare": 0.3, "scaling": "standard" });
        let mut run = open(json!({ "lab": "backprop", "settings": settings, "data": data }));
        (run.steps(70).state(), run.measure("testError"))
    };
    let data = random_data(10, 2, 1);
    let (state, test_error) = trained(&data);
    let is_held_out = |row: &usize| {
        let mut changed = data.clone();
        changed["inputs"][*row][0] = json!(50);
        let (other, other_error) = trained(&changed);
        other == state && other_error != test_error
    };
    assert_eq!((0..10).filter(is_held_out).count(), 3);
}

#[test]
fn removing_a_row_moves_no_other_between_training_and_test() {
    let settings = json!({ "testShare": 0.3, "order": "listed" });
    let mut run = open(json!({ "lab": "backprop", "settings": settings, "data": random_data(9, 1, 1) }));
    let epoch = |run: &mut Session| {
        (0..run.progress().steps_per_epoch).map(|_| run.steps(1).worked("X")[1]).collect::<Vec<_>>()
    };
    let mut trained = epoch(&mut run);
    let first = run.experiment().data.inputs.row(0)[0];
    run.remove_row("data", 0).and_then(|()| run.finish()).unwrap();
    trained.retain(|input| *input != first);
    assert_eq!(epoch(&mut run), trained);
}

#[test]
fn scaling_lets_it_learn_from_huge_and_constant_columns() {
    let data = json!({ "inputs": [[1e9, 7], [2e9, 7], [3e9, 7], [4e9, 7]], "targets": [[0], [0], [1], [1]] });
    for scaling in ["standard", "range"] {
        let mut run = open(json!({ "lab": "backprop", "settings": { "scaling": scaling }, "data": data }));
        assert_eq!(run.run_out(), Reason::Converged);
        assert!(run.probe(&json!([4e9, 7])).unwrap()[0] > 0.9);
    }
}

#[test]
fn the_output_function_suits_the_targets_or_the_row_is_named() {
    let mut document = json!({ "lab": "backprop", "data": { "inputs": [[0], [1]], "targets": [[0.5], [3]] } });
    assert_eq!(open(document.clone()).run_out(), Reason::Converged);
    let mut bipolar = open(json!({ "lab": "backprop", "example": "xor", "settings": { "activation": "bipolar" } }));
    assert_close(bipolar.steps(1).worked("o"), libm::tanh(bipolar.worked("netᵒ")[0] / 2.0));
    document["settings"] = json!({ "outputActivation": "tanh" });
    assert!(refusal(document).starts_with("data.targets[1][0] (row 2) must be from −1 to 1"));
}

#[test]
fn the_examples_do_what_they_say() {
    for id in ["xor", "circles", "spirals"] {
        let mut run = example("backprop", id);
        assert!(run.measure("accuracy") < 0.8);
        assert_eq!((run.run_out(), run.measure("accuracy")), (Reason::Converged, 1.0), "{id}");
    }
    let mut circles = example("backprop", "circles");
    circles.run_out();
    let (weights, thresholds) = (flat(&circles.state()["weights"][0]), flat(&circles.state()["thresholds"][0]));
    let mut distances = weights
        .chunks(2)
        .zip(thresholds)
        .map(|(weights, threshold)| threshold.abs() / libm::hypot(weights[0], weights[1]));
    assert!(distances.all(|distance| (0.5..1.5).contains(&distance)), "each unit's line is part of the fence");

    let mut xor = example("backprop", "xor");
    let errors = [1200, 1200, 1600].map(|steps| xor.steps(steps).measure("error"));
    assert!(errors[0] - errors[1] < 0.05 && errors[1] > 0.3 && errors[2] < 0.02, "a plateau, then a fall: {errors:?}");

    let mut sine = example("backprop", "sine");
    assert_eq!(sine.run_out(), Reason::Converged);
    assert!((sine.probe(&json!([1.1])).unwrap()[0] - libm::sin(1.1)).abs() < 0.05);

    let mut stuck = example("backprop", "stuck");
    assert_eq!(stuck.run_out(), Reason::Limit);
    assert!((stuck.measure("error") - 0.25).abs() < 0.01);
    let answers = outputs(&stuck, &json!([[0, 0], [0, 1], [1, 0], [1, 1]]));
    assert_eq!(answers.iter().filter(|answer| (*answer - 0.5).abs() < 0.1).count(), 2);
}

#[test]
fn too_large_a_rate_stops_as_diverged_with_finite_weights() {
    for rate in [1.5, 1e9] {
        let mut run = open(json!({ "lab": "backprop", "example": "diverging", "settings": { "rate": rate } }));
        assert_eq!(run.run_out(), Reason::Diverged);
        assert!(run.position() < 20.0 && run.message().contains("Lower the rate"));
        assert!(flat(&parameters(&run)).iter().all(|weight| weight.is_finite()));
    }
    let mut run = example("backprop", "diverging");
    run.run_out();
    run.type_setting("rate", "0.1").unwrap();
    assert_eq!((run.position(), run.run_out()), (0.0, Reason::Converged));
}

#[test]
fn steps_do_not_allocate() {
    example("backprop", "spirals").assert_steps_do_not_allocate(12_000);
}
