//! The plane with its points and decision lines, or the net inputs where there is no plane to draw.

use chalknet_core::{
    Text,
    board::{Board, Chart, Context, Gesture, Key, Moment, Reaction, Readout, View},
    matrix::{Matrix, dot, length},
    model::Model,
    number::{show, show_vector},
    random::round_to,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks, between, cut},
    settings::Conventions,
    sheet::Sheet,
    text,
};

use super::{
    model::{Perceptron, net_input},
    sheets,
    working::{MOST_UNITS_SHOWN, Names, unit_ink},
};
use crate::plane::{self, point};

const TIP: &str = "tip";
const LINE: &str = "line";

impl Board for Perceptron {
    fn views(&self) -> Vec<View> {
        if !self.has_plane() {
            let title = text!("Net input of each row, for the followed unit", "所跟踪节点对各样本的净输入");
            let legend = [1.0, self.settings.states.low()].into_iter().enumerate();
            let legend =
                legend.map(|(class, target)| Key::class(class, Text::neutral(format!("d = {}", show(target, 0)))));
            return vec![View { id: "nets", title, height: 1, legend: legend.collect(), ..View::default() }];
        }
        let name = |class| match self.target_of(class)[..] {
            [target] => Text::neutral(format!("d = {}", show(target, 0))),
            ref targets => Text::neutral(show_vector(targets, 0)),
        };
        vec![View {
            id: "plane",
            title: text!("Points and decision line", "样本与分界线"),
            hint: text!(
                "Click to add a point. Drag a point, the arrow or the line’s handle. Ringed points are misclassified.",
                "点击添加样本；可拖动样本、箭头或分界线上的圆点。带圈的样本目前被分错。"
            ),
            height: 1,
            tools: plane::tools((0..1 << self.units()).map(|class| Key::class(class, name(class)))),
            ..View::default()
        }]
    }

    fn scene(&self, _: &str, moment: &Moment) -> Scene {
        if self.has_plane() { self.plane(moment) } else { self.nets_by_row(moment) }
    }

    fn chart(&self) -> Chart {
        let title = text!("Rows misclassified, by sample", "分错的样本数（随样本变化）");
        Chart {
            series: vec![Key::new(Key::SOLID, Ink::Purple, title.clone())],
            title,
            by_epoch: false,
            ticks: Ticks::Whole,
            from_zero: true,
        }
    }

    fn readouts(&self) -> Vec<Readout> {
        vec![
            Readout::new("wrong", text!("misclassified", "分错"), self.wrong_rows().count() as f64),
            Readout::new("corrections", text!("corrections", "已调整"), self.corrections as f64),
        ]
    }

    fn sheets(&self, conventions: &Conventions) -> Vec<Sheet<'_>> {
        vec![
            Sheet::data(&self.data),
            sheets::weights(self, conventions.offset),
            Sheet::widths(&self.data, &["weights", "thresholds"]),
        ]
    }

    fn react(&self, gesture: &Gesture, _: &Context) -> Option<Reaction> {
        let Some(held) = plane::dragged_part(gesture) else {
            return plane::react(gesture, &self.data, |class| self.target_of(class)).filter(|_| self.has_plane());
        };

        let (at, mut weights) = (gesture.frame.snap(gesture.at), self.weights.clone());
        let row = weights.row_mut(held.index);
        if held.kind == TIP {
            // The line turns with the arrow and keeps its distance from the origin.
            let stretch = Some(length(&at) / length(&row[1..])).filter(|stretch| stretch.is_normal())?;
            row.copy_from_slice(&[round_to(row[0] * stretch, 6), at[0], at[1]]);
        } else {
            row[0] = round_to(dot(&row[1..], &at), 6);
        }
        Some(set_weights(&weights))
    }
}

pub fn set_weights(weights: &Matrix) -> Reaction {
    Reaction::set_parts([
        ("weights", weights.rows().map(|row| &row[1..]).collect()),
        ("thresholds", weights.rows().map(|row| row[0]).collect()),
    ])
}

