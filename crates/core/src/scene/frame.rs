//! The part of the plane that a scene shows, and its axes.

use super::Point;
use crate::number::LARGEST;

/// An interval that is finite and not empty, whatever it was made from. Plotters hangs or panics on others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    low: f64,
    high: f64,
}

impl Range {
    pub fn new(low: f64, high: f64) -> Self {
        Self::around([low, high])
    }

    /// The shortest range that holds the finite ones of `values`.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite()).map(|value| value.clamp(-1e200, 1e200));
        let (low, high) = finite.fold((f64::MAX, f64::MIN), |(low, high), value| (value.min(low), value.max(high)));
        if low > high {
            return Self { low: 0.0, high: 1.0 };
        }
        if high - low > 1e-9 * high.abs().max(1e-90) {
            return Self { low, high };
        }
        let half = (high.abs() / 2.0).max(1.0);
        Self { low: low - half, high: high + half }
    }

    pub fn low(self) -> f64 {
        self.low
    }

    pub fn high(self) -> f64 {
        self.high
    }

    pub fn span(self) -> f64 {
        self.high - self.low
    }

    /// The value that lies `share` of the way up.
    pub fn at(self, share: f64) -> f64 {
        self.low + self.span() * share
    }

    pub fn share(self, value: f64) -> f64 {
        (value - self.low) / self.span()
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Longer by `share` of its span at each end.
    pub fn padded(self, share: f64) -> Self {
        Self::new(self.at(-share), self.at(1.0 + share))
    }

    /// The multiples of 1, 2 or 5 times a power of ten that lie in the range, with at most `gaps` between them.
    pub fn round_values(self, gaps: usize) -> impl Iterator<Item = f64> {
        let least = self.span() / gaps as f64;
        let decade = 10f64.powi(libm::log10(least).floor() as i32);
        let step = [1.0, 2.0, 5.0].map(|round| round * decade).into_iter().find(|step| *step >= least);
        let step = step.unwrap_or(10.0 * decade);
        ((self.low / step).ceil() as i64..=(self.high / step).floor() as i64).map(move |at| at as f64 * step)
    }

    fn at_least(self, span: f64) -> Self {
        self.padded((span / self.span() - 1.0).max(0.0) / 2.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ticks {
    Plain,
    Whole,
    Degrees,
    /// The coordinate is log₁₀ of the value.
    Log,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub ticks: Ticks,
    /// A symbol, or nothing.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub x: Range,
    pub y: Range,
    /// Both axes have the same scale, so that circles are round and right angles right.
    pub square: bool,
    pub axes: Option<[Axis; 2]>,
}

impl Frame {
    /// The room that axes take at the left, top, right and bottom, unless their numbers need more.
    pub const MARGINS: [f64; 4] = [34.0, 8.0, 12.0, 22.0];

    /// Without axes, centred in the picture.
    pub fn bare(x: Range, y: Range) -> Self {
        Self { x, y, square: true, axes: None }
    }

    /// Coordinates that are the picture's own pixels, upwards from its lower left corner.
    pub fn pixels([width, height]: [f64; 2]) -> Self {
        Self::bare(Range::new(0.0, width), Range::new(0.0, height))
    }

    pub fn chart(x: Range, y: Range, ticks: [Ticks; 2]) -> Self {
        Self { x, y, square: false, axes: Some(ticks.map(|ticks| Axis { ticks, name: String::new() })) }
    }

    pub fn named(self, names: [String; 2]) -> Self {
        Self { axes: Some(names.map(|name| Axis { ticks: Ticks::Plain, name })), ..self }
    }

    /// The same scale on both axes, with one of them lengthened to fill a picture of `size`.
    pub fn filling(self, [width, height]: [f64; 2]) -> Self {
        let [left, top, right, bottom] = Self::MARGINS;
        let aspect = (width - left - right).max(1.0) / (height - top - bottom).max(1.0);
        Self {
            x: self.x.at_least(self.y.span() * aspect),
            y: self.y.at_least(self.x.span() / aspect),
            square: true,
            ..self
        }
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        self.x.contains(x) && self.y.contains(y)
    }

    pub fn corners(&self) -> [Point; 4] {
        let (x, y) = (self.x, self.y);
        [[x.low, y.low], [x.high, y.low], [x.high, y.high], [x.low, y.high]]
    }

    /// Rounds a pointer's place to the few digits that it can mean, so that hand calculations stay short.
    pub fn snap(&self, [x, y]: Point) -> Point {
        [(x, self.x), (y, self.y)].map(|(value, range)| {
            let decimals = -libm::log10(range.span() / 100.0).floor();
            crate::random::round_to(value.clamp(range.low, range.high).clamp(-LARGEST, LARGEST), decimals as i32)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_always_finite_and_not_empty() {
        let awkward = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN, 0.0, 1e-320, 5.0, 5.0 + 1e-15];
        for (low, high) in awkward.iter().flat_map(|low| awkward.map(|high| (*low, high))) {
            let range = Range::new(low, high).padded(0.1);
            assert!(range.span().is_finite() && range.at(0.5) > range.low(), "{low}..{high} gave {range:?}");
        }
    }
}
