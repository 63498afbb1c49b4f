//! The network: inputs, the competitive layer, and the outputs that the winner drives.

use chalknet_core::{
    board::{Gesture, Moment, Reaction, View},
    scene::{Frame, Ink, Marker, Point, Scene, Shape, Stroke, network::rim_to_rim},
    settings::Conventions,
    text,
    trace::Symbol,
};

use super::{Layer, scatter::UNIT};

const MOST_NODES: usize = 10;

pub struct Diagram<'a> {
    pub layer: &'a Layer,
    /// The input being presented, and the unit that has won it.
    pub input: Option<&'a [f64]>,
    pub winner: Option<usize>,
    pub outputs: usize,
    pub unit_ink: &'a dyn Fn(usize) -> Ink,
    /// Where it differs from the unit's.
    pub outgoing_ink: Option<Ink>,
    /// The weight from a unit to an output, if they are linked.
    pub outgoing: &'a dyn Fn(usize, usize) -> Option<f64>,
}

pub fn view(height: u8) -> View {
    let hint = text!(
        "In a step only the winner outputs 1, so the outputs are its outgoing weights. Click a unit to follow it.",
        "每一步只有获胜节点输出 1，因此网络的输出就是它的输出权值。点击节点可跟踪它。"
    );
    View { id: "network", title: text!("Network", "网络"), hint, height, ..View::default() }
}

pub fn react(gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    gesture.held.filter(|_| gesture.trail.is_none()).map(|held| Reaction::follow(conventions, 0, held.index))
}

/// The nodes of a layer that are drawn, with their places. In a large one, a gap stands for those left out.
fn column(scene: &mut Scene, count: usize, wanted: usize, x: f64, height: f64) -> Vec<(usize, Point)> {
    let room = MOST_NODES.min((height / 34.0) as usize).max(3);
    let mut slots: Vec<Option<usize>> = (0..count.min(room)).map(Some).collect();
    if count > room {
        (slots[room - 2], slots[room - 1]) = (None, Some(if wanted >= room - 2 { wanted } else { count - 1 }));
    }
    let place = |slot: usize| [x, height * (1.0 - (slot as f64 + 0.5) / slots.len() as f64)];
    if count > room {
        scene.centred(place(room - 2), "⋯".to_owned(), Ink::Muted, 17.0);
    }
    slots.iter().enumerate().filter_map(|(slot, node)| Some(((*node)?, place(slot)))).collect()
}

impl Diagram<'_> {
    pub fn scene(&self, moment: &Moment) -> Scene {
        let ([width, height], radius) = (moment.size, 14.0);
        let mut scene = Scene::new(Frame::pixels(moment.size));
        let show = |value| moment.conventions.show(value);
        let winner = self.winner.filter(|_| !moment.racing);
        let chosen = winner.unwrap_or(moment.conventions.followed(0, self.layer.units()));
        let driven = (0..self.outputs).find(|output| (self.outgoing)(chosen, *output).is_some()).unwrap_or(0);
        let margin = 76f64.min(width / 4.0);
        let inputs = column(&mut scene, self.layer.width(), 0, margin, height);
        let units = column(&mut scene, self.layer.units(), chosen, width / 2.0, height);
        let outputs = column(&mut scene, self.outputs, driven, width - margin, height);

        for &(unit, at) in &units {
            let incoming = inputs.iter().map(|&(input, from)| ([from, at], self.layer.weights.row(unit)[input]));
            let outgoing = outputs.iter().filter_map(|&(output, to)| Some(([at, to], (self.outgoing)(unit, output)?)));
            for ([from, to], weight) in incoming.chain(outgoing) {
                let link = rim_to_rim(from, to, radius);
                let ink = self.outgoing_ink.filter(|_| from == at).unwrap_or((self.unit_ink)(unit));
                if unit == chosen {
                    scene.path(link, Stroke::new(ink, 2.5));
                    scene.label_link(link, show(weight), ink);
                } else {
                    scene.path(link, Stroke::new(Ink::Muted, 1.0).faded(0.35));
                }
            }
        }
        scene.markers(units.iter().filter(|(unit, _)| winner == Some(*unit)).map(|(_, at)| *at), Marker::halo(22.0));
        let mut node = |at: Point, name: Symbol, ink: Ink, value: Option<f64>, side: f64| {
            scene.markers([at], Marker::hollow(Shape::Circle, ink, radius));
            scene.centred(at, name.label(), ink, 15.0);
            if let Some(value) = value {
                scene.annotate([at[0] + side * radius, at[1]], show(value), Ink::Text, [side, 0.0]);
            }
        };
        for &(input, at) in &inputs {
            let value = self.input.filter(|_| !moment.racing).map(|row| row[input]);
            node(at, Symbol::new("x").at(input), Ink::Text, value, -1.0);
        }
        for &(unit, at) in &units {
            node(at, Symbol::new("y").at(unit), (self.unit_ink)(unit), None, 1.0);
        }
        for &(output, at) in &outputs {
            let value = winner.map(|winner| (self.outgoing)(winner, output).unwrap_or(0.0));
            node(at, Symbol::new("o").at(output), Ink::Text, value, 1.0);
        }
        units.iter().for_each(|&(unit, at)| scene.handle(at, UNIT, unit));
        scene
    }
}
