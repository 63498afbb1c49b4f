use chalknet_core::{
    Json,
    lab::{Example, Pace},
    text,
};
use serde_json::json;

use super::{merged, practice::classify};
use crate::datasets;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "letters-o-m",
            title: text!("O against M", "区分 O 和 M"),
            subtitle: text!("draw your own", "可以自己书写"),
            watch: text!(
                "Four O’s and four M’s on a 7×5 grid are learned in moments. Draw a letter of your own, or add noise, and watch the two outputs. If it gets one wrong, mark the right class, store the drawing, and train on. The letters are not the book’s.",
                "7×5 网格上的四个 O 和四个 M 很快就能学会。自己写一个字母或加些噪声，观察两个输出。若识别错了，可选中正确的类别，把它存为样本，再继续训练。字形为自拟，并非取自教材。"
            ),
            pace: Pace::Step(100),
            document: || {
                let settings = json!({ "hidden": [4], "activation": "logistic", "rate": 1, "errorGoal": 0.01, "maxEpochs": 2000 });
                json!({ "settings": settings, "data": letters(&['O', 'M'], 4) })
            },
        },
        Example {
            id: "alphabet",
            title: text!("The alphabet", "二十六个字母"),
            subtitle: text!("accuracy against noise", "识别率随噪声的变化"),
            watch: text!(
                "One pattern for each of 26 letters. Once all are learned, Noise shows how recognition falls off as pixels are flipped: gently at first, and to the 4% of pure guessing at one half. Letters such as E and F differ in only four pixels.",
                "26 个字母各一个样本。全部学会之后，“抗噪”显示识别率如何随像素翻转而下降：起初较缓，翻转一半时降到纯属猜测的 4%。像 E 和 F 这样的字母只差四个像素。"
            ),
            pace: Pace::Step(500),
            document: || {
                let settings = json!({
                    "hidden": [24], "outputActivation": "softmax", "rate": 0.1, "errorGoal": 0.3, "maxEpochs": 1000,
                    "curveScale": "log",
                });
                json!({ "settings": settings, "data": letters(&Vec::from_iter('A'..='Z'), 1) })
            },
        },
        Example {
            id: "fault-tolerance",
            title: text!("Fault tolerance", "容错能力"),
            subtitle: text!("cut links and units", "剪断连接或节点"),
            watch: text!(
                "Train it, then choose Cut and click links or hidden units: with nine, the rest cover for any one. Damage cuts links at random: accuracy fades gradually, and does not collapse.",
                "训练完后选“剪断”，点击连接或隐节点：九个隐节点中少了任何一个，其余的都能顶上。“容错”图是随机剪断连接的结果：正确率逐渐下降，而不会突然崩溃。"
            )
            .and(&datasets::wine_credit()),
            pace: Pace::Step(1000),
            document: || {
                let settings = json!({ "hidden": [9], "weightDecay": 0.001, "maxEpochs": 40 });
                merged(classify(datasets::wine()), json!({ "settings": settings }))
            },
        },
    ]
}

/// The first `each` drawings of every letter that is `wanted`.
fn letters(wanted: &[char], each: usize) -> Json {
    let lines: Vec<&str> = include_str!("letters.txt").lines().collect();
    let mut drawings: Vec<(char, Vec<u8>)> = Vec::new();
    for band in lines.chunks_exact(8) {
        for (left, letter) in band[0].char_indices().filter(|(_, letter)| *letter != ' ') {
            let pixels = band[1..].iter().flat_map(|line| line[left..left + 5].bytes());
            drawings.push((letter, pixels.map(|pixel| u8::from(pixel == b'#')).collect()));
        }
    }
    let of_letter = |letter| drawings.iter().filter(move |(drawn, _)| drawn == letter).take(each);
    let target = |drawn: char| wanted.iter().map(|letter| u8::from(*letter == drawn)).collect::<Json>();
    let (inputs, targets): (Vec<_>, Vec<_>) =
        wanted.iter().flat_map(of_letter).map(|(drawn, pixels)| (pixels, target(*drawn))).unzip();
    json!({ "inputs": inputs, "targets": targets, "grid": [7, 5], "names": { "targets": wanted } })
}
