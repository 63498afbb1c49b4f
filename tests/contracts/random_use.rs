//! Seeded random settings, edits and moves end in a result or a clear error: never a panic, a hang or NaN.

use chalknet_core::{
    Language, Result,
    board::Gesture,
    random::{Random, Stream},
    session::{Session, Unit, Viewport},
    settings::Kind,
};

use crate::{
    assert_reopens, examples,
    explaining::{assert_operands_give_results, look_at},
    open, seen,
};

const ACTIONS: usize = 40;
const NUMBERS: [&str; 16] =
    ["0", "1", "-1", "2", "3", "0.5", "0.9", "0.01", "1/3", "7", "70", "1e3", "1e-300", "x", "", "1e300"];
const LISTS: [&str; 7] = ["", "1", "2, 1", "3 3", "1,2,3,4", "5 1 2", "0"];
const SIZE: [f64; 2] = [160.0, 120.0];

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len())]
}

fn act(run: &mut Session, random: &mut Random) -> Result<()> {
    let controls = run.controls();
    let sheet = &pick(random, &controls.sheets).0;
    match random.below(13) {
        0..=2 => {
            run.advance(random.below(30) as i64 - 6, *pick(random, &[Unit::Phase, Unit::Step, Unit::Step, Unit::Epoch]))
        }
        3 => run.seek(random.between(0.0, 1.2 * run.progress().frontier as f64)),
        4..=6 => {
            // Mostly a setting that the page shows, and now and then for a rival.
            let shown = run.lab().setting(&pick(random, &controls.settings).0)?;
            let setting = if random.below(4) > 0 { shown } else { pick(random, &run.lab().settings) };
            let typed = if matches!(setting.kind, Kind::Sizes { .. } | Kind::Order | Kind::Indices(_)) {
                &LISTS[..]
            } else {
                &NUMBERS
            };
            let words = setting.kind.words();
            let is_word = !words.is_empty() && random.below(3) > 0;
            let typed = if is_word { pick(random, &words).value } else { pick::<&str>(random, typed) };
            match random.below(12) {
                0 => run.type_rival(random.below(2), &setting.name, typed),
                1 if !controls.rivals.is_empty() => run.follow_rival(0),
                2 if !controls.rivals.is_empty() => run.remove_rival(0),
                _ => run.type_setting(&setting.name, typed),
            }
        }
        7 => run.type_cell(sheet, random.below(3), random.below(3), pick::<&str>(random, &NUMBERS)),
        8 if random.below(2) == 0 => run.add_row(sheet),
        8 => run.remove_row(sheet, random.below(3)),
        9 => match random.below(4) {
            0 => run.reset(),
            1 => run.reseed(random.below(100) as u64),
            2 => run.type_probe(pick::<&str>(random, &LISTS)),
            _ => run.type_probe(&vec![*pick(random, &NUMBERS[..3]); controls.input_width].join(" ")),
        },
        _ => handle_a_picture(run, random),
    }
}

fn handle_a_picture(run: &mut Session, random: &mut Random) -> Result<()> {
    let views = run.views();
    let view = pick(random, &views);
    if !view.commands.is_empty() && random.below(2) == 0 {
        return run.obey(&pick(random, &view.commands).id);
    }
    let scene = run.scene(view.id, Viewport::still(SIZE))?;
    let tool = if view.tools.is_empty() { "" } else { &pick(random, &view.tools).id };
    let held = (!scene.handles.is_empty() && random.below(3) > 0).then(|| *pick(random, &scene.handles));
    let mut place = || [scene.frame.x, scene.frame.y].map(|range| range.at(random.between(-0.1, 1.1)));
    let first = place();
    for (at, trail) in [(first, None), (place(), Some([first; 2])), (place(), Some([first; 2]))] {
        // A refused press ends the gesture, and a refused move does not.
        let outcome = run.react(&Gesture { view: view.id, tool, frame: &scene.frame, held, at, trail });
        run.finish()?;
        if trail.is_none() {
            outcome?;
        }
    }
    Ok(())
}

#[test]
fn random_use_never_breaks_a_lab_and_always_reopens() {
    let rounds = std::env::var("CHALKNET_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let documents: Vec<_> = examples().filter(|document| document["example"] != "covered").collect();
    let (mut accepted, mut refused) = (0, 0);
    for (seed, document) in documents.iter().cycle().take(rounds * documents.len()).enumerate() {
        let (mut run, mut random) = (open(document), Random::new(seed as u64, Stream::Data));
        for action in 0..ACTIONS {
            let before = (seen(&run), run.link());
            let outcome = act(&mut run, &mut random);
            run.finish().unwrap();
            let context = format!("seed {seed}, action {action}, {:?}", run.link());
            println!("{context}");
            match outcome {
                Ok(()) => accepted += 1,
                Err(fault) => {
                    assert!(!fault.field.is_empty() && fault.problem.en != fault.problem.zh, "{fault}");
                    assert_eq!((seen(&run), run.link()), before, "{fault}");
                    refused += 1;
                }
            }
            let shown = run.state().to_string() + &run.explain(Language::English).text + &look_at(&run, SIZE);
            assert!(!shown.contains("NaN") && !shown.contains("null"));
            assert_operands_give_results(&run);
            if action % 4 == 3 {
                assert_reopens(&run);
            }
        }
    }
    assert!(accepted > refused && refused > 0, "{accepted} accepted, {refused} refused");
}
