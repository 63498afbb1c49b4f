//! The weights of each layer, to be typed.

use chalknet_core::{board::Reaction, edit::Change, settings::Offset, sheet::Sheet, text};

use crate::backprop::{model::Backprop, names::Names, wiring::weight_parts};

pub fn weights(model: &Backprop, index: usize, offset: Offset) -> Sheet<'_> {
    let (layer, names) = (&model.layers[index], Names::of(&model.layers, index));
    // Column 0 is the threshold, which the layer keeps as a bias in its last row.
    let place = move |column: usize| column.checked_sub(1).map_or((layer.inputs, offset.input()), |input| (input, 1.0));
    let read = move |unit, column| place(column).1 * layer.weights.row(place(column).0)[unit];
    let name = names.weights().plain();
    Sheet::new(
        &format!("layer-{index}"),
        names.title().then(&text!(" weights {name}", "权值 {name}")),
        [layer.units, layer.inputs + 1],
        read,
    )
    .rows_named(move |unit| names.weights().at(unit))
    .columns_named(move |column| column.checked_sub(1).map_or(offset.symbol(), |input| names.weight().at(input)))
    .writing(move |unit, column, value| {
        let mut layers = model.wiring.mended(&model.layers);
        layers[index].weights.row_mut(place(column).0)[unit] = place(column).1 * value;
        Ok(Reaction::Edit(Change::State(weight_parts(&layers))))
    })
}
