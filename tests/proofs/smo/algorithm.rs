//! The printed algorithms are the specification: the crate's solver and the NumPy listings are held
//! to them.

use super::case::Case;
use super::steps::after;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::duality::{Programme, Variable};
use mercer::smo::{LinearRoute, Solver, coordinate_ascent, smo, working_sets};
use mercer::{Points, kernel::Linear};

/// A case with a bias that starts from zero, in which some variable can rise and some can fall.
fn with_a_bias() -> Case {
    let can_move =
        |case: &Case| case.column(|v| v.lower).min() < 0.0 && case.column(|v| v.upper).max() > 0.0;
    let case = std::iter::repeat_with(Case::draw).find(can_move).unwrap();
    Case { has_bias: true, a: 0.0 * &case.a, ..case }
}

/// t, l and u.
fn terms(case: &Case) -> [DVector<f64>; 3] {
    [case.column(|v| v.target), case.column(|v| v.lower), case.column(|v| v.upper)]
}

/// The gap of a, with the bias b, is within what its violation allows.
fn is_certified(case: &Case, (a, b, violations): &(DVector<f64>, f64, Vec<f64>)) -> Check {
    let [_, lower, upper] = terms(case);
    agree(a.sup(&lower).inf(&upper), a, 0.0)?;
    let error = violations.len() as f64 * case.error();
    agree(a.sum(), 0.0, error)?;
    let gap = case.primal(&(case.phi() * a), *b) - case.dual(a);
    at_most(gap, violations[violations.len() - 1] * (upper - lower).sum(), error)
}

/// SMO adds up no long sums, so NumPy rounds exactly as Rust does, and breaks ties alike.
#[test]
fn the_last_violation_bounds_the_gap_however_early_they_stop() {
    for_all(|| {
        let (case, limit) = (with_a_bias(), given("the limit", count(0..=30)));
        let (gram, [t, l, u]) = (case.phi().tr_mul(&case.phi()), terms(&case));
        let (q, tolerance) = (given("q", count(2..=6)), given("the tolerance", scale(1e-6..=0.1)));
        let by_pairs = smo(&gram, &t, &l, &u, tolerance, limit)?;
        record("smo.smo", &[&gram, &t, &l, &u, &tolerance, &limit], &by_pairs, 0.0);
        let by_sets = working_sets(&gram, &t, &l, &u, q, tolerance, limit)?;
        record("smo.working_sets", &[&gram, &t, &l, &u, &q, &tolerance, &limit], &by_sets, 0.0);
        for found in [by_pairs, by_sets] {
            let (last, earlier) = found.2.split_last().unwrap();
            assert!(earlier.iter().all(|&violation| violation > tolerance));
            assert!(earlier.len() == limit || (earlier.len() < limit && *last <= tolerance));
            is_certified(&case, &found)?;
        }
        Ok(())
    });
}

/// A gap bounds the squared distance to the optimum, so two answers are as close as their gaps say.
fn is_near(case: &Case, a: &DVector<f64>, fast: &[f64], tolerance: f64) -> Check {
    let gap = tolerance * case.column(|v| v.upper - v.lower).sum() + case.error();
    let apart = case.phi() * (a - DVector::from_column_slice(fast));
    at_most(apart.norm(), 2.0 * gap.sqrt(), 0.0)
}

#[test]
fn the_fast_solver_finds_the_printed_function() {
    for_all(|| {
        let (case, q) = (with_a_bias(), given("q", count(2..=6)));
        let (gram, [t, l, u]) = (case.phi().tr_mul(&case.phi()), terms(&case));
        let fast = Solver::new().tolerance(1e-8).working_set(q).solve(&case.programme())?;
        let by_pairs = smo(&gram, &t, &l, &u, 1e-8, 1_000_000)?;
        let by_sets = working_sets(&gram, &t, &l, &u, q, 1e-8, 1_000_000)?;
        for (a, _, violations) in [by_pairs, by_sets] {
            at_most(violations[violations.len() - 1], 1e-8, 0.0)?;
            is_near(&case, &a, &fast.coefficients, 1e-8)?;
        }
        Ok(())
    });
}

/// Numbers with no ties among them, which rounding could break either way.
fn generic(rows: usize, columns: usize) -> DMatrix<f64> {
    DMatrix::from_fn(rows, columns, |_, _| draw(-2.0..2.0))
}

/// Later steps are not compared, since a step leaves its two variables with equal shortfalls.
#[test]
fn the_fast_solver_takes_the_printed_first_step() {
    for_all(|| {
        let n = count(2..=12);
        let (points, t) =
            (Points::from_matrix(&generic(n, 3))?, generic(n, 1).column(0).into_owned());
        let (l, u) = (t.map(|_| -scale(0.05..=2.0)), t.map(|_| scale(0.05..=2.0)));
        let variables = Vec::from_iter((0..n).map(|i| Variable::new(i, t[i], l[i], u[i])));
        let phi = quadratic::phi(&points);
        let (a, _, _) = smo(&phi.tr_mul(&phi), &t, &l, &u, 1e-3, 1)?;
        let fast = after(1, &Programme::new(quadratic::kernel(), points, variables)?)?;
        // The curvature is a difference of kernel values, and the step is no longer than 2.
        let curvature = (&phi * a.map(|a| f64::from(a > 0.0) - f64::from(a < 0.0))).norm_squared();
        let error = rounding(32, 2.0 + 2.0 * phi.norm_squared() / curvature.max(f64::EPSILON));
        agree(DVector::from(fast.coefficients), a, error)
    });
}

