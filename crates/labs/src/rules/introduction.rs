//! What is written before the first step: the rule, the start, and for Widrow–Hoff its minimum and critical rate.

use chalknet_core::{
    settings::{Choice, States},
    text,
    trace::{Expr, Page, Symbol},
};

use super::{
    model::{Layer, column},
    names,
    settings::Rule,
    stability::Bound,
    working::shown_units,
};

pub fn write(page: &mut Page, layer: &Layer) {
    let (rule, offset) = (layer.settings.rule, page.conventions.offset);
    page.title("start", text!("The rule: ", "学习规则：").then(&rule.label()));
    let (change, formula) = names::update_formula(rule, layer.settings.is_batch());
    page.rule(change, formula);
    let signal = match rule {
        Rule::Perceptron if layer.settings.states == States::Binary => Expr::from(Symbol::new("d")) - Symbol::new("o"),
        _ => names::signal_formula(rule),
    };
    page.rule(if rule == Rule::Outstar { names::signal().bold() } else { names::signal() }, signal);
    page.given(Symbol::new("η"), layer.settings.rate);
    if rule == Rule::Outstar {
        (1..layer.weights.width().min(5)).for_each(|at| page.given(names::fan(at - 1), column(&layer.weights, at)));
        return;
    }
    for unit in shown_units(layer, page.conventions) {
        page.given(layer.name(unit), layer.written(layer.weights.row(unit), offset));
    }
    if layer.settings.has_threshold() {
        page.remark(offset.remark());
    }
    let Some(bowl) = layer.bowl() else { return };
    page.remark(text!("The least-squares minimum:", "最小二乘解："));
    for unit in shown_units(layer, page.conventions) {
        page.given(layer.name(unit).sup("*"), layer.written(bowl.best.row(unit), offset));
    }
    page.given(Symbol::new("E").sub("min"), bowl.least.iter().sum::<f64>());
    bowl.bound.into_iter().for_each(|bound| write_bound(page, bound));
}

fn write_bound(page: &mut Page, bound: Bound) {
    let rate = |index| Symbol::new("η").sub(index);
    let longest = match bound {
        Bound::Batch(steepest) => {
            page.remark(text!(
                "Batch updates are stable below a rate set by the largest eigenvalue of ΣXXᵀ:",
                "批量调整的临界学习率由 ΣXXᵀ 的最大特征值决定："
            ));
            let formula = Expr::from(2.0) / Symbol::new("λ").sub("max").is(steepest);
            return page.equation(rate("max"), formula, bound.rate());
        }
        Bound::Repeating { longest, .. } | Bound::AnyOrder(longest) => longest,
    };
    page.remark(text!(
        "The longest input sets a rate that is safe in any order:",
        "最长的输入决定了任何顺序下都稳定的学习率："
    ));
    let size = Expr::from(Symbol::vector("X").sub("max")).length().squared().is(longest);
    page.equation(rate("0"), Expr::from(2.0) / size, Bound::AnyOrder(longest).rate());
    if bound.is_exact() {
        page.remark(text!(
            "In this order it turns unstable when the product of I − ηXXᵀ over one round gets an eigenvalue beyond 1 in size:",
            "按当前顺序，当一遍样本的各个 I − ηXXᵀ 之积出现模大于 1 的特征值时开始失稳："
        ));
        page.given(rate("max"), bound.rate());
    } else {
        page.remark(text!(
            "The true edge may lie higher. It is worked out for a repeating order of a few inputs, and for batch updates.",
            "真正的临界值可能更高；只有批量调整，或顺序固定且数据规模较小时，才会算出它。"
        ));
    }
}
