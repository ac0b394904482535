//! A repository in a temporary folder, with a sound book of two chapters.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};
use tempfile::TempDir;

pub const CLAIM: &str = "{{#claim sum_psd Sums}}\nA sum is a kernel.\n{{#proof}}\nAdd.\n{{#end}}\n";
pub const PROOFS: &str = "\
// ANCHOR: sum_psd
#[test]
fn sum_psd() {}
// ANCHOR_END: sum_psd
// ANCHOR: sum_psd_control
#[test]
fn sum_psd_rejects_a_difference() {}
// ANCHOR_END: sum_psd_control
";

pub const CHECK: &str = r#"{"cases": 9, "difference": 2.04e-16, "allowed": 3e-14, "has_solver": false, "example": {"inputs": [{"name": "U", "cells": [["1", "-2"]]}], "comparisons": [{"left": {"name": "<K>", "cells": [["5"]]}, "relation": "=", "right": {"name": "UUᵀ", "cells": [["5"]]}}]}}"#;
pub const CONTROL: &str = r#"{"mistake": "subtracts", "miss": 0.257, "comparison": {"left": {"name": "0", "cells": [["0"]]}, "relation": "≤", "right": {"name": "σ", "cells": [["-0.257"]]}}}"#;

const FILES: [(&str, &str); 12] = [
    ("target/figures/proofs/sum_psd.json", CHECK),
    (
        "target/figures/proofs/sum_psd_rejects_a_difference.json",
        CONTROL,
    ),
    ("book/book.toml", include_str!("../../../book.toml")),
    ("book/macros.tex", "% Sets\n\\def\\R{\\mathbb{R}}\n"),
    (
        "book/src/SUMMARY.md",
        "- [Kernels](kernel.md)\n- [Spaces](rkhs.md)\n",
    ),
    ("book/src/kernel.md", "# Kernels\n"),
    ("book/src/rkhs.md", "# Spaces\n\n## The norm\n"),
    (
        "src/lib.rs",
        "mod a {\n    // ANCHOR: sum\n    fn sum() {}\n    // ANCHOR_END: sum\n}\n",
    ),
    ("tests/proofs/lib.rs", "mod kernel;\n"),
    ("tests/proofs/kernel.rs", PROOFS),
    (
        "target/figures/kernel/a.svg",
        "<svg>\n<text>\nticklabel *x*\n</text>\n</svg>\n",
    ),
    (
        "target/figures/kernel/values.json",
        r#"{"gap": "-1.5e-9", "word": "<b>*a*"}"#,
    ),
];

pub struct Repository(TempDir);

impl Repository {
    /// The first chapter holds `text`, from line 3 on.
    pub fn with(text: &str) -> Self {
        let repository = Self(TempDir::new().unwrap());
        for (file, contents) in FILES {
            repository.write(file, contents);
        }
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../theme")).unwrap() {
            let name = file.unwrap().file_name();
            repository.write(&format!("book/theme/{}", name.display()), "");
        }
        repository.write("book/src/kernel.md", &format!("# Kernels\n\n{text}\n"));
        repository
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: &str) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The builder, started below the root, on a machine without npm.
    pub fn builder(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_book"));
        command.current_dir(self.path("book/src")).env("PATH", "");
        command
    }

    /// Builds the book, which must succeed, and returns the body of one page.
    pub fn page(&self, name: &str) -> String {
        succeeds(&mut self.builder());
        let html = self.read(&format!("target/book/{name}.html"));
        html[html.find("<main>").unwrap()..html.find("</main>").unwrap()].into()
    }

    /// Builds the book, which must fail with just these faults: each a place and part of a message.
    pub fn assert_faults(&self, expected: &[(&str, &str)]) {
        let log = fails(&mut self.builder());
        let faults: Vec<_> = log
            .lines()
            .filter(|line| line.starts_with("book/"))
            .collect();
        assert_eq!(faults.len(), expected.len(), "{log}");
        for (fault, (place, message)) in faults.iter().zip(expected) {
            assert!(fault.contains(&format!("/{place}: ")), "{log}");
            assert!(fault.contains(message), "{log}");
        }
        assert!(!self.path("target/book").exists());
    }
}

/// The log of a command that must succeed.
pub fn succeeds(command: &mut Command) -> String {
    log(command, 0)
}

/// The log of a command that must fail without a panic.
pub fn fails(command: &mut Command) -> String {
    log(command, 1)
}

fn log(command: &mut Command, code: i32) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    let log = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(code), "{log}");
    log
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
