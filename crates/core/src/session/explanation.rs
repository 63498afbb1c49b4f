//! The trace, written out: as the worked calculation of one step, and as a table of many.

use serde::Serialize;

use super::{Session, trace};
use crate::{
    Language, Result,
    edit::Edit,
    text,
    timeline::{Budget, Goal},
    trace::{self, Expr, Heading, Line, Page, Phase, Typeset, Value},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Explanation {
    /// The phases done so far. The last is the current one.
    pub phases: Vec<WorkedPhase>,
    /// The titles of the phases of this step that are still to come.
    pub upcoming: Vec<String>,
    /// All of it as plain text.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WorkedPhase {
    pub id: &'static str,
    pub title: String,
    pub lines: Vec<WorkedLine>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct WorkedLine {
    pub text: String,
    /// MathML, or empty for a sentence.
    pub html: String,
    /// The symbol that the line works out, and its unrounded value; empty for a sentence or a rule.
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepTable {
    pub columns: Vec<Typeset>,
    pub rows: Vec<StepRow>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct StepRow {
    pub step: u64,
    pub cells: Vec<String>,
}

impl Session {
    pub fn explain(&self, language: Language) -> Explanation {
        let step = self.timeline.head.step;
        let mut page = Page::new(&self.conventions);
        let (done, upcoming) = if step == 0 {
            self.shown().introduce(&mut page);
            (std::slice::from_ref(&page.phase), &[][..])
        } else {
            self.phases().split_at(self.unfinished.as_ref().map_or(self.phases().len(), |unfinished| unfinished.phases))
        };
        let mut phases: Vec<_> = done.iter().map(|phase| self.write_out(phase, language)).collect();
        if step > 0 && self.unfinished.is_none() && self.timeline.edits.iter().any(|Edit { at, .. }| *at == step) {
            let mut page = Page::new(&self.conventions);
            page.title("edit", text!("Then edited by hand", "随后的手动修改"));
            page.remark(text!(
                "The picture shows the edit, and the next step starts from it.",
                "图中显示的是修改后的结果，下一步将由此继续。"
            ));
            phases.push(self.write_out(&page.phase, language));
        }
        let lines =
            phases.iter().flat_map(|phase| [&phase.title].into_iter().chain(phase.lines.iter().map(|line| &line.text)));
        let text = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
        Explanation {
            phases,
            upcoming: upcoming.iter().map(|phase| phase.title.get(language).to_owned()).collect(),
            text,
        }
    }

    /// The model's answer to the input being tried, worked out.
    pub fn explain_probe(&self, language: Language) -> Result<Option<WorkedPhase>> {
        let Some(input) = &self.experiment.probe else { return Ok(None) };
        let mut page = Page::new(&self.conventions);
        page.title("probe", text!("Trying an input, without learning", "试一个输入（不学习）"));
        self.shown().probe(input, Some(&mut page))?;
        Ok(Some(self.write_out(&page.phase, language)))
    }

    fn write_out(&self, phase: &Phase, language: Language) -> WorkedPhase {
        let worked = |name: &Expr, formula, result: &Value| {
            let Typeset { text, html } = trace::equation(name, formula, result, self.conventions.decimals);
            let name = text.split(" = ").next().unwrap_or_default().to_owned();
            WorkedLine { text, html, name, values: result.numbers().iter().map(|value| value + 0.0).collect() }
        };
        let unworked = |Typeset { text, html }| WorkedLine { text, html, name: String::new(), values: Vec::new() };
        let lines = phase.lines.iter().map(|line| match line {
            Line::Equation { name, formula, result } => worked(name, Some(formula), result),
            Line::Given(name, value) => worked(&name.clone().into(), None, value),
            Line::Rule(left, right) => unworked(trace::rule(left, right)),
            Line::Remark(remark) => unworked(Typeset { text: remark.get(language).to_owned(), html: String::new() }),
        });
        WorkedPhase { id: phase.mark.id, title: phase.title.get(language).to_owned(), lines: lines.collect() }
    }

    /// Replays steps `first` to `last`, as far as `nanoseconds` allow. The current step is always to be had.
    pub fn step_table(&self, first: u64, last: u64, nanoseconds: u64, language: Language) -> Result<StepTable> {
        let (mut walker, mut budget, mut table) = (self.timeline.clone(), Budget(nanoseconds), StepTable::default());
        for step in first.max(1)..=last {
            if !walker.pursue(Goal::Step(step), &mut budget)? || walker.head.step < step {
                break;
            }
            self.add_table_row(&mut table, step, &trace(&walker, &self.conventions), language);
        }
        let step = self.timeline.head.step;
        if (first.max(1)..=last).contains(&step) && table.rows.last().is_none_or(|row| row.step < step) {
            self.add_table_row(&mut table, step, self.phases(), language);
        }
        Ok(table)
    }

    fn add_table_row(&self, table: &mut StepTable, step: u64, phases: &[Phase], language: Language) {
        let mut cells = vec![String::new(); table.columns.len()];
        for (heading, value) in phases.iter().flat_map(|phase| &phase.cells) {
            let heading = match heading {
                Heading::Symbol(symbol) => symbol.typeset(),
                Heading::Words(words) => Typeset { text: words.get(language).to_owned(), html: String::new() },
            };
            let column = table.columns.iter().position(|column| *column == heading).unwrap_or_else(|| {
                table.columns.push(heading);
                table.rows.iter_mut().for_each(|row| row.cells.push(String::new()));
                cells.push(String::new());
                cells.len() - 1
            });
            cells[column] = value.show(self.conventions.decimals);
        }
        table.rows.push(StepRow { step, cells });
    }
}
