//! Samples and prototypes in the plane of two inputs, over the Voronoi regions where there are no other inputs.

use chalknet_core::{
    board::{Button, Gesture, Key, Moment, Reaction, View},
    scene::{Axis, Frame, Ink, Marker, Point, Range, Scene, Shape, Ticks},
    settings::Conventions,
    text,
};

use super::{model::Lvq, settings::Shown, sheets};
use crate::{
    plane::{self, ROW},
    prototypes::{
        input_name,
        scatter::{self, MOST_LABELS, UNIT},
    },
    voronoi::Voronoi,
};

const PROTOTYPE: &str = "prototype";
/// With more classes than this, there is no tool for each.
const MOST_TOOLS: usize = 5;

/// The inputs along the two axes. A lone input is drawn against the class.
struct Axes<'a> {
    model: &'a Lvq,
    across: usize,
    up: Option<usize>,
}

impl<'a> Axes<'a> {
    fn of(model: &'a Lvq, conventions: &Conventions) -> Self {
        let (Shown { across, up }, width) = (conventions.own(), model.layer.width());
        match width {
            1 | 2 => Self { model, across: 0, up: (width == 2).then_some(1) },
            _ => Self { model, across: across.min(width) - 1, up: Some(up.min(width) - 1) },
        }
    }

    fn point(&self, vector: &[f64], class: usize) -> Point {
        [vector[self.across], self.up.map_or(self.model.classes.number(class), |up| vector[up])]
    }

    fn row(&self, row: usize) -> Point {
        self.point(self.model.data.inputs.row(row), self.model.classes.of_row[row])
    }

    fn unit(&self, unit: usize) -> Point {
        self.point(self.model.layer.weights.row(unit), self.model.class_of_unit[unit])
    }

    /// `vector` with the inputs that are drawn put at `at`.
    fn placed(&self, vector: &[f64], at: Point) -> Vec<f64> {
        let mut vector = vector.to_vec();
        self.up.into_iter().for_each(|up| vector[up] = at[1]);
        vector[self.across] = at[0];
        vector
    }

    fn frame(&self, units: &[Point], moment: &Moment) -> Frame {
        let model = self.model;
        let classes = Range::around((0..model.classes.count()).map(|class| model.classes.number(class))).padded(0.4);
        let [x, y] = [(0, model.ranges[self.across]), (1, self.up.map_or(classes, |up| model.ranges[up]))].map(
            |(axis, data)| {
                let (room, units) = (data.padded(0.1), units.iter().map(|unit| unit[axis]));
                Range::around(units.chain([room.low(), room.high()])).padded(0.06)
            },
        );
        let axis = |input: Option<usize>| {
            let name = input.map_or(text!("class", "类别"), |input| input_name(&model.data, input));
            let ticks = if input.is_some() { Ticks::Plain } else { Ticks::Whole };
            Axis { ticks, name: name.get(moment.language).to_owned() }
        };
        let frame = Frame { x, y, square: false, axes: Some([Some(self.across), self.up].map(axis)) };
        let is_even =
            model.layer.width() == 2 && model.layer.scale.is_none() && (0.2..5.0).contains(&(x.span() / y.span()));
        if is_even { frame.filling(moment.size) } else { frame }
    }
}

pub fn view(model: &Lvq) -> View {
    let adder = Button { id: PROTOTYPE.to_owned(), face: Key::new("", Ink::Text, text!("+ Prototype", "＋原型")) };
    let (title, hint, mut tools, mut legend);
    if model.layer.width() > 2 {
        title = text!("Two inputs", "两个输入");
        hint = text!(
            "Winners depend on all the inputs, so no regions can be drawn here. Drag a large marker to move its prototype.",
            "获胜者由全部输入共同决定，因此这里画不出区域。拖动大标记可移动原型。"
        );
        (tools, legend) = (vec![Button::new("move", text!("Move", "移动")), Button::erase()], model.class_keys());
    } else {
        title = text!("Regions", "区域");
        hint = text!(
            "Large markers are prototypes. Click to add, or drag. A new prototype takes the nearest sample’s class.",
            "大标记是原型。可点击添加或拖动；新原型的类别取自最近的样本。"
        );
        let mut keys = model.class_keys();
        legend = if keys.len() > MOST_TOOLS { keys.clone() } else { Vec::new() };
        keys.truncate(MOST_TOOLS);
        tools = plane::tools(keys);
    }
    tools.insert(tools.iter().position(|tool| tool.id == Button::ERASE).unwrap_or(0), adder);
    legend.extend(model.row_keys());
    let hint = scatter::hint(hint, model.data.rows(), &model.layer);
    View { id: "regions", title, hint, tools, legend, height: 1, ..View::default() }
}

