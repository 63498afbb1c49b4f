//! What ART and the plain competitive layer each call up for a pattern.

use chalknet_core::{
    board::Moment,
    matrix::{dot, largest_size, length},
    scene::{Frame, Ink, Place, Range, Scene, Stroke},
    text,
};

use super::shelf::Shelf;
use crate::art::model::Art;

pub const MOST_PATTERNS: usize = 8;
/// Different patterns are looked for in this many rows.
const MOST_ROWS_READ: usize = 200;

/// A unit, its stored picture, and that picture's cosine with the pattern.
type Memory<'a> = (usize, &'a [f64], f64);

/// ART's answer, if a learned category resonates, and the plain layer's. The pattern must not be empty.
fn recall<'a>(model: &'a Art, pattern: &[f64]) -> [Option<Memory<'a>>; 2] {
    let search = model.look_up(pattern, None);
    let memory = |unit, stored: &'a [f64]| {
        (unit, stored, dot(stored, pattern) / (length(stored) * length(pattern)).max(f64::MIN_POSITIVE))
    };
    let (category, unit) = (search.candidate.filter(|_| !search.is_new), model.plain.nearest(&search.active));
    [category.map(|at| memory(at, model.layers.top_down.row(at))), Some(memory(unit, model.plain.weights.row(unit)))]
}

pub fn scene(model: &Art, moment: &Moment) -> Scene {
    let mut scene = Scene::new(Frame::pixels(moment.size));
    let mut patterns: Vec<&[f64]> = Vec::new();
    for pattern in model.patterns().rows().take(MOST_ROWS_READ).filter(|pattern| pattern.contains(&1.0)) {
        if patterns.len() < MOST_PATTERNS && !patterns.contains(&pattern) {
            patterns.push(pattern);
        }
    }
    if patterns.is_empty() {
        return scene;
    }
    let memories: Vec<_> = patterns.iter().map(|pattern| recall(model, pattern)).collect();
    let shelf =
        Shelf { grid: model.grid(), cards: 1, tiles: patterns.len(), gaps: [14.0, 8.0], captions: [20.0, 18.0] };
    let titles = [
        text!("Pattern", "模式"),
        text!("ART1 recalls", "ART1 的记忆"),
        text!("Plain competitive learning recalls", "普通竞争学习的记忆"),
    ];
    let current = model.sample.filter(|_| !moment.racing).map(|sample| model.patterns().row(sample));
    for (band, title) in titles.iter().enumerate() {
        let [low, high] = [2.0, 3.0].map(|edge| scene.frame.y.at((edge - band as f64) / 3.0));
        let tiles = shelf.fit(scene.frame.x, Range::new(low, high));
        let above = [scene.frame.x.at(0.5), tiles[0].at([0.0, 1.0], 11.0)[1]];
        scene.words(above, title.get(moment.language), Ink::Text, 13.0, Place::Centred);
        for ((tile, pattern), memories) in tiles.iter().zip(&patterns).zip(&memories) {
            let below = tile.at([0.5, 0.0], -9.0);
            match band.checked_sub(1).map(|learner| memories[learner]) {
                None => {
                    tile.draw(&mut scene, Ink::Text, pattern.iter().copied());
                    if current == Some(pattern) {
                        tile.outline(&mut scene, tile, Stroke::new(Ink::Highlight, 3.5));
                    }
                }
                Some(None) => {
                    tile.draw(&mut scene, Ink::Text, pattern.iter().map(|_| 0.0));
                    scene.words(below, "–", Ink::Muted, 12.0, Place::Centred);
                }
                Some(Some((unit, stored, cosine))) => {
                    let largest = largest_size(stored).max(f64::MIN_POSITIVE);
                    tile.draw(&mut scene, Ink::class(unit), stored.iter().map(|weight| weight.max(0.0) / largest));
                    // Always with decimals, since a bare 1 would read as the number of a category.
                    let name = if tile.size()[0] > 44.0 { "cos " } else { "" };
                    scene.words(below, &format!("{name}{cosine:.2}"), Ink::Text, 12.0, Place::Centred);
                }
            }
        }
    }
    scene
}
