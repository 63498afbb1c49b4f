//! Find the winner, size its neighbourhood, and move the whole neighbourhood towards the input.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    kernel::{move_towards, nearest, nearest_by_elimination},
    matrix::{Matrix, largest_size},
    model::{Clock, Cost, Model, Reason, Setup, Status, Stop},
    sequence::Sequence,
    start::Numbers,
    study::Study,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{
    inputs::{Inputs, MOST_INPUTS, normalise, normalise_rows},
    lattice::Lattice,
    neighbourhood::{Neighbourhood, Profile},
    quality::{Census, Errors},
    settings::Settings,
    working,
};

const MOST_UNITS: usize = 10_000;
const MOST_WEIGHTS: usize = 1_000_000;
/// A radius below this holds only the units that touch the winner.
pub const TUNING_RADIUS: f64 = 1.5;
/// Weights this many times larger than the data and the start have blown up.
const BLOWN_UP: f64 = 100.0;

#[derive(Clone)]
pub struct Som {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub inputs: Rc<Inputs>,
    pub lattice: Lattice,
    pub weights: Matrix,
    pub steps: u64,
    pub sample: Option<usize>,
    /// Room for the search for a winner.
    squares: Vec<f64>,
    pub winner: Option<usize>,
    pub rate: f64,
    pub neighbourhood: Neighbourhood,
    /// The step from which the radius and the rate have followed the present settings.
    pub scheduled_from: u64,
    /// The errors over all the rows, added up once the steps are done.
    pub closing: Errors,
    pub census: Study<Census>,
    sequence: Sequence,
    bound: f64,
    has_diverged: bool,
}

impl Model for Som {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.sequence.take();
        (self.sample, self.winner) = (Some(sample), None);
        trace.phase(|page| working::present(page, self, sample))?;

        let winner = nearest_by_elimination(&self.weights, self.inputs.patterns.row(sample), &mut self.squares);
        self.winner = Some(winner);
        trace.phase(|page| working::compete(page, self, sample, winner))?;

        self.rate = self.rate_at(self.steps);
        self.neighbourhood.resize(self.sigma_at(self.steps));
        // The weights of the units that are written out, copied only when someone is reading.
        let mut shown = Vec::new();
        trace.phase(|page| shown = working::cooperate(page, self, winner))?;

        self.move_neighbourhood(sample, winner);
        self.has_diverged = self.settings.neighbourhood == Profile::MexicanHat
            && self.weights.values().iter().any(|weight| weight.abs() > self.bound);
        self.steps += 1;
        trace.phase(|page| working::adapt(page, self, sample, winner, &mut shown))?;

