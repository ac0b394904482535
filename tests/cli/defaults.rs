//! With no options the command gives the right model, and says what it chose.

use crate::command::{Folder, assert_mentions, assert_near, noise, number, table};

pub const DIGITS: &str = include_str!("../../examples/data/digits.csv");

/// An income that says nothing, beside a small ratio that says everything.
fn incomes(n: usize, seed: u64) -> String {
    let mut noise = noise(seed);
    table("income,ratio,kind", n, |i| {
        let ratio = 0.2 * (i % 2) as f64 + 0.08 * noise();
        format!("{},{ratio},{}", (5e4 + 3e4 * noise()).round(), i % 2)
    })
}

/// The options on the summary's lines "chosen" and "by default".
fn printed_options(summary: &str) -> String {
    let options = summary.lines().filter_map(|line| {
        line.strip_prefix("chosen")
            .or(line.strip_prefix("by default"))
    });
    Vec::from_iter(options).join(" ")
}

#[test]
fn unlike_columns_are_standardised_and_typing_the_summary_gives_the_same_model() {
    let folder = Folder::with(incomes(120, 0));
    folder.write("test", incomes(200, 1));
    for options in [
        "svm",
        "fisher",
        "logistic",
        "svm --kernel laplace",
        "svm --cv 3",
        "logistic --kernel polynomial --coef0 1",
    ] {
        let (status, summary, warnings) = folder.run(&format!("fit {options} data -o model"));
        assert_eq!((status, &warnings[..]), (0, ""), "{options}");
        assert_mentions(&summary, &["--standardize", "unlike"]);
        assert!(
            number(&folder.json("score model test")["accuracy"]) > 0.98,
            "{options}"
        );
        folder.ok(&format!(
            "fit {options} data -o typed {}",
            printed_options(&summary)
        ));
        assert!(folder.read("typed") == folder.read("model"), "{options}");
    }
}

#[test]
fn the_files_units_are_kept_when_they_are_meant() {
    let folder = Folder::with(incomes(40, 0));
    folder.write(
        "libsvm",
        "0 1:20000 2:0.1\n1 1:30000 2:0.3\n0 1:90000 2:0.2\n",
    );
    folder.write("digits", DIGITS);
    let is_standardised =
        |options: &str| folder.json(&format!("{options} -o model"))["standardize"] == true;
    for options in [
        "data --no-standardize",
        "data --gamma 1e-9",
        "data --gamma 1e-9,1 --cv 2",
        "data --kernel linear",
        "libsvm",
    ] {
        assert!(!is_standardised(&format!("fit svm {options}")), "{options}");
    }
    // The pixels in the corners hardly vary, and must not be made as loud as the rest.
    assert!(!is_standardised("fit svm digits"));
    assert!(
        is_standardised("fit one-class data --ignore kind")
            && is_standardised("fit pca data --ignore kind")
    );
    folder.warns(
        "fit svm data --gamma 1e-9 -o model",
        &["scales differ", "--standardize"],
    );
    folder.refuses(
        "fit svm data --standardize --no-standardize -o model",
        &["--no-standardize"],
    );
}

#[test]
fn a_flag_or_a_category_is_not_drowned_by_a_measurement() {
    let mut noise = noise(0);
    let rare = table("income,flag,kind", 200, |i| {
        format!(
            "{},{},{}",
            5e4 + 3e4 * noise(),
            u8::from(i % 25 == 0),
            i % 25 == 0
        )
    });
    let folder = Folder::with(rare);
    for options in ["", "--categorical flag"] {
        folder.ok(&format!("fit svm data {options} -o model"));
        assert_eq!(
            number(&folder.json("score model data")["accuracy"]),
            1.0,
            "{options}"
        );
    }
}

#[test]
fn a_test_sees_a_difference_in_a_narrow_column() {
    let mut noise = noise(0);
    let mut sample = |level: f64| {
        table("income,ratio", 40, |_| {
            format!("{},{}", 5e4 + 3e4 * noise(), level + 0.1 * noise())
        })
    };
    let folder = Folder::with(sample(0.0));
    folder.write("other", sample(0.2));
    folder.write("joined", incomes(60, 0));
    for command in ["mmd data other", "hsic joined --against kind"] {
        assert!(number(&folder.json(command)["p_value"]) < 0.01, "{command}");
        assert!(
            number(&folder.json(&format!("{command} --no-standardize"))["p_value"]) > 0.05,
            "{command}"
        );
    }
}

