//! For inputs that are pictures: a grid to draw on, with the network's answer beside it, and the stored patterns.

use chalknet_core::{
    Json, Text,
    board::{Button, Context, Gesture, Moment, Reaction},
    data::Data,
    edit::Change,
    fields,
    matrix::Matrix,
    random::{Random, Stream},
    scene::{Frame, Ink, Place, Range, Scene, Stroke},
    study::key_of,
    text,
};

use super::{confusion::class_name, map::presented_row};
use crate::{
    backprop::model::Backprop,
    pixels::{self, Gallery, Grid, INKED},
};

pub const MOST_PATTERNS_DRAWN: usize = 80;
const BARS_IN_A_COLUMN: usize = 13;
const NOISE: f64 = 0.1;

/// The grid, where the rows are pictures that are sorted into classes.
pub fn grid(model: &Backprop) -> Option<Grid> {
    let is_sorted = model.classes.count(model.data.targets.width()).is_some_and(|count| count <= 3 * BARS_IN_A_COLUMN);
    model.data.grid.filter(|[rows, columns]| rows * columns == model.data.inputs.width() && is_sorted)
}

/// The values of paper and of ink, as the first patterns have them.
pub fn levels(data: &Data) -> [f64; 2] {
    let values = data.inputs.values().iter().take(4096);
    values.fold([0.0, 1.0], |[paper, ink], value| [value.min(paper), value.max(ink)])
}

pub fn add_noise(pixels: &mut [f64], [paper, ink]: [f64; 2], chance: f64, random: &mut Random) {
    pixels.iter_mut().filter(|_| random.between(0.0, 1.0) < chance).for_each(|pixel| *pixel = paper + ink - *pixel);
}

fn shade([paper, ink]: [f64; 2], value: f64) -> f32 {
    (0.08 + 0.84 * (value - paper) / (ink - paper)) as f32
}

/// What has been drawn, or else the row being presented.
fn on_pad<'a>(model: &'a Backprop, probe: Option<&'a [f64]>, batch_row: usize) -> &'a [f64] {
    probe.unwrap_or_else(|| model.data.inputs.row(presented_row(model, batch_row).unwrap_or(0)))
}

/// The room of one output's name and bar.
fn bar(model: &Backprop, [rows, columns]: Grid, unit: usize) -> Frame {
    let (units, rows) = (model.output_layer().units, rows as f64);
    let stacks = units.div_ceil(BARS_IN_A_COLUMN);
    let (tall, wide) = (units.div_ceil(stacks), rows * if stacks == 1 { 0.8 } else { 0.45 });
    let height = rows / tall.max(7) as f64;
    let left = columns as f64 + 0.08 * rows + wide * (unit / tall) as f64;
    let top = (rows + height * tall as f64) / 2.0 - height * (unit % tall) as f64;
    Frame::bare(Range::new(left, left + 0.94 * wide), Range::new(top - height, top))
}

pub fn scene(model: &Backprop, grid: Grid, moment: &Moment) -> Scene {
    let input = if moment.racing {
        moment.probe.unwrap_or(model.data.inputs.row(0))
    } else {
        on_pad(model, moment.probe, moment.conventions.batch_row)
    };
    let (outputs, levels) = (model.outputs(input), levels(&model.data));
    let mut scene = pixels::pattern(grid, input.iter().map(|value| shade(levels, *value)).collect(), moment.size);
    scene.frame.x = Range::new(scene.frame.x.low(), bar(model, grid, outputs.len() - 1).x.padded(0.02).high());
    let scale = (moment.size[0] / scene.frame.x.span()).min(moment.size[1] / scene.frame.y.span());
    let (answer, marked) =
        (model.classes.class(&outputs, 0), moment.conventions.followed(model.layers.len() - 1, outputs.len()));
    for (unit, output) in outputs.iter().enumerate() {
        let Frame { x, y, .. } = bar(model, grid, unit);
        let (share, size) = ((model.classes.signed(*output) + 1.0) / 2.0, (0.62 * scale * y.span()).min(17.0));
        let track = |share: f64| {
            Frame::bare(Range::new(x.at(0.2), x.at(0.2 + 0.8 * share.clamp(1e-3, 1.0))), y.padded(-0.12)).corners()
        };
        scene.region(track(1.0), Ink::Muted, 0.1);
        scene.region(track(share), if unit == answer { Ink::Green } else { Ink::Muted }, 0.45);
        if unit == marked {
            scene.region(Frame::bare(Range::new(x.low(), x.at(0.18)), y.padded(-0.06)).corners(), Ink::Highlight, 0.75);
        }
        let name: String = class_name(model, unit).get(moment.language).chars().take(2).collect();
        scene.words(
            [x.at(0.09), y.at(0.5)],
            if outputs.len() > 1 { &name } else { "o" },
            Ink::Text,
            size,
            Place::Centred,
        );
        scene.words(
            [x.at(0.6), y.at(0.5)],
            &format!("{:.2}", output + 0.0).replace("-0.00", "0.00").replace('-', "−"),
            Ink::Text,
            0.85 * size,
            Place::Centred,
        );
    }
    scene
}

