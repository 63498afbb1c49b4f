//! The number of categories against the vigilance, from one whole run at each value.

use chalknet_core::{
    board::Moment,
    model::{Model, Status},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    study::Job,
    trace::{Silent, Symbol},
};

use crate::art::{
    model::{Art, MOST_WEIGHTS},
    settings::MOST_CATEGORIES,
};

const GAPS: usize = 50;

pub struct Sweep {
    run: Option<Art>,
    /// Vigilances still to be tried, the next one last.
    waiting: Vec<f64>,
    /// Each vigilance with its number of categories, and whether even the most allowed ran out.
    results: Vec<(Point, bool)>,
}

impl Job for Sweep {
    fn go_on(&mut self) -> Option<usize> {
        let run = self.run.as_mut()?;
        let (cost, vigilance, categories) = (run.cost(), run.settings.vigilance, run.settings.categories);
        let most = MOST_CATEGORIES.min(MOST_WEIGHTS / run.input_width());
        // With no unused category to turn to, a pattern may join one that it would not have chosen.
        let is_cramped = run.layers.used() == categories && categories < most;
        if run.status() == Status::Ready && !is_cramped {
            return run.step(&mut Silent).ok().map(|()| cost.work as usize);
        }
        self.run = if is_cramped {
            run.afresh(vigilance, most.min(4 * categories))
        } else {
            let at = self.results.partition_point(|([earlier, _], _)| *earlier < vigilance);
            self.results.insert(at, ([vigilance, run.layers.used() as f64], run.is_stuck()));
            self.waiting.pop().and_then(|vigilance| run.afresh(vigilance, 16))
        };
        Some(cost.numbers)
    }
}

impl Sweep {
    /// The run's own vigilance first, then coarse values before fine ones.
    fn new(model: &Art) -> Self {
        let mut levels: Vec<usize> = (0..=GAPS).collect();
        levels.sort_by_key(|level| level.is_multiple_of(5));
        let levels = levels.into_iter().map(|level| level as f64 / GAPS as f64);
        let waiting = levels.filter(|level| *level != model.settings.vigilance).collect();
        Self { run: model.afresh(model.settings.vigilance, 16), waiting, results: Vec::new() }
    }

    fn draw(&self, model: &Art) -> Scene {
        let (points, available) = (self.results.iter().map(|(point, _)| *point), model.layers.categories() as f64);
        let most = points.clone().fold(1.0, |most, [_, count]| count.max(most));
        let top = if available <= 2.0 * most { most.max(available) } else { most };
        let mut frame =
            Frame::chart(Range::new(-0.02, 1.03), Range::new(0.0, 1.08 * top + 0.2), [Ticks::Plain, Ticks::Whole]);
        frame.axes.iter_mut().for_each(|[across, _]| across.name = Symbol::new("ρ").label());
        let (mut scene, ink) = (Scene::new(frame), Ink::lane(0));
        scene.path([[0.0, available], [1.0, available]], Stroke::new(Ink::Muted, 1.5).dashed());
        scene.path(points, Stroke::new(ink, 1.6).faded(0.6));
        for &(at @ [vigilance, count], is_short) in &self.results {
            if vigilance == model.settings.vigilance {
                scene.markers([at], Marker::halo(11.0));
                let sign = if is_short { ">" } else { "" };
                scene.label(
                    at,
                    format!("{} = {vigilance}: {sign}{count}", Symbol::new("ρ").label()),
                    Ink::Text,
                    [-1.0, 1.0],
                );
            }
            // An arrowhead says that more were needed than can be had.
            scene.markers(
                [at],
                if is_short {
                    Marker::hollow(Shape::Triangle, ink, 4.5)
                } else {
                    Marker::solid(Shape::Circle, ink, 3.5)
                },
            );
        }
        scene
    }
}

pub fn scene(model: &Art, moment: &Moment) -> Scene {
    // Every edit builds a model with a study of its own, so one key is enough.
    model.sweep.scene(0, moment, |_| true, |_| Sweep::new(model), |sweep| sweep.draw(model))
}
