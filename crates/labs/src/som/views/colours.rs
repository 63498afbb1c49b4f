//! Data whose three inputs are named red, green and blue, from 0 to 1. With a `grid`, its rows are a picture's pixels.

use chalknet_core::{
    Text,
    board::{Moment, Picture},
    data::Data,
    matrix::Matrix,
    names::Names,
    random::round_to,
    scene::{Field, Frame, Ink, Mark, Marker, Range, Scene, Shading, Shape},
    text,
};

use super::{
    cells::Cells,
    maps::{cells_of, mark_units},
};
use crate::som::{model::Som, quality::sample_of};

/// The longer side to which the user's picture is shrunk.
pub const MOST_PIXELS: u32 = 160;
const GAP: f64 = 8.0;

pub fn names() -> Names {
    Names { inputs: vec![text!("red", "红"), text!("green", "绿"), text!("blue", "蓝")], ..Names::default() }
}

pub fn are_colours(model: &Som) -> bool {
    let english = |name: &Text| name.en.to_lowercase();
    model.data.names.inputs.iter().map(english).eq(names().inputs.iter().map(english))
        && model.weights.width() == 3
        && sample_of(model.data.rows(), 100)
            .all(|row| model.data.inputs.row(row).iter().all(|part| (0.0..=1.0).contains(part)))
}

/// Rows and columns of pixels.
pub fn picture_size(model: &Som) -> Option<[usize; 2]> {
    model.data.grid.filter(|[rows, columns]| rows * columns == model.data.rows() && are_colours(model))
}

pub fn data_of(Picture { columns, pixels }: &Picture) -> Data {
    Data {
        inputs: Matrix::from_fn(pixels.len(), 3, |pixel, part| round_to(f64::from(pixels[pixel][part]) / 255.0, 3)),
        targets: Matrix::new(pixels.len(), 0, Vec::new()),
        grid: Some([pixels.len() / columns.max(&1), *columns]),
        names: names(),
    }
}

fn colour(part: impl Fn(usize) -> f64) -> [u8; 3] {
    [0, 1, 2].map(|at| (255.0 * part(at) + 0.5) as u8)
}

fn palette(model: &Som) -> Vec<[u8; 3]> {
    model.weights.rows().map(|weights| colour(|at| model.inputs.unscaled(at, weights[at]))).collect()
}

pub fn map(model: &Som, moment: &Moment) -> Scene {
    let (mut scene, cells) =
        (Scene::new(Frame::pixels(moment.size)), cells_of(model, "colours", moment.size).hurried(moment.racing));
    cells.paint(&mut scene, vec![1.0; model.lattice.units()], Shading::Colours(palette(model)));
    mark_units(&mut scene, model, &cells, moment);
    scene
}

pub fn picture(model: &Som, moment: &Moment) -> Scene {
    let ([rows, columns], [width, height]) = (picture_size(model).unwrap_or([1, model.data.rows()]), moment.size);
    let scale = ((width - GAP) / (2 * columns) as f64).min(0.72 * height / rows as f64).max(1e-3);
    let (wide, high) = (scale * columns as f64, scale * rows as f64);
    let below = (height - high - 2.0 * GAP).min(0.45 * height);
    let top = (height + high + GAP + below) / 2.0;
    let (y, lefts) = (Range::new(top - high, top), [(width - GAP) / 2.0 - wide, (width + GAP) / 2.0]);
    model.with_winners(moment, |winners| {
        let (mut scene, palette) = (Scene::new(Frame::pixels(moment.size)), palette(model));
        let original = model.data.inputs.rows().map(|pixel| Some(colour(|at| pixel[at]))).collect();
        let reduced = winners.iter().map(|winner| winner.map(|unit| palette[usize::from(unit)])).collect();
        for (left, pixels) in lefts.into_iter().zip::<[Vec<Option<[u8; 3]>>; 2]>([original, reduced]) {
            let known = pixels.iter().map(|pixel| f32::from(pixel.is_some())).collect();
            let colours = Shading::Colours(pixels.into_iter().map(Option::unwrap_or_default).collect());
            scene.marks.push(Mark::Field(Field::cells(Range::new(left, left + wide), y, columns, known, colours)));
        }
        let cells = Cells::fit(model.lattice, [width / 2.0, y.low() - GAP - below / 2.0], [width - GAP, below - 4.0]);
        cells.paint(&mut scene, vec![1.0; palette.len()], Shading::Colours(palette));
        mark_units(&mut scene, model, &cells, moment);
        if let Some(pixel) = model.sample.filter(|_| !moment.racing) {
            let at =
                [lefts[0] + scale * ((pixel % columns) as f64 + 0.5), top - scale * ((pixel / columns) as f64 + 0.5)];
            scene.markers([at], Marker::solid(Shape::Circle, Ink::Highlight, 5.0));
        }
        scene
    })
}
