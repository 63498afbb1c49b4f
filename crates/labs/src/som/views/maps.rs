//! Pictures on the lattice: the neighbourhood, the hits, the U-matrix and the component planes.

use chalknet_core::{
    Language,
    board::Moment,
    number::show,
    random::round_to,
    scene::{Field, Frame, Ink, Mark, Marker, Place, Range, Scene, Shading, Shape},
    trace::Symbol,
};

use super::cells::Cells;
use crate::som::{
    model::Som,
    settings::Shown,
    working::{FOLLOWED, NET, WINNER, followed},
};

pub const MOST_PLANES: usize = 16;
/// With more named rows than this, the hits are counted and not named.
const MOST_NAMES: usize = 60;
/// Pixels under the U-matrix for its scale.
const SCALE_ROOM: f64 = 26.0;
/// The share of a cell by which a marker is raised, to leave room for words under it.
const RISE: f64 = 0.2;

pub fn cells_of(model: &Som, view: &str, [width, height]: [f64; 2]) -> Cells {
    let below = if view == "u-matrix" { SCALE_ROOM } else { 0.0 };
    Cells::fit(model.lattice, [width / 2.0, (height + below) / 2.0], [width - 6.0, height - below - 6.0])
}

fn tinted(ink: Ink) -> Shading {
    Shading::Signed { negative: ink, positive: ink }
}

/// Outlines the followed unit and the winner, and stars the winner of the input being tried.
pub fn mark_units(scene: &mut Scene, model: &Som, cells: &Cells, moment: &Moment) {
    let is_followed = |_: &usize| !moment.conventions.follow.is_empty() || (model.winner.is_some() && !moment.racing);
    if let Some(unit) = followed(model, moment.conventions).filter(is_followed) {
        cells.outline(scene, unit, FOLLOWED);
    }
    if let Some(winner) = model.winner.filter(|_| !moment.racing) {
        cells.outline(scene, winner, WINNER);
    }
    if let Some((_, unit)) = super::net::tried(model, moment) {
        scene.markers([cells.at(unit)], Marker::solid(Shape::Star, Ink::Text, 8.0));
    }
}

/// While steps race by, it stands still on the middle unit, so that it can be seen to shrink.
pub fn neighbourhood(model: &Som, moment: &Moment) -> Scene {
    let (mut scene, cells) =
        (Scene::new(Frame::pixels(moment.size)), cells_of(model, "neighbourhood", moment.size).hurried(moment.racing));
    let centre = model.winner.filter(|_| !moment.racing).unwrap_or(model.lattice.middle());
    let is_sized = !moment.is_after("present") && !moment.is_after("compete");
    let strength = |unit| if is_sized { model.strength(centre, unit) } else { 0.0 };
    let strengths: Vec<f64> = (0..model.lattice.units()).map(strength).collect();
    // A brim is shallow, so it is tinted in proportion to its own depth.
    let depth = strengths.iter().fold(1e-3, |depth, strength| f64::max(depth, -strength));
    let tints = strengths
        .iter()
        .map(|strength| if *strength < -0.02 * depth { 0.3 * strength / depth } else { 0.8 * strength.max(0.0) + 0.0 });
    cells.paint(&mut scene, tints, Shading::BY_SIGN);
    for (unit, strength) in strengths.iter().enumerate().filter(|_| is_sized && cells.pitch >= 30.0) {
        let ink = if *strength > 0.7 { Ink::Paper } else { Ink::Text };
        scene.words(
            cells.at(unit),
            &show((strength * 100.0).round() / 100.0, 2),
            ink,
            (cells.pitch / 3.2).min(12.0),
            Place::Centred,
        );
    }
    mark_units(&mut scene, model, &cells, moment);
    scene
}

/// Up to three of each unit's rows by name, where there are few enough.
fn write_names(scene: &mut Scene, model: &Som, cells: &Cells, winners: &[Option<u16>], language: Language) {
    let mut named: Vec<(usize, &str)> = (model.data.names.rows.iter().zip(winners))
        .filter_map(|(name, winner)| Some((usize::from((*winner)?), name.get(language))))
        .collect();
    named.sort_by_key(|(unit, _)| *unit);
    for group in named.chunk_by(|a, b| a.0 == b.0) {
        let mut names: Vec<&str> = group.iter().take(3).map(|(_, name)| *name).collect();
        names.extend((group.len() > 3).then_some("…"));
        let text = names.join(if language == Language::Chinese { "、" } else { ", " });
        let size = (0.36 * cells.pitch).clamp(11.0, 17.0);
        let [x, y] = cells.at(group[0].0);
        scene.words([x, y + RISE * cells.pitch - 3.0], &text, Ink::Text, size, Place::Toward([0.0, -1.0]));
    }
}

