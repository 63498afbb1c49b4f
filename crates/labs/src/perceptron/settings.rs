use chalknet_core::{
    kernel::Transfer,
    sequence::Order,
    settings,
    settings::{Kind, Setting, States, Tie, rate_label, sample_order_label},
    text,
};

settings! {
    pub struct Settings {
        rate: f64 = Setting::new(rate_label(), Kind::positive(1000.0), 0.5),
        order: Order = Setting::order(sample_order_label(), "listed"),
        max_epochs: usize = Setting::max_epochs(text!("Most epochs", "最多训练轮数"), 10_000),
        states: States = States::setting(),
        tie: Tie = Tie::setting(),
    }
}

impl Settings {
    pub fn output_at_zero(&self) -> f64 {
        self.tie.choose(self.states.low(), 1.0)
    }

    pub fn output(&self, net: f64) -> f64 {
        Transfer::Step { low: self.states.low(), high: 1.0, at_zero: self.output_at_zero() }.at(net)
    }
}
