//! The two models that take `--nu`.

use crate::command::{BILLS, Folder, assert_mentions, assert_near};

#[test]
fn decisions_are_those_of_nu_svc_and_one_class_svm() {
    let folder = Folder::birds();
    for (job, expected, labels) in [
        (
            "svm --target sex --nu 0.5",
            [0.2478838, -0.8990558, 1.2132664],
            "male\nfemale\nmale\n",
        ),
        (
            "one-class --nu 0.2",
            [0.208462, 0.0074489, -0.5116313],
            "1\n1\n-1\n",
        ),
    ] {
        let summary = folder.json(&format!("fit {job} {BILLS} --gamma 0.5 --tol 1e-9"));
        assert!(summary.get("c").is_none() && summary["warnings"] == serde_json::json!([]));
        assert_near(
            &folder.numbers("predict model new --decision"),
            &expected,
            1e-5,
        );
        assert_eq!(folder.ok("predict model new"), labels);
    }
    assert_near(
        &folder.numbers("predict model new --decision --positive -1")[2..],
        &[0.5116313],
        1e-5,
    );
}

#[test]
fn a_search_keeps_to_nu() {
    let summary =
        Folder::birds().json(&format!("fit svm {BILLS} --target sex --nu 0.5,0.7 --cv 3"));
    assert_eq!(summary["cv"]["chosen"], serde_json::json!(["gamma", "nu"]));
}

#[test]
fn a_nu_that_cannot_work_is_refused() {
    let folder = Folder::with("x,y\n0,0\n1,0\n2,0\n4,1\n");
    for (job, cause) in [
        ("svm --nu 0.2 -c 1", "--nu and -c cannot"),
        ("svm --nu 0.2 --no-bias", "--nu and --no-bias cannot"),
        ("svm --nu 0.6", "twice the share of the smaller class"),
        ("svr --nu 0.2", "--nu does not apply to svr"),
        ("one-class --nu 0", "--nu must be"),
        ("one-class --nu 1.1", "--nu must be"),
        ("one-class --nu nan", "--nu must be"),
        ("one-class -c 1", "-c does not apply"),
        (
            "one-class --kernel linear --standardize",
            "surround the origin",
        ),
    ] {
        folder.refuses(&format!("fit {job} data -o model"), &[cause]);
    }
}

#[test]
fn one_class_uses_every_column_and_takes_weights() {
    let folder = Folder::with("x,z,w\n0,1,2\n1,0,1\n2,2,0\n3,1,1\n");
    folder.write("copies", "x,z\n0,1\n0,1\n1,0\n3,1\n");
    let [weighted, copied] = ["data --weights w", "copies"].map(|rows| {
        let summary = folder.json(&format!(
            "fit one-class {rows} --nu 0.9 --tol 1e-9 -o model --plot plot.svg"
        ));
        assert!(summary["features"] == 2 && summary.get("target").is_none());
        folder.numbers("predict model data --decision")
    });
    assert_near(&weighted, &copied, 1e-8);
    assert_mentions(&folder.read("plot.svg"), &["one-class", "predicted -1"]);
}
