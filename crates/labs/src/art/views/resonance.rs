//! The input beside the template on trial, the vigilance test as a gauge, and every category's weights.

use chalknet_core::{
    board::{Gesture, Moment, Reaction},
    matrix::largest_size,
    number::show,
    scene::{Frame, Ink, Place, Range, Scene, Stroke},
    trace::Symbol,
};

use super::shelf::{Shelf, Tile};
use crate::art::{
    model::Art,
    search::{Search, Stage},
    working::{bottom_up, input_name, top_down},
};

/// More categories than this are shown a page at a time: the page with the one on trial.
const MOST_DRAWN: usize = 24;
const GAUGE: f64 = 44.0;

/// Before a step, the pattern that comes next waits in the input's place.
pub fn of_step(model: &Art, moment: &Moment) -> Scene {
    let sample = model.sample.unwrap_or_else(|| model.sequence.clone().take());
    scene(model, &model.search, Some(sample), model.patterns().row(sample), moment)
}

pub fn of_probe(model: &Art, moment: &Moment) -> Scene {
    let blank = vec![0.0; model.patterns().width()];
    let input = moment.probe.unwrap_or(&blank);
    scene(model, &model.look_up(input, None), None, input, moment)
}

pub fn paint(model: &Art, gesture: &Gesture, probe: Option<&[f64]>) -> Option<Reaction> {
    let blank = vec![0.0; model.patterns().width()];
    upper_tiles(model, gesture.frame)[0].paint(probe.unwrap_or(&blank), gesture).map(Reaction::Probe)
}

/// The height at which the gauge has its middle.
fn divide(model: &Art, frame: &Frame) -> f64 {
    frame.y.at(if model.grid()[0] == 1 { 0.62 } else { 0.52 })
}

fn upper_tiles(model: &Art, frame: &Frame) -> Vec<Tile> {
    let room = Range::new(divide(model, frame) + GAUGE / 2.0, frame.y.high());
    Shelf { grid: model.grid(), cards: 1, tiles: 3, gaps: [36.0, 12.0], captions: [22.0, 2.0] }.fit(frame.x, room)
}

fn scene(model: &Art, search: &Search, sample: Option<usize>, input: &[f64], moment: &Moment) -> Scene {
    let mut scene = Scene::new(Frame::pixels(moment.size));
    let tiles = upper_tiles(model, &scene.frame);
    tiles[0].draw(&mut scene, Ink::Text, input.iter().copied());
    let (is_compared, ink) = (search.stage >= Stage::Compare, Ink::class(search.compared));
    for (tile, cells, ink) in [(tiles[1], &search.template, ink), (tiles[2], &search.common, Ink::Text)] {
        let shown = cells.iter().map(|cell| cell * f64::from(is_compared));
        tile.draw(&mut scene, if is_compared { ink } else { Ink::Text }, shown);
    }
    let template = if is_compared { (top_down(search.compared), ink) } else { (Symbol::vector("T"), Ink::Muted) };
    let names = [(input_name(sample), Ink::Text), template, (Symbol::vector("C"), Ink::Text)];
    for (tile, (name, ink)) in tiles.iter().zip(names) {
        scene.centred(tile.at([0.5, 1.0], 11.0), name.label(), ink, 17.0);
    }
    for (tile, sign) in tiles.iter().zip(["&", "="]) {
        let [right, middle] = tile.at([1.0, 0.5], 0.0);
        scene.words([right + 18.0, middle], sign, Ink::Muted, 18.0, Place::Centred);
    }
    if is_compared && tiles[2].cell > 4.0 {
        let reach = 0.26 * tiles[2].cell;
        let missed =
            search.active.iter().filter(|cell| search.common[**cell] == 0.0).map(|cell| tiles[2].centre_of(*cell));
        let crosses =
            missed.flat_map(|[x, y]| [reach, -reach].map(|rise| [[x - reach, y - rise], [x + reach, y + rise]]));
        scene.segments(crosses, Stroke::new(Ink::NEGATIVE, 1.8));
    }
    draw_gauge(&mut scene, model, search, [tiles[0].at([0.0; 2], 0.0)[0], tiles[2].at([1.0; 2], 0.0)[0]], moment);
    draw_categories(&mut scene, model, search, moment);
    scene
}

