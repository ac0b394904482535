//! The numbers that the chapter and its exercises work out by hand.

use super::embedded_normal;
use crate::support::*;
use mercer::embedding::{self, Mmd};
use mercer::kernel::{Gaussian, Linear, Polynomial};
use mercer::{Points, RkhsFunction};

#[test]
fn with_a_pencil() -> Check {
    let (xs, zs) = (on_line(&[1.0, 2.0]), on_line(&[3.0, 4.0, 8.0]));
    let (mmd, error) = (Mmd::new(Linear, &xs, &zs)?, rounding(32, 64.0));
    agree(mmd.biased_squared(), 12.25, error)?;
    agree(mmd.unbiased_squared()?, 29.0 / 3.0, error)?;
    let witness = mmd.witness()?;
    agree(witness.eval(&[1.0])?, -1.0, error)?;
    agree(embedding::variance(&witness, &xs)?, 0.25, error)?;
    agree(embedding::variance(&witness, &zs)?, 14.0 / 3.0, error)?;
    let test = mmd.permutation_test(999, 0)?;
    let others = dvector![16.0, 11.0, 9.0, 11.0, 6.0, 14.0, 1.0, 19.0, 24.0];
    let found = DVector::from_column_slice(test.null_statistics());
    agree(found, (others / 6.0).map(|gap: f64| gap * gap), error)?;
    agree(test.p_value(), 0.2, 0.0)
}

#[test]
fn what_a_quadratic_kernel_sees() -> Check {
    let mmd = |xs, zs| Mmd::new(Polynomial::new(2, 1.0, 1.0)?, &on_line(xs), &on_line(zs));
    let (spread, error) = (mmd(&[-1.0, 1.0], &[0.0])?, rounding(32, 100.0));
    agree(spread.biased_squared(), 1.0, error)?;
    agree(spread.witness()?.eval(&[3.0])?, 9.0, error)?;
    agree(mmd(&[-1.0, -1.0, 2.0], &[1.0, 1.0, -2.0])?.biased_squared(), 0.0, error)
}

#[test]
fn the_mmd_of_two_normal_distributions() -> Check {
    let (gamma, s, t) = (0.7, 0.8, 1.5);
    // The trapezoid rule turns each distribution into weights on a grid.
    let grid = DVector::from_fn(201, |i, _| (i as f64 - 100.0) / 10.0);
    let weights = grid.map(|x| (-x * x / 2.0).exp());
    let embed = |mean: f64| {
        let points = Points::from_scalars(grid.iter().map(|x| mean + s * x))?;
        RkhsFunction::new(Gaussian::new(gamma)?, points, &weights / weights.sum())
    };
    let inner = |t| embedded_normal(gamma, 2f64.sqrt() * s, t);
    let squared = embed(0.0)?.minus(&embed(t)?)?.norm()?.powi(2);
    agree(squared, 2.0 * (inner(0.0) - inner(t)), rounding(402, 4.0))
}

#[test]
fn the_variance_survives_a_large_mean() -> Check {
    let f = RkhsFunction::new(Linear, on_line(&[1.0]), vec![1.0])?;
    let points = on_line(&[1e8, 1e8 + 1.0, 1e8 + 2.0]);
    agree(embedding::variance(&f, &points)?, 2.0 / 3.0, rounding(2, 1.0))
}
