use chalknet_core::{
    Json,
    lab::{Example, Pace},
    random::{Random, Stream},
    text,
};
use serde_json::json;

pub fn all() -> Vec<Example> {
    vec![
        Example {
            id: "letters",
            title: text!("Sorting letters", "给字母分类"),
            subtitle: text!("nine letters, ρ = 0.7", "九个字母，ρ = 0.7"),
            watch: text!(
                "Each letter tries the strongest category first. If too little of the letter is in that template, the category is crossed out and the search goes on. E and F come to share a template, which keeps only what they have in common. Try a letter of your own under Draw.",
                "每个字母先试净输入最大的类别。若模板与它重合得太少，该类别被划掉，搜索继续。E 和 F 归入同一类，模板只留下两者的共同部分。可在“手绘”中自己画一个字母试试。"
            ),
            pace: Pace::Phase(5),
            document: || pictures(json!({ "vigilance": 0.7, "categories": 8 }), letters("EFTOCHAXZ")),
        },
        Example {
            id: "low-vigilance",
            title: text!("Four vectors, by hand", "四个向量，手算"),
            subtitle: text!("ρ = 0.4", "ρ = 0.4"),
            watch: text!(
                "X₄ = (0, 0, 1, 1) shares one of its two 1s with T₂, so r = 0.5. That is enough for ρ = 0.4: nothing is reset, and two categories hold all four vectors.",
                "X₄ = (0, 0, 1, 1) 的两个 1 中有一个与 T₂ 重合，r = 0.5，达到了 ρ = 0.4。没有发生重置，两个类别就容纳了四个向量。"
            ),
            pace: Pace::Phase(2),
            document: || four_vectors(0.4),
        },
        Example {
            id: "high-vigilance",
            title: text!("The same, more vigilant", "提高警戒门限"),
            subtitle: text!("ρ = 0.7", "ρ = 0.7"),
            watch: text!(
                "Now r = 0.5 is too little. At step 4, category 2 is reset, the search goes on, and X₄ founds category 3. When X₁ comes round again, its worn template fails too, and no category is left for it.",
                "这次 r = 0.5 不够了。第 4 步中第 2 类被重置，搜索继续，X₄ 建立了第 3 类。X₁ 再次出现时，已被削减的模板也通不过检验，而类别已经用尽。"
            ),
            pace: Pace::Phase(2),
            document: || four_vectors(0.7),
        },
        Example {
            id: "recoding",
            title: text!("A pattern changes category", "模式改换类别"),
            subtitle: text!("templates only shrink", "模板只减不增"),
            watch: text!(
                "X₁ founds category 1, but X₂ and X₄ wear that template down to two 1s. When X₁ comes round again, at step 7, its own category fails the test, and it moves to category 3.",
                "X₁ 建立了第 1 类，但 X₂ 和 X₄ 把该模板削减到只剩两个 1。第 7 步 X₁ 再次出现时，原来的类别未能通过检验，它改归第 3 类。"
            ),
            pace: Pace::Phase(3),
            document: || {
                let inputs = [
                    [1, 1, 1, 1, 0, 0],
                    [1, 1, 1, 0, 0, 0],
                    [0, 0, 1, 1, 1, 1],
                    [1, 1, 0, 0, 0, 0],
                    [0, 0, 0, 1, 1, 1],
                    [1, 1, 1, 1, 1, 0],
                ];
                json!({ "settings": { "vigilance": 0.65, "categories": 6 }, "data": { "inputs": inputs } })
            },
        },
        Example {
            id: "vigilance",
            title: text!("Coarse or fine", "粗分还是细分"),
            subtitle: text!("categories against ρ", "类别数与 ρ 的关系"),
            watch: text!(
                "A low vigilance lumps the fifteen letters into a few categories, and ρ = 1 gives each its own. On the way the number sometimes falls. Click the plot to choose ρ, then play.",
                "警戒门限低时，十五个字母被并成少数几类；ρ = 1 时每个字母自成一类。其间类别数偶尔还会回落。点击图线选定 ρ，再播放。"
            ),
            pace: Pace::Step(8),
            document: || {
                pictures(
                    json!({ "vigilance": 0.6, "categories": 18, "view": ["vigilance"] }),
                    letters("ABCEFHJKLNOPTXZ"),
                )
            },
        },
        Example {
            id: "forgetting",
            title: text!("New classes, old memories", "学新不忘旧"),
            subtitle: text!("beside plain competitive learning", "与普通竞争学习对比"),
            watch: text!(
                "Both learn A, K and Z, and then see only F, L and X. Each has six units. In the plain layer the new letters take over the old letters’ units, so A now calls up an F. ART1 resets those units, takes unused ones, and recalls all six.",
                "两个网络各有六个节点，先学 A、K、Z，之后只见到 F、L、X。普通竞争层中，新字母夺走了旧字母的节点，输入 A 唤起的竟是 F。ART1 则重置这些节点、启用空闲节点，六个字母都记得。"
            ),
            pace: Pace::Step(4),
            document: || {
                let settings = json!({ "vigilance": 0.9, "categories": 6, "maxEpochs": 1, "view": ["memory"] });
                pictures(settings, letters(&("AKZ".repeat(4) + &"FLX".repeat(4))))
            },
        },
        Example {
            id: "full",
            title: text!("The categories run out", "类别用尽"),
            subtitle: text!("and an empty pattern", "以及空模式"),
            watch: text!(
                "X₃ is empty: r would be 0/0, so it is passed over. O, T and X take the three categories. Then L fails the test in each, and is left unlearned: ART1 will not overwrite a memory to make room.",
                "X₃ 是空模式，r 将是 0/0，因此被跳过。O、T、X 占满了三个类别。随后 L 在每一类都未通过检验，只好不学：ART1 不会为了腾出位置而覆盖已有的记忆。"
            ),
            pace: Pace::Phase(4),
            document: || pictures(json!({ "vigilance": 0.8, "categories": 3 }), letters("OT XL")),
        },
        Example {
            id: "noise",
            title: text!("Noise breeds categories", "噪声使类别激增"),
            subtitle: text!("three letters, eight copies each", "三个字母，各八份"),
            watch: text!(
                "There are only three letters, with about one pixel in twelve flipped. A pixel that a template loses never comes back, so templates wear thin, later copies fail the test, and more than twice as many categories are founded.",
                "只有三个字母，约十二分之一的像素被翻转。模板失去的像素再也回不来，于是模板越来越残缺，后来的样本通不过检验，类别数超过了字母数的两倍。"
            ),
            pace: Pace::Step(6),
            document: || {
                let (mut copies, mut random) = (letters(&"OTX".repeat(8)), Random::new(1, Stream::Data));
                copies.iter_mut().flatten().for_each(|cell| *cell ^= u8::from(random.below(12) == 0));
                pictures(json!({ "vigilance": 0.7, "categories": 24 }), copies)
            },
        },
    ]
}

fn four_vectors(vigilance: f64) -> Json {
    json!({
        "settings": { "vigilance": vigilance, "categories": 3, "view": ["network"] },
        "data": { "inputs": [[1, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 1]] },
    })
}

fn pictures(settings: Json, patterns: Vec<Vec<u8>>) -> Json {
    json!({ "settings": settings, "data": { "inputs": patterns, "grid": [7, 5] } })
}

/// A space is an empty pattern.
fn letters(word: &str) -> Vec<Vec<u8>> {
    let (names, rows) = include_str!("letters.txt").split_once('\n').unwrap_or_default();
    let cells =
        |at: usize| rows.lines().flat_map(|row| row[at..at + 5].bytes()).map(|cell| u8::from(cell == b'#')).collect();
    word.chars().map(|letter| names.find(letter).filter(|_| letter != ' ').map_or(vec![0; 35], cells)).collect()
}
