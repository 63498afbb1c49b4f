use chalknet_core::{
    choices,
    kernel::Transfer,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, States},
    text,
};

choices! {
    pub enum Update {
        Asynchronous = "asynchronous" ("asynchronous", "异步（串行）"),
        Synchronous = "synchronous" ("synchronous", "同步（并行）"),
    }
}

choices! {
    pub enum Tie {
        Keep = "keep" ("no change", "保持原状态"),
        High = "high" ("the high state", "取高值"),
    }
}

choices! {
    pub enum Scale {
        None = "none" ("not divided", "不除以 N"),
        Units = "units" ("divided by N", "除以 N"),
    }
}

settings! {
    pub struct Settings {
        update: Update = Setting::choice(text!("Updates", "工作方式"), Update::Asynchronous).effect(Effect::Restart),
        order: Order = Setting::order(text!("Unit order", "更新顺序"), "listed"),
        /// The share of units that noise flips, also in the starting state where none is given.
        noise: f64 = Setting::new(text!("Noise (share flipped)", "噪声（翻转比例）"), Kind::number(0.0..=1.0), 0.2),
        max_epochs: usize = Setting::max_epochs(text!("Most sweeps", "最多更新轮数"), 1000),
        states: States = States::setting(),
        tie: Tie = Setting::choice(text!("net = 0 gives", "net = 0 时"), Tie::Keep).group(Group::Conventions),
        scale: Scale = Setting::choice(text!("Hebb weights are", "Hebb 权值"), Scale::None)
            .effect(Effect::Restart)
            .group(Group::Conventions),
    }
}

impl Settings {
    pub fn state_at_zero(&self, state: f64) -> f64 {
        if self.tie == Tie::Keep { state } else { 1.0 }
    }

    #[inline]
    pub fn next_state(&self, net: f64, state: f64) -> f64 {
        Transfer::Step { low: self.states.low(), high: 1.0, at_zero: self.state_at_zero(state) }.at(net)
    }
}
