//! A power of ΦΦᵀ + λI, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use crate::{Eigen, Result, check};
use nalgebra::{DMatrix, DVector};

/// The number λˢ and the coefficients α for which (ΦΦᵀ + λI)ˢ f = λˢf + Φα.
///
/// `samples` is Φᵀf, the values of f at the points whose Gram matrix is `K`. That matrix may be
/// singular, and f need not lie in the span of the points.
///
/// In the book: [Powers from the Gram matrix](../../../book/operator.html#operator_powers_from_gram).
///
/// ```
/// use mercer::nalgebra::{dmatrix, dvector};
///
/// let (gram, samples) = (dmatrix![2.0, 1.0; 1.0, 2.0], dvector![6.0, 0.0]);
/// let (factor, alpha) = mercer::operator::power(&gram, &samples, 1.0, -1.0)?;
/// assert_eq!(factor, 1.0);
/// approx::assert_abs_diff_eq!(alpha.as_slice(), &[-2.25, 0.75][..], epsilon = 1e-14);
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: power
pub fn power(
    K: &DMatrix<f64>,
    samples: &DVector<f64>,
    lambda: f64,
    s: f64,
) -> Result<(f64, DVector<f64>)> {
    check_problem(K, samples, lambda, s)?;
    // 1. The eigenvalues of K, and its eigenvectors in the columns of V.
    let eigen = Eigen::new(K)?;
    let (sigma, V) = (eigen.values, eigen.vectors);
    // 2. The divided differences, with (1 + t)^s - 1 computed so that it keeps its digits.
    let t = sigma.map(|sigma_j| (sigma_j / lambda).max(f64::EPSILON));
    let c = t.map(|t_j| lambda.powf(s - 1.0) * (s * t_j.ln_1p()).exp_m1() / t_j);
    // 3. The multiple of f, and the coefficients of the correction on the span.
    let alpha = &V * c.component_mul(&(V.transpose() * samples));
    Ok((lambda.powf(s), alpha))
}
// ANCHOR_END: power

fn check_problem(K: &DMatrix<f64>, samples: &DVector<f64>, lambda: f64, s: f64) -> Result<()> {
    let sigma = Eigen::new(K)?.values;
    check::squared_norm(sigma.min(), sigma.max())?;
    check::same_size("samples", K.nrows(), samples.len())?;
    check::finite("sample", samples.as_slice())?;
    check::positive("lambda", lambda)?;
    check::parameter("the power", s, true, "finite")?;
    // By the mean value theorem, this bounds each cⱼ and every number on the way to it.
    let t = (sigma.max() / lambda).max(f64::EPSILON);
    let growth = (1.0 + t).powf(s.max(0.0)) * s.abs().max(1.0);
    let largest = lambda.powf(s - 1.0) * growth * samples.lp_norm(1).max(1.0);
    check::no_overflow("a power of the operator", &[t, lambda.powf(s), largest])
}
