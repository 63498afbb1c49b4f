//! Measures the error of the current weights over all the rows, a chunk at a time.

use chalknet_core::{data::Data, kernel::Block};

use super::{
    classes::Classes,
    network::{self, CHUNK, Layer, Signals},
    samples::Samples,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub error: f64,
    /// The largest |d − o|.
    pub worst: f64,
    pub right: usize,
    pub rows: usize,
}

#[derive(Clone)]
pub struct Survey {
    pub training: Score,
    pub test: Score,
    inputs: Block,
    signals: Vec<Signals>,
}

impl Survey {
    pub fn new(layers: &[Layer], data: &Data) -> Self {
        let rows = data.rows().min(CHUNK);
        let (inputs, signals) = (Block::zeros(rows, layers[0].inputs), network::blank_signals(layers, rows));
        Self { training: Score::default(), test: Score::default(), inputs, signals }
    }

    pub fn begin(&mut self) {
        (self.training, self.test) = Default::default();
    }

    /// The test error is scaled to the number of training rows, so that the two can be compared.
    pub fn curves(&self, has_test_curve: bool) -> impl Iterator<Item = f64> {
        let test = self.test.error * self.training.rows as f64 / self.test.rows as f64;
        [self.training.error].into_iter().chain(has_test_curve.then_some(test))
    }

    /// Scores one more chunk. Returns whether all the rows are scored.
    pub fn go_on(&mut self, layers: &[Layer], data: &Data, samples: &Samples, classes: &Classes) -> bool {
        let (score, rows) = match self.training.rows < samples.training.len() {
            true => (&mut self.training, &samples.training),
            false => (&mut self.test, &samples.test),
        };
        let rows = &rows[score.rows..rows.len().min(score.rows + CHUNK)];
        for (slot, row) in rows.iter().enumerate() {
            samples.load(data.inputs.row(*row), self.inputs.row_mut(slot));
        }
        let outputs = network::forward(layers, self.inputs.strided(), rows.len(), &mut self.signals);
        for (slot, row) in rows.iter().enumerate() {
            let (outputs, targets) = (outputs.row(slot), data.targets.row(*row));
            score.error += layers[layers.len() - 1].activation.error(targets, outputs);
            score.worst = targets
                .iter()
                .zip(outputs)
                .fold(score.worst, |worst, (d, o)| if (d - o).abs() > worst { (d - o).abs() } else { worst });
            score.right += usize::from(classes.agree(targets, outputs));
        }
        score.rows += rows.len();
        self.training.rows + self.test.rows == data.rows()
    }
}
