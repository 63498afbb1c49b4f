use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::Matrix,
    text,
};
use serde_json::json;

use super::rows::truth_table;

pub fn all() -> Vec<Example> {
    [functions(), gates(), chance(), in_time()].into_iter().flatten().collect()
}

fn functions() -> Vec<Example> {
    vec![
        Example {
            id: "weighted-sum",
            title: text!("The weighted sum", "加权求和"),
            subtitle: text!("term by term", "逐项累加"),
            watch: text!(
                "Each input times its weight is one arrow. Laid head to tail, less the threshold, they reach net, and the curve turns that into the output. The first row gives net = 1 and o = 0.731. Drag any slider.",
                "每个输入乘以权值就是一个箭头。它们首尾相接，再减去阈值，终点就是净输入，曲线再把它变成输出。第一个样本得到 net = 1，o = 0.731。可拖动任一滑块。"
            ),
            pace: Pace::Phase(2),
            document: || {
                let inputs = json!([[2, 1, 1.5], [0.5, 2, -1], [1, -1, 2], [1, 0.5, 0]]);
                unit(json!({ "activation": "logistic" }), inputs, &[1.5, -2.0, 1.0], 1.5)
            },
        },
        Example {
            id: "table-logistic",
            title: text!("A table of the sigmoid", "S 型函数值表"),
            subtitle: text!("net from 0.1 to 0.9", "net 从 0.1 到 0.9"),
            watch: text!(
                "With w = 1 and T = 0, net is the input itself, so the outputs are the course’s table of the unipolar sigmoid: 0.525 at 0.1, up to 0.711 at 0.9. So near to 0 the curve is almost straight.",
                "取 w = 1、T = 0，净输入就是输入本身，输出即教材中的单极性 S 型函数值表：从 0.1 处的 0.525 到 0.9 处的 0.711。在 0 附近，曲线几乎是直线。"
            ),
            pace: Pace::Step(2),
            document: || unit(json!({ "activation": "logistic", "view": ["table"] }), sweep(1, 9, 10.0), &[1.0], 0.0),
        },
        Example {
            id: "steepness",
            title: text!("Steepness", "陡度"),
            subtitle: text!("from a slope to a step", "从缓坡到阶跃"),
            watch: text!(
                "The larger λ is, the more the sigmoid is like a step. Its derivative, dashed, peaks at λ/4 where net = 0: higher for a steep curve, but over a narrower range.",
                "λ 越大，S 型函数越接近阶跃函数。它的导数（虚线）在 net = 0 处达到最大值 λ/4：曲线越陡，峰越高，也越窄。"
            ),
            pace: Pace::Step(3),
            document: || {
                let unit = unit(json!({ "activation": "logistic", "view": ["curve"] }), sweep(-8, 8, 2.0), &[1.0], 0.0);
                racing(unit, "steepness", [0.5, 3.0])
            },
        },
        Example {
            id: "general-sigmoid",
            title: text!("The general sigmoid", "一般 S 型函数"),
            subtitle: text!("a + b/(1 + exp(−d·net))", "参数 a、b、d"),
            watch: text!(
                "The output runs from a to a + b, and d sets how fast. Here a = −1, b = 2 and d = 2, which is exactly tanh. Drag the two square handles to move the levels.",
                "输出从 a 变到 a + b，d 决定变化的快慢。这里 a = −1、b = 2、d = 2，恰好就是双曲正切函数。拖动两个方块可改变上下限。"
            ),
            pace: Pace::Step(3),
            document: || {
                let settings = json!({ "activation": "sigmoid", "sigmoidSteepness": 2, "view": ["curve"] });
                starting(unit(settings, sweep(-5, 5, 2.0), &[1.0], 0.0), "sigmoid", json!([-1, 2]))
            },
        },
        Example {
            id: "saturation",
            title: text!("Saturation", "饱和"),
            subtitle: text!("inputs too large", "输入过大"),
            watch: text!(
                "Four different rows all give an output above 0.999, with a derivative below 0.001. The unit cannot tell them apart, and a gradient could hardly move it. Drag the weights towards 0 to bring it back.",
                "四个不同的样本，输出都在 0.999 以上，导数都小于 0.001。神经元分不清它们，梯度也几乎推不动它。把权值拖向 0，即可退出饱和区。"
            ),
            pace: Pace::Step(1),
            document: || {
                unit(json!({ "activation": "tanh" }), json!([[1, 1], [2, 0.5], [0.5, 2.5], [2, 2]]), &[2.5, 2.5], 0.5)
            },
        },
    ]
}

