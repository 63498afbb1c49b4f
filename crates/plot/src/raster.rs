//! A field as pixels.

use chalknet_core::scene::Field;

use crate::Theme;

pub struct Raster {
    pub columns: usize,
    pub rgba: Vec<[u8; 4]>,
    pub smooth: bool,
}

impl Raster {
    pub(crate) fn of(field: &Field, theme: Theme) -> Self {
        let full = 255.0 * field.opacity as f32;
        let pixel = |(cell, value): (usize, &f32)| {
            let [red, green, blue] = theme.rgb(field.ink(cell));
            // An undefined value is left blank: NaN casts to 0.
            [red, green, blue, (value.abs().clamp(0.0, 1.0) * full + 0.5) as u8]
        };
        Self {
            columns: field.columns,
            rgba: field.values.iter().enumerate().map(pixel).collect(),
            smooth: field.smooth,
        }
    }

    pub fn rows(&self) -> usize {
        self.rgba.len() / self.columns
    }
}
