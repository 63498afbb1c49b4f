//! The perceptron rule: ΔW = η(d − o)X, with the threshold as weight 0 on the constant input −1.
//! It trains the output layer only. A hidden layer, if there is one, stays as it was placed.

use std::rc::Rc;

use chalknet_core::{
    Fields, Result,
    cycle::CycleWatch,
    data::{Data, require_each},
    matrix::{Matrix, dot, dot_magnitude},
    model::{Clock, Cost, Model, Setup, Status, Stop},
    number::cancel,
    sequence::Sequence,
    start::Numbers,
    trace::{Page, Stepped, Tracer},
};

use super::{
    layers::{self, PARTS},
    separability::Separability,
    settings::Settings,
    stops, working,
};
use crate::inequalities::Pace;

/// Earlier lines kept for the picture.
const GHOSTS: usize = 6;
/// Epochs of thrashing to watch before stopping a run that can never converge.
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
    /// The rows as the output layer gets them: the hidden outputs, or else the data themselves.
    pub seen: Rc<Data>,
    /// One row per unit: the threshold, then the weights. The hidden layer may have no units.
    pub hidden: Matrix,
    pub weights: Matrix,
    /// The weights before each of the last corrections, newest first. The first `corrections` are in use.
    pub ghosts: Vec<Matrix>,
    pub corrections: usize,
    pub sample: Option<usize>,
    pub hidden_nets: Vec<f64>,
    pub nets: Vec<f64>,
    pub outputs: Vec<f64>,
    pub has_just_moved: bool,
    pub ending: Option<Ending>,
    pub separability: Separability,
    sequence: Sequence,
    has_erred_this_epoch: bool,
    has_just_converged: bool,
    epochs_since_edit: u64,
    cycles: CycleWatch,
}

impl Model for Perceptron {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.sequence.take();
        (self.sample, self.has_just_moved) = (Some(sample), false);

        if self.has_hidden() {
            for (net, weights) in self.hidden_nets.iter_mut().zip(self.hidden.rows()) {
                *net = net_input(weights, self.data.inputs.row(sample));
            }
            trace.phase(|page| working::hidden(page, self, sample))?;
        }

        for (net, weights) in self.nets.iter_mut().zip(self.weights.rows()) {
            *net = net_input(weights, self.seen.inputs.row(sample));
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
        let [hidden, weights] = layers::read(&data, start, seed, earlier)?;
        let (units, seen) = (weights.height(), layers::seen_through(&hidden, &data, &settings));
        let same_shape = earlier.filter(|earlier| earlier.weights.width() == weights.width());
        let same_rows = earlier.filter(|earlier| Rc::ptr_eq(&earlier.seen, &seen) || earlier.seen == seen);
        let sequence = Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?;
        let mut cycles = CycleWatch::new(weights.values().len());
        if let Some(place) = sequence.place().filter(|_| sequence.is_between_epochs()) {
            cycles.visit(weights.values(), place);
        }
        Ok(Self {
            ghosts: same_shape.map_or_else(|| vec![weights.clone(); GHOSTS], |earlier| earlier.ghosts.clone()),
            corrections: same_shape.map_or(0, |earlier| earlier.corrections),
            sample: None,
            hidden_nets: vec![0.0; hidden.height()],
            nets: vec![0.0; units],
            outputs: vec![0.0; units],
            has_just_moved: false,
            ending: sequence.has_done(settings.max_epochs).then_some(Ending::Limit),
            separability: same_rows
                .map_or_else(|| Separability::of(seen.clone()), |earlier| earlier.separability.clone()),
            has_erred_this_epoch: !sequence.is_between_epochs(),
            has_just_converged: false,
            epochs_since_edit: 0,
            seen,
            hidden,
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
            _ if self.is_busy() => Status::Busy,
            Some(_) => Status::Stopped,
            None => Status::Ready,
        }
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.has_just_converged) {
            self.separability.offer(&self.seen, &self.weights);
        } else {
            self.separability.advance();
        }
        self.stop_if_hopeless();
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.filter(|_| !self.is_busy()).map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let weights = self.weights.values().len();
        Cost {
            // Checkpoints are spaced by the cost of a new model, which must therefore be that of a step.
            work: if self.is_busy() && self.separability.has_begun() { Pace::PIECE } else { self.step_work() },
            numbers: weights * (GHOSTS + 1)
                + self.hidden.values().len()
                + self.cycles.numbers_held()
                + self.data.rows(),
        }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.data.rows() <= MOST_ROWS_COUNTED_EACH_STEP || self.sequence.is_between_epochs() {
            values.push(self.wrong_rows().count() as f64);
        }
    }

    fn part(&self, name: &str) -> Numbers {
        let at = PARTS.iter().position(|part| *part == name).unwrap_or(0);
        layers::part([&self.weights, &self.hidden][at / 2], at % 2 == 0)
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let through = |layer: &Matrix, input: &[f64]| -> (Vec<f64>, Vec<f64>) {
            layer.rows().map(|weights| net_input(weights, input)).map(|net| (net, self.settings.output(net))).unzip()
        };
        let (hidden_nets, hidden_outputs) = through(&self.hidden, input);
        let (nets, outputs) = through(&self.weights, if self.has_hidden() { &hidden_outputs } else { input });
        if let Some(page) = page {
            working::probe(page, self, input, [&hidden_nets, &hidden_outputs], [&nets, &outputs]);
        }
        Ok(outputs)
    }
}

impl Perceptron {
    fn correct(&mut self, sample: usize) {
        self.ghosts.rotate_right(1);
        self.ghosts[0].values_mut().copy_from_slice(self.weights.values());
        for (unit, (target, output)) in self.data.targets.row(sample).iter().zip(&self.outputs).enumerate() {
            let inputs = [-1.0].iter().chain(self.seen.inputs.row(sample));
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
            (self.ending, self.has_just_converged) = (Some(Ending::Converged), true);
            return;
        }
        let period = self.sequence.place().and_then(|place| self.cycles.visit(self.weights.values(), place));
        let limit = self.sequence.has_done(self.settings.max_epochs).then_some(Ending::Limit);
        self.ending = period.map(Ending::Cycle).or(limit);
        if self.separability.verdict().is_none() {
            self.separability.allow(self.step_work() * self.data.rows() as u64 / 8);
        }
        self.stop_if_hopeless();
    }

    fn stop_if_hopeless(&mut self) {
        let is_time = self.ending.map_or(self.epochs_since_edit >= PATIENCE, |ending| ending == Ending::Limit);
        if is_time && self.separability.verdict() == Some(false) {
            self.ending = Some(Ending::Inseparable);
        }
    }

    #[inline]
    fn is_busy(&self) -> bool {
        self.separability.is_due(self.ending.is_some())
    }

    fn step_work(&self) -> u64 {
        40 + 3 * (self.weights.values().len() + self.hidden.values().len()) as u64
    }

    pub fn has_hidden(&self) -> bool {
        self.hidden.height() > 0
    }

    pub fn wrong_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.data.rows()).filter(|&row| {
            let outputs =
                self.weights.rows().map(|weights| self.settings.output(net_input(weights, self.seen.inputs.row(row))));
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