fn gates() -> Vec<Example> {
    vec![
        Example {
            id: "and",
            title: text!("AND", "“与”门"),
            subtitle: text!("both inputs needed", "两个输入缺一不可"),
            watch: text!(
                "Only both inputs together reach the threshold of 1.5. Choose another gate in the settings, and drag the weights and threshold until every row is right.",
                "只有两个输入同时为 1，才能达到阈值 1.5。在参数中另选一种逻辑，再拖动权值和阈值，直到每一行都相符。"
            ),
            pace: Pace::Phase(3),
            document: || gate("and", &[1.0, 1.0], 1.5),
        },
        Example {
            id: "or",
            title: text!("OR", "“或”门"),
            subtitle: text!("a lower threshold", "降低阈值"),
            watch: text!(
                "The weights are those of AND, but with the threshold at 0.5 either input is enough. Any threshold above 0 and up to 1 works.",
                "权值与“与”门相同，但阈值降到 0.5 后，任一输入为 1 就够了。(0, 1] 内的任何阈值都可以。"
            ),
            pace: Pace::Phase(3),
            document: || gate("or", &[1.0, 1.0], 0.5),
        },
        Example {
            id: "not",
            title: text!("NOT", "“非”门"),
            subtitle: text!("a negative weight", "负权值"),
            watch: text!(
                "With a negative threshold the unit fires by itself, and the negative weight lets the input turn it off.",
                "阈值为负，神经元在没有输入时就兴奋；权值为负，输入为 1 时便把它抑制。"
            ),
            pace: Pace::Phase(2),
            document: || gate("not", &[-1.0], -0.5),
        },
        Example {
            id: "nand",
            title: text!("NAND", "“与非”门"),
            subtitle: text!("AND with the signs changed", "“与”门全部变号"),
            watch: text!(
                "Changing the sign of every weight and of the threshold turns AND into its opposite. Any logical function can be built from this one gate.",
                "把“与”门的权值和阈值全部变号，输出就正好相反。只用这一种门就能搭出任意逻辑函数。"
            ),
            pace: Pace::Phase(3),
            document: || gate("nand", &[-1.0, -1.0], -1.5),
        },
        Example {
            id: "majority",
            title: text!("Majority", "多数表决"),
            subtitle: text!("two out of three", "三取二"),
            watch: text!(
                "Equal weights count the votes, and the threshold of 1.5 asks for two of the three. Raise it above 2 and the unit needs all of them.",
                "相等的权值相当于计票，阈值 1.5 要求三票中至少有两票。把阈值提高到 2 以上，就需要全票通过。"
            ),
            pace: Pace::Step(2),
            document: || gate("majority", &[1.0, 1.0, 1.0], 1.5),
        },
        Example {
            id: "inhibition",
            title: text!("An inhibitory input", "抑制性输入"),
            subtitle: text!("one input has a veto", "一票否决"),
            watch: text!(
                "Either of the first two inputs fires the unit, unless the third is on. Its weight of −2 outweighs both together. At −1 the veto fails in the last row.",
                "前两个输入中任一个都能使神经元兴奋，除非第三个输入为 1：它的权值 −2 足以抵消前两者之和。若改为 −1，最后一行就否决不了。"
            ),
            pace: Pace::Step(2),
            document: || gate("inhibit", &[1.0, 1.0, -2.0], 0.5),
        },
        Example {
            id: "xor",
            title: text!("XOR", "“异或”门"),
            subtitle: text!("one row is always wrong", "总有一行不对"),
            watch: text!(
                "Three rows are right. Mend the fourth and another breaks, because x₁ would have to excite the unit when x₂ is off and inhibit it when x₂ is on. In the plane, no line parts the two pairs.",
                "有三行是对的。改好第四行，别的行又会出错：x₂ 为 0 时 x₁ 要起兴奋作用，x₂ 为 1 时它却要起抑制作用。在输入平面上，没有直线能分开这两对点。"
            ),
            pace: Pace::Step(1),
            document: || gate("xor", &[1.0, 1.0], 0.5),
        },
        Example {
            id: "xor-gaussian",
            title: text!("XOR by a Gaussian", "用高斯函数实现“异或”"),
            subtitle: text!("a function that falls again", "先升后降的函数"),
            watch: text!(
                "A Gaussian is high only near net = 0, so the unit fires in a band and not on one side of a line. The band holds the two rows with exactly one input on.",
                "高斯函数只在 net = 0 附近取大值，所以神经元在一条带状区域内兴奋，而不是在直线的一侧。恰有一个输入为 1 的两行正好落在带内。"
            ),
            pace: Pace::Step(1),
            document: || {
                let settings = json!({ "gate": "xor", "activation": "gaussian", "width": 0.4, "view": ["plane"] });
                unit(settings, truth_table(2).to_json(), &[1.0, 1.0], 1.0)
            },
        },
    ]
}

