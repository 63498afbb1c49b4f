//! Which pictures the lab shows, and the figures beside them.

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    scene::{Ink, Marker, Point, Scene, Shape, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{evidence, model::Lvq, regions, sheets};
use crate::{
    plane,
    prototypes::{
        diagram::{self, Diagram},
        scatter,
    },
};

impl Board for Lvq {
    fn views(&self) -> Vec<View> {
        let view = |id, title, hint: Text, legend| View { id, title, hint, legend, height: 1, ..View::default() };
        let hint = text!(
            "Distances over all the inputs to the nearest prototypes. A sample above the line is classified correctly.",
            "按全部输入计算的、到最近原型的距离。位于斜线上方的样本分类正确。"
        );
        let hint = scatter::hint(hint, self.data.rows(), &self.layer);
        let margins = view("margins", text!("Distances", "距离"), hint, [self.class_keys(), self.row_keys()].concat());
        let mut views = vec![regions::view(self), margins];
        if self.layer.width() > 2 {
            let hint = text!(
                "Each input (up to 64) from its least, 0, to its greatest, 1. Bold lines are prototypes, faint ones samples.",
                "各输入（至多 64 个）的最小值记为 0，最大值记为 1。粗线是原型，细线是样本。"
            );
            views.push(view("profiles", text!("All inputs", "全部输入"), hint, self.class_keys()));
        }
        views.push(diagram::view(1));
        views
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "regions" => regions::scene(self, moment),
            "margins" => evidence::margins(self, moment),
            "profiles" => evidence::profiles(self, moment),
            _ => Diagram {
                layer: &self.layer,
                input: self.sample.map(|sample| self.data.inputs.row(sample)),
                winner: self.winner,
                outputs: self.classes.count(),
                unit_ink: &|unit| self.ink(unit),
                outgoing_ink: None,
                outgoing: &|unit, class| (self.class_of_unit[unit] == class).then_some(1.0),
            }
            .scene(moment),
        }
    }

    fn chart(&self) -> Chart {
        let mut series = vec![Key::new(Key::SOLID, Ink::Purple, text!("training", "训练集"))];
        series.extend(
            (self.settings.test_share > 0.0).then(|| Key::new(Key::DASHED, Ink::Green, text!("test", "测试集"))),
        );
        let title = text!("Accuracy in %, by sample", "正确率（%，随样本变化）");
        Chart { title, series, by_epoch: false, ticks: Ticks::Plain, from_zero: true }
    }

    fn curves_now(&self) -> Vec<f64> {
        if self.survey.is_quick() {
            self.percentages(self.survey.latest(&mut self.scorer())).to_vec()
        } else {
            Vec::new()
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        let (training, test) = self.accuracies(self.survey.latest(&mut self.scorer()));
        let share = |id, label: Text, value| Readout {
            is_share: true,
            ..Readout::new(id, label.then(&self.survey.dating(self.steps)), value)
        };
        let mut readouts = vec![share("accuracy", text!("training accuracy", "训练正确率"), training)];
        readouts.extend(test.map(|test| share("testAccuracy", text!("test accuracy", "测试正确率"), test)));
        readouts.push(Readout::new("prototypes", text!("prototypes", "原型数"), self.layer.units() as f64));
        readouts
    }

    fn sheets(&self, _: &Conventions) -> Vec<Sheet<'_>> {
        sheets::all(self)
    }

    fn ignores(&self, setting: &str) -> bool {
        matches!(setting, "across" | "up") && self.layer.width() <= 2
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match gesture.view {
            "regions" => regions::react(self, gesture, context.conventions),
            "network" => diagram::react(gesture, context.conventions),
            _ => None,
        }
    }
}

impl Lvq {
    pub fn class_keys(&self) -> Vec<Key> {
        (0..self.classes.count()).take(10).map(|class| Key::class(class, self.class_name(class))).collect()
    }

    pub fn row_keys(&self) -> Vec<Key> {
        let mut keys = vec![Key::new("○", Ink::Text, text!("ringed: wrong", "带圈：分类错误"))];
        if self.training.len() < self.data.rows() {
            keys.push(Key::new("", Ink::Muted, text!("hollow: test", "空心：测试样本")));
        }
        keys
    }

    /// Test rows are hollow, and those that are classified `wrong` have a ring.
    pub fn draw_rows(
        &self,
        scene: &mut Scene,
        rows: &[usize],
        wrong: &[usize],
        point: &dyn Fn(usize) -> Point,
        moment: &Moment,
    ) {
        let crowd = scatter::count_drawn(self.data.rows(), &self.layer);
        let (radius, current) =
            (Marker::class(0, crowd).radius.min(5.5), plane::current(self.sample.as_slice(), moment));
        scatter::label_rows(scene, self.data.rows(), current, point, [-1.0, -1.0]);
        for &sample in current {
            scene.markers([point(sample)], Marker::halo(radius + 9.0));
            scene.markers([point(sample)], Marker { radius, ..Marker::class(self.classes.of_row[sample], 1) });
        }
        for (class, members) in self.classes.group(rows.iter().copied()).into_iter().enumerate() {
            let side =
                |is_test| members.iter().filter(move |row| self.is_test[**row] == is_test).map(|row| point(*row));
            scene.markers(side(false), Marker { radius, ..Marker::class(class, crowd) });
            scene.markers(side(true), Marker::hollow(Shape::of_class(class), Ink::class(class), radius * 0.85));
        }
        let ring = Marker { fill: None, opacity: 0.6, ..Marker::hollow(Shape::Circle, Ink::Text, radius * 1.5 + 1.0) };
        scene.markers(wrong.iter().map(|row| point(*row)), ring);
    }
}
