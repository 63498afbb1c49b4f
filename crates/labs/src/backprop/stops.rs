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
    Stalled,
    EarlyStop,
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
        Ending::Stalled => (
            Reason::Stalled,
            text!(
                "Stalled at E = {error}: not even the smallest step lowers the error, so this is a minimum, or as flat as one. It may be only a local one: try another seed or size.",
                "停滞于 E = {error}：再小的步长也不能使误差下降，说明已到达极小点或同样平坦之处。它可能只是局部极小，可换一个随机种子或网络规模再试。"
            ),
        ),
        Ending::EarlyStop => {
            let (best, lowest) = model.best.as_ref().map_or((0, error), |best| (best.epoch, show(best.error, 5)));
            let message = text!(
                "Stopped early, after epoch {epochs}. The test error was lowest, {lowest}, after epoch {best}, so the weights have gone back to those. The test rows chose that epoch, so their error is now a little hopeful.",
                "已在第 {epochs} 轮后提前停止。测试误差在第 {best} 轮后最小（{lowest}），权值已恢复为那一轮的值。由于这一轮是用测试集选出的，测试误差会略偏乐观。"
            );
            (Reason::EarlyStop, message)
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
