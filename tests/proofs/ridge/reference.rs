//! Against scikit-learn, on the penguins and on CO₂ at Mauna Loa.

use crate::support::regression::{penguins, scikit_learn};
use crate::support::*;
use mercer::kernel::{self, Gaussian, Laplace};
use mercer::ridge::{LeaveOneOut, Ridge};
use std::f64::consts::PI;

/// scikit-learn's `alpha` in every reference fit.
const ALPHA: f64 = 0.1;

/// Roundings of the largest target, magnified by a bound on the condition number of K + λI.
fn tolerance(targets: &[f64], diagonal: f64) -> f64 {
    let condition = targets.len() as f64 * diagonal / ALPHA;
    rounding(4, condition * targets.iter().copied().fold(0.0, f64::max))
}

fn predicts_penguins(name: &str, lambda: f64) -> Check {
    let data = penguins();
    let mut ridge = Ridge::with_lambda(data.kernel, lambda).bias(name.ends_with("intercept"));
    if name.starts_with("nystrom") {
        ridge = ridge.landmarks(data.landmarks);
    }
    let found = ridge.fit(&data.points, &data.masses)?.predict(&data.held_out)?;
    agree(found, scikit_learn(name), tolerance(&data.masses, 1.0))
}

const FITS: [&str; 4] = ["exact", "exact_intercept", "nystrom", "nystrom_intercept"];

#[test]
fn lambda_is_the_alpha_of_scikit_learn() -> Check {
    FITS.iter().try_for_each(|name| predicts_penguins(name, ALPHA))
}

#[test]
fn scikit_learn_rejects_lambda_scaled_by_n() {
    let n = penguins().masses.len() as f64;
    for name in FITS {
        assert_rejected(predicts_penguins(name, ALPHA / n));
        assert_rejected(predicts_penguins(name, ALPHA * n));
    }
}

#[test]
fn leave_one_out_matches_the_refits_of_scikit_learn() -> Check {
    let data = penguins();
    let path = LeaveOneOut::new(data.kernel, &data.points, &data.masses)?.bias(false);
    let tolerance = tolerance(&data.masses, 1.0);
    agree(path.residuals(ALPHA)?, scikit_learn("leave_one_out"), tolerance)
}

#[test]
fn the_co2_forecast_matches_scikit_learn() -> Check {
    let (years, ppm) = data::co2();
    let n = years.partition_point(|&year| year < 1992.0);
    let yearly =
        kernel::from_fn(|x: &[f64], z: &[f64]| (-(PI * (x[0] - z[0])).sin().powi(2)).exp());
    let kernel = 2500.0 * Gaussian::with_length_scale(50.0)?
        + 4.0 * yearly * Gaussian::with_length_scale(100.0)?
        + 0.25 * Laplace::new(1.0)?;
    let model = Ridge::with_lambda(kernel, ALPHA).fit(&on_line(&years[..n]), &ppm[..n])?;
    let forecast = model.predict(&on_line(&years[n..]))?;
    agree(forecast, scikit_learn("co2"), tolerance(&ppm[..n], 2504.25))
}