#[test]
fn columns_far_from_the_origin_give_every_linear_and_polynomial_model() {
    let mut noise = noise(0);
    let folder = Folder::with(table("time,load,state", 60, |i| {
        format!(
            "{},{},{}",
            1_700_000_000 + 7 * (i * 37 % 60),
            noise(),
            u8::from(i * 37 % 60 >= 30)
        )
    }));
    for kernel in ["linear", "polynomial --coef0 1"] {
        for method in ["svm", "svm --nu 0.3", "logistic", "fisher"] {
            folder.ok(&format!("fit {method} data --kernel {kernel} -o model"));
            assert!(
                number(&folder.json("score model data")["accuracy"]) > 0.93,
                "{method} {kernel}"
            );
        }
        for method in ["svr", "ridge"] {
            folder.ok(&format!("fit {method} data --kernel {kernel} -o model"));
            assert!(
                number(&folder.json("score model data")["r2"]) > 0.7,
                "{method} {kernel}"
            );
        }
        folder.ok(&format!(
            "fit pca data --ignore state --kernel {kernel} -o model"
        ));
    }
}

#[test]
fn one_class_flags_few_rows_and_says_how_many() {
    let mut noise = noise(0);
    let mut rows = |n| {
        table("a,b,c", n, |_| {
            format!("{},{},{}", noise(), noise() + noise(), noise())
        })
    };
    let folder = Folder::with(rows(400));
    folder.write("new", rows(400));
    let novel = |file: &str| {
        folder
            .numbers(&format!("predict model {file}"))
            .iter()
            .filter(|&&it| it < 0.0)
            .count()
    };
    let summary = folder.json("fit one-class data -o model");
    assert_eq!(
        number(&summary["novel_share"]),
        novel("data") as f64 / 400.0
    );
    assert!((1..=20).contains(&novel("data")) && novel("new") < 60);

    let (status, _, warnings) = folder.run("fit one-class data --nu 1e-7 -o model");
    assert_eq!((status, &warnings[..], novel("data")), (0, "", 0));
    folder.write("data", "x\n2\n2\n2\n2\n2\n2\n2\n3\n");
    folder.ok("fit one-class data --nu 0.5 -o model");
    assert_eq!(novel("data"), 1);
}

#[test]
fn a_target_in_large_units_is_fitted_as_in_small_ones() {
    let r2 = |unit: f64| {
        let mut noise = noise(0);
        let folder = Folder::with(table("x,y", 200, |i| {
            format!("{i},{}", unit * ((i as f64 / 40.0).sin() + 0.3 * noise()))
        }));
        folder.ok("fit svr data -o model");
        number(&folder.json("score model data")["r2"])
    };
    approx::assert_abs_diff_eq!(r2(1e14), r2(1.0), epsilon = 1e-3);
}

/// Holding out a whole line would leave its cell with the other label alone, or leave it unseen.

#[test]
fn one_wild_cell_does_not_silence_its_column() {
    let mut noise = noise(0);
    for unit in [1.0, 1e4] {
        let mut rows = |wild: usize| {
            table("a,b,kind", 200, |i| {
                let a = 2.0 * (i % 2) as f64 + noise();
                format!(
                    "{},{},{}",
                    if i == wild { 9999.0 } else { a },
                    unit * noise(),
                    i % 2
                )
            })
        };
        let folder = Folder::with(rows(7));
        folder.write("test", rows(usize::MAX));
        for method in ["svm", "logistic", "fisher"] {
            folder.ok(&format!("fit {method} data -o model"));
            let accuracy = number(&folder.json("score model test")["accuracy"]);
            assert!(
                accuracy > 0.95,
                "{method} has {accuracy} in units of {unit}"
            );
        }
        assert!(number(&folder.json("hsic data --against kind")["p_value"]) < 0.002);
    }
}

