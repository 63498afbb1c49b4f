//! Looking an input up in the table: one winner's entry, or a blend of the nearest few.

use chalknet_core::kernel::runner_up;

use super::{model::Counterprop, settings::Recall};
use crate::prototypes::Search;

#[derive(Clone, Copy)]
pub struct Part {
    pub unit: usize,
    pub square: f64,
    /// The unit's output y. The shares add up to 1.
    pub share: f64,
}

pub struct Lookup<'a> {
    model: &'a Counterprop,
    pub search: Search,
    /// The nearest first.
    pub parts: Vec<Part>,
    /// Units passed over in the search for the next nearest, with their squares.
    twins: Vec<(usize, f64)>,
}

impl<'a> Lookup<'a> {
    pub fn new(model: &'a Counterprop) -> Self {
        Self { model, search: model.layer.blank_search(), parts: Vec::new(), twins: Vec::new() }
    }

    /// Shares go inversely with distance, so an input that lies on a unit has that one alone. Of units in
    /// one place only the first takes part, since the others can never win, and so never learn.
    pub fn find(&mut self, input: &[f64], recall: Recall) -> &Self {
        let (search, parts) = (&mut self.search, &mut self.parts);
        let winner = self.model.layer.search(input, search);
        let is_alone = recall == Recall::Winner || search.squares[winner] == 0.0;
        let count = if is_alone { 1 } else { self.model.settings.winners.min(search.squares.len()) };
        parts.clear();
        let mut unit = winner;
        loop {
            let square = std::mem::replace(&mut search.squares[unit], f64::INFINITY);
            parts.push(Part { unit, square, share: if is_alone { 1.0 } else { 1.0 / square.sqrt() } });
            if parts.len() == count {
                break;
            }
            let weights = &self.model.layer.weights;
            let is_twin =
                |other: usize, its_square: f64| its_square == square && weights.row(other) == weights.row(unit);
            let mut next = runner_up(&search.input, &search.squares, unit);
            if next.is_some_and(|next| search.squares[next] == square) {
                for (other, its_square) in search.squares.iter_mut().enumerate() {
                    if is_twin(other, *its_square) {
                        self.twins.push((other, std::mem::replace(its_square, f64::INFINITY)));
                    }
                }
                next = runner_up(&search.input, &search.squares, unit);
            }
            let Some(next) = next.filter(|next| search.squares[*next].is_finite()) else { break };
            unit = next;
        }
        self.twins.drain(..).for_each(|(twin, square)| search.squares[twin] = square);
        // A later unit can be exactly on the input, where the winner ties with it only by rounding.
        if parts.iter().any(|part| part.share.is_infinite()) {
            parts.iter_mut().for_each(|part| part.share = f64::from(part.share.is_infinite()));
        }
        let total: f64 = parts.iter().map(|part| part.share).sum();
        for part in parts {
            (search.squares[part.unit], part.share) = (part.square, part.share / total);
        }
        self
    }

    pub fn output(&self, output: usize) -> f64 {
        self.parts.iter().map(|part| part.share * self.model.outstars.row(part.unit)[output]).sum()
    }

    pub fn outputs(&self) -> impl Iterator<Item = f64> {
        (0..self.model.outstars.width()).map(|output| self.output(output))
    }
}
