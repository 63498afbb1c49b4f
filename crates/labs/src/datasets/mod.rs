//! Two public data sets, as an experiment's `data` with one target column for each class. README.md has their credit.

use chalknet_core::{Json, Text, names::Names, text};
use serde_json::json;

pub fn iris() -> Json {
    let inputs = vec![
        text!("sepal length", "萼片长"),
        text!("sepal width", "萼片宽"),
        text!("petal length", "花瓣长"),
        text!("petal width", "花瓣宽"),
    ];
    let targets = vec![text!("setosa", "山鸢尾"), text!("versicolor", "变色鸢尾"), text!("virginica", "维吉尼亚鸢尾")];
    classified(include_str!("iris.csv"), inputs, targets)
}

pub fn iris_credit() -> Text {
    text!(
        "Data: R. A. Fisher (1936), UCI repository, CC BY 4.0.",
        "数据来源：R. A. Fisher（1936），UCI 数据库，CC BY 4.0。"
    )
}

pub fn wine() -> Json {
    let inputs = vec![
        text!("alcohol", "酒精"),
        text!("malic acid", "苹果酸"),
        text!("ash", "灰分"),
        text!("alkalinity", "灰分碱度"),
        text!("magnesium", "镁"),
        text!("phenols", "总酚"),
        text!("flavanoids", "类黄酮"),
        text!("other phenols", "非黄酮类酚"),
        text!("proanthocyanins", "原花青素"),
        text!("colour", "颜色强度"),
        text!("hue", "色调"),
        text!("OD280/OD315", "吸光度比"),
        text!("proline", "脯氨酸"),
    ];
    classified(include_str!("wine.csv"), inputs, (1..=3).map(|kind| text!("cultivar {kind}", "品种 {kind}")).collect())
}

pub fn wine_credit() -> Text {
    text!(
        "Data: S. Aeberhard and M. Forina, UCI repository, CC BY 4.0.",
        "数据来源：S. Aeberhard 与 M. Forina，UCI 数据库，CC BY 4.0。"
    )
}

/// The files list their rows class by class, with the class last.
fn classified(file: &str, input_names: Vec<Text>, class_names: Vec<Text>) -> Json {
    let rows: Vec<_> = file.lines().skip(1).filter_map(|line| line.rsplit_once(',')).collect();
    let (mut inputs, mut targets) = (Vec::<Json>::new(), Vec::<Json>::new());
    for (class, members) in rows.chunk_by(|one, next| one.1 == next.1).enumerate() {
        for (numbers, _) in members {
            inputs.push(numbers.split(',').map(chalknet_core::number::parse).collect());
            targets.push((0..class_names.len()).map(|column| u8::from(column == class)).collect());
        }
    }
    let names = Names { inputs: input_names, targets: class_names, rows: Vec::new() };
    json!({ "inputs": inputs, "targets": targets, "names": names.to_json() })
}
