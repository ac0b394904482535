//! Searches for the smallest input on which an answer fails.

use crate::attempt::{Failure, Fault, Property, attempt, guarded};
use crate::case::{self, Case};
use crate::compare::Outcome;
use crate::experiments::Findings;
use crate::report::{Mark, Report, explanation};
use crate::voice;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

const CASES_OF_EACH_SIZE: u32 = 24;
/// An experiment is allowed as long as this many cases.
const EXPERIMENT_PATIENCE: u32 = 12;

/// The checks on one chapter's answer.
pub struct Exercise {
    chapter: &'static str,
    checks: Vec<Check>,
    experiment: Arc<dyn Fn() -> Findings + Send + Sync>,
    patience: Duration,
}

pub(crate) struct Check {
    /// The name of the function, a colon, and what is asked of it.
    pub title: &'static str,
    /// From a nudge to nearly the answer.
    pub hints: &'static [&'static str],
    /// The functions that must be right before this check can mean anything.
    pub needs: &'static [&'static str],
    /// The values of the case's n.
    pub points: RangeInclusive<usize>,
    pub property: Property,
}

pub(crate) fn property(judge: impl Fn(&mut Case) -> Outcome + Send + Sync + 'static) -> Property {
    Arc::new(judge)
}

impl Exercise {
    pub(crate) fn new(
        chapter: &'static str,
        checks: impl Into<Vec<Check>>,
        experiment: impl Fn() -> Findings + Send + Sync + 'static,
    ) -> Self {
        Self {
            chapter,
            checks: checks.into(),
            experiment: Arc::new(experiment),
            patience: Duration::from_secs(10),
        }
    }

    /// How long to wait for one call of the answer.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Runs the checks in order. One that needs a function which has failed is left for later.
    pub fn report(&self) -> Report {
        let (mut failed, mut is_stuck) = (Vec::new(), false);
        let marks = self.checks.iter().map(|check| {
            let is_blocked = is_stuck || check.needs.iter().any(|name| failed.contains(name));
            let mark = if is_blocked {
                Mark::Waiting
            } else {
                self.run(check)
            };
            if let Mark::Failed(failure) = &mark {
                voice::keep_attempt();
                failed.extend(check.title.split(':').next());
                // A thread cannot be stopped, and this one would slow the rest and print among them.
                is_stuck = matches!(failure.fault, Fault::Endless(_));
            }
            (check.title, check.hints, mark)
        });
        Report::new(self.chapter, marks.collect()).with_hints(voice::hints_asked().unwrap_or(0))
    }

    /// Runs the answer on the book's data, and draws the result. Either way, it gives what to say.
    pub fn experiment(&self) -> Result<String, String> {
        let experiment = Arc::clone(&self.experiment);
        let findings = guarded(
            move || Ok(experiment()),
            EXPERIMENT_PATIENCE * self.patience,
        );
        let findings = findings.map_err(|fault| {
            voice::keep_attempt();
            explanation(
                &Failure {
                    inputs: Vec::new(),
                    fault,
                },
                self.chapter,
            )
        })?;
        let page = findings.save(self.chapter);
        let page =
            page.map_err(|error| format!("{}\nThe pictures failed: {error}", findings.text))?;
        Ok(format!(
            "{}\nThe pictures are at {}",
            findings.text,
            page.display()
        ))
    }

    /// Prints the report, goes on to the experiment if all is right, and gives the exit status.
    pub fn mark(&self) -> ExitCode {
        let report = self.report();
        voice::say(&format!("\n{report}"));
        if report.status() != 0 {
            return ExitCode::from(report.status());
        }
        voice::say("\nNow your code runs on the book's data.\n\n");
        let outcome = self.experiment();
        voice::say(outcome.as_ref().unwrap_or_else(|problem| problem));
        ExitCode::from(u8::from(outcome.is_err()))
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
            Some(failure) => Mark::Failed(failure),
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
