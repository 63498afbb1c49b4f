//! Changes to an open run. A change that is refused leaves the run exactly as it was.

use super::{CHART, RACE, Session};
use crate::{
    Fault, Fields, Result,
    board::{Context, Gesture, Picture, Reaction},
    edit::Change,
    experiment::{Experiment, read_settings},
    machine::Machine,
    model::Reason,
    number::{self, LARGEST},
    read,
    settings::{Conventions, Effect},
    sheet::Sheet,
    text,
};

impl Session {
    /// Goes back to the same starting weights, keeping the settings and data as they are now.
    pub fn reset(&mut self) -> Result<()> {
        if self.timeline.edits.is_empty() { self.aim_at(0.0) } else { self.restart(self.folded()) }
    }

    /// Goes back to play a stopped run again, edits and all. If the last edit has had no step to act on, because
    /// the run was at its limit, it resets instead.
    pub fn replay(&mut self) -> Result<()> {
        let is_untried = self.timeline.edits.last().is_some_and(|edit| edit.at == self.timeline.head.step);
        if is_untried { self.reset() } else { self.aim_at(0.0) }
    }

    /// Begins again with starting weights drawn from `seed`.
    pub fn reseed(&mut self, seed: u64) -> Result<()> {
        let mut experiment = Experiment { seed, ..self.folded() };
        experiment.start.retain(|part, _| !self.lab().about.seeded.contains(&part.as_str()));
        self.restart(experiment)
    }

    /// The experiment that starts with the settings and data now in force.
    pub(super) fn folded(&self) -> Experiment {
        let recipe = &self.whole_steps().recipe;
        let mut experiment =
            Experiment { data: recipe.data.clone(), edits: Vec::new(), position: 0.0, ..self.experiment.clone() };
        for setting in self.lab().settings.iter().filter(|setting| setting.effect == Effect::Live) {
            experiment.settings[&setting.name] = recipe.settings[&setting.name].clone();
        }
        experiment
    }

    /// The input being tried stays if the new model can take it.
    pub(super) fn restart(&mut self, mut experiment: Experiment) -> Result<()> {
        let probe = experiment.probe.take();
        *self = Self::new(self.labs, experiment)?;
        self.experiment.probe = probe.filter(|probe| self.answer(probe, "probe").is_ok());
        Ok(())
    }

    /// Makes a change at the current step, or begins again if the change needs that.
    pub fn change(&mut self, change: Change) -> Result<()> {
        let Change::Settings(changed) = change else { return self.edit(change) };
        let current = self.folded();
        let with_effect = |effects: &[Effect]| -> Fields {
            let has_effect =
                |name: &str| self.lab().setting(name).is_ok_and(|setting| effects.contains(&setting.effect));
            changed
                .clone()
                .into_iter()
                .filter(|(name, value)| has_effect(name) && current.settings[name] != *value)
                .collect()
        };
        let (live, shown) = (with_effect(&[Effect::Live]), with_effect(&[Effect::Display]));
        // There is no going on from weights that have blown up.
        let is_rescue = !live.is_empty() && self.stop().is_some_and(|stop| stop.reason == Reason::Diverged);
        if is_rescue || !with_effect(&[Effect::Restart, Effect::Reshape]).is_empty() {
            let mut experiment = current;
            experiment.change_settings(changed);
            return self.restart(experiment);
        }
        if !live.is_empty() {
            self.edit(Change::Settings(live))?;
        }
        self.experiment.settings.extend(shown);
        self.conventions = Conventions::of(&self.experiment.settings);
        (self.phases, self.link) = Default::default();
        Ok(())
    }

    /// An edit in the middle of a step is stamped before that step, so that its arithmetic is done again.
    /// A new state stays there, where it shows as it was typed. A race begins again, so that it stays fair.
    fn edit(&mut self, change: Change) -> Result<()> {
        if !self.rivals.is_empty() {
            return self.edit_start(change);
        }
        let position = self.position();
        if position >= 1.0 && self.unfinished.is_none() {
            self.timeline.edit(change)?;
            self.link.take();
            return self.aim_at(position);
        }
        self.seek(position.floor())?;
        let is_state = matches!(change, Change::State(_));
        let outcome = if position < 1.0 { self.edit_start(change) } else { self.edit(change) };
        self.aim_at(if is_state && outcome.is_ok() { position.floor() } else { position })?;
        outcome
    }

    fn edit_start(&mut self, change: Change) -> Result<()> {
        let mut experiment = self.folded();
        experiment.absorb(change)?;
        self.restart(experiment)
    }

