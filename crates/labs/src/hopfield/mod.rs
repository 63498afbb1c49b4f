//! The discrete Hopfield network: an associative memory whose state runs down an energy.

mod checks;
mod commands;
mod diagram;
mod examples;
mod grids;
mod model;
mod settings;
mod sheets;
mod stops;
#[cfg(test)]
mod tests;
mod views;
mod weights;
mod working;

use chalknet_core::{
    lab::{About, Family, Lab, Notes},
    text,
    trace::{Expr, Symbol},
};

pub fn lab() -> Lab {
    Lab::new::<model::Hopfield>(About {
        id: "hopfield",
        family: Family::Feedback,
        title: text!("Hopfield network", "Hopfield 网络"),
        summary: text!(
            "A damaged pattern slides down the energy, unit by unit, into the memory that it resembles.",
            "受损的模式沿能量下降的方向逐个节点地更新，最终落入与之相似的吸引子。"
        ),
        step: text!("update", "更新"),
        epoch: text!("sweep", "轮"),
        parts: &[("state", "[unit]"), ("weights", "[unit][unit]"), ("thresholds", "[unit]"), ("energy", "")],
        seeded: &["state"],
        conventions: &["decimals", "offset", "follow"],
        views: &["state", "network", "patterns", "weights"],
        cover: ("letters", 70.0),
        examples: examples::all(),
        notes: notes(),
    })
}

fn notes() -> Notes {
    let entry = |name, index| Symbol::new(name).sub(index);
    let vector = |name| Expr::from(Symbol::vector(name));
    Notes {
        rule: vec![
            (
                entry("w", "ij").into(),
                Expr::sum("p", Expr::from(entry("x", "i").sup("p")) * entry("x", "j").sup("p"), []),
            ),
            (entry("w", "jj").into(), 0.0.into()),
            (entry("net", "j").into(), Expr::from(Symbol::vector("W").sub("j")).dot(vector("X")) - entry("T", "j")),
            (entry("x", "j").prime().into(), Expr::from(entry("net", "j")).threshold(-1.0, 1.0)),
            (
                Symbol::new("E").into(),
                -Expr::Half * vector("X").dot(vector("W") * vector("X")) + vector("X").dot(vector("T")),
            ),
        ],
        how: text!(
            "Hebb’s rule stores the patterns, written as ±1, in the weights. Then each unit in turn takes the sign of its net input. If W is symmetric and no wⱼⱼ is negative, such an update never raises E, so the state comes to rest in an attractor.",
            "先按 Hebb 规则（外积和）把以 ±1 表示的模式存入权值，再让各节点依次取其净输入的符号。若 W 对称且对角元素非负，这样的异步更新不会使 E 增大，状态最终停在某个吸引子上。"
        ),
        history: text!(
            "John Hopfield introduced the energy in 1982, following related networks of Amari (1972) and Little (1974).",
            "霍普菲尔德（Hopfield）于 1982 年引入了能量函数，此前甘利俊一（1972）和 Little（1974）研究过类似的网络。"
        ),
        abilities: text!(
            "It recalls a whole pattern from a noisy or partial one. N units hold up to about 0.138 N random patterns, with few errors.",
            "它能由带噪声或不完整的模式联想出完整的模式。N 个节点大约可以存储 0.138 N 个随机模式而很少出错。"
        ),
        failures: text!(
            "Too many patterns, or similar ones, blur into spurious attractors. With ±1 states and no thresholds, each pattern’s inverse is stored too. Synchronous updates, asymmetric weights or a negative wⱼⱼ can cycle for ever.",
            "模式过多或彼此相似时会产生伪吸引子。取 ±1 状态且阈值为零时，每个模式的反相也同时被存入。同步更新、权值不对称或自反馈为负，都可能使网络陷入极限环。"
        ),
    }
}
