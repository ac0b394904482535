//! Fitting a whole model to some rows: the scaling, and then one function or one for each pair.

use super::data::{schema::Schema, vectors::Vector};
use super::methods::{Effort, Fitted, Fitter, FunctionJob, Job};
use super::report::findings::Findings;
use super::{ClassWeight, Error, Event, KernelName, Method, Observer, Settings};
use super::{parameters::Values, predictor::Predictor};
use crate::learn::{Expansions, Fit, OneVsOne, Sample, Standardizer};
use crate::{Points, Result};

/// Settings that have been checked against one table.
#[derive(Clone)]
pub(crate) struct Trainer<'a> {
    pub settings: &'a Settings,
    pub method: Method,
    pub schema: &'a Schema,
    /// The classes that `--class-weight` lists, and their weights.
    pub class_weights: Vec<(f64, f64)>,
    pub values: Values,
    pub effort: Effort,
    pub observe: Observer<'a>,
}

impl Trainer<'_> {
    /// The scaling that these rows call for, if any, and the rows after it.
    pub fn scale<X: ?Sized + Vector>(
        &self,
        sample: &Sample<X>,
    ) -> Result<(Option<Standardizer>, Sample<X>)> {
        let mut scaled = sample.clone();
        let settings = self.settings;
        let points = X::wrap(&sample.points, self.schema.dim());
        let weights = sample.given_weights.as_deref();
        let mut scaling =
            (settings.standardize).then(|| self.schema.scaling(&points, weights, settings.kernel));
        if self.method.has_prior() && settings.kernel == KernelName::Linear && !settings.no_bias {
            scaling = Some(super::methods::centred(&points, scaling));
        }
        if let Some(scaling) = &scaling {
            scaled.points = X::unwrap(&points.scaled(scaling)?)?;
        }
        Ok((scaling, scaled))
    }

    /// The model, converged or not, the number of its support vectors, and what else was found.
    pub fn train<X: ?Sized + Vector>(
        &self,
        sample: &Sample<X>,
    ) -> Result<(Predictor, usize, Findings)> {
        let (scaling, sample) = self.scale(sample)?;
        let job = Job {
            settings: self.settings,
            values: &self.values,
            kernel: self.settings.kernel.build(&self.values)?,
            dimension: self.schema.dim(),
            effort: self.effort,
            observe: self.observe,
        };
        let Fitted {
            functions,
            prior,
            findings,
        } = match self.method.fitter() {
            Fitter::Whole(fit) => fit(&job, &sample)?,
            Fitter::Function(fit) if self.method.classifies() => {
                self.classify(FunctionJob(job, fit), &sample)?.into()
            }
            Fitter::Function(fit) => Expansions::from(sample.fit(&FunctionJob(job, fit))?).into(),
        };
        let classes = match self.method.classifies() {
            true => Some(sample.classes()?.labels),
            false => self.method.has_labels().then(|| vec![0.0, 1.0]),
        };
        let support_vectors = functions.support_vectors;
        let mut predictor = Predictor {
            scaling,
            classes,
            are_log_odds: self.method.gives_probabilities(),
            prior,
            ..Predictor::new(functions, self.schema.dim())?
        };
        // A deviation needs every fitted point.
        if self.settings.kernel == KernelName::Linear && prior.is_none() {
            predictor.collapse()?;
        }
        Ok((predictor, support_vectors, findings))
    }

    /// A chapter's advice for a fit that stopped short may name settings that this method lacks.
    pub fn explain(&self, error: crate::Error) -> Error {
        match error {
            crate::Error::NotConverged { .. } | crate::Error::Stalled { .. } => {
                Error::Unsolved(super::error::remedy(&self.values))
            }
            error => error.into(),
        }
    }

    fn classify<X: ?Sized + Vector>(
        &self,
        mut job: FunctionJob<X>,
        sample: &Sample<X>,
    ) -> Result<Expansions<X>> {
        let classes = sample.classes()?.labels;
        let pairs = classes.len() * (classes.len() - 1) / 2;
        let no_pairs =
            Expansions::new(job.0.kernel.clone(), sample.points.select(&[])?, Vec::new());
        if pairs > 1 {
            job.0.observe = &|_| {};
        }
        let is_balanced = self.settings.class_weight == Some(ClassWeight::Balanced);
        let mut voters = OneVsOne::new(job).balanced(is_balanced);
        for &(class, weight) in &self.class_weights {
            voters = voters.class_weight(class, weight);
        }
        let announce = |pair| {
            (self.observe)(Event::Progress(&format!("fitting pair {pair} of {pairs}")));
        };
        let functions = voters.fit_pairs(sample, &announce)?.shared;
        Ok(functions.unwrap_or(no_pairs))
    }

    /// The factor by which `--class-weight` multiplies the rows of each class.
    pub fn class_factors<X: ?Sized + Vector>(&self, sample: &Sample<X>) -> Vec<f64> {
        let last = sample.targets.iter().fold(0.0, |a, &b| b.max(a)) as usize;
        let mut totals = vec![0.0; last + 1];
        (0..sample.len())
            .for_each(|row| totals[sample.targets[row] as usize] += sample.weight(row));
        let mean = totals.iter().sum::<f64>() / totals.len() as f64;
        let factor = |(class, total): (usize, &f64)| match self.settings.class_weight {
            Some(ClassWeight::Balanced) => mean / total,
            _ => (self.class_weights.iter().find(|it| it.0 == class as f64)).map_or(1.0, |it| it.1),
        };
        totals.iter().enumerate().map(factor).collect()
    }

    fn train_to_convergence<X: ?Sized + Vector>(&self, sample: &Sample<X>) -> Result<Predictor> {
        let (predictor, ..) = self.train(sample)?;
        predictor
            .certificate
            .map_or(Ok(()), |it| it.require_converged())?;
        Ok(predictor)
    }
}

impl<X: ?Sized + Vector> Fit<X> for Trainer<'_> {
    type Model = Predictor;

    fn fit(&self, points: &Points<X>, targets: &[f64]) -> Result<Predictor> {
        self.train_to_convergence(&Sample::new(points, targets)?)
    }

    fn fit_weighted(
        &self,
        points: &Points<X>,
        targets: &[f64],
        weights: &[f64],
    ) -> Result<Predictor> {
        self.train_to_convergence(&Sample::new(points, targets)?.weighted(weights)?)
    }
}
