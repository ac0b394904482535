//! A Gram matrix and its test, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use crate::{Eigen, Result, check, memory};
use nalgebra::{DMatrix, DVector};

/// The matrix of exp(−γ‖xᵢ − zⱼ‖²), for the points in the rows of `X` and `Z`.
///
/// [`cross`](super::cross) and [`gram`](super::gram) do the same for any kernel, and faster.
///
/// In the book: [The Gaussian kernel](../../../book/kernel.html#gaussian_psd).
///
/// ```
/// use mercer::{kernel::gaussian_matrix, nalgebra::dmatrix};
///
/// let points = dmatrix![0.0, 0.0; 1.0, 1.0];
/// let gram = gaussian_matrix(&points, &points, 0.5)?;
/// approx::assert_abs_diff_eq!(gram[(0, 1)], (-1f64).exp());
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: gaussian_matrix
pub fn gaussian_matrix(X: &DMatrix<f64>, Z: &DMatrix<f64>, gamma: f64) -> Result<DMatrix<f64>> {
    check_points(X, Z, gamma)?;
    // 1. The squared distance from each row of X to each row of Z.
    let squared_distances = DMatrix::from_fn(X.nrows(), Z.nrows(), |i, j| {
        (X.row(i) - Z.row(j)).norm_squared()
    });
    // 2. The exponential, entry by entry.
    Ok((-gamma * squared_distances).map(f64::exp))
}
// ANCHOR_END: gaussian_matrix

/// A unit vector c with cᵀKc < 0, and that value, or `None` if `K` is PSD up to rounding.
///
/// A matrix that is not symmetric is an error. [`find_counterexample`](super::find_counterexample)
/// forms `K` from a candidate and some points, and calls this.
///
/// In the book: [The experiment](../../../book/kernel.html#the-experiment).
///
/// ```
/// use mercer::{kernel::refute, nalgebra::dmatrix};
///
/// assert!(refute(&dmatrix![1.0, 1.0; 1.0, 1.0])?.is_none());
/// let (_, form) = refute(&dmatrix![1.0, 2.0; 2.0, 1.0])?.unwrap();
/// approx::assert_abs_diff_eq!(form, -1.0, epsilon = 1e-14);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: refute
pub fn refute(K: &DMatrix<f64>) -> Result<Option<(DVector<f64>, f64)>> {
    check::square(K)?;
    // 1. The eigenvalues and eigenvectors, and the place of the smallest.
    let eigen = Eigen::new(K)?;
    let (sigma, V) = (eigen.values, eigen.vectors);
    let j = sigma.imin();
    // 2. Rounding alone can push a zero eigenvalue this far below zero.
    let rounding = 8.0 * K.nrows() as f64 * f64::EPSILON * sigma.amax();
    if sigma[j] >= -rounding {
        return Ok(None);
    }
    // 3. The counterexample, with the sign that keeps its first entry from being negative.
    let sign = if V[(0, j)] < 0.0 { -1.0 } else { 1.0 };
    let c = sign * V.column(j);
    Ok(Some((c, sigma[j])))
}
// ANCHOR_END: refute

fn check_points(X: &DMatrix<f64>, Z: &DMatrix<f64>, gamma: f64) -> Result<()> {
    check::same_size("coordinates", X.ncols(), Z.ncols())?;
    check::finite("coordinate", X.as_slice())?;
    check::finite("coordinate", Z.as_slice())?;
    check::positive("gamma", gamma)?;
    // The distances and their exponentials are held at once.
    memory::ensure_matrix(X.nrows().saturating_mul(2), Z.nrows())
}
