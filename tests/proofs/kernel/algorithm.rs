//! The printed algorithms are the specification: the crate's routes and the NumPy listings are held to them.

use super::case::{features, value_by_value};
use crate::support::refusal::refused;
use crate::support::*;
use mercer::Points;
use mercer::kernel::{self, Gaussian, gaussian_matrix, refute};

#[test]
fn the_gaussian_kernel_gives_the_printed_matrix() {
    for_all(|| {
        let (d, gamma) = (count(1..=6), given("γ", scale(0.01..=10.0)));
        let x = given("X", matrix(count(1..=20), d));
        let z = given("Z", matrix(count(1..=20), d));
        let (cross, gram) = (gaussian_matrix(&x, &z, gamma)?, gaussian_matrix(&x, &x, gamma)?);
        // A relative error in t moves exp(−t) by t exp(−t) times as much, and that is below 1.
        let error = rounding(d + 8, 1.0);
        record("kernel.gaussian_matrix", &[&x, &z, &gamma], &cross, error);
        let (k, x, z) = (Gaussian::new(gamma)?, Points::from_matrix(&x)?, Points::from_matrix(&z)?);
        agree(value_by_value(&k, &x), &gram, error)?;
        // A block may expand the square, whose terms ‖x‖² + ‖z‖² come to at most 8d.
        let error = error * (1.0 + 8.0 * d as f64 * gamma);
        agree(kernel::gram(&k, &x)?, gram, error)?;
        agree(kernel::cross(&k, &x, &z)?, cross, error)
    });
}

#[test]
fn distant_points_keep_their_digits() -> Check {
    let stamps = dmatrix![1_700_000_000.0; 1_700_000_001.0];
    agree(gaussian_matrix(&stamps, &stamps, 1.0)?[(0, 1)], (-1f64).exp(), rounding(2, 1.0))?;
    let extremes = dmatrix![f64::MAX; f64::MIN];
    agree(gaussian_matrix(&extremes, &extremes, 1.0)?, DMatrix::<f64>::identity(2, 2), 0.0)
}

/// Most of these are singular, so rounding gives them negative eigenvalues.
#[test]
fn no_matrix_of_inner_products_is_refuted() {
    for_all(|| {
        let u = scale(1e-6..=1e6) * features("the features", count(1..=8));
        let gram = &u * u.transpose();
        let found = refute(&gram)?;
        record("kernel.refute", &[&gram], &found, 0.0);
        agree(f64::from(found.is_some()), 0.0, 0.0)
    });
}

/// UUᵀ − wwᵀ has at most one negative eigenvalue. nalgebra finds it by another method.
#[test]
fn a_negative_eigenvalue_is_found_with_its_vector() {
    for_all(|| {
        let n = count(1..=8);
        let (u, w) = (features("U", n), given("w", vector(n)));
        let table = &u * u.transpose() - &w * w.transpose();
        let smallest = table.symmetric_eigenvalues().min();
        let error = rounding(16 * n, u.norm_squared() + w.norm_squared());
        let found = refute(&table)?;
        let Some((c, form)) = &found else { return at_most(0.0, smallest, error) };
        agree(*form, smallest, error)?;
        agree(c.dot(&(&table * c)), smallest, error)?;
        agree(c.norm(), 1.0, rounding(8 * n, 1.0))?;
        at_most(0.0, c[0], 0.0)?;
        // The other eigenvalues are at least |σ| away, which bounds how far the vector can turn.
        let turn = error / form.abs();
        if c[0] > turn {
            record("kernel.refute", &[&table], &found, error.max(turn));
        }

        let candidate = kernel::from_fn(move |&i: &usize, &j: &usize| table[(i, j)]);
        let found = kernel::find_counterexample(&candidate, &Points::from_items(0..n))?.unwrap();
        agree(found.eigenvalue, *form, 0.0)?;
        agree(found.vector, c, 0.0)
    });
}

#[test]
fn bad_input_is_refused() {
    let (point, missing) = (dmatrix![1.0, 2.0], dmatrix![1.0, f64::NAN]);
    refused(gaussian_matrix(&point, &dmatrix![1.0], 1.0), "coordinates");
    refused(gaussian_matrix(&missing, &point, 1.0), "finite");
    refused(gaussian_matrix(&point, &missing, 1.0), "finite");
    refused(gaussian_matrix(&point, &point, 0.0), "gamma");
    refused(refute(&point), "square");
    refused(refute(&DMatrix::zeros(0, 0)), "rows");
    refused(refute(&dmatrix![f64::NAN]), "finite");
    refused(refute(&dmatrix![1.0, 1.0; 0.0, 1.0]), "not symmetric");
}
