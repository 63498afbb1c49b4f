//! Places each label where it covers no other label or marker and is not cut off.

use chalknet_core::{
    matrix::{degrees, polar},
    scene::{Label, Mark, Point},
};
use plotters_backend::text_anchor::HPos;

use crate::{
    Drawn, Layout, Surface,
    pen::{MATHS, Pen, font},
};

/// A larger crowd of markers cannot be avoided, and is written over.
const MOST_AVOIDED: usize = 60;
const TURNS: [f64; 8] = [0.0, 35.0, -35.0, 75.0, -75.0, 125.0, -125.0, 180.0];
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
    labels.sort_by_key(|label| label.toward.is_some());
    for label in labels {
        let font = font(MATHS, label.size);
        let half = [pen.text_width(&label.text, font) / 2.0 + 1.0, 0.52 * label.size];
        let anchor = Room { centre: layout.to_pixels(label.at), half };
        let Some(room) = label.toward.map_or(Some(anchor), |toward| beside(anchor, toward, &taken, layout)) else {
            continue;
        };
        if label.toward.is_some() {
            pen.halo(&label.text, font, room.centre)?;
        }
        pen.text(&label.text, font, room.centre, HPos::Center, label.ink)?;
        taken.push(room);
    }
    Ok(())
}

fn beside(Room { centre, half }: Room, toward: Point, taken: &[Room], layout: &Layout) -> Option<Room> {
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
    let mut places = TURNS.into_iter().flat_map(|turn| CLEARANCES.map(|clearance| place(clearance, turn)));
    places.find(|room| {
        room.fits(layout.size) && is_clear_of_axes(room) && !taken.iter().any(|other| other.overlaps(room))
    })
}
