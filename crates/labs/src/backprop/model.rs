//! One update of back-propagation, in the order that a student writes it.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    kernel::Block,
    model::{Clock, Cost, Model, Setup, Status, Stop},
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{
    classes::Classes,
    network::{self, CHUNK, Layer, Signals},
    pass::Pass,
    rest::Rest,
    samples::{self, Samples},
    settings::{Gradient, Settings},
    starting,
    stops::{self, Ending},
    survey::Survey,
    working,
};

/// The run has diverged when a row's error is this many times what it could be at the start.
const BLOW_UP: f64 = 1e6;

#[derive(Clone)]
pub struct Backprop {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub samples: Rc<Samples>,
    pub classes: Classes,
    pub layers: Vec<Layer>,
    pub pass: Pass,
    pub rest: Option<Rest>,
    pub survey: Survey,
    pub scores: Scores,
    pub ending: Option<Ending>,
    /// The mean error of a row at the start.
    pub first_error: Option<f64>,
    /// The errors of this epoch's rows, each as it was presented.
    running_error: f64,
    sequence: Sequence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    Stale,
    Due,
    Current,
}

impl Model for Backprop {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        self.pass.batch = self.next_batch();
        self.pass.load(&mut self.sequence, self.pass.batch, &self.data, &self.samples);
        self.scores = Scores::Stale;
        let (layers, data) = (&self.layers, &self.data);
        let error = self.pass.forward(layers, data, &self.samples, trace)?;

        let rest = self.rest.as_mut().filter(|_| self.pass.batch > CHUNK);
        self.running_error += error + rest.as_ref().map_or(0.0, |rest| rest.error);
        if let Some(rest) = rest {
            std::mem::swap(&mut self.sequence, &mut rest.sequence);
        }
        if self.has_blown_up(error / self.pass.count as f64) {
            return self.diverge();
        }
        self.pass.backward(layers, data, trace)?;

        let share = if self.settings.gradient == Gradient::Mean { 1.0 / self.pass.batch as f64 } else { 1.0 };
        for layer in (0..self.layers.len()).rev() {
            let lesson = &mut self.pass.lessons[layer];
            std::mem::swap(&mut lesson.changes, &mut lesson.previous);
            self.pass.descent(&self.layers, layer);
            let lesson = &mut self.pass.lessons[layer];
            if let Some(rest) = self.rest.as_ref().filter(|_| self.pass.batch > CHUNK) {
                lesson.changes.add(&rest.descents[layer]);
            }
            if !lesson.scale_changes(self.settings.rate * share, self.settings.momentum).is_finite() {
                return self.diverge();
            }
            trace.phase(|page| working::changes(page, self, layer))?;

            self.layers[layer].update(&mut self.pass.lessons[layer]);
            trace.phase(|page| working::new_weights(page, self, layer))?;
        }

        if self.sequence.is_between_epochs() {
            self.end_epoch();
        }
        self.plan_rest();
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        data.require_targets()?;
        let output = earlier
            .map_or_else(|| samples::output_transfer(&settings, &data), |earlier| earlier.output_layer().transfer);
        samples::require_reachable(output, &data)?;
        let sizes = [&[data.inputs.width()], &settings.hidden[..], &[data.targets.width()]].concat();
        let transfers: Vec<_> = settings.hidden.iter().map(|_| settings.activation).chain([output]).collect();
        let layers = starting::layers(&sizes, &transfers, start, seed, earlier.map(|earlier| &earlier.layers[..]))?;

