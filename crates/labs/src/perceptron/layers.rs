//! Layers of threshold units, each row a threshold and then its weights: how they are read, changed and written.

use std::rc::Rc;

use chalknet_core::{
    Fault, Json, Result,
    board::Reaction,
    data::Data,
    fields,
    matrix::{Matrix, dot, polar},
    random::{Random, Stream, round_to},
    scene::Range,
    start::{Numbers, Start},
    text,
};

use super::{
    model::{Perceptron, net_input},
    settings::Settings,
};

const MOST_WEIGHTS: usize = 200_000;
pub const MOST_HIDDEN: usize = 32;
/// The most rows times hidden weights, since each move of a hidden line works out every row's hidden outputs.
const MOST_HIDDEN_WORK: usize = 10_000_000;
pub const PARTS: [&str; 4] = ["weights", "thresholds", "hiddenWeights", "hiddenThresholds"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    Output,
    Hidden,
}

impl Layer {
    fn parts(self) -> [&'static str; 2] {
        if self == Self::Output { [PARTS[0], PARTS[1]] } else { [PARTS[2], PARTS[3]] }
    }

    /// What `start` leaves out comes from an `earlier` layer of the same shape, or else from the seed.
    fn read(
        self,
        start: Start,
        [units, inputs]: [usize; 2],
        earlier: Option<&Matrix>,
        random: &mut Random,
    ) -> Result<Matrix> {
        if units.saturating_mul(inputs) > MOST_WEIGHTS {
            let problem = text!("needs more than {MOST_WEIGHTS} weights.", "所需的权值超过了 {MOST_WEIGHTS} 个。");
            return Err(Fault::new("data", problem));
        }
        let [weights, thresholds] = self.parts();
        let (weights, thresholds) = (start.matrix(weights, units, inputs)?, start.vector(thresholds, units)?);
        let earlier = earlier.filter(|earlier| (earlier.height(), earlier.width()) == (units, inputs + 1));
        Ok(Matrix::from_fn(units, inputs + 1, |unit, column| {
            let otherwise = earlier.map_or(round_to(random.between(-1.0, 1.0), 2), |earlier| earlier.row(unit)[column]);
            match column {
                0 => thresholds.as_ref().map_or(otherwise, |thresholds| thresholds[unit]),
                _ => weights.as_ref().map_or(otherwise, |weights| weights.row(unit)[column - 1]),
            }
        }))
    }

    fn written(self, rows: &Matrix) -> [(&'static str, Json); 2] {
        let [weights, thresholds] = self.parts();
        [(weights, part(rows, true).to_json()), (thresholds, part(rows, false).to_json())]
    }

    pub fn set(self, rows: &Matrix) -> Reaction {
        Reaction::set_parts(self.written(rows))
    }
}

pub fn part(rows: &Matrix, is_weights: bool) -> Numbers {
    match is_weights {
        _ if rows.height() == 0 => Numbers::Absent,
        true => Numbers::Matrix(Matrix::from_fn(rows.height(), rows.width() - 1, |unit, at| rows.row(unit)[at + 1])),
        false => Numbers::Vector(rows.rows().map(|row| row[0]).collect()),
    }
}

/// The hidden layer, which has as many units as `start` gives it, and the output layer.
pub fn read(data: &Data, start: Start, seed: u64, earlier: Option<&Perceptron>) -> Result<[Matrix; 2]> {
    let given = Layer::Hidden.parts().into_iter().find_map(|part| start.length(part));
    let count = given.or(earlier.map(|earlier| earlier.hidden.height())).unwrap_or(0);
    let most = MOST_HIDDEN.min(MOST_HIDDEN_WORK / (data.inputs.values().len() + data.rows()));
    if count > most {
        let problem = text!(
            "may have at most {most} hidden units with data of this size.",
            "对这样规模的数据，最多只能有 {most} 个隐节点。"
        );
        return Err(Fault::new("start.hiddenWeights", problem));
    }
    let (inputs, random) = (data.inputs.width(), &mut Random::new(seed, Stream::Weights));
    let shape = [data.targets.width(), if count > 0 { count } else { inputs }];
    let output = Layer::Output.read(start, shape, earlier.map(|earlier| &earlier.weights), random)?;
    Ok([Layer::Hidden.read(start, [count, inputs], earlier.map(|earlier| &earlier.hidden), random)?, output])
}

/// The data as the output layer sees them.
pub fn seen_through(hidden: &Matrix, data: &Rc<Data>, settings: &Settings) -> Rc<Data> {
    if hidden.height() == 0 {
        return data.clone();
    }
    let output = |row, unit| settings.output(net_input(hidden.row(unit), data.inputs.row(row)));
    let inputs = Matrix::from_fn(data.rows(), hidden.height(), output);
    Rc::new(Data { inputs, targets: data.targets.clone(), ..Data::default() })
}

impl Perceptron {
    pub fn layer(&self, layer: Layer) -> &Matrix {
        if layer == Layer::Output { &self.weights } else { &self.hidden }
    }

    /// The layer that takes the inputs.
    pub fn first_layer(&self) -> Layer {
        if self.has_hidden() { Layer::Hidden } else { Layer::Output }
    }

    pub fn set_unit(&self, layer: Layer, unit: usize, row: &[f64]) -> Reaction {
        let mut rows = self.layer(layer).clone();
        rows.set_row(unit, row);
        layer.set(&rows)
    }

    /// A unit whose line passes through `place`, or the middle of the data, at an angle unlike those before it.
    pub fn fresh_unit(&self, place: Option<&[f64]>) -> Vec<f64> {
        let (count, inputs) = (self.hidden.height(), self.data.inputs.width());
        let weight = |at: usize| round_to(polar(1.0, 40.0 + 68.75 * (count * (1 + at / 2)) as f64)[at % 2], 2);
        let middle = |at: usize| Range::around(self.data.inputs.rows().map(|row| row[at])).at(0.5);
        let (weights, middle): (Vec<f64>, Vec<f64>) = (0..inputs).map(|at| (weight(at), middle(at))).unzip();
        [vec![round_to(dot(&weights, place.unwrap_or(&middle)), 4)], weights].concat()
    }

    /// The new unit's output weights are 0, so it changes no answer until it is trained or set.
    pub fn add_hidden(&self, row: &[f64]) -> Reaction {
        let mut hidden = self.hidden.clone();
        hidden.set_row(hidden.height(), row);
        self.reshape(&hidden, |column| (self.has_hidden() && column < hidden.height()).then_some(column))
    }

    pub fn remove_hidden(&self, unit: usize) -> Option<Reaction> {
        let mut hidden = Some(&self.hidden).filter(|hidden| unit < hidden.height())?.clone();
        hidden.remove_row(unit);
        Some(self.reshape(&hidden, |column| (hidden.height() > 0).then_some(column + usize::from(column > unit))))
    }

    /// Begins again with this hidden layer. `source` gives the old column, if any, of each column of output weights.
    fn reshape(&self, hidden: &Matrix, source: impl Fn(usize) -> Option<usize>) -> Reaction {
        let width = if hidden.height() > 0 { hidden.height() + 1 } else { hidden.width() };
        let weight = |unit, column| source(column).map_or(0.0, |column| self.weights.row(unit)[column]);
        let parts =
            [Layer::Output.written(&Matrix::from_fn(self.units(), width, weight)), Layer::Hidden.written(hidden)];
        Reaction::Restart((*self.data).clone(), fields(parts.into_iter().flatten()))
    }
}
