//! A model's numbers, going in as `start` and coming out of `state()` in the same layout.

use crate::{Fields, Json, Result, matrix::Matrix, read};

/// Starting values. Each part is optional, and a model draws the missing ones from the seed.
#[derive(Clone, Copy)]
pub struct Start<'a>(pub &'a Fields);

impl Start<'_> {
    /// The length of a part, where the model takes its size from it.
    pub fn length(&self, part: &str) -> Option<usize> {
        Some(read::given(self.0, part)?.as_array()?.len())
    }

    pub fn vector(&self, part: &str, length: usize) -> Result<Option<Vec<f64>>> {
        read::given(self.0, part).map(|json| vector(json, &format!("start.{part}"), length)).transpose()
    }

    pub fn matrix(&self, part: &str, height: usize, width: usize) -> Result<Option<Matrix>> {
        read::given(self.0, part).map(|json| matrix(json, &format!("start.{part}"), height, width)).transpose()
    }

    /// One vector per layer.
    pub fn vectors(&self, part: &str, lengths: &[usize]) -> Result<Option<Vec<Vec<f64>>>> {
        self.layers(part, lengths.len(), |json, field, layer| vector(json, field, lengths[layer]))
    }

    /// One matrix per layer, for layers of the given `sizes`, the input first.
    pub fn matrices(&self, part: &str, sizes: &[usize]) -> Result<Option<Vec<Matrix>>> {
        self.layers(part, sizes.len() - 1, |json, field, layer| matrix(json, field, sizes[layer + 1], sizes[layer]))
    }

    fn layers<T>(
        &self,
        part: &str,
        count: usize,
        each: impl Fn(&Json, &str, usize) -> Result<T>,
    ) -> Result<Option<Vec<T>>> {
        let Some(json) = read::given(self.0, part) else { return Ok(None) };
        let field = format!("start.{part}");
        let layers = read::list(json, &field)?;
        read::sized(layers, &field, count)?;
        layers.iter().enumerate().map(|(at, layer)| each(layer, &format!("{field}[{at}]"), at).map(Some)).collect()
    }
}

fn vector(json: &Json, field: &str, length: usize) -> Result<Vec<f64>> {
    let vector = read::vector(json, field)?;
    read::sized(&vector, field, length)?;
    Ok(vector)
}

fn matrix(json: &Json, field: &str, height: usize, width: usize) -> Result<Matrix> {
    read::sized(read::list(json, field)?, field, height)?;
    read::matrix(json, field, Some(width))
}

/// One part of a model's state.
#[derive(Clone, Debug, PartialEq)]
pub enum Numbers {
    /// A part that this model does not have at the moment.
    Absent,
    One(f64),
    Vector(Vec<f64>),
    Matrix(Matrix),
    Layers(Vec<Numbers>),
}

impl Numbers {
    pub fn to_json(&self) -> Json {
        match self {
            Self::Absent => Json::Null,
            Self::One(value) => Json::from(*value),
            Self::Vector(values) => Json::from(values.as_slice()),
            Self::Matrix(matrix) => matrix.to_json(),
            Self::Layers(layers) => layers.iter().map(Self::to_json).collect(),
        }
    }
}
