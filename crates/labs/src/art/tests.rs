use chalknet_core::{
    Json, Language,
    edit::Change,
    model::Reason,
    random::{Random, Stream},
    scene::Mark,
    session::{Session, Viewport},
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../tests/reference/art.json");

fn phases(run: &Session) -> Vec<&'static str> {
    run.explain(Language::English).phases.iter().map(|phase| phase.id).collect()
}

fn row(run: &Session, row: usize) -> Vec<f64> {
    run.experiment().data.inputs.row(row).to_vec()
}

fn category(run: &Session, index: usize) -> Option<usize> {
    run.probe(&json!(row(run, index))).unwrap().iter().position(|output| *output == 1.0)
}

fn finished(id: &str) -> Session {
    let mut run = example("art", id);
    run.run_out();
    run
}

fn random_patterns(seed: u64, rows: usize, inputs: usize) -> Vec<Vec<usize>> {
    let mut random = Random::new(seed, Stream::Data);
    (0..rows).map(|_| (0..inputs).map(|_| random.below(2)).collect()).collect()
}

#[test]
fn the_search_follows_the_reference_step_by_step() {
    for (id, name) in [("art1-low", "low-vigilance"), ("art1-high", "high-vigilance"), ("art1-recoding", "recoding")] {
        let ((given, expected), mut run) = (case(CASES, id), example("art", name));
        assert_close(run.experiment().data.inputs.to_json(), given["x"].clone());
        for step in list(&expected["steps"]) {
            let (before, input) = (run.state(), flat(&given["x"][step["sample"].as_u64().unwrap() as usize]));
            let net = |weights: &Json| flat(weights).iter().zip(&input).map(|(b, x)| b * x).sum::<f64>();
            assert_close(Vec::from_iter(list(&before["bottomUp"]).iter().map(net)), step["scores"].clone());
            assert_close(run.steps(1).worked("r"), step["matches"].clone());
            let text = run.explain(Language::English).text;
            let tried = text.split("so category ").skip(1).map(|rest| rest[..1].parse::<f64>().unwrap() - 1.0);
            assert_close(Vec::from_iter(tried), step["tried"].clone());
            let won = step["category"].as_u64().unwrap() as usize;
            assert_close(run.worked(&format!("net{}", ['₁', '₂', '₃'][won])), step["scores"][won].clone());
            assert_close(run.state()["topDown"][won].clone(), step["template"].clone());
        }
        assert_close(run.state()["bottomUp"].clone(), expected["bottom_up"].clone());
        assert_close(run.state()["topDown"].clone(), expected["top_down"].clone());
    }
}

#[test]
fn vigilance_holds_and_templates_only_shrink() {
    for (seed, vigilance) in [0.0, 0.3, 0.5, 0.7, 0.9, 1.0].into_iter().enumerate() {
        let scale = ["gain", "half"][seed % 2];
        let settings = json!({ "vigilance": vigilance, "categories": 40, "scale": scale });
        let mut run = open(
            json!({ "lab": "art", "settings": settings, "data": { "inputs": random_patterns(seed as u64, 20, 12) } }),
        );
        let holds = |run: &Session, index: usize, template: &Json| {
            let input = row(run, index);
            flat(template).iter().zip(&input).map(|(t, x)| t * x).sum::<f64>() / input.iter().sum::<f64>() >= vigilance
        };
        while run.stop().is_none() {
            let (before, index) = (run.state()["topDown"].clone(), run.position() as usize % 20);
            let after = run.steps(1).state()["topDown"].clone();
            assert!(flat(&after).iter().zip(flat(&before)).all(|(after, before)| *after <= before));
            assert!((0..40).all(|at| after[at] == before[at] || holds(&run, index, &after[at])));
        }
        assert_eq!(run.run_out(), Reason::Converged);
        assert!((0..20).all(|index| holds(&run, index, &run.state()["topDown"][category(&run, index).unwrap()])));
    }
}

