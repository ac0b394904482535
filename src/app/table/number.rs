//! Numbers as they are written around the world.

use super::{Decimal, Fault};

/// Marks that only ever separate thousands: no-break and thin spaces, and apostrophes.
const GROUPING: [char; 5] = ['\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// The value of `cell` if `decimal` is its decimal mark. It may be infinite or NaN.
pub(crate) fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let (mark, thousands) = match decimal {
        Decimal::Point => ('.', ','),
        Decimal::Comma => (',', '.'),
    };
    if !cell.contains(thousands)
        && let Ok(value) = cell.parse()
    {
        return Some(value);
    }
    let cell = cell.replace('−', "-");
    let digits = cell.strip_prefix(['+', '-']).unwrap_or(&cell);
    let sign = &cell[..cell.len() - digits.len()];
    let (whole, fraction) = digits.split_at(digits.find([mark, 'e', 'E']).unwrap_or(digits.len()));
    let groups: Vec<_> = whole
        .split(|c| c == thousands || GROUPING.contains(&c))
        .collect();
    let well_grouped = groups.len() == 1
        || (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
    if !well_grouped || fraction.contains(thousands) {
        return None;
    }
    let plain = format!("{sign}{}{}", groups.concat(), fraction.replace(mark, "."));
    plain.parse().ok()
}

/// The finite number in `cell`, with `decimal` as its decimal mark if that is possible.
pub(crate) fn either(cell: &str, decimal: Decimal) -> Option<f64> {
    let value = parse(cell, decimal).or_else(|| parse(cell, decimal.other()));
    value.filter(|value| value.is_finite())
}

/// Whether `cell` is a finite number under either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    either(cell, Decimal::Point).is_some()
}

impl Decimal {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// How one file writes its numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Notation {
    pub decimal: Decimal,
    /// Whether `1.234` is safe to read.
    sure_of_point: bool,
    /// Whether `1,234` is safe to read.
    sure_of_comma: bool,
}

impl Notation {
    pub(super) fn stated(decimal: Decimal) -> Self {
        Self {
            decimal,
            sure_of_point: true,
            sure_of_comma: true,
        }
    }

    /// Takes the decimal mark from the cells that can be read in only one way.
    ///
    /// Semicolons are the separator where the decimal mark is a comma, so among them a point
    /// needs evidence as well.
    pub(super) fn infer<'a>(cells: impl Iterator<Item = &'a str>, semicolons: bool) -> Self {
        const ENOUGH: usize = 1000;
        let (mut points, mut commas) = (0, 0);
        for cell in cells.filter(|cell| cell.contains(['.', ','])) {
            match (parse(cell, Decimal::Point), parse(cell, Decimal::Comma)) {
                (Some(_), None) => points += 1,
                (None, Some(_)) => commas += 1,
                _ => {}
            }
            if points + commas == ENOUGH {
                break;
            }
        }
        let comma = commas > points;
        Self {
            decimal: if comma {
                Decimal::Comma
            } else {
                Decimal::Point
            },
            sure_of_point: !comma && (points > 0 || !semicolons),
            sure_of_comma: comma,
        }
    }

    /// The finite number in `cell`.
    pub(super) fn read(self, cell: &str) -> Result<f64, Fault> {
        let unsure =
            !self.sure_of_point && cell.contains('.') || !self.sure_of_comma && cell.contains(',');
        match parse(cell, self.decimal) {
            Some(value) if !value.is_finite() => Err(Fault::NotFinite(cell.into())),
            Some(_) if unsure && parse(cell, self.decimal.other()).is_some() => {
                Err(Fault::AmbiguousNumber(cell.into()))
            }
            Some(value) => Ok(value),
            None if is_number(cell) => Err(Fault::OtherDecimalMark(cell.into())),
            None => Err(Fault::NotANumber(cell.into())),
        }
    }
}
