//! A rectangle of text cells that remembers where each came from.

use super::{
    Decimal, Delimiter, Error, Fault, ReadOptions,
    header::{FirstRow, Top},
    names::Names,
    number::{Notation, is_number},
    records::{self, Record},
};

#[derive(Clone, Debug)]
pub(crate) struct Delimited {
    pub file: String,
    pub names: Option<Names>,
    /// The number of columns, up to the last that holds anything.
    pub width: usize,
    pub notes: Vec<String>,
    /// The words that mark a missing cell.
    pub missing: Vec<String>,
    records: Vec<Record>,
    notation: Notation,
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
        records.retain(|record| length == 1 || record.reach() > 0);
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
            (None, FirstRow::Data | FirstRow::Ambiguous)
                if first.holds_all(&options.known_names) =>
            {
                true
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
            // NumPy writes its header as a comment.
            let name = |column| header.cell(column).trim_start_matches("# ").to_owned();
            self.names = Some(Names::new((0..self.width).map(name).collect()));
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

    /// The number of columns, counting empty ones at the end.
    pub fn padded_width(&self) -> usize {
        self.records[0].cells.len()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.records[row].cell(column)
    }

    pub fn is_missing(&self, row: usize, column: usize) -> bool {
        let cell = self.cell(row, column);
        cell.is_empty() || self.missing.iter().any(|word| word == cell)
    }

    /// A cell that must not be missing.
    pub fn required(&self, row: usize, column: usize) -> Result<&str, Error> {
        match self.cell(row, column) {
            "" => Err(self.error(row, column, Fault::EmptyCell)),
            word if self.is_missing(row, column) => {
                Err(self.error(row, column, Fault::MissingWord(word.into())))
            }
            cell => Ok(cell),
        }
    }

    /// The number in a cell that is not missing. `on_text` words the fault if it holds text.
    pub fn number_in(
        &self,
        row: usize,
        column: usize,
        on_text: impl FnOnce(String) -> Fault,
    ) -> Result<f64, Error> {
        self.notation
            .read(self.cell(row, column))
            .map_err(|fault| match fault {
                Fault::NotANumber(cell) => self.error(row, column, on_text(cell)),
                fault => self.error(row, column, fault),
            })
    }

    /// The number in a cell, or `None` if the cell is missing.
    pub fn number(&self, row: usize, column: usize) -> Result<Option<f64>, Error> {
        let present = !self.is_missing(row, column);
        present
            .then(|| self.number_in(row, column, Fault::NotANumber))
            .transpose()
    }

    /// Whether most of the cells that a column has are not numbers.
    pub fn is_text(&self, column: usize) -> bool {
        let present = (0..self.rows()).filter(|&row| !self.is_missing(row, column));
        let (numbers, texts): (Vec<_>, Vec<_>) =
            present.partition(|&row| is_number(self.cell(row, column)));
        texts.len() > numbers.len()
    }

    fn error_in_row(&self, row: usize, fault: Fault) -> Error {
        fault.in_file(&self.file).at(self.records[row].line)
    }

    /// Places a fault at a cell.
    pub fn error(&self, row: usize, column: usize, fault: Fault) -> Error {
        self.error_in_column(column, fault)
            .at(self.records[row].line)
    }

    /// Places a fault at a column.
    pub fn error_in_column(&self, column: usize, fault: Fault) -> Error {
        Error {
            column: Some(self.describe(column)),
            ..fault.in_file(&self.file)
        }
    }
}
