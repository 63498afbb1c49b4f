//! Normalise, compete, move the winner, normalise again.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    matrix::{Matrix, dot, length, polar, winner},
    model::{Clock, Cost, Model, Reason, Setup, Status, Stop},
    number::cancel,
    random::{Random, Stream},
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{settings::Settings, working};

const MOST_INPUTS: usize = 4096;

#[derive(Clone)]
pub struct Competitive {
    pub settings: Settings,
    pub data: Rc<Data>,
    /// The data's rows at length 1.
    pub patterns: Rc<Matrix>,
    /// The weights as they were last given, before they were normalised.
    pub given: Rc<Matrix>,
    given_at: u64,
    pub weights: Matrix,
    pub wins: Vec<f64>,
    pub steps: u64,
    pub sample: Option<usize>,
    pub nets: Vec<f64>,
    /// The nets, less the conscience.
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
        let input = self.patterns.row(sample);
        (self.sample, self.winner) = (Some(sample), None);
        trace.phase(|page| working::normalise_input(page, self, sample))?;

        for unit in 0..self.settings.units {
            self.nets[unit] = net_input(self.weights.row(unit), input);
            self.scores[unit] = self.nets[unit] - self.settings.conscience * self.share_of_wins(unit);
        }
        let winner = winner(&self.scores);
        self.winner = Some(winner);
        trace.phase(|page| working::compete(page, self, sample, winner))?;

        self.rate = self.settings.schedule.at(self.settings.rate, self.steps, self.settings.steps);
        self.moved_from.copy_from_slice(self.weights.row(winner));
        for (weight, input) in self.weights.row_mut(winner).iter_mut().zip(input) {
            *weight += self.rate * (input - *weight);
        }
        self.moved_to.copy_from_slice(self.weights.row(winner));
        trace.phase(|page| working::move_winner(page, self, sample, winner))?;

        // Half-way to the opposite point is the origin, which has no direction.
        let size = cancel(length(&self.moved_to), 1.0);
        for ((weight, to), from) in self.weights.row_mut(winner).iter_mut().zip(&self.moved_to).zip(&self.moved_from) {
            *weight = if size > 0.0 { to / size } else { *from };
        }
        self.wins[winner] += 1.0;
        self.steps += 1;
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
        let steps = earlier.map_or(0, |earlier| earlier.steps);
        let (given, given_at, weights) = match (start.matrix("weights", units, inputs)?, earlier) {
            (None, Some(earlier)) => (earlier.given.clone(), earlier.given_at, earlier.weights.clone()),
            (given, _) => {
                let given = given.unwrap_or_else(|| random_directions(units, inputs, seed));
                let weights = normalised(&given, "start.weights")?;
                (Rc::new(given), steps, weights)
            }
        };
        Ok(Self {
            patterns: Rc::new(normalised(&data.inputs, "data.inputs")?),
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
        Cost { work: 50 + 4 * self.settings.units as u64 + weights as u64, numbers: 3 * weights + self.data.rows() }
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
        let pattern = normalised(&Matrix::new(1, input.len(), input.to_vec()), "probe")?;
        let nets = self.nets_for(pattern.values());
        if let Some(page) = page {
            working::probe(page, self, input, pattern.values(), &nets);
        }
        Ok((0..nets.len()).map(|unit| f64::from(unit == winner(&nets))).collect())
    }

    /// No unit wins the zero vector.
    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let answer = |input| self.probe(input, None).unwrap_or_else(|_| vec![0.0; self.settings.units]);
        Ok(inputs.chunks_exact(self.input_width()).flat_map(answer).collect())
    }
}

impl Competitive {
    pub fn share_of_wins(&self, unit: usize) -> f64 {
        self.wins[unit] / self.steps.max(1) as f64
    }

    pub fn dead_units(&self) -> impl Iterator<Item = usize> {
        (0..self.settings.units).filter(|unit| self.wins[*unit] == 0.0)
    }

    pub fn nets_for(&self, pattern: &[f64]) -> Vec<f64> {
        self.weights.rows().map(|weights| net_input(weights, pattern)).collect()
    }

    /// Until the next step, weights stay as they were typed, so that a vector can be typed one coordinate at a time.
    pub fn typed_weights(&self) -> &Matrix {
        if self.steps == self.given_at { &self.given } else { &self.weights }
    }

    pub fn is_planar(&self) -> bool {
        self.weights.width() == 2
    }
}

fn net_input(weights: &[f64], pattern: &[f64]) -> f64 {
    cancel(dot(weights, pattern), 1e-2)
}

fn normalised(vectors: &Matrix, field: &str) -> Result<Matrix> {
    let lengths: Vec<f64> = vectors.rows().map(length).collect();
    if let Some(row) = lengths.iter().position(|length| *length == 0.0) {
        let place = row + 1;
        let problem = text!(
            "(row {place}) is the zero vector, which has no direction and cannot be normalised. Change it or remove it.",
            "第 {place} 行是零向量，没有方向，无法归一化。请修改或删除它。"
        );
        return Err(Fault::new(format_args!("{field}[{row}]"), problem));
    }
    Ok(Matrix::from_fn(vectors.height(), vectors.width(), |row, column| vectors.row(row)[column] / lengths[row]))
}

/// In the plane, at whole degrees.
fn random_directions(units: usize, inputs: usize, seed: u64) -> Matrix {
    let mut random = Random::new(seed, Stream::Weights);
    if inputs != 2 {
        return Matrix::from_fn(units, inputs, |_, _| random.normal());
    }
    Matrix::new(units, 2, random.permutation(360)[..units].iter().flat_map(|angle| polar(1.0, *angle as f64)).collect())
}
