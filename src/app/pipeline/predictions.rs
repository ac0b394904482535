//! Applying a model to the rows of a table.

use std::{borrow::Cow, fmt, time::Instant};

use super::data::{selection::Selection, targets, vectors::Vectors};
use super::{Detail, Error, Log, Model, Report, Score, metrics::Outcomes, predictor::Predictor};
use super::{data::levels::Levels, report::words::count};
use crate::{learn::select, table::Table};

/// So many labels that were not fitted are reported by name, and any more together.
const MOST_UNKNOWN: usize = 10;

/// What a model says about one row. It prints as the label, the number in full, or `NA`.
///
/// In the book: [Predicting](../../../book/your-data.html#predicting).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prediction<'a> {
    /// A label, spelled as in the fitted file.
    Label(&'a str),
    /// A value of f.
    Number(f64),
    /// The row has a missing cell, or a category that was not fitted.
    Skipped,
}

impl fmt::Display for Prediction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(label) => f.write_str(label),
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Skipped => f.write_str("NA"),
        }
    }
}

/// A model's answers for the rows of a table.
///
/// In the book: [Predicting](../../../book/your-data.html#predicting).
#[derive(Clone, Debug)]
pub struct Predictions<'a> {
    pub(crate) model: &'a Model,
    pub(crate) selection: Selection<'a>,
    /// In the file's units.
    pub(crate) points: Vectors,
    /// The model's own, unless a LIBSVM file has indices that were not fitted.
    pub(crate) predictor: Cow<'a, Predictor>,
    pub(crate) predicted: Vec<f64>,
    /// The value of the first function at each point.
    pub(crate) decisions: Vec<f64>,
    /// Whether a row that cannot be predicted gets `NA`.
    pub(crate) skips: bool,
    pub(crate) seconds: f64,
    warnings: Vec<String>,
}

/// The predicted rows that have a target: their places among those predicted, and their report.
pub(crate) type Scored = (Vec<usize>, Report);

impl Model {
    /// Predicts every row. Columns are matched by name where there are names, the target may be
    /// absent, and a missing cell is an error.
    pub fn predict<'a>(&'a self, table: &'a Table) -> Result<Predictions<'a>, Error> {
        self.predict_rows(table, false)
    }

    /// Like [`predict`](Self::predict), but a row with a missing cell or a new category is
    /// [skipped](Prediction::Skipped).
    pub fn predict_complete<'a>(&'a self, table: &'a Table) -> Result<Predictions<'a>, Error> {
        self.predict_rows(table, true)
    }

    /// The model's own predictor, or a wider one if the points have indices that were not fitted.
    pub(crate) fn predictor_for(&self, points: &Vectors) -> Result<Cow<'_, Predictor>, Error> {
        Ok(match points.dimension() > self.schema.dim() {
            true => Cow::Owned(self.predictor.widened()?),
            false => Cow::Borrowed(&self.predictor),
        })
    }

    fn predict_rows<'a>(&'a self, table: &'a Table, skip: bool) -> Result<Predictions<'a>, Error> {
        let mut log = Log::new(&|_| {});
        let mut selection = self.schema.locate(table, &mut log)?;
        selection.may_choose = false;
        // A LIBSVM file has labels, whether or not they mean anything to the model.
        selection
            .places
            .target
            .take_if(|_| !self.method.has_target());
        if skip {
            self.schema.drop_unusable(&mut selection);
        }
        if selection.dropped() > 0 {
            let rows = count(selection.dropped(), "row");
            log.warn(format!(
                "no prediction for {rows} with a missing cell or a new category"
            ));
        }
        if let [(line, _), ..] = table.cells.empty_rows[..] {
            let rows = count(table.cells.empty_rows.len(), "empty row");
            let file = &table.cells.file;
            log.warn(format!(
                "{file}: no prediction for {rows}, from line {line}"
            ));
        }
        let points = self.schema.encode(&selection, self.kernel().0)?;
        let start = Instant::now();
        let predictor = self.predictor_for(&points)?;
        let (predicted, decisions) = predictor.answers(&points)?.into_iter().unzip();
        let (seconds, warnings) = (start.elapsed().as_secs_f64(), log.warnings);
        Ok(Predictions {
            model: self,
            selection,
            points,
            predictor,
            predicted,
            decisions,
            skips: skip,
            seconds,
            warnings,
        })
    }
}

