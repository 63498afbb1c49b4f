//! The pictures show the model's own numbers, and handling them does what their hints say.

use chalknet_core::{
    board::Gesture,
    scene::{Mark, Point, Scene},
    session::Viewport,
};

use super::*;

fn scene(run: &Session, view: &str) -> Scene {
    run.whole_scene(view, Viewport::still([540.0, 300.0])).unwrap()
}

fn paths(scene: &Scene) -> Vec<&Vec<Point>> {
    scene.marks.iter().filter_map(|mark| if let Mark::Path(points, _) = mark { Some(points) } else { None }).collect()
}

fn handle(run: &mut Session, view: &str, tool: &str, at: Point, from: Option<Point>) {
    let frame = &scene(run, view).frame;
    assert!(run.react(&Gesture { view, tool, frame, held: None, at, trail: from.map(|from| [from; 2]) }).unwrap());
    run.finish().unwrap();
}

#[test]
fn each_contour_passes_through_weights_of_one_error_in_either_convention() {
    for (offset, sign) in [("threshold", 1.0), ("bias", -1.0)] {
        let mut run = open(json!({ "lab": "backprop", "example": "ravine", "settings": { "offset": offset } }));
        let contours = scene(&run, "surface").marks.into_iter().filter_map(|mark| match mark {
            Mark::Segments(segments, _) if segments.len() > 20 => Some(segments),
            _ => None,
        });
        let error = |[weight, shown]: Point| {
            (0..7).map(|at| ((weight - 1.0) * f64::from(at) / 2.0 - sign * shown + 1.0).powi(2) / 2.0).sum::<f64>()
        };
        let spreads: Vec<f64> = contours
            .map(|line| line.iter().map(|[at, _]| (error(*at) - error(line[0][0])).abs()).fold(0.0, f64::max))
            .collect();
        assert!(spreads.len() > 5 && spreads.iter().all(|spread| *spread < 0.2), "{spreads:?}");

        handle(run.steps(5), "surface", "", [2.0, -1.5], None);
        assert_eq!((run.position(), flat(&parameters(&run))), (0.0, vec![2.0, 1.5 * sign]));
        assert_eq!(paths(&scene(run.steps(3), "surface")).last().unwrap()[0], [2.0, -1.5]);
    }
}

#[test]
fn the_confusion_matrices_count_every_row_and_agree_with_the_accuracy() {
    let mut run = example("backprop", "iris");
    let counts: Vec<f64> = (scene(run.steps(150), "confusion").marks.iter())
        .filter_map(|mark| if let Mark::Label(label) = mark { label.text.parse().ok() } else { None })
        .collect();
    for (counts, (measure, rows)) in counts.chunks(9).zip([("accuracy", 105.0), ("testAccuracy", 45.0)]) {
        assert_close(
            vec![counts.iter().sum::<f64>(), counts.iter().step_by(4).sum()],
            vec![rows, rows * run.measure(measure)],
        );
    }
    assert_eq!(
        [0, 3, 6].map(|row| counts[row..row + 3].iter().chain(&counts[row + 9..row + 12]).sum::<f64>()),
        [50.0; 3]
    );
}

#[test]
fn the_parts_and_the_constant_add_up_to_the_curve() {
    let parts = scene(example("backprop", "marquardt").steps(20), "parts");
    let [units @ .., constant, sum] = &paths(&parts)[..] else { panic!("too few curves") };
    let added = |at: usize| units.iter().map(|part| part[at][1]).sum::<f64>() + constant[0][1];
    assert_eq!(units.len(), 5);
    assert_close((0..sum.len()).map(added).collect::<Vec<_>>(), sum.iter().map(|point| point[1]).collect::<Vec<_>>());
}

#[test]
fn accuracy_falls_gradually_with_noise_and_with_damage() {
    let curve = |id: &str, view: &str| {
        let mut run = example("backprop", id);
        run.run_out();
        paths(&scene(&run, view))[0].iter().map(|point| point[1]).collect::<Vec<_>>()
    };
    let (noise, damage) = (curve("alphabet", "noise"), curve("fault-tolerance", "damage"));
    assert!(
        noise[0] == 100.0 && noise[1] > 90.0 && (2.5..5.5).contains(&noise[10]) && noise.is_sorted_by(|a, b| a > b),
        "{noise:?}"
    );
    assert!(damage[2] > 90.0 && damage[10] > 60.0 && damage[10] < damage[2] - 5.0, "{damage:?}");
}