#[test]
fn a_match_equal_to_the_vigilance_passes_and_the_other_scale_divides_by_half_more() {
    let mut run =
        open(json!({ "lab": "art", "example": "high-vigilance", "settings": { "vigilance": 0.5, "scale": "half" } }));
    assert_close(run.steps(1).state()["bottomUp"][0].clone(), json!([0.4, 0.4, 0, 0]));
    assert_eq!(run.steps(3).measure("categories"), 2.0);
}

#[test]
fn the_small_examples_do_what_they_say() {
    let low = finished("low-vigilance");
    assert_eq!([low.measure("categories"), low.measure("resets")], [2.0, 0.0]);
    let wanted = ["present", "recognise", "compare", "vigilance", "reset", "compare", "vigilance", "resonate"];
    assert_eq!(phases(example("art", "high-vigilance").steps(4)), wanted);
    assert!(example("art", "recoding").steps(7).explain(Language::English).text.contains("X₁ joins category 3"));
    assert!(finished("high-vigilance").message().contains("run out: X₁"));
    let letters = finished("letters");
    assert!(letters.message().starts_with("Stable") && letters.measure("resets") > 0.0);
    assert_eq!(category(&letters, 0).unwrap(), category(&letters, 1).unwrap());
    assert!(finished("noise").measure("categories") > 6.0);
}

fn plotted(run: &Session) -> Vec<[f64; 2]> {
    let scene = run.whole_scene("vigilance", Viewport::still([400.0, 300.0])).unwrap();
    let curve = scene.marks.into_iter().find_map(|mark| match mark {
        Mark::Path(points, stroke) if !stroke.dashed => Some(points),
        _ => None,
    });
    curve.unwrap()
}

fn captions(run: &Session, view: &str) -> Vec<String> {
    let caption = |mark| if let Mark::Label(label) = mark { Some(label.text) } else { None };
    run.scene(view, Viewport::still([540.0, 340.0])).unwrap().marks.into_iter().filter_map(caption).collect()
}

#[test]
fn patterns_with_nothing_in_common_need_a_category_each_at_any_vigilance() {
    let inputs = Vec::from_iter((0..20).map(|row| Vec::from_iter((0..20).map(|at| u8::from(at == row)))));
    let mut run =
        open(json!({ "lab": "art", "settings": { "vigilance": 0, "categories": 30 }, "data": { "inputs": inputs } }));
    assert_eq!((run.run_out(), run.measure("categories")), (Reason::Converged, 20.0));
    assert!(plotted(&run).iter().all(|[_, count]| *count == 20.0));
}

#[test]
fn the_net_of_a_letter_can_be_checked_by_hand() {
    // E has 18 1s, and F has 14, all of them in E.
    let text = example("art", "letters").steps(2).explain(Language::English).text;
    assert!(text.contains("|X₂| = Σᵢ xᵢ = 14\n") && text.contains("= 0.105 × 14 = 1.474"), "{text}");
}

#[test]
fn erasing_a_pattern_leaves_the_others_in_their_categories() {
    let mut run = finished("low-vigilance");
    run.change(Change::Remove(0)).unwrap();
    let last = |caption: &String| caption.chars().last().unwrap();
    assert_eq!(String::from_iter(captions(&run, "patterns").iter().map(last)), "212");
}

#[test]
fn the_pad_says_what_the_painted_input_is() {
    for (id, input, wanted) in [
        ("low-vigilance", "1 0 0 0", "It belongs to category 1."),
        ("low-vigilance", "0 1 1 0", "New: it would found category 3."),
        ("high-vigilance", "1 1 0 0", "No category accepts it."),
        ("high-vigilance", "0 0 0 0", "X is empty: paint in it."),
    ] {
        let mut run = finished(id);
        run.type_probe(input).unwrap();
        assert_eq!(captions(&run, "draw").last().unwrap(), wanted);
    }
}

