//! Runs a model forwards and backwards through whole steps, in slices of bounded work.

mod checkpoints;
mod curves;

use std::rc::Rc;

use checkpoints::Checkpoints;
pub use checkpoints::Snapshot;
pub use curves::{Curves, Stamp};

use crate::{
    Fault, Fields, Result,
    edit::{Change, Edit, MOST_EDITS, too_many_edits, within_edit},
    experiment::Experiment,
    lab::Lab,
    model::Status,
    settings::Effect,
    text,
};

/// Estimated nanoseconds of work that may still be done.
pub struct Budget(pub u64);

impl Budget {
    pub const UNLIMITED: Self = Self(u64::MAX);

    fn spend(&mut self, work: u64) {
        self.0 = self.0.saturating_sub(work);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Step(u64),
    /// The step that completes this epoch.
    Epoch(u64),
}

#[derive(Clone)]
pub struct Timeline {
    lab: &'static Lab,
    pub edits: Vec<Edit>,
    pub head: Snapshot,
    /// The run as it was before the head's step, from which that step is traced.
    before: Option<Rc<Snapshot>>,
    /// The work, curve point and edits that follow the head's step are done.
    is_settled: bool,
    checkpoints: Checkpoints,
    pub curves: Curves,
    /// The furthest step reached so far.
    pub frontier: u64,
    /// The run stops at the frontier.
    pub has_ended: bool,
}

impl Timeline {
    pub fn new(experiment: &Experiment) -> Result<Self> {
        let (lab, recipe) = (experiment.lab, experiment.recipe());
        let head = Snapshot { model: lab.build(&recipe, &experiment.start, None)?, recipe, step: 0, edits: 0 };
        // A bad edit is refused now, not when a replay comes to it.
        let mut trial = None;
        for (index, edit) in experiment.edits.iter().enumerate() {
            trial = Some(
                revise(lab, trial.as_ref().unwrap_or(&head), &edit.change)
                    .map_err(|fault| within_edit(index, fault))?,
            );
        }
        let (checkpoints, edits, curves) =
            (Checkpoints::new(head.clone()), experiment.edits.clone(), Curves::default());
        Ok(Self {
            lab,
            edits,
            head,
            before: None,
            is_settled: false,
            checkpoints,
            curves,
            frontier: 0,
            has_ended: false,
        })
    }

    pub fn before(&self) -> Option<&Snapshot> {
        self.before.as_deref()
    }

    /// Moves towards `goal`, or to the stop that comes before it. Returns false if the budget ran out first.
    pub fn pursue(&mut self, goal: Goal, budget: &mut Budget) -> Result<bool> {
        let mut goal = goal;
        loop {
            self.jump_towards(goal);
            if !self.settle(budget)? {
                return Ok(false);
            }
            let left = if self.head.model.status() == Status::Stopped { 0 } else { self.steps_until(goal) };
            if left == 0 && (self.before.is_some() || self.head.step == 0) {
                return Ok(true);
            }
            if budget.0 == 0 {
                return Ok(false);
            }
            if left == 0 {
                // The stop came unforeseen, so its step is made once more to keep the model from before it.
                let step = self.head.step;
                self.restore(self.checkpoints.latest(|saved| saved.step < step).clone());
                goal = Goal::Step(step);
            } else {
                self.run(left, budget);
            }
        }
    }

    /// Restores a checkpoint if the head is past the goal, or if one is nearer to it.
    fn jump_towards(&mut self, goal: Goal) {
        let goal = match goal {
            Goal::Step(step) if self.has_ended => Goal::Step(step.min(self.frontier)),
            Goal::Epoch(0) => Goal::Step(0),
            goal => goal,
        };
        let (clock, step) = (self.head.model.clock(), self.head.step);
        let (is_past, nearest) = match goal {
            Goal::Step(goal) => (step > goal, self.checkpoints.latest(|saved| saved.step < goal)),
            Goal::Epoch(goal) => {
                (clock.elapsed() > goal as f64, self.checkpoints.latest(|saved| saved.model.clock().epochs < goal))
            }
        };
        if is_past || nearest.step > step {
            self.restore(nearest.clone());
        }
    }

    fn restore(&mut self, snapshot: Snapshot) {
        (self.head, self.before, self.is_settled) = (snapshot, None, false);
    }

