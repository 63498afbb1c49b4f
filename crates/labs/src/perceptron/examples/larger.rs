//! A single layer with several outputs, or more than two inputs.

use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::dot,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "example-3-2",
            title: text!("Four classes, two units", "两个节点分四类"),
            subtitle: text!("Example 3.2, corrected", "例 3.2（已更正）"),
            watch: text!(
                "Each unit learns its own line, and the two outputs together name one of four classes. X₄ is (2, 0) here: the book’s (2, 2) is a misprint. The book gives no starting weights, so these are a choice.",
                "每个节点各自学习一条分界线，两个输出合起来表示四类之一。这里 X₄ 取 (2, 0)，教材中的 (2, 2) 是印刷错误。教材未给出初始权值，此处为自选。"
            ),
            pace: Pace::Step(3),
            document: || four_classes([2, 0]),
        },
        Example {
            id: "example-3-2-as-printed",
            title: text!("One misprint", "一处印刷错误"),
            subtitle: text!("Example 3.2, as printed", "例 3.2（原文）"),
            watch: text!(
                "With X₄ = (2, 2), unit 1 settles but unit 2 never can: X₁ = (1, 1) lies between X₄ and X₈ = (−2, −2), yet needs the other output. Drag X₄ down to (2, 0) to mend it.",
                "X₄ = (2, 2) 时，节点 1 能收敛，节点 2 却永远不能：X₁ = (1, 1) 位于 X₄ 与 X₈ = (−2, −2) 之间，期望输出却与它们相反。把 X₄ 拖到 (2, 0) 即可。"
            ),
            pace: Pace::Step(10),
            document: || four_classes([2, 2]),
        },
        Example {
            id: "three-inputs",
            title: text!("Three inputs", "三个输入"),
            subtitle: text!("the line becomes a plane", "分界线变成分界面"),
            watch: text!(
                "The plane tips after each mistake until it parts the classes. Hollow points are behind it. Drag the box round until you see the plane edge on, with one class on each side.",
                "每错一次，分界面就转动一次，直到把两类分开。空心的样本在平面背后。拖动坐标框，让平面侧对着你，就能看到两类各在一侧。"
            ),
            pace: Pace::Step(10),
            document: clouds_in_space,
        },
        Example {
            id: "parity",
            title: text!("Parity of three bits", "三位奇偶校验"),
            subtitle: text!("no plane can do it", "任何平面都做不到"),
            watch: text!(
                "The target is 1 when an odd number of the inputs are 1. Neighbouring corners always differ, so each face of the cube is an XOR, and no plane can work.",
                "输入中有奇数个 1 时期望输出为 1。相邻顶点的类别总是不同，立方体的每个面都是一个异或问题，任何平面都无法分开。"
            ),
            pace: Pace::Step(8),
            document: || {
                let rows = (0..8u8).map(|row| ([row >> 2, row >> 1 & 1, row & 1], [row.count_ones() % 2]));
                let (inputs, targets): (Vec<_>, Vec<_>) = rows.unzip();
                json!({
                    "settings": { "rate": 0.2, "states": "binary" },
                    "data": { "inputs": inputs, "targets": targets },
                    "start": { "weights": [[0.5, -0.7, 0.9]], "thresholds": [0.35] },
                })
            },
        },
        Example {
            id: "seven-segments",
            title: text!("Even or odd digit", "数码管的奇偶"),
            subtitle: text!("seven inputs", "七个输入"),
            watch: text!(
                "The inputs are the seven bars of a display, and rows 1 to 10 are the digits 0 to 9. There is no plane to draw, but the even digits still end on one side of net = 0. The largest weight goes to x₅, the lower left bar, which no odd digit lights.",
                "输入是数码管的七段，第 1 至 10 个样本是数字 0 至 9。分界面画不出来，但偶数最终仍全部落在 net = 0 的一侧。最大的权值属于左下段 x₅：没有一个奇数会点亮它。"
            ),
            pace: Pace::Step(6),
            document: || {
                let digits = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
                let inputs = digits.map(|lit: u8| [0, 1, 2, 3, 4, 5, 6].map(|bar| lit >> bar & 1));
                json!({
                    "data": { "inputs": inputs, "targets": Vec::from_iter((0..10).map(|digit| [1 - 2 * (digit % 2)])) },
                    "start": { "weights": [vec![0; 7]], "thresholds": [0] },
                })
            },
        },
    ]
}

fn four_classes(fourth: [i8; 2]) -> Json {
    json!({
        "settings": { "rate": 1, "states": "binary", "offset": "bias" },
        "data": {
            "inputs": [[1, 1], [1, 2], [2, -1], fourth, [-1, 2], [-2, 1], [-1, -1], [-2, -2]],
            "targets": [[0, 0], [0, 0], [0, 1], [0, 1], [1, 0], [1, 0], [1, 1], [1, 1]],
        },
        "start": { "weights": [[1, 0], [0, 1]], "thresholds": [-1, -1] },
    })
}

fn clouds_in_space() -> Json {
    let mut random = Random::new(4, Stream::Data);
    let places = std::iter::repeat_with(|| [(); 3].map(|()| round_to(random.between(-1.9, 1.9), 1)));
    let heights = places.map(|place| (place, dot(&place, &[0.4, -0.3, 1.0])));
    let rows = heights.filter(|(_, height)| height.abs() > 0.55).map(|(place, height)| (place, [height.signum()]));
    let (inputs, targets): (Vec<_>, Vec<_>) = rows.take(24).unzip();
    json!({
        "settings": { "rate": 0.05 },
        "data": { "inputs": inputs, "targets": targets },
        "start": { "weights": [[-1, 1, -0.3]], "thresholds": [0.3] },
    })
}
