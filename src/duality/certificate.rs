//! The evidence that comes with every iterative fit.

use crate::{Error, Result};
use std::fmt;

/// Why the search ended.
///
/// In the book: [How near is near enough](../../../book/smo.html#how-near-is-near-enough).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It reached its tolerance.
    Converged,
    /// It used all the iterations that it was allowed.
    IterationLimit,
    /// Rounding error is larger than the tolerance, so more steps cannot help.
    Stalled,
    /// Its observer stopped it.
    Cancelled,
    /// There was no search: the caller gave the point.
    Assessed,
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Converged => "converged",
            Self::IterationLimit => "stopped at the iteration limit",
            Self::Stalled => "stalled by rounding error",
            Self::Cancelled => "cancelled",
            Self::Assessed => "assessed",
        })
    }
}

/// How near a solution is to optimal. The optimum lies between `dual` and `primal`, which are
/// moved apart by what rounding may have done to them.
///
/// In the book: [Weak duality](../../../book/duality.html#weak_duality).
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Certificate {
    /// Why the search ended.
    pub status: Status,
    /// The primal objective: an upper bound on the optimum.
    pub primal: f64,
    /// The dual objective: a lower bound.
    pub dual: f64,
    /// Their difference.
    pub gap: f64,
    /// The largest violation of the KKT conditions, in the units of the targets: by how much the
    /// lower bound that they put on the bias exceeds the upper one.
    pub violation: f64,
    /// The number of steps taken.
    pub iterations: usize,
}

impl Certificate {
    /// Whether the search reached its tolerance.
    pub fn converged(&self) -> bool {
        self.status == Status::Converged
    }

    pub(crate) fn require_converged(&self) -> Result<()> {
        if self.converged() {
            return Ok(());
        }
        let Self {
            iterations,
            gap,
            violation,
            ..
        } = *self;
        if self.status == Status::Stalled {
            return Err(Error::Stalled { iterations });
        }
        Err(Error::NotConverged {
            iterations,
            gap,
            violation,
        })
    }

    /// The same with the primal raised, and the dual lowered, by an allowance for `rounding`.
    pub(crate) fn widened(self, rounding: f64) -> Self {
        Self {
            primal: self.primal + rounding,
            dual: self.dual - rounding,
            gap: self.gap + 2.0 * rounding,
            ..self
        }
    }

    /// The certificate of the same solution when the objective is multiplied by `factor`.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self {
            primal: factor * self.primal,
            dual: factor * self.dual,
            gap: factor * self.gap,
            ..self
        }
    }
}
