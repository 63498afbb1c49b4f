//! The perceptron rule: ΔW = η(d − o)X, with the threshold as weight 0 on the constant input −1.

use std::rc::Rc;

use chalknet_core::{
    Fault, Fields, Result,
    cycle::CycleWatch,
    data::{Data, require_each},
    matrix::{Matrix, dot, dot_magnitude},
    model::{Clock, Cost, Model, Setup, Status, Stop},
    number::cancel,
    random::{Random, Stream, round_to},
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{overlap::Overlap, settings::Settings, stops, working};

const MOST_WEIGHTS: usize = 200_000;
/// Earlier lines kept for the picture.
const GHOSTS: usize = 6;
/// Epochs of thrashing to watch before asking whether any line exists.
const PATIENCE: u64 = 20;
/// With more rows than this, the wrong ones are counted once an epoch instead of once a step.
const MOST_ROWS_COUNTED_EACH_STEP: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Converged,
    /// The weights are back where they were this many epochs ago.
    Cycle(u64),
    Inseparable,
    Limit,
}

#[derive(Clone)]
pub struct Perceptron {
    pub settings: Settings,
    pub data: Rc<Data>,
    /// One row per unit: the threshold, then the weights.
    pub weights: Matrix,
    /// The weights before each of the last corrections, newest first. The first `corrections` are in use.
    pub ghosts: Vec<Matrix>,
    pub corrections: usize,
    pub sample: Option<usize>,
    pub nets: Vec<f64>,
    pub outputs: Vec<f64>,
    pub has_just_moved: bool,
    pub ending: Option<Ending>,
    pub overlap: Option<Rc<Overlap>>,
    sequence: Sequence,
    has_erred_this_epoch: bool,
    epochs_since_edit: u64,
    cycles: CycleWatch,
    is_overlap_due: bool,
}

impl Model for Perceptron {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.sequence.take();
        (self.sample, self.has_just_moved) = (Some(sample), false);

        for (net, weights) in self.nets.iter_mut().zip(self.weights.rows()) {
            *net = net_input(weights, self.data.inputs.row(sample));
        }
        trace.phase(|page| working::nets(page, self, sample))?;

        for (output, net) in self.outputs.iter_mut().zip(&self.nets) {
            *output = self.settings.output(*net);
        }
        trace.phase(|page| working::outputs(page, self, sample))?;

        if self.outputs != self.data.targets.row(sample) {
            self.correct(sample);
        }
        trace.phase(|page| working::correction(page, self, sample))?;

