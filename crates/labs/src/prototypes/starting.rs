//! Where the units begin, if the start does not say.

use chalknet_core::{
    choices,
    matrix::Matrix,
    random::{Random, Stream, round_to},
    scene::Range,
    settings::{Effect, Group, Setting},
    text,
};

choices! {
    pub enum StartAt {
        Samples = "samples" ("on random samples", "随机选取的样本"),
        Anywhere = "anywhere" ("anywhere in the data’s range", "数据范围内的随机位置"),
        Middle = "middle" ("near the middle", "数据范围的中心附近"),
    }
}

impl StartAt {
    pub fn setting() -> Setting {
        Setting::choice(text!("Units start", "初始位置"), Self::Samples).effect(Effect::Reshape).group(Group::More)
    }

    /// Each unit has one of the `pools` of rows, and takes a row that no other has until its pool runs out.
    pub fn draw(
        self,
        inputs: &Matrix,
        ranges: &[Range],
        mut pools: Vec<Vec<usize>>,
        pool_of: &[usize],
        seed: u64,
    ) -> Matrix {
        let (mut random, mut taken) = (Random::new(seed, Stream::Weights), vec![0; pools.len()]);
        pools.iter_mut().for_each(|pool| random.shuffle(pool));
        let reach = if self == Self::Middle { 0.08 } else { 0.5 };
        let mut values = Vec::new();
        for &pool in pool_of {
            if self == Self::Samples && !pools[pool].is_empty() {
                values.extend(inputs.row(pools[pool][taken[pool] % pools[pool].len()]));
                taken[pool] += 1;
                continue;
            }
            for range in ranges {
                let decimals = 2 - libm::log10(range.span()).floor() as i32;
                values.push(round_to(range.at(0.5 + random.between(-reach, reach)), decimals));
            }
        }
        Matrix::new(pool_of.len(), inputs.width(), values)
    }
}
