//! The distinct values of a column of labels or categories.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use crate::pipeline::Log;
use crate::table::{Decimal, number, quoted};

/// Distinct values, each spelled as it was first written.
///
/// If all are numbers they sort as numbers, and `+1`, `1` and `1.0` are one value. What a comma
/// means depends on the file's decimal mark, so every lookup is told that.
#[derive(Clone, Debug)]
pub(crate) struct Levels {
    pub names: Vec<String>,
    places: HashMap<String, usize>,
    /// The place of each value, by its bits, in a file with decimal points and in one with commas.
    values: Box<[HashMap<u64, usize>; 2]>,
    /// Two spellings that were taken as one value.
    merged: Option<Box<[String; 2]>>,
}

/// The values of `names`, if all are numbers under one decimal mark. `mark` is tried first.
fn numbers(names: &[&str], mark: Decimal) -> Option<Vec<f64>> {
    // Past 2^53, different whole numbers would round to one value.
    let value = |name, mark| number::parse(name, mark).filter(|it| it.abs() < 2f64.powi(53));
    let all = |mark| {
        names
            .iter()
            .map(|name| Some(value(name, mark)? + 0.0))
            .collect::<Option<_>>()
    };
    all(mark).or_else(|| all(mark.other()))
}

/// Where commas are not decimal marks, `1,2` and `1,20` may be lists, and so are not one number.
fn may_be_list(cell: &str, mark: Decimal) -> bool {
    mark == Decimal::Point && cell.contains(',')
}

impl Levels {
    /// The values among `cells`, in sorted order.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, mark: Decimal) -> Self {
        let mut seen = HashSet::new();
        let mut names: Vec<_> = cells.filter(|cell| seen.insert(*cell)).collect();
        let mut merged = None;
        if let Some(values) = numbers(&names, mark) {
            let mut keyed: Vec<_> = (values.into_iter().zip(names))
                .map(|(value, name)| (value, may_be_list(name, mark).then_some(name), name))
                .collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            let same = keyed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
            merged = same
                .clone()
                .find_map(|it| Some(Box::new([it[0].2.into(), it.get(1)?.2.into()])));
            names = same.map(|spellings| spellings[0].2).collect();
        } else {
            names.sort_unstable();
        }
        let levels = Self::listed(names.into_iter().map(String::from).collect());
        Self { merged, ..levels }
    }

    /// These values, in this order.
    pub fn listed(names: Vec<String>) -> Self {
        let words: Vec<&str> = names.iter().map(String::as_str).collect();
        let by_value = |mark| {
            let values = numbers(&words, mark).unwrap_or_default().into_iter();
            values
                .map(f64::to_bits)
                .enumerate()
                .rev()
                .map(|(place, bits)| (bits, place))
                .collect()
        };
        Self {
            places: names.iter().cloned().zip(0..).collect(),
            values: Box::new([Decimal::Point, Decimal::Comma].map(by_value)),
            merged: None,
            names,
        }
    }

    pub fn are_numbers(&self) -> bool {
        !self.values[0].is_empty()
    }

    pub fn are_distinct(&self) -> bool {
        self.places.len() == self.len()
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The place of each, as targets hold it.
    pub fn classes(&self) -> Vec<f64> {
        (0..self.len()).map(|class| class as f64).collect()
    }

    /// The first spelling of the value in `cell`.
    pub fn spelling<'a>(&'a self, cell: &'a str, mark: Decimal) -> &'a str {
        self.index(cell, mark)
            .map_or(cell, |index| &self.names[index])
    }

    /// The place of `cell` in the order.
    pub fn index(&self, cell: &str, mark: Decimal) -> Option<usize> {
        self.places.get(cell).copied().or_else(|| {
            let bits = numbers(&[cell], mark)?[0].to_bits();
            let &place = self.values[usize::from(mark == Decimal::Comma)].get(&bits)?;
            (!may_be_list(cell, mark) || !self.names[place].contains(',')).then_some(place)
        })
    }

    /// Names two spellings that became one value, and two values that may be meant as one.
    pub fn warn_of_spellings(&self, [one, many]: [&str; 2], log: &mut Log) {
        if let Some([first, second]) = self.merged.as_deref() {
            let (first, second) = (quoted(first), quoted(second));
            log.warn(format!(
                "{first} and {second} are the same number, so they are taken as one {one}"
            ));
        }
        // They differ only in case, in letter forms, by a full stop, or in how a number is written.
        let key = |name: &str| match numbers(&[name], Decimal::Point) {
            Some(value) if self.are_numbers() => value[0].to_string(),
            _ => String::from_iter(name.trim_end_matches('.').nfkc()).to_lowercase(),
        };
        let mut seen = HashMap::new();
        for name in &self.names {
            if let Some(first) = seen.insert(key(name), name) {
                let (first, second) = (quoted(first), quoted(name));
                return log.warn(format!(
                    "{first} and {second} are taken as different {many}"
                ));
            }
        }
    }
}