fn has_names(model: &Som) -> bool {
    (1..=MOST_NAMES).contains(&model.data.names.rows.len())
}

/// For each unit, how many rows it wins, and the class of most of them.
fn tally(model: &Som, winners: &[Option<u16>]) -> Vec<(usize, usize)> {
    let classes = model.class_count().max(1);
    let mut counts = vec![0; model.lattice.units() * classes];
    for (row, unit) in winners.iter().enumerate().filter_map(|(row, unit)| Some((row, usize::from((*unit)?)))) {
        counts[unit * classes + model.inputs.classes.get(row).map_or(0, |class| usize::from(*class))] += 1;
    }
    let commonest = |counts: &[usize]| (0..classes).rev().max_by_key(|class| counts[*class]).unwrap_or(0);
    counts.chunks(classes).map(|counts| (counts.iter().sum(), commonest(counts))).collect()
}

/// A marker in the shape of its class on each unit that wins a row.
fn mark_classes(scene: &mut Scene, model: &Som, cells: &Cells, hits: &[(usize, usize)], rise: f64) {
    for class in 0..model.class_count().max(1) {
        let units = (0..hits.len()).filter(|unit| hits[*unit].0 > 0 && hits[*unit].1 == class);
        let marker = Marker::solid(Shape::of_class(class), Ink::class(class), (0.15 * cells.pitch).clamp(2.0, 6.0));
        scene.markers(units.map(|unit| cells.at(unit)).map(|[x, y]| [x, y + rise * cells.pitch]), marker);
    }
}

pub fn hits(model: &Som, moment: &Moment) -> Scene {
    model.with_winners(moment, |winners| {
        let (mut scene, cells) =
            (Scene::new(Frame::pixels(moment.size)), cells_of(model, "hits", moment.size).hurried(moment.racing));
        let hits = tally(model, winners);
        let most = hits.iter().map(|(count, _)| *count).max().unwrap_or(0).max(1);
        let has_counts = !has_names(model) && cells.pitch >= 9.0 + 7.0 * most.to_string().len() as f64;
        let deepest = if has_counts || has_names(model) { 0.4 } else { 1.0 };
        let tints = hits.iter().map(|(count, _)| deepest * (*count as f64 / most as f64).sqrt());
        cells.paint(&mut scene, tints, Shading::Classes(hits.iter().map(|(_, class)| *class as u8).collect()));
        let drop = if model.class_count() > 0 && cells.pitch >= 24.0 { RISE } else { 0.0 };
        if has_names(model) {
            mark_classes(&mut scene, model, &cells, &hits, RISE);
            write_names(&mut scene, model, &cells, winners, moment.language);
        } else if drop > 0.0 && has_counts {
            mark_classes(&mut scene, model, &cells, &hits, drop);
        }
        for (unit, (count, _)) in hits.iter().enumerate().filter(|(_, (count, _))| has_counts && *count > 0) {
            let ([x, y], size) = (cells.at(unit), (0.36 * cells.pitch).clamp(10.0, 16.0));
            scene.words([x, y - drop * cells.pitch], &count.to_string(), Ink::Text, size, Place::Centred);
        }
        mark_units(&mut scene, model, &cells, moment);
        scene
    })
}

