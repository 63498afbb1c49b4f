//! Moving through a run: take aim, then work towards it in slices or all at once.

use serde::Deserialize;

use super::{Session, Unfinished};
use crate::{
    Result,
    experiment::read_position,
    timeline::{Budget, Goal},
    trace::Recorder,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Phase,
    Step,
    Epoch,
}

/// Where to stop within the step that a goal ends on.
#[derive(Clone, Copy, Debug)]
pub(super) enum Within {
    Whole,
    Share(f64),
    Phases(usize),
    LastButOne,
}

impl Session {
    pub fn aim_at(&mut self, position: f64) -> Result<()> {
        let position = read_position(&position.into(), "position")?;
        let within = if position.fract() == 0.0 { Within::Whole } else { Within::Share(position.fract()) };
        self.aim = Some((Goal::Step(position.ceil() as u64), within));
        Ok(())
    }

    /// Aims at the boundary that is `count` units on, or back. Phases go one at a time, whatever the count.
    pub fn aim_by(&mut self, count: i64, unit: Unit) {
        if count == 0 {
            return;
        }
        let (step, phases) = (self.timeline.head.step, self.unfinished.as_ref().map(|unfinished| unfinished.phases));
        // From between two boundaries, the first move goes to the neighbouring one.
        let moved =
            |done: u64, is_between: bool| (done + u64::from(is_between && count < 0)).saturating_add_signed(count);
        self.aim = Some(match (unit, phases) {
            (Unit::Phase, Some(1)) if count < 0 => (Goal::Step(step - 1), Within::Whole),
            (Unit::Phase, Some(phases)) => {
                (Goal::Step(step), Within::Phases(phases.saturating_add_signed(count.signum() as isize)))
            }
            (Unit::Phase, None) if count > 0 => (Goal::Step(step + 1), Within::Phases(1)),
            (Unit::Phase, None) => (Goal::Step(step), Within::LastButOne),
            (Unit::Step, _) => (Goal::Step(moved(step - u64::from(phases.is_some()), phases.is_some())), Within::Whole),
            (Unit::Epoch, _) => {
                let clock = self.at_whole_step().clock();
                (Goal::Epoch(moved(clock.epochs, phases.is_some() || !clock.is_between_epochs())), Within::Whole)
            }
        });
    }

    /// Gives up a distant aim, for the nearest step that can be shown.
    pub fn halt(&mut self) {
        if self.aim.is_some() {
            let step = self.timeline.head.step;
            self.aim =
                Some((Goal::Step(step + u64::from(step > 0 && self.timeline.before().is_none())), Within::Whole));
        }
    }

    /// Works towards the aim for about this many nanoseconds. Returns whether it is reached.
    pub fn work(&mut self, nanoseconds: u64) -> Result<bool> {
        let budget = &mut Budget(nanoseconds);
        // The rivals go first too, so that a distant aim does not leave them behind.
        Ok(self.keep_pace(budget)? && self.pursue_aim(budget)? && self.keep_pace(budget)?)
    }

    fn pursue_aim(&mut self, budget: &mut Budget) -> Result<bool> {
        let Some((goal, within)) = self.aim else { return Ok(true) };
        (self.unfinished, self.phases) = Default::default();
        if !self.timeline.pursue(goal, budget)? {
            return Ok(false);
        }
        self.aim = None;
        if goal == Goal::Step(self.timeline.head.step) && !matches!(within, Within::Whole) {
            self.stop_within(within);
        }
        Ok(self.aim.is_none())
    }

    fn stop_within(&mut self, within: Within) {
        let count = self.phases().len();
        let phases = match within {
            Within::Whole => count,
            Within::Share(share) => (share * count as f64).round() as usize,
            Within::Phases(phases) => phases,
            Within::LastButOne => count.saturating_sub(1),
        };
        let Some(before) = self.timeline.before().filter(|_| phases < count) else { return };
        if phases == 0 {
            self.aim = Some((Goal::Step(self.timeline.head.step - 1), Within::Whole));
            return;
        }
        let mut model = before.model.duplicate();
        model.record(&mut Recorder::new(&self.conventions, Some(phases)));
        self.unfinished = Some(Unfinished { phases, model });
    }

    pub fn finish(&mut self) -> Result<()> {
        while !self.work(Budget::UNLIMITED.0)? {}
        Ok(())
    }

    pub fn seek(&mut self, position: f64) -> Result<()> {
        self.aim_at(position)?;
        self.finish()
    }

    pub fn advance(&mut self, count: i64, unit: Unit) -> Result<()> {
        for _ in 0..if unit == Unit::Phase { count.unsigned_abs() } else { 1 } {
            let from = self.position();
            self.aim_by(count, unit);
            self.finish()?;
            if self.position() == from {
                break;
            }
        }
        Ok(())
    }

    /// Looks ahead for about this many nanoseconds, so that a short run shows its length and its whole curve.
    pub fn scout(&mut self, nanoseconds: u64) -> Result<()> {
        let share = nanoseconds / (1 + self.rivals.len() as u64);
        [&mut self.timeline].into_iter().chain(&mut self.rivals).try_for_each(|lane| lane.scout(Budget(share)))
    }
}
