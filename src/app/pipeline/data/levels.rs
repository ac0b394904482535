//! The distinct values of a column of labels or categories.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::pipeline::Log;
use crate::table::quoted;

/// Distinct values in sorted order, each spelled as it was first written.
///
/// If all are numbers they sort as numbers, and `+1`, `1` and `1.0` are one value.
#[derive(Clone, Debug)]
pub(crate) struct Levels {
    pub names: Vec<String>,
    numbers: Option<Vec<f64>>,
}

fn number(cell: &str) -> Option<f64> {
    // Past 2^53, different whole numbers would round to one value.
    let value: f64 = cell.replace(',', ".").replace('−', "-").parse().ok()?;
    (value.abs() < 2f64.powi(53)).then_some(value + 0.0)
}

impl Levels {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = HashSet::new();
        let mut names: Vec<_> = cells.filter(|cell| seen.insert(*cell)).collect();
        let numbers: Option<Vec<_>> = names
            .iter()
            .map(|&name| Some((number(name)?, name)))
            .collect();
        if let Some(mut numbers) = numbers {
            numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
            numbers.dedup_by_key(|(value, _)| *value);
            names = numbers.into_iter().map(|(_, name)| name).collect();
        } else {
            names.sort_unstable();
        }
        Self {
            numbers: names.iter().map(|name| number(name)).collect(),
            names: names.into_iter().map(String::from).collect(),
        }
    }

    pub fn are_numbers(&self) -> bool {
        self.numbers.is_some()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The place of each, as targets hold it.
    pub fn classes(&self) -> Vec<f64> {
        (0..self.len()).map(|class| class as f64).collect()
    }

    /// The first spelling of the value in `cell`.
    pub fn spelling<'a>(&'a self, cell: &'a str) -> &'a str {
        self.index(cell).map_or(cell, |index| &self.names[index])
    }

    /// The place of `cell` in the order.
    pub fn index(&self, cell: &str) -> Option<usize> {
        match &self.numbers {
            Some(numbers) => {
                let value = number(cell)?;
                numbers
                    .binary_search_by(|other| other.total_cmp(&value))
                    .ok()
            }
            None => self
                .names
                .binary_search_by(|other| other.as_str().cmp(cell))
                .ok(),
        }
    }

    /// Two values that differ only in case, in letter forms or by a full stop are probably a slip.
    pub fn warn_of_lookalikes(&self, kind: &str, log: &mut Log) {
        let key = |name: &str| {
            name.trim_end_matches('.')
                .nfkc()
                .collect::<String>()
                .to_lowercase()
        };
        let mut seen = HashMap::new();
        for name in &self.names {
            if let Some(first) = seen.insert(key(name), name) {
                let (first, second) = (quoted(first), quoted(name));
                return log.warn(format!(
                    "{first} and {second} are taken as different {kind}"
                ));
            }
        }
    }
}
