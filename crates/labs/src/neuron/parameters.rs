//! The numbers that make a unit what it is, and the transfer function that they give.

use chalknet_core::{
    Fault, Result,
    kernel::Transfer,
    number::show,
    random::{Random, Stream, round_to},
    start::Start,
    text,
};

use super::settings::{Function, Settings};

const LONGEST_DELAY: f64 = 10_000.0;

#[derive(Clone, PartialEq)]
pub struct Parameters {
    pub weights: Vec<f64>,
    pub threshold: f64,
    /// In whole ticks.
    pub delays: Vec<f64>,
    /// The low and high output of a step or a ramp.
    pub levels: [f64; 2],
    /// a and b of the general sigmoid.
    pub sigmoid: [f64; 2],
}

impl Parameters {
    pub fn new(start: Start, inputs: usize, seed: u64, earlier: Option<&Self>) -> Result<Self> {
        let mut random = Random::new(seed, Stream::Weights);
        let mut draw = || round_to(random.between(-1.0, 1.0), 1);
        let otherwise = earlier.cloned().unwrap_or_else(|| Self {
            threshold: draw(),
            weights: (0..inputs).map(|_| draw()).collect(),
            delays: vec![0.0; inputs],
            levels: [-0.5, 1.0],
            sigmoid: [-1.0, 3.0],
        });
        let pair = |part| Ok(start.vector(part, 2)?.map(|pair| [pair[0], pair[1]]));
        Self {
            weights: start.matrix("weights", 1, inputs)?.map_or(otherwise.weights, |given| given.row(0).to_vec()),
            threshold: start.vector("thresholds", 1)?.map_or(otherwise.threshold, |given| given[0]),
            delays: start.vector("delays", inputs)?.unwrap_or(otherwise.delays),
            levels: pair("levels")?.unwrap_or(otherwise.levels),
            sigmoid: pair("sigmoid")?.unwrap_or(otherwise.sigmoid),
        }
        .checked()
    }

    fn checked(self) -> Result<Self> {
        let is_bad = |delay: &f64| delay.fract() != 0.0 || !(0.0..=LONGEST_DELAY).contains(delay);
        if let Some(input) = self.delays.iter().position(is_bad) {
            let accepts =
                text!("a whole number of ticks from 0 to {LONGEST_DELAY}", " 0 到 {LONGEST_DELAY} 之间的整数拍");
            return Err(Fault::expected(format_args!("start.delays[{input}]"), &accepts, &show(self.delays[input], 6)));
        }
        if self.levels[0] >= self.levels[1] {
            let problem = text!("must have the low level below the high one.", "低值应小于高值。");
            return Err(Fault::new("start.levels", problem));
        }
        Ok(self)
    }

    pub fn transfer(&self, settings: &Settings) -> Transfer {
        let Settings { steepness, slope, width, temperature, .. } = *settings;
        let ([low, high], [a, b]) = (self.levels, self.sigmoid);
        let step = |low, high| Transfer::Step { low, high, at_zero: settings.tie.choose(low, high) };
        match settings.activation {
            Function::Step => step(0.0, 1.0),
            Function::Sign => step(-1.0, 1.0),
            Function::Levels => step(low, high),
            Function::Linear => Transfer::Linear { slope },
            Function::Ramp => Transfer::Ramp { slope, low, high },
            Function::Relu => Transfer::Relu,
            Function::Logistic => Transfer::Logistic { steepness },
            Function::Bipolar => Transfer::Bipolar { steepness },
            Function::Sigmoid => Transfer::Sigmoid { a, b, d: settings.sigmoid_steepness },
            Function::Tanh => Transfer::Tanh { steepness },
            Function::Gaussian => Transfer::Gaussian { width },
            Function::Stochastic => Transfer::Stochastic { temperature },
        }
    }
}

/// The nets at which a function jumps or has a corner, from left to right.
pub fn breaks(transfer: Transfer) -> Vec<f64> {
    match transfer {
        Transfer::Step { .. } | Transfer::Relu => vec![0.0],
        Transfer::Ramp { slope, low, high } => vec![low / slope, high / slope],
        _ => Vec::new(),
    }
}

/// f′(net), where there is one.
pub fn derivative(transfer: Transfer, net: f64) -> Option<f64> {
    let is_here = |at: &f64| chalknet_core::number::cancel(net - at, at.abs()) == 0.0;
    (!breaks(transfer).iter().any(is_here)).then(|| transfer.slope_at(net))
}
