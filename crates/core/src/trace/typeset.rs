//! Writes rows of tokens as MathML for the eye and as plain text for everything else.

use serde::Serialize;

use super::{
    Expr, Symbol, Value,
    tokens::{Stage, Token, commas, value_tokens},
};
use crate::{number, scene::Ink};

/// The markup holds symbols and numbers only, never a user's text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Typeset {
    pub text: String,
    pub html: String,
}

/// `name = formula = substituted numbers = result`, without any side that repeats the one before.
pub fn equation(name: &Expr, formula: Option<&Expr>, result: &Value, decimals: usize) -> Typeset {
    let mut sides = vec![Stage::Symbols.lay_out(name)];
    sides.extend(
        formula
            .into_iter()
            .flat_map(|formula| [Stage::Symbols, Stage::Numbers(decimals)].map(|stage| stage.lay_out(formula))),
    );
    sides.push(value_tokens(result, name.ink(), decimals));
    // Of two sides that read the same, the later stays, so that a result keeps its colour.
    sides.reverse();
    sides.dedup_by_key(|side| plain(side));
    sides.reverse();
    typeset(&sides)
}

pub fn rule(left: &Expr, right: &Expr) -> Typeset {
    typeset(&[left, right].map(|side| Stage::Symbols.lay_out(side)))
}

impl Symbol {
    pub fn typeset(&self) -> Typeset {
        typeset(&[vec![Token::Symbol(self.clone())]])
    }
}

/// Browsers do not break a line inside `<math>`, so each side is a span of short pieces.
fn typeset(sides: &[Vec<Token>]) -> Typeset {
    let mut html = String::new();
    for (at, side) in sides.iter().enumerate() {
        let has_long_vector = side.split(|token| *token == Token::Sign(")")).any(|part| commas(part) >= 4);
        let may_break = |before: &Token, after: &Token| {
            matches!(after, Token::Operator("+" | "−" | "/")) || (has_long_vector && *before == Token::Comma)
        };
        let pieces = side.chunk_by(|before, after| !may_break(before, after));
        html += "<span>";
        for (piece_at, piece) in pieces.enumerate() {
            let equals = if at > 0 && piece_at == 0 { r#"<mo form="infix">=</mo>"# } else { "" };
            html += &format!("<math>{equals}{}</math>", mathml(piece));
        }
        html += "</span>";
    }
    Typeset { text: sides.iter().map(|side| plain(side)).collect::<Vec<_>>().join(" = "), html }
}

fn mathml(tokens: &[Token]) -> String {
    let one = |token: &Token| match token {
        Token::Symbol(symbol) => symbol_mathml(symbol),
        Token::Number(digits, ink) => format!("<mn{}>{digits}</mn>", class(*ink)),
        Token::Operator("×") => r#"<mo lspace="0.1em" rspace="0.1em">×</mo>"#.to_owned(),
        Token::Operator(sign) => format!(r#"<mo form="infix">{sign}</mo>"#),
        Token::Sign("f") => "<mi>f</mi>".to_owned(),
        Token::Sign("f′") => "<mi>f</mi><mtext>′</mtext>".to_owned(),
        Token::Sign(sign) => format!("<mtext>{sign}</mtext>"),
        Token::Comma => r#"<mo lspace="0" rspace="0.25em">,</mo>"#.to_owned(),
        Token::Sigma(index) => format!(r#"<msub><mo lspace="0.1em" rspace="0.1em">∑</mo><mi>{index}</mi></msub>"#),
        Token::Fraction(above, below) => {
            format!("<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>", mathml(above), mathml(below))
        }
        Token::Power(base, exponent) => {
            format!("<msup><mrow>{}</mrow><mrow>{}</mrow></msup>", mathml(std::slice::from_ref(base)), mathml(exponent))
        }
    };
    tokens.iter().map(one).collect()
}

fn symbol_mathml(symbol: &Symbol) -> String {
    let script = |letters: &str| -> String {
        let one = |letter: char| match letter {
            'a'..='z' if letters.len() < 3 => format!("<mi>{letter}</mi>"),
            _ => format!("<mtext>{letter}</mtext>"),
        };
        letters.chars().map(one).collect()
    };
    let mut base = format!("<mi>{}</mi>", symbol.letters());
    if symbol.hat {
        base = format!(r#"<mover accent="true">{base}<mo stretchy="false">ˆ</mo></mover>"#);
    }
    let prime = if symbol.prime { r#"<mo class="prime">′</mo>"# } else { "" };
    let (sub, sup) = (script(&symbol.sub), format!("{prime}{}", script(&symbol.sup)));
    let scripted = match (sub.is_empty(), sup.is_empty()) {
        (true, true) => base,
        (false, true) => format!("<msub>{base}<mrow>{sub}</mrow></msub>"),
        (true, false) => format!("<msup>{base}<mrow>{sup}</mrow></msup>"),
        (false, false) => format!("<msubsup>{base}<mrow>{sub}</mrow><mrow>{sup}</mrow></msubsup>"),
    };
    format!("<mrow{}>{}{scripted}</mrow>", class(symbol.ink), if symbol.change { "<mtext>Δ</mtext>" } else { "" })
}

fn class(ink: Ink) -> String {
    match ink {
        Ink::Text => String::new(),
        Ink::Highlight => r#" class="marked""#.to_owned(),
        ink => format!(r#" class="ink-{}""#, ink.name()),
    }
}

fn plain(tokens: &[Token]) -> String {
    let grouped = |tokens: &[Token]| if tokens.len() == 1 { plain(tokens) } else { format!("({})", plain(tokens)) };
    let one = |token: &Token| match token {
        Token::Symbol(symbol) => symbol.plain(),
        Token::Number(digits, _) => digits.clone(),
        Token::Operator(sign) => format!(" {sign} "),
        Token::Sign(sign) => (*sign).to_owned(),
        Token::Comma => ", ".to_owned(),
        Token::Sigma(index) => format!("Σ{} ", number::subscript(index)),
        Token::Fraction(above, below) => format!("{} / {}", grouped(above), grouped(below)),
        Token::Power(base, exponent) => match (plain(std::slice::from_ref(base)), grouped(exponent)) {
            (base, exponent) if exponent == "2" => base + "²",
            (base, exponent) => format!("{base}^{exponent}"),
        },
    };
    tokens.iter().map(one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(formula: Expr) -> String {
        let result = Value::Scalar(formula.evaluate().unwrap()[0]);
        equation(&Symbol::new("y").into(), Some(&formula), &result, 3).text
    }

    #[test]
    fn brackets_keep_the_meaning() {
        let [a, b] = [("a", 2.0), ("b", -3.0)].map(|(name, value)| move || Symbol::new(name).is(value));
        assert_eq!(written(a() - b()), "y = a − b = 2 − (−3) = 5");
        assert_eq!(written(a() - (a() + b())), "y = a − (a + b) = 2 − (2 + (−3)) = 3");
        assert_eq!(written(b().squared() * (a() - b())), "y = b²(a − b) = (−3)² × (2 − (−3)) = 45");
        assert_eq!(written(-b() * b()), "y = −bb = −(−3) × (−3) = −9");
        assert_eq!(written(Expr::sum("k", a(), [a(), b()]) * a()), "y = (Σₖ a)a = (2 + (−3)) × 2 = −2");
    }

    #[test]
    fn a_dot_product_is_substituted_term_by_term() {
        let product = Symbol::vector("W").is(vec![1.0, -2.0]).dot(Symbol::vector("X").is(vec![-1.0, 0.5]));
        assert_eq!(written(product), "y = WᵀX = 1 × (−1) + (−2) × 0.5 = −2");
    }
}
