//! The radius or the rate over the run, with the ordering phase shaded.

use chalknet_core::{
    board::Moment,
    number::show,
    scene::{Frame, Ink, Marker, Place, Range, Scene, Shape, Stroke, Ticks},
    text,
    trace::Symbol,
};

use crate::som::model::{Som, TUNING_RADIUS};

const POINTS: u64 = 100;

/// The first step whose radius is that of the tuning phase, or the end of the run.
fn tuning_begins(model: &Som, from: u64, end: u64) -> u64 {
    let (mut low, mut high) = (from, end);
    while low < high {
        let middle = low.midpoint(high);
        if model.sigma_at(middle) < TUNING_RADIUS { high = middle } else { low = middle + 1 }
    }
    low
}

pub fn scene(model: &Som, moment: &Moment, value_at: fn(&Som, u64) -> f64, name: &'static str) -> Scene {
    let (from, end) = (model.scheduled_from, model.steps.max(model.settings.steps as u64));
    let (x, y) = (Range::new(0.0, end as f64), Range::new(0.0, 1.3 * value_at(model, from).max(1e-9)));
    let mut scene = Scene::new(Frame::chart(x.padded(0.02), y, [Ticks::Whole, Ticks::Plain]));
    let (first, turn) = (from as f64, tuning_begins(model, from, end) as f64);
    scene.region([[first, 0.0], [turn, 0.0], [turn, y.high()], [first, y.high()]], Ink::Highlight, 0.25);
    for (stage, span) in [(text!("ordering", "排序"), [first, turn]), (text!("tuning", "微调"), [turn, x.high()])] {
        if (span[1] - span[0]) / x.span() * (moment.size[0] - 46.0) > 34.0 {
            let at = [span[0].midpoint(span[1]), y.at(0.9)];
            scene.words(at, stage.get(moment.language), Ink::Muted, 11.0, Place::Centred);
        }
    }
    let steps = (0..=POINTS).map(|at| from + (end - from) * at / POINTS);
    scene.path(steps.map(|step| [step as f64, value_at(model, step)]), Stroke::new(Ink::Green, 2.0));
    // The figures are those that the last step used.
    let is_done =
        model.sample.is_some() && !["present", "compete", "neighbourhood"].iter().any(|id| moment.is_after(id));
    let step = model.steps - u64::from(is_done);
    let at = [step as f64, value_at(model, step)];
    scene.markers([at], Marker::solid(Shape::Circle, Ink::Green, 4.5));
    scene.annotate(at, format!("{} = {}", Symbol::new(name).label(), show(at[1], 2)), Ink::Green, [1.0, 0.6]);
    scene
}
