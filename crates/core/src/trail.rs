//! The path that a model has taken, kept for its picture in fixed memory.

use crate::random::scramble;

const MOST_POINTS: usize = 1024;

/// Points of `N` coordinates. When it is full it keeps one of each two, irregularly, so a zigzag stays a zigzag.
#[derive(Clone, Debug)]
pub struct Trail<const N: usize> {
    points: Vec<[f64; N]>,
    /// The points in use. The last of them is always the newest.
    count: usize,
    seen: u64,
    /// Points skipped between those that are kept, on average, and the number of the next to keep.
    gap: u64,
    due: u64,
}

impl<const N: usize> Trail<N> {
    pub const NUMBERS_HELD: usize = N * MOST_POINTS;

    pub fn new(start: [f64; N]) -> Self {
        Self { points: vec![start; MOST_POINTS], count: 1, seen: 0, gap: 0, due: 0 }
    }

    #[inline]
    pub fn push(&mut self, point: [f64; N]) {
        if self.seen >= self.due {
            self.keep_newest();
        }
        self.seen += 1;
        self.points[self.count - 1] = point;
    }

    fn keep_newest(&mut self) {
        if self.count == MOST_POINTS {
            self.count /= 2;
            for at in 1..self.count {
                self.points[at] = self.points[2 * at + (scramble(self.seen + at as u64) % 2) as usize];
            }
            self.gap = 2 * self.gap + 1;
        }
        self.count += 1;
        self.due = self.seen + 1 + scramble(self.seen) % (2 * self.gap + 1);
    }

    pub fn points(&self) -> &[[f64; N]] {
        &self.points[..self.count]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_path_is_whole_and_a_long_one_keeps_its_ends_and_its_zigzag() {
        let mut trail = Trail::new([0.0, 0.0]);
        for step in 1..=100_000 {
            trail.push([f64::from(step), f64::from(step % 2)]);
            assert!(step != 1000 || trail.points().iter().map(|point| point[0]).eq((0..=1000).map(f64::from)));
        }
        let points = trail.points();
        assert_eq!((points[0][0], points[points.len() - 1][0]), (0.0, 100_000.0));
        assert!(points.is_sorted_by(|a, b| a[0] < b[0]));
        assert!(points.windows(2).filter(|leg| leg[0][1] != leg[1][1]).count() > points.len() / 3);
    }
}
