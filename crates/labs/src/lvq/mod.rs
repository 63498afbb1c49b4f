//! Learning vector quantisation: competitive learning with a teacher.

mod classes;
mod evidence;
mod examples;
mod model;
mod regions;
mod settings;
mod sheets;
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
    Lab::new::<model::Lvq>(About {
        id: "lvq",
        family: Family::SelfOrganising,
        title: text!("Learning vector quantisation", "学习向量量化（LVQ）"),
        summary: text!(
            "Labelled prototypes are attracted by their own class and repelled by the others, and their regions make a classifier.",
            "带类别的原型被同类样本吸引、被异类样本排斥，它们各自的区域合成一个分类器。"
        ),
        step: text!("sample", "样本"),
        epoch: text!("epoch", "轮"),
        parts: &[("weights", "[unit][input]"), ("classes", "[unit]")],
        seeded: &["weights"],
        conventions: &["decimals", "follow"],
        views: &["regions", "margins", "profiles", "network"],
        cover: ("three-classes", 300.0),
        examples: examples::all(),
        notes: notes(),
    })
    .showing::<settings::Shown>()
}

fn notes() -> Notes {
    let (input, weights) = (|| Expr::from(Symbol::vector("X")), Symbol::vector("W").sub("j"));
    let pull = Expr::from(Symbol::new("η")) * (input() - weights.clone());
    let moved = |verdict| Expr::from(weights.clone().prime().sup(verdict));
    Notes {
        rule: vec![
            (Symbol::new("r").sub("j").into(), (input() - weights.clone()).length()),
            (moved("+"), Expr::from(weights.clone()) + pull.clone()),
            (moved("−"), Expr::from(weights.clone()) - pull),
        ],
        how: text!(
            "Each prototype has a fixed class. The one nearest to the sample wins (on a tie, the first). If its class is the sample’s it moves towards the sample (+), and if not it moves away (−). The others stay. A new input gets the class of its nearest prototype.",
            "每个原型的类别固定不变。离样本最近的原型获胜（并列时取序号最小者）。若它与样本同类，就向样本靠近（+），否则远离样本（−）；其余原型不动。新的输入被归入最近原型所属的类别。"
        ),
        history: text!(
            "Kohonen introduced it in 1986, as a supervised relative of his self-organising map. This is its first form, LVQ1. His LVQ2.1 and LVQ3 (1990) move two prototypes at a time, near a border.",
            "Kohonen 于 1986 年提出 LVQ，它是自组织映射的有监督形式。这里是最初的 LVQ1。他在 1990 年给出的 LVQ2.1 和 LVQ3 则在类别边界附近同时调整两个原型。"
        ),
        abilities: text!(
            "A prototype’s Voronoi region is convex, but a class is a union of them, so it can be bent, hollow or in pieces. A few prototypes stand in for many samples, and each can be read as a typical member of its class.",
            "每个原型的 Voronoi 区域是凸的，而一个类别是若干区域的并集，因此可以是弯曲的、中空的或互不相连的。少量原型即可代表大量样本，每个原型都可看作该类的典型成员。"
        ),
        failures: text!(
            "A prototype cannot cross another class to reach its own, because it is repelled on the way. With too few prototypes repulsion can outweigh attraction, and they fly off. An input with large numbers drowns the others unless it is scaled.",
            "原型无法穿过其他类别去到本类样本处，因为途中会被排斥。原型太少时，排斥可能超过吸引，使原型飞散。若不作缩放，数值大的输入会淹没其他输入。"
        ),
    }
}
