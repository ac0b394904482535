//! Searches for the smallest input on which an answer fails.

use crate::attempt::{Failure, Fault, Property, attempt};
use crate::case::{self, Case};
use crate::compare::Outcome;
use crate::report::{Mark, Report};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

const CASES_OF_EACH_SIZE: u32 = 24;

/// The checks on one chapter's answer.
pub struct Exercise {
    chapter: &'static str,
    checks: Vec<Check>,
    patience: Duration,
}

pub(crate) struct Check {
    pub title: &'static str,
    pub hint: &'static str,
    /// The values of the case's n.
    pub points: RangeInclusive<usize>,
    pub property: Property,
}

pub(crate) fn property(judge: impl Fn(&mut Case) -> Outcome + Send + Sync + 'static) -> Property {
    Arc::new(judge)
}

impl Exercise {
    pub(crate) fn new(chapter: &'static str, checks: impl Into<Vec<Check>>) -> Self {
        Self {
            chapter,
            checks: checks.into(),
            patience: Duration::from_secs(10),
        }
    }

    /// How long to wait for one call of the answer.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs the checks in order, passing over unwritten parts, as far as the first that fails.
    pub fn report(&self) -> Report {
        let mut has_failed = false;
        let marks = self.checks.iter().map(|check| {
            let mark = if has_failed {
                Mark::Waiting
            } else {
                self.run(check)
            };
            has_failed |= matches!(mark, Mark::Failed(..));
            (check.title, mark)
        });
        Report::new(self.chapter, marks.collect())
    }

    /// Prints the report, and gives its exit status.
    pub fn mark(&self) -> ExitCode {
        let report = self.report();
        print!("\n{report}");
        ExitCode::from(report.status())
    }

    /// Tries the sizes from the smallest up, so only the entries of a failing case need shrinking.
    fn run(&self, check: &Check) -> Mark {
        let mut seeds = TestRunner::new(config());
        let mut sizes = (check.points.clone()).flat_map(|n| (1..=3).map(move |d| (n, d)));
        let failure = sizes.find_map(|size| {
            let runner = TestRunner::new_with_rng(config(), seeds.new_rng());
            search(runner, |draws| {
                attempt(&check.property, size, draws, self.patience)
            })
        });
        match failure {
            None => Mark::Passed,
            Some(failure) if matches!(failure.fault, Fault::Unwritten) => Mark::Unwritten,
            Some(failure) => Mark::Failed(failure, check.hint),
        }
    }
}

/// The simplest failure that the runner can find.
fn search(
    mut runner: TestRunner,
    attempt: impl Fn(Vec<usize>) -> Result<(), Failure>,
) -> Option<Failure> {
    let latest = RefCell::new(None::<Failure>);
    // Shrinking an endless loop would mean waiting for it many times over.
    let is_final = || {
        let fault = latest.borrow();
        let fault = fault.as_ref().map(|failure| &failure.fault);
        matches!(fault, Some(Fault::Endless(_) | Fault::Unwritten))
    };
    let result = runner.run(&case::draws(), |draws| {
        if !is_final()
            && let Err(failure) = attempt(draws)
        {
            latest.replace(Some(failure));
            return Err(TestCaseError::fail("the answer fails"));
        }
        Ok(())
    });
    match result {
        // Once more, so that whatever the answer printed last belongs to the input in the report.
        Err(TestError::Fail(_, draws)) if !is_final() => attempt(draws).err().or(latest.take()),
        _ => latest.take(),
    }
}

/// A fixed seed, unless `PROPTEST_RNG_SEED` gives another.
fn config() -> Config {
    let default = Config::default();
    Config {
        cases: CASES_OF_EACH_SIZE,
        max_shrink_iters: 2000,
        failure_persistence: None,
        rng_seed: match default.rng_seed {
            RngSeed::Random => RngSeed::Fixed(0),
            chosen => chosen,
        },
        ..default
    }
}
