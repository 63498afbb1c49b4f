//! Which pictures the lab shows, and the figures beside them.

use std::cell::RefCell;

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
    trace::Symbol,
};

use super::{
    handling, map,
    model::{Counterprop, Stage},
    recall::Lookup,
    settings::{Recall, Shown},
    staircase::{self, BLEND},
    table,
    working::{INSTAR, OUTSTAR},
};
use crate::{
    plane,
    prototypes::{
        diagram::{self, Diagram},
        input_name, scatter,
    },
};

const HEIGHT: u8 = 4;

impl Board for Counterprop {
    fn views(&self) -> Vec<View> {
        let view = |id, title, hint| {
            let hint = scatter::hint(hint, self.data.rows(), &self.layer);
            View { id, title, hint, height: HEIGHT, ..View::default() }
        };
        let handled = |view, legend| View { tools: plane::plain_tools(), legend, ..view };
        let mut views = Vec::new();
        if self.layer.width() == 1 {
            let hint = text!("Click to add a sample. Drag a sample or a diamond.", "点击添加样本；可拖动样本或菱形。");
            let mut legend = vec![
                Key::class(0, text!("samples", "样本")),
                Key::new("◆", OUTSTAR, text!("entries (v, w)", "表项 (v, w)")),
            ];
            legend.extend(
                (self.settings.recall == Recall::Interpolate).then(|| Key::new(Key::SOLID, BLEND, blend_name())),
            );
            views.push(handled(view("staircase", text!("Function", "函数"), hint), legend));
        } else if self.layer.width() == 2 {
            let hint = text!(
                "Dots are coloured by target and the ground by output. Drag a dot or a diamond. A new dot copies the nearest one’s target.",
                "圆点的颜色是期望输出，底色是网络输出。可拖动圆点或菱形；新样本沿用最近样本的期望输出。"
            );
            views.push(handled(view("map", text!("Map", "平面图"), hint), map::legend(self)));
        }
        let hint =
            text!("A perfect table would put every sample on the line.", "若查找表毫无误差，所有样本都会落在斜线上。");
        views.extend([view("fit", text!("Fit", "拟合"), hint), diagram::view(HEIGHT)]);
        let height = (self.layer.width() + self.outstars.width()).div_ceil(3).min(4) as u8;
        views.push(View { id: "table", title: text!("Look-up table", "查找表"), row: 1, height, ..View::default() });
        views
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        let output = self.output_drawn(moment.conventions);
        match view {
            "staircase" => staircase::scene(self, output, moment),
            "map" => map::scene(self, output, moment),
            "table" => table::scene(self, output, moment),
            "fit" => self.fit(output, moment),
            _ => Diagram {
                layer: &self.layer,
                input: self.sample.map(|sample| self.data.inputs.row(sample)),
                winner: self.winner,
                outputs: self.outstars.width(),
                unit_ink: &|_| INSTAR,
                outgoing_ink: Some(OUTSTAR),
                outgoing: &|unit, output| Some(self.outstars.row(unit)[output]),
            }
            .scene(moment),
        }
    }

    fn chart(&self) -> Chart {
        let series = vec![Key::new(Key::SOLID, OUTSTAR, winner_name()), Key::new(Key::DASHED, BLEND, blend_name())];
        let title = text!("RMS error, by sample", "均方根误差（随样本变化）");
        Chart { title, series, by_epoch: false, ticks: Ticks::Plain, from_zero: true }
    }

    fn curves_now(&self) -> Vec<f64> {
        if self.survey.is_quick() { self.errors(self.survey.latest(&mut self.scorer())).to_vec() } else { Vec::new() }
    }

