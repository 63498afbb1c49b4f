//! The unit: o = f(Σ wᵢxᵢ − T), at once, after delays, or through a potential that leaks.

use std::{ops::Range, rc::Rc};

use chalknet_core::{
    Fault, Fields, Result,
    data::Data,
    kernel::Transfer,
    matrix::{Matrix, dot, dot_magnitude},
    model::{Clock, Cost, Model, Setup, Status, Stop},
    number::cancel,
    random::{Random, Stream},
    sequence::{Order, Sequence},
    start::Numbers,
    text,
    trace::{Page, Silent, Stepped, Tracer},
};

use super::{
    parameters::Parameters,
    rows,
    settings::{Function, Settings, Timing},
    stops, working,
};

const MOST_INPUTS: usize = 64;
const MOST_ROWS: usize = 10_000;
/// Inputs beyond these are added as one term.
pub const MOST_SINGLE_TERMS: usize = 5;

/// What one tick did: the net input during it, the potential that it began `from`, and the output at its end.
#[derive(Clone, Copy, Default)]
pub struct Tick {
    pub net: f64,
    pub from: f64,
    pub output: f64,
}

/// The draws of a stochastic unit since it was last changed.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub trials: f64,
    pub fired: f64,
    /// The sum of the probabilities.
    pub expected: f64,
}

#[derive(Clone)]
pub struct Neuron {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub parameters: Parameters,
    pub transfer: Transfer,
    /// The row presented last, or the first before any is. In time, it is the tick t.
    pub row: usize,
    /// The inputs as they reach the unit.
    pub arriving: Vec<f64>,
    /// The weighted sum before any term, and after each.
    pub sums: Vec<f64>,
    pub net: f64,
    pub potential: f64,
    /// Absent until a step has given one, unless it follows from the row alone.
    pub output: Option<f64>,
    pub history: Vec<Tick>,
    pub tallies: Vec<Tally>,
    pub total: Tally,
    pub has_begun: bool,
    sequence: Sequence,
    random: Random,
}

impl Neuron {
    fn present(&mut self, row: usize, trace: &mut impl Tracer) -> Stepped {
        self.add_up(row, trace)?;

        let from = self.potential;
        if self.settings.timing == Timing::Leaky {
            self.potential = self.relax(from, self.net, self.settings.tick);
            trace.phase(|page| working::potential(page, self, from))?;
        }

        let value = self.transfer.at(self.argument());
        let draw = self.settings.is_stochastic().then(|| self.random.between(0.0, 1.0));
        let output = draw.map_or(value, |draw| f64::from(draw < value));
        self.output = Some(output);
        if self.settings.is_in_time() {
            self.history.push(Tick { net: self.net, from, output });
        } else if let Some(tally) = self.tallies.get_mut(row) {
            for tally in [tally, &mut self.total] {
                *tally =
                    Tally { trials: tally.trials + 1.0, fired: tally.fired + output, expected: tally.expected + value };
            }
        }
        trace.phase(|page| working::output(page, self, value, draw, output))
    }

    fn add_up(&mut self, row: usize, trace: &mut impl Tracer) -> Stepped {
        self.row = row;
        for input in 0..self.arriving.len() {
            self.arriving[input] = self.arrival(row, input);
        }
        for term in 0..self.terms() {
            self.sums[term + 1] = self.sums[term] + self.term(term);
            trace.phase(|page| working::term(page, self, term))?;
        }
        let magnitude = dot_magnitude(&self.parameters.weights, &self.arriving);
        self.net = cancel(self.sums[self.terms()] - self.parameters.threshold, magnitude);
        trace.phase(|page| working::net(page, self))
    }

    /// xᵢ(t − τᵢ). Every input is 0 before the first tick.
    pub fn arrival(&self, row: usize, input: usize) -> f64 {
        let delay = if self.settings.timing == Timing::Delayed { self.parameters.delays[input] as usize } else { 0 };
        row.checked_sub(delay).map_or(0.0, |row| self.data.inputs.row(row)[input])
    }

    /// Solves τ du/dt = −u + net over a `time` in which net is held, so no tick is too long.
    pub fn relax(&self, potential: f64, net: f64, time: f64) -> f64 {
        net + (potential - net) * libm::exp(-time / self.settings.time_constant)
    }

    /// What the transfer function is applied to.
    pub fn argument(&self) -> f64 {
        if self.settings.timing == Timing::Leaky { self.potential } else { self.net }
    }

    pub fn terms(&self) -> usize {
        self.sums.len() - 1
    }

    pub fn inputs_of(&self, term: usize) -> Range<usize> {
        term..if term < MOST_SINGLE_TERMS { term + 1 } else { self.arriving.len() }
    }

    pub fn term(&self, term: usize) -> f64 {
        dot(&self.parameters.weights[self.inputs_of(term)], &self.arriving[self.inputs_of(term)])
    }

    pub fn net_of(&self, input: &[f64]) -> f64 {
        let Parameters { weights, threshold, .. } = &self.parameters;
        cancel(dot(weights, input) - threshold, dot_magnitude(weights, input))
    }

