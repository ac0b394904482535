//! Catching a function that is not a kernel.

use super::{Kernel, cross, refute};
use crate::{Input, Points, Result, check};
use nalgebra::DVector;

/// Points and a vector c with Σᵢⱼ cᵢ cⱼ k(xᵢ, xⱼ) < 0: the proof that k is not a kernel.
///
/// In the book: [The experiment](../../../book/kernel.html#the-experiment).
#[derive(Debug)]
#[non_exhaustive]
pub struct Counterexample<X: ?Sized + Input = [f64]> {
    /// The points xᵢ.
    pub points: Points<X>,
    /// The vector c, of length 1.
    pub vector: DVector<f64>,
    /// The value of cᵀKc, which is the smallest eigenvalue of K.
    pub eigenvalue: f64,
}

impl_clone!(Counterexample: points, vector, eigenvalue);

/// Looks for a negative eigenvalue, beyond rounding, in the Gram matrix of `points`.
///
/// `None` says only that these points do not refute the candidate. A candidate that is not
/// symmetric is an error.
///
/// In the book: [The experiment](../../../book/kernel.html#the-experiment).
///
/// ```
/// use mercer::{Points, kernel};
///
/// let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
/// let found = kernel::find_counterexample(&sigmoid, &Points::from_scalars([1.0, 2.0])?)?;
/// assert!(found.is_some_and(|it| (it.eigenvalue + 0.0909).abs() < 1e-4));
/// # Ok::<(), mercer::Error>(())
/// ```
pub fn find_counterexample<X: ?Sized + Input>(
    candidate: &impl Kernel<X>,
    points: &Points<X>,
) -> Result<Option<Counterexample<X>>> {
    check::at_least("points", 1, points.len())?;
    let found = refute(&cross(candidate, points, points)?)?;
    Ok(found.map(|(vector, eigenvalue)| Counterexample {
        points: points.clone(),
        vector,
        eigenvalue,
    }))
}
