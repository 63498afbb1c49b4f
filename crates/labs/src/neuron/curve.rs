//! The transfer function with its derivative and operating point, above the terms of the sum laid head to tail.

use chalknet_core::{
    Text,
    board::{Gesture, Key, Moment, Reaction, View},
    kernel::Transfer,
    number::LARGEST,
    random::round_to,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, between},
    settings::Offset,
    text,
    trace::Symbol,
};

use super::{
    diagram::has_free_inputs,
    model::Neuron,
    parameters::{breaks, derivative},
    scales,
    settings::Function,
    views::Progress,
    working::{DERIVATIVE, OUTPUT, argument_symbol, value_symbol},
};
use crate::plane::draw_probe;

const TANGENT: Ink = Ink::Gold;
const POINT: &str = "point";
const LEVEL: &str = "level";
const MOST_ROWS_DOTTED: usize = 100;
const SAMPLES: usize = 120;

pub fn view(model: &Neuron) -> View {
    let legend = match model.settings.is_stochastic() {
        true => vec![
            Key::new(Key::SOLID, OUTPUT, text!("probability", "概率")),
            Key::new(Shape::Diamond.glyph(), OUTPUT, text!("frequency", "频率")),
        ],
        false => vec![
            Key::new(Key::SOLID, OUTPUT, Text::neutral("f")),
            Key::new(Key::DASHED, DERIVATIVE, Text::neutral("f′")),
            Key::new(Key::SOLID, TANGENT, text!("tangent", "切线")),
        ],
    };
    let hint = text!("The arrows add up to net.", "各箭头首尾相接，其和为净输入。");
    View { id: "curve", title: text!("Function", "转移函数"), hint, legend, row: 1, height: 1, ..View::default() }
}

/// How far from 0 the function has all but finished bending.
fn bend(transfer: Transfer) -> f64 {
    match transfer {
        Transfer::Logistic { steepness } | Transfer::Bipolar { steepness } | Transfer::Sigmoid { d: steepness, .. } => {
            5.0 / steepness
        }
        Transfer::Tanh { steepness } => 2.5 / steepness,
        Transfer::Gaussian { width } => 3.0 * width,
        Transfer::Stochastic { temperature } => 5.0 * temperature,
        _ => 1.5 * breaks(transfer).iter().fold(1.0, |reach, at| at.abs().max(reach)),
    }
}

/// The smooth pieces of a function across `x`, sampled more finely where it bends.
fn pieces(transfer: Transfer, x: Range, function: fn(Transfer, f64) -> f64) -> Vec<Vec<Point>> {
    let inner = breaks(transfer).into_iter().filter(|at| x.contains(*at));
    let ends: Vec<f64> = [x.low()].into_iter().chain(inner).chain([x.high()]).collect();
    let fine = Range::new(-2.0 * bend(transfer), 2.0 * bend(transfer));
    let piece = |ends: &[f64]| {
        let whole = Range::new(ends[0], ends[1]).padded(-1e-9);
        let spread = |range: Range| (0..=SAMPLES).map(move |at| range.at(at as f64 / SAMPLES as f64));
        let mut nets: Vec<f64> = spread(whole).chain(spread(fine).filter(|net| whole.contains(*net))).collect();
        nets.sort_by(f64::total_cmp);
        nets.into_iter().map(|net| [net, function(transfer, net)]).collect()
    };
    ends.windows(2).map(piece).collect()
}

fn row_nets(model: &Neuron) -> Vec<f64> {
    let is_dotted = !model.settings.is_in_time() && model.data.rows() <= MOST_ROWS_DOTTED;
    model.data.inputs.rows().filter(|_| is_dotted).map(|row| model.net_of(row)).collect()
}

