//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    scene::Ink,
    settings::{Conventions, Offset},
    text,
    trace::{Expr, Page, Symbol},
};

use super::model::Perceptron;
use crate::plane::{presented, sample_heading};

/// With more units than this, only the followed one is shown.
pub const MOST_UNITS_SHOWN: usize = 3;

fn shown_units(model: &Perceptron, conventions: &Conventions) -> std::ops::Range<usize> {
    let followed = conventions.followed(0, model.units());
    if model.units() <= MOST_UNITS_SHOWN { 0..model.units() } else { followed..followed + 1 }
}

pub fn unit_ink(model: &Perceptron, unit: usize) -> Ink {
    if model.units() == 1 { Ink::Purple } else { [Ink::Indigo, Ink::Brown, Ink::Sky][unit % 3] }
}

/// The symbols of one unit.
pub struct Names {
    pub weights: Symbol,
    offset: Symbol,
    net: Symbol,
    output: Symbol,
    target: Symbol,
}

impl Names {
    pub fn of(model: &Perceptron, unit: usize, offset: Offset) -> Self {
        let [net, output, target] = ["net", "o", "d"].map(|name| Symbol::new(name).among(unit, model.units()));
        let [weights, offset] = [Symbol::vector("W"), offset.symbol()]
            .map(|symbol| symbol.among(unit, model.units()).ink(unit_ink(model, unit)));
        Self { weights, offset, net, output, target }
    }
}

fn each_unit(page: &mut Page, model: &Perceptron, mut write: impl FnMut(&mut Page, usize, Names)) {
    for unit in shown_units(model, page.conventions) {
        write(page, unit, Names::of(model, unit, page.conventions.offset));
    }
}

fn write_nets(page: &mut Page, model: &Perceptron, input: Expr, nets: &[f64]) {
    each_unit(page, model, |page, unit, names| {
        let (weights, offset) = (model.weights.row(unit), page.conventions.offset);
        let (sum, shift) =
            (names.weights.is(&weights[1..]).dot(input.clone()), names.offset.is(offset.convert(weights[0])));
        page.equation(
            names.net.clone(),
            if offset == Offset::Threshold { sum - shift } else { sum + shift },
            nets[unit],
        );
        page.cell(names.net, nets[unit]);
    });
}

fn write_output(page: &mut Page, model: &Perceptron, names: &Names, net: f64, output: f64) {
    let settings = &model.settings;
    page.equation(
        names.output.clone(),
        names.net.clone().is(net).threshold(settings.states.low(), settings.output_at_zero()),
        output,
    );
    if net == 0.0 {
        let output = page.conventions.show(output);
        page.remark(text!(
            "A tie: by the convention chosen, net = 0 gives {output}.",
            "恰在分界线上：按所选约定，net = 0 时输出 {output}。"
        ));
    }
}

pub fn introduction(page: &mut Page, model: &Perceptron) {
    page.title("start", text!("Starting weights", "初始权值"));
    each_unit(page, model, |page, unit, names| {
        page.given(names.weights, &model.weights.row(unit)[1..]);
        page.given(names.offset, page.conventions.offset.convert(model.weights.row(unit)[0]));
    });
    page.given(Symbol::new("η"), model.settings.rate);
    if model.weights.rows().any(|row| row[1..].iter().all(|weight| *weight == 0.0)) {
        page.remark(text!(
            "With W = 0 there is no line yet: every input gets the same answer.",
            "W = 0 时还没有分界线：所有输入得到的输出都相同。"
        ));
    }
}

pub fn nets(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("net", text!("Net input", "净输入"));
    page.index_cell(sample_heading(), sample);
    let input = model.data.inputs.row(sample);
    page.given(presented(sample), input);
    write_nets(page, model, presented(sample).is(input), &model.nets);
}

pub fn outputs(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("output", text!("Output and error", "输出与误差"));
    each_unit(page, model, |page, unit, names| {
        let (output, target) = (model.outputs[unit], model.data.targets.row(sample)[unit]);
        write_output(page, model, &names, model.nets[unit], output);
        page.equation(
            Symbol::new("e").among(unit, model.units()),
            names.target.clone().is(target) - names.output.clone().is(output),
            target - output,
        );
        page.cell(names.output, output);
        page.cell(names.target, target);
    });
}

pub fn correction(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("update", text!("Adjust the weights", "调整权值"));
    if !model.has_just_moved {
        page.remark(text!("The output is right, so nothing changes.", "输出正确，权值不变。"));
    }
    each_unit(page, model, |page, unit, names| {
        let (new, old, offset) = (model.weights.row(unit), model.ghosts[0].row(unit), page.conventions.offset);
        page.cell(names.weights.clone(), &new[1..]);
        page.cell(names.offset.clone(), offset.convert(new[0]));
        let (output, target) = (model.outputs[unit], model.data.targets.row(sample)[unit]);
        if output == target {
            return;
        }
        let step = Symbol::new("η").is(model.settings.rate) * (names.target.is(target) - names.output.is(output));
        let moved =
            names.weights.clone().is(&old[1..]) + step.clone() * presented(sample).is(model.data.inputs.row(sample));
        page.equation(names.weights.prime(), moved, &new[1..]);
        let before = names.offset.clone().is(offset.convert(old[0]));
        page.equation(
            names.offset.prime(),
            if offset == Offset::Threshold { before - step } else { before + step },
            offset.convert(new[0]),
        );
    });
}

pub fn probe(page: &mut Page, model: &Perceptron, input: &[f64], nets: &[f64], outputs: &[f64]) {
    write_nets(page, model, Symbol::vector("X").is(input), nets);
    each_unit(page, model, |page, unit, names| write_output(page, model, &names, nets[unit], outputs[unit]));
}
