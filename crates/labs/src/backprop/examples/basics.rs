use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

use super::{curve, merged};

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "xor",
            title: text!("XOR", "“异或”逻辑"),
            subtitle: text!("what one line cannot do", "一条直线做不到的事"),
            watch: text!(
                "The error lingers on a plateau while the two hidden units find their lines, and then falls. The output combines the lines into a band.",
                "两个隐节点各自寻找分界线时，误差停留在平坦区，随后迅速下降。输出节点把两条线组合成一个带状区域。"
            ),
            pace: Pace::Step(1000),
            document: || xor(6, 20_000),
        },
        Example {
            id: "by-hand",
            title: text!("One step by hand", "手算一步"),
            subtitle: text!("after Exercise 3.14, stand-in weights", "仿习题 3.14，权值为自拟"),
            watch: text!(
                "Step through the nine phases of one update: E falls from 0.6462 to 0.5934. Only the input and target are the book’s. The weights and rate are stand-ins, so these are not the book’s answers; type your own to check your work.",
                "逐个查看一次更新的九个阶段：E 从 0.6462 降到 0.5934。只有输入和期望输出取自教材，权值和学习率为自拟，因此结果并非教材答案；可输入你自己的数值来核对作业。"
            ),
            pace: Pace::Phase(1),
            document: || {
                json!({
                    "settings": {
                        "hidden": [2], "activation": "logistic", "outputActivation": "logistic",
                        "rate": 1, "order": "listed", "decimals": 4,
                    },
                    "data": { "inputs": [[1, 3]], "targets": [[0.95, 0.05]] },
                    "start": { "weights": [[[1, -2], [2, 0]], [[1, 0], [1, -2]]], "thresholds": [[-3, 1], [2, -3]] },
                })
            },
        },
        Example {
            id: "circles",
            title: text!("Circles", "同心圆"),
            subtitle: text!("a closed boundary", "封闭的分界线"),
            watch: text!(
                "Each hidden unit draws one soft line, as its small map shows. Together they fence in the inner class.",
                "每个隐节点给出一条“软”分界线（见各自的小图），它们合起来把内圈的样本围住。"
            ),
            pace: Pace::Step(300),
            document: || {
                let settings = json!({ "hidden": [4], "rate": 1, "batch": 10, "errorGoal": 0.5, "maxEpochs": 2000 });
                let mut document = two_classes(settings, 160, |_, side, random| {
                    let radius = if side > 0.0 { random.between(0.0, 0.25).sqrt() } else { random.between(0.75, 1.05) };
                    polar(2.0 * radius, random.between(0.0, 360.0))
                });
                document["seed"] = json!(2);
                document
            },
        },
        Example {
            id: "spirals",
            title: text!("Spirals", "双螺旋"),
            subtitle: text!("two hidden layers, with momentum", "两个隐层，带动量项"),
            watch: text!(
                "The boundary winds in between the arms, a turn at a time, and the error falls in fits and starts until every point is right.",
                "分界线一圈一圈地绕进两条旋臂之间，误差时快时慢地下降，直到所有样本都被分对。"
            ),
            pace: Pace::Step(2000),
            document: || {
                let settings = json!({ "hidden": [8, 8], "rate": 0.2, "momentum": 0.9, "batch": 10, "errorGoal": 0.05, "maxEpochs": 5000 });
                two_classes(settings, 200, |share, side, random| {
                    polar(side * (0.3 + 2.2 * share), 600.0 * share).map(|part| part + 0.03 * random.normal())
                })
            },
        },
        Example {
            id: "sine",
            title: text!("Fitting a curve", "曲线拟合"),
            subtitle: text!("full batch, linear output", "批训练，线性输出"),
            watch: text!(
                "A sum of five tanh curves bends to follow a sine. On the log axis, the error is seen to keep falling long after the curve looks right.",
                "五条双曲正切曲线之和逐渐弯成正弦曲线。在对数坐标下可以看到，曲线看似已经吻合之后，误差仍在继续下降。"
            ),
            pace: Pace::Step(100),
            document: || sine(json!({ "rate": 0.05, "momentum": 0.9 })),
        },
        Example {
            id: "stuck",
            title: text!("Stuck on XOR", "“异或”训练陷入停滞"),
            subtitle: text!("another start", "换一组初始权值"),
            watch: text!(
                "The XOR network, from other starting weights. The error levels off near 0.25, with two points left undecided, and stays there. Under More settings, try a new seed.",
                "同一个异或网络，换一组初始权值。误差降到 0.25 附近便不再下降，有两个样本始终无法区分。可在“更多参数”中换一个随机种子再试。"
            ),
            pace: Pace::Step(1000),
            document: || xor(1, 1500),
        },
        Example {
            id: "diverging",
            title: text!("Too large a rate", "学习率过大"),
            subtitle: text!("the run diverges", "训练发散"),
            watch: text!(
                "The curve fit, with η = 1.5. The curve is thrown from one side of the data to the other, ever more wildly, until the run stops as diverged. With η = 0.1, the error falls instead.",
                "同样的曲线拟合，取 η = 1.5。曲线在数据两侧来回跳动，越来越剧烈，直到因发散而停止。改用 η = 0.1，误差就会下降。"
            ),
            pace: Pace::Step(2),
            document: || sine(json!({ "rate": 1.5 })),
        },
    ]
}

pub fn xor(seed: u64, epochs: u64) -> Json {
    json!({
        "seed": seed,
        "settings": {
            "hidden": [2], "activation": "logistic", "rate": 1, "order": "listed",
            "errorGoal": 0.005, "maxEpochs": epochs,
        },
        "data": { "inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [[0], [1], [1], [0]] },
    })
}

/// `place` gives a point from its share of the way through the rows, and its class, ±1.
fn two_classes(mut settings: Json, rows: usize, place: fn(f64, f64, &mut Random) -> [f64; 2]) -> Json {
    let mut random = Random::new(1, Stream::Data);
    let targets: Vec<[f64; 1]> = (0..rows).map(|row| [[1.0, -1.0][row % 2]]).collect();
    let point = |(row, [side]): (usize, &[f64; 1])| {
        place((row / 2 * 2) as f64 / rows as f64, *side, &mut random).map(|part| round_to(part, 2))
    };
    let inputs: Vec<_> = targets.iter().enumerate().map(point).collect();
    // Every output function can reach 0 and 1.
    let targets: Vec<_> = targets.iter().map(|[side]| [side.max(0.0)]).collect();
    settings["outputActivation"] = json!("logistic");
    json!({ "settings": settings, "data": { "inputs": inputs, "targets": targets } })
}

pub fn sine(settings: Json) -> Json {
    let shared = json!({ "hidden": [5], "outputActivation": "linear", "batch": "all", "order": "listed", "curveScale": "log", "errorGoal": 0.005, "maxEpochs": 20_000 });
    merged(json!({ "settings": shared, "data": curve(-3.0, 0.25, 25, libm::sin) }), json!({ "settings": settings }))
}
