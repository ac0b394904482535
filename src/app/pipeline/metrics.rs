//! The scores that can be named in an option, and the trivial model that they are compared with.

use std::fmt;

use super::{Method, report::words::short};
use crate::learn::{Confusion, Moments, Residuals, Roc, log_loss};
use crate::{Error, Result};

described! {
    /// A score by which a search can choose.
    ///
    /// In the book: [Scoring](../../../book/your-data.html#scoring).
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum MetricName: MetricDescription {
        /// The share of rows that are predicted rightly.
        Accuracy => ACCURACY,
        /// The mean of the classes' recalls.
        BalancedAccuracy => BALANCED_ACCURACY,
        /// The accuracy, with each row counted by the weight of its class.
        WeightedAccuracy => WEIGHTED_ACCURACY,
        /// The area under the ROC curve.
        Auc => AUC,
        /// The mean of −ln p, where p is the probability given to the true label.
        LogLoss => LOG_LOSS,
        /// The root of the mean squared error.
        Rmse => RMSE,
        /// The mean absolute error.
        Mae => MAE,
        /// The share of the target's variance that is explained.
        RSquared => R_SQUARED,
    }
}

pub(crate) struct MetricDescription {
    name: &'static str,
    about: &'static str,
    pub classifies: bool,
    pub is_loss: bool,
    pub score: fn(&Outcomes) -> Result<Score>,
}

const ACCURACY: MetricDescription = MetricDescription {
    name: "accuracy",
    about: "the share of rows that are predicted rightly",
    classifies: true,
    is_loss: false,
    score: |rows| Ok(Score::Accuracy(rows.confusion()?.accuracy())),
};

const BALANCED_ACCURACY: MetricDescription = MetricDescription {
    name: "balanced-accuracy",
    about: "the mean of the classes' recalls, for rare classes",
    score: |rows| {
        Ok(Score::BalancedAccuracy(
            rows.confusion()?.balanced_accuracy(),
        ))
    },
    ..ACCURACY
};

/// The search multiplies the rows' weights by those of their classes.
const WEIGHTED_ACCURACY: MetricDescription = MetricDescription {
    name: "weighted-accuracy",
    about: "accuracy, with each row counted by its class weight",
    score: |rows| Ok(Score::WeightedAccuracy(rows.confusion()?.accuracy())),
    ..ACCURACY
};

const AUC: MetricDescription = MetricDescription {
    name: "auc",
    about: "the area under the ROC curve, for two classes",
    score: |rows| Ok(Score::Auc(rows.roc()?.auc())),
    ..ACCURACY
};

const LOG_LOSS: MetricDescription = MetricDescription {
    name: "log-loss",
    about: "the mean of −ln p at the true label, for logistic",
    classifies: true,
    is_loss: true,
    score: |rows| log_loss(&rows.likelihoods, &rows.weights).map(Score::LogLoss),
};

const RMSE: MetricDescription = MetricDescription {
    name: "rmse",
    about: "the root of the mean squared error",
    classifies: false,
    is_loss: true,
    score: |rows| Ok(Score::Rmse(rows.residuals()?.rmse())),
};

const MAE: MetricDescription = MetricDescription {
    name: "mae",
    about: "the mean absolute error",
    score: |rows| Ok(Score::Mae(rows.residuals()?.mae())),
    ..RMSE
};

const R_SQUARED: MetricDescription = MetricDescription {
    name: "r2",
    about: "the share of the target's variance that is explained",
    classifies: false,
    is_loss: false,
    score: |rows| {
        rows.residuals()?
            .r_squared()
            .map(Score::RSquared)
            .ok_or(crate::learn::CONSTANT)
    },
};

impl MetricName {
    pub(crate) fn suits(self, method: Method) -> bool {
        self.description().classifies == method.classifies()
            && (self != Self::LogLoss || method.gives_probabilities())
    }

    /// Its field in JSON.
    pub(crate) fn key(self) -> String {
        self.name().replace('-', "_")
    }

    /// The score of these rows, and that of the trivial model.
    pub(crate) fn with_baseline(self, rows: &Outcomes) -> Result<[Score; 2]> {
        let MetricDescription {
            score, classifies, ..
        } = self.description();
        Ok(match score(rows)? {
            // The mean's R² is 0 by definition, where computing it would leave a rounding error.
            own @ Score::RSquared(_) => [own, Score::RSquared(0.0)],
            own => [own, score(&rows.trivial(*classifies))?],
        })
    }
}

