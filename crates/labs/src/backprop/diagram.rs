//! The network, with the signal flowing forward and the error flowing back.

use chalknet_core::{
    board::Moment,
    matrix::largest_size,
    model::Model,
    number::show,
    scene::{
        Field, Frame, Ink, Mark, Marker, Point, Range, Scene, Shading, Shape, Stroke, between,
        network::{link_stroke, rim_to_rim},
    },
    trace::{PhaseMark, Symbol},
};

use super::{
    fit,
    model::Backprop,
    names::{ERROR, MOST_UNITS_SHOWN, Names, SIGNAL},
    stops::Ending,
    working::{column, shown_slot},
};

const MOST_UNITS_DRAWN: usize = 10;
/// A unit's handle is `layer * STRIDE + unit`.
const STRIDE: usize = 1 << 24;
/// Samples each way in a unit's small map.
const MAP_SIDE: usize = 16;

pub fn unit_of(handle: usize) -> (usize, usize) {
    (handle / STRIDE, handle % STRIDE)
}

/// The inputs, or one layer's units.
struct Column {
    /// The constant input that this column passes on.
    constant: Option<Point>,
    units: Vec<(usize, Point)>,
    left_out: usize,
}

struct Diagram<'a> {
    model: &'a Backprop,
    moment: &'a Moment<'a>,
    scene: Scene,
    columns: Vec<Column>,
    radius: f64,
    /// There is room to write the numbers in.
    is_numbered: bool,
}

pub fn scene(model: &Backprop, moment: &Moment) -> Scene {
    let mut diagram = Diagram::new(model, moment);
    for layer in 0..model.layers.len() {
        diagram.draw_links(layer);
    }
    for column in 0..diagram.columns.len() {
        diagram.draw_units(column);
    }
    if diagram.has_maps() {
        diagram.draw_small_maps();
    }
    diagram.scene
}

impl<'a> Diagram<'a> {
    fn new(model: &'a Backprop, moment: &'a Moment<'a>) -> Self {
        let sizes: Vec<usize> =
            [model.input_width()].into_iter().chain(model.layers.iter().map(|layer| layer.units)).collect();
        let ([width, height], last) = (moment.size, sizes.len() - 1);
        let tallest = sizes.iter().map(|units| (*units).min(MOST_UNITS_DRAWN) + 1).max().unwrap_or(1);
        let (pitch, gap) = (((height - 16.0) / tallest as f64).clamp(1.0, 150.0), width / (sizes.len() as f64 - 0.2));
        let radius = (0.4 * pitch).min(0.2 * gap).min(26.0);
        let place = |(index, &units): (usize, &usize)| {
            let (drawn, constants) = (units.min(MOST_UNITS_DRAWN), usize::from(index < last));
            let followed = index.checked_sub(1).map_or(0, |layer| moment.conventions.followed(layer, units));
            let first = followed.saturating_sub(drawn - 1);
            let spot = |slot: usize| {
                [
                    gap * (index as f64 + 0.4),
                    height / 2.0 + 6.0 + pitch * ((drawn + constants - 1) as f64 / 2.0 - slot as f64),
                ]
            };
            let units_drawn = (0..drawn).map(|slot| (first + slot, spot(slot + constants))).collect();
            Column { constant: (index < last).then(|| spot(0)), units: units_drawn, left_out: units - drawn }
        };
        let is_numbered = radius >= 22.0 && pitch >= 70.0 && tallest <= MOST_UNITS_SHOWN + 1;
        let columns = sizes.iter().enumerate().map(place).collect();
        Self { model, moment, scene: Scene::new(Frame::pixels(moment.size)), columns, radius, is_numbered }
    }

