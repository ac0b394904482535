//! Scoring one choice of settings on the rows that each fold holds out.

use crate::learn::{CrossValidation, Fold, Metric, Sample, select};
use crate::pipeline::data::vectors::{Vector, Vectors};
use crate::pipeline::metrics::Outcomes;
use crate::pipeline::{
    ClassWeight, Error, MetricName, Parameter, Score,
    predictor::{Chances, Predictor},
    train::Trainer,
};
use crate::{Points, Result};

/// How some settings did.
#[derive(Clone, Debug)]
pub(crate) struct Verdict {
    pub score: Score,
    pub baseline: Score,
    pub by_fold: Vec<Option<f64>>,
    /// The rows, fold after fold, and what was predicted for them.
    pub points: Vectors,
    pub outcomes: Outcomes,
}

impl Verdict {
    /// The standard deviation of the folds' scores, if two have one.
    pub fn spread(&self) -> Option<f64> {
        let scores = self.by_fold.iter().flatten().map(|&score| (score, 1.0));
        let count = scores.clone().count() as f64;
        let deviation = || crate::learn::Moments::of(scores).deviation;
        (count > 1.0).then(|| deviation() * (count / (count - 1.0)).sqrt())
    }
}

/// A named metric, with the class weights that it applies, if any.
struct Judge(MetricName, Option<Vec<f64>>);

/// What a model says of one row.
struct Answer {
    predicted: f64,
    decision: f64,
    chances: Chances,
}

impl Judge {
    fn outcomes(&self, truth: &[f64], answers: &[Answer], weights: &[f64]) -> Outcomes {
        let factor = |class: f64| self.1.as_ref().map_or(1.0, |it| it[class as usize]);
        Outcomes {
            truth: truth.to_vec(),
            predicted: answers.iter().map(|it| it.predicted).collect(),
            decisions: answers.iter().map(|it| it.decision).collect(),
            likelihoods: answers
                .iter()
                .zip(truth)
                .map(|(it, &class)| it.chances.of(class))
                .collect(),
            weights: truth
                .iter()
                .zip(weights)
                .map(|(&y, weight)| weight * factor(y))
                .collect(),
        }
    }
}

impl<X: ?Sized + Vector> Metric<Predictor, X> for &Judge {
    type Answer = Answer;

    fn ask(&self, model: &Predictor, points: &Points<X>) -> Result<Vec<Answer>> {
        let points = X::wrap(points, model.centres.dimension());
        let both = model
            .answers(&points)?
            .into_iter()
            .zip(model.chances(&points)?);
        Ok(both
            .map(|((predicted, decision), chances)| Answer {
                predicted,
                decision,
                chances,
            })
            .collect())
    }

    fn score(&self, truth: &[f64], answers: &[Answer], weights: &[f64]) -> Result<f64> {
        Ok((self.0.description().score)(&self.outcomes(truth, answers, weights))?.value())
    }

    fn can_pool(&self) -> bool {
        self.0 != MetricName::Auc
    }
}

impl Trainer<'_> {
    /// Unless the user names a score, the search counts errors as the fit does.
    fn metric(&self) -> MetricName {
        self.settings
            .metric
            .unwrap_or(match self.settings.class_weight {
                _ if !self.method.classifies() => MetricName::Rmse,
                _ if self.method.gives_probabilities() => MetricName::LogLoss,
                None => MetricName::Accuracy,
                Some(ClassWeight::Balanced) => MetricName::BalancedAccuracy,
                Some(ClassWeight::Listed(_)) => MetricName::WeightedAccuracy,
            })
    }

    pub(super) fn judge<X: ?Sized + Vector>(
        &self,
        sample: &Sample<X>,
        folds: &[Fold],
    ) -> Result<Verdict, Error> {
        let metric = self.metric();
        let is_weighted = matches!(metric, MetricName::WeightedAccuracy | MetricName::LogLoss);
        let judge = Judge(metric, is_weighted.then(|| self.class_factors(sample)));
        let mut cv = CrossValidation::new(&sample.points, &sample.targets, folds)?;
        if let Some(weights) = &sample.given_weights {
            cv = cv.weights(weights)?;
        }
        let held_out = cv.score(self, &judge).map_err(|error| match error {
            crate::Error::NotConverged { .. } | crate::Error::Stalled { .. }
                if self.values.contains_key(&Parameter::C) =>
            {
                Error::FoldNotConverged
            }
            error => self.explain(error),
        })?;
        let rows = &held_out.rows;
        let (truth, weights) = (
            select(&sample.targets, rows),
            select(&sample.weights(), rows),
        );
        let outcomes = judge.outcomes(&truth, &held_out.answers, &weights);
        let [pooled, baseline] = metric.with_baseline(&outcomes)?;
        Ok(Verdict {
            score: pooled.with_value(held_out.score),
            baseline,
            by_fold: held_out.by_fold,
            points: X::wrap(&sample.points.select(rows)?, self.schema.dim()),
            outcomes: Outcomes {
                weights,
                ..outcomes
            },
        })
    }
}
