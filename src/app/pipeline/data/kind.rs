//! What a column holds. That is decided once, from all its cells, and a model remembers it.

use std::collections::HashSet;

use super::levels::Levels;
use crate::pipeline::Log;
use crate::table::{Delimited, Error, Fault, NumberReader, Numbers, Shape, Times};

/// A column with no more values than this may be a set of categories, however few its rows.
const FEW_VALUES: usize = 20;

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(Numbers),
    /// One coordinate, in days.
    Time(Times),
    /// Each category becomes a coordinate that is 0 or 1.
    Category(Box<Levels>),
}

impl Kind {
    /// Numbers or times. `None` is text, which becomes categories only if the user says so.
    pub fn of_values(cells: &Delimited, column: usize) -> Result<Option<Self>, Error> {
        let numbers = || Numbers::of(cells, column);
        Ok(match cells.shape(column) {
            Shape::Text => None,
            Shape::Time => Some(Self::Time(Times::of(cells, column)?)),
            Shape::Number | Shape::Percentage => Some(Self::Number(numbers())),
            // "3 days" and "2 weeks" are only words.
            Shape::Measure => Some(numbers())
                .filter(|it| it.is_unit_of(cells, column))
                .map(Self::Number),
        })
    }

    pub fn categories(&self) -> Option<&Levels> {
        match self {
            Self::Category(levels) => Some(levels),
            _ => None,
        }
    }

    /// What reads a column of any file as this kind.
    pub fn reader<'a>(&'a self, cells: &'a Delimited, column: usize) -> Result<Reader<'a>, Error> {
        Ok(match self {
            Self::Number(numbers) => Reader::Number(numbers.reader(cells, column)),
            Self::Time(times) => Reader::Time(times.adapted(cells, column)?),
            Self::Category(levels) => Reader::Category(levels, cells),
        })
    }
}

pub(crate) enum Reader<'a> {
    Number(NumberReader<'a>),
    Time(Times),
    Category(&'a Levels, &'a Delimited),
}

impl Reader<'_> {
    /// Which of its column's coordinates a cell sets, and to what.
    pub fn read(&self, cell: &str) -> Result<(usize, f64), Fault> {
        match self {
            Self::Number(numbers) => Ok((0, numbers.read(cell)?)),
            Self::Time(times) => Ok((0, times.read(cell)?)),
            Self::Category(levels, cells) => match levels.find(cell, cells)? {
                Some(place) => Ok((place, 1.0)),
                None => Err(Fault::UnseenCategory {
                    cell: cell.into(),
                    known: levels.names.clone(),
                }),
            },
        }
    }
}

/// Whether the values of a column recur, as categories do and names do not.
fn could_be_categories(cells: &Delimited, column: usize) -> bool {
    let distinct = cells.filled(column).collect::<HashSet<_>>().len();
    distinct <= FEW_VALUES || 2 * distinct <= cells.rows()
}

/// Warns if a column that the user made categorical has nearly a category for each row.
pub(super) fn warn_if_names(categories: usize, cells: &Delimited, column: usize, log: &mut Log) {
    if !could_be_categories(cells, column) {
        log.warn(format!(
            "column {} has {categories} categories in {} rows; if it only names the rows, pass --ignore {}",
            cells.describe(column),
            cells.rows(),
            cells.as_option(column),
        ));
    }
}

/// The fault of a cell that is no number, in a column that the user could still make categorical.
pub(super) fn stray_text(cells: &Delimited, column: usize, cell: String) -> Fault {
    if cells.filled(column).collect::<HashSet<_>>().len() > FEW_VALUES {
        return Fault::NotANumber(cell);
    }
    let column = cells.as_option(column);
    Fault::StrayText { cell, column }
}

/// The error for the features that are `text`, of which there is at least one. It lists them all,
/// with those that are `categorical` already, so that one retry is enough.
pub(super) fn text_features(
    cells: &Delimited,
    text: &[usize],
    categorical: &[usize],
    may_be_target: bool,
) -> Error {
    let (recurring, unique): (Vec<_>, Vec<_>) = text
        .iter()
        .partition(|&&column| could_be_categories(cells, column));
    let column = text[0];
    let row = cells.filled_rows(column).next().unwrap_or_default();
    let cell = cells.cell(row, column);
    let mut ways = Vec::new();
    if cell.contains(char::is_numeric) {
        ways.push("write the column as in 1234.5 or 2024-01-31, in one unit".into());
    }
    if recurring.contains(&column) {
        let target = cells.as_option(column);
        ways.extend(
            may_be_target.then(|| format!("pass --target {target} to predict this column")),
        );
        let all = cells.as_list(&[categorical, &recurring].concat());
        ways.push(format!(
            "pass --categorical {all} to treat text as categories"
        ));
        ways.push(format!(
            "pass --ignore {} to leave it out",
            cells.as_list(text)
        ));
    } else {
        ways.push(format!(
            "pass --ignore {} to leave it out",
            cells.as_list(&unique)
        ));
    }
    let fault = Fault::TextFeature {
        cell: cell.into(),
        advice: ways.join(", or "),
    };
    cells.error(row, column, fault)
}
