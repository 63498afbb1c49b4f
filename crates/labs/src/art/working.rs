//! The worked calculation, written from the numbers that the search used.

use chalknet_core::{
    Text,
    matrix::largest_size,
    scene::Ink,
    text,
    trace::{Expr, Heading, Page, Symbol},
};

use super::{
    layers::{Layers, ones, starting_weight},
    model::Art,
    search::{MOST_RESETS_SHOWN, Search, Stage},
    settings::{Scale, Settings},
};
use crate::plane::{presented, sample_heading};

/// With more categories than this, only the strongest and the followed one are shown.
const MOST_NETS_SHOWN: usize = 4;
/// A longer sum would be cut short, often to nothing but 0s, so its 1s are counted instead.
const MOST_TERMS: usize = 9;

/// What a search is about. Without a `sample`, the input is only being tried.
pub struct Scope<'a> {
    pub settings: &'a Settings,
    pub layers: &'a Layers,
    pub input: &'a [f64],
    pub sample: Option<usize>,
}

pub fn bottom_up(category: usize) -> Symbol {
    Symbol::vector("B").at(category).ink(Ink::class(category))
}

pub fn top_down(category: usize) -> Symbol {
    Symbol::vector("T").at(category).ink(Ink::class(category))
}

pub fn input_name(sample: Option<usize>) -> Symbol {
    sample.map_or(Symbol::vector("X"), presented)
}

fn size(name: Symbol) -> Expr {
    Expr::from(name).abs()
}

fn write_count(page: &mut Page, name: Symbol, letter: &'static str, cells: &[f64], count: f64) {
    let entry = || Symbol::new(letter).sub("i");
    let sum = Expr::sum("i", entry().into(), cells.iter().map(|cell| entry().is(*cell)));
    page.equation(size(name), if cells.len() > MOST_TERMS { sum.is(count) } else { sum }, count);
}

pub fn introduction(page: &mut Page, model: &Art) {
    page.title("start", text!("Starting weights", "初始权值"));
    let (inputs, layers) = (model.patterns().width(), &model.layers);
    let first = starting_weight(inputs);
    if layers.used() == 0 && layers.bottom_up.values().iter().all(|weight| *weight == first) {
        let formula = Expr::from(1.0) / (Expr::from(1.0) + Symbol::new("n").is(inputs as f64));
        page.equation(Symbol::new("b").sub("ij"), formula, first);
        page.given(Symbol::new("t").sub("ij"), 1.0);
        page.remark(text!(
            "No category is in use yet. A template of all 1s accepts any pattern.",
            "还没有任何类别被占用。全为 1 的模板可以接受任何模式。"
        ));
    } else {
        let followed = page.conventions.followed(0, layers.categories());
        for category in (0..layers.categories()).filter(|at| *at < MOST_NETS_SHOWN || *at == followed) {
            page.given(bottom_up(category), layers.bottom_up.row(category));
            page.given(top_down(category), layers.top_down.row(category));
        }
    }
    page.given(Symbol::new("ρ"), model.settings.vigilance);
}

pub fn stage(page: &mut Page, scope: &Scope, search: &Search) {
    let (id, title) = match search.stage {
        Stage::Present => ("present", text!("Present the pattern", "输入模式")),
        Stage::Recognise => ("recognise", text!("Recognition", "识别")),
        Stage::Compare => ("compare", text!("Comparison", "比较")),
        Stage::Test => ("vigilance", text!("Vigilance test", "警戒检验")),
        Stage::Reset => ("reset", text!("Reset and search", "重置与搜索")),
    };
    page.title(id, title);
    lines(page, scope, search);
}

