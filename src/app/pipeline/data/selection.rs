//! The part of a table that a job works on.

use super::layout::Places;
use crate::pipeline::Log;
use crate::table::{self, Fault, Table};

/// The rows and columns of one table that are in use.
#[derive(Clone, Debug)]
pub(crate) struct Selection<'a> {
    pub table: &'a Table,
    pub places: Places,
    pub rows: Vec<usize>,
    /// Whether the columns are the user's to choose, as they are not for a fitted model.
    pub may_choose: bool,
    /// Whether the target is the last column only because none was named.
    pub guessed_target: bool,
}

impl<'a> Selection<'a> {
    pub fn all(table: &'a Table, places: Places) -> Self {
        let rows = (0..table.rows()).collect();
        Self {
            table,
            places,
            rows,
            may_choose: true,
            guessed_target: false,
        }
    }

    /// Leaves out the rows that lack a feature or, if it is needed, the target.
    pub fn drop_missing(&mut self, needs_target: bool, log: &mut Log) -> Result<(), table::Error> {
        let cells = &self.table.cells;
        let target = self.places.target.filter(|_| needs_target);
        for &column in self.places.features.iter().chain(&target) {
            let before = self.rows.len();
            self.rows.retain(|&row| !cells.is_missing(row, column));
            let lost = before - self.rows.len();
            if self.rows.is_empty() {
                return Err(cells.error_in_column(column, Fault::AllRowsDropped));
            } else if 4 * lost > cells.rows() && Some(column) != target {
                log.warn(format!(
                    "{}: column {} costs {lost} of the {} rows; to keep them, leave it out with --features",
                    cells.file, cells.describe(column), cells.rows()
                ));
            }
        }
        Ok(())
    }

    /// The target's column, in a job that has one.
    pub fn target(&self) -> usize {
        self.places.target.expect("a target was asked for")
    }

    pub fn dropped(&self) -> usize {
        self.table.rows() - self.rows.len()
    }

    /// The cells of a column that are not missing.
    pub fn present(&self, column: usize) -> impl Iterator<Item = &'a str> {
        let cells = &self.table.cells;
        let rows = self
            .rows
            .iter()
            .filter(move |&&row| !cells.is_missing(row, column));
        rows.map(move |&row| cells.cell(row, column))
    }

    pub fn pairs(&self) -> impl Iterator<Item = &'a Vec<(usize, f64)>> {
        let sparse = self.table.sparse.as_ref();
        self.rows.iter().filter_map(move |&row| Some(&sparse?[row]))
    }
}
