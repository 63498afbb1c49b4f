//! Which pictures and figures the unit has.

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    scene::{Ink, Scene, Ticks},
    settings::Conventions,
    sheet::Sheet,
    text,
    trace::Symbol,
};

use super::{
    curve, diagram, map,
    model::{Neuron, Tally},
    parameters::derivative,
    settings::Timing,
    sheets, signals, table,
    working::{OUTPUT, POTENTIAL},
};

/// How much of the step a picture may show.
pub struct Progress {
    /// The terms added so far, the threshold being the last.
    pub terms: usize,
    /// The term that has just been added.
    pub newest: Option<usize>,
    pub has_output: bool,
}

impl Progress {
    pub fn of(model: &Neuron, moment: &Moment) -> Self {
        let newest = moment.phase.and_then(|mark| match mark.id {
            "term" => Some(mark.layer),
            "net" => Some(model.terms()),
            _ => None,
        });
        Self { terms: newest.unwrap_or(model.terms()) + 1, newest, has_output: moment.phase.is_none() }
    }
}

impl Board for Neuron {
    fn views(&self) -> Vec<View> {
        if self.settings.is_in_time() {
            return vec![signals::view(self), diagram::view(self), View { row: 0, ..curve::view(self) }];
        }
        let plane = (self.arriving.len() == 2).then(|| map::view(self));
        [diagram::view(self), curve::view(self), table::view(self)].into_iter().chain(plane).collect()
    }

    fn scene(&self, view: &str, moment: &Moment) -> Scene {
        match view {
            "unit" => diagram::scene(self, moment),
            "curve" => curve::scene(self, moment),
            "table" => table::scene(self, moment),
            "plane" => map::scene(self, moment),
            _ => signals::scene(self, moment),
        }
    }

    fn react(&self, gesture: &Gesture, context: &Context) -> Option<Reaction> {
        match gesture.view {
            "unit" => diagram::react(self, gesture, context.conventions.offset),
            "curve" => curve::react(self, gesture),
            "plane" => map::react(self, gesture),
            "signals" => signals::react(self, gesture),
            _ => None,
        }
    }

    fn chart(&self) -> Chart {
        let solid = |ink, label| Key::new(Key::SOLID, ink, label);
        let (title, series) = if self.settings.timing == Timing::Leaky {
            (
                text!("Potential u, by tick", "膜电位 u（随节拍变化）"),
                vec![solid(POTENTIAL, text!("potential", "膜电位"))],
            )
        } else if self.tallies.is_empty() {
            (text!("Output o, by step", "输出 o（随步数变化）"), vec![solid(OUTPUT, text!("output", "输出"))])
        } else {
            let probability = Key::new(Key::DASHED, Ink::Muted, text!("mean probability", "平均概率"));
            (
                text!("Firing frequency so far", "累计兴奋频率"),
                vec![solid(OUTPUT, text!("frequency", "频率")), probability],
            )
        };
        Chart { title, series, by_epoch: false, ticks: Ticks::Plain, from_zero: !self.tallies.is_empty() }
    }

    fn readouts(&self) -> Vec<Readout> {
        let (settings, Tally { trials, fired, expected }) = (&self.settings, self.total);
        // These stand while the next row is worked out, so they say whose they are.
        let of_last_row = |id, label: Text, value| {
            let row = Symbol::vector("X").at(self.row).plain();
            let label = if settings.is_in_time() { label } else { label.and(&text!("({row})", "（{row}）")) };
            self.has_begun.then(|| Readout::new(id, label, value))
        };
        let mut readouts = Vec::from_iter(of_last_row("net", text!("net", "净输入"), self.net));
        if settings.timing == Timing::Leaky {
            readouts.push(Readout::new("potential", text!("potential", "膜电位"), self.potential));
        }
        if trials > 0.0 {
            readouts.push(Readout::new("probability", text!("mean P", "平均概率"), expected / trials));
            readouts.push(Readout::new("frequency", text!("frequency", "频率"), fired / trials));
        } else if let Some(output) = self.output {
            readouts.extend(of_last_row("output", text!("output", "输出"), output));
        }
        if settings.has_gate() {
            readouts.push(Readout::new("wrong", text!("rows wrong", "不符的行数"), self.wrong_rows() as f64));
        } else if !settings.is_in_time() && !settings.is_stochastic() {
            let slope = derivative(self.transfer, self.net);
            readouts.extend(slope.and_then(|slope| of_last_row("derivative", text!("derivative", "导数"), slope)));
        }
        readouts
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        sheets::all(self, conventions.offset)
    }

    fn ignores(&self, setting: &str) -> bool {
        self.settings.ignores(setting)
    }
}
