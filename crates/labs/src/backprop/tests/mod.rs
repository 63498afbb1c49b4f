mod examples;
mod gradients;
mod methods;
mod pictures;
mod practice;
mod standard;

use chalknet_core::{
    Json,
    model::Reason,
    random::{Random, Stream},
    session::{Session, Unit},
};
use serde_json::json;

use crate::testing::*;

const CASES: &str = include_str!("../../../../../tests/reference/backprop.json");

fn parameters(run: &Session) -> Json {
    json!([run.state()["weights"], negated(&run.state()["thresholds"])])
}

fn outputs(run: &Session, inputs: &Json) -> Vec<f64> {
    list(inputs).iter().flat_map(|input| run.probe(input).unwrap()).collect()
}

/// The gradient that the next step follows, from how far it moves each parameter.
fn gradient(run: &mut Session, rate: f64) -> Vec<f64> {
    let before = flat(&parameters(run));
    before.iter().zip(flat(&parameters(run.steps(1)))).map(|(before, after)| (before - after) / rate).collect()
}

fn random_data(rows: usize, inputs: usize, outputs: usize) -> Json {
    let mut random = Random::new(9, Stream::Data);
    let mut table = |width, low| {
        (0..rows).map(|_| (0..width).map(|_| random.between(low, 1.0)).collect::<Json>()).collect::<Json>()
    };
    json!({ "inputs": table(inputs, -1.0), "targets": table(outputs, 0.0) })
}

fn backprop(settings: Json, data: &Json) -> Session {
    open(json!({ "lab": "backprop", "settings": settings, "data": data }))
}
