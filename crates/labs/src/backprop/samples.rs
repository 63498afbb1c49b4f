//! The data as the network sees them: split into training and test rows, and scaled.

use std::rc::Rc;

use chalknet_core::{
    Result, Text,
    data::{Data, require_each},
    number::show,
    random::{Random, Stream},
    settings::Choice,
    text,
};

use super::settings::Activation;

use super::settings::{Scaling, Settings};

pub struct Samples {
    /// Indices into the data, each list in the data's order.
    pub training: Vec<usize>,
    pub test: Vec<usize>,
    pub scale: Option<Rc<Scale>>,
}

/// x̂ = (x − centre) / spread for each input, fitted on the training rows alone.
pub struct Scale {
    pub centres: Vec<f64>,
    pub spreads: Vec<f64>,
}

impl Samples {
    /// An edit keeps the scale of the `earlier` samples, which the weights have learned, and each row's side.
    pub fn new(data: &Data, settings: &Settings, seed: u64, earlier: Option<(&Self, &Data)>) -> Self {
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
        let scale = match earlier {
            Some((samples, _)) => samples.scale.clone(),
            None => Scale::fit(data, &training, settings.scaling).map(Rc::new),
        };
        Self { training, test, scale }
    }

    /// Where the test rows are after one edit, which may have removed a row.
    fn test_rows_in(&self, data: &Data, earlier: &Data) -> Vec<usize> {
        let differs = |row: usize| row == data.rows() || data.inputs.row(row) != earlier.inputs.row(row);
        let removed =
            (0..earlier.rows()).find(|row| data.rows() < earlier.rows() && differs(*row)).unwrap_or(usize::MAX);
        self.test.iter().filter(|row| **row != removed).map(|row| row - usize::from(*row > removed)).collect()
    }

    #[inline]
    pub fn load(&self, input: &[f64], into: &mut [f64]) {
        match &self.scale {
            None => into.iter_mut().zip(input).for_each(|(into, input)| *into = *input),
            Some(scale) => {
                (0..input.len()).for_each(|at| into[at] = (input[at] - scale.centres[at]) / scale.spreads[at])
            }
        }
    }
}

impl Scale {
    fn fit(data: &Data, rows: &[usize], scaling: Scaling) -> Option<Self> {
        let fit_column = |column: usize| {
            let values = || rows.iter().map(|row| data.inputs.row(*row)[column]);
            let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
            let mean = values().sum::<f64>() / rows.len() as f64;
            let deviation = (values().map(|value| (value - mean).powi(2)).sum::<f64>() / rows.len() as f64).sqrt();
            match scaling {
                _ if high - low < 1e-100 => (low, 1.0),
                Scaling::Standard => (mean, deviation),
                _ => ((low + high) / 2.0, (high - low) / 2.0),
            }
        };
        (scaling != Scaling::None)
            .then(|| (0..data.inputs.width()).map(fit_column).unzip())
            .map(|(centres, spreads)| Self { centres, spreads })
    }
}

/// The output units' function: as set, or else the hidden units' own, widened if it cannot reach every target.
pub fn output_transfer(settings: &Settings, data: &Data) -> Activation {
    let suits = |transfer: &Activation| data.targets.values().iter().all(|target| reaches(*transfer, *target));
    let own_or_wider = || [settings.activation, Activation::Tanh].into_iter().find(suits);
    settings.output_activation.or_else(own_or_wider).unwrap_or(Activation::Linear)
}

pub fn require_reachable(transfer: Activation, data: &Data) -> Result<()> {
    let ([low, high], Text { en, zh }) = (transfer.bounds().map(|bound| show(bound, 0)), transfer.label());
    let accepts = text!(
        "from {low} to {high}, all that {en} output units can give (linear ones reach any value)",
        " {low} 到 {high} 之间的数（{zh} 输出节点只能取到这个范围，线性输出节点则不受限制）"
    );
    require_each(&data.targets, "data.targets", &accepts, |target| reaches(transfer, target))
}

fn reaches(transfer: Activation, target: f64) -> bool {
    let [low, high] = transfer.bounds();
    (low..=high).contains(&target)
}
