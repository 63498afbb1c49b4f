//! The start, and the signal's way from the inputs to the error.

use chalknet_core::{
    kernel::Block,
    settings::Choice,
    text,
    trace::{Expr, Page, Symbol},
};

use super::{column, shown_slot, target};
use crate::{
    backprop::{
        activation::Activation,
        model::Backprop,
        names::{MOST_UNITS_SHOWN, Names, SIGNAL},
        network::{Layer, Signals},
        samples::Samples,
        settings::Method,
    },
    plane::sample_heading,
};

fn write_input(page: &mut Page, samples: &Samples, raw: &[f64], loaded: &[f64]) {
    let is_derived = !samples.features.is_empty();
    if !is_derived && samples.scale.is_none() {
        return;
    }
    let shown = if is_derived { loaded.len() } else { loaded.len().min(MOST_UNITS_SHOWN) };
    for (at, &result) in loaded.iter().enumerate().take(shown) {
        let input = samples
            .features
            .get(at)
            .map_or_else(|| Symbol::new("x").at(at).is(raw[at]), |feature| feature.formula(raw));
        let name = Symbol::new(if is_derived { "u" } else { "x" }).at(at);
        match &samples.scale {
            None => page.equation(name, input, result),
            Some(scale) => page.equation(name.hat(), scale.formula(at, input), result),
        }
    }
}

fn softmax_formula(net: Expr, total: Expr) -> Expr {
    net.exp() / total
}

fn output_formula(layer: &Layer, names: Names, nets: &[f64], unit: usize) -> Expr {
    let net = |unit: usize| names.net(unit).is(nets[unit]);
    if layer.activation != Activation::Softmax {
        let net = if layer.flattening == 1.0 { net(unit) } else { net(unit) / Symbol::new("λ").is(layer.flattening) };
        return net.through(layer.activation.transfer(1.0));
    }
    // Nets too large to raise e to are shown as the model takes them: less the largest.
    let top = nets.iter().copied().fold(f64::MIN, f64::max);
    let shifted = |net: Expr| if top.abs() > 15.0 { net - Symbol::new("net").sub("max").is(top) } else { net };
    let general = shifted(Symbol::new("net").sup("o").sub("k").into()).exp();
    softmax_formula(shifted(net(unit)), Expr::sum("k", general, (0..nets.len()).map(|unit| shifted(net(unit)).exp())))
}

fn write_layer(page: &mut Page, layers: &[Layer], index: usize, inputs: &[f64], signals: &Signals, slot: usize) {
    let (layer, names, offset) = (&layers[index], Names::of(layers, index), page.conventions.offset);
    if layers.iter().any(|other| other.activation != layer.activation) && layer.activation != Activation::Softmax {
        page.remark(
            text!("In this layer, f is ", "本层的 f：").then(&layer.activation.label()).then(&text!(".", "。")),
        );
    }
    let (inputs, nets) = (offset.inputs(inputs), signals.nets.row(slot));
    page.given(names.inputs(), inputs.clone());
    for unit in names.shown_units(page.conventions) {
        let weights = names.weights().at(unit).is(column(layer, &layer.weights, unit, offset));
        page.equation(names.net(unit), weights.dot(names.inputs().is(inputs.clone())), nets[unit]);
        if layer.activation != Activation::Softmax {
            page.equation(
                names.output(unit),
                output_formula(layer, names, nets, unit),
                signals.outputs.row(slot)[unit],
            );
        }
    }
    for unit in names.shown_units(page.conventions).filter(|_| layer.activation == Activation::Softmax) {
        page.equation(names.output(unit), output_formula(layer, names, nets, unit), signals.outputs.row(slot)[unit]);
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
    let (first, last) = (layers[0].activation, model.output_layer().activation);
    for index in [0, layers.len() - 1].into_iter().take(if first == last { 1 } else { 2 }) {
        if first != last {
            page.remark(Names::of(layers, index).title().then(&text!(":", "：")));
        }
        let entry = |name, index| Expr::from(Symbol::new(name).sub(index));
        match layers[index].activation {
            Activation::Softmax => page
                .rule(entry("o", "j"), softmax_formula(entry("net", "j"), Expr::sum("k", entry("net", "k").exp(), []))),
            other => page
                .rule(Expr::from(Symbol::new("x")).within("f"), other.transfer(1.0).formula(Symbol::new("x").into())),
        }
    }
    page.given(Symbol::new(if model.settings.method == Method::Marquardt { "μ" } else { "η" }), model.pace);
    if model.samples.scale.is_some() {
        page.remark(model.settings.scaling.remark());
    }
}

pub fn layer(page: &mut Page, Backprop { layers, pass, data, samples, .. }: &Backprop, layer: usize) {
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
    write_layer(page, layers, layer, pass.inputs_of(layer, slot), &pass.signals[layer], slot);
    if names.is_output() {
        write_error(page, &layers[layer], names, data.targets.row(row), pass.signals[layer].outputs.row(slot));
    }
}

fn write_error(page: &mut Page, layer: &Layer, names: Names, targets: &[f64], outputs: &[f64]) {
    let is_softmax = layer.activation == Activation::Softmax;
    let term = |target: Expr, output: Expr| if is_softmax { target * output.ln() } else { (target - output).squared() };
    let terms = (0..targets.len())
        .filter(|unit| !is_softmax || targets[*unit] > 0.0)
        .map(|unit| term(target(unit).is(targets[unit]), names.output(unit).is(outputs[unit])));
    let sum =
        Expr::sum("k", term(Symbol::new("d").sub("k").into(), Symbol::new("o").sub("k").ink(SIGNAL).into()), terms);
    let error = layer.activation.error(targets, outputs);
    page.equation(Symbol::new("E").sub("p"), if is_softmax { -sum } else { Expr::Half * sum }, error);
    for unit in names.shown_units(page.conventions) {
        page.cell(target(unit), targets[unit]);
        page.cell(names.output(unit), outputs[unit]);
    }
    page.cell(Symbol::new("E").sub("p"), error);
}

pub fn probe(page: &mut Page, model: &Backprop, raw: &[f64], loaded: &Block, signals: &[Signals]) {
    write_input(page, &model.samples, raw, loaded.row(0));
    let feeding = [loaded].into_iter().chain(signals.iter().map(|signals| &signals.outputs));
    for (layer, (inputs, signals)) in feeding.zip(signals).enumerate() {
        write_layer(page, &model.layers, layer, inputs.row(0), signals, 0);
    }
}
