use super::*;

#[test]
fn a_marquardt_step_agrees_with_the_reference_whether_kept_or_undone() {
    for (id, is_kept) in [("lm-step", true), ("lm-step-rejected", false)] {
        let (given, expected) = case(CASES, id);
        let settings = json!({ "hidden": [5], "outputActivation": "linear", "method": "levenberg-marquardt", "mu": given["mu"], "offset": "bias" });
        let start = json!({ "weights": given["weights"], "thresholds": negated(&given["biases"]) });
        let data = json!({ "inputs": given["x"], "targets": given["targets"] });
        let mut run = open(json!({ "lab": "backprop", "settings": settings, "data": data, "start": start }));
        let (before, after) = (parameters(&run), json!([expected["after"]["weights"], expected["after"]["biases"]]));
        assert_close(outputs(&run, &given["x"]), expected["outputs"].clone());

        run.steps(1);
        let row = flat(&expected["jacobian"][0]);
        assert_close(run.worked("Jᵒ"), [&row[15..], &row[10..15]].concat());
        assert_close(run.worked("Jʸ"), vec![row[5], row[0]]);
        assert_close(run.worked("E′"), expected["error_after"].clone());
        assert_close(parameters(&run), if is_kept { after.clone() } else { before });
        assert_close(run.measure("error"), expected[if is_kept { "error_after" } else { "error_before" }].clone());
        assert_close(run.measure("mu"), given["mu"].as_f64().unwrap() * if is_kept { 0.1 } else { 10.0 });
        run.advance(-1, Unit::Phase).unwrap();
        assert_close(parameters(&run), after);
    }
}

#[test]
fn with_little_damping_marquardt_solves_a_large_linear_problem_in_one_step() {
    let mut data = random_data(333, 150, 1);
    let rule = |input: &Json| flat(input).iter().zip(1..).map(|(x, at)| x * f64::from(at % 7)).sum::<f64>();
    data["targets"] = list(&data["inputs"]).iter().map(|input| json!([rule(input) + 2.0, -rule(input)])).collect();
    let mut run = backprop(json!({ "hidden": [], "method": "levenberg-marquardt", "mu": 1e-11 }), &data);
    assert_eq!((run.run_out(), run.position()), (Reason::Converged, 1.0));
    assert_close(run.state()["thresholds"].clone(), json!([-2, 0]));
}

#[test]
fn a_guarded_method_never_lets_the_error_rise_and_undoes_a_bad_step_exactly() {
    for (method, pace, factors) in [("adaptive", "rate", [1.05, 0.7]), ("levenberg-marquardt", "mu", [0.1, 10.0])] {
        let settings = json!({ "method": method, "rate": 30, "momentum": 0.5, "testShare": 0.2 });
        let (mut run, mut undone) = (backprop(settings, &random_data(100, 2, 2)), 0);
        for _ in 0..40 {
            let (state, error, before) = (run.state(), run.measure("error"), run.measure(pace));
            let is_undone = run.steps(1).state() == state;
            assert!(if is_undone { run.measure("error") == error } else { run.measure("error") < error });
            assert_close(run.measure(pace) / before, factors[usize::from(is_undone)]);
            undone += u32::from(is_undone);
        }
        assert!((1..30).contains(&undone), "{method}: {undone}");
    }
}

#[test]
fn at_a_minimum_a_guarded_method_stops_as_stalled() {
    let data = json!({ "inputs": [[0], [1], [2]], "targets": [[0], [2], [0]] });
    for method in ["adaptive", "levenberg-marquardt"] {
        let mut run = backprop(json!({ "hidden": [], "method": method }), &data);
        assert_eq!(run.run_out(), Reason::Stalled);
        assert_close(run.measure("error"), 4.0 / 3.0);
    }
}

