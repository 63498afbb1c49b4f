//! One open experiment: where it stands, and what can be read from it.

mod chart;
mod editing;
mod explanation;
mod moving;
mod panels;
mod pictures;
mod racing;

use std::cell::OnceCell;

pub use explanation::{Explanation, StepTable, WorkedPhase};
pub use moving::Unit;
use moving::Within;
pub use panels::{Controls, Figure, SheetPage};
pub use pictures::{CHART, RACE, VIEW, Viewport};
pub use racing::Standing;
use serde::Serialize;

use crate::{
    Fault, Json, Result,
    board::Readout,
    experiment::Experiment,
    lab::Lab,
    link,
    machine::Machine,
    model::Stop,
    race, read,
    scene::Frame,
    settings::{Conventions, Effect},
    start::Numbers,
    timeline::{Goal, Snapshot, Timeline},
    trace::{Phase, Recorder},
};

/// A step that is shown only as far as its first `phases`.
struct Unfinished {
    phases: usize,
    model: Box<dyn Machine>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub position: f64,
    /// The step on screen, finished or not.
    pub step: u64,
    /// The epoch that this step belongs to.
    pub epoch: u64,
    pub steps_per_epoch: u64,
    /// The furthest step reached so far, and whether the run stops there.
    pub frontier: u64,
    pub has_ended: bool,
    #[cfg_attr(feature = "typescript", tsify(type = "Stop | null"))]
    pub stop: Option<Stop>,
}

pub struct Session {
    labs: &'static [Lab],
    /// Its edits and position are stale: the timeline has the current ones.
    experiment: Experiment,
    conventions: Conventions,
    timeline: Timeline,
    rivals: Vec<Timeline>,
    aim: Option<(Goal, Within)>,
    unfinished: Option<Unfinished>,
    /// The phases of the head's step, traced when first asked for.
    phases: OnceCell<Vec<Phase>>,
    link: OnceCell<String>,
}

impl Session {
    /// Aims at the experiment's position. [`Self::work`] or [`Self::finish`] gets there.
    pub fn new(labs: &'static [Lab], experiment: Experiment) -> Result<Self> {
        let (timeline, conventions) = (Timeline::new(&experiment)?, Conventions::of(&experiment.settings));
        let rivals = race::line_up(&experiment, &*timeline.head.model)?;
        let (phases, link) = Default::default();
        let mut session =
            Self { labs, experiment, conventions, timeline, rivals, aim: None, unfinished: None, phases, link };
        if let Some(probe) = &session.experiment.probe {
            session.answer(probe, "probe")?;
        }
        session.aim_at(session.experiment.position)?;
        Ok(session)
    }

    /// Opens a document at its position.
    pub fn open(labs: &'static [Lab], document: &Json) -> Result<Self> {
        let mut session = Self::new(labs, Experiment::read(labs, document)?)?;
        session.finish()?;
        Ok(session)
    }

    pub fn lab(&self) -> &'static Lab {
        self.experiment.lab
    }

    /// The run after the whole steps done, without any phase of an unfinished one.
    fn whole_steps(&self) -> &Snapshot {
        self.timeline.before().filter(|_| self.unfinished.is_some()).unwrap_or(&self.timeline.head)
    }

    fn at_whole_step(&self) -> &dyn Machine {
        &*self.whole_steps().model
    }

    /// Whole steps done, plus the share of the phases of an unfinished one.
    pub fn position(&self) -> f64 {
        let step = self.timeline.head.step as f64;
        self.unfinished
            .as_ref()
            .map_or(step, |unfinished| step - 1.0 + unfinished.phases as f64 / self.phases().len() as f64)
    }

    pub fn stop(&self) -> Option<Stop> {
        self.unfinished.is_none().then(|| self.timeline.head.model.stop())?
    }

    pub fn progress(&self) -> Progress {
        let Timeline { head, frontier, has_ended, .. } = &self.timeline;
        let clock = head.model.clock();
        let epoch = clock.epochs + u64::from(!clock.is_between_epochs());
        let (position, stop) = (self.position(), self.stop());
        Progress {
            position,
            step: head.step,
            epoch,
            steps_per_epoch: clock.per_epoch,
            frontier: *frontier,
            has_ended: *has_ended,
            stop,
        }
    }

    fn shown(&self) -> &dyn Machine {
        self.unfinished.as_ref().map_or(&*self.timeline.head.model, |unfinished| &*unfinished.model)
    }

    /// Every phase of the step on screen, those still to come included.
    pub fn phases(&self) -> &[Phase] {
        self.phases.get_or_init(|| trace(&self.timeline, &self.conventions))
    }

    pub fn part(&self, name: &str) -> Result<Numbers> {
        let names = self.lab().part_names();
        if names.contains(&name) { Ok(self.shown().part(name)) } else { Err(Fault::unknown(name, names)) }
    }

    pub fn state(&self) -> Json {
        self.state_of(self.shown())
    }

    fn state_of(&self, model: &dyn Machine) -> Json {
        let parts = self.lab().part_names().into_iter().map(|name| (name, model.part(name).to_json()));
        parts.filter(|(_, part)| !part.is_null()).collect()
    }

    /// These change with whole steps only: half an update has an error that no one would work out.
    pub fn readouts(&self) -> Vec<Readout> {
        self.at_whole_step().readouts()
    }

    pub fn probe(&self, input: &Json) -> Result<Vec<f64>> {
        self.answer(&read::vector(input, "input")?, "input")
    }

    fn answer(&self, input: &[f64], field: &str) -> Result<Vec<f64>> {
        read::sized(input, field, self.shown().input_width())?;
        self.shown().probe(input, None).map_err(|fault| Fault { field: fault.field.replace("probe", field), ..fault })
    }

    /// The answers over a grid that covers `frame`, row by row from the top, for a model with two inputs.
    pub fn map(&self, frame: &Frame, columns: usize, rows: usize) -> Result<Vec<f64>> {
        read::sized(&vec![(); self.shown().input_width()], "data.inputs[0]", 2)?;
        self.shown().probe_many(&crate::scene::Field::centres(frame.x, frame.y, columns, rows))
    }

    /// The document that reopens this run here.
    pub fn experiment(&self) -> Experiment {
        Experiment { edits: self.timeline.edits.clone(), position: self.position(), ..self.experiment.clone() }
    }

    pub fn link(&self) -> Result<String> {
        Ok(link::at(self.link_to_start()?, self.position()))
    }

    fn link_to_start(&self) -> Result<&str> {
        match self.link.get() {
            Some(start) => Ok(start),
            None => link::write(self.labs, &self.experiment()).map(|start| self.link.get_or_init(|| start).as_str()),
        }
    }

    /// Whether the run differs from its example in more than what is shown.
    fn is_altered(&self) -> bool {
        let alters = |word: &str| match self.lab().setting(word) {
            Ok(setting) => setting.effect != Effect::Display,
            Err(_) => !["lab", "example"].contains(&word),
        };
        let has_altering_word =
            |link: &str| link.split('&').filter_map(|pair| pair.split_once('=')).any(|(word, _)| alters(word));
        self.experiment.example.is_some() && self.link_to_start().is_ok_and(has_altering_word)
    }
}

/// Makes the head's step once more, on a copy, with tracing on.
fn trace(timeline: &Timeline, conventions: &Conventions) -> Vec<Phase> {
    let mut recorder = Recorder::new(conventions, None);
    if let Some(before) = timeline.before() {
        before.model.duplicate().record(&mut recorder);
    }
    recorder.phases
}
