//! Changing samples and entries of the table, by typing or in a picture.

use chalknet_core::{
    board::{Gesture, Reaction},
    settings::Conventions,
    sheet::Sheet,
    text,
    trace::Symbol,
};

use super::model::Counterprop;
use crate::{
    plane,
    prototypes::scatter::{self, UNIT},
};

pub fn sheets(model: &Counterprop) -> Vec<Sheet<'_>> {
    let (weights, outstars) = (&model.layer.weights, &model.outstars);
    let (inputs, outputs) = (weights.width(), outstars.width());
    let locate = move |column: usize| match column.checked_sub(inputs) {
        None => ("weights", weights, column),
        Some(output) => ("outstars", outstars, output),
    };
    let read = move |unit, column| locate(column).1.row(unit)[locate(column).2];
    let table = Sheet::new("table", text!("Look-up table", "查找表"), [weights.height(), inputs + outputs], read)
        .columns_named(move |column| {
            let (_, side, index) = locate(column);
            Symbol::new(if column < inputs { "v" } else { "w" }).among(index, side.width())
        })
        .writing(move |unit, column, value| {
            let (part, side, index) = locate(column);
            Ok(Reaction::set_part(part, side.with(unit, index, value).to_json()))
        });
    vec![Sheet::data(&model.data), table, Sheet::widths(&model.data, &["weights", "outstars"])]
}

/// In the staircase, where height is the output, or in the map. A new row takes the targets that the picture
/// does not give from the row that is nearest in it.
pub fn react(model: &Counterprop, gesture: &Gesture, conventions: &Conventions) -> Option<Reaction> {
    let (data, output, width) = (&model.data, model.output_drawn(conventions), model.layer.width());
    let at = gesture.frame.snap(gesture.at);
    if let Some(held) = plane::dragged_part(gesture).filter(|held| held.kind == UNIT) {
        let mut weights = model.layer.weights.clone();
        weights.set_row(held.index, &at[..width]);
        let outstars = (width == 1).then(|| ("outstars", model.outstars.with(held.index, output, at[1]).to_json()));
        return Some(Reaction::set_parts([("weights", weights.to_json())].into_iter().chain(outstars)));
    }
    let point = |row| match data.inputs.row(row) {
        [input] => [*input, data.targets.row(row)[output]],
        inputs => plane::point(inputs),
    };
    let place = |row| {
        let like = if row < data.rows() { row } else { scatter::row_near(gesture, data.rows(), point) };
        let mut targets = data.targets.row(like).to_vec();
        if width == 1 {
            targets[output] = at[1];
        }
        Some(Reaction::set_row(row, &at[..width], &targets))
    };
    plane::apply_tool(gesture, data.rows(), || at[..width].to_vec(), place)
}
