//! From a table and settings to a model.

use std::time::Instant;

use super::{
    Error, Event, Log, Method, Model, Settings, Summary,
    machine::Effort,
    scaling::ranges,
    schema::Schema,
    setup::Setup,
    targets::{Targets, find_labels},
    train::Trainer,
    words::short,
};
use crate::{
    Points,
    table::{Table, quoted},
};

/// If one column's range is this many times another's, the second hardly counts in a distance.
const LOPSIDED: f64 = 20.0;

impl Settings {
    /// Fits `method` to the rows of `table`.
    ///
    /// With two classes, the later label in sorted order is the positive one. With more, a model is
    /// fitted to each pair, and they vote. A fit that does not converge is an error.
    pub fn fit(&self, method: Method, table: &Table) -> Result<(Model, Summary), Error> {
        self.fit_observed(method, table, &|_| {})
    }

    /// Like [`fit`](Self::fit), and tells `observe` of warnings and progress as they come.
    pub fn fit_observed(
        &self,
        method: Method,
        table: &Table,
        observe: &(dyn Fn(Event) + Sync),
    ) -> Result<(Model, Summary), Error> {
        self.check(Some(method))?;
        let mut log = Log::new(observe);
        let (mut schema, mut selection) = Schema::choose(&self.columns, table, true, &mut log)?;
        if self.columns.drop_missing {
            selection.drop_missing(true, &mut log)?;
        }
        schema.collect(&[&selection], &mut log)?;
        let points = schema.encode(&selection, self.kernel)?;
        let column = selection.places.target.expect("a target was asked for");
        let labels = method
            .classifies()
            .then(|| find_labels(&selection, column, &mut log))
            .transpose()?;
        let targets = Targets::read(&selection, column, labels.as_ref())?;
        let trainer = Trainer::new(self, method, &schema, labels.as_ref())?;
        trainer.check_size(&points, &targets, &mut log)?;
        self.check_columns(&schema, &points, &mut log);

        let start = Instant::now();
        let scaling = trainer.scaling(&points);
        let scaled = scaling
            .as_ref()
            .map_or(Ok(points.clone()), |scaling| scaling.apply(&points))?;
        let mut values = self.with_defaults(Some(method), &scaled, targets.numbers())?;
        let tune = |folds| trainer.tune(&mut values, &points, &targets, folds, observe);
        let tuning = self.cv.map(tune).transpose()?;
        observe(Event::Stage(&format!("fitting {} rows", points.len())));
        let (predictor, solution) =
            trainer.train(&values, &scaled, &targets, Effort::Full, observe)?;
        let seconds = start.elapsed().as_secs_f64();

        if method == Method::Svr
            && solution
                .as_ref()
                .is_some_and(|solution| solution.support_vectors == 0)
        {
            log.warn(
                "the tube holds every point, so the model is a constant; lower --epsilon".into(),
            );
        }
        let summary = Summary {
            method,
            rows: selection.rows.len(),
            dropped: selection.dropped(),
            target: schema.target_title(),
            labels: labels.as_ref().map(|labels| labels.names.clone()),
            biases: predictor
                .functions
                .iter()
                .map(|function| function.bias)
                .collect(),
            setup: Setup {
                settings: self.clone(),
                features: schema.features(),
                values,
                warnings: log.warnings,
            },
            tuning,
            solution,
            seconds,
        };
        if !summary.converged() {
            return Err(Error::NotConverged(Box::new(summary)));
        }
        let settings = summary.setup.by_name();
        Ok((
            Model {
                method,
                settings,
                schema,
                labels,
                scaling,
                predictor,
            },
            summary,
        ))
    }

    /// Warns of columns that would spoil a distance.
    pub(super) fn check_columns(&self, schema: &Schema, points: &Points, log: &mut Log) {
        let numeric = schema.numeric();
        if numeric.len() < 2 {
            return;
        }
        for (j, title) in &numeric {
            if points.len() >= 20
                && points
                    .iter()
                    .zip(points.iter().skip(1))
                    .all(|(a, b)| b[*j] == a[*j] + 1.0)
            {
                let title = quoted(title);
                log.warn(format!("{title} goes up by one from row to row; if it only numbers them, leave it out with --features"));
            }
        }
        if self.standardize {
            return;
        }
        let ranges = ranges(points);
        let spans = numeric
            .iter()
            .map(|(j, title)| (ranges[*j].1 - ranges[*j].0, title));
        let mut spans: Vec<_> = spans.filter(|&(span, _)| span > 0.0).collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let [(least, narrow), .., (most, wide)] = spans[..]
            && most > LOPSIDED * least
        {
            log.warn(format!(
                "column scales differ greatly: {} spans {} and {} only {}; --standardize gives them equal weight",
                quoted(wide), short(most, 3), quoted(narrow), short(least, 3),
            ));
        }
    }
}
