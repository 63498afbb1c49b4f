//! Signals forward and errors back, for the rows of one chunk.

use chalknet_core::{
    data::Data,
    kernel::Block,
    sequence::Sequence,
    trace::{Paused, Stepped, Tracer},
};

use super::{
    network::{self, CHUNK, Layer, Lesson, Signals, feeding},
    samples::Samples,
    survey::squared_error,
    working,
};

#[derive(Clone)]
pub struct Pass {
    pub rows: Vec<usize>,
    /// How many of `rows` are in use, and how many the whole batch has.
    pub count: usize,
    pub batch: usize,
    pub inputs: Block,
    pub signals: Vec<Signals>,
    pub lessons: Vec<Lesson>,
}

impl Pass {
    pub fn new(layers: &[Layer], rows: usize) -> Self {
        let lessons = layers.iter().enumerate().map(|(index, layer)| layer.blank_lesson(rows, index == 0)).collect();
        let (inputs, signals) = (Block::zeros(rows, layers[0].inputs), network::blank_signals(layers, rows));
        Self { rows: vec![0; rows], count: 0, batch: 0, inputs, signals, lessons }
    }

    /// Takes the next `wanted` rows, or a chunk of them.
    pub fn load(&mut self, sequence: &mut Sequence, wanted: usize, data: &Data, samples: &Samples) {
        self.count = wanted.min(CHUNK);
        for slot in 0..self.count {
            self.rows[slot] = samples.training[sequence.take()];
            samples.load(data.inputs.row(self.rows[slot]), self.inputs.row_mut(slot));
        }
    }

    /// Returns E over these rows.
    pub fn forward(
        &mut self,
        layers: &[Layer],
        data: &Data,
        samples: &Samples,
        trace: &mut impl Tracer,
    ) -> Result<f64, Paused> {
        let mut error = 0.0;
        for (index, layer) in layers.iter().enumerate() {
            let (below, rest) = self.signals.split_at_mut(index);
            layer.forward(feeding(self.inputs.strided(), below), self.count, &mut rest[0]);
            if index + 1 == layers.len() {
                error = (0..self.count)
                    .map(|slot| squared_error(data.targets.row(self.rows[slot]), rest[0].outputs.row(slot)))
                    .sum();
            }
            trace.phase(|page| working::forward(page, layers, self, data, samples, index))?;
        }
        Ok(error)
    }

    /// Every error signal, through the weights as they are before the update.
    pub fn backward(&mut self, layers: &[Layer], data: &Data, trace: &mut impl Tracer) -> Stepped {
        let (rows, last) = (self.count, layers.len() - 1);
        for ((layer, signals), lesson) in layers.iter().zip(&self.signals).zip(&mut self.lessons) {
            layer.transfer.transfer().derive(
                signals.nets.top(rows),
                signals.outputs.top(rows),
                lesson.slopes.top_mut(rows),
            );
        }
        trace.phase(|page| working::derivatives(page, layers, self))?;

        let Lesson { slopes, deltas, .. } = &mut self.lessons[last];
        for slot in 0..rows {
            let misses = data.targets.row(self.rows[slot]).iter().zip(self.signals[last].outputs.row(slot));
            for ((delta, slope), (target, output)) in deltas.row_mut(slot).iter_mut().zip(slopes.row(slot)).zip(misses)
            {
                *delta = (target - output) * slope;
            }
        }
        trace.phase(|page| working::output_deltas(page, layers, self, data))?;

        for layer in (0..last).rev() {
            let (below, above) = self.lessons.split_at_mut(layer + 1);
            layers[layer + 1].pass_back(&mut above[0], &mut below[layer], rows);
            trace.phase(|page| working::hidden_deltas(page, layers, self, layer))?;
        }
        Ok(())
    }

    /// Leaves −∂E/∂W over these rows in the layer's `changes`.
    pub fn descent(&mut self, layers: &[Layer], layer: usize) {
        let Lesson { deltas, changes, .. } = &mut self.lessons[layer];
        layers[layer].descent(feeding(self.inputs.strided(), &self.signals[..layer]), deltas, self.count, changes);
    }
}