/// How close predictions come to the truth. Each variant is the value of a [`MetricName`].
///
/// In the book: [Scoring](../../../book/your-data.html#scoring).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`MetricName` documents each")]
pub enum Score {
    Accuracy(f64),
    Rmse(f64),
    BalancedAccuracy(f64),
    WeightedAccuracy(f64),
    Auc(f64),
    LogLoss(f64),
    Mae(f64),
    RSquared(f64),
}

impl Score {
    /// The number.
    pub fn value(mut self) -> f64 {
        *self.parts().1
    }

    /// What it measures.
    pub fn metric(mut self) -> MetricName {
        self.parts().0
    }

    pub(crate) fn with_value(mut self, value: f64) -> Self {
        *self.parts().1 = value;
        self
    }

    fn parts(&mut self) -> (MetricName, &mut f64) {
        match self {
            Self::Accuracy(value) => (MetricName::Accuracy, value),
            Self::BalancedAccuracy(value) => (MetricName::BalancedAccuracy, value),
            Self::WeightedAccuracy(value) => (MetricName::WeightedAccuracy, value),
            Self::Auc(value) => (MetricName::Auc, value),
            Self::LogLoss(value) => (MetricName::LogLoss, value),
            Self::Rmse(value) => (MetricName::Rmse, value),
            Self::Mae(value) => (MetricName::Mae, value),
            Self::RSquared(value) => (MetricName::RSquared, value),
        }
    }

    pub(crate) fn beats(self, other: Self) -> bool {
        match self.metric().description().is_loss {
            true => self.value() < other.value(),
            false => self.value() > other.value(),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.metric().name().replace('-', " ");
        write!(f, "{name} {}", short(self.value(), 4))
    }
}

/// What was true of some rows, and what a model said. A class is its place among the labels.
#[derive(Clone, Debug)]
pub(crate) struct Outcomes {
    pub truth: Vec<f64>,
    pub predicted: Vec<f64>,
    /// The value of the model's first function. With two classes it is positive for class 1.
    pub decisions: Vec<f64>,
    /// The probability that the model gave the truth, if it gives any.
    pub likelihoods: Vec<f64>,
    pub weights: Vec<f64>,
}

impl Outcomes {
    fn confusion(&self) -> Result<Confusion<f64>> {
        Confusion::weighted(&self.truth, &self.predicted, &self.weights)
    }

    fn residuals(&self) -> Result<Residuals> {
        Residuals::weighted(&self.truth, &self.predicted, &self.weights)
    }

    pub fn roc(&self) -> Result<Roc> {
        if self.truth.iter().any(|&class| class > 1.0) {
            let (what, reason) = ("the ROC curve", "for a label that was not fitted");
            return Err(Error::Undefined { what, reason });
        }
        Roc::weighted(&self.truth, &self.decisions, &self.weights)
    }

    /// The outcomes of always predicting the commonest class of these rows, or their mean. Its
    /// probabilities are the classes' shares.
    pub fn trivial(&self, classifies: bool) -> Self {
        let rows = self.truth.iter().copied().zip(self.weights.iter().copied());
        let mut likelihoods = Vec::new();
        let constant = if classifies {
            let mut totals = vec![0.0; self.truth.iter().fold(0.0, |a, &b| b.max(a)) as usize + 1];
            rows.for_each(|(class, weight)| totals[class as usize] += weight);
            let all: f64 = totals.iter().sum();
            likelihoods.extend(self.truth.iter().map(|&class| totals[class as usize] / all));
            nalgebra::DVector::from_vec(totals).argmax().0 as f64
        } else {
            Moments::of(rows.filter(|&(_, weight)| weight > 0.0)).mean
        };
        Self {
            predicted: vec![constant; self.truth.len()],
            decisions: vec![0.0; self.truth.len()],
            likelihoods,
            ..self.clone()
        }
    }

    /// Exchanges the two classes.
    pub fn turn_round(&mut self) {
        (self.truth.iter_mut().chain(&mut self.predicted)).for_each(|class| *class = 1.0 - *class);
        self.decisions.iter_mut().for_each(|f| *f = -*f);
    }
}
