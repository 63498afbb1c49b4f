//! Turns presses and drags, in a picture's pixels, into gestures for the lab.

use std::collections::BTreeMap;

use chalknet_core::{
    Result,
    board::Gesture,
    matrix::length,
    scene::{Frame, Handle, Point},
    session::{Session, Viewport},
};
use chalknet_plot::Layout;

/// How near a handle a press must be, and how far it must move to become a drag.
const REACH: f64 = 22.0;
const SLACK: f64 = 3.0;

#[derive(Default)]
pub struct Pointer {
    /// Each view as it was last painted.
    pictures: BTreeMap<String, (Layout, Vec<Handle>)>,
    drag: Option<Drag>,
}

struct Drag {
    view: String,
    tool: String,
    layout: Layout,
    held: Option<Handle>,
    first: Point,
    last: Option<Point>,
}

impl Pointer {
    pub fn remember(&mut self, view: &str, layout: Layout, handles: Vec<Handle>) {
        self.pictures.insert(view.to_owned(), (layout, handles));
    }

    pub fn held_frame(&self, view: &str) -> Option<&Frame> {
        self.drag.as_ref().filter(|drag| drag.view == view).map(|drag| &drag.layout.frame)
    }

    pub fn handle_at(&self, view: &str, pixel: Point) -> Option<Handle> {
        self.pictures.get(view).and_then(|(layout, handles)| nearest(layout, handles, pixel))
    }

    pub fn press(&mut self, session: &mut Session, view: &str, tool: &str, pixel: Point) -> Result<()> {
        self.drag = None;
        // Handles are taken from the run as it is now, which may be ahead of the last painting.
        let Some((layout, _)) = self.pictures.get(view) else { return Ok(()) };
        let pick = |session: &Session| -> Result<_> {
            let scene = session.scene(view, Viewport { held: Some(&layout.frame), ..Viewport::still(layout.size) })?;
            Ok(nearest(layout, &scene.handles, pixel))
        };
        let mut held = pick(session)?;
        let gesture = Gesture { view, tool, frame: &layout.frame, held, at: layout.to_frame(pixel), trail: None };
        if session.react(&gesture)? && held.is_none() {
            // A point that the press has just added can be dragged at once.
            held = pick(session)?;
        }
        self.drag = Some(Drag {
            view: view.to_owned(),
            tool: tool.to_owned(),
            layout: layout.clone(),
            held,
            first: pixel,
            last: None,
        });
        Ok(())
    }

    pub fn drag(&mut self, session: &mut Session, pixel: Point) -> Result<()> {
        let Some(Drag { view, tool, layout, held, first, last }) = &mut self.drag else { return Ok(()) };
        if last.is_none() && distance(*first, pixel) < SLACK {
            return Ok(());
        }
        let trail = Some([*first, last.replace(pixel).unwrap_or(*first)].map(|pixel| layout.to_frame(pixel)));
        session
            .react(&Gesture { view, tool, frame: &layout.frame, held: *held, at: layout.to_frame(pixel), trail })
            .map(drop)
    }

    pub fn release(&mut self) {
        self.drag = None;
    }
}

fn distance(from: Point, to: Point) -> f64 {
    length(&[to[0] - from[0], to[1] - from[1]])
}

/// In a crowd the reach shrinks, so that there is still room to add a point.
fn nearest(layout: &Layout, handles: &[Handle], pixel: Point) -> Option<Handle> {
    let reach = if handles.len() > 60 { REACH / 3.0 } else { REACH };
    let distances = handles.iter().map(|handle| (distance(layout.to_pixels(handle.at), pixel), *handle));
    distances.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
}
