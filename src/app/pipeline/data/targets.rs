//! The column to be predicted. A class is held as a number: its place in the sorted labels.

use super::{levels::Levels, schema::Schema, selection::Selection};
use crate::pipeline::{Error, Log};
use crate::table::{self, Fault, Shape};

/// One against one takes a model for each pair of classes, which is 19,900 at this limit.
pub(crate) const MOST_CLASSES: usize = 200;

/// The targets of the selected rows: classes if there are `labels`, and otherwise numbers.
///
/// A label that is not among `labels` gets the place past the end, so it is never predicted.
pub(crate) fn read(
    schema: &Schema,
    selection: &Selection,
    labels: Option<&Levels>,
) -> Result<Vec<f64>, table::Error> {
    let (cells, column) = (&selection.table.cells, selection.target());
    let numbers = schema.target_numbers();
    let reader = numbers.reader(cells, column);
    let is_text =
        || selection.may_choose && matches!(cells.shape(column), Shape::Text | Shape::Time);
    selection.read(column, |cell| match labels {
        _ if selection.table.sparse.is_some() && cell.contains(',') => {
            Err(Fault::LabelList(cell.into()))
        }
        None => match reader.read(cell) {
            Err(Fault::NotANumber(cell)) if is_text() => Err(Fault::TextTarget(cell)),
            outcome => outcome,
        },
        // Predictions are printed one a line.
        Some(_) if cell.contains(char::is_control) => Err(Fault::ControlInLabel(cell.into())),
        Some(labels) => Ok(labels.find(cell, cells)?.unwrap_or(labels.len()) as f64),
    })
}

/// The labels in the target column, if they are fit to be classes.
pub(crate) fn labels(selection: &Selection, log: &mut Log) -> Result<Levels, Error> {
    let column = selection.target();
    for &row in &selection.rows {
        selection.table.cells.required(row, column)?;
    }
    let labels = selection.labels()?;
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
    Ok(labels)
}

/// The place of a label that the user typed after `option`.
pub(crate) fn class(labels: &Levels, label: &str, option: &'static str) -> Result<usize, Error> {
    let place = labels.index(&table::composed(label));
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
    let turned =
        || Levels::listed(labels.names.iter().rev().cloned().collect()).spelled(labels.spelling);
    Ok((class(labels, positive, "--positive")? == 0).then(turned))
}
