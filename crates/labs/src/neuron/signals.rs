//! The unit in time: a lane for each input, to draw on, then the net input or potential, then the output.

use chalknet_core::{
    board::{Button, Gesture, Key, Moment, Reaction, View},
    data::Data,
    number::show,
    random::round_to,
    scene::{Frame, Ink, Marker, Place, Point, Range, Scene, Shape, Stroke},
    text,
    trace::Symbol,
};

use super::{
    model::{MOST_SINGLE_TERMS, Neuron, Tick},
    settings::Timing,
    working::{OUTPUT, POTENTIAL},
};

const DELAY: &str = "delay";
const TIME_CONSTANT: Ink = Ink::Indigo;
/// The room at the left, right and bottom, and above each lane.
const MARGINS: [f64; 4] = [62.0, 12.0, 24.0, 22.0];
/// Longer lines are thinned to about this many points.
const MOST_POINTS: usize = 1200;

pub fn view(model: &Neuron) -> View {
    let (legend, hint) = match model.settings.timing {
        Timing::Leaky => (
            vec![
                Key::new(Key::SOLID, POTENTIAL, text!("potential", "膜电位")),
                Key::new(Key::SOLID, Ink::Muted, text!("net", "净输入")),
            ],
            text!("Draw on an input.", "可在输入上绘制信号。"),
        ),
        _ => (
            vec![Key::new("■", Ink::Sky, text!("as it arrives", "到达时的信号"))],
            text!("Draw on an input, or drag its delay.", "可绘制输入信号，或拖动时延。"),
        ),
    };
    let tools = vec![Button::new("draw", text!("Draw", "绘制")), Button::erase()];
    let title = text!("Signals", "波形");
    View { id: "signals", title, hint, legend, tools, height: 1, is_drawn_on: true, ..View::default() }
}

impl Neuron {
    /// The delayed unit counts time in ticks.
    pub fn tick_length(&self) -> f64 {
        if self.settings.timing == Timing::Leaky { self.settings.tick } else { 1.0 }
    }

    fn lanes_drawn_on(&self) -> usize {
        self.arriving.len().min(MOST_SINGLE_TERMS)
    }
}

/// A strip of the picture, in which a point is a number of ticks and a value.
#[derive(Clone, Copy)]
struct Lane {
    across: Range,
    up: Range,
    ticks: f64,
    values: Range,
}

impl Lane {
    /// Counted from the top. The one after the inputs is twice as high.
    fn new(model: &Neuron, [width, height]: [f64; 2], index: usize, values: Range) -> Self {
        let (inputs, [left, right, bottom, gap]) = (model.lanes_drawn_on(), MARGINS);
        let unit = (height - bottom) / (inputs + 3) as f64;
        let edge = |index: usize| height - unit * (index + usize::from(index > inputs)) as f64;
        let up = Range::new(edge(index + 1), edge(index) - gap.min(0.4 * unit));
        Self { across: Range::new(left, width - right), up, ticks: model.data.rows() as f64 + 1.0, values }
    }

    fn of_input(model: &Neuron, size: [f64; 2], input: usize) -> Self {
        let values = Range::around(model.data.inputs.rows().map(|row| row[input]).chain([0.0, 1.0]));
        Self::new(model, size, input, Range::new(values.low().floor(), values.high().ceil()))
    }

    fn place(self, [tick, value]: Point) -> Point {
        [self.across.at(tick / self.ticks), self.up.at(self.values.share(value))]
    }

    fn rule(self, scene: &mut Scene, name: String, ink: Ink) {
        scene.centred([15.0, self.up.at(0.5)], name, ink, 17.0);
        for value in self.values.round_values((self.up.span() / 40.0) as usize + 1) {
            let ends = [0.0, self.ticks].map(|tick| self.place([tick, value]));
            scene.path(ends, Stroke::new(Ink::Muted, 1.0).faded(if value == 0.0 { 0.5 } else { 0.14 }));
            scene.words(ends[0], &show(value, 2), Ink::Muted, 12.0, Place::Only([-1.0, 0.0]));
        }
    }

    /// Firm up to the tick `now`, and faint beyond it.
    fn draw(self, scene: &mut Scene, points: &[Point], now: f64, stroke: Stroke) {
        let done = points.partition_point(|[tick, _]| *tick <= now);
        for (part, stroke) in [(&points[done.saturating_sub(1)..], stroke.faded(0.35)), (&points[..done], stroke)] {
            scene.path(thinned(part, points.len()).into_iter().map(|point| self.place(point)), stroke);
        }
    }
}

