//! When a round ends, when variables are set aside, and when the search may stop.

use super::*;
use crate::kernel::{Gaussian, Linear};
use crate::{Points, svm::Svm};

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
        with_search(settings, &[(FREE, -8.0)], |search, _| search.goal())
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
fn shrinking_waits_for_an_eighth_of_the_variables() {
    for (count, left) in [(24, 21), (25, 25)] {
        let mut states = vec![(LOWER, -1.0); 3];
        states.resize(count, (FREE, 0.0));
        with_search(Solver::new(), &states, |search, bounds| {
            search.shrink(bounds);
            assert_eq!(search.active.len(), left);
        });
    }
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

#[test]
fn a_round_with_no_step_is_still_charged() {
    let settings = Solver::new().max_iterations(100);
    with_search(settings, &[(FREE, 0.0); 40], |search, _| {
        search.members = search.active.clone();
        assert_eq!((search.improve(0.0), search.budget), (Ok(false), 90));
    });
}

/// The steps of a first round on the first `members` variables, and the violation left among them.
fn first_round(settings: Solver, programme: &Programme, members: usize) -> Result<(usize, f64)> {
    let mut search = Search::new(&settings, programme)?;
    search.members = (0..members).collect();
    search.improve(search.bounds().violation())?;
    search.active = search.members.clone();
    Ok((search.iterations, search.bounds().violation()))
}

#[test]
fn a_round_ends_at_the_first_step_that_is_good_enough() -> Result<()> {
    let points = Points::from_scalars((0..30).map(f64::from))?;
    let labels = Vec::from_iter((0..30).map(|i| f64::from(i).sin().signum()));
    let programme = Svm::with_c(Gaussian::new(0.5)?, 10.0).programme(&points, &labels)?;
    // The violation starts at 2. Only a set of all the variables goes on past a tenth of that.
    for (members, tolerance, enough) in [(30, 0.01, 0.005), (29, 0.01, 0.2), (29, 0.8, 0.4)] {
        let settings = Solver::new().tolerance(tolerance);
        let (steps, violation) = first_round(settings, &programme, members)?;
        let (_, before) = first_round(settings.max_iterations(steps - 1), &programme, members)?;
        assert!(violation <= enough && enough < before);
    }
    Ok(())
}

#[test]
fn a_round_that_zigzags_is_cut_short() -> Result<()> {
    let points = Points::from_scalars([0.0, 1.0, 2.0, 3.0])?;
    let programme = Svm::with_c(Linear, 1e4).programme(&points, &[-1.0, 1.0, -1.0, 1.0])?;
    let (steps, _) = first_round(Solver::new(), &programme, 4)?;
    assert_eq!(steps, 4 * STEPS_PER_MEMBER);
    Ok(())
}
