//! The network, with the signal flowing forward and the error flowing back.

use chalknet_core::{
    board::Moment,
    number::show,
    scene::{Frame, Ink, Marker, Place, Point, Scene, Shape, Stroke, between, network::link_stroke},
    settings::Choice,
    trace::{PhaseMark, Symbol},
};

use super::{
    layout::{Layout, links_from},
    small_maps,
};
use crate::backprop::{
    model::Backprop,
    names::{ERROR, Names, SIGNAL},
    settings::{Learning, Method},
    stops::Ending,
    wiring::Link,
    working::shown_slot,
};

struct Diagram<'a> {
    model: &'a Backprop,
    moment: &'a Moment<'a>,
    layout: &'a Layout,
    scene: Scene,
    has_maps: bool,
}

pub fn scene(model: &Backprop, moment: &Moment) -> Scene {
    let layout = &Layout::new(model, moment.size, moment.conventions);
    let has_maps = small_maps::are_drawn(model, layout, moment);
    let mut diagram = Diagram { model, moment, layout, scene: Scene::new(Frame::pixels(moment.size)), has_maps };
    (0..model.layers.len()).for_each(|layer| diagram.draw_links(layer));
    (0..layout.columns.len()).for_each(|column| diagram.draw_units(column));
    if has_maps {
        small_maps::draw(&mut diagram.scene, model, layout);
    }
    diagram.cross_out_units();
    diagram.draw_buttons();
    diagram.scene
}

