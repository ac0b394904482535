//! Warnings of columns that would spoil a distance.

use super::schema::Schema;
use crate::pipeline::{Log, report::words::short};
use crate::{Points, learn::Moments, table::quoted};

/// If one column's range is this many times another's, the second hardly counts in a distance.
const LOPSIDED: f64 = 20.0;

pub(crate) fn about_columns(schema: &Schema, points: &Points, is_scaled: bool, log: &mut Log) {
    let numeric = schema.numeric();
    if numeric.len() < 2 {
        return;
    }
    for (j, title) in &numeric {
        let mut neighbours = points.iter().zip(points.iter().skip(1));
        if points.len() >= 20 && neighbours.all(|(a, b)| b[*j] == a[*j] + 1.0) {
            let title = quoted(title);
            log.warn(format!("{title} goes up by one from row to row; if it only numbers them, leave it out with --features"));
        }
    }
    if is_scaled {
        return;
    }
    let columns = Moments::of_columns(points, None);
    let spans =
        (numeric.iter()).map(|(j, title)| (columns[*j].greatest - columns[*j].least, title));
    let mut spans: Vec<_> = spans.filter(|&(span, _)| span > 0.0).collect();
    spans.sort_by(|a, b| a.0.total_cmp(&b.0));
    if let [(least, narrow), .., (most, wide)] = spans[..]
        && most > LOPSIDED * least
    {
        log.warn(format!(
            "column scales differ greatly: {} spans {} and {} only {}; --standardize gives them equal weight",
            quoted(wide), short(most, 3), quoted(narrow), short(least, 3),
        ));
    }
}
