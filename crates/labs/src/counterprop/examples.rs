use std::f64::consts::TAU;

use chalknet_core::{
    Json,
    lab::{Example, Pace},
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "sine",
            title: text!("A table for a sine", "正弦函数的查找表"),
            subtitle: text!("two stages", "两个阶段"),
            watch: text!(
                "For 250 steps the units only spread out sideways, sharing the inputs, and the error stays put. Then they hold still while each outstar rises or sinks to the mean target of its share, and a staircase appears.",
                "前 250 步，各节点只是左右散开、划分输入，误差不变。随后它们不再左右移动，每个外星升降到所辖样本的期望输出均值，形成一段阶梯。"
            ),
            pace: Pace::Step(50),
            document: || json!({ "settings": spreading(8), "data": sine() }),
        },
        Example {
            id: "by-hand",
            title: text!("Four samples, two entries", "四个样本，两个表项"),
            subtitle: text!("by hand", "便于手算"),
            watch: text!(
                "In the first four steps V₁ goes from 2 to 1 and stays, and V₂ from 3 to 3.5 and 4.25. In the next eight, each W moves half-way to the target whenever its unit wins: W₁ to 0.5, then 1.75.",
                "前四步中，V₁ 从 2 移到 1 后不动，V₂ 从 3 移到 3.5，再到 4.25。随后八步中，节点每获胜一次，它的 W 就向期望输出移动一半：W₁ 先到 0.5，再到 1.75。"
            ),
            pace: Pace::Phase(1),
            document: || {
                json!({
                    "settings": {
                        "units": 2, "rate": 0.5, "outstarRate": 0.5, "schedule": "constant", "order": "listed",
                        "steps": 4, "outstarSteps": 8,
                    },
                    "data": { "inputs": [[0], [4], [1], [5]], "targets": [[1], [6], [3], [4]] },
                    "start": { "weights": [[2], [3]] },
                })
            },
        },
        Example {
            id: "interpolation",
            title: text!("Between the steps", "阶梯之间"),
            subtitle: text!("two winners share", "两个节点插值"),
            watch: text!(
                "The table for this cosine is learned in the same way, but the two nearest units now share each answer, the nearer having more. Slopes replace the steps, and the error falls by over a third. Past the last unit it cannot follow the curve.",
                "余弦函数的查找表仍按同样的方法学习，但现在由最近的两个节点共同给出输出，越近的份额越大。斜坡取代了台阶，误差减小三分之一以上。在最外侧的节点之外，它无法跟随曲线。"
            ),
            pace: Pace::Step(50),
            document: || {
                let mut settings = spreading(8);
                settings["recall"] = json!("interpolate");
                json!({ "settings": settings, "data": curve(libm::cos) })
            },
        },
        Example {
            id: "sizes",
            title: text!("A longer table", "更长的查找表"),
            subtitle: text!("24, 8 and 3 units", "24、8 和 3 个节点"),
            watch: text!(
                "Three tables learn the same sine. More units make narrower steps, and each table ends with less than half the error of the next smaller one.",
                "三张查找表学习同一个正弦函数。节点越多，台阶越窄；每张表最终的误差都不到更小那张的一半。"
            ),
            pace: Pace::Step(200),
            document: || {
                json!({
                    "settings": { "units": 24, "steps": 800, "outstarSteps": 800 },
                    "data": sine(),
                    "rivals": [{ "units": 8 }, { "units": 3 }],
                })
            },
        },
        Example {
            id: "mosaic",
            title: text!("A mosaic", "马赛克"),
            subtitle: text!("two inputs", "两个输入"),
            watch: text!(
                "Stage 1 tiles the square with Voronoi cells. Stage 2 colours each tile with the mean target of the dots in it. Answer by interpolation, and the tiles melt into hills and valleys that fit the dots better.",
                "第一阶段用 Voronoi 区域铺满正方形；第二阶段给每一块涂上其中样本的期望输出均值。把输出方式改为插值，色块就融成起伏的峰谷，与样本更加吻合。"
            ),
            pace: Pace::Step(300),
            document: || {
                let mut random = Random::new(1, Stream::Data);
                let inputs: Vec<_> =
                    (0..300).map(|_| [(); 2].map(|()| round_to(random.between(-3.0, 3.0), 2))).collect();
                let targets: Vec<_> =
                    inputs.iter().map(|[x, y]| [round_to(libm::sin(0.8 * x) * libm::cos(0.6 * y), 2)]).collect();
                json!({
                    "settings": { "units": 30, "winners": 3, "layout": "one", "steps": 1200, "outstarSteps": 1200 },
                    "data": { "inputs": inputs, "targets": targets },
                })
            },
        },
        Example {
            id: "spike",
            title: text!("Blind to the function", "看不见函数"),
            subtitle: text!("a missed peak", "漏掉的尖峰"),
            watch: text!(
                "Stage 1 never sees the targets, so it spreads the units evenly. Most are wasted on flat ground, and the peak is averaged down to less than half its height. In stage 2, drag some units under the peak.",
                "第一阶段看不到期望输出，只会把节点均匀铺开。多数节点浪费在平坦处，尖峰经平均后还不到原高度的一半。试在第二阶段把几个节点拖到尖峰下。"
            ),
            pace: Pace::Step(50),
            document: || json!({ "settings": spreading(8), "data": curve(|x| libm::exp(-((x - 3.6) / 0.15).powi(2))) }),
        },
        Example {
            id: "two-answers",
            title: text!("Two right answers", "两个正确答案"),
            subtitle: text!("the mean of both is wrong", "取均值反而都错"),
            watch: text!(
                "The square root of x may be positive or negative, and the samples have both. Each outstar is pulled up and down in turn and settles near 0, which is no root at all. More units cannot help.",
                "x 的平方根可正可负，样本中两者都有。每个外星被交替地拉上拉下，最终停在 0 附近，而 0 并不是平方根。增加节点也无济于事。"
            ),
            pace: Pace::Step(100),
            document: || {
                let roots = (0..80).map(|row| (1.0 + f64::from(row / 2) / 20.0) * f64::from(1 - row % 2 * 2));
                json!({
                    "settings": { "units": 6, "steps": 200, "outstarSteps": 800, "outstarRate": 0.1 },
                    "data": pairs(roots.map(|root| (root * root, root))),
                })
            },
        },
    ]
}

/// The units start unevenly, so that the first stage has something to show.
fn spreading(units: usize) -> Json {
    json!({ "units": units, "steps": 250, "outstarSteps": 250, "rate": 0.5, "outstarRate": 0.4, "startAt": "anywhere" })
}

fn sine() -> Json {
    curve(libm::sin)
}

fn curve(function: fn(f64) -> f64) -> Json {
    pairs((0..80).map(|row| round_to(TAU * f64::from(row) / 79.0, 2)).map(|x| (x, function(x))))
}

fn pairs(rows: impl Iterator<Item = (f64, f64)>) -> Json {
    let (inputs, targets): (Vec<_>, Vec<_>) = rows.map(|(x, d)| ([round_to(x, 4)], [round_to(d, 3)])).unzip();
    json!({ "inputs": inputs, "targets": targets })
}
