//! Data drawn from a shape in the plane: four of two classes, and two for regression.

use chalknet_core::{
    choices,
    data::Data,
    matrix::{Matrix, length, polar},
    random::{Random, Stream, round_to},
    scene::Point,
};

use super::{activation::Activation, settings::Settings};

choices! {
    pub enum Shape {
        Own = "own" ("as given", "给定的样本"),
        Circle = "circle" ("circle", "圆环"),
        Quadrants = "xor" ("XOR quadrants", "异或象限"),
        Clouds = "gaussians" ("two clouds", "两团高斯点"),
        Spiral = "spiral" ("spiral", "双螺旋"),
        Plane = "plane" ("plane (regression)", "平面（回归）"),
        Hills = "hills" ("hills (regression)", "起伏曲面（回归）"),
    }
}

/// Keeps drawn data in step with the settings. Softmax needs an output for each of the two classes.
pub fn follow(from: &Settings, to: &Settings, data: &mut Data) {
    if let Some(drawn) = (recipe(from) != recipe(to)).then(|| draw(to)).flatten() {
        *data = drawn;
    }
    let has_classes = !matches!(to.shape, Shape::Own | Shape::Plane | Shape::Hills);
    if has_classes && to.output_activation == Some(Activation::Softmax) && data.targets.width() == 1 {
        let target = |row: usize| data.targets.row(row)[0];
        data.targets = Matrix::from_fn(data.rows(), 2, |row, class| [target(row), 1.0 - target(row)][class]);
    }
}

/// The settings that the points follow from.
fn recipe(settings: &Settings) -> (Shape, f64, usize, usize) {
    (settings.shape, settings.noise, settings.points, settings.draw)
}

/// The points lie within about ±5, and every target is from 0 to 1, which all output functions reach.
fn draw(settings: &Settings) -> Option<Data> {
    let (shape, noise, rows, seed) = recipe(settings);
    let mut random = Random::new(seed as u64, Stream::Data);
    let (mut inputs, mut targets) = (Vec::new(), Vec::new());
    for row in 0..rows {
        let (point, target) = shape.sample(row, rows, &mut random)?;
        inputs.extend(point.map(|part| round_to(part + 2.0 * noise * random.normal(), 2)));
        targets.push(round_to(target, 3));
    }
    Some(Data { inputs: Matrix::new(rows, 2, inputs), targets: Matrix::new(rows, 1, targets), ..Data::default() })
}

impl Shape {
    fn sample(self, row: usize, rows: usize, random: &mut Random) -> Option<(Point, f64)> {
        let (class, side) = [(1.0, 1.0), (0.0, -1.0)][row % 2];
        let anywhere @ [x, y] = [(); 2].map(|()| random.between(-5.0, 5.0));
        Some(match self {
            Self::Own => return None,
            Self::Circle => {
                let radius = if side > 0.0 { random.between(0.0, 6.25).sqrt() } else { random.between(3.5, 5.0) };
                (polar(radius, random.between(0.0, 360.0)), class)
            }
            Self::Quadrants => (anywhere.map(|part| 0.94 * part + 0.3 * part.signum()), f64::from(x * y > 0.0)),
            Self::Clouds => ([(); 2].map(|()| 2.0 * side + 0.9 * random.normal()), class),
            Self::Spiral => {
                let share = (row / 2 * 2) as f64 / rows as f64;
                (polar(side * (0.3 + 4.7 * share), 630.0 * share), class)
            }
            Self::Plane => (anywhere, 0.5 + (x + y) / 20.0),
            Self::Hills => {
                let hill = |at: usize| {
                    let distance = length(&[x - [-3.4, 0.0, 3.4][at % 3], y - [-2.5, 2.5][at / 3]]);
                    [0.5, -0.5][at % 2] * libm::exp(-distance * distance / 3.0)
                };
                (anywhere, 0.5 + (0..6).map(hill).sum::<f64>())
            }
        })
    }
}