fn shuffled(n: usize) -> Vec<usize> {
    let mut order = Vec::from_iter(0..n);
    (1..n).for_each(|i| order.swap(i, draw(0..=i)));
    order
}

#[test]
fn the_solver_that_keeps_w_finds_the_printed_weights() {
    for_all(|| {
        let case = Case { has_bias: false, ..Case::draw_any() };
        let (x, [t, l, u]) = (case.phi().transpose(), terms(&case));
        let orders = vec![shuffled(t.len()); 2000];
        let (a, w, violations) = coordinate_ascent(&x, &t, &l, &u, 1e-8, &orders)?;
        let error = violations.len() as f64 * case.error();
        agree(w, case.phi() * &a, error)?;
        let violation = violations[violations.len() - 1];
        agree(case.programme().assess(a.as_slice())?.certificate.violation, violation, error)?;
        assert!(violation <= 1e-8 || violations.len() == orders.len());

        let features = Points::from_matrix(&quadratic::phi(&case.points).transpose())?;
        let programme = Programme::new(Linear, features, case.variables.clone())?.bias(false);
        let fast = Solver::new().linear(LinearRoute::Weights).tolerance(1e-8).solve(&programme)?;
        is_near(&case, &a, &fast.coefficients, violation.max(1e-8))
    });
}

#[test]
fn coordinate_ascent_leaves_the_last_variable_at_its_best() {
    for_all(|| {
        // A constant feature keeps the curvatures from being small, but one point may be zero.
        let n = count(1..=6);
        let (mut x, t) =
            (generic(n, 2).insert_column(0, 1.0), generic(n, 1).column(0).into_owned());
        if chance(0.25) {
            x.row_mut(0).fill(0.0);
        }
        let (l, u) = (t.map(|_| -scale(0.05..=2.0)), t.map(|_| scale(0.05..=2.0)));
        let (orders, tolerance) = (sample(count(1..=8), || shuffled(n)), scale(1e-3..=0.5));
        let found = coordinate_ascent(&x, &t, &l, &u, tolerance, &orders)?;
        let error = rounding(8 * n * orders.len(), 2.0 + x.norm_squared() * (&u - &l).sum());
        record("smo.coordinate_ascent", &[&x, &t, &l, &u, &tolerance, &orders], &found, error);

        let (a, w, violations) = found;
        let (i, delta) = (orders[violations.len() - 1][n - 1], &t - &x * w);
        agree((a[i] + delta[i]).clamp(l[i], u[i]), a[i], error)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, t) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let (l, u, zero) = (dvector![0.0, -1.0], dvector![1.0, 0.0], dvector![0.0, 0.0]);
    let (endless, huge) = (dvector![f64::INFINITY, 0.0], dvector![1e308, 0.0]);
    let faults = [
        (&dvector![1.0], &l, &u, 0.1, "targets"),
        (&dvector![1.0, f64::NAN], &l, &u, 0.1, "finite"),
        (&t, &dvector![0.0], &u, 0.1, "lower bounds"),
        (&t, &l, &dvector![1.0], 0.1, "upper bounds"),
        (&t, &u, &u, 0.1, "at most 0"),
        (&t, &l, &l, 0.1, "at least 0"),
        (&t, &l, &endless, 0.1, "finite"),
        (&t, &l, &huge, 0.1, "a step"),
        (&t, &l, &u, 0.0, "tolerance"),
    ];
    for (t, l, u, tolerance, words) in faults {
        refused(smo(&gram, t, l, u, tolerance, 10), words);
        refused(working_sets(&gram, t, l, u, 2, tolerance, 10), words);
        refused(coordinate_ascent(&gram, t, l, u, tolerance, &[vec![0, 1]]), words);
    }
    refused(smo(&dmatrix![1.0, 2.0; 2.0, 1.0], &t, &l, &u, 0.1, 10), "positive");
    refused(smo(&gram, &t, &l, &zero, 0.1, 10), "can rise");
    refused(smo(&gram, &t, &zero, &u, 0.1, 10), "can fall");
    refused(working_sets(&gram, &t, &l, &u, 1, 0.1, 10), "working set");
    refused(coordinate_ascent(&gram, &t, &l, &u, 0.1, &[vec![2]]), "out of range");
    refused(coordinate_ascent(&(f64::NAN * &gram), &t, &l, &u, 0.1, &[]), "coordinate");
}
