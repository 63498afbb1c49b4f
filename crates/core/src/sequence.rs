//! The order in which rows are presented, or units updated.

use std::rc::Rc;

use crate::{
    Fault, Result,
    model::Clock,
    random::{Random, Stream},
    text,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Listed,
    /// Shuffled anew for each epoch.
    Shuffled,
    /// These indices, over and over.
    Typed(Rc<[usize]>),
}

/// An endless stream of indices below `count`. An epoch is `count` of them, whatever the order.
#[derive(Clone, Debug)]
pub struct Sequence {
    order: Order,
    indices: Vec<usize>,
    cursor: usize,
    random: Random,
    count: usize,
    taken: usize,
    epochs: u64,
}

impl Sequence {
    /// After an edit, goes on from the same place in the `earlier` epoch.
    pub fn new(order: &Order, count: usize, seed: u64, earlier: Option<&Self>) -> Result<Self> {
        let same_order = earlier.filter(|earlier| earlier.order == *order);
        let mut indices: Vec<usize> = match (order, same_order) {
            (Order::Typed(typed), _) => typed.to_vec(),
            (_, Some(earlier)) => {
                earlier.indices.iter().copied().filter(|index| *index < count).chain(earlier.count..count).collect()
            }
            (_, None) => (0..count).collect(),
        };
        if let Some(index) = indices.iter().find(|index| **index >= count) {
            let place = index + 1;
            let problem = text!(
                "goes past the end: counting from 1, it asks for number {place} of only {count}.",
                "超出了范围：总共只有 {count} 个样本或节点，却用到了第 {place} 个。"
            );
            return Err(Fault::new("settings.order", problem));
        }
        let mut random = earlier.map_or_else(|| Random::new(seed, Stream::Order), |earlier| earlier.random.clone());
        let (epochs, taken) = earlier.map_or((0, 0), |earlier| (earlier.epochs, earlier.taken.min(count - 1)));
        let cursor =
            if matches!(order, Order::Typed(_)) { same_order.map_or(0, |earlier| earlier.cursor) } else { taken };
        if *order == Order::Shuffled && same_order.is_none() && taken > 0 {
            random.shuffle(&mut indices[taken..]);
        }
        Ok(Self { order: order.clone(), indices, cursor, random, count, taken, epochs })
    }

    #[inline]
    pub fn take(&mut self) -> usize {
        if self.cursor == 0 && matches!(self.order, Order::Shuffled) {
            self.random.shuffle(&mut self.indices);
        }
        let index = self.indices[self.cursor];
        self.cursor = if self.cursor + 1 == self.indices.len() { 0 } else { self.cursor + 1 };
        self.taken += 1;
        if self.taken == self.count {
            self.taken = 0;
            self.epochs += 1;
        }
        index
    }

    /// Stands `ahead` indices beyond a `leader` of the same order and count, without allocating.
    pub fn follow(&mut self, leader: &Self, ahead: usize) {
        self.indices.copy_from_slice(&leader.indices);
        (self.cursor, self.random, self.taken, self.epochs) =
            (leader.cursor, leader.random.clone(), leader.taken, leader.epochs);
        for _ in 0..ahead {
            self.take();
        }
    }

    /// Counts an epoch whose rows were all taken at once, so that their order does not matter.
    pub fn pass_epoch(&mut self) {
        self.epochs += 1;
    }

    pub fn epochs(&self) -> u64 {
        self.epochs
    }

    pub fn has_done(&self, epochs: usize) -> bool {
        self.epochs >= epochs as u64
    }

    pub fn is_between_epochs(&self) -> bool {
        self.taken == 0
    }

    pub fn left_in_epoch(&self) -> usize {
        self.count - self.taken
    }

    /// Where a repeating order stands. A shuffled one never repeats.
    pub fn place(&self) -> Option<usize> {
        (self.order != Order::Shuffled).then_some(self.cursor)
    }

    /// The clock of a model that takes `batch` indices a step.
    pub fn clock(&self, batch: usize) -> Clock {
        let per_epoch = self.count.div_ceil(batch) as u64;
        let left = self.left_in_epoch().div_ceil(batch) as u64;
        Clock { epochs: self.epochs, left, per_epoch }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(order: &Order, count: usize, steps: usize) -> (Vec<usize>, u64) {
        let mut sequence = Sequence::new(order, count, 1, None).unwrap();
        ((0..steps).map(|_| sequence.take()).collect(), sequence.epochs())
    }

    #[test]
    fn a_typed_order_repeats_across_epochs() {
        assert_eq!(take(&Order::Typed([2, 0].into()), 3, 7), (vec![2, 0, 2, 0, 2, 0, 2], 2));
    }

    #[test]
    fn an_epoch_goes_on_when_a_row_is_added_or_the_order_changes() {
        for (before, after) in
            [(Order::Listed, Order::Listed), (Order::Shuffled, Order::Shuffled), (Order::Listed, Order::Shuffled)]
        {
            let mut earlier = Sequence::new(&before, 6, 1, None).unwrap();
            let mut taken = vec![earlier.take(), earlier.take()];
            let mut later = Sequence::new(&after, 7, 1, Some(&earlier)).unwrap();
            taken.extend((0..5).map(|_| later.take()));
            taken.sort();
            assert_eq!((taken, later.epochs()), ((0..7).collect(), 1));
        }
    }

    #[test]
    fn each_shuffled_epoch_is_a_new_permutation() {
        let (mut taken, _) = take(&Order::Shuffled, 20, 40);
        assert_ne!(taken[..20], taken[20..]);
        for epoch in taken.chunks_mut(20) {
            epoch.sort();
            assert_eq!(epoch, (0..20).collect::<Vec<_>>());
        }
    }
}
