//! Numbers as a spreadsheet shows them: `12.5%`, `$1,035.00`, `(89.50)`, `4.2 kg`.

use super::{Decimal, number};

/// Zero in Excel's accounting format. The cell keeps its padding, since a bare dash may mean anything.
pub(super) const ZERO_DASH: &str = " - ";

const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

const CURRENCY_SIGNS: [char; 14] = [
    '$', '€', '£', '¥', '￥', '₹', '₩', '₽', '₺', '₪', '₫', '₱', '₦', '฿',
];

const CURRENCY_WORDS: [&str; 21] = [
    "AUD", "BRL", "CAD", "CHF", "CNY", "DKK", "EUR", "GBP", "INR", "JPY", "NOK", "PLN", "SEK",
    "USD", "Ft", "Kč", "kr", "kr.", "Rs", "Rs.", "zł",
];

/// A cell taken apart into its digits and what stands around them.
pub(super) struct Amount<'a> {
    /// A number, if the cell is one, in a notation that is not yet known.
    pub digits: &'a str,
    /// Such as `%`, `$` or `kg`. It is empty for a bare number.
    pub unit: &'a str,
    is_negated: bool,
}

/// Whether `unit` is a currency, such as `€`, `US$` or `CHF`.
pub(super) fn is_currency(unit: &str) -> bool {
    let sign = unit.trim_start_matches(|c: char| c.is_ascii_uppercase());
    sign.strip_prefix(CURRENCY_SIGNS) == Some("") || CURRENCY_WORDS.contains(&unit)
}

impl<'a> Amount<'a> {
    /// A cell of any other form is taken as bare, and will then fail to read as a number.
    pub fn of(cell: &'a str) -> Self {
        let bare = Self {
            digits: cell,
            unit: "",
            is_negated: false,
        };
        let is_digit = |c: char| c.is_ascii_digit();
        if cell.strip_prefix('-').unwrap_or(cell).starts_with(is_digit) && cell.ends_with(is_digit)
        {
            return bare;
        }
        (Self::zero(cell).or_else(|| Self::with_unit(cell))).unwrap_or(bare)
    }

    /// The accounting format's dash, alone or beside a currency.
    fn zero(cell: &'a str) -> Option<Self> {
        let unit = cell.trim().strip_suffix('-').or(cell.strip_prefix('-'))?;
        (cell == ZERO_DASH || is_currency(unit.trim())).then_some(Self {
            digits: "0",
            unit: unit.trim(),
            is_negated: false,
        })
    }

    fn with_unit(cell: &'a str) -> Option<Self> {
        let start = cell.find(|c: char| c.is_ascii_digit())?;
        let start = cell[..start].strip_suffix('.').map_or(start, str::len);
        let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
        let (before, digits, after) = (&cell[..start], &cell[start..end], &cell[end..]);

        // A ledger writes a loss in brackets, or as 89.50-.
        let brackets = before.matches('(').count();
        let has_last_minus = after == "-" && digits.contains(['.', ',']);
        let signs = brackets + before.matches(MINUS_SIGNS).count() + usize::from(has_last_minus);
        if signs > 1 || brackets != after.matches(')').count() {
            return None;
        }
        let is_punctuation = |c: char| c.is_whitespace() || "+()".contains(c);
        let prefix = before.trim_matches(|c| is_punctuation(c) || MINUS_SIGNS.contains(&c));
        let suffix = after.trim_matches(|c: char| c.is_whitespace() || c == ')');
        let suffix = if has_last_minus { "" } else { suffix };

        let is_sign = |unit: &str| unit.is_empty() || unit == "%" || is_currency(unit);
        // Without its space, a word is more likely part of a code such as 3a.
        let is_word = after.starts_with(char::is_whitespace)
            && suffix.starts_with(char::is_alphabetic)
            && !suffix.contains(char::is_whitespace);
        let is_degrees = ["°", "°C", "°F"].contains(&suffix);
        let unit = match (prefix, suffix) {
            (unit, "") if is_sign(unit) => unit,
            ("", unit) if is_sign(unit) || is_word || is_degrees => unit,
            _ => return None,
        };
        Some(Self {
            digits,
            unit,
            is_negated: signs == 1,
        })
    }

    /// The value of the cell, given that of its digits. A percentage is a fraction, as in a spreadsheet.
    pub fn value(&self, digits: f64) -> f64 {
        let size = match self.unit {
            // Moving the point rounds once, so 0.7% is the same number as 0.007.
            "%" => format!("{digits}e-2").parse().unwrap_or(digits / 100.0),
            _ => digits,
        };
        if self.is_negated { 0.0 - size } else { size }
    }

    /// The decimal mark, if the cell can be read with only one.
    pub fn decimal(&self) -> Option<Decimal> {
        let reads = |decimal| number::parse(self.digits, decimal).is_some();
        match (reads(Decimal::Point), reads(Decimal::Comma)) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            // In these currencies a comma parts the thousands.
            (true, true)
                if self.digits.contains(',') && ["$", "£", "¥", "₹"].contains(&self.unit) =>
            {
                Some(Decimal::Point)
            }
            _ => None,
        }
    }
}