    fn perform(&mut self, reaction: Reaction) -> Result<()> {
        match reaction {
            Reaction::Edit(change) => self.change(change),
            Reaction::Set(settings) => self.set(settings),
            Reaction::Restart(data, parts) => {
                let mut experiment = Experiment { data: data.into(), ..self.folded() };
                experiment.change_start(parts);
                self.restart(experiment)
            }
            Reaction::Probe(input) => {
                self.answer(&input, "probe")?;
                self.experiment.probe = Some(input);
                self.link.take();
                Ok(())
            }
        }
    }

    pub(super) fn set(&mut self, settings: Fields) -> Result<()> {
        self.change(Change::Settings(read_settings(self.lab(), &settings.into())?))
    }

    pub fn type_setting(&mut self, name: &str, typed: &str) -> Result<()> {
        self.set(self.typed_settings(self.at_whole_step(), name, typed)?)
    }

    pub(super) fn typed_settings(&self, model: &dyn Machine, name: &str, typed: &str) -> Result<Fields> {
        let value = self.lab().setting(name)?.parse(typed)?;
        let mut settings = model.entails(name, &value);
        settings.insert(name.to_owned(), value);
        Ok(settings)
    }

    /// Tries the model on a typed input, or on none if nothing is typed.
    pub fn type_probe(&mut self, typed: &str) -> Result<()> {
        if typed.trim().is_empty() {
            (self.experiment.probe, self.link) = Default::default();
            return Ok(());
        }
        let input =
            number::split_list(typed).iter().map(|entry| typed_number(entry, "probe")).collect::<Result<_>>()?;
        self.perform(Reaction::Probe(input))
    }

    pub fn type_cell(&mut self, sheet: &str, row: usize, column: usize, typed: &str) -> Result<()> {
        let reaction = {
            let found = self.sheet(self.at_whole_step(), sheet)?;
            let write = found.write.as_ref().filter(|_| row < found.rows && column < found.columns);
            write.ok_or_else(|| fixed(sheet))?(row, column, typed_number(typed, sheet)?)?
        };
        self.perform(reaction)
    }

    pub fn add_row(&mut self, sheet: &str) -> Result<()> {
        let reaction = self.sheet(self.at_whole_step(), sheet)?.new_row.ok_or_else(|| fixed(sheet))?;
        self.perform(reaction)
    }

    pub fn remove_row(&mut self, sheet: &str, row: usize) -> Result<()> {
        let reaction = self.sheet(self.at_whole_step(), sheet)?.remove_row(row).ok_or_else(|| fixed(sheet))?;
        self.perform(reaction)
    }

    pub(super) fn sheet<'a>(&self, model: &'a dyn Machine, id: &str) -> Result<Sheet<'a>> {
        let mut sheets = model.sheets(&self.conventions);
        match sheets.iter().position(|sheet| sheet.id == id) {
            Some(at) => Ok(sheets.swap_remove(at)),
            None => Err(Fault::unknown(id, sheets.iter().map(|sheet| sheet.id.as_str()))),
        }
    }

    fn context(&self) -> Context<'_> {
        Context { conventions: &self.conventions, probe: self.experiment.probe.as_deref() }
    }

    pub fn obey(&mut self, command: &str) -> Result<()> {
        self.at_whole_step().obey(command, &self.context()).map_or(Ok(()), |reaction| self.perform(reaction))
    }

    pub fn take_picture(&mut self, picture: &Picture) -> Result<()> {
        self.at_whole_step().take_picture(picture).map_or(Ok(()), |reaction| self.perform(reaction))
    }

    /// Returns whether the gesture meant anything.
    pub fn react(&mut self, gesture: &Gesture) -> Result<bool> {
        if [CHART, RACE].contains(&gesture.view) {
            self.aim_at(self.step_near(gesture.at[0]) as f64)?;
            return Ok(true);
        }
        let Some(reaction) = self.at_whole_step().react(gesture, &self.context()) else { return Ok(false) };
        self.perform(reaction).map(|()| true)
    }
}

fn typed_number(typed: &str, field: &str) -> Result<f64> {
    let value = number::parse(typed).filter(|value| value.abs() <= LARGEST);
    value.ok_or_else(|| Fault::expected(field, &read::accepted_numbers(), typed.trim()))
}

fn fixed(sheet: &str) -> Fault {
    Fault::new(sheet, text!("cannot be changed there.", "此处不能修改。"))
}
