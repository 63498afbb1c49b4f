//! One McCulloch–Pitts unit: its sum, its transfer function, logic gates, chance, and time.

mod curve;
mod diagram;
mod examples;
mod gates;
mod map;
mod model;
mod parameters;
mod rows;
mod scales;
mod settings;
mod sheets;
mod signals;
mod stops;
mod table;
#[cfg(test)]
mod tests;
mod views;
mod working;

use chalknet_core::{
    lab::{About, Family, Lab, Notes},
    text,
};

pub fn lab() -> Lab {
    Lab::new::<model::Neuron>(About {
        id: "neuron",
        family: Family::FeedForward,
        title: text!("The neuron", "神经元模型"),
        summary: text!(
            "One unit weighs its inputs, adds them up, and answers through a transfer function.",
            "一个神经元对输入加权求和，再经转移函数给出输出。"
        ),
        step: text!("step", "步"),
        epoch: text!("pass", "遍"),
        parts: &[
            ("weights", "[unit][input]"),
            ("thresholds", "[unit]"),
            ("levels", "[low, high]?"),
            ("sigmoid", "[a, b]?"),
            ("delays", "[input]?"),
            ("potentials", "[unit]?"),
        ],
        seeded: &["weights", "thresholds"],
        conventions: &["decimals", "offset"],
        views: &["unit", "curve", "table", "plane", "signals"],
        cover: ("weighted-sum", 1.0),
        examples: examples::all(),
        notes: notes(),
    })
    .in_chapters(vec![
        ("weighted-sum", text!("Sum and transfer function", "加权和与转移函数")),
        ("and", text!("Logic gates", "逻辑门")),
        ("stochastic", text!("The stochastic unit", "概率型神经元")),
        ("delays", text!("In time", "时间特性")),
    ])
}

fn notes() -> Notes {
    Notes {
        rule: working::rules(),
        how: text!(
            "Each input is multiplied by its weight: a positive one excites the unit and a negative one inhibits it. The sum, less the threshold, goes through the transfer function f. In time, each input can arrive late, or the sum can charge a potential u that leaks away. The inputs are held through each tick, so the step used for u is exact.",
            "每个输入乘以各自的权值：正权值起兴奋作用，负权值起抑制作用。加权和减去阈值后，经转移函数 f 得到输出。考虑时间时，各输入可以有突触时延，也可以由加权和给不断泄漏的膜电位 u 充电。每一拍内输入保持不变，因此 u 的递推式是精确的。"
        ),
        history: text!(
            "Warren McCulloch and Walter Pitts described the threshold unit in 1943. The leaky integrator goes back to Louis Lapicque in 1907, and the unit with a temperature to William Little in 1974.",
            "麦卡洛克（McCulloch）和皮茨（Pitts）于 1943 年提出 M-P 模型。漏积分模型可追溯到 1907 年 Lapicque 的工作，带温度的概率型神经元则见于 1974 年 Little 的工作。"
        ),
        abilities: text!(
            "One unit can be AND, OR, NOT or a vote, so a network of them can compute any logical function. A smooth f has a derivative, which learning by gradient needs. Delays tell the order of events, and a leak tells their rate.",
            "单个神经元可实现“与”“或”“非”和多数表决，因此由它组成的网络能实现任意逻辑函数。光滑的 f 可导，这是梯度学习的前提。时延可用来分辨事件的先后，泄漏可用来分辨事件的疏密。"
        ),
        failures: text!(
            "It does not learn: its weights are set by hand. With an f that only rises, it parts its inputs along one line, so it cannot be XOR. Far from the threshold a sigmoid is flat, and different inputs get almost the same answer.",
            "它不会学习，权值须人工设定。f 单调时它只能用一条直线划分输入，因此无法实现“异或”。远离阈值处 S 型函数进入饱和区，不同的输入得到几乎相同的输出。"
        ),
    }
}
