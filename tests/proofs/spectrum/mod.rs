//! Chapter 7: Mercer's expansion and the covariance operator.

mod algorithm;
mod case;
mod closed_form;
mod inputs;
mod operator;
mod reference;
mod worked;

use crate::support::*;
use mercer::kernel::Gaussian;
use mercer::spectrum::GaussianSpectrum;

fn exact(gamma: f64, deviation: f64) -> GaussianSpectrum {
    GaussianSpectrum::new(Gaussian::new(gamma).unwrap(), deviation).unwrap()
}

/// The eigenvalues of `spectrum`, as far as `count`.
fn eigenvalues(spectrum: &GaussianSpectrum, count: usize) -> DVector<f64> {
    DVector::from_fn(count, |j, _| spectrum.eigenvalue(j))
}
