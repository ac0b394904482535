//! Telling a note of several lines from rows that a stray quotation mark has joined.

use super::{Delimiter, Fault, records::Record, shape::is_value};

/// The line of the first quotation that never closes or that swallows rows, and its fault.
pub(super) fn first_stray(
    records: &[Record],
    text: &str,
    first_line: usize,
    delimiter: Delimiter,
    missing: &[String],
) -> Option<(usize, Fault)> {
    if let Some(last) = records.last().filter(|last| last.unclosed) {
        return Some((last.line, Fault::UnclosedQuote));
    }
    let mut lines = (first_line..).zip(text.lines()).peekable();
    for record in records.iter().filter(|it| it.breaks > 0) {
        let last = record.line + record.breaks;
        let own = std::iter::from_fn(|| lines.next_if(|&(line, _)| line <= last));
        let own = own.filter(|&(line, _)| line >= record.line);
        // One line of a true note may look like a row, since it has the row's other cells.
        let rows = own.filter(|(_, text)| is_like(record, &cells(text, delimiter), missing));
        if rows.count() > 1 {
            return Some((record.line, Fault::StrayQuote { last }));
        }
    }
    None
}

/// The cells of one line by itself. A quotation mark with no partner there is only a character.
fn cells(line: &str, delimiter: Delimiter) -> Vec<&str> {
    let spaces = delimiter == Delimiter::Space;
    let are_paired = line.matches('"').count().is_multiple_of(2);
    let mut is_inside = false;
    let separates = move |c: char| {
        is_inside ^= are_paired && c == '"';
        !is_inside && (c == char::from(delimiter.byte()) || spaces && c == '\t')
    };
    let cells = line.split(separates).map(|it| it.trim().trim_matches('"'));
    cells.filter(|it| !(spaces && it.is_empty())).collect()
}

/// Whether there are enough `cells` for a row, with no text where `record` has a number or a time.
fn is_like(record: &Record, cells: &[&str], missing: &[String]) -> bool {
    let is_text =
        |cell: &str| !(cell.is_empty() || is_value(cell) || missing.iter().any(|it| it == cell));
    let mut pairs = record.cells.iter().zip(cells);
    cells.len() >= record.cells.len() && !pairs.any(|(own, cell)| is_value(own) && is_text(cell))
}