    fn steps_until(&self, goal: Goal) -> u64 {
        let clock = self.head.model.clock();
        let steps = match goal {
            Goal::Step(step) => step - self.head.step,
            Goal::Epoch(epoch) if epoch <= clock.epochs => 0,
            Goal::Epoch(epoch) => (epoch - clock.epochs - 1).saturating_mul(clock.per_epoch).saturating_add(clock.left),
        };
        if self.has_ended { steps.min(self.frontier - self.head.step) } else { steps }
    }

    /// Makes up to `left` steps: all but the last at one go, or the last one alone, keeping the model before it.
    fn run(&mut self, left: u64, budget: &mut Budget) {
        let (step, work) = (self.head.step, self.head.model.cost().work.max(1));
        let until_edit = self.edits.get(self.head.edits).map_or(u64::MAX, |edit| edit.at - step);
        let all_but_last = left.min(budget.0 / work).saturating_sub(1);
        self.before = (all_but_last == 0).then(|| Rc::new(self.head.clone()));
        let steps = all_but_last.max(1).min(until_edit).min(self.checkpoints.next_due() - step);
        let done = self.head.model.run(step, steps, &mut self.curves);
        budget.spend(done * work);
        self.head.step += done;
        self.frontier = self.frontier.max(self.head.step);
        self.is_settled = false;
    }

    fn settle(&mut self, budget: &mut Budget) -> Result<bool> {
        while !self.is_settled {
            if self.head.model.status() == Status::Busy {
                if budget.0 == 0 {
                    return Ok(false);
                }
                let work = self.head.model.cost().work;
                budget.spend(work);
                self.checkpoints.note_busy(work);
                self.head.model.catch_up();
                continue;
            }
            let (step, is_stopped) = (self.head.step, self.head.model.status() == Status::Stopped);
            let edit = self.edits.get(self.head.edits).filter(|edit| edit.at == step);
            if self.curves.is_due(step) || ((is_stopped || edit.is_some()) && self.curves.ends_before(step)) {
                self.curves.record(step, &*self.head.model);
            }
            if let Some(edit) = edit {
                self.head = revise(self.lab, &self.head, &edit.change)?;
                self.curves.expect_jump(step);
                continue;
            }
            self.checkpoints.offer(&self.head);
            self.has_ended |= is_stopped;
            self.is_settled = true;
        }
        Ok(true)
    }

    /// Stamps a change at the head's step. Whatever came after that step is forgotten.
    pub fn edit(&mut self, change: Change) -> Result<()> {
        let (at, mut revised) = (self.head.step, revise(self.lab, &self.head, &change)?);
        let last = self.edits[..self.head.edits].last();
        if last.is_some_and(|last| last.at == at && change.supersedes(&last.change)) {
            revised.edits -= 1;
        }
        if revised.edits > MOST_EDITS {
            return Err(too_many_edits());
        }
        self.edits.truncate(revised.edits - 1);
        self.edits.push(Edit { at, change });
        self.checkpoints.forget_from(at);
        self.curves.forget_after(at);
        (self.head, self.frontier, self.has_ended, self.is_settled) = (revised, at, false, false);
        Ok(())
    }

    /// Runs ahead, and keeps what it learns if the end is within `budget`: the whole curve and the length.
    pub fn scout(&mut self, mut budget: Budget) -> Result<()> {
        if self.has_ended {
            return Ok(());
        }
        let mut scout = self.clone();
        if scout.pursue(Goal::Step(u64::MAX), &mut budget)? {
            (self.checkpoints, self.curves, self.frontier, self.has_ended) =
                (scout.checkpoints, scout.curves, scout.frontier, true);
        }
        Ok(())
    }
}

fn revise(lab: &Lab, earlier: &Snapshot, change: &Change) -> Result<Snapshot> {
    let (mut recipe, no_parts) = (earlier.recipe.clone(), Fields::new());
    change.apply_to(&mut recipe.data)?;
    if let Change::Settings(changed) = change {
        for name in changed.keys() {
            let setting = lab.setting(name)?;
            if setting.effect != Effect::Live {
                return Err(Fault::new(
                    setting.field(),
                    text!("cannot change in the middle of a run.", "不能在运行中途改变。"),
                ));
            }
        }
        Rc::make_mut(&mut recipe.settings).extend(changed.clone());
    }
    let parts = if let Change::State(parts) = change { parts } else { &no_parts };
    let model = lab.build(&recipe, parts, Some(&*earlier.model))?;
    Ok(Snapshot { model, recipe, step: earlier.step, edits: earlier.edits + 1 })
}
