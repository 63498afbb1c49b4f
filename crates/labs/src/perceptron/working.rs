//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    scene::Ink,
    settings::{Conventions, Offset},
    text,
    trace::{Expr, Page, Symbol},
};

use super::{layers::Layer, model::Perceptron, stops};
use crate::plane::{presented, sample_heading};

/// With more units than this, only the followed one is shown.
pub const MOST_UNITS_SHOWN: usize = 3;

const MOST_HIDDEN_SHOWN: usize = 4;

/// The setting `follow` lists the hidden layer first, if there is one.
pub fn place_of(model: &Perceptron, layer: Layer) -> usize {
    usize::from(layer != model.first_layer())
}

pub fn followed(model: &Perceptron, layer: Layer, conventions: &Conventions) -> usize {
    conventions.followed(place_of(model, layer), model.layer(layer).height())
}

pub fn shown_units(model: &Perceptron, layer: Layer, conventions: &Conventions) -> std::ops::Range<usize> {
    let units = model.layer(layer).height();
    if units <= if layer == Layer::Hidden { MOST_HIDDEN_SHOWN } else { MOST_UNITS_SHOWN } {
        return 0..units;
    }
    let followed = followed(model, layer, conventions);
    followed..followed + 1
}

pub fn unit_ink(model: &Perceptron, layer: Layer, unit: usize) -> Ink {
    match layer {
        Layer::Hidden => [Ink::Green, Ink::Indigo, Ink::Brown, Ink::Gold, Ink::Sky][unit % 5],
        Layer::Output if model.units() == 1 => Ink::Purple,
        Layer::Output => [Ink::Indigo, Ink::Brown, Ink::Sky][unit % 3],
    }
}

/// The symbols of one unit.
pub struct Names {
    pub weights: Symbol,
    pub offset: Symbol,
    pub output: Symbol,
    net: Symbol,
    target: Symbol,
}

impl Names {
    pub fn of(model: &Perceptron, layer: Layer, unit: usize, offset: Offset) -> Self {
        let (units, ink) = (model.layer(layer).height(), unit_ink(model, layer, unit));
        let [net, output, target] = ["net", "o", "d"].map(|name| Symbol::new(name).among(unit, units));
        let [weights, hidden, offset] =
            [Symbol::vector("W"), Symbol::vector("V"), offset.symbol()].map(|name| name.among(unit, units).ink(ink));
        if layer == Layer::Output {
            return Self { weights, offset, net, output, target };
        }
        let output = Symbol::new("y").among(unit, units).ink(ink);
        Self { weights: hidden, offset: offset.sup("y"), net: net.sup("y"), output, target }
    }
}

fn each_unit(page: &mut Page, model: &Perceptron, layer: Layer, mut write: impl FnMut(&mut Page, usize, Names)) {
    for unit in shown_units(model, layer, page.conventions) {
        write(page, unit, Names::of(model, layer, unit, page.conventions.offset));
    }
}

fn write_net(page: &mut Page, names: &Names, weights: &[f64], input: &Expr, net: f64) {
    let offset = page.conventions.offset;
    let sum = names.weights.clone().is(&weights[1..]).dot(input.clone());
    let shift = names.offset.clone().is(offset.convert(weights[0]));
    page.equation(names.net.clone(), if offset == Offset::Threshold { sum - shift } else { sum + shift }, net);
}

fn write_nets(page: &mut Page, model: &Perceptron, input: Expr, nets: &[f64]) {
    each_unit(page, model, Layer::Output, |page, unit, names| {
        write_net(page, &names, model.weights.row(unit), &input, nets[unit]);
        page.cell(names.net, nets[unit]);
    });
}

fn write_hidden(page: &mut Page, model: &Perceptron, input: Expr, [nets, outputs]: [&[f64]; 2]) {
    each_unit(page, model, Layer::Hidden, |page, unit, names| {
        write_net(page, &names, model.hidden.row(unit), &input, nets[unit]);
        write_output(page, model, &names, nets[unit], outputs[unit]);
    });
}

