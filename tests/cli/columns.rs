//! Labels, categories and missing cells, and finding a model's columns in another file.

use crate::command::{Folder, MEASURED, PENGUINS, assert_near, number};

/// y = 2a − b exactly, so a linear fit with a tiny λ shows which column went where.
const PLANE: &str = "a,y,b,note\n0,0,0,p\n1,2,0,q\n0,-1,1,r\n3,4,2,s\n";
const LINEAR: &str = "--kernel linear --lambda 1e-9 -o model";

#[test]
fn numeric_labels_are_one_class_however_spelled_and_sort_as_numbers() {
    let folder = Folder::with("x,y\n0,+9\n1,9.0\n5,10\n6,1e1\n");
    let summary = folder.json("fit svm data -c 100 -o model");
    assert_eq!(summary["labels"], serde_json::json!(["+9", "10"]));
    assert_eq!(folder.ok("predict model data"), "+9\n+9\n10\n10\n");
    assert_near(
        &[folder.numbers("predict model data --decision")[2]],
        &[1.0],
        1e-2,
    );
    folder.write("new", "x,y\n0,9\n6,10.0\n6,11\n6,NA\n");
    let scored = folder.json("predict model new");
    assert_eq!(scored["accuracy"], 2.0 / 3.0);
    assert_eq!(
        [
            &scored["rows"],
            &scored["scored_rows"],
            &scored["unknown_labels"]
        ],
        [4, 3, 1]
    );
}

#[test]
fn columns_are_matched_by_name_or_else_by_position() {
    let folder = Folder::with(PLANE);
    folder.ok(&format!(
        "fit ridge data --target y --features b,a {LINEAR}"
    ));
    for new in [
        "a,b\n5,3\n",
        "b,extra,extra,a\n3,x,y,5\n",
        ",B,A\n0,3,5\n",
        "a,y,b\n5,unknown,3\n",
        "5,0,3,t\n",
        "5,,3,\n",
        "5,3,t\n",
        "5,3\n",
    ] {
        folder.write("new", new);
        assert_near(&folder.numbers("predict model new"), &[7.0], 1e-5);
    }
    for (new, words) in [
        ("a,c\n5,3\n", &["no column \"b\""][..]),
        ("a,b,b\n5,3,3\n", &["columns 2 and 3", "--no-header"]),
        ("5,0,3,1,1\n", &["5 column(s)", "header"]),
        ("a,b\n5,three\n", &["line 2", "column 2"]),
        ("1 1:5 2:3\n", &["LIBSVM", "--format"]),
    ] {
        folder.write("new", new);
        folder.refuses("predict model new", words);
    }
}

#[test]
fn an_empty_last_cell_does_not_shift_the_columns() {
    let folder = Folder::with("0,0,0\n2,1,0\n-1,0,1\n");
    folder.ok(&format!("fit ridge data --target 1 {LINEAR}"));
    folder.write("new", "7,5,\n");
    folder.refuses("predict model new", &["line 1, column 3", "missing"]);
}

#[test]
fn names_that_differ_only_in_case_never_stand_in_for_each_other() {
    let folder = Folder::with("x,X,y\n0,0,0\n1,0,2\n0,1,-1\n");
    folder.ok(&format!("fit ridge data {LINEAR}"));
    folder.write("new", "x\n5\n");
    folder.refuses("predict model new", &["no column \"X\""]);
}

#[test]
fn a_pandas_index_is_left_out_and_said_to_be() {
    for index in ["", "Unnamed: 0"] {
        let folder = Folder::with(format!(
            "{index},a,b,y\n0,0,0,0\n1,1,0,2\n2,0,1,-1\n3,3,2,4\n"
        ));
        folder.warns(
            &format!("fit ridge data {LINEAR}"),
            &["column 1", "row labels", "--features"],
        );
        folder.write("new", "5,3,7\n");
        assert_near(&folder.numbers("predict model new"), &[7.0], 1e-5);
        assert_eq!(
            folder.json(&format!("fit ridge data --features 1-3 {LINEAR}"))["features"],
            3
        );
    }
}

