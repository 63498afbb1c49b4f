//! When learning is over, and what to say about it.

use chalknet_core::{
    Text,
    model::{Reason, Stop},
    number::abridge,
    sequence::Order,
    text,
};

use super::model::{Art, Fate};
use crate::plane::presented;

/// Counts the rows that have been presented since a weight last changed.
#[derive(Clone)]
pub struct Calm {
    /// Goes up at each change, and each row keeps the value at which it was last counted.
    era: u32,
    counted_in: Vec<u32>,
    count: usize,
    /// The rows that the order uses.
    needed: usize,
}

impl Calm {
    pub fn new(order: &Order, rows: usize) -> Self {
        let mut is_used = vec![!matches!(order, Order::Typed(_)); rows];
        if let Order::Typed(typed) = order {
            typed.iter().filter(|row| **row < rows).for_each(|row| is_used[*row] = true);
        }
        Self { era: 1, counted_in: vec![0; rows], count: 0, needed: is_used.iter().filter(|is| **is).count() }
    }

    pub fn note(&mut self, row: usize, has_changed: bool) {
        if has_changed {
            (self.era, self.count) = (self.era + 1, 0);
        } else if self.counted_in[row] != self.era {
            (self.counted_in[row], self.count) = (self.era, self.count + 1);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.count == self.needed
    }
}

fn rows_with(model: &Art, fate: Fate) -> Option<String> {
    let rows: Vec<usize> = (0..model.fates.len()).filter(|row| model.fates[*row] == fate).collect();
    let names = abridge(&rows, 9).map(|row| row.map_or("…".to_owned(), |row| presented(*row).plain()));
    (!rows.is_empty()).then(|| names.collect::<Vec<_>>().join(", "))
}

pub fn stop(model: &Art) -> Stop {
    let (used, all, epochs) = (model.layers.used(), model.layers.categories(), model.sequence.epochs());
    let (mut reason, mut message): (_, Text) = match model.sample.filter(|_| model.is_stuck()) {
        Some(row) => {
            let name = presented(row).plain();
            let message = text!(
                "The categories have run out: {name} fails the vigilance test in all {all}, so it is not learned. Add categories, or lower ρ.",
                "类别已用尽：{name} 在全部 {all} 个类别中都未通过警戒检验，因而没有被学习。请增加节点，或降低 ρ。"
            );
            return Stop { reason: Reason::Full, message };
        }
        None if model.is_stable() => (
            Reason::Converged,
            text!(
                "Stable: every pattern has come round again and changed no weight. Categories in use: {used} of {all}.",
                "已稳定：所有模式再次输入后权值均未改变。{all} 个类别中用了 {used} 个。"
            ),
        ),
        None => (
            Reason::Limit,
            text!(
                "Epoch {epochs} was the last allowed. Categories in use: {used} of {all}.",
                "已达到最大轮数 {epochs}。{all} 个类别中用了 {used} 个。"
            ),
        ),
    };
    if let Some(rows) = rows_with(model, Fate::Rejected) {
        reason = if reason == Reason::Converged { Reason::Full } else { reason };
        message = message.and(&text!("No category was left for {rows}.", "已没有类别可以容纳 {rows}。"));
    }
    if let Some(rows) = rows_with(model, Fate::Empty) {
        message = message.and(&text!("Empty, and so passed over: {rows}.", "因是空模式而被跳过：{rows}。"));
    }
    Stop { reason, message }
}