fn chance() -> Vec<Example> {
    vec![
        Example {
            id: "stochastic",
            title: text!("Firing by chance", "按概率兴奋"),
            subtitle: text!("frequency against probability", "频率与概率"),
            watch: text!(
                "The output is 0 or 1, and the curve is only the probability of a 1. Each diamond is how often one input has fired the unit. They scatter at first, and close in on the curve as the trials mount.",
                "输出只有 0 和 1，曲线给出的是输出为 1 的概率。每个菱形是某个输入使神经元兴奋的频率：起初很分散，试验次数越多，越贴近曲线。"
            ),
            pace: Pace::Step(300),
            document: || {
                let settings = json!({ "activation": "stochastic", "maxEpochs": 400, "view": ["curve"] });
                unit(settings, sweep(-4, 4, 1.0), &[1.0], 0.0)
            },
        },
        Example {
            id: "temperatures",
            title: text!("Three temperatures", "三种温度"),
            subtitle: text!("from a step to a coin", "从阶跃到掷硬币"),
            watch: text!(
                "The same net of 1 is given 1,000 times. Cold, at 0.2, the unit all but always fires, like a step. At 1 it fires 73% of the time. Hot, at 5, it is nearly a coin, at 55%.",
                "同一个净输入 1 重复 1000 次。温度为 0.2 时几乎总是兴奋，如同阶跃函数；温度为 1 时兴奋的概率为 73%；温度为 5 时只有 55%，接近掷硬币。"
            ),
            pace: Pace::Step(100),
            document: || {
                let settings = json!({ "activation": "stochastic", "maxEpochs": 1000, "view": ["race"] });
                racing(unit(settings, json!([[1]]), &[1.0], 0.0), "temperature", [0.2, 5.0])
            },
        },
    ]
}

