use chalknet_core::{
    schedule::Schedule,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, rate_label, sample_order_label},
    text,
};

use crate::{prototypes::starting::StartAt, scaling::Scaling};

settings! {
    pub struct Settings {
        /// Where the start does not give the prototypes.
        prototypes: usize = Setting::new(text!("Prototypes per class", "每类的原型数"), Kind::Whole(1, 128), 2).effect(Effect::Reshape),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1.0), 0.1),
        schedule: Schedule = Setting::choice(text!("Rate schedule", "学习率变化"), Schedule::Linear),
        test_share: f64 = Setting::new(text!("Share held out for testing", "测试集比例"), Kind::number(0.0..=0.9), 0).effect(Effect::Restart),
        /// The length of the run, over which the rate decays.
        steps: usize = Setting::new(text!("Steps in the run", "总步数"), Kind::Whole(1, 1_000_000_000), 5000),
        start_at: StartAt = StartAt::setting(),
        scaling: Scaling = Scaling::setting(),
        order: Order = Setting::order(sample_order_label(), "shuffled").group(Group::More),
    }
}

settings! {
    /// The two inputs that are drawn when there are more, counted from 1.
    pub struct Shown {
        across: usize = Setting::new(text!("Input drawn across", "横轴显示第几个输入"), Kind::Whole(1, 1024), 1).group(Group::More),
        up: usize = Setting::new(text!("Input drawn upwards", "纵轴显示第几个输入"), Kind::Whole(1, 1024), 2).group(Group::More),
    }
}
