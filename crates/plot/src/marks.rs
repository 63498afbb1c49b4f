//! Draws each kind of mark but labels.

use chalknet_core::scene::{Mark, Point, Stroke, between};

use crate::{
    Drawn, Layout, Raster, Surface, clip,
    pen::{Pen, distance, subpixel},
};

pub fn draw<S: Surface>(pen: &mut Pen<S>, layout: &Layout, mark: &Mark) -> Drawn<S> {
    let frame = &layout.frame;
    let pixels = |points: &[Point]| points.iter().map(|point| layout.to_pixels(*point)).collect::<Vec<_>>();
    let clipped = |ends: &[Point; 2]| Some(clip::segment(frame, *ends)?.map(|end| layout.to_pixels(end)));
    match mark {
        Mark::Field(field) => {
            let corners = [[field.x.low(), field.y.high()], [field.x.high(), field.y.low()]]
                .map(|corner| layout.to_pixels(corner));
            pen.surface.image(&Raster::of(field, pen.theme), corners.map(subpixel))
        }
        Mark::Region { corners, ink, opacity } => pen.fill(&pixels(&clip::polygon(frame, corners)), *ink, *opacity),
        Mark::Facets(facets) => facets
            .iter()
            .try_for_each(|facet| pen.facet(&pixels(&clip::polygon(frame, &facet.corners)), facet.ink, facet.strength)),
        Mark::Path(points, stroke) => {
            clip::path(frame, points).iter().try_for_each(|piece| pen.path(&pixels(piece), *stroke))
        }
        Mark::Segments(segments, stroke) => {
            pen.segments(&segments.iter().filter_map(clipped).collect::<Vec<_>>(), *stroke)
        }
        // A head at the edge would show the arrow as ending there.
        Mark::Arrow(ends, stroke) if !frame.contains(ends[1]) => {
            clipped(ends).map_or(Ok(()), |ends| pen.path(&ends, *stroke))
        }
        Mark::Arrow(ends, stroke) => clipped(ends).map_or(Ok(()), |ends| arrow(pen, ends, *stroke)),
        Mark::Markers(points, marker) => {
            let inside: Vec<Point> = points.iter().copied().filter(|point| frame.contains(*point)).collect();
            pen.markers(&pixels(&inside), *marker)
        }
        Mark::Label(_) => Ok(()),
    }
}

fn arrow<S: Surface>(pen: &mut Pen<S>, [from, tip]: [Point; 2], stroke: Stroke) -> Drawn<S> {
    let length = distance(from, tip);
    if length < 1.0 {
        return Ok(());
    }
    let neck = between(tip, from, (5.0 + 3.0 * stroke.width).min(length) / length);
    let wing = [0.42 * (tip[1] - neck[1]), 0.42 * (neck[0] - tip[0])];
    pen.path(&[from, neck], stroke)?;
    pen.fill(
        &[tip, [neck[0] + wing[0], neck[1] + wing[1]], [neck[0] - wing[0], neck[1] - wing[1]]],
        stroke.ink,
        stroke.opacity,
    )
}
