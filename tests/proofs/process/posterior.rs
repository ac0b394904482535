//! The mean and the variance, and what they mean.

use super::case::Case;
use crate::support::{span::Span, view::*, *};
use mercer::{Points, kernel::Linear, representer::interpolant, ridge::Ridge};

// ANCHOR: process_posterior
/// Given the rest, the last entry of a normal vector has the variance 1/Pₗₗ, for P the inverse covariance.
fn is_conditional(case: &Case, mean: f64, variance: f64) -> Check {
    let (mut all, n) = (case.view.phi.clone(), case.y.len());
    all.extend([case.view.new.1.clone()]);
    let precision = shifted(all.tr_mul(&all), case.noise).cholesky().unwrap().inverse();
    let conditional = -precision.column(n).rows(0, n).dot(&case.y) / precision[(n, n)];
    verify("the posterior mean = that from the precision matrix", mean, conditional, case.error())?;
    verify("v(x) + s² = the variance from it", variance, 1.0 / precision[(n, n)], case.error())
}

#[test]
fn process_posterior() {
    for_all(|| {
        let case = Case::draw();
        let x = given("the new point", case.view.new.0.clone());
        let (mean, v) = case.posterior(case.y.len(), &x)?;
        is_conditional(&case, mean, v + case.noise)?;
        let ridge = Ridge::with_lambda(case.view.kernel.clone(), case.noise).bias(false);
        let fitted = ridge.fit(&case.view.points, case.y.as_slice())?.predict(&x)?;
        verify("the mean = ridge regression's with λ at s²", mean, fitted, case.error())
    });
}
// ANCHOR_END: process_posterior

// ANCHOR: process_posterior_control
#[test]
fn process_posterior_rejects_an_observation_with_no_noise() -> Check {
    let case = Case::fixed();
    let (mean, v) = case.posterior(2, &case.view.new.0)?;
    rejects("takes v(x) for the variance of a new y", is_conditional(&case, mean, v))
}
// ANCHOR_END: process_posterior_control

// ANCHOR: process_worst_case
/// The error at x is linear in the weights w of f and in e/s. Refitting to each unit vector gives its
/// gradient, whose length is the largest error over the ball. The noise has the size `s`.
fn is_the_worst_error(case: &Case, s: f64) -> Check {
    let (View { kernel, points, phi, new, .. }, n) = (&case.view, case.y.len());
    let ridge = Ridge::with_lambda(kernel.clone(), case.noise).bias(false);
    let fit = |y: DVector<f64>| {
        Ok::<_, mercer::Error>(ridge.fit(points, y.as_slice())?.predict(&new.0)?[0])
    };
    let mut worst = 0.0;
    for j in 0..phi.nrows() {
        worst += (fit(phi.row(j).transpose())? - new.1[j]).powi(2);
    }
    for i in 0..n {
        worst += fit(DVector::from_fn(n, |l, _| s * f64::from(l == i)))?.powi(2);
    }
    verify("v(x) = the largest squared error", case.posterior(n, &new.0)?.1, worst, case.error())
}

#[test]
fn process_worst_case() {
    for_all(|| {
        let case = Case::draw();
        note("the new point", &case.view.new.0);
        is_the_worst_error(&case, case.noise.sqrt())
    });
}
// ANCHOR_END: process_worst_case

// ANCHOR: process_worst_case_control
#[test]
fn process_worst_case_rejects_a_ball_with_no_noise() -> Check {
    rejects("allows no noise", is_the_worst_error(&Case::fixed(), 0.0))
}
// ANCHOR_END: process_worst_case_control

// ANCHOR: process_leave_one_out
fn is_a_refit(case: &Case, (means, variances): (DVector<f64>, DVector<f64>)) -> Check {
    for i in 0..case.y.len() {
        let (others, x) =
            (case.fit((0..case.y.len()).filter(|&j| j != i))?, case.view.points.select(&[i])?);
        let refit = dvector![others.predict(&x)?[0], others.deviation(&x)?[0].powi(2)];
        verify(
            "the formulas = the mean and variance of a refit",
            dvector![means[i], variances[i]],
            refit,
            case.error(),
        )?;
    }
    Ok(())
}

#[test]
fn process_leave_one_out() {
    for_all(|| {
        let case = Case::draw();
        is_a_refit(&case, case.model()?.leave_one_out()?)
    });
}
// ANCHOR_END: process_leave_one_out

// ANCHOR: process_leave_one_out_control
#[test]
fn process_leave_one_out_rejects_the_fit_to_all() -> Check {
    let case = Case::fixed();
    let (model, points) = (case.model()?, &case.view.points);
    let own = (model.predict(points)?, model.deviation(points)?.map(|it| it * it));
    rejects("uses the fit to all the points", is_a_refit(&case, own))
}
// ANCHOR_END: process_leave_one_out_control

// ANCHOR: process_paths
/// A draw is Uw for standard normal w. The mean of a quadratic form in w is its sum over the unit vectors.
fn has_mean_squared_norm(u: &DMatrix<f64>, claimed: usize) -> Check {
    let (points, mut mean) = (Points::from_matrix(u)?, 0.0);
    for values in u.column_iter() {
        mean += interpolant(Linear, &points, values.clone_owned().as_slice())?.norm()?.powi(2);
    }
    let error = rounding(64, u.ncols() as f64 * Span::new(&u.transpose()).condition);
    verify("the mean squared norm = rank K", mean, claimed as f64, error)
}

#[test]
fn process_paths() {
    for_all(|| {
        let u = given("the features u(xᵢ)", matrix(count(1..=6), count(1..=5)).map(f64::round));
        has_mean_squared_norm(&u, Span::new(&u).dimension())
    });
}
// ANCHOR_END: process_paths

// ANCHOR: process_paths_control
#[test]
fn process_paths_rejects_the_number_of_points() -> Check {
    rejects("takes n for the rank", has_mean_squared_norm(&dmatrix![1.0; 2.0], 2))
}
// ANCHOR_END: process_paths_control

#[test]
fn a_new_observation_has_the_variance_of_f_and_of_the_noise() {
    for_all(|| {
        let case = Case::draw();
        let (model, x) = (case.model()?, &case.view.new.0);
        is_conditional(&case, model.predict(x)?[0], model.deviation(x)?[0].powi(2))
    });
}
