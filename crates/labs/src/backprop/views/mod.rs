//! The lab's pictures and figures, and what handling them means.

mod confusion;
mod curve;
mod diagram;
mod layout;
mod list;
mod map;
mod pad;
mod robustness;
mod sheets;
mod small_maps;
mod specimen;
mod surface;

use chalknet_core::{
    Fields, Json, Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    fields,
    scene::{Ink, Scene, Space, Ticks},
    settings::{Choice, Conventions},
    sheet::Sheet,
    study::Study,
    text,
};
use robustness::Harm;

use super::{
    activation::Activation,
    model::{Backprop, Scores},
    names::ERROR,
    settings::Method,
    shapes::Shape,
    survey::Survey,
};
use crate::plane;

/// Between surveys, the error is worked out for the readout only if that takes less than this many nanoseconds.
const MOST_READOUT_WORK: usize = 4_000_000;

/// What the slower pictures have worked out so far.
#[derive(Clone, Default)]
pub struct Studies {
    surface: Study<surface::Mapping>,
    confusion: Study<confusion::Counting>,
    robustness: Study<robustness::Testing>,
}

impl Board for Backprop {
    fn views(&self) -> Vec<View> {
        list::all(self)
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match (view, pad::grid(self)) {
            ("map", _) => map::map(self, moment),
            ("agreement", _) => map::agreement(self, moment),
            ("curve", _) => curve::scene(self, moment),
            ("parts", _) => curve::parts(self, moment),
            ("confusion", _) => confusion::scene(self, moment),
            ("surface" | "relief", _) => surface::scene(self, moment, view == "relief"),
            ("noise", _) => robustness::scene(self, moment, Harm::Noise),
            ("damage", _) => robustness::scene(self, moment, Harm::Damage),
            ("pad", Some(grid)) => pad::scene(self, grid, moment),
            ("patterns", Some(grid)) => pad::patterns(self, grid, moment),
            _ => diagram::scene(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        let mut series = vec![Key::new(Key::SOLID, ERROR, text!("training", "训练集"))];
        if self.settings.test_share > 0.0 {
            series.push(Key::new(Key::DASHED, Ink::Gold, text!("test, rescaled", "测试集（折算）")));
        }
        let measure = match self.output_layer().activation {
            Activation::Softmax => text!("Cross-entropy E", "交叉熵 E"),
            _ => text!("Error E", "总误差 E"),
        };
        // E is a sum, so runs that hold out different shares measure different things and may not race.
        let over = match self.samples.training.len() {
            rows if !self.samples.test.is_empty() => {
                text!(" of {rows} rows, by epoch", "（{rows} 个样本，随轮数变化）")
            }
            _ => text!(", by epoch", "（随轮数变化）"),
        };
        Chart { title: measure.then(&over), series, by_epoch: true, ticks: Ticks::Plain, from_zero: true }
    }

    fn curves_now(&self) -> Vec<f64> {
        self.survey_now().iter().flat_map(|survey| survey.curves(self.settings.test_share > 0.0)).collect()
    }

    fn readouts(&self) -> Vec<Readout> {
        let Some(survey) = self.survey_now() else { return Vec::new() };
        let mut readouts = Vec::new();
        let parts = [
            (survey.training, ("error", Text::neutral("E")), ("accuracy", text!("accuracy", "正确率"))),
            (
                survey.test,
                ("testError", text!("test E", "测试集 E")),
                ("testAccuracy", text!("test accuracy", "测试集正确率")),
            ),
        ];
        for (score, error, accuracy) in parts.into_iter().filter(|(score, ..)| score.rows > 0) {
            readouts.push(Readout::new(error.0, error.1, score.error));
            if self.classes.is_two_level && self.data.rows() > 1 {
                let share = score.right as f64 / score.rows as f64;
                readouts.push(Readout { is_share: true, ..Readout::new(accuracy.0, accuracy.1, share) });
            }
        }
        match self.settings.method {
            Method::Adaptive => readouts.push(Readout::new("rate", Text::neutral("η"), self.pace)),
            Method::Marquardt => readouts.push(Readout::new("mu", Text::neutral("μ"), self.pace)),
            _ if self.settings.steepness > 1.0 => {
                readouts.push(Readout::new("steepness", Text::neutral("λ"), self.output_layer().flattening));
            }
            _ => {}
        }
        readouts
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        let layers = (0..self.layers.len()).map(|layer| sheets::weights(self, layer, conventions.offset));
        [Sheet::data(&self.data)]
            .into_iter()
            .chain(layers)
            .chain([Sheet::widths(&self.data, &["weights", "thresholds", "cuts"])])
            .collect()
    }

    /// Adam moves each weight by about η whatever its gradient, so a rate that suits descent would wreck it.
    fn entails(&self, setting: &str, value: &Json) -> Fields {
        match (setting, value == Method::Adam.word(), self.settings.method == Method::Adam) {
            ("method", true, false) => fields([("rate", 0.01.into())]),
            ("method", false, true) => fields([("rate", 0.1.into())]),
            _ => Fields::new(),
        }
    }

    fn ignores(&self, setting: &str) -> bool {
        let (settings, method) = (&self.settings, self.settings.method);
        match setting {
            "rate" => method == Method::Marquardt,
            "momentum" => matches!(method, Method::Marquardt | Method::Adam),
            "mu" | "muFactor" => method != Method::Marquardt,
            "rateUp" | "rateDown" => method != Method::Adaptive,
            "steepness" => method != Method::Gradient || !self.output_layer().activation.is_sigmoid(),
            "batch" | "order" => settings.is_guarded(),
            "gradient" => method == Method::Marquardt || settings.batch.0 == 1,
            "batchRow" => settings.batch.0 == 1,
            "penalty" => settings.weight_decay == 0.0,
            "patience" => settings.test_share == 0.0,
            "activation" => settings.hidden.is_empty() && settings.output_activation.is_some(),
            "noise" | "points" | "draw" => settings.shape == Shape::Own,
            "shape" | "features" | "shading" => self.data.inputs.width() != 2 || self.data.rows() == 1,
            _ => false,
        }
    }

    fn react(&self, gesture: &Gesture, context @ Context { conventions, .. }: &Context) -> Option<Reaction> {
        let followed = conventions.followed(self.layers.len() - 1, self.output_layer().units);
        match gesture.view {
            "network" => layout::react(self, gesture, conventions),
            "map" => plane::react(gesture, &self.data, |class| self.target_of(class, followed)),
            "curve" => curve::react(self, gesture, followed),
            "surface" => Some(surface::start_at(self, gesture, conventions.offset)),
            "relief" => Space::turn(gesture, conventions),
            "pad" => pad::react(self, pad::grid(self)?, gesture, context),
            "patterns" => pad::pick_pattern(self, pad::grid(self)?, gesture),
            _ => None,
        }
    }

    fn obey(&self, command: &str, context: &Context) -> Option<Reaction> {
        match command {
            list::NEW_POINTS => Some(Reaction::set("draw", self.settings.draw + 1)),
            _ => pad::obey(self, command, context),
        }
    }
}

impl Backprop {
    fn survey_now(&self) -> Option<Survey> {
        if self.scores == Scores::Current {
            return Some(self.survey.clone());
        }
        let is_quick = specimen::survey_work(&self.layers, &self.data) <= MOST_READOUT_WORK;
        is_quick.then(|| specimen::Specimen::of(self).survey().clone())
    }

    fn target_of(&self, class: usize, followed: usize) -> Vec<f64> {
        let is_high = |unit| if self.classes.is_one_of_many { unit == class } else { unit == followed && class == 0 };
        (0..self.output_layer().units)
            .map(|unit| if is_high(unit) { self.classes.high } else { self.classes.low })
            .collect()
    }
}