#[test]
fn a_model_recognises_its_header_of_numbers() {
    let folder = Folder::with("400,450,9\n0,0,0\n1,0,2\n0,1,-1\n");
    folder.ok(&format!("fit ridge data --header {LINEAR}"));
    folder.write("new", "450,400\n3,5\n");
    assert_near(&folder.numbers("predict model new"), &[7.0], 1e-5);
}

#[test]
fn a_bad_choice_of_columns_is_explained() {
    let folder = Folder::with(PLANE);
    for (options, words) in [
        ("--target z", &["no column \"z\"", "\"a\", \"y\""][..]),
        ("--target 0", &["no column \"0\""]),
        ("--target y --features 1-9", &["no column \"1-9\""]),
        ("--target y --features a,y", &["is the target"]),
        (
            "--target y --features a --categorical note",
            &["--features"],
        ),
        ("--features a", &["line 2, column 4", "numeric target"]),
    ] {
        folder.refuses(&format!("fit ridge data {options} -o model"), words);
    }
    folder.write("data", "a,a,y\n1,2,3\n4,5,7\n");
    folder.refuses("fit ridge data -o model", &["both called \"a\""]);
    folder.write("data", "kind,x\np,1\nq,2\n");
    folder.refuses(
        "fit svm data -o model",
        &["--target kind", "--categorical kind"],
    );
    folder.write("data", "y\n1\n2\n");
    folder.refuses("fit ridge data -o model", &["no column left"]);
}

#[test]
fn text_and_missing_cells_stop_a_fit_until_an_option_says_what_they_are() {
    let folder = Folder::new();
    let fit = "fit svm penguins.csv --target species --standardize -o model";
    folder.refuses(
        fit,
        &["line 2, column 2 (\"island\")", "--categorical island,sex"],
    );
    folder.refuses(&format!("{fit} --drop-missing"), &["--categorical"]);
    folder.refuses(
        &format!("{fit} --categorical island,sex"),
        &["line 5, column 3", "--drop-missing"],
    );
    for columns in ["island,sex", ""] {
        let summary = folder.json(&format!("{fit} --drop-missing --categorical {columns}"));
        assert_eq!(
            [
                &summary["rows"],
                &summary["dropped_rows"],
                &summary["features"]
            ],
            [333, 11, 10]
        );
    }
    // A slip in a numeric column is neither a category nor a missing cell.
    folder.write("data", PENGUINS.replacen("39.5", "39.S", 1));
    let slip = "fit svm data --target species -o model --drop-missing --categorical";
    folder.refuses(slip, &["line 3, column 3", "\"39.S\"", "correct it"]);
}

#[test]
fn a_category_is_a_coordinate_and_a_new_one_is_refused_or_skipped() {
    let folder = Folder::with("kind,y\nred,1\nblue,5\ngreen,2\nred,3\n");
    folder.ok(&format!("fit ridge data --categorical kind {LINEAR}"));
    assert_near(
        &folder.numbers("predict model data"),
        &[2.0, 5.0, 2.0, 2.0],
        1e-5,
    );
    folder.write("new", "kind\npink\nblue\n");
    folder.refuses(
        "predict model new",
        &["line 2", "\"pink\"", "\"blue\", \"green\", \"red\""],
    );
    assert!(
        folder
            .ok("predict model new --drop-missing")
            .starts_with("NA\n")
    );
    folder.write("new", "blue\n");
    assert_near(&folder.numbers("predict model new"), &[5.0], 1e-5);
    folder.write("new", "pink\n");
    folder.refuses("predict model new", &["--no-header"]);
}

#[test]
fn skipped_rows_keep_their_lines() {
    let folder = Folder::new();
    folder.ok(&format!("fit svm {MEASURED} -o model"));
    folder.refuses("predict model penguins.csv", &["line 5", "--drop-missing"]);
    for (option, skipped) in [("", "NA"), ("--decision", "NA\tNA\tNA")] {
        let printed = folder.ok(&format!(
            "predict model penguins.csv --drop-missing {option}"
        ));
        assert_eq!(printed.lines().count(), 344);
        for (row, line) in PENGUINS.lines().skip(1).zip(printed.lines()) {
            assert_eq!(row.contains("NA,NA"), line == skipped, "{row}");
        }
    }
    folder.write(
        "new",
        "bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g\n40,NA,190,3000\n",
    );
    assert_eq!(folder.ok("predict model new --drop-missing"), "NA\n");
    assert_eq!(folder.json("predict model new --drop-missing")["rows"], 0);
}

