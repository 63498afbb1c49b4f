//! Each example does what its text says.

use super::*;

fn finished(id: &str) -> Session {
    let mut run = example("backprop", id);
    run.run_out();
    run
}

fn of_each(run: &Session, measure: &str) -> Vec<f64> {
    run.standings().iter().map(|standing| standing.measures[measure].as_f64().unwrap()).collect()
}

fn epochs_to_converge(run: &Session) -> Vec<Option<f64>> {
    let has_converged = |stop: &chalknet_core::model::Stop| stop.reason == Reason::Converged;
    run.standings().into_iter().map(|standing| standing.stop.filter(has_converged).map(|_| standing.epochs)).collect()
}

#[test]
fn the_surfaces() {
    let mut plateau = example("backprop", "plateau");
    let first = plateau.measure("error");
    assert!(plateau.steps(500).measure("error") > 0.99 * first && plateau.run_out() == Reason::Converged);

    let mut ravine = example("backprop", "ravine");
    let path: Vec<f64> = (0..12).map(|_| flat(&ravine.steps(1).state()["weights"])[0]).collect();
    assert!(path.windows(3).all(|three| (three[1] - three[0]) * (three[2] - three[1]) < 0.0));
    let epochs = epochs_to_converge(&finished("ravine"));
    assert!(epochs[1].unwrap() < epochs[0].unwrap() / 2.0);

    let from = |thresholds: &[f64]| {
        open(json!({ "lab": "backprop", "example": "local-minimum", "start": { "thresholds": [thresholds, [4]] } }))
    };
    let (stuck, mut elsewhere) = (finished("local-minimum"), from(&[-8.0, -2.0]));
    let (error, at) = (stuck.measure("error"), flat(&stuck.state()["thresholds"][0]));
    for [right, up] in (0..12).map(|turn| chalknet_core::matrix::polar(0.1, 30.0 * f64::from(turn))) {
        assert!(from(&[at[0] + right, at[1] + up]).measure("error") > error);
    }
    assert!(elsewhere.steps(150).measure("error") < error / 2.0);
    let bumps = json!([[-1.8], [2.2]]);
    assert_eq!(
        [stuck, elsewhere].map(|run| outputs(&run, &bumps).iter().position(|height| *height > 0.5)),
        [Some(1), Some(0)]
    );
}

#[test]
fn the_improvements() {
    let epochs = epochs_to_converge(&finished("momentum"));
    assert!(epochs.iter().zip([1730.0, 880.0, 180.0]).all(|(found, said)| (found.unwrap() - said).abs() < 6.0));

    let mut adaptive = example("backprop", "adaptive");
    let start = adaptive.state();
    assert_eq!([1, 1, 1].map(|steps| adaptive.steps(steps).state() == start), [true, true, false]);

    let steep = finished("steepness");
    assert_eq!((steep.stop().unwrap().reason, steep.measure("steepness")), (Reason::Converged, 1.0));
    assert!(of_each(&steep, "error")[1] > 1.75);

    assert!((24.0..48.0).contains(&epochs_to_converge(&finished("marquardt"))[0].unwrap()));
    let mut rejected = example("backprop", "rejected-step");
    let errors = [rejected.steps(1).worked("E′")[0], rejected.measure("error"), rejected.steps(1).measure("error")];
    assert!(errors.iter().zip([12.289, 6.204, 1.313]).all(|(found, said)| (found - said).abs() < 5e-4));

    let epochs = epochs_to_converge(&finished("four-methods"));
    assert!(epochs[0].is_none() && epochs[3].is_some() && epochs[3] < epochs[2] && epochs[2] < epochs[1]);

    let modern = finished("modern");
    assert_eq!(modern.measure("accuracy"), 1.0);
    assert_close(modern.probe(&json!([0.3, -1])).unwrap().iter().sum::<f64>(), 1.0);
}

#[test]
fn design_practice() {
    let accuracy = of_each(&finished("scaling"), "testAccuracy");
    assert!(accuracy[0].min(accuracy[1]) > 0.94 && accuracy[2] < 0.5, "{accuracy:?}");

    let starts = finished("start-range");
    let (errors, zeros) = (of_each(&starts, "error"), starts.standings().swap_remove(1).state);
    assert!(errors[0] < 0.005 && errors[1] > 0.3 && errors[2] > 0.99, "{errors:?}");
    assert!(list(&zeros["weights"][0]).iter().all(|unit| *unit == zeros["weights"][0][0]));

    let errors = of_each(&finished("hidden-size"), "error");
    assert!(errors[0] < 0.002 && errors[1..].iter().all(|error| *error > 1.0), "{errors:?}");

    let mut overfit = example("backprop", "overfitting");
    let [start, early, late] =
        [0, 20, 100].map(|steps| [overfit.steps(steps).measure("error"), overfit.measure("testError")]);
    assert!(early[1] < start[1] / 2.0 && late[0] < early[0] / 5.0 && late[1] > 5.0 * early[1]);

    let decayed = finished("weight-decay");
    let [training, test] = ["error", "testError"].map(|measure| of_each(&decayed, measure));
    assert!(training[0] > training[1] && test[0] < test[1] / 4.0, "{test:?}");

    let iris = finished("iris");
    let data = iris.experiment().data;
    let is_setosa = |input: &[f64]| chalknet_core::matrix::winner(&iris.probe(&json!(input)).unwrap()) == 0;
    assert!(data.inputs.rows().enumerate().all(|(row, input)| is_setosa(input) == (row < 50)));
    assert!((0.9..1.0).contains(&iris.measure("testAccuracy")));
    assert_eq!(finished("wine").measure("accuracy"), 1.0);
}

#[test]
fn letters_and_fault_tolerance() {
    assert_eq!(["letters-o-m", "alphabet"].map(|id| finished(id).measure("accuracy")), [1.0; 2]);
    let letters = example("backprop", "alphabet").experiment().data;
    assert_eq!(letters.inputs.row(4).iter().zip(letters.inputs.row(5)).filter(|(e, f)| e != f).count(), 4);

    let mut document = finished("fault-tolerance").experiment().to_json();
    for unit in 0..9 {
        document["edits"] =
            json!([{ "at": document["position"], "state": { "cuts": [[1, 0, unit], [1, 1, unit], [1, 2, unit]] } }]);
        assert!(open(document.clone()).measure("accuracy") > 0.95);
    }
}

#[test]
fn the_playground() {
    assert_eq!(["playground", "features"].map(|id| finished(id).measure("testAccuracy")), [1.0; 2]);
    let mut plain = open(json!({ "lab": "backprop", "example": "features", "settings": { "features": ["x1", "x2"] } }));
    assert!(plain.steps(2000).measure("accuracy") < 0.7);
    let hills = outputs(
        &finished("regression"),
        &json!([[-3.4, -2.5], [3.4, -2.5], [0, 2.5], [0, -2.5], [-3.4, 2.5], [3.4, 2.5]]),
    );
    assert!(
        hills[..3].iter().all(|height| *height > 0.85) && hills[3..].iter().all(|height| *height < 0.15),
        "{hills:?}"
    );
}
