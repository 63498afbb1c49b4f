use chalknet_core::{
    choices,
    schedule::Schedule,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, rate_label, sample_order_label},
    text,
};

choices! {
    pub enum Metric {
        Cosine = "cosine" ("cosine", "余弦法"),
        Euclidean = "euclidean" ("Euclidean distance", "欧氏距离法"),
    }
}

choices! {
    pub enum Contest {
        Direct = "direct" ("comparison", "直接比较"),
        Maxnet = "maxnet" ("inhibition (MAXNET)", "侧抑制（MAXNET）"),
    }
}

settings! {
    pub struct Settings {
        units: usize = Setting::new(text!("Units", "竞争节点数"), Kind::Whole(1, 64), 2).effect(Effect::Reshape),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1.0), 0.5),
        schedule: Schedule = Setting::choice(text!("Rate schedule", "学习率变化"), Schedule::Constant),
        conscience: f64 = Setting::new(text!("Conscience γ", "良心系数 γ"), Kind::number(0.0..=100.0), 0),
        metric: Metric = Setting::choice(text!("Similarity", "相似性测量"), Metric::Cosine).effect(Effect::Restart),
        contest: Contest = Setting::choice(text!("Winner found by", "获胜节点的确定"), Contest::Direct).group(Group::More),
        inhibition: Option<f64> = Setting::new(
            text!("Inhibition ε", "侧抑制强度 ε"),
            Kind::number(0.01..1.0).or("auto", text!("1 / units", "1 / 节点数")),
            "auto",
        )
        .group(Group::More),
        order: Order = Setting::order(sample_order_label(), "listed").group(Group::More),
        /// The length of the run, over which the rate decays.
        steps: usize = Setting::new(text!("Steps in the run", "总步数"), Kind::Whole(1, 1_000_000_000), 10_000).group(Group::More),
    }
}
