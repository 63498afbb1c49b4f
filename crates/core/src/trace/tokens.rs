//! Lays a formula out as a row of signs, in symbols or in numbers, with the brackets that it needs.

use super::{Expr, Symbol, Value, expr::Function};
use crate::{kernel::Transfer, number, scene::Ink};

/// Longer sums leave out their middle terms.
const MOST_TERMS: usize = 9;
const MOST_VECTOR_TERMS: usize = 4;
/// A vector with more digits than this is not set as a fraction.
const MOST_DIGITS_OVER: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Symbol(Symbol),
    Number(String, Ink),
    /// `+`, `−`, `×` or `/` between two terms.
    Operator(&'static str),
    /// A bracket, a function's name, or another sign that takes no space around it.
    Sign(&'static str),
    Comma,
    Sigma(&'static str),
    Fraction(Vec<Token>, Vec<Token>),
    Power(Box<Token>, Vec<Token>),
}

/// How tightly a row of tokens holds together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    /// It begins with a minus sign.
    Negative,
    Product,
    Atom,
}

struct Row(Vec<Token>, Binding);

impl Row {
    fn atom(token: Token) -> Self {
        Self(vec![token], Binding::Atom)
    }

    fn bracketed_below(self, least: Binding) -> Vec<Token> {
        if self.1 < least { wrap("(", self.0, ")") } else { self.0 }
    }

    fn begins_with_minus(&self) -> bool {
        matches!(&self.0[0], Token::Sign("−"))
            || matches!(&self.0[0], Token::Number(digits, _) if digits.starts_with('−'))
    }

    fn join(self, operator: &'static str, right: Self) -> Self {
        let needs_brackets = right.begins_with_minus() || (operator == "−" && right.1 == Binding::Sum);
        let right = if needs_brackets { wrap("(", right.0, ")") } else { right.0 };
        Self([self.0, vec![Token::Operator(operator)], right].concat(), Binding::Sum)
    }

    fn raised(self, exponent: Vec<Token>) -> Self {
        let mut tokens = self.bracketed_below(Binding::Atom);
        let base = tokens.pop().map(|base| Token::Power(Box::new(base), exponent));
        tokens.extend(base);
        Self(tokens, Binding::Product)
    }
}

fn digits(tokens: &[Token]) -> usize {
    tokens.iter().map(|token| if let Token::Number(digits, _) = token { digits.chars().count() } else { 0 }).sum()
}

pub fn commas(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| **token == Token::Comma).count()
}

/// A word such as `net` or `ln` is set off from the factor beside it.
fn begins_with_word(tokens: &[Token]) -> bool {
    match &tokens[0] {
        Token::Symbol(Symbol { name, .. }) | Token::Sign(name) => name.len() > 1 && name.is_ascii(),
        _ => false,
    }
}

fn wrap(open: &'static str, tokens: Vec<Token>, close: &'static str) -> Vec<Token> {
    [vec![Token::Sign(open)], tokens, vec![Token::Sign(close)]].concat()
}

/// Writes symbols, or numbers with this many decimals.
#[derive(Clone, Copy)]
pub enum Stage {
    Symbols,
    Numbers(usize),
}

impl Stage {
    pub fn lay_out(self, expr: &Expr) -> Vec<Token> {
        self.row(expr).0
    }

    fn row(self, expr: &Expr) -> Row {
        match (expr, self) {
            (Expr::Operand(symbol, Some(value)), Self::Numbers(decimals)) => value_row(value, symbol.ink, decimals),
            (Expr::Operand(symbol, _), _) => Row::atom(Token::Symbol(symbol.clone())),
            (Expr::Worked(_, value), Self::Numbers(decimals)) => value_row(value, Ink::Text, decimals),
            (Expr::Worked(part, _), Self::Symbols) => self.row(part),
            (Expr::Constant(value), _) => value_row(&Value::Scalar(*value), Ink::Text, 10),
            (Expr::Half, _) => Row::atom(Token::Number("½".to_owned(), Ink::Text)),
            (Expr::Add(pair), _) => self.row(&pair[0]).join("+", self.row(&pair[1])),
            (Expr::Subtract(pair), _) => self.row(&pair[0]).join("−", self.row(&pair[1])),
            (Expr::Multiply(pair), _) => self.product(self.row(&pair[0]), self.row(&pair[1])),
            (Expr::Divide(pair), _) => {
                let [above, below] = pair.each_ref().map(|part| self.row(part));
                // A fraction cannot be broken over lines, and a long vector must be.
                if [&above, &below].iter().any(|part| commas(&part.0) > 0 && digits(&part.0) > MOST_DIGITS_OVER) {
                    let parts = [above.bracketed_below(Binding::Product), below.bracketed_below(Binding::Atom)];
                    return Row(parts.join(&Token::Operator("/")), Binding::Sum);
                }
                Row(vec![Token::Fraction(above.0, below.0)], Binding::Product)
            }
            (Expr::Dot(pair), _) => self.dot(&pair[0], &pair[1]),
            (Expr::Apply(function, argument), _) => apply(*function, self.row(argument)),
            (Expr::Call(name, _, pair), _) => {
                let arguments = [self.lay_out(&pair[0]), vec![Token::Comma], self.lay_out(&pair[1])].concat();
                apply(Function::Named(name), Row(arguments, Binding::Sum))
            }
            (Expr::Sum { terms, .. }, _) if terms.len() == 1 => self.row(&terms[0]),
            (Expr::Sum { index, general, .. }, Self::Symbols) => {
                let general = self.row(general).bracketed_below(Binding::Product);
                Row([vec![Token::Sigma(index)], general].concat(), Binding::Product)
            }
            (Expr::Sum { terms, .. }, Self::Numbers(_)) => {
                let has_vectors = terms.first().is_some_and(|term| self.lay_out(term).contains(&Token::Comma));
                sum(terms, if has_vectors { MOST_VECTOR_TERMS } else { MOST_TERMS }, |term| self.row(term))
            }
        }
    }

