//! The Gaussian kernel under a Gaussian measure.

use super::{eigenvalues, exact};
use crate::support::*;
use mercer::kernel::Gaussian;
use mercer::spectrum::{Covariance, GaussianSpectrum, Measure};
use mercer::{Kernel, RkhsFunction};
use std::f64::consts::{SQRT_2, TAU};

const NODES: usize = 351;

/// The trapezoid rule for N(0, s²) on ±14s, as pairs of node and weight. On the smooth integrands
/// here its own error is far below rounding.
fn trapezoid(s: f64) -> impl Iterator<Item = (f64, f64)> {
    let step = 28.0 / (NODES - 1) as f64;
    let nodes = (0..NODES).map(move |i| (i as f64 - (NODES / 2) as f64) * step);
    nodes.map(move |z| (s * z, step * (-z * z / 2.0).exp() / TAU.sqrt()))
}

/// γ and s, with γs² from a wide kernel's 0.02 to a narrow kernel's 4.
fn kernel_and_measure() -> impl Strategy<Value = (f64, f64)> {
    (scale(0.02..=4.0), scale(1e-3..=1e3)).prop_map(|(product, s)| (product / (s * s), s))
}

// ANCHOR: mercer_eigenfunctions
/// By numerical integration, eᵢ and eⱼ are orthonormal, and eⱼ solves the integral equation at x.
fn solves_the_equation(
    spectrum: GaussianSpectrum,
    (gamma, s): (f64, f64),
    x: f64,
    (i, j): (usize, usize),
) -> Check {
    let (mut product, mut image) = (0.0, 0.0);
    for (z, weight) in trapezoid(s) {
        let e = spectrum.eigenfunctions(z, i.max(j) + 1)?;
        product += e[i] * e[j] * weight;
        image += (-gamma * (x - z).powi(2)).exp() * e[j] * weight;
    }
    // By Cauchy–Schwarz the sizes of the terms in each sum add up to at most 1.
    agree(product, f64::from(i == j), rounding(NODES, 1.0))?;
    let expected = spectrum.eigenvalue(j) * spectrum.eigenfunctions(x, j + 1)?[j];
    agree(image, expected, rounding(NODES, 1.0))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mercer_eigenfunctions((gamma, s) in kernel_and_measure(), x in number(), pair in (0..8usize, 0..8usize)) {
        solves_the_equation(exact(gamma, s), (gamma, s), s * x, pair)?;
    }
}
// ANCHOR_END: mercer_eigenfunctions

// ANCHOR: mercer_eigenfunctions_control
/// The kernel is the same, but these belong to a measure of half the variance.
#[test]
fn mercer_eigenfunctions_rejects_those_of_another_measure() {
    assert_rejected(solves_the_equation(
        exact(1.0, 1.0 / SQRT_2),
        (1.0, 1.0),
        0.7,
        (0, 0),
    ));
}
// ANCHOR_END: mercer_eigenfunctions_control

// ANCHOR: mehler_formula
/// B is at most 0.71 here, so the terms after these are far below rounding.
const TERMS: usize = 150;

/// The eigenvalues of the `kept` terms add up to 1, and the terms add up to the kernel.
fn series_is_the_kernel(
    (gamma, s): (f64, f64),
    x: f64,
    z: f64,
    kept: impl Fn(&usize) -> bool,
) -> Check {
    let spectrum = exact(gamma, s);
    let (at_x, at_z) = (
        spectrum.eigenfunctions(x, TERMS)?,
        spectrum.eigenfunctions(z, TERMS)?,
    );
    let (mut trace, mut series) = (0.0, 0.0);
    for j in (0..TERMS).filter(kept) {
        trace += spectrum.eigenvalue(j);
        series += spectrum.eigenvalue(j) * at_x[j] * at_z[j];
    }
    agree(
        series,
        Gaussian::new(gamma)?.eval(&[x], &[z]),
        rounding(TERMS, 1.0),
    )?;
    agree(trace, 1.0, rounding(TERMS, 1.0))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn mehler_formula((gamma, s) in kernel_and_measure(), x in number(), z in number()) {
        series_is_the_kernel((gamma, s), s * x, s * z, |_| true)?;
    }
}
// ANCHOR_END: mehler_formula

