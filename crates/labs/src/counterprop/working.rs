//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    scene::Ink,
    schedule::Schedule,
    text,
    trace::{Expr, Heading, Page, Symbol},
};

use super::{
    model::{Counterprop, Stage, blank_outstars},
    recall::Lookup,
};
use crate::{
    plane::{presented, sample_heading},
    prototypes::working::{self as layer, Named, value},
    scaling::DATA_SET,
};

pub const INSTAR: Ink = Ink::Green;
pub const OUTSTAR: Ink = Ink::Purple;

pub fn instar(unit: usize) -> Symbol {
    Symbol::vector("V").at(unit).ink(INSTAR)
}

pub fn outstar(unit: usize) -> Symbol {
    Symbol::vector("W").at(unit).ink(OUTSTAR)
}

fn distance(unit: usize) -> Symbol {
    Symbol::new("r").at(unit)
}

fn target(sample: usize) -> Symbol {
    Symbol::vector("d").at(sample).ink(Ink::Highlight)
}

fn named(model: &Counterprop) -> Named<'_> {
    Named { layer: &model.layer, vector: &instar, distance: &distance }
}

pub fn introduction(page: &mut Page, model: &Counterprop) {
    page.title("start", text!("The table before learning", "学习前的查找表"));
    named(model).introduce(page);
    for unit in named(model).shown(page, &[0]) {
        page.given(outstar(unit), value(model.outstars.row(unit)));
    }
    if model.data.rows() >= DATA_SET && model.outstars == blank_outstars(model.layer.units(), &model.data.targets) {
        page.remark(text!("Every outstar starts at the mean target.", "各外星权向量的初值都取期望输出的均值。"));
    }
    let (first, second) = (model.settings.steps, model.settings.outstar_steps);
    page.remark(text!(
        "Stage 1 moves the instars V for {first} steps. Stage 2 then teaches the outstars W for {second}.",
        "第一阶段用 {first} 步调整内星权向量 V；第二阶段再用 {second} 步训练外星权向量 W。"
    ));
    if model.settings.schedule != Schedule::Constant {
        page.remark(text!("In each stage, t counts from 0.", "每个阶段的 t 都从 0 计起。"));
    }
}

pub fn present(page: &mut Page, model: &Counterprop, sample: usize) {
    page.index_cell(text!("Stage", "阶段"), model.stage as usize);
    page.index_cell(sample_heading(), sample);
    page.given(presented(sample), value(model.data.inputs.row(sample)));
    if model.stage == Stage::Competitive {
        page.title("present", text!("Stage 1: present an input", "第一阶段：给出输入"));
    } else {
        page.title("present", text!("Stage 2: present an input and its target", "第二阶段：给出输入及其期望输出"));
        page.given(target(sample), value(model.data.targets.row(sample)));
    }
}

pub fn compete(page: &mut Page, model: &Counterprop, sample: usize) {
    page.title("compete", text!("Compete", "竞争"));
    page.index_cell(text!("Winner", "获胜节点"), model.search.winner);
    named(model).compete(page, presented(sample).is(value(model.data.inputs.row(sample))), &model.search, &[]);
}

pub fn learn(page: &mut Page, model: &Counterprop, sample: usize) {
    let (winner, (first_rate, t, steps)) = (model.search.winner, model.decay(model.steps - 1));
    let rate = |page: &mut Page, name| {
        layer::rate(page, Symbol::new(name), model.settings.schedule, [first_rate, model.rate], t, steps)
    };
    let (weights, outputs) = (model.layer.weights.row(winner), model.outstars.row(winner));
    if model.stage == Stage::Competitive {
        page.title("move", text!("Move the winner’s instar", "调整获胜节点的内星权向量"));
        let (input, rate) = (presented(sample).is(value(model.data.inputs.row(sample))), rate(page, "η"));
        layer::shift(page, instar(winner), &model.instar_move, weights, input, rate);
    } else {
        page.title("teach", text!("Teach the winner’s outstar", "调整获胜节点的外星权向量"));
        let (target, rate) = (target(sample).is(value(model.data.targets.row(sample))), rate(page, "β"));
        layer::shift(page, outstar(winner), &model.outstar_move, outputs, target, rate);
    }
    page.phase.cells.push((Heading::Words(text!("Winner’s V", "获胜节点的 V")), value(weights)));
    page.phase.cells.push((Heading::Words(text!("Winner’s W", "获胜节点的 W")), value(outputs)));
}

pub fn probe(page: &mut Page, model: &Counterprop, input: &[f64], lookup: &Lookup, outputs: &[f64]) {
    let (search, units) = (&lookup.search, lookup.parts.iter().map(|part| part.unit).collect::<Vec<_>>());
    named(model).compete(page, Symbol::vector("X").is(value(input)), search, &units);
    let entry = |unit| outstar(unit).is(value(model.outstars.row(unit)));
    if units.len() == 1 {
        return page.equation(Symbol::vector("O"), entry(search.winner), value(outputs));
    }
    let nearness = |unit| Expr::from(1.0) / distance(unit).is(search.distance(unit));
    let total = units[1..].iter().fold(nearness(units[0]), |sum, unit| sum + nearness(*unit));
    let share = |unit| Symbol::new("y").at(unit);
    for part in &lookup.parts {
        page.equation(share(part.unit), nearness(part.unit) / total.clone(), part.share);
    }
    let terms = lookup.parts.iter().map(|part| share(part.unit).is(part.share) * entry(part.unit));
    terms
        .reduce(|sum, term| sum + term)
        .into_iter()
        .for_each(|sum| page.equation(Symbol::vector("O"), sum, value(outputs)));
}
