//! Classical scaling, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use super::scaling::check_table;
use crate::{Eigen, Error, Result};
use nalgebra::{DMatrix, DVector};

// ANCHOR: classical_scaling
fn eigenpairs(D: &DMatrix<f64>) -> Result<(DVector<f64>, DMatrix<f64>)> {
    check_table(D)?;
    // 1. The eigenpairs of −½HDH, largest first. What is within rounding of 0 becomes 0.
    let n = D.nrows();
    let H = DMatrix::identity(n, n).add_scalar(-1.0 / n as f64);
    let eigen = Eigen::new(&(-0.5 * &H * D * &H))?;
    let rounding = 8.0 * f64::EPSILON * (n * n) as f64 * D.amax();
    let unless_rounding = |sigma: f64| if sigma.abs() > rounding { sigma } else { 0.0 };
    Ok((eigen.values.map(unless_rounding), eigen.vectors))
}
// ANCHOR_END: classical_scaling

/// Unit vectors c with Σcᵢ = 0 and cᵀDc > 0, in the columns. There are none if D has negative type.
///
/// In the book: [Classical scaling](../../../book/schoenberg.html#algorithm-classical-scaling).
// ANCHOR: classical_scaling-counterexamples
pub fn counterexamples(D: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    let (sigma, V) = eigenpairs(D)?;
    // 2. Each eigenvector with a negative eigenvalue fails the test.
    let negative = Vec::from_iter((0..sigma.len()).filter(|&j| sigma[j] < 0.0));
    Ok(V.select_columns(&negative))
}
// ANCHOR_END: classical_scaling-counterexamples

/// Points about the origin with the squared distances D, one in each row.
///
/// There is a column for each positive eigenvalue, largest first. A table that does not have
/// negative type gives [`Error::Undefined`].
///
/// In the book: [Classical scaling](../../../book/schoenberg.html#algorithm-classical-scaling).
///
/// ```
/// use mercer::{nalgebra::dmatrix, schoenberg::classical_scaling};
///
/// let points = classical_scaling(&dmatrix![0.0, 36.0; 36.0, 0.0])?;
/// approx::assert_abs_diff_eq!(points.abs().as_slice(), &[3.0, 3.0][..], epsilon = 1e-12);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: classical_scaling-points
pub fn classical_scaling(D: &DMatrix<f64>) -> Result<DMatrix<f64>> {
    let (sigma, V) = eigenpairs(D)?;
    if sigma.min() < 0.0 {
        return Err(NO_POINTS);
    }
    // 3. Row i holds the coordinates of point i.
    let r = sigma.iter().filter(|&&sigma_j| sigma_j > 0.0).count();
    let X = DMatrix::from_fn(D.nrows(), r, |i, j| sigma[j].sqrt() * V[(i, j)]);
    Ok(X)
}
// ANCHOR_END: classical_scaling-points

const NO_POINTS: Error = Error::Undefined {
    what: "a set of points with these squared distances",
    reason: "because the table is not of negative type",
};
