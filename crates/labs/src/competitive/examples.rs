use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream, round_to},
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
        Example {
            id: "rate-race",
            title: text!("Constant against decaying", "恒定与衰减的对比"),
            subtitle: text!("a race", "同场对比"),
            watch: text!(
                "Each curve is the angle of W₁, from the same start and in the same order. At a constant rate it swings as widely at the end as at the start. With a decaying rate it comes to rest at the mean of its cluster.",
                "两条曲线都是 W₁ 的角度，起点和样本顺序相同。学习率恒定时，它直到最后仍大幅摆动；学习率衰减时，它停在所属簇的平均方向上。"
            ),
            pace: Pace::Step(30),
            document: || {
                let mut document = two_wide_clusters("constant");
                document["settings"]["view"] = json!(["race"]);
                document["rivals"] = json!([{ "schedule": "exponential" }]);
                document
            },
        },
        Example {
            id: "sphere",
            title: text!("Three inputs", "三个输入"),
            subtitle: text!("on the unit sphere", "单位球面上的竞争"),
            watch: text!(
                "With three inputs the patterns lie on a sphere, and each unit wins a patch of it. The weights travel over the surface, one to the centre of each cluster. Drag to turn the sphere.",
                "有三个输入时，模式位于单位球面上，每个节点赢得其中一片区域。权向量沿球面移动，各自到达一簇的中心。拖动可旋转球面。"
            ),
            pace: Pace::Step(15),
            document: || {
                json!({
                    "settings": { "units": 3, "rate": 0.2, "schedule": "linear", "order": "shuffled", "steps": 180 },
                    "data": { "inputs": blobs(&[[-0.3, -0.9, 0.2], [0.9, -0.2, 0.1], [0.2, -0.3, 0.9]], 12, 0.11) },
                    "start": { "weights": [[0, -0.8, -0.6], [0.8, -0.2, -0.6], [-0.5, 0.2, 0.8]] },
                })
            },
        },
        Example {
            id: "distance-or-angle",
            title: text!("Distance or angle", "距离还是夹角"),
            subtitle: text!("Euclidean against cosine", "欧氏距离法与余弦法"),
            watch: text!(
                "The same four clusters, the same start and the same order. Euclidean distance parts the near clusters from the far ones. The cosine sees only directions, and parts the upper from the lower.",
                "同样的四簇模式、同样的起点和顺序。欧氏距离法把近处的两簇与远处的两簇分开；余弦法只看方向，把上方的两簇与下方的两簇分开。"
            ),
            pace: Pace::Step(15),
            document: || {
                json!({
                    "settings": { "metric": "euclidean", "rate": 0.2, "schedule": "linear", "order": "shuffled", "steps": 160, "view": ["plane"] },
                    "data": { "inputs": blobs(&[[2.0, 0.45], [2.0, -0.45], [5.0, 1.1], [5.0, -1.1]], 8, 0.13) },
                    "start": { "weights": [[2.5, 1], [4, -1]] },
                    "rivals": [{ "metric": "cosine" }],
                })
            },
        },
        Example {
            id: "maxnet",
            title: text!("Lateral inhibition", "侧抑制"),
            subtitle: text!("MAXNET, and a tie", "MAXNET 与平局"),
            watch: text!(
                "In each round every unit loses ε times the others’ activity, and the weakest fall silent first. For X₁, W₁ is left alone. X₂ lies exactly between W₃ and W₄: they stay level, and only a convention can choose.",
                "每次迭代，各节点都减去其余节点活性之和的 ε 倍，最弱的最先归零。对 X₁，最后只剩 W₁。X₂ 恰在 W₃ 与 W₄ 正中间，两者始终相等，只能靠约定来选择。"
            ),
            pace: Pace::Phase(2),
            document: || {
                let settings =
                    json!({ "units": 4, "contest": "maxnet", "inhibition": 0.12, "steps": 8, "view": ["inhibition"] });
                experiment(
                    settings,
                    [20.0, -135.0, 110.0, -70.0].map(|angle| polar(1.0, angle)).to_vec(),
                    &[0.0, 90.0, 180.0, -90.0],
                )
            },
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

/// The rows take the centres in turn.
fn blobs<const N: usize>(centres: &[[f64; N]], each: usize, spread: f64) -> Vec<Vec<f64>> {
    let mut random = Random::new(1, Stream::Data);
    let near = |centre: &[f64; N]| centre.iter().map(|part| round_to(part + spread * random.normal(), 2)).collect();
    centres.iter().cycle().take(centres.len() * each).map(near).collect()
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