impl Diagram<'_> {
    /// The row whose numbers are shown, if a step is on view.
    fn slot(&self) -> Option<usize> {
        (self.model.pass.count > 0 && !self.moment.racing)
            .then(|| shown_slot(&self.model.pass, self.moment.conventions.batch_row))
    }

    /// Which way something is moving along a layer's links, and how far it has come.
    fn flow(&self, layer: usize) -> Option<(Ink, f64)> {
        let (ease, layers) = (self.moment.ease, self.model.layers.len());
        self.slot()?;
        match self.moment.phase {
            Some(PhaseMark { id: "forward", layer: at }) if at == layer => Some((SIGNAL, ease)),
            Some(PhaseMark { id: "delta", layer: at }) if at + 1 == layer => Some((ERROR, ease)),
            // A whole step sweeps forward through the layers, and then back.
            None if ease < 1.0 && !self.moment.is_by_phase => {
                let sweep = 2.0 * layers as f64 * ease;
                let legs = [(SIGNAL, sweep - layer as f64), (ERROR, sweep - (2 * layers - 1 - layer) as f64)];
                legs.into_iter().find(|(_, done)| (0.0..1.0).contains(done))
            }
            _ => None,
        }
    }

    fn is_learning(&self, layer: usize) -> bool {
        match self.moment.phase {
            Some(mark) => ["change", "update"].contains(&mark.id) && mark.layer == layer,
            None => self.moment.is_by_phase && layer == 0 && !self.model.settings.is_guarded() && self.slot().is_some(),
        }
    }

    fn draw_links(&mut self, index: usize) {
        let Self { model, layout, moment: &Moment { conventions, .. }, .. } = *self;
        let (layers, flow, is_learning) = (&model.layers, self.flow(index), self.is_learning(index));
        let shown = Names::of(layers, index).shown_units(conventions);
        let links: Vec<(Link, [Point; 2])> = layout.links(model, index).collect();
        let largest = links.iter().fold(2.0, |largest, (link, _)| link.weight(layers).abs().max(largest));
        let has_chosen_pair = !model.settings.surface.is_empty() || model.settings.learning == Learning::Two;

        for &(link, ends @ [start, end]) in &links {
            if model.wiring.is_cut(link) {
                let stubs = [[start, between(start, end, 0.38)], [between(start, end, 0.62), end]];
                self.scene.segments(stubs, Stroke::new(Ink::Muted, 1.0).faded(0.35));
                if !self.is_cut_off(index, link.input) {
                    self.cross(between(start, end, 0.5), 4.0);
                }
                continue;
            }
            let is_constant = link.is_constant(layers);
            let weight = link.weight(layers) * if is_constant { conventions.offset.input() } else { 1.0 };
            if is_learning && shown.contains(&link.unit) {
                self.scene.path(ends, Stroke::new(Ink::Highlight, 8.0).faded(0.5));
            }
            let is_on_surface = has_chosen_pair && model.wiring.pair.contains(&link);
            if is_on_surface {
                self.scene.path(ends, Stroke::new(Ink::Sky, 8.0).faded(0.25));
            }
            let stroke = link_stroke(weight, largest);
            self.scene
                .path(ends, if layout.is_numbered { stroke } else { Stroke { width: 0.7 * stroke.width, ..stroke } });
            // No error goes back to a constant input.
            if let Some((ink, done)) = flow.filter(|(ink, _)| *ink == SIGNAL || !is_constant) {
                let ([tail, head], tip) = (if ink == SIGNAL { ends } else { [end, start] }, 0.1 + 0.9 * done);
                self.scene.arrow(
                    between(tail, head, tip - 0.1),
                    between(tail, head, tip),
                    Stroke::new(ink, layout.radius / 10.0),
                );
            }
            let is_followed = link.unit == conventions.followed(index, layers[index].units);
            if is_on_surface {
                let name = Names::link(layers, link, conventions.offset).label();
                self.scene.label_link(ends, format!("{name} = {}", conventions.show(weight)), stroke.ink);
            } else if layout.is_numbered && (links.len() <= 9 || is_followed) {
                self.scene.label_link(ends, conventions.show(weight), stroke.ink);
            }
        }
    }

    fn is_cut_off(&self, column: usize, unit: usize) -> bool {
        column < self.model.layers.len()
            && links_from(self.model, column, unit).all(|link| self.model.wiring.is_cut(link))
    }

    fn cross(&mut self, [x, y]: Point, reach: f64) {
        let arms = [1.0, -1.0].map(|slant| [[x - reach, y - slant * reach], [x + reach, y + slant * reach]]);
        self.scene.segments(arms, Stroke::new(Ink::Text, 1.8));
    }

    fn cross_out_units(&mut self) {
        for (index, column) in self.layout.columns.iter().enumerate() {
            for &(_, at) in column.units.iter().filter(|(unit, _)| self.is_cut_off(index, *unit)).collect::<Vec<_>>() {
                self.cross(at, self.layout.radius);
            }
        }
    }

    fn draw_buttons(&mut self) {
        for (index, button) in self.layout.buttons.iter().enumerate() {
            let (shape, radius) = if button.is_for_layer { (Shape::Square, 7.0) } else { (Shape::Circle, 8.0) };
            self.scene.markers([button.at], Marker::hollow(shape, Ink::Grid, radius));
            self.scene.words(button.at, button.sign, Ink::Muted, 14.0, Place::Centred);
            self.scene.handle(button.at, "resize", index);
        }
    }

    /// A unit's output and error signal, as far as this step has worked them out.
    fn numbers(&self, column: usize, unit: usize) -> [Option<f64>; 2] {
        let (Some(slot), pass) = (self.slot(), &self.model.pass) else { return [None; 2] };
        let Some(layer) = column.checked_sub(1) else { return [Some(pass.inputs.row(slot)[unit]), None] };
        let (has_output, has_delta) = match self.moment.phase {
            Some(PhaseMark { id: "forward", layer: at }) => (layer <= at, false),
            Some(PhaseMark { id: "derivatives", .. }) => (true, false),
            Some(PhaseMark { id: "delta", layer: at }) => (true, layer >= at),
            Some(PhaseMark { id: "flatness", .. }) => (false, false),
            _ => (true, self.model.ending != Some(Ending::Diverged)),
        };
        [
            has_output.then(|| pass.signals[layer].outputs.row(slot)[unit]),
            has_delta.then(|| pass.lessons[layer].deltas.row(slot)[unit]),
        ]
    }

    fn input_name(&self, input: usize) -> String {
        let name = Symbol::new("x").at(input);
        match self.model.samples.features.get(input) {
            Some(feature) => feature.label().en.replace('x', "𝑥"),
            None if self.model.samples.scale.is_some() && self.layout.is_numbered => name.hat().label(),
            None => name.label(),
        }
    }

    fn draw_units(&mut self, index: usize) {
        let Self {
            model,
            layout: layout @ &Layout { radius, is_numbered, .. },
            moment: &Moment { conventions, .. },
            ..
        } = *self;
        let (column, names) =
            (&layout.columns[index], index.checked_sub(1).map(|layer| Names::of(&model.layers, layer)));
        let text_size = (0.9 * radius).clamp(9.0, 17.0);
        if let Some(at) = column.constant {
            self.scene.markers([at], Marker::hollow(Shape::Circle, Ink::Grid, radius));
            self.scene.centred(at, show(conventions.offset.input(), 0), Ink::Muted, text_size);
        }
        for &(unit, at) in &column.units {
            let [output, delta] = self.numbers(index, unit).map(|number| number.filter(|_| is_numbered));
            let name = names.map_or_else(|| self.input_name(unit), |names| names.output(unit).label());
            if names.is_some_and(|names| names.shown_units(conventions) == (unit..unit + 1))
                && model.layers[index - 1].units > 1
            {
                self.scene.markers([at], Marker { shape: Shape::Square, ..Marker::halo(1.1 * radius + 3.5) });
                if self.has_maps {
                    let paper = Marker { outline: None, ..Marker::solid(Shape::Square, Ink::Paper, 1.1 * radius) };
                    self.scene.markers([at], paper);
                }
            }
            self.scene.handle(at, "unit", unit);
            let ink = if names.is_some() { SIGNAL } else { Ink::Text };
            if !self.has_maps {
                self.scene.markers(
                    [at],
                    Marker::hollow(Shape::Circle, if names.is_some() { SIGNAL } else { Ink::Muted }, radius),
                );
            }
            match output {
                Some(output) => {
                    let digits = show(output, conventions.decimals.min(3));
                    let size = (3.4 * radius / digits.chars().count() as f64).min(15.0);
                    self.scene.centred(at, digits, ink, size);
                    self.scene.label([at[0], at[1] + radius], name, ink, [0.0, 1.0]);
                }
                None if names.is_none() && (self.has_maps || radius < 11.0) => {
                    let beside =
                        [at[0] - radius - 3.0 - 0.27 * text_size.max(12.0) * name.chars().count() as f64, at[1]];
                    self.scene.centred(beside, name, ink, text_size.max(12.0));
                }
                None if names.is_none() || is_numbered => self.scene.centred(at, name, ink, text_size),
                None => {}
            }
            if let Some(delta) = delta {
                let letter = if model.settings.method == Method::Marquardt { "𝑠" } else { "𝛿" };
                self.scene.annotate(
                    [at[0], at[1] - radius],
                    format!("{letter} = {}", conventions.show(delta)),
                    ERROR,
                    [0.0, -1.0],
                );
            }
        }
        if let Some((_, [x, y])) = column.units.last().filter(|_| column.left_out > 0) {
            self.scene.centred([*x, y - radius - 8.0], format!("+{}", column.left_out), Ink::Muted, 13.0);
        }
    }
}
