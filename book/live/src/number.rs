//! Numbers as the reader sees them, in HTML.

/// A result, to four significant digits.
pub fn rounded(value: f64) -> String {
    written(value, |digits| digits)
}

/// A setting, which is a round number, without trailing zeros.
pub fn exact(value: f64) -> String {
    written(value, |digits| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.'),
        false => digits,
    })
}

fn written(value: f64, trim: fn(&str) -> &str) -> String {
    let scientific = format!("{value:.3e}");
    let (digits, power) = scientific.split_once('e').unwrap_or((&scientific, "0"));
    let text = match power.parse().unwrap_or(0) {
        _ if value == 0.0 => "0".into(),
        power @ -3..=4_i32 => trim(&format!("{value:.*}", (3 - power).max(0) as usize)).into(),
        _ => format!("{} × 10<sup>{power}</sup>", trim(digits)),
    };
    text.replace('-', "−")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_four_digits_and_settings_drop_zeros() {
        let values = [-0.0, 0.99996, -12.5, 100.0, 0.002, 2.5e-11];
        assert_eq!(
            values.map(rounded),
            [
                "0",
                "1.000",
                "−12.50",
                "100.0",
                "0.002000",
                "2.500 × 10<sup>−11</sup>"
            ]
        );
        assert_eq!(
            values.map(exact),
            ["0", "1", "−12.5", "100", "0.002", "2.5 × 10<sup>−11</sup>"]
        );
    }
}
