//! What happens between epochs: measuring the error, and deciding whether to go on.

use chalknet_core::model::Model;

use super::{
    model::{Backprop, Scores},
    network::{self, CHUNK, Layer},
    stops::Ending,
};

/// The run has diverged when a row's error is this many times what it could be at the start.
const BLOW_UP: f64 = 1e6;

/// Unless a limit is set, a run makes about this many updates. Many more would only overfit a data set.
const USUAL_UPDATES: u64 = 500_000;

/// The weights with the lowest test error so far.
#[derive(Clone)]
pub struct Best {
    pub error: f64,
    pub epoch: u64,
    layers: Vec<Layer>,
}

impl Best {
    pub fn new(layers: &[Layer]) -> Self {
        Self { error: f64::INFINITY, epoch: 0, layers: layers.to_vec() }
    }
}

impl Backprop {
    pub(super) fn has_blown_up(&self, mean_error: f64) -> bool {
        let usual =
            1.0 + self.first_error.unwrap_or(f64::INFINITY) + self.classes.high.powi(2) + self.classes.low.powi(2);
        !mean_error.is_finite() || mean_error > BLOW_UP * usual
    }

    pub(super) fn diverge(&mut self) {
        self.ending = Some(Ending::Diverged);
        self.begin_survey();
    }

    pub(super) fn check_limit(&mut self) {
        let usual = || (USUAL_UPDATES / self.clock().per_epoch).clamp(1000, 100_000) as usize;
        if self.sequence.has_done(self.settings.max_epochs.map_or_else(usual, |most| most as usize)) {
            self.ending.get_or_insert(Ending::Limit);
        }
    }

    /// A survey costs up to half an epoch, so a long run or one with many rows has one only now and then, and whenever
    /// the running error says that the goal may be near.
    pub(super) fn end_epoch(&mut self) {
        let epochs = self.sequence.epochs();
        let interval = match self.data.rows() {
            rows if rows <= CHUNK => 1,
            rows if rows <= 4 * CHUNK => 2,
            _ => 8,
        };
        let is_regular = epochs.is_power_of_two() || epochs.is_multiple_of(interval * (1 + epochs / 4096));
        let is_watched = self.best.is_some() || self.settings.steepness > 1.0;
        self.check_limit();
        let is_near = std::mem::take(&mut self.running_error) <= 2.0 * self.settings.error_goal;
        if is_near || is_regular || is_watched || self.ending.is_some() {
            self.begin_survey();
        }
    }

    fn begin_survey(&mut self) {
        self.scores = Scores::Due;
        self.survey.begin();
        if self.data.rows() <= CHUNK {
            self.go_on_surveying();
        }
    }

    pub(super) fn go_on_surveying(&mut self) {
        if self.survey.go_on(&self.layers, &self.data, &self.samples, &self.classes) {
            self.review();
        }
    }

    /// Draws the conclusions from a finished survey.
    pub(super) fn review(&mut self) {
        self.scores = Scores::Current;
        let (score, epoch) = (self.survey.training, self.sequence.epochs());
        let is_first = self.first_error.is_none();
        if self.has_blown_up(score.error / score.rows as f64) {
            self.ending = Some(Ending::Diverged);
        }
        self.first_error.get_or_insert(score.error / score.rows as f64);
        if matches!(self.ending, Some(Ending::Diverged | Ending::EarlyStop)) {
            return;
        }
        if score.error < self.settings.error_goal && !is_first {
            self.ending = Some(Ending::Converged);
        }
        let range = self.classes.high - self.classes.low;
        if self.settings.steepness > 1.0 && self.ending.is_none() && self.flatness.switches(epoch, score, range) {
            self.apply_steepness();
            return self.begin_survey();
        }
        self.watch_test_error(epoch);
    }

    pub(super) fn apply_steepness(&mut self) {
        let last = self.layers.len() - 1;
        self.layers[last].flattening = if self.flatness.is_flat { self.settings.steepness } else { 1.0 };
    }

    /// However the run ends, it ends with the best weights.
    fn watch_test_error(&mut self, epoch: u64) {
        let (Some(best), Some(patience)) = (&mut self.best, self.settings.patience) else { return };
        if self.survey.test.error < best.error {
            (best.error, best.epoch) = (self.survey.test.error, epoch);
            network::copy_weights(&mut best.layers, &self.layers);
        } else if epoch > best.epoch && (self.ending.is_some() || epoch - best.epoch >= patience as u64) {
            network::copy_weights(&mut self.layers, &best.layers);
            self.ending = Some(Ending::EarlyStop);
            self.extend_trail();
            self.begin_survey();
        }
    }
}
