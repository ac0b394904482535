//! One number for how good predictions are.

use std::fmt;

use super::words::short;
use crate::learn::{Confusion, Residuals};

/// How close predictions come to the truth.
///
/// In the book: [Predicting](../../../book/your-data.html#predicting).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Score {
    /// The fraction of labels that are right.
    Accuracy(f64),
    /// The root of the mean squared error.
    Rmse(f64),
}

impl Score {
    pub(crate) fn of(classifies: bool, truth: &[f64], predicted: &[f64]) -> crate::Result<Self> {
        Ok(match classifies {
            true => Self::Accuracy(Confusion::new(truth, predicted)?.accuracy()),
            false => Self::Rmse(Residuals::new(truth, predicted)?.rmse()),
        })
    }

    /// The accuracy or the RMSE.
    pub fn value(self) -> f64 {
        let (Self::Accuracy(value) | Self::Rmse(value)) = self;
        value
    }

    pub(crate) fn beats(self, other: Self) -> bool {
        match self {
            Self::Accuracy(accuracy) => accuracy > other.value(),
            Self::Rmse(rmse) => rmse < other.value(),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Accuracy(_) => "accuracy",
            Self::Rmse(_) => "rmse",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name(), short(self.value(), 4))
    }
}
