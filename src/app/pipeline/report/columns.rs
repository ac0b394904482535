//! What a summary says of how the columns were read.

use crate::pipeline::data::{kind::Kind, layout::Column, schema::Schema};
use crate::table::{DateOrder, list, times::Frame};

/// A heading and a line for the ids that were left out, and for each kind of column whose
/// numbers are not those that the file shows.
pub(super) fn remarks(schema: &Schema) -> Vec<(&'static str, String)> {
    let Schema::Table(layout) = schema else {
        return Vec::new();
    };
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for column in layout.features.iter().chain(&layout.target) {
        let Some(reading) = reading(column) else {
            continue;
        };
        match groups.iter_mut().find(|it| it.0 == reading) {
            Some((_, titles)) => titles.push(column.title()),
            None => groups.push((reading, vec![column.title()])),
        }
    }
    let ids = (!layout.ids.is_empty())
        .then(|| format!("{}, as an id; --features can name it", list(&layout.ids)));
    let read = |(reading, titles): (_, Vec<_>)| ("read", format!("{} as {reading}", list(&titles)));
    (ids.map(|it| ("left out", it)).into_iter())
        .chain(groups.into_iter().map(read))
        .collect()
}

fn reading(column: &Column) -> Option<String> {
    let times = match &column.kind {
        Kind::Number(numbers) if numbers.unit == "%" => {
            return Some("fractions, so 50% is 0.5".into());
        }
        Kind::Time(times) => times,
        _ => return None,
    };
    let origin = match times.frame {
        Frame::Clock => "midnight",
        Frame::Local => "1970-01-01",
        Frame::Utc | Frame::Offset => "1970-01-01 in UTC",
    };
    let order = match times.order {
        Some(DateOrder::DayFirst) => ", written day first",
        Some(DateOrder::MonthFirst) => ", written month first",
        Some(DateOrder::YearFirst) | None => "",
    };
    Some(format!("days since {origin}{order}"))
}