        if self.sequence.is_between_epochs() {
            self.end_epoch();
        }
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        data.require_targets()?;
        require_each(&data.targets, "data.targets", &settings.states.accepts(), |target| {
            settings.states.holds(target)
        })?;
        let (units, inputs) = (data.targets.width(), data.inputs.width());
        if units.saturating_mul(inputs) > MOST_WEIGHTS {
            return Err(Fault::new(
                "data",
                text!("needs more than {MOST_WEIGHTS} weights.", "所需的权值超过了 {MOST_WEIGHTS} 个。"),
            ));
        }
        let (given, thresholds) = (start.matrix("weights", units, inputs)?, start.vector("thresholds", units)?);
        let mut random = Random::new(seed, Stream::Weights);
        let weights = Matrix::from_fn(units, inputs + 1, |unit, column| {
            let otherwise =
                earlier.map_or(round_to(random.between(-1.0, 1.0), 2), |earlier| earlier.weights.row(unit)[column]);
            match column {
                0 => thresholds.as_ref().map_or(otherwise, |thresholds| thresholds[unit]),
                _ => given.as_ref().map_or(otherwise, |given| given.row(unit)[column - 1]),
            }
        });
        let sequence = Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?;
        let mut cycles = CycleWatch::new(weights.values().len());
        if let Some(place) = sequence.place().filter(|_| sequence.is_between_epochs()) {
            cycles.visit(weights.values(), place);
        }
        Ok(Self {
            ghosts: earlier.map_or_else(|| vec![weights.clone(); GHOSTS], |earlier| earlier.ghosts.clone()),
            corrections: earlier.map_or(0, |earlier| earlier.corrections),
            sample: None,
            nets: vec![0.0; units],
            outputs: vec![0.0; units],
            has_just_moved: false,
            ending: sequence.has_done(settings.max_epochs).then_some(Ending::Limit),
            overlap: None,
            has_erred_this_epoch: !sequence.is_between_epochs(),
            epochs_since_edit: 0,
            is_overlap_due: false,
            settings,
            data,
            weights,
            sequence,
            cycles,
        })
    }

    fn recode(from: &Settings, to: &Settings, data: &mut Data, _: &mut Fields) {
        from.states.recode(to.states, data.targets.values_mut());
    }

    fn status(&self) -> Status {
        match self.ending {
            _ if self.is_overlap_due => Status::Busy,
            Some(_) => Status::Stopped,
            None => Status::Ready,
        }
    }

    fn catch_up(&mut self) {
        self.is_overlap_due = false;
        self.overlap = Overlap::find(&self.data).map(Rc::new);
        if self.overlap.is_some() && !matches!(self.ending, Some(Ending::Cycle(_))) {
            self.ending = Some(Ending::Inseparable);
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let weights = self.weights.values().len();
        Cost {
            work: 40 + 3 * weights as u64,
            numbers: weights * (GHOSTS + 1) + self.cycles.numbers_held() + self.data.rows(),
        }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.data.rows() <= MOST_ROWS_COUNTED_EACH_STEP || self.sequence.is_between_epochs() {
            values.push(self.wrong_rows().count() as f64);
        }
    }

    fn part(&self, name: &str) -> Numbers {
        let weights = &self.weights;
        match name {
            "weights" => Numbers::Matrix(Matrix::from_fn(weights.height(), self.input_width(), |unit, input| {
                weights.row(unit)[input + 1]
            })),
            _ => Numbers::Vector(weights.rows().map(|row| row[0]).collect()),
        }
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let nets: Vec<f64> = self.weights.rows().map(|weights| net_input(weights, input)).collect();
        let outputs: Vec<f64> = nets.iter().map(|net| self.settings.output(*net)).collect();
        if let Some(page) = page {
            working::probe(page, self, input, &nets, &outputs);
        }
        Ok(outputs)
    }
}

impl Perceptron {
    fn correct(&mut self, sample: usize) {
        self.ghosts.rotate_right(1);
        self.ghosts[0].values_mut().copy_from_slice(self.weights.values());
        for (unit, (target, output)) in self.data.targets.row(sample).iter().zip(&self.outputs).enumerate() {
            let inputs = [-1.0].iter().chain(self.data.inputs.row(sample));
            for (weight, input) in self.weights.row_mut(unit).iter_mut().zip(inputs) {
                let change = self.settings.rate * (target - output) * input;
                *weight = cancel(*weight + change, change.abs());
            }
        }
        self.corrections += 1;
        (self.has_just_moved, self.has_erred_this_epoch) = (true, true);
    }

    fn end_epoch(&mut self) {
        self.epochs_since_edit += 1;
        // A typed order may leave rows out, so an epoch without mistakes proves nothing by itself.
        if !std::mem::take(&mut self.has_erred_this_epoch) && self.wrong_rows().next().is_none() {
            self.ending = Some(Ending::Converged);
            return;
        }
        let period = self.sequence.place().and_then(|place| self.cycles.visit(self.weights.values(), place));
        let limit = self.sequence.has_done(self.settings.max_epochs).then_some(Ending::Limit);
        self.ending = period.map(Ending::Cycle).or(limit);
        self.is_overlap_due = self.ending.is_some() || self.epochs_since_edit == PATIENCE;
    }

    pub fn wrong_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.data.rows()).filter(|&row| {
            let outputs =
                self.weights.rows().map(|weights| self.settings.output(net_input(weights, self.data.inputs.row(row))));
            !outputs.eq(self.data.targets.row(row).iter().copied())
        })
    }

    pub fn units(&self) -> usize {
        self.weights.height()
    }
}

/// net = WᵀX − T, where `weights` begins with T.
pub fn net_input(weights: &[f64], input: &[f64]) -> f64 {
    cancel(dot(&weights[1..], input) - weights[0], dot_magnitude(&weights[1..], input))
}
