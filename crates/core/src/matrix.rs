//! A flat, row-major table of numbers.

use crate::Json;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    height: usize,
    width: usize,
    values: Vec<f64>,
}

impl Matrix {
    pub fn new(height: usize, width: usize, values: Vec<f64>) -> Self {
        assert_eq!(values.len(), height * width);
        Self { height, width, values }
    }

    /// Calls `entry(row, column)` row by row.
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> f64) -> Self {
        let mut values = Vec::with_capacity(height * width);
        for row in 0..height {
            values.extend((0..width).map(|column| entry(row, column)));
        }
        Self { height, width, values }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [f64] {
        &mut self.values
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> + Clone {
        (0..self.height).map(|row| self.row(row))
    }

    /// A copy with one entry replaced.
    pub fn with(&self, row: usize, column: usize, value: f64) -> Self {
        let mut changed = self.clone();
        changed.row_mut(row)[column] = value;
        changed
    }

    /// Replaces a row, or appends it if `row` is one past the last.
    pub fn set_row(&mut self, row: usize, values: &[f64]) {
        if row == self.height {
            self.values.extend_from_slice(values);
            self.height += 1;
        } else {
            self.row_mut(row).copy_from_slice(values);
        }
    }

    pub fn remove_row(&mut self, row: usize) {
        self.values.drain(row * self.width..(row + 1) * self.width);
        self.height -= 1;
    }

    pub fn to_json(&self) -> Json {
        self.rows().map(Json::from).collect()
    }
}

#[inline]
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

/// The total size of the terms of a dot product, for [`crate::number::cancel`].
#[inline]
pub fn dot_magnitude(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| (a * b).abs()).sum()
}

pub fn largest_size(values: &[f64]) -> f64 {
    // `f64::max` would be a function call in WebAssembly.
    values.iter().fold(0.0, |largest, value| if value.abs() > largest { value.abs() } else { largest })
}

/// The Euclidean length, also of vectors whose squares would underflow.
pub fn length(vector: &[f64]) -> f64 {
    let squared = dot(vector, vector);
    if squared > 1e-280 { squared.sqrt() } else { vector.iter().fold(0.0, |length, entry| libm::hypot(length, *entry)) }
}

/// The direction of a plane vector in degrees, from −180 up to but excluding 180.
pub fn degrees(vector: &[f64]) -> f64 {
    let angle = libm::atan2(vector[1], vector[0]).to_degrees();
    if angle >= 180.0 - 1e-9 { -180.0 } else { angle }
}

/// The plane vector `length∠degrees`, exact on the axes.
pub fn polar(length: f64, degrees: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [cos, sin].map(|part| length * crate::number::cancel(part, 1e-3))
}

/// The index of the largest score. Scores equal but for rounding go to the lowest index.
#[inline]
pub fn winner(scores: &[f64]) -> usize {
    let beats = |a: f64, b: f64| a - b > crate::number::ROUNDING * a.abs().max(1.0);
    (1..scores.len()).fold(0, |best, unit| if beats(scores[unit], scores[best]) { unit } else { best })
}
