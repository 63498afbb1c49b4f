//! Normalise, compete, move the winner, normalise again.

use std::{cell::RefCell, rc::Rc};

use chalknet_core::{
    Fault, Result,
    data::Data,
    kernel::{move_towards, nearest},
    matrix::{Matrix, dot, length, polar, winner},
    model::{Clock, Cost, Model, Reason, Setup, Status, Stop},
    number::{ROUNDING, cancel, show},
    random::{Random, Stream},
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{
    directions::normalised,
    inhibition,
    maxnet::Maxnet,
    settings::{Contest, Metric, Settings},
    working,
};

const MOST_INPUTS: usize = 4096;

#[derive(Clone)]
pub struct Competitive {
    pub settings: Settings,
    pub data: Rc<Data>,
    /// The data's rows, at length 1 for the cosine.
    pub patterns: Rc<Matrix>,
    /// The weights as they were last given, before they were normalised.
    pub given: Rc<Matrix>,
    given_at: u64,
    pub weights: Matrix,
    pub wins: Vec<f64>,
    pub steps: u64,
    pub sample: Option<usize>,
    /// Dot products, or distances.
    pub nets: Vec<f64>,
    pub nearest: usize,
    pub maxnet: Maxnet,
    /// The nets or the negated distances, less the conscience.
    pub scores: Vec<f64>,
    pub winner: Option<usize>,
    pub rate: f64,
    /// The winner's weights before its move, and after it but not yet normalised.
    pub moved_from: Vec<f64>,
    pub moved_to: Vec<f64>,
    sequence: Sequence,
}

impl Model for Competitive {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.sequence.take();
        (self.sample, self.winner) = (Some(sample), None);
        trace.phase(|page| working::normalise_input(page, self, sample))?;

        let mut winner = self.compete(sample);
        self.winner = (!self.inhibits()).then_some(winner);
        trace.phase(|page| working::compete(page, self, sample, winner))?;

        if self.inhibits() {
            self.excite(winner);
            let mut maxnet = std::mem::take(&mut self.maxnet);
            let settled = maxnet.settle(|maxnet| match inhibition::is_shown(maxnet) {
                true => trace.phase(|page| inhibition::write(page, self, maxnet)),
                false => Ok(()),
            });
            self.maxnet = maxnet;
            settled?;
            winner = self.maxnet.strongest();
            self.winner = Some(winner);
        }

        self.rate = self.settings.schedule.at(self.settings.rate, self.steps, self.settings.steps);
        self.moved_from.copy_from_slice(self.weights.row(winner));
        move_towards(self.weights.row_mut(winner), self.patterns.row(sample), self.rate);
        self.moved_to.copy_from_slice(self.weights.row(winner));
        let step = self.steps;
        if !self.is_cosine() {
            self.count_win(winner);
            return trace.phase(|page| working::move_winner(page, self, sample, winner, step));
        }
        trace.phase(|page| working::move_winner(page, self, sample, winner, step))?;

        // Half-way to the opposite point is the origin, which has no direction.
        let size = cancel(length(&self.moved_to), 1.0);
        for ((weight, to), from) in self.weights.row_mut(winner).iter_mut().zip(&self.moved_to).zip(&self.moved_from) {
            *weight = if size > 0.0 { to / size } else { *from };
        }
        self.count_win(winner);
        trace.phase(|page| working::normalise_winner(page, self, winner, size))
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        data.require_inputs()?;
        let (units, inputs) = (settings.units, data.inputs.width());
        if inputs > MOST_INPUTS {
            return Err(Fault::new(
                "data.inputs",
                text!("may have at most {MOST_INPUTS} columns.", "最多只能有 {MOST_INPUTS} 列。"),
            ));
        }
        let inhibition = settings.inhibition.unwrap_or(1.0 / units as f64);
        if settings.contest == Contest::Maxnet && inhibition * (units - 1) as f64 >= 1.0 - 1e-9 {
            let others = units - 1;
            let accepts = text!(
                "below 1/{others} with {units} units, or all of them could be silenced",
                "小于 1/{others} 的数（共 {units} 个节点，否则它们可能全被抑制）"
            );
            return Err(Fault::expected("settings.inhibition", &accepts, &show(inhibition, 6)));
        }
        let is_cosine = settings.metric == Metric::Cosine;
        let prepared =
            |vectors: &Matrix, field| if is_cosine { normalised(vectors, field) } else { Ok(vectors.clone()) };
        let patterns = Rc::new(prepared(&data.inputs, "data.inputs")?);
        let steps = earlier.map_or(0, |earlier| earlier.steps);
        let (given, given_at, weights) = match (start.matrix("weights", units, inputs)?, earlier) {
            (None, Some(earlier)) => (earlier.given.clone(), earlier.given_at, earlier.weights.clone()),
            (given, _) => {
                let given = given.unwrap_or_else(|| {
                    if is_cosine { random_directions(units, inputs, seed) } else { random_rows(units, &patterns, seed) }
                });
                let weights = prepared(&given, "start.weights")?;
                (Rc::new(given), steps, weights)
            }
        };
        Ok(Self {
            patterns,
            nearest: 0,
            maxnet: Maxnet::new(units, inhibition),
            wins: earlier.map_or_else(|| vec![0.0; units], |earlier| earlier.wins.clone()),
            sample: None,
            nets: vec![0.0; units],
            scores: vec![0.0; units],
            winner: None,
            rate: settings.rate,
            moved_from: vec![0.0; inputs],
            moved_to: vec![0.0; inputs],
            sequence: Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?,
            settings,
            data,
            given,
            given_at,
            steps,
            weights,
        })
    }

    fn status(&self) -> Status {
        if self.steps < self.settings.steps as u64 { Status::Ready } else { Status::Stopped }
    }

    fn stop(&self) -> Option<Stop> {
        (self.status() == Status::Stopped).then(|| {
            let (steps, dead) = (
                self.steps,
                self.dead_units().map(|unit| working::weights(unit).plain()).collect::<Vec<_>>().join(", "),
            );
            let mut message = text!("The run’s {steps} steps are done.", "已完成全部 {steps} 步。");
            if !dead.is_empty() {
                message = message
                    .and(&text!("Never won, and so never learned: {dead}.", "从未获胜、因而从未学习的节点：{dead}。"));
            }
            Stop { reason: Reason::Limit, message }
        })
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let weights = self.weights.values().len();
        let rounds = if self.inhibits() { (6.0 / self.maxnet.inhibition) as u64 } else { 0 };
        Cost {
            work: 50 + 4 * (1 + rounds) * self.settings.units as u64 + weights as u64,
            numbers: 3 * weights + self.data.rows(),
        }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        values.extend((0..self.settings.units).map(|unit| self.curve_value(unit)));
    }

    fn part(&self, _: &str) -> Numbers {
        Numbers::Matrix(self.weights.clone())
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.weights.width()
    }

    /// 1 for the nearest unit and 0 for the others. The conscience is for training only.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let size = if self.is_cosine() { length(input) } else { 1.0 };
        if size == 0.0 {
            let problem = text!(
                "is the zero vector, which has no direction and cannot be normalised.",
                "是零向量，没有方向，无法归一化。"
            );
            return Err(Fault::new("probe", problem));
        }
        let (pattern, mut nets) = (Vec::from_iter(input.iter().map(|part| part / size)), self.nets.clone());
        let won = measure(self.settings.metric, &self.weights, &pattern, &mut nets);
        if let Some(page) = page {
            working::probe(page, self, input, &pattern, &nets, won);
        }
        Ok((0..nets.len()).map(|unit| f64::from(unit == won)).collect())
    }

    /// No unit wins the zero vector.
    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let answer = |input| self.probe(input, None).unwrap_or_else(|_| vec![0.0; self.settings.units]);
        Ok(inputs.chunks_exact(self.input_width()).flat_map(answer).collect())
    }
}

