//! The data as the network sees them: split into training and test rows, turned into features, and scaled.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    random::{Random, Stream},
    text,
};

use super::{features::Feature, settings::Settings};
use crate::{
    held_out::test_rows_after_edit,
    scaling::{DATA_SET, Scale, Scaling, Spread},
};

pub struct Samples {
    /// Indices into the data, each list in the data's order.
    pub training: Vec<usize>,
    pub test: Vec<usize>,
    /// Empty where the network takes the data's own columns.
    pub features: Vec<Feature>,
    pub scale: Option<Rc<Scale>>,
}

impl Samples {
    /// An edit keeps the scale of the `earlier` samples, which the weights have learned, and each row's side.
    pub fn new(data: &Data, settings: &Settings, seed: u64, earlier: Option<(&Self, &Data)>) -> Result<Self> {
        let mut test = match earlier {
            Some((samples, earlier_data)) => test_rows_after_edit(samples.test.iter().copied(), earlier_data, data),
            None => {
                let held_out = (settings.test_share * data.rows() as f64).round() as usize;
                Random::new(seed, Stream::Data).permutation(data.rows())[..held_out.min(data.rows() - 1)].to_vec()
            }
        };
        test.sort_unstable();
        let training: Vec<usize> = (0..data.rows()).filter(|row| test.binary_search(row).is_err()).collect();
        let features = match settings.features[..] {
            _ if data.inputs.width() != 2 => Vec::new(),
            [] => return Err(Fault::new("settings.features", text!("must hold at least one.", "至少要选一个。"))),
            [Feature::First, Feature::Second] => Vec::new(),
            _ => settings.features.clone(),
        };
        let mut samples = Self { training, test, features, scale: None };
        samples.scale = match earlier {
            Some((earlier, _)) => earlier.scale.clone(),
            None => samples.fit_scale(data, settings.scaling).map(Rc::new),
        };
        Ok(samples)
    }

    /// How many inputs the network has.
    pub fn width(&self, data: &Data) -> usize {
        if self.features.is_empty() { data.inputs.width() } else { self.features.len() }
    }

    #[inline]
    pub fn load(&self, row: &[f64], into: &mut [f64]) {
        if self.features.is_empty() {
            into.iter_mut().zip(row).for_each(|(into, input)| *into = *input);
        } else {
            into.iter_mut().zip(&self.features).for_each(|(into, feature)| *into = feature.of(row));
        }
        if let Some(scale) = &self.scale {
            scale.apply(into);
        }
    }

    fn fit_scale(&self, data: &Data, scaling: Scaling) -> Option<Scale> {
        let mut inputs = vec![0.0; self.width(data)];
        let visit = |take: &mut dyn FnMut(&[f64])| {
            for row in &self.training {
                self.load(data.inputs.row(*row), &mut inputs);
                take(&inputs);
            }
        };
        Scale::fit(scaling, self.width(data), visit, |spreads| needs_scaling(spreads, self.training.len()))
    }
}

/// Whether the inputs would saturate the units, or all but fail to move them. A few rows are taken for a calculation
/// by hand, and left alone unless they are far out.
fn needs_scaling(spreads: &[Spread], rows: usize) -> bool {
    let any = |is_awkward: fn(&Spread) -> bool| spreads.iter().any(is_awkward);
    match rows {
        0..2 => false,
        2..DATA_SET => any(|input| input.high.max(-input.low) > 50.0) || !any(|input| input.high - input.low > 0.01),
        _ => any(|input| input.mean.abs() > 2.0 || input.deviation > 3.0) || !any(|input| input.high - input.low > 0.2),
    }
}
