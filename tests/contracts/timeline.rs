//! However a position is reached, the run is the same there.

use chalknet_core::{
    scene::Mark,
    session::{CHART, Session, Unit, Viewport},
};
use serde_json::json;

use crate::{examples, length, open, seen};

fn at(document: &chalknet_core::Json, position: f64) -> Session {
    let mut run = open(document);
    run.seek(position).unwrap();
    run
}

#[test]
fn a_seek_in_either_direction_equals_a_straight_run() {
    for document in examples() {
        let (end, mut run) = (length(&document), open(&document));
        for position in [end, 0.5, (end * 0.7).floor(), (end * 0.3).floor() + 0.7, end + 5.0, 1.0, 0.0] {
            run.seek(position).unwrap();
            assert_eq!(seen(&run), seen(&at(&document, position)), "{document} at {position}");
        }
    }
}

#[test]
fn stepping_by_traced_phases_equals_untraced_steps_both_ways() {
    for document in examples() {
        let (end, mut run, mut trail) = (length(&document).min(6.0), open(&document), Vec::new());
        while run.position() < end {
            trail.push(seen(&run));
            run.advance(1, Unit::Phase).unwrap();
            assert_eq!(seen(&run), seen(&at(&document, run.position())));
        }
        assert!(trail.len() as f64 >= 3.0 * end);
        while let Some(earlier) = trail.pop() {
            run.advance(-1, Unit::Phase).unwrap();
            assert_eq!(seen(&run), earlier);
        }
    }
}

#[test]
fn steps_and_epochs_go_to_the_neighbouring_boundary() {
    for document in examples() {
        let (end, per_epoch) = (length(&document), open(&document).progress().steps_per_epoch as f64);
        let moves = [
            (0.5, 1, Unit::Step, 1.0),
            (0.5, -1, Unit::Step, 0.0),
            (0.5, 1, Unit::Epoch, per_epoch),
            (0.0, 2, Unit::Epoch, 2.0 * per_epoch),
            (per_epoch - 0.5, -1, Unit::Epoch, 0.0),
            (per_epoch, -1, Unit::Epoch, 0.0),
            (per_epoch + 0.5, -1, Unit::Epoch, per_epoch),
            (1.0, -9, Unit::Step, 0.0),
        ];
        for (from, count, unit, to) in moves.into_iter().filter(|(from, ..)| *from < end) {
            let mut run = at(&document, from);
            run.advance(count, unit).unwrap();
            assert_eq!(run.position(), to.min(end), "{document}: {count} {unit:?} from {from}");
        }
    }
}

#[test]
fn work_in_small_slices_after_scouting_equals_work_at_one_go() {
    let large_batches = json!({ "lab": "backprop", "example": "spirals", "settings": { "batch": 150, "maxEpochs": 40, "testShare": 0.1 } });
    for document in examples().chain([large_batches]) {
        let (end, mut run) = (length(&document), open(&document));
        run.scout(1_000_000).unwrap();
        assert_eq!(seen(&run), seen(&open(&document)));
        for position in [end + 1.0, (end / 2.0).floor() + 0.4] {
            run.aim_at(position).unwrap();
            while !run.work(3000).unwrap() {}
            assert_eq!(seen(&run), seen(&at(&document, position)), "{document}");
        }
    }
}

#[test]
fn reset_keeps_the_start_and_a_new_seed_changes_it() {
    for document in examples().filter(|document| document["example"] != "overloaded") {
        let (start, mut run) = (seen(&open(&document)), at(&document, 2.0));
        run.reset().and_then(|()| run.finish()).unwrap();
        assert_eq!(seen(&run), start);
        let differs = |seed| run.reseed(seed).and_then(|()| run.finish()).is_ok_and(|()| seen(&run) != start);
        assert!((2..6).any(differs), "{document}");
    }
}

#[test]
fn a_long_run_keeps_flat_memory_and_a_curve_that_still_shows_its_oscillation() {
    let mut run = open(&json!({ "lab": "competitive", "example": "example-4-1", "settings": { "steps": 1e9 } }));
    let [first, later] =
        [1e6, 1e7].map(|position| allocation_counter::measure(|| run.seek(position).unwrap()).bytes_current);
    assert!(first < 2_000_000 && later < 1_000_000, "{first} then {later} more bytes");

    let scene = run.scene(CHART, Viewport::still([400.0, 200.0])).unwrap();
    let paths =
        scene.marks.iter().filter_map(|mark| if let Mark::Path(points, _) = mark { Some(points) } else { None });
    let late: Vec<f64> = paths
        .flatten()
        .filter(|[step, angle]| (5e6..9e6).contains(step) && *angle > 0.0)
        .map(|[_, angle]| *angle)
        .collect();
    assert!(late.iter().any(|angle| *angle < 43.0) && late.iter().any(|angle| *angle > 48.0));
}
