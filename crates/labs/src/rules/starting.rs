//! What a run needs before its first step: data that suit the rule, and starting weights.

use chalknet_core::{
    Fault, Fields, Json, Result,
    data::{Data, require_each},
    matrix::Matrix,
    random::{Random, Stream, round_to},
    start::Start,
    text,
};

use super::settings::{MOST_INPUTS, MOST_UNITS, Rule, Settings};

const MOST_ROWS: usize = 20_000;
/// Rows × inputs × units, which is the work of one batch or one measurement of E.
const MOST_WORK: usize = 500_000;

pub fn check(settings: &Settings, data: &Data) -> Result<()> {
    data.require_inputs()?;
    let (rows, inputs, units) = (data.rows(), data.inputs.width(), settings.units_for(data));
    if rows > MOST_ROWS || inputs > MOST_INPUTS || units > MOST_UNITS || rows * inputs * units > MOST_WORK {
        let problem = text!(
            "may have at most {MOST_ROWS} rows, {MOST_INPUTS} inputs and {MOST_UNITS} units, with a product of at most {MOST_WORK}, not {rows} × {inputs} × {units}.",
            "最多只能有 {MOST_ROWS} 行、{MOST_INPUTS} 个输入和 {MOST_UNITS} 个节点，且三者之积不超过 {MOST_WORK}，而不是 {rows} × {inputs} × {units}。"
        );
        return Err(Fault::new("data", problem));
    }
    if settings.rule.has_teacher() && data.targets.width() == 0 {
        let problem = text!(
            "must give a target for each row, because this rule learns from a teacher. “Add targets”, under the picture, makes room for them.",
            "应为每一行给出期望输出，因为这是有导师的学习规则。可先点击图下方的“添加期望输出”。"
        );
        return Err(Fault::new("data.targets", problem));
    }
    if settings.rule == Rule::Perceptron {
        let states = settings.states;
        require_each(&data.targets, "data.targets", &states.accepts(), |target| states.holds(target))?;
    }
    Ok(())
}

/// The start may give the first units only, so that rules with layers of different sizes can share it.
pub fn weights(settings: &Settings, data: &Data, start: Start, seed: u64, earlier: Option<&Matrix>) -> Result<Matrix> {
    let (units, inputs) = (settings.units_for(data), data.inputs.width());
    let count = |part| start.length(part).map_or(units, |count| count.clamp(1, units));
    let given = start.matrix("weights", count("weights"), inputs)?.unwrap_or_default();
    let thresholds = start.vector("thresholds", count("thresholds"))?.unwrap_or_default();
    if !settings.has_threshold() && thresholds.iter().any(|threshold| *threshold != 0.0) {
        let problem = text!(
            "needs the setting threshold to be learned, and a rule other than winner-take-all and outstar.",
            "要求参数 threshold 为 learned，且所用规则不是胜者为王或外星规则。"
        );
        return Err(Fault::new("start.thresholds", problem));
    }
    let mut random = Random::new(seed, Stream::Weights);
    Ok(Matrix::from_fn(units, inputs + 1, |unit, column| {
        let drawn = round_to(random.between(-1.0, 1.0), 2);
        let given = match column {
            0 if !settings.has_threshold() => Some(0.0),
            0 => thresholds.get(unit).copied(),
            _ => (unit < given.height()).then(|| given.row(unit)[column - 1]),
        };
        given.or(earlier.map(|earlier| earlier.row(unit)[column])).unwrap_or(drawn)
    }))
}

pub fn extended(settings: &Settings, inputs: &Matrix) -> Matrix {
    let constant = if settings.has_threshold() { -1.0 } else { 0.0 };
    Matrix::from_fn(inputs.height(), inputs.width() + 1, |row, column| {
        column.checked_sub(1).map_or(constant, |input| inputs.row(row)[input])
    })
}

/// Keeps as much of the start as the new layer has room for. Targets that are not unit states stay as they are.
pub fn recode(from: &Settings, to: &Settings, data: &mut Data, start: &mut Fields) {
    if data.targets.values().iter().all(|target| from.states.holds(*target)) {
        from.states.recode(to.states, data.targets.values_mut());
    }
    if !to.has_threshold() {
        start.remove("thresholds");
    }
    start.values_mut().filter_map(Json::as_array_mut).for_each(|part| part.truncate(to.units_for(data)));
}
