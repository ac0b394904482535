//! A weight of k is k copies of the row.

use crate::{assert_close, assert_refused, clouds, gaussian, signs, wave};
use mercer::learn::*;
use mercer::{
    Points, fisher::Fisher, kernel::Linear, ridge::Ridge, smo::Solver, svm::Svm, svr::Svr,
};

/// The solvers stop at a violation of 1e-10, and the systems have condition numbers below 1e4.
const TOLERANCE: f64 = 1e-6;

fn tight() -> Solver {
    Solver::new().tolerance(1e-10)
}

fn assert_weights_are_copies<F: Fit<Model: Decide>>(settings: F, x: &Points, y: &[f64]) {
    let copies = |row: usize| row * row % 5 % 4 + row % 3;
    let weights: Vec<f64> = (0..x.len()).map(|row| copies(row) as f64).collect();
    assert!(weights.contains(&0.0) && weights.contains(&3.0));
    let rows: Vec<usize> = (0..x.len())
        .flat_map(|row| vec![row; copies(row)])
        .collect();
    let repeated: Vec<f64> = rows.iter().map(|&row| y[row]).collect();
    let values = |model: mercer::Result<F::Model>| model.unwrap().decision(x).unwrap();
    let by_copies = values(settings.fit(&x.select(&rows).unwrap(), &repeated));
    let by_weights = values(settings.fit_weighted(x, y, &weights));
    assert_close(by_weights.as_slice(), by_copies.as_slice(), TOLERANCE);
    assert!((values(settings.fit(x, y)) - by_copies).amax() > 1e3 * TOLERANCE);
}

#[test]
fn in_a_regression() {
    let (x, _) = clouds(40, 2, 0);
    for bias in [true, false] {
        let ridge = Ridge::with_lambda(gaussian(1.0), 0.3).bias(bias);
        assert_weights_are_copies(ridge.clone(), &x, &wave(&x));
        assert_weights_are_copies(ridge.clone().landmarks(clouds(9, 2, 1).0), &x, &wave(&x));
        assert_weights_are_copies(Standardized::new(ridge), &x, &wave(&x));
        assert_weights_are_copies(Ridge::with_lambda(Linear, 0.3).bias(bias), &x, &wave(&x));
        let svr = Svr::with_c(gaussian(1.0), 0.4, 0.1)
            .bias(bias)
            .solver(tight());
        assert_weights_are_copies(svr, &x, &wave(&x));
    }
}

#[test]
fn in_a_classifier() {
    let (x, y) = clouds(40, 2, 0);
    for svm in [
        Svm::with_c(gaussian(1.0), 0.7),
        Svm::with_lambda(gaussian(1.0), 0.01),
    ] {
        let svm = svm.solver(tight());
        assert_weights_are_copies(svm.clone(), &x, &signs(&y));
        assert_weights_are_copies(svm.clone().bias(false), &x, &signs(&y));
        assert_weights_are_copies(OneVsOne::new(svm).balanced(true), &x, &signs(&y));
    }
}

#[test]
fn a_class_weight_is_that_weight_on_each_of_its_rows() {
    let (x, y) = clouds(40, 4, 0);
    let is_rare: Vec<bool> = y.iter().map(|&class| class == 1).collect();
    let svm = OneVsOne::new(Svm::with_c(gaussian(1.0), 1.0));
    let by_rows = |rare: f64, common: f64| {
        let weights: Vec<f64> = is_rare
            .iter()
            .map(|&it| if it { rare } else { common })
            .collect();
        svm.fit_weighted(&x, &is_rare, &weights)
            .unwrap()
            .decision(&x)
    };
    let by_class = |svm: OneVsOne<Svm, bool>| svm.fit(&x, &is_rare).unwrap().decision(&x);
    assert_eq!(
        by_class(svm.clone().class_weight(true, 5.0)),
        by_rows(5.0, 1.0)
    );
    assert_eq!(
        by_class(svm.clone().balanced(true)),
        by_rows(2.0, 40.0 / 60.0)
    );
}

#[test]
fn bad_weights_are_named() {
    let (x, y) = clouds(4, 2, 0);
    let (y, svm) = (signs(&y), Svm::with_c(Linear, 1.0));
    for (weights, words) in [
        (&[1.0, 1.0, -1.0, 1.0][..], "weight at index 2"),
        (&[1.0, f64::NAN, 1.0, 1.0], "weight at index 1"),
        (&[1.0; 3], "must be 4, but is 3"),
        (&[0.0; 4], "weights"),
    ] {
        assert_refused(svm.fit_weighted(&x, &y, weights), words);
        assert_refused(
            Ridge::with_lambda(Linear, 1.0).fit_weighted(&x, &y, weights),
            words,
        );
        assert_refused(
            Svr::with_c(Linear, 1.0, 0.1).fit_weighted(&x, &y, weights),
            words,
        );
    }
    assert_refused(
        svm.fit_weighted(&x, &y, &[1.0, 0.0, 1.0, 0.0]),
        "two classes",
    );
    let fisher = Fisher::with_lambda(Linear, 1.0);
    assert_refused(fisher.fit_weighted(&x, &y, &[1.0; 4]), "not defined");
}
