//! The chapter's pencil example, counterexamples and exercises.

use super::exact;
use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear, Polynomial};
use mercer::spectrum::{Covariance, Measure};
use mercer::{Points, RkhsFunction};
use std::f64::consts::{E, PI, SQRT_2, TAU};

/// Simpson's rule is exact for the cubics, so these three points stand for the uniform measure.
#[test]
fn spectrum_pencil_example() -> Check {
    let p = Measure::new(on_line(&[-1.0, 0.0, 1.0]), &[1.0 / 6.0, 2.0 / 3.0, 1.0 / 6.0])?;
    let (kernel, tolerance) = (Polynomial::new(1, 1.0, 1.0)?, rounding(32, 1.0));
    let covariance = Covariance::new(kernel, p.clone())?;
    let (spectrum, values) = (covariance.spectrum()?, [0.0, 1.0, 2.0]);
    agree(spectrum.eigenvalues(), dvector![1.0, 1.0 / 3.0], tolerance)?;
    agree(spectrum.coefficients(&values)?, dvector![1.0, 3f64.powf(-0.5)], tolerance)?;
    let (f, image) =
        (RkhsFunction::new(kernel, on_line(&[1.0]), vec![1.0])?, covariance.apply(&values)?);
    agree(f.inner(&image)?, 4.0 / 3.0, tolerance)?;
    agree(covariance.measure().roughness(&f)?, 1.5, tolerance)?;
    agree(p.roughness(&image)?, 15.0 / 14.0, tolerance)?;
    agree(covariance.apply(&[1.0, 0.0, 1.0])?.eval(&[0.4])?, 1.0 / 3.0, tolerance)
}

#[test]
fn covariance_can_raise_the_norm_but_not_the_roughness() -> Check {
    let p = Measure::gaussian(1.0, 80)?;
    let covariance = Covariance::new(4.0 * Gaussian::new(1.0)?, p.clone())?;
    let e = covariance.spectrum()?.eigenfunction(0)?;
    let image = covariance.apply(e.values(p.points())?.as_slice())?;
    let tolerance = rounding(80, 2.0);
    agree(dvector![e.inner(&e)?, image.inner(&image)?], dvector![0.5, 2.0], tolerance)?;
    agree(dvector![p.roughness(&e)?, p.roughness(&image)?], dvector![0.5, 0.5], tolerance)
}

#[test]
fn mercer_series_falls_short_where_the_measure_has_no_weight() -> Check {
    let spectrum =
        Covariance::new(Gaussian::new(1.0)?, Measure::empirical(on_line(&[0.0]))?)?.spectrum()?;
    let series = spectrum.eigenvalues()[0] * spectrum.eigenfunction(0)?.eval(&[1.0])?.powi(2);
    agree(series, E.powi(-2), rounding(8, 1.0))
}

#[test]
fn spectrum_exercise_on_counting_terms() -> Check {
    agree(exact(3.0, 1.0).ratio(), 2.0 / 3.0, rounding(4, 1.0))?;
    let terms = |s| (0..).find(|&count| exact(3.0, s).ratio().powi(count) <= 0.01);
    assert_eq!((terms(1.0), terms(10.0)), (Some(12), Some(113)));
    Ok(())
}

#[test]
fn spectrum_exercise_on_the_circle() -> Check {
    let kernel = kernel::from_fn(|x: &[f64], z: &[f64]| 1.0 + (x[0] - z[0]).cos());
    let covariance = Covariance::new(kernel, Measure::uniform(0.0..=TAU, 8)?)?;
    let tolerance = rounding(32, 1.0);
    agree(covariance.spectrum()?.eigenvalues(), dvector![1.0, 0.5, 0.5], tolerance)?;
    let points = covariance.measure().points().iter();
    let f: Vec<f64> = points.map(|x| x[0].cos().powi(2) + x[0].sin()).collect();
    agree(covariance.apply(&f)?.eval(&[1.0])?, 0.5 + 0.5 * 1f64.sin(), tolerance)
}

