//! One update of back-propagation, in the order that a student writes it.

use std::rc::Rc;

use chalknet_core::{
    Fault, Fields, Result,
    data::Data,
    model::{Clock, Cost, Model, Setup, Status, Stop},
    sequence::Sequence,
    start::Numbers,
    text,
    trace::{Page, Stepped, Tracer},
    trail::Trail,
};

use super::{
    activation,
    classes::Classes,
    descent::{self, Adam},
    epochs::Best,
    evaluation::Evaluator,
    flatness::Flatness,
    marquardt,
    network::{self, CHUNK, Layer},
    pass::Pass,
    rest::Rest,
    samples::Samples,
    settings::{Method, Settings},
    shapes, starting,
    stops::{self, Ending},
    survey::Survey,
    trial::Trial,
    views::Studies,
    wiring::Wiring,
    working,
};

#[derive(Clone)]
pub struct Backprop {
    pub settings: Rc<Settings>,
    pub data: Rc<Data>,
    pub samples: Rc<Samples>,
    pub classes: Classes,
    pub layers: Vec<Layer>,
    pub wiring: Rc<Wiring>,
    pub pass: Pass,
    pub rest: Option<Rest>,
    pub sequence: Sequence,

    /// η, or μ, as it is now.
    pub pace: f64,
    pub adam: Option<Adam>,
    pub trial: Option<Box<Trial>>,
    pub flatness: Flatness,

    pub survey: Survey,
    pub scores: Scores,
    pub best: Option<Best>,
    pub ending: Option<Ending>,
    /// The mean error of a row at the start.
    pub first_error: Option<f64>,
    /// The errors of this epoch's rows, each as it was presented.
    pub running_error: f64,
    /// The way that the surface's two weights have come.
    pub trail: Trail<2>,
    pub studies: Studies,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scores {
    Stale,
    Due,
    Current,
}

impl Backprop {
    fn descend(&mut self, trace: &mut impl Tracer) -> Stepped {
        if let Some(test) = self.flatness.test.take() {
            trace.phase(|page| working::guards::flatness(page, self, &test))?;
        }
        let batch = self.next_batch();
        self.pass.load(batch, &self.data, &self.samples, |_| self.sequence.take());
        self.scores = Scores::Stale;
        let error = self.pass.forward(&self.layers, &self.data);
        self.running_error += error;
        if let Some(rest) = self.rest.as_mut().filter(|_| batch > CHUNK) {
            self.running_error += rest.error;
            std::mem::swap(&mut self.sequence, &mut rest.sequence);
        }
        if self.has_blown_up(error / self.pass.count as f64) {
            working::forward_pass(self, trace)?;
            self.diverge();
            return Ok(());
        }
        self.pass.backward(&self.layers, &self.data);
        working::passes(self, trace)?;

        self.adam.iter_mut().for_each(Adam::begin_step);
        for layer in (0..self.layers.len()).rev() {
            if !self.work_out_changes(layer) {
                self.diverge();
                return Ok(());
            }
            trace.phase(|page| working::changes(page, self, layer))?;

            self.layers[layer].update(&mut self.pass.lessons[layer]);
            trace.phase(|page| working::new_weights(page, self, layer))?;
        }
        if self.sequence.is_between_epochs() {
            self.end_epoch();
        }
        Ok(())
    }

    /// Returns whether they are finite.
    #[inline]
    fn work_out_changes(&mut self, layer: usize) -> bool {
        let (settings, batch, lesson) = (&*self.settings, self.pass.batch, &mut self.pass.lessons[layer]);
        std::mem::swap(&mut lesson.changes, &mut lesson.previous);
        self.pass.descent(&self.layers, layer);
        let (lesson, share) = (&mut self.pass.lessons[layer], descent::share(settings, batch));
        if let Some(rest) = self.rest.as_ref().filter(|_| batch > CHUNK) {
            lesson.changes.add(&rest.descents[layer]);
        }
        descent::decay(settings, &self.layers[layer], batch, &mut lesson.changes);
        match &mut self.adam {
            Some(adam) => adam.steer(layer, &mut lesson.changes, share, settings.rate),
            None => descent::with_momentum(lesson, settings.rate * share, settings.momentum),
        }
        descent::restrain(&mut lesson.changes, self.wiring.masks[layer].as_ref())
    }
}

impl Model for Backprop {
    type Settings = Settings;