pub fn lines(page: &mut Page, scope: &Scope, search: &Search) {
    let (name, common, number) = (input_name(scope.sample), Symbol::vector("C"), search.compared + 1);
    match search.stage {
        Stage::Present => {
            scope.sample.into_iter().for_each(|sample| page.index_cell(sample_heading(), sample));
            write_count(page, name, "x", scope.input, search.size());
        }
        Stage::Recognise => recognise(page, scope, search),
        Stage::Compare => {
            unshown_resets(page, search);
            let formula = name.is(scope.input).min(top_down(search.compared).is(&search.template[..]));
            page.equation(common.clone(), formula, &search.common[..]);
            write_count(page, common, "c", &search.common, search.shared);
        }
        Stage::Test => {
            let share = size(common).is(search.shared) / size(name).is(search.size());
            page.equation(Symbol::new("r"), share, search.similarity());
            let vigilance = scope.settings.vigilance;
            page.remark(match search.similarity() >= vigilance {
                true => text!(
                    "r ≥ ρ = {vigilance}, so category {number} passes.",
                    "r ≥ ρ = {vigilance}，第 {number} 类通过。"
                ),
                false => text!(
                    "r < ρ = {vigilance}, so category {number} fails.",
                    "r < ρ = {vigilance}，第 {number} 类未通过。"
                ),
            });
        }
        Stage::Reset => {
            let reset = text!(
                "Category {number} is switched off for this pattern.",
                "对这个模式，第 {number} 类被重置，不再参与竞争。"
            );
            page.remark(
                reset.and(
                    &search
                        .candidate
                        .map_or(text!("None is left.", "已没有其他类别。"), |next| choice(scope, search, next)),
                ),
            );
        }
    }
}

fn recognise(page: &mut Page, scope: &Scope, search: &Search) {
    let (layers, followed) = (scope.layers, page.conventions.followed(0, search.nets.len()));
    let mut shown: Vec<usize> = (0..search.nets.len()).collect();
    if shown.len() > MOST_NETS_SHOWN {
        // Unused categories are all alike, so one stands for the rest.
        let spare = layers.is_used.iter().position(|is_used| !is_used);
        shown.retain(|at| layers.is_used[*at] || Some(*at) == spare);
        shown.sort_by(|a, b| search.nets[*b].total_cmp(&search.nets[*a]));
        shown.truncate(MOST_NETS_SHOWN);
        shown.extend(search.candidate.into_iter().chain([followed]));
        shown.sort_unstable();
        shown.dedup();
    }
    let mut is_counted = false;
    for category in shown {
        let (weights, own) =
            (layers.bottom_up.row(category), |name| Symbol::new(name).at(category).ink(Ink::class(category)));
        let net = match common_weight(weights).filter(|_| weights.len() > MOST_TERMS) {
            Some(weight) => {
                is_counted = true;
                own("b").is(weight) * own("m").is(search.active.iter().filter(|at| weights[**at] > 0.0).count() as f64)
            }
            None => bottom_up(category).is(weights).dot(input_name(scope.sample).is(scope.input)),
        };
        page.equation(own("net"), net, search.nets[category]);
    }
    if is_counted {
        page.remark(text!(
            "Each weight in B is 0 or b, and m of the input’s 1s meet a b.",
            "B 的各分量非 0 即 b；输入的 1 中有 m 个落在 b 上。"
        ));
    }
    let silence = text!("Nothing excites any category.", "没有任何类别被激活。");
    page.remark(search.candidate.map_or(silence, |category| choice(scope, search, category)));
}

/// The value of every weight that is not 0, unless typing has made them differ.
fn common_weight(weights: &[f64]) -> Option<f64> {
    let largest = largest_size(weights);
    weights.iter().all(|weight| [0.0, largest].contains(weight)).then_some(largest)
}

fn choice(scope: &Scope, search: &Search, category: usize) -> Text {
    let (number, net) = (category + 1, search.nets[category]);
    let is_level =
        |other: usize| other != category && !search.is_reset(other) && (search.nets[other] - net).abs() < 1e-12;
    let is_tied = (0..search.nets.len()).any(is_level);
    match (scope.layers.is_used[category], is_tied) {
        (false, _) => {
            text!("An unused category is strongest: number {number}.", "净输入最大的是未用过的第 {number} 类。")
        }
        (_, true) => {
            text!("Category {number} is the first of those that tie.", "并列最大者中，第 {number} 类序号最小。")
        }
        _ if search.resets > 0 => {
            text!("Of the rest, category {number} is strongest.", "其余类别中，第 {number} 类的净输入最大。")
        }
        _ => text!("Category {number} is strongest.", "第 {number} 类的净输入最大。"),
    }
}

