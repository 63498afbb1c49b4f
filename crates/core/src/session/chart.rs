//! The curves of a run as a scene: firm up to the current step, and faint beyond it.

use super::{CHART, RACE, Session, Viewport};
use crate::{
    Text,
    board::{Chart, Key, View},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    settings::CurveScale,
    text,
    timeline::{Snapshot, Stamp, Timeline},
};

/// Up to this many points, each gets a dot.
const MOST_DOTS: usize = 40;

struct Line {
    points: Vec<Point>,
    /// How many of the points lie at the current step or before it.
    done: usize,
    stroke: Stroke,
    shape: Shape,
}

/// One line for each of a runner's series.
fn lines(timeline: &Timeline, now: &Snapshot, is_hurried: bool) -> Vec<Line> {
    let (model, chart) = (&now.model, now.model.chart());
    let mut points: Vec<_> = timeline.curves.points().collect();
    let mut done = points.partition_point(|(stamp, _)| stamp.step <= now.step);
    let mut current = Vec::new();
    if points[..done].last().is_none_or(|(stamp, _)| stamp.step < now.step) {
        model.read_curves(&mut current);
        if current.is_empty() && !is_hurried {
            current = model.curves_now();
        }
    }
    if !current.is_empty() {
        points.insert(done, (stamp(now), &current));
        done += 1;
    }
    let line = |(index, key): (usize, &Key)| Line {
        points: (points.iter())
            .map(|(stamp, values)| [across(&chart, *stamp), values.get(index).copied().unwrap_or(f64::NAN)])
            .collect(),
        done,
        stroke: Stroke { dashed: key.glyph == Key::DASHED, ..Stroke::new(key.ink, 2.0) },
        shape: Shape::of_class(index),
    };
    chart.series.iter().enumerate().map(line).collect()
}

fn stamp(snapshot: &Snapshot) -> Stamp {
    Stamp { step: snapshot.step, epochs: snapshot.model.clock().elapsed() }
}

/// A race draws only the first of several solid series, so its title says which.
fn race_title(Chart { title, series, .. }: &Chart) -> Text {
    match series.iter().filter(|key| key.glyph != Key::DASHED).count() {
        0 | 1 => title.clone(),
        _ => title.clone().then(&text!(": ", "：")).then(&series[0].label),
    }
}

impl Session {
    pub(super) fn chart_view(&self, is_race: bool) -> View {
        let chart = self.shown().chart();
        let (title, series) = (if is_race { race_title(&chart) } else { chart.title }, chart.series);
        let legend = match series.len() {
            _ if is_race => self.lane_keys(false),
            2..=8 => series,
            _ => Vec::new(),
        };
        let hint = text!("Click to go to that step.", "点击可跳到那一步。");
        View { id: CHART, title, legend, hint, is_front: true, ..View::default() }
    }

    pub(super) fn race_view(&self) -> View {
        let chart = self.shown().chart();
        let (title, series) = (race_title(&chart), chart.series);
        let dashed =
            series.into_iter().filter(|key| key.glyph == Key::DASHED).map(|key| Key { ink: Ink::Muted, ..key });
        let legend = self.lane_keys(true).into_iter().chain(dashed).collect();
        View { id: RACE, title: text!("Race", "对比"), hint: title, legend, ..View::default() }
    }

    /// In a race, each runner has one colour, for its first series and for any that is dashed.
    fn race_lines(&self, is_hurried: bool) -> Vec<Line> {
        let of_lane = |(lane, (timeline, now))| {
            let raced = lines(timeline, now, is_hurried).into_iter().enumerate();
            raced.filter(|(index, line)| *index == 0 || line.stroke.dashed).map(move |(_, line)| Line {
                stroke: Stroke { ink: Ink::lane(lane), ..line.stroke },
                shape: Shape::of_class(lane),
                ..line
            })
        };
        self.lanes().enumerate().flat_map(of_lane).collect()
    }

