use chalknet_core::{
    choices,
    kernel::Transfer,
    sequence::Order,
    settings,
    settings::{Group, Kind, Setting, States, rate_label, sample_order_label},
    text,
};

choices! {
    pub enum Tie {
        High = "high" ("the high output", "输出高值"),
        Low = "low" ("the low output", "输出低值"),
    }
}

settings! {
    pub struct Settings {
        rate: f64 = Setting::new(rate_label(), Kind::positive(1000.0), 0.5),
        order: Order = Setting::order(sample_order_label(), "listed"),
        max_epochs: usize = Setting::max_epochs(text!("Most epochs", "最多训练轮数"), 10_000),
        states: States = States::setting(),
        tie: Tie = Setting::choice(text!("net = 0 gives", "net = 0 时"), Tie::High).group(Group::Conventions),
    }
}

impl Settings {
    pub fn output_at_zero(&self) -> f64 {
        if self.tie == Tie::High { 1.0 } else { self.states.low() }
    }

    pub fn output(&self, net: f64) -> f64 {
        Transfer::Step { low: self.states.low(), high: 1.0, at_zero: self.output_at_zero() }.at(net)
    }
}
