//! Search for a category that passes the vigilance test, and let it learn.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    matrix::Matrix,
    model::{Clock, Cost, Model, Setup, Status, Stop},
    sequence::Sequence,
    start::Numbers,
    study::Study,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{
    layers::{Layers, require_binary},
    plain::Plain,
    search::Search,
    settings::{Settings, WhenFull},
    stops::{self, Calm},
    views::Sweep,
    working::{self, Scope},
};
use crate::pixels::Grid;

const MOST_INPUTS: usize = 4096;
pub const MOST_WEIGHTS: usize = 262_144;

/// What became of a row when it was last presented.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Unseen,
    Empty,
    Rejected,
    Joined(u16),
}

#[derive(Clone)]
pub struct Art {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub seed: u64,
    pub layers: Layers,
    pub plain: Plain,
    pub sample: Option<usize>,
    pub search: Search,
    pub fates: Vec<Fate>,
    pub resets: u64,
    pub calm: Calm,
    pub sequence: Sequence,
    pub sweep: Study<Sweep>,
}

impl Model for Art {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.sequence.take();
        let input = self.data.inputs.row(sample);
        self.sample = Some(sample);
        let scope = Scope { settings: &self.settings, layers: &self.layers, input, sample: self.sample };
        self.search.run(&self.layers, input, self.settings.vigilance, |search| {
            trace.phase(|page| working::stage(page, &scope, search))
        })?;

        let Search { candidate, common, active, resets, .. } = &self.search;
        let has_changed = candidate.is_some_and(|category| self.layers.learn(category, common, &self.settings));
        self.fates[sample] = match *candidate {
            Some(category) => Fate::Joined(category as u16),
            None if active.is_empty() => Fate::Empty,
            None => Fate::Rejected,
        };
        self.resets += *resets as u64;
        self.calm.note(sample, has_changed);
        if !active.is_empty() {
            self.plain.learn(input, active, self.settings.plain_rate);
        }
        trace.phase(|page| working::outcome(page, self, sample, has_changed))
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        check(&data, settings.categories)?;
        let (categories, inputs) = (settings.categories, data.inputs.width());
        let layers = earlier.map_or_else(|| Layers::unused(categories, inputs), |earlier| earlier.layers.clone());
        let layers = layers.with(start, &settings)?;
        let plain = match (start.matrix("plainWeights", categories, inputs)?, earlier) {
            (None, Some(earlier)) => earlier.plain.clone(),
            (given, _) => Plain::new(given, categories, inputs, seed)?,
        };
        let fate = |row: usize| {
            let Some(earlier) = earlier else { return Fate::Unseen };
            // Rows after an erased one have moved up.
            let places = row..earlier.data.rows().min(row + 1 + usize::from(earlier.data.rows() > data.rows()));
            let mut same = places.filter(|place| earlier.data.inputs.row(*place) == data.inputs.row(row));
            same.next().map_or(Fate::Unseen, |place| earlier.fates[place])
        };
        Ok(Self {
            sequence: Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?,
            search: Search::new(&layers),
            sample: None,
            fates: (0..data.rows()).map(fate).collect(),
            resets: earlier.map_or(0, |earlier| earlier.resets),
            calm: Calm::new(&settings.order, data.rows()),
            sweep: Study::default(),
            settings,
            data,
            seed,
            layers,
            plain,
        })
    }

    fn status(&self) -> Status {
        let is_over = self.is_stuck() || self.is_stable() || self.sequence.has_done(self.settings.max_epochs);
        if is_over { Status::Stopped } else { Status::Ready }
    }

    fn stop(&self) -> Option<Stop> {
        (self.status() == Status::Stopped).then(|| stops::stop(self))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let (categories, inputs) = (self.layers.categories(), self.input_width());
        let (weights, tries) = (categories * inputs, 1 + categories / 2);
        let work = 100 + 10 * inputs + weights / 2 + tries * (inputs + 2 * categories);
        Cost { work: work as u64, numbers: 3 * weights + 2 * self.data.rows() }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        values.push(self.layers.used() as f64);
    }

    fn part(&self, name: &str) -> Numbers {
        Numbers::Matrix(match name {
            "bottomUp" => self.layers.bottom_up.clone(),
            "topDown" => self.layers.top_down.clone(),
            _ => self.plain.weights.clone(),
        })
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    /// 1 for the learned category that resonates and 0 for the others; all 0 if none does.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        if let Some(at) = input.iter().position(|cell| *cell != 0.0 && *cell != 1.0) {
            let place = at + 1;
            let problem = text!(
                "must hold only 0s and 1s, and entry {place} is neither.",
                "只能含 0 和 1，第 {place} 个分量不符。"
            );
            return Err(Fault::new("probe", problem));
        }
        let search = self.look_up(input, page);
        Ok((0..self.layers.categories()).map(|at| f64::from(search.candidate == Some(at) && !search.is_new)).collect())
    }
}

