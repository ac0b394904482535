//! A rectangle of text cells that remembers where each came from.

use super::{
    Decimal, Delimiter, Error, Fault, ReadOptions,
    header::{FirstRow, Top},
    list,
    number::{Notation, is_number},
    quoted,
    records::{self, Record},
};

#[derive(Clone, Debug)]
pub(crate) struct Delimited {
    pub file: String,
    pub names: Option<Vec<String>>,
    pub width: usize,
    pub notes: Vec<String>,
    records: Vec<Record>,
    notation: Notation,
    missing: Vec<String>,
}

impl Delimited {
    pub(super) fn parse(
        file: &str,
        text: &str,
        first_line: usize,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let delimiter = options
            .delimiter
            .unwrap_or_else(|| records::find_delimiter(text));
        let mut records: Vec<_> = records::split(text, first_line, delimiter).collect();
        if let Some(last) = records.last().filter(|last| last.unclosed) {
            return Err(Fault::UnclosedQuote.in_file(file).at(last.line));
        }
        let (length, _) = records::usual_length(&records);
        // A full row that starts with # may be a header, or a label such as #1.
        records.retain(|record| {
            let spaced = delimiter == Delimiter::Space && record.cell(0) == "#";
            !(record.cell(0).starts_with('#') && (record.cells.len() != length || spaced))
        });
        let usual = records.iter().filter(|record| record.cells.len() == length);
        let width = usual.map(Record::reach).max().unwrap_or(0);

        let mut table = Self::new(file, records, width, options);
        table.take_header(options, delimiter)?;
        table.check_rows()?;
        table.notation = match options.decimal {
            Some(decimal) => Notation::stated(decimal),
            None => Notation::infer(
                table.records.iter().flat_map(Record::filled),
                delimiter == Delimiter::Semicolon,
            ),
        };
        Ok(table)
    }

    pub(super) fn new(
        file: &str,
        records: Vec<Record>,
        width: usize,
        options: &ReadOptions,
    ) -> Self {
        Self {
            file: file.to_owned(),
            names: None,
            width,
            notes: Vec::new(),
            records,
            notation: Notation::stated(Decimal::Point),
            missing: options.missing_words(),
        }
    }

