//! The state, the stored patterns and the weight matrix, each as a grid of cells one unit wide.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::largest_size,
    number::show,
    scene::{Frame, Ink, Scene, Shading, Stroke},
};

use super::{commands::set_state, model::Hopfield, settings::Update, working::MOST_UNITS_SHOWN};
use crate::pixels::{self, Gallery, INKED, darkness, grid_scene, outline, rule};

pub const MOST_PATTERNS_DRAWN: usize = 60;
/// A larger weight matrix is drawn as the means of square blocks.
const MOST_WEIGHT_CELLS: usize = 256;

pub fn state(model: &Hopfield, moment: &Moment) -> Scene {
    let (grid @ [rows, columns], states) = (model.grid(), model.state.values());
    let is_fading = |unit| !moment.racing && model.unit.is_none_or(|only| only == unit);
    let ease = if moment.is_after("state") || (moment.phase.is_none() && !moment.is_by_phase) {
        moment.ease as f32
    } else {
        1.0
    };
    let shade = |unit: usize| {
        let (old, new) = (darkness(model.previous[unit]), darkness(states[unit]));
        if is_fading(unit) { old + (new - old) * ease } else { new }
    };
    let mut scene = pixels::pattern(grid, (0..states.len()).map(shade).collect(), moment.size);
    if let Some(unit) = current_unit(model, moment) {
        let corner = [(unit % columns) as f64, (rows - unit / columns) as f64];
        outline(&mut scene, corner, [1.0; 2], Stroke::new(Ink::Text, 6.0));
        outline(&mut scene, corner, [1.0; 2], Stroke::new(Ink::Highlight, 4.0));
    }
    scene
}

fn current_unit(model: &Hopfield, moment: &Moment) -> Option<usize> {
    let followed = (model.settings.update == Update::Synchronous && !model.is_diagram())
        .then(|| moment.conventions.followed(0, model.units()));
    model.unit.or(followed).filter(|_| !moment.racing)
}

pub fn paint(model: &Hopfield, gesture: &Gesture) -> Option<Reaction> {
    let painted =
        pixels::paint(model.grid(), model.state.values(), gesture, |value| model.settings.states.flipped(value));
    Some(set_state(model, painted?))
}

pub fn patterns_drawn(model: &Hopfield) -> usize {
    model.data.rows().min(MOST_PATTERNS_DRAWN)
}

pub fn patterns(model: &Hopfield, moment: &Moment) -> Scene {
    let count = patterns_drawn(model);
    if count == 0 {
        return Scene::new(Frame::pixels(moment.size));
    }
    let gallery = Gallery::fitting(model.grid(), count, moment.size);
    let mut scene = gallery.scene(INKED, |row, cell| darkness(model.data.inputs.row(row)[cell]));
    if model.is_diagram() {
        rule(&mut scene, gallery.extent(), 2.0);
    }
    for (index, _) in model.distances().take(count).enumerate().filter(|(_, distance)| *distance == 0) {
        gallery.outline(&mut scene, index, Stroke::new(Ink::Green, 3.0));
    }
    scene
}

pub fn block(model: &Hopfield) -> usize {
    model.units().div_ceil(MOST_WEIGHT_CELLS)
}

pub fn weights(model: &Hopfield, moment: &Moment) -> Scene {
    let (units, block) = (model.units(), block(model));
    let across = units.div_ceil(block);
    let picture = model.weights.picture.get_or_init(|| {
        let span = |at: usize| at * block..units.min((at + 1) * block);
        let mean = |cell: usize| {
            let (rows, columns) = (span(cell / across), span(cell % across));
            rows.clone().flat_map(|to| columns.clone().map(move |from| model.weights.get(to, from))).sum::<f64>()
                / (rows.len() * columns.len()) as f64
        };
        let means: Vec<f64> = (0..across * across).map(mean).collect();
        let largest = largest_size(&means).max(f64::MIN_POSITIVE);
        means.iter().map(|mean| (mean / largest) as f32).collect()
    });
    let is_numbered = units <= MOST_UNITS_SHOWN;
    let mut scene =
        grid_scene([units; 2], across, picture.clone(), Shading::BY_SIGN, if is_numbered { 0.4 } else { 1.0 });
    if is_numbered {
        rule(&mut scene, [units; 2], 2.0);
        let cell = moment.size[0].min(moment.size[1]) / units as f64;
        for (to, from) in (0..units).flat_map(|to| (0..units).map(move |from| (to, from))) {
            let digits = show(model.weights.get(to, from), moment.conventions.decimals.min(2));
            let size = (1.7 * cell / digits.chars().count().max(3) as f64).min(18.0);
            scene.centred([from as f64 + 0.5, (units - to) as f64 - 0.5], digits, Ink::Text, size);
        }
    }
    if let Some(unit) = current_unit(model, moment) {
        outline(
            &mut scene,
            [0.0, (units - unit) as f64],
            [units as f64, 1.0],
            Stroke::new(Ink::Highlight, if is_numbered { 3.5 } else { 2.0 }),
        );
    }
    scene
}
