//! The data as the network sees them: split into training and test rows, turned into features, and scaled.

use std::rc::Rc;

use chalknet_core::{
    Fault, Result,
    data::Data,
    random::{Random, Stream},
    text,
};

use super::{
    activation::DATA_SET,
    features::Feature,
    settings::{Scaling, Settings},
};

pub struct Samples {
    /// Indices into the data, each list in the data's order.
    pub training: Vec<usize>,
    pub test: Vec<usize>,
    /// Empty where the network takes the data's own columns.
    pub features: Vec<Feature>,
    pub scale: Option<Rc<Scale>>,
}

/// x̂ = (x − centre) / spread for each input, fitted on the training rows alone.
pub struct Scale {
    pub centres: Vec<f64>,
    pub spreads: Vec<f64>,
}

/// One input over the training rows.
struct Spread {
    low: f64,
    high: f64,
    mean: f64,
    deviation: f64,
}

impl Samples {
    /// An edit keeps the scale of the `earlier` samples, which the weights have learned, and each row's side.
    pub fn new(data: &Data, settings: &Settings, seed: u64, earlier: Option<(&Self, &Data)>) -> Result<Self> {
        let mut test = match earlier {
            Some((samples, earlier_data)) => samples.test_rows_in(data, earlier_data),
            None => {
                let held_out = (settings.test_share * data.rows() as f64).round() as usize;
                Random::new(seed, Stream::Data).permutation(data.rows())[..held_out].to_vec()
            }
        };
        test.truncate(data.rows() - 1);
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

    /// Where the test rows are after one edit, which may have removed a row.
    fn test_rows_in(&self, data: &Data, earlier: &Data) -> Vec<usize> {
        let differs = |row: usize| row == data.rows() || data.inputs.row(row) != earlier.inputs.row(row);
        let removed =
            (0..earlier.rows()).find(|row| data.rows() < earlier.rows() && differs(*row)).unwrap_or(usize::MAX);
        self.test.iter().filter(|row| **row != removed).map(|row| row - usize::from(*row > removed)).collect()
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
            let terms = scale.centres.iter().zip(&scale.spreads);
            into.iter_mut().zip(terms).for_each(|(input, (centre, spread))| *input = (*input - centre) / spread);
        }
    }

    fn spreads(&self, data: &Data) -> Vec<Spread> {
        let (count, mut inputs) = (self.training.len() as f64, vec![0.0; self.width(data)]);
        let blank = |_| Spread { low: f64::MAX, high: f64::MIN, mean: 0.0, deviation: 0.0 };
        let mut spreads: Vec<Spread> = (0..inputs.len()).map(blank).collect();
        let mut gather = |spreads: &mut [Spread], add: fn(&mut Spread, f64)| {
            for row in &self.training {
                self.load(data.inputs.row(*row), &mut inputs);
                spreads.iter_mut().zip(&inputs).for_each(|(spread, input)| add(spread, *input));
            }
        };
        gather(&mut spreads, |spread, input| {
            (spread.low, spread.high, spread.mean) =
                (spread.low.min(input), spread.high.max(input), spread.mean + input)
        });
        spreads.iter_mut().for_each(|spread| spread.mean /= count);
        gather(&mut spreads, |spread, input| spread.deviation += (input - spread.mean).powi(2));
        spreads.iter_mut().for_each(|spread| spread.deviation = (spread.deviation / count).sqrt());
        spreads
    }

    fn fit_scale(&self, data: &Data, scaling: Scaling) -> Option<Scale> {
        let spreads = (scaling != Scaling::None).then(|| self.spreads(data))?;
        if scaling == Scaling::Auto && !needs_scaling(&spreads, self.training.len()) {
            return None;
        }
        let fit = |&Spread { low, high, mean, deviation }| match scaling {
            _ if high - low < 1e-100 => (low, 1.0),
            Scaling::Range => ((low + high) / 2.0, (high - low) / 2.0),
            _ => (mean, deviation),
        };
        let (centres, spreads) = spreads.iter().map(fit).unzip();
        Some(Scale { centres, spreads })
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
