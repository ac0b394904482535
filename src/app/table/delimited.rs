//! A rectangle of text cells that remembers where each came from.

use super::{
    Decimal, Delimiter, Error, Fault, ReadOptions,
    names::Names,
    number::{self, Notation, is_number},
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
    /// Those of them that are numbers, such as −999, which may be spelled in other ways.
    missing_numbers: Vec<f64>,
    /// Each row of empty cells above the last data row: its line, and the number of data rows above it.
    pub empty_rows: Vec<(usize, usize)>,
    /// The line of the header, or else of the last title. It is 0 if there is neither.
    pub top_line: usize,
    /// The decimal mark of labels and categories that are numbers.
    pub mark: Decimal,
    pub(super) records: Vec<Record>,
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
        let empty_lines = match length {
            1 => blank_lines(text, first_line, &records),
            _ => Vec::new(),
        };
        let is_empty =
            |record: &mut Record| record.reach() == 0 && (length > 1 || record.cells.len() > 1);
        let mut empty_lines = [
            empty_lines,
            records.extract_if(.., is_empty).map(|it| it.line).collect(),
        ]
        .concat();
        empty_lines.sort_unstable();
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
        // Between commas, "1,2" is as likely a list as a number.
        if options.decimal.is_some() || delimiter != Delimiter::Comma {
            table.mark = table.notation.decimal;
        }
        let above = |line| (line, table.records.partition_point(|it| it.line < line));
        let is_inside = |&(line, above): &_| line > table.top_line && above < table.rows();
        table.empty_rows = empty_lines
            .into_iter()
            .map(above)
            .filter(is_inside)
            .collect();
        table.note_doubtful_rows(delimiter);
        Ok(table)
    }

    pub(super) fn new(
        file: &str,
        records: Vec<Record>,
        width: usize,
        options: &ReadOptions,
    ) -> Self {
        let missing = options.missing_words();
        let code = |word: &String| number::either(word, Decimal::Point);
        Self {
            file: file.to_owned(),
            names: None,
            width,
            notes: Vec::new(),
            records,
            notation: Notation::stated(Decimal::Point),
            missing_numbers: missing.iter().filter_map(code).collect(),
            missing,
            empty_rows: Vec::new(),
            top_line: 0,
            mark: Decimal::Point,
        }
    }

    /// Names the first row that may have been commented out, and the first that may have swallowed others.
    fn note_doubtful_rows(&mut self, delimiter: Delimiter) {
        let (file, mut rows) = (&self.file, self.records.iter());
        let is_commented = |row: &&Record| row.cell(0).starts_with('#');
        let commented = rows.clone().filter(is_commented).count();
        if let Some(row) = rows
            .clone()
            .find(is_commented)
            .filter(|_| commented < self.rows())
        {
            self.notes.push(format!(
                "{file}, line {}: this row begins with #, as {commented} of the {} do, and is read \
                 as data; if such rows are comments, delete them",
                row.line,
                self.rows(),
            ));
        }
        let count = |cell: &str, byte| cell.bytes().filter(|&it| it == byte).count();
        let holds_rows = |cell: &str| {
            cell.contains('\n')
                && count(cell, delimiter.byte()) >= count(cell, b'\n') * (self.width - 1)
        };
        if let Some(row) =
            rows.find(|row| row.cells.as_slice().contains('\n') && row.filled().any(holds_rows))
        {
            self.notes.push(format!(
                "{file}, line {}: a quotation runs on to line {}, so those lines are read as one row; \
                 if they are separate rows, remove the quotation marks",
                row.line,
                row.line + count(row.cells.as_slice(), b'\n'),
            ));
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

    pub(super) fn check_length(&self, row: usize) -> Result<(), Error> {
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
        let is_code = || {
            self.notation
                .read(cell)
                .is_ok_and(|it| self.is_missing_number(it))
        };
        cell.is_empty()
            || self.missing.iter().any(|word| word == cell)
            || !self.missing_numbers.is_empty() && is_code()
    }

    pub fn is_missing_number(&self, value: f64) -> bool {
        self.missing_numbers.contains(&value)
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

    pub fn error_in_row(&self, row: usize, fault: Fault) -> Error {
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

/// In a table of one column, a blank line is a row with an empty cell, unless all rows are spaced out.
fn blank_lines(text: &str, first_line: usize, records: &[Record]) -> Vec<usize> {
    let is_tight = records.windows(2).any(|two| two[0].line + 1 == two[1].line);
    let lines = (first_line..).zip(text.lines()).filter(|_| is_tight);
    let blank = lines.filter(|(_, text)| text.trim().is_empty());
    blank.map(|(line, _)| line).collect()
}
