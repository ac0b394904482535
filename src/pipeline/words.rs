//! Numbers as they appear in summaries.

/// `value` rounded to so many significant digits.
pub(super) fn round(value: f64, digits: usize) -> f64 {
    let text = format!("{value:.*e}", digits - 1);
    text.parse().unwrap_or(value)
}

/// The shortest text that reads back as `value`.
pub(super) fn exact(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}

/// `value` to so many significant digits.
pub(super) fn short(value: f64, digits: usize) -> String {
    exact(round(value, digits) + 0.0)
}

/// "1 row", "2 rows".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
