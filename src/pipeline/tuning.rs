//! Choosing settings by cross-validation.

use super::{
    Error, Event, Observer, Score, jobs,
    machine::Effort,
    parameters::{Parameter, Values},
    search::{Found, search},
    targets::Targets,
    train::Trainer,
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
        let is_sampled = points.len() > SEARCH_ROWS && !chosen.is_empty();
        let mut found = match is_sampled {
            true => all.sample()?.search(values, &chosen, observe)?,
            false => all.search(values, &chosen, observe)?,
        };
        if is_sampled {
            all.refine(&mut found, &chosen, observe)?;
            found.score = all.score(&all.folds, &found.values, Effort::Full, observe)?;
        }
        *values = found.values;
        Ok(Tuning {
            folds,
            chosen,
            tried: found.tried,
            rows_searched: if is_sampled {
                SEARCH_ROWS
            } else {
                points.len()
            },
            score: found.score,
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
        let mut order = crate::random::shuffled(self.points.len(), self.trainer.settings.seed);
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

    fn search(
        &self,
        start: &Values,
        free: &[Parameter],
        observe: Observer,
    ) -> Result<Found, Error> {
        search(
            start,
            free,
            self.trainer.settings.kernel,
            |values, number| {
                observe(Event::Progress(&format!(
                    "cross-validating setting {number}"
                )));
                // The first setting is the default, which must get its chance however slow it is.
                let effort = if number == 1 {
                    Effort::Full
                } else {
                    Effort::Trial
                };
                let quiet: Observer = &|_| {};
                self.score(
                    &self.folds,
                    values,
                    effort,
                    if free.is_empty() { observe } else { quiet },
                )
            },
        )
    }

    /// More rows can support more detail than a sample can. So this tries a few steps that way,
    /// on one fold of all the rows.
    fn refine(
        &self,
        found: &mut Found,
        free: &[Parameter],
        observe: Observer,
    ) -> Result<(), Error> {
        let score = |values: &Values, effort| self.score(&self.folds[..1], values, effort, &|_| {});
        observe(Event::Stage("refining the settings on all rows"));
        let mut best = score(&found.values, Effort::Full)?;
        for parameter in [Parameter::Gamma, Parameter::Lambda]
            .iter()
            .filter(|it| free.contains(it))
        {
            let start = found.values[parameter];
            for value in (1..=3).map_while(|steps| parameter.stepped(start, steps)) {
                let mut values = found.values.clone();
                values.insert(*parameter, value);
                found.tried += 1;
                match score(&values, Effort::Trial) {
                    Ok(score) if score.beats(best) => (best, found.values) = (score, values),
                    _ => break,
                }
            }
        }
        Ok(())
    }

    fn score(
        &self,
        folds: &[Fold],
        values: &Values,
        effort: Effort,
        observe: Observer,
    ) -> Result<Score, Error> {
        let errors_in = |(number, fold): (usize, &Fold)| {
            let stage = format!("cross-validating fold {} of {}", number + 1, folds.len());
            observe(Event::Stage(&stage));
            self.errors_in(fold, values, effort)
        };
        let numbered = folds.iter().enumerate().collect();
        let errors = jobs::map(self.points.len(), numbered, errors_in, |_| false)?;
        Ok(self.targets.score(&errors.concat()))
    }

    /// The errors on a fold's held-out rows, of the scaling and the model fitted to its others.
    fn errors_in(&self, fold: &Fold, values: &Values, effort: Effort) -> Result<Vec<f64>, Error> {
        let mut train = self.points.select(&fold.train)?;
        let mut test = self.points.select(&fold.test)?;
        if let Some(scaling) = self.trainer.scaling(&train) {
            (train, test) = (scaling.apply(&train)?, scaling.apply(&test)?);
        }
        let (trainer, targets) = (self.trainer, self.targets.select(&fold.train));
        let (predictor, solution) = trainer.train(values, &train, &targets, effort, &|_| {})?;
        if solution.is_some_and(|solution| !solution.certificate.converged()) {
            return Err(Error::FoldNotConverged);
        }
        let predicted = predictor.predict(&test, trainer.classes)?;
        Ok(self.targets.select(&fold.test).errors(&predicted))
    }
}
