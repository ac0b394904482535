//! Data that are nearly all zeros stay sparse, and give the models that they would give dense.

use crate::command::{Folder, assert_near, noise, number, table};
use mercer::kernel::{Gaussian, Linear, OnSparse};
use mercer::learn::{Decide, Fit, OneVsOne, Predict};
use mercer::pipeline::{Columns, Model, Savable};
use mercer::{Points, SparseVector, svm::Svm, table::Table};

const WORDS: usize = 12;

/// Each row's label and pairs. Index 1 is far from 0, a few more are common, and the rest are rare.
fn texts(rows: usize, seed: u64) -> Vec<(i32, Vec<(usize, f64)>)> {
    let mut noise = noise(seed);
    let mut draw = || noise().abs();
    let row = |_| {
        let mut pairs = vec![
            (1, 5.0 + draw()),
            (2 + (4.0 * draw()) as usize, 0.5 + draw()),
        ];
        pairs.extend(
            (1..=WORDS).map(|word| (10_000 * word + (3e3 * draw()) as usize, 0.05 + 0.3 * draw())),
        );
        (
            if pairs[0].1 + 0.5 * pairs[1].0 as f64 > 7.2 {
                1
            } else {
                -1
            },
            pairs,
        )
    };
    (0..rows).map(row).collect()
}

/// With `padding` written zeros in each row, the reader takes the same numbers for dense ones.
fn file(rows: &[(i32, Vec<(usize, f64)>)], padding: usize) -> String {
    let line = |(label, pairs): &(i32, Vec<(usize, f64)>)| {
        let zeros = (0..padding).map(|k| (100 + k, 0.0));
        let pairs = pairs
            .iter()
            .copied()
            .chain(zeros)
            .map(|(k, x)| format!(" {k}:{x}"));
        format!("{label}{}\n", String::from_iter(pairs))
    };
    rows.iter().map(line).collect()
}

fn both_forms() -> Folder {
    let (folder, rows) = (Folder::new(), texts(320, 0));
    folder.write("sparse", file(&rows, 0));
    folder.write("dense", file(&rows, 160));
    folder.write("new", file(&[&texts(5, 1)[..], &rows[..3]].concat(), 0));
    folder
}

#[test]
fn sparse_and_dense_points_give_one_model() {
    let folder = both_forms();
    for job in [
        "svm --tol 1e-9 --standardize --cv 2 -c 2 --gamma 0.001",
        "svm --tol 1e-9 --kernel linear --standardize",
        "svr --tol 1e-9 --kernel linear --standardize --no-bias",
        "ridge --kernel poly",
        "ridge --kernel matern --landmarks 50",
        "ridge --kernel linear --landmarks 50 --standardize",
        "fisher --kernel laplace",
        "logistic --kernel linear",
        "one-class --tol 1e-9",
        "pca --components 1",
    ] {
        let [sparse, dense] = ["sparse", "dense"].map(|data| {
            folder.ok(&format!("fit {job} {data} -o model"));
            let detail = if job.starts_with(['r', 'p']) || job.starts_with("svr") {
                ""
            } else {
                "--decision"
            };
            folder.numbers(&format!("predict model new {detail}"))
        });
        assert_near(&sparse, &dense, 1e-6);
    }
}

#[test]
fn an_option_that_fills_in_the_zeros_says_so() {
    let folder = both_forms();
    let warns = |job: &str| {
        let report = folder.json(&format!("fit svm sparse --standardize {job} -o model"));
        report["warnings"]
            .to_string()
            .contains("filling in the zeros")
    };
    assert!(warns("--kernel poly") && !warns("--kernel gaussian"));
}

#[test]
fn the_number_of_threads_changes_no_bit_of_a_sparse_model() {
    let folder = Folder::new();
    folder.write("data", file(&texts(900, 0), 0));
    let [one, two, three] = [1, 2, 3].map(|threads| {
        folder.ok(&format!("fit svm data --threads {threads} -o model"));
        folder.read("model")
            + &folder.ok(&format!(
                "predict model data --decision --threads {threads}"
            ))
    });
    assert!(one == two && one == three);
}

#[test]
fn many_classes_of_sparse_points_get_the_linear_decisions_of_dense_ones() {
    let (folder, mut rows) = (Folder::new(), texts(320, 0));
    rows.iter_mut()
        .for_each(|(label, pairs)| *label = pairs[1].0 as i32);
    // So many rows to predict are sparse too.
    folder.write("new", file(&texts(400, 1), 0));
    folder.write("dense", file(&texts(400, 1), 160));
    folder.write("data", file(&rows, 0));
    folder.ok("fit svm data --kernel linear -o model");
    let [sparse, dense] =
        ["new", "dense"].map(|it| folder.numbers(&format!("predict model {it} --decision")));
    assert_eq!(sparse.len(), 400 * 6);
    assert_near(&sparse, &dense, 1e-12);
}

