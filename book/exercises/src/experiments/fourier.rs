//! Chapter 15: gaps in the sunspot record, filled by a kernel whose spectrum has the solar cycle in it.

use super::{Findings, VALID, data, panel, sunspot_gaps};
use crate::chapters::fourier::{Bumps, Frequency, Kappa};
use crate::{Matrix, Vector};
use mercer::fourier::{Draws, fourier_features};
use mercer::plot::Layer;
use nalgebra::dvector;
use std::f64::consts::TAU;

/// The Gaussian's γ. With 0.01 or 0.001 it fills the gaps worse.
const GAMMA: f64 = 0.1;
const FREQUENCIES: usize = 1000;

pub fn run(kappa: Kappa, frequency: Frequency) -> Findings {
    let (mut findings, (years, spots)) = (Findings::default(), data::sunspots());
    let years = Vec::from_iter(years.iter().map(|year| year[0]));
    // One bump is for slow changes, and one for a cycle of eleven years.
    let bumps = Bumps {
        weights: dvector![0.5, 0.5],
        means: dvector![0.0, TAU / 11.0],
        variances: dvector![1e-3, 1e-3],
    };
    let mixture = |t| kappa(&bumps.weights, &bumps.means, &bumps.variances, t);
    let gram = |kappa: &dyn Fn(f64) -> f64| {
        Matrix::from_fn(years.len(), years.len(), |i, j| kappa(years[i] - years[j]))
    };
    let grams = [gram(&|t| (-GAMMA * t * t).exp()), gram(&mixture)];
    sunspot_gaps::compare(&mut findings, &grams, &years, &spots);

    let estimate = estimated_column(frequency, &bumps, &years);
    let difference = (estimate - grams[1].column(0)).amax();
    findings.say(format!(
        "The features of {FREQUENCIES} of your frequencies match your kernel to within {difference:.2}."
    ));
    let spectrum = Layer::curve(-0.8..=0.8, |omega| bumps.density(omega));
    findings.draw(
        "spectrum",
        panel("The spectrum", "ω, radians a year", "S(ω)").layer(spectrum),
    );
    let kernel = Layer::curve(-80.0..=80.0, mixture);
    findings.draw(
        "kernel",
        panel("Your kernel", "t, years", "κ(t)").layer(kernel),
    );
    findings
}

/// The first column of ZZᵀ, which holds the kernel's estimate at every lag in the record.
fn estimated_column(frequency: Frequency, bumps: &Bumps, years: &[f64]) -> Vector {
    let mut draws = Draws::new(0);
    let omega = Matrix::from_fn(1, FREQUENCIES, |_, _| {
        let (u, eta) = (draws.uniform(), draws.normals(1, 1.0)[0]);
        frequency(&bumps.weights, &bumps.means, &bumps.variances, u, eta)
    });
    let points = Matrix::from_column_slice(years.len(), 1, years);
    let z = fourier_features(&points, &omega).expect(VALID);
    &z * z.row(0).transpose()
}
