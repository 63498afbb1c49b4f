//! What the run showed, in words.

use chalknet_core::{
    Text,
    model::{Reason, Stop},
    number::show,
    text,
    trace::Symbol,
};

use super::{
    gates::Contradiction,
    model::{Neuron, Tally},
    settings::Function,
};

pub fn explain(model: &Neuron) -> Stop {
    let Tally { trials, fired, expected } = model.total;
    let message = if model.settings.is_in_time() {
        text!("The signals have ended. Draw on them to try others.", "输入信号已结束。可在图上重画信号再试。")
    } else if trials > 0.0 {
        let expected = show(expected, 1);
        text!(
            "It fired in {fired} of {trials} trials, where the probabilities lead one to expect {expected}.",
            "{trials} 次试验中兴奋了 {fired} 次，按概率算出的期望值为 {expected} 次。"
        )
    } else if model.settings.has_gate() {
        verdict(model)
    } else {
        text!("Every row has been presented.", "所有样本都已输入。")
    };
    Stop { reason: Reason::Done, message }
}

fn verdict(model: &Neuron) -> Text {
    let (wrong, rows) = (model.wrong_rows(), model.data.rows());
    if wrong == 0 {
        return text!("The unit meets the gate: every row is right.", "已实现所要的逻辑：每一行都正确。");
    }
    let count = text!("Rows wrong: {wrong} of {rows}.", "{rows} 行中有 {wrong} 行不对。");
    // The argument needs a function that never turns back.
    let Some(Contradiction { input, on, off }) =
        model.contradiction().filter(|_| model.settings.activation != Function::Gaussian)
    else {
        return count.and(&text!("Try other weights, or another threshold.", "试着调整权值或阈值。"));
    };
    let [x, w] = ["x", "w"].map(|name| Symbol::new(name).at(input).plain());
    let [on, off] = [on, off].map(|rows| rows.map(|row| Symbol::vector("X").at(row).plain()).join(" → "));
    count.and(&text!(
        "No weights can work: raising {x} must turn the unit on ({on}) and also off ({off}), so {w} would have to be both positive and negative.",
        "任何权值都不行：增大 {x} 既要使神经元兴奋（{on}），又要使它抑制（{off}），{w} 不可能既为正又为负。"
    ))
}
