//! The rules of selection change the work and not the answer, so each is checked where it acts.

use super::*;
use crate::smo::Solver;
use crate::smo::search::tests::{FREE, LOWER, UPPER, with_search};

/// The working set of at most `size` that follows the `old` one.
fn selected(size: usize, states: &[(f64, f64)], old: &[usize]) -> Vec<usize> {
    with_search(Solver::new(), states, |search, bounds| {
        (search.plan, search.members) = (Plan::first(size), old.to_vec());
        search.select(bounds);
        search.members.clone()
    })
}

#[test]
fn a_newcomer_has_a_partner_to_gain_with() {
    let mut states = vec![(LOWER, 1.0), (UPPER, -1.0)];
    // These tie with their best partner, or are worse.
    states.extend([(LOWER, -1.0), (UPPER, 1.0), (UPPER, 2.0)]);
    states.resize(10, (LOWER, -2.0));
    assert_eq!(selected(6, &states, &[]), [0, 1]);
    assert_eq!(selected(6, &states[..9], &[]), Vec::from_iter(0..9));
}

#[test]
fn a_variable_is_settled_only_when_pressed_strictly_into_its_bound() {
    let states = [LOWER, FREE, UPPER].map(|a| [-2.0, -1.0, 0.0, 1.0, 2.0].map(|delta| (a, delta)));
    let bounds = BiasBounds {
        at_least: 1.0,
        at_most: -1.0,
    };
    let settled = with_search(Solver::new(), states.as_flattened(), |search, _| {
        Vec::from_iter((0..15).filter(|&v| search.is_settled(v, bounds)))
    });
    assert_eq!(settled, [0, 14]);
}

#[test]
fn when_all_are_needed_they_are_only_sorted() {
    let chosen = Plan::first(2).choose(vec![(1.0, 0), (-1.0, 1)], 2);
    assert_eq!(Vec::from_iter(chosen), [1, 0]);
}
