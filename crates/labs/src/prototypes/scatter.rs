//! Rows and units as points: as many rows as can be drawn in a frame, and the move of the winner.

use chalknet_core::{
    Text,
    board::{Gesture, Moment},
    scene::{Ink, Marker, Point, Scene, Stroke, between},
    text,
};

use super::Layer;
use crate::plane;

/// The kind of handle that a unit has.
pub const UNIT: &str = "unit";
/// Up to this many units or rows, each is labelled.
pub const MOST_LABELS: usize = 12;
const MOST_ROWS: usize = 2000;
const MOST_ROWS_RACING: usize = 400;
/// Nanoseconds that a picture may spend on finding winners.
const MOST_WORK: usize = 3_000_000;

/// How many rows are drawn at rest. Markers are sized by it, so that they do not swell when steps race by.
pub fn count_drawn(rows: usize, layer: &Layer) -> usize {
    rows.min(MOST_ROWS).min((MOST_WORK / layer.work()).max(20))
}

pub fn rows_drawn(rows: usize, layer: &Layer, moment: &Moment) -> Vec<usize> {
    let most = count_drawn(rows, layer).min(if moment.racing { MOST_ROWS_RACING } else { rows });
    plane::sample_rows(rows, most).collect()
}

/// Names the `current` row, and every row if there are few.
pub fn label_rows(scene: &mut Scene, rows: usize, current: &[usize], point: &dyn Fn(usize) -> Point, toward: Point) {
    for &row in current {
        scene.label(point(row), plane::presented(row).label(), Ink::Text, toward);
    }
    for row in (0..rows).take_while(|_| rows <= MOST_LABELS).filter(|row| !current.contains(row)) {
        scene.label(point(row), plane::presented(row).label(), Ink::Muted, toward);
    }
}

/// Says so if some rows are left out.
pub fn hint(hint: Text, rows: usize, layer: &Layer) -> Text {
    match count_drawn(rows, layer) {
        count if count < rows => {
            text!("Up to {count} of the {rows} rows are drawn.", "图中至多画出 {rows} 个样本中的 {count} 个。")
                .and(&hint)
        }
        _ => hint,
    }
}

/// The row that looks nearest to the pointer.
pub fn row_near(gesture: &Gesture, rows: usize, point: impl Fn(usize) -> Point) -> usize {
    let (frame, [x, y]) = (gesture.frame, gesture.at);
    let gap = |row: &usize| libm::hypot((point(*row)[0] - x) / frame.x.span(), (point(*row)[1] - y) / frame.y.span());
    (0..rows).min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or(0)
}

/// The old place as a ghost, and the move as an arrow. Returns where the unit is to be drawn meanwhile.
pub fn draw_move(scene: &mut Scene, [from, to]: [Point; 2], marker: Marker, moment: &Moment) -> Point {
    let now = between(from, to, moment.ease);
    scene.markers([from], Marker { opacity: 0.3, ..marker });
    scene.arrow(from, now, Stroke::new(Ink::Text, 2.0));
    now
}

pub fn tie_line() -> Stroke {
    Stroke::new(Ink::Text, 1.5).dashed()
}
