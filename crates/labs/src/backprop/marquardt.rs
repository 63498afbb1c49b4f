//! Levenberg–Marquardt's equations (JᵀJ + μI)ΔW = Jᵀe, set up and solved a bounded piece at a time.
//!
//! The factorisation is written out here because a library's cannot be paused between frames.

use chalknet_core::{
    Fault, Result,
    data::Data,
    kernel::{Block, Strided, multiply},
    matrix::{Matrix, dot},
    text,
};

use super::{
    descent,
    network::{self, CHUNK, Layer, Weights},
    pass::Pass,
    samples::Samples,
    settings::{Penalty, Settings},
    wiring::{Link, Wiring},
};

const MOST_WEIGHTS: usize = 1200;
/// Multiplications in one piece of work.
pub const PIECE: usize = 1_000_000;

pub fn require_small(layers: &[Layer]) -> Result<()> {
    let count = network::weight_count(layers);
    if count <= MOST_WEIGHTS {
        return Ok(());
    }
    let problem = text!(
        "can be Levenberg–Marquardt for at most {MOST_WEIGHTS} weights, as each step solves an equation for every one. This network has {count}.",
        "取 LM 算法时最多只能有 {MOST_WEIGHTS} 个权值（每一步都要解同样多个方程），而此网络有 {count} 个。"
    );
    Err(Fault::new("settings.method", problem))
}

/// What a step needs of the solved equations. Vectors have an entry for each link that may learn.
#[derive(Clone, Default)]
pub struct Solution {
    pub links: Vec<Link>,
    /// The first row of JᵀJ, and the right-hand side.
    pub first_row: Vec<f64>,
    pub descent: Vec<f64>,
    /// Missing if rounding left the equations without a solution.
    pub changes: Option<Vec<f64>>,
}

#[derive(Clone)]
pub struct System {
    solution: Solution,
    /// JᵀJ. Its upper triangle then becomes U, where UᵀU = JᵀJ + μI.
    matrix: Matrix,
    /// A chunk of rows of J, for one output, and room for a band of its product.
    jacobian: Block,
    band: Block,
    /// The pairs of chunk and output still to be taken in. They go from last to first, to leave the first on show.
    pieces_left: usize,
    /// The next row of `matrix` to add this chunk's product to, and the next to factorise.
    added: usize,
    factorised: usize,
}

pub struct Problem<'a> {
    pub settings: &'a Settings,
    pub layers: &'a [Layer],
    pub data: &'a Data,
    pub samples: &'a Samples,
    pub mu: f64,
}

impl System {
    pub fn new(Problem { layers, data, samples, .. }: &Problem, wiring: &Wiring) -> Self {
        let learns =
            |link: &Link| wiring.masks[link.layer].as_ref().is_none_or(|mask| mask.row(link.input)[link.unit] == 1.0);
        let links: Vec<Link> = Link::all(layers).filter(learns).collect();
        let (size, rows) = (links.len(), samples.training.len());
        Self {
            solution: Solution { links, descent: vec![0.0; size], ..Solution::default() },
            matrix: Matrix::from_fn(size, size, |_, _| 0.0),
            // A band reads the rows from its own column on, and so runs into one more.
            jacobian: Block::zeros(rows.min(CHUNK) + 1, size),
            band: Block::zeros((PIECE / (CHUNK * size.max(1))).min(size), size),
            pieces_left: rows.div_ceil(CHUNK) * data.targets.width(),
            added: size,
            factorised: 0,
        }
    }

    /// Does one piece of the work. Returns the solution once there is none left.
    pub fn go_on(&mut self, problem: &Problem, pass: &mut Pass) -> Option<Solution> {
        let size = self.matrix.height();
        if self.added == size && self.pieces_left > 0 {
            self.take_rows(problem, pass);
        }
        if self.added < size {
            self.add_band(pass.count);
            return None;
        }
        if self.pieces_left > 0 {
            return None;
        }
        if self.factorised == 0 {
            self.finish_setting_up(problem);
        }
        let end = size.min(self.factorised + 1 + PIECE / (size * size / 2 + 1));
        let is_definite = (self.factorised..end).all(|row| self.factorise(row));
        self.factorised = end;
        if is_definite && end < size {
            return None;
        }
        self.solution.changes = is_definite.then(|| self.substitute());
        Some(std::mem::take(&mut self.solution))
    }

