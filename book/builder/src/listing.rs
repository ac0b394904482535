//! Cuts listings from the source by their anchors.

use crate::escape;
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::path::{Component, Path, PathBuf};
use std::{fs, sync::LazyLock};

static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(ANCHOR|ANCHOR_END):\s*([\w-]+)").unwrap());

/// The text named by `PATH` or `PATH:ANCHOR` on a page, and its file's path in the repository.
pub fn include(root: &Path, argument: &str) -> Result<(String, String)> {
    let (path, anchor) = argument.split_once(':').unwrap_or((argument, ""));
    let file = from_root(path).with_context(|| format!("{path} is outside the repository"))?;
    let text =
        fs::read_to_string(root.join(&file)).with_context(|| format!("cannot include {file}"))?;
    if anchor.is_empty() {
        return Ok((tidy(text.lines()), file));
    }
    let code = cut(&text, anchor).with_context(|| file.clone())?;
    Ok((
        code.with_context(|| format!("{file} has no anchor `{anchor}`"))?,
        file,
    ))
}

/// Resolves a path written on a page.
pub fn from_root(path: &str) -> Option<String> {
    let mut resolved = PathBuf::from("book/src");
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) => resolved.push(name),
            Component::ParentDir => resolved.pop().then_some(())?,
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(resolved.to_string_lossy().replace('\\', "/"))
}

/// The names of the anchors in `text`, in order.
pub fn anchors(text: &str) -> impl Iterator<Item = &str> {
    let markers = MARKER.captures_iter(text).map(|found| found.extract().1);
    markers.filter_map(|[kind, name]| (kind == "ANCHOR").then_some(name))
}

/// The lines between `ANCHOR: name` and `ANCHOR_END: name`, if the text has that anchor.
pub fn cut(text: &str, name: &str) -> Result<Option<String>> {
    let markers = |kind: &str| -> Vec<_> {
        MARKER
            .captures_iter(text)
            .filter(|found| &found[1] == kind && &found[2] == name)
            .map(|found| found.get_match())
            .collect()
    };
    let (starts, ends) = (markers("ANCHOR"), markers("ANCHOR_END"));
    let Some(start) = starts.first() else {
        return Ok(None);
    };
    ensure!(starts.len() == 1, "anchor `{name}` stands twice");
    let end = ends.iter().find(|end| end.start() > start.end());
    let end = end.with_context(|| format!("anchor `{name}` has no ANCHOR_END"))?;
    let code = tidy(text[start.start()..end.end()].lines());
    ensure!(!code.is_empty(), "anchor `{name}` is empty");
    Ok(Some(code))
}

/// Drops the anchors' own lines and the indentation that all the others share.
fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let lines: Vec<&str> = lines
        .filter(|line| !MARKER.is_match(line))
        .map(str::trim_end)
        .collect();
    let indents = lines.iter().filter_map(|line| line.find(|c| c != ' '));
    let indent = indents.min().unwrap_or(0);
    let lines: Vec<&str> = lines
        .iter()
        .map(|line| line.get(indent..).unwrap_or(""))
        .collect();
    lines.join("\n").trim_matches('\n').into()
}

/// What stands before and after a code block, to head it with where it came from.
pub fn frame(source: &str) -> [String; 2] {
    let source = escape::entities(source, |c| "<&".contains(c));
    let before = format!("<div class=\"listing\">\n<div class=\"source\">{source}</div>\n\n");
    [before, "\n</div>\n".into()]
}

/// A whole listing of `code`, which came from `source`.
pub fn labelled(source: &str, language: &str, code: &str) -> String {
    frame(source).join(&escape::fenced(language, code))
}