#[test]
fn a_model_remembers_which_words_mean_missing() {
    let folder = Folder::with("x,region,y\n1,NA,1\n-999,EU,2\n3,EU,4\n");
    folder.refuses(
        "fit ridge data --categorical region -o model",
        &["\"NA\"", "--missing"],
    );
    let summary =
        folder.json("fit ridge data --categorical region --missing -999 --drop-missing -o model");
    assert_eq!(summary["rows"], 2);
    folder.refuses("predict model data", &["line 3, column 1", "\"-999\""]);
}

#[test]
fn a_wide_sparse_file_costs_only_the_indices_that_it_uses() {
    let folder = Folder::with("-1 7:1\n+1 90000000:1\n");
    assert_eq!(folder.json("fit svm data -o model")["features"], 90_000_000);
    assert!(folder.read("model").len() < 1000);
    assert_eq!(folder.ok("predict model data"), "-1\n+1\n");
    folder.refuses("fit svm data --target 2 -o model", &["LIBSVM", "--target"]);
}

#[test]
fn an_index_that_was_never_fitted_still_counts_in_a_distance() {
    // One point with target 2 and λ = 1 gives f = k(·, x).
    let folder = Folder::with("2 1:1\n");
    folder.write("new", "0 1:1 5:3 9:-4\n0 1:1\n");
    folder.write("zeros", "0\n");
    for (kernel, distance) in [("gaussian", 25.0), ("laplace", 7.0)] {
        folder.ok(&format!(
            "fit ridge data --kernel {kernel} --gamma 0.1 --lambda 1 --no-bias -o model"
        ));
        assert_near(
            &folder.numbers("predict model new"),
            &[f64::exp(-0.1 * distance), 1.0],
            1e-14,
        );
        assert_near(
            &folder.numbers("predict model zeros"),
            &[f64::exp(-0.1)],
            1e-14,
        );
    }
}

#[test]
fn doubtful_columns_get_a_warning() {
    let folder = Folder::new();
    let unscaled = MEASURED.replace("--standardize", "--gamma 1e-6 -o model");
    folder.warns(
        &format!("fit svm {unscaled}"),
        &["body_mass_g", "bill_depth_mm", "--standardize"],
    );
    assert_eq!(folder.run(&format!("fit svm {MEASURED} -o model")).2, "");

    let rows: String = (1..=30)
        .map(|i| format!("{i},n{i},{},{}\n", i % 7, ["no", "yes", "Yes"][i % 3]))
        .collect();
    folder.write("data", format!("id,name,x,y\n{rows}"));
    let words = ["30 categories", "--ignore name"];
    folder.warns("fit svm data --categorical name -o model", &words);
}

#[test]
fn empty_and_patchy_columns_are_named() {
    let folder = Folder::with("1,,2,\n3,,5,\n");
    folder.warns("fit ridge data -o model", &["column 2 is empty"]);
    folder.write("data", "x,z,y\n1,NA,2\n3,NA,4\n5,6,7\n");
    folder.warns(
        "fit ridge data --drop-missing -o model",
        &["(\"z\") costs 2 of the 3 rows"],
    );
    folder.write("data", "x,z,y\n1,NA,2\nNA,3,4\n");
    folder.refuses(
        "fit ridge data --drop-missing -o model",
        &["(\"z\")", "no row is left"],
    );
}

#[test]
fn a_measurement_is_not_taken_for_hundreds_of_classes() {
    let folder = Folder::with(
        (0..300)
            .map(|i| format!("{},{i}.5\n", i % 7))
            .collect::<String>(),
    );
    folder.refuses(
        "fit svm data -o model",
        &["300 different values", "svr or ridge"],
    );
    assert_eq!(number(&folder.json("fit svr data -o model")["rows"]), 300.0);
}
