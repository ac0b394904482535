//! Chapter 13: the programme of both machines, the two-variable step, why the steps end, and what a gap says about a solution.

mod algorithm;
mod case;
mod inputs;
mod linear;
mod programme;
mod settings;
mod steps;
mod worked;

use crate::support::*;
use case::Case;
use mercer::{duality::Variable, smo::Solver};
use steps::{Step, after, first_steps, printed_steps};

// ANCHOR: smo_step_optimal
/// `to` is feasible, gains at least ½δᵢⱼη, and is the best feasible point on the line from `from`.
/// The objective is computed in explicit features, with no curvature or room in sight.
fn is_best_on_its_line(case: &Case, from: &DVector<f64>, to: &DVector<f64>) -> Check {
    let (lower, upper, error) = (case.column(|v| v.lower), case.column(|v| v.upper), case.error());
    verify("a after a step = the same clipped to the box", to, to.sup(&lower).inf(&upper), 0.0)?;
    agree(case.bias(to.sum()), 0.0, error)?;
    let half = case.residuals(&(case.phi() * from), 0.0).dot(&(to - from)) / 2.0;
    verify("½δᵢⱼη* ≤ the rise in D", half, case.dual(to) - case.dual(from), error)?;
    // The objective is concave, so a better point anywhere means better points close by.
    for change in [-0.1, 0.1, -1.0, 1.0, -1e-3, 1e-3] {
        let rival = to + change * (to - from);
        if rival >= lower && rival <= upper {
            verify("D elsewhere on the line ≤ D there", case.dual(&rival), case.dual(to), error)?;
        }
    }
    Ok(())
}

#[test]
fn smo_step_optimal() {
    for_all(|| {
        let case = Case::draw();
        let from_zero = Case { a: 0.0 * &case.a, ..case.clone() };
        let mut steps = printed_steps(&from_zero)?.into_iter().chain(first_steps(&case)?);
        steps.try_for_each(|Step { violation, from, to }| {
            let moved = (&to - &from).iter().filter(|&&change| change != 0.0).count();
            assert!(moved <= 2 && (moved > 0 || violation <= 1e-3), "{moved} variables moved");
            is_best_on_its_line(&case, &from, &to)
        })
    });
}
// ANCHOR_END: smo_step_optimal

// ANCHOR: smo_step_optimal_control
/// Here the slope is 2, the curvature 1 + 16 − 2 × 4 and the room 0.1.
#[test]
fn smo_step_optimal_rejects_a_step_past_the_wall_or_short_of_it() -> Check {
    let step =
        |eta: f64| is_best_on_its_line(&Case::fixed(), &DVector::zeros(2), &dvector![-eta, eta]);
    rejects("ignores the room", step(2.0 / 9.0))?;
    rejects("adds 2Kᵢⱼ in the curvature", step(2.0 / (1.0 + 16.0 + 2.0 * 4.0)))
}
// ANCHOR_END: smo_step_optimal_control

// ANCHOR: smo_terminates
/// A loop has ended, and within `tolerance` × Σ(u − l) of Clarabel's optimum.
fn has_ended(case: &Case, (a, violation): (DVector<f64>, f64), tolerance: f64) -> Check {
    verify("the violation in the end ≤ the tolerance", violation, tolerance, 0.0)?;
    is_nearly_optimal(case, &a, tolerance)
}

fn is_nearly_optimal(case: &Case, a: &DVector<f64>, tolerance: f64) -> Check {
    let (optimum, bound) = (case.optimum(), tolerance * case.column(|v| v.upper - v.lower).sum());
    let (short, error) = (optimum.objective - case.dual(a), optimum.accuracy + case.error());
    verify("the optimum − D(a) ≤ the tolerance × Σ(u − l)", short, bound, error)
}

#[test]
fn smo_terminates() {
    for_all(|| {
        let (case, tolerance) = (Case::draw_any(), given("the tolerance", scale(1e-6..=1e-1)));
        // The printed program, and then the other rule. Both start from the case's own a.
        has_ended(&case, case.smo(tolerance, 20_000)?, tolerance)?;
        let steepest: Merit = |slope, room| if room > 0.0 { slope } else { 0.0 };
        has_ended(&case, plain_loop(&case, steepest, tolerance), tolerance)?;
        // The crate starts from zero. For it, reaching the limit on steps is an error.
        let solution =
            Solver::new().shrinking(false).tolerance(tolerance).solve(&case.programme())?;
        is_nearly_optimal(&case, &solution.coefficients.into(), tolerance)
    });
}
// ANCHOR_END: smo_terminates

// ANCHOR: smo_terminates-loop
/// How good a partner is, from the pair's slope and the partner's room to fall.
type Merit = fn(f64, f64) -> f64;

