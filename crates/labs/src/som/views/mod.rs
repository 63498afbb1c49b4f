//! Which pictures the lab shows, and what handling them means.

mod brush;
mod cells;
pub mod colours;
mod maps;
mod net;
mod schedule;

use chalknet_core::{
    Json, Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Picture, Reaction, Readout, View},
    fields,
    matrix::Matrix,
    number::show,
    scene::{Ink, Scene, Space, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
    trace::Symbol,
};

use super::{
    inputs::SMALL_DATA,
    lattice::Grid,
    model::Som,
    neighbourhood::Profile,
    working::{NET, WINNER},
};
use crate::scaling::Scaling;

impl Board for Som {
    fn views(&self) -> Vec<View> {
        let tab = |id, title, hint| View { id, title, hint, height: 11, ..View::default() };
        let small = |id, title, column| View { id, title, row: 1, column, height: 4, ..View::default() };
        let mut views = Vec::new();
        if colours::picture_size(self).is_some() {
            let hint = text!("The original, and the same in the palette below.", "原图，以及用下方调色板重绘的图。");
            views.push(View {
                takes_picture: Some(colours::MOST_PIXELS),
                ..tab("picture", text!("Picture", "图像"), hint)
            });
        } else if colours::are_colours(self) {
            let hint = text!("Each unit in the colour of its weights.", "每个节点以其权向量所表示的颜色显示。");
            views.push(View {
                takes_picture: Some(colours::MOST_PIXELS),
                ..tab("colours", text!("Colours", "颜色"), hint)
            });
        }
        let net = |hint| tab("net", text!("Net", "权值网"), hint);
        match self.weights.width() {
            1 => views.push(net(text!("Each unit’s weight, by its number.", "各节点的权值（按节点序号）。"))),
            2 => views.push(View {
                tools: brush::tools(self),
                commands: brush::commands(self),
                is_drawn_on: !self.inputs.is_normalised,
                ..net(Text::default())
            }),
            3 => views.push(net(text!("Drag to turn.", "拖动可旋转。"))),
            _ => {}
        }
        views.extend([
            View {
                legend: self.class_keys(),
                ..tab("hits", text!("Hits", "获胜次数"), text!("The rows that each unit wins.", "各节点赢得的样本。"))
            },
            View {
                legend: self.class_keys(),
                ..tab(
                    "u-matrix",
                    text!("U-matrix", "U 矩阵"),
                    text!("Mean distance to neighbours.", "与相邻节点权向量的平均距离。"),
                )
            },
            tab(
                "planes",
                text!("Planes", "分量图"),
                text!(
                    "One weight of every unit, from low (blue) to high (orange).",
                    "各节点的同一个权值分量，由低（蓝）到高（橙）。"
                ),
            ),
            small("neighbourhood", text!("Neighbourhood h", "优胜邻域 h"), 0),
            small("radius", text!("Radius σ", "半径 σ"), 1),
            small("rate", text!("Rate η", "学习率 η"), 1),
        ]);
        views
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "picture" => colours::picture(self, moment),
            "colours" => colours::map(self, moment),
            "net" => net::scene(self, moment),
            "hits" => maps::hits(self, moment),
            "u-matrix" => maps::u_matrix(self, moment),
            "planes" => maps::planes(self, moment),
            "neighbourhood" => maps::neighbourhood(self, moment),
            "radius" => schedule::scene(self, moment, Som::sigma_at, "σ"),
            _ => schedule::scene(self, moment, Som::rate_at, "η"),
        }
    }

    fn chart(&self) -> Chart {
        let is_sampled = self.curve_rows() < self.data.rows();
        let title = if is_sampled { text!("Errors, sampled", "抽样误差") } else { text!("Errors", "误差") };
        let series = vec![
            Key::new(Key::SOLID, NET, text!("quantisation", "量化误差")),
            Key::new(Key::DASHED, WINNER, text!("topographic", "拓扑误差")),
        ];
        Chart { title, series, by_epoch: false, ticks: Ticks::Plain, from_zero: true }
    }

    fn curves_now(&self) -> Vec<f64> {
        self.errors(self.curve_rows()).values().to_vec()
    }

    fn readouts(&self) -> Vec<Readout> {
        let errors = self.errors_now();
        let [quantisation, topographic] = errors.values();
        let about = Text::neutral(if errors.rows < self.data.rows() { " ≈" } else { "" });
        let stage = if self.is_tuning() { text!("tuning", "微调") } else { text!("ordering", "排序") };
        vec![
            Readout::new("quantisation", text!("quantisation error", "量化误差").then(&about), quantisation),
            Readout::new("topographic", text!("topographic error", "拓扑误差").then(&about), topographic),
            Readout { words: Some(stage), ..Readout::new("tuning", text!("phase", "阶段"), self.is_tuning().into()) },
        ]
    }

    fn sheets(&self, _: &Conventions) -> Vec<Sheet<'_>> {
        let size = [self.weights.height(), self.weights.width()];
        let weights = Sheet::new("weights", text!("Weights", "权向量"), size, |unit, at| self.weights.row(unit)[at])
            .rows_named(|unit| Symbol::vector("W").at(unit))
            .columns_named(|at| Symbol::new("w").at(at))
            .writing(|unit, at, value| Ok(self.set_weights(self.weights.with(unit, at, value))));
        vec![Sheet::data(&self.data), weights, Sheet::widths(&self.data, &["weights"])]
    }

    fn ignores(&self, setting: &str) -> bool {
        match setting {
            "rows" => self.lattice.grid.is_line(),
            "layers" => self.lattice.grid != Grid::Cubic,
            "inhibition" => self.settings.neighbourhood != Profile::MexicanHat,
            "turn" | "tilt" => self.weights.width() != 3,
            "firstPlane" => self.weights.width() <= maps::MOST_PLANES,
            _ => false,
        }
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match (gesture.view, self.weights.width()) {
            ("net", 2) => brush::react(self, gesture),
            ("net", 3) => Space::turn(gesture, context.conventions),
            ("colours" | "hits" | "u-matrix" | "neighbourhood", _) => {
                let size = [gesture.frame.x.span(), gesture.frame.y.span()];
                let unit = maps::cells_of(self, gesture.view, size).unit_at(gesture.at)?;
                Some(Reaction::follow(context.conventions, 0, unit))
            }
            _ => None,
        }
    }

    fn obey(&self, command: &str, _: &Context) -> Option<Reaction> {
        (command == brush::CLEAR && self.weights.width() == 2).then(|| brush::clear(self))
    }

    fn take_picture(&self, picture: &Picture) -> Option<Reaction> {
        Some(Reaction::Restart(colours::data_of(picture), fields([("weights", Json::Null)])))
    }
}