#[test]
fn a_process_and_a_test_take_sparse_points() {
    let folder = both_forms();
    let [sparse, dense] = ["sparse", "dense"].map(|data| {
        let test = folder.json(&format!(
            "mmd {data} new --kernel laplace --standardize --permutations 9"
        ));
        number(&test["mmd2"])
    });
    assert_near(&[sparse], &[dense], 1e-12);
    folder.ok("fit gp sparse --gamma 0.5 -o model --plot plot.svg");
    let deviations = folder.numbers("predict model new --deviation");
    // The last three rows were fitted.
    assert!(
        deviations[11..]
            .iter()
            .step_by(2)
            .all(|&fitted| fitted < deviations[1])
    );
}

#[test]
fn one_huge_column_draws_a_warning_and_rare_words_do_not() {
    let mut rows = texts(320, 0);
    let fit = "fit svm data -o model";
    assert_eq!(
        Folder::with(file(&rows, 0)).json(fit)["warnings"],
        serde_json::json!([])
    );
    rows.iter_mut().for_each(|(_, pairs)| pairs[0].1 *= 100.0);
    Folder::with(file(&rows, 0)).warns(fit, &["scales differ", "feature 1"]);
}

#[test]
fn a_machine_that_keeps_its_weights_saves_them() -> Result<(), Box<dyn std::error::Error>> {
    let mut noise = noise(0);
    let points = Points::from_flat((0..3600).map(|_| noise()).collect(), 3)?;
    let targets = Vec::from_iter(points.iter().map(|x| x[0] - x[2] + noise()));
    let model = mercer::svr::Svr::with_c(Linear, 1.0, 0.1).fit(&points, &targets)?;
    let loaded = Model::from_json(&model.to_model()?.to_json())?;
    assert_eq!(
        loaded.predict_points::<f64>(&points)?,
        model.predict(&points)?.as_slice()
    );
    Ok(())
}

/// Dense, these would take 64 GB and 24 GB. The limit of 2 GB makes that too much on any host.
#[cfg(target_os = "linux")]
#[test]
fn memory_goes_with_the_non_zeros() {
    let line = |row: usize| format!("{} {}:1 {}:1\n", row % 2, 1 + row % 2, 10 + row);
    let folder = Folder::with(String::from_iter((0..90_000).map(line)));
    folder.write(
        "table",
        table("id,x,y", 55_000, |row| {
            format!("c{row},{},{}", row % 2, row % 2)
        }),
    );
    for data in ["data", "table --categorical id"] {
        let fit = format!("fit svm {data} --kernel linear --standardize -o model --threads 1");
        assert!(folder.in_shell("ulimit -v 2000000;", &fit).status.success());
        let name = data.split(' ').next().unwrap();
        assert!(
            folder
                .ok(&format!("predict model {name}"))
                .starts_with("0\n1\n0\n1\n")
        );
    }
    let fit = "fit svm data --kernel poly --standardize -o model --threads 1";
    let output = folder.in_shell("ulimit -v 2000000;", fit);
    assert_eq!(output.status.code(), Some(1));
    let message = String::from_utf8_lossy(&output.stderr);
    crate::command::assert_mentions(&message, &["zeros filled in", "GB"]);
}

#[test]
fn a_model_of_sparse_points_saves_and_keeps_their_indices() -> Result<(), Box<dyn std::error::Error>>
{
    let folder = both_forms();
    let data = Columns::default().sparse_labels(&Table::read(folder.path("sparse"))?)?;
    let new = data.matching(&Table::read(folder.path("new"))?)?.points;
    assert_eq!(new[0], SparseVector::new(texts(1, 1).remove(0).1)?);
    let svms = [
        Svm::with_c(OnSparse(Gaussian::new(0.5)?), 1.0),
        Svm::with_c(OnSparse(Linear), 1.0),
    ];
    for svm in svms {
        let model = OneVsOne::new(svm).fit(&data.points, &data.targets)?;
        model.save(folder.path("model"))?;
        let (loaded, expected) = (Model::load(folder.path("model"))?, model.decision(&new)?);
        assert_eq!(
            loaded.decide_sparse(&new)?,
            model.to_model()?.decide_sparse(&new)?
        );
        assert_near(
            loaded.decide_sparse(&new)?.as_slice(),
            expected.as_slice(),
            1e-10,
        );
        assert_near(
            &folder.numbers("predict model new --decision"),
            expected.as_slice(),
            1e-10,
        );
        assert_eq!(loaded.predict_sparse::<String>(&new)?, model.predict(&new)?);
    }
    let dense = Svm::with_c(Linear, 1.0)
        .fit(&Points::from_scalars([0.0, 2.0])?, &[-1.0, 1.0])?
        .to_model()?;
    let at =
        |index| Ok::<_, mercer::Error>(Points::from_items([SparseVector::new([(index, 2.0)])?]));
    assert_eq!(dense.predict_sparse::<i8>(&at(0)?)?, [1]);
    assert!(dense.predict_sparse::<i8>(&at(1)?).is_err());
    Ok(())
}

#[test]
fn a_bad_sparse_vector_is_refused() {
    for (pairs, cause) in [
        ([(4, 1.0), (4, 0.0)], "different from its other indices"),
        ([(4, 1.0), (1 << 32, 1.0)], "below 2³²"),
        ([(4, 1.0), (9, f64::NAN)], "at index 9 must be finite"),
    ] {
        assert!(
            SparseVector::new(pairs)
                .unwrap_err()
                .to_string()
                .contains(cause)
        );
    }
}
