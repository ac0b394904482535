//! Choosing settings by cross-validation.

use super::{
    Error, Event, Observer, Score, jobs,
    parameters::{Parameter, Values},
    search::search,
    targets::Targets,
    train::{Effort, Trainer},
};
use crate::{
    Points,
    validation::{self, Fold},
};

/// A search fits dozens of models for each fold, so it looks at no more rows than this.
const SEARCH_ROWS: usize = jobs::SMALL;

/// What cross-validation found.
#[derive(Clone, Debug)]
pub(super) struct Tuning {
    pub folds: usize,
    pub chosen: Vec<Parameter>,
    pub tried: usize,
    pub rows_searched: usize,
    /// Of the chosen settings, over all rows.
    pub score: Score,
}

/// Rows, not yet scaled, and their division into folds.
struct Split<'a> {
    trainer: &'a Trainer<'a>,
    points: Points,
    targets: Targets,
    folds: Vec<Fold>,
}

impl Trainer<'_> {
    /// Replaces each of `values` that the user left out by the best that a search finds.
    pub fn tune(
        &self,
        values: &mut Values,
        points: &Points,
        targets: &Targets,
        folds: usize,
        observe: Observer,
    ) -> Result<Tuning, Error> {
        let is_free = |parameter: &Parameter| {
            *parameter != Parameter::Tol && !self.settings.given.contains_key(parameter)
        };
        let chosen: Vec<_> = values.keys().copied().filter(is_free).collect();
        let all = Split::new(self, points.clone(), targets.clone(), folds)?;
        let (mut tried, mut rows_searched, mut score) = (1, points.len(), None);
        if !chosen.is_empty() {
            let sample = (points.len() > SEARCH_ROWS)
                .then(|| all.sample())
                .transpose()?;
            let searched = sample.as_ref().unwrap_or(&all);
            let found = search(values, &chosen, self.settings.kernel, |values, number| {
                observe(Event::Progress(&format!(
                    "cross-validating setting {number}"
                )));
                // The first setting is the default, which must get its chance however slow it is.
                searched.score(
                    values,
                    if number == 1 {
                        Effort::Full
                    } else {
                        Effort::Trial
                    },
                    &|_| {},
                )
            })?;
            (*values, tried, rows_searched) = (found.values, found.tried, searched.points.len());
            score = sample.is_none().then_some(found.score);
        }
        let score = score.map_or_else(|| all.score(values, Effort::Full, observe), Ok)?;
        Ok(Tuning {
            folds,
            chosen,
            tried,
            rows_searched,
            score,
        })
    }
}

impl<'a> Split<'a> {
    fn new(
        trainer: &'a Trainer,
        points: Points,
        targets: Targets,
        count: usize,
    ) -> Result<Self, Error> {
        let seed = trainer.settings.seed;
        let folds = match &targets {
            Targets::Numbers(numbers) => validation::folds(numbers.len(), count, seed)?,
            Targets::Classes(classes) => {
                let labels: Vec<_> = classes.iter().map(|&class| class as f64).collect();
                validation::stratified_folds(&labels, count, seed)?
            }
        };
        Ok(Self {
            trainer,
            points,
            targets,
            folds,
        })
    }

    /// [`SEARCH_ROWS`] of the rows, at random, with the classes in proportion.
    fn sample(&self) -> Result<Self, Error> {
        let mut order = validation::shuffled(self.points.len(), self.trainer.settings.seed);
        if let Targets::Classes(classes) = &self.targets {
            order.sort_by_key(|&row| classes[row]);
        }
        let rows: Vec<_> = (0..SEARCH_ROWS)
            .map(|i| order[i * order.len() / SEARCH_ROWS])
            .collect();
        let folds = self.folds.len().min(SEARCH_ROWS);
        Self::new(
            self.trainer,
            self.points.select(&rows)?,
            self.targets.select(&rows),
            folds,
        )
    }

    /// Each row is predicted by the model, and the scaling, fitted to the other folds.
    fn score(&self, values: &Values, effort: Effort, observe: Observer) -> Result<Score, Error> {
        let errors_in = |(number, fold): (usize, &Fold)| {
            observe(Event::Stage(&format!(
                "cross-validating fold {} of {}",
                number + 1,
                self.folds.len()
            )));
            let (mut train, mut test) = (
                self.points.select(&fold.train)?,
                self.points.select(&fold.test)?,
            );
            if let Some(scaling) = self.trainer.scaling(&train) {
                (train, test) = (scaling.apply(&train)?, scaling.apply(&test)?);
            }
            let (predictor, solution) = self.trainer.train(
                values,
                &train,
                &self.targets.select(&fold.train),
                effort,
                &|_| {},
            )?;
            if solution.is_some_and(|solution| !solution.certificate.converged()) {
                return Err(Error::FoldNotConverged);
            }
            let predicted = predictor.predict(&test, self.trainer.classes)?;
            Ok(self.targets.select(&fold.test).errors(&predicted))
        };
        let errors = jobs::map(
            self.points.len(),
            self.folds.iter().enumerate().collect(),
            errors_in,
        )?;
        Ok(self.targets.score(&errors.concat()))
    }
}
