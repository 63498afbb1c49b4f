//! The derivatives, and the error's way back.

use chalknet_core::{
    text,
    trace::{Expr, Page, Symbol},
};

use super::{shown_slot, target};
use crate::backprop::{activation::Activation, model::Backprop, names::Names, settings::Method};

/// What a layer passes back: δ, or the sensitivity s in Levenberg–Marquardt.
pub fn signal(model: &Backprop, layer: usize) -> Symbol {
    let names = Names::of(&model.layers, layer);
    if model.settings.method == Method::Marquardt { names.sensitivity() } else { names.delta() }
}

fn slope(names: Names, unit: usize) -> Expr {
    Expr::from(names.net(unit)).within("f′")
}

pub fn derivatives(page: &mut Page, Backprop { layers, pass, .. }: &Backprop) {
    page.title("derivatives", text!("Derivatives", "激活函数的导数"));
    let slot = shown_slot(pass, page.conventions.batch_row);
    for (index, layer) in layers.iter().enumerate() {
        if layer.activation == Activation::Softmax {
            page.remark(text!(
                "The output layer needs none: softmax’s derivative cancels against that of the cross-entropy.",
                "输出层不必求导：Softmax 的导数与交叉熵的导数恰好相消。"
            ));
            continue;
        }
        let (names, signals) = (Names::of(layers, index), &pass.signals[index]);
        for unit in names.shown_units(page.conventions) {
            let net = names.net(unit).is(signals.nets.row(slot)[unit]);
            let mut formula = layer
                .activation
                .transfer(1.0)
                .derivative_formula(net, names.output(unit).is(signals.outputs.row(slot)[unit]));
            if layer.flattening != 1.0 {
                formula = formula / Symbol::new("λ").is(layer.flattening);
            }
            page.equation(slope(names, unit), formula, pass.lessons[index].slopes.row(slot)[unit]);
        }
    }
}

fn title(page: &mut Page, model: &Backprop, layer: usize) {
    let name = signal(model, layer).plain();
    let what = match model.settings.method {
        Method::Marquardt => text!(": sensitivities {name}", "：灵敏度 {name}"),
        _ => text!(": error signals {name}", "：误差信号 {name}"),
    };
    page.title("delta", Names::of(&model.layers, layer).title().then(&what));
    page.phase.mark.layer = layer;
}

pub fn output_signals(page: &mut Page, model @ Backprop { layers, pass, data, .. }: &Backprop) {
    let (layer, slot) = (layers.len() - 1, shown_slot(pass, page.conventions.batch_row));
    let (names, lesson) = (Names::of(layers, layer), &pass.lessons[layer]);
    let slope = |unit| slope(names, unit).is(lesson.slopes.row(slot)[unit]);
    title(page, model, layer);
    if model.settings.method == Method::Marquardt {
        page.remark(text!(
            "A unit’s s is how fast o₁ changes with that unit’s net.",
            "节点的 s 是 o₁ 对该节点净输入的导数。"
        ));
        return page.equation(signal(model, layer).at(0), slope(0), lesson.deltas.row(slot)[0]);
    }
    for unit in names.shown_units(page.conventions) {
        let miss = target(unit).is(data.targets.row(pass.rows[slot])[unit])
            - names.output(unit).is(pass.signals[layer].outputs.row(slot)[unit]);
        let formula = if layers[layer].activation == Activation::Softmax { miss } else { miss * slope(unit) };
        page.equation(names.delta().at(unit), formula, lesson.deltas.row(slot)[unit]);
        page.cell(names.delta().at(unit), lesson.deltas.row(slot)[unit]);
    }
}

pub fn hidden_signals(page: &mut Page, model @ Backprop { layers, pass, .. }: &Backprop, layer: usize) {
    let (names, slot) = (Names::of(layers, layer), shown_slot(pass, page.conventions.batch_row));
    let (above, lesson) = (signal(model, layer + 1), &pass.lessons[layer]);
    title(page, model, layer);
    for unit in names.shown_units(page.conventions) {
        let weight = Names::of(layers, layer + 1).weight().at(unit);
        let links = pass.lessons[layer + 1].deltas.row(slot).iter().zip(layers[layer + 1].weights.row(unit));
        let terms =
            links.enumerate().map(|(k, (delta, link))| above.clone().at(k).is(*delta) * weight.clone().at(k).is(*link));
        let gathered = Expr::sum("k", Expr::from(above.clone().sub("k")) * weight.clone().sub("k"), terms);
        page.equation(
            signal(model, layer).at(unit),
            gathered * slope(names, unit).is(lesson.slopes.row(slot)[unit]),
            lesson.deltas.row(slot)[unit],
        );
    }
}