/// Keeps the lowest and highest of each few points, so that no pulse is lost.
fn thinned(points: &[Point], whole: usize) -> Vec<Point> {
    if whole <= MOST_POINTS {
        return points.to_vec();
    }
    let extremes = |few: &[Point]| {
        let heights = || few.iter().map(|[_, value]| *value);
        [heights().fold(f64::MAX, f64::min), heights().fold(f64::MIN, f64::max)].map(|value| [few[0][0], value])
    };
    points.chunks(2 * whole / MOST_POINTS).flat_map(extremes).collect()
}

/// Each value held for one tick, from the tick `first` on.
fn stairs(values: impl Iterator<Item = f64>, first: usize) -> Vec<Point> {
    (first..).zip(values).flat_map(|(tick, value)| [[tick as f64, value], [tick as f64 + 1.0, value]]).collect()
}

pub fn scene(model: &Neuron, moment: &Moment) -> Scene {
    let mut scene = Scene::new(Frame::pixels(moment.size));
    let (inputs, now) = (model.lanes_drawn_on(), model.history.len() as f64);
    (0..inputs).for_each(|input| draw_input(&mut scene, model, moment, input));

    let runners = [(0, model)].into_iter().chain(moment.rivals::<Neuron>());
    let runs: Vec<_> = runners.map(|(lane, runner)| (lane, runner, runner.forecast())).collect();
    let range = |values: fn(&Tick) -> [f64; 2]| {
        Range::around(runs.iter().flat_map(|(.., ticks)| ticks).flat_map(values).chain([0.0]))
    };
    let middle = Lane::new(model, moment.size, inputs, range(|tick| [tick.net, tick.from]).padded(0.04));
    let bounds = model.transfer.bounds();
    let outputs = range(|tick| [tick.output; 2]);
    let is_silent = runs.iter().all(|(.., ticks)| ticks.iter().all(|tick| tick.output == 0.0));
    let outputs = Range::around([outputs.low(), outputs.high()].into_iter().filter(|_| !is_silent).chain(bounds));
    let last = Lane::new(model, moment.size, inputs + 1, outputs);
    let is_leaky = model.settings.timing == Timing::Leaky;
    middle.rule(&mut scene, if is_leaky { "𝑢" } else { "net" }.into(), if is_leaky { POTENTIAL } else { Ink::Text });
    last.rule(&mut scene, "𝑜".into(), OUTPUT);
    draw_time(&mut scene, model, moment, last, now);

    middle.draw(&mut scene, &stairs(runs[0].2.iter().map(|tick| tick.net), 0), now, Stroke::new(Ink::Muted, 1.6));
    for (lane, runner, ticks) in runs.iter().rev() {
        last.draw(
            &mut scene,
            &stairs(ticks.iter().map(|tick| tick.output), 1),
            now,
            Stroke::new(Ink::lane(*lane), 2.2),
        );
        if is_leaky {
            middle.draw(&mut scene, &potentials(runner, ticks), now, Stroke::new(Ink::lane(*lane), 2.4));
        }
    }
    if is_leaky {
        draw_time_constant(&mut scene, model, middle, &runs[0].2);
    }
    scene
}

fn draw_input(scene: &mut Scene, model: &Neuron, moment: &Moment, input: usize) {
    let (lane, rows) = (Lane::of_input(model, moment.size, input), model.data.rows());
    lane.rule(scene, Symbol::new("x").at(input).label(), Ink::Text);
    if model.settings.timing == Timing::Delayed {
        let late = stairs((0..rows).map(|row| model.arrival(row, input)), 0);
        let outline = [[0.0; 2]].into_iter().chain(thinned(&late, late.len())).chain([[rows as f64, 0.0]]);
        scene.region(outline.map(|point| lane.place(point)), Ink::Sky, 0.45);
        let delay = model.parameters.delays[input];
        let [from, knob] = [0.0, delay.min(lane.ticks)].map(|tick| [lane.place([tick, 0.0])[0], lane.up.high() + 11.0]);
        scene.path([from, knob], Stroke::new(Ink::Sky, 3.0));
        scene.markers([knob], Marker::hollow(Shape::Circle, Ink::Sky, 5.0));
        scene.annotate(knob, format!("{} = {delay}", Symbol::new("τ").at(input).label()), Ink::Text, [1.0, 0.0]);
        scene.handle(knob, DELAY, input);
    }
    let signal = stairs(model.data.inputs.rows().map(|row| row[input]), 0);
    lane.draw(scene, &signal, lane.ticks, Stroke::new(Ink::Text, 1.8));
}

