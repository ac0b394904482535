//! Chapter 13: the two-variable step, why the steps end, and what a gap says about a solution.

mod settings;

use crate::duality::case::{Case, any_case, case};
use crate::support::*;
use mercer::duality::{Programme, Solution, Variable};
use mercer::{kernel::Linear, smo::Solver};
use std::ops::ControlFlow;

/// The solver's dual point after so many steps.
fn after(steps: usize, programme: &Programme) -> mercer::Result<Solution> {
    let solver = Solver::new().max_iterations(steps);
    solver.solve_observed(programme, |_| ControlFlow::Continue(()))
}

/// Each of the first five steps: the violation before it, and the dual points at its two ends.
fn first_steps(case: &Case) -> Vec<(f64, DVector<f64>, DVector<f64>)> {
    let path = [0, 1, 2, 3, 4, 5].map(|steps| after(steps, &case.programme()).unwrap());
    let point = |solution: &Solution| DVector::from_column_slice(&solution.coefficients);
    path.windows(2)
        .map(|ends| {
            (
                ends[0].certificate.violation,
                point(&ends[0]),
                point(&ends[1]),
            )
        })
        .collect()
}

// ANCHOR: smo_step_optimal
/// `to` is feasible, gains at least ½Sη, and is the best feasible point on the line from `from`.
/// The objective is computed in explicit features, with no curvature or room in sight.
fn is_best_on_its_line(case: &Case, from: &DVector<f64>, to: &DVector<f64>) -> Check {
    let (lower, upper) = (case.column(|v| v.lower), case.column(|v| v.upper));
    agree(to, to.sup(&lower).inf(&upper), 0.0)?;
    agree(case.bias(to.sum()), 0.0, case.error())?;
    let half_slope_times_step = case.residuals(&(case.phi() * from), 0.0).dot(&(to - from)) / 2.0;
    at_most(
        case.dual(from) + half_slope_times_step,
        case.dual(to),
        case.error(),
    )?;
    // The objective is concave, so a better point anywhere means better points close by.
    for change in [-1.0, -0.1, -1e-3, 1e-3, 0.1, 1.0] {
        let rival = to + change * (to - from);
        if rival >= lower && rival <= upper {
            at_most(case.dual(&rival), case.dual(to), case.error())?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn smo_step_optimal(case in case()) {
        for (violation, from, to) in first_steps(&case) {
            let moved = (&to - &from).iter().filter(|&&change| change != 0.0).count();
            prop_assert!(moved <= 2 && (moved > 0 || violation <= 1e-3));
            is_best_on_its_line(&case, &from, &to)?;
        }
    }
}
// ANCHOR_END: smo_step_optimal

// ANCHOR: smo_step_optimal_control
/// Here the slope is 2, the curvature 1 + 16 − 2 × 4 and the room 0.1. The first length ignores
/// the room, and the second has a wrong sign in the curvature.
#[test]
fn smo_step_optimal_rejects_a_step_past_the_wall_or_short_of_it() {
    for length in [2.0 / 9.0, 2.0 / (1.0 + 16.0 + 2.0 * 4.0)] {
        let to = dvector![-length, length];
        assert_rejected(is_best_on_its_line(&Case::fixed(), &DVector::zeros(2), &to));
    }
}
// ANCHOR_END: smo_step_optimal_control

// ANCHOR: smo_terminates
/// The dual value at `a` is within `tolerance` × Σ(u − l) of Clarabel's optimum of the primal.
fn is_nearly_optimal(case: &Case, a: Vec<f64>, tolerance: f64) -> Check {
    let optimum = case.slack_form().solve();
    let allowed = tolerance * case.column(|v| v.upper - v.lower).sum();
    let error = optimum.accuracy + case.error();
    at_most(optimum.objective - case.dual(&a.into()), allowed, error)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn smo_terminates(case in any_case(), tolerance in scale(1e-6..=1e-1)) {
        // These cases fit in one working set, so this is the plain loop.
        // Reaching the limit on steps is an error.
        let solution = Solver::new().shrinking(false).tolerance(tolerance).solve(&case.programme())?;
        is_nearly_optimal(&case, solution.coefficients, tolerance)?;
    }
}
// ANCHOR_END: smo_terminates

// ANCHOR: smo_terminates_control
/// Optimal steps are not enough: a search that never raises the maximal violator ends too low.
#[test]
fn smo_terminates_rejects_a_search_that_overlooks_a_variable() -> Check {
    let mut case = Case::fixed();
    case.variables.push(Variable::new(0, 5.0, 0.0, 0.1));
    case.a = DVector::zeros(3);
    let mut a = Solver::new()
        .solve(&Case::fixed().programme())?
        .coefficients;
    a.push(0.0);
    assert_rejected(is_nearly_optimal(&case, a, 1e-3));
    Ok(())
}
// ANCHOR_END: smo_terminates_control

// ANCHOR: gap_bounds_error
/// The squared distance from Φa to Clarabel's optimum is at most `share` × the crate's gap.
fn is_within_the_gap(share: f64, case: &Case) -> Check {
    let (w, optimum) = (case.phi() * &case.a, case.slack_form().solve());
    let distance = (&w - optimum.x.rows(0, w.len())).norm();
    let gap = case.assess()?.certificate.gap;
    // By the same claim, Clarabel's own answer is within √(2 × its gap) of the optimum.
    let tolerance = (2.0 * optimum.accuracy).sqrt() + case.error().sqrt();
    at_most(distance, (share * gap).sqrt(), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn gap_bounds_error(case in case(), steps in 0..4usize) {
        is_within_the_gap(1.0, &case)?;
        let a = after(steps, &case.programme())?.coefficients.into();
        is_within_the_gap(1.0, &Case { a, ..case })?;
    }
}
// ANCHOR_END: gap_bounds_error

// ANCHOR: gap_bounds_error_control
/// For ½w² + max(0, 1 − w) at a = 0, the gap and the squared distance are both 1.
#[test]
fn gap_bounds_error_rejects_any_smaller_constant() {
    let case = Case {
        points: on_line(&[1.0]),
        variables: vec![Variable::new(0, 1.0, 0.0, 1.0)],
        has_bias: false,
        a: dvector![0.0],
    };
    assert_rejected(is_within_the_gap(0.99, &case));
}
// ANCHOR_END: gap_bounds_error_control

/// With and without a bias, steps end short of a wall, at one, and at one for want of curvature.
/// And the gap's bound is often so sharp that half of it would fail.
#[test]
fn smo_cases_reach_every_kind_of_step() {
    use proptest::{strategy::ValueTree, test_runner::TestRunner};
    let (mut runner, mut kinds, mut sharp) = (TestRunner::deterministic(), [[0; 3]; 2], 0);
    for _ in 0..256 {
        let case = case().new_tree(&mut runner).unwrap().current();
        for (_, from, to) in first_steps(&case).iter().filter(|(_, from, to)| from != to) {
            let mut variables = case.variables.iter().enumerate();
            let at_wall =
                variables.any(|(i, v)| from[i] != to[i] && [v.lower, v.upper].contains(&to[i]));
            let is_flat = (case.phi() * (to - from)).norm() == 0.0;
            kinds[usize::from(case.has_bias)][usize::from(at_wall) + usize::from(is_flat)] += 1;
        }
        sharp += usize::from(is_within_the_gap(0.5, &case).is_err());
    }
    assert!(
        kinds.as_flattened().iter().all(|&count| count >= 20),
        "{kinds:?}"
    );
    assert!(sharp >= 20, "{sharp}");
}

proptest! {
    #![proptest_config(config())]

    /// From a = 0 in a box with no wall in reach, the first partner is the one that gains most.
    #[test]
    fn smo_partner_has_the_largest_gain(targets in vector(19), x in vector(19)) {
        // The offsets keep the points apart, and the first variable is the only one that can rise.
        let x = DVector::from_fn(19, |i, _| x[i] + 5.0 * ((7 * i + 3) % 19) as f64);
        let variable = |i| if i == 0 { Variable::new(0, 3.0, 0.0, 1e3) } else { Variable::new(i, targets[i], -1e3, 0.0) };
        let programme = Programme::new(Linear, on_line(x.as_slice()), (0..19).map(variable).collect())?;
        let gain = |j: usize| ((3.0 - targets[j]) / (x[0] - x[j])).powi(2) / 2.0;
        let best = (1..19).map(gain).fold(0.0, f64::max);
        agree(after(1, &programme)?.certificate.dual, best, rounding(16, best * x.amax().powi(2)))?;
    }
}

/// The pencil example, and the first exercise.
#[test]
fn smo_pencil_example() -> Check {
    for (c, length, bias, dual) in [(10.0, 2.0, -3.0, 2.0), (1.0, 1.0, -1.5, 1.5)] {
        let svm = mercer::svm::Svm::with_c(Linear, c);
        let solution = after(
            1,
            &svm.programme(&on_line(&[2.0, 1.0, -1.0]), &[1.0, -1.0, -1.0])?,
        )?;
        assert_eq!(solution.coefficients, [length, -length, 0.0]);
        let certificate = solution.certificate;
        assert_eq!(
            (solution.bias, certificate.dual, certificate.gap),
            (bias, dual, 0.0)
        );
    }
    Ok(())
}

/// In floating point 0.3 − (0.1 + 0.1) is just under 0.1, and the last variable must not stop there.
#[test]
fn smo_lands_exactly_on_the_walls() -> Check {
    for scale in [2f64.powi(-100), 1.0, 2f64.powi(100)] {
        let mut variables = vec![Variable::new(0, -1.0, -0.1 * scale, 0.0); 4];
        variables[0] = Variable::new(0, 1.0, 0.0, 0.3 * scale);
        let solution = Solver::new().solve(&Programme::new(Linear, on_line(&[0.0]), variables)?)?;
        assert_eq!(
            solution.coefficients,
            [0.3, -0.1, -0.1, -0.1].map(|a| a * scale)
        );
    }
    Ok(())
}

/// Multiplying the inputs by 8 is multiplying C by 64, and the steps grow in proportion to C.
#[test]
fn smo_zigzags_on_unscaled_data() -> Check {
    let steps = |scale: f64, c: f64| {
        let points = on_line(&[0.0, 1.0, 2.0, 3.0].map(|x| scale * x));
        let model = mercer::svm::Svm::with_c(Linear, c).fit(&points, &[-1.0, 1.0, -1.0, 1.0]);
        model.map(|model| model.certificate().iterations)
    };
    assert_eq!(steps(8.0, 100.0)?, steps(1.0, 6400.0)?);
    assert!(steps(1.0, 6400.0)? > 32 * steps(1.0, 100.0)?);
    Ok(())
}

#[test]
fn smo_meets_its_tolerance_at_zero_on_tiny_targets() -> Check {
    let svr = mercer::svr::Svr::with_c(Linear, 1.0, 1e-6);
    let programme = svr.programme(&on_line(&[-1.0, 1.0]), &[-1e-4, 1e-4])?;
    assert!(Solver::new().solve(&programme)?.support.is_empty());
    assert_eq!(
        Solver::new().tolerance(1e-7).solve(&programme)?.support,
        [0, 1]
    );
    Ok(())
}
