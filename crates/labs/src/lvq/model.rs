//! LVQ1: the nearest prototype moves towards a sample of its own class, and away from any other.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    matrix::largest_size,
    model::{Clock, Cost, Model, Reason, Setup, Status, Stop},
    number::LARGEST,
    scene::Range,
    sequence::Sequence,
    start::{Numbers, Start},
    text,
    trace::{Page, Stepped, Tracer},
};

use super::{classes::Classes, settings::Settings, working};
use crate::{
    held_out::test_rows_after_edit,
    prototypes::{
        self, Layer, MOST_UNITS, Move, Search,
        survey::{Survey, Totals},
    },
};

#[derive(Clone)]
pub struct Lvq {
    pub settings: Settings,
    pub data: Rc<Data>,
    pub ranges: Rc<[Range]>,
    pub classes: Rc<Classes>,
    pub is_test: Rc<[bool]>,
    pub training: Rc<[usize]>,
    pub layer: Layer,
    pub class_of_unit: Rc<[usize]>,
    pub steps: u64,
    pub sample: Option<usize>,
    pub winner: Option<usize>,
    pub search: Search,
    pub rate: f64,
    pub moved: Move,
    /// Rows classified correctly: for training, then for testing.
    pub survey: Survey,
    has_diverged: bool,
    sequence: Sequence,
}

impl Model for Lvq {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        let sample = self.training[self.sequence.take()];
        let input = self.data.inputs.row(sample);
        (self.sample, self.winner) = (Some(sample), None);
        trace.phase(|page| working::present(page, self, sample))?;

        let winner = self.layer.search(input, &mut self.search);
        self.winner = Some(winner);
        trace.phase(|page| working::compete(page, self, sample))?;

        let is_right = self.is_right(sample, winner);
        trace.phase(|page| working::compare(page, self, is_right))?;

        self.rate = self.settings.schedule.at(self.settings.rate, self.steps, self.settings.steps);
        self.layer.shift(winner, input, if is_right { self.rate } else { -self.rate }, &mut self.moved);
        self.has_diverged = !is_right && largest_size(self.layer.weights.row(winner)) > LARGEST;
        self.steps += 1;
        self.survey.after_step(self.steps, self.is_over());
        trace.phase(|page| working::shift(page, self, sample, is_right))
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        prototypes::check_data(&data)?;
        let given = given_labels(start, earlier)?;
        let classes = Classes::new(&data, given.as_deref().unwrap_or_default())?;
        let class_of_unit = match given {
            Some(labels) => labels.iter().map(|label| classes.find(*label)).collect(),
            None => share_out(start.length("weights"), settings.prototypes, classes.count())?,
        };
        let test = match earlier {
            Some(old) => test_rows_after_edit((0..old.data.rows()).filter(|row| old.is_test[*row]), &old.data, &data),
            None => classes.hold_out(settings.test_share, seed),
        };
        let mut is_test = vec![false; data.rows()];
        test.into_iter().for_each(|row| is_test[row] = true);
        let training: Rc<[usize]> = (0..data.rows()).filter(|row| !is_test[*row]).collect();
        let ranges = prototypes::ranges(&data.inputs);
        let weights = match (start.matrix("weights", class_of_unit.len(), data.inputs.width())?, earlier) {
            (Some(weights), _) => weights,
            (None, Some(earlier)) if earlier.layer.units() == class_of_unit.len() => earlier.layer.weights.clone(),
            _ => {
                let pools = classes.group(training.iter().copied());
                settings.start_at.draw(&data.inputs, &ranges, pools, &class_of_unit, seed)
            }
        };
        let scale = earlier
            .map_or_else(|| prototypes::fit_scale(settings.scaling, &data, &training), |old| old.layer.scale.clone());
        let (layer, steps) = (Layer::new(weights, scale), earlier.map_or(0, |earlier| earlier.steps));
        Ok(Self {
            sequence: Sequence::new(&settings.order, training.len(), seed, earlier.map(|earlier| &earlier.sequence))?,
            survey: Survey::new(steps, data.rows(), layer.work()),
            search: layer.blank_search(),
            moved: Move::blank(layer.width()),
            has_diverged: largest_size(layer.weights.values()) > LARGEST,
            rate: settings.rate,
            sample: None,
            winner: None,
            classes: Rc::new(classes),
            is_test: is_test.into(),
            class_of_unit: class_of_unit.into(),
            settings,
            data,
            ranges,
            training,
            layer,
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
            if self.has_diverged {
                let message = text!(
                    "A prototype was repelled more than it was attracted, and has flown off. Try more prototypes, or a smaller rate.",
                    "有原型受到的排斥多于吸引，已被推向无穷远。请增加原型数，或减小学习率。"
                );
                return Stop { reason: Reason::Diverged, message };
            }
            let (steps, right, rows) = (self.steps, self.survey.totals[0], self.training.len());
            let mut message = text!(
                "The run’s {steps} steps are done, with {right} of {rows} training samples classified correctly.",
                "已完成全部 {steps} 步，{rows} 个训练样本中有 {right} 个分类正确。"
            );
            if self.has_left_the_data() {
                message = message.and(&text!(
                    "The prototypes have ended far outside the data. Repulsion does this when there are too few, or when the classes overlap too much.",
                    "各原型最终都远离了数据区。原型太少或各类重叠过多时，排斥作用就会造成这种结果。"
                ));
            }
            Stop { reason: Reason::Limit, message }
        })
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(1)
    }

    fn cost(&self) -> Cost {
        Cost { work: self.survey.work(), numbers: 2 * self.layer.weights.values().len() + self.training.len() + 64 }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.survey.step == self.steps && !self.survey.is_busy() {
            values.extend(self.percentages(self.survey.totals));
        }
    }

    fn part(&self, name: &str) -> Numbers {
        match name {
            "weights" => Numbers::Matrix(self.layer.weights.clone()),
            _ => Numbers::Vector(self.labels()),
        }
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.layer.width()
    }

    /// The class of the nearest prototype, in the form that the targets have.
    fn probe(&self, input: &[f64], page: Option<&mut Page>) -> Result<Vec<f64>> {
        let mut search = self.layer.blank_search();
        let class = self.class_of_unit[self.layer.search(input, &mut search)];
        if let Some(page) = page {
            working::probe(page, self, input, &search);
        }
        Ok(self.classes.target(self.classes.labels[class]))
    }

    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        let (mut search, mut answers) = (self.layer.blank_search(), Vec::new());
        let targets: Vec<_> = self.labels().into_iter().map(|label| self.classes.target(label)).collect();
        for input in inputs.chunks_exact(self.input_width()) {
            answers.extend(&targets[self.layer.search(input, &mut search)]);
        }
        Ok(answers)
    }
}

