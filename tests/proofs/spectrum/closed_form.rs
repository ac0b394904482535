//! The Gaussian kernel under a Gaussian measure.

use super::case::{NODES, kernel_and_measure, trapezoid};
use super::{eigenvalues, exact};
use crate::support::*;
use mercer::kernel::Gaussian;
use mercer::spectrum::{Covariance, GaussianSpectrum, Measure};
use mercer::{Kernel, RkhsFunction};
use std::f64::consts::SQRT_2;

// ANCHOR: mercer_eigenfunctions
/// By numerical integration, ψᵢ and ψⱼ are orthonormal, and ψⱼ solves the integral equation at x.
fn solves(spectrum: GaussianSpectrum, (gamma, s): (f64, f64), x: f64, [i, j]: [usize; 2]) -> Check {
    let (mut product, mut image) = (0.0, 0.0);
    for (z, weight) in trapezoid(s) {
        let e = spectrum.eigenfunctions(z, i.max(j) + 1)?;
        product += e[i] * e[j] * weight;
        image += (-gamma * (x - z).powi(2)).exp() * e[j] * weight;
    }
    // By Cauchy–Schwarz the sizes of the terms in each sum add up to at most 1.
    let error = rounding(NODES, 1.0);
    verify("∫ ψᵢ ψⱼ p = 1 if i is j, else 0", product, f64::from(i == j), error)?;
    let expected = spectrum.eigenvalue(j) * spectrum.eigenfunctions(x, j + 1)?[j];
    verify("∫ k(x, z) ψⱼ(z) p(z) dz = σⱼ ψⱼ(x)", image, expected, error)
}

#[test]
fn mercer_eigenfunctions() {
    for_all(|| {
        let (gamma, s) = kernel_and_measure();
        let pair = ["i", "j"].map(|name| given(name, count(0..=7)));
        solves(exact(gamma, s), (gamma, s), given("x", s * number()), pair)
    });
}
// ANCHOR_END: mercer_eigenfunctions

// ANCHOR: mercer_eigenfunctions_control
#[test]
fn mercer_eigenfunctions_rejects_those_of_another_measure() -> Check {
    let check = solves(exact(1.0, 1.0 / SQRT_2), (1.0, 1.0), 0.7, [0, 0]);
    rejects("takes the eigenfunctions for a measure of half the variance", check)
}
// ANCHOR_END: mercer_eigenfunctions_control

// ANCHOR: mehler_formula
/// r is at most 0.71 here, so the terms after these are far below rounding.
const TERMS: usize = 150;

/// The `kept` terms add up to the kernel, and their eigenvalues to 1.
fn series_is_the_kernel((gamma, s): (f64, f64), x: f64, z: f64, kept: fn(&usize) -> bool) -> Check {
    let spectrum = exact(gamma, s);
    let (at_x, at_z) = (spectrum.eigenfunctions(x, TERMS)?, spectrum.eigenfunctions(z, TERMS)?);
    let (mut trace, mut series) = (0.0, 0.0);
    for j in (0..TERMS).filter(kept) {
        trace += spectrum.eigenvalue(j);
        series += spectrum.eigenvalue(j) * at_x[j] * at_z[j];
    }
    let (kernel, error) = (Gaussian::new(gamma)?.eval(&[x], &[z]), rounding(TERMS, 1.0));
    verify("Σ σⱼ ψⱼ(x) ψⱼ(z) = exp(−γ(x − z)²)", series, kernel, error)?;
    verify("Σ σⱼ = 1", trace, 1.0, error)
}

#[test]
fn mehler_formula() {
    for_all(|| {
        let (gamma, s) = kernel_and_measure();
        let [x, z] = ["x", "z"].map(|name| given(name, s * number()));
        series_is_the_kernel((gamma, s), x, z, |_| true)
    });
}
// ANCHOR_END: mehler_formula

// ANCHOR: mehler_formula_control
/// Without ψ₅ the rest are still orthonormal eigenfunctions. That is not enough.
#[test]
fn mehler_formula_rejects_an_incomplete_list() -> Check {
    rejects("leaves ψ₅ off the list", series_is_the_kernel((1.0, 1.0), 0.7, 0.7, |&j| j != 5))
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
    Ok(coefficients(f)?.component_div(&sigma).dot(&coefficients(g)?))
}

/// The kernel has infinitely many features and the measure is the true Gaussian.
#[test]
fn mercer_expansion_gives_the_gaussian_inner_product() -> Check {
    let kernel = Gaussian::new(1.0)?;
    let f = RkhsFunction::new(kernel, on_line(&[-1.0, 0.3, 2.0]), vec![0.5, -0.3, 0.2])?;
    let g = RkhsFunction::new(kernel, on_line(&[0.0, 1.5]), vec![0.4, -0.6])?;
    agree(spectral_product(&f, &g)?, f.inner(&g)?, rounding(NODES, 1.0))
}

/// f is a step, which is not in the RKHS.
#[test]
fn covariance_identity_holds_through_the_gaussian_eigenfunctions() -> Check {
    let (kernel, p) = (Gaussian::new(1.0)?, Measure::gaussian(1.0, 100)?);
    let g = RkhsFunction::new(kernel, on_line(&[0.0, 1.5]), vec![0.4, -0.6])?;
    let f: Vec<f64> = p.points().iter().map(|x| x[0].signum()).collect();
    let integral = p.inner(&f, g.values(p.points())?.as_slice())?;
    let image = Covariance::new(kernel, p)?.apply(&f)?;
    agree(spectral_product(&g, &image)?, integral, rounding(NODES, 1.0))
}

#[test]
fn mercer_quadrature_finds_the_closed_form_with_its_signs() -> Check {
    let (n, closed) = (160, exact(0.25, 2.0));
    let spectrum = Covariance::new(Gaussian::new(0.25)?, Measure::gaussian(2.0, n)?)?.spectrum()?;
    agree(spectrum.eigenvalues().rows(0, 20), eigenvalues(&closed, 20), rounding(n, 1.0))?;
    for (j, expected) in closed.eigenfunctions(1.4, 12)?.iter().enumerate() {
        let tolerance = rounding(n, 1.0 / closed.eigenvalue(j));
        agree(spectrum.eigenfunction(j)?.eval(&[1.4])?, expected, tolerance)?;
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
