//! Telling titles, column names and data apart.

use std::collections::HashMap;

use super::{
    number::is_number,
    records::{Record, SAMPLE},
};

/// What the first of some rows is, judged against the rows below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FirstRow {
    /// Text stands above every column of numbers.
    Names,
    /// The table has no numbers, and no cell of this row comes again in its column.
    LikelyNames,
    Data,
    Ambiguous,
}

/// The shape of a table whose top is to be understood.
pub(super) struct Top<'a> {
    pub width: usize,
    pub missing: &'a [String],
}

impl Top<'_> {
    fn is_text(&self, cell: &str) -> bool {
        !cell.is_empty() && !is_number(cell) && !self.missing.iter().any(|word| word == cell)
    }

    /// Whether a row is as wide as the table and mostly filled, as a title is not.
    fn fits(&self, record: &Record) -> bool {
        let filled = record.filled().count();
        let unnamed_index = record.cell(0).is_empty() && filled + 1 == self.width;
        (record.reach()..=record.cells.len()).contains(&self.width)
            && (2 * filled > self.width || unnamed_index)
    }

    /// How many rows stand above the table: any above a header, but only lone texts above data.
    pub fn titles(&self, records: &[Record], commas: bool) -> usize {
        let first = records
            .iter()
            .take(SAMPLE)
            .position(|record| self.fits(record))
            .unwrap_or(0);
        if first == 0
            || matches!(
                self.first_row(&records[first..]),
                FirstRow::Names | FirstRow::LikelyNames
            )
        {
            return first;
        }
        // One name above `1,5` may head a single column with decimal commas.
        let one_number = |record: &Record| {
            let fraction = record.cell(1).bytes().all(|byte| byte.is_ascii_digit());
            record.cell(0).parse::<i64>().is_ok() && fraction
        };
        if commas && self.width == 2 && records[first..].iter().all(one_number) {
            return 0;
        }
        let lone_text = |record: &&Record| {
            record.filled().count() == 1 && record.filled().all(|cell| self.is_text(cell))
        };
        records[..first].iter().take_while(lone_text).count()
    }

    pub fn first_row(&self, records: &[Record]) -> FirstRow {
        let Some((first, below)) = records.split_first() else {
            return FirstRow::Data;
        };
        if below.is_empty() {
            let any_number = first.filled().any(is_number);
            return if any_number {
                FirstRow::Data
            } else {
                FirstRow::LikelyNames
            };
        }
        let sample = &below[..below.len().min(SAMPLE)];
        let (numeric, textual): (Vec<_>, Vec<_>) = (0..self.width).partition(|&column| {
            let count = |test: &dyn Fn(&str) -> bool| {
                sample.iter().filter(|row| test(row.cell(column))).count()
            };
            count(&is_number) >= count(&|cell| self.is_text(cell)).max(1)
        });
        let any_text = numeric
            .iter()
            .any(|&column| self.is_text(first.cell(column)));
        let any_number = first.filled().any(is_number);
        let recurs = |&column: &usize| {
            let cell = first.cell(column);
            !cell.is_empty() && below.iter().any(|row| row.cell(column) == cell)
        };
        if any_text {
            let mixed = numeric.iter().any(|&column| is_number(first.cell(column)));
            if mixed {
                FirstRow::Ambiguous
            } else {
                FirstRow::Names
            }
        } else if textual.iter().any(recurs) {
            FirstRow::Data
        } else if numeric.is_empty() && !any_number {
            FirstRow::LikelyNames
        } else if counts_up(first, sample, &numeric)
            || textual
                .iter()
                .any(|&column| self.is_text(first.cell(column)) && few_labels(below, column))
        {
            FirstRow::Ambiguous
        } else {
            FirstRow::Data
        }
    }
}

/// Whether the first row counts 0, 1, 2 or 2019, 2020, 2021, in a way that the rows below do not.
fn counts_up(first: &Record, below: &[Record], columns: &[usize]) -> bool {
    let whole = |row: &Record, column: usize| row.cell(column).parse::<i32>().ok().map(i64::from);
    let columns: Vec<_> = columns
        .iter()
        .copied()
        .filter(|&column| !first.cell(column).is_empty())
        .collect();
    let counts = |row: &Record| {
        let steps_up = |pair: &[usize]| {
            whole(row, pair[0]).is_some_and(|left| whole(row, pair[1]) == Some(left + 1))
        };
        columns.len() >= 2 && columns.windows(2).all(steps_up)
    };
    let never_whole =
        |&column: &usize| below.len() >= 3 && below.iter().all(|row| whole(row, column).is_none());
    counts(first)
        && !below.iter().any(counts)
        && (columns.len() >= 4 || first.cell(0).is_empty() || columns.iter().any(never_whole))
}

/// Whether a column holds a few labels, each many times, so that one seen only once is odd.
fn few_labels(rows: &[Record], column: usize) -> bool {
    let mut counts = HashMap::new();
    for row in rows.iter().filter(|row| !row.cell(column).is_empty()) {
        *counts.entry(row.cell(column)).or_insert(0) += 1;
    }
    counts.len() >= 2 && counts.values().all(|&count| count >= 3)
}
