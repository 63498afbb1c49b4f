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
    separability::Overlap,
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
    let message = match ending {
        Ending::Converged if model.separability.overlap().is_some() => message.and(&text!(
            "That is only because a net input too small to tell from 0 counts as a tie: taken exactly, the classes overlap.",
            "这只是因为小到无法与 0 区分的净输入被当作了 0：严格地说，两类样本相互交叠。"
        )),
        Ending::Converged => message,
        Ending::Cycle(_) if model.separability.overlap().is_none() => message.and(&verdict(model)).and(&text!(
            "Here either the order leaves out a row that is wrong, or the corrections are lost in rounding.",
            "这里或是样本顺序漏掉了分错的样本，或是调整量被舍入误差淹没了。"
        )),
        _ => message.and(&verdict(model)),
    };
    Stop { reason, message }
}

/// Whether training can succeed.
pub fn verdict(model: &Perceptron) -> Text {
    match (model.separability.overlap(), model.separability.verdict()) {
        (Some(overlap), _) => why_never(model, overlap),
        (None, None) => text!(
            "Whether the classes can be separated is still being worked out. Training need not wait for it.",
            "样本是否线性可分仍在判定之中，训练无需等待。"
        ),
        _ if model.has_hidden() => text!(
            "The hidden outputs Y are linearly separable, so the rule converges if it goes on meeting every row.",
            "隐层输出 Y 线性可分：只要不断输入全部样本，训练必定收敛。"
        ),
        _ => text!(
            "The classes are linearly separable, so the rule converges if it goes on meeting every row.",
            "样本线性可分：只要不断输入全部样本，训练必定收敛。"
        ),
    }
}

fn why_never(model: &Perceptron, overlap: &Overlap) -> Text {
    let name = |row: &usize| Symbol::vector(if model.has_hidden() { "Y" } else { "X" }).at(*row).plain();
    let names = |rows: &Vec<usize>| {
        chalknet_core::number::abridge(rows, 6)
            .map(|row| row.map_or("…".to_owned(), name))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let ([high, low], meeting, unit) =
        (overlap.sides.each_ref().map(names), show_vector(&overlap.meeting, 3), overlap.unit + 1);
    let who = if model.units() > 1 { text!("Unit {unit}", "节点 {unit} ") } else { text!("It", "感知器") };
    let what =
        if model.has_hidden() { text!("the hidden outputs", "隐层输出") } else { text!("the classes", "样本") };
    who.then(&text!(" can never converge, because ", "永远无法收敛，因为")).then(&what).then(&text!(
        " are not linearly separable: the point {meeting} lies among {{{high}}} and also among {{{low}}}, so it would have to be on both sides of the boundary.",
        "线性不可分：点 {meeting} 既在 {{{high}}} 的凸包（连线或围成的区域）内，又在 {{{low}}} 的凸包内，它不可能同时落在分界的两侧。"
    ))
}