pub fn scene(model: &Neuron, moment: &Moment) -> Scene {
    let (transfer, nets) = (model.transfer, row_nets(model));
    let probe = moment.probe.map(|input| model.net_of(input));
    let (reach, stops) = (bend(transfer).clamp(1.0, 10.0), sum_stops(model, moment));
    let x = Range::around(
        [-reach, reach, model.argument()].into_iter().chain(nets.clone()).chain(stops.clone()).chain(probe),
    );
    let held = moment.held.map(|held| scales::within(held, moment.size));
    let x = held.as_ref().map_or(x.padded(0.08), |held| held.x);

    let runners: Vec<(usize, &Neuron)> = [(0, model)].into_iter().chain(moment.rivals()).collect();
    let mut lines = Vec::new();
    for (lane, runner) in runners.iter().rev() {
        let (ink, has_slope) = (Ink::lane(*lane), !runner.settings.is_stochastic());
        let slope = if *lane > 0 { Stroke::new(ink, 1.2) } else { Stroke::new(DERIVATIVE, 1.8) }.dashed();
        let slopes = pieces(runner.transfer, x, Transfer::slope_at).into_iter().filter(|_| has_slope);
        lines.extend(slopes.map(|piece| (piece, slope)));
        lines.extend(pieces(runner.transfer, x, Transfer::at).into_iter().map(|piece| (piece, Stroke::new(ink, 2.4))));
    }
    let heights = lines.iter().flat_map(|(piece, _)| piece).map(|[_, height]| *height);
    let y = Range::around(heights.chain(transfer.bounds()).chain([0.0])).padded(0.12);
    let band = (19.0 * stops.len() as f64 / moment.size[1]).min(0.42);
    let whole = Range::new(y.at(-1.1 * band / (1.0 - band)), y.at(1.1));
    let names = [argument_symbol(model).label(), value_symbol(model).label()];
    let mut scene = Scene::new(held.unwrap_or(scales::plot(x, whole)));
    scales::draw(&mut scene, moment.size, band, names);

    lines.into_iter().for_each(|(piece, stroke)| scene.path(piece, stroke));
    if let Transfer::Step { low, high, at_zero } = transfer {
        scene.markers([[0.0, if at_zero == high { low } else { high }]], Marker::hollow(Shape::Circle, OUTPUT, 3.5));
    }
    let dots = nets.iter().map(|net| [*net, transfer.at(*net)]).filter(|_| model.tallies.is_empty());
    scene.markers(dots, Marker::solid(Shape::Circle, OUTPUT, 3.5));
    for (lane, runner) in runners {
        let tallied = nets.iter().zip(&runner.tallies).filter(|(_, tally)| tally.trials > 0.0);
        let frequencies = tallied.map(|(net, tally)| [*net, tally.fired / tally.trials]);
        scene.markers(frequencies, Marker::solid(Shape::Diamond, Ink::lane(lane), 5.0));
    }
    draw_levels(&mut scene, model);
    if !moment.racing {
        let tip = draw_sum(&mut scene, model, moment, &stops, band);
        if Progress::of(model, moment).has_output {
            draw_operating_point(&mut scene, model, moment, tip);
        }
    }
    if let Some(at) = probe.map(|net| [net, transfer.at(net)]) {
        draw_probe(&mut scene, at, moment.conventions.show(at[1]));
    }
    scene.frame = moment.frame(scales::around(&scene.frame, moment.size));
    scene
}

/// Where the sum stands at first, after each term, and after the threshold.
fn sum_stops(model: &Neuron, moment: &Moment) -> Vec<f64> {
    let stops = model.sums.iter().copied().chain([model.net]);
    // Terms that are yet to be added still hold the last row's sums, which would shift the frame.
    let whole = (0..model.terms()).scan(0.0, |sum, term| {
        *sum += model.term(term);
        Some(*sum)
    });
    match moment.phase {
        None => stops.collect(),
        Some(_) => [0.0].into_iter().chain(whole).chain([model.net_of(&model.arriving)]).collect(),
    }
}

/// Fills the lowest `band` of the frame, and returns the tip of the last arrow.
fn draw_sum(scene: &mut Scene, model: &Neuron, moment: &Moment, stops: &[f64], band: f64) -> Point {
    let (progress, Frame { x, y, .. }) = (Progress::of(model, moment), scene.frame.clone());
    scene.region(
        [[x.low(), y.low()], [x.high(), y.low()], [x.high(), y.at(band)], [x.low(), y.at(band)]],
        Ink::Muted,
        0.08,
    );
    let level = |term: usize| y.at(band * (term as f64 + 0.6) / (stops.len() as f64 - 0.8));
    let mut tip = [0.0, level(0)];
    for term in 0..progress.terms {
        let (from, to) = ([stops[term], level(term)], [stops[term + 1], level(term)]);
        let (ink, ease) =
            (Ink::of_sign(to[0] - from[0]), if progress.newest == Some(term) { moment.ease } else { 1.0 });
        scene.path([tip, from], Stroke::new(Ink::Muted, 1.0));
        tip = between(from, to, ease);
        scene.arrow(from, tip, Stroke::new(ink, 2.2));
        let name = match moment.conventions.offset {
            Offset::Threshold if term == model.terms() => "−𝑇".to_owned(),
            Offset::Bias if term == model.terms() => "𝑏".to_owned(),
            _ if model.inputs_of(term).len() > 1 => "⋯".to_owned(),
            _ => ["w", "x"].map(|name| Symbol::new(name).at(term).label()).concat(),
        };
        let text = format!("{name} = {}", moment.conventions.show(to[0] - from[0]));
        let is_left = x.share(from[0].max(to[0])) > 0.72;
        let (end, side) = if is_left { (from[0].min(to[0]), -1.0) } else { (from[0].max(to[0]), 1.0) };
        scene.annotate([end, level(term)], text, ink, [side, 0.0]);
    }
    tip
}

