//! The look-up table as a table: one column for each unit, with its inputs above its outputs.

use chalknet_core::{
    board::Moment,
    number::show,
    scene::{Frame, Ink, Place, Scene, Stroke},
    trace::Symbol,
};

use super::{
    model::Counterprop,
    working::{INSTAR, OUTSTAR},
};
use crate::prototypes::scatter::UNIT;

const HEADINGS: f64 = 36.0;

pub fn scene(model: &Counterprop, output: usize, moment: &Moment) -> Scene {
    let ([width, height], layer, decimals) = (moment.size, &model.layer, moment.conventions.decimals);
    let mut scene = Scene::new(Frame::pixels(moment.size));
    let lines = lines(model, output, ((height / 19.0) as usize).max(3) - 1);
    let range = |line: &Line| (if line.is_input { &model.ranges } else { &model.target_ranges })[line.index];
    let number = |line: &Line, unit: usize| {
        let value = (if line.is_input { &layer.weights } else { &model.outstars }).row(unit)[line.index];
        let least = range(line).span().min(1.0) / 10f64.powi(decimals as i32);
        if value != 0.0 && value.abs() < least { "≈0".to_owned() } else { show(value, decimals) }
    };

    let mut units: Vec<usize> = (0..layer.units()).collect();
    if layer.width() == 1 {
        units.sort_by(|one, other| layer.weights.row(*one)[0].total_cmp(&layer.weights.row(*other)[0]));
    }
    let widest = lines.iter().flat_map(|line| (0..layer.units()).map(|unit| number(line, unit).chars().count()));
    let letters = widest.fold(decimals + 4, usize::max);
    let room = (((width - HEADINGS) / (8.2 * letters as f64)) as usize).max(3);
    let mut search = layer.blank_search();
    let winner = moment.probe.map(|probe| layer.search(probe, &mut search)).or(model.winner.filter(|_| !moment.racing));
    let wanted = winner.unwrap_or(moment.conventions.followed(0, units.len()));
    let centre = units.iter().position(|unit| *unit == wanted).unwrap_or(0);
    let first = centre.saturating_sub(room / 2).min(units.len().saturating_sub(room));
    let shown = &units[first..units.len().min(first + room)];

    let (across, down) = ((width - HEADINGS) / shown.len() as f64, (height / (lines.len() + 1) as f64).min(44.0));
    let (top, size) = (
        (height + down * (lines.len() + 1) as f64) / 2.0,
        (across / letters as f64 * 1.7).min(down * 0.75).clamp(11.0, 19.0),
    );
    let level = |line: f64| top - down * line;
    let inputs = lines.iter().filter(|line| line.is_input).count();
    scene.segments(
        [1, 1 + inputs].map(|line| [[0.0, level(line as f64)], [width, level(line as f64)]]),
        Stroke::new(Ink::Muted, 1.0).faded(0.5),
    );
    scene.centred([HEADINGS / 2.0, level(0.5)], Symbol::new("j").label(), Ink::Muted, 16.0);
    for (at, line) in lines.iter().enumerate() {
        scene.centred([HEADINGS / 2.0, level(at as f64 + 1.5)], line.symbol.label(), line.ink(), 16.0);
    }
    for (column, &unit) in shown.iter().enumerate() {
        let (left, bottom) = (HEADINGS + across * column as f64, level(lines.len() as f64 + 1.0));
        let mut write = |line: f64, words: &str, ink| {
            scene.words([left + across / 2.0, level(line + 0.5)], words, ink, size, Place::Centred);
        };
        if (column == 0 && first > 0) || (column + 1 == shown.len() && first + room < units.len()) {
            (0..=lines.len()).for_each(|line| write(line as f64, "…", Ink::Muted));
            continue;
        }
        write(0.0, &(unit + 1).to_string(), Ink::Muted);
        for (at, line) in lines.iter().enumerate() {
            let is_learned = line.is_input || model.is_taught[unit];
            write(at as f64 + 1.0, &number(line, unit), if is_learned { line.ink() } else { Ink::Muted });
        }
        scene.handle([left + across / 2.0, level(0.5)], UNIT, unit);
        if winner == Some(unit) {
            scene.region(
                [[left, top], [left + across, top], [left + across, bottom], [left, bottom]],
                Ink::Highlight,
                0.6,
            );
        }
    }
    scene.path([[HEADINGS, top], [HEADINGS, level(lines.len() as f64 + 1.0)]], Stroke::new(Ink::Muted, 1.0).faded(0.5));
    scene
}

struct Line {
    is_input: bool,
    index: usize,
    symbol: Symbol,
}

impl Line {
    fn ink(&self) -> Ink {
        if self.is_input { INSTAR } else { OUTSTAR }
    }
}

/// Everything if there is `room`; otherwise the first inputs and the output that is drawn.
fn lines(model: &Counterprop, output: usize, room: usize) -> Vec<Line> {
    let (inputs, outputs) = (model.layer.width(), model.outstars.width());
    let shown_outputs = if inputs + outputs <= room { 0..outputs } else { output..output + 1 };
    let line = |is_input, letter, count| {
        move |index| Line { is_input, index, symbol: Symbol::new(letter).among(index, count) }
    };
    (0..inputs.min(room - 1)).map(line(true, "v", inputs)).chain(shown_outputs.map(line(false, "w", outputs))).collect()
}
