//! Taking the titles and the header off the top of a table.

use std::collections::HashSet;

use super::header::{FirstRow, Top};
use super::{Delimited, Delimiter, Error, Fault, ReadOptions, names::Names, number::is_number};

impl Delimited {
    /// Removes the titles and the row of names from the top of the records.
    pub(super) fn take_header(
        &mut self,
        options: &ReadOptions,
        delimiter: Delimiter,
    ) -> Result<(), Error> {
        let commas = delimiter == Delimiter::Comma;
        if options.header != Some(false) && self.has_row_names(commas) {
            let header = &mut self.records[0];
            header.cells = std::iter::once("").chain(&header.cells).collect();
        }
        let top = Top {
            width: self.width,
            missing: &self.missing,
        };
        let titles = if options.skip.is_some() {
            0
        } else {
            top.titles(&self.records, commas)
        };
        self.top_line = self
            .records
            .drain(..titles)
            .next_back()
            .map_or(0, |it| it.line);
        let Some(first) = self.records.first() else {
            return Ok(());
        };
        if titles > 0 {
            let (file, line) = (&self.file, first.line);
            self.notes.push(format!(
                "{file}: the table starts at line {line}, below a title"
            ));
        }
        let is_known = |cell: &str| options.known_words.contains(cell);
        let has_header = match (options.header, top.first_row(&self.records)) {
            (Some(stated), _) => stated,
            (None, FirstRow::Data | FirstRow::Ambiguous)
                if first.holds_all(&options.known_names) =>
            {
                true
            }
            (None, FirstRow::LikelyNames)
                if !first.holds_all(&options.known_names) && first.filled().any(is_known) =>
            {
                false
            }
            (None, FirstRow::LikelyNames) if self.records.len() == 1 => {
                return Err(self.error_in_row(0, Fault::LoneRow));
            }
            (None, FirstRow::Data) => false,
            (None, FirstRow::Ambiguous) => return Err(self.error_in_row(0, Fault::AmbiguousHeader)),
            (None, FirstRow::Names)
                if top.first_row(&self.records[1..]) == FirstRow::Names
                    && !self.records[1].filled().any(is_number) =>
            {
                let skip = self.records[1].line - 1;
                return Err(self.error_in_row(1, Fault::SecondHeader { skip }));
            }
            (None, FirstRow::Names | FirstRow::LikelyNames) => true,
        };
        if has_header {
            self.check_length(0)?;
            let header = self.records.remove(0);
            self.top_line = header.line;
            // NumPy writes its header as a comment.
            let name = |column| header.cell(column).trim_start_matches("# ").to_owned();
            self.names = Some(Names::new((0..self.width).map(name).collect()));
        }
        Ok(())
    }

    /// R's `write.table` gives each row a different name, and that column no cell in the header.
    fn has_row_names(&self, commas: bool) -> bool {
        let [header, rows @ ..] = &self.records[..] else {
            return false;
        };
        if header.cells.len() + 1 != self.width || header.filled().any(is_number) {
            return false;
        }
        let (width, missing, mut seen) = (self.width, &self.missing, HashSet::new());
        let below = Top { width, missing }.first_row(rows);
        let is_whole = |name: &str| name.parse::<u64>().is_ok();
        let mut names = rows.iter().map(|row| row.cell(0));
        let are_quoted = self.records.iter().all(|record| record.is_quoted);
        // Without its quotes, `1,5` may be one number, and a header of one word may be a title.
        let counts_rows = (1..)
            .zip(names.clone())
            .all(|(row, name)| name.parse() == Ok(row));
        let is_plain = width > 2 && (!commas || counts_rows || !names.clone().any(is_whole));
        (are_quoted || is_plain)
            && !matches!(below, FirstRow::Names | FirstRow::LikelyNames)
            && names.all(|name| (is_whole(name) || !is_number(name)) && seen.insert(name))
    }
}
