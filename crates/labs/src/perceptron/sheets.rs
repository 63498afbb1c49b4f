//! The weights, to be typed.

use chalknet_core::{settings::Offset, sheet::Sheet, text, trace::Symbol};

use super::{model::Perceptron, views::set_weights};

pub fn weights(model: &Perceptron, offset: Offset) -> Sheet<'_> {
    let (weights, units) = (&model.weights, model.units());
    let convert = move |column, value| if column == 0 { offset.convert(value) } else { value };
    Sheet::new("weights", text!("Weights", "权值"), [units, weights.width()], move |unit, column| {
        convert(column, weights.row(unit)[column])
    })
    .rows_named(move |unit| Symbol::vector("W").among(unit, units))
    .columns_named(move |column| column.checked_sub(1).map_or(offset.symbol(), |input| Symbol::new("w").at(input)))
    .writing(move |unit, column, value| Ok(set_weights(&weights.with(unit, column, convert(column, value)))))
}
