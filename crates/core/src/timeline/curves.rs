//! The recorded curves of a run, thinned so that their memory stays flat.

use crate::{model::Model, random::scramble};

const MOST_POINTS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub step: u64,
    pub epochs: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Curves {
    stamps: Vec<Stamp>,
    values: Vec<f64>,
    /// Steps skipped between points, on average.
    gap: u64,
    due: u64,
}

impl Curves {
    #[inline]
    pub fn is_due(&self, step: u64) -> bool {
        step >= self.due
    }

    /// Whether nothing is recorded at `step` or after it.
    pub fn ends_before(&self, step: u64) -> bool {
        self.stamps.last().is_none_or(|last| last.step < step)
    }

    pub fn record(&mut self, step: u64, model: &dyn Model) {
        let held = self.values.len();
        model.read_curves(&mut self.values);
        if self.values.len() == held {
            return;
        }
        self.stamps.push(Stamp { step, epochs: model.clock().elapsed() });
        if self.stamps.len() > MOST_POINTS {
            self.thin();
        }
        self.due = step + 1 + scramble(step) % (2 * self.gap + 1);
    }

    /// Keeps one of each two points, and both ends. The choice and the gaps are irregular, because even
    /// sampling could make a weight that oscillates for ever look settled.
    fn thin(&mut self) {
        let (count, width) = (self.stamps.len(), self.width());
        let kept = (0..count)
            .filter(|&at| at == 0 || at == count - 1 || at as u64 % 2 == scramble(at as u64 / 2 + self.due) % 2);
        let mut length = 0;
        for at in kept {
            self.stamps[length] = self.stamps[at];
            self.values.copy_within(at * width..(at + 1) * width, length * width);
            length += 1;
        }
        self.truncate(length);
    }

    /// Forgets what came after `step`, and makes room for the point that follows an edit there.
    pub fn forget_after(&mut self, step: u64) {
        let before = self.stamps.partition_point(|stamp| stamp.step < step);
        self.truncate(before + usize::from(self.stamps.get(before).is_some_and(|stamp| stamp.step == step)));
        self.due = step;
    }

    /// A replayed edit makes the curves jump at `step`. That needs a second point, unless later ones show it.
    pub fn expect_jump(&mut self, step: u64) {
        if self.ends_before(step + 1) {
            self.forget_after(step);
        }
    }

    fn truncate(&mut self, length: usize) {
        self.values.truncate(length * self.width());
        self.stamps.truncate(length);
        self.gap = self.stamps.last().map_or(0, |last| last.step * 2 / (MOST_POINTS as u64 + 1));
    }

    fn width(&self) -> usize {
        self.values.len() / self.stamps.len().max(1)
    }

    pub fn points(&self) -> impl Iterator<Item = (Stamp, &[f64])> {
        self.stamps.iter().copied().zip(self.values.chunks_exact(self.width().max(1)))
    }
}