impl Perceptron {
    fn has_plane(&self) -> bool {
        self.input_width() == 2 && self.units() <= MOST_UNITS_SHOWN
    }

    /// A class has one bit per unit, set where the target is low.
    fn target_of(&self, class: usize) -> Vec<f64> {
        (0..self.units()).map(|unit| if class >> unit & 1 == 1 { self.settings.states.low() } else { 1.0 }).collect()
    }

    fn class_of(&self, row: usize) -> usize {
        self.data.targets.row(row).iter().enumerate().map(|(unit, target)| usize::from(*target != 1.0) << unit).sum()
    }

    fn plane(&self, moment: &Moment) -> Scene {
        let points: Vec<Point> = self.data.inputs.rows().map(point).collect();
        let probe = moment.probe.map(point);
        let frame = plane::frame_around(
            points.iter().copied().chain([[0.0; 2]]).chain(probe),
            if points.len() < 12 { 0.4 } else { 0.12 },
        );
        let mut scene = Scene::new(moment.frame(frame.filling(moment.size)));

        let ease = if self.has_just_moved && !moment.racing { moment.ease } else { 1.0 };
        let eased = Matrix::from_fn(self.units(), 3, |unit, at| {
            let (old, new) = (self.ghosts[0].row(unit)[at], self.weights.row(unit)[at]);
            if ease < 1.0 { old + (new - old) * ease } else { new }
        });
        self.shade_classes(&mut scene, &eased);
        self.draw_overlap(&mut scene, &points);
        for (unit, weights) in eased.rows().enumerate() {
            self.draw_unit(&mut scene, unit, weights, moment);
        }
        if points.len() <= 200 {
            let ring = Marker {
                fill: None,
                opacity: 0.8,
                ..Marker::hollow(Shape::Circle, Ink::Text, Marker::class(0, points.len()).radius + 5.0)
            };
            scene.markers(self.wrong_rows().map(|row| points[row]), ring);
        }
        plane::draw_rows(&mut scene, &points, |row| self.class_of(row), plane::current(self.sample.as_slice(), moment));
        if let Some((at, Ok(outputs))) = probe.map(|at| (at, self.probe(&at, None))) {
            let answer = if let [output] = outputs[..] { show(output, 0) } else { show_vector(&outputs, 0) };
            plane::draw_probe(&mut scene, at, format!("𝑜 = {answer}"));
        }
        scene
    }

    fn shade_classes(&self, scene: &mut Scene, weights: &Matrix) {
        for class in 0..1 << self.units() {
            let mut corners = scene.frame.corners().to_vec();
            for (row, target) in weights.rows().zip(self.target_of(class)) {
                if length(&row[1..]) > 0.0 {
                    corners = cut(&corners, |at| net_input(row, &at) * if target == 1.0 { 1.0 } else { -1.0 });
                } else if self.settings.output(-row[0]) != target {
                    corners.clear();
                }
            }
            scene.region(corners, Ink::class(class), 0.11);
        }
    }

