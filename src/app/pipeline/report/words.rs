//! Numbers as they appear in summaries.

/// `value` rounded to so many significant digits.
pub(crate) fn round(value: f64, digits: usize) -> f64 {
    let text = format!("{value:.*e}", digits - 1);
    text.parse().unwrap_or(value)
}

/// The shortest text that reads back as `value`.
pub(crate) fn exact(value: f64) -> String {
    format!("{value:?}").trim_end_matches(".0").to_owned()
}

/// `value` to so many significant digits.
pub(crate) fn short(value: f64, digits: usize) -> String {
    exact(round(value, digits) + 0.0)
}

/// "1 row", "2 rows".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub(crate) fn and_list(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
