//! Finds the program that stands under an algorithm's box, in Rust and in NumPy.

use crate::listing;
use anyhow::{Context, Result, ensure};
use std::{fs, path::Path};

/// Each language, as a fence names it, and the ending of its file.
pub const LANGUAGES: [(&str, &str); 2] = [("rust", "rs"), ("python", "py")];

/// The anchor `name` of the chapter's `algorithm` file, followed by any anchors `name-…`.
pub fn listing(
    root: &Path,
    chapter: &str,
    name: &str,
    (language, ending): (&str, &str),
) -> Result<String> {
    let file = format!("src/{chapter}/algorithm.{ending}");
    let text = fs::read_to_string(root.join(&file))
        .with_context(|| format!("algorithm `{name}` has no {file}"))?;
    let mut parts = Vec::new();
    for anchor in listing::anchors(&text) {
        if anchor.split('-').next() == Some(name) {
            parts.extend(listing::cut(&text, anchor).with_context(|| file.clone())?);
        }
    }
    ensure!(!parts.is_empty(), "{file} has no anchor `{name}`");
    let code = listing::labelled(&file, language, &parts.join("\n\n"));
    Ok(format!(
        "<div data-algorithm=\"{language}\">\n{code}</div>\n"
    ))
}
