//! The unit as the course draws it, with a slider for each input and weight.

use chalknet_core::{
    board::{Gesture, Moment, Reaction, View},
    matrix::largest_size,
    random::round_to,
    scene::{
        Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke,
        network::{link_stroke, rim_to_rim},
    },
    settings::Offset,
    text,
    trace::Symbol,
};

use super::{
    model::{MOST_SINGLE_TERMS, Neuron},
    settings::Timing,
    views::Progress,
    working::{OUTPUT, POTENTIAL, value_symbol, weight_symbol},
};

const INPUT: &str = "input";
const WEIGHT: &str = "weight";
const THRESHOLD: &str = "threshold";
/// A slider runs this far each side of 0. Larger numbers are typed.
const REACH: f64 = 3.0;
/// The handle of an input holds its row too.
const STRIDE: usize = MOST_SINGLE_TERMS + 1;

pub fn view(model: &Neuron) -> View {
    let hint = match has_free_inputs(model) {
        true => text!("Drag an input, a weight or the threshold.", "可拖动输入、权值或阈值。"),
        false => text!("Drag a weight or the threshold.", "可拖动权值或阈值。"),
    };
    View { id: "unit", title: text!("Unit", "神经元"), hint, height: 1, ..View::default() }
}

/// A truth table keeps its rows, and signals are drawn in their own picture.
pub fn has_free_inputs(model: &Neuron) -> bool {
    !model.settings.has_gate() && !model.settings.is_in_time()
}

fn track(kind: &str, width: f64) -> Range {
    let left = if kind == INPUT { 0.035 } else { 0.275 };
    Range::new(left * width, (left + 0.18) * width)
}

struct Sliders<'a> {
    scene: Scene,
    moment: &'a Moment<'a>,
    font: f64,
}

impl Sliders<'_> {
    /// Without a `handle`, it only shows the value.
    fn draw(&mut self, kind: &'static str, y: f64, name: &str, value: f64, ink: Ink, handle: Option<usize>) {
        let (track, scene) = (track(kind, self.moment.size[0]), &mut self.scene);
        let text = format!("{name} = {}", self.moment.conventions.show(value));
        let Some(index) = handle else { return scene.centred([track.at(0.5), y], text, ink, self.font) };
        scene.centred([track.at(0.5), y + 0.6 * self.font + 7.0], text, ink, self.font);
        let (middle, knob) = (track.at(0.5), [track.at(0.5 + 0.5 * (value / REACH).clamp(-1.0, 1.0)), y]);
        let rail = [[[track.low(), y], [track.high(), y]], [[middle, y - 4.0], [middle, y + 4.0]]];
        scene.segments(rail, Stroke::new(Ink::Muted, 1.5).faded(0.5));
        scene.path([[middle, y], knob], Stroke::new(ink, 3.5));
        scene.markers([knob], Marker::hollow(Shape::Circle, ink, 5.5));
        scene.handle(knob, kind, index);
    }
}

