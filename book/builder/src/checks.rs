//! Finds a claim's check and its control, and a chapter's cases, in `tests/proofs`.

use crate::listing;
use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use std::{fs, path::Path, sync::LazyLock};

const PROOFS: &str = "tests/proofs";

/// The most lines that a reader is asked to take in at once.
const LONGEST: usize = 40;

/// A test function: the attributes and comments above it, and its name.
static FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)((?:^\s*(?:#\[|//).*\n)+)\s*fn (\w+)").unwrap());

/// The listings of the property test `claim`: its anchor, and then any parts named `claim-…`.
pub fn check(root: &Path, chapter: &str, claim: &str) -> Result<String> {
    let (code, file) = find(root, chapter, claim)?;
    ensure!(
        tests(&code).any(|test| test == claim),
        "anchor `{claim}` in {file} holds no `#[test] fn {claim}` that runs"
    );
    let mut listings = listing::labelled(&file, "rust", &code);
    for file in files(root, chapter) {
        let text = fs::read_to_string(root.join(&file)).with_context(|| file.clone())?;
        for part in listing::anchors(&text).filter(|it| it.starts_with(&format!("{claim}-"))) {
            listings += &format!(
                "\n{}",
                listing::labelled(&file, "rust", &find(root, chapter, part)?.0)
            );
        }
    }
    Ok(listings)
}

/// The listing of the test that shows that the check of `claim` can fail.
pub fn control(root: &Path, chapter: &str, claim: &str) -> Result<String> {
    let (anchor, prefix) = (format!("{claim}_control"), format!("{claim}_rejects"));
    let (code, file) = find(root, chapter, &anchor)?;
    ensure!(
        tests(&code).any(|test| test.starts_with(&prefix)),
        "anchor `{anchor}` in {file} holds no `#[test] fn {prefix}…` that runs"
    );
    Ok(listing::labelled(&file, "rust", &code))
}

/// The listing of the file that generates the chapter's cases, if it has one.
pub fn cases(root: &Path, chapter: &str) -> Option<String> {
    let file = format!("{PROOFS}/{chapter}/case.rs");
    let code = fs::read_to_string(root.join(&file)).ok()?;
    Some(listing::labelled(&file, "rust", &code))
}

fn files(root: &Path, chapter: &str) -> Vec<String> {
    let folder = format!("{PROOFS}/{chapter}");
    let entries = fs::read_dir(root.join(&folder))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .map(|entry| format!("{folder}/{}", entry.file_name().display()))
        .collect();
    files.push(format!("{folder}.rs"));
    files.retain(|file| file.ends_with(".rs") && root.join(file).is_file());
    files.sort();
    files
}

/// The code at `anchor` in the chapter's proofs, and the file that holds it.
fn find(root: &Path, chapter: &str, anchor: &str) -> Result<(String, String)> {
    for file in files(root, chapter) {
        let text = fs::read_to_string(root.join(&file)).with_context(|| file.clone())?;
        if let Some(code) = listing::cut(&text, anchor).with_context(|| file.clone())? {
            ensure_compiled(
                root,
                file.trim_end_matches("/mod.rs").trim_end_matches(".rs"),
            )?;
            let lines = code.lines().count();
            ensure!(
                lines <= LONGEST,
                "anchor `{anchor}` in {file} has {lines} lines: split it into parts of {LONGEST} at most"
            );
            return Ok((code, file));
        }
    }
    bail!("no anchor `{anchor}` in {PROOFS}/{chapter}.rs or {PROOFS}/{chapter}/")
}

/// Fails unless `mod` lines lead from the test binary to `module`, a path without its ending.
fn ensure_compiled(root: &Path, module: &str) -> Result<()> {
    let Some((parent, name)) = module.rsplit_once('/').filter(|_| module != PROOFS) else {
        return Ok(());
    };
    let declaration = format!("mod {name};");
    let declares = |line: &str| line.ends_with(&declaration) && !line.contains("//");
    let is_declared = ["/lib.rs", "/mod.rs", ".rs"]
        .iter()
        .flat_map(|ending| fs::read_to_string(root.join(format!("{parent}{ending}"))))
        .any(|text| text.lines().any(declares));
    ensure!(
        is_declared,
        "its test never runs: {parent} has no `{declaration}`"
    );
    ensure_compiled(root, parent)
}

/// The names of the tests in `code` that are neither commented out nor ignored.
fn tests(code: &str) -> impl Iterator<Item = &str> {
    FUNCTION.captures_iter(code).filter_map(|found| {
        let (_, [above, name]) = found.extract();
        let has = |attribute| above.lines().any(|line| line.trim().starts_with(attribute));
        (has("#[test]") && !has("#[ignore")).then_some(name)
    })
}
