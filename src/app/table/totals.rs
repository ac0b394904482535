//! Finding a row of totals or averages, which is no observation.

use std::ops::Range;

use super::coincidence::{ENOUGH_TERMS, NO_ACCIDENT, ROUNDING, chance};
use super::{Delimited, Error, Fault, Shape, amount::Amount, number, shape::is_value};

const WORDS: [&str; 27] = [
    "overall",
    "total",
    "totals",
    "subtotal",
    "sum",
    "average",
    "averages",
    "avg",
    "mean",
    "means",
    "median",
    "min",
    "minimum",
    "max",
    "maximum",
    "count",
    "sd",
    "std",
    "stdev",
    "stddev",
    "summe",
    "gesamt",
    "mittelwert",
    "moyenne",
    "promedio",
    "totale",
    "合计",
];

/// Words that may stand beside one of those, as in "Grand total" and "Std. dev."
const QUALIFIERS: [&str; 4] = ["grand", "sub", "column", "dev"];

/// A sum, a mean and one more such row may stand below a table.
const LAST_ROWS: usize = 3;

/// A blank row above a row is a sign in itself, so a match as likely as this is then enough.
const NO_ACCIDENT_IF_APART: f64 = 0.02;

fn words(label: &str) -> Vec<String> {
    let words = label.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|it| !it.is_empty()).map(str::to_lowercase);
    words.filter(|it| !QUALIFIERS.contains(&&it[..])).collect()
}

/// Whether a label holds a word such as "total".
fn says_total(label: &str) -> bool {
    words(label).iter().any(|it| WORDS.contains(&&it[..]))
}

impl Delimited {
    /// Stops at a last row that is called a total, and at any that the arithmetic shows to be one.
    pub(super) fn check_totals(&self) -> Result<(), Error> {
        let last = self.rows() - 1;
        let named = (0..self.rows()).find(|&row| self.label(row).is_some_and(says_total));
        let mut suspects = named.into_iter().chain([last, 0]);
        let labelled =
            suspects.find(|&row| row == last && self.is_called_total(row) || self.sums_up(row));
        let mut lowest = self.rows().saturating_sub(LAST_ROWS)..self.rows();
        match labelled.or_else(|| lowest.find(|&row| self.matches_too_well(row))) {
            Some(row) => Err(self.error_in_row(row, Fault::Totals)),
            None => Ok(()),
        }
    }

    /// The text that a row begins with, which is empty if it begins with a gap and then a number.
    /// Text further in may be a class, as "average" often is.
    fn label(&self, row: usize) -> Option<&str> {
        let first = self.records[row].filled().next().filter(|it| !is_value(it));
        first.or(self.cell(row, 0).is_empty().then_some(""))
    }

    fn has_own_label(&self, row: usize) -> bool {
        let label = self.label(row);
        (0..self.rows()).all(|other| other == row || self.label(other) != label)
    }

    /// Whether a row's label says nothing else, and no other row's says that.
    fn is_called_total(&self, row: usize) -> bool {
        let label = self.label(row).unwrap_or_default();
        let has_values = self.records[row].filled().any(is_value);
        says_total(label)
            && words(label).iter().all(|it| WORDS.contains(&&it[..]))
            && row > 1
            && has_values
            && self.has_own_label(row)
    }

    /// Whether each number in a labelled row is the sum of those above it, or their mean if the label
    /// suggests that. The first row is held against those below.
    fn sums_up(&self, row: usize) -> bool {
        let Some(label) = self.label(row) else {
            return false;
        };
        // A gap among numbers is only a missing one.
        let is_suggestive = says_total(label) || label.is_empty() && self.shape(0) != Shape::Number;
        let fewest_terms = if is_suggestive { 2 } else { ENOUGH_TERMS };
        let may_be_mean = is_suggestive && self.has_own_label(row);
        let others = if row == 0 { 1..self.rows() } else { 0..row };
        let agrees = |&(column, shown): &(usize, f64)| {
            let terms = self.amounts(others.clone(), column);
            let sum: f64 = terms.iter().sum();
            let is_near = |value: f64| (value - shown).abs() <= ROUNDING * shown.abs();
            let is_sum_or_mean = is_near(sum) || may_be_mean && is_near(sum / terms.len() as f64);
            // A column that is constant, or zero but for one cell, shows nothing.
            let is_telling = |&&it: &&f64| it != 0.0 && it != shown;
            is_sum_or_mean && terms.iter().filter(is_telling).count() >= fewest_terms
        };
        let numbers = self.numbers_in(row);
        !numbers.is_empty() && numbers.iter().all(agrees)
    }

    /// Whether a row, with any label or none, has the sums or means of those above it too exactly for chance.
    fn matches_too_well(&self, row: usize) -> bool {
        let of_column = |(column, shown)| chance(shown, &self.amounts(0..row, column));
        let of_row: Option<f64> = self.numbers_in(row).into_iter().map(of_column).product();
        let limit = if self.stands_apart(row) {
            NO_ACCIDENT_IF_APART
        } else {
            NO_ACCIDENT
        };
        of_row.is_some_and(|it| it < limit) && !self.has_observed_cell(row)
    }

    /// Whether there is a gap above this row, and above no earlier one.
    fn stands_apart(&self, row: usize) -> bool {
        let has_gap = |it: &usize| self.records[it - 1].line + 1 < self.records[*it].line;
        (1..=row).find(has_gap) == Some(row)
    }

    /// Whether a row has a date, or a word that an earlier row has too, as no total would.
    fn has_observed_cell(&self, row: usize) -> bool {
        let is_observed = |column| {
            let cell = self.cell(row, column);
            match Shape::of(cell) {
                Shape::Time => true,
                Shape::Text => (0..row).any(|other| self.cell(other, column) == cell),
                _ => false,
            }
        };
        (0..self.width).any(|column| !self.is_missing(row, column) && is_observed(column))
    }

    /// The numbers in a row, each with its column.
    fn numbers_in(&self, row: usize) -> Vec<(usize, f64)> {
        let number = |column| Some((column, self.amount(row, column)?));
        (0..self.width).filter_map(number).collect()
    }

    fn amount(&self, row: usize, column: usize) -> Option<f64> {
        let amount = Amount::of(self.cell(row, column));
        number::either(amount.digits, self.notation.decimal).map(|it| amount.value(it))
    }

    fn amounts(&self, rows: Range<usize>, column: usize) -> Vec<f64> {
        rows.filter_map(|row| self.amount(row, column)).collect()
    }
}
