//! `mercer score`, the positive class, and weights on rows.

use serde_json::{Value, json};

use crate::command::{Folder, MEASURED, assert_mentions, assert_near, imbalanced, number};

/// A folder whose model is f(x) = x, with "yes" where that is positive.
fn threshold() -> Folder {
    let folder = Folder::with("x,y\n-1,no\n1,yes\n");
    folder.ok("fit svm data --kernel linear -c 10 -o model");
    folder
}

fn fields<const N: usize>(object: &Value, names: [&str; N]) -> [f64; N] {
    names.map(|name| number(&object[name]))
}

#[test]
fn a_classifier_gets_the_scores_that_a_pencil_gives() {
    let folder = threshold();
    folder.write(
        "test",
        "x,y,w\n-3,no,1\n-2,no,1\n-1,no,1\n1,no,3\n-1,yes,1\n2,yes,1\n5,NA,1\n",
    );
    let scores = folder.json("score model test");
    let names = ["accuracy", "balanced_accuracy", "auc"];
    // The positive row at −1 is above two negative rows, and ties with one.
    assert_near(
        &fields(&scores, names),
        &[4.0 / 6.0, 0.625, 6.5 / 8.0],
        1e-15,
    );
    assert_near(
        &fields(&scores["baseline"], names),
        &[4.0 / 6.0, 0.5, 0.5],
        1e-15,
    );
    assert_eq!(scores["confusion"], json!([[3, 1], [1, 1]]));
    assert_eq!(
        [&scores["precision"], &scores["recall"]],
        [&json!([0.75, 0.5]); 2]
    );
    assert_eq!(fields(&scores, ["rows", "dropped_rows"]), [6.0, 1.0]);
    assert_eq!(folder.json("score model test --weights w")["accuracy"], 0.5);
    let printed = folder.ok("score model test --plot roc.svg");
    assert_mentions(
        &printed,
        &["precision", "recall", "0.8125", "always predicting \"no\""],
    );
    assert_mentions(
        &folder.read("roc.svg"),
        &["AUC 0.8125", "false positive rate"],
    );
}

#[test]
fn a_regression_gets_the_scores_that_a_pencil_gives() {
    let folder = Folder::with("x,y\n0,0\n1,1\n");
    folder.ok("fit ridge data --kernel linear --lambda 1e-14 -o model");
    folder.write("test", "x,y\n1,0\n2,2\n4,7\n");
    let (scores, names) = (
        folder.json("score model test --plot plot.svg"),
        ["rmse", "mae", "r2"],
    );
    assert_near(
        &fields(&scores, names),
        &[f64::sqrt(10.0 / 3.0), 4.0 / 3.0, 16.0 / 26.0],
        1e-12,
    );
    assert_near(
        &fields(&scores["baseline"], names),
        &[f64::sqrt(26.0 / 3.0), 8.0 / 3.0, 0.0],
        1e-12,
    );
    assert_mentions(&folder.read("plot.svg"), &["residual"]);
    folder.write("test", "x,y\n9,1\n0,3\n");
    folder.warns(
        "score model test",
        &["no better than always predicting the mean, 2"],
    );
    folder.write("test", "x,y\n1,5\n");
    assert!(folder.json("score model test")["r2"].is_null());
    folder.write("test", "x\n1\n");
    folder.refuses("score model test", &["target, \"y\"", "mercer predict"]);
}

#[test]
fn many_classes_get_a_matrix_and_no_auc() {
    let folder = Folder::new();
    folder.ok(&format!("fit svm {MEASURED} -o model"));
    let scores = folder.json("score model penguins.csv --drop-missing --plot plot.svg");
    assert!(scores["auc"].is_null() && scores["recall"][2] == 1.0);
    assert_eq!(scores["baseline"]["accuracy"], 151.0 / 342.0);
    assert_mentions(&folder.read("plot.svg"), &["predicted species", "123"]);
    folder.refuses(
        &format!("fit svm {MEASURED} --positive Gentoo -o model"),
        &["two classes"],
    );
    folder.refuses(
        &format!("fit svm {MEASURED} --cv 3 --metric auc -o model"),
        &["two classes"],
    );
}