#[test]
fn the_plot_gives_what_a_run_at_each_vigilance_gives() {
    let curve = plotted(&example("art", "vigilance"));
    for [vigilance, count] in &curve {
        let mut run = open(json!({ "lab": "art", "example": "vigilance", "settings": { "vigilance": vigilance } }));
        assert_eq!((run.run_out(), run.measure("categories")), (Reason::Converged, *count));
    }
    assert!(curve.len() == 51 && curve[0][1] <= 4.0 && curve[50][1] == 15.0, "{curve:?}");
    assert!(curve.windows(2).any(|pair| pair[1][1] < pair[0][1]), "{curve:?}");
}

#[test]
fn plain_learning_forgets_the_old_letters_and_art_does_not() {
    let mut run = example("art", "forgetting");
    // The plain layer's winner for a row, and its cosine.
    let plain = |run: &Session, index: usize| {
        let input = row(run, index);
        let cosine = |weights: &Json| {
            flat(weights).iter().zip(&input).map(|(w, x)| w * x).sum::<f64>() / input.iter().sum::<f64>().sqrt()
        };
        list(&run.state()["plainWeights"]).iter().map(cosine).enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    };
    run.steps(12);
    assert!((0..3).all(|old| plain(&run, old).1 > 0.98));
    run.run_out();
    assert!((0..3).all(|old| plain(&run, old).1 < 0.85), "{:?}", [0, 1, 2].map(|old| plain(&run, old)));
    assert!(plain(&run, 0).0 == plain(&run, 12).0 && plain(&run, 12).1 > 0.98);
    for index in [0, 1, 2, 12, 13, 14] {
        assert_close(run.state()["topDown"][category(&run, index).unwrap()].clone(), row(&run, index));
    }
}

#[test]
fn an_empty_pattern_and_one_with_no_category_left_change_nothing_and_are_named() {
    let mut run = example("art", "full");
    for (skip, last) in [(2, "empty"), (1, "full")] {
        let before = run.steps(skip).state();
        assert_eq!(phases(run.steps(1)).last(), Some(&last));
        assert_eq!(run.state()["bottomUp"], before["bottomUp"]);
    }
    assert_eq!(run.run_out(), Reason::Full);
    assert!(run.message().contains("X₅ fails the vigilance test in all 3"));
    assert_eq!([2, 4].map(|index| category(&run, index)), [None; 2]);
    run.type_setting("whenFull", "skip").unwrap();
    assert_eq!(run.run_out(), Reason::Full);
    assert!(run.message().ends_with("No category was left for X₅. Empty, and so passed over: X₃."));
}

#[test]
fn a_typed_order_is_stable_only_when_all_its_rows_have_come_round() {
    let mut run = open(
        json!({ "lab": "art", "example": "high-vigilance", "settings": { "order": [0, 0, 0, 0, 0, 0, 0, 0, 3] } }),
    );
    assert_eq!((run.run_out(), run.measure("categories")), (Reason::Converged, 2.0));
}

#[test]
fn bad_input_is_refused_by_name() {
    let of = |data: Json| refusal(json!({ "lab": "art", "settings": { "categories": 200 }, "data": data }));
    assert!(of(json!({ "inputs": [[1, 0], [-1, 1]] })).starts_with("data.inputs[1][0] (row 2) must be 0 or 1"));
    assert!(of(json!({ "inputs": [[1, 0]], "grid": [2, 2] })).starts_with("data.grid must have 2 cells"));
    assert!(of(json!({ "inputs": [vec![1; 4096]] })).starts_with("settings.categories may be at most 64"));
    assert_eq!(
        example("art", "recoding").probe(&json!([1, 0, 2, 0, 0, 0])).unwrap_err().problem.en,
        "must hold only 0s and 1s, and entry 3 is neither."
    );
}

#[test]
fn steps_do_not_allocate() {
    let settings = json!({ "vigilance": 0.8, "whenFull": "skip" });
    open(json!({ "lab": "art", "settings": settings, "data": { "inputs": random_patterns(1, 2000, 16) } }))
        .assert_steps_do_not_allocate(2000);
}
