//! Winner-take-all learning on unit vectors.

mod circle;
pub mod directions;
mod examples;
mod flat;
mod inhibition;
mod maxnet;
mod model;
mod settings;
mod sheets;
mod solid;
mod sphere;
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
    Lab::new::<model::Competitive>(About {
        id: "competitive",
        family: Family::SelfOrganising,
        title: text!("Winner takes all", "胜者为王"),
        summary: text!(
            "With no teacher, weight vectors migrate round the unit circle to the clusters that they win.",
            "没有教师信号，权向量沿单位圆移向各自赢得的那一簇模式。"
        ),
        step: text!("sample", "样本"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[unit][input]")],
        seeded: &["weights"],
        conventions: &["decimals", "follow", "turn", "tilt"],
        views: &["circle", "sphere", "space", "plane", "matches", "inhibition"],
        cover: ("four-clusters", 14.0),
        examples: examples::all(),
        notes: notes(),
    })
    .in_chapters(vec![
        ("example-4-1", text!("On the unit circle", "单位圆上的竞争")),
        ("constant-rate", text!("The learning rate", "学习率")),
        ("sphere", text!("Finding the winner", "寻找获胜节点")),
    ])
}

fn notes() -> Notes {
    let (input, weights) = (Symbol::vector("X"), Symbol::vector("W").sub("j"));
    let unit_input = || Expr::from(input.clone().hat());
    let moved = || Expr::from(weights.clone().sup("*"));
    Notes {
        rule: vec![
            (unit_input(), Expr::from(input.clone()) / Expr::from(input.clone()).length()),
            (Symbol::new("net").sub("j").into(), Expr::from(weights.clone()).dot(unit_input())),
            (moved(), Expr::from(weights.clone()) + Expr::from(Symbol::new("η")) * (unit_input() - weights.clone())),
            (weights.clone().prime().into(), moved() / moved().length()),
        ],
        how: text!(
            "Inputs and weights all have length 1, so the largest dot product belongs to the nearest weight. That unit wins (on a tie, the first), moves part of the way to the input, and is put back on the circle. A conscience γ lowers each unit’s score by γ times its share of the wins so far. With Euclidean distance nothing is normalised, so lengths count too. MAXNET finds the same winner by lateral inhibition: in each round every unit loses ε times the others’ activity.",
            "输入和权向量的长度都是 1，因此点积最大的就是离输入最近的权向量。该节点获胜（并列时取序号最小者），向输入移动一段距离，再重新归一化。良心系数 γ 使每个节点的得分减去 γ 与其获胜比例的乘积。采用欧氏距离法时不做归一化，长度也起作用。MAXNET 靠侧抑制找出同一个获胜节点：每次迭代，各节点的活性都减去其余节点活性之和的 ε 倍。"
        ),
        history: text!(
            "Von der Malsburg (1973) and Grossberg (1976) developed it, and Rumelhart and Zipser analysed it in 1985. DeSieno added a conscience in 1988; the one here is a simpler form, made for hand work.",
            "von der Malsburg（1973）和 Grossberg（1976）发展了竞争学习，Rumelhart 与 Zipser 于 1985 年作了系统分析。DeSieno 在 1988 年引入良心机制，这里采用的是便于手算的简化形式。"
        ),
        abilities: text!(
            "It finds clusters of directions without labels. As the rate decays, each weight comes to point at the mean of the patterns that it wins.",
            "它无需标签即可按方向聚类。随着学习率衰减，每个权向量逐渐指向它所赢得的那些模式的中心。"
        ),
        failures: text!(
            "A unit that starts far from the data may never win, and so never learn. At a constant rate the weights never come to rest. The cosine throws lengths away and cannot take a zero vector, inhibition cannot break an exact tie, and the number of clusters must be chosen beforehand.",
            "初始位置远离数据的节点可能永远不能获胜，成为“死节点”。学习率恒定时权向量不会静止。余弦法丢弃了长度信息，也不能处理零向量；侧抑制无法打破完全的平局；类别数也必须事先给定。"
        ),
    }
}
