//! The command computes what the chapter modules compute, and tunes honestly.

use mercer::{
    Points,
    kernel::{Gaussian, Laplace, Polynomial},
    nystrom::uniform_landmarks,
    ridge::Ridge,
    svm::Svm,
    svr::Svr,
};

use crate::command::{Folder, MEASURED, assert_mentions, assert_near, number};

/// Points that fill a square unevenly, with a smooth target.
fn surface(n: u32) -> (Points, Vec<f64>) {
    let rows = (0..n)
        .map(f64::from)
        .map(|i| [2.0 * (1.7 * i).sin(), (0.37 * i * i).cos()]);
    let points = Points::from_rows(rows).unwrap();
    let targets = points.iter().map(|x| (2.0 * x[0]).sin() + x[1]).collect();
    (points, targets)
}

fn saved(points: &Points, targets: &[f64]) -> Folder {
    let lines = points
        .iter()
        .zip(targets)
        .map(|(x, y)| format!("{},{},{y}\n", x[0], x[1]));
    Folder::with(format!("u,v,y\n{}", lines.collect::<String>()))
}

#[test]
fn each_regression_option_reaches_its_model() {
    let (points, y) = surface(40);
    let folder = saved(&points, &y);
    let fitted = |options: &str| {
        folder.ok(&format!("fit {options} data -o model"));
        folder.numbers("predict model data")
    };
    let ridge = |ridge: Ridge| ridge.fit(&points, &y).unwrap().predict(&points).unwrap();
    let cubic = Polynomial::new(3, 0.5, 2.0).unwrap();
    assert_eq!(
        fitted("ridge --kernel polynomial --gamma 0.5 --coef0 2 --lambda 3 --no-bias"),
        ridge(Ridge::with_lambda(cubic, 3.0).bias(false)).as_slice()
    );
    let (gaussian, landmarks) = (
        Gaussian::new(2.0).unwrap(),
        uniform_landmarks(&points, 9, 5).unwrap(),
    );
    assert_eq!(
        fitted("ridge --gamma 2 --lambda 0.01 --landmarks 9 --seed 5"),
        ridge(Ridge::with_lambda(gaussian, 0.01).landmarks(landmarks)).as_slice()
    );
    let svr = Svr::with_c(Laplace::new(0.3).unwrap(), 4.0, 0.2).bias(false);
    assert_eq!(
        fitted("svr --kernel laplace --gamma 0.3 -c 4 --epsilon 0.2 --no-bias"),
        svr.fit(&points, &y)
            .unwrap()
            .predict(&points)
            .unwrap()
            .as_slice()
    );
}

#[test]
fn many_classes_are_one_weighted_model_for_each_pair() {
    // Enough rows and support vectors to cross the edges of the tiles used in prediction.
    let (points, y) = surface(400);
    let classes: Vec<f64> = y.iter().map(|y| (y + 2.0).floor()).collect();
    let folder = saved(&points, &classes);
    let summary = folder.json("fit svm data --gamma 1 -c 0.1 --class-weight balanced -o model");
    let printed = folder.numbers("predict model data --decision");

    let rows_of =
        |wanted: &[f64]| -> Vec<_> { (0..400).filter(|&i| wanted.contains(&classes[i])).collect() };
    let weight = |class| 100.0 / rows_of(&[class]).len() as f64;
    let (mut support, mut dual, mut votes) =
        (std::collections::BTreeSet::new(), 0.0, [[0; 4]; 400]);
    for (pair, (a, b)) in [(0u8, 1u8), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]
        .into_iter()
        .enumerate()
    {
        let rows = rows_of(&[a.into(), b.into()]);
        let labels: Vec<_> = rows
            .iter()
            .map(|&i| {
                if classes[i] == f64::from(b) {
                    1.0
                } else {
                    -1.0
                }
            })
            .collect();
        let svm = Svm::with_c(Gaussian::new(1.0).unwrap(), 0.1)
            .class_weights(weight(a.into()), weight(b.into()));
        let model = svm.fit(&points.select(&rows).unwrap(), &labels).unwrap();
        let expected = model.decision(&points).unwrap();
        let found: Vec<_> = printed.iter().copied().skip(pair).step_by(6).collect();
        assert_near(&found, expected.as_slice(), 1e-12);
        support.extend(model.support().iter().map(|&i| rows[i]));
        dual += model.certificate().dual;
        for (votes, f) in votes.iter_mut().zip(&expected) {
            votes[usize::from(if *f > 0.0 { b } else { a })] += 1;
        }
    }
    assert!(support.len() > 256);
    assert_eq!(summary["support_vectors"], support.len());
    assert_eq!(summary["dual"], dual);
    for (votes, class) in votes.iter().zip(folder.numbers("predict model data")) {
        assert_eq!(votes[class as usize], *votes.iter().max().unwrap());
    }
}

#[test]
fn a_listed_weight_goes_to_its_label() {
    // One point with both labels is given to the heavier.
    let folder = Folder::with("x,y\n0,-1\n0,1\n");
    for (weights, winner) in [("-1=3", "-1\n-1\n"), ("+1=3", "1\n1\n")] {
        folder.ok(&format!("fit svm data --class-weight {weights} -o model"));
        assert_eq!(folder.ok("predict model data"), winner);
    }
}

