//! What the labs' tests share.

use chalknet_core::{
    Json, Language,
    model::Reason,
    session::{Session, Unit},
};
use serde_json::json;

pub fn open(document: Json) -> Session {
    Session::open(crate::labs(), &document).unwrap()
}

pub fn example(lab: &str, id: &str) -> Session {
    open(json!({ "lab": lab, "example": id }))
}

pub fn refusal(document: Json) -> String {
    Session::open(crate::labs(), &document).err().expect("it should be refused").to_string()
}

pub fn case(file: &str, id: &str) -> (Json, Json) {
    let case = &serde_json::from_str::<Json>(file).unwrap()[id];
    assert!(case.is_object(), "no case {id}");
    (case["inputs"].clone(), case["expected"].clone())
}

pub fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap_or_else(|| panic!("{json} is not an array"))
}

/// Every number in a value, in order.
pub fn flat(json: &Json) -> Vec<f64> {
    json.as_f64().map_or_else(|| list(json).iter().flat_map(flat).collect(), |number| vec![number])
}

pub fn negated(json: &Json) -> Json {
    json.as_f64().map_or_else(|| list(json).iter().map(negated).collect(), |number| json!(-number))
}

#[track_caller]
pub fn assert_close(found: impl Into<Json>, wanted: impl Into<Json>) {
    let (found, wanted) = (flat(&found.into()), flat(&wanted.into()));
    let is_close = found.len() == wanted.len() && found.iter().zip(&wanted).all(|(a, b)| (a - b).abs() <= 1e-9);
    assert!(is_close && !wanted.is_empty(), "found {found:?}, wanted {wanted:?}");
}

pub trait Testing {
    fn steps(&mut self, count: i64) -> &mut Self;

    fn run_out(&mut self) -> Reason;

    fn message(&self) -> String;

    fn measure(&self, id: &str) -> f64;

    /// The results of the lines of the worked calculation whose names begin with `name`, as the reader gets them.
    fn worked(&self, name: &str) -> Vec<f64>;

    /// The only allocations in a run are for checkpoints and curves, which are far fewer than its steps.
    fn assert_steps_do_not_allocate(&mut self, steps: i64);
}

impl Testing for Session {
    fn steps(&mut self, count: i64) -> &mut Self {
        self.advance(count, Unit::Step).unwrap();
        self
    }

    fn run_out(&mut self) -> Reason {
        self.steps(100_000_000).stop().expect("the run should stop").reason
    }

    fn message(&self) -> String {
        self.stop().unwrap().message.en.into_owned()
    }

    fn measure(&self, id: &str) -> f64 {
        self.readouts().iter().find(|readout| readout.id == id).unwrap().value
    }

    fn worked(&self, name: &str) -> Vec<f64> {
        let lines = self.explain(Language::English).phases.into_iter().flat_map(|phase| phase.lines);
        lines.filter(|line| !line.name.is_empty() && line.name.starts_with(name)).flat_map(|line| line.values).collect()
    }

    fn assert_steps_do_not_allocate(&mut self, steps: i64) {
        let allocations = allocation_counter::measure(|| self.advance(steps, Unit::Step).unwrap()).count_total;
        assert_eq!(self.position(), steps as f64);
        assert!(allocations < steps as u64 / 2, "{allocations} allocations in {steps} steps");
    }
}
