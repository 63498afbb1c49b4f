//! Forward-only counter-propagation: first the instars share out the inputs, then each outstar learns the targets
//! of its share.

use std::rc::Rc;

use chalknet_core::{
    Result,
    data::Data,
    matrix::Matrix,
    model::{Clock, Cost, Model, Reason, Setup, Status, Stop},
    scene::Range,
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{
    recall::Lookup,
    settings::{Recall, Settings},
    working,
};
use crate::{
    prototypes::{
        self, Layer, Move, Search,
        survey::{Survey, Totals},
    },
    scaling::DATA_SET,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Competitive,
    Outstar,
}

#[derive(Clone)]
pub struct Counterprop {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub ranges: Rc<[Range]>,
    pub target_ranges: Rc<[Range]>,
    pub layer: Layer,
    pub outstars: Matrix,
    /// Whether each outstar has learned anything yet.
    pub is_taught: Vec<bool>,
    pub steps: u64,
    /// The stage of the latest step.
    pub stage: Stage,
    pub sample: Option<usize>,
    pub winner: Option<usize>,
    pub search: Search,
    pub rate: f64,
    pub instar_move: Move,
    pub outstar_move: Move,
    /// Squared errors with one winner and with interpolation, and distances to the winner.
    pub survey: Survey,
    sequence: Sequence,
}

impl Model for Counterprop {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let (sample, first_stage) = (self.sequence.take(), self.settings.steps as u64);
        self.stage = if self.steps < first_stage { Stage::Competitive } else { Stage::Outstar };
        (self.sample, self.winner) = (Some(sample), None);
        trace.phase(|page| working::present(page, self, sample))?;

        let winner = self.layer.search(self.data.inputs.row(sample), &mut self.search);
        self.winner = Some(winner);
        trace.phase(|page| working::compete(page, self, sample))?;

        let (first_rate, t, steps) = self.decay(self.steps);
        self.rate = self.settings.schedule.at(first_rate, t, steps);
        match self.stage {
            Stage::Competitive => {
                self.layer.shift(winner, self.data.inputs.row(sample), self.rate, &mut self.instar_move);
            }
            Stage::Outstar => {
                self.outstar_move.make(self.outstars.row_mut(winner), self.data.targets.row(sample), self.rate);
                self.is_taught[winner] = true;
            }
        }
        self.steps += 1;
        self.survey.after_step(self.steps, self.steps == first_stage || self.is_over());
        trace.phase(|page| working::learn(page, self, sample))
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        prototypes::check_data(&data)?;
        let (units, outputs, ranges) = (settings.units, data.targets.width(), prototypes::ranges(&data.inputs));
        let rows: Vec<usize> = (0..data.rows()).collect();
        let scale = earlier
            .map_or_else(|| prototypes::fit_scale(settings.scaling, &data, &rows), |old| old.layer.scale.clone());
        let weights = (start.matrix("weights", units, data.inputs.width())?)
            .or_else(|| earlier.map(|earlier| earlier.layer.weights.clone()))
            .unwrap_or_else(|| settings.start_at.draw(&data.inputs, &ranges, vec![rows], &vec![0; units], seed));
        let outstars = (start.matrix("outstars", units, outputs)?)
            .or_else(|| earlier.map(|earlier| earlier.outstars.clone()))
            .unwrap_or_else(|| blank_outstars(units, &data.targets));
        let (layer, steps) = (Layer::new(weights, scale), earlier.map_or(0, |earlier| earlier.steps));
        let row_work = layer.work() + settings.winners * (20 + 2 * units + 2 * outputs);
        Ok(Self {
            sequence: Sequence::new(&settings.order, data.rows(), seed, earlier.map(|earlier| &earlier.sequence))?,
            survey: Survey::new(steps, data.rows(), row_work),
            is_taught: earlier.map_or_else(|| vec![false; units], |earlier| earlier.is_taught.clone()),
            stage: if steps < settings.steps as u64 { Stage::Competitive } else { Stage::Outstar },
            target_ranges: prototypes::ranges(&data.targets),
            search: layer.blank_search(),
            instar_move: Move::blank(layer.width()),
            outstar_move: Move::blank(outputs),
            rate: settings.rate,
            sample: None,
            winner: None,
            settings,
            data,
            ranges,
            layer,
            outstars,
            steps,
        })
    }

    fn status(&self) -> Status {
        match () {
            () if self.survey.is_busy() => Status::Busy,
            () if self.is_over() => Status::Stopped,
            () => Status::Ready,
        }
    }

    fn catch_up(&mut self) {
        let survey = self.survey.advanced(&mut self.scorer());
        self.survey = survey;
    }

    fn stop(&self) -> Option<Stop> {
        (self.status() == Status::Stopped).then(|| {
            let (untaught, units) =
                (self.is_taught.iter().filter(|is_taught| !**is_taught).count(), self.layer.units());
            let mut message = text!("Both stages are done.", "两个阶段均已完成。");
            if untaught > 0 {
                message = message.and(&text!(
                    "{untaught} of the {units} units never won in stage 2, so their outputs were never learned.",
                    "{units} 个节点中有 {untaught} 个在第二阶段从未获胜，其输出未经学习。"
                ));
            }
            Stop { reason: Reason::Limit, message }
        })
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        let weights = 2 * self.layer.weights.values().len() + self.outstars.values().len();
        Cost { work: self.survey.work(), numbers: weights + self.data.rows() + 64 }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.survey.step == self.steps && !self.survey.is_busy() {
            values.extend(self.errors(self.survey.totals));
        }
    }

    fn part(&self, name: &str) -> Numbers {
        Numbers::Matrix(if name == "weights" { self.layer.weights.clone() } else { self.outstars.clone() })
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.layer.width()
    }

    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let mut lookup = Lookup::new(self);
        let outputs: Vec<f64> = lookup.find(input, self.settings.recall).outputs().collect();
        if let Some(page) = page {
            working::probe(page, self, input, &lookup, &outputs);
        }
        Ok(outputs)
    }

    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let (mut lookup, mut answers) = (Lookup::new(self), Vec::new());
        for input in inputs.chunks_exact(self.input_width()) {
            answers.extend(lookup.find(input, self.settings.recall).outputs());
        }
        Ok(answers)
    }
}

