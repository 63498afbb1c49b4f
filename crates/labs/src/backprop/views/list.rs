//! Which pictures suit the data, with their titles, tools and legends.

use chalknet_core::{
    Text,
    board::{Button, Key, View},
    model::Model,
    number::show,
    scene::Ink,
    text,
};

use super::{
    confusion::{self, class_name},
    curve, layout, pad,
    robustness::ROUNDS,
    specimen::is_quick_to_survey,
};
use crate::{
    backprop::{
        model::Backprop,
        names::{ERROR, SIGNAL},
        network,
        settings::Learning,
        shapes::Shape,
    },
    plane,
};

pub const NEW_POINTS: &str = "points";

fn tab(id: &'static str, title: Text, hint: Text) -> View {
    View { id, title, hint, height: 7, ..View::default() }
}

pub fn all(model: &Backprop) -> Vec<View> {
    let has_surface = is_quick_to_survey(model);
    let network = network(model, has_surface);
    if model.data.rows() == 1 {
        return [View { row: 0, ..network }]
            .into_iter()
            .chain(surfaces(model).into_iter().filter(|_| has_surface))
            .collect();
    }
    let (grid, classes) = (pad::grid(model), model.classes.count(model.data.targets.width()));
    let confusion = classes.filter(|count| *count <= confusion::MOST_CLASSES).map(|_| {
        let hint =
            text!("A row is a true class, and a column is the network’s answer.", "行是真实类别，列是网络的判断。");
        tab("confusion", text!("Confusion", "混淆矩阵"), hint)
    });
    let mut views = match (grid, model.input_width()) {
        (Some(_), _) => [pad(model), noise()].into_iter().chain(confusion).collect(),
        (_, 1) => [curve(model)].into_iter().chain(curve::has_parts(model).then(parts)).collect(),
        (_, 2) => [map(model)].into_iter().chain(confusion).collect(),
        _ => confusion.into_iter().chain([agreement(model)]).collect::<Vec<_>>(),
    };
    if has_surface {
        views.extend(surfaces(model).into_iter().chain([damage(model)]));
    }
    views.extend(grid.map(|_| patterns(model)).into_iter().chain([network]));
    views
}

fn network(model: &Backprop, has_surface: bool) -> View {
    let flows = [Key::new("→", SIGNAL, text!("signal", "信号")), Key::new("←", ERROR, text!("error", "误差"))];
    let hint = text!(
        "Round buttons add and remove units, and square ones add a layer. Cut works on a link or a unit, and mends it again.",
        "圆形按钮增减节点，方形按钮插入隐层。“剪断”可用于连接或节点，再点一次即恢复。"
    );
    let legend = Key::weights().into_iter().chain(flows.into_iter().filter(|_| model.data.rows() == 1)).collect();
    let height = if model.layers.iter().any(|layer| layer.units > 5) { 5 } else { 4 };
    View {
        row: 1, height, legend, tools: layout::tools(has_surface), ..tab("network", text!("Network", "网络"), hint)
    }
}

/// A picture of the rows, and of one output where there are several.
fn of_rows(model: &Backprop, id: &'static str, title: Text, hint: Text) -> View {
    let is_partial = model.output_layer().units > 1 && !(id == "map" && model.classes.is_one_of_many);
    let hint = if is_partial {
        hint.and(&text!("It shows the output that is followed.", "图中是所跟踪的那个输出。"))
    } else {
        hint
    };
    let held_out = (!model.samples.test.is_empty()).then(|| Key::new("○", Ink::Muted, text!("test row", "测试样本")));
    View { legend: held_out.into_iter().collect(), ..tab(id, title, hint) }
}

