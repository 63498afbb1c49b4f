//! The state, the stored patterns and the weight matrix, each as a grid of cells one unit wide.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::largest_size,
    number::show,
    scene::{Field, Frame, Ink, Mark, Point, Range, Scene, Shading, Stroke, between},
};

use super::{commands::set_state, model::Hopfield, settings::Update, working::MOST_UNITS_SHOWN};

pub const MOST_PATTERNS_DRAWN: usize = 60;
/// A larger weight matrix is drawn as the means of square blocks.
const MOST_WEIGHT_CELLS: usize = 256;
const INKED: Shading = Shading::Signed { negative: Ink::Text, positive: Ink::Text };

fn darkness(value: f64) -> f32 {
    if value == 1.0 { 0.92 } else { 0.08 }
}

/// A scene that holds the grid, with row 0 at the top, and a little room for outlines.
fn grid_scene([rows, columns]: [usize; 2], across: usize, values: Vec<f32>, shading: Shading, opacity: f64) -> Scene {
    let [y, x] = [rows, columns].map(|cells| Range::new(0.0, cells as f64));
    let mut scene = Scene::new(Frame::bare(x.padded(0.015), y.padded(0.015)));
    scene.marks.push(Mark::Field(Field { opacity, ..Field::cells(x, y, across, values, shading) }));
    scene
}

pub fn cell_at([rows, columns]: [usize; 2], [x, y]: Point) -> Option<usize> {
    let is_inside = (0.0..columns as f64).contains(&x) && (0.0..rows as f64).contains(&y);
    is_inside.then(|| (rows - 1 - y as usize) * columns + x as usize)
}

fn outline(scene: &mut Scene, [left, top]: Point, [width, height]: Point, stroke: Stroke) {
    let corners = Frame::bare(Range::new(left, left + width), Range::new(top - height, top)).corners();
    scene.path(corners.into_iter().cycle().take(6), stroke);
}

fn rule(scene: &mut Scene, [rows, columns]: [usize; 2], width: f64) {
    let (right, top) = (columns as f64, rows as f64);
    let lines = (1..rows)
        .map(|row| [[0.0, row as f64], [right, row as f64]])
        .chain((1..columns).map(|at| [[at as f64, 0.0], [at as f64, top]]));
    scene.marks.push(Mark::Segments(lines.collect(), Stroke::new(Ink::Paper, width)));
}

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
    let mut scene = grid_scene(grid, columns, (0..states.len()).map(shade).collect(), INKED, 1.0);
    let cell = (moment.size[0] / columns as f64).min(moment.size[1] / rows as f64);
    if cell > 6.0 {
        rule(&mut scene, grid, (cell / 14.0).min(2.0));
    }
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

/// A press flips a cell, and the drag that follows paints the same value.
pub fn paint(model: &Hopfield, gesture: &Gesture) -> Option<Reaction> {
    let (grid, mut state) = (model.grid(), model.state.values().to_vec());
    let [first, last] = gesture.trail.unwrap_or([gesture.at; 2]);
    let under = state[cell_at(grid, first)?];
    let value = if gesture.trail.is_some() { under } else { model.settings.states.flipped(under) };
    for cell in (0..=200).filter_map(|at| cell_at(grid, between(last, gesture.at, f64::from(at) / 200.0))) {
        state[cell] = value;
    }
    (state != model.state.values()).then(|| set_state(model, state))
}

/// The cells that one pattern takes, with the gap after it.
fn tile(model: &Hopfield) -> [usize; 2] {
    let [rows, columns] = model.grid();
    [rows, columns].map(|cells| cells + rows.max(columns).div_ceil(10))
}

pub fn patterns(model: &Hopfield, moment: &Moment) -> Scene {
    let (count, [rows, columns], [tall, wide]) =
        (model.data.rows().min(MOST_PATTERNS_DRAWN), model.grid(), tile(model));
    let cell = |across: &usize| {
        (moment.size[0] / (across * wide) as f64).min(moment.size[1] / (count.div_ceil(*across) * tall) as f64)
    };
    let Some(across) = (1..=count).max_by(|a, b| cell(a).total_cmp(&cell(b))) else {
        return Scene::new(Frame::pixels(moment.size));
    };
    let [height, width] = [count.div_ceil(across) * tall - (tall - rows), across * wide - (wide - columns)];
    let mut values = vec![0.0; height * width];
    for (index, pattern) in model.data.inputs.rows().take(count).enumerate() {
        for (row, cells) in pattern.chunks_exact(columns).enumerate() {
            let first = (index / across * tall + row) * width + index % across * wide;
            values[first..].iter_mut().zip(cells).for_each(|(shade, value)| *shade = darkness(*value));
        }
    }
    let mut scene = grid_scene([height, width], width, values, INKED, 1.0);
    if model.is_diagram() {
        rule(&mut scene, [height, width], 2.0);
    }
    for (index, _) in model.distances().take(count).enumerate().filter(|(_, distance)| *distance == 0) {
        let corner = [index % across * wide, height - index / across * tall].map(|cells| cells as f64);
        outline(&mut scene, corner, [columns as f64, rows as f64], Stroke::new(Ink::Green, 3.0));
    }
    scene
}

pub fn pattern_at(model: &Hopfield, frame: &Frame, at: Point) -> Option<usize> {
    let ([height, width], [tall, wide]) =
        ([frame.y, frame.x].map(|range| (range.low() + range.high()).round() as usize), tile(model));
    let cell = cell_at([height, width], at)?;
    Some(cell / width / tall * width.div_ceil(wide) + cell % width / wide)
        .filter(|index| *index < model.data.rows().min(MOST_PATTERNS_DRAWN))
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