impl Counterprop {
    fn is_over(&self) -> bool {
        self.steps >= self.settings.steps as u64 + self.settings.outstar_steps as u64
    }

    /// For a step of the run: its stage's first rate, its place in that stage, and the stage's length.
    pub fn decay(&self, step: u64) -> (f64, u64, usize) {
        let settings = &self.settings;
        match step.checked_sub(settings.steps as u64) {
            None => (settings.rate, step, settings.steps),
            Some(t) => (settings.outstar_rate, t, settings.outstar_steps),
        }
    }

    pub fn scorer(&self) -> impl FnMut(usize) -> Totals {
        let mut lookup = Lookup::new(self);
        move |row| {
            let found = lookup.find(self.data.inputs.row(row), Recall::Interpolate);
            let (winner, mut score) = (found.search.winner, Totals::default());
            for (output, target) in self.data.targets.row(row).iter().enumerate() {
                score[0] += (target - self.outstars.row(winner)[output]).powi(2);
                score[1] += (target - found.output(output)).powi(2);
            }
            score[2] = found.search.distance(winner);
            score
        }
    }

    /// Root mean squares over rows and outputs: with one winner, and with interpolation.
    pub fn errors(&self, [alone, blended, _]: Totals) -> [f64; 2] {
        [alone, blended].map(|sum| (sum / self.data.targets.values().len() as f64).sqrt())
    }
}

/// The mean target, which is the best guess before anything is learned; or 0 for a calculation by hand.
pub fn blank_outstars(units: usize, targets: &Matrix) -> Matrix {
    let mut sums = vec![0.0; targets.width()];
    for row in targets.rows().filter(|_| targets.height() >= DATA_SET) {
        sums.iter_mut().zip(row).for_each(|(sum, target)| *sum += target);
    }
    Matrix::from_fn(units, targets.width(), |_, output| sums[output] / targets.height() as f64)
}