    pub(super) fn chart_scene(&self, Viewport { size, racing, .. }: Viewport, is_race: bool) -> Scene {
        let (chart, now) = (self.shown().chart(), self.whole_steps());
        let mut lines = if is_race { self.race_lines(racing) } else { lines(&self.timeline, now, racing) };
        let cursor = across(&chart, stamp(now));
        let end = self.timeline.curves.points().last().map_or(0.0, |(stamp, _)| across(&chart, stamp));
        let end = end.max(cursor).max(1.0);
        let x = Range::new(0.0, if self.timeline.has_ended { end } else { room_to_grow(end) });

        let is_log = self.conventions.curve_scale == CurveScale::Log;
        let values = |lines: &[Line], most: usize| -> Vec<f64> {
            let points = lines.iter().flat_map(|line| line.points.iter().take(most));
            points.filter(|[across, _]| *across <= x.high()).map(|[_, value]| *value).collect()
        };
        let mut shown = values(&lines, usize::MAX);
        // A rival that blows up leaves the picture, or it would flatten all the others.
        if is_race && chart.from_zero {
            let highest = |values: Vec<f64>| values.into_iter().fold(0.0, f64::max);
            let usual = highest(values(&lines, 1)).max(highest(values(&lines[..1], usize::MAX)));
            let ceiling = usual * if is_log { 100.0 } else { 4.0 };
            shown.iter_mut().filter(|value| **value > ceiling && ceiling > 0.0).for_each(|value| *value = ceiling);
        }
        let floor = shown.iter().copied().filter(|value| *value > 0.0).reduce(f64::min).unwrap_or(1.0);
        let top = shown.iter().copied().reduce(f64::max).filter(|top| *top > 0.0).unwrap_or(floor);
        let height = |value: f64| if is_log && !value.is_nan() { libm::log10(value.max(floor)) } else { value };
        let y = match is_log {
            true => Range::new(height(floor).floor(), height(top).ceil().max(height(floor).floor() + 1.0)),
            false if chart.from_zero => Range::new(0.0, top),
            false => Range::around(shown),
        };
        let mut scene =
            Scene::new(Frame::chart(x, y.padded(0.05), [Ticks::Whole, if is_log { Ticks::Log } else { chart.ticks }]));

        for Line { points, done, stroke, shape } in &mut lines {
            points.iter_mut().for_each(|[_, value]| *value = height(*value));
            for (part, stroke) in [(&points[done.saturating_sub(1)..], stroke.faded(0.3)), (&points[..*done], *stroke)]
            {
                // An angle that passes ±180° leaves at one edge and comes back at the other.
                for piece in part.chunk_by(|from, to| chart.ticks != Ticks::Degrees || (from[1] - to[1]).abs() <= 180.0)
                {
                    scene.path(outline(piece, x.span() / size[0]), stroke);
                }
            }
            let has_dots = points.len() <= MOST_DOTS && !(is_race && x.span() > MOST_DOTS as f64);
            let dotted = if has_dots { 0 } else { done.saturating_sub(1) };
            scene.markers(points[dotted..*done].iter().copied(), Marker::solid(*shape, stroke.ink, 3.5));
        }
        let y = scene.frame.y;
        scene.path([[cursor, y.low()], [cursor, y.high()]], Stroke::new(Ink::Text, 1.0).faded(0.6));
        scene
    }

    /// The recorded step nearest to a place on the chart's horizontal axis.
    pub(super) fn step_near(&self, place: f64) -> u64 {
        let chart = self.shown().chart();
        let distance = |stamp: &Stamp| (across(&chart, *stamp) - place).abs();
        let stamps = self.timeline.curves.points().map(|(stamp, _)| stamp);
        stamps.min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |stamp| stamp.step)
    }
}

fn across(chart: &Chart, stamp: Stamp) -> f64 {
    if chart.by_epoch { stamp.epochs } else { stamp.step as f64 }
}

/// The next round length, so that the axis stands still while the curve grows along it.
fn room_to_grow(end: f64) -> f64 {
    let decade = 10f64.powi(libm::log10(end) as i32);
    [1.0, 2.0, 3.0, 5.0, 10.0]
        .map(|round| round * decade)
        .into_iter()
        .find(|round| *round >= end)
        .unwrap_or(end)
        .max(10.0)
}

/// Of the points in each column of pixels, keeps the first, lowest, highest and last.
fn outline(line: &[Point], pixel: f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for column in line.chunk_by(|a, b| (a[0] / pixel) as u64 == (b[0] / pixel) as u64) {
        let by_height = |a: &usize, b: &usize| column[*a][1].total_cmp(&column[*b][1]);
        let (lowest, highest) = ((0..column.len()).min_by(by_height), (0..column.len()).max_by(by_height));
        let chosen = [Some(0), lowest, highest, Some(column.len() - 1)];
        kept.extend((0..column.len()).filter(|at| chosen.contains(&Some(*at))).map(|at| column[at]));
    }
    kept
}
