//! Single links: those that are cut, the two that the error surface is drawn over, and which ones may learn.

use chalknet_core::{
    Fault, Fields, Result, fields,
    kernel::Pair,
    matrix::Matrix,
    start::{Numbers, Start},
    text,
};

use super::{
    network::{Layer, Weights},
    settings::{Learning, Settings},
};

/// One weight. `input` is a row of the layer's weights, so the last is the constant input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub layer: usize,
    pub unit: usize,
    pub input: usize,
}

impl Link {
    /// Every link, in the order that they are numbered: by layer and unit, each unit's threshold first.
    pub fn all(layers: &[Layer]) -> impl Iterator<Item = Self> {
        layers.iter().enumerate().flat_map(|(layer, &Layer { inputs, units, .. })| {
            (0..units).flat_map(move |unit| {
                [inputs].into_iter().chain(0..inputs).map(move |input| Self { layer, unit, input })
            })
        })
    }

    pub fn is_constant(self, layers: &[Layer]) -> bool {
        self.input == layers[self.layer].inputs
    }

    #[inline]
    pub fn weight(self, layers: &[Layer]) -> f64 {
        layers[self.layer].weights.row(self.input)[self.unit]
    }

    pub fn set(self, layers: &mut [Layer], weight: f64) {
        layers[self.layer].weights.row_mut(self.input)[self.unit] = weight;
    }
}

pub struct Wiring {
    /// In order, each with the weight that it gets back when it is mended. Until then its weight is 0.
    pub cuts: Vec<(Link, f64)>,
    pub pair: [Link; 2],
    /// For each layer that has weights which may not learn: 0 for those, and 1 for the others.
    pub masks: Vec<Option<Weights>>,
}

impl Wiring {
    /// Makes the cuts in `layers`.
    pub fn new(layers: &mut [Layer], settings: &Settings, start: Start, earlier: Option<&Self>) -> Result<Self> {
        let mut links = match start.matrix("cuts", start.length("cuts").unwrap_or(0), 3)? {
            Some(cuts) => cuts.rows().enumerate().map(|(at, cut)| read_cut(layers, at, cut)).collect::<Result<_>>()?,
            None => earlier.map_or(Vec::new(), |earlier| earlier.cuts.iter().map(|(link, _)| *link).collect()),
        };
        links.sort_unstable();
        links.dedup();
        let cuts: Vec<_> = links.iter().map(|link| (*link, link.weight(layers))).collect();
        links.iter().for_each(|link| link.set(layers, 0.0));

        let pair = choose_pair(layers, &settings.surface);
        let mask = |(index, layer): (usize, &Layer)| {
            let is_here = |link: &&Link| link.layer == index;
            let all_learn = settings.learning == Learning::All;
            if all_learn && !links.iter().any(|link| is_here(&link)) {
                return None;
            }
            let mut mask = layer.blank_weights();
            mask.pairs_mut().fill(Pair::splat(f64::from(all_learn)));
            for (chosen, learns) in [(&pair[..], 1.0), (&links[..], 0.0)] {
                chosen.iter().filter(is_here).for_each(|link| mask.row_mut(link.input)[link.unit] = learns);
            }
            Some(mask)
        };
        Ok(Self { cuts, pair, masks: layers.iter().enumerate().map(mask).collect() })
    }

    pub fn is_cut(&self, link: Link) -> bool {
        self.cuts.binary_search_by_key(&link, |(cut, _)| *cut).is_ok()
    }

    /// The layers with every cut link mended.
    pub fn mended(&self, layers: &[Layer]) -> Vec<Layer> {
        let mut layers = layers.to_vec();
        self.cuts.iter().for_each(|(link, weight)| link.set(&mut layers, *weight));
        layers
    }

    pub fn part(&self, layers: &[Layer], name: &str) -> Numbers {
        match name {
            "cuts" if self.cuts.is_empty() => Numbers::Absent,
            "cuts" => cuts_part(&self.cuts.iter().map(|(link, _)| *link).collect::<Vec<_>>()),
            _ => layers_part(&self.mended(layers), name),
        }
    }
}

pub fn cuts_part(links: &[Link]) -> Numbers {
    let entry = |at: usize, column: usize| [links[at].layer, links[at].unit, links[at].input][column] as f64;
    Numbers::Matrix(Matrix::from_fn(links.len(), 3, entry))
}

fn layers_part(layers: &[Layer], name: &str) -> Numbers {
    let of_layer = |layer: &Layer| {
        if name == "weights" { Numbers::Matrix(layer.weight_matrix()) } else { Numbers::Vector(layer.thresholds()) }
    };
    Numbers::Layers(layers.iter().map(of_layer).collect())
}

/// The parts of a start that give these layers.
pub fn weight_parts(layers: &[Layer]) -> Fields {
    fields(["weights", "thresholds"].map(|name| (name, layers_part(layers, name).to_json())))
}

fn read_cut(layers: &[Layer], at: usize, cut: &[f64]) -> Result<Link> {
    let [layer, unit, input] = [0, 1, 2].map(|column| cut[column] as usize);
    let is_whole = cut.iter().all(|index| *index >= 0.0 && index.fract() == 0.0);
    if is_whole && layers.get(layer).is_some_and(|layer| unit < layer.units && input < layer.inputs) {
        return Ok(Link { layer, unit, input });
    }
    let problem = text!(
        "must be [layer, unit, input] for a link of this network, each counted from 0.",
        "应为本网络中某条连接的 [层, 节点, 输入]，均从 0 开始编号。"
    );
    Err(Fault::new(format_args!("start.cuts[{at}]"), problem))
}

/// The links that are asked for and exist, made up to two with a weight of the first layer and one of the last.
fn choose_pair(layers: &[Layer], wanted: &[usize]) -> [Link; 2] {
    let usual = [(0, 0), (layers.len() - 1, 0), (0, 1)].map(|(layer, input)| Link { layer, unit: 0, input });
    let mut links = wanted.iter().filter_map(|number| Link::all(layers).nth(*number)).chain(usual);
    let first = links.next().unwrap_or(usual[0]);
    [first, links.find(|link| *link != first).unwrap_or(usual[2])]
}
