//! Files that could be misread in silence get the right answer, or a stop that names the place.

use serde_json::json;

use crate::command::{Folder, assert_mentions, assert_near, noise, number, table};

#[test]
fn unscaled_columns_get_the_right_linear_fit_and_any_other_is_verified() {
    let mut noise = noise(1);
    let folder = Folder::with(table("time,z,y", 500, |i| {
        let z = noise();
        format!(
            "{},{z},{}",
            1.6e9 + 3600.5 * i as f64,
            2.0 * z + i as f64 / 100.0
        )
    }));
    for options in ["", "--landmarks 40"] {
        let fit = format!("fit ridge data --kernel linear --lambda 1e-6 {options} -o model");
        assert!(number(&folder.json(&fit)["rounding_error"]) < 1e-9);
        assert_mentions(&folder.ok(&fit), &["solved directly, to within"]);
        assert!(number(&folder.json("score model data")["rmse"]) < 1e-7);

        let by_gram = "--kernel polynomial --degree 1 --gamma 1 --lambda 100000";
        let fit = format!("fit ridge data {by_gram} {options} -o other");
        folder.refuses(
            &fit,
            &["\"time\" spans", "survive rounding", "--standardize"],
        );
        folder.ok(&format!("{fit} --standardize"));
    }
}

#[test]
fn a_missing_code_is_a_number_however_it_is_spelled() {
    for data in [
        "a,y\n-99.0,1\n-9.9e1,2\n-99,3\n1,-99.00\n2,5\n3,6\n",
        "a;y\n-99,0;1\n−99;2\n-99;3\n1;-99,00\n2,5;5\n3;6\n",
        "1 1:-99\n2 1:1 2:-99.0\n3 2:-99\n-99.0 1:1\n5 1:2\n6 1:3\n",
    ] {
        let folder = Folder::with(data);
        folder.refuses(
            "fit ridge data --missing -99 -o model",
            &["marks a missing value"],
        );
        assert_eq!(
            folder.json("fit ridge data --missing -99 --drop-missing -o model")["rows"],
            2
        );
    }
}

#[test]
fn a_comma_in_a_label_means_what_it_does_in_the_file() {
    let labels = |data: &str| {
        let folder = Folder::with(data);
        let labels = folder.json("fit svm data -c 100 -o model")["labels"].clone();
        assert_eq!(folder.json("score model data")["accuracy"], 1.0, "{data}");
        labels
    };
    assert_eq!(
        labels("x,y\n0.5,2\n3,\"2,000\"\n6,30\n"),
        json!(["2", "30", "2,000"])
    );
    assert_eq!(
        labels("x,y\n0,\"3,4\"\n3,\"3,40\"\n6,3\n"),
        json!(["3", "3,4", "3,40"])
    );
    assert_eq!(
        labels("x;y\n0,5;2\n3,5;2.000\n6;2,5\n7;+2,5\n"),
        json!(["2", "2,5", "2.000"])
    );

    let folder = Folder::with("dose,y\n2,0\n\"2,000\",9\n2.0,0\n");
    let fit = "fit ridge data --categorical dose -o model";
    assert_eq!(folder.json(fit)["features"], 2);
    folder.write("data", "2,7 1:1\n2 1:2\n2,70 1:3\n");
    folder.refuses(
        "fit svm data -o model",
        &["line 1", "\"2,7\" is a list of labels"],
    );
}

#[test]
fn each_line_of_predictions_belongs_to_its_row() {
    let folder = Folder::with("x,z,k\n0,1,lo\n1,0,lo\n8,9,hi\n9,8,hi\n");
    folder.ok("fit svm data -o model");
    for (new, line) in [
        ("x,z\n0,0\n,\n\"\",\"\"\n9,9\n,\n,\n", 3),
        ("0\t0\n\t\n\t\n9\t9\n\t\n", 2),
    ] {
        folder.write("new", new);
        assert_eq!(
            folder.ok("predict model new --drop-missing"),
            "lo\nNA\nNA\nhi\n"
        );
        assert_eq!(
            folder.json("predict model new --drop-missing")["dropped_rows"],
            2
        );
        assert_eq!(folder.ok("predict model new"), "lo\nNA\nNA\nhi\n");
        folder.warns("predict model new", &[&format!("from line {line}")]);
    }
    folder.write("new", "x,z\n0,0\n\n9,9\n,\n");
    assert_eq!(
        folder.run("predict model new --drop-missing"),
        (0, "lo\nhi\n".into(), String::new())
    );

    // In a file of one column, an empty cell is a blank line.
    folder.ok("fit svm data --features x -o model");
    folder.write("new", "x\n0\n\n9\n\n");
    assert_eq!(
        folder.ok("predict model new --drop-missing"),
        "lo\nNA\nhi\n"
    );
}

