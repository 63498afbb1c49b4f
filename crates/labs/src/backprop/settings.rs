use chalknet_core::{
    choices,
    kernel::Transfer,
    sequence::Order,
    settings,
    settings::{Batch, Choice, Effect, Group, Kind, Setting, Word, rate_label, sample_order_label},
    text,
};
use serde_json::json;

choices! {
    pub enum Activation {
        Logistic = "logistic" ("logistic", "单极性 Sigmoid"),
        Bipolar = "bipolar" ("bipolar sigmoid", "双极性 Sigmoid"),
        Tanh = "tanh" ("tanh", "双曲正切"),
        Linear = "linear" ("linear", "线性"),
    }
}

impl Activation {
    pub fn transfer(self) -> Transfer {
        match self {
            Self::Logistic => Transfer::LOGISTIC,
            Self::Bipolar => Transfer::BIPOLAR,
            Self::Tanh => Transfer::TANH,
            Self::Linear => Transfer::LINEAR,
        }
    }

    pub fn bounds(self) -> [f64; 2] {
        self.transfer().bounds()
    }
}

choices! {
    pub enum Gradient {
        Sum = "sum" ("summed", "求和"),
        Mean = "mean" ("averaged", "取平均"),
    }
}

choices! {
    pub enum Method {
        Gradient = "gradient" ("gradient descent", "梯度下降"),
    }
}

choices! {
    pub enum Scaling {
        None = "none" ("none", "不缩放"),
        Standard = "standard" ("mean 0, deviation 1", "标准化"),
        Range = "range" ("−1 to 1", "缩放到 −1 至 1"),
    }
}

settings! {
    pub struct Settings {
        hidden: Vec<usize> =
            Setting::new(text!("Units in each hidden layer", "各隐层节点数"), Kind::Sizes { layers: 32, units: 1024 }, json!([4]))
                .effect(Effect::Reshape),
        activation: Activation = Setting::choice(text!("Hidden function", "隐层激活函数"), Activation::Tanh).effect(Effect::Restart),
        /// `None` takes the hidden units' function, or a wider one if the targets need it.
        output_activation: Option<Activation> = output_activation().effect(Effect::Restart),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1e9), 0.1),
        momentum: f64 = Setting::new(text!("Momentum α", "动量系数 α"), Kind::number(0.0..1.0), 0),

        batch: Batch = Setting::new(text!("Rows per update", "每批样本数"), Kind::Batch, 1).group(Group::More),
        gradient: Gradient = Setting::choice(text!("A batch’s changes are", "批内调整量"), Gradient::Mean).group(Group::More),
        order: Order = Setting::order(sample_order_label(), "shuffled").group(Group::More),
        method: Method = restarting(Setting::choice(text!("Method", "训练算法"), Method::Gradient)),
        scaling: Scaling = restarting(Setting::choice(text!("Input scaling", "输入缩放"), Scaling::None)),
        test_share: f64 = restarting(Setting::new(text!("Share held out for testing", "测试集比例"), Kind::number(0.0..=0.9), 0)),
        error_goal: f64 = Setting::new(text!("Stop when E is below", "目标误差 E"), Kind::number(0.0..=1e12), 0.001).group(Group::More),
        max_epochs: usize = Setting::max_epochs(text!("Most epochs", "最多训练轮数"), 100_000),
    }
}

fn restarting(setting: Setting) -> Setting {
    setting.effect(Effect::Restart).group(Group::More)
}

fn output_activation() -> Setting {
    let auto = Word { value: "auto", label: text!("automatic", "自动选择") };
    Setting::new(
        text!("Output function", "输出层激活函数"),
        Kind::Choice([vec![auto], Activation::words()].concat()),
        "auto",
    )
}
