use super::*;

/// Adds `by` to the number at `place`, counting through nested arrays.
fn nudge(json: &mut Json, place: &mut isize, by: f64) {
    match json {
        Json::Array(entries) => entries.iter_mut().for_each(|entry| nudge(entry, place, by)),
        number => {
            *number = json!(number.as_f64().unwrap() + if *place == 0 { by } else { 0.0 });
            *place -= 1;
        }
    }
}

/// The slope of E per row, with decay's penalty, against each parameter.
fn finite_differences(document: &Json) -> Vec<f64> {
    let (start, rows) = (parameters(&open(document.clone())), list(&document["data"]["inputs"]).len() as f64);
    let settings = &document["settings"];
    let objective = |mut place: isize, by| {
        let (mut moved, mut document) = (start.clone(), document.clone());
        nudge(&mut moved, &mut place, by);
        document["start"] = json!({ "weights": moved[0], "thresholds": negated(&moved[1]) });
        document["settings"]["method"] = json!("gradient");
        let cost = |weight: &f64| if settings["penalty"] == "l1" { weight.abs() } else { weight * weight / 2.0 };
        let penalty = settings["weightDecay"].as_f64().unwrap_or(0.0) * flat(&moved[0]).iter().map(cost).sum::<f64>();
        open(document).measure("error") / rows + penalty
    };
    (0..flat(&start).len() as isize).map(|place| (objective(place, 1e-6) - objective(place, -1e-6)) / 2e-6).collect()
}

fn assert_slopes(found: Vec<f64>, document: &Json, tolerance: f64) {
    let measured = finite_differences(document);
    assert!(measured.iter().any(|slope| slope.abs() > 1e-3), "{} has nothing to check", document["settings"]);
    for (slope, measured) in found.iter().zip(measured) {
        assert!((slope - measured).abs() < tolerance, "{}: {slope} against {measured}", document["settings"]);
    }
}

/// Random rows whose two targets add up to 1, as softmax needs.
fn shares(rows: usize) -> Json {
    let mut data = random_data(rows, 3, 1);
    data["targets"] = flat(&data["targets"]).iter().map(|share| json!([share, 1.0 - share])).collect();
    data
}

#[test]
fn the_gradient_is_that_of_finite_differences_for_every_function_loss_and_penalty() {
    let functions = ["logistic", "bipolar", "tanh", "relu", "linear", "softmax"];
    let shapes = [(json!([3]), 7), (json!([5, 3, 2]), 64), (json!([4, 3]), 150), (json!([]), 1)];
    let pairs = functions[..5].iter().flat_map(|hidden| functions.map(|output| (hidden, output)));
    for (at, (activation, output)) in pairs.enumerate() {
        let (hidden, rows) = &shapes[at % 4];
        let settings = json!({
            "hidden": hidden, "activation": activation, "outputActivation": output, "batch": "all", "rate": 1,
            "weightDecay": ([0.0, 0.03, 0.02][at % 3]), "penalty": (["l2", "l2", "l1"][at % 3]),
        });
        let document = json!({ "lab": "backprop", "seed": 4, "settings": settings, "data": shares(*rows) });
        assert_slopes(gradient(&mut open(document.clone()), 1.0), &document, 1e-7);
    }
}

#[test]
fn the_guarded_methods_set_out_down_the_same_gradient() {
    for (rows, decay, penalty) in [(7, 0.0, "l2"), (150, 0.03, "l2"), (64, 0.02, "l1")] {
        for (method, rate) in [("adaptive", 1e-3), ("levenberg-marquardt", rows as f64 / 1e9)] {
            let settings = json!({
                "hidden": [4, 3], "method": method, "rate": rate, "mu": 1e9, "weightDecay": decay, "penalty": penalty,
            });
            let document = json!({ "lab": "backprop", "settings": settings, "data": shares(rows) });
            assert_slopes(gradient(&mut open(document.clone()), rate), &document, 1e-6);
        }
    }
}

#[test]
fn the_gradient_holds_through_features_and_with_the_steepness_factor_on() {
    let settings = json!({ "features": ["x2", "x1x1", "x2x2", "x1x2", "sin1", "sin2"], "batch": "all", "rate": 1, "scaling": "range" });
    let document = json!({ "lab": "backprop", "settings": settings, "data": random_data(20, 2, 1) });
    assert_slopes(gradient(&mut open(document.clone()), 1.0), &document, 1e-7);

    // f(net/λ) is the plain unit with weights λ times smaller, whose gradient is then λ times larger.
    let mut run = example("backprop", "steepness");
    assert_eq!(run.steps(2).measure("steepness"), 4.0);
    let shrunk: Vec<f64> = flat(&parameters(&run)).iter().map(|weight| weight / 4.0).collect();
    let mut document = run.experiment().to_json();
    (document["start"], document["position"]) =
        (json!({ "weights": [[[shrunk[0]]]], "thresholds": [[-shrunk[1]]] }), json!(0));
    assert_slopes(gradient(&mut run, 2.0).iter().map(|slope| 4.0 * slope / 9.0).collect(), &document, 1e-7);
}
