//! Hidden lines that are placed by hand, and an output unit that learns to combine them.

use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::round_to,
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "xor-two-layers",
            title: text!("XOR solved", "解决“异或”"),
            subtitle: text!("two hidden lines", "两条隐层分界线"),
            watch: text!(
                "Two lines, placed by hand, cut out a strip. Both points in it get Y = (1, 1), so in the hidden space one line is enough. The rule trains only that output line.",
                "人工设定的两条直线围出一个带状区域，其中两个样本都变成 Y = (1, 1)，于是在隐层空间里一条直线就够了。学习规则只训练这条输出分界线。"
            ),
            pace: Pace::Step(3),
            document: || {
                json!({
                    "settings": { "rate": 0.2, "states": "binary" },
                    "data": { "inputs": [[0, 0], [0, 1], [1, 0], [1, 1]], "targets": [[0], [1], [1], [0]] },
                    "start": {
                        "hiddenWeights": [[1, 1], [-1, -1]], "hiddenThresholds": [0.5, -1.5],
                        "weights": [[0.9, -0.1]], "thresholds": [0.25],
                    },
                })
            },
        },
        Example {
            id: "triangle",
            title: text!("A convex region", "凸域"),
            subtitle: text!("three lines make a triangle", "三条直线围成三角形"),
            watch: text!(
                "Each hidden unit fires on the side of its arrow. The output unit learns their AND, which is the triangle. Drag a line, draw another or erase one: the rule never moves them.",
                "每个隐节点在箭头所指的一侧输出 1。输出节点学会对它们求“与”，得到三角形。可以拖动、添加或擦除直线；学习规则不会移动它们。"
            ),
            pace: Pace::Step(15),
            document: || {
                let ring = |radius: f64, count: u8, target: u8| {
                    let place = move |at| polar(radius, 90.0 + 360.0 * f64::from(at) / f64::from(count));
                    (0..count).map(move |at| (place(at).map(|part| round_to(part, 1)), [target]))
                };
                let (inputs, targets): (Vec<_>, Vec<_>) = ring(0.65, 6, 1).chain(ring(2.6, 12, 0)).unzip();
                json!({
                    "settings": { "rate": 0.1, "states": "binary" },
                    "data": { "inputs": inputs, "targets": targets },
                    "start": {
                        "hiddenWeights": [[0, 1], [-0.87, -0.5], [0.87, -0.5]], "hiddenThresholds": [-1, -1, -1],
                        "weights": [[0.6, -0.3, 0.4]], "thresholds": [0.25],
                    },
                })
            },
        },
        Example {
            id: "bow-tie",
            title: text!("A region that is not convex", "非凸域"),
            subtitle: text!("the right lines are not enough", "分界线对了也不够"),
            watch: text!(
                "These two lines fence off the classes perfectly, yet no output unit can pick two opposite quarters: in the hidden space that is XOR again. With these lines, joining the two pieces would take another layer.",
                "这两条直线已把两类完全隔开，输出节点却无法同时选出相对的两块：在隐层空间里，这又是异或问题。要这样拼合两个凸域，还需要再加一层。"
            ),
            pace: Pace::Step(10),
            document: || {
                let quarter = |[right, up]: [f64; 2]| {
                    [[0.6, 0.6], [1.7, 0.5], [0.5, 1.7], [1.6, 1.6]]
                        .map(|[x, y]| ([right * x, up * y], [u8::from(right == up)]))
                };
                let rows = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].into_iter().flat_map(quarter);
                let (inputs, targets): (Vec<_>, Vec<Json>) = rows.map(|(place, target)| (place, json!(target))).unzip();
                json!({
                    "settings": { "rate": 0.2, "states": "binary" },
                    "data": { "inputs": inputs, "targets": targets },
                    "start": {
                        "hiddenWeights": [[1, 0], [0, 1]], "hiddenThresholds": [0, 0],
                        "weights": [[0.5, 0.3]], "thresholds": [0.65],
                    },
                })
            },
        },
    ]
}