pub fn u_matrix(model: &Som, moment: &Moment) -> Scene {
    let (mut scene, cells) =
        (Scene::new(Frame::pixels(moment.size)), cells_of(model, "u-matrix", moment.size).hurried(moment.racing));
    let heights = model.u_matrix();
    let top = heights.iter().copied().fold(0.0, f64::max);
    let low = heights.iter().copied().fold(top, f64::min);
    // Equal heights, as on a map of one or two units, must not give a scale that runs below 0.
    let range = if low < top * (1.0 - 1e-9) {
        Range::new(low, top)
    } else {
        Range::new(0.0, if top > 0.0 { top } else { 1.0 })
    };
    let ink = if model.class_count() > 0 || has_names(model) { Ink::Muted } else { NET };
    cells.paint(&mut scene, heights.iter().map(|height| range.share(*height)), tinted(ink));

    let middle = moment.size[0] / 2.0;
    let ramp = (0..48).map(|at| 0.06 + 0.02 * at as f32).collect();
    let bar = Field::cells(Range::new(middle - 50.0, middle + 50.0), Range::new(7.0, 17.0), 48, ramp, tinted(ink));
    scene.marks.push(Mark::Field(bar));
    for (side, value) in [(-1.0, range.low()), (1.0, range.high())] {
        scene.words([middle + 52.0 * side, 12.0], &show(value, 2), Ink::Muted, 12.0, Place::Only([side, 0.0]));
    }
    mark_units(&mut scene, model, &cells, moment);
    if ink == NET || cells.pitch < 12.0 {
        return scene;
    }
    model.with_winners(moment, |winners| {
        mark_classes(&mut scene, model, &cells, &tally(model, winners), if has_names(model) { RISE } else { 0.0 });
        if has_names(model) {
            write_names(&mut scene, model, &cells, winners, moment.language);
        }
        scene
    })
}

pub fn planes(model: &Som, moment: &Moment) -> Scene {
    let (mut scene, [width, height], inputs) =
        (Scene::new(Frame::pixels(moment.size)), moment.size, model.weights.width());
    let count = inputs.min(MOST_PLANES);
    let first = (moment.conventions.own::<Shown>().first_plane - 1).min(inputs - count);
    let size = if count > 6 { 11.0 } else { 14.0 };
    let caption = 2.6 * size;
    let room = |across: usize| [width / across as f64, height / count.div_ceil(across) as f64];
    let fit =
        |centre, [width, height]: [f64; 2]| Cells::fit(model.lattice, centre, [width - 8.0, height - caption - 4.0]);
    let pitch = |across: &usize| fit([0.0; 2], room(*across)).pitch;
    let roomy = (1..=count).filter(|across| *across == 1 || width / *across as f64 >= 80.0);
    let across = roomy.rev().max_by(|a, b| pitch(a).total_cmp(&pitch(b))).unwrap_or(1);
    let [wide, high] = room(across);
    let mut cells = fit([0.0; 2], [wide, high]).hurried(moment.racing).repeated(count);
    for (place, at) in (first..first + count).enumerate() {
        let centre = [wide * ((place % across) as f64 + 0.5), height - high * ((place / across) as f64 + 0.5)];
        cells.move_to(centre);
        let values = || model.weights.rows().map(|weights| model.inputs.unscaled(at, weights[at]));
        let range = Range::around(values());
        let shading = Shading::Signed { negative: Ink::Blue, positive: Ink::Orange };
        cells.paint(&mut scene, values().map(|value| 2.0 * range.share(value) - 1.0), shading);

        let reach = cells.size()[1] / 2.0 + 0.65 * size;
        let (above, below) = ([centre[0], centre[1] + reach], [centre[0], centre[1] - reach]);
        match model.data.names.inputs.get(at) {
            Some(name) => {
                scene.words(above, &shortened(name.get(moment.language), wide / size), Ink::Text, size, Place::Centred)
            }
            None => scene.centred(above, Symbol::new("w").at(at).label(), Ink::Text, size + 2.0),
        }
        let [low, high] = [values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max)];
        let decimals = (1 - libm::log10(range.span()).floor() as i32).clamp(0, 12);
        let [low, high] = [low, high].map(|end| show(round_to(end, decimals), decimals.max(1) as usize));
        scene.words(below, &format!("{low} … {high}"), Ink::Muted, size - 1.0, Place::Centred);
    }
    scene
}

/// Cuts a name down to about this many ems.
fn shortened(name: &str, ems: f64) -> String {
    let mut used = 0.0;
    let fits = |letter: &char| {
        used += if letter.is_ascii() { 0.55 } else { 1.0 };
        used <= ems - 0.5
    };
    let kept: String = name.chars().take_while(fits).collect();
    if kept.len() < name.len() { kept + "…" } else { kept }
}
