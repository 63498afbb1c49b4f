//! Work that only a picture needs, done a little in each frame and shared by all the clones of a model.

use std::{cell::RefCell, rc::Rc};

use crate::{board::Moment, scene::Scene};

/// A long calculation that can be drawn at any stage.
pub trait Job {
    /// Does a small piece. Returns roughly how many nanoseconds that took, or nothing if there was none left.
    fn go_on(&mut self) -> Option<usize>;
}

/// The latest job, with the key that tells what it is about.
pub struct Study<J>(Rc<RefCell<Option<Progress<J>>>>);

struct Progress<J> {
    key: u64,
    job: J,
    is_done: bool,
}

impl<J> Default for Study<J> {
    fn default() -> Self {
        Self(Rc::default())
    }
}

impl<J> Clone for Study<J> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<J: Job> Study<J> {
    /// Takes the job for `key` a frame's worth further, and draws it. `begin` is handed the job that it replaces.
    /// While steps race by, `may_lag` can keep an older job going, or none would ever get anywhere.
    pub fn scene(
        &self,
        key: u64,
        moment: &Moment,
        may_lag: impl FnOnce(&J) -> bool,
        begin: impl FnOnce(Option<J>) -> J,
        draw: impl FnOnce(&J) -> Scene,
    ) -> Scene {
        let mut progress = match self.0.take() {
            Some(held) if held.key == key || (moment.racing && !held.is_done && may_lag(&held.job)) => held,
            held => Progress { key, job: begin(held.map(|held| held.job)), is_done: false },
        };
        let mut left: usize = if moment.racing { 2_000_000 } else { 6_000_000 };
        while left > 0 && !progress.is_done {
            match progress.job.go_on() {
                Some(work) => left = left.saturating_sub(work.max(1)),
                None => progress.is_done = true,
            }
        }
        let mut scene = draw(&progress.job);
        // While steps race by, the next frame comes by itself.
        scene.is_partial |= !progress.is_done && !moment.racing;
        self.0.replace(Some(progress));
        scene
    }
}

/// A key that changes when any of the numbers does.
pub fn key_of(numbers: impl IntoIterator<Item = f64>) -> u64 {
    numbers
        .into_iter()
        .fold(0, |key, number| (key.rotate_left(23) ^ number.to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}