    /// Removes the titles and the row of names from the top of the records.
    fn take_header(&mut self, options: &ReadOptions, delimiter: Delimiter) -> Result<(), Error> {
        let commas = delimiter == Delimiter::Comma;
        if !commas && options.header != Some(false) {
            self.name_row_numbers();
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
        self.records.drain(..titles);
        let Some(first) = self.records.first() else {
            return Ok(());
        };
        if titles > 0 {
            let (file, line) = (&self.file, first.line);
            self.notes.push(format!(
                "{file}: the table starts at line {line}, below a title"
            ));
        }
        let has_header = match (options.header, top.first_row(&self.records)) {
            (Some(stated), _) => stated,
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
            // NumPy writes its header as a comment.
            let name = |column| header.cell(column).trim_start_matches("# ").to_owned();
            self.names = Some((0..self.width).map(name).collect());
        }
        Ok(())
    }

    /// R's `write.table` numbers the rows, and gives that column no cell in the header.
    fn name_row_numbers(&mut self) {
        let Some((header, rows)) = self.records.split_first_mut() else {
            return;
        };
        let numbers = rows.iter().map(|row| row.cell(0).parse::<u64>().ok());
        if header.cells.len() + 1 == self.width
            && self.width > 2
            && !header.filled().any(is_number)
            && numbers.is_sorted_by(|above, below| above.is_some() && above < below)
        {
            header.cells = std::iter::once("").chain(&header.cells).collect();
        }
    }

    fn check_rows(&self) -> Result<(), Error> {
        let Some(last) = self.rows().checked_sub(1) else {
            return Err(Fault::NoRows.in_file(&self.file));
        };
        (0..=last).try_for_each(|row| self.check_length(row))?;
        let word = self.cell(last, 0);
        let totals = ["total", "totals", "grand total", "sum"]
            .contains(&word.trim_end_matches(':').to_lowercase().as_str());
        if totals && last > 1 && (0..last).all(|row| self.cell(row, 0) != word) {
            return Err(self.error_in_row(last, Fault::Totals(word.into())));
        }
        Ok(())
    }

    fn check_length(&self, row: usize) -> Result<(), Error> {
        let fits = |record: &&Record| (record.reach()..=record.cells.len()).contains(&self.width);
        if fits(&&self.records[row]) {
            return Ok(());
        }
        // The header has that width if no data row is left that does.
        let other_line = self
            .records
            .iter()
            .find(fits)
            .map_or(1, |record| record.line);
        let (found, expected) = (self.records[row].cells.len(), self.width);
        Err(self.error_in_row(
            row,
            Fault::Ragged {
                found,
                expected,
                other_line,
            },
        ))
    }

    pub fn rows(&self) -> usize {
        self.records.len()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.records[row].cell(column)
    }

    pub fn is_missing(&self, row: usize, column: usize) -> bool {
        let cell = self.cell(row, column);
        cell.is_empty() || self.missing.iter().any(|word| word == cell)
    }

    /// The number in a cell, or `None` if the cell is missing.
    pub fn number(&self, row: usize, column: usize) -> Result<Option<f64>, Error> {
        if self.is_missing(row, column) {
            return Ok(None);
        }
        let value = self.notation.read(self.cell(row, column));
        value
            .map(Some)
            .map_err(|fault| self.error(row, column, fault))
    }

    /// Whether most of the cells that a column has are not numbers.
    pub fn is_text(&self, column: usize) -> bool {
        let present = (0..self.rows()).filter(|&row| !self.is_missing(row, column));
        let balance = present.map(|row| {
            if is_number(self.cell(row, column)) {
                -1
            } else {
                1
            }
        });
        balance.sum::<i64>() > 0
    }

    /// A column's name, unless it has none.
    pub fn name(&self, column: usize) -> Option<&str> {
        let name = self.names.as_ref()?.get(column)?;
        (!name.is_empty()).then_some(name)
    }

    /// The column called `name`: exactly, or else but for case, spaces and underscores.
    pub fn named(&self, name: &str) -> Result<Option<usize>, Error> {
        let loosely = |name: &str| name.to_lowercase().replace([' ', '_', '\n'], "");
        let those = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.width)
                .filter(|&column| self.name(column).is_some_and(test))
                .collect()
        };
        let mut found = those(&|other| other == name);
        if found.is_empty() {
            found = those(&|other| loosely(other) == loosely(name));
        }
        if let [first, second, ..] = found[..] {
            let (name, first, second) = (name.to_owned(), first + 1, second + 1);
            return Err(Fault::DuplicateName {
                name,
                first,
                second,
            }
            .in_file(&self.file));
        }
        Ok(found.pop())
    }

    /// The column with this name or, failing that, this number from 1.
    pub fn find(&self, wanted: &str) -> Result<usize, Error> {
        let number = wanted
            .trim()
            .parse()
            .ok()
            .filter(|number| (1..=self.width).contains(number));
        let found = self.named(wanted)?.or(number.map(|number| number - 1));
        found.ok_or_else(|| self.no_such_column(wanted))
    }

    pub fn no_such_column(&self, wanted: &str) -> Error {
        let columns = match &self.names {
            Some(names) => list(names),
            None => format!("numbered 1 to {}, with no header", self.width),
        };
        Fault::NoSuchColumn {
            wanted: wanted.into(),
            columns,
        }
        .in_file(&self.file)
    }

    fn error_in_row(&self, row: usize, fault: Fault) -> Error {
        fault.in_file(&self.file).at(self.records[row].line)
    }

    /// Places a fault at a cell.
    pub fn error(&self, row: usize, column: usize, fault: Fault) -> Error {
        let name = self.name(column).map(|name| format!(" ({})", quoted(name)));
        let column = Some(format!("{}{}", column + 1, name.unwrap_or_default()));
        Error {
            column,
            ..self.error_in_row(row, fault)
        }
    }
}
