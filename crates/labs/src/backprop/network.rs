//! The arithmetic of one layer, for several rows at once.

use chalknet_core::{
    kernel::{Block, Pair, Strided, Transfer, multiply},
    matrix::Matrix,
};

use super::activation::{Activation, softmax};

/// The most rows that pass through the network together.
pub const CHUNK: usize = 64;

/// One number per weight: a row per input, then a row of biases (−T), with a column per unit.
pub type Weights = Block;

#[derive(Clone)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    pub activation: Activation,
    /// The steepness factor λ that a sigmoid's net is divided by.
    pub flattening: f64,
    pub weights: Weights,
}

/// A layer's forward pass, with a row per sample.
#[derive(Clone)]
pub struct Signals {
    pub nets: Block,
    pub outputs: Block,
}

/// A layer's backward pass, with a row per sample, and its update.
#[derive(Clone)]
pub struct Lesson {
    pub slopes: Block,
    pub deltas: Block,
    pub changes: Weights,
    /// The previous changes while the new ones are worked out; after that, the previous weights.
    pub previous: Weights,
    /// The weights with a row per unit, for passing errors back.
    turned: Block,
}

impl Layer {
    pub fn new(activation: Activation, weights: &Matrix, thresholds: &[f64]) -> Self {
        let (units, inputs) = (weights.height(), weights.width());
        let mut layer = Self { inputs, units, activation, flattening: 1.0, weights: Block::zeros(inputs + 1, units) };
        for (unit, threshold) in thresholds.iter().enumerate() {
            for (input, weight) in weights.row(unit).iter().chain(&[-threshold]).enumerate() {
                layer.weights.row_mut(input)[unit] = *weight;
            }
        }
        layer
    }

    #[inline]
    pub fn transfer(&self) -> Transfer {
        self.activation.transfer(self.flattening)
    }

    pub fn weight_matrix(&self) -> Matrix {
        Matrix::from_fn(self.units, self.inputs, |unit, input| self.weights.row(input)[unit])
    }

    pub fn thresholds(&self) -> Vec<f64> {
        self.weights.row(self.inputs).iter().map(|bias| 0.0 - bias).collect()
    }

    /// The weights without the biases.
    pub fn link_pairs(&self) -> &[Pair] {
        self.weights.top(self.inputs)
    }

    pub fn blank_weights(&self) -> Weights {
        Block::zeros(self.inputs + 1, self.units)
    }

    pub fn blank_signals(&self, rows: usize) -> Signals {
        Signals { nets: Block::zeros(rows, self.units), outputs: Block::zeros(rows, self.units) }
    }

    pub fn blank_lesson(&self, rows: usize, is_first: bool) -> Lesson {
        let Signals { nets: slopes, outputs: deltas } = self.blank_signals(rows);
        let turned = Block::zeros(if is_first { 0 } else { self.units }, self.inputs);
        Lesson { slopes, deltas, changes: self.blank_weights(), previous: self.blank_weights(), turned }
    }

    /// net = WᵀX − T, and o = f(net).
    pub fn forward(&self, inputs: Strided, rows: usize, signals: &mut Signals) {
        let biases = &self.weights.pairs()[self.inputs * self.weights.pairs_per_row()..];
        multiply::<false>(inputs, &self.weights, self.inputs, Some(biases), signals.nets.top_mut(rows));
        self.transfer().apply(signals.nets.top(rows), signals.outputs.top_mut(rows));
        if self.activation == Activation::Softmax {
            (0..rows).for_each(|row| softmax(signals.outputs.row_mut(row)));
        }
    }

    /// δⱼ = (Σₖ δₖ wⱼₖ) f′(netⱼ), for the layer `below` this one.
    pub fn pass_back(&self, lesson: &mut Lesson, below: &mut Lesson, rows: usize) {
        lesson.turned.transpose_from(&self.weights);
        multiply::<false>(lesson.deltas.strided(), &lesson.turned, self.units, None, below.deltas.top_mut(rows));
        below.deltas.top_mut(rows).iter_mut().zip(below.slopes.top(rows)).for_each(|(delta, slope)| *delta *= *slope);
    }

    /// Σₚ δₚXₚ, which is −∂E/∂W.
    pub fn descent(&self, inputs: Strided, deltas: &Block, rows: usize, descent: &mut Weights) {
        let (weights, biases) = descent.pairs_mut().split_at_mut(self.inputs * deltas.pairs_per_row());
        multiply::<true>(inputs, deltas, rows, None, weights);
        for (column, bias) in biases.iter_mut().enumerate() {
            *bias = (0..rows).fold(Pair::ZERO, |sum, row| sum + deltas.pairs()[row * deltas.pairs_per_row() + column]);
        }
    }

    /// W′ = W + ΔW.
    pub fn update(&mut self, lesson: &mut Lesson) {
        std::mem::swap(&mut self.weights, &mut lesson.previous);
        let terms = lesson.previous.pairs().iter().zip(lesson.changes.pairs());
        self.weights.pairs_mut().iter_mut().zip(terms).for_each(|(new, (old, change))| *new = *old + *change);
    }
}

/// What feeds a layer: the network's inputs, or the outputs of the last of the layers `below`.
pub fn feeding<'a>(inputs: Strided<'a>, below: &'a [Signals]) -> Strided<'a> {
    below.last().map_or(inputs, |below| below.outputs.strided())
}

/// Passes `rows` rows through every layer, and returns the outputs of the last.
pub fn forward<'a>(layers: &[Layer], inputs: Strided, rows: usize, signals: &'a mut [Signals]) -> &'a Block {
    for (index, layer) in layers.iter().enumerate() {
        let (below, rest) = signals.split_at_mut(index);
        layer.forward(feeding(inputs, below), rows, &mut rest[0]);
    }
    &signals[layers.len() - 1].outputs
}

pub fn copy_weights(to: &mut [Layer], from: &[Layer]) {
    for (to, from) in to.iter_mut().zip(from) {
        to.weights.copy_from(&from.weights);
        to.flattening = from.flattening;
    }
}

pub fn blank_signals(layers: &[Layer], rows: usize) -> Vec<Signals> {
    layers.iter().map(|layer| layer.blank_signals(rows)).collect()
}

pub fn weight_count(layers: &[Layer]) -> usize {
    layers.iter().map(|layer| (layer.inputs + 1) * layer.units).sum()
}

/// Roughly how many nanoseconds the forward pass of one row takes.
pub fn forward_work(layers: &[Layer]) -> usize {
    weight_count(layers) / 6 + layers.iter().map(|layer| 4 + 4 * layer.units).sum::<usize>()
}