fn draw_operating_point(scene: &mut Scene, model: &Neuron, moment: &Moment, tip: Point) {
    let at = [model.argument(), model.transfer.at(model.argument())];
    let (x, guide) = (scene.frame.x, Stroke::new(Ink::Muted, 1.0).dashed());
    scene.path([if at[0] == model.net { tip } else { [at[0], 0.0] }, at, [x.low(), at[1]]], guide);
    if let Some(slope) = derivative(model.transfer, at[0]).filter(|_| !model.settings.is_stochastic()) {
        let run = (0.13 * x.span()).min(0.25 * scene.frame.y.span() / slope.abs());
        scene.path([-run, run].map(|by| [at[0] + by, at[1] + slope * by]), Stroke::new(TANGENT, 2.2));
        scene.markers([[at[0], slope]], Marker::solid(Shape::Square, DERIVATIVE, 4.0));
    }
    scene.markers([at], Marker::hollow(Shape::Circle, OUTPUT, 6.0));
    let text = format!("{} = {}", value_symbol(model).label(), moment.conventions.show(at[1]));
    scene.label(at, text, OUTPUT, [1.0, if model.transfer.slope_at(at[0]) > 0.0 { -0.5 } else { 0.5 }]);
    if has_free_inputs(model) {
        scene.handle(at, POINT, model.row);
    }
}

/// The levels that are the function's own parameters, each with a handle.
fn draw_levels(scene: &mut Scene, model: &Neuron) {
    let ([a, b], x) = (model.parameters.sigmoid, scene.frame.x);
    let levels = match model.settings.activation {
        Function::Sigmoid => [(a, "𝑎"), (a + b, "𝑎 + 𝑏")],
        _ if model.settings.has_levels() => model.parameters.levels.map(|level| (level, "")),
        _ => return,
    };
    for (end, (level, name)) in levels.into_iter().enumerate() {
        let at = [x.at([0.08, 0.95][end]), level];
        scene.path([[x.low(), level], [x.high(), level]], Stroke::new(OUTPUT, 1.0).dashed().faded(0.4));
        scene.markers([at], Marker::hollow(Shape::Square, OUTPUT, 4.5));
        scene.annotate(at, name.to_owned(), OUTPUT, [0.0, [1.0, -1.0][end]]);
        scene.handle(at, LEVEL, end);
    }
}

pub fn react(model: &Neuron, gesture: &Gesture) -> Option<Reaction> {
    let (held, [net, level]) = (gesture.trail.and(gesture.held)?, gesture.frame.snap(gesture.at));
    if held.kind == POINT {
        // The input with the most say moves, so that net comes to the pointer.
        let (weights, row) = (&model.parameters.weights, model.data.inputs.row(held.index));
        let input = (0..row.len()).max_by(|a, b| weights[*a].abs().total_cmp(&weights[*b].abs()))?;
        let value = round_to(row[input] + (net - model.net_of(row)) / weights[input], 2);
        return (value.abs() <= LARGEST).then(|| model.with_input(held.index, input, value));
    }
    let [a, b] = model.parameters.sigmoid;
    let mut levels = if model.settings.has_levels() { model.parameters.levels } else { [a, a + b] };
    levels[held.index] = level;
    if model.settings.has_levels() {
        return (levels[0] < levels[1]).then(|| model.adjusted(|unit| unit.levels = levels));
    }
    Some(model.adjusted(|unit| unit.sigmoid = [levels[0], round_to(levels[1] - levels[0], 9)]))
}
