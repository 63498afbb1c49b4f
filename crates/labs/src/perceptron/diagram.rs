//! The network as units and links, with the values of the row being presented.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::largest_size,
    model::Model,
    scene::{
        Frame, Ink, Marker, Point, Scene, Shape,
        network::{link_stroke, rim_to_rim},
    },
    settings::Conventions,
    trace::Symbol,
};

use super::{
    layers::Layer,
    model::Perceptron,
    working::{Names, followed, place_of, unit_ink},
};

const HANDLES: [(&str, Layer); 2] = [("hidden", Layer::Hidden), ("output", Layer::Output)];
/// With more links than this into a layer, only the followed unit's are labelled.
const MOST_LABELLED: usize = 6;

/// The units of a column that there is room for, each with its place.
struct Column {
    units: Vec<(usize, Point)>,
}

impl Column {
    /// A long column shows its first units and its last, with the `chosen` one among them, and a gap.
    fn new(scene: &mut Scene, count: usize, chosen: usize, across: f64, radius: f64) -> Self {
        let height = scene.frame.y.span();
        let slots = count.min(((height / (2.0 * radius + 8.0)) as usize).clamp(4, 12));
        let at = |slot: usize| [across, height * (1.0 - (slot as f64 + 0.5) / slots as f64)];
        let mut units: Vec<_> = (0..slots).map(|slot| (slot, at(slot))).collect();
        if slots < count {
            units[slots - 1].0 = if chosen >= slots - 2 { chosen } else { count - 1 };
            scene.centred(units.remove(slots - 2).1, "⋯".to_owned(), Ink::Muted, 17.0);
        }
        Self { units }
    }
}

pub fn scene(model: &Perceptron, moment: &Moment) -> Scene {
    let (mut scene, conventions) = (Scene::new(Frame::pixels(moment.size)), moment.conventions);
    let layers = &HANDLES[usize::from(!model.has_hidden())..];
    let radius = (moment.size[1] / 14.0).clamp(13.0, 19.0);
    let margin = (0.15 * moment.size[0]).max(radius + 40.0).min(0.3 * moment.size[0]);
    let across = |column: usize| margin + (moment.size[0] - 2.0 * margin) * column as f64 / layers.len() as f64;
    let sample = model.sample.filter(|_| !moment.racing);

    let mut before = Column::new(&mut scene, model.input_width(), 0, across(0), radius);
    for &(input, at) in &before.units {
        draw_unit(&mut scene, at, radius, Symbol::new("x").at(input), Ink::Muted);
        if let Some(sample) = sample {
            let value = conventions.show(model.data.inputs.row(sample)[input]);
            annotate(&mut scene, at, radius, value, Ink::Text, [-1.0, 0.0]);
        }
    }
    for (column, &(kind, layer)) in layers.iter().enumerate() {
        let (weights, chosen) = (model.layer(layer), followed(model, layer, conventions));
        let here = Column::new(&mut scene, weights.height(), chosen, across(column + 1), radius);
        let largest = weights.rows().map(|row| largest_size(&row[1..])).fold(0.0, f64::max);
        for &(unit, at) in &here.units {
            let is_labelled = unit == chosen || here.units.len() * before.units.len() <= MOST_LABELLED;
            for &(input, from) in &before.units {
                let (weight, link) = (weights.row(unit)[input + 1], rim_to_rim(from, at, radius));
                let stroke = link_stroke(weight, largest);
                scene.path(link, if is_labelled { stroke } else { stroke.faded(0.25) });
                if is_labelled {
                    scene.label_link(link, conventions.show(weight), stroke.ink);
                }
            }
            let (names, ink) = (Names::of(model, layer, unit, conventions.offset), unit_ink(model, layer, unit));
            let output = sample.and_then(|sample| match layer {
                Layer::Hidden => Some(model.seen.inputs.row(sample)[unit]),
                Layer::Output => (!moment.is_after("hidden") && !moment.is_after("net")).then(|| model.outputs[unit]),
            });
            if output == Some(1.0) {
                scene.markers([at], Marker::halo(radius + 5.0));
            }
            draw_unit(&mut scene, at, radius, names.output, ink);
            if is_labelled {
                let offset = conventions.show(conventions.offset.convert(weights.row(unit)[0]));
                annotate(&mut scene, at, radius, format!("{} = {offset}", names.offset.label()), ink, [0.0, -1.0]);
            }
            if let Some(output) = output {
                let toward = if layer == Layer::Output { [1.0, 0.0] } else { [0.6, 0.8] };
                annotate(&mut scene, at, radius, conventions.show(output), Ink::Text, toward);
            }
            scene.handle(at, kind, unit);
        }
        before = here;
    }
    scene
}

fn draw_unit(scene: &mut Scene, at: Point, radius: f64, name: Symbol, ink: Ink) {
    scene.markers([at], Marker::hollow(Shape::Circle, ink, radius));
    scene.centred(at, name.label(), Ink::Text, 15.0);
}

fn annotate(scene: &mut Scene, at: Point, radius: f64, text: String, ink: Ink, toward: Point) {
    scene.annotate([0, 1].map(|axis| at[axis] + radius * toward[axis]), text, ink, toward);
}

pub fn react(model: &Perceptron, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let held = gesture.held.filter(|_| gesture.trail.is_none())?;
    let (_, layer) = HANDLES.into_iter().find(|(kind, _)| *kind == held.kind)?;
    Some(Reaction::follow(conventions, place_of(model, layer), held.index))
}
