//! The two sets of weights between the comparison layer and the recognition layer.

use chalknet_core::{Result, data::require_each, matrix::Matrix, start::Start, text};

use super::settings::Settings;

#[derive(Clone)]
pub struct Layers {
    pub bottom_up: Matrix,
    /// The templates.
    pub top_down: Matrix,
    pub is_used: Vec<bool>,
}

pub fn starting_weight(inputs: usize) -> f64 {
    1.0 / (1.0 + inputs as f64)
}

pub fn ones(pattern: &[f64]) -> f64 {
    pattern.iter().sum()
}

pub fn require_binary(patterns: &Matrix, field: &str) -> Result<()> {
    require_each(patterns, field, &text!("0 or 1", " 0 或 1"), |value| value == 0.0 || value == 1.0)
}

impl Layers {
    pub fn unused(categories: usize, inputs: usize) -> Self {
        let filled = |value| Matrix::new(categories, inputs, vec![value; categories * inputs]);
        Self { bottom_up: filled(starting_weight(inputs)), top_down: filled(1.0), is_used: vec![false; categories] }
    }

    /// Takes the weights that `start` gives. A changed template brings its bottom-up weights, unless they are given too.
    pub fn with(mut self, start: Start, settings: &Settings) -> Result<Self> {
        let (categories, inputs) = (self.top_down.height(), self.top_down.width());
        if let Some(templates) = start.matrix("topDown", categories, inputs)? {
            require_binary(&templates, "start.topDown")?;
            for (category, template) in templates.rows().enumerate() {
                if template != self.top_down.row(category) {
                    self.learn(category, template, settings);
                }
            }
        }
        if let Some(weights) = start.matrix("bottomUp", categories, inputs)? {
            require_each(&weights, "start.bottomUp", &text!("at least 0", "非负数"), |weight| weight >= 0.0)?;
            self.bottom_up = weights;
        }
        // A template of all 1s is unused, unless it was learned from a pattern of all 1s.
        let whole = settings.learned_weight(inputs as f64);
        let is_used = |(template, weights): (&[f64], &[f64])| {
            template.contains(&0.0) || weights.iter().all(|weight| *weight == whole)
        };
        self.is_used = self.top_down.rows().zip(self.bottom_up.rows()).map(is_used).collect();
        Ok(self)
    }

    /// Returns whether any weight changed.
    pub fn learn(&mut self, category: usize, template: &[f64], settings: &Settings) -> bool {
        let (learned, mut has_changed) = (settings.learned_weight(ones(template)), false);
        let weights = self.bottom_up.row_mut(category).iter_mut().zip(self.top_down.row_mut(category));
        for ((up, down), &cell) in weights.zip(template) {
            has_changed |= (*up, *down) != (learned * cell, cell);
            (*up, *down) = (learned * cell, cell);
        }
        self.is_used[category] = true;
        has_changed
    }

    pub fn categories(&self) -> usize {
        self.is_used.len()
    }

    pub fn used(&self) -> usize {
        self.is_used.iter().filter(|is_used| **is_used).count()
    }
}
