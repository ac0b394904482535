//! From a table and settings to a model.

use std::time::Instant;

use super::data::{doubts, levels::Levels, targets};
use super::report::{setup::Setup, words::short};
use super::{ClassWeight, Error, Event, Log, Method, Model, Settings, Summary};
use super::{methods::Effort, parameters::Values, train::Trainer};
use crate::{learn::Sample, linalg::Symmetric, memory, table::Table};

/// Past this many rows, a Cholesky factorisation takes minutes.
const SLOW: usize = 25_000;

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
        let (schema, selection) = self.columns.select(table, &mut log)?;
        let points = schema.encode(&selection, self.kernel)?;
        let labels = (method
            .classifies()
            .then(|| targets::labels(&selection, &mut log)))
        .transpose()?;
        let sample = Sample::new(&points, &targets::read(&selection, labels.as_ref())?)?;
        let mut trainer = Trainer {
            settings: self,
            method,
            numeric: schema.numeric_coordinates(),
            class_weights: self.listed_weights(labels.as_ref())?,
            values: Values::new(),
            effort: Effort::Full,
            observe,
        };
        self.check_size(method, &sample, &mut log)?;
        doubts::about_columns(&schema, &points, self.standardize, &mut log);

        let start = Instant::now();
        let numbers = labels.is_none().then_some(&sample.targets[..]);
        trainer.values =
            self.with_defaults(Some(method), &trainer.scale(&sample)?.1.points, numbers)?;
        let tuning = (self.cv.map(|folds| trainer.tune(&sample, folds))).transpose()?;
        observe(Event::Stage(&format!("fitting {} rows", points.len())));
        let (predictor, support_vectors) = trainer.train(&sample)?;
        let seconds = start.elapsed().as_secs_f64();

        if let (0, Some(warning)) = (support_vectors, method.description().if_constant) {
            log.warn(warning.into());
        }
        let functions = &predictor.functions;
        let summary = Summary {
            method,
            rows: selection.rows.len(),
            dropped: selection.dropped(),
            target: schema.target_title(),
            labels: labels.as_ref().map(|labels| labels.names.clone()),
            biases: functions.functions.iter().map(|it| it.bias).collect(),
            setup: Setup::new(self, &schema, trainer.values, log),
            tuning,
            certificate: functions.certificate,
            support_vectors,
            seconds,
        };
        if !summary.converged() {
            return Err(Error::NotConverged(Box::new(summary)));
        }
        let model = Model {
            method,
            settings: summary.setup.by_name(),
            schema,
            labels,
            predictor,
        };
        Ok((model, summary))
    }

    /// Refuses at once what could only fail later, perhaps after a long search.
    fn check_size(&self, method: Method, sample: &Sample, log: &mut Log) -> Result<(), Error> {
        let mut rows = sample.len();
        for (option, count) in [("--cv", self.cv), ("--landmarks", self.landmarks)] {
            if let Some(count) = count.filter(|&count| count > rows) {
                let range = format!("at most the number of rows, {rows}");
                return Err(Error::out_of_range(option, count, range));
            }
        }
        let Some(remedy) = (method.description().if_too_large)(self) else {
            return Ok(());
        };
        if method.classifies() {
            rows = sample.classes()?.largest_pair();
        }
        let (job, numbers) = (
            format!("exact {method} on {rows} rows"),
            Symmetric::storage(rows),
        );
        memory::ensure(numbers, || job.clone(), remedy)?;
        if rows > SLOW {
            let gigabytes = short(8e-9 * numbers, 2);
            log.warn(format!("{job} takes minutes and {gigabytes} GB; {remedy}"));
        }
        Ok(())
    }

    /// Each class that `--class-weight` lists, with its weight.
    fn listed_weights(&self, labels: Option<&Levels>) -> Result<Vec<(f64, f64)>, Error> {
        let (Some(labels), Some(ClassWeight::Listed(listed))) = (labels, &self.class_weight) else {
            return Ok(Vec::new());
        };
        let mut weights: Vec<(f64, f64)> = Vec::new();
        for &(ref label, weight) in listed {
            let class = labels.index(label).ok_or_else(|| Error::UnknownClass {
                label: label.clone(),
                known: labels.names.clone(),
            })? as f64;
            if !(weight.is_finite() && weight > 0.0) {
                let range = "finite and above zero for each class";
                return Err(Error::out_of_range("--class-weight", weight, range));
            }
            if weights.iter().any(|&(other, _)| other == class) {
                return Err(Error::RepeatedClass(label.clone()));
            }
            weights.push((class, weight));
        }
        Ok(weights)
    }
}
