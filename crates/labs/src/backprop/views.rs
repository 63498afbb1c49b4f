//! Which pictures the lab shows, and what handling them means.

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    model::Model,
    number::show,
    scene::{Ink, Scene, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    diagram, fit,
    model::{Backprop, Scores},
    names::{ERROR, SIGNAL},
    network, sheets,
    survey::Survey,
};
use crate::plane;

/// Between surveys, the error is worked out for the readout only if that takes less than this many nanoseconds.
const MOST_READOUT_WORK: usize = 4_000_000;

impl Board for Backprop {
    fn views(&self) -> Vec<View> {
        let flows = [Key::new("→", SIGNAL, text!("signal", "信号")), Key::new("←", ERROR, text!("error", "误差"))];
        let network = View {
            id: "network",
            title: text!("Network", "网络"),
            hint: text!("Click a unit to follow its arithmetic.", "点击节点可跟踪它的计算过程。"),
            row: 1,
            height: 4,
            legend: [Key::weights(), flows.to_vec()].concat(),
            ..View::default()
        };
        if self.data.rows() == 1 { vec![network] } else { vec![self.fit_view(), network] }
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "network" => diagram::scene(self, moment),
            "map" => fit::map(self, moment),
            "curve" => fit::curve(self, moment),
            _ => fit::agreement(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        let mut series = vec![Key::new(Key::SOLID, ERROR, text!("training", "训练集"))];
        if self.settings.test_share > 0.0 {
            series.push(Key::new(
                Key::DASHED,
                Ink::Gold,
                text!("test, scaled to as many rows", "测试集（折算为相同样本数）"),
            ));
        }
        Chart {
            title: text!("Error E, by epoch", "总误差 E（随轮数变化）"),
            series,
            by_epoch: true,
            ticks: Ticks::Plain,
            from_zero: true,
        }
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
        readouts
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        let layers = (0..self.layers.len()).map(|layer| sheets::weights(self, layer, conventions.offset));
        [Sheet::data(&self.data)]
            .into_iter()
            .chain(layers)
            .chain([Sheet::widths(&self.data, &["weights", "thresholds"])])
            .collect()
    }

    fn react(&self, gesture: &Gesture, Context { conventions, .. }: &Context) -> Option<Reaction> {
        let followed = conventions.followed(self.layers.len() - 1, self.output_layer().units);
        match gesture.view {
            "network" => gesture
                .held
                .map(|held| diagram::unit_of(held.index))
                .map(|(layer, unit)| Reaction::follow(conventions, layer, unit)),
            "map" => plane::react(gesture, &self.data, |class| self.target_of(class, followed)),
            "curve" => self.react_on_curve(gesture, followed),
            _ => None,
        }
    }
}

impl Backprop {
    fn survey_now(&self) -> Option<Survey> {
        let mut survey = self.survey.clone();
        if self.scores != Scores::Current {
            if self.data.rows().saturating_mul(network::forward_work(&self.layers)) > MOST_READOUT_WORK {
                return None;
            }
            survey.begin();
            while !survey.go_on(&self.layers, &self.data, &self.samples, &self.classes) {}
        }
        Some(survey)
    }

    fn fit_view(&self) -> View {
        let (classes, outputs) = (&self.classes, self.output_layer().units);
        let view = |id, title: Text| {
            let title = if outputs > 1 && !(id == "map" && classes.is_one_of_many) {
                title.then(&text!(", followed output", "（所跟踪的输出）"))
            } else {
                title
            };
            let held_out =
                (!self.samples.test.is_empty()).then(|| Key::new("○", Ink::Muted, text!("test row", "测试样本")));
            View { id, title, height: 6, legend: held_out.into_iter().collect(), ..View::default() }
        };
        let names: Vec<Text> = match (classes.is_one_of_many, classes.is_two_level) {
            (true, _) => (1..=outputs.min(8)).map(|class| text!("class {class}", "第 {class} 类")).collect(),
            (_, true) => {
                [classes.high, classes.low].map(|target| Text::neutral(format!("d = {}", show(target, 3)))).into()
            }
            _ => ["≥", "<"].map(|sign| Text::neutral(format!("d {sign} {}", show(classes.middle(), 3)))).into(),
        };
        match self.input_width() {
            1 => View {
                tools: plane::plain_tools(),
                hint: plane::hint(),
                ..view("curve", text!("Fitted curve", "拟合曲线"))
            },
            2 => {
                let tools = plane::tools(names.into_iter().enumerate().map(|(class, name)| Key::class(class, name)));
                View { tools, hint: plane::hint(), ..view("map", text!("Decision map", "决策区域")) }
            }
            _ => view("agreement", text!("Output against target", "实际输出与期望输出")),
        }
    }

    fn target_of(&self, class: usize, followed: usize) -> Vec<f64> {
        let is_high = |unit| if self.classes.is_one_of_many { unit == class } else { unit == followed && class == 0 };
        (0..self.output_layer().units)
            .map(|unit| if is_high(unit) { self.classes.high } else { self.classes.low })
            .collect()
    }

    /// On the curve, a point's height is its target.
    fn react_on_curve(&self, gesture: &Gesture, followed: usize) -> Option<Reaction> {
        let ([input, target], [low, high]) = (gesture.frame.snap(gesture.at), self.output_layer().transfer.bounds());
        let place = |row: usize| {
            let mut targets = self.data.targets.row(row.min(self.data.rows() - 1)).to_vec();
            targets[followed] = target.clamp(low, high);
            Some(Reaction::set_row(row, &[input], &targets))
        };
        plane::apply_tool(gesture, self.data.rows(), || vec![input], place)
    }
}
