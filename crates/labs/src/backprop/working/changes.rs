//! The changes of the weights, by descent or by Adam, and the new weights.

use chalknet_core::{
    text,
    trace::{Expr, Page, Symbol},
};

use super::{column, unsigned_column};
use crate::backprop::{
    descent::{self, Adam, BETAS, EPSILON},
    model::Backprop,
    names::Names,
    network::CHUNK,
    settings::{Gradient, Penalty},
};

/// −∂E/∂W for one unit, summed over the batch, less the decay.
fn summed_descent(page: &Page, model: &Backprop, index: usize, unit: usize) -> Expr {
    let (layer, pass, offset) = (&model.layers[index], &model.pass, page.conventions.offset);
    let names = Names::of(&model.layers, index);
    let term = |slot| {
        names.delta().at(unit).is(pass.lessons[index].deltas.row(slot)[unit])
            * names.inputs().is(offset.inputs(pass.inputs_of(index, slot)))
    };
    let mut descent = Expr::sum("p", term(0), (0..pass.count).map(term));
    if let Some(rest) = model.rest.as_ref().filter(|_| pass.batch > CHUNK) {
        descent = descent + Symbol::vector("R").at(unit).is(column(layer, &rest.descents[index], unit, offset));
    }
    less_decay(descent, model, index, unit)
}

pub fn less_decay(
    descent: Expr,
    Backprop { settings, layers, pass, .. }: &Backprop,
    index: usize,
    unit: usize,
) -> Expr {
    if settings.weight_decay == 0.0 {
        return descent;
    }
    let mut weights = unsigned_column(&layers[index], &layers[index].weights, unit);
    weights[0] = 0.0;
    let weights = Names::of(layers, index).weights().at(unit).is(weights);
    let pull = if settings.penalty == Penalty::Squares { weights } else { weights.call("sgn", descent::sign) };
    let decay = Symbol::new("γ").is(settings.weight_decay);
    descent - if pass.batch > 1 { Symbol::new("P").is(pass.batch as f64) * decay * pull } else { decay * pull }
}

pub fn masked(formula: Expr, model: &Backprop, index: usize, unit: usize) -> Expr {
    match &model.wiring.masks[index] {
        Some(mask) => Symbol::vector("M").at(unit).is(unsigned_column(&model.layers[index], mask, unit)) * formula,
        None => formula,
    }
}

/// What the symbols that only some runs have stand for.
pub fn footnotes(page: &mut Page, model: &Backprop, index: usize) {
    if model.settings.weight_decay > 0.0 {
        page.remark(text!(
            "The term in γ is the weight decay. It spares the threshold, which is written there as 0.",
            "含 γ 的一项是权值衰减。阈值不衰减，故在该项中写作 0。"
        ));
    }
    if model.wiring.masks[index].is_some() {
        page.remark(text!(
            "M multiplies entry by entry. It is 0 for a weight that is cut or held.",
            "M 按分量相乘：被剪断或固定不变的权值对应 0。"
        ));
    }
}

pub fn changes(page: &mut Page, model: &Backprop, index: usize) {
    let (layer, pass, settings, offset) = (&model.layers[index], &model.pass, &model.settings, page.conventions.offset);
    let (names, lesson) = (Names::of(&model.layers, index), &pass.lessons[index]);
    let name = names.weights().change().plain();
    page.title("change", text!("Weight changes {name}", "权值调整量 {name}"));
    page.phase.mark.layer = index;
    let rows = (settings.gradient == Gradient::Mean && pass.batch > 1).then(|| Symbol::new("P").is(pass.batch as f64));
    let per_row = |formula: Expr| rows.clone().into_iter().fold(formula, |formula, rows| formula / rows);
    // Adam takes six lines for each unit, so only the followed one is written out.
    let followed = page.conventions.followed(index, layer.units);
    for unit in names.shown_units(page.conventions).filter(|unit| model.adam.is_none() || *unit == followed) {
        let (descent, change) = (summed_descent(page, model, index, unit), names.weights().at(unit).change());
        let rate = Symbol::new("η").is(model.pace);
        let mut formula = match &model.adam {
            Some(adam) => {
                let descent = if rows.is_some() { per_row(1.0.into()) * descent } else { descent };
                rate * moments(page, model, adam, [index, unit], descent)
            }
            None => per_row(rate) * descent,
        };
        if settings.momentum > 0.0 {
            let previous = Expr::from(change.clone()).before().is(column(layer, &lesson.previous, unit, offset));
            formula = formula + Symbol::new("α").is(settings.momentum) * previous;
        }
        page.equation(change, masked(formula, model, index, unit), column(layer, &lesson.changes, unit, offset));
    }
    if pass.batch > CHUNK {
        page.remark(text!(
            "Σ covers the batch’s first {CHUNK} rows, and R is the same sum over the rest.",
            "Σ 是对本批前 {CHUNK} 个样本求和，R 是其余样本的同样的和。"
        ));
    }
    if let Some(Adam { steps, .. }) = &model.adam {
        page.remark(text!(
            "All of it goes entry by entry. The means began at 0, which dividing by 1 − βᵗ makes up for; here t = {steps}.",
            "以上均按分量计算。两个滑动平均从 0 开始，除以 1 − βᵗ 是为了修正这一偏差；本步 t = {steps}。"
        ));
    }
    footnotes(page, model, index);
}

/// Writes Adam's running means, and returns the direction that they give.
fn moments(page: &mut Page, model: &Backprop, adam: &Adam, [index, unit]: [usize; 2], descent: Expr) -> Expr {
    let (layer, moments, offset) = (&model.layers[index], &adam.layers[index], page.conventions.offset);
    let name = |name| Names::of(&model.layers, index).beside_weights(name, unit);
    let gradient = column(layer, &moments.descent, unit, offset);
    page.equation(name("g"), descent, gradient.clone());
    let gradient = name("g").is(gradient);
    let [mean, square] = [(0, "m", gradient.clone()), (1, "q", gradient.squared())].map(|(at, letter, newest)| {
        let read = |weights| {
            if at == 0 { column(layer, weights, unit, offset) } else { unsigned_column(layer, weights, unit) }
        };
        let beta = || Symbol::new("β").at(at).is(BETAS[at]);
        let kept = beta() * Expr::from(name(letter)).before().is(read(&moments.previous[at]));
        page.equation(name(letter), kept + (Expr::from(1.0) - beta()) * newest, read(&moments.means[at]));
        let corrected: Vec<f64> = read(&moments.means[at]).iter().map(|mean| adam.corrections()[at] * mean).collect();
        let filled = Expr::from(1.0) - Symbol::new("β").at(at).sup("t").is(adam.powers[at]);
        page.equation(name(letter).hat(), name(letter).is(read(&moments.means[at])) / filled, corrected.clone());
        name(letter).hat().is(corrected)
    });
    mean / (square.sqrt() + Symbol::new("ε").is(EPSILON))
}

pub fn new_weights(page: &mut Page, model: &Backprop, index: usize) {
    let (layer, lesson, offset) = (&model.layers[index], &model.pass.lessons[index], page.conventions.offset);
    let names = Names::of(&model.layers, index);
    let name = names.weights().plain();
    let title = match model.settings.is_guarded() {
        true => text!("Trial weights {name}", "试探权值 {name}"),
        false => text!("New weights {name}", "新权值 {name}"),
    };
    page.title("update", title);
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
        if !model.settings.is_guarded() {
            page.cell(weights, new);
        }
    }
}
