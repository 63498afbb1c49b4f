//! The functions that a layer can have, the error that goes with each, and the choice of one for the outputs.

use chalknet_core::{
    Fault, Result, Text, choices,
    data::{Data, require_each},
    kernel::Transfer,
    number::show,
    settings::Choice,
    text,
};

use super::settings::{Method, Settings};
use crate::scaling::DATA_SET;

choices! {
    pub enum Activation {
        Logistic = "logistic" ("logistic", "单极性 Sigmoid"),
        Bipolar = "bipolar" ("bipolar sigmoid", "双极性 Sigmoid"),
        Tanh = "tanh" ("tanh", "双曲正切"),
        Relu = "relu" ("ReLU", "ReLU"),
        Linear = "linear" ("linear", "线性"),
        Softmax = "softmax" ("softmax", "Softmax（交叉熵）"),
    }
}

impl Activation {
    /// f(net / `flattening`) for a sigmoid. Softmax passes the nets on, to be shared out over the layer.
    pub fn transfer(self, flattening: f64) -> Transfer {
        let steepness = 1.0 / flattening;
        match self {
            Self::Logistic => Transfer::Logistic { steepness },
            Self::Bipolar => Transfer::Bipolar { steepness },
            Self::Tanh => Transfer::Tanh { steepness },
            Self::Relu => Transfer::Relu,
            Self::Linear | Self::Softmax => Transfer::LINEAR,
        }
    }

    pub fn is_sigmoid(self) -> bool {
        matches!(self, Self::Logistic | Self::Bipolar | Self::Tanh)
    }

    pub fn bounds(self) -> [f64; 2] {
        if self == Self::Softmax { [0.0, 1.0] } else { self.transfer(1.0).bounds() }
    }

    fn reaches(self, target: f64) -> bool {
        let [low, high] = self.bounds();
        (low..=high).contains(&target)
    }

    /// One row's error: the cross-entropy −Σ d ln o for softmax, and otherwise ½Σ(d − o)².
    #[inline]
    pub fn error(self, targets: &[f64], outputs: &[f64]) -> f64 {
        let pairs = targets.iter().zip(outputs);
        match self {
            Self::Softmax => 0.0 - pairs.filter(|(d, _)| **d > 0.0).map(|(d, o)| d * libm::log(*o)).sum::<f64>(),
            _ => 0.5 * pairs.map(|(d, o)| (d - o) * (d - o)).sum::<f64>(),
        }
    }
}

/// oₖ = exp(netₖ) / Σ exp(net), with the largest net taken off first so that nothing overflows.
pub fn softmax(nets: &mut [f64]) {
    let top = nets.iter().copied().fold(f64::MIN, f64::max);
    nets.iter_mut().for_each(|net| *net = libm::exp(*net - top));
    let total: f64 = nets.iter().sum();
    nets.iter_mut().for_each(|share| *share /= total);
}

/// As set; or logistic for a data set of 0/1 classes; or the hidden units' own, widened if it misses a target.
pub fn for_outputs(settings: &Settings, data: &Data) -> Activation {
    let targets = || data.targets.values().iter();
    let is_classes = data.rows() >= DATA_SET && targets().all(|target| [0.0, 1.0].contains(target));
    let own = match settings.activation {
        Activation::Linear => Activation::Linear,
        Activation::Relu => Activation::Logistic,
        _ if is_classes => Activation::Logistic,
        sigmoid => sigmoid,
    };
    let suits = |activation: &Activation| targets().all(|target| activation.reaches(*target));
    settings.output_activation.or_else(|| [own, Activation::Tanh].into_iter().find(suits)).unwrap_or(Activation::Linear)
}

pub fn require_suitable(output: Activation, settings: &Settings, data: &Data) -> Result<()> {
    let ([low, high], Text { en, zh }) = (output.bounds().map(|bound| show(bound, 0)), output.label());
    let accepts = text!(
        "from {low} to {high}, all that {en} output units can give (linear ones reach any value)",
        " {low} 到 {high} 之间的数（{zh} 输出节点只能取到这个范围，线性输出节点则不受限制）"
    );
    if output != Activation::Softmax || data.targets.width() > 1 {
        require_each(&data.targets, "data.targets", &accepts, |target| output.reaches(target))?;
    }
    if output != Activation::Softmax {
        return Ok(());
    }
    let stray = data.targets.rows().position(|row| (row.iter().sum::<f64>() - 1.0).abs() > 1e-9).map(|row| row + 1);
    let problem = match stray {
        _ if data.targets.width() == 1 => text!(
            "cannot be softmax with a single output: it needs one output for each class.",
            "只有一个输出时不能用 Softmax：它要求每个类别各有一个输出。"
        ),
        Some(row) => text!(
            "can be softmax only if each row’s targets add up to 1, and those of row {row} do not.",
            "取 Softmax 时，每个样本的期望输出之和应为 1，而第 {row} 行不是。"
        ),
        None if settings.method == Method::Marquardt => text!(
            "cannot be softmax with Levenberg–Marquardt, which lowers squared errors and not cross-entropy.",
            "不能在 LM 算法中取 Softmax：LM 算法只适用于平方误差，不适用于交叉熵。"
        ),
        None => return Ok(()),
    };
    Err(Fault::new("settings.outputActivation", problem))
}
