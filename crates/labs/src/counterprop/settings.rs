use chalknet_core::{
    choices,
    schedule::Schedule,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, sample_order_label},
    text,
};

use crate::{
    prototypes::{MOST_UNITS, starting::StartAt},
    scaling::Scaling,
};

choices! {
    pub enum Recall {
        Winner = "winner" ("one winner", "单个获胜节点"),
        Interpolate = "interpolate" ("interpolation", "多个节点插值"),
    }
}

settings! {
    pub struct Settings {
        units: usize = Setting::new(text!("Competitive units", "竞争层节点数"), Kind::Whole(1, MOST_UNITS as u64), 10).effect(Effect::Reshape),
        /// Training always has one winner.
        recall: Recall = Setting::choice(text!("Answers by", "输出方式"), Recall::Winner),
        winners: usize = Setting::new(text!("Winners to interpolate", "参与插值的节点数"), Kind::Whole(2, 8), 2),
        rate: f64 = Setting::new(text!("Instar rate η", "内星学习率 η"), Kind::positive(1.0), 0.3),
        outstar_rate: f64 = Setting::new(text!("Outstar rate β", "外星学习率 β"), Kind::positive(1.0), 0.3),
        /// Each stage's rate decays over that stage.
        schedule: Schedule = Setting::choice(text!("Rate schedule", "学习率变化"), Schedule::Linear).group(Group::More),
        steps: usize = Setting::new(text!("Steps in stage 1", "第一阶段步数"), Kind::Whole(0, 1_000_000_000), 5000).effect(Effect::Restart).group(Group::More),
        outstar_steps: usize = Setting::new(text!("Steps in stage 2", "第二阶段步数"), Kind::Whole(1, 1_000_000_000), 5000).group(Group::More),
        start_at: StartAt = StartAt::setting(),
        scaling: Scaling = Scaling::setting(),
        order: Order = Setting::order(sample_order_label(), "shuffled").group(Group::More),
    }
}

settings! {
    pub struct Shown {
        /// Counted from 1.
        output: usize = Setting::new(text!("Output drawn", "显示第几个输出"), Kind::Whole(1, 1024), 1).group(Group::More),
    }
}