#[test]
fn a_useless_model_cannot_hide_behind_its_accuracy() {
    let folder = Folder::with(imbalanced(300, 30, 0));
    folder.warns("fit svm data -c 0.05 -o model", &["\"ill\""]);
    folder.warns(
        "fit svm data -c 0.05 --gamma 1 --cv 3 -o model",
        &["no held-out row is predicted as \"ill\""],
    );
    for command in ["score model data", "predict model data --json"] {
        folder.warns(command, &["no row is predicted as \"ill\""]);
    }
    let object = folder.json("predict model data");
    assert_eq!(object["accuracy"], object["baseline"]["accuracy"]);

    let folder = threshold();
    folder.write("test", "x,y\n-1,nay\n1,yea\n1,yes\n");
    for command in [
        "score model test --plot plot.svg",
        "predict model test --json",
    ] {
        folder.warns(command, &["no label \"nay\", \"yea\"", "2 rows"]);
    }
    assert!(folder.json("score model test")["auc"].is_null());
}

#[test]
fn the_positive_class_changes_the_sign_and_nothing_else() {
    let folder = Folder::with(imbalanced(80, 4, 1));
    let fit = "fit svm data -c 10 --gamma 2 --cv 3";
    let usual = folder.json(&format!("{fit} -o usual"));
    let turned = folder.json(&format!("{fit} --positive ill -o turned --plot plot.svg"));
    assert_eq!(
        (&turned["labels"], &turned["cv"]),
        (&json!(["well", "ill"]), &usual["cv"])
    );
    assert_eq!(number(&turned["bias"]), -number(&usual["bias"]));
    assert_eq!(
        folder.ok("predict turned data"),
        folder.ok("predict usual data")
    );
    let negated = Vec::from_iter(
        folder
            .numbers("predict usual data --decision")
            .iter()
            .map(|f| -f),
    );
    assert_eq!(folder.numbers("predict turned data --decision"), negated);
    assert_eq!(
        folder.numbers("predict usual data --decision --positive ill"),
        negated
    );
    let (scores, others) = (
        folder.json("score turned data"),
        folder.json("score usual data"),
    );
    assert_near(&[number(&scores["auc"])], &[number(&others["auc"])], 1e-14);
    assert_eq!(scores["positive"], "ill");
    folder.ok(&format!("{fit} --positive well -o same"));
    assert_eq!(folder.read("same"), folder.read("usual"));
    folder.refuses(
        &format!("{fit} --positive sick -o model"),
        &["--positive names \"sick\""],
    );
}

#[test]
fn a_weight_counts_as_so_many_copies_of_the_row() {
    let folder = Folder::with("x,y,w\n0,0,1\n1,1,3\n2,0,2\n3,1,1\n5,1,1\n9,7,0\n");
    folder.write("copies", "x,y\n0,0\n1,1\n1,1\n1,1\n2,0\n2,0\n3,1\n5,1\n");
    for job in [
        "ridge",
        "ridge --kernel linear",
        "svm --tol 1e-10",
        "svr --tol 1e-10",
    ] {
        folder.ok(&format!(
            "fit {job} data --weights w --standardize -o weighted"
        ));
        folder.ok(&format!("fit {job} copies --standardize -o copied"));
        let values = |model| folder.numbers(&format!("predict {model} copies --decision"));
        assert_near(&values("weighted"), &values("copied"), 1e-8);
    }
    folder.refuses(
        "fit fisher data --weights w -o model",
        &["--weights does not apply"],
    );
    folder.refuses(
        "fit ridge data --weights w --target w -o model",
        &["is the target"],
    );
    for (weights, words) in [
        (["1", "-1"], "line 3, column 3"),
        (["1", ""], "--drop-missing"),
        (["0", "0"], "sum of the weights"),
    ] {
        folder.write(
            "data",
            format!("x,y,w\n0,0,{}\n1,1,{}\n", weights[0], weights[1]),
        );
        folder.refuses("fit ridge data --weights w -o model", &[words]);
    }
}