    fn step(&mut self, trace: &mut impl Tracer) -> Stepped {
        match self.trial.take() {
            Some(trial) => self.guarded_step(trial, trace)?,
            None => self.descend(trace)?,
        }
        self.extend_trail();
        self.plan_rest();
        Ok(())
    }

    fn new(Setup { settings, data, start, seed }: Setup<Settings>, earlier: Option<&Self>) -> Result<Self> {
        data.require_targets()?;
        let output = earlier
            .map_or_else(|| activation::for_outputs(&settings, &data), |earlier| earlier.output_layer().activation);
        let settings = Rc::new(settings.for_method(output));
        activation::require_suitable(output, &settings, &data)?;
        let samples = Samples::new(&data, &settings, seed, earlier.map(|earlier| (&*earlier.samples, &*earlier.data)))?;

        let sizes = [&[samples.width(&data)], &settings.hidden[..], &[data.targets.width()]].concat();
        let activations: Vec<_> = settings.hidden.iter().map(|_| settings.activation).chain([output]).collect();
        let mended = earlier.map(|earlier| earlier.wiring.mended(&earlier.layers));
        let mut layers =
            starting::layers(&sizes, &activations, start, (seed, settings.start_range), mended.as_deref())?;
        let wiring = Wiring::new(&mut layers, &settings, start, earlier.map(|earlier| &*earlier.wiring))?;
        if settings.method == Method::Marquardt {
            marquardt::require_small(&layers)?;
        }

        let sequence = sequence(&settings, &samples, seed, earlier.map(|earlier| &earlier.sequence))?;
        let batch = settings.batch.0.min(samples.training.len());
        let (pass, survey) = (Pass::new(&layers, batch.min(CHUNK)), Survey::new(&layers, &data));
        let mut model = Self {
            classes: Classes::of(&data.targets, output),
            rest: (batch > CHUNK && settings.method != Method::Marquardt).then(|| Rest::new(&layers, &sequence)),
            pace: settings.first_pace(),
            adam: (settings.method == Method::Adam).then(|| Adam::new(&layers)),
            trial: settings.is_guarded().then(|| Trial::new(&layers, &pass, &survey)),
            flatness: Flatness::default(),
            scores: Scores::Due,
            best: (settings.patience.is_some() && !samples.test.is_empty()).then(|| Best::new(&layers)),
            ending: None,
            first_error: None,
            running_error: 0.0,
            trail: Trail::new(wiring.pair.map(|link| link.weight(&layers))),
            studies: Studies::default(),
            samples: Rc::new(samples),
            wiring: Rc::new(wiring),
            settings,
            data,
            layers,
            pass,
            survey,
            sequence,
        };
        if let Some(earlier) = earlier {
            model.go_on_from(earlier, !start.0.is_empty());
        }
        model.check_limit();
        model.plan_rest();
        Ok(model)
    }

    fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
        let widths = |data: &Data| (data.inputs.width(), data.targets.width());
        let before = widths(data);
        shapes::follow(from, to, data);
        if widths(data) != before {
            start.clear();
        }
    }

    fn status(&self) -> Status {
        match self.ending {
            _ if self.scores == Scores::Due => Status::Busy,
            Some(_) => Status::Stopped,
            None if self.rest.as_ref().is_some_and(|rest| rest.left > 0) => Status::Busy,
            None if self.trial.as_ref().is_some_and(|trial| !trial.is_ready()) => Status::Busy,
            None => Status::Ready,
        }
    }

    fn catch_up(&mut self) {
        if self.scores == Scores::Due {
            self.go_on_surveying();
        } else if let Some(rest) = self.rest.as_mut().filter(|rest| rest.left > 0) {
            rest.go_on(&self.layers, &self.data, &self.samples);
        } else {
            self.go_on_trying();
        }
    }

    fn stop(&self) -> Option<Stop> {
        self.ending.map(|ending| stops::explain(self, ending))
    }

    fn clock(&self) -> Clock {
        self.sequence.clock(self.settings.batch.0)
    }

