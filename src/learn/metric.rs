//! The scores by which cross-validation can judge a model.

use super::answers::{Labelled, Probabilities};
use super::{Confusion, Decide, Label, Predict, Residuals, Roc};
use crate::{Error, Input, Points, Result, check};

/// A way to judge a model `M` of points `X` and targets `T`: what to ask it, and how to score that.
///
/// In the book: [Scores](../../../book/scikit-learn.html#scores).
pub trait Metric<M, X: ?Sized + Input = [f64], T = f64>: Sync {
    /// What the model says of one row: a prediction, or a decision value.
    type Answer: Send;

    /// The model's answer at each point.
    fn ask(&self, model: &M, points: &Points<X>) -> Result<Vec<Self::Answer>>;

    /// The score of some answers. It is [`Error::Undefined`] if these rows have none.
    fn score(&self, truth: &[T], answers: &[Self::Answer], weights: &[f64]) -> Result<f64>;

    /// Whether a smaller score is the better one.
    fn is_loss(&self) -> bool {
        false
    }

    /// Whether the answers of different models can be scored together, as predictions can.
    /// If not, the score of a cross-validation is the mean over the folds that have one.
    fn can_pool(&self) -> bool {
        true
    }
}

/// Defines a metric of predictions, from the type that scores them.
macro_rules! of_predictions {
    ($(#[$doc:meta])* $name:ident<$($label:ident)?> for $target:ty, is_loss: $is_loss:literal,
     |$scores:ident: $scorer:ident| $score:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub struct $name;

        impl<M: Predict<X, $target>, X: ?Sized + Input, $($label: Label)?> Metric<M, X, $target> for $name {
            type Answer = $target;

            fn ask(&self, model: &M, points: &Points<X>) -> Result<Vec<$target>> {
                model.predict(points)
            }

            fn score(&self, truth: &[$target], answers: &[$target], weights: &[f64]) -> Result<f64> {
                let $scores = $scorer::weighted(truth, answers, weights)?;
                $score
            }

            fn is_loss(&self) -> bool {
                $is_loss
            }
        }
    };
}

of_predictions! {
    /// [`Confusion::accuracy`] as a [`Metric`].
    Accuracy<L> for L, is_loss: false, |confusion: Confusion| Ok(confusion.accuracy())
}

of_predictions! {
    /// [`Confusion::balanced_accuracy`] as a [`Metric`]. Use it when a class is rare.
    BalancedAccuracy<L> for L, is_loss: false, |it: Confusion| Ok(it.balanced_accuracy())
}

of_predictions! {
    /// [`Residuals::rmse`] as a [`Metric`].
    Rmse<> for f64, is_loss: true, |residuals: Residuals| Ok(residuals.rmse())
}

of_predictions! {
    /// [`Residuals::mae`] as a [`Metric`].
    Mae<> for f64, is_loss: true, |residuals: Residuals| Ok(residuals.mae())
}

of_predictions! {
    /// [`Residuals::r_squared`] as a [`Metric`].
    RSquared<> for f64, is_loss: false, |residuals: Residuals| residuals.r_squared().ok_or(CONSTANT)
}

pub const CONSTANT: Error = Error::Undefined {
    what: "R²",
    reason: "for a constant target",
};

/// [`Roc::auc`] as a [`Metric`]. Each fold is ranked by itself, since each model has its own scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Auc;

impl<M: Decide<X>, X: ?Sized + Input, L: Label> Metric<M, X, L> for Auc {
    type Answer = f64;

    fn ask(&self, model: &M, points: &Points<X>) -> Result<Vec<f64>> {
        Ok(model.decision(points)?.data.into())
    }

    fn score(&self, truth: &[L], decisions: &[f64], weights: &[f64]) -> Result<f64> {
        Ok(Roc::weighted(truth, decisions, weights)?.auc())
    }

    fn can_pool(&self) -> bool {
        false
    }
}

/// The mean of −ln p, where p is the probability that the model gave the true label, as a [`Metric`].
///
/// It judges the probabilities of [`OneVsOne`](super::OneVsOne) logistic regressions, and so can choose
/// their λ. Accuracy cannot tell a timid model from a well calibrated one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LogLoss;

impl<M, X: ?Sized + Input, L: Label> Metric<M, X, L> for LogLoss
where
    M: Probabilities<X> + Labelled<Label = L>,
{
    /// Each label with its probability.
    type Answer = Vec<(L, f64)>;

    fn ask(&self, model: &M, points: &Points<X>) -> Result<Vec<Self::Answer>> {
        let probabilities = model.probabilities(points)?;
        let labels = || model.labels().iter().cloned();
        Ok(probabilities
            .row_iter()
            .map(|row| labels().zip(row.iter().copied()).collect())
            .collect())
    }

    fn score(&self, truth: &[L], answers: &[Self::Answer], weights: &[f64]) -> Result<f64> {
        check::same_size("predictions", truth.len(), answers.len())?;
        let of_truth = |(label, answer): (&L, &Self::Answer)| {
            answer
                .iter()
                .find(|(other, _)| other == label)
                .map_or(0.0, |&(_, probability)| probability)
        };
        log_loss(
            &Vec::from_iter(truth.iter().zip(answers).map(of_truth)),
            weights,
        )
    }

    fn is_loss(&self) -> bool {
        true
    }
}

/// The weighted mean of −ln p. As in scikit-learn, no p counts as less than the rounding unit, so that
/// one impossible row leaves the mean finite.
pub fn log_loss(probabilities: &[f64], weights: &[f64]) -> Result<f64> {
    let total = check::weights(probabilities.len(), weights)?;
    let losses = probabilities
        .iter()
        .zip(weights)
        .map(|(p, weight)| -weight / total * p.max(f64::EPSILON).ln());
    Ok(losses.sum())
}
