//! Labels: how numbers are written, and how much room text takes.

/// The font size of labels, in pixels.
pub(super) const LABEL: f64 = 13.0;
/// The font size of the numbers along an axis.
pub(super) const TICK: f64 = 12.0;

/// `value` to so many decimals, with a true minus sign and a bare zero.
pub(super) fn fixed(value: f64, decimals: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    format!("{value:.decimals$}").replace('-', "−")
}

/// `value` as m×10ⁿ, down to the digit worth 10^`last_digit`.
pub(super) fn scientific(value: f64, last_digit: i32) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let power = (value.abs().log10() + 1e-12).floor() as i32;
    let decimals = (power - last_digit).clamp(0, 12) as usize;
    let written = format!("{value:.decimals$e}").replace('-', "−");
    let (mantissa, power) = written.split_once('e').unwrap_or((&written, "0"));
    let exponent: String = power.chars().map(superscript).collect();
    match mantissa {
        "1" if power == "0" => "1".into(),
        "1" if power == "1" => "10".into(),
        "1" => format!("10{exponent}"),
        _ => format!("{mantissa}×10{exponent}"),
    }
}

/// `value` to two significant digits.
pub(super) fn brief(value: f64) -> String {
    let last_digit = value.abs().log10().floor().max(-400.0) as i32 - 1;
    match last_digit {
        -4..=3 => fixed(value, (-last_digit).max(0) as usize),
        _ => scientific(value, last_digit),
    }
}

const RAISED: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];
const LEVEL: [char; 11] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '−'];

fn superscript(c: char) -> char {
    LEVEL
        .iter()
        .position(|&level| level == c)
        .map_or(c, |i| RAISED[i])
}

/// Splits "2×10⁻⁸" into "2×10" and "−8", if `text` ends in a power of ten.
pub(super) fn split_exponent(text: &str) -> Option<(&str, String)> {
    let base = text.trim_end_matches(RAISED);
    let lowered = |c| {
        RAISED
            .iter()
            .position(|&raised| raised == c)
            .map(|i| LEVEL[i])
    };
    let exponent: String = text[base.len()..].chars().filter_map(lowered).collect();
    (base.ends_with("10") && !exponent.is_empty()).then_some((base, exponent))
}

/// A slightly generous width in pixels. The reader's browser picks the font, so nothing can be measured here.
pub(super) fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(em_width).sum::<f64>()
}

fn em_width(c: char) -> f64 {
    match c {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' => 0.29,
        'f' | 'r' | 't' | '(' | ')' | '-' | '/' | '²' | '³' | '¹' | 'ᵢ' | '⁰'..='ₜ' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.92,
        'A'..='Z' => 0.7,
        '\u{0300}'..='\u{036F}' => 0.0,
        '\u{2E80}'.. => 1.0,
        _ => 0.59,
    }
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.into();
    }
    let mut used = size;
    let fits = |c: &char| {
        used += size * em_width(*c);
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` with the characters that XML forbids, and line breaks, shown as U+FFFD.
pub(super) fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'),
        "\u{FFFD}",
    )
}
