//! What the command says when it is given no chapter to mark.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    let program = env!("CARGO_BIN_EXE_exercise");
    Command::new(program).args(arguments).output().unwrap()
}

#[test]
fn a_missing_or_unknown_chapter_lists_the_choices() {
    for arguments in [&[][..], &["rigde"], &["0"], &["99"], &["svm", "svr"]] {
        let output = run(arguments);
        let text = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(text.contains(&arguments.join(" ")), "{text}");
        assert!(text.contains(" 6  ridge "), "{text}");
    }
}

#[test]
fn help_is_not_an_error() {
    let output = run(&["--help"]);
    assert!(output.status.success());
    assert!(output.stdout.starts_with(b"Usage: cargo exercise CHAPTER"));
}

#[test]
fn each_stub_opens_with_its_chapter_and_its_task() {
    let usage = String::from_utf8(run(&["--help"]).stdout).unwrap();
    let (_, list) = usage.split_once("number:\n\n").unwrap();
    for line in list.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let stub = std::fs::read_to_string(format!("../stubs/{}.rs", words[1])).unwrap();
        let opening = format!("//! Chapter {}: {}.", words[0], words[2..].join(" "));
        assert_eq!(stub.lines().next(), Some(&opening[..]));
    }
    assert!(list.starts_with("   1  kernel "), "{list}");
}
