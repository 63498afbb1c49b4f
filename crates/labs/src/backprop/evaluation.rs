//! Answers to inputs, with no learning.

use chalknet_core::kernel::Block;

use super::{
    network::{self, CHUNK, Layer, Signals},
    samples::Samples,
};

pub struct Evaluator<'a> {
    pub layers: &'a [Layer],
    pub samples: &'a Samples,
    /// The length of an input, before features are derived from it.
    pub width: usize,
}

impl Evaluator<'_> {
    /// Passes inputs, laid end to end, through the network. `read` gets each chunk, its signals and its length.
    pub fn evaluate(&self, inputs: &[f64], mut read: impl FnMut(&Block, &[Signals], usize)) {
        let &Self { layers, samples, width } = self;
        let most = CHUNK.min(inputs.len() / width);
        let (mut loaded, mut signals) = (Block::zeros(most, layers[0].inputs), network::blank_signals(layers, most));
        for chunk in inputs.chunks(CHUNK * width) {
            chunk.chunks_exact(width).enumerate().for_each(|(slot, input)| samples.load(input, loaded.row_mut(slot)));
            network::forward(layers, loaded.strided(), chunk.len() / width, &mut signals);
            read(&loaded, &signals, chunk.len() / width);
        }
    }

    pub fn outputs(&self, inputs: &[f64]) -> Vec<f64> {
        let last = self.layers.len() - 1;
        let mut outputs = Vec::with_capacity(inputs.len() / self.width * self.layers[last].units);
        self.evaluate(inputs, |_, signals, rows| {
            (0..rows).for_each(|row| outputs.extend(signals[last].outputs.row(row).iter().copied()))
        });
        outputs
    }
}
