//! What the command says when it is given no chapter to mark.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    let program = env!("CARGO_BIN_EXE_exercise");
    Command::new(program).args(arguments).output().unwrap()
}

#[test]
fn a_missing_or_unknown_chapter_lists_the_choices() {
    for arguments in [&[][..], &["rigde"], &["0"], &["14"], &["svm", "svr"]] {
        let output = run(arguments);
        let text = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(text.contains(&arguments.join(" ")), "{text}");
        assert!(text.contains(" 1  kernel "), "{text}");
        assert!(text.contains("13  smo "), "{text}");
    }
}

#[test]
fn help_is_not_an_error() {
    let output = run(&["--help"]);
    assert!(output.status.success());
    assert!(output.stdout.starts_with(b"Usage: cargo exercise CHAPTER"));
}

#[test]
fn chapters_have_the_names_and_numbers_of_the_book() {
    let usage = String::from_utf8(run(&["--help"]).stdout).unwrap();
    let summary = include_str!("../../../src/SUMMARY.md");
    let chapters: Vec<_> = summary
        .lines()
        .filter(|line| line.starts_with("- "))
        .collect();
    assert_eq!(chapters.len(), 13);
    for (line, number) in chapters.iter().zip(1..) {
        let name = line.rsplit('(').next().unwrap().trim_end_matches(".md)");
        assert!(usage.contains(&format!(" {number}  {name} ")), "{line}");
    }
}