impl<'a> Predictions<'a> {
    /// One prediction for each row of the table, in order. For `pca` it is the first coordinate, and
    /// [`decisions`](Self::decisions) has them all.
    pub fn values(&self) -> Vec<Prediction<'a>> {
        let values = self.predicted.iter().map(|&it| self.model.prediction(it));
        self.aligned(values.collect(), Prediction::Skipped)
    }

    /// The values of f at each row. With more than two labels there is one for each pair, in the
    /// order (1, 2), (1, 3), …, (2, 3), …, and it is positive for the later of the two.
    pub fn decisions(&self) -> Result<Vec<Vec<Prediction<'a>>>, Error> {
        self.details(Detail::Decision)
    }

    /// For `logistic`, the probability of each of the model's [labels](Model::labels) at each row.
    pub fn probabilities(&self) -> Result<Vec<Vec<Prediction<'a>>>, Error> {
        self.details(Detail::Probability)
    }

    /// For `gp`, the standard deviation of a new observation at each row.
    pub fn deviations(&self) -> Result<Vec<Prediction<'a>>, Error> {
        Ok(self.details(Detail::Deviation)?.concat())
    }

    pub(crate) fn details(&self, detail: Detail) -> Result<Vec<Vec<Prediction<'a>>>, Error> {
        let rows = self.model.details(detail, &self.predictor, &self.points)?;
        let numbers = |row: Vec<f64>| row.into_iter().map(Prediction::Number).collect();
        let skipped = vec![Prediction::Skipped; self.model.width(detail)];
        Ok(self.aligned(rows.into_iter().map(numbers).collect(), skipped))
    }

    /// Puts `filler` in the place of each row that was skipped.
    fn aligned<T: Clone>(&self, values: Vec<T>, filler: T) -> Vec<T> {
        let mut all = vec![filler; self.selection.table.rows()];
        for (&row, value) in self.selection.rows.iter().zip(values) {
            all[row] = value;
        }
        all
    }

    /// The accuracy or RMSE over the predicted rows that have a target, if there are any.
    pub fn score(&self) -> Result<Option<Score>, Error> {
        Ok(self.scored(None)?.map(|(_, report)| report.headline()[0]))
    }

    /// Every score of the predicted rows that have a target, beside the trivial model's.
    ///
    /// `weights` may name a column by which the rows count.
    pub fn report(&self, weights: Option<&str>) -> Result<Report, Error> {
        if !self.model.method.has_target() {
            let (option, method, remedy) = ("score", self.model.method, "use `mercer predict`");
            return Err(Error::NoTarget {
                option,
                method,
                remedy,
            });
        }
        let nothing = || Error::NothingToScore {
            file: self.selection.table.cells.file.clone(),
            target: self.model.schema.target_title(),
        };
        Ok(self.scored(weights)?.ok_or_else(nothing)?.1)
    }

    pub(crate) fn scored(&self, weights: Option<&str>) -> Result<Option<Scored>, Error> {
        let (mut known, cells) = (self.selection.clone(), &self.selection.table.cells);
        let Some(column) = known.places.target else {
            return Ok(None);
        };
        known.places.weights = weights.map(|name| cells.find(name)).transpose()?;
        let needed = Vec::from_iter(
            [column]
                .into_iter()
                .chain(known.places.weights.filter(|_| self.skips)),
        );
        let is_whole = |row: usize| needed.iter().all(|&it| !cells.is_missing(row, it));
        let rows = self.selection.rows.iter().enumerate();
        let places: Vec<_>;
        (places, known.rows) = rows.filter(|&(_, &row)| is_whole(row)).unzip();
        if places.is_empty() {
            return Ok(None);
        }
        let mut truth = targets::read(&self.model.schema, &known, self.model.labels.as_ref())?;
        let unknown = (self.model.labels.as_ref())
            .map(|it| number_unknown_labels(&known, it.len(), &mut truth));
        let chances = self.predictor.chances(&self.points)?;
        let outcomes = Outcomes {
            likelihoods: places
                .iter()
                .zip(&truth)
                .map(|(&place, &class)| chances[place].of(class))
                .collect(),
            truth,
            predicted: select(&self.predicted, &places),
            decisions: select(&self.decisions, &places),
            weights: known.weights()?.unwrap_or_else(|| vec![1.0; places.len()]),
        };
        let mut report = Report::new(self.model, outcomes, unknown.unwrap_or_default(), "")?;
        report.left_out = known.dropped();
        Ok(Some((places, report)))
    }

    /// What may not have been meant, such as rows that were skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Gives the labels that were not among the `fitted` ones classes of their own, and returns their names.
fn number_unknown_labels(selection: &Selection, fitted: usize, truth: &mut [f64]) -> Vec<String> {
    let (cells, column) = (&selection.table.cells, selection.target());
    let rows = truth
        .iter_mut()
        .zip(&selection.rows)
        .filter(|it| *it.0 == fitted as f64);
    let rows: Vec<_> = rows
        .map(|(class, &row)| (class, cells.cell(row, column)))
        .collect();
    let unknown = Levels::sorted(rows.iter().map(|it| it.1), cells.mark);
    for (class, label) in rows {
        *class += unknown.index(label).map_or(0, |it| it.min(MOST_UNKNOWN)) as f64;
    }
    let mut names = unknown.names;
    if names.len() > MOST_UNKNOWN + 1 {
        names.splice(MOST_UNKNOWN.., ["other labels".into()]);
    }
    names
}