    fn has_maps(&self) -> bool {
        let is_affordable = fit::affordable(self.model, self.moment) >= MAP_SIDE * MAP_SIDE;
        !self.is_numbered && self.model.input_width() == 2 && self.radius >= 5.0 && is_affordable
    }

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
            None => self.moment.is_by_phase && layer == 0 && self.slot().is_some(),
        }
    }

    fn draw_links(&mut self, index: usize) {
        let (layer, conventions) = (&self.model.layers[index], self.moment.conventions);
        let (shown, flow) = (Names::of(&self.model.layers, index).shown_units(conventions), self.flow(index));
        let (sources, targets) = (&self.columns[index], &self.columns[index + 1].units);
        let sources: Vec<_> = sources
            .constant
            .map(|at| (0, at))
            .into_iter()
            .chain(sources.units.iter().map(|(unit, at)| (unit + 1, *at)))
            .collect();
        let weights: Vec<Vec<f64>> =
            targets.iter().map(|(unit, _)| column(layer, &layer.weights, *unit, conventions.offset)).collect();
        let largest = weights.iter().fold(2.0, |largest, weights| largest_size(weights).max(largest));
        let is_learning = self.is_learning(index);

        for ((unit, to), weights) in targets.iter().zip(&weights) {
            for &(input, from) in &sources {
                let ([start, end], weight) = (rim_to_rim(from, *to, self.radius), weights[input]);
                if is_learning && shown.contains(unit) {
                    self.scene.path([start, end], Stroke::new(Ink::Highlight, 8.0).faded(0.5));
                }
                let stroke = link_stroke(weight, largest);
                self.scene.path(
                    [start, end],
                    if self.is_numbered { stroke } else { Stroke { width: 0.7 * stroke.width, ..stroke } },
                );
                // No error goes back to a constant input.
                if let Some((ink, done)) = flow.filter(|(ink, _)| *ink == SIGNAL || input > 0) {
                    let [tail, head] = if ink == SIGNAL { [start, end] } else { [end, start] };
                    let tip = 0.1 + 0.9 * done;
                    self.scene.arrow(
                        between(tail, head, tip - 0.1),
                        between(tail, head, tip),
                        Stroke::new(ink, self.radius / 10.0),
                    );
                }
                if self.is_numbered
                    && (sources.len() * targets.len() <= 9 || *unit == conventions.followed(index, layer.units))
                {
                    self.scene.label_link([start, end], conventions.show(weight), stroke.ink);
                }
            }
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
            _ => (true, self.model.ending != Some(Ending::Diverged)),
        };
        [
            has_output.then(|| pass.signals[layer].outputs.row(slot)[unit]),
            has_delta.then(|| pass.lessons[layer].deltas.row(slot)[unit]),
        ]
    }

    fn draw_units(&mut self, index: usize) {
        let (column, radius, conventions) = (&self.columns[index], self.radius, self.moment.conventions);
        let names = index.checked_sub(1).map(|layer| Names::of(&self.model.layers, layer));
        let text_size = (0.9 * radius).clamp(9.0, 17.0);
        if let Some(at) = column.constant {
            self.scene.markers([at], Marker::hollow(Shape::Circle, Ink::Grid, radius));
            self.scene.centred(at, show(conventions.offset.input(), 0), Ink::Muted, text_size);
        }
        for &(unit, at) in &column.units {
            let [output, delta] = self.numbers(index, unit).map(|number| number.filter(|_| self.is_numbered));
            let name = names.map_or(Symbol::new("x").at(unit), |names| names.output(unit)).label();
            if let Some(names) = names {
                if names.shown_units(conventions) == (unit..unit + 1) && self.model.layers[index - 1].units > 1 {
                    self.scene.markers([at], Marker { shape: Shape::Square, ..Marker::halo(1.1 * radius + 3.5) });
                    if self.has_maps() {
                        self.scene.markers(
                            [at],
                            Marker { outline: None, ..Marker::solid(Shape::Square, Ink::Paper, 1.1 * radius) },
                        );
                    }
                }
                self.scene.handle(at, "unit", (index - 1) * STRIDE + unit);
            }
            let ink = if names.is_some() { SIGNAL } else { Ink::Text };
            if names.is_none() || !self.has_maps() {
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
                None if names.is_none() || self.is_numbered => self.scene.centred(at, name, ink, text_size),
                None => {}
            }
            if let Some(delta) = delta {
                self.scene.annotate(
                    [at[0], at[1] - radius],
                    format!("𝛿 = {}", conventions.show(delta)),
                    ERROR,
                    [0.0, -1.0],
                );
            }
        }
        if let Some((_, [x, y])) = column.units.last().filter(|_| column.left_out > 0) {
            self.scene.centred([*x, y - radius - 8.0], format!("+{}", column.left_out), Ink::Muted, 13.0);
        }
    }

    /// Each unit's own output over the plane.
    fn draw_small_maps(&mut self) {
        let Frame { x, y, .. } = fit::map_frame(self.model, [400.0; 2], None);
        let mut maps: Vec<Vec<Vec<f32>>> =
            self.columns[1..].iter().map(|column| vec![Vec::new(); column.units.len()]).collect();
        self.model.evaluate(&Field::centres(x, y, MAP_SIDE, MAP_SIDE), |_, signals, rows| {
            for (layer, maps) in maps.iter_mut().enumerate() {
                let is_unipolar = self.model.layers[layer].transfer.bounds()[0] == 0.0;
                let signed = |output: f64| match layer + 1 == signals.len() {
                    true => self.model.classes.signed(output),
                    false if is_unipolar => 2.0 * output - 1.0,
                    false => output,
                };
                for (map, (unit, _)) in maps.iter_mut().zip(&self.columns[layer + 1].units) {
                    map.extend((0..rows).map(|row| signed(signals[layer].outputs.row(row)[*unit]) as f32));
                }
            }
        });
        let places = self.columns[1..].iter().flat_map(|column| &column.units);
        for (values, (_, at)) in maps.into_iter().flatten().zip(places) {
            let [x, y] = at.map(|centre| Range::new(centre - self.radius, centre + self.radius));
            let corners = Frame::bare(x, y).corners();

            self.scene.marks.push(Mark::Field(Field {
                opacity: 0.8,
                smooth: true,
                ..Field::cells(x, y, MAP_SIDE, values, Shading::BY_SIGN)
            }));
            self.scene.path(corners.into_iter().cycle().take(5), Stroke::new(Ink::Muted, 1.0));
        }
    }
}
