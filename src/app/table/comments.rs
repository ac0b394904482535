//! Telling comments from rows that begin with `#`.

use super::{Delimited, Error, Fault, records::Record, shape::is_value};

impl Record {
    /// Whether it begins with a `#` that is neither in quotes nor a spreadsheet's `#N/A` or `#DIV/0!`.
    pub(super) fn has_hash(&self) -> bool {
        let cell = self.cell(0);
        let is_error = cell == "#N/A" || cell.ends_with(['!', '?']) && cell == cell.to_uppercase();
        cell.starts_with('#') && !self.is_quoted && !is_error
    }

    fn has_value(&self) -> bool {
        self.filled().any(is_value)
    }
}

/// Removes the lines that can only be comments, in a table whose rows have `length` cells.
///
/// `stated` is the user's word on whether a row that begins with `#` is one.
pub(super) fn remove(records: &mut Vec<Record>, length: usize, spaces: bool, stated: Option<bool>) {
    let is_full = |it: &Record| it.cells.len() == length && !(spaces && it.cell(0) == "#");
    let is_prose = |it: &Record| it.cell(0).starts_with("# ") && !it.has_value();
    let first_plain = records.iter().find(|it| is_full(it) && !it.has_hash());
    // NumPy writes its header as the last comment above the numbers.
    let header = first_plain.filter(|it| it.has_value()).and_then(|data| {
        let above = records
            .iter()
            .rfind(|it| it.line < data.line && is_full(it));
        above.filter(|it| !it.has_value()).map(|it| it.line)
    });
    let has_values = records.iter().any(Record::has_value);
    let is_row = |it: &Record| is_full(it) && !(has_values && is_prose(it));
    let top = records.iter().find(|it| is_row(it)).map_or(0, |it| it.line);
    let rows_have_hashes = (records.iter()).any(|it| it.line > top && it.has_hash() && is_row(it));

    // Such a line is kept, to be refused as any row of the wrong length is.
    let is_broken_row = |it: &Record| {
        let is_numbered = it.cell(0).trim_start_matches('#').parse::<u64>().is_ok();
        let is_like_others = rows_have_hashes && it.line > top && !is_prose(it);
        is_numbered || is_like_others && it.cell(0) != "#"
    };
    let is_kept = |it: &Record| match stated {
        _ if !it.has_hash() || Some(it.line) == header => true,
        Some(true) => false,
        Some(false) => it.line >= top,
        None => is_row(it) || is_broken_row(it),
    };
    records.retain(is_kept);
}

impl Delimited {
    /// Stops at a row that may have been commented out. If all begin with `#`, none was.
    pub(super) fn check_hashes(&self) -> Result<(), Error> {
        let is_doubtful = |it: &Record| it.has_hash() && self.is_as_wide(it);
        match self.records.iter().position(is_doubtful) {
            Some(row) if !self.records.iter().all(Record::has_hash) => {
                Err(self.error_in_row(row, Fault::CommentOrRow))
            }
            _ => Ok(()),
        }
    }
}
