//! The error of ridge regression, and the points that matter to it.

use super::case::{case, error};
use crate::support::{view::*, *};
use mercer::leverage::{self, FixedDesign, randomly_pivoted_cholesky};
use mercer::ridge::Ridge;

// ANCHOR: ridge_bias_variance
/// The noise is ±s√n at one random point, which has the mean 0 and the covariance s²I.
fn is_the_mean_error(
    view: &View,
    lambda: f64,
    truth: &DVector<f64>,
    s: f64,
    claimed: f64,
) -> Check {
    let (n, ridge) = (truth.len(), Ridge::with_lambda(view.kernel.clone(), lambda).bias(false));
    let mut mean = 0.0;
    for (i, sign) in (0..n).flat_map(|i| [(i, -1.0), (i, 1.0)]) {
        let mut y = truth.clone();
        y[i] += sign * s * (n as f64).sqrt();
        let fitted = ridge.fit(&view.points, y.as_slice())?.predict(&view.points)?;
        mean += (fitted - truth).norm_squared() / (2 * n * n) as f64;
    }
    let error = error(view, lambda) * (truth.norm_squared() + s * s);
    verify("squared bias + variance = the mean error of the refits", claimed, mean, error)
}

#[test]
fn ridge_bias_variance() {
    for_all(|| {
        let ((view, lambda), s) = (case(), given("s", scale(0.1..=2.0)));
        let truth = given("the true values", vector(view.points.len()));
        let design = FixedDesign::new(&view.kernel, &view.points, truth.as_slice())?;
        is_the_mean_error(
            &view,
            lambda,
            &truth,
            s,
            design.squared_bias(lambda)? + design.variance(lambda, s * s)?,
        )
    });
}
// ANCHOR_END: ridge_bias_variance

// ANCHOR: ridge_bias_variance_control
#[test]
fn ridge_bias_variance_rejects_shares_that_are_not_squared() -> Check {
    let view = View::on_line(Formula::Linear, &[1.0]);
    let dimension =
        FixedDesign::new(&view.kernel, &view.points, &[0.0])?.effective_dimension(1.0)?;
    rejects(
        "takes s²d(λ)/n for the variance",
        is_the_mean_error(&view, 1.0, &dvector![0.0], 1.0, dimension),
    )
}
// ANCHOR_END: ridge_bias_variance_control

// ANCHOR: effective_dimension-comparison
/// The bound has λ‖f‖² over `four`.
fn bounds_the_error(view: &View, lambda: f64, w: &DVector<f64>, s: f64, four: f64) -> Check {
    let (n, truth) = (view.points.len() as f64, view.phi.tr_mul(w));
    let design = FixedDesign::new(&view.kernel, &view.points, truth.as_slice())?;
    let exact = design.squared_bias(lambda)? + design.variance(lambda, s * s)?;
    let bound =
        (lambda * w.norm_squared() / four + s * s * design.effective_dimension(lambda)?) / n;
    verify(
        "the error ≤ (λ‖f‖²/4 + s²d(λ))/n",
        exact,
        bound,
        error(view, lambda) * truth.norm_squared(),
    )
}
// ANCHOR_END: effective_dimension-comparison

// ANCHOR: effective_dimension
#[test]
fn effective_dimension() {
    for_all(|| {
        let ((view, lambda), s) = (case(), given("s", number().abs()));
        bounds_the_error(
            &view,
            lambda,
            &given("the weights of f", vector(view.phi.nrows())),
            s,
            4.0,
        )?;

        let (b, top) = (given("b", 1.0 + scale(0.1..=4.0)), given("cn", scale(0.1..=1000.0)));
        let dimension: f64 = (1..=500)
            .map(|j| top / f64::from(j).powf(b))
            .map(|sigma| sigma / (sigma + lambda))
            .sum();
        let angle = std::f64::consts::PI / b;
        verify(
            "d(λ) for 500 eigenvalues cn/jᵇ ≤ its bound",
            dimension,
            (top / lambda).powf(1.0 / b) * angle / angle.sin(),
            0.0,
        )
    });
}
// ANCHOR_END: effective_dimension

// ANCHOR: effective_dimension_control
#[test]
fn effective_dimension_rejects_a_smaller_bias() -> Check {
    let view = View::on_line(Formula::Linear, &[1.0]);
    rejects("divides by 5 and not by 4", bounds_the_error(&view, 1.0, &dvector![1.0], 0.0, 5.0))
}
// ANCHOR_END: effective_dimension_control

// ANCHOR: leverage_scores
fn is_the_least_cost(view: &View, lambda: f64, i: usize, claimed: f64) -> Check {
    let gram = view.gram();
    let best =
        Qp::minimise(2.0 * shifted(&gram / lambda, 1.0), -2.0 * gram.column(i) / lambda).solve();
    let cost =
        best.x.norm_squared() + (view.phi.column(i) - &view.phi * &best.x).norm_squared() / lambda;
    verify(
        "the score = the least ‖a‖² + ‖φ(xᵢ) − Φa‖²/λ",
        claimed,
        cost,
        best.accuracy + error(view, lambda),
    )
}

#[test]
fn leverage_scores() {
    for_all(|| {
        let (view, lambda) = case();
        let scores = leverage::leverage_scores(&view.kernel, &view.points, lambda)?;
        is_the_least_cost(&view, lambda, 0, scores[0])?;
        assert!(scores.min() >= 0.0 && scores.max() < 1.0);
        let dimension = falling(&view.gram()).map(|sigma| sigma / (sigma + lambda)).sum();
        verify("the sum of the scores = d(λ)", scores.sum(), dimension, error(&view, lambda))
    });
}
// ANCHOR_END: leverage_scores

// ANCHOR: leverage_scores_control
#[test]
fn leverage_scores_rejects_a_score_that_ignores_the_others() -> Check {
    let view = View::on_line(Formula::Linear, &[1.0, 1.0]);
    rejects("scores a point as if it were alone", is_the_least_cost(&view, 1.0, 0, 0.5))
}
// ANCHOR_END: leverage_scores_control

// ANCHOR: random_pivots
/// The printed algorithm runs once for each point, with a draw from the middle of that point's interval.
fn leaves_on_average(view: &View, chances: &DVector<f64>) -> Check {
    let (a, mut mean) = (view.gram(), view.gram());
    for i in (0..chances.len()).filter(|&i| a[(i, i)] > 0.0) {
        let u = (a.diagonal().rows(0, i).sum() + a[(i, i)] / 2.0) / a.trace();
        let (_, z) = randomly_pivoted_cholesky(&a, &[u.min(1f64.next_down())])?;
        mean -= chances[i] * &z * z.transpose();
    }
    verify(
        "the mean residual = R − R²/tr R",
        mean,
        &a - &a * &a / a.trace(),
        rounding(64, view.size()),
    )
}

#[test]
fn random_pivots() {
    for_all(|| {
        let view = View::varied("the points xᵢ", count(2..=6));
        leaves_on_average(&view, &(view.gram().diagonal() / view.gram().trace()))
    });
}
// ANCHOR_END: random_pivots

// ANCHOR: random_pivots_control
#[test]
fn random_pivots_rejects_a_uniform_draw() -> Check {
    let points = mercer::Points::from_rows([[1.0, 0.0], [0.0, 2.0]])?;
    let view = View::new(Formula::Linear, points.clone(), points);
    rejects("draws the pivot uniformly", leaves_on_average(&view, &dvector![0.5, 0.5]))
}
// ANCHOR_END: random_pivots_control
