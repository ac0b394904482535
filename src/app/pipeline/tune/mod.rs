//! Choosing settings by cross-validation.

mod calibration;
mod copies;
mod judge;
mod search;

use super::data::vectors::Vector;
use super::parameters::{Parameter, Values};
use super::report::words::exact;
use super::{Error, Event, Log, methods::Effort, train::Trainer};
use crate::learn::{self, Fold, Sample};
pub(crate) use judge::Verdict;
use search::Space;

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
    pub verdict: Verdict,
}

/// The group of each row, if the user named a column of them.
type Groups<'a> = Option<&'a [usize]>;

impl Trainer<'_> {
    /// Replaces each value that the user left out or listed by the best that a search finds.
    pub fn tune<X: ?Sized + Vector>(
        &mut self,
        sample: &Sample<X>,
        groups: Groups,
        count: usize,
        log: &mut Log,
    ) -> Result<Tuning, Error> {
        let (given, grids) = (&self.settings.given, &self.settings.grids);
        let is_searched = |it: &Parameter| match it {
            Parameter::Tol => false,
            Parameter::Gamma => !self.method.has_prior(),
            _ => true,
        };
        let is_chosen =
            |it: &Parameter| grids.contains_key(it) || is_searched(it) && !given.contains_key(it);
        let chosen: Vec<_> = self.values.keys().copied().filter(is_chosen).collect();
        let open: Vec<_> = chosen
            .iter()
            .copied()
            .filter(|it| !grids.contains_key(it))
            .collect();
        let copies = match groups {
            Some(_) => None,
            None => copies::as_groups(sample, count),
        };
        let groups = groups.or(copies.as_deref());
        let folds = self.folds(sample, groups, count)?;
        let rows_searched = if open.is_empty() {
            sample.len()
        } else {
            sample.len().min(SEARCH_ROWS)
        };
        let (tried, verdict) = if rows_searched < sample.len() {
            let rows = self.subsample(sample, SEARCH_ROWS);
            let (some, groups) = (
                sample.select(&rows)?,
                groups.map(|it| learn::select(it, &rows)),
            );
            let own_folds = self.folds(&some, groups.as_deref(), count.min(SEARCH_ROWS))?;
            let tried = self.search(&some, &own_folds, &chosen, log)?.0
                + self.refine(sample, &folds[..1], &open)?;
            (self.observe)(Event::Stage(
                "cross-validating the chosen settings on all rows",
            ));
            (
                tried,
                self.trial(&self.values, Effort::Full)
                    .judge(sample, &folds)?,
            )
        } else {
            self.search(sample, &folds, &chosen, log)?
        };
        Ok(Tuning {
            folds: count,
            chosen,
            tried,
            rows_searched,
            verdict,
        })
    }

    fn folds<X: ?Sized + Vector>(
        &self,
        sample: &Sample<X>,
        groups: Groups,
        count: usize,
    ) -> crate::Result<Vec<Fold>> {
        let (labels, seed) = (&sample.targets, self.settings.seed);
        match (self.method.classifies(), groups) {
            (true, None) => learn::stratified_folds(labels, count, seed),
            (true, Some(groups)) => learn::stratified_grouped_folds(labels, groups, count, seed),
            (false, None) => learn::folds(sample.len(), count, seed),
            (false, Some(groups)) => learn::grouped_folds(groups, count, seed),
        }
    }

    /// At `most` so many of the rows, at random, with the classes in proportion.
    fn subsample<X: ?Sized + Vector>(&self, sample: &Sample<X>, most: usize) -> Vec<usize> {
        if sample.len() <= most {
            return (0..sample.len()).collect();
        }
        let mut order = crate::random::shuffled(sample.len(), self.settings.seed);
        if self.method.classifies() {
            order.sort_by_key(|&row| sample.targets[row] as usize);
        }
        Vec::from_iter((0..most).map(|i| order[i * order.len() / most]))
    }

    /// Takes the best values found. Returns how many settings were tried, and how the best did.
    fn search<X: ?Sized + Vector>(
        &mut self,
        sample: &Sample<X>,
        folds: &[Fold],
        free: &[Parameter],
        log: &mut Log,
    ) -> Result<(usize, Verdict), Error> {
        let space = Space {
            start: &self.values,
            free,
            settings: self.settings,
        };
        let (total, is_users) = (space.total(), space.is_all_listed());
        let found = space.search(|values, number, best| {
            let most = if is_users { "" } else { "at most " };
            let best = best.map_or(String::new(), |best| format!("; best so far: {best}"));
            (self.observe)(Event::Stage(&format!(
                "cross-validating setting {number} of {most}{total}{best}"
            )));
            // The default, and whatever the user listed, must get its chance however slow it is.
            let effort = if number == 1 || is_users {
                Effort::Full
            } else {
                Effort::Trial
            };
            let verdict = self.trial(values, effort).judge(sample, folds);
            if let Err(error) = &verdict
                && is_users
                && total > 1
            {
                let options = free
                    .iter()
                    .map(|it| format!("{} {}", it.option(), exact(values[it])));
                log.warn(format!(
                    "{} was passed over: {error}",
                    Vec::from_iter(options).join(" ")
                ));
            }
            verdict.map(|verdict| (verdict.score, verdict))
        })?;
        self.values = found.values;
        Ok((found.tried, found.result))
    }

    /// More rows can support more detail than a sample can. So this tries a few steps that way, and
    /// returns their number.
    fn refine<X: ?Sized + Vector>(
        &mut self,
        sample: &Sample<X>,
        folds: &[Fold],
        free: &[Parameter],
    ) -> Result<usize, Error> {
        (self.observe)(Event::Stage("refining the settings on all rows"));
        // A fold that lacks a class has no AUC, and so cannot guide this.
        let mut best = match self.trial(&self.values, Effort::Full).judge(sample, folds) {
            Err(Error::Numerical(crate::Error::Undefined { .. })) => return Ok(0),
            verdict => verdict?.score,
        };
        let (mut tried, details) = (0, [Parameter::Gamma, Parameter::Lambda]);
        for parameter in details.iter().filter(|it| free.contains(it)) {
            let start = self.values[parameter];
            for value in (1..=3).map_while(|steps| parameter.stepped(start, steps)) {
                let mut values = self.values.clone();
                values.insert(*parameter, value);
                tried += 1;
                match self.trial(&values, Effort::Trial).judge(sample, folds) {
                    Ok(it) if it.score.beats(best) => (best, self.values) = (it.score, values),
                    _ => break,
                }
            }
        }
        Ok(tried)
    }

    fn trial(&self, values: &Values, effort: Effort) -> Self {
        Self {
            values: values.clone(),
            effort,
            observe: &|_| {},
            ..self.clone()
        }
    }
}
