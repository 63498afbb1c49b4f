//! Flat SVG: shapes and text, with no embedded pictures.

use chalknet_core::scene::{Ink, Scene};
use plotters::{prelude::SVGBackend, style::RGBAColor};
use plotters_backend::{BackendCoord, DrawingBackend};

use crate::{Drawn, Font, Raster, Surface, Theme, pen::subpixel};

pub fn to_svg(scene: &Scene, size: [f64; 2], theme: Theme) -> String {
    let (mut svg, (width, height)) = (String::new(), subpixel(size));
    let mut backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
    let [red, green, blue] = theme.rgb(Ink::Paper);
    (backend.draw_rect((0, 0), (width, height), &RGBAColor(red, green, blue, 1.0), true))
        .and_then(|()| crate::draw(&mut backend, scene, size, theme))
        .and_then(|_| backend.present())
        .expect("writing to a string cannot fail");
    drop(backend);
    // The view box stays in subpixels.
    svg.replacen(
        &format!(r#"width="{width}" height="{height}""#),
        &format!(r#"width="{}" height="{}""#, size[0], size[1]),
        1,
    )
}

impl Surface for SVGBackend<'_> {
    type Backend = Self;

    const FONT_CORRECTION: f64 = 1.24;

    fn backend(&mut self) -> &mut Self {
        self
    }

    fn density(&self) -> f64 {
        1.0
    }

    fn image(&mut self, raster: &Raster, [(left, top), (right, bottom)]: [BackendCoord; 2]) -> Drawn<Self> {
        let corner = |column: usize, row: usize| {
            let part = |from: i32, to: i32, at: usize, count: usize| {
                from + (f64::from(to - from) * at as f64 / count as f64) as i32
            };
            (part(left, right, column, raster.columns), part(top, bottom, row, raster.rows()))
        };
        for (row, pixels) in raster.rgba.chunks_exact(raster.columns).enumerate() {
            let mut column = 0;
            for run in pixels.chunk_by(|a, b| a == b) {
                let [red, green, blue, alpha] = run[0];
                let colour = RGBAColor(red, green, blue, (f64::from(alpha) / 2.55).round() / 100.0);
                self.draw_rect(corner(column, row), corner(column + run.len(), row + 1), &colour, true)?;
                column += run.len();
            }
        }
        Ok(())
    }

    fn text_width(&mut self, text: &str, font: Font) -> f64 {
        font.size * text.chars().map(|letter| if ('⺀'..'𝐀').contains(&letter) { 1.0 } else { 0.58 }).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use chalknet_core::scene::{Frame, Range, Ticks};

    use super::*;

    #[test]
    fn text_keeps_its_size_and_stays_text() {
        let mut scene = Scene::new(Frame::pixels([200.0, 100.0]));
        scene.centred([100.0, 50.0], "<b>".to_owned(), Ink::Text, 10.0);
        let svg = to_svg(&scene, [200.0, 100.0], Theme::Light);
        assert!(svg.starts_with(r#"<svg width="200" height="100" viewBox="0 0 1600 800""#), "{svg}");
        assert!(svg.contains(r#"font-size="80""#) && svg.contains("&lt;b&gt;"), "{svg}");
    }

    #[test]
    fn wild_ranges_and_tiny_pictures_draw_a_few_finite_ticks() {
        for (high, size) in [(f64::INFINITY, 300.0), (f64::NAN, 300.0), (1e300, 300.0), (1e-80, 300.0), (1.0, 0.0)] {
            let range = Range::new(0.0, high);
            let svg =
                to_svg(&Scene::new(Frame::chart(range, range, [Ticks::Plain, Ticks::Log])), [size; 2], Theme::Dark);
            assert!((2..40).contains(&svg.matches("<polyline").count()) && !svg.contains("NaN"), "{high}: {svg}");
        }
    }
}
