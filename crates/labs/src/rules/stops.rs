//! When a run ends, and why, in words.

use chalknet_core::{
    Text,
    matrix::length,
    model::{Model, Reason, Stop},
    number::show,
    text,
};

use super::{model::Layer, settings::Rule, stability::Bound};

/// An update below this share of the largest so far counts as none.
const STILL: f64 = 1e-10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Rest,
    Diverged,
    Limit,
}

/// Watches for a whole round of the order in which no step moves the weights.
#[derive(Clone)]
pub struct Rest {
    round: usize,
    still_steps: usize,
    largest: f64,
}

impl Rest {
    pub fn new(round: usize) -> Self {
        Self { round, still_steps: 0, largest: 0.0 }
    }

    #[inline]
    pub fn note(&mut self, pull: f64) {
        self.largest = self.largest.max(pull);
        self.still_steps = if pull <= STILL * self.largest { self.still_steps.saturating_add(1) } else { 0 };
    }

    pub fn has_come(&self) -> bool {
        self.still_steps >= self.round
    }
}

pub fn explain(layer: &Layer, ending: Ending) -> Stop {
    let epochs = layer.clock().epochs;
    let (reason, message) = match ending {
        Ending::Rest if has_reached_its_aim(layer) => (
            Reason::Converged,
            text!("Converged: the weights stood still in epoch {epochs}.", "已收敛：第 {epochs} 轮中权值不再变化。"),
        ),
        Ending::Rest => {
            (Reason::FixedPoint, text!("The weights stood still in epoch {epochs}.", "第 {epochs} 轮中权值不再变化。"))
        }
        Ending::Diverged => {
            (Reason::Diverged, text!("Diverged: a weight has passed 10¹².", "已发散：权值超过了 10¹²。"))
        }
        Ending::Limit => (
            Reason::Limit,
            text!(
                "Stopped after epoch {epochs}: raise the limit to go on.",
                "已在第 {epochs} 轮后停止，提高上限即可继续。"
            ),
        ),
    };
    let comment = if ending == Ending::Rest { None } else { comment(layer) };
    Stop { reason, message: comment.iter().fold(message, Text::and) }
}

fn has_reached_its_aim(layer: &Layer) -> bool {
    match layer.bowl() {
        Some(bowl) => layer.error() <= bowl.least.iter().sum::<f64>() * (1.0 + 1e-6) + 1e-9,
        None if layer.settings.rule.copies_vectors() => true,
        None => layer.settings.rule.has_teacher() && layer.error() <= 1e-9,
    }
}

fn comment(layer: &Layer) -> Option<Text> {
    let [first, now] = [&layer.origin, &layer.weights].map(|weights| length(weights.values()));
    if matches!(layer.settings.rule, Rule::Hebb | Rule::Correlation) && now > first {
        let [first, now] = [first, now].map(|size| show(size, 3));
        return Some(text!(
            "‖W‖ has grown from {first} to {now}, and nothing in this rule holds it back.",
            "‖W‖ 已从 {first} 增大到 {now}，而这条规则中没有任何限制它增长的因素。"
        ));
    }
    let bound = layer.bowl()?.bound?;
    let edge = show(bound.rate(), 4);
    Some(match (bound.is_exact(), layer.settings.rate / bound.rate() - 1.0) {
        (_, ..-1e-9) => text!("η is below {edge}, so the run is stable.", "η 小于 {edge}，训练是稳定的。"),
        (true, ..1e-9) => text!("η is at the very edge of stability.", "η 恰好处在稳定的临界点上。"),
        _ if matches!(bound, Bound::Repeating { is_stable_now: true, .. }) => text!(
            "This order first turns unstable at {edge}, but happens to be stable again at this η.",
            "按当前顺序，学习率在 {edge} 处首次失稳，但当前的 η 恰好落在另一段稳定区间内。"
        ),
        (true, _) => text!("η is above {edge}, where the rule turns unstable.", "η 超过了开始失稳的临界值 {edge}。"),
        (false, _) => text!("Only a rate below {edge} is sure to be stable.", "只有学习率小于 {edge} 时才能保证稳定。"),
    })
}