impl Competitive {
    /// Scores every unit for a row, and returns the best.
    fn compete(&mut self, sample: usize) -> usize {
        self.nearest = measure(self.settings.metric, &self.weights, self.patterns.row(sample), &mut self.nets);
        let (sign, conscience) = (if self.is_cosine() { 1.0 } else { -1.0 }, self.settings.conscience);
        for unit in 0..self.settings.units {
            self.scores[unit] = sign * self.nets[unit] - conscience * self.share_of_wins(unit);
        }
        if conscience > 0.0 { winner(&self.scores) } else { self.nearest }
    }

    /// Turns the scores into activities from 0 to 1. Scores that only rounding parts from the `best` start level with it.
    fn excite(&mut self, best: usize) {
        let ([least, most], conscience) = (self.extreme_costs(), self.settings.conscience);
        for unit in 0..self.settings.units {
            let score = self.scores[if self.is_level(unit, best) { best } else { unit }];
            self.maxnet.first[unit] = match self.is_cosine() {
                true => ((1.0 + conscience + score) / (2.0 + conscience)).max(0.0),
                false => 1.0 + score / (least + most).max(f64::MIN_POSITIVE),
            };
        }
    }

    /// The inhibition as it will start for the row being presented, or else for the next.
    pub fn next_contest(&self) -> Maxnet {
        let mut ahead = self.clone();
        let sample = self.sample.unwrap_or_else(|| ahead.sequence.take());
        let best = ahead.compete(sample);
        ahead.excite(best);
        ahead.maxnet
    }

