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
    pub(crate) ignore: Vec<String>,
    pub(crate) weights: Option<String>,
    pub(crate) groups: Option<String>,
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

    /// Adds columns to leave out, such as one that only names the rows.
    pub fn ignore(mut self, columns: &str) -> Self {
        self.ignore.push(columns.into());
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
        let find = |name: &Option<String>| name.as_deref().map(|it| cells.find(it)).transpose();
        let (weights, groups) = (find(&self.weights)?, find(&self.groups)?);
        let ignored = find_lists(cells, &self.ignore)?;
        let uses = [
            ("--weights", weights.as_slice()),
            ("--groups", groups.as_slice()),
            ("--ignore", &ignored),
        ];
        let other_use =
            |column: usize| uses.iter().find(|it| it.1.contains(&column)).map(|it| it.0);
        let free = (0..cells.width).filter(|&column| other_use(column).is_none());
        let target = match find(&self.target)? {
            None if needs_target => Some(last_column(cells, free.clone(), log)?),
            target => target,
        };
        if let Some((target, option)) = target
            .filter(|_| needs_target)
            .and_then(|it| Some((it, other_use(it)?)))
        {
            return Err(cells.error_in_column(target, Fault::TargetReused(option)));
        }
        let mut features = match self.features.is_empty() {
            true => unchosen_features(cells, free.filter(|&it| Some(it) != target), log),
            false => self.find_features(cells, target)?,
        };
        features.retain(|column| !ignored.contains(column));
        if features.is_empty() {
            return Err(Fault::NoFeatures.in_file(&cells.file));
        }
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
                    .then(|| Levels::listed(Vec::new())),
            })
        };
        let layout = Layout {
            width: cells.width - first,
            target: target.as_ref().map(describe).transpose()?,
            features: features.iter().map(describe).collect::<Result<_, _>>()?,
            missing: cells.missing.clone(),
        };
        Ok((
            layout,
            Places {
                target,
                features,
                weights,
                groups,
            },
        ))
    }

    fn find_features(&self, cells: &Delimited, target: Option<usize>) -> Result<Vec<usize>, Error> {
        let mut features = find_lists(cells, &self.features)?;
        let mut seen = HashSet::new();
        features.retain(|&column| seen.insert(column));
        if let Some(target) = target.filter(|target| seen.contains(target)) {
            return Err(cells.error_in_column(target, Fault::TargetReused("--features")));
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

fn find_lists(cells: &Delimited, lists: &[String]) -> Result<Vec<usize>, Error> {
    let found = lists.iter().map(|list| cells.find_all(list));
    Ok(found.collect::<Result<Vec<_>, _>>()?.concat())
}

/// The last of the columns that have no other use.
fn last_column(
    cells: &Delimited,
    free: impl Iterator<Item = usize>,
    log: &mut Log,
) -> Result<usize, Error> {
    let column = free
        .last()
        .ok_or_else(|| Fault::NoFeatures.in_file(&cells.file))?;
    if cells.names.is_none() && cells.padded_width() > cells.width {
        log.warn(format!(
            "the last column is empty, so the target is column {}; choose with --target",
            column + 1
        ));
    }
    Ok(column)
}

/// The `free` columns, but for row labels and spacers.
fn unchosen_features(
    cells: &Delimited,
    free: impl Iterator<Item = usize>,
    log: &mut Log,
) -> Vec<usize> {
    let (labels, mut features) = (cells.row_labels(), Vec::new());
    for column in free {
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
