//! Warnings of columns that would spoil a distance.

use super::{levels::Levels, schema::Schema, selection::Selection, vectors::Vectors};
use crate::pipeline::Log;
use crate::table::quoted;

/// With fewer rows than this, a pattern may be chance.
const ENOUGH_ROWS: usize = 20;

/// Warns if feature number `j` has nearly a category for each row.
pub(crate) fn about_categories(
    categories: &Levels,
    selection: &Selection,
    j: usize,
    log: &mut Log,
) {
    let (cells, column) = (&selection.table.cells, selection.places.features[j]);
    let (count, rows) = (categories.len(), selection.rows.len());
    if count > ENOUGH_ROWS && 2 * count > rows {
        log.warn(format!(
            "column {} has {count} categories in {rows} rows; if it only names the rows, pass --ignore {}",
            cells.describe(column),
            cells.as_option(column),
        ));
    }
    categories.warn_of_spellings(["category", "categories"], log);
}

/// Warns of each numeric column that seems to number the rows. `points` are those of `selection`.
pub(crate) fn about_ids(schema: &Schema, selection: &Selection, points: &Vectors, log: &mut Log) {
    let Schema::Table(layout) = schema else {
        return;
    };
    let columns = layout.features.iter().zip(&selection.places.features);
    let numeric = columns.filter(|(feature, _)| feature.categories.is_none());
    for ((_, &column), (j, title)) in numeric.zip(schema.numeric()) {
        let values = points.column(j);
        if layout.features.len() > 1
            && values.iter().all(|x| x.fract() == 0.0)
            && let Some(sign) = sign_of_ids(&title, values)
        {
            let (title, option) = (quoted(&title), selection.table.cells.as_option(column));
            log.warn(format!(
                "{title} {sign}; if it only numbers the rows, pass --ignore {option}"
            ));
        }
    }
}

/// What makes these whole numbers look like ids, if anything does.
fn sign_of_ids(name: &str, mut values: Vec<f64>) -> Option<&'static str> {
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    let is_named = name.ends_with("Id")
        || name.ends_with("ID") && name.contains(char::is_lowercase)
        || words.any(|word| ["id", "uid", "rowid"].contains(&word));
    let n = values.len();
    if n < ENOUGH_ROWS {
        return is_named.then_some("is named like an id");
    }
    if values.windows(2).all(|two| two[1] == two[0] + 1.0) {
        return Some("goes up by one from row to row");
    }
    if values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b) {
        return Some("holds whole numbers in order, no two alike");
    }
    // Among n measurements with a range of r, about n²/2r pairs would be equal by chance.
    values.sort_by(f64::total_cmp);
    let ties_are_likely = (n as f64).powi(2) > 2.0 * (values[n - 1] - values[0]);
    let says_so = ["index", "key", "no", "nr", "number", "row", "serial"];
    let may_be_named = lower
        .split(|c: char| !c.is_alphabetic())
        .any(|it| says_so.contains(&it));
    if (ties_are_likely || may_be_named) && values.is_sorted_by(|a, b| a < b) {
        return Some("holds a different whole number in every row");
    }
    is_named.then_some("is named like an id")
}