/// The loop with another choice of partner, cut off after 20,000 steps. It gives a and its violation.
fn plain_loop(case: &Case, merit: Merit, tolerance: f64) -> (DVector<f64>, f64) {
    // The extra variable has no features. With a bias, it has no room either.
    let (n, free) = (case.a.len(), if case.has_bias { 0.0 } else { f64::INFINITY });
    let v = [case.variables.clone(), vec![Variable::new(0, 0.0, -free, free)]].concat();
    let (phi, mut a) = (case.phi().insert_column(n, 0.0), case.a.clone().push(0.0));
    let (k, mut violation) = (phi.tr_mul(&phi), 0.0);
    for _ in 0..20_000 {
        let delta = DVector::from_fn(n + 1, |i, _| v[i].target) - &k * &a;
        violation = 0.0;
        let rising = (0..=n).filter(|&i| a[i] < v[i].upper);
        let Some(i) = rising.max_by(|&i, &j| delta[i].total_cmp(&delta[j])) else { break };
        let falling = (0..=n).filter(|&j| a[j] > v[j].lower);
        violation = falling.map(|j| delta[i] - delta[j]).fold(0.0, f64::max);
        if violation <= tolerance {
            break;
        }
        let curvature = |j: usize| (phi.column(i) - phi.column(j)).norm_squared();
        let score = |j: &usize| merit(delta[i] - delta[*j], a[*j] - v[*j].lower);
        let lower = (0..=n).filter(|&j| delta[j] < delta[i]);
        let j = lower.max_by(|j, l| score(j).total_cmp(&score(l))).unwrap();
        let (up, down) = (v[i].upper - a[i], a[j] - v[j].lower);
        let eta = ((delta[i] - delta[j]) / curvature(j)).min(up).min(down);
        a[i] = if eta == up { v[i].upper } else { a[i] + eta };
        a[j] = if eta == down { v[j].lower } else { a[j] - eta };
    }
    (a.remove_row(n), violation)
}
// ANCHOR_END: smo_terminates-loop

// ANCHOR: smo_terminates_control
/// The steepest partner of the third variable is the second, which is already at its lower bound.
/// So every step has length zero, and the same pair is chosen for ever.
#[test]
fn smo_terminates_rejects_a_partner_that_cannot_fall() -> Check {
    let variables = [(0, 1.0, 0.0, 1.0), (1, -1.0, -1.0, 0.0), (2, 1.0, 0.0, 1.0)];
    let variables = variables.map(|(point, t, l, u)| Variable::new(point, t, l, u)).into();
    let points = on_line(&[0.0, 1.0, 2f64.sqrt()]);
    let case = Case { points, variables, has_bias: true, a: dvector![1.0, -1.0, 0.0] };
    let check = has_ended(&case, plain_loop(&case, |slope, _| slope, 1e-3), 1e-3);
    rejects("takes the steepest partner even if it cannot fall", check)
}
// ANCHOR_END: smo_terminates_control

// ANCHOR: gap_bounds_error
/// The squared distance from Φa to Clarabel's optimum is at most `share` × the crate's gap.
fn is_within_the_gap(share: f64, case: &Case) -> Check {
    let (w, optimum) = (case.phi() * &case.a, case.optimum());
    let (distance, gap) =
        ((&w - optimum.x.rows(0, w.len())).norm(), case.assess()?.certificate.gap);
    // By the same claim, Clarabel's own answer is within √(2 × its gap) of the optimum.
    let error = (2.0 * optimum.accuracy).sqrt() + case.error().sqrt();
    verify("‖f − f*‖ ≤ √(P − D)", distance, (share * gap).sqrt(), error)
}

#[test]
fn gap_bounds_error() {
    for_all(|| {
        let case = Case::draw();
        is_within_the_gap(1.0, &case)?;
        // The solver's own points are nearer to the optimum than a drawn one.
        let a = after(draw(0..4usize), &case.programme())?.coefficients.into();
        is_within_the_gap(1.0, &Case { a, ..case })
    });
}
// ANCHOR_END: gap_bounds_error

// ANCHOR: gap_bounds_error_control
/// For ½w² + max(0, 1 − w) at a = 0, the gap and the squared distance are both 1.
#[test]
fn gap_bounds_error_rejects_any_smaller_constant() -> Check {
    let variables = vec![Variable::new(0, 1.0, 0.0, 1.0)];
    let case = Case { points: on_line(&[1.0]), variables, has_bias: false, a: dvector![0.0] };
    rejects("tightens the bound by 1%", is_within_the_gap(0.99, &case))
}
// ANCHOR_END: gap_bounds_error_control

/// With and without a bias, steps end short of a wall, at one, and at one for want of curvature.
/// And the gap's bound is often so sharp that half of it would fail.
#[test]
fn smo_cases_reach_every_kind_of_step() -> Check {
    let (mut kinds, mut sharp) = ([[0; 3]; 2], 0);
    for case in sample(256, Case::draw) {
        for Step { from, to, .. } in first_steps(&case)?.iter().filter(|it| it.from != it.to) {
            let mut variables = case.variables.iter().enumerate();
            let at_wall =
                variables.any(|(i, v)| from[i] != to[i] && [v.lower, v.upper].contains(&to[i]));
            let is_flat = (case.phi() * (to - from)).norm() == 0.0;
            kinds[usize::from(case.has_bias)][usize::from(at_wall) + usize::from(is_flat)] += 1;
        }
        sharp += usize::from(is_within_the_gap(0.5, &case).is_err());
    }
    assert!(kinds.as_flattened().iter().all(|&count| count >= 20), "{kinds:?}");
    assert!(sharp >= 20, "{sharp}");
    Ok(())
}
