//! The starting weights.

use chalknet_core::{
    Fault, Result,
    matrix::Matrix,
    random::{Random, Stream, round_to},
    start::Start,
    text,
};

use super::{activation::Activation, network::Layer};

const MOST_WEIGHTS: u64 = 1_000_000;

/// What `start` leaves open comes from the earlier layers, or is drawn from ±`range`.
pub fn layers(
    sizes: &[usize],
    activations: &[Activation],
    start: Start,
    (seed, range): (u64, Option<f64>),
    earlier: Option<&[Layer]>,
) -> Result<Vec<Layer>> {
    let count: u64 = sizes.windows(2).map(|pair| (pair[0] as u64 + 1) * pair[1] as u64).sum();
    if count > MOST_WEIGHTS {
        let problem = text!(
            "gives a network of {count} weights, and the most is {MOST_WEIGHTS}. Use smaller layers.",
            "会使网络有 {count} 个权值，而上限是 {MOST_WEIGHTS} 个。请减少节点数。"
        );
        return Err(Fault::new("settings.hidden", problem));
    }
    let (weights, thresholds) = (start.matrices("weights", sizes)?, start.vectors("thresholds", &sizes[1..])?);
    let mut random = Random::new(seed, Stream::Weights);
    let layers = activations.iter().enumerate().map(|(index, &activation)| {
        let (inputs, units) = (sizes[index], sizes[index + 1]);
        let reach = range.unwrap_or_else(|| suitable_range(activation, inputs, units));
        let threshold_reach = range.unwrap_or(reach / 2.0);
        let mut draw = |reach: f64| {
            let decimals = if reach > 0.2 { 2 } else { (2.0 - libm::log10(reach.max(1e-20)).floor()).max(4.0) as i32 };
            round_to(random.between(-reach, reach), decimals)
        };
        let (drawn, drawn_thresholds) = match earlier {
            Some(earlier) => (earlier[index].weight_matrix(), earlier[index].thresholds()),
            None => (
                Matrix::from_fn(units, inputs, |_, _| draw(reach)),
                (0..units).map(|_| draw(threshold_reach)).collect(),
            ),
        };
        Layer::new(
            activation,
            weights.as_ref().map_or(&drawn, |given| &given[index]),
            thresholds.as_ref().map_or(&drawn_thresholds, |given| &given[index]),
        )
    });
    Ok(layers.collect())
}

/// Glorot and Bengio's range, widened for the flatter sigmoids, or He's for ReLU.
fn suitable_range(activation: Activation, inputs: usize, units: usize) -> f64 {
    let usual = (6.0 / (inputs + units) as f64).sqrt();
    match activation {
        Activation::Logistic | Activation::Bipolar => 2.0 * usual,
        Activation::Relu => (6.0 / inputs as f64).sqrt(),
        _ => usual,
    }
}
