//! What the command writes, and what it must leave alone.

use std::fs::File;

use serde_json::json;

use crate::command::Folder;

const TWO: &str = "x,y\n0,a\n1,a\n3,b\n4,b\n";

#[test]
fn the_file_behind_standard_input_is_not_overwritten() {
    let folder = Folder::with(TWO);
    let input = File::open(folder.path("data")).unwrap();
    let output = folder
        .command("fit svm - -o data")
        .stdin(input)
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("would overwrite data"));
    assert_eq!(folder.read("data"), TWO);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stream_is_added_to() {
    let folder = Folder::with(TWO);
    folder.ok("fit svm data -o model");
    for (arguments, words) in [
        (
            "fit svm data -o /dev/stdout >> log",
            ["earlier\n{", "svm on 4 rows"],
        ),
        (
            "fit svm data -o /dev/stderr 2>> log",
            ["earlier\n{", "mercer-model"],
        ),
        (
            "fit svm data -o /dev/fd/3 3>> log",
            ["earlier\n{", "mercer-model"],
        ),
        (
            "predict model data --plot /dev/stdout > log",
            ["</svg>", "a\na\nb\nb\n"],
        ),
    ] {
        folder.write("log", "earlier\n");
        assert!(folder.in_shell("", arguments).status.success());
        crate::command::assert_mentions(&folder.read("log"), &words);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = Folder::with(TWO);
    std::fs::create_dir(folder.path("models")).unwrap();
    std::os::unix::fs::symlink("second", folder.path("models/latest")).unwrap();
    folder.ok("fit svm data -o models/latest");
    assert!(folder.path("models/latest").is_symlink());
    assert!(folder.read("models/second").contains("mercer-model"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_past_the_limit_of_the_address_space_is_refused() {
    let folder = Folder::with(crate::command::table("x,y", 20_000, |i| {
        format!("{i}.5,{}", i % 7)
    }));
    let output = folder.in_shell("ulimit -v 1000000;", "fit ridge data --threads 2 -o model");
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && message.contains("--landmarks"),
        "{message}"
    );
    let advised = folder.in_shell(
        "ulimit -v 1000000;",
        "fit ridge data --threads 2 -o model --landmarks 2000",
    );
    assert!(advised.status.success());
}

#[test]
fn kept_columns_stand_beside_the_predictions_and_stay_text() {
    let folder = Folder::with(TWO.replace('b', "=b"));
    folder.ok("fit svm data -o model");
    folder.write(
        "new",
        "@id\tx\tprediction\n=1+1\t0\t-2.5\n\t\t\nA, \"B\"\t4\t-x\np;=q\tNA\t+1\n",
    );
    let expected = "'@id,prediction,prediction_\n'=1+1,-2.5,a\n,,NA\n\"A, \"\"B\"\"\",'-x,'=b\n\"p;=q\",+1,NA\n";
    assert_eq!(
        folder.ok("predict model new --drop-missing --keep 1,prediction"),
        expected
    );
    let printed = folder.ok("predict model data --keep x --decision");
    assert!(
        printed.starts_with("x,prediction,decision\n0,a,1.0"),
        "{printed}"
    );
    folder.refuses("predict model data --keep name", &["no column \"name\""]);
}

#[test]
fn decisions_are_in_the_json_when_both_are_asked_for() {
    let folder = Folder::with(TWO);
    folder.ok("fit svm data -o model");
    let values = folder.numbers("predict model data --decision");
    folder.write("new", "x\n0\nNA\n4\n");
    let object = folder.json("predict model new --drop-missing --decision");
    assert_eq!(object["decisions"], json!([values[0], null, values[3]]));
}

#[test]
fn a_model_and_its_summary_record_all_that_shaped_the_fit() {
    let folder = Folder::with("w,x,y\n1,0,0\n2,1,0\n1,2,0\n4,4,1\n");
    let settings = || {
        serde_json::from_str::<serde_json::Value>(&folder.read("model")).unwrap()["settings"]
            .clone()
    };
    let summary = folder.json("fit svm data --ignore w --class-weight balanced -o model");
    assert_eq!(summary["class_weight"], json!({"0": 2.0 / 3.0, "1": 2.0}));
    assert_eq!(settings()["class_weight:1"], 2.0);
    assert_eq!(
        folder.json("fit ridge data --weights w --landmarks 3 -o model")["weights"],
        "w"
    );
    assert_eq!(
        [&settings()["landmarks"], &settings()["weights_column"]],
        [3.0, 1.0]
    );
    assert!(
        folder
            .ok("fit ridge data -o model")
            .contains("features     \"w\", \"x\"\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_whose_last_fit_cannot_be_had_is_refused_before_it_starts() {
    // One matrix of 0.6 GB fits, and so do the two of a fold. The two of the whole file do not.
    let rows = crate::command::table("x,y", 12_000, |i| format!("{i}.5,{}", i % 2));
    let fit = "fit logistic data --cv 2 --threads 1 -o model";
    let output = Folder::with(rows).in_shell("ulimit -v 1200000;", fit);
    let message = String::from_utf8_lossy(&output.stderr);
    crate::command::assert_mentions(
        &message,
        &[
            "exact logistic on 12000 rows needs 1.2 GB",
            " MB is available",
        ],
    );
}
