//! What each kind of fold keeps together, and what it spreads.

use crate::assert_refused;
use mercer::learn::*;

/// Each row is held out once, and fitted otherwise.
#[track_caller]
fn assert_partition(folds: &[Fold], n: usize) {
    let sorted = |mut rows: Vec<usize>| {
        rows.sort_unstable();
        rows
    };
    let all: Vec<usize> = (0..n).collect();
    assert_eq!(
        sorted(folds.iter().flat_map(|it| it.test.clone()).collect()),
        all
    );
    for fold in folds {
        assert!(!fold.test.is_empty());
        assert_eq!(sorted([&fold.train[..], &fold.test].concat()), all);
    }
}

#[test]
fn plain_folds_depend_on_the_seed_alone() {
    let split = folds(11, 3, 7).unwrap();
    assert_partition(&split, 11);
    assert_eq!(split, folds(11, 3, 7).unwrap());
    assert_ne!(split, folds(11, 3, 8).unwrap());
}

#[test]
fn a_rare_class_reaches_every_fold() {
    let labels: Vec<&str> = (0..40)
        .map(|i| if i < 4 { "rare" } else { "common" })
        .collect();
    for seed in 0..20 {
        let split = stratified_folds(&labels, 4, seed).unwrap();
        assert_partition(&split, 40);
        for fold in split {
            assert_eq!(fold.test.iter().filter(|&&row| row < 4).count(), 1);
        }
    }
}

#[test]
fn a_group_is_never_on_both_sides() {
    let groups: Vec<usize> = (0..100).map(|row| row * row % 23).collect();
    for seed in 0..20 {
        let split = grouped_folds(&groups, 4, seed).unwrap();
        assert_partition(&split, 100);
        for Fold { train, test, .. } in split {
            assert!(
                test.iter()
                    .all(|&i| train.iter().all(|&j| groups[i] != groups[j]))
            );
            // No group has more than 9 rows.
            assert!(test.len().abs_diff(25) <= 9);
        }
    }
}

#[test]
fn the_groups_of_a_rare_class_reach_every_fold() {
    let groups: Vec<usize> = (0..90).map(|row| row / 3).collect();
    let is_rare: Vec<bool> = groups.iter().map(|&group| group < 3).collect();
    for seed in 0..20 {
        for fold in stratified_grouped_folds(&is_rare, &groups, 3, seed).unwrap() {
            assert_eq!(fold.test.iter().filter(|&&row| is_rare[row]).count(), 3);
        }
    }
}

#[test]
fn ordered_folds_are_scikit_learns() {
    let ours = ordered_folds(23, 4).unwrap().into_iter();
    let ours: Vec<_> = ours.map(|fold| [fold.train, fold.test]).collect();
    assert_eq!(
        serde_json::json!(ours),
        crate::scores::reference()["ordered_folds"]
    );
}

#[test]
fn impossible_folds_are_refused() {
    assert_refused(folds(5, 1, 0), "folds must be at least 2");
    assert_refused(folds(5, 6, 0), "at least 6, but is 5");
    assert_refused(ordered_folds(5, 5), "at least 6, but is 5");
    assert_refused(grouped_folds(&[1, 1, 2, 2], 3, 0), "groups");
    assert_refused(stratified_folds(&[1.0, f64::NAN], 2, 0), "index 1");
    assert_refused(
        Fold::new(vec![0, 1], vec![1, 2]),
        "none of the training rows",
    );
}
