//! The stubs as they are handed out. A reader's answers would fail this, so it runs only on request:
//! `cargo test --workspace --test stubs -- --ignored`.

use std::fs;
use std::process::Command;

#[test]
#[ignore = "it fails once an exercise has been attempted"]
fn every_stub_builds_without_warnings_and_is_all_to_do() {
    let stubs = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../stubs")).unwrap();
    let stubs: Vec<_> = stubs.map(|entry| entry.unwrap().path()).collect();
    let chapters = include_str!("../../../src/SUMMARY.md").matches("\n- [");
    assert_eq!(stubs.len(), chapters.count());
    for stub in stubs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_exercise"));
        let output = command.arg(stub.file_stem().unwrap()).output().unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert_eq!(output.status.code(), Some(3), "{text}");
        assert!(
            text.contains("to do") && !text.contains("warning"),
            "{text}"
        );
    }
}
