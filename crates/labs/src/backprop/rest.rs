//! The rows of a large batch beyond its first chunk. They are worked through between steps, a chunk at a time.

use chalknet_core::{data::Data, kernel::Block, sequence::Sequence};

use super::{
    network::{CHUNK, Layer, Weights},
    pass::Pass,
    samples::Samples,
};

#[derive(Clone)]
pub struct Rest {
    /// Runs ahead of the model's own sequence, past the first chunk.
    pub sequence: Sequence,
    pub left: usize,
    /// E and −∂E/∂W over the rows done.
    pub error: f64,
    pub descents: Vec<Weights>,
    pass: Pass,
}

impl Rest {
    pub fn new(layers: &[Layer], sequence: &Sequence) -> Self {
        let descents = layers.iter().map(Layer::blank_weights).collect();
        Self { sequence: sequence.clone(), left: 0, error: 0.0, descents, pass: Pass::new(layers, CHUNK) }
    }

    pub fn begin(&mut self, sequence: &Sequence, batch: usize) {
        self.sequence.follow(sequence, CHUNK);
        (self.left, self.error) = (batch - CHUNK, 0.0);
        self.descents.iter_mut().for_each(Block::clear);
    }

    pub fn go_on(&mut self, layers: &[Layer], data: &Data, samples: &Samples) {
        let pass = &mut self.pass;
        pass.load(self.left, data, samples, |_| self.sequence.take());
        self.left -= pass.count;
        self.error += pass.forward(layers, data);
        pass.backward(layers, data);
        for (layer, descent) in self.descents.iter_mut().enumerate() {
            pass.descent(layers, layer);
            descent.add(&pass.lessons[layer].changes);
        }
    }
}
