//! The data as the map sees it, and the weights that it starts from.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    matrix::{Matrix, length, winner},
    random::{Random, Stream},
    text,
};

use super::settings::{Initial, Lengths, Settings};
use crate::scaling::{DATA_SET, Scale, Scaling, Spread};

pub const MOST_INPUTS: usize = 4096;
/// Up to this many rows, given starting weights mean a calculation that is to be followed to the letter.
pub const SMALL_DATA: usize = 100;
/// An input that varies this many times more than another drowns it.
const DROWNING: f64 = 10.0;
const MOST_CLASSES: usize = 40;

pub struct Inputs {
    /// The rows, scaled and normalised as the settings ask.
    pub patterns: Matrix,
    pub scale: Option<Rc<Scale>>,
    pub is_normalised: bool,
    /// Each row's class, or nothing if the targets are not classes. They only label the pictures.
    pub classes: Vec<u8>,
}

impl Inputs {
    /// After an edit the `earlier` scale holds, because the weights are expressed in it.
    pub fn new(settings: &Settings, data: &Data, has_start: bool, earlier: Option<&Self>) -> Result<Self> {
        let is_normalised = settings.lengths == Lengths::Unit;
        let is_data_set = !is_normalised && data.rows() >= if has_start { SMALL_DATA + 1 } else { DATA_SET };
        let is_needed = |spreads: &[Spread]| {
            let varying = spreads.iter().filter(|spread| spread.high > spread.low);
            let mut deviations: Vec<f64> = varying.map(|spread| spread.deviation).collect();
            deviations.sort_by(f64::total_cmp);
            // A few quiet inputs among many, like the corners of a picture, are no reason to scale.
            let ends = deviations.get(deviations.len().saturating_sub(1) / 4).zip(deviations.last());
            is_data_set && ends.is_some_and(|(quiet, loudest)| *loudest > DROWNING * quiet)
        };
        let scale = match earlier {
            Some(earlier) => earlier.scale.clone(),
            None => fit(settings.scaling, &data.inputs, is_needed).map(Rc::new),
        };
        let mut patterns = data.inputs.clone();
        if let Some(scale) = &scale {
            (0..data.rows()).for_each(|row| scale.apply(patterns.row_mut(row)));
        }
        if is_normalised {
            normalise_rows(&mut patterns, "data.inputs")?;
        }
        Ok(Self { patterns, scale, is_normalised, classes: classes(&data.targets) })
    }

    /// Treats a new input like the rows.
    pub fn pattern_of(&self, input: &[f64]) -> Result<Vec<f64>> {
        let mut pattern = self.scaled(input);
        if self.is_normalised && !normalise(&mut pattern) {
            let problem = text!("is the zero vector, which cannot be normalised.", "是零向量，无法归一化。");
            return Err(Fault::new("probe", problem));
        }
        Ok(pattern)
    }

    pub fn scaled(&self, input: &[f64]) -> Vec<f64> {
        let mut scaled = input.to_vec();
        self.scale.iter().for_each(|scale| scale.apply(&mut scaled));
        scaled
    }

    /// A value of input `at`, back in the data's own units.
    pub fn unscaled(&self, at: usize, value: f64) -> f64 {
        self.scale.as_ref().map_or(value, |scale| value * scale.spreads[at] + scale.centres[at])
    }

    pub fn random_weights(&self, initial: Initial, units: usize, seed: u64) -> Matrix {
        let (mut random, width) = (Random::new(seed, Stream::Weights), self.patterns.width());
        let scaling = if initial == Initial::Anywhere { Scaling::Range } else { Scaling::Standard };
        let Scale { centres, mut spreads } = fit(scaling, &self.patterns, |_| true).expect("the scaling is explicit");
        // Noise on an input that never varies could drown the others.
        let varies = |at: usize| self.patterns.rows().any(|row| row[at] != self.patterns.row(0)[at]);
        if (0..width).any(varies) {
            (0..width).filter(|at| !varies(*at)).for_each(|at| spreads[at] = 0.0);
        }
        let mut row = 0;
        Matrix::from_fn(units, width, |_, at| match initial {
            Initial::Rows => {
                if at == 0 {
                    row = random.below(self.patterns.height());
                }
                self.patterns.row(row)[at]
            }
            Initial::Anywhere => centres[at] + spreads[at] * random.between(-1.0, 1.0),
            Initial::Centre => centres[at] + spreads[at] * random.between(-0.2, 0.2),
        })
    }
}

fn fit(scaling: Scaling, rows: &Matrix, is_needed: impl FnOnce(&[Spread]) -> bool) -> Option<Scale> {
    Scale::fit(scaling, rows.width(), |visit| rows.rows().for_each(visit), is_needed)
}

/// Returns false for the zero vector, which stays as it is.
pub fn normalise(vector: &mut [f64]) -> bool {
    let size = length(vector);
    vector.iter_mut().filter(|_| size > 0.0).for_each(|entry| *entry /= size);
    size > 0.0
}

pub fn normalise_rows(vectors: &mut Matrix, field: &str) -> Result<()> {
    let Some(row) = (0..vectors.height()).find(|row| !normalise(vectors.row_mut(*row))) else { return Ok(()) };
    let place = row + 1;
    let problem =
        text!("(row {place}) is the zero vector, which cannot be normalised.", "第 {place} 行是零向量，无法归一化。");
    Err(Fault::new(format_args!("{field}[{row}]"), problem))
}

/// The largest of several targets, or the rank of a single one among the few values that it takes.
fn classes(targets: &Matrix) -> Vec<u8> {
    match targets.width() {
        1 => {
            let mut levels: Vec<f64> = Vec::new();
            for value in targets.values() {
                if !levels.contains(value) {
                    levels.push(*value);
                }
                if levels.len() > MOST_CLASSES {
                    return Vec::new();
                }
            }
            targets.values().iter().map(|value| levels.iter().filter(|level| *level < value).count() as u8).collect()
        }
        2..=MOST_CLASSES => targets.rows().map(|row| winner(row) as u8).collect(),
        _ => Vec::new(),
    }
}
