//! Signals forward and errors back, for the rows of one chunk.

use chalknet_core::{data::Data, kernel::Block};

use super::{
    network::{self, CHUNK, Layer, Lesson, Signals, feeding},
    samples::Samples,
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

    /// Takes a chunk of the `wanted` rows. `take` gives the place among the training rows for each slot.
    #[inline]
    pub fn load(&mut self, wanted: usize, data: &Data, samples: &Samples, mut take: impl FnMut(usize) -> usize) {
        (self.count, self.batch) = (wanted.min(CHUNK), wanted);
        for slot in 0..self.count {
            self.rows[slot] = samples.training[take(slot)];
            samples.load(data.inputs.row(self.rows[slot]), self.inputs.row_mut(slot));
        }
    }

    /// Every net, output and derivative. Returns E over these rows.
    pub fn forward(&mut self, layers: &[Layer], data: &Data) -> f64 {
        let (rows, last) = (self.count, layers.len() - 1);
        network::forward(layers, self.inputs.strided(), rows, &mut self.signals);
        for ((layer, signals), lesson) in layers.iter().zip(&self.signals).zip(&mut self.lessons) {
            layer.transfer().derive(signals.nets.top(rows), signals.outputs.top(rows), lesson.slopes.top_mut(rows));
        }
        let outputs = &self.signals[last].outputs;
        (0..rows).map(|slot| layers[last].activation.error(data.targets.row(self.rows[slot]), outputs.row(slot))).sum()
    }

    /// Every error signal, through the weights as they are before the update.
    pub fn backward(&mut self, layers: &[Layer], data: &Data) {
        let last = layers.len() - 1;
        let Lesson { slopes, deltas, .. } = &mut self.lessons[last];
        for slot in 0..self.count {
            let misses = data.targets.row(self.rows[slot]).iter().zip(self.signals[last].outputs.row(slot));
            for ((delta, slope), (target, output)) in deltas.row_mut(slot).iter_mut().zip(slopes.row(slot)).zip(misses)
            {
                *delta = (target - output) * slope;
            }
        }
        self.pass_back(layers);
    }

    /// In place of the error signals, the derivative of one `output` by every unit's net.
    pub fn sensitivities(&mut self, layers: &[Layer], output: usize) {
        let Lesson { slopes, deltas, .. } = &mut self.lessons[layers.len() - 1];
        deltas.clear();
        (0..self.count).for_each(|slot| deltas.row_mut(slot)[output] = slopes.row(slot)[output]);
        self.pass_back(layers);
    }

    fn pass_back(&mut self, layers: &[Layer]) {
        for layer in (1..layers.len()).rev() {
            let (below, above) = self.lessons.split_at_mut(layer);
            layers[layer].pass_back(&mut above[0], &mut below[layer - 1], self.count);
        }
    }

    /// Leaves −∂E/∂W over these rows in the layer's `changes`.
    pub fn descent(&mut self, layers: &[Layer], layer: usize) {
        let Lesson { deltas, changes, .. } = &mut self.lessons[layer];
        layers[layer].descent(feeding(self.inputs.strided(), &self.signals[..layer]), deltas, self.count, changes);
    }

    pub fn inputs_of(&self, layer: usize, slot: usize) -> &[f64] {
        layer.checked_sub(1).map_or(&self.inputs, |below| &self.signals[below].outputs).row(slot)
    }
}
