//! What a failed check tells the reader: which claim, on what input, and which two things differ.

use super::compare::{Comparison, Failure};
use super::show::{self, decimal};
use super::trial::Record;
use std::{fmt, fs, thread};

const PAGES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../src");

/// With these limits, a report fits on one screen of 40 lines.
const INPUT_LINES: usize = 16;
const PANIC_LINES: usize = 8;

impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&write(self, &Record::default()))
    }
}

pub fn write(failure: &Failure, record: &Record) -> String {
    let mut lines = heading(thread::current().name().unwrap_or_default());
    if !record.inputs.is_empty() {
        lines.extend(["".into(), "The smallest case found:".into()]);
        lines.extend(inputs(record));
    }
    lines.push("".into());
    match failure {
        Failure::Mismatch(comparison) => lines.extend(mismatch(comparison)),
        Failure::Refused(error) => lines.push(format!("The crate gave an error: {error}")),
        Failure::Panicked(message) => {
            lines.extend(message.lines().take(PANIC_LINES).map(String::from))
        }
        Failure::Unnoticed(mistake) => {
            lines.push(format!("The control {mistake}, and the check did not notice."));
        }
    }
    lines.join("\n")
}

/// The claim of a test such as `ridge::exact::ridge_intercept`, as its page words it.
fn heading(test: &str) -> Vec<String> {
    let (chapter, name) = (test.split("::").next().unwrap(), test.rsplit("::").next().unwrap());
    let Ok(page) = fs::read_to_string(format!("{PAGES}/{chapter}.md")) else {
        return vec!["A comparison fails.".into()];
    };
    let claims = page
        .lines()
        .filter_map(|line| line.strip_prefix("{{#claim ")?.strip_suffix("}}")?.split_once(' '));
    match claims.filter(|(id, _)| name.starts_with(id)).max_by_key(|(id, _)| id.len()) {
        Some((id, title)) => {
            vec![
                format!("The check of “{title}” fails."),
                format!("Read it at {chapter}.html#{id}"),
            ]
        }
        None => vec![format!("A test that goes with {chapter}.html fails.")],
    }
}

fn inputs(record: &Record) -> Vec<String> {
    let mut blocks = Vec::from_iter(record.inputs.iter().map(|(name, it)| show::lines(name, it)));
    // The tallest matrix gives way first.
    while blocks.iter().map(Vec::len).sum::<usize>() > INPUT_LINES
        && let Some(index) =
            (0..blocks.len()).filter(|&i| blocks[i].len() > 1).max_by_key(|&i| blocks[i].len())
    {
        blocks[index] =
            vec![format!("{} and {} more rows", blocks[index][0], blocks[index].len() - 1)];
    }
    blocks.concat().iter().map(|line| format!("  {line}")).collect()
}

fn mismatch(comparison: &Comparison) -> Vec<String> {
    let ((_, miss), digits) = (comparison.worst(), comparison.digits());
    let mut lines = vec![String::from(match comparison.relation {
        "=" => "These should be equal:",
        _ => "The first should not exceed the second:",
    })];
    for (name, cells) in [0, 1].map(|side| comparison.shown(side, digits)) {
        lines.extend(show::lines(&name, &cells).iter().map(|line| format!("  {line}")));
    }
    let [miss, allowed] = [miss, comparison.tolerance].map(|value| decimal(value, 2));
    let place = comparison.place.to_string();
    lines.push(format!("That is out by {miss}, and only {allowed} is allowed."));
    lines.push(format!("The comparison is at {}", &place[place.find("tests").unwrap_or(0)..]));
    lines
}

#[test]
fn a_report_names_the_claim_both_sides_and_the_input() {
    use super::{dmatrix, dvector, given, trial, verify};
    let report = |check: fn() -> super::Check| {
        let thread = thread::Builder::new().name("ridge::exact::ridge_leave_one_out".into());
        let run = thread.spawn(move || {
            let (record, verdict) = trial::run(None, check);
            write(&verdict.unwrap_err(), &record)
        });
        run.unwrap().join().unwrap()
    };
    let small = report(|| {
        let k = given("K", dmatrix![1.0, -2.0; 3.0, 4.0]);
        verify("the diagonal of K = λα", k.diagonal(), dvector![1.0, 4.000001], 1e-9)
    });
    for part in [
        "“Leave-one-out without refitting”",
        "ridge.html#ridge_leave_one_out",
        "  K = [ 1  -2]\n      [ 3   4]\n",
        "the diagonal of K = [1  4]",
        "4.000001]",
        "at tests/proofs/support/report.rs",
    ] {
        assert!(small.contains(part), "{small}");
    }
    let large = report(|| {
        let [a, b, _] = ["A", "B", "C"].map(|name| given(name, super::matrix(30, 30)));
        verify("A = B", a, b, 0.0)
    });
    assert!(large.lines().count() < 40 && large.contains("of 900"), "{large}");
    assert!(report(|| panic!("no pivot")).contains("no pivot"));
    assert!(report(|| verify("A ≤ B", dvector![f64::NAN, 0.0], 1.0, 0.0)).contains("NaN"));
}
