use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

use super::{
    basics::{sine, xor},
    curve, merged,
    surfaces::saturated,
};

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "momentum",
            title: text!("Momentum", "增加动量项"),
            subtitle: text!("three values of α race on XOR", "三个 α 值在“异或”上对比"),
            watch: text!(
                "The same start, with α = 0, 0.5 and 0.9. On a plateau successive changes point the same way and add up, to 1/(1 − α) times the step, so the three need about 1,730, 880 and 180 epochs.",
                "同一起点，α 分别取 0、0.5 和 0.9。在平坦区，相继的调整量方向一致而不断累积，步长相当于放大到 1/(1 − α) 倍，三者分别约需 1730、880 和 180 轮。"
            ),
            pace: Pace::Step(1000),
            document: || {
                let race =
                    json!({ "settings": { "view": ["race"] }, "rivals": [{ "momentum": 0.5 }, { "momentum": 0.9 }] });
                merged(xor(6, 20_000), race)
            },
        },
        Example {
            id: "adaptive",
            title: text!("An adaptive rate", "自适应学习率"),
            subtitle: text!("a bad step is undone", "无效的调整被撤销"),
            watch: text!(
                "The rate that diverged before, η = 1.5. Now the first two steps raise E, are undone, and shrink η. From then on η grows after every good step until one fails again, and E never rises. The table lists them.",
                "仍取先前导致发散的 η = 1.5。现在前两步都使 E 增大，于是被撤销，η 随之减小。此后每成功一步 η 就增大一点，直到再次失败；E 始终不会上升。可在步骤表中查看。"
            ),
            pace: Pace::Step(3),
            document: || sine(json!({ "method": "adaptive", "rate": 1.5, "maxEpochs": 300 })),
        },
        Example {
            id: "steepness",
            title: text!("The steepness factor", "引入陡度因子"),
            subtitle: text!("off the plateau sooner", "更快脱离平坦区"),
            watch: text!(
                "The saturated unit again. E hardly changes while a miss is still large, so its net is divided by λ = 4: the surface itself changes, and the plateau becomes a slope. Once the misses are small, λ is 1 again. The rival without it has barely moved.",
                "还是那个饱和的节点。E 几乎不变而误差仍然很大，于是把净输入除以 λ = 4：误差曲面随之改变，平坦区变成了斜坡。误差变小后 λ 恢复为 1。不用陡度因子的对比项此时几乎还没动。"
            ),
            pace: Pace::Step(10),
            document: || {
                merged(
                    saturated(json!({ "steepness": 4, "view": ["surface"], "layout": "one" })),
                    json!({ "rivals": [{ "steepness": 1 }] }),
                )
            },
        },
        Example {
            id: "marquardt",
            title: text!("Levenberg–Marquardt", "LM 算法"),
            subtitle: text!("a sine, and each unit’s part in it", "拟合正弦及各隐节点的贡献"),
            watch: text!(
                "Five tanh units and a linear output fit the sine in a few dozen steps, where descent needs thousands. Parts shows what each hidden unit adds. Under Curve, choose Draw and sketch a curve of your own to be fitted.",
                "五个双曲正切隐节点加一个线性输出，几十步就拟合了正弦曲线，而梯度下降需要几千步。“各节点贡献”显示每个隐节点所起的作用；在“拟合曲线”中选“画曲线”，可以自己画一条来拟合。"
            ),
            pace: Pace::Step(5),
            document: || {
                let settings = json!({ "method": "levenberg-marquardt", "errorGoal": 0.0001, "maxEpochs": 500, "view": ["parts"] });
                merged(sine(settings), json!({ "seed": 3 }))
            },
        },
        Example {
            id: "rejected-step",
            title: text!("A rejected step", "被拒绝的一步"),
            subtitle: text!("Levenberg–Marquardt by hand", "手算 LM 算法"),
            watch: text!(
                "Go through the first step by phases. With μ = 0.1 the trial weights throw the curve off, and E rises from 6.204 to 12.289, so they are undone. With μ = 1 the second step is shorter, and E falls to 1.313.",
                "请逐阶段查看第一步。μ = 0.1 时，试探权值使曲线偏得更远，E 从 6.204 升到 12.289，于是被撤销。第二步取 μ = 1，步子变小，E 降到 1.313。"
            ),
            pace: Pace::Phase(2),
            document: || {
                let start = json!({
                    "weights": [[[-0.48], [-0.4], [0.63], [-0.82], [0.2]], [[0.12, -0.7, -0.13, 0.34, -0.15]]],
                    "thresholds": [[-0.46, 0.62, 0.89, 0.45, -0.31], [-0.27]],
                });
                let document = sine(json!({ "method": "levenberg-marquardt", "mu": 0.1, "maxEpochs": 500 }));
                merged(document, json!({ "data": curve(-3.0, 0.5, 13, libm::sin), "start": start }))
            },
        },
        Example {
            id: "four-methods",
            title: text!("Four methods race", "四种算法对比"),
            subtitle: text!("from the same start", "从同一起点出发"),
            watch: text!(
                "Levenberg–Marquardt reaches the goal first, then Adam, then the adaptive rate with momentum; plain descent is still far off after 2,000 epochs. The plot counts epochs, not time: one of Levenberg–Marquardt’s costs far more.",
                "LM 算法最先达到目标误差，其次是 Adam，再次是带动量的自适应学习率；普通梯度下降 2000 轮后仍相差很远。横轴是轮数而非时间：LM 算法每轮的计算量要大得多。"
            ),
            pace: Pace::Step(200),
            document: || {
                let rivals = json!([
                    { "method": "adaptive", "momentum": 0.9 }, { "method": "adam" }, { "method": "levenberg-marquardt" },
                ]);
                merged(
                    sine(json!({ "rate": 0.1, "maxEpochs": 2000, "view": ["race"], "layout": "one" })),
                    json!({ "rivals": rivals }),
                )
            },
        },
        Example {
            id: "modern",
            title: text!("ReLU, softmax and Adam", "ReLU、Softmax 与 Adam"),
            subtitle: text!("today’s usual recipe", "当今常用的组合"),
            watch: text!(
                "The same back-propagation, with today’s parts. ReLU units make a boundary of straight pieces. Softmax outputs add up to 1, and with cross-entropy δᵒ is just d − o. Adam scales each weight’s step by its own recent gradients.",
                "同样是误差反传，只是换上了当今常用的部件。ReLU 节点使分界线由直线段拼成；Softmax 的各输出之和为 1，配合交叉熵时 δᵒ 就是 d − o；Adam 按各权值近期的梯度分别调整步长。"
            ),
            pace: Pace::Step(100),
            document: three_arms,
        },
    ]
}

fn three_arms() -> Json {
    let mut random = Random::new(1, Stream::Data);
    let point = |row: u32| {
        let share = f64::from(row / 3) / 50.0;
        let place = polar(0.3 + 2.2 * share, 120.0 * f64::from(row % 3) + 200.0 * share);
        place.map(|part| round_to(part + 0.08 * random.normal(), 2))
    };
    let inputs: Vec<_> = (0..150).map(point).collect();
    let targets: Vec<_> = (0..150).map(|row| [0, 1, 2].map(|class| u8::from(row % 3 == class))).collect();
    json!({
        "settings": {
            "hidden": [8, 8], "activation": "relu", "outputActivation": "softmax", "method": "adam", "rate": 0.01,
            "batch": 10, "errorGoal": 1, "maxEpochs": 1000,
        },
        "data": { "inputs": inputs, "targets": targets },
    })
}
