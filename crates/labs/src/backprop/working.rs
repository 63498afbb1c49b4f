//! The worked calculation, written from the numbers that the step used. Vectors begin with the constant input and
//! the threshold, so no term is left unseen.

use chalknet_core::{
    data::Data,
    kernel::Block,
    settings::{Choice, Offset},
    text,
    trace::{Expr, Page, Symbol},
};

use super::{
    model::Backprop,
    names::{MOST_UNITS_SHOWN, Names, SIGNAL},
    network::{CHUNK, Layer, Signals, Weights},
    pass::Pass,
    samples::Samples,
    settings::Gradient,
    survey::squared_error,
};
use crate::plane::sample_heading;

/// One unit's column of `weights`, with the threshold or bias first.
pub fn column(layer: &Layer, weights: &Weights, unit: usize, offset: Offset) -> Vec<f64> {
    let incoming: Vec<f64> = (0..layer.inputs).map(|input| weights.row(input)[unit]).collect();
    offset.weights(-weights.row(layer.inputs)[unit], &incoming)
}

/// Which row of the batch is shown.
pub fn shown_slot(pass: &Pass, batch_row: usize) -> usize {
    batch_row.min(pass.count).saturating_sub(1)
}

fn layer_inputs<'a>(inputs: &'a Block, signals: &'a [Signals], layer: usize, slot: usize) -> &'a [f64] {
    layer.checked_sub(1).map_or(inputs, |below| &signals[below].outputs).row(slot)
}

fn write_input(page: &mut Page, samples: &Samples, raw: &[f64], loaded: &[f64]) {
    for (at, scale) in (0..raw.len().min(MOST_UNITS_SHOWN)).filter_map(|at| Some((at, samples.scale.as_ref()?))) {
        let [centre, spread] = [("m", &scale.centres), ("s", &scale.spreads)]
            .map(|(name, values)| Symbol::new(name).at(at).is(values[at]));
        page.equation(Symbol::new("x").at(at), (Symbol::new("raw").at(at).is(raw[at]) - centre) / spread, loaded[at]);
    }
}

fn write_layer(page: &mut Page, layers: &[Layer], index: usize, inputs: &[f64], signals: &Signals, slot: usize) {
    let (layer, names, offset) = (&layers[index], Names::of(layers, index), page.conventions.offset);
    if layers.iter().any(|other| other.transfer != layer.transfer) {
        page.remark(text!("In this layer, f is ", "本层的 f：").then(&layer.transfer.label()).then(&text!(".", "。")));
    }
    let inputs = offset.inputs(inputs);
    page.given(names.inputs(), inputs.clone());
    for unit in names.shown_units(page.conventions) {
        let (net, output) = (signals.nets.row(slot)[unit], signals.outputs.row(slot)[unit]);
        let weights = names.weights().at(unit).is(column(layer, &layer.weights, unit, offset));
        page.equation(names.net(unit), weights.dot(names.inputs().is(inputs.clone())), net);
        page.equation(names.output(unit), names.net(unit).is(net).through(layer.transfer.transfer()), output);
    }
}

pub fn introduction(page: &mut Page, model: &Backprop) {
    page.title("start", text!("Starting weights", "初始权值"));
    let (layers, offset) = (&model.layers, page.conventions.offset);
    for (index, layer) in layers.iter().enumerate() {
        let names = Names::of(layers, index);
        for unit in names.shown_units(page.conventions) {
            page.given(names.weights().at(unit), column(layer, &layer.weights, unit, offset));
        }
    }
    page.remark(offset.remark());
    let (first, last) = (layers[0].transfer, model.output_layer().transfer);
    for index in [0, layers.len() - 1].into_iter().take(if first == last { 1 } else { 2 }) {
        if first != last {
            page.remark(Names::of(layers, index).title().then(&text!(":", "：")));
        }
        page.rule(
            Expr::from(Symbol::new("x")).within("f"),
            layers[index].transfer.transfer().formula(Symbol::new("x").into()),
        );
    }
    page.given(Symbol::new("η"), model.settings.rate);
}

