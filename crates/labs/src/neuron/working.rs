//! The phases of a step, written out.

use chalknet_core::{
    kernel::Transfer,
    scene::Ink,
    settings::Offset,
    text,
    trace::{Expr, Page, Symbol},
};

use super::{model::Neuron, parameters::derivative, settings::Timing};
use crate::plane::{presented, sample_heading};

pub const OUTPUT: Ink = Ink::Purple;
pub const DERIVATIVE: Ink = Ink::Indigo;
/// The colour of the first lane, so that it holds in a race too.
pub const POTENTIAL: Ink = Ink::Purple;

fn letter(name: &'static str) -> Expr {
    Symbol::new(name).into()
}

pub fn weight_symbol(input: usize, weight: f64) -> Symbol {
    Symbol::new("w").at(input).ink(Ink::of_sign(weight))
}

/// What f gives: the output, or the probability of firing.
pub fn value_symbol(model: &Neuron) -> Symbol {
    Symbol::new(if model.settings.is_stochastic() { "P" } else { "o" }).ink(OUTPUT)
}

pub fn argument_symbol(model: &Neuron) -> Symbol {
    if model.settings.timing == Timing::Leaky { Symbol::new("u").ink(POTENTIAL) } else { Symbol::new("net") }
}

/// xᵢ(t − τᵢ).
fn late(index: &str) -> Expr {
    Expr::from(Symbol::new("x").sub(index)) * (letter("t") - Symbol::new("τ").sub(index))
}

fn offset_by(offset: Offset, sum: Expr, shift: impl Into<Expr>) -> Expr {
    if offset == Offset::Threshold { sum - shift } else { sum + shift }
}

fn rule(timing: Timing, offset: Offset) -> (Expr, Expr) {
    let input = if timing == Timing::Delayed { late("i") } else { Symbol::new("x").sub("i").into() };
    let sum = Expr::sum("i", Expr::from(Symbol::new("w").sub("i")) * input, []);
    let net = |sum| offset_by(offset, sum, offset.symbol());
    match timing {
        Timing::Instant => (letter("o"), net(sum).within("f")),
        Timing::Delayed => ((letter("t") + 1.0).within("𝑜"), net(sum).within("f")),
        Timing::Leaky => (letter("τ") * (letter("du") / letter("dt")), net(-letter("u") + sum)),
    }
}

pub fn rules() -> Vec<(Expr, Expr)> {
    [Timing::Instant, Timing::Delayed, Timing::Leaky].map(|timing| rule(timing, Offset::Threshold)).into()
}

pub fn introduction(page: &mut Page, model: &Neuron) {
    let (settings, parameters, offset) = (&model.settings, &model.parameters, page.conventions.offset);
    page.title("start", text!("The unit as it is set", "当前的神经元"));
    let (left, right) = rule(settings.timing, offset);
    page.rule(left, right);
    page.given(Symbol::vector("W"), parameters.weights.as_slice());
    page.given(offset.symbol(), offset.convert(parameters.threshold));
    match settings.timing {
        Timing::Instant => {
            page.given(presented(0), model.arriving.as_slice());
            write_answer(page, model, presented(0).is(model.arriving.as_slice()), model.net);
            write_value(
                page,
                model,
                value_symbol(model).into(),
                Symbol::new("net"),
                model.net,
                model.transfer.at(model.net),
            );
        }
        Timing::Delayed => page.given(Symbol::new("τ"), parameters.delays.as_slice()),
        Timing::Leaky => {
            page.given(Symbol::new("τ"), settings.time_constant);
            page.given(argument_symbol(model), model.potential);
        }
    }
}

pub fn term(page: &mut Page, model: &Neuron, term: usize) {
    let (inputs, is_delayed) = (model.inputs_of(term), model.settings.timing == Timing::Delayed);
    let number = term + 1;
    let title = match inputs.len() {
        1 => text!("Add input {number}", "加上第 {number} 个输入"),
        _ => text!("Add the other inputs", "加上其余输入"),
    };
    page.title("term", title);
    page.phase.mark.layer = term;
    if term == 0 {
        write_row(page, model);
    }
    let product = |input: usize| {
        let (weight, value) = (model.parameters.weights[input], model.arriving[input]);
        let arriving =
            if is_delayed { late(&(input + 1).to_string()).is(value) } else { Symbol::new("x").at(input).is(value) };
        weight_symbol(input, weight).is(weight) * arriving
    };
    let general =
        Expr::from(Symbol::new("w").sub("i")) * if is_delayed { late("i") } else { Symbol::new("x").sub("i").into() };
    let added = Expr::sum("i", general, inputs.clone().map(product));
    let sum = if term == 0 { added } else { Symbol::new("s").at(term - 1).is(model.sums[term]) + added };
    page.equation(Symbol::new("s").at(inputs.end - 1), sum, model.sums[term + 1]);
    if is_delayed && inputs.len() == 1 && model.parameters.delays[term] > model.row as f64 {
        page.remark(text!(
            "Nothing has arrived yet: before t = 0 the input is 0.",
            "信号尚未到达：t = 0 之前输入为 0。"
        ));
    }
}

