//! The tests that steer a run: whether a trial step is kept, and whether the region is flat.

use chalknet_core::{
    text,
    trace::{Expr, Page, Symbol},
};

use crate::backprop::{
    flatness::{FLAT, LARGE, SMALL, Test},
    model::Backprop,
    settings::Method,
    trial::Verdict,
};

pub fn verdict(page: &mut Page, model: &Backprop, &Verdict { before, after, is_kept, pace }: &Verdict) {
    let title = if is_kept {
        text!("The step is kept", "本次调整有效")
    } else {
        text!("The step is undone", "本次调整无效，撤销")
    };
    page.title("verdict", title);
    let (settings, error) = (&model.settings, Symbol::new("E"));
    let has_decay = settings.weight_decay > 0.0;
    let judged = Symbol::new(if has_decay { "F" } else { "E" });
    page.remark(match has_decay {
        true => text!(
            "Over all the training rows, before and with the trial weights. Ω is the penalty that weight decay adds.",
            "调整前后在全部训练样本上的误差。Ω 是权值衰减带来的惩罚项。"
        ),
        false => text!(
            "Over all the training rows, before and with the trial weights:",
            "调整前后在全部训练样本上的总误差："
        ),
    });
    for (mark, [plain, penalty]) in [(std::convert::identity as fn(Symbol) -> Symbol, before), (Symbol::prime, after)] {
        if has_decay {
            page.equation(
                mark(judged.clone()),
                mark(error.clone()).is(plain) + mark(Symbol::new("Ω")).is(penalty),
                plain + penalty,
            );
        } else {
            page.given(mark(error.clone()), plain);
        }
        page.cell(mark(judged.clone()), plain + penalty);
    }
    let (old, new) = (before[0] + before[1], after[0] + after[1]);
    page.equation(judged.clone().change(), judged.clone().prime().is(new) - judged.is(old), new - old);

    let name = Symbol::new(if settings.method == Method::Marquardt { "μ" } else { "η" });
    let (now, factor) = (name.clone().is(model.pace), |name, value| Symbol::new(name).is(value));
    let (formula, remark): (Expr, _) = match (settings.method, is_kept) {
        (Method::Marquardt, true) => (
            now / factor("β", settings.mu_factor),
            text!(
                "The error fell, so μ shrinks: the next step is nearer to Gauss–Newton’s.",
                "误差下降，减小 μ：下一步更接近高斯–牛顿法。"
            ),
        ),
        (Method::Marquardt, false) => (
            factor("β", settings.mu_factor) * now,
            text!(
                "The error did not fall. The weights go back, and μ grows: the next step is shorter, and nearer to plain descent.",
                "误差没有下降。恢复原权值并增大 μ：下一步更短，也更接近梯度下降。"
            ),
        ),
        (_, true) => {
            (factor("θ", settings.rate_up) * now, text!("The error fell, so the rate grows.", "误差下降，增大学习率。"))
        }
        (_, false) => (
            factor("β", settings.rate_down) * now,
            text!(
                "The error did not fall. The weights go back, any momentum is dropped, and the rate shrinks.",
                "误差没有下降。恢复原权值，清除动量，并减小学习率。"
            ),
        ),
    };
    page.remark(remark);
    page.equation(name.clone().prime(), formula, pace);
    page.cell(name.clone(), model.pace);
    page.cell(name.prime(), pace);
}

pub fn flatness(page: &mut Page, model: &Backprop, &Test { errors, epochs, change, worst, range, was_flat }: &Test) {
    page.title("flatness", text!("Is this a flat region?", "是否处于平坦区？"));
    let error = Symbol::new("E");
    let moved = (error.clone().is(errors[1]) - Expr::from(error.clone()).before().is(errors[0])).abs();
    page.equation(Expr::from(error.change()).abs(), if epochs > 1 { moved / epochs as f64 } else { moved }, change);
    let [flat, large, small, worst] =
        [FLAT * errors[1], LARGE * range, SMALL * range, worst].map(|value| page.conventions.show(value));
    page.remark(match (was_flat, model.flatness.is_flat) {
        (false, true) => text!(
            "E changed by less than {flat} in the last epoch, yet the largest |d − o| is {worst}, above {large}. An output is saturated at the wrong end: from here on, the output nets are divided by λ.",
            "上一轮 E 的变化小于 {flat}，而最大的 |d − o| 仍有 {worst}（大于 {large}），说明输出节点在错误的一端饱和了：从现在起把输出层的净输入除以 λ。"
        ),
        (true, true) => text!(
            "The largest |d − o| is {worst}, still above {small}, so λ stays.",
            "最大的 |d − o| 为 {worst}，仍大于 {small}，λ 保持不变。"
        ),
        (true, false) => text!(
            "The largest |d − o| is down to {worst}, within {small}. The flat region is left behind, and λ is 1 again.",
            "最大的 |d − o| 已降到 {worst}（不大于 {small}），退出平坦区，λ 恢复为 1。"
        ),
        (false, false) => text!(
            "No: that takes a change below {flat} together with an |d − o| above {large}, and the largest is {worst}.",
            "不是：平坦区要求 E 的变化小于 {flat} 且有 |d − o| 大于 {large}，而目前最大的是 {worst}。"
        ),
    });
    let factor = model.output_layer().flattening;
    page.given(Symbol::new("λ"), factor);
    page.cell(Symbol::new("λ"), factor);
}