fn draw_gauge(scene: &mut Scene, model: &Art, search: &Search, [left, right]: [f64; 2], moment: &Moment) {
    let (track, middle, vigilance) = (Range::new(left, right), divide(model, &scene.frame), model.settings.vigilance);
    let bar =
        |share: f64| Frame::bare(Range::new(left, track.at(share)), Range::new(middle + 6.0, middle + 16.0)).corners();
    scene.region(bar(1.0), Ink::Muted, 0.18);
    let limit = format!("{} = {vigilance}", Symbol::new("ρ").label());
    let mut caption = (limit.clone(), Ink::Muted);
    if search.stage >= Stage::Test {
        let (ink, sign) = if search.similarity() >= vigilance { (Ink::Green, "≥") } else { (Ink::NEGATIVE, "<") };
        if search.shared > 0.0 {
            scene.region(bar(search.similarity()), ink, 0.85);
        }
        let (name, share) = (Symbol::new("r").label(), moment.conventions.show(search.similarity()));
        caption = (format!("{name} = {}/{} = {share}  {sign}  {limit}", search.shared, search.size()), ink);
    }
    scene.path([2.0, 20.0].map(|lift| [track.at(vigilance), middle + lift]), Stroke::new(Ink::Text, 2.2));
    scene.centred([track.at(0.5), middle - 9.0], caption.0, caption.1, 16.0);
}

fn draw_categories(scene: &mut Scene, model: &Art, search: &Search, moment: &Moment) {
    let (layers, room) = (&model.layers, Range::new(0.0, divide(model, &scene.frame) - GAUGE / 2.0));
    // One unused category stands for the rest, unless there are only a few in all.
    let needed = layers.is_used.iter().rposition(|is_used| *is_used).map_or(1, |last| last + 2);
    let count = needed.max(4).max(search.candidate.map_or(0, |candidate| candidate + 1)).min(layers.categories());
    let most = ((scene.frame.x.span() / 64.0) as usize * (room.span() / 56.0).max(1.0) as usize).clamp(1, MOST_DRAWN);
    let first = search
        .candidate
        .filter(|_| !moment.racing)
        .map_or(0, |candidate| candidate / most * most)
        .min(count.saturating_sub(most));
    let shelf =
        Shelf { grid: model.grid(), cards: count.min(most), tiles: 2, gaps: [4.0, 14.0], captions: [18.0, 19.0] };
    for (category, card) in (first..count).zip(shelf.fit(scene.frame.x, room).chunks(2)) {
        let (ink, weights) = (Ink::class(category), layers.bottom_up.row(category));
        let (strength, largest) =
            (if layers.is_used[category] { 1.0 } else { 0.22 }, largest_size(weights).max(f64::MIN_POSITIVE));
        let is_numbered = card[1].cell >= 24.0;
        card[0].draw(scene, ink, layers.top_down.row(category).iter().map(|cell| cell * strength));
        card[1].draw(
            scene,
            ink,
            weights.iter().map(|weight| weight / largest * strength * if is_numbered { 0.35 } else { 0.6 }),
        );
        for (cell, weight) in weights.iter().enumerate().filter(|_| is_numbered) {
            scene.centred(card[1].centre_of(cell), show(*weight, 2), Ink::Text, (card[1].cell / 2.2).min(15.0));
        }
        for (tile, name) in card.iter().zip([top_down(category), bottom_up(category)]) {
            scene.centred(tile.at([0.5, 1.0], 10.0), name.label(), ink, 13.0);
        }
        if search.stage >= Stage::Recognise {
            let ([x, y], net) = (card[0].at([1.0, 0.0], -11.0), moment.conventions.show(search.nets[category]));
            let caption = if card[0].size()[0] > 34.0 { format!("net = {net}") } else { net };
            scene.centred([x + 2.0, y], caption, if search.is_reset(category) { Ink::Muted } else { Ink::Text }, 13.0);
        }
        if search.is_reset(category) {
            let slashes = [0.0, 1.0].map(|from| [card[0].at([0.0, from], 0.0), card[1].at([1.0, 1.0 - from], 0.0)]);
            scene.segments(slashes, Stroke::new(Ink::Text, 1.8));
        } else if search.candidate == Some(category) && !moment.racing {
            card[0].outline(scene, &card[1], Stroke::new(Ink::Highlight, 3.5));
        }
    }
}