fn write_row(page: &mut Page, model: &Neuron) {
    if model.settings.is_in_time() {
        let time = model.row as f64 * model.tick_length();
        page.given(Symbol::new("t"), time);
        page.cell(Symbol::new("t"), time);
    } else {
        page.index_cell(sample_heading(), model.row);
    }
    page.cell(Symbol::vector("X"), model.data.inputs.row(model.row));
}

pub fn net(page: &mut Page, model: &Neuron) {
    page.title("net", text!("Net input", "净输入"));
    let sum = Symbol::new("s").at(model.arriving.len() - 1).is(model.sums[model.terms()]);
    write_net(page, model, sum, model.net);
    page.cell(Symbol::new("net"), model.net);
}

fn write_net(page: &mut Page, model: &Neuron, sum: Expr, net: f64) {
    let (offset, threshold) = (page.conventions.offset, model.parameters.threshold);
    let shift = offset.symbol().ink(Ink::of_sign(-threshold)).is(offset.convert(threshold));
    page.equation(Symbol::new("net"), offset_by(offset, sum, shift), net);
}

fn write_answer(page: &mut Page, model: &Neuron, input: Expr, net: f64) {
    write_net(page, model, Symbol::vector("W").is(model.parameters.weights.as_slice()).dot(input), net);
}

pub fn potential(page: &mut Page, model: &Neuron, from: f64) {
    page.title("potential", text!("The potential moves towards net", "膜电位趋向净输入"));
    let (net, tick) = (Symbol::new("net").is(model.net), Symbol::new("t").change());
    let decay = (-(tick.clone().is(model.settings.tick) / Symbol::new("τ").is(model.settings.time_constant))).exp();
    let gap = letter("t").within("𝑢").is(from) - net.clone();
    page.equation((letter("t") + tick).within("𝑢"), net + gap * decay, model.potential);
    page.cell(argument_symbol(model), model.potential);
}

pub fn output(page: &mut Page, model: &Neuron, value: f64, draw: Option<f64>, output: f64) {
    page.title("output", text!("Output", "输出"));
    let symbol = Symbol::new("o").ink(OUTPUT);
    let name = match model.settings.timing {
        Timing::Delayed => (letter("t") + 1.0).within("𝑜"),
        _ => symbol.clone().into(),
    };
    let first = if draw.is_some() { value_symbol(model).into() } else { name.clone() };
    write_value(page, model, first, argument_symbol(model), model.argument(), value);
    if let Some(draw) = draw {
        page.remark(text!(
            "It fires if a random number r, from 0 to 1, falls below P.",
            "在 0 到 1 之间取随机数 r，小于 P 则兴奋。"
        ));
        page.equation(name, (value_symbol(model).is(value) - Symbol::new("r").is(draw)).threshold(0.0, 0.0), output);
        page.cell(value_symbol(model), value);
        page.cell(Symbol::new("r"), draw);
    }
    page.cell(symbol, output);
    if model.settings.has_gate() && draw.is_none() {
        page.cell(Symbol::new("d"), model.logic_levels()[usize::from(model.is_wanted(model.row))]);
        page.remark(match model.is_right(model.row) {
            true => text!("That is what the gate wants.", "与所要的逻辑相符。"),
            false => text!("The gate wants the opposite.", "与所要的逻辑相反。"),
        });
    }
}

fn write_value(page: &mut Page, model: &Neuron, name: Expr, argument: Symbol, at: f64, value: f64) {
    let (transfer, operand) = (model.transfer, argument.clone().is(at));
    page.equation(name, transfer.formula(operand.clone()), value);
    match (transfer, derivative(transfer, at)) {
        (Transfer::Step { .. }, None) => {
            let output = page.conventions.show(value);
            page.remark(text!(
                "Exactly at the jump: by the convention chosen, that gives {output}.",
                "恰在跳变处：按所选约定，输出 {output}。"
            ));
        }
        (_, None) => page.remark(text!("At this corner there is no derivative.", "此处是折点，导数不存在。")),
        (Transfer::Step { .. } | Transfer::Stochastic { .. }, _) => {}
        (_, Some(slope)) => {
            let formula = transfer.derivative_formula(operand, value_symbol(model).is(value));
            page.equation(Symbol::new("f").prime().ink(DERIVATIVE), formula, slope);
        }
    }
}

pub fn probe(page: &mut Page, model: &Neuron, input: &[f64], net: f64, value: f64) {
    if model.settings.is_in_time() {
        page.remark(text!("Where the unit settles if this input is held:", "保持该输入不变，神经元最终稳定在："));
    }
    write_answer(page, model, Symbol::vector("X").is(input), net);
    write_value(page, model, value_symbol(model).into(), Symbol::new("net"), net, value);
}
