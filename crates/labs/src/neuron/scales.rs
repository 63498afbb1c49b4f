//! Axes for the transfer curve, whose upright scale stops short of the strip in which the sum is laid out.

use chalknet_core::{
    number::show,
    scene::{Frame, Ink, Place, Range, Scene, Stroke},
};

/// The room for numbers at the left, right and bottom.
const MARGINS: [f64; 3] = [46.0, 12.0, 22.0];
/// The least distance between numbers, across and up.
const SPACING: [f64; 2] = [52.0, 26.0];

/// The shares of the picture's width and height that lie within the margins.
fn shares([width, height]: [f64; 2]) -> [Range; 2] {
    let [left, right, bottom] = MARGINS;
    [Range::new(left / width, 1.0 - right / width), Range::new(bottom / height, 1.0)]
}

pub fn plot(x: Range, y: Range) -> Frame {
    Frame { square: false, ..Frame::bare(x, y) }
}

/// The plot within a whole picture.
pub fn within(whole: &Frame, size: [f64; 2]) -> Frame {
    let part = |range: Range, share: Range| Range::new(range.at(share.low()), range.at(share.high()));
    let [across, up] = shares(size);
    plot(part(whole.x, across), part(whole.y, up))
}

/// The whole picture around a plot.
pub fn around(inner: &Frame, size: [f64; 2]) -> Frame {
    let whole = |range: Range, share: Range| Range::new(range.at(share.share(0.0)), range.at(share.share(1.0)));
    let [across, up] = shares(size);
    plot(whole(inner.x, across), whole(inner.y, up))
}

/// The lowest `band` of the frame has no heights.
pub fn draw(scene: &mut Scene, size: [f64; 2], band: f64, [across, up]: [String; 2]) {
    let Frame { x, y, .. } = scene.frame;
    let line = |value: f64| Stroke::new(Ink::Muted, 1.0).faded(if value == 0.0 { 0.55 } else { 0.14 });
    for net in x.round_values(((size[0] / SPACING[0]) as usize).max(5)) {
        scene.path([[net, y.low()], [net, y.high()]], line(net));
        scene.words([net, y.low()], &show(net, 6), Ink::Muted, 12.0, Place::Only([0.0, -1.0]));
    }
    let heights = Range::new(y.at(band), y.high());
    for height in heights.round_values(((size[1] * (1.0 - band) / SPACING[1]) as usize).max(5)) {
        scene.path([[x.low(), height], [x.high(), height]], line(height));
        scene.words([x.low(), height], &show(height, 6), Ink::Muted, 12.0, Place::Only([-1.0, 0.0]));
    }
    scene.label([x.high(), y.low()], across, Ink::Muted, [-1.0, 0.6]);
    scene.label([x.low(), y.at(0.995)], up, Ink::Muted, [1.0, -1.0]);
}
