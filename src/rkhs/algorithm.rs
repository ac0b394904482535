//! The arithmetic of expansions, as the book prints it. `algorithm.py` has the same in NumPy.

// Matrices keep the page's capital letters.
#![allow(non_snake_case)]

use super::check_squared_norm;
use crate::{Result, check};
use nalgebra::{DMatrix, DVector};

/// The values of f = Σᵢ αᵢ k(·, xᵢ) at points zⱼ, whose rows of `K_zx` hold k(zⱼ, xᵢ).
///
/// In the book: [The inner product](../../../book/rkhs.html#the-inner-product).
// ANCHOR: expansions
pub fn values(K_zx: &DMatrix<f64>, alpha: &DVector<f64>) -> Result<DVector<f64>> {
    check::expansion(K_zx, alpha)?;
    // 1. The value of f at each point z_j.
    Ok(K_zx * alpha)
}
// ANCHOR_END: expansions

/// The inner product of f = Σᵢ αᵢ k(·, xᵢ) and g = Σⱼ α′ⱼ k(·, zⱼ). Row j of `K_zx` holds k(zⱼ, xᵢ).
///
/// In the book: [The reproducing property](../../../book/rkhs.html#reproducing_property).
// ANCHOR: expansions-inner
pub fn inner(K_zx: &DMatrix<f64>, alpha: &DVector<f64>, alpha_prime: &DVector<f64>) -> Result<f64> {
    check_product(K_zx, alpha, alpha_prime)?;
    // 2. The values of f at the centres of g, weighted by the coefficients of g.
    Ok(alpha_prime.dot(&values(K_zx, alpha)?))
}
// ANCHOR_END: expansions-inner

/// The norm √(αᵀKα) of f = Σᵢ αᵢ k(·, xᵢ), where `K` is the Gram matrix of the centres.
///
/// A square that is negative beyond rounding gives [`Error::Indefinite`](crate::Error::Indefinite).
///
/// In the book: [The inner product](../../../book/rkhs.html#the-inner-product).
///
/// ```
/// use mercer::nalgebra::{dmatrix, dvector};
///
/// // Under min(x, z), the tent 2φ(1) − φ(2) has the slopes 1 and −1.
/// let norm = mercer::rkhs::norm(&dmatrix![1.0, 1.0; 1.0, 2.0], &dvector![2.0, -1.0])?;
/// assert_eq!(norm, 2f64.sqrt());
/// # Ok::<(), mercer::Error>(())
/// ```
// ANCHOR: expansions-norm
pub fn norm(K: &DMatrix<f64>, alpha: &DVector<f64>) -> Result<f64> {
    check_norm(K, alpha)?;
    // 3. The inner product of f with itself, which rounding may leave just below zero.
    let squared_norm = inner(K, alpha, alpha)?;
    Ok(squared_norm.max(0.0).sqrt())
}
// ANCHOR_END: expansions-norm

fn check_product(
    K_zx: &DMatrix<f64>,
    alpha: &DVector<f64>,
    alpha_prime: &DVector<f64>,
) -> Result<()> {
    check::expansion(K_zx, alpha)?;
    check::same_size("coefficients of g", K_zx.nrows(), alpha_prime.len())?;
    check::finite("coefficient of g", alpha_prime.as_slice())?;
    let largest = K_zx.amax() * alpha.lp_norm(1) * alpha_prime.lp_norm(1);
    check::no_overflow("an inner product", &[largest])
}

/// Only this α is tried, since a test of the whole of K would cost O(n³).
fn check_norm(K: &DMatrix<f64>, alpha: &DVector<f64>) -> Result<()> {
    check::square(K)?;
    let squared_norm = inner(K, alpha, alpha)?;
    check_squared_norm(squared_norm, alpha.as_slice(), K.diagonal().as_slice())
}
