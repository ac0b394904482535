//! Applying a model to the rows of a table.

use std::{borrow::Cow, fmt, time::Instant};

use serde_json::json;

use super::data::{selection::Selection, targets};
use super::{Error, Log, Model, Score, predictor::Predictor, report::words::count};
use crate::{Points, learn::Predict, table::Table};

/// What a model says about one row. It prints as the label, the number in full, or `NA`.
///
/// In the book: [Predicting](../../../book/your-data.html#predicting).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prediction<'a> {
    /// A label, spelled as it first was in the fitted file.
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
    pub(crate) points: Points,
    /// The model's own, unless a LIBSVM file has indices that were not fitted.
    pub(crate) predictor: Cow<'a, Predictor>,
    pub(crate) predicted: Vec<f64>,
    seconds: f64,
    warnings: Vec<String>,
}

/// The places, among the predicted rows, of those that have a target, and their targets.
type Truth = (Vec<usize>, Vec<f64>);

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

    fn predict_rows<'a>(&'a self, table: &'a Table, skip: bool) -> Result<Predictions<'a>, Error> {
        let mut log = Log::new(&|_| {});
        let mut selection = self.schema.locate(table, &mut log)?;
        selection.may_choose = false;
        if skip {
            self.schema.drop_unusable(&mut selection);
        }
        if selection.dropped() > 0 {
            let rows = count(selection.dropped(), "row");
            log.warn(format!(
                "no prediction for {rows} with a missing cell or a new category"
            ));
        }
        let points = self.schema.encode(&selection, self.kernel().0)?;
        let start = Instant::now();
        let predictor = match points.dimension() > self.schema.dim() {
            true => Cow::Owned(self.predictor.widened()?),
            false => Cow::Borrowed(&self.predictor),
        };
        let predicted = predictor.predict(&points)?;
        let (seconds, warnings) = (start.elapsed().as_secs_f64(), log.warnings);
        Ok(Predictions {
            model: self,
            selection,
            points,
            predictor,
            predicted,
            seconds,
            warnings,
        })
    }
}

impl<'a> Predictions<'a> {
    /// One prediction for each row of the table, in order.
    pub fn values(&self) -> Vec<Prediction<'a>> {
        let values = self.predicted.iter().map(|&it| self.model.prediction(it));
        self.aligned(values.collect(), Prediction::Skipped)
    }

    /// The values of f at each row. With more than two labels there is one for each pair, in the
    /// order (1, 2), (1, 3), …, (2, 3), …, and it is positive for the later of the two.
    pub fn decisions(&self) -> Result<Vec<Vec<Prediction<'a>>>, Error> {
        let numbers = |values: &[f64]| values.iter().copied().map(Prediction::Number).collect();
        let rows = self.predictor.map_values(&self.points, numbers)?;
        let count = self.predictor.functions.functions.len();
        Ok(self.aligned(rows, vec![Prediction::Skipped; count]))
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
        let score = |(places, truth): (Vec<_>, Vec<_>)| self.score_on(&places, &truth);
        self.truth()?.map(score).transpose()
    }

    pub(crate) fn score_on(&self, places: &[usize], truth: &[f64]) -> Result<Score, Error> {
        let predicted: Vec<_> = places.iter().map(|&place| self.predicted[place]).collect();
        Ok(Score::of(self.model.labels.is_some(), truth, &predicted)?)
    }

    pub(crate) fn truth(&self) -> Result<Option<Truth>, Error> {
        let Some(column) = self.selection.places.target else {
            return Ok(None);
        };
        let mut known = self.selection.clone();
        let rows = self.selection.rows.iter().enumerate();
        let places: Vec<_>;
        (places, known.rows) = rows
            .filter(|&(_, &row)| !known.table.cells.is_missing(row, column))
            .unzip();
        let truth = targets::read(&known, self.model.labels.as_ref())?;
        Ok((!places.is_empty()).then_some((places, truth)))
    }

    /// What may not have been meant, such as rows that were skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// One JSON object with the counts of rows, `predict_seconds`, and the [score](Self::score).
    pub fn to_json(&self) -> Result<String, Error> {
        let mut object = json!({
            "rows": self.selection.rows.len(),
            "dropped_rows": self.selection.dropped(),
            "predict_seconds": self.seconds,
        });
        if let Some((places, truth)) = self.truth()? {
            let score = self.score_on(&places, &truth)?;
            object[score.name()] = json!(score.value());
            object["scored_rows"] = json!(places.len());
            if let Some(labels) = self.model.labels() {
                let unknown = truth.iter().filter(|&&class| class == labels.len() as f64);
                object["unknown_labels"] = json!(unknown.count());
            }
        }
        Ok(object.to_string())
    }
}
