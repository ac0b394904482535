//! What the reader is told.

use crate::attempt::{Failure, Fault};
use crate::show::Show;
use crate::voice;
use std::backtrace::Backtrace;
use std::fmt::{self, Display, Formatter};

pub(crate) enum Mark {
    Passed,
    Unwritten,
    Failed(Failure),
    /// Not run, because it needs a function that failed.
    Waiting,
}

type Hints = &'static [&'static str];

/// The mark of each check.
pub struct Report {
    chapter: &'static str,
    marks: Vec<(&'static str, Hints, Mark)>,
    hints_asked: usize,
}

impl Report {
    pub(crate) fn new(chapter: &'static str, marks: Vec<(&'static str, Hints, Mark)>) -> Self {
        Self {
            chapter,
            marks,
            hints_asked: 0,
        }
    }

    /// Gives so many hints for each failure, or else for the first part that is still to do.
    /// A failure has one without asking.
    pub fn with_hints(self, hints_asked: usize) -> Self {
        Self {
            hints_asked,
            ..self
        }
    }

    /// The title of the first check that failed, and why it did.
    pub fn fault(&self) -> Option<(&str, &Fault)> {
        self.marks.iter().find_map(|(title, _, mark)| match mark {
            Mark::Failed(failure) => Some((*title, &failure.fault)),
            _ => None,
        })
    }

    /// 0 if every check passed, 3 if nothing has been written, and otherwise 1.
    pub fn status(&self) -> u8 {
        let all = |wanted: fn(&Mark) -> bool| self.marks.iter().all(|(.., mark)| wanted(mark));
        if all(|mark| matches!(mark, Mark::Passed)) {
            0
        } else if all(|mark| matches!(mark, Mark::Unwritten)) {
            3
        } else {
            1
        }
    }

    fn hint(&self, out: &mut Formatter, hints: Hints, count: usize) -> fmt::Result {
        for (number, hint) in (1..=count).zip(hints) {
            writeln!(out, "{}", hint.labelled(&format!("Hint {number}: ")))?;
        }
        if count < hints.len() {
            let (chapter, next) = (self.chapter, count + 1);
            writeln!(
                out,
                "For hint {next} of {}, run `cargo exercise {chapter} --hint {next}`.",
                hints.len()
            )?;
        }
        Ok(())
    }
}

impl Display for Report {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let chapter = self.chapter;
        let stub = format!("book/exercises/stubs/{chapter}.rs");
        writeln!(out, "Marking {stub}\n")?;
        for (title, _, mark) in &self.marks {
            let word = match mark {
                Mark::Passed => "ok",
                Mark::Unwritten => "to do",
                Mark::Failed(..) => "FAILED",
                Mark::Waiting => "not run",
            };
            writeln!(out, "  {word:<9}{title}")?;
        }
        for (title, hints, mark) in &self.marks {
            let Mark::Failed(failure) = mark else {
                continue;
            };
            write!(out, "\n── {title}\n{}\n", explanation(failure, chapter))?;
            // A slip of the language says nothing about the mathematics.
            match habit(&failure.fault) {
                Some(advice) if self.hints_asked == 0 => writeln!(out, "{advice}")?,
                _ => self.hint(out, hints, self.hints_asked.max(1))?,
            }
        }
        let to_do = self
            .marks
            .iter()
            .find(|(.., mark)| matches!(mark, Mark::Unwritten));
        match (self.fault(), to_do) {
            (Some(_), _) => Ok(()),
            (None, Some((title, hints, _))) => {
                writeln!(out, "\nOpen {stub}: the task is at the top.")?;
                writeln!(
                    out,
                    "Replace each `todo!()`, and run `cargo exercise {chapter}` again."
                )?;
                writeln!(out, "\n── {title}")?;
                self.hint(out, hints, self.hints_asked)
            }
            (None, None) => {
                writeln!(out, "\nEvery check passes.")?;
                writeln!(
                    out,
                    "Compare your answer with book/exercises/solutions/{chapter}.rs."
                )
            }
        }
    }
}

/// The input, what the reader's code printed, and what went wrong.
pub(crate) fn explanation(failure: &Failure, chapter: &str) -> String {
    let mut lines = Vec::new();
    if !failure.inputs.is_empty() {
        lines.push("The smallest failing input found:".into());
        lines.push(failure.inputs.join("\n").labelled("  "));
    }
    if voice::is_relayed() {
        lines.push(voice::PRINTED.into());
    }
    match &failure.fault {
        Fault::Wrong {
            what,
            expected,
            got,
        } => {
            lines.push(format!("Checking {what}:"));
            lines.extend([
                expected.labelled("  expected  "),
                got.labelled("  got       "),
            ]);
            if got.contains("NaN") {
                lines.push(
                    "NaN comes from 0/0, ∞ − ∞, 0 × ∞ or a root of a negative number.".into(),
                );
            }
        }
        Fault::Panicked { message, trace } => {
            let place = place_in_stub(trace, chapter).unwrap_or_default();
            lines.push(format!(
                "Your code panicked{place}:\n{}",
                message.labelled("  ")
            ));
        }
        Fault::Endless(patience) => {
            lines.push(format!("Your code had not returned after {patience:?}."));
            lines.push(
                "Either a loop never ends, or it does far more work than it needs to.".into(),
            );
        }
        Fault::Unwritten => lines.push("Your code reached a `todo!()`.".into()),
    }
    lines.join("\n") + "\n"
}

/// What a panic means, if it is one that a habit from NumPy leads to.
fn habit(fault: &Fault) -> Option<&'static str> {
    let Fault::Panicked { message, .. } = fault else {
        return None;
    };
    let says = |words: &[&str]| words.iter().any(|it| message.to_lowercase().contains(it));
    if says(&["gemv:", "gemm:", "matrix multiplication"]) {
        Some(
            "Here `*` is the matrix product, which NumPy writes `@`. To multiply entry by entry, write\n\
             `u.component_mul(&v)`. For the dot product of two vectors, write `u.dot(&v)`.",
        )
    } else if says(&["dimensions mismatch", "mismatched", "dimension mismatch"]) {
        Some(
            "Nothing is broadcast: the two sides must have the same shape, and a row is not a column.\n\
             `Matrix::from_fn(n, m, |i, j| …)` builds what broadcasting would.",
        )
    } else if says(&["subtract with overflow", "out of bounds"]) {
        Some("Indices run from 0 to `v.len() - 1`, and are never negative: there is no `v[-1]`.")
    } else {
        None
    }
}

/// A panic often starts inside nalgebra. This finds the reader's own line that led to it.
fn place_in_stub(trace: &Backtrace, chapter: &str) -> Option<String> {
    let trace = trace.to_string().replace('\\', "/");
    let (_, rest) = trace.split_once(&format!("stubs/{chapter}.rs:"))?;
    let line = rest.split([':', '\n']).next()?;
    Some(format!(" at book/exercises/stubs/{chapter}.rs:{line}"))
}