#[test]
fn a_first_row_of_known_categories_is_not_a_header() {
    let folder = Folder::with("oak,wet,a\noak,dry,a\nelm,wet,b\nelm,dry,b\nash,cold,b\n");
    folder.ok("fit svm data --categorical -c 10 -o model");
    folder.write("new", "oak,wet\nelm,dry\nash,cold\n");
    assert_eq!(folder.ok("predict model new"), "a\nb\nb\n");
    folder.write("new", "tree,soil\noak,wet\n");
    folder.refuses("predict model new", &["line 1", "--header"]);
    assert_eq!(folder.ok("predict model new --header"), "a\n");
}

#[test]
fn files_are_read_as_their_programs_write_them() {
    let rows = [
        ("9", "1 2 \"a\""),
        ("2", "2 1 \"a\""),
        ("40", "6 7 \"b\""),
        ("7", "7 6 \"b\""),
    ];
    let from_r = |prefix: &str| {
        table("\"p\" \"q\" \"k\"", 4, |i| {
            format!("\"{prefix}{}\" {}", rows[i].0, rows[i].1)
        })
    };
    for data in [
        from_r(""),
        from_r("site"),
        from_r("").replace(' ', ","),
        from_r("s").replace(' ', "\t").replace('"', ""),
        format!(
            "Saved 9:45\n{}",
            table("p,q,k", 4, |i| rows[i].1.replace(' ', ","))
        ),
        "p q k\n1 2\t\"a a\"\n2\t1\t\"a a\"\n6 7\t\"b b b\"\n7 6 \"b b b\"\n".into(),
    ] {
        let summary = Folder::with(&data).json("fit svm data -o model");
        assert_eq!(
            (&summary["rows"], &summary["feature_names"]),
            (&json!(4), &json!(["p", "q"])),
            "{data}"
        );
    }
    let folder = Folder::with("-1 qid:7 1:0\n1 qid:8 1:4\n");
    folder.ok("fit svm data --kernel linear -o model");
    assert_near(
        &folder.numbers("predict model data --decision"),
        &[-1.0, 1.0],
        1e-9,
    );
}

#[test]
fn what_is_typed_matches_however_its_accents_are_spelled() {
    let (composed, decomposed) = ("caf\u{e9}", "cafe\u{301}");
    for (in_file, typed) in [
        (composed, decomposed),
        (decomposed, decomposed),
        (decomposed, composed),
    ] {
        let folder = Folder::with(format!("{in_file},k\n1,{in_file}\n5,tea\n"));
        folder.ok(&format!(
            "fit svm data --features {typed} --class-weight {typed}=2 --positive {typed} -o model"
        ));
    }
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let gram = "1 0:1 1:4 2:2 3:0\n1 0:2 1:2 2:5 3:1\n-1 0:3 1:0 2:1 3:9\n";
    for (data, words) in [
        (gram.as_bytes(), "precomputed Gram matrix"),
        (b"\x1f\x8b\x08\x00\xff", "gzip"),
        (b"PK\x03\x04\xff", "workbook"),
        (b"% iris\n@RELATION iris\n@data\n1,a\n", "ARFF"),
    ] {
        Folder::with(data).refuses("fit svm data -o model", &[words]);
    }
    // Features may be numbered from 0, and the first may happen to count the rows.
    Folder::with(gram.replace("2:2", "2:3")).ok("fit svm data -o model");
}
