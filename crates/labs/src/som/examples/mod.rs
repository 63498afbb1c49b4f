mod data;

use chalknet_core::{
    Json,
    lab::{Example, Pace},
    text,
};
use serde_json::json;

use crate::datasets;

pub fn all() -> Vec<Example> {
    [forming(), lattices(), uses()].into_iter().flatten().collect()
}

/// A run whose radius shrinks from wide to a little under one unit, but for the `changes`.
fn unfolding(data: Json, changes: Json) -> Json {
    let mut settings = json!({
        "rows": 12, "columns": 12, "sigma": 6, "leastSigma": 0.7, "rate": 0.3, "schedule": "exponential", "steps": 8000,
        "scaling": "none",
    });
    for (name, value) in changes.as_object().into_iter().flatten() {
        settings[name] = value.clone();
    }
    json!({ "settings": settings, "data": data })
}

fn square(changes: Json) -> Json {
    unfolding(data::filled::<2>(1500, |_| true), changes)
}

fn standardised(data: Json, view: &str) -> Json {
    json!({ "settings": { "sigma": 3, "scaling": "standard", "view": [view] }, "data": data })
}

fn forming() -> Vec<Example> {
    vec![
        Example {
            id: "square",
            title: text!("A net unfolds", "网的展开"),
            subtitle: text!("over a square, or a shape that you paint", "铺满正方形，或你涂画的形状"),
            watch: text!(
                "While the radius is wide, the knot of weights untangles: that is the ordering phase. Then, in the tuning phase, the net creeps out towards the edges. Clear the picture and paint a shape of your own.",
                "半径较大时，缠成一团的权向量逐渐理顺，这是排序阶段。随后在微调阶段，网慢慢向边缘铺开。可以清空画面，自己涂画一个形状。"
            ),
            pace: Pace::Step(1000),
            document: || square(json!({})),
        },
        Example {
            id: "by-hand",
            title: text!("Four units, by hand", "四个节点，手算"),
            subtitle: text!("a chain, one phase at a time", "一维线阵，逐步计算"),
            watch: text!(
                "W₂ wins X₁ and goes half-way to it. Its neighbours on the chain, W₁ and W₃, follow with h = 0.607, however far away they lie in the plane. The chain starts crossed, and ends in the order of the points.",
                "W₂ 赢得 X₁，向它移动一半距离。线阵上与它相邻的 W₁ 和 W₃ 以 h = 0.607 跟随，与它们在平面上相距多远无关。线阵起初是交叉的，最终按各点的顺序排好。"
            ),
            pace: Pace::Phase(2),
            document: || {
                json!({
                    "settings": { "grid": "chain", "columns": 4, "sigma": 1, "steps": 24, "order": "listed" },
                    "data": { "inputs": [[0, 0.2], [1, 0.2], [0.2, 1], [0.8, 1]] },
                    "start": { "weights": [[0.6, 0.2], [0.2, 0.4], [0.8, 0.4], [0.4, 0.1]] },
                })
            },
        },
        Example {
            id: "circle",
            title: text!("On the unit circle", "单位圆上的权向量"),
            subtitle: text!("neighbours migrate together", "相邻节点一同移动"),
            watch: text!(
                "The links between neighbours start as a tangle of chords. Each winner draws its neighbours along, until the ten weights stand round the arc in the order of their numbers.",
                "相邻节点之间的连线起初是一团交错的弦。每个获胜节点都带动它的邻居，直到十个权向量按序号依次排列在圆弧上。"
            ),
            pace: Pace::Step(50),
            document: || {
                let changes = json!({
                    "grid": "chain", "columns": 10, "sigma": 3, "leastSigma": 0, "rate": 0.15, "schedule": "linear",
                    "steps": 500, "lengths": "unit", "initial": "anywhere",
                });
                unfolding(data::directions(), changes)
            },
        },
        Example {
            id: "twisted",
            title: text!("A twisted map", "扭曲的映射"),
            subtitle: text!("the radius starts too small", "初始半径过小"),
            watch: text!(
                "With σ = 1 there is no ordering phase. Distant parts of the net each find an order of their own, and the folds between them never come out. Reset with σ = 6 and it lies flat.",
                "σ = 1 时没有排序阶段。网的各个部分各自排序，其间的扭结再也无法解开。改为 σ = 6 后复位重来，网就能铺平。"
            ),
            pace: Pace::Step(1000),
            document: || square(json!({ "sigma": 1 })),
        },
    ]
}

