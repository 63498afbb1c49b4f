use chalknet_core::{
    choices,
    data::Data,
    kernel::Transfer,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, States, Tie, rate_label, sample_order_label},
    text,
};

pub const MOST_UNITS: usize = 16;
pub const MOST_INPUTS: usize = 64;

choices! {
    pub enum Rule {
        Hebb = "hebb" ("Hebb", "Hebb 规则"),
        Perceptron = "perceptron" ("perceptron", "感知器规则"),
        Delta = "delta" ("delta", "δ 规则"),
        WidrowHoff = "widrow-hoff" ("Widrow–Hoff", "Widrow–Hoff 规则"),
        Correlation = "correlation" ("correlation", "相关规则"),
        WinnerTakeAll = "winner-take-all" ("winner-take-all", "胜者为王"),
        Outstar = "outstar" ("outstar", "外星规则"),
    }
}

impl Rule {
    pub fn has_teacher(self) -> bool {
        !matches!(self, Self::Hebb | Self::WinnerTakeAll)
    }

    /// Whether the weights move towards a vector, so that a threshold would have no meaning.
    pub fn copies_vectors(self) -> bool {
        matches!(self, Self::WinnerTakeAll | Self::Outstar)
    }
}

choices! {
    pub enum Activation {
        Step = "step" ("threshold", "阈值型"),
        Sigmoid = "sigmoid" ("sigmoid", "S 型"),
        Linear = "linear" ("linear", "线性"),
    }
}

choices! {
    pub enum Update {
        Online = "online" ("each sample", "单样本"),
        Batch = "batch" ("whole batch", "批量"),
    }
}

choices! {
    pub enum Threshold {
        None = "none" ("none", "无阈值"),
        Learned = "learned" ("learned", "参与学习"),
    }
}

choices! {
    pub enum Curve {
        Length = "length" ("length ‖W‖", "长度 ‖W‖"),
        Error = "error" ("error E", "误差 E"),
    }
}

fn restarting(setting: Setting) -> Setting {
    setting.effect(Effect::Restart)
}

settings! {
    pub struct Settings {
        rule: Rule = restarting(Setting::choice(text!("Rule", "学习规则"), Rule::Hebb)),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1000.0), 0.1),
        activation: Activation = restarting(Setting::choice(text!("Transfer function", "转移函数"), Activation::Step)),
        units: usize = restarting(Setting::new(text!("Competing units", "竞争节点数"), Kind::Whole(2, MOST_UNITS as u64), 2)),
        update: Update = restarting(Setting::choice(text!("Update after", "调整方式"), Update::Online)),
        max_epochs: usize = Setting::max_epochs(text!("Most epochs", "最多训练轮数"), 50).group(Group::Main),
        threshold: Threshold = restarting(Setting::choice(text!("Threshold", "阈值"), Threshold::None)).group(Group::More),
        curve: Curve = restarting(Setting::choice(text!("Curve", "曲线"), Curve::Length)).group(Group::More),
        order: Order = Setting::order(sample_order_label(), "listed").group(Group::More),
        steepness: f64 = Setting::new(text!("Steepness λ", "陡度 λ"), Kind::positive(100.0), 1).group(Group::More),
        states: States = States::setting(),
        tie: Tie = Tie::setting(),
    }
}

fn axis(label: chalknet_core::Text, default: u64) -> Setting {
    Setting::new(label, Kind::Whole(0, MOST_INPUTS as u64), default).group(Group::More)
}

settings! {
    /// The two weights whose paths are drawn. Weight 0 is the threshold.
    pub struct Shown {
        across: usize = axis(text!("Weight drawn across", "横轴权值的编号"), 1),
        up: usize = axis(text!("Weight drawn upwards", "纵轴权值的编号"), 2),
    }
}

impl Settings {
    /// Only Hebb's rule leaves the choice open.
    pub fn shape(&self) -> Activation {
        match self.rule {
            Rule::Hebb => self.activation,
            Rule::Perceptron | Rule::Correlation => Activation::Step,
            Rule::Delta => Activation::Sigmoid,
            Rule::WidrowHoff | Rule::WinnerTakeAll | Rule::Outstar => Activation::Linear,
        }
    }

    pub fn transfer(&self) -> Transfer {
        let (low, steepness) = (self.states.low(), self.steepness);
        match (self.shape(), self.states) {
            (Activation::Step, _) => Transfer::Step { low, high: 1.0, at_zero: self.tie.choose(low, 1.0) },
            (Activation::Sigmoid, States::Bipolar) => Transfer::Bipolar { steepness },
            (Activation::Sigmoid, States::Binary) => Transfer::Logistic { steepness },
            (Activation::Linear, _) => Transfer::LINEAR,
        }
    }

    pub fn has_threshold(&self) -> bool {
        self.threshold == Threshold::Learned && !self.rule.copies_vectors()
    }

    pub fn is_batch(&self) -> bool {
        self.update == Update::Batch
    }

    /// One unit for each target, except where units compete.
    pub fn units_for(&self, data: &Data) -> usize {
        if self.rule == Rule::WinnerTakeAll { self.units } else { data.targets.width().max(1) }
    }
}
