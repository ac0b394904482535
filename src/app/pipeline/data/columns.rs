//! Which columns of a table a model uses.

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
    /// The other side of a test of independence.
    pub(crate) against: Option<String>,
    pub(crate) drop_missing: bool,
}

impl Columns {
    /// The column to predict, by name or by number from 1. The default is the last.
    pub fn target(mut self, column: &str) -> Self {
        self.target = Some(column.into());
        self
    }

    /// Adds columns to predict from, as in `"mass,3,5-8"`. The default is all but the target and ids.
    pub fn features(mut self, columns: &str) -> Self {
        self.features.push(columns.into());
        self
    }

    /// Adds columns to leave out, such as a note.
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
}
