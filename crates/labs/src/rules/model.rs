//! The general learning rule, ΔW = η·r·X, and the learning signal r of each of the seven.

use std::{cell::OnceCell, ops::Range, rc::Rc};

use chalknet_core::{
    Fields, Result,
    data::Data,
    kernel::Transfer,
    matrix::{Matrix, dot, dot_magnitude, largest_size, length, winner},
    model::{Clock, Cost, Model, Setup, Status, Stop},
    number::{LARGEST, cancel},
    sequence::{Order, Sequence},
    start::Numbers,
    trace::{Page, Stepped, Tracer},
    trail::Trail,
};

use super::{
    bowl::Bowl,
    settings::{Curve, MOST_UNITS, Rule, Settings},
    starting,
    stops::{self, Ending, Rest},
    working,
};

/// The path of this many weights is kept, and the length of this many units is charted.
pub const MOST_TRAILS: usize = 32;
pub const MOST_CURVES: usize = 8;
/// If E takes more multiplications than this, it is measured once an epoch instead of once a step.
const MOST_WORK_EACH_STEP: usize = 512;

#[derive(Clone)]
pub struct Layer {
    pub settings: Settings,
    pub data: Rc<Data>,
    transfer: Transfer,
    /// Each row with x₀ in front: −1, or 0 where there is no threshold.
    pub inputs: Rc<Matrix>,
    /// One row per unit: the threshold, then the weights.
    pub weights: Matrix,
    /// The weights where the path began, and before the last update.
    pub origin: Matrix,
    pub before: Matrix,
    /// The rows of the current step. The next three hold one row for each, and one column per unit.
    pub presented: Range<usize>,
    pub nets: Matrix,
    pub outputs: Matrix,
    pub signals: Matrix,
    /// ΔW before it is multiplied by η.
    pub pulls: Matrix,
    pub has_just_moved: bool,
    pub trails: Vec<Trail<1>>,
    bowl: Rc<OnceCell<Bowl>>,
    sequence: Sequence,
    rest: Rest,
    ending: Option<Ending>,
}

impl Model for Layer {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        self.present();
        for (slot, row) in self.presented.clone().enumerate() {
            net_inputs(&self.weights, self.inputs.row(row), self.nets.row_mut(slot));
        }
        trace.phase(|page| working::nets(page, self))?;

        for slot in 0..self.presented.len() {
            respond(self.settings.rule, self.transfer, self.nets.row(slot), self.outputs.row_mut(slot));
        }
        trace.phase(|page| working::outputs(page, self))?;

        for (slot, row) in self.presented.clone().enumerate() {
            for unit in 0..self.units() {
                let (net, output) = (self.nets.row(slot)[unit], self.outputs.row(slot)[unit]);
                self.signals.row_mut(slot)[unit] = self.signal(net, output, || self.data.targets.row(row)[unit]);
            }
        }
        trace.phase(|page| working::signals(page, self))?;

        self.adjust();
        trace.phase(|page| working::update(page, self))?;

        self.rest.note(largest_size(self.pulls.values()));
        self.ending = self.find_ending();
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        starting::check(&settings, &data)?;
        let weights = starting::weights(&settings, &data, start, seed, earlier.map(|earlier| &earlier.weights))?;
        let order = if settings.is_batch() { &Order::Listed } else { &settings.order };
        let sequence = Sequence::new(order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?;
        let batch = if settings.is_batch() { data.rows() } else { 1 };
        let round = if let Order::Typed(typed) = order { typed.len() } else { data.rows() / batch };
        let (origin, trails) = match earlier.filter(|earlier| earlier.weights == weights) {
            Some(earlier) => (earlier.origin.clone(), earlier.trails.clone()),
            None => (weights.clone(), weights.values().iter().take(MOST_TRAILS).map(|at| Trail::new([*at])).collect()),
        };
        let per_unit = Matrix::from_fn(batch, weights.height(), |_, _| 0.0);
        let mut layer = Self {
            transfer: settings.transfer(),
            inputs: Rc::new(starting::extended(&settings, &data.inputs)),
            before: weights.clone(),
            presented: 0..0,
            nets: per_unit.clone(),
            outputs: per_unit.clone(),
            signals: per_unit,
            pulls: weights.clone(),
            has_just_moved: false,
            bowl: Rc::default(),
            rest: Rest::new(round),
            ending: None,
            settings,
            data,
            weights,
            origin,
            trails,
            sequence,
        };
        layer.ending = layer.find_ending();
        Ok(layer)
    }

    fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
        starting::recode(from, to, data, start);
    }

    fn status(&self) -> Status {
        if self.ending.is_some() { Status::Stopped } else { Status::Ready }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(self.nets.height())
    }

    fn cost(&self) -> Cost {
        let (weights, units) = (self.weights.values().len(), self.units());
        let measured = match self.charts_error() {
            true if self.is_measured_each_step() => self.data.rows(),
            true => self.nets.height(),
            false => 0,
        };
        Cost {
            work: (40 + 6 * weights + (2 * self.nets.height() + measured) * (2 * weights + 12 * units)) as u64,
            numbers: 4 * weights
                + 3 * self.nets.values().len()
                + self.trails.len() * Trail::<1>::NUMBERS_HELD
                + self.data.rows(),
        }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if !self.charts_error() {
            values.extend(self.weights.rows().take(MOST_CURVES).map(length));
        } else if self.is_measured_each_step() || self.sequence.is_between_epochs() {
            values.push(self.error());
        }
    }

    fn part(&self, name: &str) -> Numbers {
        match name {
            "weights" => Numbers::Matrix(Matrix::from_fn(self.units(), self.input_width(), |unit, input| {
                self.weights.row(unit)[input + 1]
            })),
            _ if self.settings.has_threshold() => Numbers::Vector(column(&self.weights, 0)),
            _ => Numbers::Absent,
        }
    }

    fn introduce(&self, page: &mut Page) {
        super::introduction::write(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let input = [&self.inputs.row(0)[..1], input].concat();
        let (mut nets, mut outputs) = (vec![0.0; self.units()], vec![0.0; self.units()]);
        net_inputs(&self.weights, &input, &mut nets);
        respond(self.settings.rule, self.transfer, &nets, &mut outputs);
        if let Some(page) = page {
            working::probe(page, self, &input, &nets, &outputs);
        }
        Ok(outputs)
    }
}

