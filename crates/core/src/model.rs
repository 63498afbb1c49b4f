//! What a network must do so that the timeline can run it, rewind it and explain it.

use std::rc::Rc;

use serde::Serialize;

use crate::{
    Fields, Result, Text,
    data::Data,
    settings::Declared,
    start::{Numbers, Start},
    trace::{Page, Stepped, Tracer},
};

/// A model makes one step; the timeline owns the loop. Cloning a model is a checkpoint.
pub trait Model {
    type Settings: Declared
    where
        Self: Sized;

    /// Checks the setup and builds the model. After an edit, `earlier` is the model to go on from: what
    /// `setup.start` does not give comes from there, not from the seed.
    fn new(setup: Setup<Self::Settings>, earlier: Option<&Self>) -> Result<Self>
    where
        Self: Sized;

    /// Rewrites data and start that are expressed in a convention which a change of settings replaces.
    fn recode(_from: &Self::Settings, _to: &Self::Settings, _data: &mut Data, _start: &mut Fields)
    where
        Self: Sized,
    {
    }

    /// One update, written straight through, with `trace.phase(…)?` after each of its phases.
    /// It is called only while the status is `Ready`, and it does not allocate.
    fn step(&mut self, trace: &mut impl Tracer) -> Stepped
    where
        Self: Sized;

    fn status(&self) -> Status;

    /// Does a bounded piece of the work that lies between two steps, while the status is `Busy`.
    fn catch_up(&mut self) {}

    /// Why the status is `Stopped`.
    fn stop(&self) -> Option<Stop>;

    fn clock(&self) -> Clock;

    fn cost(&self) -> Cost;

    /// Appends the current value of each curve, or nothing if this moment has no point.
    fn read_curves(&self, values: &mut Vec<f64>);

    /// One of the parts that the lab declares.
    fn part(&self, name: &str) -> Numbers;

    /// Explains the model as it stands before its first step.
    fn introduce(&self, page: &mut Page);

    fn input_width(&self) -> usize;

    /// The answer to an input of the right width, worked out on `page` if there is one.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>>;

    /// The answers to many inputs, laid end to end.
    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let mut answers = Vec::new();
        for input in inputs.chunks_exact(self.input_width()) {
            answers.extend(self.probe(input, None)?);
        }
        Ok(answers)
    }
}

pub struct Setup<'a, Settings> {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub start: Start<'a>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ready,
    Busy,
    Stopped,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Stop {
    pub reason: Reason,
    pub message: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Converged,
    FixedPoint,
    Cycle,
    Inseparable,
    Diverged,
    /// No step that the method can take improves on the last.
    Stalled,
    /// The error on rows held out has stopped falling.
    EarlyStop,
    /// There was a set amount to do, and it is done.
    Done,
    /// There is no unit left for a new category.
    Full,
    Limit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// Whole epochs done.
    pub epochs: u64,
    /// Steps until the next whole epoch.
    pub left: u64,
    pub per_epoch: u64,
}

impl Clock {
    pub fn is_between_epochs(self) -> bool {
        self.left == self.per_epoch
    }

    /// Epochs done, with the share of the current one.
    pub fn elapsed(self) -> f64 {
        self.epochs as f64 + (self.per_epoch - self.left) as f64 / self.per_epoch as f64
    }
}

/// Rough figures from which the timeline sizes its slices and spaces its checkpoints. They never affect a result.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Nanoseconds for one `step` or one `catch_up`.
    pub work: u64,
    /// Numbers that a clone copies.
    pub numbers: usize,
}
