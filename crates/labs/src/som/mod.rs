//! Kohonen's self-organising map.

mod examples;
mod inputs;
mod lattice;
mod model;
mod neighbourhood;
mod quality;
mod settings;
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
    Lab::new::<model::Som>(About {
        id: "som",
        family: Family::SelfOrganising,
        title: text!("Self-organising map", "自组织特征映射"),
        summary: text!(
            "The winner takes its neighbours with it, so a lattice of units spreads over the data in order.",
            "获胜节点带动邻近节点一起学习，节点阵列便有序地铺展到数据上。"
        ),
        step: text!("sample", "样本"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[unit][input]")],
        seeded: &["weights"],
        conventions: &["decimals", "curveScale", "follow", "turn", "tilt"],
        views: &["picture", "colours", "net", "hits", "u-matrix", "planes", "neighbourhood", "radius", "rate"],
        cover: ("square", 3000.0),
        examples: examples::all(),
        notes: notes(),
    })
    .showing::<settings::Shown>()
    .in_chapters(vec![
        ("square", text!("How a map forms", "映射的形成")),
        ("triangle", text!("Lattices and neighbourhoods", "节点阵列与邻域")),
        ("animals", text!("What a map is for", "SOM 的三种功能")),
    ])
}

fn notes() -> Notes {
    let of_unit = |name| Symbol::new(name).sub("j");
    let weights = Symbol::vector("W").sub("j");
    let gap = || Expr::from(Symbol::vector("X")) - weights.clone();
    Notes {
        rule: vec![
            (of_unit("d").into(), gap().length()),
            (of_unit("h").into(), (Expr::from(of_unit("g")) / Symbol::new("σ")).within("h")),
            (
                weights.clone().prime().into(),
                Expr::from(weights.clone()) + Expr::from(Symbol::new("η")) * of_unit("h") * gap(),
            ),
        ],
        how: text!(
            "The unit with the least distance d wins (on a tie, the first). Every unit then moves towards the input, the more the smaller its distance g from the winner on the lattice. The Gaussian is h = exp(−g²/(2σ²)); a chef’s hat is 1 as far as g = σ and 0 beyond; a bubble is 1 on the squares or hexagons of units fewer than σ steps out; a Mexican hat has a brim that repels. The radius σ and the rate η shrink together. While σ is 1.5 or more the map is ordering; after that the radius holds only the nearest units, and it is tuning. The quantisation error is the mean distance from a row to its winner. The topographic error is the share of rows whose two nearest units do not touch, even at a corner.",
            "距离 d 最小的节点获胜（并列时取序号最小者）。随后各节点都向输入移动，在阵列上离获胜节点的距离 g 越小，移动越多。高斯函数为 h = exp(−g²/(2σ²))；厨师帽函数在 g ≤ σ 时为 1，其余为 0；气泡函数在相距不足 σ 圈的正方形或六边形邻域内为 1；墨西哥帽函数的帽檐起抑制作用。半径 σ 与学习率 η 一同衰减。σ 不小于 1.5 时为排序阶段；此后半径内只剩最邻近的节点，进入微调阶段。量化误差是样本到其获胜节点的平均距离；拓扑误差是最近的两个节点互不相邻（对角也算相邻）的样本所占的比例。"
        ),
        history: text!(
            "Willshaw and von der Malsburg (1976) modelled how the retina comes to be mapped on the brain. Kohonen gave this simpler rule in 1981 and 1982. The animals are after Ritter and Kohonen (1989).",
            "Willshaw 与 von der Malsburg（1976）为视网膜到大脑的映射建立了模型。Kohonen 于 1981 至 1982 年提出了这一更简洁的算法。动物属性数据参照 Ritter 与 Kohonen（1989）。"
        ),
        abilities: text!(
            "It keeps order: like inputs win at nearby units. It compresses: a few weights stand for many rows. It extracts features: many inputs become a place on a sheet, where clusters can be seen.",
            "保序映射：相似的输入在邻近的节点获胜。数据压缩：少量权向量即可代表大量样本。特征提取：高维输入化为平面上的位置，聚类一目了然。"
        ),
        failures: text!(
            "If the radius starts too small, the map orders in patches and stays twisted. Units are stranded between clusters, the edges are drawn inwards, and a lattice of too few dimensions has to fold. An input with large numbers drowns the others unless it is scaled.",
            "初始半径过小时，映射只能局部有序，扭曲无法解开。有些节点会滞留在聚类之间，边缘节点向内收缩，阵列维数不足时只能折叠。若不作缩放，数值大的输入会掩盖其他输入。"
        ),
    }
}
