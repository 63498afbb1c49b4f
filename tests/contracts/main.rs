//! What every lab in the registry must do. A new lab inherits all of it.

mod documents;
mod explaining;
mod golden;
mod racing;
mod random_use;
mod timeline;
mod wording;

use chalknet_core::{
    Json,
    lab::Lab,
    session::{Session, Unit},
};
use chalknet_labs::labs;
use serde_json::json;

/// Every example of every lab, or of the labs listed in `CHALKNET_LABS`, as a document.
fn examples() -> impl Iterator<Item = Json> {
    let of_lab = |lab: &'static Lab| {
        lab.about.examples.iter().map(|example| json!({ "lab": lab.about.id, "example": example.id }))
    };
    let is_chosen =
        |lab: &&Lab| std::env::var("CHALKNET_LABS").ok().is_none_or(|ids| ids.split(',').any(|id| id == lab.about.id));
    labs().iter().filter(is_chosen).flat_map(of_lab)
}

fn open(document: &Json) -> Session {
    Session::open(labs(), document).unwrap_or_else(|fault| panic!("{fault} in {document}"))
}

/// The step at which an example stops.
fn length(document: &Json) -> f64 {
    let mut run = open(document);
    run.advance(10_000_000, Unit::Step).unwrap();
    assert!(run.stop().is_some(), "{document} does not stop");
    run.position()
}

/// All that can be seen of a run's numbers. The megabytes of a large matrix are left to the figures it gives.
fn seen(run: &Session) -> String {
    let parts = run.lab().part_names().into_iter().map(|name| run.part(name).unwrap());
    let parts: Vec<_> = parts
        .filter(|part| !matches!(part, chalknet_core::start::Numbers::Matrix(matrix) if matrix.height() > 100))
        .collect();
    let rivals = if run.controls().rivals.is_empty() { Vec::new() } else { run.standings() };
    format!(
        "{} {parts:?} {:?} {:?} {rivals:?} {}",
        run.position(),
        run.stop(),
        run.readouts(),
        run.explain(chalknet_core::Language::English).text
    )
}

/// Opening the saved document, or the link, must give the run that is on screen.
fn assert_reopens(run: &Session) {
    let saved: Json = serde_json::from_str(&run.experiment().to_json().to_string()).unwrap();
    let link = run.link().unwrap();
    let mut linked = Session::new(labs(), chalknet_core::link::read(labs(), &link).unwrap()).unwrap();
    linked.finish().unwrap();
    for reopened in [open(&saved), linked] {
        assert_eq!(seen(&reopened), seen(run), "{link}");
        assert_eq!(reopened.experiment().to_json(), saved);
    }
}
