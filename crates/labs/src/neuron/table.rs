//! The unit's answer to every row: with a gate, its truth table.

use chalknet_core::{
    board::{Key, Moment, View},
    number::abridge,
    scene::{Frame, Ink, Marker, Scene, Shape, Stroke},
    text,
    trace::Symbol,
};

use super::{
    model::{MOST_SINGLE_TERMS, Neuron},
    working::{OUTPUT, value_symbol},
};

const LEAST_PITCH: f64 = 16.0;

pub fn view(model: &Neuron) -> View {
    let table = View { id: "table", title: text!("All rows", "全部样本"), row: 1, height: 1, ..View::default() };
    if !model.settings.has_gate() {
        return table;
    }
    let legend = vec![
        Key::new(Shape::Circle.glyph(), Ink::Green, text!("right", "相符")),
        Key::new("✕", Ink::Orange, text!("wrong", "不符")),
    ];
    let hint = text!("d is the output that the gate wants.", "d 是该逻辑的期望输出。");
    View { title: text!("Truth table", "真值表"), hint, legend, ..table }
}

/// Each column's heading, ink and entry in one row.
fn cells(model: &Neuron, moment: &Moment, row: usize) -> Vec<(String, Ink, String)> {
    let (input, show) = (model.data.inputs.row(row), |value| moment.conventions.show(value));
    let (net, indices) = (model.net_of(input), Vec::from_iter(0..input.len()));
    let cell = |at: Option<&usize>| match at {
        Some(at) => (Symbol::new("x").at(*at).label(), Ink::Text, show(input[*at])),
        None => ("⋯".to_owned(), Ink::Muted, "⋯".to_owned()),
    };
    let mut cells: Vec<_> = abridge(&indices, MOST_SINGLE_TERMS).map(cell).collect();
    cells.push(("net".to_owned(), Ink::Text, show(net)));
    cells.push((value_symbol(model).label(), OUTPUT, show(model.transfer.at(net))));
    if let Some(tally) = model.tallies.get(row) {
        let heading = text!("frequency", "频率").get(moment.language).to_owned();
        cells.push((heading, OUTPUT, show(tally.fired / tally.trials)));
    }
    if model.settings.has_gate() {
        cells.push(("𝑑".to_owned(), Ink::Text, show(model.logic_levels()[usize::from(model.is_wanted(row))])));
    }
    cells
}

pub fn scene(model: &Neuron, moment: &Moment) -> Scene {
    let ([width, height], rows) = (moment.size, model.data.rows());
    let mut scene = Scene::new(Frame::pixels(moment.size));
    // Rows that do not fit are shown a page at a time.
    let page = rows.min(((height / LEAST_PITCH) as usize).max(2) - 1);
    let first = (model.row / page * page).min(rows - page);
    let (pitch, headings) = ((height / (page as f64 + 1.2)).min(54.0), cells(model, moment, first));
    let columns = headings.len() + 1 + usize::from(model.settings.has_gate());
    let across = (width / columns as f64).min(120.0);
    let font = (0.75 * pitch).min(0.34 * across).min(22.0);
    let x = |column: f64| width / 2.0 + across * (column + 0.5 - columns as f64 / 2.0);
    let y = |line: f64| height / 2.0 + pitch * (page as f64 / 2.0 - line);
    let [left, right, divide] =
        [-0.5, columns as f64 - 0.5, headings.iter().position(|cell| cell.0 == "net").unwrap_or(0) as f64 + 0.5].map(x);

    for (column, (heading, ink, _)) in (1..).zip(headings) {
        scene.centred([x(f64::from(column)), y(0.0)], heading, ink, font);
    }
    for row in first..first + page {
        let line = (row - first + 1) as f64;
        if row == model.row && !moment.racing {
            let [top, bottom] = [y(line - 0.5), y(line + 0.5)];
            scene.region([[left, top], [right, top], [right, bottom], [left, bottom]], Ink::Highlight, 0.4);
        }
        scene.centred([x(0.0), y(line)], Symbol::vector("X").at(row).label(), Ink::Muted, font);
        for (column, (_, ink, entry)) in (1..).zip(cells(model, moment, row)) {
            scene.centred([x(f64::from(column)), y(line)], entry, ink, font);
        }
        let verdict = [x(columns as f64 - 1.0), y(line)];
        match model.settings.has_gate().then(|| model.is_right(row)) {
            Some(true) => scene.markers([verdict], Marker::solid(Shape::Circle, Ink::Green, 0.33 * font)),
            Some(false) => scene.centred(verdict, "✕".into(), Ink::Orange, font),
            None => {}
        }
    }
    let rules = [[[left, y(0.5)], [right, y(0.5)]], [[divide, y(-0.4)], [divide, y(page as f64 + 0.5)]]];
    scene.segments(rules, Stroke::new(Ink::Muted, 1.0).faded(0.6));
    scene
}
