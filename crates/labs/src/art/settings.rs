use chalknet_core::{
    choices,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, sample_order_label},
    text,
};

pub const MOST_CATEGORIES: usize = 256;

choices! {
    pub enum WhenFull {
        Stop = "stop" ("stop", "停止"),
        Skip = "skip" ("pass it over", "跳过该模式"),
    }
}

choices! {
    /// Textbooks scale a learned template in one of two ways.
    pub enum Scale {
        Gain = "gain" ("LC / (L − 1 + |C|)", "LC / (L − 1 + |C|)"),
        Half = "half" ("C / (0.5 + |C|)", "C / (0.5 + |C|)"),
    }
}

settings! {
    pub struct Settings {
        vigilance: f64 = Setting::new(text!("Vigilance ρ", "警戒门限 ρ"), Kind::number(0.0..=1.0), 0.7).effect(Effect::Restart),
        categories: usize = Setting::new(text!("Categories available", "识别层节点数"), Kind::Whole(1, MOST_CATEGORIES as u64), 12)
            .effect(Effect::Reshape),
        when_full: WhenFull = Setting::choice(text!("If none accepts", "类别用尽时"), WhenFull::Stop),
        order: Order = Setting::order(sample_order_label(), "listed"),
        scale: Scale = Setting::choice(text!("Bottom-up weights learned", "内星权值的调整式"), Scale::Gain)
            .effect(Effect::Restart)
            .group(Group::Conventions),
        gain: f64 = Setting::new(text!("Gain L", "参数 L"), Kind::number(1.001..=1000.0), 2).effect(Effect::Restart).group(Group::More),
        plain_rate: f64 = Setting::new(text!("Plain competitive rate η", "普通竞争学习的学习率 η"), Kind::positive(1.0), 0.5)
            .group(Group::More),
        max_epochs: usize = Setting::max_epochs(text!("Most epochs", "最大轮数"), 100),
    }
}

impl Settings {
    /// The bottom-up weight at each 1 of a template that has this many.
    pub fn learned_weight(&self, ones: f64) -> f64 {
        match self.scale {
            Scale::Gain => self.gain / (self.gain - 1.0 + ones),
            Scale::Half => 1.0 / (0.5 + ones),
        }
    }
}
