//! The printed algorithm is the specification: the crate's solvers and the NumPy listing are held to it.

use super::case::*;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::kernel;
use mercer::svm::{classify, projected_gradient};

#[test]
fn descent_takes_the_printed_steps() {
    for_all(|| {
        let (case, steps) = (Case::draw(), given("the steps", count(0..=19)));
        let (gram, descent) = (case.gram(), case.descent_after(steps)?);
        let (eta, max_gap) = (descent.step_size(), 1e-9);
        let found = projected_gradient(&gram, &case.y, case.lambda, eta, max_gap, steps)?;
        let error = (1 + steps) as f64 * case.rounding() / case.lambda;
        let arguments: [&dyn Json; 6] = [&gram, &case.y, &case.lambda, &eta, &max_gap, &steps];
        record("svm.projected_gradient", &arguments, &found, error);
        let (theta, history) = found;
        agree(theta, case.descent_after(history.len() - 1)?.coefficients(), error)
    });
}

/// Any f has λ‖f − f*‖² ≤ its gap, so the two functions are as close as their gaps say.
#[test]
fn the_fast_solver_finds_the_printed_classifier() {
    for_all(|| {
        let case = Case::draw();
        let (eta, model) = (case.descent_after(0)?.step_size(), case.fit()?);
        let (theta, history) =
            projected_gradient(&case.gram(), &case.y, case.lambda, eta, 1e-8, 100_000)?;
        let (primal, dual) = history[history.len() - 1];
        let distance = |gap: f64| ((gap + case.rounding()) / case.lambda).sqrt();
        let apart = distance(primal - dual) + distance(model.certificate().gap);
        at_most((&case.phi * &theta - case.weights(&model)).norm(), apart, 0.0)?;

        let new = points(5, case.points[0].len());
        let cross = kernel::cross(&case.kernel, &new, &case.points)?;
        let (labels, decisions) = (classify(&cross, &theta)?, model.decision(&new)?);
        let reach = quadratic::phi(&new).norm();
        // Near the boundary, the two solvers' errors may put a point on either side.
        if decisions.amin() > apart * reach {
            record("svm.classify", &[&cross, &theta], &labels, 0.0);
            agree(labels, model.predict(&new)?, 0.0)?;
        }
        Ok(())
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let solve = |gram, y, lambda, eta| projected_gradient(gram, y, lambda, eta, 1e-6, 10);
    let (indefinite, zero_one) = (dmatrix![1.0, 2.0; 2.0, 1.0], dvector![1.0, 0.0]);
    let three = dvector![1.0, -1.0, 1.0];
    refused(solve(&indefinite, &y, 0.1, 0.1), "positive");
    refused(solve(&gram, &zero_one, 0.1, 0.1), "-1 or +1");
    refused(solve(&gram, &three, 0.1, 0.1), "labels");
    refused(solve(&gram, &y, 0.0, 0.1), "lambda");
    refused(solve(&gram, &y, 0.1, f64::NAN), "step size");
    refused(solve(&gram, &y, 1e-300, 0.1), "a step");
    refused(classify(&gram, &three), "coefficients");
}