#[test]
fn adam_follows_kingma_and_ba() {
    let (data, rate) = (random_data(5, 2, 1), 0.05);
    let mut run = backprop(json!({ "method": "adam", "rate": rate, "batch": "all" }), &data);
    let mut weights = flat(&parameters(&run));
    let (mut means, mut squares) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
    for t in 1..=6 {
        let plain =
            json!({ "lab": "backprop", "settings": { "rate": 1, "batch": "all" }, "data": data, "start": run.state() });
        for (at, slope) in gradient(&mut open(plain), 1.0).into_iter().enumerate() {
            means[at] = 0.9 * means[at] + 0.1 * slope;
            squares[at] = 0.999 * squares[at] + 0.001 * slope * slope;
            let (mean, square) = (means[at] / (1.0 - 0.9f64.powi(t)), squares[at] / (1.0 - 0.999f64.powi(t)));
            weights[at] -= rate * mean / (square.sqrt() + 1e-8);
        }
        assert_close(parameters(run.steps(1)), weights.clone());
    }
}

#[test]
fn what_a_method_cannot_do_is_refused_with_the_reason() {
    let refused =
        |settings: Json, data: Json| refusal(json!({ "lab": "backprop", "settings": settings, "data": data }));
    let softmax = json!({ "outputActivation": "softmax" });
    assert!(refused(softmax.clone(), random_data(3, 1, 1)).contains("with a single output"));
    assert!(refused(softmax, random_data(3, 1, 2)).contains("those of row 1 do not"));
    let both = json!({ "outputActivation": "softmax", "method": "levenberg-marquardt" });
    assert!(refused(both, json!({ "inputs": [[1]], "targets": [[0, 1]] })).contains("not cross-entropy"));
    let large = json!({ "hidden": [40, 40], "method": "levenberg-marquardt" });
    assert!(
        refused(large, random_data(3, 1, 1)).starts_with("settings.method can be Levenberg–Marquardt for at most 1200")
    );
    assert!(refused(json!({ "features": [] }), random_data(3, 2, 1)).starts_with("settings.features must hold"));
    let rivals = json!({ "lab": "backprop", "example": "modern", "rivals": [{ "outputActivation": "logistic" }] });
    assert!(refusal(rivals).contains("could not be compared"));
}

#[test]
fn cut_and_held_weights_stay_put_under_every_method_and_a_mended_link_gets_its_weight_back() {
    for method in ["gradient", "adaptive", "levenberg-marquardt", "adam"] {
        let settings = json!({ "method": method, "momentum": 0.5, "weightDecay": 0.01, "hidden": [2] });
        let data = random_data(9, 2, 1);
        let intact = backprop(settings.clone(), &data).state();
        let cuts = json!({ "cuts": [[0, 1, 0], [1, 0, 0]] });
        let mut run = open(json!({ "lab": "backprop", "settings": settings, "data": data, "start": cuts }));
        let answer = run.steps(20).probe(&json!([0.3, 0.5])).unwrap();
        assert_eq!(run.probe(&json!([-0.9, 0.5])).unwrap(), answer, "no link is left from x₁");
        assert_eq!(run.state()["weights"][1][0][0], intact["weights"][1][0][0]);
        assert_ne!(run.state()["weights"][1][0][1], intact["weights"][1][0][1]);

        let mut held =
            backprop(json!({ "method": method, "learning": "two", "surface": [1, 6], "hidden": [2] }), &data);
        let (before, after) = (flat(&parameters(&held)), flat(&parameters(held.steps(20))));
        assert_eq!((0..9).filter(|at| before[*at] != after[*at]).collect::<Vec<_>>(), [0, 8], "{method}");
    }
    assert!(
        refusal(json!({ "lab": "backprop", "example": "xor", "start": { "cuts": [[0, 2, 0]] } }))
            .starts_with("start.cuts[0] must be")
    );
}

#[test]
fn adams_steps_do_not_allocate() {
    let settings = json!({ "method": "adam", "rate": 0.01, "weightDecay": 0.001, "errorGoal": 0 });
    backprop(settings, &random_data(30, 2, 1)).assert_steps_do_not_allocate(12_000);
}
