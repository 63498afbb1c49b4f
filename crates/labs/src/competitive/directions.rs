//! Vectors of length 1.

use chalknet_core::{
    Fault, Result,
    matrix::{Matrix, length},
    text,
};

pub fn normalised(vectors: &Matrix, field: &str) -> Result<Matrix> {
    let lengths: Vec<f64> = vectors.rows().map(length).collect();
    if let Some(row) = lengths.iter().position(|length| *length == 0.0) {
        let place = row + 1;
        let problem = text!(
            "(row {place}) is the zero vector, which has no direction and cannot be normalised. Change it or remove it.",
            "第 {place} 行是零向量，没有方向，无法归一化。请修改或删除它。"
        );
        return Err(Fault::new(format_args!("{field}[{row}]"), problem));
    }
    Ok(Matrix::from_fn(vectors.height(), vectors.width(), |row, column| vectors.row(row)[column] / lengths[row]))
}
