//! The KKT conditions and the dual, with the crate on the dual side and Clarabel on the primal.

use super::case::*;
use crate::support::*;
use mercer::kernel;
use mercer::svr::SvrModel;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::iter::zip;

/// The pair (α, α*).
type Multipliers<'a> = (&'a DVector<f64>, &'a DVector<f64>);

// ANCHOR: svr_strong_duality
/// Slacks of |y| + `spare` leave room of 1 in every constraint, and the two optima are equal.
fn has_room_and_no_gap(case: &Case, spare: f64) -> Check {
    let (d, n) = case.phi.shape();
    let slack = |j: usize| case.y[(j - d - 1) % n].abs() + spare;
    let start = DVector::from_fn(d + 1 + 2 * n, |j, _| if j > d { slack(j) } else { 0.0 });
    for (a, b) in case.constraints() {
        at_most(1.0, (b - a * &start).min(), rounding(4, 8.0))?;
    }
    let (optimum, model) = (case.optimum(), case.fit()?);
    agree(model.certificate().dual, optimum.value, optimum.error)?;
    agree(
        case.primal(&case.weights(&model), model.bias()),
        optimum.value,
        optimum.error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_strong_duality(case in case()) {
        has_room_and_no_gap(&case, 1.0)?;
    }
}
// ANCHOR_END: svr_strong_duality

// ANCHOR: svr_strong_duality_control
/// With ε = 0, slacks of |y| are feasible, but not strictly.
#[test]
fn svr_strong_duality_rejects_a_point_on_the_boundary() {
    assert_rejected(has_room_and_no_gap(
        &Case {
            epsilon: 0.0,
            ..Case::pencil()
        },
        0.0,
    ));
}
// ANCHOR_END: svr_strong_duality_control

// ANCHOR: svr_stationarity
/// The multipliers rebuild Clarabel's w, balance, and leave β = C/n − α non-negative.
fn is_stationary(case: &Case, (alpha, alpha_star): Multipliers) -> Check {
    let (optimum, theta) = (case.optimum(), alpha_star - alpha);
    // Each w has ½‖w − w*‖² ≤ P(w) − P(w*).
    agree(
        &case.phi * &theta,
        optimum.w,
        2.0 * (2.0 * optimum.error).sqrt(),
    )?;
    agree(theta.sum(), 0.0, optimum.error)?;
    at_most(0.0, alpha.min().min(alpha_star.min()), 0.0)?;
    at_most(alpha.max().max(alpha_star.max()), case.upper(), 0.0)
}

/// At any x = (w, b, ξ, ξ*), the Lagrangian, built from the rows of the constraints, is
/// ½‖w − Φθ‖² + D. So b and the slacks have dropped out, and it is least only at w = Φθ.
fn is_a_square(case: &Case, (alpha, alpha_star): Multipliers, x: &DVector<f64>) -> Check {
    let (d, n) = case.phi.shape();
    let (w, slacks) = (x.rows(0, d), x.rows(d + 1, 2 * n));
    let betas = alpha
        .iter()
        .chain(alpha_star)
        .map(|alpha| case.upper() - alpha);
    let prices = [alpha, alpha_star, &DVector::from_iterator(2 * n, betas)];
    let mut lagrangian = w.norm_squared() / 2.0 + case.upper() * slacks.sum();
    for (prices, (a, b)) in zip(prices, case.constraints()) {
        lagrangian += prices.dot(&(a * x - b));
    }
    let h = &case.phi * (alpha_star - alpha);
    let square = (w - h).norm_squared() / 2.0;
    let size = w.norm() + case.c * case.phi.norm();
    let error = rounding(8 * n + 32, size * size + 16.0 * case.c);
    agree(lagrangian, square + case.dual((alpha, alpha_star)), error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_stationarity(case in case(), x in vector(23)) {
        let model = case.fit()?;
        is_stationary(&case, model.multipliers())?;
        let unknowns = case.phi.nrows() + 1 + 2 * case.n();
        is_a_square(&case, model.multipliers(), &x.rows(0, unknowns).into())?;
    }
}
// ANCHOR_END: svr_stationarity

// ANCHOR: svr_stationarity_control
#[test]
fn svr_stationarity_rejects_the_opposite_sign() {
    let (case, model) = (Case::pencil(), Case::pencil().fit().unwrap());
    let (alpha, alpha_star) = model.multipliers();
    assert_rejected(is_stationary(&case, (alpha_star, alpha)));
}

/// With forces that do not balance, the Lagrangian still depends on b.
#[test]
fn svr_stationarity_rejects_unbalanced_forces() {
    let (case, x) = (Case::pair(1.0), DVector::repeat(6, 1.0));
    let (alpha, alpha_star) = (dvector![0.25, 0.0], dvector![0.0, 0.25]);
    is_a_square(&case, (&alpha, &alpha_star), &x).unwrap();
    assert_rejected(is_a_square(&case, (&alpha, &(2.0 * alpha_star)), &x));
}
// ANCHOR_END: svr_stationarity_control

// ANCHOR: svr_complementary_slackness
/// The four products vanish, with Clarabel's residuals and slacks. Their sum is at most P − D.
fn products_vanish(case: &Case, (alpha, alpha_star): Multipliers) -> Check {
    let Optimum {
        w,
        b,
        xi,
        xi_star,
        error,
        ..
    } = case.optimum();
    for (i, r) in case.residuals(&w, b).iter().enumerate() {
        agree(alpha[i] * (case.epsilon + xi[i] + r), 0.0, error)?;
        agree(alpha_star[i] * (case.epsilon + xi_star[i] - r), 0.0, error)?;
        agree((case.upper() - alpha[i]) * xi[i], 0.0, error)?;
        agree((case.upper() - alpha_star[i]) * xi_star[i], 0.0, error)?;
        agree(case.epsilon * alpha[i] * alpha_star[i], 0.0, 0.0)?;
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_complementary_slackness(case in case()) {
        products_vanish(&case, case.fit()?.multipliers())?;
    }
}
// ANCHOR_END: svr_complementary_slackness

// ANCHOR: svr_complementary_slackness_control
/// Raising α₁ and α₁* together keeps f and every stationarity condition.
#[test]
fn svr_complementary_slackness_rejects_a_point_pulled_both_ways() {
    let (alpha, alpha_star) = (dvector![2.5, 0.0, 1.0, 0.0], dvector![0.5, 3.0, 0.0, 0.0]);
    is_stationary(&Case::pencil(), (&alpha, &alpha_star)).unwrap();
    assert_rejected(products_vanish(&Case::pencil(), (&alpha, &alpha_star)));
}
// ANCHOR_END: svr_complementary_slackness_control

// ANCHOR: svr_dual_problem
/// The most that D reaches on the box [0, `upper`]²ⁿ, with or without the equality.
fn dual_optimum(case: &Case, upper: f64, is_balanced: bool) -> QpSolution {
    let n = case.n();
    // This matrix takes (α, α*) to θ = α* − α.
    let to_theta = DMatrix::from_fn(n, 2 * n, |i, j| f64::from(j == n + i) - f64::from(j == i));
    let gram = kernel::gram(&case.kernel, &case.points).unwrap();
    let linear = (-to_theta.tr_mul(&case.y)).add_scalar(case.epsilon);
    let qp = Qp::minimise(to_theta.tr_mul(&gram) * &to_theta, linear)
        .within(&DVector::zeros(2 * n), &DVector::repeat(2 * n, upper));
    match is_balanced {
        true => qp
            .equal(&(DMatrix::repeat(1, n, 1.0) * to_theta), &dvector![0.0])
            .solve(),
        false => qp.solve(),
    }
}

fn is_the_dual(case: &Case, dual: QpSolution) -> Check {
    let optimum = case.optimum();
    agree(
        -dual.objective,
        optimum.value,
        optimum.error + dual.accuracy,
    )?;
    agree(
        case.dual(case.fit()?.multipliers()),
        optimum.value,
        optimum.error,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_dual_problem(case in case()) {
        is_the_dual(&case, dual_optimum(&case, case.upper(), true))?;
    }
}
// ANCHOR_END: svr_dual_problem

// ANCHOR: svr_dual_problem_control
#[test]
fn svr_dual_problem_rejects_a_missing_constraint() {
    let (one, two) = (Case::linear(&[1.0], &[2.0], 1.0), Case::pair(0.5));
    let no_equality = dual_optimum(&one, one.upper(), false);
    let no_ceiling = dual_optimum(&two, 100.0, true);
    for (case, dual) in [(one, no_equality), (two, no_ceiling)] {
        // Both reach ½, where the true optima are 0 and 3/8.
        agree(-dual.objective, 0.5, dual.accuracy).unwrap();
        assert_rejected(is_the_dual(&case, dual));
    }
}
// ANCHOR_END: svr_dual_problem_control

// ANCHOR: svr_tube_cases
/// Each multiplier places its point, and one at C/n puts it at least `clearance` beyond the edge.
fn cases_hold(case: &Case, clearance: f64) -> Check {
    let (model, error) = (case.fit()?, case.residual_error());
    let residuals = case.residuals(&case.weights(&model), model.bias());
    let ((alpha, alpha_star), (xi, xi_star)) = (model.multipliers(), model.slacks());
    for (sign, multipliers, slacks) in [(-1.0, alpha, xi), (1.0, alpha_star, xi_star)] {
        for i in 0..case.n() {
            let beyond = sign * residuals[i] - case.epsilon;
            agree(slacks[i], beyond.max(0.0), error)?;
            match multipliers[i] {
                0.0 => at_most(beyond, 0.0, error)?,
                free if free < case.upper() => agree(beyond, 0.0, error)?,
                _ => at_most(clearance, beyond, error)?,
            }
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_tube_cases(case in case()) {
        cases_hold(&case, 0.0)?;
    }
}
// ANCHOR_END: svr_tube_cases

// ANCHOR: svr_tube_cases_control
/// At C = 1 both multipliers are at their bound, and both points are exactly on the edge.
#[test]
fn svr_tube_cases_rejects_strictly_outside() {
    cases_hold(&Case::pair(1.0), 0.0).unwrap();
    assert_rejected(cases_hold(&Case::pair(1.0), 1e-6));
}
// ANCHOR_END: svr_tube_cases_control

// ANCHOR: svr_bias_interval
/// The ends of the interval that the multipliers leave for b.
fn interval(case: &Case, model: &SvrModel) -> (f64, f64) {
    let (alpha, alpha_star) = model.multipliers();
    let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
    // Many steps can leave a multiplier this far from a bound that it should be on.
    let dust = f64::EPSILON.sqrt() * case.upper();
    let (is_positive, has_room) = (|a: f64| a > dust, |a: f64| a < case.upper() - dust);
    for (i, r) in case.residuals(&case.weights(model), 0.0).iter().enumerate() {
        let (above, below) = (r - case.epsilon, r + case.epsilon);
        low = low.max(if has_room(alpha_star[i]) { above } else { low });
        low = low.max(if is_positive(alpha[i]) { below } else { low });
        high = high.min(if is_positive(alpha_star[i]) {
            above
        } else {
            high
        });
        high = high.min(if has_room(alpha[i]) { below } else { high });
    }
    (low, high)
}

/// With no multipliers: the loss has 2n kinks in b, and is least between the middle two.
fn is_best_interval(case: &Case, model: &SvrModel, (low, high): (f64, f64)) -> Check {
    let residuals = case.residuals(&case.weights(model), 0.0);
    let mut kinks: Vec<f64> = residuals
        .iter()
        .flat_map(|r| [r - case.epsilon, r + case.epsilon])
        .collect();
    kinks.sort_by(f64::total_cmp);
    let (n, error) = (case.n(), 2.0 * case.residual_error());
    agree(dvector![low, high], dvector![kinks[n - 1], kinks[n]], error)?;
    at_most(low, model.bias(), error)?;
    at_most(model.bias(), high, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn svr_bias_interval(case in case()) {
        let model = case.fit()?;
        is_best_interval(&case, &model, interval(&case, &model))?;
    }
}
// ANCHOR_END: svr_bias_interval

// ANCHOR: svr_bias_interval_control
/// b = y − f(x) − ε holds at a free support vector. Here there is none, and it misses [−½, ½).
#[test]
fn svr_bias_interval_rejects_treating_a_bound_vector_as_free() {
    let (case, model) = (Case::pair(0.5), Case::pair(0.5).fit().unwrap());
    is_best_interval(&case, &model, (-0.5, 0.5)).unwrap();
    assert_rejected(is_best_interval(&case, &model, (0.5, 0.5)));
}
// ANCHOR_END: svr_bias_interval_control

#[test]
fn the_generator_reaches_every_case() {
    let mut runner = TestRunner::deterministic();
    let mut seen = [0; 9];
    for _ in 0..300 {
        let case = case().new_tree(&mut runner).unwrap().current();
        let model = case.fit().unwrap();
        let ((alpha, alpha_star), (low, high)) = (model.multipliers(), interval(&case, &model));
        let has_free = |side: &DVector<f64>| side.iter().any(|&a| 0.0 < a && a < case.upper());
        let kinds = [
            has_free(alpha),
            has_free(alpha_star),
            alpha.max() == case.upper(),
            alpha_star.max() == case.upper(),
            model.support().is_empty(),
            !model.support().is_empty() && high - low > 0.01,
            case.n() == 1,
            case.epsilon == 0.0,
            case.phi.nrows() < case.n(),
        ];
        for (count, is_seen) in seen.iter_mut().zip(kinds) {
            *count += usize::from(is_seen);
        }
    }
    assert!(seen.iter().all(|&count| count >= 15), "{seen:?}");
}
