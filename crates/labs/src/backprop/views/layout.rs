//! Where the parts of the network's diagram lie, and what a click on each does.

use chalknet_core::{
    board::{Button, Gesture, Reaction},
    matrix::{dot, length},
    scene::{Point, between, network::rim_to_rim},
    settings::Conventions,
    text,
};

use crate::backprop::{
    model::Backprop,
    names::MOST_UNITS_SHOWN,
    wiring::{Link, cuts_part},
};

const MOST_UNITS_DRAWN: usize = 10;
/// The strip along the top that holds the buttons for units and layers.
const STRIP: f64 = 20.0;
/// How near a click must be to a link.
const REACH: f64 = 9.0;
const CUT: &str = "cut";
const SURFACE: &str = "surface";

/// The inputs, or one layer's units.
pub struct Column {
    pub x: f64,
    /// The constant input that this column passes on.
    pub constant: Option<Point>,
    pub units: Vec<(usize, Point)>,
    pub left_out: usize,
}

/// A button that changes the hidden layers to these sizes.
pub struct Resize {
    pub at: Point,
    pub sign: &'static str,
    pub is_for_layer: bool,
    sizes: Vec<usize>,
}

pub struct Layout {
    pub columns: Vec<Column>,
    pub radius: f64,
    /// There is room to write the numbers in.
    pub is_numbered: bool,
    pub buttons: Vec<Resize>,
}

pub fn tools(has_surface: bool) -> Vec<Button> {
    let tools =
        [("follow", text!("Follow", "跟踪")), (CUT, text!("Cut", "剪断")), (SURFACE, text!("Surface", "作曲面"))];
    tools.into_iter().take(2 + usize::from(has_surface)).map(|(id, label)| Button::new(id, label)).collect()
}

impl Layout {
    pub fn new(model: &Backprop, [width, height]: [f64; 2], conventions: &Conventions) -> Self {
        let sizes: Vec<usize> =
            [model.layers[0].inputs].into_iter().chain(model.layers.iter().map(|layer| layer.units)).collect();
        let (last, room) = (sizes.len() - 1, height - STRIP);
        let tallest = sizes.iter().map(|units| (*units).min(MOST_UNITS_DRAWN) + 1).max().unwrap_or(1);
        let footer = if sizes.iter().any(|units| *units > MOST_UNITS_DRAWN) { 14.0 } else { 4.0 };
        let (pitch, gap) = (((room - footer) / tallest as f64).clamp(1.0, 150.0), width / (sizes.len() as f64 - 0.2));
        let radius = (0.42 * pitch).min(0.2 * gap).min(26.0);
        let place = |(index, &units): (usize, &usize)| {
            let (drawn, constants, x) =
                (units.min(MOST_UNITS_DRAWN), usize::from(index < last), gap * (index as f64 + 0.4));
            let followed = index.checked_sub(1).map_or(0, |layer| conventions.followed(layer, units));
            let first = followed.saturating_sub(drawn - 1);
            let spot =
                |slot: usize| [x, (room + footer) / 2.0 + pitch * ((drawn + constants - 1) as f64 / 2.0 - slot as f64)];
            let units_drawn = (0..drawn).map(|slot| (first + slot, spot(slot + constants))).collect();
            Column { x, constant: (index < last).then(|| spot(0)), units: units_drawn, left_out: units - drawn }
        };
        let columns: Vec<Column> = sizes.iter().enumerate().map(place).collect();
        let buttons =
            if gap < 64.0 { Vec::new() } else { buttons(&model.settings.hidden, &columns, height - STRIP / 2.0) };
        Self {
            columns,
            radius,
            is_numbered: radius >= 22.0 && pitch >= 70.0 && tallest <= MOST_UNITS_SHOWN + 1,
            buttons,
        }
    }