/// What the output layer is given for a row.
fn seen(model: &Perceptron, sample: usize) -> Symbol {
    if model.has_hidden() { Symbol::vector("Y").at(sample).ink(Ink::Highlight) } else { presented(sample) }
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
    for layer in [Layer::Hidden, Layer::Output] {
        each_unit(page, model, layer, |page, unit, names| {
            let row = model.layer(layer).row(unit);
            page.given(names.weights, &row[1..]);
            page.given(names.offset, page.conventions.offset.convert(row[0]));
        });
    }
    page.given(Symbol::new("η"), model.settings.rate);
    if model.has_hidden() {
        page.remark(text!(
            "The rule trains only the output layer. Hidden units have no targets, so they stay where they are put.",
            "学习规则只训练输出层。隐节点没有期望输出，其权值只能人工设定。"
        ));
    } else if model.weights.rows().any(|row| row[1..].iter().all(|weight| *weight == 0.0)) {
        page.remark(text!(
            "With W = 0 there is no line yet: every input gets the same answer.",
            "W = 0 时还没有分界线：所有输入得到的输出都相同。"
        ));
    }
    page.remark(stops::verdict(model));
}

fn present(page: &mut Page, model: &Perceptron, sample: usize) {
    page.index_cell(sample_heading(), sample);
    page.given(presented(sample), model.data.inputs.row(sample));
}

pub fn hidden(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("hidden", text!("Hidden layer (not trained)", "隐层（不参与训练）"));
    present(page, model, sample);
    let (input, outputs) = (presented(sample).is(model.data.inputs.row(sample)), model.seen.inputs.row(sample));
    write_hidden(page, model, input, [&model.hidden_nets, outputs]);
    page.cell(Symbol::vector("Y"), outputs);
}

pub fn nets(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("net", text!("Net input", "净输入"));
    let input = model.seen.inputs.row(sample);
    if model.has_hidden() {
        page.given(seen(model, sample), input);
    } else {
        present(page, model, sample);
    }
    write_nets(page, model, seen(model, sample).is(input), &model.nets);
}

pub fn outputs(page: &mut Page, model: &Perceptron, sample: usize) {
    page.title("output", text!("Output and error", "输出与误差"));
    each_unit(page, model, Layer::Output, |page, unit, names| {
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
    each_unit(page, model, Layer::Output, |page, unit, names| {
        let (new, old, offset) = (model.weights.row(unit), model.ghosts[0].row(unit), page.conventions.offset);
        page.cell(names.weights.clone(), &new[1..]);
        page.cell(names.offset.clone(), offset.convert(new[0]));
        let (output, target) = (model.outputs[unit], model.data.targets.row(sample)[unit]);
        if output == target {
            return;
        }
        let step = Symbol::new("η").is(model.settings.rate) * (names.target.is(target) - names.output.is(output));
        let moved =
            names.weights.clone().is(&old[1..]) + step.clone() * seen(model, sample).is(model.seen.inputs.row(sample));
        page.equation(names.weights.prime(), moved, &new[1..]);
        let before = names.offset.clone().is(offset.convert(old[0]));
        page.equation(
            names.offset.prime(),
            if offset == Offset::Threshold { before - step } else { before + step },
            offset.convert(new[0]),
        );
    });
}

/// Each layer comes as its net inputs and its outputs.
pub fn probe(page: &mut Page, model: &Perceptron, input: &[f64], hidden: [&[f64]; 2], [nets, outputs]: [&[f64]; 2]) {
    let input = Symbol::vector("X").is(input);
    write_hidden(page, model, input.clone(), hidden);
    write_nets(page, model, if model.has_hidden() { Symbol::vector("Y").is(hidden[1]) } else { input }, nets);
    each_unit(page, model, Layer::Output, |page, unit, names| {
        write_output(page, model, &names, nets[unit], outputs[unit])
    });
}
