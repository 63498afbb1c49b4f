//! Handling the net in the plane: painting and rubbing out a shape, and moving single points and weights.

use chalknet_core::{
    Fields, Json,
    board::{Button, Gesture, Reaction},
    data::Data,
    fields,
    matrix::{Matrix, degrees, length, polar},
    names::Names,
    number::LARGEST,
    random::{Random, Stream, round_to},
    scene::{Point, between},
    text,
};

use super::net::FEW_ROWS;
use crate::{
    plane::{self, point},
    som::model::Som,
};

pub const CLEAR: &str = "clear";
const PAINT: &str = "paint";
/// The brush's radius and the least gap between its points, as shares of the picture.
const BRUSH: f64 = 0.06;
const GAP: f64 = 0.014;
const DROPS: usize = 60;
const MOST_DABS: usize = 40;

pub fn tools(model: &Som) -> Vec<Button> {
    let mut tools = plane::plain_tools();
    if !model.inputs.is_normalised {
        // A large net wants a whole shape, and a small one single points.
        tools.insert(usize::from(model.lattice.units() <= 16), Button::new(PAINT, text!("Paint", "涂画")));
    }
    tools
}

pub fn commands(model: &Som) -> Vec<Button> {
    (!model.inputs.is_normalised).then(|| Button::new(CLEAR, text!("Clear", "清空"))).into_iter().collect()
}

/// There has to be a row, so one is left, which the first stroke replaces.
pub fn clear(model: &Som) -> Reaction {
    let data = Data {
        inputs: Matrix::new(1, 2, vec![0.5; 2]),
        targets: Matrix::new(1, 0, Vec::new()),
        names: Names { inputs: model.data.names.inputs.clone(), ..Default::default() },
        grid: None,
    };
    Reaction::Restart(data, fields([("weights", Json::Null)]))
}

fn input_at(model: &Som, place: Point) -> Vec<f64> {
    (0..2).map(|at| model.inputs.unscaled(at, place[at])).collect()
}

pub fn react(model: &Som, gesture: &Gesture) -> Option<Reaction> {
    let (rows, is_normalised) = (model.data.rows(), model.inputs.is_normalised);
    match gesture.tool {
        PAINT => return paint(model, gesture),
        Button::ERASE if rows > FEW_ROWS => return rub_out(model, gesture),
        _ => {}
    }
    let place = if is_normalised { polar(1.0, degrees(&gesture.at).round()) } else { gesture.frame.snap(gesture.at) };
    if let Some(weight) = plane::dragged_part(gesture) {
        let mut weights = model.weights.clone();
        weights.set_row(weight.index, &place);
        return Some(model.set_weights(weights));
    }
    let set = |row: usize| Some(Reaction::set_input(&model.data, row, &input_at(model, place)));
    plane::apply_tool(gesture, rows, || input_at(model, place), set)
}

/// The brush's places since the last event, and the picture's size.
fn dabs(gesture: &Gesture) -> (Vec<Point>, f64) {
    let (from, size) =
        (gesture.trail.map_or(gesture.at, |[_, last]| last), gesture.frame.x.span().min(gesture.frame.y.span()));
    let count = ((gap(from, gesture.at) / (0.5 * BRUSH * size)) as usize + 1).min(MOST_DABS);
    ((1..=count).map(|at| between(from, gesture.at, at as f64 / count as f64)).collect(), size)
}

fn gap(one: Point, other: Point) -> f64 {
    length(&[one[0] - other[0], one[1] - other[1]])
}

/// Drops points wherever there is still room, so that paint lies evenly however slowly the brush moves.
fn paint(model: &Som, gesture: &Gesture) -> Option<Reaction> {
    let ((dabs, size), mut data) = (dabs(gesture), (*model.data).clone());
    let mut random = Random::new(data.rows() as u64, Stream::Data);
    let (target, mut fresh) = (data.targets.row(data.rows() - 1).to_vec(), Vec::new());
    let decimals = 3 - libm::log10(size).round() as i32;
    for dab in dabs {
        let all = model.inputs.patterns.rows().map(point).chain(fresh.iter().copied());
        let mut near: Vec<Point> = all.filter(|other| gap(*other, dab) < (BRUSH + GAP) * size).collect();
        for _ in 0..DROPS {
            let offset = polar(BRUSH * size * random.between(0.0, 1.0).sqrt(), random.between(0.0, 360.0));
            let drop = [0, 1].map(|axis| round_to(dab[axis] + offset[axis], decimals));
            let is_in_range = input_at(model, drop).iter().all(|part| part.abs() <= LARGEST);
            if is_in_range && gesture.frame.contains(drop) && near.iter().all(|other| gap(*other, drop) > GAP * size) {
                near.push(drop);
                fresh.push(drop);
            }
        }
    }
    let first = if data.rows() == 1 { 0 } else { data.rows() };
    for (row, drop) in (first..).zip(&fresh) {
        data.set_row(row, &input_at(model, *drop), &target).ok()?;
    }
    (!fresh.is_empty()).then(|| Reaction::Restart(data, Fields::new()))
}

fn rub_out(model: &Som, gesture: &Gesture) -> Option<Reaction> {
    let ((dabs, size), old) = (dabs(gesture), &model.data);
    let is_kept = |row: &usize| dabs.iter().all(|dab| gap(*dab, point(model.inputs.patterns.row(*row))) > BRUSH * size);
    let kept: Vec<usize> = (0..old.rows()).filter(is_kept).collect();
    let keep = |rows: &Matrix| Matrix::from_fn(kept.len(), rows.width(), |row, at| rows.row(kept[row])[at]);
    let mut data =
        Data { inputs: keep(&old.inputs), targets: keep(&old.targets), grid: old.grid, names: old.names.clone() };
    data.names.rows = kept.iter().map_while(|row| old.names.rows.get(*row).cloned()).collect();
    (1..old.rows()).contains(&kept.len()).then(|| Reaction::Restart(data, Fields::new()))
}
