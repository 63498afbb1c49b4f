//! Places each label where it covers no other label or marker and is not cut off.

use chalknet_core::{
    matrix::{degrees, polar},
    scene::{Frame, Ink, Label, Mark, Place, Point, Range, between},
};
use plotters_backend::text_anchor::HPos;

use crate::{
    Drawn, Layout, Surface, clip,
    pen::{DIGITS, MATHS, Pen, font},
};

/// A larger crowd of markers cannot be avoided, and is written over.
const MOST_AVOIDED: usize = 60;
const TURNS: [f64; 8] = [0.0, 35.0, -35.0, 75.0, -75.0, 125.0, -125.0, 180.0];
const SHARES: [f64; 9] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78, 0.15, 0.85];
const CLEARANCES: [f64; 3] = [3.0, 10.0, 18.0];

#[derive(Clone, Copy)]
struct Room {
    centre: Point,
    half: [f64; 2],
}

impl Room {
    fn overlaps(&self, other: &Self) -> bool {
        [0, 1].iter().all(|&axis| (self.centre[axis] - other.centre[axis]).abs() < self.half[axis] + other.half[axis])
    }

    fn outline(&self, margin: f64) -> Frame {
        let [x, y] = [0, 1].map(|axis| {
            Range::new(self.centre[axis] - self.half[axis] - margin, self.centre[axis] + self.half[axis] + margin)
        });
        Frame::bare(x, y)
    }

    fn fits(&self, size: [f64; 2]) -> bool {
        [0, 1].iter().all(|&axis| (self.half[axis]..=size[axis] - self.half[axis]).contains(&self.centre[axis]))
    }
}

pub fn draw<S: Surface>(pen: &mut Pen<S>, layout: &Layout, marks: &[Mark]) -> Drawn<S> {
    let (mut taken, mut labels) = (Vec::new(), Vec::<&Label>::new());
    for mark in marks {
        match mark {
            // Halos are no obstacle, or labels would jump as the halo moves from point to point.
            Mark::Markers(points, marker) if points.len() <= MOST_AVOIDED && marker.outline.is_some() => {
                taken.extend(
                    points
                        .iter()
                        .map(|point| Room { centre: layout.to_pixels(*point), half: [0.9 * marker.radius; 2] }),
                );
            }
            Mark::Label(label) if layout.frame.contains(label.at) => labels.push(label),
            _ => {}
        }
    }
    // Those with the least choice go first.
    labels.sort_by_key(|label| match label.place {
        Place::Centred => 0,
        Place::Toward(_) => 1,
        Place::Along(_) | Place::Only(_) => 2,
    });
    let link_of = |label: &Label| match label.place {
        Place::Along(end) => Some([label.at, end].map(|end| layout.to_pixels(end))),
        _ => None,
    };
    let links: Vec<[Point; 2]> = labels.iter().filter_map(|label| link_of(label)).collect();
    for label in labels {
        let font = font(if label.is_words { DIGITS } else { MATHS }, label.size);
        let half = [pen.text_width(&label.text, font) / 2.0 + 1.0, 0.52 * label.size];
        let anchor = Room { centre: layout.to_pixels(label.at), half };
        let room = match label.place {
            Place::Centred => Some(anchor),
            Place::Toward(direction) => beside(anchor, direction, &TURNS, &taken, layout),
            Place::Only(direction) => beside(anchor, direction, &[0.0], &taken, layout),
            Place::Along(_) => link_of(label).and_then(|link| along(link, [half[0] + 5.0, half[1]], &taken, &links)),
        };
        let Some(room) = room else { continue };
        match label.place {
            Place::Centred => {}
            Place::Toward(_) | Place::Only(_) => pen.halo(&label.text, font, room.centre)?,
            // A gap in the link, so that a dash cannot pass for a minus sign.
            Place::Along(_) => pen.fill(&room.outline(0.0).corners(), Ink::Paper, 1.0)?,
        }
        pen.text(&label.text, font, room.centre, HPos::Center, label.ink)?;
        taken.push(room);
    }
    Ok(())
}

fn along(link @ [from, to]: [Point; 2], half: [f64; 2], taken: &[Room], links: &[[Point; 2]]) -> Option<Room> {
    let places = SHARES.into_iter().map(|share| Room { centre: between(from, to, share), half });
    let crossings = |room: &Room| {
        links.iter().filter(|other| **other != link && clip::segment(&room.outline(2.0), **other).is_some()).count()
    };
    places.filter(|room| !taken.iter().any(|other| other.overlaps(room))).min_by_key(crossings)
}

fn beside(Room { centre, half }: Room, toward: Point, turns: &[f64], taken: &[Room], layout: &Layout) -> Option<Room> {
    let place = |clearance: f64, turn: f64| {
        let [right, up] = polar(1.0, degrees(&toward) + turn);
        let reach = clearance + (half[0] / right.abs()).min(half[1] / up.abs());
        Room { centre: [centre[0] + reach * right, centre[1] - reach * up], half }
    };
    // Within axes, a label also keeps off their numbers.
    let is_clear_of_axes = |room: &Room| {
        layout.frame.axes.is_none()
            || (room.centre[0] - half[0] >= layout.across.low() && room.centre[1] + half[1] <= layout.down.high())
    };
    let clearances = &CLEARANCES[..turns.len().min(CLEARANCES.len())];
    let mut places = turns.iter().flat_map(|turn| clearances.iter().map(|clearance| place(*clearance, *turn)));
    places.find(|room| {
        room.fits(layout.size) && is_clear_of_axes(room) && !taken.iter().any(|other| other.overlaps(room))
    })
}
