use chalknet_core::{
    Json,
    lab::{Example, Pace},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    [side_by_side(), by_hand(), bowls()].into_iter().flatten().collect()
}

fn side_by_side() -> Vec<Example> {
    vec![
        Example {
            id: "seven",
            title: text!("All seven rules", "七种规则"),
            subtitle: text!("same data, same start", "同样的样本，同样的起点"),
            watch: text!(
                "Only the learning signal differs. The perceptron stops once it is right, Widrow–Hoff and the outstar settle, and delta creeps after them. Hebb and correlation never slow down. Winner-take-all has a second unit, and its first moves into a cluster.",
                "各规则的区别在于学习信号。感知器规则分对后即停止，Widrow–Hoff 规则和外星规则逐渐稳定，δ 规则缓慢跟进；Hebb 规则和相关规则始终不减速。胜者为王规则有两个节点，图中的第一个移入了一团样本。"
            ),
            pace: Pace::Step(10),
            document: || {
                let rivals = ["perceptron", "delta", "widrow-hoff", "correlation", "winner-take-all", "outstar"];
                json!({
                    "settings": { "rate": 0.15, "maxEpochs": 6, "view": ["paths"] },
                    "data": {
                        "inputs": [[1, 0.1], [0.2, 0.9], [0.9, 0.3], [0, 1], [0.8, 0], [0.1, 0.7]],
                        "targets": [[1], [-1], [1], [-1], [1], [-1]],
                    },
                    "start": { "weights": [[-0.9, -0.3]] },
                    "rivals": rivals.map(|rule| json!({ "rule": rule })),
                })
            },
        },
        Example {
            id: "growth",
            title: text!("Hebb grows without bound", "Hebb 规则的无限增长"),
            subtitle: text!("three transfer functions", "三种转移函数"),
            watch: text!(
                "The output always has the sign of net, so every update lengthens W. The arrow turns along the cloud and then only grows: exponentially for this linear unit, and by bounded steps for its rivals, whose outputs cannot pass 1.",
                "输出总与 net 同号，所以每次调整都使 W 变长。箭头先转到样本的主方向，随后只是不断伸长：线性节点按指数增长；另两种节点的输出不超过 1，每步的增量有限，但同样永不停止。"
            ),
            pace: Pace::Step(10),
            document: || {
                json!({
                    "settings": { "activation": "linear", "rate": 0.05, "maxEpochs": 8, "view": ["vectors"] },
                    "data": {
                        "inputs": [[1.2, 0.7], [-1, -0.8], [0.6, 0.8], [-1.3, -0.4], [0.8, 0.1], [-0.4, -0.5]],
                        "targets": [[1], [-1], [1], [-1], [1], [-1]],
                    },
                    "start": { "weights": [[0.1, 0.8]] },
                    "rivals": [{ "activation": "step" }, { "activation": "sigmoid" }],
                })
            },
        },
    ]
}

