//! The printed algorithm is the specification: the crate's fit and the NumPy listing are held to it.

use crate::support::refusal::refused;
use crate::support::{view::*, *};
use mercer::kernel;
use mercer::losses::{Logistic, Loss, logistic_regression, probability};

/// The gap that the printed function is asked for. The fall of each step is then far above rounding.
const MAX_GAP: f64 = 1e-7;

/// Runs the printed function and records the call. Returns α, its gap, and the rounding error of both.
fn fit(
    gram: &DMatrix<f64>,
    y: &DVector<f64>,
    lambda: f64,
) -> mercer::Result<(DVector<f64>, f64, f64)> {
    let found = logistic_regression(gram, y, lambda, MAX_GAP, 50)?;
    // The size of α times the condition number of Newton's matrix.
    let error = rounding(64 * found.1.len(), (1.0 + 1.0 / lambda) * (1.0 + gram.trace() / lambda));
    record("losses.logistic_regression", &[gram, y, &lambda, &MAX_GAP, &50usize], &found, error);
    let (alpha, gaps) = found;
    Ok((alpha, gaps[gaps.len() - 1], error))
}

/// Any f has λ‖f − f*‖² ≤ its gap, so the two functions are as close as their gaps say.
#[test]
fn the_fast_solver_finds_the_printed_probabilities() {
    for_all(|| {
        let view = View::draw("the points xᵢ", count(2..=8));
        let (y, lambda) = (labels(view.points.len()), given("λ", scale(0.01..=2.0)));
        let (alpha, gap, error) = fit(&view.gram(), &y, lambda)?;
        at_most(gap, MAX_GAP, 0.0)?;
        let settings = Logistic::with_lambda(view.kernel.clone(), lambda).bias(false);
        let model = settings.fit(&view.points, y.as_slice())?;
        let distance = |gap: f64| ((gap + rounding(64, view.size() / lambda)) / lambda).sqrt();
        let apart = distance(gap) + distance(model.certificate().gap);
        at_most(
            (&view.phi * &alpha - view.space.coordinates(model.function())).norm(),
            apart,
            error,
        )?;

        let cross = kernel::cross(&view.kernel, &view.new.0, &view.points)?;
        let found = probability(&cross, &alpha)?;
        let error = rounding(32, 1.0 + view.size() * alpha.lp_norm(1));
        record("losses.probability", &[&cross, &alpha], &found, error);
        // The logistic function has no slope above ¼.
        agree(found, model.probability(&view.new.0)?, apart * view.new.1.norm() / 4.0 + error)
    });
}

/// The gap is P(f) − D(β), and the step is a halving of Newton's in explicit features.
#[test]
fn each_step_is_newtons_and_each_gap_is_the_duality_gap() {
    for_all(|| {
        let view = View::draw("the points xᵢ", count(2..=8));
        let (y, lambda) = (labels(view.points.len()), given("λ", scale(0.01..=2.0)));
        let steps = given("the steps before", count(0..=3));
        let (alpha, gaps) = logistic_regression(&view.gram(), &y, lambda, MAX_GAP, steps)?;
        let (gap, w) = (gaps[gaps.len() - 1], &view.phi * alpha);
        let u = view.phi.tr_mul(&w);
        let slopes = y.zip_map(&u, |y, u| -y / (1.0 + (y * u).exp()));
        let losses = y.zip_map(&u, |y, u| Loss::Logistic.value(y, u));
        let conjugates = y.zip_map(&slopes, |y, v| Loss::Logistic.conjugate(y, v));
        let primal = losses.sum() + lambda * w.norm_squared();
        let dual = -conjugates.sum() - (&view.phi * &slopes).norm_squared() / (4.0 * lambda);
        let error = rounding(256, (1.0 + w.norm()) * (1.0 + view.size() / lambda));
        agree(gap, primal - dual, error)?;
        if gap <= MAX_GAP {
            return Ok(());
        }

        let curvatures = DMatrix::from_diagonal(&slopes.map(|v| v.abs() * (1.0 - v.abs())));
        let hessian = shifted(&view.phi * curvatures * view.phi.transpose(), 2.0 * lambda);
        let newton = -hessian.cholesky().unwrap().solve(&(2.0 * lambda * &w + &view.phi * slopes));
        let (next, _) = logistic_regression(&view.gram(), &y, lambda, MAX_GAP, steps + 1)?;
        let step = &view.phi * next - w;
        let halvings = (newton.norm() / step.norm()).log2().round().max(0.0);
        agree(step, &newton / halvings.exp2(), error * (1.0 + newton.norm()))
    });
}

/// Whole steps from α = 0 diverge on these points.
#[test]
fn halving_brings_unscaled_points_to_the_optimum() -> Check {
    let x = dmatrix![-10.0, -50.0; 10.0, -50.0; -10.0, 50.0; -1.0, 1.0];
    let (_, gap, _) = fit(&(&x * x.transpose()), &dvector![1.0, -1.0, 1.0, 1.0], 0.01)?;
    at_most(gap, MAX_GAP, 0.0)
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let solve = |gram, y, lambda, max_gap| logistic_regression(gram, y, lambda, max_gap, 10);
    let (indefinite, zero) = (dmatrix![1.0, 2.0; 2.0, 1.0], DMatrix::zeros(2, 2));
    let (zero_one, three) = (dvector![1.0, 0.0], dvector![1.0, -1.0, 1.0]);
    refused(solve(&indefinite, &y, 0.1, 0.1), "positive");
    refused(solve(&gram, &zero_one, 0.1, 0.1), "-1 or +1");
    refused(solve(&gram, &three, 0.1, 0.1), "labels");
    refused(solve(&gram, &y, 0.0, 0.1), "lambda must be positive");
    refused(solve(&gram, &y, 1e-20, 0.1), "rounding error");
    refused(solve(&zero, &y, 1e-310, 0.1), "a step");
    refused(solve(&gram, &y, 0.1, f64::NAN), "gap");
    refused(probability(&gram, &three), "coefficients");
}
