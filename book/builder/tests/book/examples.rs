//! The builder runs the examples, and only when their results may have changed.

use crate::fixture::{Repository, assert_contains, fails, succeeds};
use std::{env, fs, process::Command};

pub fn package(text: &str) -> Repository {
    let repository = Repository::with(text);
    let manifest = "[package]\nname = \"small\"\nedition = \"2024\"\n[workspace]\n";
    repository
        .write("Cargo.toml", manifest)
        .write("src/lib.rs", "");
    repository
}

/// The builder, able to find the compiler and the linker.
pub fn builder(repository: &Repository) -> Command {
    let mut command = repository.builder();
    command.env("PATH", env::var_os("PATH").unwrap());
    command
}

fn examples_run(repository: &Repository) -> Vec<String> {
    let log = succeeds(&mut builder(repository));
    let names = log
        .lines()
        .filter_map(|line| line.strip_prefix("Running example "));
    names.map(String::from).collect()
}

#[test]
fn only_examples_that_changed_run_again() {
    let repository = package("{{#output kernel}}");
    repository
        .write("examples/kernel.rs", "fn main() { println!(\"first\"); }")
        .write("examples/rkhs/main.rs", "fn main() {}");
    assert_eq!(examples_run(&repository), ["kernel", "rkhs"]);
    assert!(!repository.path("target/figures/kernel/a.svg").exists());

    repository.write("book/src/rkhs.md", "New prose.");
    assert!(examples_run(&repository).is_empty());

    repository.write("examples/kernel.rs", "fn main() { println!(\"second\"); }");
    assert_eq!(examples_run(&repository), ["kernel"]);
    assert_contains(&repository.read("target/book/kernel.html"), "second");

    fs::remove_dir_all(repository.path("target/figures/rkhs")).unwrap();
    assert_eq!(examples_run(&repository), ["rkhs"]);

    repository.write("examples/data/points.csv", "1,2");
    assert_eq!(examples_run(&repository), ["kernel", "rkhs"]);
}

#[test]
fn an_example_that_fails_stops_every_build() {
    let repository = package("");
    repository.write("examples/kernel.rs", "fn main() { std::process::exit(3); }");
    for _ in 0..2 {
        assert_contains(
            &fails(&mut builder(&repository)),
            "example `kernel`: it failed",
        );
    }
}
