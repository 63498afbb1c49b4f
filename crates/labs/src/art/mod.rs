//! ART1: adaptive resonance on binary patterns.

mod examples;
mod layers;
mod model;
mod plain;
mod search;
mod settings;
mod sheets;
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
    Lab::new::<model::Art>(About {
        id: "art",
        family: Family::SelfOrganising,
        title: text!("Adaptive resonance", "自适应共振（ART1）"),
        summary: text!(
            "In ART1 a pattern joins a category only if it matches well enough. Otherwise it starts a new one, and the old ones are kept.",
            "模式只有足够相似才归入已有类别，否则另立新类，原有的记忆得以保留。"
        ),
        step: text!("pattern", "模式"),
        epoch: text!("epoch", "轮"),
        parts: &[
            ("bottomUp", "[category][input]"),
            ("topDown", "[category][input]"),
            ("plainWeights", "[unit][input]"),
        ],
        seeded: &["plainWeights"],
        conventions: &["decimals", "follow"],
        views: &["search", "network", "draw", "vigilance", "memory", "patterns"],
        cover: ("letters", 9.0),
        examples: examples::all(),
        notes: notes(),
    })
}

fn notes() -> Notes {
    let of_category = |name| Symbol::vector(name).sub("j");
    let (input, common) = (|| Expr::from(Symbol::vector("X")), || Expr::from(Symbol::vector("C")));
    let gain = || Expr::from(Symbol::new("L"));
    Notes {
        rule: vec![
            (Symbol::new("net").sub("j").into(), Expr::from(of_category("B")).dot(input())),
            (common(), input().min(of_category("T").into())),
            (Symbol::new("r").into(), common().abs() / input().abs()),
            (of_category("T").prime().into(), common()),
            (of_category("B").prime().into(), gain() * common() / (gain() - 1.0 + common().abs())),
        ],
        how: text!(
            "The bottom-up weights B choose a category (on a tie, the first). Its top-down template T is compared with the input: C holds the 1s that they share, and |·| counts 1s. If r ≥ ρ they resonate, and the template shrinks to C. If not, the category is reset and the next best is tried. An unused category has a template of all 1s, so it accepts anything.",
            "自下而上的内星权向量 B 选出一个类别（并列时取序号最小者），再将其自上而下的外星权向量 T（模板）与输入比较：C 是两者共有的 1，|·| 表示 1 的个数。若 r ≥ ρ 则发生共振，模板缩为 C；否则该类别被重置，转而搜索下一个。未用过的类别模板全为 1，因此能接受任何模式。"
        ),
        history: text!(
            "Grossberg proposed adaptive resonance in 1976, as an answer to the dilemma of stability and plasticity. Carpenter and Grossberg published ART1 in 1987. This is its fast-learning form.",
            "Grossberg 于 1976 年提出自适应共振理论，以解决稳定性与可塑性的两难问题。Carpenter 与 Grossberg 于 1987 年发表了 ART1。这里采用其快速学习形式。"
        ),
        abilities: text!(
            "It learns a pattern in one showing, and takes on new classes at any time. A template can only lose 1s, so learning always comes to an end. The vigilance ρ sets how fine the categories are.",
            "一个模式只需出现一次即可学会，并且随时可以接纳新的类别。模板中的 1 只减不增，因此学习必然趋于稳定。警戒门限 ρ 决定分类的粗细。"
        ),
        failures: text!(
            "The categories depend on the order of the patterns. Noise wears templates away and breeds categories. Once all are taken, a pattern that matches none cannot be learned. An empty pattern has r = 0/0, and is passed over. Inputs must be 0 or 1.",
            "分类结果与模式的输入顺序有关。噪声会侵蚀模板，并使类别不断增多。类别用尽后，与各类都不匹配的模式便无法学习。空模式的 r 为 0/0，只能跳过。输入只能是 0 或 1。"
        ),
    }
}