    fn readouts(&self) -> Vec<Readout> {
        let totals = self.survey.latest(&mut self.scorer());
        let [alone, blended] = self.errors(totals);
        let measured = |id, label: Text, value| Readout::new(id, label.then(&self.survey.dating(self.steps)), value);
        let (number, name) = match self.stage {
            Stage::Competitive => (1.0, text!("1, competitive", "一：竞争学习")),
            Stage::Outstar => (2.0, text!("2, outstar", "二：外星学习")),
        };
        let quantisation = text!("quantisation", "量化误差").then(&self.layer.scaled_note());
        vec![
            Readout { words: Some(name), ..Readout::new("stage", text!("stage", "阶段"), number) },
            measured("quantisation", quantisation, totals[2] / self.data.rows() as f64),
            measured("error", text!("RMS error", "均方根误差"), alone),
            measured("interpolatedError", text!("interpolated", "插值后"), blended),
        ]
    }

    fn sheets(&self, _: &Conventions) -> Vec<Sheet<'_>> {
        handling::sheets(self)
    }

    fn ignores(&self, setting: &str) -> bool {
        setting == "output" && self.outstars.width() == 1
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match gesture.view {
            "staircase" | "map" => handling::react(self, gesture, context.conventions),
            _ => diagram::react(gesture, context.conventions),
        }
    }
}

fn winner_name() -> Text {
    text!("one winner", "单个获胜节点")
}

fn blend_name() -> Text {
    text!("interpolated", "插值")
}

impl Counterprop {
    pub fn output_drawn(&self, conventions: &Conventions) -> usize {
        conventions.own::<Shown>().output.min(self.outstars.width()) - 1
    }

    pub fn input_label(&self, input: usize, moment: &Moment) -> String {
        input_name(&self.data, input).get(moment.language).to_owned()
    }

    pub fn output_label(&self, output: usize, letter: &'static str, moment: &Moment) -> String {
        let name = self.data.names.targets.get(output).filter(|_| letter == "d");
        let symbol = || Symbol::new(letter).among(output, self.outstars.width()).label();
        name.map_or_else(symbol, |name| name.get(moment.language).to_owned())
    }

    /// Hollow until its outstar has learned something.
    pub fn marker(&self, unit: usize) -> Marker {
        let radius = if self.layer.units() <= 24 { 8.0 } else { 5.0 };
        (if self.is_taught[unit] { Marker::solid } else { Marker::hollow })(Shape::Diamond, OUTSTAR, radius)
    }

    pub fn draw_sample(&self, scene: &mut Scene, point: &dyn Fn(usize) -> Point, moment: &Moment) {
        let current = plane::current(self.sample.as_slice(), moment);
        scene.markers(current.iter().map(|row| point(*row)), Marker::halo(13.0));
        scatter::label_rows(scene, self.data.rows(), current, point, [-1.0, 1.0]);
    }

    /// The marker of a sample.
    pub fn dot(&self) -> Marker {
        Marker::class(0, scatter::count_drawn(self.data.rows(), &self.layer))
    }

    /// Each row's output against its target.
    fn fit(&self, output: usize, moment: &Moment) -> Scene {
        let (targets, entries) = (self.target_ranges[output], self.outstars.rows().map(|entry| entry[output]));
        let range = Range::around(entries.chain([targets.low(), targets.high()])).padded(0.08);
        let names = ["d", "o"].map(|letter| self.output_label(output, letter, moment));
        let mut scene = Scene::new(Frame::chart(range, range, [Ticks::Plain; 2]).named(names));
        scene.path([[range.low(); 2], [range.high(); 2]], Stroke::new(Ink::Text, 1.5));
        let lookup = RefCell::new(Lookup::new(self));
        let point = |row| {
            let answer = lookup.borrow_mut().find(self.data.inputs.row(row), self.settings.recall).output(output);
            [self.data.targets.row(row)[output], answer]
        };
        self.draw_sample(&mut scene, &point, moment);
        let rows = scatter::rows_drawn(self.data.rows(), &self.layer, moment);
        scene.markers(rows.into_iter().map(point), self.dot());
        scene
    }
}
