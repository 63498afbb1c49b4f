//! Rivals: runs that differ from an experiment in a few settings, and begin from the same start.

use crate::{
    Fault, Fields, Json, Result,
    experiment::{Experiment, read_settings},
    lab::Lab,
    machine::Machine,
    read,
    settings::Effect,
    text,
    timeline::Timeline,
};

/// Room for the seven learning rules.
pub const MOST_RIVALS: usize = 6;

/// Each rival as the settings in which it differs.
pub(crate) fn read_rivals(lab: &Lab, json: &Json) -> Result<Vec<Fields>> {
    let listed = read::list(json, "rivals")?;
    if listed.len() > MOST_RIVALS {
        return Err(Fault::new("rivals", text!("may number at most {MOST_RIVALS}.", "最多只能有 {MOST_RIVALS} 个。")));
    }
    let read_one = |json| {
        let changes = read_settings(lab, json)?;
        match lab.settings.iter().find(|known| known.effect == Effect::Display && changes.contains_key(&known.name)) {
            Some(shown) => Err(Fault::new(
                shown.field(),
                text!("changes only what is shown, so it cannot race.", "只影响显示，不能用于对比。"),
            )),
            None if changes.is_empty() => {
                Err(Fault::new("settings", text!("must name at least one setting.", "至少要有一个参数。")))
            }
            None => Ok(changes),
        }
    };
    listed.iter().enumerate().map(|(index, json)| read_one(json).map_err(|fault| within_rival(index, fault))).collect()
}

fn within_rival(index: usize, fault: Fault) -> Fault {
    let (field, number) =
        (fault.field.strip_prefix("settings").map_or(format!(".{}", fault.field), str::to_owned), index + 1);
    Fault::new(
        format_args!("rivals[{index}]{field}"),
        text!("(rival {number}) ", "（对比项 {number}）").then(&fault.problem),
    )
}

/// The experiment with a rival's settings, from the start that `leader` has.
pub(crate) fn entrant(experiment: &Experiment, leader: &dyn Machine, changes: &Fields) -> Experiment {
    let (lab, mut rival) = (experiment.lab, experiment.clone());
    // A setting that restarts the run could make the seed draw other weights.
    if changes.keys().any(|name| lab.setting(name).is_ok_and(|setting| setting.effect == Effect::Restart)) {
        rival.change_start(crate::fields(lab.about.seeded.iter().map(|part| (*part, leader.part(part).to_json()))));
    }
    rival.change_settings(changes.clone());
    rival
}

/// The rivals of an experiment whose own model, before its first step, is `leader`.
pub(crate) fn line_up(experiment: &Experiment, leader: &dyn Machine) -> Result<Vec<Timeline>> {
    if !experiment.rivals.is_empty() && !experiment.edits.is_empty() {
        let problem = text!(
            "cannot be made in a race, where all run from the same start.",
            "不能用于对比：各项须从同一起点连续运行。"
        );
        return Err(Fault::new("edits", problem));
    }
    let enter = |changes: &Fields| {
        let rival = entrant(experiment, leader, changes);
        let timeline = Timeline::new(&rival)?;
        if rival.data.inputs != experiment.data.inputs || timeline.head.model.chart().title != leader.chart().title {
            let problem = text!(
                "would learn other data or measure another quantity, so the curves could not be compared.",
                "所用的数据或衡量的量与其余各项不同，曲线无法比较。"
            );
            return Err(Fault::new("settings", problem));
        }
        Ok(timeline)
    };
    let rivals = experiment.rivals.iter().enumerate();
    rivals.map(|(index, changes)| enter(changes).map_err(|fault| within_rival(index, fault))).collect()
}

/// As a link has them: `momentum:0.9;method:adam rate:0.01`.
pub(crate) fn show(lab: &Lab, rivals: &[Fields]) -> Result<String> {
    let change = |(name, value): (&String, &Json)| {
        Ok(format!("{name}:{}", lab.setting(name)?.kind.show(value).replace(' ', "")))
    };
    let rival = |changes: &Fields| Ok(changes.iter().map(change).collect::<Result<Vec<_>>>()?.join(" "));
    Ok(rivals.iter().map(rival).collect::<Result<Vec<_>>>()?.join(";"))
}

pub(crate) fn parse(lab: &Lab, typed: &str) -> Result<Json> {
    let change = |typed: &str| {
        let (name, value) = typed.split_once(':').unwrap_or((typed, ""));
        Ok((name.to_owned(), lab.setting(name)?.parse(value)?))
    };
    let rival = |(index, typed): (usize, &str)| {
        let changes: Result<Fields> = typed.split_whitespace().map(change).collect();
        changes.map(Json::from).map_err(|fault| within_rival(index, fault))
    };
    typed.split_terminator(';').enumerate().map(rival).collect()
}
