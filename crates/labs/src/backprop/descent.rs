//! From the gradient to the change of a layer's weights: decay, momentum, and Adam's running means.

use chalknet_core::kernel::Pair;

use super::{
    network::{Layer, Lesson, Weights},
    settings::{Gradient, Penalty, Settings},
};

/// Kingma and Ba's constants β₁, β₂ and ε.
pub const BETAS: [f64; 2] = [0.9, 0.999];
pub const EPSILON: f64 = 1e-8;

/// Each of `rows` rows adds γW, or γ sgn W, to the gradient. Thresholds do not decay.
#[inline]
pub fn decay(settings: &Settings, layer: &Layer, rows: usize, descent: &mut Weights) {
    if settings.weight_decay == 0.0 {
        return;
    }
    let strength = settings.weight_decay * rows as f64;
    for (descent, weight) in descent.pairs_mut().iter_mut().zip(layer.link_pairs()) {
        let pull = if settings.penalty == Penalty::Squares { *weight } else { weight.to_array().map(sign).into() };
        *descent -= strength * pull;
    }
}

pub fn sign(weight: f64) -> f64 {
    f64::from(weight > 0.0) - f64::from(weight < 0.0)
}

/// What decay adds to the error of `rows` rows.
pub fn penalty(settings: &Settings, layers: &[Layer], rows: usize) -> f64 {
    if settings.weight_decay == 0.0 {
        return 0.0;
    }
    let cost = |weight: f64| if settings.penalty == Penalty::Squares { 0.5 * weight * weight } else { weight.abs() };
    let weights = layers.iter().flat_map(|layer| (0..layer.inputs).flat_map(|input| layer.weights.row(input)));
    settings.weight_decay * rows as f64 * weights.copied().map(cost).sum::<f64>()
}

/// What a batch's summed gradient is multiplied by.
pub fn share(settings: &Settings, rows: usize) -> f64 {
    if settings.gradient == Gradient::Mean { 1.0 / rows as f64 } else { 1.0 }
}

/// A mean that dies away would end among the subnormal numbers, which some processors are very slow with.
#[inline(always)]
fn flushed(mean: Pair) -> Pair {
    mean + 1e-200 - 1e-200
}

/// Turns the descent held in `changes` into ΔW = η·descent + α·(the previous ΔW).
#[inline]
pub fn with_momentum(lesson: &mut Lesson, rate: f64, momentum: f64) {
    for (change, previous) in lesson.changes.pairs_mut().iter_mut().zip(lesson.previous.pairs()) {
        *change = rate * *change + momentum * flushed(*previous);
    }
}

/// Holds the weights that may not learn. Returns whether every change is finite.
#[inline]
pub fn restrain(changes: &mut Weights, mask: Option<&Weights>) -> bool {
    if let Some(mask) = mask {
        changes.pairs_mut().iter_mut().zip(mask.pairs()).for_each(|(change, learns)| *change *= *learns);
    }
    changes.pairs().iter().fold(Pair::ZERO, |size, change| size + change.abs()).reduce_add().is_finite()
}

#[derive(Clone)]
pub struct Adam {
    pub steps: u64,
    /// β₁ and β₂ to the power of `steps`.
    pub powers: [f64; 2],
    pub layers: Vec<Moments>,
}

#[derive(Clone)]
pub struct Moments {
    pub descent: Weights,
    /// The running means of the descent and of its square, now and a step ago.
    pub means: [Weights; 2],
    pub previous: [Weights; 2],
}

impl Adam {
    pub fn new(layers: &[Layer]) -> Self {
        let blank = |layer: &Layer| {
            let two = || [(); 2].map(|()| layer.blank_weights());
            Moments { descent: layer.blank_weights(), means: two(), previous: two() }
        };
        Self { steps: 0, powers: [1.0; 2], layers: layers.iter().map(blank).collect() }
    }

    pub fn begin_step(&mut self) {
        self.steps += 1;
        self.powers = flushed(Pair::from(self.powers) * Pair::from(BETAS)).to_array();
    }

    /// What makes up for the means having begun at 0.
    pub fn corrections(&self) -> [f64; 2] {
        self.powers.map(|power| 1.0 / (1.0 - power))
    }

    /// Turns the summed descent held in `changes` into ΔW = η m̂ / (√q̂ + ε).
    pub fn steer(&mut self, layer: usize, changes: &mut Weights, share: f64, rate: f64) {
        let [fill, square_fill] = self.corrections();
        let Moments { descent, means, previous } = &mut self.layers[layer];
        std::mem::swap(means, previous);
        let [mean, square] = means;
        let before = previous[0].pairs().iter().zip(previous[1].pairs());
        let now = mean.pairs_mut().iter_mut().zip(square.pairs_mut()).zip(descent.pairs_mut());
        for ((change, ((mean, square), descent)), (old, old_square)) in
            changes.pairs_mut().iter_mut().zip(now).zip(before)
        {
            *descent = share * *change;
            *mean = BETAS[0] * flushed(*old) + (1.0 - BETAS[0]) * *descent;
            *square = BETAS[1] * flushed(*old_square) + (1.0 - BETAS[1]) * *descent * *descent;
            *change = rate * fill * *mean / ((square_fill * *square).sqrt() + EPSILON);
        }
    }
}