        if self.inputs.is_normalised {
            self.neighbourhood.sweep(winner, |unit, _| {
                // Half-way from the opposite point is the origin, which has no direction.
                if !normalise(self.weights.row_mut(unit)) {
                    self.weights.row_mut(unit).copy_from_slice(self.inputs.patterns.row(sample));
                }
            });
            trace.phase(|page| working::renormalise(page, self, &shown))?;
        }
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        data.require_inputs()?;
        let lattice = Lattice::of(&settings);
        let (units, width) = (lattice.units(), data.inputs.width());
        check_size(units, width)?;
        let given = start.matrix("weights", units, width)?;
        let inputs = match earlier {
            Some(earlier) if Rc::ptr_eq(&earlier.data, &data) => earlier.inputs.clone(),
            _ => Rc::new(Inputs::new(&settings, &data, given.is_some(), earlier.map(|earlier| &*earlier.inputs))?),
        };
        let weights = match (given, earlier) {
            (None, Some(earlier)) => earlier.weights.clone(),
            (given, _) => {
                let mut weights = given.unwrap_or_else(|| inputs.random_weights(settings.initial, units, seed));
                if inputs.is_normalised {
                    normalise_rows(&mut weights, "start.weights")?;
                }
                weights
            }
        };
        let steps = earlier.map_or(0, |earlier| earlier.steps);
        let on_schedule = earlier.filter(|earlier| earlier.settings.timetable() == settings.timetable());
        let mut model = Self {
            sample: None,
            squares: vec![0.0; units],
            winner: None,
            rate: settings.rate,
            neighbourhood: Neighbourhood::new(lattice, &settings, 0.0),
            scheduled_from: on_schedule.map_or(steps, |earlier| earlier.scheduled_from),
            closing: Errors::default(),
            census: Study::default(),
            sequence: Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?,
            bound: BLOWN_UP * largest_size(inputs.patterns.values()).max(largest_size(weights.values())),
            has_diverged: earlier.is_some_and(|earlier| earlier.has_diverged && earlier.weights == weights),
            settings,
            data,
            inputs,
            lattice,
            weights,
            steps,
        };
        model.rate = model.rate_at(steps);
        model.neighbourhood.resize(model.sigma_at(steps));
        Ok(model)
    }

    fn status(&self) -> Status {
        match () {
            () if self.steps < self.settings.steps as u64 && !self.has_diverged => Status::Ready,
            () if self.closing.rows < self.data.rows() => Status::Busy,
            () => Status::Stopped,
        }
    }

    fn catch_up(&mut self) {
        let (mut closing, mut squares) = (self.closing, std::mem::take(&mut self.squares));
        closing.add(self, closing.rows, &mut squares);
        (self.closing, self.squares) = (closing, squares);
    }

    fn stop(&self) -> Option<Stop> {
        let steps = self.steps;
        (self.status() == Status::Stopped).then(|| match self.has_diverged {
            true => Stop {
                reason: Reason::Diverged,
                message: text!(
                    "The hat’s brim has pushed units far from the data. Lower the inhibition b.",
                    "帽檐的抑制作用把节点推离了数据。请减小抑制系数 b。"
                ),
            },
            false => Stop {
                reason: Reason::Limit,
                message: text!("The run’s {steps} steps are done.", "已完成全部 {steps} 步。"),
            },
        })
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let searches = 2 + self.curve_rows() as u64 / self.curve_interval();
        let numbers =
            self.weights.values().len() + self.squares.len() + self.data.rows() + 3 * self.lattice.longest_side();
        Cost { work: searches * self.search_work() as u64, numbers }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        let is_due = self.steps.is_multiple_of(self.curve_interval())
            || (self.steps < self.curve_interval() && self.steps.is_power_of_two());
        if is_due || self.status() == Status::Stopped {
            values.extend(self.errors(self.curve_rows()).values());
        }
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

    /// The winner's index, and its distance.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let (pattern, mut squares) = (self.inputs.pattern_of(input)?, vec![0.0; self.lattice.units()]);
        let winner = nearest(&self.weights, &pattern, &mut squares);
        if let Some(page) = page {
            working::probe(page, self, input, &pattern, &squares, winner);
        }
        Ok(vec![winner as f64, squares[winner].sqrt()])
    }
}

impl Som {
    fn move_neighbourhood(&mut self, sample: usize, winner: usize) {
        let (input, rate, weights) = (self.inputs.patterns.row(sample), self.rate, &mut self.weights);
        match *input {
            [a, b] => move_narrow(&self.neighbourhood, winner, weights, [a, b], rate),
            [a, b, c] => move_narrow(&self.neighbourhood, winner, weights, [a, b, c], rate),
            _ => self.neighbourhood.sweep(winner, |unit, h| move_towards(weights.row_mut(unit), input, rate * h)),
        }
    }

    pub fn first_sigma(&self) -> f64 {
        self.settings.sigma.unwrap_or((3 * self.lattice.longest_side()) as f64 / 10.0)
    }

    pub fn sigma_at(&self, step: u64) -> f64 {
        self.scheduled(self.first_sigma(), step).clamp(self.settings.least_sigma, f64::INFINITY)
    }

    pub fn rate_at(&self, step: u64) -> f64 {
        self.scheduled(self.settings.rate, step)
    }

    fn scheduled(&self, first: f64, step: u64) -> f64 {
        self.settings.schedule.at(first, step.min(self.settings.steps as u64), self.settings.steps)
    }

    pub fn is_tuning(&self) -> bool {
        self.neighbourhood.sigma < TUNING_RADIUS
    }

    pub fn strength(&self, winner: usize, unit: usize) -> f64 {
        self.neighbourhood.strength(self.lattice.between(winner, unit))
    }
}

/// The same move, unrolled for points and colours.
fn move_narrow<const WIDTH: usize>(
    around: &Neighbourhood,
    winner: usize,
    weights: &mut Matrix,
    input: [f64; WIDTH],
    rate: f64,
) {
    let units = weights.values_mut().as_chunks_mut::<WIDTH>().0;
    around.sweep_over(winner, units, |unit, h| move_towards(unit, &input, rate * h));
}

fn check_size(units: usize, width: usize) -> Result<()> {
    if width > MOST_INPUTS {
        let problem = text!("may have at most {MOST_INPUTS} columns.", "最多只能有 {MOST_INPUTS} 列。");
        return Err(Fault::new("data.inputs", problem));
    }
    let most = MOST_UNITS.min(MOST_WEIGHTS / width);
    if units > most {
        let problem = text!(
            "gives a map of {units} units. With {width} inputs it may have at most {most}.",
            "使映射共有 {units} 个节点，而 {width} 个输入时最多只能有 {most} 个。"
        );
        return Err(Fault::new("settings.columns", problem));
    }
    Ok(())
}
