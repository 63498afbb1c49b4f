//! Data rows as points in a plane, for the labs that show them so: drawing, dragging, adding and erasing.

use chalknet_core::{
    Text,
    board::{Button, Gesture, Key, Moment, Reaction},
    data::Data,
    edit::Change,
    scene::{Frame, Handle, Ink, Marker, Point, Range, Scene, Shape},
    text,
    trace::Symbol,
};

/// The kind of handle that a data row has.
pub const ROW: &str = "row";
/// Up to this many points, each is labelled.
const MOST_LABELS: usize = 12;
const MOST_WHILE_RACING: usize = 1500;
const GOLDEN_SHARE: f64 = 0.618_033_988_749_895;

pub fn point(row: &[f64]) -> Point {
    [row[0], row[1]]
}

/// The input vector of a row, marked as the one being presented.
pub fn presented(row: usize) -> Symbol {
    Symbol::vector("X").at(row).ink(Ink::Highlight)
}

pub fn sample_heading() -> Text {
    text!("Sample", "样本")
}

/// Holds the points, with room to add more around them.
pub fn frame_around(points: impl Iterator<Item = Point> + Clone, margin: f64) -> Frame {
    let [x, y] = [0, 1].map(|axis| Range::around(points.clone().map(|point| point[axis])).padded(margin));
    Frame::bare(x, y).named([0, 1].map(|axis| Symbol::new("x").at(axis).label()))
}

pub fn centre(frame: &Frame) -> Point {
    [frame.x.at(0.5), frame.y.at(0.5)]
}

/// Draws each row's point in its class, a halo on the `current` ones, and a handle for each.
pub fn draw_rows(scene: &mut Scene, points: &[Point], class_of: impl Fn(usize) -> usize, current: &[usize]) {
    let count = points.len();
    scene.markers(current.iter().map(|row| points[*row]), Marker::halo(Marker::class(0, count).radius + 8.0));
    let mut classes: Vec<Vec<Point>> = Vec::new();
    let [middle_x, middle_y] = centre(&scene.frame);
    for (row, &at) in points.iter().enumerate() {
        let class = class_of(row);
        classes.resize(classes.len().max(class + 1), Vec::new());
        classes[class].push(at);
        scene.handle(at, ROW, row);
        if count <= MOST_LABELS || current == [row] {
            scene.label(at, Symbol::vector("X").at(row).label(), Ink::Text, [at[0] - middle_x, at[1] - middle_y]);
        }
    }
    for (class, points) in classes.into_iter().enumerate() {
        scene.markers(points, Marker::class(class, count));
    }
}

/// Every row, or `most` of them: one from each stretch, irregularly so that no class in a rota is missed.
pub fn sample_rows(count: usize, most: usize) -> impl Iterator<Item = usize> {
    let taken = count.min(most);
    (0..taken).map(move |at| {
        let [first, end] = [at, at + 1].map(|at| (at as u64 * count as u64 / taken as u64) as usize);
        first + ((end - first) as f64 * (at as f64 * GOLDEN_SHARE).fract()) as usize
    })
}

/// Every row, or while steps race by, a fixed sample of a crowd.
pub fn drawn_rows(count: usize, moment: &Moment) -> impl Iterator<Item = usize> + use<> {
    sample_rows(count, if moment.racing { MOST_WHILE_RACING } else { count })
}

/// As `draw_rows`, but while steps race by, a crowd is drawn by a fixed sample of its rows.
pub fn draw_rows_or_sample(
    scene: &mut Scene,
    points: &[Point],
    class_of: impl Fn(usize) -> usize,
    rows: &[usize],
    moment: &Moment,
) {
    if !moment.racing || points.len() <= MOST_WHILE_RACING {
        return draw_rows(scene, points, class_of, current(rows, moment));
    }
    let drawn: Vec<usize> = drawn_rows(points.len(), moment).collect();
    let (row, sample) = (|at: usize| drawn[at], Vec::from_iter(drawn.iter().map(|row| points[*row])));
    let others = scene.handles.len();
    draw_rows(scene, &sample, |at| class_of(row(at)), &[]);
    scene.handles[others..].iter_mut().for_each(|handle| handle.index = row(handle.index));
}

pub fn draw_probe(scene: &mut Scene, at: Point, answer: String) {
    scene.markers([at], Marker::solid(Shape::Star, Ink::Text, 8.0));
    scene.label(at, answer, Ink::Text, [1.0, 1.0]);
}

/// The row being presented, unless steps are racing by.
pub fn current<'a>(rows: &'a [usize], moment: &Moment) -> &'a [usize] {
    if moment.racing { &[] } else { rows }
}

/// One tool for each class, named by its number, then the eraser and the probe.
pub fn tools(classes: impl IntoIterator<Item = Key>) -> Vec<Button> {
    let adders = classes.into_iter().enumerate().map(|(class, face)| Button { id: class.to_string(), face });
    adders.chain([Button::erase(), Button::probe()]).collect()
}

/// For points that have no classes to choose from.
pub fn plain_tools() -> Vec<Button> {
    vec![Button::new("add", text!("Add", "添加")), Button::erase(), Button::probe()]
}

pub fn hint() -> Text {
    text!("Click to add a point, or drag one.", "点击添加样本，或拖动已有样本。")
}

/// The rules of the tools, wherever rows are points. `probe` gives the input under the pointer, and `place` puts a
/// row there; one past the last row is a new one. A gesture on any other kind of handle is the lab's own.
pub fn apply_tool(
    gesture: &Gesture,
    rows: usize,
    probe: impl FnOnce() -> Vec<f64>,
    place: impl FnOnce(usize) -> Option<Reaction>,
) -> Option<Reaction> {
    match (gesture.tool, gesture.held.map(|held| (held.kind, held.index)), gesture.trail) {
        (Button::PROBE, ..) => Some(Reaction::Probe(probe())),
        (Button::ERASE, Some((ROW, row)), None) => Some(Reaction::Edit(Change::Remove(row))),
        (Button::ERASE, ..) => None,
        (_, Some((ROW, row)), Some(_)) => place(row),
        (_, None, None) => place(rows),
        _ => None,
    }
}

/// The handle being dragged, if it is not a row and the tool is one that moves things.
pub fn dragged_part(gesture: &Gesture) -> Option<Handle> {
    let is_moving = gesture.trail.is_some() && ![Button::PROBE, Button::ERASE].contains(&gesture.tool);
    gesture.held.filter(|held| held.kind != ROW && is_moving)
}

/// For points that have classes. `target` gives the target of a new point of a class.
pub fn react(gesture: &Gesture, data: &Data, target: impl Fn(usize) -> Vec<f64>) -> Option<Reaction> {
    let at = gesture.frame.snap(gesture.at);
    let place = |row| {
        let target =
            if row < data.rows() { data.targets.row(row).to_vec() } else { target(gesture.tool.parse().ok()?) };
        Some(Reaction::set_row(row, &at, &target))
    };
    apply_tool(gesture, data.rows(), || at.to_vec(), place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_repeats_no_row_and_misses_no_class_of_a_rota() {
        for count in [1501, 3000, 4500] {
            let rows: Vec<usize> = sample_rows(count, 1500).collect();
            assert!(rows.len() == 1500 && rows.is_sorted_by(|row, next| row < next) && rows[1499] < count);
            assert!((0..3).all(|class| rows.iter().filter(|row| *row % 3 == class).count() > 400));
        }
    }
}