    /// The ticks so far, and then those to come.
    pub fn forecast(&self) -> Vec<Tick> {
        let mut later = self.clone();
        let _ = (self.history.len()..self.data.rows()).try_for_each(|row| later.present(row, &mut Silent));
        later.history
    }
}

impl Model for Neuron {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let row = self.sequence.take();
        self.has_begun = true;
        if self.settings.is_in_time() {
            // A clone has no spare room, and a removed row can bring a tick round again.
            self.history.truncate(row);
            self.history.reserve_exact(self.data.rows() - self.history.len());
        }
        self.present(row, trace)
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        check(&data)?;
        let (rows, inputs) = (data.rows(), data.inputs.width());
        let parameters = Parameters::new(start, inputs, seed, earlier.map(|earlier| &earlier.parameters))?;
        let (transfer, potential) = (parameters.transfer(&settings), start.vector("potentials", 1)?);
        let same = earlier.filter(|earlier| {
            earlier.transfer == transfer && earlier.parameters == parameters && earlier.data.inputs == data.inputs
        });
        let tallied = if settings.is_stochastic() && !settings.is_in_time() { rows } else { 0 };
        let mut neuron = Self {
            row: 0,
            arriving: vec![0.0; inputs],
            sums: vec![0.0; inputs.min(MOST_SINGLE_TERMS + 1) + 1],
            net: 0.0,
            potential: potential.map_or(earlier.map_or(0.0, |earlier| earlier.potential), |given| given[0]),
            output: None,
            history: earlier.map_or_else(Vec::new, |earlier| earlier.history.iter().take(rows).copied().collect()),
            tallies: same.map_or_else(|| vec![Tally::default(); tallied], |same| same.tallies.clone()),
            total: same.map(|same| same.total).unwrap_or_default(),
            has_begun: earlier.is_some_and(|earlier| earlier.has_begun),
            sequence: Sequence::new(&Order::Listed, rows, seed, earlier.map(|earlier| &earlier.sequence))?,
            random: earlier.map_or_else(|| Random::new(seed, Stream::Order), |earlier| earlier.random.clone()),
            settings,
            data,
            parameters,
            transfer,
        };
        let _ = neuron.add_up(earlier.map_or(0, |earlier| earlier.row.min(rows - 1)), &mut Silent);
        if !neuron.settings.is_in_time() && !neuron.settings.is_stochastic() {
            neuron.output = Some(transfer.at(neuron.net));
        }
        Ok(neuron)
    }

    fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
        rows::recode(from, to, data, start);
    }

    fn status(&self) -> Status {
        let passes = if self.settings.is_in_time() { 1 } else { self.settings.max_epochs };
        if self.sequence.has_done(passes) { Status::Stopped } else { Status::Ready }
    }

    fn stop(&self) -> Option<Stop> {
        (self.status() == Status::Stopped).then(|| stops::explain(self))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let inputs = self.arriving.len();
        Cost { work: 60 + 5 * inputs as u64, numbers: 3 * inputs + 5 * self.data.rows() }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        let Tally { trials, fired, expected } = self.total;
        if self.settings.timing == Timing::Leaky {
            values.push(self.potential);
        } else if trials > 0.0 {
            values.extend([fired / trials, expected / trials]);
        } else if self.has_begun {
            values.extend(self.output);
        }
    }

    fn part(&self, name: &str) -> Numbers {
        let (Parameters { weights, threshold, delays, levels, sigmoid }, settings) = (&self.parameters, &self.settings);
        match name {
            "weights" => Numbers::Matrix(Matrix::new(1, weights.len(), weights.clone())),
            "thresholds" => Numbers::Vector(vec![*threshold]),
            "levels" if settings.has_levels() => Numbers::Vector(levels.to_vec()),
            "sigmoid" if settings.activation == Function::Sigmoid => Numbers::Vector(sigmoid.to_vec()),
            "delays" if settings.timing == Timing::Delayed => Numbers::Vector(delays.clone()),
            "potentials" if settings.timing == Timing::Leaky => Numbers::Vector(vec![self.potential]),
            _ => Numbers::Absent,
        }
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.arriving.len()
    }

    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let net = self.net_of(input);
        let value = self.transfer.at(net);
        if let Some(page) = page {
            working::probe(page, self, input, net, value);
        }
        Ok(vec![value])
    }
}

fn check(data: &Data) -> Result<()> {
    data.require_inputs()?;
    if data.targets.width() > 0 {
        let problem = text!(
            "must be left out, because this unit does not learn. The setting gate names the outputs wanted.",
            "应当省略，因为这个神经元不学习。期望输出由参数 gate 指定。"
        );
        return Err(Fault::new("data.targets", problem));
    }
    if data.rows() > MOST_ROWS || data.inputs.width() > MOST_INPUTS {
        let problem = text!(
            "may have at most {MOST_ROWS} rows of {MOST_INPUTS} inputs.",
            "最多只能有 {MOST_ROWS} 行，每行至多 {MOST_INPUTS} 个输入。"
        );
        return Err(Fault::new("data.inputs", problem));
    }
    Ok(())
}