pub fn react(model: &Backprop, grid: Grid, gesture: &Gesture, context: &Context) -> Option<Reaction> {
    if let Some(unit) = (0..model.output_layer().units).find(|unit| bar(model, grid, *unit).contains(gesture.at)) {
        return gesture.trail.is_none().then(|| Reaction::follow(context.conventions, model.layers.len() - 1, unit));
    }
    let [paper, ink] = levels(&model.data);
    let flipped = |value: f64| if 2.0 * value > paper + ink { paper } else { ink };
    pixels::paint(grid, on_pad(model, context.probe, context.conventions.batch_row), gesture, flipped)
        .map(Reaction::Probe)
}

pub fn commands(model: &Backprop) -> Vec<Button> {
    let always = [Button::new("clear", text!("Clear", "清空")), Button::new("noise", text!("Add noise", "加噪声"))];
    let teaching = [
        Button::new("store", text!("Store in marked class", "存入所选类别")),
        Button::new("class", text!("Store as new class", "存为新类别")),
    ];
    let has_room = model.output_layer().units < 3 * BARS_IN_A_COLUMN;
    always
        .into_iter()
        .chain(teaching.into_iter().take(if model.classes.is_one_of_many { 1 + usize::from(has_room) } else { 0 }))
        .collect()
}

pub fn obey(model: &Backprop, command: &str, Context { conventions, probe }: &Context) -> Option<Reaction> {
    let (mut input, levels) = (on_pad(model, *probe, conventions.batch_row).to_vec(), levels(&model.data));
    let (classes, units) = (&model.classes, model.output_layer().units);
    let one_of = |count: usize, class: usize| -> Vec<f64> {
        (0..count).map(|unit| if unit == class { classes.high } else { classes.low }).collect()
    };
    match command {
        "clear" => input.fill(levels[0]),
        "noise" => {
            let mut random = Random::new(key_of(input.iter().copied()), Stream::Data);
            add_noise(&mut input, levels, NOISE, &mut random);
        }
        "store" => {
            let marked = conventions.followed(model.layers.len() - 1, units);
            return Some(Reaction::set_row(model.data.rows(), &input, &one_of(units, marked)));
        }
        "class" => {
            let mut data = (*model.data).clone();
            let widened = |row, unit| model.data.targets.row(row).get(unit).copied().unwrap_or(classes.low);
            data.targets = Matrix::from_fn(data.rows(), units + 1, widened);
            data.set_row(data.rows(), &input, &one_of(units + 1, units)).ok()?;
            return Some(Reaction::Restart(
                data,
                fields(["weights", "thresholds", "cuts"].map(|part| (part, Json::Null))),
            ));
        }
        _ => return None,
    }
    Some(Reaction::Probe(input))
}

pub fn patterns_title(model: &Backprop) -> Text {
    match model.data.rows() {
        count if count > MOST_PATTERNS_DRAWN => {
            text!("First {MOST_PATTERNS_DRAWN} patterns", "前 {MOST_PATTERNS_DRAWN} 个样本")
        }
        count => text!("Patterns ({count})", "样本（{count}）"),
    }
}

pub fn patterns(model: &Backprop, grid: Grid, moment: &Moment) -> Scene {
    let (data, levels, count) = (&model.data, levels(&model.data), model.data.rows().min(MOST_PATTERNS_DRAWN));
    let gallery = Gallery::fitting(grid, count, moment.size);
    let mut scene = gallery.scene(INKED, |row, cell| shade(levels, data.inputs.row(row)[cell]));
    let outputs = model.outputs(&data.inputs.values()[..count * data.inputs.width()]);
    for (row, outputs) in outputs.chunks_exact(data.targets.width()).enumerate() {
        if !model.classes.agree(data.targets.row(row), outputs) {
            gallery.outline(&mut scene, row, Stroke::new(Ink::Orange, 2.0));
        }
    }
    scene
}

pub fn pick_pattern(model: &Backprop, grid: Grid, gesture: &Gesture) -> Option<Reaction> {
    let row = Gallery::index_at(grid, model.data.rows().min(MOST_PATTERNS_DRAWN), gesture)
        .filter(|_| gesture.trail.is_none())?;
    Some(match gesture.tool {
        Button::ERASE => Reaction::Edit(Change::Remove(row)),
        _ => Reaction::Probe(model.data.inputs.row(row).to_vec()),
    })
}
