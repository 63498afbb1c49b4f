//! Which pictures the lab shows, and what handling them means.

use chalknet_core::{
    Text,
    board::{Board, Button, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    edit::Change,
    scene::{Scene, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    commands, diagram, grids,
    model::Hopfield,
    sheets,
    working::{ENERGY, MOST_UNITS_SHOWN},
};
use crate::pixels::{Gallery, cell_at};

impl Board for Hopfield {
    fn views(&self) -> Vec<View> {
        let main = View { height: 7, commands: commands::buttons(self), ..View::default() };
        let main = if self.is_diagram() {
            let hint = text!("Click a unit to flip it.", "点击节点可翻转其状态。");
            View { id: "network", title: text!("Network", "网络"), hint, legend: Key::weights(), ..main }
        } else {
            let hint = text!("Draw on the grid, then play to recall.", "在网格上涂画，然后播放，观察联想过程。");
            View { id: "state", title: text!("State", "当前状态"), hint, is_drawn_on: true, ..main }
        };
        let (count, most, block) = (self.data.rows(), grids::MOST_PATTERNS_DRAWN, grids::block(self));
        let patterns = View {
            id: "patterns",
            title: match count > most {
                true => text!("Stored: the first {most} of {count}", "已存储：{count} 个中的前 {most} 个"),
                false => text!("Stored ({count})", "已存储（{count}）"),
            },
            tools: vec![Button::new("load", text!("Load", "载入")), Button::erase()],
            ..View::default()
        };
        let title = if block > 1 {
            text!("W, in {block}×{block} means", "W（{block}×{block} 平均）")
        } else {
            text!("Weights W", "权矩阵 W")
        };
        let weights = View { id: "weights", title, column: 1, ..View::default() };
        let minor = [patterns, weights].into_iter().skip(usize::from(self.weights.is_typed()));
        [main].into_iter().chain(minor.map(|view| View { row: 1, height: 3, ..view })).collect()
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "network" => diagram::scene(self, moment),
            "state" => grids::state(self, moment),
            "patterns" => grids::patterns(self, moment),
            _ => grids::weights(self, moment),
        }
    }

    fn chart(&self) -> Chart {
        let series = vec![Key::new(Key::SOLID, ENERGY, Text::neutral("E"))];
        Chart {
            title: text!("Energy E, by update", "能量 E（随更新变化）"),
            series,
            by_epoch: false,
            ticks: Ticks::Plain,
            from_zero: false,
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        let label = text!("distance to nearest pattern", "与最近模式的距离");
        let distance = self.distances().min().map(|distance| Readout::new("distance", label, distance as f64));
        [Readout::new("energy", Text::neutral("E"), self.energy)].into_iter().chain(distance).collect()
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        sheets::all(self, conventions.offset)
    }

    fn react(&self, gesture: &Gesture, Context { conventions, .. }: &Context) -> Option<Reaction> {
        let pressed = gesture.trail.is_none().then_some(gesture.at);
        match gesture.view {
            "state" => grids::paint(self, gesture),
            "network" => {
                let (unit, mut state) = (pressed.and(gesture.held)?.index, self.state.values().to_vec());
                state[unit] = self.settings.states.flipped(state[unit]);
                Some(commands::set_state(self, state))
            }
            "patterns" => {
                let row = pressed.and(Gallery::index_at(self.grid(), grids::patterns_drawn(self), gesture))?;
                Some(if gesture.tool == Button::ERASE {
                    Reaction::Edit(Change::Remove(row))
                } else {
                    commands::set_state(self, self.data.inputs.row(row).to_vec())
                })
            }
            _ => Some(Reaction::follow(conventions, 0, cell_at([self.units(); 2], gesture.at)? / self.units())),
        }
    }

    fn obey(&self, command: &str, _: &Context) -> Option<Reaction> {
        commands::obey(self, command)
    }
}

impl Hopfield {
    /// Rows and columns: as the data say, or as near to a square as the number of units allows.
    pub fn grid(&self) -> [usize; 2] {
        let units = self.units();
        let rows =
            (1..=units.isqrt()).rev().find(|rows| units.is_multiple_of(*rows) && units > MOST_UNITS_SHOWN).unwrap_or(1);
        self.data.grid.unwrap_or([rows, units / rows])
    }

    pub fn is_diagram(&self) -> bool {
        self.units() <= MOST_UNITS_SHOWN
    }
}
