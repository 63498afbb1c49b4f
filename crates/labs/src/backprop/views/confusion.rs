//! How many rows of each class are given each answer.

use chalknet_core::{
    Text,
    board::Moment,
    number::show,
    scene::{Frame, Ink, Place, Point, Range, Scene, Stroke},
    study::Job,
    text,
};

use super::specimen::{Specimen, fingerprint};
use crate::backprop::{
    model::Backprop,
    network::{self, CHUNK},
};

pub const MOST_CLASSES: usize = 40;
/// With more classes than this, only the test rows are shown if there are any.
const MOST_SIDE_BY_SIDE: usize = 6;
const NAME_SIZE: f64 = 13.0;

/// For the training rows and then the test rows: a row for each true class, and a column for each answer.
type Counts = [Vec<usize>; 2];

pub struct Counting {
    specimen: Specimen,
    classes: usize,
    done: usize,
    counts: Counts,
    whole: Option<Counts>,
}

impl Job for Counting {
    fn go_on(&mut self) -> Option<usize> {
        let Specimen { data, samples, classes, layers, .. } = &self.specimen;
        let rows = self.done..data.rows().min(self.done + CHUNK);
        let outputs = self
            .specimen
            .outputs(&data.inputs.values()[rows.start * data.inputs.width()..rows.end * data.inputs.width()]);
        for (row, outputs) in rows.clone().zip(outputs.chunks_exact(data.targets.width())) {
            let cell = classes.class(data.targets.row(row), 0) * self.classes + classes.class(outputs, 0);
            self.counts[usize::from(samples.test.binary_search(&row).is_ok())][cell] += 1;
        }
        self.done = rows.end;
        if self.done == data.rows() {
            self.whole = Some(self.counts.clone());
            return None;
        }
        Some(CHUNK * (30 + network::forward_work(layers)))
    }
}

/// As the data name it, or else by its number or its target.
pub fn class_name(model: &Backprop, class: usize) -> Text {
    let by_target = || Text::neutral(format!("d = {}", show([model.classes.high, model.classes.low][class], 3)));
    match model.data.names.targets.get(class) {
        _ if !model.classes.is_one_of_many => by_target(),
        Some(name) => name.clone(),
        None => Text::neutral((class + 1).to_string()),
    }
}

pub fn scene(model: &Backprop, moment: &Moment) -> Scene {
    let classes = model.classes.count(model.data.targets.width()).unwrap_or(2);
    let begin = |earlier: Option<Counting>| Counting {
        specimen: Specimen::of(model),
        classes,
        done: 0,
        counts: [(); 2].map(|()| vec![0; classes * classes]),
        whole: earlier.and_then(|earlier| earlier.whole),
    };
    let draw = |counting: &Counting| {
        let mut scene = Scene::new(Frame::pixels(moment.size));
        let names: Vec<String> = (0..classes)
            .map(|class| class_name(model, class).get(moment.language).chars().take(12).collect())
            .collect();
        let titles = [text!("training rows", "训练集"), text!("test rows", "测试集")];
        let sides = match model.samples.test.is_empty() {
            true => 0..1,
            false => usize::from(classes > MOST_SIDE_BY_SIDE)..2,
        };
        let ([width, height], count) = (moment.size, sides.len() as f64);
        let lay_out = |names: &[String]| {
            let left = widest(names) + 12.0;
            let side = (width - left - 18.0 * (count - 1.0) - 2.0) / count;
            (left, side.min(height - 48.0).clamp(1.0, 90.0 * classes as f64))
        };
        let (names, headings) = fit_names(names.clone(), lay_out(&names).1 / classes as f64);
        let (left, side) = lay_out(&names);
        let first = left + (width - left - count * side - 18.0 * (count - 1.0)) / 2.0;
        for (at, index) in sides.enumerate() {
            let table = Table {
                corner: [first + (side + 18.0) * at as f64, (height + side) / 2.0 - 20.0],
                cell: side / classes as f64,
            };
            let title = [table.corner[0] + side / 2.0, table.corner[1] + 32.0];
            scene.words(title, titles[index].get(moment.language), Ink::Text, 14.0, Place::Centred);
            table.draw_names(&mut scene, &names, &headings, at == 0);
            if let Some(counts) = &counting.whole {
                table.draw_counts(&mut scene, &counts[index], classes);
            }
        }
        scene
    };
    model.studies.confusion.scene(fingerprint(&model.layers), moment, |_| true, begin, draw)
}

/// Roughly, in pixels, at [`NAME_SIZE`].
fn widest(names: &[String]) -> f64 {
    let width = |name: &String| name.chars().map(|letter| if letter.is_ascii() { 7.2 } else { NAME_SIZE }).sum();
    names.iter().map(width).fold(0.0, f64::max)
}

/// The rows' names and the columns' headings. Names too wide for a column are numbered, as cut short they may be alike.
fn fit_names(names: Vec<String>, cell: f64) -> (Vec<String>, Vec<String>) {
    if 0.85 * widest(&names) <= cell || names.iter().all(|name| name.chars().count() <= 2) {
        return (names.clone(), names);
    }
    names.iter().zip(1..).map(|(name, number)| (format!("{name} ({number})"), format!("({number})"))).unzip()
}

struct Table {
    corner: Point,
    cell: f64,
}

impl Table {
    fn centre(&self, row: usize, column: usize) -> Point {
        [self.corner[0] + self.cell * (column as f64 + 0.5), self.corner[1] - self.cell * (row as f64 + 0.5)]
    }

    fn draw_names(&self, scene: &mut Scene, names: &[String], headings: &[String], names_rows: bool) {
        let size = self.cell.clamp(6.0, NAME_SIZE);
        let narrowed = size.min(NAME_SIZE * 0.95 * self.cell / widest(headings));
        for (class, (name, heading)) in names.iter().zip(headings).enumerate() {
            let [x, y] = self.centre(class, class);
            scene.words([x, self.corner[1] + 10.0], heading, Ink::Muted, narrowed, Place::Centred);
            if names_rows {
                scene.words([self.corner[0] - 2.0, y], name, Ink::Muted, 0.92 * size, Place::Only([-1.0, 0.0]));
            }
        }
    }

    fn draw_counts(&self, scene: &mut Scene, counts: &[usize], classes: usize) {
        for (row, counts) in counts.chunks_exact(classes).enumerate() {
            let total = counts.iter().sum::<usize>().max(1) as f64;
            for (column, &count) in counts.iter().enumerate() {
                let centre = self.centre(row, column);
                let [x, y] = centre.map(|middle| Range::new(middle - self.cell / 2.0, middle + self.cell / 2.0));
                let (corners, ink) =
                    (Frame::bare(x, y).corners(), if row == column { Ink::Green } else { Ink::Orange });
                if count > 0 {
                    scene.region(corners, ink, 0.14 + 0.36 * count as f64 / total);
                }
                if self.cell >= 11.0 && (count > 0 || classes <= MOST_SIDE_BY_SIDE) {
                    let (digits, ink) = (count.to_string(), if count > 0 { Ink::Text } else { Ink::Muted });
                    let size = (1.4 * self.cell / (digits.len() + 1) as f64).min(19.0);
                    scene.words(centre, &digits, ink, size, Place::Centred);
                }
            }
        }
        let ([left, top], side) = (self.corner, self.cell * classes as f64);
        let rules = (0..=classes)
            .map(|at| self.cell * at as f64)
            .flat_map(|by| [[[left + by, top], [left + by, top - side]], [[left, top - by], [left + side, top - by]]]);
        scene.segments(rules, Stroke::new(Ink::Muted, 1.0).faded(0.3));
    }
}
