//! The numbers to be typed. The unit does not learn, so a change to it becomes part of the start.

use chalknet_core::{
    Fields, Text, board::Reaction, data::Data, fields, settings::Offset, sheet::Sheet, text, trace::Symbol,
};
use serde_json::json;

use super::{
    model::Neuron,
    parameters::Parameters,
    rows,
    settings::{Function, Timing},
};

fn parts(Parameters { weights, threshold, delays, levels, sigmoid }: &Parameters) -> Fields {
    fields([
        ("weights", json!([weights])),
        ("thresholds", json!([threshold])),
        ("delays", json!(delays)),
        ("levels", json!(levels)),
        ("sigmoid", json!(sigmoid)),
    ])
}

impl Neuron {
    pub fn with_data(&self, data: Data) -> Reaction {
        Reaction::Restart(data, parts(&self.parameters))
    }

    pub fn adjusted(&self, change: impl FnOnce(&mut Parameters)) -> Reaction {
        let mut parameters = self.parameters.clone();
        change(&mut parameters);
        Reaction::Restart(Data::clone(&self.data), parts(&parameters))
    }

    pub fn with_input(&self, row: usize, input: usize, value: f64) -> Reaction {
        let mut values = self.data.inputs.row(row).to_vec();
        values[input] = value;
        Reaction::set_row(row, &values, &[])
    }
}

fn line<'a>(
    id: &str,
    title: Text,
    values: Vec<f64>,
    name: impl Fn(usize) -> Symbol + 'a,
    write: impl Fn(usize, f64) -> Reaction + 'a,
) -> Sheet<'a> {
    let sheet = Sheet::new(id, title, [1, values.len()], move |_, column| values[column]);
    Sheet { row_name: Box::new(|_| Text::default()), restarts: true, ..sheet }
        .columns_named(name)
        .writing(move |_, column, value| Ok(write(column, value)))
}

pub fn all(model: &Neuron, offset: Offset) -> Vec<Sheet<'_>> {
    let (parameters, settings) = (&model.parameters, &model.settings);
    let mut sheets = Vec::new();
    if settings.has_levels() {
        let name = |end: usize| Symbol::new("o").sub(["min", "max"][end]);
        let write = |end: usize, value| model.adjusted(|unit| unit.levels[end] = value);
        sheets.push(line("levels", text!("Output levels", "输出的低值与高值"), parameters.levels.into(), name, write));
    }
    if settings.activation == Function::Sigmoid {
        let name = |at: usize| Symbol::new(["a", "b"][at]);
        let write = |at: usize, value| model.adjusted(|unit| unit.sigmoid[at] = value);
        let title = text!("The sigmoid’s a and b", "S 型函数的 a 和 b");
        sheets.push(line("sigmoid", title, parameters.sigmoid.into(), name, write));
    }
    sheets.extend([inputs(model), weights(model, offset)]);
    if settings.timing == Timing::Delayed {
        let write = |input: usize, value| model.adjusted(|unit| unit.delays[input] = value);
        let title = text!("Delays, in ticks", "突触时延（拍）");
        sheets.push(line("delays", title, parameters.delays.clone(), |input| Symbol::new("τ").at(input), write));
    }
    if settings.timing == Timing::Leaky {
        let write = |_, value| Reaction::set_part("potentials", json!([value]));
        let sheet = line("potential", text!("Potential", "膜电位"), vec![model.potential], |_| Symbol::new("u"), write);
        sheets.push(Sheet { restarts: false, ..sheet });
    }
    sheets.push(width(model));
    sheets
}

fn inputs(model: &Neuron) -> Sheet<'_> {
    let sheet = Sheet::data(&model.data);
    if !model.settings.is_in_time() {
        return sheet;
    }
    let time = |row| Text::neutral(format!("𝑡 = {}", chalknet_core::number::show(row as f64 * model.tick_length(), 6)));
    Sheet { title: text!("Input signals", "输入信号"), row_name: Box::new(time), ..sheet }
}

fn weights(model: &Neuron, offset: Offset) -> Sheet<'_> {
    let name = move |column: usize| column.checked_sub(1).map_or(offset.symbol(), |input| Symbol::new("w").at(input));
    let write = move |column: usize, value| {
        model.adjusted(|unit| match column.checked_sub(1) {
            Some(input) => unit.weights[input] = value,
            None => unit.threshold = offset.convert(value),
        })
    };
    let values = offset.weights(model.parameters.threshold, &model.parameters.weights);
    line("weights", text!("Weights", "权值"), values, name, write)
}

fn width(model: &Neuron) -> Sheet<'_> {
    let resize = |_, inputs| {
        let mut start = parts(&model.parameters);
        rows::resize_start(&mut start, inputs);
        Reaction::Restart(rows::resized(&model.data, inputs, model.settings.has_gate()), start)
    };
    let name = |_| text!("inputs", "输入个数");
    Sheet::counts("widths", text!("Number of inputs", "输入个数"), vec![model.arriving.len()], name, resize)
}
