//! Patterns, both sets of weights and the size of the grid, to be typed.

use chalknet_core::{
    Json, Text, board::Reaction, data::Data, fields, matrix::Matrix, names::Names, sheet::Sheet, text, trace::Symbol,
};

use super::{model::Art, working};
use crate::pixels::stretched;

pub fn all(model: &Art) -> Vec<Sheet<'_>> {
    let (up, down) = (&model.layers.bottom_up, &model.layers.top_down);
    let bottom_up = weights("bottomUp", text!("Bottom-up weights B", "内星权向量 B"), "b", up)
        .rows_named(working::bottom_up)
        .writing(|row, column, value| {
            Ok(Reaction::set_parts([("bottomUp", up.with(row, column, value).to_json()), ("topDown", down.to_json())]))
        });
    let top_down = weights("topDown", text!("Top-down templates T", "外星权向量 T"), "t", down)
        .rows_named(working::top_down)
        .writing(|row, column, value| Ok(set_template(model, row, down.with(row, column, value).row(row))));
    let names = |side| if side == 0 { text!("rows", "行数") } else { text!("columns", "列数") };
    let resize = |side, cells| resize(model, side, cells);
    let grid = Sheet::counts("grid", text!("Grid size", "网格大小"), model.grid().to_vec(), names, resize);
    vec![Sheet::data(&model.data), bottom_up, top_down, grid]
}

fn weights<'a>(id: &str, title: Text, letter: &'static str, matrix: &'a Matrix) -> Sheet<'a> {
    Sheet::new(id, title, [matrix.height(), matrix.width()], |row, column| matrix.row(row)[column])
        .columns_named(move |column| Symbol::new(letter).at(column))
}

/// The bottom-up weights follow, as if the template had been learned.
fn set_template(model: &Art, category: usize, template: &[f64]) -> Reaction {
    let mut layers = model.layers.clone();
    layers.learn(category, template, &model.settings);
    Reaction::set_parts([("bottomUp", layers.bottom_up.to_json()), ("topDown", layers.top_down.to_json())])
}

/// Targets play no part here, but data that came with them keep them.
pub fn set_pattern(model: &Art, row: usize, pattern: &[f64]) -> Reaction {
    Reaction::set_input(&model.data, row, pattern)
}

fn resize(model: &Art, side: usize, cells: usize) -> Reaction {
    let mut grid = model.grid();
    grid[side] = cells;
    let data = Data {
        inputs: stretched(model.patterns(), model.grid(), grid),
        targets: model.data.targets.clone(),
        grid: Some(grid),
        names: Names { inputs: Vec::new(), ..model.data.names.clone() },
    };
    Reaction::Restart(data, fields(["bottomUp", "topDown", "plainWeights"].map(|part| (part, Json::Null))))
}
