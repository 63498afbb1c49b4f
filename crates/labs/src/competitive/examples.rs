use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "example-4-1",
            title: text!("Five patterns, two classes", "五个模式，分为两类"),
            subtitle: text!("Example 4.1", "例 4.1"),
            watch: text!(
                "W₁ wins the first six samples; then W₂ takes over the lower two patterns. They end swaying about 45° and −75°. The book’s table has 32° at step 4, where the value is −31.4°, and −81° or −80.5° in steps 14 to 18, where it is −80°.",
                "前六个样本都由 W₁ 获胜，随后 W₂ 接管了下方的两个模式。最终它们在 45° 和 −75° 附近摆动。教材表中第 4 步印作 32°，应为 −31.4°；第 14 至 18 步印作 −81° 或 −80.5°，应为 −80°。"
            ),
            pace: Pace::Step(2),
            document: || {
                json!({
                    "settings": { "units": 2, "rate": 0.5, "steps": 20 },
                    "data": { "inputs": [[0.8, 0.6], polar(1.0, -80.0), polar(1.0, 45.0), polar(1.0, -70.0), [0.6, 0.8]] },
                    "start": { "weights": [[1, 0], [-1, 0]] },
                })
            },
        },
        Example {
            id: "four-clusters",
            title: text!("Four clusters", "四个聚类"),
            subtitle: text!("one unit for each", "每簇一个节点"),
            watch: text!(
                "Each weight is drawn to the cluster that it wins and comes to rest at its centre, as the rate decays.",
                "每个权向量被它赢得的那一簇吸引，随着学习率衰减，最终停在该簇的中心。"
            ),
            pace: Pace::Step(20),
            document: || {
                let settings =
                    json!({ "units": 4, "rate": 0.25, "schedule": "linear", "order": "shuffled", "steps": 160 });
                experiment(settings, clusters(&[35.0, 125.0, -135.0, -50.0], 8, 7.0), &[0.0, 85.0, 165.0, -100.0])
            },
        },
        Example {
            id: "dead-unit",
            title: text!("A unit that never wins", "从不获胜的节点"),
            subtitle: text!("a dead unit", "死节点"),
            watch: text!(
                "W₃ starts far from every pattern, never wins, and never moves. Another weight has to cover two clusters.",
                "W₃ 的初始位置远离所有模式，从不获胜，也就从不移动。另一个权向量只好兼顾两簇模式。"
            ),
            pace: Pace::Step(20),
            document: || three_clusters(0.0),
        },
        Example {
            id: "conscience",
            title: text!("A conscience cures it", "良心机制救活死节点"),
            subtitle: text!("the same start, with γ = 3", "相同起点，γ = 3"),
            watch: text!(
                "Frequent winners are handicapped, so W₃ gets its turn and is drawn in. Each cluster ends with a weight of its own.",
                "经常获胜的节点被扣分，W₃ 因此得到学习机会并被吸引过来。最终每一簇都有了自己的权向量。"
            ),
            pace: Pace::Step(20),
            document: || three_clusters(3.0),
        },
        Example {
            id: "constant-rate",
            title: text!("A constant rate never settles", "恒定学习率无法稳定"),
            subtitle: text!("η = 0.5 throughout", "η 始终为 0.5"),
            watch: text!(
                "Each weight jumps half-way to every pattern that it wins, as far at the end as at the start. Compare the next example.",
                "每赢得一个模式，权向量就向它跳过去一半，直到最后摆幅也不减小。请与下一个例子对比。"
            ),
            pace: Pace::Step(30),
            document: || two_wide_clusters("constant"),
        },
        Example {
            id: "decaying-rate",
            title: text!("A decaying rate does", "衰减的学习率可以稳定"),
            subtitle: text!("the same data and order", "相同的数据与顺序"),
            watch: text!(
                "The jumps shrink with the rate, and each weight comes to rest at the mean direction of its cluster.",
                "摆幅随学习率一起减小，每个权向量最终停在所属簇的平均方向上。"
            ),
            pace: Pace::Step(30),
            document: || two_wide_clusters("exponential"),
        },
    ]
}

fn three_clusters(conscience: f64) -> Json {
    let settings = json!({ "units": 3, "rate": 0.3, "schedule": "linear", "order": "shuffled", "steps": 180, "conscience": conscience });
    experiment(settings, clusters(&[10.0, 70.0, 130.0], 6, 5.0), &[-25.0, 160.0, -110.0])
}

fn two_wide_clusters(schedule: &str) -> Json {
    let settings = json!({ "units": 2, "rate": 0.5, "schedule": schedule, "order": "shuffled", "steps": 240 });
    experiment(settings, clusters(&[60.0, -70.0], 8, 18.0), &[130.0, -150.0])
}

fn experiment(settings: Json, patterns: Vec<[f64; 2]>, angles: &[f64]) -> Json {
    let weights: Vec<_> = angles.iter().map(|angle| polar(1.0, *angle)).collect();
    json!({ "settings": settings, "data": { "inputs": patterns }, "start": { "weights": weights } })
}

fn clusters(centres: &[f64], each: usize, spread: f64) -> Vec<[f64; 2]> {
    let mut random = Random::new(1, Stream::Data);
    centres
        .iter()
        .cycle()
        .take(centres.len() * each)
        .map(|centre| polar(1.0, (centre + spread * random.normal()).round()))
        .collect()
}
