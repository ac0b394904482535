//! Keeps what the reader's code prints from burying the report.
//!
//! The marker calls that code thousands of times. It marks its own lines, and the start of each
//! call, with a control character and a letter, which `src/voice.rs` lists.

use std::io::{self, BufRead, BufReader, Read, Write};

const MARK: char = '\u{1e}';
/// How much of one call's output is shown.
const LINES: usize = 20;
const LINE_BYTES: u64 = 4096;

/// What one call of the reader's code printed.
#[derive(Default)]
pub struct Printed {
    lines: Vec<String>,
    count: usize,
}

impl Printed {
    fn push(&mut self, line: &str) {
        self.count += 1;
        if self.lines.len() < LINES {
            self.lines.push(line.into());
        }
    }

    pub fn write(&self, heading: &str, out: &mut impl Write) -> io::Result<()> {
        if self.count > 0 {
            writeln!(out, "{heading}\n  {}", self.lines.join("\n  "))?;
        }
        if self.count > LINES {
            writeln!(out, "  … and {} more lines", self.count - LINES)?;
        }
        Ok(())
    }
}

/// Passes the marker's lines on, with the output of the calls that it reports. Returns that of
/// the last call, which says most about a crash.
pub fn relay(from: impl Read, out: &mut impl Write) -> io::Result<Printed> {
    let (mut from, mut bytes) = (BufReader::new(from), Vec::new());
    let (mut current, mut kept) = (Printed::default(), std::collections::VecDeque::new());
    while (&mut from).take(LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_end_matches(['\r', '\n']);
        let (theirs, ours) = line.split_once(MARK).unwrap_or((line, ""));
        if !theirs.is_empty() {
            current.push(theirs);
        }
        match ours.split_at_checked(1) {
            Some(("A", _)) => current = Printed::default(),
            Some(("K", _)) => kept.push_back(std::mem::take(&mut current)),
            Some(("P", _)) => kept
                .pop_front()
                .unwrap_or_default()
                .write("Your code printed:", out)?,
            Some((_, text)) => writeln!(out, "{text}")?,
            None => {}
        }
        bytes.clear();
    }
    Ok(current)
}

#[test]
fn only_the_start_of_the_kept_call_is_shown() {
    let flood = "again\n".repeat(2000);
    let stream = format!(
        "{MARK}A\npassed\n{MARK}A\nfailed{MARK}Shead\n{flood}{MARK}K\n{MARK}A\nlater\n{MARK}P\n"
    );
    let mut shown = Vec::new();
    let last = relay(stream.as_bytes(), &mut shown).unwrap();
    let shown = String::from_utf8(shown).unwrap();
    assert!(
        shown.starts_with("head\nYour code printed:\n  failed\n  again\n"),
        "{shown}"
    );
    assert!(
        shown.ends_with("and 1981 more lines\n") && shown.lines().count() < 25,
        "{shown}"
    );
    assert_eq!(last.lines, ["later"]);
}
