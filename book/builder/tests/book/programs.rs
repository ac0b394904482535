//! An algorithm's box brings its program, in both languages.

use crate::fixture::{Repository, assert_contains};

const BOX: &str = "{{#algorithm add Adding up}}\n1. Add.\n{{#end}}";
const RUST: &str = "\
// ANCHOR: add
fn add() {}
// ANCHOR_END: add
// ANCHOR: address
fn address() {}
// ANCHOR_END: address
// ANCHOR: add-more
fn more() {}
// ANCHOR_END: add-more
";
const PYTHON: &str = "# ANCHOR: add\ndef add(): pass\n# ANCHOR_END: add\n";

#[test]
fn both_listings_stand_under_the_box() {
    let page = Repository::with(BOX)
        .write("src/kernel/algorithm.rs", RUST)
        .write("src/kernel/algorithm.py", PYTHON)
        .page("kernel");
    let (steps, rest) = page.split_once("data-algorithm=\"rust\"").unwrap();
    let (rust, python) = rest.split_once("data-algorithm=\"python\"").unwrap();
    assert_contains(steps, "Add.");
    assert_contains(rust, "fn add() {}\n\nfn more() {}");
    assert_contains(python, "def add(): pass");
    assert!(!page.contains("address"));
}

#[test]
fn a_box_that_lacks_either_listing_is_a_fault() {
    Repository::with(BOX)
        .write("src/kernel/algorithm.rs", RUST)
        .assert_faults(&[("kernel.md:3", "has no src/kernel/algorithm.py")]);
    Repository::with(BOX)
        .write("src/kernel/algorithm.rs", "fn add() {}\n")
        .write("src/kernel/algorithm.py", PYTHON)
        .assert_faults(&[("kernel.md:3", "algorithm.rs has no anchor `add`")]);
}
