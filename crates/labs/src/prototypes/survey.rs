//! Totals over all the rows, measured between steps a piece at a time, and less often as the run grows.

use chalknet_core::{Text, text};

/// Nanoseconds for one piece. Data that take only one can be measured whenever they are looked at.
const PIECE: usize = 200_000;

pub type Totals = [f64; 3];

#[derive(Clone)]
pub struct Survey {
    pub totals: Totals,
    /// The step that the totals belong to.
    pub step: u64,
    rows: usize,
    done: usize,
    row_work: usize,
}

impl Survey {
    /// It begins at once.
    pub fn new(step: u64, rows: usize, row_work: usize) -> Self {
        Self { totals: Totals::default(), step, rows, done: 0, row_work }
    }

    pub fn is_busy(&self) -> bool {
        self.done < self.rows
    }

    pub fn is_quick(&self) -> bool {
        self.rows <= self.piece()
    }

    fn piece(&self) -> usize {
        (PIECE / self.row_work).max(1)
    }

    /// Nanoseconds for the next piece, or for a step if there is none.
    pub fn work(&self) -> u64 {
        (self.row_work * if self.is_busy() { self.piece().min(self.rows) } else { 2 }) as u64
    }

    /// Begins again if that is due, or if the step is a `landmark`.
    #[inline]
    pub fn after_step(&mut self, step: u64, is_landmark: bool) {
        let least = if self.is_quick() { self.rows / 16 } else { self.rows / 2 };
        if is_landmark || step - self.step >= (self.step / 24).max(least as u64) {
            *self = Self::new(step, self.rows, self.row_work);
        }
    }

    /// The survey after one more piece. `score` gives what a row adds to the totals.
    pub fn advanced(&self, score: &mut dyn FnMut(usize) -> Totals) -> Self {
        let (done, mut totals) = (self.rows.min(self.done + self.piece()), self.totals);
        for row in self.done..done {
            totals.iter_mut().zip(score(row)).for_each(|(total, part)| *total += part);
        }
        Self { totals, done, ..*self }
    }

    /// The totals as they are now, if they can be had quickly, and otherwise as last measured.
    pub fn latest(&self, score: &mut dyn FnMut(usize) -> Totals) -> Totals {
        if self.is_quick() { Self::new(0, self.rows, self.row_work).advanced(score).totals } else { self.totals }
    }

    /// Goes on the end of the label of a figure from [`Self::latest`].
    pub fn dating(&self, step: u64) -> Text {
        let measured = self.step;
        match self.is_quick() || measured == step {
            true => Text::default(),
            false => text!(" at step {measured}", "（第 {measured} 步时）"),
        }
    }
}