pub fn forward(page: &mut Page, layers: &[Layer], pass: &Pass, data: &Data, samples: &Samples, layer: usize) {
    let (names, slot) = (Names::of(layers, layer), shown_slot(pass, page.conventions.batch_row));
    page.title("forward", names.title().then(&text!(": nets and outputs", "：净输入与输出")));
    page.phase.mark.layer = layer;
    let row = pass.rows[slot];
    if layer == 0 {
        let (number, place, batch) = (row + 1, slot + 1, pass.batch);
        page.remark(match batch {
            1 => text!("Sample {number}.", "第 {number} 个样本。"),
            _ => text!(
                "Sample {number}, which is row {place} of this batch of {batch}.",
                "第 {number} 个样本（本批 {batch} 个中的第 {place} 个）。"
            ),
        });
        page.index_cell(sample_heading(), row);
        write_input(page, samples, data.inputs.row(row), pass.inputs.row(slot));
    }
    write_layer(
        page,
        layers,
        layer,
        layer_inputs(&pass.inputs, &pass.signals, layer, slot),
        &pass.signals[layer],
        slot,
    );
    if names.is_output() {
        let (targets, outputs) = (data.targets.row(row), pass.signals[layer].outputs.row(slot));
        let square = |target: Expr, output: Expr| (target - output).squared();
        let terms =
            (0..targets.len()).map(|unit| square(target(unit).is(targets[unit]), names.output(unit).is(outputs[unit])));
        let general = square(Symbol::new("d").sub("k").into(), Symbol::new("o").sub("k").ink(SIGNAL).into());
        let error = squared_error(targets, outputs);
        page.equation(Symbol::new("E").sub("p"), Expr::Half * Expr::sum("k", general, terms), error);
        for unit in names.shown_units(page.conventions) {
            page.cell(target(unit), targets[unit]);
            page.cell(names.output(unit), outputs[unit]);
        }
        page.cell(Symbol::new("E").sub("p"), error);
    }
}

fn target(unit: usize) -> Symbol {
    Symbol::new("d").at(unit)
}

fn slope(names: Names, unit: usize) -> Expr {
    Expr::from(names.net(unit)).within("f′")
}

pub fn derivatives(page: &mut Page, layers: &[Layer], pass: &Pass) {
    page.title("derivatives", text!("Derivatives", "激活函数的导数"));
    let slot = shown_slot(pass, page.conventions.batch_row);
    for (index, layer) in layers.iter().enumerate() {
        let names = Names::of(layers, index);
        for unit in names.shown_units(page.conventions) {
            let output = names.output(unit).is(pass.signals[index].outputs.row(slot)[unit]);
            page.equation(
                slope(names, unit),
                layer
                    .transfer
                    .transfer()
                    .derivative_formula(names.net(unit).is(pass.signals[index].nets.row(slot)[unit]), output),
                pass.lessons[index].slopes.row(slot)[unit],
            );
        }
    }
}

pub fn output_deltas(page: &mut Page, layers: &[Layer], pass: &Pass, data: &Data) {
    let (layer, slot) = (layers.len() - 1, shown_slot(pass, page.conventions.batch_row));
    let (names, lesson) = (Names::of(layers, layer), &pass.lessons[layer]);
    delta_title(page, names, layer);
    for unit in names.shown_units(page.conventions) {
        let miss = target(unit).is(data.targets.row(pass.rows[slot])[unit])
            - names.output(unit).is(pass.signals[layer].outputs.row(slot)[unit]);
        let delta = lesson.deltas.row(slot)[unit];
        page.equation(names.delta().at(unit), miss * slope(names, unit).is(lesson.slopes.row(slot)[unit]), delta);
        page.cell(names.delta().at(unit), delta);
    }
}

