//! Input scaling, for every lab that has it: x̂ = (x − centre) / spread.

use chalknet_core::{
    Text, choices,
    settings::{Effect, Group, Setting},
    text,
    trace::{Expr, Symbol},
};

/// With fewer rows than this, the data are taken for a calculation by hand, and nothing is chosen cleverly.
pub const DATA_SET: usize = 10;

choices! {
    pub enum Scaling {
        Auto = "auto" ("where needed", "需要时标准化"),
        None = "none" ("unscaled", "不缩放"),
        Standard = "standard" ("mean 0, deviation 1", "标准化"),
        Range = "range" ("−1 to 1", "缩放到 −1 至 1"),
    }
}

impl Scaling {
    pub fn setting() -> Setting {
        Setting::choice(text!("Input scaling", "输入缩放"), Self::Auto).effect(Effect::Restart).group(Group::More)
    }

    /// Says what has been done, for a run whose inputs are scaled.
    pub fn remark(self) -> Text {
        match self {
            Self::Range => text!(
                "Each input is scaled to run from −1 to 1 over the training rows.",
                "各输入按训练样本的范围缩放到 −1 至 1。"
            ),
            _ => text!(
                "Each input is scaled by its mean m and deviation s over the training rows. More settings can turn that off.",
                "各输入按其在训练样本上的均值 m 和标准差 s 作标准化。可在“更多参数”中关闭。"
            ),
        }
    }
}

/// One input over the training rows.
pub struct Spread {
    pub low: f64,
    pub high: f64,
    pub mean: f64,
    pub deviation: f64,
}

pub struct Scale {
    pub centres: Vec<f64>,
    pub spreads: Vec<f64>,
}

impl Scale {
    /// `visit` hands each training row to its argument. `is_needed` decides for [`Scaling::Auto`].
    pub fn fit(
        scaling: Scaling,
        width: usize,
        mut visit: impl FnMut(&mut dyn FnMut(&[f64])),
        is_needed: impl FnOnce(&[Spread]) -> bool,
    ) -> Option<Self> {
        let spreads = (scaling != Scaling::None).then(|| spreads(width, &mut visit))?;
        let fit = |&Spread { low, high, mean, deviation }| match scaling {
            _ if high - low < 1e-100 => (low, 1.0),
            Scaling::Range => ((low + high) / 2.0, (high - low) / 2.0),
            _ => (mean, deviation),
        };
        (scaling != Scaling::Auto || is_needed(&spreads)).then(|| {
            let (centres, spreads) = spreads.iter().map(fit).unzip();
            Self { centres, spreads }
        })
    }

    #[inline]
    pub fn apply(&self, inputs: &mut [f64]) {
        let terms = self.centres.iter().zip(&self.spreads);
        inputs.iter_mut().zip(terms).for_each(|(input, (centre, spread))| *input = (*input - centre) / spread);
    }

    /// The formula of [`Self::apply`] for input `at`.
    pub fn formula(&self, at: usize, input: Expr) -> Expr {
        (input - Symbol::new("m").at(at).is(self.centres[at])) / Symbol::new("s").at(at).is(self.spreads[at])
    }
}

fn spreads(width: usize, visit: &mut impl FnMut(&mut dyn FnMut(&[f64]))) -> Vec<Spread> {
    let blank = |_| Spread { low: f64::MAX, high: f64::MIN, mean: 0.0, deviation: 0.0 };
    let (mut spreads, mut count): (Vec<Spread>, _) = ((0..width).map(blank).collect(), 0.0);
    visit(&mut |row| {
        count += 1.0;
        for (spread, &input) in spreads.iter_mut().zip(row) {
            (spread.low, spread.high, spread.mean) =
                (spread.low.min(input), spread.high.max(input), spread.mean + input);
        }
    });
    spreads.iter_mut().for_each(|spread| spread.mean /= count);
    visit(&mut |row| {
        spreads.iter_mut().zip(row).for_each(|(spread, input)| spread.deviation += (input - spread.mean).powi(2))
    });
    spreads.iter_mut().for_each(|spread| spread.deviation = (spread.deviation / count).sqrt());
    spreads
}
