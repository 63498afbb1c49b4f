//! Why the run ended, in words.

use chalknet_core::{
    Text,
    model::{Reason, Stop},
    sequence::Order,
    text,
};

use super::{model::Hopfield, settings::Update};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    FixedPoint,
    /// The state is back where it was this many sweeps ago.
    Cycle(u64),
    Limit,
}

pub fn explain(model: &Hopfield, ending: Ending) -> Stop {
    let (reason, message) = match ending {
        Ending::FixedPoint => (
            Reason::FixedPoint,
            text!("A fixed point: no unit would change.", "已到达吸引子：所有节点都不再改变。").and(&identify(model)),
        ),
        Ending::Cycle(period) => {
            let often = if period == 1 { "sweep".to_owned() } else { format!("{period} sweeps") };
            let cycle = text!(
                "A cycle: the state comes round again every {often}, for ever.",
                "出现极限环：状态每 {period} 轮重复一次，永不停止。"
            );
            (Reason::Cycle, left_out(model).unwrap_or_else(|| cycle.and(&why_restless(model))))
        }
        Ending::Limit => (
            Reason::Limit,
            text!("Reached the limit on sweeps without settling.", "已达到更新轮数上限，网络仍未稳定。")
                .and(&why_restless(model)),
        ),
    };
    Stop { reason, message }
}

fn identify(model: &Hopfield) -> Text {
    let distances: Vec<usize> = model.distances().collect();
    let Some((nearest, distance)) = (1..).zip(distances.iter().copied()).min_by_key(|(_, distance)| *distance) else {
        return text!("It is an attractor of these weights.", "该状态是这组权值下的稳定状态。");
    };
    match (distance, distances.iter().position(|distance| *distance == model.units())) {
        (0, _) => text!("It is stored pattern {nearest}.", "它正是存储的第 {nearest} 个模式。"),
        (_, Some(index)) => {
            let number = index + 1;
            text!("It is the inverse of stored pattern {number}.", "它是第 {number} 个存储模式的反相。")
        }
        _ => text!(
            "It is spurious: no stored pattern matches. The nearest is pattern {nearest}, at a Hamming distance of {distance}.",
            "它是伪吸引子，与任何存储模式都不同。最接近的是第 {nearest} 个，汉明距离为 {distance}。"
        ),
    }
}

/// The run stands still only because the order never reaches a unit that would change.
fn left_out(model: &Hopfield) -> Option<Text> {
    let (Order::Typed(order), Update::Asynchronous) = (&model.settings.order, model.settings.update) else {
        return None;
    };
    let number = model.unstable_unit().filter(|unit| !order.contains(unit))? + 1;
    Some(text!(
        "The run repeats without reaching a fixed point: unit {number} would change, but the order leaves it out.",
        "运行不断重复，却未到达吸引子：节点 {number} 本应改变，但更新顺序中漏掉了它。"
    ))
}

fn why_restless(model: &Hopfield) -> Text {
    match () {
        () if !model.weights.is_symmetric() => {
            text!("W is not symmetric, so E need not fall.", "W 不对称，因此 E 不一定下降。")
        }
        () if model.settings.update == Update::Synchronous => {
            text!(
                "Symmetric weights ensure a fixed point only for asynchronous updates.",
                "权值对称只能保证异步方式收敛到吸引子。"
            )
        }
        () if (0..model.units()).any(|unit| model.weights.get(unit, unit) < 0.0) => {
            text!("A negative self-connection lets an update raise E.", "负的自反馈会使更新后的 E 增大。")
        }
        () => text!("Raise the limit to go on.", "提高上限即可继续。"),
    }
}