impl Som {
    /// Giving a start turns off the automatic scaling of small data, so such a start goes in the data's own units.
    fn set_weights(&self, weights: Matrix) -> Reaction {
        let ends_scaling = self.steps == 0 && self.settings.scaling == Scaling::Auto && self.data.rows() <= SMALL_DATA;
        let entry = |unit, at| match weights.row(unit)[at] {
            weight if ends_scaling => self.inputs.unscaled(at, weight),
            weight => weight,
        };
        Reaction::set_part("weights", Matrix::from_fn(weights.height(), weights.width(), entry).to_json())
    }

    fn class_count(&self) -> usize {
        self.inputs.classes.iter().max().map_or(0, |last| usize::from(*last) + 1)
    }

    fn class_keys(&self) -> Vec<Key> {
        if self.class_count() > Ink::CLASSES.len() {
            return Vec::new();
        }
        let name = |class: usize| match self.data.names.targets.get(class) {
            _ if self.data.targets.width() == 1 => {
                let row = self.inputs.classes.iter().position(|own| usize::from(*own) == class).unwrap_or(0);
                Text::neutral(show(self.data.targets.row(row)[0], 3))
            }
            Some(name) => name.clone(),
            None => Text::neutral(Symbol::new("d").at(class).plain()),
        };
        (0..self.class_count()).map(|class| Key::class(class, name(class))).collect()
    }
}