fn draw_time(scene: &mut Scene, model: &Neuron, moment: &Moment, lane: Lane, now: f64) {
    let upright = |tick: f64| [lane.up.low(), moment.size[1] - 4.0].map(|y| [lane.place([tick, 0.0])[0], y]);
    let times = Range::new(0.0, lane.ticks * model.tick_length());
    let gaps = ((lane.across.span() / 45.0) as usize).clamp(1, lane.ticks as usize);
    for time in times.round_values(gaps) {
        let ends = upright(time / model.tick_length());
        scene.path(ends, Stroke::new(Ink::Muted, 1.0).faded(0.14));
        scene.words([ends[0][0], ends[0][1] - 3.0], &show(time, 3), Ink::Muted, 12.0, Place::Only([0.0, -1.0]));
    }
    scene.centred([15.0, 11.0], "𝑡".into(), Ink::Muted, 17.0);
    scene.path(upright(now), Stroke::new(Ink::Text, 1.0).faded(0.6));
}

/// The potential within the ticks too, so that it stays a true curve when τ is shorter than a tick.
fn potentials(model: &Neuron, ticks: &[Tick]) -> Vec<Point> {
    let parts = (MOST_POINTS / 2 / ticks.len()).max(1);
    let within = |(at, tick): (usize, &Tick)| {
        let Tick { from, net, .. } = *tick;
        let shares = (usize::from(at > 0)..=parts).map(move |part| part as f64 / parts as f64);
        shares.map(move |share| [at as f64 + share, model.relax(from, net, share * model.settings.tick)])
    };
    ticks.iter().enumerate().flat_map(within).collect()
}

/// At the first large jump of net, the tangent to u meets net after τ, and u itself has then gone 63% of the way.
fn draw_time_constant(scene: &mut Scene, model: &Neuron, lane: Lane, ticks: &[Tick]) {
    let gap = |tick: &Tick| (tick.net - tick.from).abs();
    let widest = ticks.iter().map(gap).fold(0.0, f64::max);
    let Some(first) = ticks.iter().position(|tick| gap(tick) > 0.7 * widest) else { return };
    let (Tick { net, from, .. }, tau) = (ticks[first], model.settings.time_constant);
    let (begin, end) = (first as f64, first as f64 + tau / model.settings.tick);
    if end > lane.ticks {
        return;
    }
    let stroke = Stroke::new(TIME_CONSTANT, 1.3);
    scene.path([[begin, from], [end, net], [end, from]].map(|point| lane.place(point)), stroke.dashed());
    scene.path([[begin, from], [end, from]].map(|point| lane.place(point)), Stroke::new(TIME_CONSTANT, 3.0));
    let away = (net - from).signum();
    // A centred label is never left out, and this side of the bar is clear of the curve.
    let [across, up] = lane.place([begin.midpoint(end), from]);
    let across = across.max(lane.across.low() + 28.0).min(lane.across.high() - 22.0);
    scene.centred([across, up - 11.0 * away], format!("𝜏 = {}", show(tau, 3)), TIME_CONSTANT, 15.0);
    if ticks.get(first..end.ceil() as usize).is_some_and(|held| held.iter().all(|tick| tick.net == net)) {
        let reached = lane.place([end, model.relax(from, net, tau)]);
        scene.markers([reached], Marker::solid(Shape::Circle, TIME_CONSTANT, 4.5));
        scene.annotate(reached, "63%".into(), TIME_CONSTANT, [1.0, -0.6 * away]);
    }
}

pub fn react(model: &Neuron, gesture: &Gesture) -> Option<Reaction> {
    let size = [gesture.frame.x.span(), gesture.frame.y.span()];
    let lane_of = |input| Lane::of_input(model, size, input);
    let tick = |lane: Lane, at: Point| lane.across.share(at[0]) * lane.ticks;
    if let Some(held) = gesture.held {
        let delay = tick(lane_of(held.index), gesture.at).clamp(0.0, model.data.rows() as f64).round();
        return gesture.trail.map(|_| model.adjusted(|unit| unit.delays[held.index] = delay + 0.0));
    }
    // A stroke stays in the lane where it began.
    let [first, last] = gesture.trail.unwrap_or([gesture.at; 2]);
    let input = (0..model.lanes_drawn_on()).find(|input| lane_of(*input).up.padded(0.15).contains(first[1]))?;
    let lane = lane_of(input);
    let [from, to] = [last, gesture.at].map(|at| (tick(lane, at) as usize).min(model.data.rows() - 1));
    let mut data = Data::clone(&model.data);
    for row in from.min(to)..=from.max(to) {
        let share = if from == to { 1.0 } else { row.abs_diff(from) as f64 / to.abs_diff(from) as f64 };
        let height = lane.up.share(last[1] + (gesture.at[1] - last[1]) * share).clamp(0.0, 1.0);
        let value = if gesture.tool == Button::ERASE { 0.0 } else { round_to(lane.values.at(height), 1) };
        data.inputs.row_mut(row)[input] = value;
    }
    Some(model.with_data(data))
}