#[test]
fn narrow_columns_do_not_leave_a_linear_model_flat() {
    let mut noise = noise(0);
    let folder = Folder::with(table("north,east,height,kind", 100, |_| {
        let (north, east) = (noise(), noise());
        let height = 30.0 * north - 10.0 * east;
        format!(
            "{},{},{height},{}",
            51.5 + north / 1e3,
            east / 1e3,
            height > 0.0
        )
    }));
    for (job, score) in [
        ("ridge --ignore kind", "r2"),
        ("svr --ignore kind", "r2"),
        ("svm --ignore height", "accuracy"),
    ] {
        folder.ok(&format!("fit {job} data --kernel linear -o model"));
        assert!(
            number(&folder.json("score model data")[score]) > 0.93,
            "{job}"
        );
    }
}

#[test]
fn one_class_keeps_the_origin_of_the_polynomial_kernel() {
    let folder = Folder::with(incomes(100, 0));
    let summary = folder.json("fit one-class data --ignore kind --kernel polynomial -o model");
    assert!(number(&summary["novel_share"]) <= 0.05 && summary["standardize"] == false);
}

#[test]
fn a_process_keeps_the_units_that_the_evidence_prefers() {
    let mut noise = noise(0);
    let mut days = |shift: f64| {
        table("time,weather,sales", 150, |i| {
            let time = i as f64 + shift;
            format!("{time},{},{}", noise(), (time / 2.0).sin() + 0.1 * noise())
        })
    };
    let folder = Folder::with(days(0.25));
    folder.write("test", days(0.75));
    let summary = folder.ok("fit gp data -o model");
    assert_mentions(&summary, &["the columns as they are"]);
    assert!(number(&folder.json("score model test")["r2"]) > 0.95);
    folder.run(&format!(
        "fit gp data -o typed {}",
        printed_options(&summary)
    ));
    assert!(folder.read("typed") == folder.read("model"));
    // Where the wide column says nothing, it is scaled down.
    folder.write("incomes", incomes(80, 0));
    assert_eq!(folder.json("fit gp incomes -o model")["standardize"], true);
}

#[test]
fn rounded_copies_do_not_drive_the_noise_of_a_process_to_zero() {
    let mut noise = noise(0);
    let rows = Vec::from_iter((0..60).map(|_| {
        let x = 5.0 * noise();
        (x, x.sin() + 0.5 * noise())
    }));
    let once = table("x,y", 60, |i| format!("{},{}", rows[i].0, rows[i].1));
    let folder = Folder::with(&once);
    let variance = |file| number(&folder.json(&format!("fit gp {file} -o model"))["noise"]);
    let expected = variance("data");
    let spellings: [fn(f64, f64) -> String; 4] = [
        |x, y| format!("{x},{y:.6}\n"),
        |x, y| format!("{x:.4},{y:.4}\n"),
        |x, y| format!("{},{}\n", x as f32, y as f32),
        |x, y| format!("{},{y}\n", x + 1e-4),
    ];
    for spell in spellings {
        for count in [5, 60] {
            let copies = String::from_iter(rows[..count].iter().map(|&(x, y)| spell(x, y)));
            folder.write("merged", format!("{once}{copies}"));
            assert_near(&[variance("merged")], &[expected], 0.01 * expected);
        }
    }
}

#[test]
fn one_class_says_how_many_new_rows_it_may_flag() {
    let mut noise = noise(0);
    let mut rows = |n| {
        table("a,b,c,d,e,f,g,h,i,j", n, |_| {
            Vec::from_iter((0..10).map(|_| noise().to_string())).join(",")
        })
    };
    let folder = Folder::with(rows(200));
    folder.write("new", rows(2000));
    let summary = folder.ok("fit one-class data -o model");
    let (_, rest) = summary.split_once("up to about ").unwrap();
    let most: f64 = rest.split_once('%').unwrap().0.parse().unwrap();
    let labels = folder.numbers("predict model new");
    let flagged = labels.iter().filter(|&&label| label < 0.0).count() as f64 / 20.0;
    // Three standard errors of a share of 200 rows are below ten points.
    assert!(
        flagged > 15.0 && (flagged - most).abs() < 10.0,
        "{flagged} and {most}"
    );
}
