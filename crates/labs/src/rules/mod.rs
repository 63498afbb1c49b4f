//! Seven classical learning rules, as cases of one: ΔW = η·r·X.

mod bowl;
mod diagram;
mod examples;
mod introduction;
mod model;
mod names;
mod paths;
mod settings;
mod stability;
mod starting;
mod stops;
#[cfg(test)]
mod tests;
mod vectors;
mod views;
mod working;

use chalknet_core::{
    lab::{About, Family, Lab, Notes},
    text,
};
use settings::Rule;

pub fn lab() -> Lab {
    Lab::new::<model::Layer>(About {
        id: "rules",
        family: Family::FeedForward,
        title: text!("Learning rules", "学习规则"),
        summary: text!(
            "Seven ways to change a weight, each a case of rate × learning signal × input.",
            "七种调整权值的方法，都可以看作“学习率 × 学习信号 × 输入”的特例。"
        ),
        step: text!("update", "调整"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[unit][input]"), ("thresholds", "[unit]?")],
        seeded: &["weights", "thresholds"],
        conventions: &["decimals", "offset", "follow", "batchRow", "curveScale", "turn", "tilt"],
        views: &["network", "vectors", "paths", "surface"],
        cover: ("just-below", 14.0),
        examples: examples::all(),
        notes: notes(),
    })
    .showing::<settings::Shown>()
    .in_chapters(vec![
        ("seven", text!("Side by side", "对比")),
        ("hebb", text!("One rule, by hand", "逐条手算")),
        ("bowl", text!("The error bowl", "误差曲面")),
    ])
}

fn notes() -> Notes {
    Notes {
        rule: [Rule::Hebb, Rule::WinnerTakeAll, Rule::Outstar].map(|rule| names::update_formula(rule, false)).into(),
        how: text!(
            "Each rule adds a multiple of the input to the weights. The multiple is η times a learning signal r: the output o (Hebb), the error d − o of a threshold unit (perceptron), (d − o)f′(net) (delta), d − net (Widrow–Hoff), or the target d (correlation). Two rules bend this form, as the second and third lines show. In winner-take-all r is 1 for the winner and 0 for the rest, and the step is along X − W. In the outstar r is a vector, d − W, for the weights that fan out from one input.",
            "每条规则都是把输入向量的某个倍数加到权向量上，倍数等于 η 乘以学习信号 r：Hebb 规则取输出 o，感知器规则取阈值型节点的误差 d − o，δ 规则取 (d − o)f′(net)，Widrow–Hoff 规则取 d − net，相关规则取期望输出 d。有两条规则对这一形式作了变通（见第二、三式）：胜者为王规则中，获胜节点 r = 1，其余为 0，调整方向是 X − W；外星规则中，r 是向量 d − W，调整的是从同一个输入发出的各个权值。"
        ),
        history: text!(
            "Donald Hebb stated his rule in words in 1949. Rosenblatt published the perceptron in 1958, and Widrow and Hoff their least-mean-square rule in 1960. Grossberg described the outstar in the late 1960s, and Kohonen and Anderson correlation memories in 1972. Winner-take-all learning grew from the work of von der Malsburg and Grossberg in the 1970s. McClelland and Rumelhart made the delta rule widely known in 1986, and the general form is Amari’s, of 1990.",
            "赫布（Hebb）于 1949 年用文字表述了他的规则。1958 年 Rosenblatt 发表感知器，1960 年 Widrow 和 Hoff 提出最小均方（LMS）规则。Grossberg 在 20 世纪 60 年代末提出外星，Kohonen 和 Anderson 于 1972 年提出相关记忆。胜者为王学习源于 von der Malsburg 和 Grossberg 在 70 年代的工作。1986 年 McClelland 和 Rumelhart 使 δ 规则广为人知；一般形式由 Amari 于 1990 年给出。"
        ),
        abilities: text!(
            "Without a teacher, a linear Hebb unit turns to the direction in which the inputs are largest, and winner-take-all finds clusters. With one, the perceptron rule separates classes, delta and Widrow–Hoff descend the squared error, correlation stores pairs in one pass, and the outstar learns the mean target that goes with an input.",
            "无导师时，线性 Hebb 节点会转向输入能量最大的方向，胜者为王规则能找到聚类。有导师时，感知器规则能分开两类样本，δ 规则和 Widrow–Hoff 规则沿平方误差的负梯度下降，相关规则一遍即可存入样本对，外星规则学到与某个输入对应的期望输出的平均值。"
        ),
        failures: text!(
            "Hebb and correlation never look at an error, so their weights grow without bound. Widrow–Hoff blows up above a critical rate, and with an update after each sample it only hovers near the minimum unless the fit is exact. Delta crawls where the sigmoid is flat. A unit that never wins never learns, and the largest net input is a fair test only for weights of like length: the competitive lab normalises them.",
            "Hebb 规则和相关规则不考虑误差，权值会无限增长。Widrow–Hoff 规则在学习率超过临界值时发散；单样本调整时，除非能精确拟合，否则只会在极小点附近徘徊。δ 规则在 S 型函数的平坦区几乎不动。从不获胜的节点永远得不到学习；而且只有各权向量长度相近时，比较净输入才公平——竞争学习实验中对它们作了归一化。"
        ),
    }
}
