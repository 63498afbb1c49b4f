use chalknet_core::{
    Json,
    kernel::Transfer,
    lab::{Example, Pace},
    text,
};
use serde_json::json;

use super::{curve, merged};

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "plateau",
            title: text!("A plateau", "平坦区"),
            subtitle: text!("a saturated unit", "节点已饱和"),
            watch: text!(
                "One logistic unit has just two weights, so this is its whole error surface. It starts saturated, where f′ is almost 0, and creeps for hundreds of epochs before it reaches the slope. Click the contours to start elsewhere.",
                "单个 Sigmoid 节点只有两个权值，所以这就是它完整的误差曲面。起点处节点已饱和，f′ 几乎为 0，要缓慢爬行数百轮才到达斜坡。在等高线图上点击可改变起点。"
            ),
            pace: Pace::Step(100),
            document: || saturated(json!({ "view": ["relief"], "layout": "one" })),
        },
        Example {
            id: "ravine",
            title: text!("A ravine", "狭长的谷地"),
            subtitle: text!("with and without momentum", "有无动量项的对比"),
            watch: text!(
                "The inputs are not centred, so the bowl is long and narrow. Plain descent zigzags across it and advances slowly along it. Momentum lets the swings cancel and the advance add up, and arrives in under half the time.",
                "输入没有中心化，误差曲面成了狭长的谷地。普通梯度下降在两壁之间来回振荡，沿谷底前进得很慢；动量项使振荡相互抵消、前进量不断累积，用时不到一半。"
            ),
            pace: Pace::Step(5),
            document: || {
                json!({
                    "settings": {
                        "hidden": [], "outputActivation": "linear", "batch": "all", "order": "listed", "rate": 0.48,
                        "curveScale": "log", "view": ["surface"], "layout": "one",
                    },
                    "data": curve(0.0, 0.5, 7, |x| x - 1.0),
                    "start": { "weights": [[[-3.5]]], "thresholds": [[-3]] },
                    "rivals": [{ "momentum": 0.5 }],
                })
            },
        },
        Example {
            id: "local-minimum",
            title: text!("A local minimum", "局部极小点"),
            subtitle: text!("the wrong one of two bumps", "两个凸起中选错了一个"),
            watch: text!(
                "Only the two hidden thresholds learn, and they set the edges of one bump. From here it settles on the narrow bump, where every small move is worse. Click near (−8, −2) on the contours, and it finds the wide one and a lower E.",
                "只有两个隐节点的阈值参与学习，它们决定一个凸起的两条边。从这里出发，网络停在窄的凸起上，任何微小的调整都只会更差。在等高线图上点击 (−8, −2) 附近，它会找到宽的凸起，E 也更小。"
            ),
            pace: Pace::Step(30),
            document: two_bumps,
        },
    ]
}

/// One logistic unit, far out on the flat of its curve.
pub fn saturated(settings: Json) -> Json {
    let document = json!({
        "settings": {
            "hidden": [], "outputActivation": "logistic", "batch": "all", "gradient": "sum", "order": "listed", "rate": 2,
            "reach": 10,
        },
        "data": curve(-2.0, 0.5, 9, |x| Transfer::LOGISTIC.at(2.0 * x)),
        "start": { "weights": [[[-2]]], "thresholds": [[8]] },
    });
    merged(document, json!({ "settings": settings }))
}

fn two_bumps() -> Json {
    let bump =
        |x: f64, from: f64, to: f64| Transfer::LOGISTIC.at(9.0 * (x - from)) - Transfer::LOGISTIC.at(9.0 * (x - to));
    json!({
        "settings": {
            "hidden": [2], "activation": "logistic", "outputActivation": "logistic", "batch": "all", "gradient": "sum",
            "order": "listed", "rate": 1, "maxEpochs": 150, "surface": [0, 2], "learning": "two", "reach": 12,
            "view": ["surface"], "layout": "one",
        },
        "data": curve(-4.0, 0.25, 33, |x| bump(x, -2.8, -0.8) + bump(x, 1.7, 2.7)),
        "start": { "weights": [[[3], [3]], [[8, -8]]], "thresholds": [[2, 11], [4]] },
    })
}
