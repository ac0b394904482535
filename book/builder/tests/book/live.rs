//! Live figures on the page, with a WebAssembly module and without one.

use crate::fixture::{Repository, assert_contains, fails};

const BLOCK: &str = "{{#live kernel | Two <plots>}}\nThe caption.\n{{#end}}";
const COMMAND: &str = "rustup target add wasm32-unknown-unknown";

fn with_still(text: &str) -> Repository {
    let repository = Repository::with(text);
    repository.write("target/figures/live/kernel.html", "<b>the still</b>");
    repository
}

#[test]
fn without_a_module_the_still_names_the_command() {
    let page = with_still(BLOCK).page("kernel");
    assert_contains(
        &page,
        "<div data-live=\"kernel\" role=\"group\" aria-label=\"Two &#60;plots&#62;\"><b>the still</b>",
    );
    assert_contains(&page, COMMAND);
    assert_contains(&page, "Figure 1.1");
}

#[test]
fn with_a_module_the_figure_points_to_it() {
    let repository = with_still(BLOCK);
    let page = repository
        .write("book/src/vendor/live.js", "")
        .page("kernel");
    assert_contains(&page, "data-module=\"vendor/live.js\"");
    assert!(!page.contains(COMMAND));
}

#[test]
fn a_build_that_must_be_live_fails_without_the_module() {
    assert_contains(&fails(with_still(BLOCK).builder().arg("--live")), COMMAND);
}

#[test]
fn an_unknown_figure_and_missing_alt_text_are_faults() {
    with_still("{{#live moons | Alt}}\n{{#end}}\n{{#live kernel}}\n{{#end}}").assert_faults(&[
        ("kernel.md:3", "no live figure `moons`"),
        ("kernel.md:5", "alt text"),
    ]);
}
