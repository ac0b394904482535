//! Comparisons that return their verdict, so that a property and its control can share one.

use nalgebra::{DMatrix, Dim, Matrix, RawStorage};

/// The verdict of a comparison.
pub type Check = Result<(), Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The two routes gave different answers.
    #[error("{0}")]
    Mismatch(String),
    /// One of them gave no answer.
    #[error(transparent)]
    Refused(#[from] mercer::Error),
}

/// The most that `operations` roundings can add up to, on numbers no larger than `scale`.
// ANCHOR: rounding
pub fn rounding(operations: usize, scale: f64) -> f64 {
    operations as f64 * f64::EPSILON * scale
}
// ANCHOR_END: rounding

/// A number, a vector or a matrix.
pub trait Entries {
    fn entries(&self) -> Vec<f64>;
}

impl Entries for f64 {
    fn entries(&self) -> Vec<f64> {
        vec![*self]
    }
}

impl<R: Dim, C: Dim, S: RawStorage<f64, R, C>> Entries for Matrix<f64, R, C, S> {
    fn entries(&self) -> Vec<f64> {
        self.iter().copied().collect()
    }
}

impl<T: Entries> Entries for &T {
    fn entries(&self) -> Vec<f64> {
        T::entries(self)
    }
}

/// Every entry of `left` is within `tolerance` of the same entry of `right`.
#[track_caller]
pub fn agree(left: impl Entries, right: impl Entries, tolerance: f64) -> Check {
    let (left, right) = (left.entries(), right.entries());
    assert_eq!(left.len(), right.len(), "the two sides differ in size");
    for (left, right) in left.into_iter().zip(right) {
        verdict((left - right).abs(), tolerance, || {
            format!("{left:e} is not {right:e}")
        })?;
    }
    Ok(())
}

/// `left` ≤ `right`, up to `tolerance`.
#[track_caller]
pub fn at_most(left: f64, right: f64, tolerance: f64) -> Check {
    verdict(left - right, tolerance, || {
        format!("{left:e} exceeds {right:e}")
    })
}

/// `matrix` is symmetric and has no negative eigenvalue, given that its entries may each be off by
/// `entry_error`. The eigenvalues are nalgebra's; the crate gets its own from faer.
#[track_caller]
pub fn is_psd(matrix: &DMatrix<f64>, entry_error: f64) -> Check {
    agree(matrix, matrix.transpose(), 2.0 * entry_error)?;
    // Errors of size e in the entries move an eigenvalue by at most ne.
    let n = matrix.nrows();
    let tolerance = n as f64 * entry_error + rounding(4 * n, matrix.norm());
    at_most(0.0, matrix.symmetric_eigenvalues().min(), tolerance)
}

#[track_caller]
fn verdict(excess: f64, tolerance: f64, describe: impl Fn() -> String) -> Check {
    assert!(
        tolerance.is_finite() && tolerance >= 0.0,
        "a tolerance of {tolerance} checks nothing"
    );
    if excess <= tolerance {
        return Ok(());
    }
    let place = std::panic::Location::caller();
    Err(Failure::Mismatch(format!(
        "{} by more than {tolerance:e} ({place})",
        describe()
    )))
}

/// The comparison was made, and failed. An error on the way to it does not count.
#[track_caller]
pub fn assert_rejected(check: Check) {
    assert!(
        matches!(check, Err(Failure::Mismatch(_))),
        "the control was not rejected: {check:?}"
    );
}
