//! The views of a run, which of them are in front, and their scenes.

use std::any::Any;

use super::Session;
use crate::{
    Fault, Json, Language, Result,
    board::{Moment, View},
    scene::{Frame, Scene},
    settings::SettingValue,
};

/// The ids of the views that every lab has: its curves over time, and those of a race.
pub const CHART: &str = "chart";
pub const RACE: &str = "race";
/// The setting that lists the views in front. A slide shows the first of them.
pub const VIEW: &str = "view";

/// How a picture is wanted.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    pub size: [f64; 2],
    pub ease: f64,
    pub is_by_phase: bool,
    pub racing: bool,
    pub held: Option<&'a Frame>,
    pub language: Language,
}

impl Viewport<'_> {
    pub fn still(size: [f64; 2]) -> Self {
        Self { size, ease: 1.0, is_by_phase: false, racing: false, held: None, language: Language::English }
    }
}

fn are_tabs(one: &View, other: &View) -> bool {
    (one.row, one.column) == (other.row, other.column)
}

impl Session {
    fn chosen_views(&self) -> Vec<String> {
        Vec::from_checked(&self.experiment.settings[VIEW])
    }

    /// The lab's views, that of a race, and then the chart.
    pub fn views(&self) -> Vec<View> {
        let (mut views, chosen) = (self.shown().views(), self.chosen_views());
        if !self.rivals.is_empty() {
            views.push(View { height: views[0].height, ..self.race_view() });
        }
        for at in 0..views.len() {
            let rank = |view: &&View| chosen.iter().position(|id| id == view.id).unwrap_or(usize::MAX);
            let front = views.iter().filter(|view| are_tabs(view, &views[at])).min_by_key(rank);
            views[at].is_front = front.is_some_and(|front| front.id == views[at].id);
        }
        views.push(self.chart_view(self.is_race_charted(&views)));
        views
    }

    /// The chart shows a race, unless a larger picture does.
    fn is_race_charted(&self, views: &[View]) -> bool {
        !self.rivals.is_empty() && !views.iter().any(|view| view.id == RACE && view.is_front)
    }

    /// Brings a view to the front of its tabs.
    pub fn show_view(&mut self, id: &str) -> Result<()> {
        let (views, chosen) = (self.views(), self.chosen_views());
        let shown = find(&views, id)?;
        let is_displaced = |other: &String| find(&views, other).is_ok_and(|other| are_tabs(other, shown));
        let others = chosen.into_iter().filter(|other| !is_displaced(other));
        self.set(crate::fields([(VIEW, [id.to_owned()].into_iter().chain(others).collect::<Json>())]))
    }

    /// It may be partial, and is then further on the next time.
    pub fn scene(&self, view: &str, viewport: Viewport) -> Result<Scene> {
        let views = self.views();
        if [CHART, RACE].contains(&find(&views, view)?.id) {
            return Ok(self.chart_scene(viewport, view == RACE || self.is_race_charted(&views)));
        }
        let Viewport { size, ease, is_by_phase, racing, held, language } = viewport;
        let phase = self.unfinished.as_ref().map(|unfinished| self.phases()[unfinished.phases - 1].mark);
        let (conventions, probe) = (&self.conventions, self.experiment.probe.as_deref());
        let rivals = self.rivals.iter().map(|rival| &*rival.head.model as &dyn Any).collect();
        let moment = Moment { conventions, phase, ease, is_by_phase, racing, size, probe, held, language, rivals };
        Ok(self.shown().scene(view, &moment))
    }

    pub fn whole_scene(&self, view: &str, viewport: Viewport) -> Result<Scene> {
        loop {
            let scene = self.scene(view, viewport)?;
            if !scene.is_partial {
                return Ok(scene);
            }
        }
    }
}

fn find<'a>(views: &'a [View], id: &str) -> Result<&'a View> {
    views.iter().find(|view| view.id == id).ok_or_else(|| Fault::unknown(id, views.iter().map(|view| view.id)))
}
