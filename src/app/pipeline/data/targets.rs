//! The column to be predicted. A class is held as a number: its place in the sorted labels.

use super::{levels::Levels, selection::Selection};
use crate::pipeline::{Error, Log};
use crate::table::{self, Fault};

/// One against one takes a model for each pair of classes, which is 19,900 at this limit.
pub(crate) const MOST_CLASSES: usize = 200;

/// The targets of the selected rows: classes if there are `labels`, and otherwise numbers.
///
/// A label that is not among `labels` gets the place past the end, so it is never predicted.
pub(crate) fn read(
    selection: &Selection,
    labels: Option<&Levels>,
) -> Result<Vec<f64>, table::Error> {
    let (cells, column) = (&selection.table.cells, selection.target());
    let on_text = |cell| match selection.may_choose && cells.is_text(column) {
        true => Fault::TextTarget(cell),
        false => Fault::NotANumber(cell),
    };
    let target = |&row: &usize| match (cells.required(row, column)?, labels) {
        (label, _) if selection.table.sparse.is_some() && label.contains(',') => {
            Err(cells.error(row, column, Fault::LabelList(label.into())))
        }
        (_, None) => cells.number_in(row, column, on_text),
        // Predictions are printed one a line.
        (label, _) if label.contains(char::is_control) => {
            Err(cells.error(row, column, Fault::ControlInLabel(label.into())))
        }
        (label, Some(labels)) => Ok(labels.index(label, cells.mark).unwrap_or(labels.len()) as f64),
    };
    selection.rows.iter().map(target).collect()
}

/// The labels in the target column, if they are fit to be classes.
pub(crate) fn labels(selection: &Selection, log: &mut Log) -> Result<Levels, Error> {
    let column = selection.target();
    for &row in &selection.rows {
        selection.table.cells.required(row, column)?;
    }
    let labels = selection.levels(column);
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
    labels.warn_of_spellings(["class", "classes"], log);
    Ok(labels)
}

/// The place of a label that the user typed after `option`.
pub(crate) fn class(labels: &Levels, label: &str, option: &'static str) -> Result<usize, Error> {
    let place = labels.index(&table::composed(label), table::Decimal::Point);
    place.ok_or_else(|| Error::UnknownClass {
        option,
        label: label.into(),
        known: labels.names.clone(),
    })
}

/// The two labels the other way round, if `positive` is not the second already.
pub(crate) fn with_positive(
    labels: Option<&Levels>,
    positive: &str,
) -> Result<Option<Levels>, Error> {
    let Some(labels) = labels.filter(|labels| labels.len() == 2) else {
        return Err(Error::NotTwoClasses("--positive"));
    };
    let turned = || Levels::listed(labels.names.iter().rev().cloned().collect());
    Ok((class(labels, positive, "--positive")? == 0).then(turned))
}