fn map(model: &Backprop) -> View {
    let classes = &model.classes;
    let names: Vec<Text> = match (classes.is_one_of_many, classes.is_two_level) {
        (true, _) => (0..model.output_layer().units.min(8)).map(|class| class_name(model, class)).collect(),
        _ => [classes.high, classes.low].map(|target| Text::neutral(format!("d = {}", show(target, 3)))).into(),
    };
    let tools = plane::tools(names.into_iter().enumerate().map(|(class, name)| Key::class(class, name)));
    let commands = Vec::from_iter(
        (model.settings.shape != Shape::Own).then(|| Button::new(NEW_POINTS, text!("New points", "重新取样"))),
    );
    let hint = if commands.is_empty() { plane::hint() } else { Text::default() };
    View { tools, commands, ..of_rows(model, "map", text!("Map", "决策区域"), hint) }
}

fn curve(model: &Backprop) -> View {
    let mut tools = plane::plain_tools();
    tools.insert(1, Button::new(curve::DRAW, text!("Draw", "画曲线")));
    View { tools, is_drawn_on: true, ..of_rows(model, "curve", text!("Curve", "拟合曲线"), plane::hint()) }
}

fn parts() -> View {
    let hint = text!(
        "Each thin curve is one hidden unit’s output times its weight. With the dashed constant, they add up to the thick one.",
        "每条细线是一个隐节点的输出与其权值之积；它们与虚线所示的常数相加，就是粗线。"
    );
    tab("parts", text!("Parts", "各节点贡献"), hint)
}

fn agreement(model: &Backprop) -> View {
    let hint = text!(
        "Output against target: a row that is fitted lies on the diagonal.",
        "实际输出对期望输出：拟合得好的样本落在对角线上。"
    );
    of_rows(model, "agreement", text!("Outputs", "输出"), hint)
}

fn pad(model: &Backprop) -> View {
    let hint = text!("Draw on the grid. Click a bar to mark its class.", "可在网格上书写；点击条形可选中该类别。");
    View { is_drawn_on: true, commands: pad::commands(model), ..tab("pad", text!("Draw", "手写"), hint) }
}

fn patterns(model: &Backprop) -> View {
    let tools = vec![Button::new("load", text!("Load", "载入")), Button::erase()];
    let legend = vec![Key::new(Key::SOLID, Ink::Orange, text!("wrong", "识别错误"))];
    View { row: 1, height: 3, tools, legend, ..tab("patterns", pad::patterns_title(model), Text::default()) }
}

fn noise() -> View {
    let hint = text!(
        "Share recognised, against the chance that a pixel is flipped: up to {ROUNDS} noisy copies of each class’s first pattern.",
        "识别率随像素翻转概率的变化：取每类的第一个样本，各加噪声至多 {ROUNDS} 次。"
    );
    tab("noise", text!("Noise", "抗噪"), hint)
}

fn damage(model: &Backprop) -> View {
    let measure = if model.classes.is_two_level {
        text!("Accuracy over all rows", "全部样本的正确率")
    } else {
        text!("E", "误差 E ")
    };
    let hint = text!(
        ", against the chance that a link is cut: the mean of up to {ROUNDS} damaged copies.",
        "随连接被剪断概率的变化：至多 {ROUNDS} 次随机损伤的平均值。"
    );
    tab("damage", text!("Damage", "容错"), measure.then(&hint))
}

fn surfaces(model: &Backprop) -> [View; 2] {
    let is_whole = model.settings.learning == Learning::Two || network::weight_count(&model.layers) == 2;
    let what = match is_whole {
        true => text!("E over the two weights that learn.", "E 随参与学习的两个权值的变化。"),
        false => text!(
            "A slice: the other weights are held as they are now, so it changes as they learn, and the path is only a shadow on it.",
            "这是一个切面：其余权值固定为当前值，因此曲面随训练而变，轨迹只是投影。"
        ),
    };
    [
        tab(
            "surface",
            text!("Contours", "等高线"),
            what.clone().and(&text!("Click to start elsewhere.", "点击可改变起点。")),
        ),
        View {
            is_drawn_on: true,
            ..tab("relief", text!("3D", "误差曲面"), what.and(&text!("Drag to turn it.", "拖动可旋转。")))
        },
    ]
}
