//! Cross-validation and search, beside the loops that they stand for.

use crate::{assert_close, assert_refused, clouds, gaussian, signs, wave};
use mercer::learn::*;
use mercer::{Error, Points, ridge::LeaveOneOut, ridge::Ridge, smo::Solver, svm::Svm};

#[test]
fn one_row_a_fold_is_the_closed_form_of_leave_one_out() {
    let (x, _) = clouds(25, 2, 0);
    let (y, ridge) = (wave(&x), Ridge::with_lambda(gaussian(1.0), 0.1));
    let cv = CrossValidation::new(&x, &y, &folds(25, 25, 0).unwrap()).unwrap();
    let closed = LeaveOneOut::new(gaussian(1.0), &x, &y)
        .unwrap()
        .mean_squared_error(0.1)
        .unwrap();
    assert_close(
        &[cv.score(&ridge, Rmse).unwrap().score],
        &[closed.sqrt()],
        1e-12,
    );
    // One row has no spread, but all of them together have.
    let r_squared = cv.score(&ridge, RSquared).unwrap();
    assert!(r_squared.by_fold.iter().all(Option::is_none) && r_squared.score > 0.5);
}

#[test]
fn scaling_sees_no_held_out_row() {
    let (x, _) = clouds(20, 2, 0);
    let (y, ridge) = (
        wave(&x),
        Standardized::new(Ridge::with_lambda(gaussian(1.0), 0.1)),
    );
    let fold = [Fold::new((0..18).collect(), vec![18, 19]).unwrap()];
    let answer = |last: [f64; 2]| {
        let x = Points::from_rows(x.iter().take(19).chain([&last[..]])).unwrap();
        let cv = CrossValidation::new(&x, &y, &fold).unwrap();
        cv.score(&ridge, Mae).unwrap().answers[0]
    };
    assert_close(&[answer([0.0, 0.0])], &[answer([1e3, -1e3])], 1e-12);
}

#[test]
fn standardised_columns_have_mean_0_and_variance_1() {
    let x = Points::from_rows([[1e9 + 1.0, 0.1, 1e-200], [1e9 + 3.0, 0.1, 3e-200]]).unwrap();
    let scaled = Standardizer::fit(&x).unwrap().apply(&x).unwrap();
    assert_close(
        &[&scaled[0], &scaled[1]].concat(),
        &[-1.0, 0.0, -1.0, 1.0, 0.0, 1.0],
        1e-15,
    );
}

#[test]
fn weights_enter_both_the_fits_and_the_score() {
    let (x, y) = clouds(60, 2, 0);
    let (split, svm) = (
        stratified_folds(&y, 3, 0).unwrap(),
        OneVsOne::new(Svm::with_c(gaussian(1.0), 1.0)),
    );
    let weights: Vec<f64> = (0..60).map(|row| f64::from(row % 7)).collect();
    let weights_of = |rows: &[usize]| Vec::from_iter(rows.iter().map(|&row| weights[row]));
    let by_hand = split.iter().map(|fold| {
        let [(x, y), (x_test, y_test)] = fold.split(&x, &y).unwrap();
        let model = svm.fit_weighted(&x, &y, &weights_of(&fold.train)).unwrap();
        let values = model.decision(&x_test).unwrap();
        Roc::weighted(&y_test, &values, &weights_of(&fold.test))
            .unwrap()
            .auc()
    });
    let cv = CrossValidation::new(&x, &y, &split)
        .unwrap()
        .weights(&weights)
        .unwrap();
    assert_close(
        &[cv.score(&svm, Auc).unwrap().score],
        &[by_hand.sum::<f64>() / 3.0],
        1e-15,
    );
}

#[test]
fn a_search_refits_its_best_whichever_way_the_metric_points() {
    let (x, _) = clouds(60, 2, 0);
    let y = wave(&x);
    let cv = CrossValidation::new(&x, &y, &folds(60, 4, 0).unwrap()).unwrap();
    let ridge = |&(gamma, lambda): &_| Ok(Ridge::with_lambda(gaussian(gamma), lambda));
    let candidates = grid([100.0, 0.5, 1e-6], [10.0, 1e-3]);
    let search = cv.search(candidates.clone(), ridge, Rmse).unwrap();
    assert_eq!(search.best, (0.5, 1e-3));
    assert_eq!(
        cv.search(candidates.clone(), ridge, RSquared).unwrap().best,
        search.best
    );
    for (trial, candidate) in search.table.iter().zip(&candidates) {
        let alone = cv.score(&ridge(candidate).unwrap(), Rmse).unwrap();
        assert_eq!(
            (&trial.candidate, &trial.score),
            (candidate, &Ok(alone.score))
        );
    }
    let refitted = ridge(&search.best).unwrap().fit(&x, &y).unwrap();
    assert_eq!(search.model.predict(&x), refitted.predict(&x));
}

#[test]
fn a_search_records_a_fit_that_fails_and_goes_on() {
    let (x, y) = clouds(40, 2, 0);
    let cv = CrossValidation::new(&x, &signs(&y), &folds(40, 4, 0).unwrap()).unwrap();
    let svm = |&(c, steps): &_| {
        Ok(Svm::with_c(gaussian(1.0), c).solver(Solver::new().max_iterations(steps)))
    };
    let search = cv
        .search(grid([1.0], [1, 9_000, 9_001]), svm, Accuracy)
        .unwrap();
    assert_eq!(search.best, (1.0, 9_000));
    assert!(matches!(
        search.table[0].score,
        Err(Error::NotConverged { .. })
    ));
    assert_refused(cv.search([(1.0, 1)], svm, Accuracy), "not converged");
    let search = cv
        .search(grid([-1.0, 1.0], [9_000]), svm, Accuracy)
        .unwrap();
    assert_refused(search.table[0].score.clone(), "-1");
    assert_eq!(search.best.0, 1.0);
    assert_refused(cv.search([], svm, Accuracy), "candidates");
}

#[test]
fn a_bad_row_is_counted_among_all_the_rows() {
    let (x, y) = clouds(20, 2, 0);
    let mut y = signs(&y);
    y[17] = 0.0;
    let cv = CrossValidation::new(&x, &y, &folds(20, 4, 0).unwrap()).unwrap();
    assert_refused(
        cv.score(&Svm::with_c(gaussian(1.0), 1.0), Accuracy),
        "index 17",
    );
    assert_refused(
        CrossValidation::new(&x, &y, &folds(21, 4, 0).unwrap()),
        "index 20",
    );
    assert_refused(CrossValidation::new(&x, &y, &[]), "held-out points");
}
