//! A letter of the course's notation, in the colour that its thing has in the picture.

use super::{Expr, Value};
use crate::{number, scene::Ink};

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    /// One letter, or a word such as `net`.
    pub(super) name: &'static str,
    pub(super) change: bool,
    pub(super) bold: bool,
    pub(super) hat: bool,
    pub(super) prime: bool,
    pub(super) sub: String,
    pub(super) sup: String,
    pub(super) ink: Ink,
}

impl Symbol {
    pub fn new(name: &'static str) -> Self {
        let (sub, sup) = Default::default();
        Self { name, change: false, bold: false, hat: false, prime: false, sub, sup, ink: Ink::Text }
    }

    pub fn vector(name: &'static str) -> Self {
        Self::new(name).bold()
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Adds an index, counted from 0 here and from 1 on screen.
    pub fn at(self, index: usize) -> Self {
        self.sub(&(index + 1).to_string())
    }

    /// Adds an index only where there are several to tell apart.
    pub fn among(self, index: usize, count: usize) -> Self {
        if count > 1 { self.at(index) } else { self }
    }

    #[expect(clippy::should_implement_trait, reason = "a subscript, as in MathML")]
    pub fn sub(mut self, index: &str) -> Self {
        if !self.sub.is_empty() && self.sub.len() + index.len() > 2 {
            self.sub.push(',');
        }
        self.sub.push_str(index);
        self
    }

    pub fn sup(self, label: &str) -> Self {
        Self { sup: label.to_owned(), ..self }
    }

    /// Δ of this.
    pub fn change(self) -> Self {
        Self { change: true, ..self }
    }

    /// This at unit length.
    pub fn hat(self) -> Self {
        Self { hat: true, ..self }
    }

    /// This after the update, or the derivative of a function.
    pub fn prime(self) -> Self {
        Self { prime: true, ..self }
    }

    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// An operand: this symbol in the formula, and `value` in the substitution.
    pub fn is(self, value: impl Into<Value>) -> Expr {
        Expr::Operand(self, Some(value.into()))
    }

    /// The name in Unicode's mathematical italics, which is how a maths font holds them.
    pub(super) fn letters(&self) -> String {
        let [letter] = self.name.chars().collect::<Vec<_>>()[..] else { return self.name.to_owned() };
        let from = |first: char, italic: u32| char::from_u32(italic + letter as u32 - first as u32);
        let styled = match letter {
            'A'..='Z' => from('A', if self.bold { 0x1D468 } else { 0x1D434 }),
            'h' => Some('ℎ'),
            'a'..='z' => from('a', if self.bold { 0x1D482 } else { 0x1D44E }),
            'α'..='ω' => from('α', 0x1D6FC),
            _ => None,
        };
        styled.unwrap_or(letter).to_string()
    }

    /// For a label in a picture.
    pub fn label(&self) -> String {
        self.spell(&self.letters())
    }

    /// For plain text.
    pub fn plain(&self) -> String {
        self.spell(self.name)
    }

    fn spell(&self, name: &str) -> String {
        let when = |shown: bool, sign: &'static str| if shown { sign } else { "" };
        let (change, hat, prime) = (when(self.change, "Δ"), when(self.hat, "\u{302}"), when(self.prime, "′"));
        // Unicode has too few small letters for a word.
        let is_word = self.sub.len() > 2 && self.sub.chars().all(|letter| letter.is_ascii_lowercase());
        let sub = if is_word { format!("_{}", self.sub) } else { number::subscript(&self.sub) };
        format!("{change}{name}{hat}{prime}{}{sub}", number::superscript(&self.sup))
    }
}
