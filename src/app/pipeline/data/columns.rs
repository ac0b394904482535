//! Which columns of a table a model uses.

use std::collections::HashSet;

use super::layout::{Column, Layout, Places};
use super::levels::Levels;
use crate::pipeline::Log;
use crate::table::{Delimited, Error, Fault};

/// Which columns of a table become points, and which is the target.
///
/// In the book: [Read a table](../../../book/scikit-learn.html#read-a-table).
///
/// ```
/// use mercer::{pipeline::Columns, table::ReadOptions};
///
/// let text = "fruit,colour,height\ncherry,red,2\napple,green,8\n";
/// let table = ReadOptions::default().parse("fruit.csv", text.as_bytes())?;
/// let data = Columns::default().target("fruit").categorical("colour").labels(&table)?;
/// assert_eq!(data.features(), ["colour=green", "colour=red", "height"]);
/// assert_eq!((&data.points[0], &data.targets[0][..]), (&[0.0, 1.0, 2.0][..], "cherry"));
/// # Ok::<(), mercer::pipeline::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Columns {
    pub(crate) target: Option<String>,
    pub(crate) features: Vec<String>,
    pub(crate) categorical: Vec<String>,
    pub(crate) drop_missing: bool,
}

impl Columns {
    /// The column to predict, by name or by number from 1. The default is the last.
    pub fn target(mut self, column: &str) -> Self {
        self.target = Some(column.into());
        self
    }

    /// Adds columns to predict from, as in `"mass,3,5-8"`. The default is all but the target.
    pub fn features(mut self, columns: &str) -> Self {
        self.features.push(columns.into());
        self
    }

    /// Adds columns to replace by one 0-or-1 column a category. `""` stands for every text column.
    pub fn categorical(mut self, columns: &str) -> Self {
        self.categorical.push(columns.into());
        self
    }

    /// Whether to leave out rows with a missing cell, which are otherwise an error.
    pub fn drop_missing(mut self, yes: bool) -> Self {
        self.drop_missing = yes;
        self
    }

    /// Finds the chosen columns. The categories are left empty, for the caller to collect.
    pub(crate) fn apply(
        &self,
        cells: &Delimited,
        needs_target: bool,
        log: &mut Log,
    ) -> Result<(Layout, Places), Error> {
        let target = match &self.target {
            Some(target) => Some(cells.find(target)?),
            None => needs_target.then(|| last_column(cells, log)),
        };
        let features = self.find_features(cells, target, log)?;
        let categorical = self.find_categorical(cells, target, &features)?;

        // Row labels that the user asks for are columns like any other.
        let used = features.iter().chain(&target);
        let first = used.fold(cells.row_labels(), |first, &column| first.min(column));
        let describe = |&column: &usize| -> Result<Column, Error> {
            // A name that comes twice could not be matched again in another file.
            cells
                .name(column)
                .map(|name| cells.named(name))
                .transpose()?;
            Ok(Column {
                name: cells.name(column).map(String::from),
                position: column - first,
                categories: categorical
                    .contains(&column)
                    .then(|| Levels::of([].into_iter())),
            })
        };
        let layout = Layout {
            width: cells.width - first,
            target: target.as_ref().map(describe).transpose()?,
            features: features.iter().map(describe).collect::<Result<_, _>>()?,
            missing: cells.missing.clone(),
        };
        Ok((layout, Places { target, features }))
    }

    fn find_features(
        &self,
        cells: &Delimited,
        target: Option<usize>,
        log: &mut Log,
    ) -> Result<Vec<usize>, Error> {
        let mut features = Vec::new();
        for list in &self.features {
            features.extend(cells.find_all(list)?);
        }
        let mut seen = HashSet::new();
        features.retain(|&column| seen.insert(column));
        if let Some(target) = target.filter(|target| seen.contains(target)) {
            return Err(cells.error_in_column(target, Fault::TargetReused("--features")));
        }
        if self.features.is_empty() {
            features = unchosen_features(cells, target, log);
        }
        if features.is_empty() {
            return Err(Fault::NoFeatures.in_file(&cells.file));
        }
        Ok(features)
    }

    fn find_categorical(
        &self,
        cells: &Delimited,
        target: Option<usize>,
        features: &[usize],
    ) -> Result<HashSet<usize>, Error> {
        let mut found = HashSet::new();
        for list in &self.categorical {
            if list.is_empty() {
                found.extend(features.iter().filter(|&&column| cells.is_text(column)));
                continue;
            }
            for column in cells.find_all(list)? {
                if Some(column) == target {
                    return Err(cells.error_in_column(column, Fault::TargetReused("--categorical")));
                }
                if !features.contains(&column) {
                    return Err(cells.error_in_column(column, Fault::NotAFeature));
                }
                found.insert(column);
            }
        }
        Ok(found)
    }
}

fn last_column(cells: &Delimited, log: &mut Log) -> usize {
    let number = cells.width;
    if cells.names.is_none() && cells.padded_width() > number {
        log.warn(format!(
            "the last column is empty, so the target is column {number}; choose with --target"
        ));
    }
    number - 1
}

/// Every column but the target, row labels and spacers.
fn unchosen_features(cells: &Delimited, target: Option<usize>, log: &mut Log) -> Vec<usize> {
    let (labels, mut features) = (cells.row_labels(), Vec::new());
    for column in (0..cells.width).filter(|&column| Some(column) != target) {
        let number = column + 1;
        if cells.is_blank(column) {
            log.warn(format!("column {number} is empty, so it is left out"));
        } else if column < labels {
            log.warn(format!(
                "column {number} has no name, so it is left out as row labels; \
                 to use it, list it in --features"
            ));
        } else {
            features.push(column);
        }
    }
    features
}
