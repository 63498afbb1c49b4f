//! The buttons that damage, clear or store the state.

use chalknet_core::{
    board::{Button, Reaction},
    data::Data,
    fields,
    matrix::Matrix,
    model::Model,
    text,
};

use super::model::{Hopfield, with_noise};

pub fn buttons(model: &Hopfield) -> Vec<Button> {
    let for_pictures = [
        Button::new("noise", text!("Add noise", "加噪声")),
        Button::new("cover", text!("Cover half", "遮住一半")),
        Button::new("clear", text!("Clear", "清空")),
    ];
    let hebb = (model.weights.is_typed() && model.data.rows() > 0)
        .then(|| Button::new("hebb", text!("Back to Hebb weights", "恢复 Hebb 权值")));
    let store = if model.weights.is_typed() {
        text!("Store, replacing the typed W", "存储（替换手动输入的 W）")
    } else {
        text!("Store", "存储")
    };
    let always = [Button::new("invert", text!("Invert", "反相")), Button::new("store", store)];
    for_pictures.into_iter().filter(|_| !model.is_diagram()).chain(always).chain(hebb).collect()
}

/// In the middle of a recall, this disturbs it. Once the run has stopped, it is the cue for a new one.
pub fn set_state(model: &Hopfield, state: Vec<f64>) -> Reaction {
    if model.ending.is_none() {
        return Reaction::set_part("state", state.into());
    }
    let weights = model.weights.is_typed().then(|| model.weights.matrix());
    restart((*model.data).clone(), state, weights, &model.thresholds)
}

/// Without `weights`, they come from the stored patterns.
pub fn restart(data: Data, state: Vec<f64>, weights: Option<Matrix>, thresholds: &[f64]) -> Reaction {
    let thresholds = thresholds.iter().any(|threshold| *threshold != 0.0).then_some(thresholds);
    let start = [
        ("state", state.into()),
        ("weights", weights.map(|weights| weights.to_json()).into()),
        ("thresholds", thresholds.into()),
    ];
    Reaction::Restart(data, fields(start))
}

pub fn obey(model: &Hopfield, command: &str) -> Option<Reaction> {
    let (mut state, low, [rows, columns]) = (model.state.values().to_vec(), model.settings.states.low(), model.grid());
    let no_targets = vec![0.0; model.data.targets.width()];
    match command {
        "noise" => {
            // Other noise for each state and sweep, and yet the same on every machine.
            let seed = state.iter().fold(model.seed + model.clock().epochs, |seed, value| {
                seed.wrapping_mul(31).wrapping_add(u64::from(*value == 1.0))
            });
            state = with_noise(state, &model.settings, seed);
        }
        "cover" => state[if rows > 1 { rows / 2 * columns } else { columns / 2 }..].fill(low),
        "clear" => state.fill(low),
        "invert" => state.iter_mut().for_each(|value| *value = model.settings.states.flipped(*value)),
        "store" if !model.weights.is_typed() => return Some(Reaction::set_row(model.data.rows(), &state, &no_targets)),
        "store" | "hebb" => {
            let mut data = (*model.data).clone();
            if command == "store" {
                data.set_row(data.rows(), &state, &no_targets).ok()?;
            }
            return Some(restart(data, state, None, &model.thresholds));
        }
        _ => return None,
    }
    Some(set_state(model, state))
}
