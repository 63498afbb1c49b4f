//! A plotters back end, with the few things that plotters does slowly or not at all.

use plotters::style::{RGBAColor, ShapeStyle};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle, DrawingBackend, DrawingErrorKind};

use crate::Raster;

/// Plotters takes whole coordinates only, so it is given this many to each CSS pixel and the surface scales down.
pub const SUBPIXELS: f64 = 8.0;

pub type Drawn<S, T = ()> = Result<T, DrawingErrorKind<<<S as Surface>::Backend as DrawingBackend>::ErrorType>>;

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub family: &'static str,
    /// In subpixels.
    pub size: f64,
}

/// The look of one marker, around the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// Empty for a circle.
    pub corners: Vec<BackendCoord>,
    pub radius: u32,
    pub fill: Option<RGBAColor>,
    pub outline: Option<ShapeStyle>,
}

/// All coordinates are in subpixels.
pub trait Surface: Sized {
    type Backend: DrawingBackend;

    /// What font sizes must be multiplied by to come out as asked.
    const FONT_CORRECTION: f64 = 1.0;

    fn backend(&mut self) -> &mut Self::Backend;

    /// Device pixels per CSS pixel.
    fn density(&self) -> f64;

    /// Stretches a raster between two corners.
    fn image(&mut self, raster: &Raster, corners: [BackendCoord; 2]) -> Drawn<Self>;

    fn text_width(&mut self, text: &str, font: Font) -> f64;

    /// Clears the ground around centred text, so that it can be read over lines.
    fn halo(&mut self, _text: &str, _font: Font, _at: BackendCoord, _paper: BackendColor) -> Drawn<Self> {
        Ok(())
    }

    fn segments(&mut self, segments: &[[BackendCoord; 2]], style: &impl BackendStyle) -> Drawn<Self> {
        segments.iter().try_for_each(|segment| self.backend().draw_path(*segment, style))
    }

    fn markers(&mut self, centres: &[BackendCoord], glyph: &Glyph) -> Drawn<Self> {
        centres.iter().try_for_each(|centre| glyph.draw(self.backend(), *centre))
    }
}

impl Glyph {
    pub fn draw<B: DrawingBackend>(
        &self,
        backend: &mut B,
        (x, y): BackendCoord,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        let corners = || self.corners.iter().map(|(right, down)| (x + right, y + down));
        match self.fill {
            Some(fill) if self.corners.is_empty() => backend.draw_circle((x, y), self.radius, &fill, true)?,
            Some(fill) => backend.fill_polygon(corners(), &fill)?,
            None => {}
        }
        match self.outline {
            Some(outline) if self.corners.is_empty() => backend.draw_circle((x, y), self.radius, &outline, false),
            Some(outline) => backend.draw_path(corners().chain(corners().take(2)), &outline),
            None => Ok(()),
        }
    }
}
