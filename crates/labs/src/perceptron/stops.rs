//! Why the run ended, in words.

use chalknet_core::{
    Text,
    model::{Model, Reason, Stop},
    number::show_vector,
    text,
    trace::Symbol,
};

use super::{
    model::{Ending, Perceptron},
    overlap::Overlap,
};

pub fn explain(model: &Perceptron, ending: Ending) -> Stop {
    let (epochs, wrong) = (model.clock().epochs, model.wrong_rows().count());
    let (reason, message) = match ending {
        Ending::Converged => (
            Reason::Converged,
            text!(
                "Converged: epoch {epochs} passed without a mistake, so the weights will never change again.",
                "已收敛：第 {epochs} 轮没有出错，权值不会再改变。"
            ),
        ),
        Ending::Cycle(period) => {
            let first = epochs - period;
            let message = text!(
                "The weights after epoch {epochs} are those after epoch {first}, so the run repeats for ever.",
                "第 {epochs} 轮后的权值与第 {first} 轮后相同，此后将无限循环。"
            );
            (Reason::Cycle, message)
        }
        Ending::Inseparable => {
            (Reason::Inseparable, text!("Stopped after {epochs} epochs.", "已在 {epochs} 轮后停止。"))
        }
        Ending::Limit => (
            Reason::Limit,
            text!(
                "Reached the limit on epochs. Rows still wrong: {wrong}. Raise the limit to go on.",
                "已达到训练轮数上限，仍有 {wrong} 个样本分错。提高上限即可继续。"
            ),
        ),
    };
    let message = match &model.overlap {
        Some(overlap) => message.and(&why_never(model, overlap)),
        None if matches!(ending, Ending::Cycle(_)) => message.and(&text!(
            "Either the order leaves out a row that is wrong, or the classes overlap.",
            "可能是样本顺序漏掉了分错的样本，也可能是两类样本相互交叠。"
        )),
        None => message,
    };
    Stop { reason, message }
}

fn why_never(model: &Perceptron, overlap: &Overlap) -> Text {
    let name = |row: &usize| Symbol::vector("X").at(*row).plain();
    let names = |rows: &Vec<usize>| {
        chalknet_core::number::abridge(rows, 6)
            .map(|row| row.map_or("…".to_owned(), name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let ([high, low], meeting, unit) =
        (overlap.sides.each_ref().map(names), show_vector(&overlap.meeting, 3), overlap.unit + 1);
    let who = if model.units() > 1 { text!("Unit {unit}", "节点 {unit} ") } else { text!("It", "感知器") };
    who.then(&text!(
        " can never converge, because the classes are not linearly separable: the point {meeting} lies among {{{high}}} and also among {{{low}}}, so it would have to be on both sides of the line.",
        "永远无法收敛，因为样本线性不可分：点 {meeting} 既在 {{{high}}} 的凸包（连线或围成的区域）内，又在 {{{low}}} 的凸包内，它不可能同时落在分界线的两侧。"
    ))
}