impl Lvq {
    fn is_over(&self) -> bool {
        self.has_diverged || self.steps >= self.settings.steps as u64
    }

    /// Whether every prototype is farther from the data than they are wide.
    fn has_left_the_data(&self) -> bool {
        let is_out = |unit: &[f64]| unit.iter().zip(&*self.ranges).any(|(at, range)| !range.padded(1.0).contains(*at));
        self.layer.weights.rows().all(is_out)
    }

    pub fn is_right(&self, row: usize, unit: usize) -> bool {
        self.class_of_unit[unit] == self.classes.of_row[row]
    }

    pub fn labels(&self) -> Vec<f64> {
        self.class_of_unit.iter().map(|class| self.classes.labels[*class]).collect()
    }

    pub fn scorer(&self) -> impl FnMut(usize) -> Totals {
        let mut search = self.layer.blank_search();
        move |row| {
            let mut score = Totals::default();
            let winner = self.layer.search(self.data.inputs.row(row), &mut search);
            score[usize::from(self.is_test[row])] = self.is_right(row, winner).into();
            score
        }
    }

    /// For training, and for testing if any rows are held out.
    pub fn accuracies(&self, [right, right_in_test, _]: Totals) -> (f64, Option<f64>) {
        let test_rows = self.data.rows() - self.training.len();
        (right / self.training.len() as f64, (test_rows > 0).then(|| right_in_test / test_rows as f64))
    }

    pub fn percentages(&self, totals: Totals) -> [f64; 2] {
        let (training, test) = self.accuracies(totals);
        [100.0 * training, 100.0 * test.unwrap_or(f64::NAN)]
    }
}

/// The label of each prototype, from the start or from the model before an edit.
fn given_labels(start: Start, earlier: Option<&Lvq>) -> Result<Option<Vec<f64>>> {
    for part in ["weights", "classes"] {
        if start.length(part).is_some_and(|units| !(1..=MOST_UNITS).contains(&units)) {
            let problem = text!("must hold from 1 to {MOST_UNITS} prototypes.", "应有 1 到 {MOST_UNITS} 个原型。");
            return Err(Fault::new(format_args!("start.{part}"), problem));
        }
    }
    let units = start.length("weights").or(start.length("classes"));
    let kept = earlier.filter(|earlier| units.is_none_or(|units| units == earlier.layer.units()));
    Ok(start.vector("classes", units.unwrap_or(1))?.or(kept.map(Lvq::labels)))
}

/// The same number of prototypes for each class, class by class.
fn share_out(given: Option<usize>, each: usize, classes: usize) -> Result<Vec<usize>> {
    let units = given.unwrap_or(each * classes);
    if units > MOST_UNITS {
        let problem = text!(
            "gives {units} prototypes for these {classes} classes, and there may be at most {MOST_UNITS}.",
            "使这 {classes} 个类别共有 {units} 个原型，而最多只能有 {MOST_UNITS} 个。"
        );
        return Err(Fault::new("settings.prototypes", problem));
    }
    if !units.is_multiple_of(classes) {
        let problem = text!(
            "is needed, since {units} prototypes cannot be shared equally among {classes} classes.",
            "必须给出，因为 {units} 个原型无法平均分给 {classes} 个类别。"
        );
        return Err(Fault::new("start.classes", problem));
    }
    Ok((0..units).map(|unit| unit / (units / classes)).collect())
}
