//! Which pictures the layer has, its figures, and its sheets.

use chalknet_core::{
    Fields, Text,
    board::{Board, Button, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    data::Data,
    edit::Change,
    fields,
    matrix::{Matrix, length},
    model::Model,
    scene::{Ink, Scene, Space, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    diagram,
    model::{Layer, MOST_CURVES},
    names, paths,
    settings::{Activation, Rule},
    vectors,
};

impl Board for Layer {
    fn views(&self) -> Vec<View> {
        let add_targets = || Button::new("add-targets", text!("Add targets", "添加期望输出"));
        let commands: Vec<Button> = (self.data.targets.width() == 0).then(add_targets).into_iter().collect();
        let views = [diagram::view()].into_iter().chain(vectors::view(self)).chain(paths::views(self));
        views.map(|view| View { height: 1, commands: commands.clone(), ..view }).collect()
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "vectors" => vectors::scene(self, moment),
            "paths" => paths::map(self, moment),
            "surface" => paths::surface(self, moment),
            _ => diagram::scene(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        let key = |unit| Key::new(Key::SOLID, self.ink(unit), Text::neutral(self.name(unit).label()));
        let (title, series) = match self.charts_error() {
            true => (
                text!("Error E, by epoch", "误差 E（随轮数变化）"),
                vec![Key::new(Key::SOLID, Ink::lane(0), Text::neutral("E"))],
            ),
            false => (
                text!("Length ‖W‖, by epoch", "权向量长度 ‖W‖（随轮数变化）"),
                (0..self.units().min(MOST_CURVES)).map(key).collect(),
            ),
        };
        Chart { title, series, by_epoch: true, ticks: Ticks::Plain, from_zero: true }
    }

    fn curves_now(&self) -> Vec<f64> {
        self.charts_error().then(|| self.error()).into_iter().collect()
    }

    fn readouts(&self) -> Vec<Readout> {
        let error = self.has_error().then(|| Readout::new("error", Text::neutral("E"), self.error()));
        let Some(bowl) = self.bowl() else {
            let label = Text::neutral(format!("‖{}‖", self.name(0).plain()));
            let error = error.filter(|_| self.settings.rule.has_teacher() || self.charts_error());
            return [Readout::new("length", label, length(self.weights.row(0)))].into_iter().chain(error).collect();
        };
        let least = Readout::new("leastError", text!("least", "最小"), bowl.least.iter().sum());
        let bound = bowl.bound.map(|bound| match bound.is_exact() {
            true => Readout::new("criticalRate", text!("critical η", "临界 η"), bound.rate()),
            false => Readout::new("safeRate", text!("safe η", "安全 η"), bound.rate()),
        });
        error.into_iter().chain([least]).chain(bound).collect()
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        let (first, offset) = (self.first(), conventions.offset);
        let size = [self.units(), self.weights.width() - first];
        let read = move |unit, at: usize| names::convert(first + at, self.weights.row(unit)[first + at], offset);
        let weights = Sheet::new("weights", text!("Weights", "权值"), size, read)
            .rows_named(|unit| self.name(unit))
            .columns_named(move |at| names::weight(first + at, offset))
            .writing(move |unit, at, value| {
                Ok(self.set_weights(&self.weights.with(unit, first + at, names::convert(first + at, value, offset))))
            });
        vec![Sheet::data(&self.data), weights, Sheet::widths(&self.data, &["weights", "thresholds"])]
    }

    fn ignores(&self, setting: &str) -> bool {
        let (rule, shape) = (self.settings.rule, self.settings.shape());
        match setting {
            "activation" => rule != Rule::Hebb,
            "units" => rule != Rule::WinnerTakeAll,
            "threshold" => rule.copies_vectors(),
            "offset" => !self.settings.has_threshold(),
            "curve" => !self.has_error(),
            "order" => self.settings.is_batch(),
            "batchRow" => !self.settings.is_batch(),
            "steepness" => shape != Activation::Sigmoid,
            "states" => shape == Activation::Linear,
            "tie" => shape != Activation::Step,
            "follow" => self.units() == 1,
            "across" | "up" => self.weights.width() - self.first() <= 2,
            "turn" | "tilt" => rule != Rule::WidrowHoff,
            _ => false,
        }
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match gesture.view {
            "vectors" => vectors::react(self, gesture),
            "paths" => Some(paths::start_at(self, gesture, context.conventions)),
            "surface" => Space::turn(gesture, context.conventions),
            _ => diagram::react(self, gesture, context.conventions),
        }
    }

    fn obey(&self, command: &str, _: &Context) -> Option<Reaction> {
        (command == "add-targets" && self.data.targets.width() == 0).then(|| {
            let targets = Matrix::from_fn(self.data.rows(), 1, |_, _| 1.0);
            Reaction::Restart(Data { targets, ..Data::clone(&self.data) }, Fields::new())
        })
    }
}

impl Layer {
    /// Weights as the parts of a start.
    pub fn parts(&self, weights: &Matrix) -> Fields {
        let thresholds =
            self.settings.has_threshold().then(|| ("thresholds", weights.rows().map(|row| row[0]).collect()));
        fields([("weights", weights.rows().map(|row| &row[1..]).collect())].into_iter().chain(thresholds))
    }

    pub fn set_weights(&self, weights: &Matrix) -> Reaction {
        Reaction::Edit(Change::State(self.parts(weights)))
    }

    /// Whether the picture shows the last update as a move.
    pub fn shows_move(&self, moment: &Moment) -> bool {
        self.has_just_moved && !moment.racing
    }

    /// The answer to the input being tried.
    pub fn answer(&self, moment: &Moment) -> Option<Vec<f64>> {
        self.probe(moment.probe?, None).ok()
    }
}