pub fn scene(model: &Neuron, moment: &Moment) -> Scene {
    let ([width, height], offset) = (moment.size, moment.conventions.offset);
    let (progress, lines) = (Progress::of(model, moment), model.terms() + 1);
    let pitch = ((height - 6.0) / lines as f64).min(96.0);
    let font = (0.4 * pitch).min(width / 26.0).clamp(10.0, 21.0);
    let (middle, radius) = (height / 2.0 - 0.5 * font, (width / 22.0).min(34.0));
    let soma = [0.72 * width, middle];
    let mut sliders = Sliders { scene: Scene::new(Frame::pixels(moment.size)), moment, font };
    let (weights, threshold) = (&model.parameters.weights, model.parameters.threshold);
    let largest = largest_size(weights).max(threshold.abs());

    for line in 0..lines {
        let y = middle + pitch * ((lines - 1) as f64 / 2.0 - line as f64);
        if progress.newest == Some(line) {
            let [low, high] = [y - 9.0, y + 1.2 * font + 8.0];
            sliders.scene.region(
                [[0.0, low], [0.48 * width, low], [0.48 * width, high], [0.0, high]],
                Ink::Highlight,
                0.4,
            );
        }
        let (weight, term) = if line == model.terms() {
            sliders.draw(INPUT, y, "𝑥₀", offset.input(), Ink::Muted, None);
            let name = offset.symbol().label();
            sliders.draw(THRESHOLD, y, &name, offset.convert(threshold), Ink::of_sign(-threshold), Some(0));
            (-threshold, -threshold)
        } else if model.inputs_of(line).len() > 1 {
            [INPUT, WEIGHT]
                .iter()
                .for_each(|kind| sliders.scene.centred([track(kind, width).at(0.5), y], "⋯".into(), Ink::Muted, font));
            (0.0, model.term(line))
        } else {
            let weight = model.parameters.weights[line];
            let handle = has_free_inputs(model).then_some(model.row * STRIDE + line);
            sliders.draw(INPUT, y, &input_name(model, line), model.arriving[line], Ink::Text, handle);
            let name = weight_symbol(line, weight).label();
            sliders.draw(WEIGHT, y, &name, weight, Ink::of_sign(weight), Some(line));
            (weight, model.term(line))
        };
        let scene = &mut sliders.scene;
        scene.centred([0.245 * width, y], "×".into(), Ink::Muted, font);
        let from = [0.485 * width, y];
        let (to, stroke) = (rim_to_rim(from, soma, radius + 1.0)[1], link_stroke(weight, largest));
        scene.arrow(from, to, if line < progress.terms { stroke } else { stroke.faded(0.15) });
        if line < progress.terms {
            scene.label_link([from, to], moment.conventions.show(term), Ink::of_sign(term));
        }
    }
    draw_body(&mut sliders.scene, model, moment, soma, radius);
    sliders.scene
}

fn input_name(model: &Neuron, input: usize) -> String {
    let (name, delay) = (Symbol::new("x").at(input).label(), model.parameters.delays[input]);
    if model.settings.timing == Timing::Delayed { format!("{name}(𝑡−{delay})") } else { name }
}

fn draw_body(scene: &mut Scene, model: &Neuron, moment: &Moment, soma: Point, radius: f64) {
    let (progress, width) = (Progress::of(model, moment), moment.size[0]);
    let (function, wire) = ([0.87 * width, soma[1]], Stroke::new(Ink::Muted, 1.6));
    let [from, to] = rim_to_rim(soma, function, radius);
    scene.arrow(from, to, wire);
    scene.arrow([function[0] + radius, soma[1]], [width - 3.0, soma[1]], Stroke::new(OUTPUT, 2.0));
    for (at, sign, ink) in [(soma, "∑", Ink::Text), (function, "𝑓", OUTPUT)] {
        scene.markers([at], Marker::hollow(Shape::Circle, ink, radius));
        scene.centred(at, sign.into(), ink, 0.9 * radius);
    }
    let mut write = |name: &str, value: f64, ink, [x, side]: [f64; 2]| {
        let text = format!("{name} = {}", moment.conventions.show(value));
        scene.label([x, soma[1] + side * (radius + 2.0)], text, ink, [0.0, side]);
    };
    let below = [0.78 * width, -1.0];
    match progress.newest.filter(|term| *term < model.terms()) {
        Some(term) => {
            write(&Symbol::new("s").at(model.inputs_of(term).end - 1).label(), model.sums[term + 1], Ink::Text, below);
        }
        None => write("net", model.net, Ink::Text, below),
    }
    if model.settings.timing == Timing::Leaky {
        write("𝑢", model.potential, POTENTIAL, [below[0], -2.0]);
    }
    if progress.has_output {
        if model.settings.is_stochastic() {
            write(&value_symbol(model).label(), model.transfer.at(model.argument()), OUTPUT, [function[0], 2.0]);
        }
        if let Some(output) = model.output {
            write("𝑜", output, OUTPUT, [function[0], 1.0]);
        }
    }
}

pub fn react(model: &Neuron, gesture: &Gesture, offset: Offset) -> Option<Reaction> {
    let held = gesture.trail.and(gesture.held)?;
    let share = track(held.kind, gesture.frame.x.span()).share(gesture.at[0]).clamp(0.0, 1.0);
    let value = round_to(REACH * (2.0 * share - 1.0), 1);
    Some(match held.kind {
        INPUT => model.with_input(held.index / STRIDE, held.index % STRIDE, value),
        WEIGHT => model.adjusted(|unit| unit.weights[held.index] = value),
        _ => model.adjusted(|unit| unit.threshold = offset.convert(value) + 0.0),
    })
}
