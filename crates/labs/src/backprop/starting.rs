//! The starting weights.

use chalknet_core::{
    Fault, Result,
    matrix::Matrix,
    random::{Random, Stream, round_to},
    start::Start,
    text,
};

use super::settings::Activation;

use super::network::Layer;

const MOST_WEIGHTS: u64 = 1_000_000;

/// What `start` leaves open comes from the earlier model, or is drawn from Glorot and Bengio's range.
pub fn layers(
    sizes: &[usize],
    transfers: &[Activation],
    start: Start,
    seed: u64,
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
    let layers = transfers.iter().enumerate().map(|(index, &transfer)| {
        let (inputs, units) = (sizes[index], sizes[index + 1]);
        let gain = if matches!(transfer, Activation::Logistic | Activation::Bipolar) { 2.0 } else { 1.0 };
        let reach = gain * (6.0 / (inputs + units) as f64).sqrt();
        let mut draw = |reach: f64| round_to(random.between(-reach, reach), if reach > 0.2 { 2 } else { 4 });
        let (drawn, drawn_thresholds) = match earlier {
            Some(earlier) => (earlier[index].weight_matrix(), earlier[index].thresholds()),
            None => {
                (Matrix::from_fn(units, inputs, |_, _| draw(reach)), (0..units).map(|_| draw(reach / 2.0)).collect())
            }
        };
        Layer::new(
            transfer,
            weights.as_ref().map_or(&drawn, |given| &given[index]),
            thresholds.as_ref().map_or(&drawn_thresholds, |given| &given[index]),
        )
    });
    Ok(layers.collect())
}
