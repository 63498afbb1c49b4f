//! The paths of two chosen weights, for every runner in a race, and under Widrow–Hoff the error bowl that they cross.

use chalknet_core::{
    Text,
    board::{Gesture, Key, Moment, Reaction, View},
    data::Data,
    matrix::Matrix,
    number::show,
    scene::{Frame, Ink, Marker, Place, Point, Range, Scene, Shape, Stroke},
    settings::{Choice, Conventions, Offset},
    text,
    trace::Symbol,
};

use super::{
    bowl::Bowl,
    model::{Layer, MOST_TRAILS},
    names,
    settings::{Rule, Shown},
};
use crate::landscape::{Landscape, draw_path};

const SAMPLES: usize = 65;

/// Two weights of one unit, as they are shown.
struct Axes {
    unit: usize,
    columns: [usize; 2],
    offset: Offset,
}

impl Axes {
    fn of(layer: &Layer, conventions: &Conventions) -> Self {
        let (Shown { across, up }, first, last) = (conventions.own(), layer.first(), layer.weights.width() - 1);
        let [across, up] = [across, up].map(|column| column.clamp(first, last));
        let other = if across == first { first + 1 } else { across - 1 };
        let columns = [across, if up == across { other } else { up }];
        Self { unit: conventions.followed(0, layer.units()), columns, offset: conventions.offset }
    }

    /// From stored weights to a place in the picture, and back.
    fn convert(&self, at: Point) -> Point {
        [0, 1].map(|axis| names::convert(self.columns[axis], at[axis], self.offset))
    }

    fn place(&self, weights: &Matrix) -> Point {
        self.convert(self.columns.map(|column| weights.row(self.unit)[column]))
    }

    fn names(&self) -> [String; 2] {
        self.columns.map(|column| names::weight(column, self.offset).label())
    }

    fn height(&self, bowl: &Bowl, at: Point) -> f64 {
        bowl.height(self.unit, self.columns, self.convert(at))
    }
}

struct Runner<'a> {
    lane: usize,
    layer: &'a Layer,
    path: Vec<Point>,
}

fn runners<'a>(layer: &'a Layer, axes: &Axes, moment: &Moment<'a>) -> Vec<Runner<'a>> {
    let entered = [(0, layer)].into_iter().chain(moment.rivals::<Layer>());
    let runner = |(lane, layer): (usize, &'a Layer)| {
        let [across, up] = axes.columns.map(|column| (axes.unit, column));
        Runner { lane, layer, path: layer.path(across, up).into_iter().map(|at| axes.convert(at)).collect() }
    };
    entered.filter(|(_, layer)| axes.unit < layer.units()).map(runner).collect()
}

impl Layer {
    /// The path of two weights, each given by its row and column; or where they are, if it was not kept.
    pub fn path(&self, across: (usize, usize), up: (usize, usize)) -> Vec<Point> {
        let places = [across, up].map(|(row, column)| row * self.weights.width() + column);
        match places.map(|at| self.trails.get(at)) {
            [Some(across), Some(up)] => across.points().iter().zip(up.points()).map(|([x], [y])| [*x, *y]).collect(),
            _ => vec![places.map(|at| self.weights.values()[at])],
        }
    }
}

pub fn views(layer: &Layer) -> Vec<View> {
    let count = layer.weights.width() - layer.first();
    if count < 2 {
        return Vec::new();
    }
    let has_bowl = layer.settings.rule == Rule::WidrowHoff;
    let slice = text!(
        "The other weights are held at their best values, so the path is a projection.",
        "其余权值固定在最优值，图中的轨迹是投影。"
    );
    let unkept = text!("Paths are kept for the first {MOST_TRAILS} weights.", "只保留前 {MOST_TRAILS} 个权值的轨迹。");
    let caveats = [(has_bowl && count > 2, slice), (layer.weights.values().len() > MOST_TRAILS, unkept)];
    let hint = |first: Text| caveats.iter().filter(|(holds, _)| *holds).fold(first, |hint, (_, more)| hint.and(more));
    let mut legend = vec![Key::new("○", Ink::Text, text!("start", "起点"))];
    legend.extend(has_bowl.then(|| Key::new(Shape::Star.glyph(), Ink::Text, text!("least squares", "最小二乘解"))));
    let map = View {
        id: "paths",
        title: if has_bowl { text!("Contours", "等高线") } else { text!("Weight paths", "权值轨迹") },
        hint: hint(text!("Click to start elsewhere.", "点击可改从该处出发。")),
        legend,
        ..View::default()
    };
    let turning = hint(text!("Drag to turn it.", "拖动可旋转。"));
    let surface = View { id: "surface", title: text!("3D", "三维"), hint: turning, is_drawn_on: true, ..map.clone() };
    [map].into_iter().chain(has_bowl.then_some(surface)).collect()
}

