//! The curves of a run as a scene: firm up to the current step, and faint beyond it.

use super::{CHART, Session, Viewport};
use crate::{
    board::{Chart, Key, View},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    settings::CurveScale,
    text,
    timeline::Stamp,
};

/// Up to this many points, each gets a dot.
const MOST_DOTS: usize = 40;

impl Session {
    pub(super) fn chart_view(&self) -> View {
        let Chart { title, series, .. } = self.shown().chart();
        let legend = if (2..=8).contains(&series.len()) { series } else { Vec::new() };
        View {
            id: CHART,
            title,
            legend,
            hint: text!("Click to go to that step.", "点击可跳到那一步。"),
            ..View::default()
        }
    }

    pub(super) fn chart_scene(&self, Viewport { size, racing, .. }: Viewport) -> Scene {
        let chart = self.shown().chart();
        let whole_steps = self.at_whole_step();
        let now = Stamp { step: self.position() as u64, epochs: whole_steps.clock().elapsed() };
        let mut points: Vec<_> = self.timeline.curves.points().collect();
        let mut done = points.partition_point(|(stamp, _)| stamp.step <= now.step);
        let mut current = Vec::new();
        if points[..done].last().is_none_or(|(stamp, _)| stamp.step < now.step) {
            whole_steps.read_curves(&mut current);
            if current.is_empty() && !racing {
                current = whole_steps.curves_now();
            }
        }
        if !current.is_empty() {
            points.insert(done, (now, &current));
            done += 1;
        }

        let is_log = self.conventions.curve_scale == CurveScale::Log;
        let values = || points.iter().flat_map(|(_, values)| values.iter().copied());
        let floor = values().filter(|value| *value > 0.0).reduce(f64::min).unwrap_or(1.0);
        let height = |value: f64| if is_log { libm::log10(value.max(floor)) } else { value };
        let (end, heights) = (points.last().map_or(0.0, |(stamp, _)| across(&chart, *stamp)), Range::around(values()));
        let end = end.max(across(&chart, now)).max(1.0);
        let x = Range::new(0.0, if self.timeline.has_ended { end } else { room_to_grow(end) });
        let y = match is_log {
            true => Range::new(
                height(floor).floor(),
                height(values().fold(floor, f64::max)).ceil().max(height(floor).floor() + 1.0),
            ),
            false if chart.from_zero => {
                Range::new(0.0, values().reduce(f64::max).filter(|top| *top > 0.0).unwrap_or(1.0))
            }
            false => heights,
        };
        let mut scene =
            Scene::new(Frame::chart(x, y.padded(0.05), [Ticks::Whole, if is_log { Ticks::Log } else { chart.ticks }]));

        for (index, key) in chart.series.iter().enumerate() {
            let line: Vec<Point> = (points.iter())
                .map(|(stamp, values)| {
                    [across(&chart, *stamp), values.get(index).map_or(f64::NAN, |value| height(*value))]
                })
                .collect();
            let stroke = Stroke { dashed: key.glyph == Key::DASHED, ..Stroke::new(key.ink, 2.0) };
            for (part, stroke) in [(&line[done.saturating_sub(1)..], stroke.faded(0.3)), (&line[..done], stroke)] {
                // An angle that passes ±180° leaves at one edge and comes back at the other.
                for piece in part.chunk_by(|from, to| chart.ticks != Ticks::Degrees || (from[1] - to[1]).abs() <= 180.0)
                {
                    scene.path(outline(piece, x.span() / size[0]), stroke);
                }
            }
            let dotted = if line.len() <= MOST_DOTS { 0 } else { done.saturating_sub(1) };
            scene.markers(line[dotted..done].iter().copied(), Marker::solid(Shape::of_class(index), key.ink, 3.5));
        }
        let (cursor, y) = (across(&chart, now), scene.frame.y);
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