fn lattices() -> Vec<Example> {
    vec![
        Example {
            id: "triangle",
            title: text!("Hexagons on a triangle", "三角形上的六边形阵列"),
            subtitle: text!("six neighbours, equally far", "六个邻居等距"),
            watch: text!(
                "The lattice has four corners and the triangle three, so the net has to squeeze. It stays in order, and keeps within the shape.",
                "阵列有四个角，三角形只有三个，网只好变形。它仍然保持有序，也不越出这个形状。"
            ),
            pace: Pace::Step(1000),
            document: || unfolding(data::filled(1200, data::in_triangle), json!({ "grid": "hexagonal", "rows": 10 })),
        },
        Example {
            id: "ring",
            title: text!("A sheet on a ring", "圆环上的平面阵列"),
            subtitle: text!("units stranded in the hole", "滞留在空洞中的节点"),
            watch: text!(
                "A sheet cannot tear, so some units are left hanging over the hole, where they win nothing: see Hits. Change the lattice to a ring, and every unit lies on the data.",
                "平面阵列不能撕开，因此有些节点悬在空洞上，赢不到任何样本（见“获胜次数”）。把阵列改为环形，所有节点就都落在数据上了。"
            ),
            pace: Pace::Step(1000),
            document: || unfolding(data::filled(1200, data::in_ring), json!({})),
        },
        Example {
            id: "chain",
            title: text!("A chain fills a square", "线阵填满正方形"),
            subtitle: text!("one dimension for two", "以一维表示二维"),
            watch: text!(
                "As the radius shrinks, the chain winds into ever finer bends, like a Peano curve, until it passes near every point.",
                "随着半径缩小，线阵弯出越来越细的曲折，形如皮亚诺曲线，直到经过每个点的附近。"
            ),
            pace: Pace::Step(2000),
            document: || square(json!({ "grid": "chain", "columns": 150, "sigma": 40, "rate": 0.8, "steps": 16_000 })),
        },
        Example {
            id: "cube",
            title: text!("A lattice in three dimensions", "三维栅格"),
            subtitle: text!("4 × 4 × 4 units in a cube", "立方体中的 4 × 4 × 4 个节点"),
            watch: text!(
                "The knot opens into a scaffold that fills the cube. Drag to turn it. The other pictures show its four layers side by side.",
                "一团权向量展开成撑满立方体的框架。拖动可旋转。其他各图把四层并排显示。"
            ),
            pace: Pace::Step(1000),
            document: || {
                let changes =
                    json!({ "grid": "cubic", "rows": 4, "columns": 4, "layers": 4, "sigma": 2.5, "leastSigma": 0.65 });
                unfolding(data::filled::<3>(1000, |_| true), changes)
            },
        },
        Example {
            id: "mexican-hat",
            title: text!("A Mexican hat", "墨西哥帽函数"),
            subtitle: text!("near units follow, far ones are repelled", "近邻兴奋，远邻抑制"),
            watch: text!(
                "The orange brim pushes units away from the input, so the net reaches further out than under a Gaussian. With b = 1 the push outweighs the pull, and the weights blow up.",
                "橙色的帽檐把节点推离输入，因此网比用高斯函数时铺得更开。取 b = 1 时排斥超过吸引，权值就会发散。"
            ),
            pace: Pace::Step(1000),
            document: || {
                square(json!({ "neighbourhood": "mexican-hat", "inhibition": 0.3, "sigma": 5, "leastSigma": 1.2 }))
            },
        },
    ]
}