pub fn hidden_deltas(page: &mut Page, layers: &[Layer], pass: &Pass, layer: usize) {
    let (names, above, slot) =
        (Names::of(layers, layer), Names::of(layers, layer + 1), shown_slot(pass, page.conventions.batch_row));
    delta_title(page, names, layer);
    for unit in names.shown_units(page.conventions) {
        let links = pass.lessons[layer + 1].deltas.row(slot).iter().zip(layers[layer + 1].weights.row(unit));
        let terms = links
            .enumerate()
            .map(|(k, (delta, weight))| above.delta().at(k).is(*delta) * above.weight().at(unit).at(k).is(*weight));
        let gathered = Expr::sum("k", Expr::from(above.delta().sub("k")) * above.weight().at(unit).sub("k"), terms);
        let lesson = &pass.lessons[layer];
        page.equation(
            names.delta().at(unit),
            gathered * slope(names, unit).is(lesson.slopes.row(slot)[unit]),
            lesson.deltas.row(slot)[unit],
        );
    }
}

fn delta_title(page: &mut Page, names: Names, layer: usize) {
    let delta = names.delta().plain();
    page.title("delta", names.title().then(&text!(": error signals {delta}", "：误差信号 {delta}")));
    page.phase.mark.layer = layer;
}

pub fn changes(page: &mut Page, model: &Backprop, index: usize) {
    let (layer, pass, settings, offset) = (&model.layers[index], &model.pass, &model.settings, page.conventions.offset);
    let (names, lesson) = (Names::of(&model.layers, index), &pass.lessons[index]);
    let name = names.weights().change().plain();
    page.title("change", text!("Weight changes {name}", "权值调整量 {name}"));
    page.phase.mark.layer = index;
    for unit in names.shown_units(page.conventions) {
        let term = |slot| {
            let inputs = offset.inputs(layer_inputs(&pass.inputs, &pass.signals, index, slot));
            names.delta().at(unit).is(lesson.deltas.row(slot)[unit]) * names.inputs().is(inputs)
        };
        let mut descent = Expr::sum("p", term(0), (0..pass.count).map(term));
        if let Some(rest) = model.rest.as_ref().filter(|_| pass.batch > CHUNK) {
            descent = descent + Symbol::vector("R").at(unit).is(column(layer, &rest.descents[index], unit, offset));
        }
        let mut rate = Symbol::new("η").is(settings.rate);
        if settings.gradient == Gradient::Mean && pass.batch > 1 {
            rate = rate / Symbol::new("P").is(pass.batch as f64);
        }
        let change = names.weights().at(unit).change();
        let mut formula = rate * descent;
        if settings.momentum > 0.0 {
            let previous = Expr::from(change.clone()).before().is(column(layer, &lesson.previous, unit, offset));
            formula = formula + Symbol::new("α").is(settings.momentum) * previous;
        }
        page.equation(change, formula, column(layer, &lesson.changes, unit, offset));
    }
    if pass.batch > CHUNK {
        page.remark(text!(
            "Σ covers the batch’s first {CHUNK} rows, and R is the same sum over the rest.",
            "Σ 是对本批前 {CHUNK} 个样本求和，R 是其余样本的同样的和。"
        ));
    }
}

pub fn new_weights(page: &mut Page, model: &Backprop, index: usize) {
    let (layer, lesson, offset) = (&model.layers[index], &model.pass.lessons[index], page.conventions.offset);
    let names = Names::of(&model.layers, index);
    let name = names.weights().plain();
    page.title("update", text!("New weights {name}", "新权值 {name}"));
    page.phase.mark.layer = index;
    for unit in names.shown_units(page.conventions) {
        let [old, change, new] =
            [&lesson.previous, &lesson.changes, &layer.weights].map(|weights| column(layer, weights, unit, offset));
        let weights = names.weights().at(unit);
        page.equation(
            weights.clone().prime(),
            weights.clone().is(old) + weights.clone().change().is(change),
            new.clone(),
        );
        page.cell(weights, new);
    }
}

pub fn probe(page: &mut Page, model: &Backprop, raw: &[f64], loaded: &Block, signals: &[Signals]) {
    write_input(page, &model.samples, raw, loaded.row(0));
    for layer in 0..model.layers.len() {
        write_layer(page, &model.layers, layer, layer_inputs(loaded, signals, layer, 0), &signals[layer], 0);
    }
}
