//! Bad input gets an error that names it.

use super::exact;
use crate::support::{refusal::refused, *};
use mercer::kernel::{self, Constant, Gaussian, Linear};
use mercer::spectrum::{Covariance, GaussianSpectrum, Measure};
use mercer::{Error, Result, RkhsFunction};

#[test]
fn spectrum_refuses_a_bad_closed_form() -> Result<()> {
    let kernel = Gaussian::new(1.0)?;
    refused(
        GaussianSpectrum::new(kernel, -1.0),
        "deviation must be positive and finite, but is -1",
    );
    refused(GaussianSpectrum::new(kernel, 1e200), "8γs² came to inf");
    let spectrum = exact(1.0, 1.0);
    refused(spectrum.eigenfunctions(f64::NAN, 3), "x must be finite, but is NaN");
    refused(spectrum.eigenfunctions(0.0, usize::MAX), "ask for fewer");
    refused(spectrum.eigenfunctions(60.0, 9000), "an eigenfunction came to");
    assert!(spectrum.eigenfunctions(0.0, 0)?.is_empty());
    assert_eq!(spectrum.eigenvalue(usize::MAX), 0.0);
    Ok(())
}

#[test]
fn spectrum_refuses_a_bad_measure() {
    let points = || on_line(&[0.0, 1.0]);
    refused(Measure::new(points(), &[1.0]), "weights must be 2, but is 1");
    for weight in [-1.0, f64::NAN, f64::INFINITY] {
        refused(Measure::new(points(), &[1.0, weight]), "weight at index 1 must be non-negative");
    }
    refused(Measure::empirical(on_line(&[])), "points must be at least 1");
    refused(Measure::gaussian(0.0, 5), "deviation must be positive");
    refused(Measure::gaussian(1e308, 5), "the range of the measure came to inf");
    refused(Measure::gaussian(1.0, 0), "points must be at least 1");
    refused(Measure::uniform(2.0..=1.0, 5), "range must be positive and finite, but is -1");
    let too_many = Measure::uniform(0.0..=1.0, 1 << 50);
    assert!(
        matches!(too_many, Err(Error::TooLarge { needed, .. }) if needed == 40.0 * 2f64.powi(50))
    );
}

#[test]
fn spectrum_refuses_bad_functions() -> Result<()> {
    let p = Measure::new(on_line(&[0.0, 1.0]), &[4.0, 4.0])?;
    let covariance = Covariance::new(Linear, p.clone())?;
    let spectrum = covariance.spectrum()?;
    refused(covariance.apply(&[1.0]), "values must be 2, but is 1");
    refused(covariance.apply(&[1.0, 1e308]), "a weighted value came to inf");
    refused(p.inner(&[1.0, 1.0], &[1.0, f64::NAN]), "value at index 1 must be finite");
    refused(p.inner(&[1e200; 2], &[1e200; 2]), "an inner product came to inf");
    refused(spectrum.coefficients(&[]), "values must be 2, but is 0");
    refused(spectrum.coefficients(&[0.0, 1e308]), "a coefficient came to inf");
    refused(spectrum.eigenfunction(1), "eigenvalues must be at least 2, but is 1");
    let zero = RkhsFunction::new(Linear, on_line(&[1.0]), vec![0.0])?;
    refused(p.roughness(&zero), "norm must be positive and finite, but is 0");
    Ok(())
}

#[test]
fn spectrum_refuses_bad_kernels_at_any_scale() -> Result<()> {
    for scale in [1e-12, 1.0, 1e12] {
        let sigmoid = kernel::from_fn(move |x: &[f64], z: &[f64]| scale * (x[0] * z[0]).tanh());
        let covariance = Covariance::new(sigmoid, Measure::empirical(on_line(&[1.0, 2.0]))?)?;
        refused(covariance.spectrum(), "not positive definite");
    }
    let negative = Covariance::new(-1.0 * Linear, Measure::uniform(0.0..=1.0, 2)?);
    refused(negative, "but is -1");
    let heavy = Measure::new(on_line(&[0.0]), &[1e200])?;
    refused(
        Covariance::new(Constant::new(1e200)?, heavy)?.spectrum(),
        "weighted kernel value came to inf",
    );
    let crowded = Covariance::new(Linear, Measure::uniform(0.0..=1.0, 1_000_000)?)?;
    refused(crowded.spectrum(), "1000000 × 1000000 matrix");
    Ok(())
}
