//! A race: the rivals keep pace with the run on show, and the race ends when that run stops.

use serde::Serialize;

use super::Session;
use crate::{
    Fault, Fields, Json, Result, Text,
    board::Key,
    experiment::Experiment,
    model::{Reason, Stop},
    race::{entrant, read_rivals},
    scene::{Ink, Shape},
    text,
    timeline::{Budget, Goal, Snapshot, Timeline},
};

/// How one runner stands. The first is the run on show.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Standing {
    /// Its value of each setting in which any runner differs.
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, number | string | number[] | string[]>"))]
    pub settings: Fields,
    pub steps: u64,
    pub epochs: f64,
    #[cfg_attr(feature = "typescript", tsify(type = "Stop | null"))]
    pub stop: Option<Stop>,
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, number>"))]
    pub measures: Fields,
    #[cfg_attr(feature = "typescript", tsify(type = "Record<string, unknown>"))]
    pub state: Json,
}

impl Session {
    /// Each runner's timeline, and its model after its whole steps. Without rivals, that is the run on show alone.
    pub(super) fn lanes(&self) -> impl Iterator<Item = (&Timeline, &Snapshot)> {
        [(&self.timeline, self.whole_steps())].into_iter().chain(self.rivals.iter().map(|rival| (rival, &rival.head)))
    }

    /// Brings the rivals level: by steps, or by epochs where they take their rows in batches of another size.
    pub(super) fn keep_pace(&mut self, budget: &mut Budget) -> Result<bool> {
        if self.rivals.is_empty() {
            return Ok(true);
        }
        let Snapshot { model, step, .. } = self.whole_steps();
        let (clock, step, by_epoch) = (model.clock(), *step, model.chart().by_epoch);
        for rival in &mut self.rivals {
            let is_in_step = !by_epoch || rival.head.model.clock().per_epoch == clock.per_epoch;
            if !rival.pursue(if is_in_step { Goal::Step(step) } else { Goal::Epoch(clock.epochs) }, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn contested(&self, lane: &Snapshot) -> Fields {
        let names = self.experiment.rivals.iter().flat_map(Fields::keys);
        names.map(|name| (name.clone(), lane.recipe.settings[name].clone())).collect()
    }

    pub fn standings(&self) -> Vec<Standing> {
        let standing = |(_, lane): (_, &Snapshot)| Standing {
            settings: self.contested(lane),
            steps: lane.step,
            epochs: lane.model.clock().elapsed(),
            stop: lane.model.stop(),
            measures: crate::fields(lane.model.readouts().iter().map(|readout| (readout.id, readout.value.into()))),
            state: self.state_of(&*lane.model),
        };
        self.lanes().map(standing).collect()
    }

    /// A legend of the runners, named by the settings that tell them apart.
    pub(super) fn lane_keys(&self, with_outcomes: bool) -> Vec<Key> {
        let key = |(index, (_, lane)): (usize, (_, &Snapshot))| {
            let contested = self.contested(lane);
            let mut settings: Vec<_> =
                self.lab().settings.iter().filter(|setting| !lane.model.ignores(&setting.name)).collect();
            settings.sort_by_key(|setting| setting.kind.words().is_empty());
            let values = settings.iter().filter_map(|setting| Some(setting.describe(contested.get(&setting.name)?)));
            let name = values.reduce(|name, more| name.then(&text!(", ", "，")).then(&more));
            let name = name.unwrap_or(text!("as set", "当前参数"));
            let outcome = outcome(lane).filter(|_| with_outcomes).unwrap_or_default();
            Key::new(Shape::of_class(index).glyph(), Ink::lane(index), name.then(&outcome))
        };
        self.lanes().enumerate().map(key).collect()
    }

    /// Begins the run again, against these rivals.
    pub fn set_rivals(&mut self, rivals: &Json) -> Result<()> {
        self.restart(Experiment { rivals: read_rivals(self.lab(), rivals)?, ..self.folded() })
    }

    /// Gives a rival its own value of a setting. One past the last rival is a new one.
    pub fn type_rival(&mut self, index: usize, name: &str, typed: &str) -> Result<()> {
        let model = self.rivals.get(index).map_or(self.at_whole_step(), |rival| &*rival.head.model);
        let (changes, mut rivals) = (self.typed_settings(model, name, typed)?, self.experiment.rivals.clone());
        if index == rivals.len() {
            rivals.push(Fields::new());
        }
        rivals.get_mut(index).ok_or_else(no_such_rival)?.extend(changes);
        self.set_rivals(&rivals.into())
    }

    pub fn remove_rival(&mut self, index: usize) -> Result<()> {
        let mut rivals = self.experiment.rivals.clone();
        rivals.get(index).ok_or_else(no_such_rival)?;
        rivals.remove(index);
        self.set_rivals(&rivals.into())
    }

    /// Puts a rival on show, and the run on show in its lane.
    pub fn follow_rival(&mut self, index: usize) -> Result<()> {
        let mut experiment = self.folded();
        let changes = std::mem::take(experiment.rivals.get_mut(index).ok_or_else(no_such_rival)?);
        for rival in &mut experiment.rivals {
            for name in changes.keys() {
                rival.entry(name).or_insert_with(|| experiment.settings[name].clone());
            }
        }
        let pinned = entrant(&experiment, &*Timeline::new(&experiment)?.head.model, &changes);
        experiment.change_settings(changes);
        // The start is written out, and the link made long, only if the seed would now draw another.
        let start = |experiment| Timeline::new(experiment).map(|timeline| self.state_of(&*timeline.head.model));
        let is_same = start(&experiment)? == start(&pinned)?;
        self.restart(if is_same { experiment } else { pinned })
    }
}

fn no_such_rival() -> Fault {
    Fault::new("rivals", text!("has no such entry.", "中没有这一项。"))
}

fn outcome(lane: &Snapshot) -> Option<Text> {
    let how = match lane.model.stop()?.reason {
        Reason::Converged => text!(": converged", "：收敛"),
        Reason::Diverged => text!(": diverged", "：发散"),
        _ => text!(": stopped", "：停止"),
    };
    let (epoch, step) = (lane.model.clock().elapsed().ceil(), lane.step);
    Some(how.then(&match lane.model.chart().by_epoch {
        true => text!(" in epoch {epoch}", "于第 {epoch} 轮"),
        false => text!(" at step {step}", "于第 {step} 步"),
    }))
}
