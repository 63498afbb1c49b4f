//! Draws a scene on any plotters back end.

mod axes;
mod clip;
mod labels;
mod layout;
mod marks;
mod pen;
mod raster;
mod surface;
mod svg;
mod theme;

use chalknet_core::scene::{Mark, Scene};
pub use layout::Layout;
use pen::Pen;
pub use raster::Raster;
pub use surface::{Drawn, Font, Glyph, SUBPIXELS, Surface};
pub use svg::to_svg;
pub use theme::Theme;

/// Draws `scene` into a picture of `size` CSS pixels, and says where its frame came to lie.
pub fn draw<S: Surface>(surface: &mut S, scene: &Scene, size: [f64; 2], theme: Theme) -> Drawn<S, Layout> {
    let layout = Layout::new(&scene.frame, size);
    let mut pen = Pen { surface, theme };
    let is_ground = |mark: &&Mark| matches!(mark, Mark::Field(_) | Mark::Region { .. }) && scene.frame.axes.is_some();
    for mark in scene.marks.iter().filter(is_ground) {
        marks::draw(&mut pen, &layout, mark)?;
    }
    axes::draw(&mut pen, &layout)?;
    for mark in scene.marks.iter().filter(|mark| !is_ground(mark)) {
        marks::draw(&mut pen, &layout, mark)?;
    }
    labels::draw(&mut pen, &layout, &scene.marks)?;
    Ok(layout)
}