impl Layer {
    /// The learning signal r, which is all that tells the first five rules apart.
    #[inline]
    fn signal(&self, net: f64, output: f64, target: impl Fn() -> f64) -> f64 {
        match self.settings.rule {
            Rule::Hebb | Rule::WinnerTakeAll => output,
            Rule::Perceptron | Rule::WidrowHoff => target() - output,
            Rule::Delta => (target() - output) * self.transfer.slope_at(net),
            // An outstar's signal is d − w, and each weight subtracts itself in `adjust`.
            Rule::Correlation | Rule::Outstar => target(),
        }
    }

    fn adjust(&mut self) {
        self.pulls.values_mut().fill(0.0);
        for (slot, row) in self.presented.clone().enumerate() {
            for (unit, &signal) in self.signals.row(slot).iter().enumerate() {
                let terms = self.pulls.row_mut(unit).iter_mut().zip(self.weights.row(unit)).zip(self.inputs.row(row));
                match self.settings.rule {
                    Rule::WinnerTakeAll => terms.for_each(|((pull, weight), input)| *pull += signal * (input - weight)),
                    Rule::Outstar => terms.for_each(|((pull, weight), input)| *pull += (signal - weight) * input),
                    _ => terms.for_each(|((pull, _), input)| *pull += signal * input),
                }
            }
        }
        self.before.values_mut().copy_from_slice(self.weights.values());
        for (weight, pull) in self.weights.values_mut().iter_mut().zip(self.pulls.values()) {
            let change = self.settings.rate * pull;
            *weight = cancel(*weight + change, change.abs());
        }
        self.trails.iter_mut().zip(self.weights.values()).for_each(|(trail, weight)| trail.push([*weight]));
        self.has_just_moved = true;
    }

    fn present(&mut self) {
        let first = self.sequence.take();
        self.presented = first..first + self.nets.height();
        for _ in 1..self.presented.len() {
            self.sequence.take();
        }
        self.has_just_moved = false;
    }

    fn find_ending(&self) -> Option<Ending> {
        if largest_size(self.weights.values()) > LARGEST {
            return Some(Ending::Diverged);
        }
        let is_at_rest = self.sequence.is_between_epochs() && self.rest.has_come();
        is_at_rest.then_some(Ending::Rest).or(self.sequence.has_done(self.settings.max_epochs).then_some(Ending::Limit))
    }

    fn is_measured_each_step(&self) -> bool {
        self.data.rows() * self.weights.values().len() <= MOST_WORK_EACH_STEP
    }

    pub fn units(&self) -> usize {
        self.weights.height()
    }

    /// The first column of the weights that is in use.
    pub fn first(&self) -> usize {
        usize::from(!self.settings.has_threshold())
    }

    pub fn winner_of(&self, row: usize) -> usize {
        let nets = &mut [0.0; MOST_UNITS][..self.units()];
        net_inputs(&self.weights, self.inputs.row(row), nets);
        winner(nets)
    }

    pub fn has_error(&self) -> bool {
        self.data.targets.width() > 0 && self.settings.rule != Rule::WinnerTakeAll
    }

    pub fn charts_error(&self) -> bool {
        self.has_error() && self.settings.curve == Curve::Error
    }

    /// E = ½Σ(d − o)² over all rows and units.
    pub fn error(&self) -> f64 {
        self.weights.rows().enumerate().map(|(unit, weights)| self.error_of(unit, weights)).sum()
    }

    pub fn error_of(&self, unit: usize, weights: &[f64]) -> f64 {
        let rows = self.inputs.rows().zip(self.data.targets.rows());
        let misses = rows.map(|(input, targets)| targets[unit] - self.transfer.at(net_input(weights, input)));
        misses.map(|miss| miss * miss).sum::<f64>() / 2.0
    }

    /// Only Widrow–Hoff descends a bowl. It is surveyed when it is first looked at.
    pub fn bowl(&self) -> Option<&Bowl> {
        (self.settings.rule == Rule::WidrowHoff).then(|| self.bowl.get_or_init(|| Bowl::survey(self)))
    }
}

#[inline]
fn net_input(weights: &[f64], input: &[f64]) -> f64 {
    cancel(dot(weights, input), dot_magnitude(weights, input))
}

#[inline]
fn net_inputs(weights: &Matrix, input: &[f64], nets: &mut [f64]) {
    nets.iter_mut().zip(weights.rows()).for_each(|(net, weights)| *net = net_input(weights, input));
}

#[inline]
fn respond(rule: Rule, transfer: Transfer, nets: &[f64], outputs: &mut [f64]) {
    if rule == Rule::WinnerTakeAll {
        outputs.fill(0.0);
        outputs[winner(nets)] = 1.0;
    } else {
        outputs.iter_mut().zip(nets).for_each(|(output, net)| *output = transfer.at(*net));
    }
}

pub fn column(matrix: &Matrix, column: usize) -> Vec<f64> {
    matrix.rows().map(|row| row[column]).collect()
}
