//! What a cell looks like, before anything is known of its column.

use super::amount::{self, Amount};
use super::{date::Written, number::is_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Bare, or an amount of money.
    Number,
    Percentage,
    /// A number and a word, such as `12 kg`.
    Measure,
    Time,
    Text,
}

impl Shape {
    const VALUES: [Self; 4] = [Self::Measure, Self::Time, Self::Percentage, Self::Number];

    pub fn of(cell: &str) -> Self {
        if is_number(cell) {
            return Self::Number;
        }
        if Written::of(cell).is_some() {
            return Self::Time;
        }
        let Amount { digits, unit, .. } = Amount::of(cell);
        if !is_number(digits) {
            Self::Text
        } else if unit == "%" {
            Self::Percentage
        } else if unit.is_empty() || amount::is_currency(unit) {
            Self::Number
        } else {
            Self::Measure
        }
    }

    /// That of a column: text if most of its cells are, and otherwise the commonest of the rest.
    pub fn of_most<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = [0; Self::VALUES.len() + 1];
        cells.for_each(|cell| counts[Self::of(cell) as usize] += 1);
        let count = |shape: &Self| counts[*shape as usize];
        let values: usize = Self::VALUES.iter().map(count).sum();
        let commonest = Self::VALUES.into_iter().max_by_key(count);
        commonest
            .filter(|_| values >= count(&Self::Text).max(1))
            .unwrap_or(Self::Text)
    }
}

/// Whether a cell is a number or a time, in any spelling.
pub(super) fn is_value(cell: &str) -> bool {
    Shape::of(cell) != Shape::Text
}
