//! One run of a check on one generated case, and the record of what it drew and compared.
//!
//! The state belongs to the test's thread, so that a printed check has none to pass around.

use super::compare::{Check, Comparison, Failure};
use super::show::{Cells, Show};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// The sizes of a case that is small enough for a pencil. Its numbers are whole, too.
pub type Pencil = Option<RangeInclusive<usize>>;

#[derive(Default)]
pub struct Record {
    pub pencil: Pencil,
    pub inputs: Vec<(String, Cells)>,
    /// The named comparisons of a pencil case.
    pub comparisons: Vec<Comparison>,
    /// The difference and the tolerance of the comparison that came closest to failing.
    pub closest: Option<(f64, f64)>,
    pub has_solver: bool,
    pub is_dull: bool,
    panic: String,
}

thread_local! {
    static RUNNER: RefCell<TestRunner> = RefCell::new(TestRunner::new(config()));
    static RECORD: RefCell<Option<Record>> = const { RefCell::new(None) };
}

/// proptest's own settings, which read the environment, with a fixed seed unless it gives one.
pub fn config() -> Config {
    let mut config = Config::default();
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(0);
    }
    config
}

/// Runs `check` on the next case.
pub fn run(pencil: Pencil, check: impl Fn() -> Check) -> (Record, Check) {
    keep_panics_for_the_report();
    RECORD.set(Some(Record { pencil, ..Record::default() }));
    let verdict = panic::catch_unwind(AssertUnwindSafe(check));
    let record = RECORD.take().expect("trials do not nest");
    let verdict = verdict.unwrap_or_else(|_| Err(Failure::Panicked(record.panic.clone())));
    (record, verdict)
}

/// The search for a smaller failure would otherwise print every panic that it meets.
fn keep_panics_for_the_report() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if edit(|record| record.panic = panic.to_string()).is_none() {
                print(panic);
            }
        }));
    });
}

/// Does nothing outside a trial, as in a control.
fn edit<T>(change: impl FnOnce(&mut Record) -> T) -> Option<T> {
    RECORD.with_borrow_mut(|record| record.as_mut().map(change))
}

pub fn pencil() -> Pencil {
    edit(|record| record.pencil.clone()).flatten()
}

/// A value of any of proptest's strategies, such as a range.
pub fn draw<T>(strategy: impl Strategy<Value = T>) -> T {
    RUNNER.with_borrow_mut(|runner| strategy.new_tree(runner).unwrap().current())
}

/// Names an input, so that the page and a failure can show it.
pub fn note(name: &str, value: &impl Show) {
    let input = (name.into(), value.cells());
    edit(|record| record.inputs.push(input));
}

/// The same, handing the value on.
pub fn given<T: Show>(name: &str, value: T) -> T {
    note(name, &value);
    value
}

/// Keeps a case off the page if the claim says little about it. It is checked all the same.
pub fn dull_if(is_trivial: bool) {
    edit(|record| record.is_dull |= is_trivial);
}

/// Says that the tolerances allow for an iterative solver, as well as for rounding.
pub fn uses_a_solver() {
    edit(|record| record.has_solver = true);
}

pub fn passed(comparison: Comparison, difference: f64, is_shown: bool) {
    edit(|record| {
        record.closest = closer(record.closest, Some((difference, comparison.tolerance)));
        if is_shown && record.pencil.is_some() {
            record.comparisons.push(comparison);
        }
    });
}

/// Of two differences, the one that uses more of its tolerance.
pub fn closer(first: Option<(f64, f64)>, second: Option<(f64, f64)>) -> Option<(f64, f64)> {
    let share = |&(miss, tolerance): &(f64, f64)| if miss > 0.0 { miss / tolerance } else { 0.0 };
    first.into_iter().chain(second).max_by(|a, b| share(a).total_cmp(&share(b)))
}
