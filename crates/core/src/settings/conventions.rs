//! Points on which textbooks disagree, and other choices of what to show.

use serde_json::json;

use super::{Declared, Effect, Group, Kind, Setting};
use crate::{Fields, Text, choices, settings, text, trace::Symbol};

settings! {
    pub struct Shared {
        decimals: usize = shown(Setting::new(text!("Decimals shown", "显示的小数位数"), Kind::Whole(1, 10), 3)),
        offset: Offset = shown(Setting::choice(text!("Write the offset as", "偏移量写作"), Offset::Threshold)),
        curve_scale: CurveScale =
            shown(Setting::choice(text!("Vertical axis", "纵轴"), CurveScale::Linear)).group(Group::Chart),
        /// For each layer, the unit whose arithmetic is shown when there are too many to show all.
        follow: Vec<usize> =
            shown(Setting::new(text!("Unit to follow, by layer", "各层跟踪的节点"), Kind::Indices(33), json!([]))),
        /// Counted from 1.
        batch_row: usize = shown(Setting::new(text!("Row of the batch shown", "展示批内第几个样本"), Kind::Whole(1, 64), 1)),
        layout: Layout = shown(Setting::choice(text!("The stage shows", "图的布局"), Layout::Several)).group(Group::Hidden),
        /// Where a picture in three dimensions is seen from, in degrees.
        turn: f64 = shown(Setting::new(text!("3D: turned by (°)", "三维图转角（°）"), Kind::number(0.0..360.0), 30)),
        tilt: f64 = shown(Setting::new(text!("3D: seen from above (°)", "三维图俯角（°）"), Kind::number(0.0..=90.0), 25)),
    }
}

fn shown(setting: Setting) -> Setting {
    setting.effect(Effect::Display).group(Group::Conventions)
}

/// The settings that change what is shown, and never a run: those that labs share, and a lab's own.
pub struct Conventions {
    shared: Shared,
    values: Fields,
}

impl std::ops::Deref for Conventions {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.shared
    }
}

impl Conventions {
    pub(crate) fn of(settings: &Fields) -> Self {
        Self { shared: Shared::from_checked(settings), values: settings.clone() }
    }

    /// The settings that the lab declared with [`crate::lab::Lab::showing`].
    pub fn own<Shown: Declared>(&self) -> Shown {
        Shown::from_checked(&self.values)
    }

    pub fn show(&self, value: f64) -> String {
        crate::number::show(value, self.decimals)
    }

    /// The followed unit of a `layer` that has `units`.
    pub fn followed(&self, layer: usize, units: usize) -> usize {
        self.follow.get(layer).map_or(0, |unit| (*unit).min(units - 1))
    }
}

choices! {
    pub enum Offset {
        Threshold = "threshold" ("threshold T", "阈值 T"),
        Bias = "bias" ("bias b", "偏置 b"),
    }
}

impl Offset {
    /// The constant input x₀.
    pub fn input(self) -> f64 {
        match self {
            Self::Threshold => -1.0,
            Self::Bias => 1.0,
        }
    }

    /// Turns a threshold into the weight w₀ on the constant input, and back.
    pub fn convert(self, value: f64) -> f64 {
        -self.input() * value
    }

    pub fn symbol(self) -> Symbol {
        Symbol::new(if self == Self::Threshold { "T" } else { "b" })
    }

    /// The input vector with x₀ in front.
    pub fn inputs(self, inputs: &[f64]) -> Vec<f64> {
        [&[self.input()], inputs].concat()
    }

    /// The weight vector with w₀ in front.
    pub fn weights(self, threshold: f64, weights: &[f64]) -> Vec<f64> {
        [&[self.convert(threshold)], weights].concat()
    }

    pub fn remark(self) -> Text {
        match self {
            Self::Threshold => text!(
                "Entry 0 of each weight vector is the threshold T, on the constant input −1.",
                "每个权向量的第 0 个分量是阈值 T，对应恒定输入 −1。"
            ),
            Self::Bias => text!(
                "Entry 0 of each weight vector is the bias b, on the constant input 1.",
                "每个权向量的第 0 个分量是偏置 b，对应恒定输入 1。"
            ),
        }
    }
}

choices! {
    pub enum Layout {
        Several = "several" ("several pictures", "多幅图"),
        One = "one" ("one large picture", "一幅大图"),
    }
}

choices! {
    pub enum CurveScale {
        Linear = "linear" ("linear", "线性"),
        Log = "log" ("log", "对数"),
    }
}

choices! {
    /// The two outputs of a threshold unit. The high one is always 1.
    pub enum States {
        Bipolar = "bipolar" ("−1 and 1", "−1 和 1"),
        Binary = "binary" ("0 and 1", "0 和 1"),
    }
}

impl States {
    pub fn setting() -> Setting {
        Setting::choice(text!("Unit states", "节点状态"), Self::Bipolar)
            .effect(Effect::Restart)
            .group(Group::Conventions)
    }

    pub fn low(self) -> f64 {
        match self {
            Self::Bipolar => -1.0,
            Self::Binary => 0.0,
        }
    }

    pub fn flipped(self, value: f64) -> f64 {
        1.0 + self.low() - value
    }

    pub fn holds(self, value: f64) -> bool {
        value == 1.0 || value == self.low()
    }

    /// Rewrites values in this code in the code `to`.
    pub fn recode(self, to: Self, values: &mut [f64]) {
        values.iter_mut().filter(|value| **value == self.low()).for_each(|value| *value = to.low());
    }

    pub fn accepts(self) -> Text {
        match self {
            Self::Bipolar => text!("−1 or 1, the unit states chosen", " −1 或 1（即所选的节点状态）"),
            Self::Binary => text!("0 or 1, the unit states chosen", " 0 或 1（即所选的节点状态）"),
        }
    }
}

choices! {
    /// What a threshold unit that keeps no state gives when net = 0.
    pub enum Tie {
        High = "high" ("the high output", "输出高值"),
        Low = "low" ("the low output", "输出低值"),
    }
}

impl Tie {
    pub fn setting() -> Setting {
        Setting::choice(text!("net = 0 gives", "net = 0 时"), Self::High).group(Group::Conventions)
    }

    pub fn choose(self, low: f64, high: f64) -> f64 {
        if self == Self::High { high } else { low }
    }
}
