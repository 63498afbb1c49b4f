//! Numbers as people read and type them.

/// Data and weights beyond this size are refused, which keeps every sum and square finite.
pub const LARGEST: f64 = 1e12;

/// Sums that cancel to within this share of their terms are zero: 0.1 + 0.2 − 0.3 ties, as it does by hand.
pub const ROUNDING: f64 = 1e-12;

/// Removes the rounding error from a `sum` whose terms have the total size `magnitude`.
#[inline]
pub fn cancel(sum: f64, magnitude: f64) -> f64 {
    if sum.abs() <= ROUNDING * magnitude { 0.0 } else { sum }
}

/// Writes `value` with a true minus sign. Exact values drop their trailing zeros, and rounded ones keep them. A small
/// value gets as many more decimals as it needs for two digits, so that it can still be multiplied by hand.
pub fn show(value: f64, decimals: usize) -> String {
    let size = value.abs();
    let digits = match size {
        _ if size.is_nan() => return "—".to_owned(),
        ..1e-14 => return "0".to_owned(),
        f64::INFINITY => "∞".to_owned(),
        _ if size >= 1e7 || size < 1e-4f64.min(10f64.powi(1 - decimals as i32)) => {
            scientific(size, decimals.clamp(2, 7) - 1)
        }
        _ => fixed(size, decimals.max((1.0 - libm::log10(size * (1.0 + 1e-12)).floor()) as usize)),
    };
    if value < 0.0 { format!("−{digits}") } else { digits }
}

fn fixed(size: f64, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    // Halves round up, as by hand, even where binary holds 0.0625 exactly or 1.0005 a little short.
    let rounded = (size * scale * (1.0 + 4.0 * f64::EPSILON)).round() / scale;
    if (size - rounded).abs() <= 1e-13 * size.max(1.0) { rounded.to_string() } else { format!("{rounded:.decimals$}") }
}

fn scientific(size: f64, decimals: usize) -> String {
    let written = format!("{size:.decimals$e}");
    let (mantissa, exponent) = written.split_once('e').unwrap_or((&written, "0"));
    format!("{mantissa}×10{}", superscript(exponent))
}

/// `(1, −0.5)`, with the middle of a long vector left out.
pub fn show_vector(values: &[f64], decimals: usize) -> String {
    let entries = abridge(values, 8).map(|value| value.map_or("…".to_owned(), |value| show(*value, decimals)));
    format!("({})", entries.collect::<Vec<_>>().join(", "))
}

/// All of `items` if there are at most `most`; otherwise the first few, a gap, and the last.
pub fn abridge<T>(items: &[T], most: usize) -> impl Iterator<Item = Option<&T>> {
    let (head, tail) = if items.len() <= most { (items, None) } else { (&items[..most / 3], items.last()) };
    head.iter().map(Some).chain(tail.into_iter().flat_map(|last| [None, Some(last)]))
}

/// Reads a decimal, a fraction such as `2/3`, or either as a Chinese keyboard or a textbook writes it.
pub fn parse(typed: &str) -> Option<f64> {
    let plain = to_ascii(typed);
    let plain = plain.trim().trim_end_matches('°');
    let value = match plain.split_once('/') {
        Some((above, below)) => above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?,
        None => plain.parse().ok()?,
    };
    value.is_finite().then_some(value)
}

/// Splits `1, 2 3` or `(1；2)` into its entries.
pub fn split_list(typed: &str) -> Vec<String> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;、()[]".contains(letter);
    to_ascii(typed).split(is_gap).filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
}

/// Replaces full-width forms and typographic minus signs.
pub fn to_ascii(typed: &str) -> String {
    let narrow = |letter| match letter {
        '！'..='～' => char::from((letter as u32 - 0xFEE0) as u8),
        '−' | '–' => '-',
        '。' => '.',
        _ => letter,
    };
    typed.chars().map(narrow).collect()
}

pub fn subscript(digits: &str) -> String {
    transcribe(digits, "0123456789ijk", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ")
}

pub fn superscript(digits: &str) -> String {
    transcribe(digits, "0123456789-()oyTt", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾ᵒʸᵀᵗ")
}

fn transcribe(letters: &str, from: &str, to: &str) -> String {
    letters.chars().map(|letter| from.find(letter).and_then(|at| to.chars().nth(at)).unwrap_or(letter)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_numbers_as_written_by_hand() {
        let cases = [
            (-0.0, "0"),
            (-1.7e-16, "0"),
            (-2.0, "−2"),
            (0.1 + 0.2, "0.3"),
            (0.50003, "0.500"),
            (0.0625, "0.063"),
            (1.0005, "1.001"),
            (0.002_403, "0.0024"),
            (0.000_37, "0.00037"),
            (0.001, "0.001"),
            (-0.00002, "−2.00×10⁻⁵"),
            (3.25e9, "3.25×10⁹"),
            (f64::NEG_INFINITY, "−∞"),
        ];
        for (value, written) in cases {
            assert_eq!(show(value, 3), written);
        }
    }

    #[test]
    fn reads_what_people_type() {
        for (typed, value) in [("0", 0.0), (" −1/4 ", -0.25), ("－０。５", -0.5), ("45°", 45.0), ("1e-3", 0.001)]
        {
            assert_eq!(parse(typed), Some(value));
        }
        for typed in ["", "4O", "1/0", "NaN", "inf", "1,5"] {
            assert_eq!(parse(typed), None);
        }
    }
}
