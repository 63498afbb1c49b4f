//! Saved models from which a seek replays, thinned to stay within a budget.

use std::rc::Rc;

use crate::{
    machine::{Machine, Recipe},
    model::Cost,
};

const MOST_BYTES: usize = 32 << 20;
const MOST_CHECKPOINTS: usize = 1024;
/// Replaying this many nanoseconds is too quick to be worth a checkpoint.
const SHORTEST_REPLAY: u64 = 500_000;

/// A model after `step` steps and the first `edits` edits.
pub struct Snapshot {
    pub model: Box<dyn Machine>,
    pub recipe: Recipe,
    pub step: u64,
    pub edits: usize,
}

impl Clone for Snapshot {
    fn clone(&self) -> Self {
        Self { model: self.model.duplicate(), recipe: self.recipe.clone(), step: self.step, edits: self.edits }
    }
}

#[derive(Clone)]
pub struct Checkpoints {
    /// The first is the start, before any edit.
    saved: Vec<Rc<Snapshot>>,
    cost: Cost,
    interval: u64,
    /// Nanoseconds of work between steps since the last checkpoint, and how many are worth another.
    busy: u64,
    most_busy: u64,
}

/// The nanoseconds of replay that are worth a checkpoint.
fn worthwhile(cost: Cost) -> u64 {
    SHORTEST_REPLAY.max(100 * cost.numbers as u64)
}

impl Checkpoints {
    pub fn new(start: Snapshot) -> Self {
        let cost = start.model.cost();
        let mut checkpoints =
            Self { cost, saved: vec![Rc::new(start)], interval: 1, busy: 0, most_busy: worthwhile(cost) };
        checkpoints.fit_interval();
        checkpoints
    }

    fn capacity(&self) -> usize {
        (MOST_BYTES / (8 * self.cost.numbers + 512)).clamp(2, MOST_CHECKPOINTS)
    }

    fn last_step(&self) -> u64 {
        self.saved.last().map_or(0, |last| last.step)
    }

    /// Wide enough that saving costs little beside training, and that the run so far fills half the capacity.
    fn fit_interval(&mut self) {
        let worthwhile = worthwhile(self.cost).div_ceil(self.cost.work.max(1));
        self.interval = worthwhile.max(2 * self.last_step() / self.capacity() as u64);
    }

    pub fn next_due(&self) -> u64 {
        self.last_step() + self.interval
    }

    pub fn note_busy(&mut self, work: u64) {
        self.busy = self.busy.saturating_add(work);
    }

    pub fn offer(&mut self, snapshot: &Snapshot) {
        if snapshot.step <= self.last_step() {
            self.busy = 0;
        }
        if snapshot.step < self.next_due() && self.busy < self.most_busy {
            return;
        }
        self.busy = 0;
        self.saved.push(Rc::new(snapshot.clone()));
        if self.saved.len() > self.capacity() {
            self.saved = self.saved.iter().step_by(2).cloned().collect();
            self.most_busy = self.most_busy.saturating_mul(2);
            self.fit_interval();
        }
    }

    /// The last one that `is_early` enough, or else the start.
    pub fn latest(&self, is_early: impl Fn(&Snapshot) -> bool) -> &Snapshot {
        &self.saved[self.saved.partition_point(|saved| is_early(saved)).max(1) - 1]
    }

    pub fn forget_from(&mut self, step: u64) {
        self.saved.truncate(self.saved.partition_point(|saved| saved.step < step).max(1));
        self.fit_interval();
    }
}
