//! Advice in a message works when it is followed.

use crate::command::{Folder, PENGUINS, assert_near, imbalanced, noise, number, table};

/// The option that `message` gives after `lead`, with so many words in all.
fn advised(message: &str, lead: &str, words: usize) -> String {
    let start = message
        .rfind(lead)
        .unwrap_or_else(|| panic!("{lead:?} is not in: {message}"));
    let advice: Vec<_> = message[start..].split_whitespace().take(words).collect();
    advice.join(" ").trim_end_matches([',', ';', ')']).into()
}

#[test]
fn the_options_that_a_refusal_names_get_past_it() {
    let arff = "@relation r\n@attribute x numeric\n@attribute k {a,b}\n\n@data\n1,a\n5,b\n";
    let cases: [(&[u8], _, _, _); 16] = [
        (b"x,t,k\n1,p,a\n5,q,b\n", "", "--categorical", 2),
        (b"x,t,k\n1,p,a\n5,q,b\n", "", "--ignore", 2),
        (b"x,two words,k\n1,p,a\n5,q,b\n", "", "--ignore", 2),
        (b"k,x\na,1\nb,5\n", "", "--target", 2),
        (b"x,k\n1,a\nNA,a\n5,b\n", "", "--drop-missing", 1),
        (b"x,k\n1,a\n,a\n5,b\n", "", "--drop-missing", 1),
        (b"x,k\n1,a\n2,a\nodd,a\n5,b\n", "", "--categorical", 2),
        (b"x;k\n1,234;a\n5;b\n", "", "--decimal comma", 2),
        (b"x,k\n1,\xe9\n5,b\n", "", "--encoding", 2),
        (b"Title\n\nx,x,k\n1,1,a\n5,5,b\n", "", "--skip", 3),
        (b"about,this\nx,k\n1,1\n5,2\n", "", "--skip", 2),
        (b"x,2020\n1,1\n5,2\n", "", "--header", 1),
        (arff.as_bytes(), "", "--skip", 3),
        (
            PENGUINS.as_bytes(),
            "--target 1 --features 3 --drop-missing -c 1,2",
            "--cv",
            2,
        ),
        (
            PENGUINS.as_bytes(),
            "--target 1 --features 3 --drop-missing --groups bill_depth_mm",
            "--cv",
            2,
        ),
        (
            PENGUINS.as_bytes(),
            "--target 1 --features 3 --drop-missing --metric balanced-accuracy",
            "--cv",
            2,
        ),
    ];
    for (data, options, lead, words) in cases {
        let (folder, fit) = (
            Folder::with(data),
            format!("fit svm data -o model {options}"),
        );
        let (status, _, message) = folder.run(&fit);
        assert_eq!(status, 1, "{}", String::from_utf8_lossy(data));
        folder.ok(&format!("{fit} {}", advised(&message, lead, words)));
    }
}

#[test]
fn the_options_that_a_warning_names_end_it() {
    let mut noise = noise(3);
    let names = table("name,x,k", 30, |i| format!("n{i},{},{}", noise(), i % 2));
    let patchy = table("x,z,k", 8, |i| {
        format!("{i}.5,{},{}", if i < 4 { "NA" } else { "1" }, i % 2)
    });
    let lopsided = table("x,z,k", 8, |i| {
        format!("{},{},{}", 1e3 * noise(), noise(), i % 2)
    });
    for (data, options, lead, words) in [
        (names, "--categorical", "--ignore", 2),
        (patchy, "--drop-missing", "--ignore", 2),
        (lopsided, "--gamma 1", "--standardize", 1),
        (imbalanced(300, 30, 0), "-c 0.05", "--class-weight", 4),
    ] {
        let (folder, fit) = (
            Folder::with(data),
            format!("fit svm data {options} -o model"),
        );
        let advice = advised(&folder.run(&fit).2, lead, words);
        let (status, _, warnings) = folder.run(&format!("{fit} {advice}"));
        assert_eq!((status, &warnings[..]), (0, ""), "{advice}");
    }
}

#[test]
fn a_wide_gap_is_explained_and_the_advised_tolerance_closes_it() {
    let mut noise = noise(4);
    let folder = Folder::with(table("x,z,k", 60, |i| {
        format!("{},{},{}", noise() + 3.0 * (i % 2) as f64, noise(), i % 2)
    }));
    let fit = "fit svm data -c 1e6 -o model";
    let (status, _, warning) = folder.run(fit);
    assert!(
        status == 0 && warning.contains("duality gap is still"),
        "{warning}"
    );
    let summary = folder.json(&format!("{fit} {}", advised(&warning, "--tol", 2)));
    assert!(number(&summary["gap"]) < 0.05 * number(&summary["primal"]));
    assert_eq!(summary["warnings"], serde_json::json!([]));
}

#[test]
fn the_advised_c_is_the_homeworks_lambda() -> mercer::Result<()> {
    let folder = Folder::with("x,k\n0,-1\n1,-1\nNA,1\n2,1\n4,1\n");
    let fit = "fit svm data --drop-missing --gamma 1 --tol 1e-9 -o model";
    let message = folder.run(&format!("{fit} --lambda 0.3")).2;
    folder.ok(&format!("{fit} {}", advised(&message, "-c ", 2)));
    folder.write("new", "x\n0\n1\n2\n4\n");

    let points = mercer::Points::from_scalars([0.0, 1.0, 2.0, 4.0])?;
    let svm = mercer::svm::Svm::with_lambda(mercer::kernel::Gaussian::new(1.0)?, 0.3);
    let svm = svm.solver(mercer::smo::Solver::new().tolerance(1e-9));
    let expected = svm
        .fit(&points, &[-1.0, -1.0, 1.0, 1.0])?
        .decision(&points)?;
    // The advice has eight digits.
    assert_near(
        &folder.numbers("predict model new --decision"),
        expected.as_slice(),
        1e-7,
    );
    Ok(())
}

#[test]
fn the_names_of_other_libraries_are_understood() {
    let folder = Folder::with("x,k\n0,a\n4,b\n");
    let summary = folder.json("fit svm data --kernel rbf -c 2 -g 0.5 -o model");
    assert_eq!(
        (
            summary["method"].as_str(),
            number(&summary["c"]),
            number(&summary["gamma"])
        ),
        (Some("svm"), 2.0, 0.5)
    );
    let (status, _, message) = folder.run("fit svm data -t 2 -o model");
    assert!(
        status == 2 && message.contains("'-t'") && !message.contains("-- -t"),
        "{message}"
    );
}
