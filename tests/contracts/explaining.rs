//! The operands shown give the result shown, and looking changes nothing.

use chalknet_core::{
    Language,
    session::{CHART, RACE, Session, Viewport},
    trace::Line,
};
use chalknet_plot::{Theme, to_svg};
use serde_json::json;

use crate::{examples, length, open, seen};

/// Works out every equation of the current step afresh. Returns how many there were.
pub fn assert_operands_give_results(run: &Session) -> usize {
    let mut checked = 0;
    for line in run.phases().iter().flat_map(|phase| &phase.lines) {
        let Line::Equation { formula, result, .. } = line else { continue };
        let worked = formula.evaluate().unwrap_or_else(|| panic!("an operand is missing or wrong in {line:?}"));
        let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= 1e-9 * a.abs().max(1.0) || !b.is_finite();
        assert!(
            worked.len() == result.numbers().len() && worked.iter().zip(result.numbers()).all(is_close),
            "{worked:?} in {line:?}"
        );
        checked += 1;
    }
    checked
}

/// Draws every view, and reads every panel.
pub fn look_at(run: &Session, size: [f64; 2]) -> String {
    let pictures = run
        .views()
        .into_iter()
        .map(|view| to_svg(&run.scene(view.id, Viewport::still(size)).unwrap(), size, Theme::Light));
    let sheets =
        run.controls().sheets.into_iter().map(|(id, _)| format!("{:?}", run.sheet_page(&id, 0, 0).unwrap().cells));
    let step = run.progress().step;
    let table = run.step_table(step.saturating_sub(2), step + 1, 1_000_000, Language::Chinese).unwrap();
    let probe = run.explain_probe(Language::English).unwrap();
    format!("{}{:?}{:?}{probe:?}", pictures.chain(sheets).collect::<String>(), table.rows, run.figures())
}

#[test]
fn the_operands_shown_give_the_result_shown() {
    for mut document in examples() {
        let end = length(&document);
        for offset in ["threshold", "bias"] {
            if open(&document).lab().setting("offset").is_ok() {
                document["settings"] = json!({ "offset": offset });
            }
            let mut run = open(&document);
            for step in (1..=12).map(f64::from).chain([(end / 2.0).ceil(), end]) {
                run.seek(step).unwrap();
                assert!(assert_operands_give_results(&run) >= 3, "{document}");
            }
        }
    }
}

#[test]
fn looking_and_probing_change_nothing() {
    for document in examples() {
        let (mut watched, mut left_alone) = (open(&document), open(&document));
        for position in [0.0, 0.5, 1.0, 1.7] {
            watched.seek(position).unwrap();
            let declared = [watched.lab().about.views, &[CHART, RACE]].concat();
            assert!(watched.views().iter().all(|view| declared.contains(&view.id)), "{document}");
            let shown = look_at(&watched, [300.0, 240.0]);
            assert!(shown.contains("<polyline") && !shown.contains("NaN"), "{document}");
            assert!(!watched.probe(&json!(watched.experiment().data.inputs.row(0))).unwrap().is_empty());
        }
        for run in [&mut watched, &mut left_alone] {
            run.seek(9.0).unwrap();
        }
        assert_eq!(seen(&watched), seen(&left_alone));
    }
}
