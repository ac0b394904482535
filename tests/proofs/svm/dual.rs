//! From the hinge loss to the dual, and what its solution says about each point.

use super::case::*;
use crate::support::*;
use mercer::svm::Svm;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

// ANCHOR: svm_finite_primal
/// The objective in θ is the hinge objective of w = Φθ, and at the fitted θ it is the least over all w.
fn reduces(case: &Case, theta: &DVector<f64>, penalty: &DMatrix<f64>) -> Check {
    let in_theta = |theta: &DVector<f64>| {
        let margins = (case.gram() * theta).component_mul(&case.y);
        margins.map(|m| (1.0 - m).max(0.0)).mean() + case.lambda * theta.dot(&(penalty * theta))
    };
    let scale = (1.0 + case.lambda * case.phi.norm_squared()) * (1.0 + theta.norm_squared());
    let error = case.rounding() + rounding(64, scale);
    agree(
        in_theta(theta),
        case.primal(&(&case.phi * theta), 0.0),
        error,
    )?;
    let fitted = case.fit()?.multipliers().component_mul(&case.y) / (2.0 * case.lambda);
    let optimum = case.optimum();
    agree(in_theta(&fitted), optimum.value, optimum.error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_finite_primal(case in case(), theta in vector(8)) {
        reduces(&case, &theta.rows(0, case.n()).into(), &case.gram())?;
    }
}
// ANCHOR_END: svm_finite_primal

// ANCHOR: svm_finite_primal_control
#[test]
fn svm_finite_primal_rejects_the_euclidean_norm_of_theta() {
    let theta = dvector![1.0, 0.0, 0.0];
    assert_rejected(reduces(&Case::pencil(), &theta, &DMatrix::identity(3, 3)));
}
// ANCHOR_END: svm_finite_primal_control

// ANCHOR: svm_slack_form
/// At the optimum of the programme the slacks are the hinges, and its value is the fitted objective.
fn slacks_are_hinges(case: &Case, optimum: &Optimum) -> Check {
    // A slack that is too large by δ costs δ/n.
    let error = case.n() as f64 * optimum.error;
    agree(&optimum.xi, case.hinges(&optimum.w, optimum.b), error)?;
    let model = case.fit()?;
    let w = case.weights(&model);
    agree(model.slacks(), case.hinges(&w, model.bias()), optimum.error)?;
    agree(case.primal(&w, model.bias()), optimum.value, optimum.error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_slack_form(case in any_case()) {
        slacks_are_hinges(&case, &case.optimum())?;
    }
}
// ANCHOR_END: svm_slack_form

// ANCHOR: svm_slack_form_control
/// A point far beyond the margin would earn a reward.
#[test]
fn svm_slack_form_rejects_negative_slacks() {
    let case = Case::pencil();
    assert_rejected(slacks_are_hinges(
        &case,
        &case.optimum_with_slacks_from(-1.0),
    ));
}
// ANCHOR_END: svm_slack_form_control

// ANCHOR: svm_stationarity
/// Moving w by `shift` from Φθ adds λ‖shift‖² to the Lagrangian, and the slacks `xi` add nothing.
fn minimises_lagrangian(
    case: &Case,
    (theta, alpha, beta): (&DVector<f64>, &DVector<f64>, &DVector<f64>),
    (shift, xi): (DVector<f64>, DVector<f64>),
) -> Check {
    let lagrangian = |w: &DVector<f64>, xi: &DVector<f64>| {
        let surplus = (case.margins(w, 0.0) + xi).add_scalar(-1.0);
        xi.mean() + case.lambda * w.norm_squared() - alpha.dot(xi) - beta.dot(&surplus)
    };
    let w = &case.phi * theta;
    let rise = lagrangian(&(&w + &shift), &xi) - lagrangian(&w, &DVector::zeros(case.n()));
    let square = case.lambda * shift.norm_squared();
    agree(rise, square, case.rounding() + rounding(64, square))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_stationarity(case in case(), steps in 0..20usize, shift in vector(6), xi in vector(8)) {
        let descent = case.descent_after(steps)?;
        let (theta, beta) = (descent.coefficients(), descent.multipliers());
        let alpha = beta.map(|beta| case.upper() - beta);
        let moves = (shift.rows(0, case.phi.nrows()).into(), xi.rows(0, case.n()).into());
        minimises_lagrangian(&case, (&theta, &alpha, beta), moves)?;
    }
}
// ANCHOR_END: svm_stationarity

// ANCHOR: svm_stationarity_control
#[test]
fn svm_stationarity_rejects_a_lost_two_and_a_wrong_sum() {
    let (case, beta) = (Case::pencil(), DVector::repeat(3, 1.0 / 6.0));
    let (theta, alpha) = (dvector![0.5, -0.5, 0.5], beta.clone());
    let check = |theta, alpha| {
        minimises_lagrangian(
            &case,
            (theta, alpha, &beta),
            (dvector![1.0], dvector![1.0, 1.0, 1.0]),
        )
    };
    let (doubled, zero) = (2.0 * &theta, DVector::zeros(3));
    check(&theta, &alpha).unwrap();
    assert_rejected(check(&doubled, &alpha));
    assert_rejected(check(&theta, &zero));
}
// ANCHOR_END: svm_stationarity_control

// ANCHOR: svm_dual_problem
/// The dual in K over the box [0, `upper`]ⁿ has the value of the primal in features, and the
/// crate's fit reaches it with the same function.
fn has_no_gap(case: &Case, upper: f64) -> Check {
    let (n, optimum) = (case.n(), case.optimum());
    let hessian = case.gram().component_mul(&(&case.y * case.y.transpose())) / (2.0 * case.lambda);
    let dual = Qp::minimise(hessian, DVector::repeat(n, -1.0))
        .within(&DVector::zeros(n), &DVector::repeat(n, upper))
        .solve();
    agree(
        -dual.objective,
        optimum.value,
        optimum.error + dual.accuracy,
    )?;
    let model = case.fit()?;
    agree(case.dual(model.multipliers()), optimum.value, optimum.error)?;
    agree(model.certificate().dual, optimum.value, optimum.error)?;
    // Each w has λ‖w − w*‖² ≤ P(w) − P(w*).
    agree(
        case.weights(&model),
        optimum.w,
        2.0 * (optimum.error / case.lambda).sqrt(),
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_dual_problem(case in case()) {
        has_no_gap(&case, case.upper())?;
    }
}
// ANCHOR_END: svm_dual_problem

// ANCHOR: svm_dual_problem_control
#[test]
fn svm_dual_problem_rejects_the_unit_box() {
    assert_rejected(has_no_gap(&Case::pencil(), 1.0));
}
// ANCHOR_END: svm_dual_problem_control

// ANCHOR: svm_complementary_slackness
/// β vanishes where Clarabel's margin exceeds 1, and is 1/n where that margin falls short.
fn places_the_points(case: &Case, beta: &DVector<f64>) -> Check {
    let optimum = case.optimum();
    // These products are non-negative, and their sum is at most P − D.
    for (margin, beta) in case.margins(&optimum.w, optimum.b).iter().zip(beta) {
        agree(beta * (margin - 1.0).max(0.0), 0.0, optimum.error)?;
        agree(
            (case.upper() - beta) * (1.0 - margin).max(0.0),
            0.0,
            optimum.error,
        )?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_complementary_slackness(case in any_case()) {
        places_the_points(&case, case.fit()?.multipliers())?;
    }
}
// ANCHOR_END: svm_complementary_slackness

// ANCHOR: svm_complementary_slackness_control
#[test]
fn svm_complementary_slackness_rejects_alpha_for_beta() {
    let case = Case::pencil();
    let alpha = case
        .fit()
        .unwrap()
        .multipliers()
        .map(|beta| case.upper() - beta);
    assert_rejected(places_the_points(&case, &alpha));
}
// ANCHOR_END: svm_complementary_slackness_control

// ANCHOR: svm_bias_dual
/// The fit with cost `c` solves the primal with a bias, and its multipliers solve the dual.
fn solves_with_bias(case: &Case, c: f64) -> Check {
    let optimum = case.optimum();
    let model = case.fit_with(Svm::with_c(case.kernel.clone(), c))?;
    agree(
        case.primal(&case.weights(&model), model.bias()),
        optimum.value,
        optimum.error,
    )?;
    let beta = 2.0 * case.lambda * model.multipliers();
    agree(beta.dot(&case.y), 0.0, optimum.error)?;
    at_most(beta.max(), case.upper(), case.rounding())?;
    agree(case.dual(&beta), optimum.value, optimum.error)?;
    agree(
        case.fit()?.certificate().primal,
        optimum.value,
        optimum.error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svm_bias_dual(case in case().prop_map(Case::biased)) {
        solves_with_bias(&case, 1.0 / (2.0 * case.n() as f64 * case.lambda))?;
    }
}
// ANCHOR_END: svm_bias_dual

// ANCHOR: svm_bias_dual_control
#[test]
fn svm_bias_dual_rejects_a_cost_without_its_two() {
    let case = Case::linear(&[1.0, 2.0], &[-1.0, 1.0], 1.0).biased();
    solves_with_bias(&case, 0.25).unwrap();
    assert_rejected(solves_with_bias(&case, 0.5));
}
// ANCHOR_END: svm_bias_dual_control

#[test]
fn the_generator_reaches_every_case() {
    let mut runner = TestRunner::deterministic();
    let mut seen = [0; 5];
    for _ in 0..200 {
        let case = any_case().new_tree(&mut runner).unwrap().current();
        let beta = case.fit().unwrap().multipliers() / case.upper();
        let is_full = |beta: &f64| 1.0 - beta <= rounding(4, 1.0);
        let has_free = beta.iter().any(|beta| *beta > 0.0 && !is_full(beta));
        let is_singular = case.phi.nrows() < case.n();
        let kinds = [
            beta.min() == 0.0,
            has_free,
            is_full(&beta.max()),
            !has_free,
            is_singular,
        ];
        for (count, is_seen) in seen.iter_mut().zip(kinds) {
            *count += usize::from(is_seen);
        }
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}
