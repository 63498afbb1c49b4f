//! How well the network does as more and more of its pixels are flipped, or of its links cut, at random.

use chalknet_core::{
    Text,
    board::Moment,
    random::{Random, Stream},
    scene::{Frame, Ink, Marker, Point, Range, Scene, Shape, Stroke, Ticks},
    study::{Job, key_of},
    text,
};

use super::{
    pad,
    specimen::{Specimen, fingerprint},
};
use crate::backprop::{
    model::Backprop,
    network::{self, Layer},
    wiring::Link,
};

/// 0%, 5%, … 50%, each tried this many times.
const LEVELS: usize = 11;
pub const ROUNDS: usize = 100;

#[derive(Clone, Copy)]
pub enum Harm {
    Noise,
    Damage,
}

pub struct Testing {
    harm: Harm,
    specimen: Specimen,
    intact: Vec<Layer>,
    /// For noise: the first row of each class.
    patterns: Vec<usize>,
    random: Random,
    sums: [f64; LEVELS],
    trials: usize,
}

impl Job for Testing {
    fn go_on(&mut self) -> Option<usize> {
        if self.trials == LEVELS * ROUNDS {
            return None;
        }
        let level = self.trials % LEVELS;
        let (score, work) = match self.harm {
            Harm::Noise => self.with_noise(0.05 * level as f64),
            Harm::Damage => self.with_damage(0.05 * level as f64),
        };
        self.sums[level] += score;
        self.trials += 1;
        Some(work)
    }
}

impl Testing {
    fn new(model: &Backprop, harm: Harm) -> Self {
        let class_of = |row: &usize| model.classes.class(model.data.targets.row(*row), 0);
        let first = |class| (0..model.data.rows()).find(|row| class_of(row) == class);
        let patterns = (0..model.classes.count(model.data.targets.width()).unwrap_or(0)).filter_map(first).collect();
        let (specimen, intact, random) = (Specimen::of(model), model.layers.clone(), Random::new(1, Stream::Data));
        Self { harm, specimen, intact, patterns, random, sums: [0.0; LEVELS], trials: 0 }
    }

    fn with_noise(&mut self, chance: f64) -> (f64, usize) {
        let Specimen { data, classes, layers, .. } = &self.specimen;
        let mut pixels: Vec<f64> = self.patterns.iter().flat_map(|row| data.inputs.row(*row)).copied().collect();
        pad::add_noise(&mut pixels, pad::levels(data), chance, &mut self.random);
        let outputs = self.specimen.outputs(&pixels);
        let answers = self.patterns.iter().zip(outputs.chunks_exact(data.targets.width()));
        let right = answers.filter(|(row, outputs)| classes.agree(data.targets.row(**row), outputs)).count();
        let work = 1000 + 6 * pixels.len() + self.patterns.len() * network::forward_work(layers);
        (100.0 * right as f64 / self.patterns.len() as f64, work)
    }

    fn with_damage(&mut self, chance: f64) -> (f64, usize) {
        network::copy_weights(&mut self.specimen.layers, &self.intact);
        for link in Link::all(&self.intact).filter(|link| !link.is_constant(&self.intact)) {
            if self.random.between(0.0, 1.0) < chance {
                link.set(&mut self.specimen.layers, 0.0);
            }
        }
        let (is_classes, survey) = (self.specimen.classes.is_two_level, self.specimen.survey());
        let (training, test) = (survey.training, survey.test);
        let accuracy = 100.0 * (training.right + test.right) as f64 / (training.rows + test.rows) as f64;
        (
            if is_classes { accuracy } else { training.error },
            self.specimen.survey_work() + 8 * network::weight_count(&self.intact),
        )
    }

    fn means(&self) -> Vec<Point> {
        let mean = |level: usize| self.sums[level] / (self.trials + LEVELS - 1 - level).div_euclid(LEVELS) as f64;
        (0..LEVELS.min(self.trials)).map(|level| [5.0 * level as f64, mean(level)]).collect()
    }
}

pub fn scene(model: &Backprop, moment: &Moment, harm: Harm) -> Scene {
    let (mut curves, mut is_partial) = (Vec::new(), false);
    for (lane, runner) in moment.rivals::<Backprop>().chain([(0, model)]) {
        let key = fingerprint(&runner.layers) ^ key_of([f64::from(harm as u8)]);
        let is_too_young = |testing: &Testing| testing.trials < 5 * LEVELS;
        let read = |testing: &Testing| {
            curves.push((lane, testing.means()));
            Scene::new(Frame::pixels(moment.size))
        };
        is_partial |=
            runner.studies.robustness.scene(key, moment, is_too_young, |_| Testing::new(runner, harm), read).is_partial;
    }
    let heights = curves.iter().flat_map(|(_, curve)| curve).map(|[_, height]| *height);
    let (y, name) = match model.classes.is_two_level {
        true => (Range::new(0.0, 108.0), text!("right, %", "正确率（%）")),
        false => (Range::around(heights.chain([0.0])), Text::neutral("𝐸")),
    };
    let across = match harm {
        Harm::Noise => text!("pixels flipped, %", "翻转的像素（%）"),
        Harm::Damage => text!("links cut, %", "剪断的连接（%）"),
    };
    let frame = Frame::chart(Range::new(0.0, 50.0).padded(0.02), y.padded(0.06), [Ticks::Plain; 2]);
    let mut scene = Scene {
        is_partial,
        ..Scene::new(frame.named([across, name].map(|name| name.get(moment.language).to_owned())))
    };
    for (lane, curve) in curves {
        scene.path(curve.iter().copied(), Stroke::new(Ink::lane(lane), 2.2));
        scene.markers(curve, Marker::solid(Shape::of_class(lane), Ink::lane(lane), 4.0));
    }
    scene
}
