//! The weights, to be typed.

use chalknet_core::{settings::Offset, sheet::Sheet, text, trace::Symbol};

use super::{layers::Layer, model::Perceptron};

pub fn weights(model: &Perceptron, layer: Layer, offset: Offset) -> Sheet<'_> {
    let (weights, units) = (model.layer(layer), model.layer(layer).height());
    let (id, title, [vector, entry]) = match layer {
        Layer::Hidden => ("hidden", text!("Hidden weights", "隐层权值"), ["V", "v"]),
        Layer::Output => ("weights", text!("Weights", "权值"), ["W", "w"]),
    };
    let convert = move |column, value| if column == 0 { offset.convert(value) } else { value };
    Sheet::new(id, title, [units, weights.width()], move |unit, column| convert(column, weights.row(unit)[column]))
        .rows_named(move |unit| Symbol::vector(vector).among(unit, units))
        .columns_named(move |column| {
            column.checked_sub(1).map_or(offset.symbol(), |input| Symbol::new(entry).at(input))
        })
        .writing(move |unit, column, value| Ok(layer.set(&weights.with(unit, column, convert(column, value)))))
}
