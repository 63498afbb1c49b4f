//! The course's notation for a layer: V, Y and δʸ for a hidden one; W, o and δᵒ for the last.

use std::ops::Range;

use chalknet_core::{
    Text,
    scene::Ink,
    settings::{Conventions, Offset},
    text,
    trace::Symbol,
};

use super::{network::Layer, wiring::Link};

pub const SIGNAL: Ink = Ink::Green;
pub const ERROR: Ink = Ink::Purple;
/// A layer with more units than this shows the arithmetic of the followed one only.
pub const MOST_UNITS_SHOWN: usize = 4;

#[derive(Clone, Copy)]
pub struct Names {
    layer: usize,
    layers: usize,
    units: usize,
}

impl Names {
    pub fn of(layers: &[Layer], layer: usize) -> Self {
        Self { layer, layers: layers.len(), units: layers[layer].units }
    }

    pub fn is_output(self) -> bool {
        self.layer + 1 == self.layers
    }

    pub fn shown_units(self, conventions: &Conventions) -> Range<usize> {
        let followed = conventions.followed(self.layer, self.units);
        if self.units <= MOST_UNITS_SHOWN { 0..self.units } else { followed..followed + 1 }
    }

    /// Tells several hidden layers apart.
    fn numbered(self, symbol: Symbol, layer: usize) -> Symbol {
        if self.layers > 2 && layer + 1 < self.layers { symbol.sup(&format!("({})", layer + 1)) } else { symbol }
    }

    fn tagged(self, name: &'static str) -> Symbol {
        self.numbered(Symbol::new(name).sup(if self.is_output() { "o" } else { "y" }), self.layer)
    }

    pub fn net(self, unit: usize) -> Symbol {
        self.tagged("net").at(unit)
    }

    pub fn delta(self) -> Symbol {
        self.tagged("δ").ink(ERROR)
    }

    /// The derivative of an output by a unit's net, which takes the place of δ in Levenberg–Marquardt.
    pub fn sensitivity(self) -> Symbol {
        self.tagged("s").ink(ERROR)
    }

    /// Something else that has an entry for each of a unit's weights.
    pub fn beside_weights(self, name: &'static str, unit: usize) -> Symbol {
        self.tagged(name).bold().at(unit)
    }

    /// A weight, or the threshold or bias, by its input and its unit.
    pub fn link(layers: &[Layer], link: Link, offset: Offset) -> Symbol {
        let names = Self::of(layers, link.layer);
        match link.is_constant(layers) {
            true if layers.len() == 1 => offset.symbol().among(link.unit, names.units),
            true => {
                names.numbered(offset.symbol().sup(if names.is_output() { "o" } else { "y" }), link.layer).at(link.unit)
            }
            false => names.weight().at(link.input).at(link.unit),
        }
    }

    pub fn output(self, unit: usize) -> Symbol {
        self.numbered(Symbol::new(if self.is_output() { "o" } else { "y" }), self.layer).at(unit).ink(SIGNAL)
    }

    pub fn weights(self) -> Symbol {
        self.numbered(Symbol::vector(if self.is_output() { "W" } else { "V" }), self.layer)
    }

    pub fn weight(self) -> Symbol {
        self.numbered(Symbol::new(if self.is_output() { "w" } else { "v" }), self.layer)
    }

    pub fn inputs(self) -> Symbol {
        match self.layer {
            0 => Symbol::vector("X").ink(Ink::Highlight),
            layer => self.numbered(Symbol::vector("Y"), layer - 1).ink(SIGNAL),
        }
    }

    pub fn title(self) -> Text {
        let number = self.layer + 1;
        match self.layers {
            _ if self.is_output() => text!("Output layer", "输出层"),
            2 => text!("Hidden layer", "隐层"),
            _ => text!("Hidden layer {number}", "第 {number} 隐层"),
        }
    }
}
