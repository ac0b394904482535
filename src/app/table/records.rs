//! Splitting text into rows of cells, and finding the separator that does it best.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Read};

use csv::StringRecord;

use super::{Delimiter, number::is_number};

/// How many rows are looked at to learn the shape of a table.
pub(super) const SAMPLE: usize = 200;

/// One row of trimmed cells, and the line on which it starts.
#[derive(Clone, Debug)]
pub(super) struct Record {
    pub line: usize,
    pub cells: StringRecord,
    /// Whether a quotation ran on to the end of the file.
    pub unclosed: bool,
    /// Whether the first cell was in quotes.
    pub is_quoted: bool,
}

impl Record {
    /// A cell, which is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// Whether there are any `names`, and each is among the cells.
    pub fn holds_all(&self, names: &[String]) -> bool {
        let cells: HashSet<_> = self.filled().collect();
        !names.is_empty() && names.iter().all(|name| cells.contains(name.as_str()))
    }

    /// The length without empty cells at the end.
    pub fn reach(&self) -> usize {
        let last = (0..self.cells.len()).rfind(|&column| !self.cell(column).is_empty());
        last.map_or(0, |column| column + 1)
    }
}

impl Delimiter {
    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Comma => b',',
            Self::Semicolon => b';',
            Self::Tab => b'\t',
            Self::Bar => b'|',
            Self::Space => b' ',
        }
    }
}

/// A row for each line of `text` that has anything on it, if only separators.
pub(super) fn split(
    text: &str,
    first_line: usize,
    delimiter: Delimiter,
) -> impl Iterator<Item = Record> {
    let spaces = delimiter == Delimiter::Space;
    // The parser takes one separator, and sees a quote only straight after it.
    let separated = match spaces {
        true => Cow::Owned(text.replace('\t', " ").into_bytes()),
        false => Cow::Borrowed(text.as_bytes()),
    };
    // The csv crate ends an open quotation silently at the end of its input. This last line is
    // a blank row, unless such a quotation swallows it.
    const END: &str = "\n\u{2029}\n";
    let source = Cursor::new(separated).chain(END.as_bytes());
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter.byte())
        .from_reader(source);

    // Valid text in memory, with rows of any length, leaves the parser no way to fail.
    let rows = reader.into_records().map_while(Result::ok);
    rows.filter_map(move |raw| {
        // A record's position is before the empty lines that lead up to it.
        let (byte, line) = raw
            .position()
            .map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let empty_lines = text
            .bytes()
            .skip(byte)
            .take_while(|&byte| byte == b'\n')
            .count();
        let mut cells = StringRecord::with_capacity(raw.as_slice().len(), raw.len());
        if spaces {
            cells.extend(raw.iter().map(str::trim).filter(|word| !word.is_empty()));
        } else {
            cells.extend(raw.iter().map(tidy));
        }
        let unclosed = raw.as_slice().ends_with(END);
        let record = Record {
            line: first_line.saturating_add(line - 1 + empty_lines),
            cells,
            unclosed,
            is_quoted: text.as_bytes().get(byte + empty_lines) == Some(&b'"'),
        };
        // A line of `""` is how a table of one column writes a missing cell.
        let has_cells = record.cells.len() > 1 || raw.len() == 1 && raw[0].is_empty();
        (unclosed || has_cells || record.reach() > 0).then_some(record)
    })
}

/// Trims a cell. A space after the separator hides quotes from the parser, so they go here.
fn tidy(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    unquoted
        .filter(|_| cell.starts_with(' '))
        .unwrap_or(trimmed)
}

/// The commonest length among the rows, and how many have it.
pub(super) fn usual_length(records: &[Record]) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    for record in records
        .iter()
        .filter(|record| record.reach() > 0 && !record.cell(0).starts_with('#'))
    {
        *counts.entry(record.cells.len()).or_insert(0) += 1;
    }
    let first = records.first().map_or(0, |record| record.cells.len());
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .unwrap_or((first, 0))
}

/// The separator that gives the most rows of one length, and among those the most numbers.
pub(super) fn find_delimiter(text: &str) -> Delimiter {
    let score = |delimiter| {
        let filled = split(text, 1, delimiter).filter(|record| record.reach() > 0);
        let sample: Vec<_> = filled.take(SAMPLE).collect();
        let (length, regular) = usual_length(&sample);
        let numbers = sample
            .iter()
            .flat_map(Record::filled)
            .filter(|cell| is_number(cell))
            .count();
        // Commas may be decimal marks, and spaces may be part of a text, so ties go against them.
        let rank = match delimiter {
            Delimiter::Tab => 5,
            Delimiter::Semicolon => 4,
            Delimiter::Bar => 3,
            Delimiter::Space if numbers > 0 => 2,
            Delimiter::Comma => 1,
            Delimiter::Space => 0,
        };
        (
            if length > 1 {
                (regular, numbers)
            } else {
                (0, 0)
            },
            rank,
        )
    };
    use Delimiter::*;
    [Comma, Semicolon, Tab, Bar, Space]
        .into_iter()
        .max_by_key(|&delimiter| score(delimiter))
        .unwrap_or(Comma)
}
