//! Where a frame lies in a picture, in CSS pixels from the top left.

use chalknet_core::scene::{Frame, Point, Range};

use crate::axes;

#[derive(Clone, Debug)]
pub struct Layout {
    pub frame: Frame,
    pub size: [f64; 2],
    pub(crate) across: Range,
    pub(crate) down: Range,
}

impl Layout {
    pub fn new(frame: &Frame, size: [f64; 2]) -> Self {
        let [mut left, top, right, bottom] = if frame.axes.is_some() { Frame::MARGINS } else { [0.0; 4] };
        let mut height = (size[1] - top - bottom).max(1.0);
        if let Some([_, vertical]) = &frame.axes {
            left = left.max(axes::room_for_numbers(frame.y, vertical.ticks, height));
        }
        let mut width = (size[0] - left - right).max(1.0);
        let centre = [left + width / 2.0, top + height / 2.0];
        if frame.square {
            let scale = (width / frame.x.span()).min(height / frame.y.span());
            (width, height) = (scale * frame.x.span(), scale * frame.y.span());
        }
        let around = |centre: f64, length: f64| Range::new(centre - length / 2.0, centre + length / 2.0);
        Self { frame: frame.clone(), size, across: around(centre[0], width), down: around(centre[1], height) }
    }

    pub fn to_pixels(&self, [x, y]: Point) -> Point {
        [self.across.at(self.frame.x.share(x)), self.down.at(1.0 - self.frame.y.share(y))]
    }

    pub fn to_frame(&self, [x, y]: Point) -> Point {
        [self.frame.x.at(self.across.share(x)), self.frame.y.at(1.0 - self.down.share(y))]
    }
}
