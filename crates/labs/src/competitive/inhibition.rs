//! MAXNET's rounds, as worked lines and as curves.

use chalknet_core::{
    board::Moment,
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    text,
    trace::{Expr, Page, Symbol},
};

use super::{
    maxnet::Maxnet,
    model::Competitive,
    working::{of_unit, shown_units, weights},
};

/// Rounds beyond this many are not phases of their own, but for the last.
const MOST_ROUNDS_SHOWN: usize = 8;
const MOST_DOTS: usize = 30;

pub fn is_shown(maxnet: &Maxnet) -> bool {
    maxnet.rounds <= MOST_ROUNDS_SHOWN || maxnet.is_settled()
}

pub fn write(page: &mut Page, model: &Competitive, maxnet: &Maxnet) {
    let (round, won) = (maxnet.rounds, maxnet.strongest());
    let units = shown_units(page, model, &[won]);
    if round == 0 {
        page.title("excite", text!("Lateral inhibition: start", "侧抑制：初始活性"));
        for &unit in &units {
            page.equation(of_unit("y", unit), first_activity(model, unit), maxnet.first[unit]);
        }
    } else {
        page.title("inhibit", text!("Lateral inhibition: round {round}", "侧抑制：第 {round} 次迭代"));
        for &unit in units.iter().filter(|unit| maxnet.before[**unit] > 0.0) {
            let others = maxnet.before.iter().enumerate().filter(|(other, y)| *other != unit && **y > 0.0);
            let terms = others.map(|(other, activity)| of_unit("y", other).is(*activity));
            let pressure =
                Symbol::new("ε").is(maxnet.inhibition) * Expr::sum("k", Symbol::new("y").sub("k").into(), terms);
            let formula = Expr::from(0.0).max(of_unit("y", unit).is(maxnet.before[unit]) - pressure);
            page.equation(of_unit("y", unit).prime(), formula, maxnet.activities[unit]);
        }
        if round == 1 {
            page.remark(text!("The sum is over the other units.", "求和遍及其余各节点。"));
        }
    }
    if maxnet.is_settled() {
        let name = weights(won).plain();
        page.index_cell(text!("Winner", "获胜节点"), won);
        page.remark(match maxnet.is_tied() {
            true => text!(
                "The strongest units are equal, and would only fade together: inhibition cannot part them. By convention the first, {name}, learns.",
                "最强的几个节点活性相等，只会一同衰减，侧抑制无法分出胜负。按约定由序号最小的 {name} 学习。"
            ),
            false => text!("Only {name} is still active, so only it learns.", "只剩 {name} 仍有活性，因此只有它学习。"),
        });
    }
}

/// The formula of [`Competitive::excite`].
fn first_activity(model: &Competitive, unit: usize) -> Expr {
    let (conscience, one) = (model.settings.conscience, || Expr::from(1.0));
    if !model.is_cosine() {
        let name = if conscience > 0.0 { "s" } else { "d" };
        let [least, most] = model.extreme_costs();
        let span = Symbol::new(name).sub("min").is(least) + Symbol::new(name).sub("max").is(most);
        return if most > 0.0 { one() - of_unit(name, unit).is(-model.scores[unit]) / span } else { one() };
    }
    if conscience == 0.0 {
        return (one() + of_unit("net", unit).is(model.nets[unit])) / 2.0;
    }
    let gamma = || Symbol::new("γ").is(conscience);
    (one() + gamma() + of_unit("s", unit).is(model.scores[unit])) / (Expr::from(2.0) + gamma())
}

/// Each unit's activity, round by round. Before a step, it is the contest for the pattern that comes next.
pub fn scene(model: &Competitive, moment: &Moment) -> Scene {
    let is_begun = model.sample.is_some()
        && !moment.phase.is_some_and(|phase| ["normalise", "present", "compete"].contains(&phase.id));
    let (mut replay, reached) = match is_begun {
        true => (model.maxnet.clone(), model.maxnet.rounds),
        false => (model.next_contest(), 0),
    };
    let mut curves: Vec<Vec<Point>> = vec![Vec::new(); model.settings.units];
    let _never_paused = replay.settle(|maxnet| {
        for (curve, activity) in curves.iter_mut().zip(&maxnet.activities) {
            if curve.last().is_none_or(|[_, last]| *last > 0.0) {
                curve.push([maxnet.rounds as f64, *activity]);
            }
        }
        Ok(())
    });
    let rounds = Range::new(0.0, replay.rounds.max(1) as f64).padded(0.05);
    let mut frame = Frame::chart(rounds, Range::new(-0.03, 1.06), [Ticks::Whole, Ticks::Plain]);
    frame.axes.iter_mut().flatten().zip(["t", "y"]).for_each(|(axis, name)| axis.name = Symbol::new(name).label());
    let mut scene = Scene::new(frame);
    for (unit, curve) in curves.iter().enumerate() {
        let (ink, done) = (Ink::class(unit), &curve[..curve.len().min(reached + 1)]);
        scene.path(curve.iter().copied(), Stroke::new(ink, 1.5).faded(0.2));
        scene.path(done.iter().copied(), Stroke::new(ink, 2.4));
        let dots = if replay.rounds <= MOST_DOTS { done } else { &done[done.len() - 1..] };
        scene.markers(dots.iter().copied(), Marker::solid(Shape::of_class(unit), ink, 5.0));
        if let Some(&at) = done.last().filter(|[_, activity]| curves.len() <= 8 || (reached > 0 && *activity > 0.0)) {
            scene.label(at, of_unit("y", unit).label(), ink, [1.0, 1.0]);
        }
    }
    scene
}
