//! Tells the command which output is the marker's, so that it can hold back the reader's.
//!
//! Each signal is a line that starts with a control character. `command/src/output.rs` reads them.

/// Stands in the report where the output of a failing call belongs.
pub const PRINTED: &str = "\u{1e}P";

/// The command sets this variable, to the number of hints that were asked for.
pub fn hints_asked() -> Option<usize> {
    std::env::var("MERCER_HINTS").ok()?.parse().ok()
}

pub fn is_relayed() -> bool {
    hints_asked().is_some()
}

/// The reader's code is about to be called.
pub fn new_attempt() {
    signal('A');
}

/// The call that has just ended will be in the report.
pub fn keep_attempt() {
    signal('K');
}

fn signal(letter: char) {
    if is_relayed() {
        println!("\u{1e}{letter}");
    }
}

pub fn say(text: &str) {
    for line in text.lines() {
        match is_relayed() && line != PRINTED {
            true => println!("\u{1e}S{line}"),
            false => println!("{line}"),
        }
    }
}
