//! The worked calculation, written from the numbers that the step used.

use std::ops::Range;

use chalknet_core::{
    matrix::{Matrix, winner},
    settings::Conventions,
    text,
    trace::{Expr, Page, Symbol, Value},
};

use super::{
    model::{Layer, column},
    names,
    settings::{Activation, Rule},
};
use crate::plane::{presented, sample_heading};

/// With more units than this, only the followed one is shown.
const MOST_UNITS_SHOWN: usize = 4;
/// Of a longer batch one row is shown, and of a much longer one only the total.
const MOST_ROWS_SHOWN: usize = 4;
const MOST_ROWS_SUMMED: usize = 64;

pub fn shown_units(layer: &Layer, conventions: &Conventions) -> Range<usize> {
    let followed = conventions.followed(0, layer.units());
    if layer.units() <= MOST_UNITS_SHOWN { 0..layer.units() } else { followed..followed + 1 }
}

/// Which of the step's rows are written out.
fn shown_slots(layer: &Layer, conventions: &Conventions) -> Range<usize> {
    let count = layer.presented.len();
    let chosen = conventions.batch_row.min(count);
    if count * layer.units() <= MOST_ROWS_SHOWN { 0..count } else { chosen - 1..chosen }
}

/// The weights that are updated together: a unit's, or in an outstar those that leave one input.
fn shown_vectors(layer: &Layer, conventions: &Conventions) -> Vec<usize> {
    let (inputs, rows) = (&layer.data.inputs, || layer.presented.clone());
    match layer.settings.rule {
        Rule::Outstar => {
            let is_active = |source: &usize| rows().any(|row| inputs.row(row)[*source] != 0.0);
            let active: Vec<usize> = (0..inputs.width()).filter(is_active).take(MOST_UNITS_SHOWN).collect();
            if active.is_empty() { vec![0] } else { active }
        }
        Rule::WinnerTakeAll if rows().len() == 1 => vec![winner(layer.outputs.row(0))],
        _ => shown_units(layer, conventions).collect(),
    }
}

/// Marks a symbol with its unit, and in a batch with its row.
fn indexed(layer: &Layer, symbol: Symbol, unit: usize, slot: Option<usize>) -> Symbol {
    in_batch(layer, symbol.among(unit, layer.units()), slot)
}

fn in_batch(layer: &Layer, symbol: Symbol, slot: Option<usize>) -> Symbol {
    slot.filter(|_| layer.settings.is_batch()).map_or(symbol.clone(), |slot| symbol.sup(&format!("({})", slot + 1)))
}

/// A batch has too many of these for the table.
fn tabulate(page: &mut Page, layer: &Layer, heading: Symbol, value: impl Into<Value>) {
    if !layer.settings.is_batch() {
        page.cell(heading, value);
    }
}

fn write_nets(page: &mut Page, layer: &Layer, input: &Expr, nets: &[f64], slot: Option<usize>) {
    let competes = layer.settings.rule == Rule::WinnerTakeAll;
    for unit in if competes { 0..layer.units() } else { shown_units(layer, page.conventions) } {
        let weights = layer.name(unit).is(layer.written(layer.weights.row(unit), page.conventions.offset));
        let name = indexed(layer, Symbol::new("net"), unit, slot);
        page.equation(name.clone(), weights.dot(input.clone()), nets[unit]);
        tabulate(page, layer, name, nets[unit]);
    }
}

fn write_outputs(page: &mut Page, layer: &Layer, nets: &[f64], outputs: &[f64], slot: Option<usize>) {
    if layer.settings.rule == Rule::WinnerTakeAll {
        let number = winner(outputs) + 1;
        page.remark(text!("Unit {number} has the largest net input, and wins.", "节点 {number} 的净输入最大，获胜。"));
        page.given(in_batch(layer, Symbol::vector("O"), slot), outputs);
        return tabulate(page, layer, Symbol::vector("O"), outputs);
    }
    for unit in shown_units(layer, page.conventions) {
        let [net, output] = ["net", "o"].map(|name| indexed(layer, Symbol::new(name), unit, slot));
        let (transfer, net) = (layer.settings.transfer(), net.is(nets[unit]));
        page.equation(output.clone(), transfer.formula(net), outputs[unit]);
        tabulate(page, layer, output, outputs[unit]);
        if nets[unit] == 0.0 && layer.settings.shape() == Activation::Step {
            page.remark(text!("A tie, settled by the convention chosen for net = 0.", "net = 0，输出按所选约定确定。"));
        }
    }
}

pub fn nets(page: &mut Page, layer: &Layer) {
    page.title("net", text!("Net input", "净输入"));
    let (slots, count) = (shown_slots(layer, page.conventions), layer.presented.len());
    if slots.len() < count {
        let number = slots.end;
        page.remark(text!(
            "All {count} rows meet the same weights. This is row {number}.",
            "{count} 个样本都使用同一组权值，这里展示第 {number} 个。"
        ));
    }
    if !layer.settings.is_batch() {
        page.index_cell(sample_heading(), layer.presented.start);
    }
    for slot in slots {
        let row = layer.presented.start + slot;
        let input = layer.written(layer.inputs.row(row), page.conventions.offset);
        if !layer.settings.is_batch() {
            page.given(presented(row), input.clone());
        }
        write_nets(page, layer, &presented(row).is(input), layer.nets.row(slot), Some(slot));
    }
}

pub fn outputs(page: &mut Page, layer: &Layer) {
    page.title("output", text!("Output", "输出"));
    for slot in shown_slots(layer, page.conventions) {
        write_outputs(page, layer, layer.nets.row(slot), layer.outputs.row(slot), Some(slot));
    }
}