/// Holds the paths, and grows in steps, so that it mostly stands still. A bowl stays centred, and lets go of a run that
/// is blowing up.
fn frame(layer: &Layer, axes: &Axes, runners: &[Runner]) -> Frame {
    let round_up = |size: f64| libm::exp2((3.0 * libm::log2(size)).ceil() / 3.0);
    let is_stable = |runner: &&Runner| {
        let bound = runner.layer.bowl().and_then(|bowl| bowl.bound);
        bound.is_none_or(|bound| runner.layer.settings.rate < bound.rate())
    };
    let kept = runners.iter().filter(|runner| layer.bowl().is_none() || is_stable(runner));
    let points = kept.flat_map(|runner| runner.path.iter().copied()).chain([axes.place(&layer.origin)]);
    let [x, y] = match layer.bowl().map(|bowl| axes.place(&bowl.best)) {
        Some(centre) => {
            let away = points.chain([[0.0; 2]]).flat_map(|at| [0, 1].map(|axis| (at[axis] - centre[axis]).abs()));
            let reach = round_up(1.1 * away.fold(1e-9, f64::max));
            centre.map(|centre| Range::new(centre - reach, centre + reach))
        }
        None => {
            let ranges = [0, 1].map(|axis| Range::around(points.clone().map(|at| at[axis]).chain([0.0])));
            let grain = libm::exp2(libm::log2(ranges[0].span().max(ranges[1].span()) / 8.0).ceil());
            ranges.map(|range| {
                Range::new((range.low() / grain - 0.5).floor() * grain, (range.high() / grain + 0.5).ceil() * grain)
            })
        }
    };
    Frame::bare(x, y).named(axes.names())
}

pub fn map(layer: &Layer, moment: &Moment) -> Scene {
    let axes = Axes::of(layer, moment.conventions);
    let runners = runners(layer, &axes, moment);
    let mut scene = Scene::new(moment.frame(frame(layer, &axes, &runners).filling(moment.size)));
    if let Some(bowl) = layer.bowl() {
        Landscape::new(scene.frame.x, scene.frame.y, SAMPLES, |at| axes.height(bowl, at)).draw_contours(&mut scene);
        mark_minimum(&mut scene, axes.place(&bowl.best));
    }
    draw_runners(&mut scene, &runners, moment, |at| at);
    if layer.shows_move(moment) && !moment.is_race() {
        scene.arrow(axes.place(&layer.before), axes.place(&layer.weights), Stroke::new(Ink::lane(0), 2.6));
    }
    scene
}

pub fn surface(layer: &Layer, moment: &Moment) -> Scene {
    let Some(bowl) = layer.bowl() else { return map(layer, moment) };
    let axes = Axes::of(layer, moment.conventions);
    let runners = runners(layer, &axes, moment);
    let Frame { x, y, .. } = frame(layer, &axes, &runners);
    let mut landscape = Landscape::new(x, y, SAMPLES, |at| axes.height(bowl, at));
    // The corners would dwarf the part that the path crosses.
    let (least, start) = (bowl.least[axes.unit], axes.height(bowl, axes.place(&layer.origin)));
    let top = (least + 1.6 * (start - least)).max(landscape.z.at(0.2)).min(landscape.z.high());
    landscape.z = Range::new(if least < top / 2.0 { 0.0 } else { least }, top);
    let [across, up] = axes.names();
    let (mut scene, space) =
        landscape.relief(moment, [across, up, Symbol::new("E").among(axes.unit, layer.units()).label()]);
    let lift = |at: Point| space.project([at[0], at[1], axes.height(bowl, at)]);
    mark_minimum(&mut scene, lift(axes.place(&bowl.best)));
    draw_runners(&mut scene, &runners, moment, lift);
    scene
}

fn mark_minimum(scene: &mut Scene, at: Point) {
    scene.markers([at], Marker::solid(Shape::Star, Ink::Text, 9.0));
}

/// The run on show goes on top. In a race, each is named by the first thing that tells it from the others.
fn draw_runners(scene: &mut Scene, runners: &[Runner], moment: &Moment, project: impl Fn(Point) -> Point) {
    let namers: [fn(&Layer) -> Text; 4] = [
        |layer| layer.settings.rule.label(),
        |layer| layer.settings.shape().label(),
        |layer| layer.settings.update.label(),
        |layer| Text::neutral(format!("η = {}", show(layer.settings.rate, 4))),
    ];
    let namer = namers.iter().find(|name| runners.iter().any(|runner| name(runner.layer) != name(runners[0].layer)));
    for Runner { lane, layer, path } in runners.iter().rev() {
        let path: Vec<Point> = path.iter().copied().map(&project).collect();
        draw_path(scene, &path, *lane);
        if let (Some(name), [first, .., last]) = (namer, &path[..]) {
            let onwards = Place::Toward([last[0] - first[0], last[1] - first[1]]);
            scene.words(*last, name(layer).get(moment.language), Ink::lane(*lane), 14.0, onwards);
        }
    }
}

pub fn start_at(layer: &Layer, gesture: &Gesture, conventions: &Conventions) -> Reaction {
    let axes @ Axes { unit, columns, .. } = Axes::of(layer, conventions);
    let at = axes.convert(gesture.frame.snap(gesture.at));
    let start = layer.origin.with(unit, columns[0], at[0]).with(unit, columns[1], at[1]);
    Reaction::Restart(Data::clone(&layer.data), layer.parts(&start))
}