fn by_hand() -> Vec<Example> {
    vec![
        Example {
            id: "hebb",
            title: text!("Hebb", "Hebb 规则"),
            subtitle: text!("r = o, with a sign output", "r = o，符号函数输出"),
            watch: text!(
                "With η = 1 each input is simply added or taken away, and W ends at (1, −3.5, 4.5, 0.5). There is no threshold. The inputs follow Zurada’s textbook example, by way of public lab code; the answer is computed here.",
                "η = 1 时，每一步只是加上或减去输入向量，最终 W = (1, −3.5, 4.5, 0.5)。节点没有阈值。输入取自 Zurada 教材的例题（据公开的实验代码），答案由本程序算出。"
            ),
            pace: Pace::Phase(1),
            document: || hebb("step"),
        },
        Example {
            id: "hebb-sigmoid",
            title: text!("Hebb, continuous", "Hebb 规则（连续型）"),
            subtitle: text!("r = o, with a sigmoid", "r = o，S 型函数输出"),
            watch: text!(
                "The same inputs, through a bipolar sigmoid. Each step keeps its direction but is shorter: the second net is near 0, so its signal is only −0.077. The answer is computed here, not taken from a book.",
                "同样的输入，改用双极性 S 型函数。每一步方向不变，但步子变小：第二步的 net 接近 0，学习信号只有 −0.077。答案由本程序算出，并非取自教材。"
            ),
            pace: Pace::Phase(1),
            document: || hebb("sigmoid"),
        },
        Example {
            id: "perceptron",
            title: text!("Perceptron", "感知器规则"),
            subtitle: text!("r = d − o", "r = d − o"),
            watch: text!(
                "The second answer is right, so r = 0 and nothing moves. The last input is always −1, so w₄ is the threshold. The inputs follow Zurada’s textbook example, by way of public lab code; the answer is computed here.",
                "第二个样本答对了，r = 0，权值不动。最后一个输入恒为 −1，所以 w₄ 就是阈值。输入取自 Zurada 教材的例题（据公开的实验代码），答案由本程序算出。"
            ),
            pace: Pace::Phase(1),
            document: || taught("perceptron"),
        },
        Example {
            id: "delta",
            title: text!("Delta", "δ 规则"),
            subtitle: text!("r = (d − o)f′(net)", "r = (d − o)f′(net)"),
            watch: text!(
                "The perceptron example’s inputs, through a bipolar sigmoid. The first answer is badly wrong, yet r is only −0.259, because the curve is nearly flat at net = 2.5. The answer is computed here, not taken from a book.",
                "沿用感知器例题的输入，改用双极性 S 型函数。第一个样本错得很厉害，r 却只有 −0.259，因为曲线在 net = 2.5 处已很平坦。答案由本程序算出，并非取自教材。"
            ),
            pace: Pace::Phase(1),
            document: || taught("delta"),
        },
        Example {
            id: "widrow-hoff",
            title: text!("Widrow–Hoff", "Widrow–Hoff 规则"),
            subtitle: text!("r = d − net", "r = d − net"),
            watch: text!(
                "The error is taken before any transfer function. So the second row moves the weights, with r = 0.3, although its sign is already right. A constructed example on the perceptron’s inputs, not the book’s.",
                "误差直接由净输入算出，与转移函数无关。因此第二个样本虽然符号已对，仍以 r = 0.3 调整权值。本例沿用感知器例题的输入自行构造，并非教材例题。"
            ),
            pace: Pace::Phase(1),
            document: || taught("widrow-hoff"),
        },
        Example {
            id: "correlation",
            title: text!("Correlation", "相关规则"),
            subtitle: text!("r = d", "r = d"),
            watch: text!(
                "This is Hebb’s rule with the target in place of the output, so the signals are just −1, −1 and 1, whatever the unit answers. A constructed example on the perceptron’s inputs, not the book’s.",
                "相当于把 Hebb 规则中的实际输出换成期望输出：无论节点如何回答，学习信号都是 −1、−1、1。本例沿用感知器例题的输入自行构造，并非教材例题。"
            ),
            pace: Pace::Phase(1),
            document: || taught("correlation"),
        },
        Example {
            id: "winner-take-all",
            title: text!("Winner-take-all", "胜者为王规则"),
            subtitle: text!("only the winner learns", "只有获胜节点学习"),
            watch: text!(
                "Three units compete. The one with the largest net input moves half-way to the input, and the others stay. Each arrow ends in a cluster of its own, with no use of a teacher. A constructed example.",
                "三个节点相互竞争。净输入最大者向输入移动一半的距离，其余不动。不需要导师，每个箭头最终各自落入一团样本。本例为自行构造。"
            ),
            pace: Pace::Phase(4),
            document: || {
                let classes = [[1, -1, -1], [-1, 1, -1], [-1, -1, 1]];
                json!({
                    "settings": { "rule": "winner-take-all", "units": 3, "rate": 0.5, "maxEpochs": 3, "view": ["vectors"] },
                    "data": {
                        "inputs": [[0.8, 0.6], [-0.8, 0.6], [0, -1], [0.6, 0.8], [-0.96, 0.28], [0.28, -0.96]],
                        "targets": ([classes, classes].concat()),
                    },
                    "start": { "weights": [[1, 0], [0, 1], [-0.6, -0.8]] },
                })
            },
        },
        Example {
            id: "outstar",
            title: text!("Outstar", "外星规则"),
            subtitle: text!("weights copy the targets", "权向量趋向期望输出"),
            watch: text!(
                "Two inputs take turns to be 1, and each fans out to two units. The weights that leave the active input move towards the target, and end near the mean of the targets seen with it. A constructed example.",
                "两个输入轮流取 1，各自连到两个节点。从取 1 的输入发出的权向量向期望输出靠拢，最终停在与它对应的各期望输出的平均值附近。本例为自行构造。"
            ),
            pace: Pace::Phase(6),
            document: || {
                json!({
                    "settings": { "rule": "outstar", "rate": 0.3, "maxEpochs": 5, "view": ["vectors"] },
                    "data": {
                        "inputs": [[1, 0], [0, 1], [1, 0], [0, 1]],
                        "targets": [[1, 0.6], [-0.5, 1], [0.8, 0.9], [-0.8, 0.8]],
                    },
                    "start": { "weights": [[0.4, -0.5], [-0.4, -0.2]] },
                })
            },
        },
    ]
}

