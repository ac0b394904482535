//! Choosing settings by cross-validation.

mod search;

use super::parameters::{Parameter, Values};
use super::{Error, Event, Score, methods::Effort, train::Trainer};
use crate::learn::{self, Accuracy, CrossValidation, Fold, Rmse, Sample};
use search::{Found, search};

/// A search fits dozens of models for each fold, so it looks at no more rows than this.
const SEARCH_ROWS: usize = learn::SMALL;

/// What cross-validation found.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    pub folds: usize,
    pub chosen: Vec<Parameter>,
    pub tried: usize,
    pub rows_searched: usize,
    /// Of the chosen settings, over all rows.
    pub score: Score,
}

impl Trainer<'_> {
    /// Replaces each value that the user left out by the best that a search finds.
    pub fn tune(&mut self, sample: &Sample, count: usize) -> Result<Tuning, Error> {
        let is_free =
            |it: &Parameter| *it != Parameter::Tol && !self.settings.given.contains_key(it);
        let chosen: Vec<_> = self.values.keys().copied().filter(is_free).collect();
        let folds = self.folds(sample, count)?;
        let is_sampled = sample.len() > SEARCH_ROWS && !chosen.is_empty();
        let found = if is_sampled {
            let some = self.subsample(sample)?;
            let mut found =
                self.search(&some, &self.folds(&some, count.min(SEARCH_ROWS))?, &chosen)?;
            self.refine(sample, &folds[..1], &mut found, &chosen)?;
            (self.observe)(Event::Stage(
                "cross-validating the chosen settings on all rows",
            ));
            found.score = self.score(sample, &folds, &found.values, Effort::Full)?;
            found
        } else {
            self.search(sample, &folds, &chosen)?
        };
        self.values = found.values;
        Ok(Tuning {
            folds: count,
            chosen,
            tried: found.tried,
            rows_searched: if is_sampled {
                SEARCH_ROWS
            } else {
                sample.len()
            },
            score: found.score,
        })
    }

    fn folds(&self, sample: &Sample, count: usize) -> crate::Result<Vec<Fold>> {
        match self.method.classifies() {
            true => learn::stratified_folds(&sample.targets, count, self.settings.seed),
            false => learn::folds(sample.len(), count, self.settings.seed),
        }
    }

    /// [`SEARCH_ROWS`] of the rows, at random, with the classes in proportion.
    fn subsample(&self, sample: &Sample) -> crate::Result<Sample> {
        let mut order = crate::random::shuffled(sample.len(), self.settings.seed);
        if self.method.classifies() {
            order.sort_by_key(|&row| sample.targets[row] as usize);
        }
        let rows = (0..SEARCH_ROWS).map(|i| order[i * order.len() / SEARCH_ROWS]);
        sample.select(&rows.collect::<Vec<_>>())
    }

    fn search(&self, sample: &Sample, folds: &[Fold], free: &[Parameter]) -> Result<Found, Error> {
        search(
            &self.values,
            free,
            self.settings.kernel,
            |values, number| {
                (self.observe)(Event::Stage(&format!("cross-validating setting {number}")));
                // The first setting is the default, which must get its chance however slow it is.
                let effort = if number == 1 {
                    Effort::Full
                } else {
                    Effort::Trial
                };
                self.score(sample, folds, values, effort)
            },
        )
    }

    /// More rows can support more detail than a sample can. So this tries a few steps that way.
    fn refine(
        &self,
        sample: &Sample,
        folds: &[Fold],
        found: &mut Found,
        free: &[Parameter],
    ) -> Result<(), Error> {
        (self.observe)(Event::Stage("refining the settings on all rows"));
        let mut best = self.score(sample, folds, &found.values, Effort::Full)?;
        let details = [Parameter::Gamma, Parameter::Lambda];
        for parameter in details.iter().filter(|it| free.contains(it)) {
            let start = found.values[parameter];
            for value in (1..=3).map_while(|steps| parameter.stepped(start, steps)) {
                let mut values = found.values.clone();
                values.insert(*parameter, value);
                found.tried += 1;
                match self.score(sample, folds, &values, Effort::Trial) {
                    Ok(score) if score.beats(best) => (best, found.values) = (score, values),
                    _ => break,
                }
            }
        }
        Ok(())
    }

    fn score(
        &self,
        sample: &Sample,
        folds: &[Fold],
        values: &Values,
        effort: Effort,
    ) -> Result<Score, Error> {
        let trial = Trainer {
            values: values.clone(),
            effort,
            observe: &|_| {},
            ..self.clone()
        };
        let cv = CrossValidation::new(&sample.points, &sample.targets, folds)?;
        let score = match self.method.classifies() {
            true => cv
                .score(&trial, Accuracy)
                .map(|it| Score::Accuracy(it.score)),
            false => cv.score(&trial, Rmse).map(|it| Score::Rmse(it.score)),
        };
        score.map_err(|error| match error {
            crate::Error::NotConverged { .. } | crate::Error::Stalled { .. } => {
                Error::FoldNotConverged
            }
            error => error.into(),
        })
    }
}
