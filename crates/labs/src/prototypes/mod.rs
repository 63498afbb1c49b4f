//! A competitive layer with a teacher behind it, as LVQ and counter-propagation both have. Its weights are in the
//! data's own units, and scaling changes only how distances are measured.

pub mod diagram;
pub mod scatter;
pub mod starting;
pub mod survey;
pub mod working;

use std::rc::Rc;

use chalknet_core::{
    Fault, Result, Text, data::Data, kernel::nearest, matrix::Matrix, scene::Range, text, trace::Symbol,
};

use crate::scaling::{DATA_SET, Scale, Scaling, Spread};

pub const MOST_UNITS: usize = 256;
const MOST_COLUMNS: usize = 1024;
/// Inputs are scaled by default when one varies this many times as much as another.
const UNEVEN: f64 = 5.0;

#[derive(Clone)]
pub struct Layer {
    pub weights: Matrix,
    /// The weights on the scale in which distances are measured.
    scaled: Matrix,
    pub scale: Option<Rc<Scale>>,
}

/// What a competition for one input found.
#[derive(Clone)]
pub struct Search {
    /// The input, scaled.
    pub input: Vec<f64>,
    pub squares: Vec<f64>,
    pub winner: usize,
}

impl Search {
    pub fn distance(&self, unit: usize) -> f64 {
        self.squares[unit].sqrt()
    }
}

/// The last move of a weight vector, for its arithmetic and its arrow.
#[derive(Clone)]
pub struct Move {
    pub from: Vec<f64>,
    pub change: Vec<f64>,
}

impl Move {
    pub fn blank(width: usize) -> Self {
        Self { from: vec![0.0; width], change: vec![0.0; width] }
    }

    /// Moves `weights` by `share` of the way to `goal`, or away from it if that is negative.
    #[inline]
    pub fn make(&mut self, weights: &mut [f64], goal: &[f64], share: f64) {
        for (((weight, goal), from), change) in weights.iter_mut().zip(goal).zip(&mut self.from).zip(&mut self.change) {
            (*from, *change) = (*weight, share * (goal - *weight));
            *weight += *change;
        }
    }
}

impl Layer {
    pub fn new(weights: Matrix, scale: Option<Rc<Scale>>) -> Self {
        let mut layer = Self { scaled: weights.clone(), weights, scale };
        (0..layer.units()).for_each(|unit| layer.rescale(unit));
        layer
    }

    pub fn units(&self) -> usize {
        self.weights.height()
    }

    pub fn width(&self) -> usize {
        self.weights.width()
    }

    pub fn blank_search(&self) -> Search {
        Search { input: vec![0.0; self.width()], squares: vec![0.0; self.units()], winner: 0 }
    }

    /// Returns the winner.
    #[inline]
    pub fn search(&self, input: &[f64], search: &mut Search) -> usize {
        search.input.copy_from_slice(input);
        if let Some(scale) = &self.scale {
            scale.apply(&mut search.input);
        }
        search.winner = nearest(&self.scaled, &search.input, &mut search.squares);
        search.winner
    }

    #[inline]
    pub fn shift(&mut self, unit: usize, input: &[f64], share: f64, moved: &mut Move) {
        moved.make(self.weights.row_mut(unit), input, share);
        self.rescale(unit);
    }

    #[inline]
    fn rescale(&mut self, unit: usize) {
        let scaled = self.scaled.row_mut(unit);
        scaled.copy_from_slice(self.weights.row(unit));
        if let Some(scale) = &self.scale {
            scale.apply(scaled);
        }
    }

    /// What differences in an input are divided by.
    pub fn spread(&self, input: usize) -> f64 {
        self.scale.as_ref().map_or(1.0, |scale| scale.spreads[input])
    }

    /// Goes on the end of the name of a distance.
    pub fn scaled_note(&self) -> Text {
        if self.scale.is_some() { text!(" (scaled)", "（缩放后）") } else { Text::default() }
    }

    /// Nanoseconds for one search, roughly.
    pub fn work(&self) -> usize {
        30 + 2 * self.width() + self.units() * (2 + self.width()) / 2
    }
}

pub fn check_data(data: &Data) -> Result<()> {
    data.require_targets()?;
    let sides = [("data.inputs", &data.inputs), ("data.targets", &data.targets)];
    match sides.into_iter().find(|(_, side)| side.width() > MOST_COLUMNS) {
        Some((field, _)) => {
            Err(Fault::new(field, text!("may have at most {MOST_COLUMNS} columns.", "最多只能有 {MOST_COLUMNS} 列。")))
        }
        None => Ok(()),
    }
}

pub fn fit_scale(scaling: Scaling, data: &Data, rows: &[usize]) -> Option<Rc<Scale>> {
    let is_needed = |spreads: &[Spread]| {
        let deviations = || spreads.iter().filter(|input| input.high > input.low).map(|input| input.deviation);
        rows.len() >= DATA_SET && deviations().fold(0.0, f64::max) / UNEVEN > deviations().fold(f64::MAX, f64::min)
    };
    let visit = |take: &mut dyn FnMut(&[f64])| rows.iter().for_each(|row| take(data.inputs.row(*row)));
    Scale::fit(scaling, data.inputs.width(), visit, is_needed).map(Rc::new)
}

/// The range of each column.
pub fn ranges(matrix: &Matrix) -> Rc<[Range]> {
    let mut ends = vec![[f64::MAX, f64::MIN]; matrix.width()];
    for row in matrix.rows() {
        ends.iter_mut().zip(row).for_each(|(ends, value)| *ends = [ends[0].min(*value), ends[1].max(*value)]);
    }
    ends.into_iter().map(Range::around).collect()
}

pub fn input_name(data: &Data, input: usize) -> Text {
    data.names.inputs.get(input).cloned().unwrap_or_else(|| Text::neutral(Symbol::new("x").at(input).label()))
}
