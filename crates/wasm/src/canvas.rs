//! The canvas surface: plotters-canvas, with batches, images and cached layers added.

use std::{
    f64::consts::TAU,
    hash::{DefaultHasher, Hash, Hasher},
};

use chalknet_core::scene::Scene;
use chalknet_plot::{Drawn, Font, Glyph, Layout, Raster, SUBPIXELS, Surface, Theme};
use plotters_backend::{BackendColor, BackendCoord, BackendStyle};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d as Context, HtmlCanvasElement, ImageData};

/// A crowd of more markers than this is kept as a layer, for the frames in which it has not moved.
const CROWD: usize = 300;
/// Markers without a rim are quick to draw, so it takes more of them to be worth a layer.
const RIMLESS_CROWD: usize = 1200;
const MOST_LAYERS: usize = 8;
/// Very long paths are slow to fill, so markers go in batches of this many.
const BATCH: usize = 64;

/// Off-screen canvases that outlive a frame.
#[derive(Default)]
pub struct Layers {
    /// With the hash of what each holds, the least recently used first.
    crowds: Vec<(u64, HtmlCanvasElement)>,
    scratch: Option<HtmlCanvasElement>,
}

struct Canvas<'a> {
    element: HtmlCanvasElement,
    backend: CanvasBackend,
    context: Context,
    /// Device pixels per subpixel, across and down.
    scale: [f64; 2],
    layers: &'a mut Layers,
    /// The first failure of a call that plotters' error type cannot carry.
    outcome: Result<(), JsValue>,
}

pub fn paint(
    element: HtmlCanvasElement,
    layers: &mut Layers,
    scene: &Scene,
    size: [f64; 2],
    theme: Theme,
) -> Result<Layout, JsValue> {
    let scale = [f64::from(element.width()) / size[0], f64::from(element.height()) / size[1]]
        .map(|density| density / SUBPIXELS);
    let context = cleared(&element, scale)?;
    // Unlike `CanvasBackend::new`, this also finds a canvas in a shadow root.
    let backend = CanvasBackend::with_canvas_object(element.clone()).ok_or("no 2D context")?;
    let mut canvas = Canvas { element, backend, context, scale, layers, outcome: Ok(()) };
    let layout = chalknet_plot::draw(&mut canvas, scene, size, theme).map_err(|error| error.to_string())?;
    canvas.outcome.map(|()| layout)
}

fn context_of(canvas: &HtmlCanvasElement) -> Result<Context, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("no 2D context")?.unchecked_into())
}

fn cleared(canvas: &HtmlCanvasElement, [across, down]: [f64; 2]) -> Result<Context, JsValue> {
    let context = context_of(canvas)?;
    context.set_transform(across, 0.0, 0.0, down, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, f64::from(canvas.width()) / across, f64::from(canvas.height()) / down);
    context.set_line_join("round");
    Ok(context)
}

fn off_screen(reused: Option<HtmlCanvasElement>, width: u32, height: u32) -> Result<HtmlCanvasElement, JsValue> {
    let canvas = match reused {
        Some(canvas) => canvas,
        None => web_sys::window()
            .and_then(|window| window.document())
            .ok_or("no document")?
            .create_element("canvas")?
            .unchecked_into(),
    };
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    Ok(canvas)
}

fn css(BackendColor { rgb: (red, green, blue), alpha }: BackendColor) -> String {
    format!("rgba({red},{green},{blue},{alpha})")
}

fn set_stroke(context: &Context, style: &impl BackendStyle) {
    context.set_stroke_style_str(&css(style.color()));
    context.set_line_width(style.stroke_width().into());
}

fn draw_markers(context: &Context, centres: &[BackendCoord], glyph: &Glyph) -> Result<(), JsValue> {
    if let Some(fill) = &glyph.fill {
        context.set_fill_style_str(&css(BackendStyle::color(fill)));
    }
    glyph.outline.iter().for_each(|outline| set_stroke(context, outline));
    // Within a batch, the rims of markers that overlap would show through each other.
    for batch in centres.chunks(if glyph.outline.is_some() { 1 } else { BATCH }) {
        context.begin_path();
        for &(x, y) in batch {
            let (right, down) = glyph.corners.last().copied().unwrap_or((glyph.radius as i32, 0));
            context.move_to((x + right).into(), (y + down).into());
            if glyph.corners.is_empty() {
                context.arc(x.into(), y.into(), glyph.radius.into(), 0.0, TAU)?;
            }
            glyph.corners.iter().for_each(|(right, down)| context.line_to((x + right).into(), (y + down).into()));
            context.close_path();
        }
        if glyph.fill.is_some() {
            context.fill();
        }
        if glyph.outline.is_some() {
            context.stroke();
        }
    }
    Ok(())
}

