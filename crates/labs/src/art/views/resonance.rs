//! The input beside the template on trial, the vigilance test as a gauge, and every category's weights.

use chalknet_core::{
    board::Moment,
    matrix::largest_size,
    number::show,
    scene::{Frame, Ink, Place, Range, Scene, Stroke},
    text,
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
/// Between two tiles, with room for a sign.
pub const GAP: f64 = 36.0;

/// Where the parts of a search go.
pub struct Layout {
    /// The input, the template, and what they share.
    pub tiles: [Tile; 3],
    /// The gauge's ends, and the height of its middle.
    pub gauge: (Range, f64),
    pub categories: [Range; 2],
}

impl Layout {
    /// The last `count` of the three tiles in a row, above the gauge and the categories.
    pub fn stacked(model: &Art, x: Range, y: Range, count: usize) -> Self {
        let middle = y.at(if model.grid()[0] == 1 { 0.62 } else { 0.52 });
        let shelf = Shelf { grid: model.grid(), cards: 1, tiles: count, gaps: [GAP, 12.0], captions: [22.0, 2.0] };
        let row = shelf.fit(x, Range::new(middle + GAUGE / 2.0, y.high()));
        let tiles = [0, 1, 2].map(|at: usize| row[(at + count).saturating_sub(3)]);
        let ends = Range::new(tiles[0].at([0.0; 2], 0.0)[0], tiles[2].at([1.0; 2], 0.0)[0]);
        Self { tiles, gauge: (ends, middle), categories: [x, Range::new(y.low(), middle - GAUGE / 2.0)] }
    }
}

/// Before a step, the pattern that comes next waits in the input's place.
pub fn scene(model: &Art, moment: &Moment) -> Scene {
    let sample = model.sample.unwrap_or_else(|| model.sequence.clone().take());
    let frame = Frame::pixels(moment.size);
    let layout = Layout::stacked(model, frame.x, frame.y, 3);
    draw(model, &model.search, Some(sample), model.patterns().row(sample), &layout, moment)
}

pub fn draw(
    model: &Art,
    search: &Search,
    sample: Option<usize>,
    input: &[f64],
    layout: &Layout,
    moment: &Moment,
) -> Scene {
    let (mut scene, tiles) = (Scene::new(Frame::pixels(moment.size)), layout.tiles);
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
    for (tile, sign) in tiles[1..].iter().zip(["&", "="]) {
        let [left, middle] = tile.at([0.0, 0.5], 0.0);
        scene.words([left - GAP / 2.0, middle], sign, Ink::Muted, 18.0, Place::Centred);
    }
    if is_compared && tiles[2].cell > 4.0 {
        let reach = 0.26 * tiles[2].cell;
        let missed =
            search.active.iter().filter(|cell| search.common[**cell] == 0.0).map(|cell| tiles[2].centre_of(*cell));
        let crosses =
            missed.flat_map(|[x, y]| [reach, -reach].map(|rise| [[x - reach, y - rise], [x + reach, y + rise]]));
        scene.segments(crosses, Stroke::new(Ink::NEGATIVE, 1.8));
    }
    draw_gauge(&mut scene, model, search, layout.gauge, moment);
    draw_categories(&mut scene, model, search, layout.categories, moment);
    scene
}

fn draw_gauge(scene: &mut Scene, model: &Art, search: &Search, (track, middle): (Range, f64), moment: &Moment) {
    let (left, vigilance) = (track.low(), model.settings.vigilance);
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

fn draw_categories(scene: &mut Scene, model: &Art, search: &Search, [across, mut room]: [Range; 2], moment: &Moment) {
    let layers = &model.layers;
    // One unused category stands for the rest, unless there are only a few in all.
    let needed = layers.is_used.iter().rposition(|is_used| *is_used).map_or(1, |last| last + 2);
    let count = needed.max(4).max(search.candidate.map_or(0, |candidate| candidate + 1)).min(layers.categories());
    let most = ((across.span() / 64.0) as usize * (room.span() / 56.0).max(1.0) as usize).clamp(1, MOST_DRAWN);
    let first = search
        .candidate
        .filter(|_| !moment.racing)
        .map_or(0, |candidate| candidate / most * most)
        .min(count.saturating_sub(most));
    if count > most {
        let (from, to, all) = (first + 1, first + most, layers.categories());
        let page = text!("categories {from}–{to} of {all}", "第 {from}–{to} 类，共 {all} 类");
        scene.words([across.at(0.5), room.low() + 7.0], page.get(moment.language), Ink::Muted, 11.0, Place::Centred);
        room = Range::new(room.low() + 13.0, room.high());
    }
    let shelf =
        Shelf { grid: model.grid(), cards: count.min(most), tiles: 2, gaps: [4.0, 14.0], captions: [18.0, 19.0] };
    for (category, card) in (first..count).zip(shelf.fit(across, room).chunks(2)) {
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
        if search.stage >= Stage::Recognise && !search.active.is_empty() {
            let [x, y] = card[0].at([1.0, 0.0], -11.0);
            let net = net_caption(model, search, category, 2.0 * card[0].size()[0] - 40.0, moment);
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

/// A category's net in the search and, given enough `room`, what the weights that it has just learned would give.
pub fn net_caption(model: &Art, search: &Search, category: usize, room: f64, moment: &Moment) -> String {
    let weights = model.layers.bottom_up.row(category);
    let nets = [search.nets[category], search.active.iter().map(|at| weights[*at]).sum()];
    let [before, now] = nets.map(|net| moment.conventions.show(net));
    if before == now || room < 90.0 { before } else { format!("{before} → {now}") }
}
