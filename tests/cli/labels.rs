//! One label in two spellings is one, and two labels that look alike are two.

use serde_json::{Value, json};

use crate::command::{Folder, fitted, noise, table};

fn file(labels: &[&str]) -> String {
    table("x,kind", labels.len(), |i| {
        format!("{}.5,{}", 3 * i, labels[i])
    })
}

fn labels(written: &[&str], options: &str) -> Value {
    Folder::with(file(written)).json(&format!("fit svm data {options} -o model"))["labels"].clone()
}

#[test]
fn case_and_spacing_do_not_make_another_word() {
    for (written, expected) in [
        (&["Yes", "YES", "Yes", "no", "No", "no"][..], ["no", "Yes"]),
        (
            &["San Juan", "San  Juan", "san\u{a0}juan", "Lima"],
            ["Lima", "San Juan"],
        ),
        (&[">50K", ">50K.", "<=50K", "<=50K."], ["<=50K", ">50K"]),
        (
            &["McLean", "Mclean", "Ross", "Ｒｏｓｓ"],
            ["McLean", "Ross"],
        ),
        (&["ÉTÉ", "été", "été", "hiver"], ["hiver", "été"]),
    ] {
        assert_eq!(labels(written, ""), json!(expected));
    }
    let clean = "soil,y\nclay,1\nloam,5\nclay,2\nloam,6\nsand,9\n";
    let typed = "soil,y\nclay,1\nLoam,5\nCLAY,2\nloam,6\nSand,9\n";
    assert_eq!(
        fitted(typed, "--categorical"),
        fitted(clean, "--categorical")
    );
}

#[test]
fn another_file_may_spell_labels_and_categories_otherwise() {
    let folder = Folder::with("soil,x,wet\nCLAY,1,TRUE\nCLAY,2,TRUE\nSAND,8,FALSE\nSAND,9,FALSE\n");
    folder.ok("fit svm data --categorical -o model");
    folder.write("new", "soil,x,wet\nClay,1,True\nsand,9,false\n");
    assert_eq!(folder.json("score model new")["accuracy"], 1.0);
}

#[test]
fn genotypes_stay_apart() {
    assert_eq!(labels(&["AA", "Aa", "aa"], ""), json!(["AA", "Aa", "aa"]));
    assert_eq!(
        labels(&["AABB", "Aabb", "aabb"], ""),
        json!(["AABB", "Aabb", "aabb"])
    );
}

#[test]
fn codes_that_could_be_one_or_two_are_settled_by_an_option() {
    for written in [
        ["2.1", "2.10", "3"],
        ["07", "7", "8"],
        ["M", "m", "F"],
        ["CO", "Co", "Ni"],
        ["MPa", "mPa", "psi"],
        ["C1CCCCC1", "c1ccccc1", "CCO"],
    ] {
        let folder = Folder::with(file(&written));
        for (advice, classes) in [("--spelling exact", 3), ("--spelling loose", 2)] {
            let words = ["column 2", written[0], written[1]];
            let option = folder.advises("fit svm data -o model", &words, advice);
            let summary = folder.json(&format!("fit svm data -c 100 {option} -o model"));
            assert_eq!(summary["labels"].as_array().unwrap().len(), classes);
            // The model remembers the answer.
            assert_eq!(folder.json("score model data")["accuracy"], 1.0);
        }
    }
    // As a target of regression they are only numbers.
    Folder::with(file(&["2.1", "2.10", "3"])).ok("fit ridge data -o model");
}

#[test]
fn a_code_in_doubt_stops_a_score_or_a_prediction_too() {
    let folder = Folder::with("sex,x,grade\nM,1,A\nM,2,A\nF,8,B\nF,9,B\n");
    folder.ok("fit svm data --categorical -o model");
    for (new, command) in [
        ("sex,x,grade\nM,1,a\nF,9,b\n", "score model new"),
        (
            "sex,x,grade\nm,1,A\nf,9,B\n",
            "predict model new --drop-missing",
        ),
    ] {
        folder.write("new", new);
        let option = folder.advises(command, &["line 2"], "--spelling loose");
        assert_eq!(folder.json(&format!("{command} {option}"))["accuracy"], 1.0);
    }
}

#[test]
fn a_group_in_two_spellings_stays_in_one_fold() {
    let mut noise = noise(6);
    let rows =
        Vec::from_iter((0..30).map(|_| format!("{},{},{}", noise(), noise(), noise() > 0.0)));
    let held_out = |second: &str| {
        let data = table("g,u,v,y", 60, |i| {
            format!("{}{},{}", ["s", second][i % 2], i / 2, rows[i / 2])
        });
        let fit = "fit svm data --groups g --cv 5 --gamma 1000 -c 10 -o model";
        Folder::with(data).json(fit)["cv"].clone()
    };
    assert_eq!(held_out("S"), held_out("s"));
    // Two groups for each pair of copies would leak.
    assert_ne!(held_out("t")["accuracy"], held_out("s")["accuracy"]);
}
