//! Any lab can race, and a rival is the run that its settings would give alone.

use chalknet_core::{
    Json, link,
    session::{Session, Unit},
    settings::{Effect, Kind},
};
use chalknet_labs::labs;
use serde_json::json;

use crate::{assert_reopens, open, seen};

fn refusal(document: Json) -> String {
    Session::open(labs(), &document).err().unwrap().to_string()
}

#[test]
fn in_every_lab_a_rival_is_the_run_that_its_settings_give_alone() {
    for lab in labs() {
        let current = open(&json!({ "lab": lab.about.id })).experiment().settings;
        let halved =
            lab.settings.iter().filter(|setting| matches!(setting.kind, Kind::Number(..))).find_map(|setting| {
                let half = setting.check(&json!(current[&setting.name].as_f64()? / 2.0)).ok()?;
                (setting.effect == Effect::Live && half != current[&setting.name])
                    .then(|| json!({ &setting.name: half }))
            });
        let changes = halved.unwrap_or_else(|| panic!("{} has no number to race", lab.about.id));
        let mut race = open(&json!({ "lab": lab.about.id, "rivals": [changes] }));
        for position in [3.0, 1.5, 2.0] {
            race.seek(position).unwrap();
            let alone = open(&json!({ "lab": lab.about.id, "settings": changes, "position": position.floor() }));
            assert_eq!(race.standings()[1].state, alone.state(), "{}", lab.about.id);
            assert_reopens(&race);
        }
    }
}

#[test]
fn rivals_share_the_starting_weights_and_keep_pace_by_epochs_where_their_steps_differ() {
    let rivals = json!([{ "activation": "logistic" }, { "batch": "all" }]);
    let mut race = open(&json!({ "lab": "backprop", "example": "circles", "rivals": rivals }));
    assert!(race.standings().iter().all(|standing| standing.state == race.state()));
    race.advance(3, Unit::Epoch).unwrap();
    assert_eq!(race.standings().iter().map(|standing| standing.steps).collect::<Vec<_>>(), [48, 48, 3]);
}

#[test]
fn following_a_rival_swaps_two_lanes_and_an_edit_begins_the_race_again() {
    let link = "lab=perceptron&example=and&rivals=rate:1;order:2,1,3,4+tie:low";
    let mut race = Session::new(labs(), link::read(labs(), link).unwrap()).unwrap();
    assert_eq!(race.link().unwrap(), link);
    let states = |race: &mut Session| {
        race.seek(6.0).unwrap();
        race.standings().into_iter().map(|standing| standing.state).collect::<Vec<_>>()
    };
    let mut wanted = states(&mut race);
    wanted.swap(0, 2);
    race.follow_rival(1).unwrap();
    assert_eq!(states(&mut race), wanted);

    let before = seen(&race);
    assert_eq!(race.type_rival(0, "order", "9").unwrap_err().field, "rivals[0].order");
    assert_eq!(seen(&race), before);
    race.type_cell("data", 0, 0, "−1").unwrap();
    assert_eq!((race.position(), race.experiment().edits.len()), (0.0, 0));
}

#[test]
fn a_race_that_could_mislead_is_refused() {
    let of = |rivals: Json| json!({ "lab": "perceptron", "rivals": rivals });
    assert!(refusal(of(json!([{ "decimals": 2 }]))).starts_with("rivals[0].decimals (rival 1) changes only what is"));
    assert!(refusal(of(json!([{ "rate": 1 }, { "rate": 0 }]))).starts_with("rivals[1].rate (rival 2) must be"));
    assert!(refusal(of(json!(vec![json!({ "rate": 1 }); 7]))).starts_with("rivals may number at most 6"));
    let edited = json!({ "lab": "perceptron", "rivals": [{ "rate": 1 }], "edits": [{ "at": 2, "remove": 0 }] });
    assert!(refusal(edited).starts_with("edits cannot be made in a race"));
}

#[test]
fn a_rival_that_is_followed_keeps_the_start_that_it_raced_from() {
    let rivals = json!([{ "activation": "logistic" }, { "method": "adam" }]);
    let mut race = open(&json!({ "lab": "backprop", "example": "circles", "rivals": rivals }));
    let states = |race: &mut Session| {
        race.seek(6.0).unwrap();
        race.standings().into_iter().map(|standing| standing.state).collect::<Vec<_>>()
    };
    let mut wanted = states(&mut race);
    for rival in [1, 0] {
        wanted.swap(0, rival + 1);
        race.follow_rival(rival).unwrap();
        assert_eq!(states(&mut race), wanted);
        assert_reopens(&race);
    }
}

#[test]
fn errors_summed_over_different_numbers_of_rows_may_not_race() {
    let race = json!({ "lab": "backprop", "example": "iris", "rivals": [{ "testShare": 0.8 }] });
    assert!(refusal(race).contains("the curves could not be compared"));
}