    /// The least and the greatest distance, with the conscience added.
    pub fn extreme_costs(&self) -> [f64; 2] {
        self.scores.iter().fold([f64::MAX, 0.0], |[least, most], score| [least.min(-score), most.max(-score)])
    }

    pub fn is_level(&self, unit: usize, best: usize) -> bool {
        let size = self.scores[best].abs().max(f64::from(self.is_cosine()));
        self.scores[unit] >= self.scores[best] - ROUNDING * size
    }

    fn count_win(&mut self, winner: usize) {
        self.wins[winner] += 1.0;
        self.steps += 1;
    }

    pub fn is_cosine(&self) -> bool {
        self.settings.metric == Metric::Cosine
    }

    pub fn inhibits(&self) -> bool {
        self.settings.contest == Contest::Maxnet
    }

    pub fn share_of_wins(&self, unit: usize) -> f64 {
        self.wins[unit] / self.steps.max(1) as f64
    }

    pub fn dead_units(&self) -> impl Iterator<Item = usize> {
        (0..self.settings.units).filter(|unit| self.wins[*unit] == 0.0)
    }

    /// Gives the nearest unit to each of many patterns, without allocating for each.
    pub fn owners(&self) -> impl Fn(&[f64]) -> usize {
        let nets = RefCell::new(self.nets.clone());
        move |pattern| measure(self.settings.metric, &self.weights, pattern, &mut nets.borrow_mut())
    }

    /// Until the next step, weights stay as they were typed, so that a vector can be typed one coordinate at a time.
    pub fn typed_weights(&self) -> &Matrix {
        if self.steps == self.given_at { &self.given } else { &self.weights }
    }

    pub fn is_planar(&self) -> bool {
        self.weights.width() == 2
    }
}

/// Fills `nets` with each unit's dot product or distance, and returns the nearest unit.
pub fn measure(metric: Metric, weights: &Matrix, pattern: &[f64], nets: &mut [f64]) -> usize {
    if metric == Metric::Euclidean {
        let unit = nearest(weights, pattern, nets);
        nets.iter_mut().for_each(|square| *square = square.sqrt());
        return unit;
    }
    nets.iter_mut().zip(weights.rows()).for_each(|(net, weights)| *net = cancel(dot(weights, pattern), 1e-2));
    winner(nets)
}

fn random_rows(units: usize, patterns: &Matrix, seed: u64) -> Matrix {
    let rows = Random::new(seed, Stream::Weights).permutation(patterns.height());
    Matrix::from_fn(units, patterns.width(), |unit, input| patterns.row(rows[unit % rows.len()])[input])
}

/// In the plane, at whole degrees.
fn random_directions(units: usize, inputs: usize, seed: u64) -> Matrix {
    let mut random = Random::new(seed, Stream::Weights);
    if inputs != 2 {
        return Matrix::from_fn(units, inputs, |_, _| random.normal());
    }
    Matrix::new(units, 2, random.permutation(360)[..units].iter().flat_map(|angle| polar(1.0, *angle as f64)).collect())
}
