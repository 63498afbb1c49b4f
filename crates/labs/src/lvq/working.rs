//! The worked calculation, written from the numbers that the step used.

use chalknet_core::{
    Text,
    scene::Ink,
    text,
    trace::{Heading, Page, Symbol},
};

use super::model::Lvq;
use crate::{
    plane::{presented, sample_heading},
    prototypes::{
        Search,
        working::{self as layer, Named, value},
    },
};

impl Lvq {
    pub fn ink(&self, unit: usize) -> Ink {
        Ink::class(self.class_of_unit[unit])
    }

    pub fn symbol(&self, unit: usize) -> Symbol {
        Symbol::vector("W").at(unit).ink(self.ink(unit))
    }

    pub fn class_name(&self, class: usize) -> Text {
        self.classes.name(&self.data, class)
    }

    fn named(&self, write: impl FnOnce(Named)) {
        let distance = |unit| Symbol::new("r").at(unit).ink(self.ink(unit));
        write(Named { layer: &self.layer, vector: &|unit| self.symbol(unit), distance: &distance });
    }

    /// "`name` belongs to `class`."
    fn membership(&self, name: &Symbol, class: usize) -> Text {
        let name = name.plain();
        text!("{name} belongs to ", "{name} 属于").then(&self.class_name(class)).then(&text!(".", "。"))
    }
}

pub fn introduction(page: &mut Page, model: &Lvq) {
    page.title("start", text!("Starting prototypes", "初始原型向量"));
    model.named(|named| named.introduce(page));
    page.given(Symbol::new("η"), model.settings.rate);
    page.remark(text!(
        "Each prototype keeps its class for good. Only its place is learned.",
        "每个原型所属的类别始终不变，学习的只是它的位置。"
    ));
}

pub fn present(page: &mut Page, model: &Lvq, sample: usize) {
    page.title("present", text!("Present a sample", "输入样本"));
    page.index_cell(sample_heading(), sample);
    page.given(presented(sample), value(model.data.inputs.row(sample)));
    let class = model.classes.of_row[sample];
    page.remark(model.membership(&presented(sample), class));
    page.cell(Symbol::new("d"), model.classes.number(class));
}

pub fn compete(page: &mut Page, model: &Lvq, sample: usize) {
    page.title("compete", text!("Find the nearest prototype", "寻找获胜原型"));
    page.index_cell(text!("Winner", "获胜节点"), model.search.winner);
    let input = presented(sample).is(value(model.data.inputs.row(sample)));
    model.named(|named| named.compete(page, input, &model.search, &[]));
}

pub fn compare(page: &mut Page, model: &Lvq, is_right: bool) {
    page.title("compare", text!("Compare the classes", "比较类别"));
    let class = model.class_of_unit[model.search.winner];
    page.cell(Symbol::new("o"), model.classes.number(class));
    let verdict = match is_right {
        true => text!("That is right, so it is attracted.", "分类正确，因此它被吸引。"),
        false => text!("That is wrong, so it is repelled.", "分类错误，因此它被排斥。"),
    };
    page.remark(model.membership(&model.symbol(model.search.winner), class).and(&verdict));
}

pub fn shift(page: &mut Page, model: &Lvq, sample: usize, is_right: bool) {
    let title = if is_right {
        text!("Attract the winner", "吸引获胜原型")
    } else {
        text!("Repel the winner", "排斥获胜原型")
    };
    page.title("move", title);
    let (settings, winner) = (&model.settings, model.search.winner);
    let rates = [settings.rate, model.rate];
    let rate = layer::rate(page, Symbol::new("η"), settings.schedule, rates, model.steps - 1, settings.steps);
    let (input, to) = (presented(sample).is(value(model.data.inputs.row(sample))), model.layer.weights.row(winner));
    layer::shift(page, model.symbol(winner), &model.moved, to, input, if is_right { rate } else { -rate });
    page.phase.cells.push((Heading::Words(text!("Moved to", "调整后的权向量")), value(to)));
}

pub fn probe(page: &mut Page, model: &Lvq, input: &[f64], search: &Search) {
    let name = Symbol::vector("X");
    model.named(|named| named.compete(page, name.clone().is(value(input)), search, &[]));
    page.remark(model.membership(&name, model.class_of_unit[search.winner]));
}