    fn draw_unit(&self, scene: &mut Scene, unit: usize, weights: &[f64], moment: &Moment) {
        let (ink, frame) = (unit_ink(self, unit), scene.frame.clone());
        for (age, ghost) in self.ghosts.iter().take(self.corrections).enumerate() {
            if let Some([from, _, to]) = line_across(&frame, ghost.row(unit)) {
                scene.path([from, to], Stroke::new(ink, 1.4).dashed().faded(0.6 * 0.72f64.powi(age as i32)));
            }
        }
        let Some([from, middle, to]) = line_across(&frame, weights) else { return };
        scene.path([from, to], Stroke::new(ink, 2.6));

        // An arrow too long for the picture is drawn shorter, and its label says by how much.
        let (tip, old_tip) = (point(&self.weights.row(unit)[1..]), point(&self.ghosts[0].row(unit)[1..]));
        let inner = Frame::bare(frame.x.padded(-0.03), frame.y.padded(-0.03));
        let mut divisors = (0..30).flat_map(|decade| [1.0, 2.0, 5.0].map(|round| round * 10f64.powi(decade)));
        let fits = |divisor: &f64| {
            moment.held.is_some() && frame.contains(tip) || inner.contains(tip.map(|part| part / divisor))
        };
        let divisor = divisors.find(fits).unwrap_or(1.0);
        let [drawn, old_tip] = [point(&weights[1..]), old_tip].map(|tip| tip.map(|part| part / divisor));
        if self.has_just_moved && !moment.racing {
            scene.arrow([0.0; 2], old_tip, Stroke::new(ink, 1.4).dashed().faded(0.6));
            scene.arrow(old_tip, drawn, Stroke::new(Ink::Muted, 1.4));
        }
        scene.arrow([0.0; 2], drawn, Stroke::new(ink, 2.6));
        let name = Names::of(self, unit, moment.conventions.offset).weights.label();
        scene.label(drawn, if divisor == 1.0 { name } else { format!("{name}/{}", show(divisor, 0)) }, ink, drawn);
        scene.markers([middle], Marker::hollow(Shape::Circle, ink, 4.5));
        scene.handle(drawn, TIP, unit);
        scene.handle(middle, LINE, unit);
    }

    /// The two hulls that share a point, which is why no line works.
    fn draw_overlap(&self, scene: &mut Scene, points: &[Point]) {
        let Some(overlap) = &self.overlap else { return };
        for rows in &overlap.sides {
            let stroke = Stroke::new(Ink::class(self.class_of(rows[0])), 2.0);
            scene.path(rows.iter().chain(&rows[..1]).map(|row| points[*row]), stroke);
        }
        scene.markers([point(&overlap.meeting)], Marker::solid(Shape::Diamond, Ink::Text, 5.0));
        scene.label(point(&overlap.meeting), show_vector(&overlap.meeting, 2), Ink::Text, [1.0, 0.0]);
    }

    fn nets_by_row(&self, moment: &Moment) -> Scene {
        let unit = moment.conventions.followed(0, self.units());
        let nets = self.data.inputs.rows().map(|input| net_input(self.weights.row(unit), input));
        let points: Vec<Point> = nets.enumerate().map(|(row, net)| [row as f64 + 1.0, net]).collect();
        let reach = points.iter().fold(0.0, |reach, [_, net]| net.abs().max(reach));
        let (x, y) = (Range::new(0.0, points.len() as f64 + 1.0), Range::new(-reach, reach).padded(0.08));
        let mut scene = Scene::new(Frame::chart(x, y, [Ticks::Whole, Ticks::Plain]));
        for (class, side) in [1.0, -1.0].into_iter().enumerate() {
            scene.region(cut(&scene.frame.corners(), |at| side * at[1]), Ink::class(class), 0.11);
        }
        let class_of = |row| usize::from(self.data.targets.row(row)[unit] != 1.0);
        plane::draw_rows(&mut scene, &points, class_of, plane::current(self.sample.as_slice(), moment));
        scene.handles.clear();
        scene
    }
}

/// The line net = 0: two ends beyond the frame, and a place for its handle between them.
fn line_across(frame: &Frame, weights: &[f64]) -> Option<[Point; 3]> {
    let size = Some(length(&weights[1..])).filter(|size| *size > 0.0)?;
    let (normal, centre) = (point(&weights[1..]).map(|part| part / size), plane::centre(frame));
    let (distance, reach) = (net_input(weights, &centre) / size, frame.x.span() + frame.y.span());
    let foot = [0, 1].map(|axis| centre[axis] - distance * normal[axis]);
    let [from, to] = [-reach, reach].map(|along| [foot[0] - along * normal[1], foot[1] + along * normal[0]]);
    Some([from, between(foot, to, 0.12), to])
}