#[test]
fn a_drawn_curve_replaces_the_points_under_it_and_is_fitted() {
    let mut run = example("backprop", "marquardt");
    handle(run.steps(5), "curve", "draw", [1.05, -1.0], Some([-1.05, 1.0]));
    let data = run.experiment().data;
    let drawn: Vec<_> =
        data.inputs.values().iter().zip(data.targets.values()).filter(|(x, _)| x.abs() <= 1.05).collect();
    assert!(drawn.len() == 11 && drawn.iter().all(|(x, d)| (*d + *x / 1.05).abs() < 1e-3), "{drawn:?}");
    assert_eq!((run.position(), data.rows()), (0.0, 27));
    assert!(run.steps(200).probe(&json!([0.6])).unwrap()[0] < -0.4);
}

#[test]
fn the_diagram_adds_and_removes_units_and_layers_and_cuts_and_mends() {
    let mut run = example("backprop", "playground");
    let place = |run: &Session, kind: &str, nth: usize| {
        scene(run, "network").handles.iter().filter(|handle| handle.kind == kind).nth(nth).unwrap().at
    };
    for (button, sizes) in [(2, json!([5, 2])), (4, json!([5, 1])), (4, json!([5])), (0, json!([5, 5]))] {
        let at = place(&run, "resize", button);
        handle(&mut run, "network", "follow", at, None);
        assert_eq!(run.experiment().settings["hidden"], sizes);
    }
    let (state, error, unit) = (run.steps(400).state(), run.measure("error"), place(&run, "unit", 3));
    handle(&mut run, "network", "cut", unit, None);
    assert_close(run.state()["cuts"].clone(), (0..5).map(|to| json!([1, to, 1])).collect::<Json>());
    assert_ne!(run.measure("error"), error);
    handle(&mut run, "network", "cut", unit, None);
    assert_eq!((run.state(), run.measure("error")), (state, error));
}

#[test]
fn a_letter_that_is_drawn_can_be_stored_in_a_class_or_as_a_new_one() {
    let mut run = example("backprop", "letters-o-m");
    run.obey("clear").unwrap();
    handle(&mut run, "pad", "", [2.5, 6.5], None);
    handle(&mut run, "pad", "", [2.5, 0.5], Some([2.5, 6.5]));
    let stroke: Vec<f64> = (0..35).map(|cell| f64::from(cell % 5 == 2)).collect();
    assert_eq!(run.experiment().probe, Some(stroke.clone()));
    handle(&mut run, "pad", "", [8.0, 3.0], None);
    run.obey("store").unwrap();
    assert_eq!(run.experiment().data.targets.row(8), [0.0, 1.0]);
    run.remove_row("data", 8).and_then(|()| run.obey("class")).unwrap();
    assert_eq!(run.run_out(), Reason::Converged);
    assert!(run.probe(&json!(stroke)).unwrap()[2] > 0.9);
}

#[test]
fn a_rival_is_drawn_on_the_surface_only_if_its_weights_mean_the_same() {
    let marks = |rivals: Json| {
        let run = open(json!({ "lab": "backprop", "example": "ravine", "rivals": rivals, "position": 2 }));
        scene(&run, "surface").marks.len()
    };
    assert!(marks(json!([{ "rate": 0.1 }])) > marks(json!([])));
    assert_eq!(marks(json!([{ "scaling": "standard" }])), marks(json!([])));
}

#[test]
fn on_a_phone_the_columns_of_a_confusion_matrix_can_still_be_told_apart() {
    let scene = example("backprop", "wine").whole_scene("confusion", Viewport::still([340.0, 300.0])).unwrap();
    let count =
        |text| scene.marks.iter().filter(|mark| matches!(mark, Mark::Label(label) if label.text == text)).count();
    assert_eq!(["(1)", "(2)", "(3)", "cultivar 3 (3)"].map(count), [2, 2, 2, 1]);
}
