//! What the reader is told.

use crate::attempt::{Failure, Fault};
use crate::show::Show;
use std::backtrace::Backtrace;
use std::fmt::{self, Display, Formatter};

pub(crate) enum Mark {
    Passed,
    Unwritten,
    /// With the check's hint.
    Failed(Failure, &'static str),
    /// Not run, because an earlier check failed.
    Waiting,
}

/// The mark of each check.
pub struct Report {
    chapter: &'static str,
    marks: Vec<(&'static str, Mark)>,
}

impl Report {
    pub(crate) fn new(chapter: &'static str, marks: Vec<(&'static str, Mark)>) -> Self {
        Self { chapter, marks }
    }

    /// The title of the check that failed, and why it did.
    pub fn fault(&self) -> Option<(&str, &Fault)> {
        self.failure()
            .map(|(title, failure, _)| (title, &failure.fault))
    }

    /// 0 if every check passed, 3 if nothing has been written, and otherwise 1.
    pub fn status(&self) -> u8 {
        let all = |wanted: fn(&Mark) -> bool| self.marks.iter().all(|(_, mark)| wanted(mark));
        if all(|mark| matches!(mark, Mark::Passed)) {
            0
        } else if all(|mark| matches!(mark, Mark::Unwritten)) {
            3
        } else {
            1
        }
    }

    fn failure(&self) -> Option<(&str, &Failure, &str)> {
        self.marks.iter().find_map(|(title, mark)| match mark {
            Mark::Failed(failure, hint) => Some((*title, failure, *hint)),
            _ => None,
        })
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let chapter = self.chapter;
        let stub = format!("book/exercises/stubs/{chapter}.rs");
        writeln!(out, "Marking {stub}\n")?;
        for (title, mark) in &self.marks {
            let word = match mark {
                Mark::Passed => "ok",
                Mark::Unwritten => "to do",
                Mark::Failed(..) => "FAILED",
                Mark::Waiting => "not run",
            };
            writeln!(out, "  {word:<9}{title}")?;
        }
        writeln!(out)?;
        if let Some((_, failure, hint)) = self.failure() {
            explain(out, failure, chapter)?;
            writeln!(out, "\n{}", hint.labelled("Hint: "))
        } else if self.status() == 0 {
            writeln!(out, "Every check passes.")?;
            writeln!(
                out,
                "Compare your answer with book/exercises/solutions/{chapter}.rs."
            )
        } else {
            writeln!(out, "Open {stub}: the task is at the top.")?;
            writeln!(
                out,
                "Replace each `todo!()`, and run `cargo exercise {chapter}` again."
            )
        }
    }
}

fn explain(out: &mut Formatter, failure: &Failure, chapter: &str) -> fmt::Result {
    if !failure.inputs.is_empty() {
        writeln!(out, "The smallest failing input found:")?;
        writeln!(out, "{}\n", failure.inputs.join("\n").labelled("  "))?;
    }
    match &failure.fault {
        Fault::Wrong {
            what,
            expected,
            got,
        } => {
            writeln!(out, "Checking {what}:")?;
            writeln!(out, "{}", expected.labelled("  expected  "))?;
            writeln!(out, "{}", got.labelled("  got       "))?;
            if got.contains("NaN") {
                writeln!(
                    out,
                    "NaN comes from 0/0, ∞ − ∞, 0 × ∞ or a root of a negative number."
                )?;
            }
            Ok(())
        }
        Fault::Panicked { message, trace } => {
            let place = place_in_stub(trace, chapter).unwrap_or_default();
            writeln!(
                out,
                "Your code panicked{place}:\n{}",
                message.labelled("  ")
            )
        }
        Fault::Endless(patience) => {
            writeln!(out, "Your code had not returned after {patience:?}.")?;
            writeln!(
                out,
                "Either a loop never ends, or it does far more work than it needs to."
            )
        }
        Fault::Unwritten => Ok(()),
    }
}

/// A panic often starts inside nalgebra. This finds the reader's own line that led to it.
fn place_in_stub(trace: &Backtrace, chapter: &str) -> Option<String> {
    let trace = trace.to_string().replace('\\', "/");
    let (_, rest) = trace.split_once(&format!("stubs/{chapter}.rs:"))?;
    let line = rest.split([':', '\n']).next()?;
    Some(format!(" at book/exercises/stubs/{chapter}.rs:{line}"))
}
