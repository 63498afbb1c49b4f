//! A copy of the network for a picture to experiment on.

use std::rc::Rc;

use chalknet_core::{data::Data, study::key_of};

use crate::backprop::{
    classes::Classes,
    evaluation::Evaluator,
    model::Backprop,
    network::{self, Layer},
    samples::Samples,
    survey::Survey,
};

/// Pictures that measure the error many times are offered only if once takes at most this many nanoseconds.
const MOST_SURVEY_WORK: usize = 400_000;

pub struct Specimen {
    pub layers: Vec<Layer>,
    pub data: Rc<Data>,
    pub samples: Rc<Samples>,
    pub classes: Classes,
    survey: Survey,
}

impl Specimen {
    pub fn of(Backprop { layers, data, samples, classes, survey, .. }: &Backprop) -> Self {
        let (layers, survey) = (layers.clone(), survey.clone());
        Self { layers, data: data.clone(), samples: samples.clone(), classes: *classes, survey }
    }

    pub fn survey(&mut self) -> &Survey {
        self.survey.begin();
        while !self.survey.go_on(&self.layers, &self.data, &self.samples, &self.classes) {}
        &self.survey
    }

    pub fn survey_work(&self) -> usize {
        survey_work(&self.layers, &self.data)
    }

    pub fn outputs(&self, inputs: &[f64]) -> Vec<f64> {
        Evaluator { layers: &self.layers, samples: &self.samples, width: self.data.inputs.width() }.outputs(inputs)
    }
}

pub fn survey_work(layers: &[Layer], data: &Data) -> usize {
    100 + data.rows().saturating_mul(10 + network::forward_work(layers))
}

pub fn is_quick_to_survey(model: &Backprop) -> bool {
    survey_work(&model.layers, &model.data) <= MOST_SURVEY_WORK
}

/// Changes whenever the function that the layers compute does.
pub fn fingerprint(layers: &[Layer]) -> u64 {
    let numbers = layers
        .iter()
        .flat_map(|layer| layer.weights.pairs().iter().flat_map(|pair| pair.to_array()).chain([layer.flattening]));
    key_of(numbers)
}
