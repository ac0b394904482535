//! The printed algorithm is the specification: `RkhsFunction` and the NumPy listing are held to it.

use super::case::Case;
use crate::support::expansion::size;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::rkhs::{inner, norm, values};
use mercer::{Kernel, kernel};

#[test]
fn a_function_has_the_printed_values_products_and_norm() {
    for_all(|| {
        let Case { f, g, .. } = Case::draw();
        let g = given("g", g);
        let (k, alpha, alpha_prime) = (f.kernel(), f.coefficients(), g.coefficients());
        let cross = kernel::cross(k, g.centres(), f.centres())?;
        // At most 36 terms, each with a few roundings in its kernel value.
        let error = rounding(64, size(&f));

        let longest = g.centres().iter().map(|z| k.eval(z, z).sqrt()).fold(0.0, f64::max);
        let found = values(&cross, alpha)?;
        record("rkhs.values", &[&cross, alpha], &found, error * longest);
        agree(f.values(g.centres())?, &found, error * longest)?;
        agree(f.eval(&g.centres()[0])?, found[0], error * longest)?;

        let found = inner(&cross, alpha, alpha_prime)?;
        record("rkhs.inner", &[&cross, alpha, alpha_prime], &found, error * size(&g));
        agree(f.inner(&g)?, found, error * size(&g))?;

        // An error of e in a square moves its root r by at most e/r, and never by more than √e.
        let gram = kernel::gram(k, f.centres())?;
        let (found, of_square) = (norm(&gram, alpha)?, error * size(&f));
        let error = of_square.sqrt().min(of_square / found);
        record("rkhs.norm", &[&gram, alpha], &found, error);
        agree(f.norm()?, found, error)
    });
}

#[test]
fn a_square_just_below_zero_gives_the_norm_zero() -> Check {
    let rounded = dmatrix![1.0, 1.0 + f64::EPSILON; 1.0 + f64::EPSILON, 1.0];
    agree(norm(&rounded, &dvector![1.0, -1.0])?, 0.0, 0.0)
}

#[test]
fn bad_input_is_refused() {
    let (row, one, two) = (dmatrix![1.0, 2.0], dvector![1.0], dvector![1.0, -1.0]);
    refused(values(&row, &one), "coefficients");
    refused(values(&dmatrix![f64::NAN], &one), "kernel value");
    refused(inner(&row, &one, &one), "coefficients");
    refused(inner(&row, &two, &two), "coefficients of g");
    refused(inner(&row, &two, &dvector![f64::NAN]), "coefficient of g");
    refused(inner(&row, &(1e200 * &two), &dvector![1e200]), "an inner product");
    refused(norm(&row, &two), "square");
    refused(norm(&dmatrix![1.0, 2.0; 2.0, 1.0], &two), "not positive definite");
}
