//! Multilayer networks, trained by back-propagation of errors.

mod activation;
mod classes;
mod descent;
mod epochs;
mod evaluation;
mod examples;
mod features;
mod flatness;
mod marquardt;
mod model;
mod names;
mod network;
mod pass;
mod rest;
mod samples;
mod settings;
mod shapes;
mod starting;
mod stops;
mod survey;
#[cfg(test)]
mod tests;
mod trial;
mod views;
mod wiring;
mod working;

use chalknet_core::{
    lab::{About, Family, Lab, Notes},
    text,
    trace::{Expr, Symbol},
};

pub fn lab() -> Lab {
    let (chapters, examples) = examples::all();
    Lab::new::<model::Backprop>(About {
        id: "backprop",
        family: Family::FeedForward,
        title: text!("Back-propagation", "误差反向传播（BP）"),
        summary: text!(
            "Signals flow forward, errors flow back, and hidden layers bend the boundary to fit.",
            "信号正向传播，误差反向传播，隐层把分界面弯曲成所需的形状。"
        ),
        step: text!("update", "更新"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[layer][unit][input]"), ("thresholds", "[layer][unit]"), ("cuts", "[cut][index]?")],
        seeded: &["weights", "thresholds"],
        conventions: &["decimals", "offset", "curveScale", "follow", "batchRow", "turn", "tilt"],
        views: &[
            "map",
            "curve",
            "parts",
            "pad",
            "agreement",
            "confusion",
            "surface",
            "relief",
            "noise",
            "damage",
            "network",
            "patterns",
        ],
        cover: ("circles", 400.0),
        examples,
        notes: notes(),
    })
    .showing::<settings::Shown>()
    .in_chapters(chapters)
}

fn notes() -> Notes {
    let entry = |name, index| Symbol::new(name).sub(index);
    let slope = |index| Expr::from(entry("net", index)).within("f′");
    let (output_delta, hidden_delta) = (entry("δ", "k").sup("o"), entry("δ", "j").sup("y"));
    let miss = || Expr::from(entry("d", "k")) - entry("o", "k");
    let rate = || Expr::from(Symbol::new("η"));
    let sum = |general| Expr::sum("k", general, []);
    Notes {
        rule: vec![
            (Symbol::new("E").into(), Expr::Half * sum(miss().squared())),
            (output_delta.clone().into(), miss() * slope("k")),
            (hidden_delta.clone().into(), sum(Expr::from(output_delta.clone()) * entry("w", "jk")) * slope("j")),
            (Symbol::vector("W").sub("k").change().into(), rate() * output_delta * Symbol::vector("Y")),
            (Symbol::vector("V").sub("j").change().into(), rate() * hidden_delta * Symbol::vector("X")),
        ],
        how: text!(
            "Every weight moves down the gradient of E. An output unit’s error signal is its miss times its slope. A hidden unit’s is gathered from the layer after it, through the weights as they were before this update. Momentum adds α times the previous change. The adaptive rate and Levenberg–Marquardt try a step over all the rows, and undo it unless E falls. The steepness factor divides the output nets by λ while saturated units hold the run on a flat region. Adam gives each weight a rate of its own.",
            "每个权值都沿 E 的负梯度方向调整。输出节点的误差信号等于误差乘以导数；隐节点的误差信号由后一层经本次更新之前的权值反传而来。动量项再加上前一次调整量的 α 倍。自适应学习率和 LM 算法先在全部样本上试走一步，E 不下降就撤销。陡度因子在节点饱和、训练陷入平坦区时把输出层的净输入除以 λ。Adam 则让每个权值有各自的学习率。"
        ),
        history: text!(
            "Paul Werbos described it in his thesis of 1974. Rumelhart, Hinton and Williams made it widely known in 1986. Levenberg (1944) and Marquardt (1963) had their method for least squares long before, and Hagan and Menhaj brought it to networks in 1994. Adam is Kingma and Ba’s, of 2014.",
            "Werbos 在 1974 年的博士论文中提出了这一方法，Rumelhart、Hinton 和 Williams 于 1986 年使它广为人知。Levenberg（1944）和 Marquardt（1963）早已提出求解最小二乘问题的 LM 算法，Hagan 和 Menhaj 于 1994 年把它用于神经网络。Adam 由 Kingma 和 Ba 于 2014 年提出。"
        ),
        abilities: text!(
            "With enough sigmoid units, one hidden layer can approximate any continuous function on a bounded, closed region, so it solves what no single line can. It generalises to inputs that it has not seen, and what it knows is spread over many weights, so it often survives the loss of a few.",
            "只要 Sigmoid 节点足够多，单个隐层就能逼近有界闭区域上的任意连续函数，因而能解决线性不可分问题（非线性映射能力）；对未见过的输入也能给出合理的输出（泛化能力）；知识分布在众多权值之中，损坏少数连接往往无碍大局（容错能力）。"
        ),
        failures: text!(
            "Descent can stall on a plateau or in a local minimum, and saturated units learn almost nothing. Too small a rate crawls; too large a one oscillates or diverges. A low training error does not promise a low error on new inputs.",
            "梯度下降可能停滞在平坦区或局部极小点，饱和的节点几乎不再学习。学习率过小则收敛缓慢，过大则振荡甚至发散。训练误差小也不保证对新输入的误差小。"
        ),
    }
}