    /// J's entry for a row and a weight is the unit's sensitivity times the weight's input.
    fn take_rows(&mut self, Problem { layers, data, samples, .. }: &Problem, pass: &mut Pass) {
        self.pieces_left -= 1;
        let outputs = data.targets.width();
        let (first, output) = (self.pieces_left / outputs * CHUNK, self.pieces_left % outputs);
        if output + 1 == outputs {
            pass.load(samples.training.len() - first, data, samples, |slot| first + slot);
            pass.forward(layers, data);
        }
        pass.sensitivities(layers, output);
        for slot in 0..pass.count {
            let miss =
                data.targets.row(pass.rows[slot])[output] - pass.signals[layers.len() - 1].outputs.row(slot)[output];
            let entries = self.jacobian.row_mut(slot).iter_mut().zip(&mut self.solution.descent);
            for ((entry, descent), link) in entries.zip(&self.solution.links) {
                let input = pass.inputs_of(link.layer, slot).get(link.input).unwrap_or(&1.0);
                *entry = pass.lessons[link.layer].deltas.row(slot)[link.unit] * input;
                *descent += miss * *entry;
            }
        }
        self.added = 0;
    }

    fn add_band(&mut self, rows: usize) {
        let Strided { values, stride } = self.jacobian.strided();
        let height = (self.band.pairs().len() / self.band.pairs_per_row()).min(self.matrix.height() - self.added);
        let columns = Strided { values: &values[self.added..], stride };
        multiply::<true>(columns, &self.jacobian, rows, None, self.band.top_mut(height));
        for (at, row) in (self.added..self.added + height).enumerate() {
            let terms = &self.band.row(at)[row..];
            self.matrix.row_mut(row)[row..].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        self.added += height;
    }

    /// Adds the weight decay, and then μ.
    fn finish_setting_up(&mut self, &Problem { settings, layers, samples, mu, .. }: &Problem) {
        let strength = settings.weight_decay * samples.training.len() as f64;
        for (at, link) in self.solution.links.iter().enumerate().filter(|(_, link)| !link.is_constant(layers)) {
            let (pull, curvature) = match settings.penalty {
                Penalty::Squares => (link.weight(layers), 1.0),
                Penalty::Sizes => (descent::sign(link.weight(layers)), 0.0),
            };
            self.solution.descent[at] -= strength * pull;
            self.matrix.row_mut(at)[at] += strength * curvature;
        }
        self.solution.first_row = self.matrix.rows().next().unwrap_or_default().to_vec();
        (0..self.matrix.height()).for_each(|at| self.matrix.row_mut(at)[at] += mu);
    }

    /// One row of Cholesky's method.
    fn factorise(&mut self, row: usize) -> bool {
        let size = self.matrix.width();
        let (above, rest) = self.matrix.values_mut().split_at_mut(row * size);
        let entries = &mut rest[row..size];
        for done in above.chunks_exact(size) {
            entries.iter_mut().zip(&done[row..]).for_each(|(entry, above)| *entry -= done[row] * above);
        }
        let pivot = entries[0].sqrt();
        entries.iter_mut().for_each(|entry| *entry /= pivot);
        pivot.is_normal()
    }

    fn substitute(&self) -> Vec<f64> {
        let mut values = self.solution.descent.clone();
        for (at, row) in self.matrix.rows().enumerate() {
            let value = values[at] / row[at];
            values[at] = value;
            values[at + 1..].iter_mut().zip(&row[at + 1..]).for_each(|(later, entry)| *later -= entry * value);
        }
        for at in (0..values.len()).rev() {
            let row = self.matrix.row(at);
            values[at] = (values[at] - dot(&row[at + 1..], &values[at + 1..])) / row[at];
        }
        values
    }
}

impl Solution {
    /// One layer's share of a vector with an entry for each link that may learn.
    pub fn spread(&self, values: &[f64], layer: usize, into: &mut Weights) {
        into.clear();
        for (link, value) in self.links.iter().zip(values).filter(|(link, _)| link.layer == layer) {
            into.row_mut(link.input)[link.unit] = *value;
        }
    }
}