    fn product(self, left: Row, right: Row) -> Row {
        let least = match left.0[..] {
            // A sum reaches to the end of its term, so a factor after it needs it in brackets.
            [Token::Sigma(_), ..] => Binding::Atom,
            [Token::Number(..)] => Binding::Product,
            _ => Binding::Negative,
        };
        let binding = if left.1 == Binding::Negative && least == Binding::Negative { least } else { Binding::Product };
        let mut tokens = left.bracketed_below(least);
        let right = right.bracketed_below(Binding::Product);
        if matches!(self, Self::Numbers(_)) || matches!(right[0], Token::Number(..)) {
            tokens.push(Token::Operator("×"));
        } else if begins_with_word(&right) || begins_with_word(&tokens[tokens.len() - 1..]) {
            tokens.push(Token::Sign("\u{2009}"));
        }
        tokens.extend(right);
        Row(tokens, binding)
    }

    fn dot(self, left: &Expr, right: &Expr) -> Row {
        match (left, right, self) {
            (Expr::Operand(_, Some(a)), Expr::Operand(_, Some(b)) | Expr::Worked(_, b), Self::Numbers(decimals)) => {
                let pairs: Vec<_> = a.numbers().iter().zip(b.numbers()).collect();
                let factor = |value: f64, ink| value_row(&Value::Scalar(value), ink, decimals);
                sum(&pairs, MOST_TERMS, |(a, b)| self.product(factor(**a, left.ink()), factor(**b, right.ink())))
            }
            (Expr::Operand(symbol, _), ..) if symbol.sup.is_empty() => {
                self.product(Row::atom(Token::Symbol(symbol.clone().sup("T"))), self.row(right))
            }
            _ => Row([self.lay_out(left), vec![Token::Sign("·")], self.lay_out(right)].concat(), Binding::Product),
        }
    }
}

fn sum<T>(terms: &[T], most: usize, row: impl Fn(&T) -> Row) -> Row {
    let rows = number::abridge(terms, most).map(|term| term.map_or(Row::atom(Token::Sign("⋯")), &row));
    rows.reduce(|sum, term| sum.join("+", term)).unwrap_or(Row::atom(Token::Number("0".to_owned(), Ink::Text)))
}

fn apply(function: Function, argument: Row) -> Row {
    let call = |name, argument: Row| Row([vec![Token::Sign(name)], wrap("(", argument.0, ")")].concat(), Binding::Atom);
    let prefix = |sign, argument: Row| [vec![Token::Sign(sign)], argument.bracketed_below(Binding::Product)].concat();
    match function {
        Function::Negate => Row(prefix("−", argument), Binding::Negative),
        Function::Square => argument.raised(vec![Token::Number("2".to_owned(), Ink::Text)]),
        Function::Exp => Row::atom(Token::Sign("e")).raised(argument.0),
        Function::Length => Row(wrap("‖", argument.0, "‖"), Binding::Atom),
        Function::Angle => Row(prefix("∠", argument), Binding::Product),
        Function::Size => Row(wrap("|", argument.0, "|"), Binding::Atom),
        Function::Transfer(Transfer::Step { low: -1.0, high: 1.0, .. }) => call("sgn", argument),
        Function::Transfer(Transfer::Step { low: 0.0, high: 1.0, .. }) => call("step", argument),
        Function::Before => {
            let last_step = vec![Token::Symbol(Symbol::new("t")), Token::Sign("−1")];
            Row([argument.0, wrap("(", last_step, ")")].concat(), Binding::Product)
        }
        Function::Transfer(_) => call("f", argument),
        Function::Named(name) | Function::Plain(name, _) => call(name, argument),
    }
}

pub fn value_tokens(value: &Value, ink: Ink, decimals: usize) -> Vec<Token> {
    value_row(value, ink, decimals).0
}

fn value_row(value: &Value, ink: Ink, decimals: usize) -> Row {
    // A marker behind every digit would hide the one symbol that it is meant to pick out.
    let ink = if ink == Ink::Highlight { Ink::Text } else { ink };
    let Value::Vector(values) = value else {
        let digits = value.show(decimals);
        let binding = match digits {
            _ if digits.starts_with('−') => Binding::Negative,
            _ if digits.contains('×') => Binding::Product,
            _ => Binding::Atom,
        };
        return Row(vec![Token::Number(digits, ink)], binding);
    };
    let entry = |value: Option<&f64>| {
        value.map_or(Token::Sign("…"), |value| Token::Number(number::show(*value, decimals), ink))
    };
    let entries = number::abridge(values, MOST_TERMS).flat_map(|value| [Token::Comma, entry(value)]).skip(1);
    Row(wrap("(", entries.collect(), ")"), Binding::Atom)
}
