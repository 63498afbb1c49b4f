//! Patterns and weights, to be typed as coordinates or, in the plane, as angles.

use chalknet_core::{
    Text,
    board::Reaction,
    matrix::{Matrix, degrees, length, polar},
    sheet::Sheet,
    text,
    trace::Symbol,
};

use super::{model::Competitive, working};

pub fn patterns(model: &Competitive) -> Sheet<'_> {
    let Sheet { id, title, new_row, row_name, .. } = Sheet::data(&model.data);
    Sheet {
        new_row,
        row_name,
        ..vectors(&id, title, "x", &model.data.inputs, |row, vector| set_pattern(model, row, vector))
    }
}

pub fn weights(model: &Competitive) -> Sheet<'_> {
    vectors("weights", text!("Weights", "权向量"), "w", model.typed_weights(), |unit, vector| {
        set_weights(model, unit, vector)
    })
    .rows_named(working::weights)
}

/// Targets play no part here, but data that came with them keep them.
pub fn set_pattern(model: &Competitive, row: usize, pattern: &[f64]) -> Reaction {
    Reaction::set_input(&model.data, row, pattern)
}

pub fn set_weights(model: &Competitive, unit: usize, vector: &[f64]) -> Reaction {
    let mut weights = model.typed_weights().clone();
    weights.set_row(unit, vector);
    Reaction::set_part("weights", weights.to_json())
}

fn vectors<'a>(
    id: &str,
    title: Text,
    letter: &'static str,
    rows: &'a Matrix,
    set: impl Fn(usize, &[f64]) -> Reaction + 'a,
) -> Sheet<'a> {
    let width = rows.width();
    let read = move |row, column| rows.row(row).get(column).copied().unwrap_or_else(|| degrees(rows.row(row)));
    let column_name = move |column| match column < width {
        true => Text::neutral(Symbol::new(letter).at(column).label()),
        false => text!("angle °", "角度 °"),
    };
    Sheet {
        column_name: Box::new(column_name),
        ..Sheet::new(id, title, [rows.height(), width + usize::from(width == 2)], read)
    }
    .writing(move |row, column, value| match column < width {
        true => Ok(set(row, rows.with(row, column, value).row(row))),
        false => Ok(set(row, &polar(length(rows.row(row)), value))),
    })
}