    /// The links into a layer that are drawn, each from rim to rim.
    pub fn links<'a>(&'a self, model: &Backprop, layer: usize) -> impl Iterator<Item = (Link, [Point; 2])> + 'a {
        let (sources, constant) = (&self.columns[layer], model.layers[layer].inputs);
        self.columns[layer + 1].units.iter().flat_map(move |&(unit, to)| {
            let sources = sources.constant.map(|at| (constant, at)).into_iter().chain(sources.units.iter().copied());
            sources.map(move |(input, from)| (Link { layer, unit, input }, rim_to_rim(from, to, self.radius)))
        })
    }

    fn link_near(&self, model: &Backprop, at: Point, is_wanted: impl Fn(&Link) -> bool) -> Option<Link> {
        let distance = |[from, to]: [Point; 2]| {
            let [along, out] = [to, at].map(|end| [end[0] - from[0], end[1] - from[1]]);
            distance(at, between(from, to, (dot(&along, &out) / dot(&along, &along)).clamp(0.0, 1.0)))
        };
        let links =
            (0..model.layers.len()).flat_map(|layer| self.links(model, layer)).filter(|(link, _)| is_wanted(link));
        let near = links.map(|(link, ends)| (link, distance(ends))).filter(|(_, distance)| *distance <= REACH);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(link, _)| link)
    }

    /// The column and the unit in it.
    fn unit_near(&self, at: Point) -> Option<(usize, usize)> {
        let units = self
            .columns
            .iter()
            .enumerate()
            .flat_map(|(index, column)| column.units.iter().map(move |unit| (index, unit)));
        let near = units.map(|(index, (unit, centre))| ((index, *unit), distance(at, *centre)));
        near.filter(|(_, distance)| *distance <= (1.3 * self.radius).max(REACH))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(unit, _)| unit)
    }
}

fn distance(from: Point, to: Point) -> f64 {
    length(&[to[0] - from[0], to[1] - from[1]])
}

/// − and + above each hidden layer, and + for a new layer between each two columns.
fn buttons(hidden: &[usize], columns: &[Column], y: f64) -> Vec<Resize> {
    let mut buttons = Vec::new();
    for (index, pair) in columns.windows(2).enumerate() {
        let mut sizes = hidden.to_vec();
        sizes.insert(index, hidden.get(index.saturating_sub(1)).map_or(2, |units| (*units).min(MOST_UNITS_DRAWN)));
        buttons.push(Resize { at: [(pair[0].x + pair[1].x) / 2.0, y], sign: "+", is_for_layer: true, sizes });
        for (sign, by) in [("−", -1), ("+", 1)].into_iter().filter(|_| index < hidden.len()) {
            let mut sizes = hidden.to_vec();
            sizes[index] = sizes[index].saturating_add_signed(by);
            sizes.retain(|units| *units > 0);
            buttons.push(Resize { at: [pair[1].x + 11.0 * by as f64, y], sign, is_for_layer: false, sizes });
        }
    }
    buttons
}

/// A column's unit passes its signal on through these links.
pub fn links_from(model: &Backprop, column: usize, unit: usize) -> impl Iterator<Item = Link> {
    (0..model.layers.get(column).map_or(0, |layer| layer.units)).map(move |to| Link {
        layer: column,
        unit: to,
        input: unit,
    })
}

pub fn react(model: &Backprop, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let (at, layers) = (gesture.trail.is_none().then_some(gesture.at)?, &model.layers);
    let layout = Layout::new(model, [gesture.frame.x.span(), gesture.frame.y.span()], conventions);
    let buttons = layout.buttons.iter().map(|button| (button, distance(button.at, at)));
    if let Some((button, _)) =
        buttons.filter(|(_, distance)| *distance <= 0.75 * STRIP).min_by(|a, b| a.1.total_cmp(&b.1))
    {
        return Some(Reaction::set("hidden", button.sizes.clone()));
    }
    match (gesture.tool, layout.unit_near(at)) {
        (CUT, Some((column, unit))) => toggle_cuts(model, links_from(model, column, unit).collect()),
        (CUT, None) => toggle_cuts(model, vec![layout.link_near(model, at, |link| !link.is_constant(layers))?]),
        (SURFACE, _) => {
            let pair = [model.wiring.pair[1], layout.link_near(model, at, |link| *link != model.wiring.pair[1])?];
            Some(Reaction::set(
                "surface",
                pair.map(|chosen| Link::all(layers).position(|link| link == chosen)).to_vec(),
            ))
        }
        (_, unit) => unit.and_then(|(column, unit)| Some(Reaction::follow(conventions, column.checked_sub(1)?, unit))),
    }
}

/// Mends the links if they are all cut, and otherwise cuts them.
fn toggle_cuts(model: &Backprop, links: Vec<Link>) -> Option<Reaction> {
    let mut cuts: Vec<Link> =
        model.wiring.cuts.iter().map(|(link, _)| *link).filter(|cut| !links.contains(cut)).collect();
    if !links.iter().all(|link| model.wiring.is_cut(*link)) {
        cuts.extend(&links);
    }
    (!links.is_empty()).then(|| Reaction::set_part("cuts", cuts_part(&cuts).to_json()))
}