    fn cost(&self) -> Cost {
        let (weights, forward) = (network::weight_count(&self.layers), network::forward_work(&self.layers));
        let updating = weights * if self.adam.is_some() { 3 } else { 1 };
        let work = match self.trial.as_ref().and_then(|trial| trial.solving_work()) {
            _ if self.scores == Scores::Due => forward * self.data.rows().min(CHUNK),
            Some(work) => work,
            None => 60 * self.layers.len() + updating + 2 * forward * self.pass.rows.len(),
        };
        let units: usize = self.layers.iter().map(|layer| layer.units).sum();
        let pass = 4 * weights + CHUNK * (2 * self.layers[0].inputs + 6 * units) + self.data.rows();
        let passes = 1 + usize::from(self.rest.is_some()) + 2 * usize::from(self.trial.is_some());
        let kept = 5 * usize::from(self.adam.is_some()) + usize::from(self.best.is_some());
        Cost { work: work as u64, numbers: pass * passes + weights * kept + Trail::<2>::NUMBERS_HELD }
    }

    fn read_curves(&self, values: &mut Vec<f64>) {
        if self.scores == Scores::Current {
            values.extend(self.survey.curves(self.settings.test_share > 0.0));
        }
    }

    fn part(&self, name: &str) -> Numbers {
        self.wiring.part(&self.layers, name)
    }

    fn introduce(&self, page: &mut Page) {
        working::introduction(page, self);
    }

    fn input_width(&self) -> usize {
        self.data.inputs.width()
    }

    fn probe(&self, input: &[f64], mut page: Option<&mut Page>) -> Result<Vec<f64>> {
        let mut outputs = Vec::new();
        self.evaluator().evaluate(input, |inputs, signals, _| {
            outputs = signals[signals.len() - 1].outputs.row(0).to_vec();
            if let Some(page) = page.as_deref_mut() {
                working::probe(page, self, input, inputs, signals);
            }
        });
        Ok(outputs)
    }

    fn probe_many(&self, inputs: &[f64]) -> Result<Vec<f64>> {
        Ok(self.outputs(inputs))
    }
}

impl Backprop {
    /// What the method has gathered goes on through an edit, unless the weights themselves were set.
    fn go_on_from(&mut self, earlier: &Self, has_new_state: bool) {
        self.flatness = Flatness::going_on(earlier.flatness.is_flat && self.settings.steepness > 1.0);
        self.apply_steepness();
        if earlier.wiring.pair == self.wiring.pair {
            self.trail = earlier.trail.clone();
            self.extend_trail();
        }
        if has_new_state || matches!(earlier.ending, Some(Ending::Diverged | Ending::Stalled | Ending::EarlyStop)) {
            return;
        }
        for (lesson, earlier) in self.pass.lessons.iter_mut().zip(&earlier.pass.lessons) {
            lesson.changes.copy_from(&earlier.changes);
        }
        self.adam = earlier.adam.clone();
        if earlier.settings.first_pace() == self.settings.first_pace() {
            self.pace = earlier.pace;
        }
        if self.best.is_some() && earlier.best.is_some() && Rc::ptr_eq(&self.data, &earlier.data) {
            self.best = earlier.best.clone();
        }
    }

    pub fn output_layer(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { layers: &self.layers, samples: &self.samples, width: self.input_width() }
    }

    pub fn outputs(&self, inputs: &[f64]) -> Vec<f64> {
        self.evaluator().outputs(inputs)
    }

    #[inline]
    pub(super) fn extend_trail(&mut self) {
        self.trail.push(self.wiring.pair.map(|link| link.weight(&self.layers)));
    }

    /// The last batch of an epoch takes whatever rows are left.
    fn next_batch(&self) -> usize {
        self.settings.batch.0.min(self.sequence.left_in_epoch())
    }

    fn plan_rest(&mut self) {
        let batch = self.next_batch();
        if let Some(rest) = self.rest.as_mut().filter(|_| batch > CHUNK) {
            rest.begin(&self.sequence, batch);
        }
    }
}

fn sequence(settings: &Settings, samples: &Samples, seed: u64, earlier: Option<&Sequence>) -> Result<Sequence> {
    Sequence::new(&settings.order, samples.training.len(), seed, earlier).map_err(|fault| match samples.test.len() {
        0 => fault,
        _ => Fault {
            problem: fault.problem.and(&text!("It counts the training rows only.", "顺序只对训练样本编号。")),
            ..fault
        },
    })
}
