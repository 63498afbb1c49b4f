//! The methods that try a step over all the rows and keep it only if the error falls: the adaptive rate, and
//! Levenberg–Marquardt. The trial may be long, so it is worked out between steps, and the step acts on it.

use chalknet_core::trace::{Stepped, Tracer};

use super::{
    descent,
    marquardt::{PIECE, Problem, Solution, System},
    model::Backprop,
    network::{self, Layer},
    pass::Pass,
    settings::Method,
    stops::Ending,
    survey::Survey,
    working,
};

/// η and μ stay within these bounds. A method that would go on to ever smaller steps has stalled.
const SMALLEST: f64 = 1e-12;
const LARGEST: f64 = 1e10;

#[derive(Clone)]
pub struct Trial {
    stage: Stage,
    /// The first chunk of rows, and the changes proposed.
    pass: Pass,
    pub solution: Solution,
    layers: Vec<Layer>,
    survey: Survey,
}

#[derive(Clone)]
enum Stage {
    Begun,
    Solving(Box<System>),
    Surveying,
    Ready,
}

/// The error before and after a trial, each with what weight decay adds to it.
pub struct Verdict {
    pub before: [f64; 2],
    pub after: [f64; 2],
    pub is_kept: bool,
    /// η or μ for the next step, before it is held within its bounds.
    pub pace: f64,
}

impl Trial {
    pub fn new(layers: &[Layer], pass: &Pass, survey: &Survey) -> Box<Self> {
        let (pass, layers, survey) = (pass.clone(), layers.to_vec(), survey.clone());
        Box::new(Self { stage: Stage::Begun, pass, solution: Solution::default(), layers, survey })
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.stage, Stage::Ready)
    }

    /// Nanoseconds for the next piece of the equations, if that is what comes next.
    pub fn solving_work(&self) -> Option<usize> {
        let size = network::weight_count(&self.layers);
        matches!(self.stage, Stage::Solving(_)).then(|| (self.pass.rows.len() * size * (size + 20)).min(PIECE) / 3)
    }

    fn go_on(&mut self, model: &Backprop) {
        let Backprop { settings, layers, data, samples, .. } = model;
        let problem = Problem { settings, layers, data, samples, mu: model.pace };
        match &mut self.stage {
            Stage::Begun if settings.method == Method::Marquardt => {
                self.stage = Stage::Solving(Box::new(System::new(&problem, &model.wiring)));
            }
            Stage::Begun => self.descend(model),
            Stage::Solving(system) => {
                let Some(solution) = system.go_on(&problem, &mut self.pass) else { return };
                for (layer, lesson) in self.pass.lessons.iter_mut().enumerate() {
                    solution.spread(solution.changes.as_deref().unwrap_or_default(), layer, &mut lesson.changes);
                }
                self.solution = solution;
                self.move_weights(layers);
            }
            Stage::Surveying if self.survey.go_on(&self.layers, data, samples, &model.classes) => {
                self.stage = Stage::Ready
            }
            Stage::Surveying | Stage::Ready => {}
        }
    }

    fn descend(&mut self, model: &Backprop) {
        let Backprop { settings, layers, data, samples, .. } = model;
        self.pass.load(samples.training.len(), data, samples, |slot| slot);
        self.pass.forward(layers, data);
        self.pass.backward(layers, data);
        let rate = model.pace * descent::share(settings, self.pass.batch);
        for (index, layer) in layers.iter().enumerate() {
            self.pass.descent(layers, index);
            let lesson = &mut self.pass.lessons[index];
            if let Some(rest) = &model.rest {
                lesson.changes.add(&rest.descents[index]);
            }
            descent::decay(settings, layer, samples.training.len(), &mut lesson.changes);
            lesson.previous.copy_from(&model.pass.lessons[index].changes);
            descent::with_momentum(lesson, rate, settings.momentum);
            descent::restrain(&mut lesson.changes, model.wiring.masks[index].as_ref());
        }
        self.move_weights(layers);
    }

    fn move_weights(&mut self, layers: &[Layer]) {
        network::copy_weights(&mut self.layers, layers);
        self.layers.iter_mut().zip(&self.pass.lessons).for_each(|(layer, lesson)| layer.weights.add(&lesson.changes));
        self.survey.begin();
        self.stage = Stage::Surveying;
    }

    fn verdict(&self, model: &Backprop) -> Verdict {
        let settings = &model.settings;
        let [before, after] = [(&model.survey, &model.layers), (&self.survey, &self.layers)].map(|(survey, layers)| {
            [survey.training.error, descent::penalty(settings, layers, survey.training.rows)]
                .map(|error| if error.is_nan() { f64::INFINITY } else { error })
        });
        let is_kept = after[0] + after[1] < before[0] + before[1];
        let pace = match (settings.method, is_kept) {
            (Method::Marquardt, true) => model.pace / settings.mu_factor,
            (Method::Marquardt, false) => model.pace * settings.mu_factor,
            (_, true) => model.pace * settings.rate_up,
            (_, false) => model.pace * settings.rate_down,
        };
        Verdict { before, after, is_kept, pace }
    }
}

impl Backprop {
    pub(super) fn go_on_trying(&mut self) {
        if let Some(mut trial) = self.trial.take() {
            trial.go_on(self);
            self.trial = Some(trial);
        }
    }

    pub(super) fn guarded_step(&mut self, mut trial: Box<Trial>, trace: &mut impl Tracer) -> Stepped {
        let verdict = trial.verdict(self);
        std::mem::swap(&mut self.pass, &mut trial.pass);
        working::passes(self, trace)?;
        if self.settings.method == Method::Marquardt {
            working::marquardt::equations(self, &trial.solution, trace)?;
        }
        for layer in (0..self.layers.len()).rev() {
            if self.settings.method == Method::Adaptive {
                trace.phase(|page| working::changes(page, self, layer))?;
            }
            self.layers[layer].update(&mut self.pass.lessons[layer]);
            trace.phase(|page| working::new_weights(page, self, layer))?;
        }

        if verdict.is_kept {
            std::mem::swap(&mut self.survey, &mut trial.survey);
        } else {
            for (layer, lesson) in self.layers.iter_mut().zip(&mut self.pass.lessons) {
                std::mem::swap(&mut layer.weights, &mut lesson.previous);
                lesson.changes.clear();
            }
        }
        trace.phase(|page| working::guards::verdict(page, self, &verdict))?;

        self.pace = verdict.pace.clamp(SMALLEST, LARGEST);
        let is_at_the_end = if self.settings.method == Method::Marquardt { LARGEST } else { SMALLEST } == self.pace;
        self.ending = (!verdict.is_kept && is_at_the_end).then_some(Ending::Stalled);
        trial.stage = Stage::Begun;
        self.trial = Some(trial);
        self.sequence.pass_epoch();
        self.check_limit();
        self.review();
        Ok(())
    }
}
