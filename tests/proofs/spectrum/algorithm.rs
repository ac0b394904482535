//! The printed algorithm is the specification: `Covariance` and the NumPy listing are held to it.

use super::case::Case;
use super::{eigenvalues, exact};
use crate::support::{refusal::refused, *};
use mercer::kernel::{self, Gaussian};
use mercer::spectrum::{Measure, eigenfunctions, eigenpairs};

/// An error in M turns an eigenvector by at most that error over the gap to the next eigenvalue.
fn least_gap(sigma: &DVector<f64>) -> f64 {
    let gap = |j: usize| sigma[j] - sigma.get(j + 1).unwrap_or(&0.0);
    (0..sigma.len()).map(gap).fold(f64::INFINITY, f64::min)
}

#[test]
fn covariance_has_the_printed_spectrum() {
    for_all(|| {
        let case = Case::draw();
        let (gram, p) = (case.gram()?, case.p.weights());
        let ((sigma, a), found) = (case.printed()?, case.covariance()?.spectrum()?);
        let padded = |values: &DVector<f64>| values.clone().resize_vertically(p.len(), 0.0);
        agree(padded(found.eigenvalues()), padded(&sigma), case.error())?;
        // Eigenvectors are determined only where the eigenvalues stand apart.
        if sigma.is_empty() || least_gap(&sigma) < 1e-6 * sigma[0] {
            return Ok(());
        }
        let turn = case.error() / least_gap(&sigma);
        let error = turn * p.max().sqrt() / sigma.min();

        let new = points(3, case.p.points().dimension());
        let cross = kernel::cross(&quadratic::kernel(), &new, case.p.points())?;
        let (psi, reach) = (eigenfunctions(&cross, &a)?, cross.amax() * p.len() as f64);
        let in_product = rounding(p.len(), reach * a.amax());
        record("spectrum.eigenfunctions", &[&cross, &a], &psi, in_product);
        let mut signs_are_clear = true;
        for j in 0..sigma.len() {
            let function = found.eigenfunction(j)?;
            let sign = function.coefficients().dot(&a.column(j)).signum();
            agree(sign * function.coefficients(), a.column(j), error)?;
            agree(sign * function.values(&new)?, psi.column(j), reach * error)?;
            let v = (&gram * a.column(j)).component_mul(&p.map(f64::sqrt));
            signs_are_clear &= (v.max() + v.min()).abs() > 4.0 * turn;
        }
        if signs_are_clear {
            let error = error + case.error();
            record("spectrum.eigenpairs", &[&gram, p], &(sigma, a), error);
        }
        Ok(())
    });
}

/// At this spacing the rule's own error is far below rounding.
#[test]
fn the_closed_form_is_the_printed_spectrum_of_a_fine_rule() -> Check {
    let (k, p, closed) = (Gaussian::new(1.0)?, Measure::gaussian(1.0, 120)?, exact(1.0, 1.0));
    let (sigma, a) = eigenpairs(&kernel::gram(&k, p.points())?, p.weights())?;
    let error = rounding(8 * 120, sigma[0]);
    agree(sigma.rows(0, 6), eigenvalues(&closed, 6), error)?;
    let psi = eigenfunctions(&kernel::cross(&k, &on_line(&[0.7]), p.points())?, &a)?;
    let expected = closed.eigenfunctions(0.7, 6)?.abs();
    agree(psi.columns(0, 6).abs(), expected, error / (sigma[5] * sigma[6]))
}

#[test]
fn bad_input_is_refused() {
    let (gram, p) = (DMatrix::identity(2, 2), dvector![0.5, 0.5]);
    refused(eigenpairs(&dmatrix![1.0, 2.0; 2.0, 1.0], &p), "positive");
    refused(eigenpairs(&gram, &dvector![1.0]), "weights");
    refused(eigenpairs(&gram, &dvector![1.0, -1.0]), "non-negative");
    refused(eigenpairs(&dmatrix![1e200], &dvector![1e200]), "weighted kernel value");
    refused(eigenpairs(&dmatrix![1e-310], &dvector![1.0]), "an eigenfunction");
    refused(eigenfunctions(&gram, &DMatrix::zeros(3, 0)), "coefficients");
    refused(eigenfunctions(&dmatrix![f64::NAN], &dmatrix![1.0]), "kernel value");
}
