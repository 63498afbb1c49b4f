mod larger;
mod two_layers;

use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    [one_line(), larger::all(), two_layers::all()].into_iter().flatten().collect()
}

fn one_line() -> Vec<Example> {
    vec![
        Example {
            id: "and",
            title: text!("AND", "“与”逻辑"),
            subtitle: text!("four points, one line", "四个样本，一条分界线"),
            watch: text!(
                "The line moves only after a mistake, and ends by cutting off (1, 1). The course’s own answer is W = (1, 1) with 1.5, which it calls b: that works only as a threshold, subtracted.",
                "分界线只在出错后移动，最终把 (1, 1) 单独分出。教材给出的解是 W = (1, 1) 和 1.5，并把后者记作 b：它只能作为阈值被减去。"
            ),
            pace: Pace::Step(3),
            document: || gate([0, 0, 0, 1], [0.25, 0.95], -0.1),
        },
        Example {
            id: "or",
            title: text!("OR", "“或”逻辑"),
            subtitle: text!("the same rule, another line", "同一规则，另一条线"),
            watch: text!(
                "The line ends by cutting off (0, 0). Many lines work: with W = (1, 1), any threshold above 0 and up to 1 does, such as the course’s 0.5 and 0.75.",
                "分界线最终把 (0, 0) 单独分出。可行的解很多：取 W = (1, 1) 时，(0, 1] 内的任何阈值都可以，如教材中的 0.5 和 0.75。"
            ),
            pace: Pace::Step(3),
            document: || gate([0, 1, 1, 1], [0.9, -0.4], 0.6),
        },
        Example {
            id: "two-clouds",
            title: text!("Two clouds", "两团样本"),
            subtitle: text!("twenty points", "二十个样本"),
            watch: text!(
                "The line starts the wrong way round and swings about until every point is right. Drag a point into the other cloud to see what happens then.",
                "分界线一开始方向是反的，随后不断转动，直到所有样本都被分对。试着把一个样本拖进另一团，看看会怎样。"
            ),
            pace: Pace::Step(10),
            document: two_clouds,
        },
        Example {
            id: "example-3-1",
            title: text!("A line placed by hand", "手工设计的分界线"),
            subtitle: text!("Example 3.1", "例 3.1"),
            watch: text!(
                "This line is already right, so training changes nothing. Try (−2, 0), (1, 1), (0, 1) and (−1, −2): they give 1, −1, −1 and 1. The book lists X₂ in both classes; the second should be X₃.",
                "这条线已经分对了全部样本，训练不会改变它。试一试 (−2, 0)、(1, 1)、(0, 1)、(−1, −2)，输出依次为 1、−1、−1、1。教材把 X₂ 同时列入了两类，第二处应为 X₃。"
            ),
            pace: Pace::Phase(2),
            document: || {
                json!({
                    "data": { "inputs": [[-1, 1], [-1, -1], [0, 0], [1, 0]], "targets": [[1], [1], [-1], [-1]] },
                    "start": { "weights": [[-1, 0]], "thresholds": [0.5] },
                })
            },
        },
        Example {
            id: "draw-a-line",
            title: text!("Draw your own line", "自己画分界线"),
            subtitle: text!("then try new points", "再对新样本分类"),
            watch: text!(
                "W = 0, so there is no line yet. Choose “Draw line” and drag between the classes until none is ringed, then “Try” new points. Or draw a poor line and let Play mend it.",
                "W = 0，还没有分界线。选“画线”，在两类之间拖出一条线，直到没有带圈的样本，再用“试一试”对新样本分类。也可以随手画一条，让训练来修正它。"
            ),
            pace: Pace::Step(5),
            document: || {
                let inputs = json!([[1, 3], [3, 1], [2, 4], [2, 0], [0, 2], [4, 2], [3, 3.5], [1, 0.5]]);
                exercise(inputs, [1, 0, 1, 0, 1, 0, 1, 0])
            },
        },
        Example {
            id: "exercise-1",
            title: text!("From zero weights", "从零权值开始"),
            subtitle: text!("Exercise 1", "习题 1"),
            watch: text!(
                "It ends at W = (−2, −3), b = 1. The very first net is 0, so the rule for ties matters. The book shows the targets after one epoch, but one epoch gives 0, 0, 1, 1: it takes two.",
                "最终 W = (−2, −3)，b = 1。第一个净输入恰为 0，所以 net = 0 的约定很关键。教材称一轮后即得到期望输出，实际上一轮后的输出是 0、0、1、1，需要两轮。"
            ),
            pace: Pace::Step(2),
            document: || exercise(json!([[2, 2], [1, -2], [-2, 2], [-1, 1]]), [0, 1, 0, 1]),
        },
        Example {
            id: "exercise-2",
            title: text!("Fractional points", "带小数的样本"),
            subtitle: text!("Exercise 2", "习题 2"),
            watch: text!(
                "The mistakes grow from one to three an epoch before they vanish, at W = (−2.1, −0.5), b = 0. The book prints no answer and no starting weights; zeros are assumed.",
                "每轮的出错次数先从 1 次增到 3 次，然后才消失，最终 W = (−2.1, −0.5)，b = 0。教材未给出答案和初始权值，这里取零。"
            ),
            pace: Pace::Step(2),
            document: || exercise(json!([[-0.5, -0.5], [-0.5, 0.5], [0.3, -0.5], [0, 1]]), [1, 1, 0, 0]),
        },
        Example {
            id: "xor",
            title: text!("XOR", "“异或”逻辑"),
            subtitle: text!("no line can do it", "任何直线都做不到"),
            watch: text!(
                "Each correction undoes an earlier one, and the weights come round again. The two diagonals cross, and that is why no line can work.",
                "每次调整都会抵消先前的调整，权值周而复始。两条对角线相交，这正是任何直线都无法分开它们的原因。"
            ),
            pace: Pace::Step(3),
            document: || gate([0, 1, 1, 0], [0.9, -0.1], 0.2),
        },
    ]
}

fn gate(targets: [u8; 4], weights: [f64; 2], threshold: f64) -> Json {
    json!({
        "settings": { "rate": 0.2, "states": "binary" },
        "data": { "inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": targets.map(|target| [target]) },
        "start": { "weights": [weights], "thresholds": [threshold] },
    })
}

fn exercise<const ROWS: usize>(inputs: Json, targets: [u8; ROWS]) -> Json {
    json!({
        "settings": { "rate": 1, "states": "binary", "offset": "bias" },
        "data": { "inputs": inputs, "targets": targets.map(|target| [target]).to_vec() },
        "start": { "weights": [[0, 0]], "thresholds": [0] },
    })
}

fn two_clouds() -> Json {
    let mut random = Random::new(3, Stream::Data);
    let targets: Vec<[f64; 1]> = (0..20).map(|row| [[1.0, -1.0][row % 2]]).collect();
    // Placed like the seeds of a sunflower, so that no two points cover each other.
    let point = |(place, [side]): (usize, &[f64; 1])| {
        let [right, up] = polar(0.19 * (place as f64 + 0.5).sqrt(), 137.5 * place as f64);
        [0.3 + 0.75 * side + right, 0.2 + 0.6 * side + up].map(|part| round_to(part, 2))
    };
    let inputs: Vec<_> = random.permutation(20).into_iter().zip(&targets).map(point).collect();
    json!({
        "settings": { "rate": 0.1 },
        "data": { "inputs": inputs, "targets": targets },
        "start": { "weights": [[-1.2, 0.3]], "thresholds": [0.4] },
    })
}
