use chalknet_core::{
    Json,
    lab::{Example, Pace},
    text,
};
use serde_json::json;

use super::merged;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "playground",
            title: text!("Shapes in the plane", "平面上的各种分布"),
            subtitle: text!("build a network on the diagram", "在图上搭建网络"),
            watch: text!(
                "Choose the data and their noise, switch input features on and off, and add units and layers with the buttons above the diagram. Each unit’s small map shows what it has learned; the second layer combines the first one’s lines.",
                "可选择数据的形状和噪声，开关各个输入特征，用网络图上方的按钮增减节点和隐层。每个节点的小图显示它学到了什么：第二隐层把第一隐层的直线组合起来。"
            ),
            pace: Pace::Step(300),
            document: || drawn(json!({ "shape": "circle", "noise": 0.1, "hidden": [4, 2] })),
        },
        Example {
            id: "features",
            title: text!("Better features", "更好的输入特征"),
            subtitle: text!("no hidden layer at all", "完全不用隐层"),
            watch: text!(
                "With x₁² and x₂² as inputs, a single unit parts the ring from its centre, because a circle is a straight line in those two. Switch them off and x₁ and x₂ on, and it cannot. Hidden layers learn such features for themselves.",
                "以 x₁² 和 x₂² 为输入，单个节点就能把圆环与中心分开，因为圆在这两个特征下就是一条直线。改用 x₁ 和 x₂ 便做不到。隐层的作用，正是自己学出这样的特征。"
            ),
            pace: Pace::Step(50),
            document: || {
                drawn(json!({ "shape": "circle", "hidden": [], "features": ["x1x1", "x2x2"], "maxEpochs": 60 }))
            },
        },
        Example {
            id: "regression",
            title: text!("Regression", "回归"),
            subtitle: text!("a surface of hills and hollows", "有起伏的曲面"),
            watch: text!(
                "The target is now a height, shown as a tint. As the map takes on the three hills and three hollows, each point’s tint comes to match the ground under it.",
                "现在的期望输出是一个高度，用颜色深浅表示。随着网络逐渐学出三个凸起和三个凹陷，各样本的颜色与其所在位置的底色趋于一致。"
            ),
            pace: Pace::Step(500),
            document: || {
                drawn(json!({
                    "shape": "hills", "hidden": [8, 6], "outputActivation": "linear", "method": "adam", "rate": 0.01,
                    "points": 400, "errorGoal": 0.1, "curveScale": "log",
                }))
            },
        },
    ]
}

fn drawn(settings: Json) -> Json {
    let shared = json!({ "rate": 0.5, "batch": 10, "scaling": "standard", "testShare": 0.3, "errorGoal": 0.05, "maxEpochs": 1000 });
    merged(json!({ "settings": shared }), json!({ "settings": settings }))
}
