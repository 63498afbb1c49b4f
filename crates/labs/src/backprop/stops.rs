//! Why the run ended, in words.

use chalknet_core::{
    model::{Model, Reason, Stop},
    number::show,
    text,
};

use super::model::Backprop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Converged,
    Diverged,
    Limit,
}

pub fn explain(model: &Backprop, ending: Ending) -> Stop {
    let (settings, epochs, score) = (&model.settings, model.clock().epochs, model.survey.training);
    let error = show(if score.error.is_nan() { f64::INFINITY } else { score.error }, 5);
    let [goal, rate] = [settings.error_goal, settings.rate].map(|value| show(value, 10));
    let (reason, message) = match ending {
        Ending::Converged => (
            Reason::Converged,
            text!(
                "Converged: after epoch {epochs}, E = {error} has reached the goal of {goal}.",
                "已收敛：第 {epochs} 轮后 E = {error}，达到了目标误差 {goal}。"
            ),
        ),
        Ending::Diverged => {
            let first = show(model.first_error.unwrap_or_default() * score.rows as f64, 3);
            let message = text!(
                "Diverged: E grew from {first} to {error}. At the rate η = {rate}, each update overshoots the minimum by more than it set out to correct, so the next is larger still. Lower the rate, or scale large inputs down, and the run begins again.",
                "已发散：E 从 {first} 增大到了 {error}。学习率 η = {rate} 过大，每次调整都越过极小点且离得更远，下一次调整因而更大。请减小学习率，或把过大的输入缩小，训练将从头开始。"
            );
            (Reason::Diverged, message)
        }
        Ending::Limit => (
            Reason::Limit,
            text!(
                "Reached the limit of {epochs} epochs with E = {error}. Raise the limit to go on, or try another seed, rate or size.",
                "已达到 {epochs} 轮的上限，E = {error}。可提高上限继续训练，或换一个随机种子、学习率或网络规模。"
            ),
        ),
    };
    Stop { reason, message }
}
