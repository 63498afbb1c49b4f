//! Rosenblatt's perceptron: threshold units that learn from their mistakes.

mod diagram;
mod examples;
mod flat;
mod layers;
mod lines;
mod model;
mod points;
mod separability;
mod settings;
mod sheets;
mod solid;
mod stops;
#[cfg(test)]
mod tests;
mod views;
mod working;

use chalknet_core::{
    lab::{About, Family, Lab, Notes},
    text,
    trace::{Expr, Symbol},
};

pub fn lab() -> Lab {
    Lab::new::<model::Perceptron>(About {
        id: "perceptron",
        family: Family::FeedForward,
        title: text!("Perceptron", "感知器"),
        summary: text!(
            "A line moves after each mistake until it parts two classes, if any line can.",
            "每错一次，分界线就移动一次，直到把两类样本分开——只要它们线性可分。"
        ),
        step: text!("sample", "样本"),
        epoch: text!("epoch", "轮"),
        parts: &[
            ("weights", "[unit][input]"),
            ("thresholds", "[unit]"),
            ("hiddenWeights", "[unit][input]?"),
            ("hiddenThresholds", "[unit]?"),
        ],
        seeded: &["weights", "thresholds"],
        conventions: &["decimals", "offset", "follow", "turn", "tilt"],
        views: &["plane", "space", "hidden", "network", "nets"],
        cover: ("two-clouds", 11.0),
        examples: examples::all(),
        notes: notes(),
    })
    .in_chapters(vec![
        ("and", text!("One line", "一条分界线")),
        ("example-3-2", text!("More outputs and inputs", "多输出与多输入")),
        ("xor-two-layers", text!("Two layers", "双层感知器")),
    ])
}

fn notes() -> Notes {
    let letter = |name| Expr::from(Symbol::new(name));
    let [weights, input] = ["W", "X"].map(Symbol::vector);
    let correction = || letter("η") * (letter("d") - letter("o"));
    Notes {
        rule: vec![
            (letter("net"), Expr::from(weights.clone()).dot(input.clone().into()) - letter("T")),
            (letter("o"), letter("net").threshold(-1.0, 1.0)),
            (weights.change().into(), correction() * input),
            (Symbol::new("T").change().into(), -correction()),
        ],
        how: text!(
            "The unit answers by the side of its line that the input lies on. A right answer changes nothing. A wrong one adds the input to the weights, or takes it away, which turns the line towards getting that point right.",
            "节点根据输入落在分界线的哪一侧给出输出。答对时权值不变；答错时把输入向量加到权向量上（或从中减去），使分界线朝着分对该样本的方向转动。"
        ),
        history: text!(
            "Frank Rosenblatt proposed it in 1957. Novikoff bounded its number of mistakes in 1962, and Minsky and Papert set out its limits in 1969.",
            "罗森布拉特（Rosenblatt）于 1957 年提出感知器。1962 年 Novikoff 给出了出错次数的上界，1969 年明斯基（Minsky）和佩珀特（Papert）系统地指出了它的局限。"
        ),
        abilities: text!(
            "If a line (or a plane, with more inputs) can separate the classes, the rule finds one after finitely many mistakes, from any start and at any positive rate. With a hidden layer, each hidden unit draws a line, and an output unit can pick out the convex region that they bound.",
            "只要样本线性可分，无论初始权值如何、学习率取何正值，经过有限次调整一定能找到一条分界线（多输入时为超平面）。加入隐层后，每个隐节点确定一条直线，输出节点可以选出它们围成的凸域。"
        ),
        failures: text!(
            "It never settles on classes that no line separates, such as XOR. It also stops at the first line that works, which may pass very close to a point. It cannot train hidden units, which have no targets: that needs back-propagation. Given lines make some regions that are not convex, but not all; a second hidden layer can join any convex pieces.",
            "对异或这类线性不可分问题，它永远不会收敛。另外，它找到第一条可行的分界线就停止，这条线可能紧贴着某个样本。隐节点没有期望输出，该规则无法训练它们，这要靠 BP 算法。给定的直线只能组成一部分非凸域；再加一个隐层，才能把任意凸域拼合起来。"
        ),
    }
}
