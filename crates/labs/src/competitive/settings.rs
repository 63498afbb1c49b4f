use chalknet_core::{
    schedule::Schedule,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, rate_label, sample_order_label},
    text,
};

settings! {
    pub struct Settings {
        units: usize = Setting::new(text!("Units", "竞争节点数"), Kind::Whole(1, 64), 2).effect(Effect::Reshape),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1.0), 0.5),
        schedule: Schedule = Setting::choice(text!("Rate schedule", "学习率变化"), Schedule::Constant),
        conscience: f64 = Setting::new(text!("Conscience γ", "良心系数 γ"), Kind::number(0.0..=100.0), 0),
        order: Order = Setting::order(sample_order_label(), "listed").group(Group::More),
        /// The length of the run, over which the rate decays.
        steps: usize = Setting::new(text!("Steps in the run", "总步数"), Kind::Whole(1, 1_000_000_000), 10_000).group(Group::More),
    }
}
