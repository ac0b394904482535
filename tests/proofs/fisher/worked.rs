//! The chapter's counterexamples, and the numbers that it and its exercises work out by hand.

use super::case::Case;
use crate::support::*;
use mercer::Points;
use mercer::fisher::Fisher;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::ridge::Ridge;

#[test]
fn with_a_pencil() -> Check {
    let points = Points::from_rows([[0.0, 1.0], [2.0, 1.0], [-2.0, -1.0], [0.0, -1.0]])?;
    let model = Fisher::with_lambda(Linear, 1.0).fit(&points, &[1.0, 1.0, -1.0, -1.0])?;
    let (f, root, error) = (model.function(), 4.8f64.sqrt(), rounding(32, 12.0));
    agree(model.eigenvalue(), 4.8, error)?;
    agree(root * f.coefficients(), dvector![0.9, 0.1, -0.1, -0.9], error)?;
    agree(root * model.decision(&points)?, dvector![2.0, 2.8, -2.8, -2.0], error)?;
    [0.5, 4.0, 1e6].into_iter().try_for_each(|lambda| {
        let model = Fisher::with_lambda(Linear, lambda).fit(&points, &[1.0, 1.0, -1.0, -1.0])?;
        agree(lambda * model.eigenvalue(), 4.0 + 4.0 * lambda / (4.0 + lambda), error)
    })
}

/// The points 1 and 2 under the linear kernel, with λ = 1.
#[test]
fn a_singular_gram_matrix_makes_every_number_an_eigenvalue() -> Check {
    let (points, nu) = (on_line(&[1.0, 2.0]), dvector![1.0, -1.0]);
    let k = kernel::gram(&Linear, &points)?;
    let (a, b) = (&k * &nu * nu.transpose() * &k, k);
    assert_eq!(a, dmatrix![1.0, 2.0; 2.0, 4.0]);
    for rho in [-3.0, 0.0, 1.0, 1000.0] {
        assert_eq!((&a - rho * &b) * dvector![2.0, -1.0], dvector![0.0, 0.0]);
    }
    assert!(b.cholesky().is_none());
    let model = Fisher::with_lambda(Linear, 1.0).fit(&points, nu.as_slice())?;
    agree(model.eigenvalue(), 1.0, 0.0)?;
    agree(model.function().eval(&[1.0])?, -1.0, 0.0)
}

/// The Gaussian's K is invertible on paper, and B still has no Cholesky factor.
#[test]
fn the_usual_eigensolver_fails_where_the_closed_form_does_not() -> Check {
    let class = |start: f64| Points::from_scalars((0..15).map(|i| start + f64::from(i) / 7.0));
    let case = Case { xs: class(0.0)?, zs: class(1.05)?, lambda: 1.0 };
    let gaussian = Gaussian::new(1.0)?;
    let k = kernel::gram(&gaussian, &case.pooled())?;
    let b = &k * case.h() * &k + &k;
    assert!(b.clone().cholesky().is_none());
    let model = Fisher::with_lambda(gaussian, 1.0).fit(&case.pooled(), &case.labels())?;
    let (alpha, delta) = (model.function().coefficients(), k * case.nu());
    let error = rounding(120, b.norm() * alpha.norm());
    agree(delta.dot(alpha) * delta, model.eigenvalue() * b * alpha, error)
}

#[test]
fn rho_falls_as_lambda_grows_and_their_product_does_not() {
    for_all(|| {
        let (case, factor) = (Case::draw(), given("the factor", scale(1.1..=100.0)));
        let heavier = Case { lambda: factor * case.lambda, ..case.clone() };
        let ratio = heavier.fit()?.eigenvalue() / case.fit()?.eigenvalue();
        let error = case.error() + heavier.error();
        at_most(ratio, 1.0, error)?;
        at_most(1.0, factor * ratio, error)
    });
}

#[test]
fn the_total_scatter_gives_the_same_direction() {
    for_all(|| {
        let case = Case::draw();
        let (fisher, phi) = (case.fit()?, quadratic::phi(&case.pooled()));
        let (n, mean) = (phi.ncols() as f64, phi.column_mean());
        let total = &phi * phi.transpose() - n * &mean * mean.transpose();
        let direction =
            (total + case.lambda * case.identity()).cholesky().unwrap().solve(&case.delta());
        let (rho, t) = (fisher.eigenvalue(), (case.xs.len() * case.zs.len()) as f64 / n);
        agree(direction.dot(&case.delta()) * (1.0 + t * rho) / rho, 1.0, case.error())?;
        let w = quadratic::coordinates(fisher.function());
        agree(direction * (1.0 + t * rho) / rho.sqrt(), w, case.error() / case.lambda.sqrt())
    });
}

#[test]
fn fewer_than_four_over_rho_points_are_misclassified() {
    for_all(|| {
        let case = Case::draw();
        let model = case.fit()?;
        let predictions = model.predict(&case.pooled())?;
        let wrong = predictions.iter().zip(case.labels()).filter(|&(&found, label)| found != label);
        at_most(wrong.count() as f64 * model.eigenvalue(), 4.0, 0.0)
    });
}

#[test]
fn ridge_regression_on_the_labels_finds_the_same_direction() {
    for_all(|| {
        let case = Case::draw();
        let (fisher, n) = (case.fit()?, case.pooled().len());
        let ridge = Ridge::with_lambda(quadratic::kernel(), case.lambda)
            .fit(&case.pooled(), &case.labels())?;
        let (rho, t) = (fisher.eigenvalue(), (case.xs.len() * case.zs.len()) as f64 / n as f64);
        let factor = 2.0 * t * rho.sqrt() / (1.0 + t * rho);
        // The factor is at most √t, and ridge's own error is on the scale of ‖y‖ = √n.
        let error = case.error() * (n as f64 / case.lambda).sqrt();
        let expected = factor * quadratic::coordinates(fisher.function());
        agree(quadratic::coordinates(ridge.function()), expected, error)?;
        let midpoint = (ridge.predict(&case.xs)?.mean() + ridge.predict(&case.zs)?.mean()) / 2.0;
        let imbalance = DVector::from_vec(case.labels()).mean();
        let length = quadratic::phi(&case.pooled()).norm();
        agree(midpoint, imbalance / (1.0 + t * rho), error * length)
    });
}

#[test]
fn the_generator_reaches_the_awkward_cases_with_small_tolerances() {
    let all = sample(256, Case::draw);
    let count = |holds: fn(&Case) -> bool| all.iter().filter(|case| holds(case)).count();
    assert!(count(|case| case.pooled().len() > case.delta().len()) > 50, "singular K");
    assert!(count(|case| case.pooled().len() < case.delta().len()) > 30, "room off the span");
    assert!(count(|case| case.scatter().amax() == 0.0) > 1, "zero scatter");
    assert!(count(|case| case.error() < 1e-6) > 230, "small tolerances");
}
