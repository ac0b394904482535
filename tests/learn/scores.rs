//! Every score against scikit-learn's, which `tests/reference/scores.py` wrote.

use crate::{assert_close, assert_refused};
use mercer::learn::{Confusion, Residuals, Roc};
use serde_json::Value;

/// A few dozen roundings, on numbers up to about 1.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

pub fn reference() -> Value {
    serde_json::from_str(include_str!("../reference/scores.json")).unwrap()
}

fn list(value: &Value) -> Vec<f64> {
    serde_json::from_value(value.clone()).unwrap()
}

fn cases(kind: &str) -> Vec<(Value, Vec<f64>)> {
    let cases = reference()["cases"].as_array().unwrap().clone();
    assert_eq!(cases.len(), 3);
    Vec::from_iter(
        cases
            .iter()
            .map(|it| (it[kind].clone(), list(&it["weights"]))),
    )
}

#[track_caller]
fn assert_scores(case: &Value, ours: &[(&str, f64)]) {
    for &(name, score) in ours {
        assert_close(&[score], &[case[name].as_f64().unwrap()], ROUNDING);
    }
}

#[test]
fn scores_of_classes_are_scikit_learns() {
    for (case, weights) in cases("classes") {
        let (truth, predicted) = (list(&case["truth"]), list(&case["predicted"]));
        let it = Confusion::weighted(&truth, &predicted, &weights).unwrap();
        let by_rows = it.counts().transpose();
        assert_close(by_rows.as_slice(), &list(&case["counts"]), ROUNDING);
        let balanced = ("balanced_accuracy", it.balanced_accuracy());
        assert_scores(&case, &[("accuracy", it.accuracy()), balanced]);
        for (class, label) in it.labels().iter().enumerate() {
            for (name, ours) in [
                ("precision", it.precision(label)),
                ("recall", it.recall(label)),
            ] {
                assert_close(
                    ours.as_slice(),
                    case[name][class].as_f64().as_slice(),
                    ROUNDING,
                );
            }
        }
        assert_eq!((it.precision(&0.0), it.recall(&4.0)), (None, None));
    }
}

#[test]
fn the_roc_curve_of_tied_values_is_scikit_learns() {
    for (case, weights) in cases("ranking") {
        let roc =
            Roc::weighted(&list(&case["truth"]), &list(&case["decisions"]), &weights).unwrap();
        let curve: Vec<f64> = roc.curve().iter().flat_map(|&(x, y)| [x, y]).collect();
        assert_close(&curve, &list(&case["curve"]), ROUNDING);
        assert_scores(&case, &[("auc", roc.auc())]);
    }
}

#[test]
fn scores_of_numbers_are_scikit_learns() {
    for (case, weights) in cases("numbers") {
        let (truth, predicted) = (list(&case["truth"]), list(&case["predicted"]));
        let it = Residuals::weighted(&truth, &predicted, &weights).unwrap();
        let r2 = it.r_squared().unwrap();
        assert_scores(&case, &[("rmse", it.rmse()), ("mae", it.mae()), ("r2", r2)]);
    }
}

#[test]
fn huge_errors_do_not_overflow_and_a_constant_has_no_r_squared() {
    let huge = Residuals::new(&[1e200, -1e200], &[0.0, 0.0]).unwrap();
    approx::assert_relative_eq!(huge.rmse(), 1e200, max_relative = ROUNDING);
    assert_eq!(
        Residuals::new(&[0.1; 3], &[0.2; 3]).unwrap().r_squared(),
        None
    );
}

#[test]
fn a_confusion_matrix_prints_as_a_table() {
    let confusion = Confusion::new(&["no", "no", "no", "yes"], &["no"; 4]).unwrap();
    let table = "\
true \\ predicted     no  yes  recall
no                    3    0   1.000
yes                   1    0   0.000
precision         0.750    -";
    assert_eq!(confusion.to_string(), table);
}

#[test]
fn bad_input_is_named() {
    assert_refused(Confusion::new(&[1, 2], &[1]), "must be 2, but is 1");
    assert_refused(Confusion::<u8>::new(&[], &[]), "rows to score");
    assert_refused(
        Confusion::new(&[1.0, 2.0], &[1.0, f64::NAN]),
        "NaN, at index 1",
    );
    assert_refused(
        Residuals::new(&[1.0, 2.0], &[1.0, f64::NAN]),
        "prediction at index 1",
    );
    assert_refused(Roc::new(&[1, 1], &[0.0, 1.0]), "exactly two classes");
    assert_refused(Roc::new(&[1, 2, 3], &[0.0; 3]), "exactly two classes");
    assert_refused(
        Roc::weighted(&[1, 2], &[0.0; 2], &[1.0, -1.0]),
        "weight at index 1",
    );
}
