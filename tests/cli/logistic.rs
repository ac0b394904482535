//! Logistic regression, and its probabilities.

use mercer::learn::{Fit, OneVsOne, Standardized};
use mercer::pipeline::{Columns, Model, Savable};
use mercer::{Points, kernel::Gaussian, losses::Logistic, table::ReadOptions};

use crate::command::{BILLS, Folder, assert_mentions, assert_near};

fn probabilities(folder: &Folder, options: &str) -> Vec<f64> {
    folder.ok(&format!(
        "fit logistic {BILLS} --gamma 0.5 --lambda 0.25 {options}"
    ));
    folder.numbers("predict model new --probability")
}

/// scikit-learn's are those of `LogisticRegression(C=2)` on a square root of the Gram matrix.
#[test]
fn two_classes_have_the_probabilities_of_scikit_learn() {
    let folder = Folder::birds();
    for (options, expected) in [
        ("", [0.5073761, 0.4010114, 0.7603843]),
        ("--positive female", [0.4926239, 0.5989886, 0.2396157]),
        ("--no-bias", [0.5076632, 0.4019049, 0.7675995]),
        ("--class-weight male=3", [0.7466547, 0.6038532, 0.8996662]),
    ] {
        assert_near(
            &probabilities(&folder, &format!("--target sex {options}")),
            &expected,
            1e-5,
        );
    }
    let listed = folder.ok("predict model new --probability --positive female --keep 1");
    assert_mentions(
        &listed,
        &["prediction,probability of female\n40,male,0.2533"],
    );
}

/// From scikit-learn's probabilities for each pair, by SciPy's minimum of Wu, Lin and Weng's objective.
const COUPLED: [f64; 9] = [
    0.9136809, 0.0629985, 0.0233205, 0.1232963, 0.6800415, 0.1966622, 0.0545194, 0.0479486,
    0.897532,
];

#[test]
fn three_classes_are_coupled() {
    let folder = Folder::birds();
    let found = probabilities(&folder, "--target species");
    assert_near(&found, &COUPLED, 1e-5);
    assert_near(
        &Vec::from_iter(found.chunks(3).map(|it| it.iter().sum())),
        &[1.0; 3],
        1e-15,
    );
    assert_eq!(
        folder.json("predict model new --probability")["probabilities"][1][2],
        found[5]
    );
    folder.write("gap", "bill_length_mm,bill_depth_mm\n40,NA\n46,17\n");
    assert!(
        folder
            .ok("predict model gap --probability --drop-missing")
            .starts_with("NA\tNA\tNA\n0.123")
    );
}

#[test]
fn the_library_couples_and_saves_the_same_model() {
    let table = ReadOptions::default()
        .read(Folder::birds().path("data"))
        .unwrap();
    let data = Columns::default()
        .features("3,4")
        .target("species")
        .labels(&table)
        .unwrap();
    let logistic = Logistic::with_lambda(Gaussian::new(0.5).unwrap(), 0.25);
    let fitted = Standardized::new(OneVsOne::new(logistic))
        .fit(&data.points, &data.targets)
        .unwrap();
    let new = Points::from_rows([[40.0, 18.0], [46.0, 17.0], [50.0, 14.0]]).unwrap();
    let direct = fitted.probabilities(&new).unwrap();
    assert_near(direct.transpose().as_slice(), &COUPLED, 1e-5);
    let saved = Model::from_json(&fitted.to_model().unwrap().to_json()).unwrap();
    assert_eq!(saved.probabilities_at(&new).unwrap(), direct);
}

#[test]
fn a_row_far_from_the_data_has_a_certain_class() {
    let folder = Folder::with("0,a\n1,a\n2,b\n3,b\n4,c\n5,c\n");
    folder.ok("fit logistic data --kernel linear -o model");
    folder.write("far", "-1e6\n1e6\n");
    assert_near(
        &folder.numbers("predict model far --probability"),
        &[1.0, 0.0, 0.0, 0.0, 0.0, 1.0],
        1e-15,
    );
}

#[test]
fn a_weight_counts_as_copies_of_the_row() {
    let folder = Folder::with("x,w,y\n0,2,a\n1,1,b\n2,0,b\n3,1,a\n");
    folder.write("copies", "x,y\n0,a\n0,a\n1,b\n3,a\n");
    let [weighted, copied] = ["data --weights w", "copies"].map(|rows| {
        folder.ok(&format!("fit logistic {rows} -o model"));
        folder.numbers("predict model data --probability")
    });
    assert_near(&weighted, &copied, 1e-6);
}

#[test]
fn it_is_searched_and_drawn_and_refuses_what_it_lacks() {
    let folder = Folder::birds();
    let fit = format!("fit logistic {BILLS} --target sex");
    let summary = folder.json(&format!("{fit} --cv 3 --plot plot.svg"));
    assert_eq!(
        summary["cv"]["chosen"],
        serde_json::json!(["gamma", "lambda"])
    );
    assert_mentions(&folder.read("plot.svg"), &["probability 0.9", "held-out"]);
    folder.refuses(
        "predict model new --deviation",
        &["--deviation", "logistic", "gp"],
    );
    folder.refuses(
        "predict model new --probability --decision",
        &["cannot be used with"],
    );
    folder.refuses(&format!("{fit} -c 1"), &["-c does not apply", "--lambda"]);
    folder.ok(&format!("fit svm {BILLS} --target sex"));
    folder.refuses(
        "predict model new --probability",
        &["--probability", "svm", "logistic"],
    );
}

#[test]
fn a_fit_that_stops_short_saves_nothing() {
    let folder = Folder::with("0,a\n1,a\n2,b\n3,b\n");
    let (status, _, stderr) = folder.run("fit logistic data --lambda 1e-300 -o model");
    assert_mentions(&stderr, &["not converged", "larger --lambda"]);
    assert!(status == 3 && !folder.path("model").exists());
}
