//! Counter-propagation: a competitive layer and an outstar layer, which together learn a look-up table.

mod examples;
mod handling;
mod map;
mod model;
mod recall;
mod settings;
mod staircase;
mod table;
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
    Lab::new::<model::Counterprop>(About {
        id: "counterprop",
        family: Family::SelfOrganising,
        title: text!("Counter-propagation", "对偶传播网络（CPN）"),
        summary: text!(
            "A competitive layer shares out the inputs, then outstars learn an answer for each share: a look-up table that fits a function.",
            "竞争层先划分输入空间，外星再为每一块学习一个输出，得到一张逼近函数的查找表。"
        ),
        step: text!("sample", "样本"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[unit][input]"), ("outstars", "[unit][output]")],
        seeded: &["weights"],
        conventions: &["decimals", "follow", "curveScale"],
        views: &["staircase", "map", "fit", "network", "table"],
        cover: ("sine", 500.0),
        examples: examples::all(),
        notes: notes(),
    })
    .showing::<settings::Shown>()
}

fn notes() -> Notes {
    let [instar, outstar] = ["V", "W"].map(|name| Symbol::vector(name).sub("j"));
    let towards = |weights: &Symbol, rate, goal| {
        let pull = Expr::from(Symbol::new(rate)) * (Expr::from(Symbol::vector(goal)) - weights.clone());
        (weights.clone().prime().into(), Expr::from(weights.clone()) + pull)
    };
    let blend = Expr::sum("j", Expr::from(Symbol::new("y").sub("j")) * outstar.clone(), []);
    Notes {
        rule: vec![
            (Symbol::new("r").sub("j").into(), (Expr::from(Symbol::vector("X")) - instar.clone()).length()),
            towards(&instar, "η", "X"),
            towards(&outstar, "β", "d"),
            (Symbol::vector("O").into(), blend),
        ],
        how: text!(
            "In stage 1 the nearest unit moves its instar V towards the input. In stage 2 the instars stay, and the winner moves its outstar W towards the target. To answer, the winner has y = 1; or the nearest few share that 1 inversely with their distances, and units in one place count as one. For vectors of length 1, as some books have them, the nearest is the one with the largest dot product.",
            "第一阶段，最近的节点把内星权向量 V 移向输入。第二阶段，内星保持不动，获胜节点把外星权向量 W 移向期望输出。运行时获胜节点的 y = 1；也可由最近的几个节点按距离的倒数分配这个 1，位置重合的节点只算一个。有的教材先把向量归一化，此时距离最近即点积最大。"
        ),
        history: text!(
            "Hecht-Nielsen (1987) joined Kohonen’s competitive layer to Grossberg’s outstars. His full network passes inputs and targets through in opposite directions, hence the name. This is its forward-only form.",
            "Hecht-Nielsen（1987）把 Kohonen 的竞争层与 Grossberg 的外星结合起来。完整的网络让输入和期望输出相向传播，因而得名。这里是它的单向形式。"
        ),
        abilities: text!(
            "Each outstar comes to hold the mean target of the inputs that its unit wins, so enough units can approximate any continuous function. It learns fast, and every weight can be read as an entry of a table.",
            "每个外星最终等于该节点所辖样本的期望输出均值，因此只要节点足够多，就能逼近任意连续函数。它学习很快，每个权值都可以直接读作表中的一项。"
        ),
        failures: text!(
            "The units go where the inputs are, not where the function changes. A unit that never wins is wasted. Where one input has two right answers it learns their mean. It cannot extrapolate, and the units needed grow exponentially with the number of inputs.",
            "节点跟随输入的分布，而不管函数在哪里变化剧烈。从不获胜的节点被白白浪费。同一输入有两个正确输出时，它只能学到二者的均值。它不能外推，所需节点数还随输入维数按指数增长。"
        ),
    }
}
