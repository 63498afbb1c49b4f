//! A model with its type erased, so that one timeline and one session serve every lab.

use std::{any::Any, rc::Rc};

use crate::{
    Fields, Result,
    board::Board,
    data::Data,
    model::{Model, Setup, Status},
    settings::Declared,
    start::Start,
    timeline::Curves,
    trace::{Recorder, Silent},
};

pub trait Machine: Model + Board + Any {
    fn duplicate(&self) -> Box<dyn Machine>;

    /// Makes the steps after `from`, at most `steps` of them, while the model is ready. Returns how many it made.
    fn run(&mut self, from: u64, steps: u64, curves: &mut Curves) -> u64;

    fn record(&mut self, recorder: &mut Recorder);
}

impl<M: Model + Board + Clone + Any> Machine for M {
    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn run(&mut self, from: u64, steps: u64, curves: &mut Curves) -> u64 {
        for done in 1..=steps {
            let Ok(()) = self.step(&mut Silent) else { unreachable!("a silent step never pauses") };
            if self.status() != Status::Ready {
                return done;
            }
            if curves.is_due(from + done) {
                curves.record(from + done, self);
            }
        }
        steps
    }

    fn record(&mut self, recorder: &mut Recorder) {
        // Pausing is the recorder's own request.
        let _ = self.step(recorder);
    }
}

/// The settings and data in force, with the seed.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub settings: Rc<Fields>,
    pub data: Rc<Data>,
    pub seed: u64,
}

pub fn build<M: Machine>(recipe: &Recipe, start: &Fields, earlier: Option<&dyn Machine>) -> Result<Box<dyn Machine>> {
    let settings = M::Settings::from_checked(&recipe.settings);
    let setup = Setup { settings, data: recipe.data.clone(), start: Start(start), seed: recipe.seed };
    let earlier = earlier.and_then(|earlier| (earlier as &dyn Any).downcast_ref());
    Ok(Box::new(M::new(setup, earlier)?))
}

pub fn recode<M: Model>(from: &Fields, to: &Fields, data: &mut Data, start: &mut Fields) {
    M::recode(&M::Settings::from_checked(from), &M::Settings::from_checked(to), data, start);
}