pub fn marker(class: usize, units: usize) -> Marker {
    let radius = if units <= 40 { 11.0 } else { 6.5 };
    Marker { outline: Some(Ink::Text), ..Marker::solid(Shape::of_class(class), Ink::class(class), radius) }
}

pub fn scene(model: &Lvq, moment: &Moment) -> Scene {
    let (axes, layer) = (Axes::of(model, moment.conventions), &model.layer);
    let mut units: Vec<Point> = (0..layer.units()).map(|unit| axes.unit(unit)).collect();
    let mut scene = Scene::new(moment.frame(axes.frame(&units, moment)));
    let marker_of = |unit: usize| marker(model.class_of_unit[unit], layer.units());

    let (rows, mut search) = (scatter::rows_drawn(model.data.rows(), layer, moment), layer.blank_search());
    let is_wrong = |row: &usize| !model.is_right(*row, layer.search(model.data.inputs.row(*row), &mut search));
    let wrong: Vec<usize> = rows.iter().copied().filter(is_wrong).collect();
    model.draw_rows(&mut scene, &rows, &wrong, &|row| axes.row(row), moment);
    rows.iter().for_each(|row| scene.handle(axes.row(*row), ROW, *row));

    let winner = model.winner.filter(|_| !moment.racing);
    if let Some((sample, winner)) = model.sample.zip(winner) {
        let from = match moment.phase {
            Some(_) => units[winner],
            None => axes.point(&model.moved.from, model.class_of_unit[winner]),
        };
        scene.path([axes.row(sample), from], scatter::tie_line());
        if moment.phase.is_none() {
            units[winner] = scatter::draw_move(&mut scene, [from, units[winner]], marker_of(winner), moment);
        }
    }
    if layer.width() <= 2 {
        let sites: Vec<Point> = units.iter().map(|&[x, y]| [x, if axes.up.is_some() { y } else { 0.0 }]).collect();
        let cells = Voronoi::new(&sites, [0, layer.width() - 1].map(|input| layer.spread(input)), &scene.frame);
        let above = std::mem::take(&mut scene.marks);
        cells.draw(&mut scene, |unit| model.class_of_unit[unit]);
        scene.marks.extend(above);
    }
    for (unit, &at) in units.iter().enumerate() {
        scene.markers([at], marker_of(unit));
        scene.handle(at, UNIT, unit);
        if units.len() <= MOST_LABELS || winner == Some(unit) {
            scene.label(at, model.symbol(unit).label(), model.ink(unit), [1.0, 1.0]);
        }
    }
    if let Some(probe) = moment.probe {
        let winner = layer.search(probe, &mut search);
        let (class, at) = (model.class_of_unit[winner], axes.point(probe, model.class_of_unit[winner]));
        scene.path([at, units[winner]], scatter::tie_line());
        plane::draw_probe(&mut scene, at, model.class_name(class).get(moment.language).to_owned());
    }
    scene
}

pub fn react(model: &Lvq, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let (axes, data, units) = (Axes::of(model, conventions), &model.data, model.layer.units());
    let at = gesture.frame.snap(gesture.at);
    if let Some(held) = gesture.held.filter(|held| held.kind == UNIT && held.index < units) {
        let unit = held.index;
        match (gesture.tool, gesture.trail) {
            (Button::PROBE, _) => {}
            (Button::ERASE, trail) => return trail.is_none().then(|| sheets::remove_prototype(model, unit)),
            (_, None) => return Some(Reaction::follow(conventions, 0, unit)),
            _ => {
                let moved = axes.placed(model.layer.weights.row(unit), at);
                return Some(sheets::set_prototype(model, unit, &moved, model.labels()[unit]));
            }
        }
    }
    if gesture.tool == PROTOTYPE {
        let row = scatter::row_near(gesture, data.rows(), |row| axes.row(row));
        let (vector, label) = (axes.placed(data.inputs.row(row), at), model.classes.labels[model.classes.of_row[row]]);
        return gesture.trail.is_none().then(|| sheets::set_prototype(model, units, &vector, label));
    }
    let fresh = || axes.placed(data.inputs.row(0), at);
    plane::apply_tool(gesture, data.rows(), fresh, |row| {
        if row < data.rows() {
            return Some(Reaction::set_row(row, &axes.placed(data.inputs.row(row), at), data.targets.row(row)));
        }
        let label = model.classes.labels.get(gesture.tool.parse::<usize>().ok()?)?;
        Some(Reaction::set_row(row, &fresh(), &model.classes.target(*label)))
    })
}
