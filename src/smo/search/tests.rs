//! When the search may stop.

use super::*;
use crate::{Points, kernel::Linear};

/// Coefficients in the box [0, 1].
pub const LOWER: f64 = 0.0;
pub const FREE: f64 = 0.5;
pub const UPPER: f64 = 1.0;

/// Hands `check` a search whose variables have these coefficients and shortfalls.
pub fn with_search<T>(
    settings: Solver,
    states: &[(f64, f64)],
    check: impl FnOnce(&mut Search<'_, [f64]>, BiasBounds) -> T,
) -> T {
    // All lie at the origin, where f is zero, so a shortfall is a target. The other point is spare.
    let variable = |&(_, target): &(f64, f64)| Variable::new(0, target, LOWER, UPPER);
    let points = Points::from_scalars([0.0, 1.0]).unwrap();
    let programme = Programme::new(Linear, points, states.iter().map(variable).collect()).unwrap();
    let mut search = Search::new(&settings, &programme).unwrap();
    search.coefficients = states.iter().map(|&(a, _)| a).collect();
    let bounds = search.bounds();
    check(&mut search, bounds)
}

#[test]
fn the_goal_is_never_finer_than_rounding() {
    let goal = |tolerance| {
        let settings = Solver::new().tolerance(tolerance);
        with_search(settings, &[(FREE, -8.0)], |search, bounds| {
            search.goal(bounds)
        })
    };
    assert_eq!((goal(1e-3), goal(1e-300)), (1e-3, 32.0 * f64::EPSILON));
}

#[test]
fn drifted_values_are_recomputed_but_not_for_ever() {
    with_search(Solver::new(), &[(FREE, 1.0)], |search, bounds| {
        let mut after = |drift: f64| {
            let changes = vec![(1, drift / f64::EPSILON)];
            search.values.apply(changes).unwrap();
            search.confirm(bounds).unwrap()
        };
        assert_eq!(after(0.9e-4), Some(Status::Converged));
        for _ in 0..MAX_RECOMPUTATIONS {
            assert_eq!(after(1.1e-4), None);
        }
        assert_eq!(after(1.1e-4), Some(Status::Stalled));
    });
}

#[test]
fn a_retry_goes_on_only_if_it_uncovers_a_larger_violation() {
    for (hidden, goes_on) in [(2.0, true), (0.5, false)] {
        let states = [(FREE, 0.0), (FREE, 1.0), (LOWER, hidden)];
        with_search(Solver::new(), &states, |search, _| {
            search.active.pop();
            assert_eq!(search.retry_with_all(), Ok(goes_on));
        });
    }
}
