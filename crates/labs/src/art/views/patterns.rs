//! The patterns, each in the colour and with the number of its category, to be painted on.

use chalknet_core::{
    board::{Button, Gesture, Moment, Reaction},
    edit::Change,
    scene::{Frame, Ink, Place, Scene, Stroke},
};

use super::shelf::{Shelf, Tile};
use crate::{
    art::{
        model::{Art, Fate},
        sheets::set_pattern,
    },
    plane::presented,
};

pub const MOST_DRAWN: usize = 48;
/// A pattern this many pixels wide has room for its name too.
const LEAST_NAMED: f64 = 50.0;

fn tiles(model: &Art, frame: &Frame) -> Vec<Tile> {
    let cards = model.data.rows().min(MOST_DRAWN);
    // Patterns of one row would run together.
    let gap = if model.grid()[0] == 1 { 28.0 } else { 8.0 };
    Shelf { grid: model.grid(), cards, tiles: 1, gaps: [0.0, gap], captions: [4.0, 17.0] }.fit(frame.x, frame.y)
}

pub fn scene(model: &Art, moment: &Moment) -> Scene {
    let mut scene = Scene::new(Frame::pixels(moment.size));
    for (row, tile) in tiles(model, &scene.frame).iter().enumerate() {
        let (ink, caption) = match model.fates[row] {
            Fate::Joined(category) => (Ink::class(category.into()), (category + 1).to_string()),
            Fate::Rejected => (Ink::Text, "×".to_owned()),
            Fate::Empty => (Ink::Text, "–".to_owned()),
            Fate::Unseen => (Ink::Text, String::new()),
        };
        tile.draw(&mut scene, ink, model.patterns().row(row).iter().copied());
        let below = tile.at([0.5, 0.0], -10.0);
        if tile.size()[0] >= LEAST_NAMED {
            let arrow = if caption.is_empty() { "" } else { " → " };
            scene.centred(below, format!("{}{arrow}{caption}", presented(row).label()), ink, 13.0);
        } else {
            scene.words(below, &caption, ink, 12.0, Place::Centred);
        }
        if model.sample == Some(row) && !moment.racing {
            tile.outline(&mut scene, tile, Stroke::new(Ink::Highlight, 3.5));
        }
    }
    scene
}

pub fn react(model: &Art, gesture: &Gesture) -> Option<Reaction> {
    let first = gesture.trail.map_or(gesture.at, |[first, _]| first);
    let (row, tile) = tiles(model, gesture.frame).into_iter().enumerate().find(|(_, tile)| tile.holds(first))?;
    let pattern = model.patterns().row(row);
    match (gesture.tool, gesture.trail) {
        (Button::ERASE, None) => Some(Reaction::Edit(Change::Remove(row))),
        (Button::PROBE, None) => Some(Reaction::Probe(pattern.to_vec())),
        (Button::ERASE | Button::PROBE, _) => None,
        _ => Some(set_pattern(model, row, &tile.paint(pattern, gesture)?)),
    }
}
