//! The column to be predicted, and how well it was.

use std::fmt;

use super::{Error, Log, levels::Levels, selection::Selection, words::short};
use crate::table::{self, Fault};

/// One against one takes a model for each pair of classes, which is 19,900 at this limit.
pub(super) const MOST_CLASSES: usize = 200;

/// A target for each row: true or predicted.
#[derive(Clone, Debug)]
pub(super) enum Targets {
    Numbers(Vec<f64>),
    /// Places in the sorted labels.
    Classes(Vec<usize>),
}

/// How close predictions come to the truth.
///
/// In the book: [Predicting](../../../book/your-data.html#predicting).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The fraction of labels that are right.
    Accuracy(f64),
    /// The root of the mean squared error.
    Rmse(f64),
}

impl Score {
    /// The accuracy or the RMSE.
    pub fn value(self) -> f64 {
        let (Self::Accuracy(value) | Self::Rmse(value)) = self;
        value
    }

    pub(super) fn beats(self, other: Self) -> bool {
        match self {
            Self::Accuracy(accuracy) => accuracy > other.value(),
            Self::Rmse(rmse) => rmse < other.value(),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Accuracy(_) => "accuracy",
            Self::Rmse(_) => "rmse",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), short(self.value(), 4))
    }
}

impl Targets {
    /// The selected rows of a column: as classes if there are `labels`, and otherwise as numbers.
    pub fn read(
        selection: &Selection,
        column: usize,
        labels: Option<&Levels>,
    ) -> Result<Self, table::Error> {
        match labels {
            Some(labels) => Self::read_classes(selection, column, labels),
            None => Self::read_numbers(selection, column),
        }
    }

    fn read_numbers(selection: &Selection, column: usize) -> Result<Self, table::Error> {
        let cells = &selection.table.cells;
        let on_text = |cell| match selection.may_choose && cells.is_text(column) {
            true => Fault::TextTarget(cell),
            false => Fault::NotANumber(cell),
        };
        let numbers = selection.rows.iter().map(|&row| {
            cells.required(row, column)?;
            cells.number_in(row, column, on_text)
        });
        Ok(Self::Numbers(numbers.collect::<Result<_, _>>()?))
    }

    /// A label that is not among `labels` gets a place past the end, so it is never predicted.
    fn read_classes(
        selection: &Selection,
        column: usize,
        labels: &Levels,
    ) -> Result<Self, table::Error> {
        let cells = &selection.table.cells;
        let classes = selection.rows.iter().map(|&row| {
            let label = cells.required(row, column)?;
            // Predictions are printed one a line.
            if label.contains(char::is_control) {
                return Err(cells.error(row, column, Fault::ControlInLabel(label.into())));
            }
            Ok(labels.index(label).unwrap_or(labels.len()))
        });
        Ok(Self::Classes(classes.collect::<Result<_, _>>()?))
    }

    pub fn numbers(&self) -> Option<&[f64]> {
        match self {
            Self::Numbers(numbers) => Some(numbers),
            Self::Classes(_) => None,
        }
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        match self {
            Self::Numbers(numbers) => Self::Numbers(rows.iter().map(|&row| numbers[row]).collect()),
            Self::Classes(classes) => Self::Classes(rows.iter().map(|&row| classes[row]).collect()),
        }
    }

    /// For each row, the distance to the prediction: 0 or 1 between classes.
    pub fn errors(&self, predicted: &Self) -> Vec<f64> {
        match (self, predicted) {
            (Self::Numbers(y), Self::Numbers(f)) => y.iter().zip(f).map(|(y, f)| y - f).collect(),
            (Self::Classes(y), Self::Classes(f)) => {
                y.iter().zip(f).map(|(y, f)| f64::from(y != f)).collect()
            }
            _ => unreachable!("a model predicts the kind of target that it reads"),
        }
    }

    /// The score that some [`errors`](Self::errors) amount to.
    pub fn score(&self, errors: &[f64]) -> Score {
        let rows = errors.len() as f64;
        match self {
            Self::Numbers(_) => {
                Score::Rmse(errors.iter().copied().fold(0.0, f64::hypot) / rows.sqrt())
            }
            Self::Classes(_) => Score::Accuracy((rows - errors.iter().sum::<f64>()) / rows),
        }
    }
}

/// The labels in a column, if they are fit to be classes.
pub(super) fn find_labels(
    selection: &Selection,
    column: usize,
    log: &mut Log,
) -> Result<Levels, Error> {
    for &row in &selection.rows {
        selection.table.cells.required(row, column)?;
    }
    let labels = Levels::of(selection.present(column));
    let (classes, rows) = (labels.len(), selection.rows.len());
    let column = selection.table.cells.describe(column);
    if let [label] = &labels.names[..] {
        return Err(Error::OneClass {
            column,
            label: label.clone(),
        });
    }
    if classes > MOST_CLASSES {
        return Err(Error::TooManyClasses { column, classes });
    }
    if classes > 10 && (labels.are_numbers() || 2 * classes > rows) {
        log.warn(format!(
            "the target, column {column}, has {classes} different values, and each becomes a class; \
             to predict a number use svr or ridge, or choose another column with --target"
        ));
    }
    labels.warn_of_lookalikes("classes", log);
    Ok(labels)
}
