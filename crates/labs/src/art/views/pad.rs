//! A pad to paint an input on, beside the search for its category.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    scene::{Frame, Ink, Place, Range, Scene},
    text,
};

use super::{
    resonance::{self, GAP, Layout},
    shelf::Shelf,
};
use crate::art::{model::Art, working::verdict};

/// Pixels kept at the foot for the answer.
const ANSWER: f64 = 24.0;

/// An upright pad takes the whole left side, so that its cells are large enough for a finger.
fn layout(model: &Art, frame: &Frame) -> Layout {
    let (grid @ [rows, columns], y) = (model.grid(), Range::new(ANSWER, frame.y.high().max(2.0 * ANSWER)));
    if rows == 1 || columns > 2 * rows {
        return Layout::stacked(model, frame.x, y, 3);
    }
    let shelf = Shelf { grid, cards: 1, tiles: 1, gaps: [0.0, 4.0], captions: [22.0, 2.0] };
    let pad = shelf.fit(Range::new(0.0, frame.x.at(0.4)), y)[0];
    let right = Range::new(pad.at([1.0; 2], 0.0)[0] + 6.0, frame.x.high());
    let mut layout = Layout::stacked(model, Range::new(right.low() + GAP - 12.0, right.high()), y, 2);
    (layout.tiles[0], layout.gauge.0, layout.categories[0]) = (pad, right.padded(-0.06), right);
    layout
}

pub fn scene(model: &Art, moment: &Moment) -> Scene {
    let blank = vec![0.0; model.patterns().width()];
    let (input, frame) = (moment.probe.unwrap_or(&blank), Frame::pixels(moment.size));
    let search = model.look_up(input, None);
    let mut scene = resonance::draw(model, &search, None, input, &layout(model, &frame), moment);
    let (answer, ink) = match search.active.is_empty() {
        true => (text!("X is empty: paint in it.", "X 还是空的，请在其中涂画。"), Ink::Muted),
        false => (verdict(&search), Ink::Text),
    };
    scene.words([frame.x.at(0.5), ANSWER / 2.0], answer.get(moment.language), ink, 15.0, Place::Centred);
    scene
}

pub fn paint(model: &Art, gesture: &Gesture, probe: Option<&[f64]>) -> Option<Reaction> {
    let blank = vec![0.0; model.patterns().width()];
    layout(model, gesture.frame).tiles[0].paint(probe.unwrap_or(&blank), gesture).map(Reaction::Probe)
}
