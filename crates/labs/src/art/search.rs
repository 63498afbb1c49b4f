//! The search for a category: recognition, comparison, the vigilance test, and reset.

use chalknet_core::{
    matrix::{Matrix, winner},
    trace::Stepped,
};

use super::layers::Layers;

/// Resets beyond this many are made in the same way, but not shown one by one.
pub const MOST_RESETS_SHOWN: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Stage {
    Present,
    Recognise,
    Compare,
    Test,
    Reset,
}

#[derive(Clone)]
pub struct Search {
    pub stage: Stage,
    /// Where the input is 1.
    pub active: Vec<usize>,
    pub nets: Vec<f64>,
    /// The nets, with −∞ for each category that has been reset.
    contest: Vec<f64>,
    /// The category being tried. Once the search is over, it is the one that resonates.
    pub candidate: Option<usize>,
    /// The last category compared, its template at the time, and the 1s that it shares with the input.
    pub compared: usize,
    pub template: Vec<f64>,
    pub common: Vec<f64>,
    pub shared: f64,
    pub resets: usize,
    /// Whether the candidate had learned nothing before.
    pub is_new: bool,
}

/// Each row's dot product with an input that is 1 at `active` and 0 elsewhere.
pub fn sum_active(weights: &Matrix, active: &[usize], sums: &mut [f64]) {
    // Four rows at a time, so that the additions do not wait for each other.
    for (block, sums) in sums.chunks_mut(4).enumerate() {
        let rows = [0, 1, 2, 3].map(|row| weights.row(4 * block + row.min(sums.len() - 1)));
        let totals = active.iter().fold([0.0; 4], |totals, &at| [0, 1, 2, 3].map(|row| totals[row] + rows[row][at]));
        sums.copy_from_slice(&totals[..sums.len()]);
    }
}

impl Search {
    pub fn new(layers: &Layers) -> Self {
        let (categories, inputs) = (layers.categories(), layers.top_down.width());
        Self {
            stage: Stage::Present,
            active: Vec::with_capacity(inputs),
            nets: vec![0.0; categories],
            contest: vec![0.0; categories],
            candidate: None,
            compared: 0,
            template: vec![0.0; inputs],
            common: vec![0.0; inputs],
            shared: 0.0,
            resets: 0,
            is_new: false,
        }
    }

    /// Goes on until a category passes the test or none is left, and calls `report` after each stage.
    pub fn run(
        &mut self,
        layers: &Layers,
        input: &[f64],
        vigilance: f64,
        mut report: impl FnMut(&Self) -> Stepped,
    ) -> Stepped {
        self.active.clear();
        self.active.extend((0..input.len()).filter(|at| input[*at] == 1.0));
        self.contest.fill(0.0);
        (self.stage, self.candidate, self.resets) = (Stage::Present, None, 0);
        report(self)?;

        sum_active(&layers.bottom_up, &self.active, &mut self.nets);
        self.contest.copy_from_slice(&self.nets);
        (self.stage, self.candidate) = (Stage::Recognise, (!self.active.is_empty()).then(|| winner(&self.contest)));
        report(self)?;

        while let Some(category) = self.candidate {
            let template = layers.top_down.row(category);
            self.shared = self.active.iter().filter(|at| template[**at] == 1.0).count() as f64;
            let passes = self.similarity() >= vigilance;
            let is_shown = passes || self.resets < MOST_RESETS_SHOWN;
            // The last to fail stays in the picture, so it is written out too.
            if is_shown || self.resets + 1 == self.contest.len() {
                self.compare(layers, category, input);
            }
            for stage in [Stage::Compare, Stage::Test].into_iter().filter(|_| is_shown) {
                self.stage = stage;
                report(self)?;
            }
            if passes {
                break;
            }
            self.contest[category] = f64::NEG_INFINITY;
            self.resets += 1;
            self.candidate = (self.resets < self.contest.len()).then(|| winner(&self.contest));
            self.stage = Stage::Reset;
            if is_shown {
                report(self)?;
            }
        }
        Ok(())
    }

    fn compare(&mut self, layers: &Layers, category: usize, input: &[f64]) {
        self.template.copy_from_slice(layers.top_down.row(category));
        for ((common, input), template) in self.common.iter_mut().zip(input).zip(&self.template) {
            *common = input * template;
        }
        (self.compared, self.is_new) = (category, !layers.is_used[category]);
    }

    pub fn size(&self) -> f64 {
        self.active.len() as f64
    }

    pub fn similarity(&self) -> f64 {
        self.shared / self.size()
    }

    pub fn is_reset(&self, category: usize) -> bool {
        self.contest[category] == f64::NEG_INFINITY
    }
}