fn uses() -> Vec<Example> {
    vec![
        Example {
            id: "animals",
            title: text!("Sixteen animals", "动物属性特征映射"),
            subtitle: text!("order-preserving mapping", "保序映射"),
            watch: text!(
                "From 13 attributes alone, the birds gather in one part of the map and the mammals in another, with the grazers together. Owl and hawk have the same attributes, as do horse and zebra. After Ritter and Kohonen (1989).",
                "仅凭 13 个属性，鸟类聚到映射的一侧，兽类聚到另一侧，食草兽彼此相邻。猫头鹰与隼的属性完全相同，马与斑马也是如此。数据参照 Ritter 与 Kohonen（1989）。"
            ),
            pace: Pace::Step(300),
            document: || json!({ "settings": { "sigma": 4, "steps": 2000, "scaling": "none" }, "data": data::animals() }),
        },
        Example {
            id: "colours",
            title: text!("Colours sort themselves", "颜色自动排序"),
            subtitle: text!("three inputs on a 40 × 40 map", "三个输入，40 × 40 的映射"),
            watch: text!(
                "Each unit’s three weights are shown as a colour. The confetti turns into smooth patches: neighbours on the map come to stand for like colours.",
                "每个节点的三个权值显示为一种颜色。杂乱的色点变成平滑过渡的色块：映射上相邻的节点代表相近的颜色。"
            ),
            pace: Pace::Step(500),
            document: || {
                let changes = json!({ "rows": 40, "columns": 40, "sigma": 12, "rate": 0.1, "steps": 4000, "schedule": "linear", "initial": "anywhere" });
                unfolding(data::colours(), changes)
            },
        },
        Example {
            id: "palette",
            title: text!("A picture in 16 colours", "用 16 种颜色表示图像"),
            subtitle: text!("compression", "数据压缩"),
            watch: text!(
                "Each pixel is a row, and the 16 weights become a palette. A pixel then needs 4 bits for its winner’s number, not 24. Try more units, or open a picture of your own.",
                "每个像素是一个样本，16 个权向量学成一块调色板。于是每个像素只需 4 位来记录获胜节点的序号，而不是 24 位。可以增加节点，或打开自己的图片。"
            ),
            pace: Pace::Step(1000),
            document: || {
                unfolding(data::picture(), json!({ "rows": 2, "columns": 8, "sigma": 3, "leastSigma": 0, "steps": 6000 }))
            },
        },
        Example {
            id: "iris",
            title: text!("Iris", "鸢尾花"),
            subtitle: text!("feature extraction: four inputs to two", "特征提取：四维降为二维"),
            watch: text!(
                "The map is never told the species, yet each takes a region of its own. In the U-matrix a ridge cuts setosa off from the other two, which touch.",
                "映射从不知道花的种类，三种花却各占一片区域。在 U 矩阵中，一道“山脊”把山鸢尾与另外两种隔开，后两种则彼此相连。"
            )
            .and(&datasets::iris_credit()),
            pace: Pace::Step(2000),
            document: || standardised(datasets::iris(), "u-matrix"),
        },
        Example {
            id: "wine",
            title: text!("Wine", "葡萄酒"),
            subtitle: text!("feature extraction: 13 inputs to two", "特征提取：13 维降为二维"),
            watch: text!(
                "The three cultivars part without a teacher. Under Planes, inputs that go together, such as phenols and flavanoids, look alike.",
                "没有教师信号，三个品种也自行分开。在“分量图”中，总酚与类黄酮这类相关的输入图案相似。"
            )
            .and(&datasets::wine_credit()),
            pace: Pace::Step(2000),
            document: || standardised(datasets::wine(), "hits"),
        },
    ]
}