// ANCHOR: mehler_formula_control
/// Without e₅ the rest are still orthonormal eigenfunctions. That is not enough.
#[test]
fn mehler_formula_rejects_an_incomplete_list() {
    assert_rejected(series_is_the_kernel((1.0, 1.0), 0.7, 0.7, |&j| j != 5));
}
// ANCHOR_END: mehler_formula_control

/// With γ = s = 1, this many terms take σⱼ down to the level of rounding.
const RESOLVED: usize = 50;

/// The coefficients of `f` for γ = s = 1, by numerical integration.
fn coefficients(f: &RkhsFunction) -> mercer::Result<DVector<f64>> {
    let term = |(z, weight): (f64, f64)| {
        Ok(exact(1.0, 1.0).eigenfunctions(z, RESOLVED)? * f.eval(&[z])? * weight)
    };
    trapezoid(1.0).map(term).sum()
}

fn spectral_product(f: &RkhsFunction, g: &RkhsFunction) -> mercer::Result<f64> {
    let sigma = eigenvalues(&exact(1.0, 1.0), RESOLVED);
    Ok(coefficients(f)?
        .component_div(&sigma)
        .dot(&coefficients(g)?))
}

/// The kernel has infinitely many features and the measure is the true Gaussian.
#[test]
fn mercer_expansion_gives_the_gaussian_inner_product() -> Check {
    let kernel = Gaussian::new(1.0)?;
    let f = RkhsFunction::new(kernel, on_line(&[-1.0, 0.3, 2.0]), vec![0.5, -0.3, 0.2])?;
    let g = RkhsFunction::new(kernel, on_line(&[0.0, 1.5]), vec![0.4, -0.6])?;
    agree(
        spectral_product(&f, &g)?,
        f.inner(&g)?,
        rounding(NODES, 1.0),
    )
}

/// f is a step, which is not in the RKHS.
#[test]
fn covariance_identity_holds_through_the_gaussian_eigenfunctions() -> Check {
    let (kernel, p) = (Gaussian::new(1.0)?, Measure::gaussian(1.0, 100)?);
    let g = RkhsFunction::new(kernel, on_line(&[0.0, 1.5]), vec![0.4, -0.6])?;
    let f: Vec<f64> = p.points().iter().map(|x| x[0].signum()).collect();
    let integral = p.inner(&f, g.values(p.points())?.as_slice())?;
    let image = Covariance::new(kernel, p)?.apply(&f)?;
    agree(
        spectral_product(&g, &image)?,
        integral,
        rounding(NODES, 1.0),
    )
}

#[test]
fn mercer_quadrature_finds_the_closed_form_with_its_signs() -> Check {
    let (n, closed) = (160, exact(0.25, 2.0));
    let spectrum = Covariance::new(Gaussian::new(0.25)?, Measure::gaussian(2.0, n)?)?.spectrum()?;
    agree(
        spectrum.eigenvalues().rows(0, 20),
        eigenvalues(&closed, 20),
        rounding(n, 1.0),
    )?;
    for (j, expected) in closed.eigenfunctions(1.4, 12)?.iter().enumerate() {
        let tolerance = rounding(n, 1.0 / closed.eigenvalue(j));
        agree(
            spectrum.eigenfunction(j)?.eval(&[1.4])?,
            expected,
            tolerance,
        )?;
    }
    Ok(())
}

/// Far enough out for the recurrence to be rescaled, where its terms alternate in sign on the left.
#[test]
fn eigenfunctions_are_even_and_odd_in_turn_however_far_out() -> Check {
    let spectrum = exact(1.0, 1.0);
    for x in [30.0, 1e154] {
        let right = spectrum.eigenfunctions(x, 400)?;
        let mirrored = right.map_with_location(|j, _, e| if j % 2 == 0 { e } else { -e });
        agree(spectrum.eigenfunctions(-x, 400)?, mirrored, 0.0)?;
    }
    Ok(())
}
