//! A column that says only which row is which is not fitted unless the user asks.

use serde_json::json;

use crate::command::{Folder, assert_mentions, noise, number, table};

type Ids = fn(usize) -> String;

/// Noise, in a file that is sorted by its class.
fn file(name: &str, id: Ids, seed: u64) -> String {
    let mut noise = noise(seed);
    table(&format!("u,{name},v,y"), 80, |i| {
        format!("{},{},{},{}", noise(), id(i), noise(), i / 40)
    })
}

#[test]
fn a_column_that_is_named_and_looks_like_an_id_is_left_out() {
    let ids: [(&str, Ids); 7] = [
        ("STUDENTID", |i| format!("{}", i * 7_654_321 % 1_000_003)),
        ("respid", |i| format!("{}", 9 * i)),
        ("id", |i| format!("{}", i + 1)),
        ("PatientID", |i| format!("{}", i * 7_654_321 % 1_000_003)),
        ("order_id", |i| format!("A-{i}")),
        ("Sample Id", |i| format!("{}.0", 500 + 3 * i)),
        ("uid", |i| format!("{}", i.max(2))),
    ];
    for (name, id) in ids {
        let folder = Folder::with(file(name, id, 1));
        folder.write("other", file(name, id, 2));
        for command in [
            "fit svm data -o model",
            "mmd data other --target y",
            "hsic data --against y",
        ] {
            let summary = folder.json(command);
            assert_eq!(summary["feature_names"], json!(["u", "v"]), "{name}");
            assert_eq!(summary["ids_left_out"], json!([name]));
            assert_mentions(&folder.ok(command), &[&format!("left out     \"{name}\"")]);
        }
    }
}

#[test]
fn an_id_gives_the_answer_away_only_if_it_is_asked_for() {
    let folder = Folder::with(file("id", |i| i.to_string(), 3));
    let held_out = |options: &str| {
        let fit = format!("fit svm data --cv 4 --gamma 0.1 -c 1 {options} -o model");
        number(&folder.json(&fit)["cv"]["accuracy"])
    };
    assert!(held_out("") < 0.7 && held_out("--features u,id,v") > 0.9);

    folder.write("data", "x,y,id\n0.5,3,1\n1.5,3,2\n");
    assert_eq!(folder.json("fit ridge data -o model")["target"], "y");
    folder.write("data", "id,y\n1,3\n2,5\n");
    let option = folder.advises("fit ridge data -o model", &["column 1"], "--features");
    folder.ok(&format!("fit ridge data {option} -o model"));
}

#[test]
fn another_that_may_be_an_id_stops_the_job_and_either_way_on_works() {
    let ids: [(&str, Ids); 6] = [
        ("n", |i| format!("{}", i + 1)),
        ("countdown", |i| format!("{}", 100 - i)),
        ("shuffled", |i| format!("{}", i * 37 % 80)),
        ("thinned", |i| format!("{}", i + i / 5)),
        ("serial", |i| format!("{}", i * 7_654_321 % 1_000_003)),
        ("shop_id", |i| format!("{}", i % 6)),
    ];
    for (name, id) in ids {
        let folder = Folder::with(file(name, id, 4));
        folder.write("other", file(name, |i| format!("{i}.5"), 5));
        for command in [
            "fit svm data -o model",
            "mmd other data --target y",
            "hsic data --against y",
        ] {
            for (advice, features) in [
                ("--ignore", json!(["u", "v"])),
                ("--features", json!(["u", name, "v"])),
            ] {
                let option = folder.advises(command, &["column 2"], advice);
                let summary = folder.json(&format!("{command} {option}"));
                assert_eq!(summary["feature_names"], features, "{command} {option}");
            }
        }
    }
}

#[test]
fn a_count_may_be_the_only_feature_and_measurements_raise_no_alarm() {
    let folder = Folder::with(table("step,y", 40, |i| format!("{i},{}", i * i % 11)));
    for command in [
        "fit ridge data -o model",
        "hsic data --against y",
        "hsic data --against step",
    ] {
        assert_eq!(folder.json(command)["features"], 1);
    }
    let mut noise = noise(7);
    let names = Vec::from_iter((0..150).map(|j| format!("gene{j}")));
    let mut count = |_| format!("{}", (100.0 * (1.0 + noise())) as usize);
    folder.write(
        "data",
        table(&names.join(","), 22, |_| {
            Vec::from_iter((0..150).map(&mut count)).join(",")
        }),
    );
    let summary = folder.json("fit pca data -o model");
    assert_eq!(
        (&summary["features"], &summary["warnings"]),
        (&json!(150), &json!([]))
    );

    let measurements: [(&str, Ids); 7] = [
        ("LIPID", |i| format!("{}", i * i)),
        ("paid", |i| format!("{}", i * i)),
        ("year", |i| format!("{}", 1940 + i)),
        ("Date", |i| format!("{}", 45_000 + i)),
        ("valid", |i| format!("{}", i * 7 % 40)),
        ("number of staff", |i| format!("{}", i * i)),
        ("pipe ID", |i| format!("{i}.25")),
    ];
    for (name, value) in measurements {
        assert_eq!(
            Folder::with(file(name, value, 8)).json("fit svm data -o model")["features"],
            3
        );
    }
}
