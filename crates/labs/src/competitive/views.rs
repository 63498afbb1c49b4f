//! Which pictures the lab shows, and what handling them means.

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    matrix::{degrees, length, polar, winner},
    scene::{Frame, Ink, Point, Range, Scene, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{circle, model::Competitive, sheets, working};
use crate::plane;

/// Away from the plane, the picture stops at this many multiplications.
const MOST_WORK: usize = 2_000_000;

impl Board for Competitive {
    fn views(&self) -> Vec<View> {
        if !self.is_planar() {
            let title = text!("Each row’s dot product with its nearest weight", "各样本与最近权向量的点积");
            return vec![View { id: "matches", title, height: 1, legend: self.keys(Key::class), ..View::default() }];
        }
        vec![View {
            id: "circle",
            title: text!("Weights and patterns on the unit circle", "单位圆上的权向量与模式"),
            hint: text!("Click to add a pattern. Drag a pattern or a weight.", "点击添加模式；可拖动模式或权向量。"),
            height: 1,
            tools: plane::plain_tools(),
            ..View::default()
        }]
    }

    fn scene(&self, _: &str, moment: &Moment) -> Scene {
        if self.is_planar() { circle::scene(self, moment) } else { self.matches(moment) }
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

    fn react(&self, gesture: &Gesture, _: &Context) -> Option<Reaction> {
        let direction = |size| polar(size, degrees(&gesture.at).round());
        if !self.is_planar() {
            return None;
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

    fn keys(&self, key: impl Fn(usize, Text) -> Key) -> Vec<Key> {
        (0..self.settings.units).map(|unit| key(unit, Text::neutral(working::weights(unit).plain()))).collect()
    }

    fn matches(&self, moment: &Moment) -> Scene {
        let rows = self.patterns.rows().take(MOST_WORK / self.weights.values().len());
        let best: Vec<(usize, f64)> =
            rows.map(|row| self.nets_for(row)).map(|nets| (winner(&nets), nets[winner(&nets)])).collect();
        let points: Vec<Point> = best.iter().enumerate().map(|(row, (_, net))| [row as f64 + 1.0, *net]).collect();
        let (x, y) = (Range::new(0.0, points.len() as f64 + 1.0), Range::new(-1.1, 1.1));
        let mut scene = Scene::new(Frame::chart(x, y, [Ticks::Whole, Ticks::Plain]));
        let sample = self.sample.filter(|sample| *sample < points.len());
        plane::draw_rows(&mut scene, &points, |row| best[row].0, plane::current(sample.as_slice(), moment));
        scene.handles.clear();
        scene
    }
}
