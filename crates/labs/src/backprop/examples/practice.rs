use chalknet_core::{
    Json,
    lab::{Example, Pace},
    random::{Random, Stream},
    text,
};
use serde_json::json;

use super::{basics::xor, curve, merged};
use crate::datasets;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "scaling",
            title: text!("Scale the inputs", "输入要先缩放"),
            subtitle: text!("wine, scaled and unscaled", "葡萄酒数据，缩放与否"),
            watch: text!(
                "One input of the wine data runs to 1,680 and another stays below 1. Unscaled, the first saturates every hidden unit, and nothing is learned. The scale is fitted on the training rows only.",
                "葡萄酒数据中有的输入高达 1680，有的却不到 1。不缩放时，前者使所有隐节点饱和，网络什么也学不到。缩放参数只由训练样本确定。"
            )
            .and(&datasets::wine_credit()),
            pace: Pace::Step(1000),
            document: || {
                let race = json!({
                    "settings": { "scaling": "standard", "maxEpochs": 60, "view": ["race"] },
                    "rivals": [{ "scaling": "range" }, { "scaling": "none" }],
                });
                merged(classify(datasets::wine()), race)
            },
        },
        Example {
            id: "start-range",
            title: text!("Starting weights", "初始权值的范围"),
            subtitle: text!("zero, small and large", "零、较小与过大"),
            watch: text!(
                "From all zeros, the hidden units get the same updates and stay copies of each other, so XOR is never learned. From ±10 they start saturated and hardly move. Small random weights, here ±1, avoid both.",
                "初始权值全为零时，各隐节点得到的调整量完全相同，始终彼此一样，永远学不会“异或”。取 ±10 时节点一开始就饱和，几乎不动。较小的随机值（这里取 ±1）两种毛病都没有。"
            ),
            pace: Pace::Step(1000),
            document: || {
                let race = json!({
                    "settings": { "hidden": [3], "startRange": 1, "view": ["race"] },
                    "rivals": [{ "startRange": 0 }, { "startRange": 10 }],
                });
                merged(xor(2, 5000), race)
            },
        },
        Example {
            id: "hidden-size",
            title: text!("How many hidden units", "隐节点数"),
            subtitle: text!("1, 2, 3 and 6 on a wavy curve", "用 1、2、3、6 个拟合波浪线"),
            watch: text!(
                "A tanh unit supplies one rise or fall, and this curve has five. With too few units the error levels off, however long they train; six are enough. Under Race, press Show to see what a smaller network makes of it.",
                "一个双曲正切节点只能提供一段上升或下降，而这条曲线有五段。隐节点太少时，无论训练多久误差都降不下去；六个就够了。在“对比”中点“查看”，可看到较小的网络拟合成什么样。"
            ),
            pace: Pace::Step(20),
            document: || {
                json!({
                    "settings": {
                        "hidden": [6], "outputActivation": "linear", "method": "levenberg-marquardt", "errorGoal": 0,
                        "maxEpochs": 100, "curveScale": "log",
                    },
                    "data": curve(-3.0, 0.15, 41, |x| libm::sin(2.5 * x)),
                    "rivals": [{ "hidden": [3] }, { "hidden": [2] }, { "hidden": [1] }],
                })
            },
        },
        Example {
            id: "overfitting",
            title: text!("Overfitting", "过拟合"),
            subtitle: text!("training error against test error", "训练误差与测试误差"),
            watch: text!(
                "Twelve hidden units, and only twenty noisy training points. The test error falls at first. Then the curve starts to chase the noise: the training error keeps falling, while the error on the hollow test points climbs.",
                "十二个隐节点，却只有二十个带噪声的训练样本。起初测试误差随之下降；随后曲线开始追逐噪声，训练误差继续减小，空心的测试样本上的误差却不断增大。"
            ),
            pace: Pace::Step(10),
            document: || noisy_sine(json!({})),
        },
        Example {
            id: "early-stopping",
            title: text!("Early stopping", "提前停止"),
            subtitle: text!("back to the best epoch", "回到最好的那一轮"),
            watch: text!(
                "The overfitting run, with a rule: when the test error has not fallen for 20 epochs, stop, and go back to the weights of its lowest point. The curve snaps back to the smooth one that generalises.",
                "同一个过拟合的例子，加上一条规则：测试误差连续 20 轮不再下降就停止，并恢复测试误差最小时的权值。曲线随即回到那条平滑的、泛化较好的曲线。"
            ),
            pace: Pace::Step(5),
            document: || noisy_sine(json!({ "patience": 20 })),
        },
        Example {
            id: "weight-decay",
            title: text!("Weight decay", "权值衰减"),
            subtitle: text!("against the same run without it", "与不加衰减的对比"),
            watch: text!(
                "Sharp bends take large weights, and decay makes them cost something. The training error now stays higher than the rival’s, but the curve stays smooth and the test error, dashed, stays low.",
                "急剧的弯折需要很大的权值，而权值衰减让大权值付出代价。训练误差因此比对比项大，但曲线保持平滑，测试误差（虚线）始终较小。"
            ),
            pace: Pace::Step(10),
            document: || merged(noisy_sine(json!({ "weightDecay": 0.001 })), json!({ "rivals": [{ "weightDecay": 0 }] })),
        },
        Example {
            id: "iris",
            title: text!("Iris", "鸢尾花"),
            subtitle: text!("a confusion matrix", "混淆矩阵"),
            watch: text!(
                "Three species from four measurements, with 30% of the flowers held out. Setosa is soon perfect; the few mistakes that remain are between the other two, which overlap.",
                "由四项测量值区分三种鸢尾花，留出 30% 作测试。山鸢尾很快就全部分对；剩下的少数错误都发生在彼此交叠的另外两种之间。"
            )
            .and(&datasets::iris_credit()),
            pace: Pace::Step(500),
            document: || classify(datasets::iris()),
        },
        Example {
            id: "wine",
            title: text!("Wine", "葡萄酒"),
            subtitle: text!("thirteen inputs", "十三个输入"),
            watch: text!(
                "Three cultivars from thirteen chemical measurements, with 30% of the wines held out. Every training row ends up right, but it is the test rows that say how well it generalises.",
                "由十三项化学指标区分三个葡萄品种，留出 30% 作测试。训练样本最终全部分对，但泛化能力如何要看测试样本。"
            )
            .and(&datasets::wine_credit()),
            pace: Pace::Step(500),
            document: || classify(datasets::wine()),
        },
    ]
}

pub fn classify(data: Json) -> Json {
    json!({ "seed": 2, "settings": { "testShare": 0.3, "maxEpochs": 100, "curveScale": "log" }, "data": data })
}

fn noisy_sine(settings: Json) -> Json {
    let mut random = Random::new(1, Stream::Data);
    let document = json!({
        "seed": 6,
        "settings": {
            "hidden": [12], "outputActivation": "linear", "method": "levenberg-marquardt", "mu": 100, "muFactor": 2,
            "testShare": 0.5, "errorGoal": 0.01, "maxEpochs": 120, "curveScale": "log",
        },
        "data": curve(-2.925, 0.15, 40, |x| libm::sin(x) + 0.25 * random.normal()),
    });
    merged(document, json!({ "settings": settings }))
}