fn in_time() -> Vec<Example> {
    vec![
        Example {
            id: "delays",
            title: text!("Which came first?", "谁先谁后"),
            subtitle: text!("a delayed input", "突触时延"),
            watch: text!(
                "The unit needs two pulses to arrive together, and x₁ takes 3 ticks to reach it. So it fires only when x₁ leads x₂ by 3, at t = 6. Pulses sent together, or the other way round, do nothing.",
                "两个脉冲同时到达，神经元才兴奋，而 x₁ 要经 3 拍才能到达。所以只有 x₁ 比 x₂ 早 3 拍时它才兴奋（t = 6）；同时发出或次序相反都不行。"
            ),
            pace: Pace::Step(4),
            document: || {
                let inputs = pulses(26, &[&[2, 10, 20], &[5, 10, 17]], 1);
                starting(unit(json!({ "timing": "delayed" }), inputs, &[1.0, 1.0], 1.5), "delays", json!([3, 0]))
            },
        },
        Example {
            id: "leaky",
            title: text!("Charging and leaking", "充电与泄漏"),
            subtitle: text!("the time constant", "时间常数"),
            watch: text!(
                "When the input comes on, u heads for net, and after one time constant τ it has gone 63% of the way. When the input goes off, it leaks away at the same pace. Draw another signal, or change τ.",
                "输入接通后，u 趋向净输入，经过一个时间常数 τ 走完全程的 63%；输入断开后，它以同样的快慢衰减。可另画一个信号，或改变 τ。"
            ),
            pace: Pace::Step(20),
            document: square_pulse,
        },
        Example {
            id: "time-constants",
            title: text!("Three time constants", "三种时间常数"),
            subtitle: text!("quick or sluggish", "灵敏与迟缓"),
            watch: text!(
                "With τ = 0.2 the potential copies the pulse. With τ = 4 it gets only 63% of the way before the pulse ends, but remembers it for longest.",
                "τ = 0.2 时，膜电位几乎照搬输入脉冲；τ = 4 时，脉冲结束时它只走完 63%，但对脉冲的记忆也最久。"
            ),
            pace: Pace::Step(20),
            document: || racing(square_pulse(), "timeConstant", [0.2, 4.0]),
        },
        Example {
            id: "summation",
            title: text!("Pulses add up", "时间整合"),
            subtitle: text!("only if they come quickly", "脉冲够密才行"),
            watch: text!(
                "Three pulses far apart each leak away before the next, and the unit stays silent. The same three close together pile up, and the third takes u past 0, so it fires.",
                "三个脉冲相隔较远时，前一个的作用在下一个到来前就已漏掉，神经元不兴奋。同样三个脉冲挨得很近时便会叠加，第三个使 u 超过 0，神经元兴奋。"
            ),
            pace: Pace::Step(20),
            document: || {
                let inputs = pulses(100, &[&[5, 27, 49, 72, 77, 82]], 3);
                starting(unit(json!({ "timing": "leaky" }), inputs, &[2.0], 1.0), "potentials", json!([-1]))
            },
        },
    ]
}

fn unit(settings: Json, inputs: Json, weights: &[f64], threshold: f64) -> Json {
    let start = json!({ "weights": [weights], "thresholds": [threshold] });
    json!({ "settings": settings, "data": { "inputs": inputs }, "start": start })
}

fn starting(mut document: Json, part: &str, values: Json) -> Json {
    document["start"][part] = values;
    document
}

fn racing(mut document: Json, setting: &str, values: [f64; 2]) -> Json {
    document["rivals"] = values.iter().map(|value| json!({ setting: value })).collect();
    document
}

fn gate(name: &str, weights: &[f64], threshold: f64) -> Json {
    unit(json!({ "gate": name, "view": ["table"] }), truth_table(weights.len()).to_json(), weights, threshold)
}

/// One input that counts from `first` to `last`, over `divisor`.
fn sweep(first: i32, last: i32, divisor: f64) -> Json {
    (first..=last).map(|count| json!([f64::from(count) / divisor])).collect()
}

/// For each input, pulses of this `length` that begin at the ticks listed.
fn pulses(ticks: usize, beginnings: &[&[usize]], length: usize) -> Json {
    let is_on = |tick, input: usize| beginnings[input].iter().any(|first| (*first..first + length).contains(&tick));
    Matrix::from_fn(ticks, beginnings.len(), |tick, input| f64::from(is_on(tick, input))).to_json()
}

fn square_pulse() -> Json {
    unit(json!({ "timing": "leaky", "activation": "tanh" }), pulses(100, &[&[10]], 40), &[1.0], 0.0)
}
