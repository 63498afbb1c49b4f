//! Samples and prototypes, each with its class as one number, and the changes that can be made to prototypes.

use chalknet_core::{
    Fault, Json, Result, Text, board::Reaction, matrix::Matrix, number::show, settings::Kind, sheet::Sheet, text,
};

use super::model::Lvq;
use crate::prototypes::input_name;

pub fn all(model: &Lvq) -> Vec<Sheet<'_>> {
    let (data, units) = (&model.data, model.layer.units());
    let Sheet { title, new_row, row_name, .. } = Sheet::data(data);
    let samples = classed(model, "data", title, &data.inputs, &model.classes.of_row, |row, input, label| {
        Reaction::set_row(row, input, &model.classes.target(label))
    });
    let title = text!("Prototypes ({units})", "原型（{units}）");
    let prototypes = classed(model, "weights", title, &model.layer.weights, &model.class_of_unit, |unit, at, label| {
        set_prototype(model, unit, at, label)
    });
    vec![
        Sheet { new_row, row_name, ..samples },
        prototypes.rows_named(|unit| model.symbol(unit)),
        Sheet { columns: 1, title: text!("Number of inputs", "输入个数"), ..Sheet::widths(data, &["weights"]) },
    ]
}

/// One past the last unit is a new one.
pub fn set_prototype(model: &Lvq, unit: usize, at: &[f64], label: f64) -> Reaction {
    let (mut weights, mut labels) = (model.layer.weights.clone(), model.labels());
    weights.set_row(unit, at);
    labels.resize(weights.height(), label);
    labels[unit] = label;
    set_prototypes(&weights, labels)
}

pub fn remove_prototype(model: &Lvq, unit: usize) -> Reaction {
    let (mut weights, mut labels) = (model.layer.weights.clone(), model.labels());
    weights.remove_row(unit);
    labels.remove(unit);
    set_prototypes(&weights, labels)
}

fn set_prototypes(weights: &Matrix, labels: Vec<f64>) -> Reaction {
    Reaction::set_parts([("weights", weights.to_json()), ("classes", Json::from(labels))])
}

fn classed<'a>(
    model: &'a Lvq,
    id: &'static str,
    title: Text,
    rows: &'a Matrix,
    classes: &'a [usize],
    set: impl Fn(usize, &[f64], f64) -> Reaction + 'a,
) -> Sheet<'a> {
    let width = rows.width();
    let read = move |row, column| rows.row(row).get(column).copied().unwrap_or(model.classes.number(classes[row]));
    let name = move |column| if column < width { input_name(&model.data, column) } else { text!("class", "类别") };
    let sheet = Sheet { column_name: Box::new(name), ..Sheet::new(id, title, [rows.height(), width + 1], read) };
    sheet.writing(move |row, column, value| {
        let (mut vector, mut label) = (rows.row(row).to_vec(), model.classes.labels[classes[row]]);
        match vector.get_mut(column) {
            Some(entry) => *entry = value,
            None => label = typed_label(model, id, value)?,
        }
        Ok(set(row, &vector, label))
    })
}

fn typed_label(model: &Lvq, field: &str, number: f64) -> Result<f64> {
    let classes = &model.classes;
    match classes.is_one_of_many {
        true if classes.labels.contains(&(number - 1.0)) => Ok(number - 1.0),
        true => Err(Fault::expected(field, &Kind::Whole(1, classes.count() as u64).accepts(1), &show(number, 6))),
        false => Ok(number),
    }
}