/// With γ = s = 1, the step sign x tends to a multiple of ψ₁. The next odd shape lags by r² = 1/4.
#[test]
fn spectrum_exercise_on_filtering_an_odd_function() -> Check {
    let (p, closed, times) = (Measure::gaussian(1.0, 120)?, exact(1.0, 1.0), 8);
    let covariance = Covariance::new(Gaussian::new(1.0)?, p.clone())?;
    let mut f = DVector::from_iterator(120, p.points().iter().map(|x| x[0].signum()));
    let e = p.points().iter().map(|x| Ok(closed.eigenfunctions(x[0], 2)?[1]));
    let e = e.collect::<mercer::Result<Vec<f64>>>()?;
    let limit = p.inner(f.as_slice(), &e)? * DVector::from_vec(e);
    for _ in 0..times {
        f = covariance.apply(f.as_slice())?.values(p.points())? / closed.eigenvalue(1);
    }
    let rest = f - limit;
    at_most(p.inner(rest.as_slice(), rest.as_slice())?.sqrt(), 0.25f64.powi(times), 0.0)
}

/// The one eigenvector is a multiple of the points, and its last large entry is the second.
#[test]
fn spectrum_signs_follow_the_last_large_entry() -> Check {
    for sign in [1.0, -1.0] {
        let points = on_line(&[-6.0, 4.0, -2.0].map(|x| sign * x));
        let p = Measure::new(points, &[1.0; 3])?;
        let e = Covariance::new(Linear, p)?.spectrum()?.eigenfunction(0)?;
        agree(e.eval(&[56f64.sqrt()])?, sign, rounding(32, 1.0))?;
    }
    Ok(())
}

#[test]
fn spectrum_exercise_on_the_minimum_kernel() -> Check {
    let (n, kernel) = (100, kernel::from_fn(|x: &[f64], z: &[f64]| x[0].min(z[0])));
    let spectrum = Covariance::new(kernel, Measure::uniform(0.0..=1.0, n)?)?.spectrum()?;
    // The kink limits the midpoint rule to an error of the order of the squared step.
    let tolerance = (n as f64).powi(-2);
    for j in 0..4 {
        let (frequency, sigma) = ((j as f64 + 0.5) * PI, spectrum.eigenvalues()[j]);
        agree(sigma, frequency.powi(-2), tolerance)?;
        let value = spectrum.eigenfunction(j)?.eval(&[0.3])?.abs();
        agree(value, SQRT_2 * (0.3 * frequency).sin().abs(), tolerance / sigma)?;
    }
    Ok(())
}

/// The terms of the constant's squared norm are √ω C(2r, r) / 4ʳ, with ω = 3.
#[test]
fn spectrum_exercise_on_the_constant() -> Check {
    let spectrum =
        Covariance::new(Gaussian::new(1.0)?, Measure::gaussian(1.0, 120)?)?.spectrum()?;
    let squares = spectrum.coefficients(&[1.0; 120])?.map(|c| c * c);
    let terms = squares.component_div(spectrum.eigenvalues());
    let expected = 3f64.sqrt() * dvector![1.0, 0.0, 0.5, 0.0, 0.375, 0.0, 0.3125];
    agree(terms.rows(0, 7), expected, rounding(120, 128.0))
}

#[test]
fn spectrum_takes_a_kernel_on_words() -> Check {
    let words = Points::from_items(["gram", "gauss", "hilbert", "green"].map(String::from));
    let kernel = kernel::from_fn(|x: &String, z: &String| f64::from(x[..1] == z[..1]));
    let spectrum = Covariance::new(kernel, Measure::empirical(words)?)?.spectrum()?;
    agree(spectrum.eigenvalues(), dvector![0.75, 0.25], rounding(16, 1.0))
}

#[test]
fn spectrum_measures_have_the_stated_points_and_weights() -> Check {
    let uniform = Measure::uniform(1.0..=7.0, 3)?;
    assert_eq!(uniform.points(), &on_line(&[2.0, 4.0, 6.0]));
    agree(uniform.weights(), DVector::repeat(3, 1.0 / 3.0), 0.0)?;
    let gaussian = Measure::gaussian(0.5, 2)?;
    assert_eq!(gaussian.points(), &on_line(&[-3.0, 3.0]));
    agree(gaussian.weights(), dvector![0.5, 0.5], 0.0)
}
