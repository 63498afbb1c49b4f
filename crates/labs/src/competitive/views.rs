//! Which pictures the lab shows, and what handling them means.

use chalknet_core::{
    Text,
    board::{Board, Button, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    matrix::{degrees, length, polar},
    scene::{Frame, Ink, Point, Range, Scene, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    circle, flat, inhibition,
    model::{Competitive, measure},
    sheets, solid, sphere, working,
};
use crate::plane;

/// Away from the plane, the picture stops at this many multiplications.
const MOST_WORK: usize = 2_000_000;

impl Board for Competitive {
    fn views(&self) -> Vec<View> {
        let tab = |id, title, hint, tools| View { id, title, hint, tools, height: 1, ..View::default() };
        let hint =
            || text!("Click to add a pattern. Drag a pattern or a weight.", "点击添加模式；可拖动模式或权向量。");
        let flat = tab("plane", text!("Plane", "输入平面"), hint(), plane::plain_tools());
        let mut views = match (self.weights.width(), self.is_cosine()) {
            (2, true) => vec![tab("circle", text!("Unit circle", "单位圆"), hint(), plane::plain_tools()), flat],
            (2, false) => vec![flat],
            (3, is_cosine) => {
                let (id, title) = match is_cosine {
                    true => ("sphere", text!("Unit sphere", "单位球面")),
                    false => ("space", text!("Space", "输入空间")),
                };
                let hint =
                    text!("Drag to turn it, or drag a pattern or a weight.", "拖动可旋转；也可拖动模式或权向量。");
                let turn = Button::new(sphere::TURN, text!("Turn", "旋转"));
                vec![tab(id, title, hint, [turn].into_iter().chain(plane::plain_tools()).collect())]
            }
            (_, is_cosine) => {
                let hint = match is_cosine {
                    true => text!("Each row’s dot product with its nearest weight.", "各样本与最近权向量的点积。"),
                    false => text!("Each row’s distance from its nearest weight.", "各样本与最近权向量的距离。"),
                };
                vec![View {
                    legend: self.keys(Key::class),
                    ..tab("matches", text!("Matches", "匹配程度"), hint, Vec::new())
                }]
            }
        };
        let hint = text!("Each unit’s activity y, by round t.", "各节点的活性 y 随迭代次数 t 的变化。");
        views.extend(self.inhibits().then(|| tab("inhibition", text!("Inhibition", "侧抑制"), hint, Vec::new())));
        views
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "circle" => circle::scene(self, moment),
            "plane" => flat::scene(self, moment),
            "sphere" => sphere::scene(self, moment),
            "space" => solid::scene(self, moment),
            "inhibition" => inhibition::scene(self, moment),
            _ => self.matches(moment),
        }
    }

    fn ignores(&self, setting: &str) -> bool {
        match setting {
            "inhibition" => !self.inhibits(),
            "turn" | "tilt" => self.weights.width() != 3,
            _ => false,
        }
    }

    fn chart(&self) -> Chart {
        let (title, ticks) = match self.is_planar() {
            true => (text!("Angle of each weight, by sample", "各权向量的角度（随样本变化）"), Ticks::Degrees),
            false => {
                (text!("Each unit’s share of the wins, by sample", "各节点的获胜比例（随样本变化）"), Ticks::Plain)
            }
        };
        Chart {
            title,
            ticks,
            series: self.keys(|unit, name| Key::new(Key::SOLID, Ink::class(unit), name)),
            by_epoch: false,
            from_zero: false,
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        vec![Readout::new("dead", text!("units yet to win", "尚未获胜的节点"), self.dead_units().count() as f64)]
    }

    fn sheets(&self, _: &Conventions) -> Vec<Sheet<'_>> {
        vec![sheets::patterns(self), sheets::weights(self), Sheet::widths(&self.data, &["weights"])]
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        let direction = |size| polar(size, degrees(&gesture.at).round());
        match gesture.view {
            "circle" => {}
            "plane" => return flat::react(self, gesture),
            "sphere" => return sphere::react(self, gesture, context.conventions),
            "space" => return solid::react(self, gesture, context.conventions),
            _ => return None,
        }
        if let Some(weight) = plane::dragged_part(gesture) {
            return Some(sheets::set_weights(self, weight.index, &direction(1.0)));
        }
        let size = |row| if row < self.data.rows() { length(self.data.inputs.row(row)) } else { 1.0 };
        let place = |row| Some(sheets::set_pattern(self, row, &direction(size(row))));
        plane::apply_tool(gesture, self.data.rows(), || direction(1.0).to_vec(), place)
    }
}

impl Competitive {
    pub fn curve_value(&self, unit: usize) -> f64 {
        if self.is_planar() { degrees(self.weights.row(unit)) } else { self.share_of_wins(unit) }
    }

    pub fn has_moved(&self, moment: &Moment) -> bool {
        self.steps > 0 && moment.phase.is_none() || moment.is_after("move")
    }

    fn keys(&self, key: impl Fn(usize, Text) -> Key) -> Vec<Key> {
        (0..self.settings.units).map(|unit| key(unit, Text::neutral(working::weights(unit).plain()))).collect()
    }

    fn matches(&self, moment: &Moment) -> Scene {
        let rows = self.patterns.rows().take(MOST_WORK / self.weights.values().len());
        let mut nets = self.nets.clone();
        let best_for = |row| {
            let unit = measure(self.settings.metric, &self.weights, row, &mut nets);
            (unit, nets[unit])
        };
        let best: Vec<(usize, f64)> = rows.map(best_for).collect();
        let points: Vec<Point> = best.iter().enumerate().map(|(row, (_, net))| [row as f64 + 1.0, *net]).collect();
        let (x, y) = (
            Range::new(0.0, points.len() as f64 + 1.0),
            if self.is_cosine() {
                Range::new(-1.1, 1.1)
            } else {
                Range::around(best.iter().map(|(_, net)| *net).chain([0.0])).padded(0.05)
            },
        );
        let mut scene = Scene::new(Frame::chart(x, y, [Ticks::Whole, Ticks::Plain]));
        let sample = self.sample.filter(|sample| *sample < points.len());
        plane::draw_rows_or_sample(&mut scene, &points, |row| best[row].0, sample.as_slice(), moment);
        scene.handles.clear();
        scene
    }
}
