use chalknet_core::{
    choices,
    sequence::Order,
    settings,
    settings::{Batch, Choice, Effect, Group, Kind, Setting, Word, rate_label, sample_order_label},
    text,
};
use serde_json::json;

use super::{activation::Activation, features::Feature, shapes::Shape};
use crate::scaling::Scaling;

choices! {
    pub enum Gradient {
        Sum = "sum" ("summed", "求和"),
        Mean = "mean" ("averaged", "取平均"),
    }
}

choices! {
    pub enum Method {
        Gradient = "gradient" ("gradient descent", "梯度下降"),
        Adaptive = "adaptive" ("adaptive rate", "自适应学习率"),
        Marquardt = "levenberg-marquardt" ("Levenberg–Marquardt", "LM 算法"),
        Adam = "adam" ("Adam", "Adam"),
    }
}

choices! {
    pub enum Penalty {
        Squares = "l2" ("squares (L2)", "平方和（L2）"),
        Sizes = "l1" ("sizes (L1)", "绝对值之和（L1）"),
    }
}

choices! {
    pub enum Learning {
        All = "all" ("all weights", "全部权值"),
        Two = "two" ("the surface’s two", "误差曲面的两个"),
    }
}

settings! {
    pub struct Settings {
        hidden: Vec<usize> =
            Setting::new(text!("Hidden units, by layer", "各隐层节点数"), Kind::Sizes { layers: 32, units: 1024 }, json!([4]))
                .effect(Effect::Reshape),
        activation: Activation = hidden_activation().effect(Effect::Restart),
        /// `None` leaves the choice to [`super::activation::for_outputs`].
        output_activation: Option<Activation> = output_activation().effect(Effect::Restart),
        method: Method = Setting::choice(text!("Method", "训练算法"), Method::Gradient).effect(Effect::Restart),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1e9), 0.1),
        momentum: f64 = Setting::new(text!("Momentum α", "动量系数 α"), Kind::number(0.0..1.0), 0),
        mu: f64 = Setting::new(text!("Damping μ", "阻尼系数 μ"), Kind::positive(1e9), 0.1),

        shape: Shape = Setting::choice(text!("Data", "数据"), Shape::Own).effect(Effect::Restart),
        noise: f64 = Setting::new(text!("Noise in the data", "数据噪声"), Kind::number(0.0..=1.0), 0).effect(Effect::Restart),
        features: Vec<Feature> =
            Setting::new(text!("Input features", "输入特征"), Kind::Subset(Feature::words()), json!(["x1", "x2"]))
                .effect(Effect::Reshape),
        points: usize = restarting(Setting::new(text!("Points drawn", "生成的样本数"), Kind::Whole(10, 10_000), 300)),
        draw: usize = restarting(Setting::new(text!("Seed of the points", "样本的随机种子"), Kind::Whole(0, 1_000_000_000), 1)),

        batch: Batch = more(Setting::new(text!("Rows per update", "每批样本数"), Kind::batch(), 1)),
        gradient: Gradient = more(Setting::choice(text!("A batch’s changes are", "批内调整量"), Gradient::Mean)),
        order: Order = more(Setting::order(sample_order_label(), "shuffled")),
        rate_up: f64 = more(Setting::new(text!("After a good step, η × θ", "误差下降时 η 乘以 θ"), Kind::number(1.0..=10.0), 1.05)),
        rate_down: f64 = more(Setting::new(text!("After a bad step, η × β", "误差上升时 η 乘以 β"), Kind::number(0.01..1.0), 0.7)),
        mu_factor: f64 = more(Setting::new(text!("μ changes by the factor β", "μ 的调整倍数 β"), Kind::number(1.1..=100.0), 10)),
        steepness: f64 = more(Setting::new(text!("Steepness factor λ", "陡度因子 λ"), Kind::number(1.0..=100.0), 1)),
        weight_decay: f64 = more(Setting::new(text!("Weight decay γ", "权值衰减系数 γ"), Kind::number(0.0..=1.0), 0)),
        penalty: Penalty = more(Setting::choice(text!("Decay penalises", "衰减项惩罚权值的"), Penalty::Squares)),
        scaling: Scaling = Scaling::setting(),
        /// `None` suits each layer's size and function.
        start_range: Option<f64> = more(start_range()).effect(Effect::Reshape),
        test_share: f64 = restarting(Setting::new(text!("Share held out for testing", "测试集比例"), Kind::number(0.0..=0.9), 0)),
        /// Epochs without a lower test error before the run stops.
        patience: Option<f64> = more(patience()),
        error_goal: f64 = more(Setting::new(text!("Stop when E is below", "目标误差 E"), Kind::number(0.0..=1e12), 0.001)),
        max_epochs: Option<f64> = max_epochs(),
        /// Weights are numbered through the layers and units, each unit's threshold first.
        surface: Vec<usize> = more(Setting::new(text!("The surface’s two weights", "误差曲面的两个权值"), Kind::Indices(2), json!([]))),
        learning: Learning = more(Setting::choice(text!("Weights that learn", "参与学习的权值"), Learning::All)),
    }
}

