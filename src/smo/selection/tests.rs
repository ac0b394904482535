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
fn the_worst_violators_leave_up_to_half_the_set_to_old_free_members() {
    let mut states = Vec::from_iter((0..10).map(|v| (LOWER, 20.0 - f64::from(v))));
    states.extend((10..20).map(|v| (UPPER, f64::from(v) - 30.0)));
    states.resize(30, (FREE, 0.0));
    states.extend([(LOWER, -99.0), (UPPER, 99.0)]);
    assert_eq!(
        selected(12, &states, &[30, 31, 20]),
        [0, 1, 2, 3, 4, 10, 11, 12, 13, 14, 20, 30]
    );
    assert_eq!(
        selected(12, &states, &Vec::from_iter(20..30)),
        [0, 1, 2, 10, 11, 12, 20, 21, 22, 23, 24, 25]
    );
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

fn plan_after(evaluations: u64, active: usize, steps: usize, moved: usize) -> Plan {
    let round = Round {
        members: 128,
        moved,
        steps,
        active,
        evaluations,
    };
    Plan::after(&round, 1024)
}

#[test]
fn a_set_grows_with_the_root_of_each_kind_of_work() {
    // Each of these is six times the work of a Gram matrix of 256 points.
    let (evaluations, active, steps) = (393_216, 24_576, 1536);
    assert_eq!(plan_after(evaluations, 0, 0, 0).size, 256);
    assert_eq!(plan_after(0, active, 0, 0).size, 256);
    assert_eq!(plan_after(0, 0, steps, 0).size, 256);
    assert_eq!(plan_after(2 * evaluations, active, steps, 0).size, 512);
    assert_eq!(plan_after(0, 0, 0, 0).size, 64);
    assert_eq!(plan_after(100 * evaluations, 0, 0, 0).size, 1024);
}

#[test]
fn after_a_crowded_set_half_the_newcomers_are_spread_over_the_rest() {
    let chosen = |moved| {
        let keyed = Vec::from_iter((0..1000).map(|v| (v as f64, v)));
        Vec::from_iter(plan_after(0, 0, 0, moved).choose(keyed, 20))
    };
    assert_eq!(chosen(64), Vec::from_iter(0..20));
    let spread = chosen(63);
    assert_eq!(spread[..10], Vec::from_iter(0..10));
    assert!(spread.len() == 20 && spread[13] > 50, "{spread:?}");

    let mut items = Vec::from_iter(0..10);
    gather_evenly(&mut items, 4);
    assert_eq!(items[..4], [0, 2, 5, 7]);
}