impl Art {
    /// The search for an input's category, without learning.
    pub fn look_up(&self, input: &[f64], mut page: Option<&mut Page>) -> Search {
        let (mut search, scope) =
            (Search::new(&self.layers), Scope { settings: &self.settings, layers: &self.layers, input, sample: None });
        let _never_paused = search.run(&self.layers, input, self.settings.vigilance, |search| {
            page.iter_mut().for_each(|page| working::lines(page, &scope, search));
            Ok(())
        });
        page.into_iter().for_each(|page| working::answer(page, &search));
        search
    }

    /// The same lesson from unused categories, at another vigilance and without the plain layer.
    pub fn afresh(&self, vigilance: f64, categories: usize) -> Option<Self> {
        let (layers, rows) = (Layers::unused(categories, self.input_width()), self.data.rows());
        Some(Self {
            settings: Settings { vigilance, categories, when_full: WhenFull::Stop, ..self.settings.clone() },
            data: self.data.clone(),
            seed: self.seed,
            search: Search::new(&layers),
            layers,
            plain: Plain::default(),
            sample: None,
            fates: vec![Fate::Unseen; rows],
            resets: 0,
            calm: Calm::new(&self.settings.order, rows),
            sequence: Sequence::new(&self.settings.order, rows, self.seed, None).ok()?,
            sweep: Study::default(),
        })
    }

    pub fn is_stuck(&self) -> bool {
        self.settings.when_full == WhenFull::Stop && self.sample.is_some_and(|row| self.fates[row] == Fate::Rejected)
    }

    pub fn is_stable(&self) -> bool {
        self.sequence.is_between_epochs() && self.calm.is_complete()
    }

    /// Without a grid in the data, a short pattern is one row and a long one is as square as it can be.
    pub fn grid(&self) -> Grid {
        let inputs = self.input_width();
        let rows = (1..=inputs.isqrt()).rev().find(|rows| inputs > 8 && inputs.is_multiple_of(*rows)).unwrap_or(1);
        self.data.grid.unwrap_or([rows, inputs / rows])
    }

    pub fn patterns(&self) -> &Matrix {
        &self.data.inputs
    }
}

fn check(data: &Data, categories: usize) -> Result<()> {
    data.require_inputs()?;
    let inputs = data.inputs.width();
    if inputs > MOST_INPUTS {
        let problem = text!("may have at most {MOST_INPUTS} columns.", "最多只能有 {MOST_INPUTS} 列。");
        return Err(Fault::new("data.inputs", problem));
    }
    if data.grid.is_some_and(|[rows, columns]| rows * columns != inputs) {
        let problem = text!("must have {inputs} cells, one for each input.", "应有 {inputs} 格，每个输入一格。");
        return Err(Fault::new("data.grid", problem));
    }
    if categories * inputs > MOST_WEIGHTS {
        let most = MOST_WEIGHTS / inputs;
        let problem = text!("may be at most {most} with {inputs} inputs.", "在有 {inputs} 个输入时最多为 {most}。");
        return Err(Fault::new("settings.categories", problem));
    }
    require_binary(&data.inputs, "data.inputs")
}
