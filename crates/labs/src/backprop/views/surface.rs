//! The error over two weights, with the others as they are now.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    scene::{Frame, Ink, Point, Range, Scene, Stroke, between},
    settings::Offset,
    study::Job,
};

use super::specimen::{Specimen, fingerprint};
use crate::{
    backprop::{
        model::Backprop,
        names::Names,
        settings::Shown,
        wiring::{Link, weight_parts},
    },
    landscape::{Landscape, draw_path},
};

/// Samples each way. A coarse grid comes first where the finest would take too long for one frame.
const SIDES: [usize; 4] = [9, 17, 33, 65];
/// While steps race by, no finer grid than this is drawn.
const RACING_SIDE: usize = 33;
const FIRST_GRID_WORK: usize = 1_900_000;
/// The picture draws back to hold the path, to at most this many times its least reach.
const MOST_ZOOM: f64 = 16.0;

pub struct Mapping {
    specimen: Specimen,
    pair: [Link; 2],
    range: Range,
    /// E for the weights as the layers hold them, from the lowest corner, and the last grid that is whole.
    heights: Vec<f64>,
    side: usize,
    whole: Option<Grid>,
}

struct Grid {
    range: Range,
    side: usize,
    heights: Vec<f64>,
}

impl Job for Mapping {
    fn go_on(&mut self) -> Option<usize> {
        if self.side > SIDES[SIDES.len() - 1] {
            return None;
        }
        let at = self.heights.len();
        for (link, place) in self.pair.iter().zip([at % self.side, at / self.side]) {
            link.set(&mut self.specimen.layers, self.range.at(place as f64 / (self.side - 1) as f64));
        }
        self.heights.push(self.specimen.survey().training.error.min(1e30));
        if self.heights.len() == self.side * self.side {
            self.whole = Some(Grid { range: self.range, side: self.side, heights: std::mem::take(&mut self.heights) });
            self.side = 2 * self.side - 1;
        }
        Some(self.specimen.survey_work())
    }
}

impl Grid {
    /// Between the samples, the height is that of the surface as it is drawn.
    fn height(&self, weights: Point) -> f64 {
        let [x, y] = weights.map(|weight| self.range.share(weight).clamp(0.0, 1.0) * (self.side - 1) as f64);
        let [column, row] = [x, y].map(|place| (place as usize).min(self.side - 2));
        let edge = |column: usize| [row, row + 1].map(|row| self.heights[row * self.side + column]);
        let [low, high] = between(edge(column), edge(column + 1), x - column as f64);
        low + (high - low) * (y - row as f64)
    }
}

/// Between the weights as the layers hold them and as they are shown, where a threshold is −b.
fn converted(model: &Backprop, offset: Offset, weights: Point) -> Point {
    [0, 1].map(|axis| {
        weights[axis] * if model.wiring.pair[axis].is_constant(&model.layers) { offset.input() } else { 1.0 }
    })
}

/// A rival's path belongs on the surface only if its weights mean the same: the same network, on the same inputs.
fn runners<'a>(model: &'a Backprop, moment: &Moment<'a>) -> Vec<(usize, &'a Backprop)> {
    let shape = |Backprop { wiring, layers, samples, .. }: &Backprop| {
        let layers: Vec<_> = layers.iter().map(|layer| (layer.inputs, layer.activation)).collect();
        let mut scaled_ones = vec![1.0; layers[0].0];
        samples.scale.iter().for_each(|scale| scale.apply(&mut scaled_ones));
        (wiring.pair, layers, samples.features.clone(), scaled_ones)
    };
    let rivals = moment.rivals::<Backprop>().filter(|(_, rival)| shape(rival) == shape(model));
    rivals.chain([(0, model)]).collect()
}

