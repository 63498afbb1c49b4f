//! The step explains itself: the code that trains records the formulas and operands that it really used.

mod expr;
mod symbol;
mod tokens;
mod typeset;

pub use expr::{Expr, Value};
pub use symbol::Symbol;
pub use typeset::{Typeset, equation, rule};

use crate::{Text, settings::Conventions};

/// The step has reached the phase that was asked for, and stays there.
pub struct Paused;

pub type Stepped = Result<(), Paused>;

pub trait Tracer {
    /// Ends a phase. `write` runs only when someone is reading.
    fn phase(&mut self, write: impl FnOnce(&mut Page)) -> Stepped;
}

/// Tracing off. It compiles to nothing.
pub struct Silent;

impl Tracer for Silent {
    #[inline(always)]
    fn phase(&mut self, _: impl FnOnce(&mut Page)) -> Stepped {
        Ok(())
    }
}

pub struct Recorder<'a> {
    conventions: &'a Conventions,
    pause_after: Option<usize>,
    pub phases: Vec<Phase>,
}

impl<'a> Recorder<'a> {
    /// Leaves the model as it is after `pause_after` phases, if given.
    pub fn new(conventions: &'a Conventions, pause_after: Option<usize>) -> Self {
        Self { conventions, pause_after, phases: Vec::new() }
    }
}

impl Tracer for Recorder<'_> {
    fn phase(&mut self, write: impl FnOnce(&mut Page)) -> Stepped {
        let mut page = Page::new(self.conventions);
        write(&mut page);
        self.phases.push(page.phase);
        if self.pause_after == Some(self.phases.len()) { Err(Paused) } else { Ok(()) }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Phase {
    pub mark: PhaseMark,
    pub title: Text,
    pub lines: Vec<Line>,
    /// What this phase adds to the step's row of the table.
    pub cells: Vec<(Heading, Value)>,
}

/// Tells a lab's views which phase they are drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PhaseMark {
    pub id: &'static str,
    pub layer: usize,
}

#[derive(Clone, Debug)]
pub enum Line {
    /// `name = formula = substituted numbers = result`, where the result is the model's own number.
    Equation {
        name: Expr,
        formula: Expr,
        result: Value,
    },
    /// A number that is given, not worked out.
    Given(Symbol, Value),
    /// An equation in symbols alone.
    Rule(Expr, Expr),
    Remark(Text),
}

#[derive(Clone, Debug)]
pub enum Heading {
    Symbol(Symbol),
    Words(Text),
}

/// Where one phase is written.
pub struct Page<'a> {
    pub conventions: &'a Conventions,
    pub phase: Phase,
}

impl<'a> Page<'a> {
    pub fn new(conventions: &'a Conventions) -> Self {
        Self { conventions, phase: Phase::default() }
    }

    pub fn title(&mut self, id: &'static str, title: Text) {
        self.phase.mark.id = id;
        self.phase.title = title;
    }

    pub fn equation(&mut self, name: impl Into<Expr>, formula: Expr, result: impl Into<Value>) {
        self.phase.lines.push(Line::Equation { name: name.into(), formula, result: result.into() });
    }

    pub fn given(&mut self, name: Symbol, value: impl Into<Value>) {
        self.phase.lines.push(Line::Given(name, value.into()));
    }

    pub fn rule(&mut self, left: impl Into<Expr>, right: Expr) {
        self.phase.lines.push(Line::Rule(left.into(), right));
    }

    pub fn remark(&mut self, remark: Text) {
        self.phase.lines.push(Line::Remark(remark));
    }

    pub fn cell(&mut self, heading: Symbol, value: impl Into<Value>) {
        self.phase.cells.push((Heading::Symbol(heading), value.into()));
    }

    /// A row or unit, which people count from 1.
    pub fn index_cell(&mut self, heading: Text, index: usize) {
        self.phase.cells.push((Heading::Words(heading), Value::Scalar((index + 1) as f64)));
    }
}
