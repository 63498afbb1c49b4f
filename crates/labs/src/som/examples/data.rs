//! The examples' data: shapes filled at random, the animals, and a picture drawn by formula.

use chalknet_core::{
    Json,
    board::Picture,
    matrix::{length, polar},
    names::Names,
    random::{Random, Stream, round_to},
    text,
};
use serde_json::json;

use crate::som::views::colours;

/// Points spread evenly over the part of the unit square or cube where `holds`.
pub fn filled<const WIDTH: usize>(count: usize, holds: fn([f64; WIDTH]) -> bool) -> Json {
    let mut random = Random::new(1, Stream::Data);
    let points = std::iter::repeat_with(|| [(); WIDTH].map(|()| round_to(random.between(0.0, 1.0), 3)));
    json!({ "inputs": points.filter(|point| holds(*point)).take(count).map(Vec::from).collect::<Vec<_>>() })
}

pub fn in_ring([x, y]: [f64; 2]) -> bool {
    (0.33..=0.5).contains(&length(&[x - 0.5, y - 0.5]))
}

pub fn in_triangle([x, y]: [f64; 2]) -> bool {
    y <= 1.0 - 2.0 * (x - 0.5).abs()
}

pub fn directions() -> Json {
    json!({ "inputs": (0..36).map(|at| polar(1.0, f64::from(8 * at - 50))).collect::<Vec<_>>() })
}

pub fn colours() -> Json {
    let mut data = filled::<3>(1000, |_| true);
    data["names"] = colours::names().to_json();
    data
}

/// After Ritter and Kohonen, "Self-organizing semantic maps" (1989). The attributes agree with two public copies of
/// their table; others differ in a few entries. The three groups are this lab's own, and only colour the pictures.
pub fn animals() -> Json {
    let animals = [
        (text!("dove", "鸽"), "1001000010010", 0),
        (text!("hen", "母鸡"), "1001000010000", 0),
        (text!("duck", "鸭"), "1001000010001", 0),
        (text!("goose", "鹅"), "1001000010011", 0),
        (text!("owl", "猫头鹰"), "1001000011010", 0),
        (text!("hawk", "隼"), "1001000011010", 0),
        (text!("eagle", "鹰"), "0101000011010", 0),
        (text!("fox", "狐狸"), "0100110001000", 1),
        (text!("dog", "狗"), "0100110000100", 1),
        (text!("wolf", "狼"), "0100110101100", 1),
        (text!("cat", "猫"), "1000110001000", 1),
        (text!("tiger", "虎"), "0010110001100", 1),
        (text!("lion", "狮"), "0010110101100", 1),
        (text!("horse", "马"), "0010111100100", 2),
        (text!("zebra", "斑马"), "0010111100100", 2),
        (text!("cow", "牛"), "0010111000000", 2),
    ];
    let names = Names {
        inputs: vec![
            text!("small", "小"),
            text!("medium", "中"),
            text!("big", "大"),
            text!("two legs", "两条腿"),
            text!("four legs", "四条腿"),
            text!("hair", "毛"),
            text!("hooves", "蹄"),
            text!("mane", "鬃毛"),
            text!("feathers", "羽毛"),
            text!("hunts", "猎"),
            text!("runs", "跑"),
            text!("flies", "飞"),
            text!("swims", "泳"),
        ],
        targets: vec![text!("birds", "鸟类"), text!("carnivores", "食肉兽"), text!("grazers", "食草兽")],
        rows: animals.iter().map(|(name, ..)| name.clone()).collect(),
    };
    let inputs: Json =
        animals.iter().map(|(_, has, _)| has.bytes().map(|digit| digit - b'0').collect::<Json>()).collect();
    let targets: Json = animals.iter().map(|(.., group)| json!([0, 1, 2].map(|at| u8::from(at == *group)))).collect();
    json!({ "inputs": inputs, "targets": targets, "names": names.to_json() })
}

pub fn picture() -> Json {
    const SIZE: [usize; 2] = [80, 64];
    let pixel = |at: usize| {
        let (x, y) = ((at % SIZE[0]) as f64 / SIZE[1] as f64, (at / SIZE[0]) as f64 / SIZE[1] as f64);
        landscape(x, y).map(|part| part.round() as u8)
    };
    colours::data_of(&Picture { columns: SIZE[0], pixels: (0..SIZE[0] * SIZE[1]).map(pixel).collect() }).to_json()
}

/// A balloon over hills at sunset. `y` runs down from 0 to 1.
fn landscape(x: f64, y: f64) -> [f64; 3] {
    let mix = |from: [f64; 3], to: [f64; 3], share: f64| {
        [0, 1, 2].map(|at| from[at] + (to[at] - from[at]) * share.clamp(0.0, 1.0))
    };
    let inside = |depth: f64| 0.5 + 64.0 * depth;
    let sky = mix(mix([30.0, 70.0, 160.0], [150.0, 180.0, 225.0], y / 0.35), [255.0, 160.0, 90.0], (y - 0.3) / 0.3);
    let from_sun = length(&[x - 0.92, y - 0.52]);
    let mut colour =
        mix(mix(sky, [255.0, 215.0, 120.0], 1.0 - from_sun / 0.3), [255.0, 250.0, 215.0], inside(0.09 - from_sun));
    let hills = [
        (
            0.62 + 0.05 * libm::sin(7.0 * x + 1.0) + 0.02 * libm::sin(17.0 * x),
            [115.0, 85.0, 140.0],
            [55.0, 50.0, 100.0],
        ),
        (0.76 + 0.05 * libm::sin(4.0 * x + 3.5), [40.0, 115.0, 85.0], [15.0, 55.0, 50.0]),
        (0.88 + 0.05 * libm::sin(3.0 * x), [150.0, 190.0, 70.0], [60.0, 120.0, 45.0]),
    ];
    for (ridge, top, foot) in hills {
        colour = mix(colour, mix(top, foot, (y - ridge) / 0.18), inside(y - ridge));
    }
    let [right, down] = [x - 0.34, y - 0.24];
    let half_width = (0.0256 - down * down).max(1e-4).sqrt();
    let is_red = ((right / half_width * 2.5).round() as i32) % 2 == 0;
    let cloth =
        mix(if is_red { [225.0, 45.0, 50.0] } else { [255.0, 235.0, 200.0] }, [70.0, 20.0, 50.0], 0.15 - 2.0 * right);
    colour = mix(colour, cloth, inside(0.16 - length(&[right, down])));
    mix(colour, [85.0, 50.0, 30.0], inside(0.028 - right.abs().max((down - 0.21).abs())))
}
