//! Which pictures a perceptron has, and what handling them means.

use chalknet_core::{
    board::{Board, Button, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    model::Model,
    scene::{Ink, Scene, Shape, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    diagram, flat,
    layers::{Layer, MOST_HIDDEN, PARTS},
    lines,
    model::Perceptron,
    points, sheets, solid,
    working::{MOST_UNITS_SHOWN, unit_ink},
};
use crate::plane;

const ADD: &str = "add-hidden";
const REMOVE: &str = "remove-hidden";

impl Board for Perceptron {
    fn views(&self) -> Vec<View> {
        let inputs = self.is_drawn(self.input_width()).then(|| self.input_view());
        let hidden = self.is_drawn(self.hidden.height()).then(|| self.hidden_view());
        let is_beside = inputs.is_some() && self.has_hidden();
        let others = hidden.into_iter().chain([self.nets_view(), self.network_view()]);
        let views = inputs.into_iter().chain(others.map(|view| View { row: u8::from(is_beside), ..view }));
        views.map(|view| View { height: if view.row == 0 { 5 } else { 4 }, ..view }).collect()
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "plane" => flat::scene(self, self.first_layer(), moment),
            "space" => solid::scene(self, self.first_layer(), moment),
            "hidden" if self.hidden.height() == 2 => flat::scene(self, Layer::Output, moment),
            "hidden" => solid::scene(self, Layer::Output, moment),
            "network" => diagram::scene(self, moment),
            _ => points::nets_by_row(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        let title = text!("Rows misclassified, by sample", "分错的样本数（随样本变化）");
        Chart {
            series: vec![Key::new(Key::SOLID, Ink::Purple, title.clone())],
            title,
            by_epoch: false,
            ticks: Ticks::Whole,
            from_zero: true,
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        let counts = [
            Readout::new("wrong", text!("misclassified", "分错"), self.wrong_rows().count() as f64),
            Readout::new("corrections", text!("corrections", "已调整"), self.corrections as f64),
        ];
        let label = match self.has_hidden() {
            true => text!("Y separable", "Y 线性可分"),
            false => text!("separable", "线性可分"),
        };
        let verdict = self.separability.verdict().map(|verdict| Readout::yes_or_no("separable", label, verdict));
        counts.into_iter().chain(verdict).collect()
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        let weights = |layer| sheets::weights(self, layer, conventions.offset);
        let layers = self.has_hidden().then(|| weights(Layer::Hidden)).into_iter().chain([weights(Layer::Output)]);
        [Sheet::data(&self.data)].into_iter().chain(layers).chain([Sheet::widths(&self.data, &PARTS)]).collect()
    }

    fn ignores(&self, setting: &str) -> bool {
        ["turn", "tilt"].contains(&setting) && self.input_width() != 3 && self.hidden.height() != 3
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match (gesture.view, self.input_width(), self.hidden.height()) {
            ("plane", 2, _) => flat::react(self, gesture),
            ("space", 3, _) => solid::react(self, self.first_layer(), gesture, context.conventions),
            ("hidden", _, 2) => lines::drag(self, Layer::Output, gesture),
            ("hidden", _, 3) => solid::react(self, Layer::Output, gesture, context.conventions),
            ("network", ..) => diagram::react(self, gesture, context.conventions),
            _ => None,
        }
    }

    fn obey(&self, command: &str, _: &Context) -> Option<Reaction> {
        match command {
            ADD => Some(self.add_hidden(&self.fresh_unit(None))),
            REMOVE => self.remove_hidden(self.hidden.height().checked_sub(1)?),
            _ => None,
        }
    }
}

impl Perceptron {
    fn is_drawn(&self, dimensions: usize) -> bool {
        (2..=3).contains(&dimensions) && self.units() <= MOST_UNITS_SHOWN
    }

    fn input_view(&self) -> View {
        let classes = (0..1 << self.units()).map(|class| Key::class(class, points::class_name(self, class)));
        let mut tools = plane::tools(classes);
        let mut legend = Vec::from_iter(self.overlap_key().filter(|_| !self.has_hidden()));
        if self.input_width() == 3 {
            tools.insert(0, Button::new("turn", text!("Turn", "旋转")));
            legend.push(behind_key());
            let hint = text!(
                "Drag to turn the box, or drag a point, the arrow or its foot. Choose a class to add points.",
                "拖动可旋转坐标框；也可拖动样本、箭头或箭尾。选择类别后点击可添加样本。"
            );
            return View {
                id: "space",
                title: text!("Input space", "输入空间"),
                hint,
                tools,
                legend,
                is_drawn_on: true,
                ..View::default()
            };
        }
        let pens = if self.has_hidden() { 1 } else { self.units() };
        tools.extend((0..pens).map(|unit| {
            let (number, ink) = (unit + 1, unit_ink(self, self.first_layer(), unit));
            let label =
                if pens == 1 { text!("Draw line", "画线") } else { text!("Line {number}", "画线 {number}") };
            Button { id: format!("{}{unit}", lines::PEN), face: Key::new(Key::SOLID, ink, label) }
        }));
        let hint = if self.has_hidden() {
            text!(
                "Drag a line’s handles, draw a new line, or erase one by a handle.",
                "拖动圆点可移动直线；可画新线，或点击圆点擦除。"
            )
        } else {
            text!(
                "Click to add a point. Drag a point, the arrow or the line’s handle. Ringed points are misclassified.",
                "点击添加样本；可拖动样本、箭头或分界线上的圆点。带圈的样本目前被分错。"
            )
        };
        View { id: "plane", title: text!("Input plane", "输入平面"), hint, tools, legend, ..View::default() }
    }

    fn hidden_view(&self) -> View {
        let is_solid = self.hidden.height() == 3;
        let legend = self.overlap_key().into_iter().chain(is_solid.then(behind_key)).collect();
        View {
            id: "hidden",
            title: text!("Hidden space", "隐层空间"),
            legend,
            is_drawn_on: is_solid,
            ..View::default()
        }
    }

    fn overlap_key(&self) -> Option<Key> {
        let label = text!("among both classes", "两类凸包的公共点");
        self.separability.overlap().map(|_| Key::new(Shape::Diamond.glyph(), Ink::Text, label))
    }

    fn nets_view(&self) -> View {
        let key = |(class, target): (usize, f64)| Key::class(class, points::target_name(&[target]));
        View {
            id: "nets",
            title: text!("Net inputs", "净输入"),
            hint: text!(
                "Each row’s net input at the followed output unit. A point in the other colour’s half is misclassified.",
                "所跟踪的输出节点对各样本的净输入。落在另一种颜色区域内的样本被分错。"
            ),
            legend: [1.0, self.settings.states.low()].into_iter().enumerate().map(key).collect(),
            ..View::default()
        }
    }

    fn network_view(&self) -> View {
        let add = (self.hidden.height() < MOST_HIDDEN).then(|| Button::new(ADD, text!("+ hidden unit", "+ 隐节点")));
        let remove = self.has_hidden().then(|| Button::new(REMOVE, text!("− hidden unit", "− 隐节点")));
        View {
            id: "network",
            title: text!("Network", "网络结构"),
            hint: text!("Click a unit to follow it.", "点击节点可跟踪它。"),
            commands: add.into_iter().chain(remove).collect(),
            legend: if self.has_hidden() { Vec::new() } else { Key::weights() },
            ..View::default()
        }
    }
}

fn behind_key() -> Key {
    Key::new("○", Ink::Text, text!("behind the plane", "在平面背后"))
}
