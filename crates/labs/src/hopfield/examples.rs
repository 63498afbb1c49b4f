use chalknet_core::{
    Json,
    lab::{Example, Pace},
    random::{Random, Stream},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "letters",
            title: text!("Letters from noise", "从噪声中认出字母"),
            subtitle: text!("four letters, 144 units", "四个字母，144 个节点"),
            watch: text!(
                "A quarter of the A’s pixels are flipped. Each flip back lowers the energy, until the A is whole. Load another letter and damage it, or draw and store your own.",
                "字母 A 有四分之一的像素被翻转。每纠正一个像素，能量就下降一次，直到 A 完全恢复。可以载入别的字母加以破坏，也可以自己画一个并存储。"
            ),
            pace: Pace::Step(50),
            document: || pictures(letters(), [12, 12], 0.25),
        },
        Example {
            id: "covered",
            title: text!("Half a picture", "由局部联想整体"),
            subtitle: text!("1,024 units", "1024 个节点"),
            watch: text!(
                "The lower half of the rings is covered. The upper half is enough to bring the rest back.",
                "圆环图案的下半部分被遮住了。仅凭上半部分，网络就能恢复出其余部分。"
            ),
            pace: Pace::Step(300),
            document: || {
                let mut document = pictures(textures(), [32, 32], 0.25);
                document["start"] = json!({ "state": ([&textures()[0][..512], &[-1; 512]].concat()) });
                document
            },
        },
        Example {
            id: "example-6-2",
            title: text!("Order 1, 2, 3, 4", "更新顺序 1、2、3、4"),
            subtitle: text!("Example 6.2", "例 6.2"),
            watch: text!(
                "The state (1, 1, −1, −1) is equally near both memories. Unit 1 goes first and gives way, so it ends all −1. W is rebuilt here from the book’s two patterns, so its nets and energies may differ from the book’s.",
                "状态 (1, 1, −1, −1) 与两个记忆模式的距离相等。节点 1 最先更新并翻转，最终全为 −1。这里的 W 由教材的两个模式重新算出，净输入和能量可能与教材不同。"
            ),
            pace: Pace::Phase(2),
            document: || two_memories([0, 1, 2, 3]),
        },
        Example {
            id: "example-6-2-reordered",
            title: text!("Order 3, 4, 1, 2", "更新顺序 3、4、1、2"),
            subtitle: text!("Example 6.2, the other memory", "例 6.2，另一个吸引子"),
            watch: text!(
                "The same weights and the same start, but unit 3 goes first, and it ends all 1. The order decides which memory is recalled.",
                "权值和初始状态都不变，但节点 3 最先更新，最终全为 1。更新顺序决定了网络落入哪个吸引子。"
            ),
            pace: Pace::Phase(2),
            document: || two_memories([2, 3, 0, 1]),
        },
        Example {
            id: "three-units",
            title: text!("Three units", "三节点网络"),
            subtitle: text!("a pattern and its inverse", "一个模式及其反相"),
            watch: text!(
                "From (1, 1, −1), unit 1 flips and the state is the memory (−1, 1, −1). Three times the starting net inputs is (−4, 0, 0); the book prints 4, 4, 0, though its end state is right.",
                "从 (1, 1, −1) 出发，节点 1 翻转后即得到记忆模式 (−1, 1, −1)。初始净输入的三倍是 (−4, 0, 0)，教材印作 4、4、0，但其最终状态是对的。"
            ),
            pace: Pace::Phase(2),
            document: || {
                json!({
                    "settings": { "scale": "units" },
                    "data": { "inputs": [[1, -1, 1], [-1, 1, -1]] },
                    "start": { "state": [1, 1, -1] },
                })
            },
        },
        Example {
            id: "two-cycle",
            title: text!("A two-cycle", "周期为 2 的极限环"),
            subtitle: text!("synchronous updates", "同步更新"),
            watch: text!(
                "Each unit wants to differ from the other, but both flip at once, so they agree again, for ever. With asynchronous updates, one flip settles it.",
                "两个节点都想与对方相反，却总是同时翻转，于是又变得相同，永无休止。改用异步更新，只需翻转一次即可稳定。"
            ),
            pace: Pace::Phase(2),
            document: || {
                json!({
                    "settings": { "update": "synchronous" },
                    "data": { "inputs": [[1, -1], [-1, 1]] },
                    "start": { "state": [1, 1] },
                })
            },
        },
        Example {
            id: "overloaded",
            title: text!("An overloaded memory", "记忆超载"),
            subtitle: text!("50 patterns in 144 units", "144 个节点存 50 个模式"),
            watch: text!(
                "The run starts from a perfect A, and the A falls apart as the energy falls. Fifty patterns are far more than 0.138 × 144 ≈ 20, so it is no longer an attractor.",
                "网络从完好的 A 出发，能量不断下降，A 却逐渐瓦解。50 个模式远超 0.138 × 144 ≈ 20，A 已不再是吸引子。"
            ),
            pace: Pace::Step(200),
            document: || {
                let mut random = Random::new(1, Stream::Data);
                let noise = (1..50).map(|_| (0..144).map(|_| [-1, 1][random.below(2)]).collect());
                pictures(letters().into_iter().take(1).chain(noise).collect(), [12, 12], 0.0)
            },
        },
    ]
}

fn pictures(patterns: Vec<Vec<i8>>, grid: [usize; 2], noise: f64) -> Json {
    json!({ "settings": { "order": "shuffled", "noise": noise }, "data": { "inputs": patterns, "grid": grid } })
}

fn letters() -> Vec<Vec<i8>> {
    let rows = |letter| include_str!("letters.txt").lines().filter_map(move |line| line.split_whitespace().nth(letter));
    (0..4)
        .map(|letter| rows(letter).flat_map(str::chars).map(|cell| if cell == '#' { 1 } else { -1 }).collect())
        .collect()
}

/// Rings, rays, diagonal stripes, a chequerboard and waves.
fn textures() -> Vec<Vec<i8>> {
    let shapes: [fn(f64, f64) -> f64; 5] = [
        |x, y| libm::cos(libm::hypot(x, y) * 0.9),
        |x, y| libm::sin(libm::atan2(y, x) * 6.0 + 0.1),
        |x, y| libm::sin((x + y) * 0.6 + 0.1),
        |x, y| libm::sin(x * 0.39) * libm::sin(y * 0.39),
        |x, y| libm::sin(y * 0.8 + 1.5 * libm::sin(x * 0.4)),
    ];
    let cell = |shape: fn(f64, f64) -> f64, at: i32| {
        if shape(f64::from(at % 32) - 15.5, f64::from(at / 32) - 15.5) > 0.0 { 1 } else { -1 }
    };
    shapes.into_iter().map(|shape| (0..1024).map(|at| cell(shape, at)).collect()).collect()
}

fn two_memories(order: [usize; 4]) -> Json {
    json!({
        "settings": { "order": order },
        "data": { "inputs": [[1, 1, 1, 1], [-1, -1, -1, -1]] },
        "start": { "state": [1, 1, -1, -1] },
    })
}