/// The signal that one row gives one vector of `weights`.
fn signal_of(layer: &Layer, weights: &Matrix, vector: usize, slot: usize) -> (Symbol, Value) {
    let signals = layer.signals.row(slot);
    if layer.settings.rule != Rule::Outstar {
        return (indexed(layer, names::signal(), vector, Some(slot)), signals[vector].into());
    }
    let gaps: Vec<f64> = signals.iter().zip(weights.rows()).map(|(target, row)| target - row[vector + 1]).collect();
    (in_batch(layer, names::signal().bold().at(vector), Some(slot)), gaps.into())
}

pub fn signals(page: &mut Page, layer: &Layer) {
    page.title("signal", text!("Learning signal", "学习信号"));
    for slot in shown_slots(layer, page.conventions) {
        for vector in shown_vectors(layer, page.conventions) {
            let (name, value) = signal_of(layer, &layer.weights, vector, slot);
            let formula = signal_formula(page, layer, vector, slot);
            page.equation(name.clone(), formula, value.clone());
            tabulate(page, layer, name, value);
        }
    }
    match layer.settings.rule {
        Rule::Correlation => page.remark(text!("The output plays no part.", "实际输出不参与学习。")),
        Rule::WinnerTakeAll => page.remark(text!("A loser has r = 0.", "未获胜的节点 r = 0。")),
        Rule::Outstar => page.remark(text!(
            "Unlike the general rule, each weight has a signal of its own: its gap to the target. The output plays no part.",
            "与一般规则不同，这里每个权值都有自己的学习信号，即它与期望输出之差；实际输出不参与学习。"
        )),
        _ => {}
    }
}

fn signal_formula(page: &mut Page, layer: &Layer, vector: usize, slot: usize) -> Expr {
    let targets = layer.data.targets.row(layer.presented.start + slot);
    let operand = |name, values: &[f64]| indexed(layer, Symbol::new(name), vector, Some(slot)).is(values[vector]);
    let (net, output) = (|| operand("net", layer.nets.row(slot)), || operand("o", layer.outputs.row(slot)));
    match layer.settings.rule {
        Rule::Hebb | Rule::WinnerTakeAll => output(),
        Rule::Perceptron => operand("d", targets) - output(),
        Rule::Delta => {
            let transfer = layer.settings.transfer();
            let (name, slope) = (net().within("f′"), transfer.slope_at(layer.nets.row(slot)[vector]));
            page.equation(name.clone(), transfer.derivative_formula(net(), output()), slope);
            (operand("d", targets) - output()) * name.is(slope)
        }
        Rule::WidrowHoff => operand("d", targets) - net(),
        Rule::Correlation => operand("d", targets),
        Rule::Outstar => {
            let fan = names::fan(vector).is(column(&layer.weights, vector + 1));
            in_batch(layer, Symbol::vector("d"), Some(slot)).is(targets) - fan
        }
    }
}

pub fn update(page: &mut Page, layer: &Layer) {
    page.title("update", text!("Adjust the weights", "调整权值"));
    let (rule, rate, offset) = (layer.settings.rule, layer.settings.rate, page.conventions.offset);
    for vector in shown_vectors(layer, page.conventions) {
        let name = if rule == Rule::Outstar { names::fan(vector) } else { layer.name(vector) };
        let [old, pull, new] = [&layer.before, &layer.pulls, &layer.weights].map(|matrix| match rule {
            Rule::Outstar => column(matrix, vector + 1),
            _ => layer.written(matrix.row(vector), offset),
        });
        let old = name.clone().is(old);
        let term = |(slot, row): (usize, usize)| {
            let (signal, value) = signal_of(layer, &layer.before, vector, slot);
            let input = presented(row).is(layer.written(layer.inputs.row(row), offset));
            signal.is(value)
                * match rule {
                    Rule::WinnerTakeAll => input - old.clone(),
                    Rule::Outstar => Symbol::new("x").at(vector).is(layer.data.inputs.row(row)[vector]),
                    _ => input,
                }
        };
        let (general, terms) = (names::general_term(rule), layer.presented.clone().enumerate().map(term));
        let total = match layer.presented.len() {
            ..=MOST_ROWS_SUMMED => Expr::sum("p", general, terms),
            _ => Expr::sum("p", general.clone(), [general.clone(), general]).is(pull.clone()),
        };
        let change: Vec<f64> = pull.iter().map(|pull| rate * pull).collect();
        page.equation(name.clone().change(), Symbol::new("η").is(rate) * total, change.clone());
        page.equation(name.clone().prime(), old + name.clone().change().is(change), new.clone());
        page.cell(name, new);
    }
    match rule {
        Rule::WinnerTakeAll => page.remark(text!(
            "Unlike the general rule, the step is along X − W, not X, so W nears the input instead of growing.",
            "与一般规则不同，调整方向是 X − W 而不是 X，所以 W 向输入靠拢，不会一直增大。"
        )),
        Rule::Outstar => page.remark(text!(
            "With x = 1 this is the textbook’s ΔW = η(d − W). With x = 0 nothing changes, and a negative x drives W away from d.",
            "x = 1 时即教材中的 ΔW = η(d − W)；x = 0 时权值不变；x 为负时 W 会远离 d。"
        )),
        _ => {}
    }
}

pub fn probe(page: &mut Page, layer: &Layer, input: &[f64], nets: &[f64], outputs: &[f64]) {
    write_nets(page, layer, &Symbol::vector("X").is(layer.written(input, page.conventions.offset)), nets, None);
    write_outputs(page, layer, nets, outputs, None);
}
