//! Levenberg–Marquardt's Jacobian, and the equations that give its step.

use chalknet_core::{
    matrix::dot,
    text,
    trace::{Expr, Page, Stepped, Symbol, Tracer},
};

use super::{
    changes::{footnotes, less_decay, masked},
    column, shown_slot, target,
};
use crate::backprop::{marquardt::Solution, model::Backprop, names::Names, network::CHUNK, settings::Penalty};

pub fn equations(model: &Backprop, solution: &Solution, trace: &mut impl Tracer) -> Stepped {
    trace.phase(|page| jacobian(page, model))?;
    trace.phase(|page| right_side(page, model, solution))?;
    trace.phase(|page| solve(page, model, solution))
}

/// Each layer and unit whose arithmetic is shown, from the outputs back.
fn shown(page: &Page, model: &Backprop) -> Vec<(usize, usize, Names)> {
    let of_layer = |layer| {
        let names = Names::of(&model.layers, layer);
        names.shown_units(page.conventions).map(move |unit| (layer, unit, names))
    };
    (0..model.layers.len()).rev().flat_map(of_layer).collect()
}

/// The entries of one row of J that belong to one unit's weights.
fn entries(page: &Page, model: &Backprop, [layer, unit, slot]: [usize; 3]) -> Vec<f64> {
    let sensitivity = model.pass.lessons[layer].deltas.row(slot)[unit];
    page.conventions.offset.inputs(model.pass.inputs_of(layer, slot)).iter().map(|input| sensitivity * input).collect()
}

fn miss(model: &Backprop, slot: usize) -> [f64; 2] {
    [model.data.targets.row(model.pass.rows[slot])[0], model.pass.signals[model.layers.len() - 1].outputs.row(slot)[0]]
}

fn jacobian(page: &mut Page, model: &Backprop) {
    page.title("jacobian", text!("This sample’s row of the Jacobian J", "雅可比矩阵 J 中本样本的一行"));
    let (pass, slot) = (&model.pass, shown_slot(&model.pass, page.conventions.batch_row));
    for (layer, unit, names) in shown(page, model) {
        let inputs = names.inputs().is(page.conventions.offset.inputs(pass.inputs_of(layer, slot)));
        let sensitivity = names.sensitivity().at(unit).is(pass.lessons[layer].deltas.row(slot)[unit]);
        page.equation(names.beside_weights("J", unit), sensitivity * inputs, entries(page, model, [layer, unit, slot]));
    }
    let ([wanted, output], last) = (miss(model, slot), Names::of(&model.layers, model.layers.len() - 1));
    page.equation(Symbol::new("e").sub("p"), target(0).is(wanted) - last.output(0).is(output), wanted - output);
    page.remark(text!(
        "J holds the derivative of an output by each weight. Every sample gives a row of J, and an entry of e, for each output.",
        "J 的元素是输出对各权值的导数。每个样本的每个输出都给出 J 的一行和 e 的一个分量。"
    ));
}

fn right_side(page: &mut Page, model: &Backprop, solution: &Solution) {
    page.title("gradient", text!("The way down, g = Jᵀe", "负梯度 g = Jᵀe"));
    let is_all_shown = model.pass.batch <= CHUNK && model.output_layer().units == 1;
    for (index, unit, names) in shown(page, model) {
        let (layer, mut descent) = (&model.layers[index], model.layers[index].blank_weights());
        solution.spread(&solution.descent, index, &mut descent);
        let (name, value) = (names.beside_weights("g", unit), column(layer, &descent, unit, page.conventions.offset));
        if !is_all_shown {
            page.given(name, value);
            continue;
        }
        let term = |slot| {
            let [wanted, output] = miss(model, slot);
            Symbol::new("e").sub("p").is(wanted - output)
                * names.beside_weights("J", unit).is(entries(page, model, [index, unit, slot]))
        };
        let sum = Expr::sum("p", term(0), (0..model.pass.count).map(term));
        page.equation(name, masked(less_decay(sum, model, index, unit), model, index, unit), value);
    }
    match is_all_shown {
        true => footnotes(
            page,
            model,
            (0..model.layers.len()).find(|layer| model.wiring.masks[*layer].is_some()).unwrap_or(0),
        ),
        false => page.remark(text!(
            "Each is Σ eJ over all the rows of J, less any weight decay.",
            "各值为 J 的全部行上的 Σ eJ，再减去权值衰减项（如有）。"
        )),
    }
}

fn solve(page: &mut Page, model: &Backprop, solution: &Solution) {
    let (count, offset) = (solution.links.len(), page.conventions.offset);
    page.title("solve", text!("Solve {count} equations for the changes", "解 {count} 元方程组，得到调整量"));
    let (matrix, damping) = (|name| Expr::from(Symbol::vector(name)), || Symbol::new("μ").is(model.pace));
    let curvature = matrix("J").dot(matrix("J"));
    let has_decay = model.settings.weight_decay > 0.0 && model.settings.penalty == Penalty::Squares;
    page.rule(
        matrix("A"),
        if has_decay { curvature + Expr::from(Symbol::new("P")) * Symbol::new("γ") * matrix("D") } else { curvature },
    );
    page.rule((matrix("A") + damping() * matrix("I")) * Symbol::vector("W").change(), matrix("g"));
    page.given(Symbol::new("μ"), model.pace);
    if has_decay {
        page.remark(text!(
            "D is diagonal: 1 for a weight, and 0 for a threshold.",
            "D 是对角阵：权值处为 1，阈值处为 0。"
        ));
    }
    let Some(changes) = solution.changes.as_ref().filter(|_| count > 0) else {
        return page.remark(text!(
            "With so small a μ the equations have no reliable solution, so nothing changes.",
            "μ 过小，方程组没有可靠的解，因此权值不变。"
        ));
    };
    for (layer, unit, names) in shown(page, model) {
        page.given(
            names.weights().at(unit).change(),
            column(&model.layers[layer], &model.pass.lessons[layer].changes, unit, offset),
        );
    }
    // In the convention on show, every entry that belongs to a threshold has the other sign.
    let sign = |at: usize| if solution.links[at].is_constant(&model.layers) { offset.input() } else { 1.0 };
    let row: Vec<f64> = (0..count).map(|at| sign(0) * sign(at) * solution.first_row[at]).collect();
    let changes: Vec<f64> = (0..count).map(|at| sign(at) * changes[at]).collect();
    let first = Names::link(&model.layers, solution.links[0], offset);
    let (name, value) = (first.plain(), page.conventions.show(sign(0) * solution.descent[0]));
    page.remark(text!(
        "As a check, the equation for {name} should give that entry of g, {value}:",
        "验算：{name} 对应的方程应给出 g 的相应分量 {value}："
    ));
    let left = Symbol::vector("A").at(0).is(row.clone()).dot(Symbol::vector("W").change().is(changes.clone()));
    page.equation(
        Symbol::new("g").at(0),
        left + damping() * first.change().is(changes[0]),
        dot(&row, &changes) + model.pace * changes[0],
    );
}