fn bowls() -> Vec<Example> {
    vec![
        Example {
            id: "bowl",
            title: text!("Down the bowl", "沿误差曲面下降"),
            subtitle: text!("Widrow–Hoff in 3D", "Widrow–Hoff 规则的三维图"),
            watch: text!(
                "The error of a linear unit is a bowl with one lowest point, here W = (1.4, −0.6) with E = 0.2. Batch updates drop down the steep side, then creep along the valley. Click in Contours to start elsewhere.",
                "线性节点的误差曲面是只有一个最低点的抛物面，这里最低点为 W = (1.4, −0.6)，E = 0.2。批量调整先沿陡壁下降，再顺着谷底缓慢前进。在“等高线”中点击可改变起点。"
            ),
            pace: Pace::Step(6),
            document: || bowl("batch", 0.1, 50, "surface"),
        },
        Example {
            id: "just-below",
            title: text!("Just below the critical rate", "略低于临界学习率"),
            subtitle: text!("η = 0.38", "η = 0.38"),
            watch: text!(
                "The steepest direction has λ = 5, so batch updates are stable below η = 2/5. At 0.38 each step leaps across the valley, but lands at 0.9 of its distance, and the zigzag closes in.",
                "最陡方向的特征值 λ = 5，所以批量调整在 η < 2/5 时稳定。η = 0.38 时每一步都越过谷底，但距离缩小到原来的 0.9 倍，振荡逐渐收拢。"
            ),
            pace: Pace::Step(6),
            document: || bowl("batch", 0.38, 50, "paths"),
        },
        Example {
            id: "just-above",
            title: text!("Just above it", "略高于临界学习率"),
            subtitle: text!("η = 0.42", "η = 0.42"),
            watch: text!(
                "At 0.42 each leap across the valley lands at 1.1 times its distance. Every step still sets off downhill, yet the zigzag climbs out of the bowl. Try 0.4, where it swings for ever.",
                "η = 0.42 时，每次越过谷底后距离都放大到 1.1 倍。每一步仍朝下坡方向迈出，振荡却越来越大，最终冲出曲面。试试 0.4：它将永远等幅振荡。"
            ),
            pace: Pace::Step(3),
            document: || bowl("batch", 0.42, 16, "paths"),
        },
        Example {
            id: "online-edge",
            title: text!("Sample by sample", "单样本调整的临界值"),
            subtitle: text!("η = 1.3 against 1.4", "η = 1.3 与 η = 1.4"),
            watch: text!(
                "With an update after each sample, 2/λ no longer applies. Any order is safe below 2/‖X‖² = 1, and this one holds until 1.348. At 1.3 the weights close in on a loop near the minimum; at 1.4 they fly off.",
                "单样本调整时 2/λ 不再适用。η < 2/‖X‖² = 1 时任何顺序都稳定，而当前顺序直到 1.348 才失稳。η = 1.3 时权值逐渐收拢到极小点附近的一个循环；η = 1.4 时则越飞越远。"
            ),
            pace: Pace::Step(8),
            document: || {
                let mut document = bowl("online", 1.3, 8, "paths");
                document["settings"]["curveScale"] = "log".into();
                document["rivals"] = json!([{ "rate": 1.4 }]);
                document
            },
        },
    ]
}

fn hebb(activation: &str) -> Json {
    json!({
        "settings": { "rate": 1, "activation": activation, "maxEpochs": 1 },
        "data": { "inputs": [[1, -2, 1.5, 0], [1, -0.5, -2, -1.5], [0, 1, -1, 1.5]] },
        "start": { "weights": [[1, -1, 0, 0.5]] },
    })
}

fn taught(rule: &str) -> Json {
    json!({
        "settings": { "rule": rule, "maxEpochs": 1, "curve": "error" },
        "data": { "inputs": [[1, -2, 0, -1], [0, 1.5, -0.5, -1], [-1, 1, 0.5, -1]], "targets": [[-1], [-1], [1]] },
        "start": { "weights": [[1, -1, 0, 0.5]] },
    })
}

fn bowl(update: &str, rate: f64, epochs: u64, view: &str) -> Json {
    json!({
        "settings": {
            "rule": "widrow-hoff", "update": update, "rate": rate, "maxEpochs": epochs,
            "curve": "error", "view": [view], "turn": 25, "tilt": 35,
        },
        "data": { "inputs": [[1, 1], [1, 0], [0, 1], [-1, -1]], "targets": [[1], [1], [-1], [-1]] },
        "start": { "weights": [[-0.6, -0.2]] },
    })
}