fn window(model: &Backprop, moment: &Moment) -> Range {
    let least = moment.conventions.own::<Shown>().reach;
    let weights = runners(model, moment).into_iter().flat_map(|(_, runner)| runner.trail.points().as_flattened());
    let start = chalknet_core::matrix::largest_size(&model.trail.points()[0]);
    let furthest = weights.fold(0.0, |furthest, weight| weight.abs().max(furthest)).min(MOST_ZOOM * least.max(start));
    let reach = std::iter::successors(Some(least), |reach| Some(1.5 * reach)).find(|reach| *reach >= furthest);
    Range::new(-reach.unwrap_or(least), reach.unwrap_or(least))
}

pub fn scene<'a>(model: &'a Backprop, moment: &Moment<'a>, is_relief: bool) -> Scene {
    let (pair, offset) = (model.wiring.pair, moment.conventions.offset);
    let range = moment.held.filter(|_| !is_relief).map_or_else(|| window(model, moment), |held| held.x);
    let mut specimen = Specimen::of(model);
    pair.iter().for_each(|link| link.set(&mut specimen.layers, range.high()));
    let key = fingerprint(&specimen.layers);
    let begin = |earlier: Option<Mapping>| {
        let is_quick = |side: &usize| side * side * specimen.survey_work() <= FIRST_GRID_WORK;
        let side = SIDES.into_iter().rfind(is_quick).unwrap_or(SIDES[0]);
        Mapping { specimen, pair, range, heights: Vec::new(), side, whole: earlier.and_then(|earlier| earlier.whole) }
    };
    let draw = |mapping: &Mapping| {
        let [across, up] = pair.map(|link| Names::link(&model.layers, link, offset).label());
        let Some(grid) = &mapping.whole else {
            return Scene::new(Frame::bare(range, range).named([across, up]));
        };
        let height = |shown: Point| grid.height(converted(model, offset, shown));
        let side = if moment.racing { grid.side.min(RACING_SIDE) } else { grid.side };
        let landscape = Landscape::new(grid.range, grid.range, side, height);
        let paths = runners(model, moment).into_iter().map(|(lane, runner)| {
            (lane, runner.trail.points().iter().map(|weights| converted(model, offset, *weights)).collect::<Vec<_>>())
        });
        if !is_relief {
            let mut scene = Scene::new(Frame::bare(grid.range, grid.range).named([across, up]));
            landscape.draw_contours(&mut scene);
            paths.for_each(|(lane, path)| draw_path(&mut scene, &path, lane));
            return scene;
        }
        let (mut scene, space) = landscape.relief(moment, [across, up, "𝐸".to_owned()]);
        for (lane, path) in paths {
            let is_inside = |place: &Point| place.iter().all(|weight| grid.range.contains(*weight));
            let lifted = |&[x, y]: &Point| {
                if is_inside(&[x, y]) { space.project([x, y, height([x, y])]) } else { [f64::NAN; 2] }
            };
            if let Some(now @ &[x, y]) = path.last().filter(|now| is_inside(now)) {
                let foot = space.project([x, y, landscape.z.low()]);
                scene.path([foot, lifted(now)], Stroke::new(Ink::lane(lane), 1.0).dashed().faded(0.7));
            }
            draw_path(&mut scene, &path.iter().map(lifted).collect::<Vec<_>>(), lane);
        }
        scene
    };
    model.studies.surface.scene(key, moment, |mapping| mapping.side == SIDES[0], begin, draw)
}

/// Begins again from the place under the pointer, on the surface that is on show.
pub fn start_at(model: &Backprop, gesture: &Gesture, offset: Offset) -> Reaction {
    let mut layers = model.wiring.mended(&model.layers);
    let weights = converted(model, offset, gesture.frame.snap(gesture.at));
    model.wiring.pair.iter().zip(weights).for_each(|(link, weight)| link.set(&mut layers, weight + 0.0));
    let mut parts = weight_parts(&layers);
    parts.insert("cuts".to_owned(), model.wiring.part(&model.layers, "cuts").to_json());
    Reaction::Restart((*model.data).clone(), parts)
}
