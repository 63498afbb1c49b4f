use chalknet_core::{board::Gesture, scene::Point, session::Viewport};

use super::*;

/// Presses on a handle, or else at `from`, and drags by `by`.
fn drag(run: &mut Session, view: &str, tool: &str, handle: Option<(&str, usize)>, from: Point, by: Point) {
    let scene = run.scene(view, Viewport::still([500.0; 2])).unwrap();
    let held = handle.map(|wanted| *scene.handles.iter().find(|held| (held.kind, held.index) == wanted).unwrap());
    let from = held.map_or(from, |held| held.at);
    for (at, trail) in [(from, None), ([from[0] + by[0], from[1] + by[1]], Some([from; 2]))] {
        run.react(&Gesture { view, tool, frame: &scene.frame, held, at, trail }).and_then(|_| run.finish()).unwrap();
    }
}

#[test]
fn a_line_drawn_from_zero_weights_faces_the_right_way_and_classifies_new_points() {
    for (from, by) in [([0.0, 0.0], [4.0, 4.0]), ([4.0, 4.0], [-4.0, -4.0])] {
        let mut run = example("perceptron", "draw-a-line");
        drag(&mut run, "plane", "line0", None, from, by);
        assert_close(run.state()["weights"].clone(), json!([-0.71, 0.71]));
        assert_eq!((run.measure("wrong"), outputs(&run, &json!([[0, 5], [5, 0]]))), (0.0, vec![1.0, 0.0]));
    }
}

#[test]
fn hidden_lines_are_moved_erased_and_drawn_and_the_verdict_follows() {
    let mut run = example("perceptron", "xor-two-layers");
    drag(&mut run, "plane", "0", Some(("end", 0)), [0.0; 2], [0.0, 0.1]);
    assert!(run.state()["hiddenWeights"][0] != json!([1.0, 1.0]) && run.measure("separable") == 1.0);
    drag(&mut run, "plane", "0", Some(("line", 1)), [0.0; 2], [0.4, 0.4]);
    assert_eq!(run.measure("separable"), 0.0);
    drag(&mut run, "plane", "erase", Some(("line", 1)), [0.0; 2], [0.0; 2]);
    assert_close(run.state()["weights"].clone(), json!([0.9]));
    drag(&mut run, "plane", "line0", None, [1.2, 0.3], [-1.0, 1.0]);
    assert_eq!((list(&run.state()["hiddenWeights"]).len(), run.run_out()), (2, Reason::Converged));
    for _ in 0..2 {
        run.obey("remove-hidden").and_then(|()| run.finish()).unwrap();
    }
    assert_eq!(run.state(), json!({ "weights": [[0.0, 0.0]], "thresholds": [0.0] }));
}

#[test]
fn points_and_the_plane_are_handled_in_three_dimensions() {
    let mut run =
        open(json!({ "lab": "perceptron", "example": "three-inputs", "settings": { "turn": 0, "tilt": 90 } }));
    drag(&mut run, "space", "1", None, [0.5, -0.25], [0.0; 2]);
    drag(&mut run, "space", "turn", Some(("row", 24)), [0.0; 2], [0.25, 0.0]);
    let data = run.experiment().data;
    assert_eq!((data.inputs.row(24), data.targets.row(24)), (&[1.5, -0.5, 0.0][..], &[-1.0][..]));
    drag(&mut run, "space", "turn", Some(("line", 0)), [0.0; 2], [0.0, 0.25]);
    assert_close(run.state()["thresholds"].clone(), 0.8);
    drag(&mut run, "space", "turn", Some(("tip", 0)), [0.0; 2], [0.8, 0.0]);
    assert!(flat(&run.state()["weights"])[0] > 0.0);
}

#[test]
fn too_many_hidden_units_are_refused() {
    let start = json!({ "hiddenWeights": vec![[1, 1]; 33] });
    assert!(
        refusal(json!({ "lab": "perceptron", "example": "xor", "start": start })).contains("at most 32 hidden units")
    );
}