fn unshown_resets(page: &mut Page, search: &Search) {
    if search.resets > MOST_RESETS_SHOWN {
        let more = search.resets - MOST_RESETS_SHOWN;
        page.remark(text!(
            "Further categories tried and reset in the same way: {more}.",
            "另有 {more} 个类别同样经检验后被重置。"
        ));
    }
}

fn write_no_category(page: &mut Page, search: &Search) {
    unshown_resets(page, search);
    page.remark(match search.active.is_empty() {
        true => text!(
            "The pattern is empty, so r would be 0/0. It belongs to no category, and no weight changes.",
            "这是空模式，r 将是 0/0。它不属于任何类别，权值不变。"
        ),
        false => text!(
            "Every category has been reset, and there is no unused one. The pattern stays unclassified, and no weight changes.",
            "所有类别都已被重置，也没有空闲的节点。该模式无法归类，权值不变。"
        ),
    });
}

pub fn outcome(page: &mut Page, model: &Art, sample: usize, has_changed: bool) {
    let search = &model.search;
    page.phase.cells.push((Heading::Words(text!("Resets", "重置次数")), (search.resets as f64).into()));
    let Some(category) = search.candidate else {
        match search.active.is_empty() {
            true => page.title("empty", text!("Pass it over", "跳过空模式")),
            false => page.title("full", text!("No category is left", "类别已用尽")),
        }
        return write_no_category(page, search);
    };
    page.title("resonate", text!("Resonance and learning", "共振与学习"));
    page.index_cell(text!("Category", "类别"), category);
    page.cell(Symbol::new("r"), search.similarity());
    page.cell(Symbol::vector("T").prime(), &search.common[..]);
    let (common, count) = (|| Symbol::vector("C").is(&search.common[..]), size(Symbol::vector("C")).is(search.shared));
    let gain = || Symbol::new("L").is(model.settings.gain);
    let scale = match model.settings.scale {
        Scale::Gain => gain() / (gain() - 1.0 + count),
        Scale::Half => Expr::from(1.0) / (Expr::from(0.5) + count),
    };
    page.equation(top_down(category).prime(), common(), model.layers.top_down.row(category));
    page.equation(bottom_up(category).prime(), scale * common(), model.layers.bottom_up.row(category));
    let (name, number, lost) = (presented(sample).plain(), category + 1, ones(&search.template) - search.shared);
    page.remark(match () {
        () if search.is_new => text!("{name} founds category {number}.", "{name} 建立了第 {number} 类。"),
        () if has_changed && lost == 0.0 => text!(
            "{name} joins category {number}, and only its bottom-up weights change.",
            "{name} 归入第 {number} 类，只有内星权值改变。"
        ),
        () if has_changed => text!(
            "{name} joins category {number}, whose template loses {lost} of its 1s.",
            "{name} 归入第 {number} 类，其模板失去 {lost} 个 1。"
        ),
        () => text!("{name} joins category {number}, and no weight changes.", "{name} 归入第 {number} 类，权值不变。"),
    });
}

pub fn answer(page: &mut Page, search: &Search) {
    if search.candidate.is_some() { page.remark(verdict(search)) } else { write_no_category(page, search) }
}

/// What a finished search says of an input that is not empty.
pub fn verdict(search: &Search) -> Text {
    match search.candidate.map(|category| category + 1) {
        None => text!("No category accepts it.", "没有类别能接受它。"),
        Some(number) if search.is_new => {
            text!("New: it would found category {number}.", "新模式：学习后将建立第 {number} 类。")
        }
        Some(number) => text!("It belongs to category {number}.", "它属于第 {number} 类。"),
    }
}
