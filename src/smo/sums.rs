//! The sums that a search keeps, and how the two machines with a ν stop and end.

use crate::duality::{Evaluation, Programme, Status};
use crate::{Input, Result, check};

/// What the coefficients of a programme with a bias add up to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Sums {
    /// Σa = 0, as in the SVM and SVR.
    Zero,
    /// Σa = `total`, as in the one-class machine. Its values differ by about the `unit`.
    Total { total: f64, unit: f64 },
    /// Σa = ±`total` in each class, as in the ν-SVM. The targets ±1 are multiplied by whatever margin ρ
    /// allows that, and the solution comes divided by ρ, bounds and all.
    ByClass { total: f64 },
}

/// The one-class machine's values shrink with ν, and with its kernel. So the tolerance is a share of
/// their `unit` or their `level`, if either is below 1, but stays clear of their `rounding`.
pub fn one_class_tolerance(tolerance: f64, unit: f64, level: f64, rounding: f64) -> f64 {
    (tolerance * unit.min(level).min(1.0)).max(16.0 * rounding)
}

fn has_ended(status: Status) -> bool {
    matches!(status, Status::Converged | Status::Stalled)
}

/// Refuses a one-class machine that ended at f = 0.
pub fn check_level(level: f64, is_clear: bool, status: Status) -> Result<()> {
    let expected =
        "clear of 0 (if the features surround the origin, choose a kernel such as the Gaussian)";
    check::parameter(
        "the level ρ",
        level,
        is_clear || !has_ended(status),
        expected,
    )
    .map(drop)
}

/// The margin to divide by. A search that was cut short may have none yet, and is left as it is.
pub fn checked_margin(margin: f64, is_clear: bool, status: Status) -> Result<f64> {
    if !is_clear && !has_ended(status) {
        return Ok(1.0);
    }
    let expected = "clear of 0: raise ν, since the classes overlap by more than it allows";
    check::parameter("the margin", margin, is_clear, expected)
}

/// Dividing by ρ makes a ν-SVM's solution that of an SVM with C = 1/ρ.
pub fn divide<X: ?Sized + Input>(
    programme: &mut Programme<X>,
    coefficients: &mut [f64],
    evaluation: &mut Evaluation,
    margin: f64,
) {
    for (variable, a) in programme.variables.iter_mut().zip(coefficients) {
        variable.lower /= margin;
        variable.upper /= margin;
        *a /= margin;
    }
    evaluation.divide(margin);
}
