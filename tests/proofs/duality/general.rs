//! The claims about all constrained problems.

use super::case::{Case, Problem, any_case};
use crate::support::*;
use mercer::RkhsFunction;
use mercer::duality::Variable;

// ANCHOR: convex_tangent
/// P(f) = ½‖f‖² + `weight` Σᵢ f(xᵢ)² lies above its tangent at f, in the direction h. The gradient
/// f + 2 `weight` Σᵢ f(xᵢ) k(·, xᵢ) comes from the kernel, and P from the features.
fn above_its_tangent(weight: f64, f: &RkhsFunction, h: &RkhsFunction) -> Check {
    let (points, phi) = (f.centres(), quadratic::phi(f.centres()));
    let pull = RkhsFunction::new(
        quadratic::kernel(),
        points.clone(),
        2.0 * weight * f.values(points)?,
    )?;
    let slope = f.plus(&pull)?.inner(h)?;
    let p = |w: &DVector<f64>| w.norm_squared() / 2.0 + weight * phi.tr_mul(w).norm_squared();
    let (w, step) = (quadratic::coordinates(f), quadratic::coordinates(h));
    let scale = (quadratic::size(f) + quadratic::size(h)).powi(2)
        * (1.0 + weight.abs() * phi.norm_squared());
    let tolerance = rounding(8 * points.len() + 32, scale);
    // A central difference is exact for a quadratic.
    agree(
        slope,
        (p(&(&w + &step)) - p(&(&w - &step))) / 2.0,
        tolerance,
    )?;
    at_most(p(&w) + slope, p(&(&w + &step)), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn convex_tangent(
        (x, alpha, beta) in (1..=6usize).prop_flat_map(|n| (points(n, 2), vector(n), vector(n))),
        weight in 0.0..=2.0,
    ) {
        let function = |c| RkhsFunction::new(quadratic::kernel(), x.clone(), c);
        above_its_tangent(weight, &function(alpha)?, &function(beta)?)?;
    }
}
// ANCHOR_END: convex_tangent

// ANCHOR: convex_tangent_control
#[test]
fn convex_tangent_rejects_a_negative_weight() {
    let f = RkhsFunction::new(quadratic::kernel(), on_line(&[1.0]), vec![1.0]).unwrap();
    assert_rejected(above_its_tangent(-1.0, &f, &f));
}
// ANCHOR_END: convex_tangent_control

// ANCHOR: weak_duality
/// The crate's dual value is below the primal objective in features, at w and b and at Clarabel's optimum.
fn is_a_lower_bound(dual: f64, case: &Case, w: &DVector<f64>, b: f64) -> Check {
    at_most(dual, case.primal(w, b), case.error())?;
    let best = case.slack_form().solve();
    at_most(dual, best.objective, best.accuracy + case.error())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn weak_duality(case in any_case(), w in vector(3), b in number()) {
        let w = w.rows(0, case.phi().nrows()).into_owned();
        is_a_lower_bound(case.assess()?.certificate.dual, &case, &w, case.bias(b))?;
    }
}
// ANCHOR_END: weak_duality

// ANCHOR: weak_duality_control
/// A coefficient outside its box needs a negative multiplier.
#[test]
fn weak_duality_rejects_a_negative_multiplier() {
    let mut outside = Case::fixed();
    outside.variables = vec![
        Variable::new(0, -1.0, -1.0, 0.0),
        Variable::new(1, 1.0, 0.0, 1.0),
    ];
    outside.a = dvector![-0.2, 0.2];
    let dual = outside.assess().unwrap().certificate.dual;
    assert_rejected(is_a_lower_bound(
        dual,
        &Case::fixed(),
        &dvector![0.3],
        -0.75,
    ));
}
// ANCHOR_END: weak_duality_control

// ANCHOR: strong_duality
/// The largest value of a concave `dual` for 0 ≤ α ≤ 100, found by ternary search, is `primal`.
fn has_no_gap(primal: f64, dual: impl Fn(f64) -> f64) -> Check {
    let (mut low, mut high) = (0.0, 100.0);
    for _ in 0..120 {
        let third = (high - low) / 3.0;
        match dual(low + third) < dual(high - third) {
            true => low += third,
            false => high -= third,
        }
    }
    // Each of the comparisons can be misled by rounding.
    agree(dual(low), primal, rounding(120, 16.0))
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn strong_duality(case in any_case(), goal in vector(3), radius in scale(0.1..=3.0)) {
        // Affine constraints: the crate maximises the dual, and Clarabel minimises the primal.
        let (dual, primal) = (case.solve()?.certificate, case.slack_form().solve());
        agree(dual.dual, primal.objective, dual.gap + primal.accuracy + case.error())?;
        // A curved constraint with room to spare: the nearest point of a ball.
        has_no_gap((goal.norm() - radius).max(0.0).powi(2), |alpha| {
            let w = &goal / (1.0 + alpha);
            (&w - &goal).norm_squared() + alpha * (w.norm_squared() - radius * radius)
        })?;
    }
}
// ANCHOR_END: strong_duality

// ANCHOR: strong_duality_control
/// Minimise exp(−w₁) subject to w₁²/w₂ ≤ 0, on w₂ > 0. It is convex, and its optimum is 1.
#[test]
fn strong_duality_rejects_a_constraint_with_no_room() {
    let lagrangian = |alpha: f64, w1: f64, w2: f64| (-w1).exp() + alpha * w1 * w1 / w2;
    // The infimum is no larger than the value at any one point.
    assert_rejected(has_no_gap(1.0, |alpha| lagrangian(alpha, 40.0, 1e30)));
}
// ANCHOR_END: strong_duality_control

// ANCHOR: kkt_optimality
/// x and the multipliers meet the four conditions, and x attains `optimum`.
fn is_kkt_and_optimal(
    problem: &Problem,
    x: &DVector<f64>,
    alpha: &DVector<f64>,
    optimum: f64,
    tolerance: f64,
) -> Check {
    let constraints = &problem.rows * x - &problem.limits;
    let gradient = &problem.hessian * x + &problem.linear + problem.rows.tr_mul(alpha);
    at_most(constraints.max(), 0.0, tolerance)?;
    at_most(0.0, alpha.min(), 0.0)?;
    agree(alpha.component_mul(&constraints).amax(), 0.0, tolerance)?;
    agree(gradient.amax(), 0.0, tolerance)?;
    agree(
        x.dot(&(&problem.hessian * x)) / 2.0 + problem.linear.dot(x),
        optimum,
        tolerance,
    )
}

/// The same for the slack form of a programme, at w = Φa and with a = αu + (1 − α)l.
fn programme_is_kkt(case: &Case, a: &DVector<f64>, b: f64, gap: f64) -> Check {
    let w = case.phi() * a;
    let x = [w.as_slice(), &[b], case.slacks(&w, b).as_slice()].concat();
    let share = |(v, a): (&Variable, &f64)| {
        if v.upper > v.lower {
            (a - v.lower) / (v.upper - v.lower)
        } else {
            0.5
        }
    };
    let shares = case.variables.iter().zip(a).map(share);
    let alpha: Vec<f64> = shares
        .clone()
        .chain(shares.map(|alpha| 1.0 - alpha))
        .collect();
    let (problem, best) = (case.slack_form(), case.slack_form().solve());
    let tolerance = gap + best.accuracy + case.error();
    is_kkt_and_optimal(
        &problem,
        &x.into(),
        &alpha.into(),
        best.objective,
        tolerance,
    )
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn kkt_optimality(case in any_case(), b in number()) {
        // Necessary: the solver's optimum meets the conditions.
        let found = case.solve()?;
        programme_is_kkt(&case, &found.coefficients.into(), found.bias, found.certificate.gap)?;
        // Sufficient: a point built to meet them, with no search, cannot be beaten.
        programme_is_kkt(&case.planted(case.bias(b)), &case.a, case.bias(b), 0.0)?;
    }
}
// ANCHOR_END: kkt_optimality

// ANCHOR: kkt_optimality_control
/// Minimise −w² on [−1, 1]. The conditions hold at w = 0, where the value is 0 and not −1.
#[test]
fn kkt_optimality_rejects_a_concave_objective() -> Check {
    let problem = Problem {
        hessian: dmatrix![-2.0],
        linear: dvector![0.0],
        rows: dmatrix![1.0; -1.0],
        limits: dvector![1.0, 1.0],
    };
    assert_rejected(is_kkt_and_optimal(
        &problem,
        &dvector![0.0],
        &dvector![0.0, 0.0],
        -1.0,
        0.0,
    ));
    // Only the last comparison failed.
    is_kkt_and_optimal(&problem, &dvector![0.0], &dvector![0.0, 0.0], 0.0, 0.0)
}
// ANCHOR_END: kkt_optimality_control
