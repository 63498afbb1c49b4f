use chalknet_core::{
    choices,
    schedule::Schedule,
    sequence::Order,
    settings,
    settings::{Effect, Group, Kind, Setting, rate_label, sample_order_label},
    text,
};

use super::{inputs::MOST_INPUTS, lattice::Grid, neighbourhood::Profile};
use crate::scaling::Scaling;

const LONGEST_SIDE: u64 = 500;

choices! {
    pub enum Initial {
        Centre = "centre" ("near the data’s centre", "在数据中心附近"),
        Anywhere = "anywhere" ("anywhere in its range", "在数据范围内随机"),
        Rows = "rows" ("at random rows", "随机抽取样本"),
    }
}

choices! {
    pub enum Lengths {
        Free = "free" ("left as they are", "不归一化"),
        Unit = "unit" ("normalised to 1", "归一化为 1"),
    }
}

settings! {
    pub struct Settings {
        grid: Grid = Setting::choice(text!("Lattice", "节点阵列"), Grid::Rectangular).effect(Effect::Reshape),
        rows: usize = Setting::new(text!("Rows", "行数"), Kind::Whole(1, LONGEST_SIDE), 10).effect(Effect::Reshape),
        /// Also the length of a chain or ring.
        columns: usize =
            Setting::new(text!("Units in a row", "每行节点数"), Kind::Whole(1, LONGEST_SIDE), 10).effect(Effect::Reshape),
        layers: usize = Setting::new(text!("Layers", "层数"), Kind::Whole(1, 32), 3).effect(Effect::Reshape),
        neighbourhood: Profile = Setting::choice(text!("Neighbourhood", "邻域函数"), Profile::Gaussian),
        inhibition: f64 = Setting::new(text!("Inhibition b", "抑制系数 b"), Kind::number(0.0..=1.0), 0.2),
        sigma: Option<f64> = Setting::new(
            text!("Radius σ", "邻域半径 σ"),
            Kind::number(0.0..=1000.0).or("auto", text!("0.3 of the longest side", "最长边的 0.3 倍")),
            "auto",
        ),
        rate: f64 = Setting::new(rate_label(), Kind::positive(1.0), 0.5),
        schedule: Schedule =
            Setting::choice(text!("Schedule of σ and η", "σ 与 η 的变化"), Schedule::Inverse).group(Group::More),
        least_sigma: f64 = Setting::new(text!("Least radius", "最小半径"), Kind::number(0.0..=1000.0), 0).group(Group::More),
        cutoff: Option<f64> = Setting::new(
            text!("Cut off beyond", "截断半径"),
            Kind::number(0.0..=1000.0).or("none", text!("no cut-off", "不截断")),
            "none",
        )
        .group(Group::More),
        steps: usize = Setting::new(text!("Steps in the run", "总步数"), Kind::Whole(1, 1_000_000_000), 10_000).group(Group::More),
        order: Order = Setting::order(sample_order_label(), "shuffled").group(Group::More),
        initial: Initial =
            Setting::choice(text!("Starting weights", "初始权值"), Initial::Centre).effect(Effect::Reshape).group(Group::More),
        scaling: Scaling = Scaling::setting(),
        lengths: Lengths =
            Setting::choice(text!("Inputs and weights", "输入与权向量"), Lengths::Free).effect(Effect::Restart).group(Group::More),
    }
}

settings! {
    pub struct Shown {
        /// Counted from 1.
        first_plane: usize =
            Setting::new(text!("First component plane", "从第几个分量图开始"), Kind::Whole(1, MOST_INPUTS as u64), 1)
                .group(Group::Conventions),
    }
}

impl Settings {
    /// What decides the radius and the rate at each step.
    pub fn timetable(&self) -> impl PartialEq + use<> {
        (self.sigma, self.least_sigma, self.rate, self.schedule, self.steps)
    }
}
