//! What `--cv` chooses by, what it chooses among, and what it says.

use std::sync::Mutex;

use mercer::pipeline::{Event, Method, Parameter, Settings};
use mercer::table::ReadOptions;
use serde_json::json;

use crate::command::{Folder, assert_mentions, assert_near, imbalanced, noise, number, table};

#[test]
fn a_search_with_class_weights_finds_the_rare_class() {
    let folder = Folder::with(imbalanced(300, 20, 0));
    folder.write("test", imbalanced(1000, 2, 1));
    for (weights, metric) in [
        ("balanced", "balanced_accuracy"),
        ("ill=19", "weighted_accuracy"),
    ] {
        let cv = &folder.json(&format!(
            "fit svm data --class-weight {weights} --cv 5 -o model"
        ))["cv"];
        assert_eq!(cv["metric"], metric);
        // With 19 times the weight for a nineteenth of the rows, the two scores are one.
        assert_near(
            &[number(&cv[metric]), number(&cv["baseline"])],
            &[number(&cv["balanced_accuracy"]), 0.5],
            1e-12,
        );
        // The best rule takes u > 0.2, and gets 0.8.
        assert!(number(&folder.json("score model test")["accuracy"]) > 0.72);
    }
}

#[test]
fn a_list_is_the_grid_and_the_metric_picks_from_it() {
    let folder = Folder::with(imbalanced(120, 5, 2));
    for metric in ["accuracy", "balanced_accuracy", "auc"] {
        let option = metric.replace('_', "-");
        let fit = |lists: &str| {
            folder.json(&format!(
                "fit svm data --cv 4 --metric {option} {lists} -o model"
            ))
        };
        let (found, mut best) = (fit("--gamma 0.01,3,300 -c 0.1,50"), 0.0);
        for (gamma, c) in mercer::learn::grid([0.01, 3.0, 300.0], [0.1, 50.0]) {
            let cv = &fit(&format!("--gamma {gamma} -c {c}"))["cv"];
            best = number(&cv[metric]).max(best);
            assert!(
                found["gamma"] != gamma || found["c"] != c || cv[metric] == found["cv"][metric]
            );
        }
        assert_eq!(
            (number(&found["cv"][metric]), &found["cv"]["settings_tried"]),
            (best, &json!(6))
        );
    }
    let found = folder.json("fit svm data --cv 4 --gamma 0.7,7 -o model");
    assert!(
        [0.7, 7.0].contains(&number(&found["gamma"]))
            && found["cv"]["chosen"] == json!(["gamma", "c"])
    );
    folder.refuses(
        "fit svm data --cv 4 --metric rmse -o model",
        &["accuracy", "for svm"],
    );
    folder.refuses("fit svm data --cv 4 -c 1,-1 -o model", &["-c must be"]);
    folder.refuses("mmd data data --gamma 1,2", &["a list", "for fit"]);
    let long = ["1"; 40].join(",");
    folder.refuses(
        &format!("fit svm data --cv 4 -c {long} --gamma {long} -o model"),
        &["1000"],
    );
}

#[test]
fn the_summary_and_the_plot_are_of_rows_that_were_held_out() {
    let mut noise = noise(5);
    let folder = Folder::with(table("x,z,y", 60, |_| {
        format!("{},{},{}", noise(), noise(), noise())
    }));
    // This fit passes through every one of its targets, which are pure noise.
    let fit = "fit ridge data --gamma 100 --lambda 1e-6 --cv 4 -o model --plot plot.svg";
    folder.warns(fit, &["held-out rows the model does no better"]);
    assert_mentions(
        &folder.ok(fit),
        &["held out     rmse", "spread", "baseline"],
    );
    let cv = &folder.json(fit)["cv"];
    let (printed, plot) = (folder.ok(fit), folder.read("plot.svg"));
    let score = printed
        .split("held out")
        .nth(1)
        .unwrap()
        .split(" over")
        .next()
        .unwrap();
    assert_mentions(&plot, &[&format!("held-out {}", score.trim())]);
    let folds = mercer::nalgebra::DVector::from_iterator(
        4,
        cv["by_fold"].as_array().unwrap().iter().map(number),
    );
    let expected = [folds.norm() / 2.0, (folds.variance() * 4.0 / 3.0).sqrt()];
    assert_near(
        &[number(&cv["rmse"]), number(&cv["spread"])],
        &expected,
        1e-14,
    );
}

#[test]
fn rows_of_one_group_are_held_out_together() {
    // Each patient has four nearly equal rows, and a target that says nothing of the others'.
    let mut noise = noise(6);
    let patients = Vec::from_iter((0..30).map(|_| format!("{},{:.4}", noise(), noise())));
    let folder = Folder::with(table("x,y,patient", 120, |i| {
        format!("{}{},p{}", patients[i % 30], i / 30, i % 30)
    }));
    let r2 = |option| {
        number(
            &folder.json(&format!(
                "fit ridge data {option} patient --cv 5 --metric r2 -o model"
            ))["cv"]["r2"],
        )
    };
    assert!(r2("--ignore") > 0.5 && r2("--groups") < 0.2);
    folder.refuses(
        "fit ridge data --groups patient --cv 31 -o model",
        &["number of groups, 30"],
    );
}

#[test]
fn progress_has_a_total_and_the_best_so_far_and_a_direct_fit_has_some_too() {
    let text = table("x,y", 900, |i| format!("{i}.5,{}", i % 2));
    let table = ReadOptions::default()
        .parse("data", text.as_bytes())
        .unwrap();
    let heard = |settings: Settings, method| {
        let heard = Mutex::new(String::new());
        let listen = |event: Event| *heard.lock().unwrap() += &format!("{event:?}\n");
        drop(settings.fit_observed(method, &table, &listen).unwrap());
        heard.into_inner().unwrap()
    };
    let search = Settings::default()
        .cv(2)
        .gamma(1.0)
        .grid(Parameter::Lambda, [1.0, 2.0, 3.0]);
    assert_mentions(
        &heard(search, Method::Ridge),
        &["setting 1 of 3\"", "setting 3 of 3; best so far: rmse"],
    );
    for method in [Method::Ridge, Method::Fisher] {
        assert!(
            heard(Settings::default().gamma(1.0), method)
                .matches("% done")
                .count()
                > 1
        );
    }
}