        let samples =
            Rc::new(Samples::new(&data, &settings, seed, earlier.map(|earlier| (&*earlier.samples, &*earlier.data))));
        let sequence =
            Sequence::new(&settings.order, samples.training.len(), seed, earlier.map(|earlier| &earlier.sequence));
        let sequence = sequence.map_err(|fault| match samples.test.len() {
            0 => fault,
            _ => Fault {
                problem: fault.problem.and(&text!("It counts the training rows only.", "顺序只对训练样本编号。")),
                ..fault
            },
        })?;
        let batch = settings.batch.0.min(samples.training.len());
        let mut pass = Pass::new(&layers, batch.min(CHUNK));
        let rest = (batch > CHUNK).then(|| Rest::new(&layers, &sequence));
        // Momentum goes on through an edit, unless the weights themselves were set.
        if let Some(earlier) = earlier.filter(|earlier| start.0.is_empty() && earlier.ending != Some(Ending::Diverged))
        {
            pass.lessons
                .iter_mut()
                .zip(&earlier.pass.lessons)
                .for_each(|(lesson, earlier)| lesson.changes = earlier.changes.clone());
        }
        let mut model = Self {
            classes: Classes::of(&data.targets, output),
            survey: Survey::new(&layers, &data),
            scores: Scores::Due,
            ending: sequence.has_done(settings.max_epochs).then_some(Ending::Limit),
            first_error: None,
            running_error: 0.0,
            settings,
            data,
            samples,
            layers,
            pass,
            rest,
            sequence,
        };
        model.plan_rest();
        Ok(model)
    }

    fn status(&self) -> Status {
        match self.ending {
            _ if self.scores == Scores::Due => Status::Busy,
            Some(_) => Status::Stopped,
            None if self.rest.as_ref().is_some_and(|rest| rest.left > 0) => Status::Busy,
            None => Status::Ready,
        }
    }

    fn catch_up(&mut self) {
        if self.scores == Scores::Due {
            self.go_on_surveying();
        } else if let Some(rest) = &mut self.rest {
            rest.go_on(&self.layers, &self.data, &self.samples);
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(self.settings.batch.0)
    }

    fn cost(&self) -> Cost {
        let (weights, forward) = (network::weight_count(&self.layers), network::forward_work(&self.layers));
        let work = match self.scores {
            Scores::Due => forward * self.data.rows().min(CHUNK),
            _ => 60 * self.layers.len() + weights + 2 * forward * self.pass.rows.len(),
        };
        let units: usize = self.layers.iter().map(|layer| layer.units).sum();
        let pass = 4 * weights + CHUNK * (2 * self.input_width() + 6 * units) + self.data.rows();
        Cost { work: work as u64, numbers: pass * if self.rest.is_some() { 2 } else { 1 } }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.scores == Scores::Current {
            values.extend(self.survey.curves(self.settings.test_share > 0.0));
        }
    }

    fn part(&self, name: &str) -> Numbers {
        let of_layer = |layer: &Layer| {
            if name == "weights" { Numbers::Matrix(layer.weight_matrix()) } else { Numbers::Vector(layer.thresholds()) }
        };
        Numbers::Layers(self.layers.iter().map(of_layer).collect())
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    fn probe(&self, input: &[f64], mut page: Option<&mut Page>) -> Result<Vec<f64>> {
        let mut outputs = Vec::new();
        self.evaluate(input, |inputs, signals, _| {
            outputs = signals[signals.len() - 1].outputs.row(0).to_vec();
            if let Some(page) = page.as_deref_mut() {
                working::probe(page, self, input, inputs, signals);
            }
        });
        Ok(outputs)
    }

    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let mut outputs = Vec::with_capacity(inputs.len() / self.input_width() * self.output_layer().units);
        self.evaluate(inputs, |_, signals, rows| {
            (0..rows).for_each(|row| outputs.extend(signals[signals.len() - 1].outputs.row(row).iter().copied()))
        });
        Ok(outputs)
    }
}

impl Backprop {
    pub fn output_layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    /// Passes inputs, laid end to end, through the network. `read` gets each chunk, its signals and its length.
    pub fn evaluate(&self, inputs: &[f64], mut read: impl FnMut(&Block, &[Signals], usize)) {
        let width = self.input_width();
        let most = CHUNK.min(inputs.len() / width);
        let (mut loaded, mut signals) = (Block::zeros(most, width), network::blank_signals(&self.layers, most));
        for chunk in inputs.chunks(CHUNK * width) {
            chunk
                .chunks_exact(width)
                .enumerate()
                .for_each(|(slot, input)| self.samples.load(input, loaded.row_mut(slot)));
            network::forward(&self.layers, loaded.strided(), chunk.len() / width, &mut signals);
            read(&loaded, &signals, chunk.len() / width);
        }
    }

    /// The last batch of an epoch takes whatever rows are left.
    fn next_batch(&self) -> usize {
        self.settings.batch.0.min(self.sequence.left_in_epoch())
    }

    fn plan_rest(&mut self) {
        let batch = self.next_batch();
        if let Some(rest) = self.rest.as_mut().filter(|_| batch > CHUNK) {
            rest.begin(&self.sequence, batch);
        }
    }

    fn has_blown_up(&self, mean_error: f64) -> bool {
        let usual =
            1.0 + self.first_error.unwrap_or(f64::INFINITY) + self.classes.high.powi(2) + self.classes.low.powi(2);
        !mean_error.is_finite() || mean_error > BLOW_UP * usual
    }

    fn diverge(&mut self) -> Stepped {
        self.ending = Some(Ending::Diverged);
        self.begin_survey();
        Ok(())
    }

    /// A survey costs up to half an epoch, so a long run or one with many rows has one only now and then, and whenever
    /// the running error says that the goal may be near.
    fn end_epoch(&mut self) {
        let epochs = self.sequence.epochs();
        let interval = match self.data.rows() {
            rows if rows <= CHUNK => 1,
            rows if rows <= 4 * CHUNK => 2,
            _ => 8,
        };
        let is_regular = epochs.is_power_of_two() || epochs.is_multiple_of(interval * (1 + epochs / 4096));
        if self.sequence.has_done(self.settings.max_epochs) {
            self.ending = Some(Ending::Limit);
        }
        if std::mem::take(&mut self.running_error) <= 2.0 * self.settings.error_goal
            || is_regular
            || self.ending.is_some()
        {
            self.begin_survey();
        }
    }

    fn begin_survey(&mut self) {
        self.scores = Scores::Due;
        self.survey.begin();
        if self.data.rows() <= CHUNK {
            self.go_on_surveying();
        }
    }

    fn go_on_surveying(&mut self) {
        if !self.survey.go_on(&self.layers, &self.data, &self.samples, &self.classes) {
            return;
        }
        self.scores = Scores::Current;
        let (error, rows) = (self.survey.training.error, self.survey.training.rows);
        if self.has_blown_up(error / rows as f64) {
            self.ending = Some(Ending::Diverged);
        } else if error < self.settings.error_goal && self.first_error.is_some() {
            self.ending = Some(Ending::Converged);
        }
        self.first_error.get_or_insert(error / rows as f64);
    }
}