choices! {
    pub enum Shading {
        Smooth = "smooth" ("the output", "输出值"),
        Crisp = "crisp" ("the class", "所属类别"),
    }
}

settings! {
    pub struct Shown {
        shading: Shading = Setting::choice(text!("The map shows", "决策区域显示"), Shading::Smooth).group(Group::Conventions),
        reach: f64 =
            Setting::new(text!("The surface spans at least ±", "误差曲面至少显示到 ±"), Kind::number(0.01..=1e6), 5).group(Group::Conventions),
    }
}

impl Settings {
    /// It takes all the rows in each step, and keeps the step only if the error falls.
    pub fn is_guarded(&self) -> bool {
        matches!(self.method, Method::Adaptive | Method::Marquardt)
    }

    /// Sets aside whatever the method and the output units have no use for.
    pub fn for_method(mut self, output: Activation) -> Self {
        if self.is_guarded() {
            (self.batch, self.order) = (Batch(usize::MAX), Order::Listed);
        }
        if self.method != Method::Gradient || !output.is_sigmoid() {
            self.steepness = 1.0;
        }
        if matches!(self.method, Method::Marquardt | Method::Adam) {
            self.momentum = 0.0;
        }
        self
    }

    /// What a guarded method adjusts as it goes: η, or μ.
    pub fn first_pace(&self) -> f64 {
        if self.method == Method::Marquardt { self.mu } else { self.rate }
    }
}

fn more(setting: Setting) -> Setting {
    setting.group(Group::More)
}

fn restarting(setting: Setting) -> Setting {
    more(setting).effect(Effect::Restart)
}

fn hidden_activation() -> Setting {
    let words = Activation::words().into_iter().filter(|word| word.value != Activation::Softmax.word());
    Setting::new(text!("Hidden function", "隐层激活函数"), Kind::Choice(words.collect()), Activation::Tanh.word())
}

fn output_activation() -> Setting {
    let auto = Word { value: "auto", label: text!("automatic", "自动选择") };
    Setting::new(
        text!("Output function", "输出层激活函数"),
        Kind::Choice([vec![auto], Activation::words()].concat()),
        "auto",
    )
}

fn start_range() -> Setting {
    let kind = Kind::number(0.0..=1000.0).or("auto", text!("to suit the layer", "按层自动选择"));
    Setting::new(text!("Starting weights within ±", "初始权值范围 ±"), kind, "auto")
}

fn max_epochs() -> Setting {
    let setting = Setting::max_epochs(text!("Most epochs", "最多训练轮数"), 1);
    Setting {
        kind: setting.kind.or("auto", text!("to suit the data", "按样本数自动选择")),
        default: json!("auto"),
        ..setting
    }
}

fn patience() -> Setting {
    let kind = Kind::Whole(1, 1_000_000).or("never", text!("never", "不提前停止"));
    Setting::new(text!("Stop early after, in epochs", "提前停止的等待轮数"), kind, "never")
}
