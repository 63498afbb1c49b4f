use chalknet_core::{
    Json,
    lab::{Example, Pace},
    matrix::polar,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

use crate::datasets;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "three-classes",
            title: text!("Three classes", "三个类别"),
            subtitle: text!("two prototypes each", "每类两个原型"),
            watch: text!(
                "Six prototypes start in a huddle. Each is pulled by samples of its own class and pushed by the others, until it sits in a cluster. The firm lines between their regions are the classifier.",
                "六个原型起初挤在一起。每个原型被同类样本拉近、被异类样本推开，最终各自落入一簇。各区域之间的粗线就是分类边界。"
            ),
            pace: Pace::Step(30),
            document: || {
                let centres = [10.0, 70.0, 130.0, 190.0, 250.0, 310.0].map(|angle| polar(2.0, angle));
                let start = [-20.0, 40.0, 100.0, 160.0, 220.0, 280.0].map(|angle| rounded(polar(0.3, angle)));
                json!({
                    "settings": { "steps": 400, "rate": 0.15 },
                    "data": clusters(&centres, &[1, 2, 3, 1, 2, 3], 15, 0.38),
                    "start": { "weights": start, "classes": [1, 2, 3, 1, 2, 3] },
                })
            },
        },
        Example {
            id: "by-hand",
            title: text!("Attract and repel", "吸引与排斥"),
            subtitle: text!("four samples, by hand", "四个样本，便于手算"),
            watch: text!(
                "X₁ is won by W₁, of its own class, which moves half-way to it: (1, 1.5). X₂ is won by W₁ too, but is of the other class, so W₁ is pushed away to (0.5, 1.25). By the end all four samples are right.",
                "输入 X₁ 时，同类的 W₁ 获胜，并向它移动一半距离，到达 (1, 1.5)。输入 X₂ 时仍是 W₁ 获胜，但二者类别不同，于是 W₁ 被推到 (0.5, 1.25)。最终四个样本全部分类正确。"
            ),
            pace: Pace::Phase(1),
            document: || {
                json!({
                    "settings": { "prototypes": 1, "rate": 0.5, "schedule": "constant", "order": "listed", "steps": 12 },
                    "data": { "inputs": [[0, 2], [2, 2], [3, 1], [0, 0]], "targets": [[1], [2], [2], [1]] },
                    "start": { "weights": [[2, 1], [4, 0]], "classes": [1, 2] },
                })
            },
        },
        Example {
            id: "ring",
            title: text!("A ring round a core", "圆环与内核"),
            subtitle: text!("straight borders, bent class", "用直线围出弯曲的类别"),
            watch: text!(
                "Every border is straight, yet six prototypes in the ring enclose the core in a polygon. Hollow samples are held out for testing. Erase some of the ring’s prototypes, and the core’s region breaks out.",
                "每段边界都是直线，但圆环上的六个原型用一个多边形围住了内核。空心样本留作测试。擦去圆环上的几个原型，内核的区域就会冲出包围。"
            ),
            pace: Pace::Step(60),
            document: || {
                json!({
                    "settings": { "prototypes": 6, "steps": 800, "rate": 0.2, "testShare": 0.25 },
                    "data": ring(),
                })
            },
        },
        Example {
            id: "iris",
            title: text!("Irises", "鸢尾花"),
            subtitle: text!("four inputs", "四个输入"),
            watch: text!(
                "Two of the four inputs are drawn, but all four decide the winner. “Distances” shows every decision exactly. In the end setosa is always right, and the errors lie between the other two.",
                "图中只画出四个输入中的两个，但获胜者由全部四个决定。“距离”图准确显示每一次判别。最终山鸢尾全部分对，错误都在另两类之间。"
            )
            .and(&datasets::iris_credit()),
            pace: Pace::Step(60),
            document: || {
                json!({
                    "settings": { "prototypes": 1, "steps": 500, "rate": 0.05, "testShare": 0.3, "startAt": "middle", "across": 3, "up": 4 },
                    "data": datasets::iris(),
                })
            },
        },
        Example {
            id: "wine",
            title: text!("Wines, scaled and not", "葡萄酒：缩放与否"),
            subtitle: text!("thirteen inputs", "十三个输入"),
            watch: text!(
                "With each input scaled, over 90% of the test wines are right. The rival measures raw distances, in which proline, counted in hundreds, drowns the other twelve inputs: it stays under 80%.",
                "各输入经缩放后，测试正确率超过 90%。对比的网络使用原始距离，数值成百上千的脯氨酸淹没了其余十二个输入，正确率不足 80%。"
            )
            .and(&datasets::wine_credit()),
            pace: Pace::Step(60),
            document: || {
                json!({
                    "settings": {
                        "prototypes": 1, "steps": 600, "testShare": 0.3, "scaling": "standard",
                        "across": 13, "up": 7, "view": ["profiles"],
                    },
                    "data": datasets::wine(),
                    "rivals": [{ "scaling": "none" }],
                })
            },
        },
        Example {
            id: "cut-off",
            title: text!("Cut off from its class", "被隔开的原型"),
            subtitle: text!("a bad start", "初始位置不当"),
            watch: text!(
                "The cluster on the right needs W₂, which starts on the far left. It cannot cross the other class, so that cluster stays wrong for ever. Drag W₂ over to it, and every sample comes right.",
                "右边的一簇需要 W₂，但它起初在最左边，无法越过另一类，因此这一簇始终分错。把 W₂ 拖过去，所有样本就都能分对。"
            ),
            pace: Pace::Step(30),
            document: || {
                let wall = [-1.5, -0.9, -0.3, 0.3, 0.9, 1.5].map(|height| [0.0, height]);
                let centres = [&[[-2.4, 0.4], [-2.4, -0.4]], &wall[..], &[[2.0, 0.0]]].concat();
                json!({
                    "settings": { "steps": 300 },
                    "data": clusters(&centres, &[1, 1, 2, 2, 2, 2, 2, 2, 1], 8, 0.22),
                    "start": { "weights": [[-1.5, 1], [-3, -1], [-0.3, 0.3], [-0.3, -0.3]], "classes": [1, 1, 2, 2] },
                })
            },
        },
        Example {
            id: "too-few",
            title: text!("Too few prototypes", "原型太少"),
            subtitle: text!("repulsion wins", "排斥占了上风"),
            watch: text!(
                "Three classes each lie in three places, but have one prototype apiece. A prototype wins more strangers than friends, so all three are driven out of the data. Try eight prototypes per class.",
                "三个类别各分布在三处，却各只有一个原型。每个原型的区域内异类样本都多于同类样本，于是三个原型都被赶出了数据区。试试每类八个原型。"
            ),
            pace: Pace::Step(20),
            document: || {
                let centres: Vec<_> = (0..9).map(|cell| [f64::from(cell % 3 - 1), f64::from(cell / 3 - 1)]).collect();
                json!({
                    "settings": { "prototypes": 1, "steps": 300, "rate": 0.1 },
                    "data": clusters(&centres, &[1, 2, 3, 2, 3, 1, 3, 1, 2], 10, 0.13),
                })
            },
        },
    ]
}

fn rounded(point: [f64; 2]) -> [f64; 2] {
    point.map(|value| round_to(value, 2))
}

fn clusters(centres: &[[f64; 2]], classes: &[u8], each: usize, deviation: f64) -> Json {
    let mut random = Random::new(1, Stream::Data);
    labelled(
        (0..each * centres.len())
            .map(|row| (centres[row / each].map(|centre| centre + deviation * random.normal()), classes[row / each])),
    )
}

fn ring() -> Json {
    let mut random = Random::new(1, Stream::Data);
    labelled((0..160).map(|row| {
        let (radius, class) =
            if row < 50 { (random.between(0.0, 1.0).sqrt(), 1) } else { (random.between(1.5, 2.2), 2) };
        (polar(radius, random.between(0.0, 360.0)), class)
    }))
}

fn labelled(rows: impl Iterator<Item = ([f64; 2], u8)>) -> Json {
    let (inputs, targets): (Vec<_>, Vec<_>) = rows.map(|(point, class)| (rounded(point), [class])).unzip();
    json!({ "inputs": inputs, "targets": targets })
}
