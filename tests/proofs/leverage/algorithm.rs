//! The printed algorithms are the specification: the crate's routes and the NumPy listings are held to them.

use super::case::case;
use crate::support::{refusal::refused, span::Span, view::*, *};
use mercer::fourier::Draws;
use mercer::leverage::{ConjugateGradients, IterativeRidge, random_pivots};
use mercer::leverage::{conjugate_gradients, randomly_pivoted_cholesky};
use mercer::{kernel, nystrom::Nystrom};

/// `Draws` has the generator of `random_pivots`, so one seed gives both routes the same numbers.
#[test]
fn the_fast_route_draws_the_printed_pivots() {
    for_all(|| {
        let (view, seed) = (View::varied("the points xᵢ", count(2..=8)), draw(0..u64::MAX));
        let (gram, mut draws) = (kernel::gram(&view.kernel, &view.points)?, Draws::new(seed));
        let m = given("m", count(1..=gram.nrows()));
        let uniforms = Vec::from_iter((0..m).map(|_| draws.uniform()));
        let found = randomly_pivoted_cholesky(&gram, &uniforms)?;
        let (landmarks, z) = &found;
        // A pivot may be far shorter than the other features, which magnifies its errors in them.
        let chosen = view.phi.select_columns(landmarks);
        let condition = Span::new(&chosen).condition * gram.trace() / chosen.norm_squared();
        let error = rounding(64, condition);
        // Once the span is complete, rounding decides whether there is another round.
        if m > Span::new(&view.phi).dimension() && error > 1e-12 {
            return Ok(());
        }
        let name = "leverage.randomly_pivoted_cholesky";
        record(name, &[&gram, &uniforms], &found, error * view.phi.norm());
        let fast = random_pivots(&view.kernel, &view.points, landmarks.len(), seed)?;
        agree(fast.to_matrix(), view.points.select(landmarks)?.to_matrix(), 0.0)?;
        let projected = Span::new(&chosen).projector() * &view.phi;
        agree(z * z.transpose(), projected.tr_mul(&projected), error * gram.trace())
    });
}

#[test]
fn no_draw_takes_a_point_that_is_in_the_span() -> mercer::Result<()> {
    let gram = DMatrix::from_diagonal(&dvector![0.0, 2.0, 3.0, 0.0]);
    assert_eq!(randomly_pivoted_cholesky(&gram, &[0.0; 4])?.0, [1, 2]);
    assert_eq!(randomly_pivoted_cholesky(&gram, &[1f64.next_down(); 4])?.0, [2, 1]);
    assert!(randomly_pivoted_cholesky(&DMatrix::zeros(2, 2), &[0.5])?.0.is_empty());
    Ok(())
}

/// Each step can magnify the earlier roundings by the condition numbers, so these are kept small.
#[test]
fn the_search_takes_the_printed_steps() {
    for_all(|| {
        let ((view, _), steps) = (case(), given("the steps", count(0..=3)));
        let a = given("A", shifted(view.gram() / (1.0 + view.size()), 0.1));
        let y = given("y", vector(a.nrows()));
        let inverse = given("P⁻¹", DMatrix::from_diagonal(&y.map(|_| scale(0.5..=2.0))));
        let found = conjugate_gradients(&a, &inverse, &y, 1e-6, steps)?;
        let error = rounding(64, (11.0 * 4.0f64).powi(steps as i32) * y.norm() / 0.1);
        let arguments: [&dyn Json; 5] = [&a, &inverse, &y, &1e-6, &steps];
        record("leverage.conjugate_gradients", &arguments, &found, error);
        let (alpha, history) = found;
        assert!(history.len() == steps + 1 || history[history.len() - 1] <= 1e-6 * y.norm());
        let mut search = ConjugateGradients::new(y.clone(), |x| Ok(&a * x), |r| Ok(&inverse * r))?;
        for &length in &history[1..] {
            search.step()?;
            agree(search.residual().norm(), length, error)?;
        }
        agree(search.residual(), &y - &a * &alpha, error)?;
        agree(search.solution(), alpha, error)
    });
}

#[test]
fn the_iterative_fit_is_the_printed_one_with_the_nystrom_preconditioner() {
    for_all(|| {
        let (n, lambda) = (count(3..=12), given("λ", scale(0.1..=2.0)));
        let (points, y) = (given("the points xᵢ", points(n, 2)), given("y", vector(n)));
        let (k, landmarks) = (Formula::Laplace(0.5).kernel(), points.select(&[0, 1])?);
        let z = Nystrom::new(k.clone(), &landmarks)?.features(&points)?;
        let inverse = shifted(&z * z.transpose(), lambda).try_inverse().unwrap();
        let gram = kernel::gram(&k, &points)?;
        let a = shifted(gram.clone(), lambda);
        let (alpha, history) = conjugate_gradients(&a, &inverse, &y, 1e-8, 1000)?;
        let ridge = IterativeRidge::exact(k, lambda, landmarks).bias(false).tolerance(1e-8);
        let model = ridge.fit(&points, y.as_slice())?;
        // Both A and P have a condition number of at most 1 + n/λ.
        let error = rounding(64, (1.0 + n as f64 / lambda).powi(2) * y.norm());
        if let Some(&after_one_step) = history.get(1) {
            agree(model.errors()[1] * y.norm(), after_one_step, error)?;
        }
        // Each route's residual bounds the error of its fitted values.
        agree(model.predict(&points)?, gram * alpha, 2e-8 * y.norm() + error)
    });
}

#[test]
fn bad_input_is_refused() {
    let (one, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let (indefinite, singular) = (dmatrix![1.0, 2.0; 2.0, 1.0], DMatrix::repeat(2, 2, 1.0));
    refused(randomly_pivoted_cholesky(&indefinite, &[0.5]), "positive definite");
    refused(randomly_pivoted_cholesky(&dmatrix![-1e-20, 0.0; 0.0, 1.0], &[0.0]), "non-negative");
    refused(randomly_pivoted_cholesky(&(1e308 * &one), &[0.5]), "the trace");
    refused(randomly_pivoted_cholesky(&one, &[]), "at least 1");
    refused(randomly_pivoted_cholesky(&one, &[0.5; 3]), "at least 3");
    for u in [-0.1, 1.0, f64::NAN] {
        refused(randomly_pivoted_cholesky(&one, &[u]), "below 1");
    }
    refused(conjugate_gradients(&indefinite, &one, &y, 1e-6, 9), "positive definite");
    refused(conjugate_gradients(&singular, &one, &y, 1e-6, 9), "an eigenvalue of A");
    refused(conjugate_gradients(&one, &(1e-200 * &one), &y, 1e-6, 9), "an eigenvalue of P⁻¹");
    refused(conjugate_gradients(&one, &dmatrix![1.0], &y, 1e-6, 9), "rows of P⁻¹");
    refused(conjugate_gradients(&one, &one, &dvector![1.0], 1e-6, 9), "targets");
    refused(conjugate_gradients(&one, &one, &(1e200 * &y), 1e-6, 9), "the largest target");
    refused(conjugate_gradients(&one, &one, &y, 0.0, 9), "the tolerance");
}
