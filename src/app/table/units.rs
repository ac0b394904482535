//! Recognising a row of units under the names.

/// In lower case, and without the prefixes that they may take.
const UNITS: [&str; 68] = [
    "m", "g", "s", "l", "n", "j", "w", "v", "a", "k", "c", "f", "h", "t", "pa", "hz", "wh", "ev",
    "nm", "mol", "bar", "ohm", "cal", "db", "rad", "deg", "degc", "degf", "sec", "min", "hr",
    "hrs", "yr", "yrs", "in", "ft", "lb", "lbs", "oz", "mi", "ha", "mph", "rpm", "psi", "psu",
    "ppm", "ppb", "mmhg", "bpm", "pct", "percent", "usd", "eur", "gbp", "utc", "seconds",
    "minutes", "hours", "days", "years", "meters", "metres", "volts",
    // A data logger's words for its stamps, and for how it took each reading.
    "ts", "rn", "avg", "smp", "tot",
];

const PREFIXES: [char; 8] = ['k', 'm', 'c', 'd', 'h', 'g', 'u', 'n'];

/// Whether a cell is a unit: in brackets, with a sign that names seldom have, or well known.
pub(super) fn is_unit(cell: &str) -> bool {
    let is_bracketed = cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
    let has_sign = cell.contains(['/', '%', '°', 'µ', 'μ', 'Ω', '²', '³', '^', '$', '€', '£'])
        && !cell.contains(['(', '[', '#']);
    let is_known = |word: &str| {
        UNITS.contains(&word) || (word.strip_prefix(PREFIXES)).is_some_and(|it| UNITS.contains(&it))
    };
    let lower = cell.to_lowercase();
    let mut words = lower.split([' ', '_', '.', '·', '*']);
    // Powers are written as in m2 and s-1.
    let is_power = |c: char| c == '-' || c.is_ascii_digit();
    is_bracketed
        || has_sign
        || lower.starts_with("degree")
        || lower.starts_with("yyyy")
        || words.all(|word| is_known(word.trim_end_matches(is_power)))
}
