//! Grid lines, their numbers, and the names of the axes.

use chalknet_core::{
    number,
    scene::{Ink, Range, Stroke, Ticks},
};
use plotters::coord::{ranged1d::Ranged, types::RangedCoordf64};
use plotters_backend::text_anchor::HPos;

use crate::{
    Drawn, Layout, Surface,
    pen::{DIGITS, MATHS, Pen, font},
};

const NUMBER_SIZE: f64 = 12.0;
/// The least distance between ticks, across and down.
const SPACING: [f64; 2] = [52.0, 26.0];

pub fn draw<S: Surface>(pen: &mut Pen<S>, layout: &Layout) -> Drawn<S> {
    let (frame, across, down) = (&layout.frame, layout.across, layout.down);
    let Some([horizontal, vertical]) = &frame.axes else { return Ok(()) };
    let line = |value: f64, ticks| {
        Stroke::new(Ink::Muted, 1.0).faded(if value == 0.0 && ticks != Ticks::Log { 0.55 } else { 0.14 })
    };
    let numbers = font(DIGITS, NUMBER_SIZE);
    // Equal scales get a square grid.
    let spacing_down = SPACING[usize::from(!frame.square)];

    for (value, text) in ticks(frame.x, horizontal.ticks, across.span() / SPACING[0]) {
        let x = pen.sharpen(layout.to_pixels([value, 0.0])[0]);
        pen.path(&[[x, down.low()], [x, down.high()]], line(value, horizontal.ticks))?;
        let half = pen.text_width(&text, numbers) / 2.0;
        pen.text(&text, numbers, [x.min(layout.size[0] - half), down.high() + 12.0], HPos::Center, Ink::Muted)?;
    }
    for (value, text) in ticks(frame.y, vertical.ticks, down.span() / spacing_down) {
        let y = pen.sharpen(layout.to_pixels([0.0, value])[1]);
        pen.path(&[[across.low(), y], [across.high(), y]], line(value, vertical.ticks))?;
        pen.text(&text, numbers, [across.low() - 6.0, y], HPos::Right, Ink::Muted)?;
    }
    let names = font(MATHS, 16.0);
    pen.text(&horizontal.name, names, [across.high() - 6.0, down.high() - 12.0], HPos::Right, Ink::Muted)?;
    pen.text(&vertical.name, names, [across.low() + 6.0, down.low() + 11.0], HPos::Left, Ink::Muted)
}

pub fn room_for_numbers(range: Range, kind: Ticks, height: f64) -> f64 {
    let longest = ticks(range, kind, height / SPACING[1]).iter().map(|(_, text)| text.chars().count()).max();
    0.6 * NUMBER_SIZE * longest.unwrap_or(0) as f64 + 8.0
}

/// Round values, at most about `room` of them, each with its text.
fn ticks(range: Range, kind: Ticks, room: f64) -> Vec<(f64, String)> {
    let least = range.span() / room.max(2.0);
    let step = match kind {
        Ticks::Degrees if least > 10.0 => {
            [15.0, 30.0, 45.0, 90.0].into_iter().find(|step| *step >= least).unwrap_or(180.0)
        }
        Ticks::Whole | Ticks::Log => round_step(least).max(1.0),
        Ticks::Plain | Ticks::Degrees => round_step(least),
    };
    let decimals = (-libm::log10(step)).ceil().clamp(0.0, 12.0) as usize;
    let text = |value: f64| match kind {
        Ticks::Log if value.abs() > 2.0 => format!("10{}", number::superscript(&value.to_string())),
        Ticks::Log => number::show(10f64.powi(value as i32), 2),
        Ticks::Degrees => number::show(value, decimals) + "°",
        _ if value != 0.0 && !(1e-4..1e5).contains(&step) => {
            let written = format!("{:e}", format!("{value:.9e}").parse().unwrap_or(value));
            written.replace('-', "−")
        }
        _ => number::show(value, decimals),
    };
    let multiples = (range.low() / step).ceil() as i64..=(range.high() / step).floor() as i64;
    // One number alone gives no scale.
    if multiples.start() >= multiples.end() && room < 5.0 {
        return ticks(range, kind, room.max(2.0) + 0.5);
    }
    multiples.map(|multiple| multiple as f64 * step).map(|value| (value, text(value))).collect()
}

/// The smallest of plotters' round steps that is at least `least`.
fn round_step(least: f64) -> f64 {
    let decade = 10f64.powi(libm::log10(least).floor() as i32);
    let points = RangedCoordf64::from(0.0..100.0 * least / decade).key_points(101usize);
    (points[1] - points[0]).round() * decade
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(low: f64, high: f64, kind: Ticks) -> Vec<String> {
        ticks(Range::new(low, high), kind, 5.0).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn ticks_are_round_and_written_plainly() {
        assert_eq!(texts(-0.45, 0.45, Ticks::Plain), ["−0.4", "−0.2", "0", "0.2", "0.4"]);
        assert_eq!(ticks(Range::new(-125.0, 170.0), Ticks::Degrees, 2.0).len(), 3);
        assert_eq!(texts(0.0, 2.0, Ticks::Whole), ["0", "1", "2"]);
        assert_eq!(texts(-180.0, 50.0, Ticks::Degrees), ["−180°", "−90°", "0°"]);
        assert_eq!(texts(-3.0, 0.0, Ticks::Log), ["10⁻³", "0.01", "0.1", "1"]);
        assert_eq!(texts(0.0, 2.2e9, Ticks::Plain), ["0", "5e8", "1e9", "1.5e9", "2e9"]);
    }
}
