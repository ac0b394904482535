//! The two-sample test on files.

use crate::command::{Folder, assert_mentions, assert_near, number};

fn samples(first: &str, second: &str) -> Folder {
    let folder = Folder::with(first);
    folder.write("other", second);
    folder
}

/// With the linear kernel, this is the squared distance between the samples' means.
fn squared_distance(folder: &Folder, options: &str) -> f64 {
    number(
        &folder.json(&format!(
            "mmd data other --kernel linear --biased {options}"
        ))["mmd2"],
    )
}

#[test]
fn columns_are_matched_by_name_and_scaled_over_both_files() {
    let folder = samples("a,b,label\n0,7,x\n0,7,y\n", "label,b,a\nx,3,3\nz,3,3\n");
    assert_near(
        &[squared_distance(&folder, "--target label")],
        &[25.0],
        1e-12,
    );
    assert_near(
        &[squared_distance(&folder, "--features a,b --standardize")],
        &[8.0],
        1e-12,
    );
    // Half of one sample is y, and half of the other is z, which the first file lacks.
    assert_near(
        &[squared_distance(&folder, "--categorical label")],
        &[25.5],
        1e-12,
    );
    folder.refuses("mmd data other", &["--categorical label"]);
}

#[test]
fn libsvm_files_are_compared_on_every_index_without_their_labels() {
    let folder = samples("1 1:3\n", "-1 2:4 9:12\n");
    assert_near(&[squared_distance(&folder, "")], &[169.0], 1e-12);
}

#[test]
fn files_that_do_not_match_are_refused() {
    samples("1,2\n3,5\n", "1,2,4\n3,5,4\n").refuses("mmd data other", &["other", "3 column(s)"]);
    samples("a,b\n1,2\n3,5\n", "a\n1\n3\n")
        .refuses("mmd data other", &["other", "no column \"b\""]);
    samples("a\n1\n3\n", "a,b\n1,2\n3,5\n").refuses("mmd data other", &["data", "no column \"b\""]);
}

#[test]
fn options_are_checked_and_the_test_is_drawn() {
    let folder = samples("1\n2\nNA\n", "4\n7\n");
    for count in ["0", "-1", "10000001"] {
        folder.refuses(
            &format!("mmd data other --permutations {count}"),
            &["--permutations"],
        );
    }
    folder.refuses("mmd data other --degree 2", &["--degree", "does not apply"]);
    folder.refuses("mmd data other", &["data, line 3", "--drop-missing"]);
    let printed = folder.ok("mmd data other --drop-missing --plot plot.svg");
    assert_mentions(&printed, &["2 and 2 rows", "0.3333, exact, over all 6"]);
    assert_mentions(&folder.read("plot.svg"), &["p-value 0.3333"]);
}

#[test]
fn timestamps_give_the_right_distance_or_a_warning() {
    let folder = samples("t\n1700000000\n1700000001\n", "t\n1700000003\n1700000004\n");
    assert_eq!(squared_distance(&folder, ""), 9.0);
    let polynomial = "mmd data other --kernel polynomial";
    assert_eq!(folder.run(polynomial).2, "");
    folder.warns(
        &format!("{polynomial} --no-standardize"),
        &["rounding error", "--standardize"],
    );
}