#[test]
fn the_printed_defaults_give_the_same_model() {
    let folder = Folder::new();
    let fit =
        "fit svr penguins.csv --target body_mass_g --features 3-5 --drop-missing --standardize";
    let summary = folder.ok(&format!("{fit} -o first"));
    let defaults = summary
        .lines()
        .find_map(|line| line.strip_prefix("by default"))
        .unwrap();
    assert_mentions(
        defaults,
        &["--gamma 0.333", "-c 801", "--epsilon 80.1", "--tol 0.001"],
    );
    folder.ok(&format!("{fit} {defaults} -o second"));
    assert_eq!(folder.read("first"), folder.read("second"));
}

#[test]
fn the_defaults_do_not_depend_on_the_units() {
    let (points, y) = surface(100);
    for (unit, origin) in [(1.0, 0.0), (1e-6, 0.0), (1e6, 1e9)] {
        let moved =
            Points::from_rows(points.iter().map(|x| [origin + unit * x[0], unit * x[1]])).unwrap();
        let folder = saved(
            &moved,
            &y.iter().map(|y| origin + unit * y).collect::<Vec<_>>(),
        );
        for method in ["ridge", "svr", "svr --kernel laplace"] {
            folder.ok(&format!("fit {method} data -o model"));
            // The targets have a deviation of about 1 unit.
            let rmse = number(&folder.json("predict model data")["rmse"]) / unit;
            assert!(rmse < 0.4, "{method} in units of {unit}: {rmse}");
        }
    }
}

#[test]
fn the_held_out_score_is_that_of_scaling_inside_each_fold() {
    let (points, y) = surface(30);
    let standardised = |by: &[usize], rows: &[usize]| {
        let mean = |term: &dyn Fn(&[f64]) -> f64| {
            by.iter().map(|&i| term(&points[i])).sum::<f64>() / by.len() as f64
        };
        let scaled = |i: usize, j: usize| {
            let centre = mean(&|x| x[j]);
            (points[i][j] - centre) / mean(&|x| (x[j] - centre).powi(2)).sqrt()
        };
        Points::from_rows(rows.iter().map(|&i| [scaled(i, 0), scaled(i, 1)])).unwrap()
    };
    let rmse = |leak: bool| {
        let (all, mut squares): (Vec<_>, _) = ((0..30).collect(), 0.0);
        for fold in mercer::learn::folds(30, 3, 4).unwrap() {
            let by = if leak { &all } else { &fold.train };
            let targets: Vec<_> = fold.train.iter().map(|&i| y[i]).collect();
            let ridge = Ridge::with_lambda(Gaussian::new(1.0).unwrap(), 0.1);
            let model = ridge.fit(&standardised(by, &fold.train), &targets).unwrap();
            let predicted = model.predict(&standardised(by, &fold.test)).unwrap();
            squares += fold
                .test
                .iter()
                .zip(&predicted)
                .map(|(&i, f)| (y[i] - f).powi(2))
                .sum::<f64>();
        }
        (squares / 30.0).sqrt()
    };
    let summary = saved(&points, &y)
        .json("fit ridge data --gamma 1 --lambda 0.1 --standardize --cv 3 --seed 4 -o model");
    assert_near(&[number(&summary["cv"]["rmse"])], &[rmse(false)], 1e-12);
    assert!((rmse(true) - rmse(false)).abs() > 1e-4);
}

#[test]
fn a_search_finds_a_scale_far_from_the_default_and_keeps_what_was_given() {
    let wave = (0..200).map(|i| format!("{i},{}\n", (f64::from(i) / 2.0).sin()));
    let folder = Folder::with(wave.collect::<String>());
    let summary = folder.json("fit ridge data --cv 5 -o model");
    assert!(number(&summary["cv"]["rmse"]) < 0.02, "{summary}");

    let summary = folder.json("fit svr data --cv 5 -c 2 --epsilon 0.05 -o model");
    assert_eq!(summary["cv"]["chosen"], serde_json::json!(["gamma"]));
    assert_eq!([&summary["c"], &summary["epsilon"]], [2.0, 0.05]);
}

#[test]
fn a_class_of_one_row_is_held_out_and_counted_wrong() {
    let folder = Folder::with("x,y\n0,a\n0.1,a\n0.2,a\n5,b\n5.1,b\n5.2,b\n9,c\n");
    let summary = folder.json("fit svm data --cv 3 -o model");
    assert_eq!(summary["cv"]["accuracy"], 6.0 / 7.0);
}

#[test]
fn a_large_file_is_searched_on_a_sample_and_scored_in_full() {
    let (points, y) = surface(3100);
    let folder = saved(&points, &y);
    let fit = "fit ridge data --landmarks 10 --gamma 1 --cv 2 -o model";
    let searched = folder.json(fit);
    assert_eq!(searched["cv"]["rows_searched"], 3000);
    let fixed = folder.json(&format!("{fit} --lambda {}", searched["lambda"]));
    assert_eq!(searched["cv"]["rmse"], fixed["cv"]["rmse"]);
}

#[test]
fn a_fit_that_does_not_converge_says_so_and_saves_nothing() {
    let folder = Folder::new();
    let (status, stdout, stderr) =
        folder.run(&format!("fit svm {MEASURED} --tol 1e-300 -o model --json"));
    assert_eq!(status, 3);
    assert_mentions(&stdout, &["\"converged\":false", "\"gap\""]);
    assert_mentions(&stderr, &["not converged", "--tol"]);
    assert!(!folder.path("model").exists());
}
