//! Which pictures the lab shows, and what handling them means.

mod diagram;
mod memory;
mod pad;
mod patterns;
mod resonance;
mod shelf;
mod sweep;

use chalknet_core::{
    Text,
    board::{Board, Button, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    random::round_to,
    scene::{Ink, Scene, Shape, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};
pub use sweep::Sweep;

use super::{
    model::Art,
    settings::Scale,
    sheets::{self, set_pattern},
};

impl Board for Art {
    fn views(&self) -> Vec<View> {
        let tab = |id, title: Text, hint: Text| View { id, title, hint, height: 7, ..View::default() };
        let search = tab(
            "search",
            text!("Search", "搜索"),
            text!(
                "Each category has a top-down template T and bottom-up weights B.",
                "每个类别有自上而下的模板 T 和自下而上的权向量 B。"
            ),
        );
        let network = View {
            legend: vec![
                Key::new(Key::SOLID, Ink::Muted, text!("bottom-up B", "内星权值 B")),
                Key::new(Key::DASHED, Ink::Muted, text!("top-down T", "外星权值 T")),
            ],
            ..tab("network", text!("Network", "网络"), Text::default())
        };
        let draw = View {
            is_drawn_on: true,
            commands: vec![
                Button::new("keep", text!("Add to patterns", "加入模式集")),
                Button::new("clear", text!("Clear", "清空")),
            ],
            ..tab(
                "draw",
                text!("Draw", "手绘"),
                text!("Paint X to try it, without learning.", "涂画 X 来试一试（不学习）。"),
            )
        };
        let vigilance = View {
            legend: vec![
                Key::new(Shape::Circle.glyph(), Ink::lane(0), text!("categories needed", "所需类别数")),
                Key::new(Key::DASHED, Ink::Muted, text!("available", "可用节点数")),
            ],
            ..tab(
                "vigilance",
                text!("Vigilance", "警戒门限"),
                text!(
                    "Each point is a whole run from unused categories. Click to choose ρ.",
                    "每个点都是从头开始的一次完整训练。点击可选定 ρ。"
                ),
            )
        };
        let most = memory::MOST_PATTERNS;
        let memory = tab(
            "memory",
            text!("Memory", "记忆"),
            text!(
                "What each of up to {most} patterns calls up now, and its cosine with the pattern.",
                "各模式（最多 {most} 个）此刻唤起的记忆，及其与该模式的夹角余弦。"
            ),
        );
        let (count, most) = (self.data.rows(), patterns::MOST_DRAWN);
        let patterns = View {
            id: "patterns",
            title: match count > most {
                true => text!("The first {most} of {count} patterns", "{count} 个模式中的前 {most} 个"),
                false => text!("Patterns", "模式"),
            },
            row: 1,
            height: 3,
            is_drawn_on: true,
            tools: vec![Button::new("paint", text!("Paint", "涂画")), Button::erase(), Button::probe()],
            commands: vec![Button::new("new", text!("New", "新建"))],
            ..View::default()
        };
        let network = diagram::fits(self).then_some(network);
        [search].into_iter().chain(network).chain([draw, vigilance, memory, patterns]).collect()
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "search" => resonance::scene(self, moment),
            "draw" => pad::scene(self, moment),
            "network" => diagram::scene(self, moment),
            "vigilance" => sweep::scene(self, moment),
            "memory" => memory::scene(self, moment),
            _ => patterns::scene(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        Chart {
            title: text!("Categories in use, by pattern", "已用类别数（随模式变化）"),
            series: vec![Key::new(Key::SOLID, Ink::lane(0), text!("categories", "类别数"))],
            by_epoch: false,
            ticks: Ticks::Whole,
            from_zero: true,
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        vec![
            Readout::new("categories", text!("categories", "类别数"), self.layers.used() as f64),
            Readout::new("resets", text!("resets", "重置次数"), self.resets as f64),
        ]
    }

    fn sheets(&self, _: &Conventions) -> Vec<Sheet<'_>> {
        sheets::all(self)
    }

    fn ignores(&self, setting: &str) -> bool {
        setting == "gain" && self.settings.scale == Scale::Half
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match gesture.view {
            "patterns" => patterns::react(self, gesture),
            "draw" => pad::paint(self, gesture, context.probe),
            "vigilance" => Some(Reaction::set("vigilance", round_to(gesture.at[0].clamp(0.0, 1.0), 2))),
            _ => None,
        }
    }

    fn obey(&self, command: &str, context: &Context) -> Option<Reaction> {
        let blank = vec![0.0; self.patterns().width()];
        match command {
            "keep" => Some(set_pattern(self, self.data.rows(), context.probe?)),
            "new" => Some(set_pattern(self, self.data.rows(), &blank)),
            "clear" => Some(Reaction::Probe(blank)),
            _ => None,
        }
    }
}