impl Canvas<'_> {
    fn attempt(&mut self, draw: impl FnOnce(&mut Self) -> Result<(), JsValue>) -> Drawn<Self> {
        if self.outcome.is_ok() {
            self.outcome = draw(self);
        }
        Ok(())
    }

    fn set_font(&self, Font { family, size }: Font) {
        self.context.set_font(&format!("normal {size}px {family}"));
    }

    fn draw_crowd(&mut self, centres: &[BackendCoord], glyph: &Glyph) -> Result<(), JsValue> {
        let (width, height, crowds) = (self.element.width(), self.element.height(), &mut self.layers.crowds);
        let mut hasher = DefaultHasher::new();
        (centres, format!("{glyph:?}{:?}", self.scale), width, height).hash(&mut hasher);
        let key = hasher.finish();
        let layer = match crowds.iter().position(|(held, _)| *held == key) {
            Some(at) => crowds.remove(at).1,
            None => {
                let layer = off_screen((crowds.len() == MOST_LAYERS).then(|| crowds.remove(0).1), width, height)?;
                draw_markers(&cleared(&layer, self.scale)?, centres, glyph)?;
                layer
            }
        };
        let [across, down] = self.scale;
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &layer,
            0.0,
            0.0,
            f64::from(width) / across,
            f64::from(height) / down,
        )?;
        crowds.push((key, layer));
        Ok(())
    }

    fn draw_raster(
        &mut self,
        raster: &Raster,
        [(left, top), (right, bottom)]: [BackendCoord; 2],
    ) -> Result<(), JsValue> {
        let (width, height) = (raster.columns as u32, raster.rows() as u32);
        let scratch = off_screen(self.layers.scratch.take(), width, height)?;
        let pixels = ImageData::new_with_u8_clamped_array_and_sh(Clamped(raster.rgba.as_flattened()), width, height)?;
        context_of(&scratch)?.put_image_data(&pixels, 0.0, 0.0)?;
        let [left, top, across, down] = [left, top, right - left, bottom - top].map(f64::from);
        // Cells smaller than a pixel are averaged, not picked from.
        self.context.set_image_smoothing_enabled(raster.smooth || across * self.scale[0] < width.into());
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(&scratch, left, top, across, down)?;
        self.layers.scratch = Some(scratch);
        Ok(())
    }
}

impl Surface for Canvas<'_> {
    type Backend = CanvasBackend;

    fn backend(&mut self) -> &mut CanvasBackend {
        &mut self.backend
    }

    fn density(&self) -> f64 {
        self.scale[0] * SUBPIXELS
    }

    fn image(&mut self, raster: &Raster, corners: [BackendCoord; 2]) -> Drawn<Self> {
        self.attempt(|canvas| canvas.draw_raster(raster, corners))
    }

    /// The back end's own estimate inserts a DOM node, which forces a layout.
    fn text_width(&mut self, text: &str, font: Font) -> f64 {
        self.set_font(font);
        self.context.measure_text(text).map_or(0.0, |metrics| metrics.width())
    }

    fn halo(&mut self, text: &str, font: Font, (x, y): BackendCoord, paper: BackendColor) -> Drawn<Self> {
        self.set_font(font);
        self.context.set_text_align("center");
        self.context.set_text_baseline("middle");
        self.context.set_stroke_style_str(&css(paper));
        self.context.set_line_width(font.size / 5.0);
        self.attempt(|canvas| canvas.context.stroke_text(text, x.into(), y.into()))
    }

    fn segments(&mut self, segments: &[[BackendCoord; 2]], style: &impl BackendStyle) -> Drawn<Self> {
        self.context.begin_path();
        for &[from, to] in segments {
            self.context.move_to(from.0.into(), from.1.into());
            self.context.line_to(to.0.into(), to.1.into());
        }
        set_stroke(&self.context, style);
        self.context.stroke();
        Ok(())
    }

    fn markers(&mut self, centres: &[BackendCoord], glyph: &Glyph) -> Drawn<Self> {
        self.attempt(|canvas| {
            if centres.len() > if glyph.outline.is_some() { CROWD } else { RIMLESS_CROWD } {
                canvas.draw_crowd(centres, glyph)
            } else {
                draw_markers(&canvas.context, centres, glyph)
            }
        })
    }
}
