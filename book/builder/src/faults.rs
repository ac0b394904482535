//! What is wrong with the book, by file and line.

use crate::escape;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fmt::Display;

/// File, line and message of each fault, in that order.
#[derive(Default)]
pub struct Faults(BTreeSet<(String, usize, String)>);

impl Faults {
    pub fn add(&mut self, file: &str, line: usize, message: impl Display) {
        self.0.insert((file.into(), line, format!("{message:#}")));
    }

    /// Fails with the list of faults, if there are any.
    pub fn check(&self) -> Result<()> {
        let list: String = (self.0.iter())
            .map(|(file, line, message)| format!("\n{file}:{line}: {message}"))
            .collect();
        let plural = if self.0.len() == 1 { "" } else { "s" };
        ensure!(
            self.0.is_empty(),
            "the book has {} fault{plural}{list}",
            self.0.len()
        );
        Ok(())
    }

    /// The faults of one file, as HTML for the foot of its page in a draft.
    pub fn notice(&self, of: &str) -> String {
        (self.0.iter().filter(|(file, ..)| file == of))
            .map(|(_, line, message)| {
                format!(
                    "\n\n<p class=\"fault\">Line {line}: {}</p>\n",
                    escape::text(message)
                )
            })
            .collect()
    }
}
