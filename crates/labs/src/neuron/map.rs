//! The output over the plane of two inputs, with the line on which net is 0.

use chalknet_core::{
    board::{Gesture, Key, Moment, Reaction, View},
    matrix::length,
    scene::{Field, Frame, Ink, Point, Range, Scene, Shading, Stroke},
    text,
};

use super::{model::Neuron, working::value_symbol};
use crate::plane::{self, point};

const CELLS: [usize; 2] = [120, 60];

pub fn view(model: &Neuron) -> View {
    let view = View { id: "plane", title: text!("Plane", "输入平面"), row: 1, height: 1, ..View::default() };
    if model.settings.has_gate() {
        let legend = vec![Key::class(0, text!("should fire", "应兴奋")), Key::class(1, text!("should not", "应抑制"))];
        let hint = text!("The unit fires in the blue region.", "神经元在蓝色区域内兴奋。");
        return View { legend, hint, ..view };
    }
    View { tools: plane::plain_tools(), hint: plane::hint(), ..view }
}

pub fn scene(model: &Neuron, moment: &Moment) -> Scene {
    let points: Vec<Point> = model.data.inputs.rows().map(point).collect();
    let probe = moment.probe.map(point);
    let frame = plane::frame_around(points.iter().copied().chain([[0.0; 2]]).chain(probe), 0.3);
    let mut scene = Scene::new(moment.frame(frame.filling(moment.size)));
    let Frame { x, y, .. } = scene.frame;

    let (output, [low, high]) = (|input: &[f64]| model.transfer.at(model.net_of(input)), model.logic_levels());
    let shade = |input: &[f64]| (2.0 * Range::new(low, high).share(output(input)) - 1.0).clamp(-1.0, 1.0) as f32;
    let values = Field::centres(x, y, CELLS[0], CELLS[1]).chunks_exact(2).map(shade).collect();
    let field = Field { opacity: 0.2, smooth: true, ..Field::cells(x, y, CELLS[0], values, Shading::BY_SIGN) };
    scene.marks.push(chalknet_core::scene::Mark::Field(field));

    let (weights, centre, reach) = (&model.parameters.weights, plane::centre(&scene.frame), x.span() + y.span());
    let distance = model.net_of(&centre) / length(weights);
    if distance.abs() < reach {
        let [right, up] = point(weights).map(|weight| weight / length(weights));
        let end = |along: f64| [centre[0] - distance * right - along * up, centre[1] - distance * up + along * right];
        scene.path([end(-reach), end(reach)], Stroke::new(Ink::Text, 1.8));
    }
    let class = |row| if model.settings.has_gate() { usize::from(!model.is_wanted(row)) } else { 3 };
    plane::draw_rows_or_sample(&mut scene, &points, class, &[model.row], moment);
    if model.settings.has_gate() {
        scene.handles.clear();
    }
    if let Some(at) = probe {
        let answer = format!("{} = {}", value_symbol(model).label(), moment.conventions.show(output(&at)));
        plane::draw_probe(&mut scene, at, answer);
    }
    scene
}

pub fn react(model: &Neuron, gesture: &Gesture) -> Option<Reaction> {
    let at = gesture.frame.snap(gesture.at);
    plane::apply_tool(gesture, model.data.rows(), || at.to_vec(), |row| Some(Reaction::set_row(row, &at, &[])))
        .filter(|_| !model.settings.has_gate())
}
