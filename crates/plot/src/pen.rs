//! Drawing in CSS pixels and inks.

use chalknet_core::scene::{Ink, Marker, Point, Shape, Stroke, between};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBAColor, ShapeStyle};
use plotters_backend::{
    BackendCoord, DrawingBackend,
    text_anchor::{HPos, Pos, VPos},
};

use crate::{Drawn, Font, Glyph, SUBPIXELS, Surface, Theme};

pub const MATHS: &str = "'chalknet maths', 'STIX Two Math', 'Cambria Math', serif";
pub const DIGITS: &str = "'chalknet sans', Inter, sans-serif";

/// Among more markers than this, those that all but cover each other are drawn once.
const CROWD: usize = 300;

pub struct Pen<'a, S> {
    pub surface: &'a mut S,
    pub theme: Theme,
}

pub fn subpixel([x, y]: Point) -> BackendCoord {
    ((x * SUBPIXELS).round() as i32, (y * SUBPIXELS).round() as i32)
}

pub fn font(family: &'static str, size: f64) -> Font {
    Font { family, size: size * SUBPIXELS }
}

pub fn distance(from: Point, to: Point) -> f64 {
    libm::hypot(to[0] - from[0], to[1] - from[1])
}

impl<S: Surface> Pen<'_, S> {
    fn colour(&self, ink: Ink, opacity: f64) -> RGBAColor {
        let [red, green, blue] = self.theme.rgb(ink);
        RGBAColor(red, green, blue, opacity)
    }

    fn style(&self, stroke: Stroke) -> ShapeStyle {
        self.colour(stroke.ink, stroke.opacity).stroke_width((stroke.width * SUBPIXELS).round() as u32)
    }

    /// Moves a coordinate to where a line one CSS pixel wide is sharpest.
    pub fn sharpen(&self, coordinate: f64) -> f64 {
        let density = self.surface.density();
        ((coordinate - 0.5) * density).round() / density + 0.5
    }

    pub fn path(&mut self, points: &[Point], stroke: Stroke) -> Drawn<S> {
        if stroke.dashed {
            return self.segments(&dashes(points, 3.0 + 1.5 * stroke.width), stroke);
        }
        let style = self.style(stroke);
        self.surface.backend().draw_path(points.iter().copied().map(subpixel), &style)
    }

    pub fn segments(&mut self, segments: &[[Point; 2]], stroke: Stroke) -> Drawn<S> {
        let segments: Vec<_> = segments.iter().map(|ends| ends.map(subpixel)).collect();
        self.surface.segments(&segments, &self.style(stroke))
    }

    pub fn fill(&mut self, corners: &[Point], ink: Ink, opacity: f64) -> Drawn<S> {
        let colour = self.colour(ink, opacity);
        self.surface.backend().fill_polygon(corners.iter().copied().map(subpixel), &colour)
    }

    /// An opaque tint with a slightly stronger edge, which also closes the seams between neighbours.
    pub fn facet(&mut self, corners: &[Point], ink: Ink, strength: f64) -> Drawn<S> {
        let tint = |strength: f64| {
            let [paper, ink] = [Ink::Paper, ink].map(|ink| self.theme.rgb(ink).map(f64::from));
            let [red, green, blue] = [0, 1, 2].map(|at| (paper[at] + (ink[at] - paper[at]) * strength.min(1.0)) as u8);
            RGBAColor(red, green, blue, 1.0)
        };
        let (fill, edge) = (tint(strength), tint(strength + 0.12).stroke_width((0.7 * SUBPIXELS) as u32));
        let corners = corners.iter().copied().map(subpixel).collect();
        self.surface.markers(&[(0, 0)], &Glyph { corners, radius: 0, fill: Some(fill), outline: Some(edge) })
    }

    pub fn markers(&mut self, centres: &[Point], marker: Marker) -> Drawn<S> {
        // A rim of paper only parts a marker from its neighbours; a coloured one is the marker.
        let rim = |ink| Stroke::new(ink, if ink == Ink::Paper { (marker.radius / 4.0).min(1.5) } else { 1.8 });
        let glyph = Glyph {
            corners: corners(marker.shape, marker.radius).into_iter().map(subpixel).collect(),
            radius: (marker.radius * SUBPIXELS) as u32,
            fill: marker.fill.map(|ink| self.colour(ink, marker.opacity)),
            outline: marker.outline.map(|ink| self.style(rim(ink).faded(marker.opacity))),
        };
        let mut centres: Vec<_> = centres.iter().copied().map(subpixel).collect();
        if centres.len() > CROWD {
            let pixel = |(x, y): &BackendCoord| [y, x].map(|part| part / (glyph.radius as i32 / 2).max(1));
            centres.sort_unstable_by_key(pixel);
            centres.dedup_by_key(|centre| pixel(centre));
        }
        self.surface.markers(&centres, &glyph)
    }

    pub fn text_width(&mut self, text: &str, font: Font) -> f64 {
        self.surface.text_width(text, font) / SUBPIXELS
    }

    pub fn halo(&mut self, text: &str, font: Font, at: Point) -> Drawn<S> {
        self.surface.halo(text, font, subpixel(at), self.colour(Ink::Paper, 0.7).to_backend_color())
    }

    pub fn text(&mut self, text: &str, font: Font, at: Point, side: HPos, ink: Ink) -> Drawn<S> {
        let face = FontDesc::new(FontFamily::Name(font.family), font.size * S::FONT_CORRECTION, FontStyle::Normal);
        let style = face.color(&self.colour(ink, 1.0)).pos(Pos::new(side, VPos::Center));
        self.surface.backend().draw_text(text, &style, subpixel(at))
    }
}

/// Each shape covers about as much paper as the circle.
fn corners(shape: Shape, radius: f64) -> Vec<Point> {
    let (count, turn, reach) = match shape {
        Shape::Circle => (0, 0.0, [0.0; 2]),
        Shape::Square => (4, 45.0, [1.28; 2]),
        Shape::Diamond => (4, 0.0, [1.28; 2]),
        Shape::Triangle => (3, -90.0, [1.45; 2]),
        Shape::Wedge => (3, 90.0, [1.45; 2]),
        Shape::Star => (10, -90.0, [1.45, 0.62]),
    };
    (0..count)
        .map(|at| chalknet_core::matrix::polar(radius * reach[at % 2], turn + 360.0 * at as f64 / count as f64))
        .collect()
}

/// Cuts a line into dashes of `length`, with gaps as long.
fn dashes(points: &[Point], length: f64) -> Vec<[Point; 2]> {
    let (mut dashes, mut walked) = (Vec::new(), 0.0);
    for leg in points.windows(2) {
        let span = distance(leg[0], leg[1]);
        let mut begin = -(walked % (2.0 * length));
        while begin < span {
            if begin + length > 0.0 && span > 0.0 {
                dashes.push(
                    [begin.max(0.0), (begin + length).min(span)].map(|along| between(leg[0], leg[1], along / span)),
                );
            }
            begin += 2.0 * length;
        }
        walked += span;
    }
    dashes
}
