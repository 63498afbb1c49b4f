//! Lateral inhibition: each unit holds the others down, until only the strongest is active.

use chalknet_core::trace::Stepped;

/// Far more than the least inhibition needs to part two activities that differ in their last digit.
const MOST_ROUNDS: usize = 10_000;

#[derive(Clone, Default)]
pub struct Maxnet {
    pub inhibition: f64,
    pub first: Vec<f64>,
    pub before: Vec<f64>,
    pub activities: Vec<f64>,
    pub rounds: usize,
}

impl Maxnet {
    pub fn new(units: usize, inhibition: f64) -> Self {
        let silent = || vec![0.0; units];
        Self { inhibition, first: silent(), before: silent(), activities: silent(), rounds: 0 }
    }

    /// Runs from `first`, and calls `report` there and after each round.
    pub fn settle(&mut self, mut report: impl FnMut(&Self) -> Stepped) -> Stepped {
        self.activities.copy_from_slice(&self.first);
        self.rounds = 0;
        report(self)?;
        while !self.is_settled() {
            self.before.copy_from_slice(&self.activities);
            let total: f64 = self.before.iter().sum();
            for activity in &mut self.activities {
                *activity = (*activity - self.inhibition * (total - *activity)).max(0.0);
            }
            self.rounds += 1;
            report(self)?;
        }
        Ok(())
    }

    /// One unit is left, or several equal ones, which would only fade together.
    pub fn is_settled(&self) -> bool {
        let strongest = self.activities[self.strongest()];
        self.rounds == MOST_ROUNDS || self.activities.iter().all(|activity| [0.0, strongest].contains(activity))
    }

    /// The first of them, if several are equal.
    pub fn strongest(&self) -> usize {
        let activities = &self.activities;
        (1..activities.len()).fold(0, |best, unit| if activities[unit] > activities[best] { unit } else { best })
    }

    pub fn is_tied(&self) -> bool {
        let strongest = self.activities[self.strongest()];
        self.activities.iter().filter(|activity| **activity == strongest).count() > 1
    }
}
