//! The printed algorithm is the specification: `ScatterSpectrum` and the NumPy listing are held to it.

use super::case::Case;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::kernel;
use mercer::operator::power;

#[test]
fn the_spectrum_gives_the_printed_power() {
    for_all(|| {
        let case = Case::under(Formula::draw(0.05..=5.0));
        let lambda = given("λ", scale(1e-3..=1e3));
        let s = given("s", one_of(&[-1.0, -0.5, 0.5, number()]));
        let (f, n) = (&case.f, case.points.len());
        let (gram, samples) = (kernel::gram(f.kernel(), &case.points)?, f.values(&case.points)?);
        let found = power(&gram, &samples, lambda, s)?;
        // For |s| ≤ 2, c has a slope of at most 3λˢ⁻² in σ, and each σ is off by a few nu‖K‖.
        let kappa = 1.0 + case.trace() / lambda;
        let error = rounding(16 * n, kappa * lambda.powf(s - 1.0) * samples.norm())
            + rounding(4, lambda.powf(s));
        record("operator.power", &[&gram, &samples, &lambda, &s], &found, error);

        let (factor, alpha) = found;
        let image = case.spectrum()?.power(lambda, s, f)?;
        let terms = f.centres().len();
        agree(image.coefficients().rows(0, terms), factor * f.coefficients(), error)?;
        agree(image.coefficients().rows(terms, n), alpha, error)
    });
}

/// The plain quotient would be 0/0 at the first eigenvalue, and would keep four digits at the second.
#[test]
fn tiny_eigenvalues_give_the_limit() -> Check {
    let (_, alpha) = power(&dmatrix![0.0, 0.0; 0.0, 1e-12], &dvector![1.0, 1.0], 1.0, 0.5)?;
    agree(alpha, dvector![0.5, 0.5 - 1e-12 / 8.0], rounding(8, 1.0))
}

#[test]
fn bad_input_is_refused() {
    let (gram, samples) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    refused(power(&dmatrix![1.0, 2.0; 2.0, 1.0], &samples, 1.0, 0.5), "not positive definite");
    refused(power(&dmatrix![1.0, 2.0], &samples, 1.0, 0.5), "columns");
    refused(power(&gram, &dvector![1.0], 1.0, 0.5), "samples");
    refused(power(&gram, &dvector![1.0, f64::NAN], 1.0, 0.5), "sample");
    refused(power(&gram, &samples, 0.0, 0.5), "lambda");
    refused(power(&gram, &samples, 1.0, f64::NAN), "the power");
    for (lambda, s) in [(1e-200, -1.0), (1e-200, 3.0), (1e200, 2.0), (1e-310, 0.5), (1.0, 2e3)] {
        refused(power(&gram, &samples, lambda, s), "a power of the operator");
    }
}
