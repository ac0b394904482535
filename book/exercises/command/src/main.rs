//! `cargo exercise CHAPTER` builds that chapter's stub, which marks itself when it runs.

use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

/// The chapters' names, in the order of the book.
fn chapters() -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../../src/SUMMARY.md").lines();
    let links = lines.filter_map(|line| line.strip_prefix("- ")?.strip_suffix(".md)"));
    links.filter_map(|link| link.rsplit('(').next())
}

/// The task, from the first line of a stub: `//! Chapter 6: a Woodbury solve.`
fn task(chapter: &str) -> Option<String> {
    let stub = format!("{}/../stubs/{chapter}.rs", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(stub).ok()?;
    let (_, task) = text.lines().next()?.split_once(": ")?;
    Some(task.trim_end_matches('.').into())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let asked = arguments.join(" ".as_ref()).to_string_lossy().into_owned();
    if asked == "--help" || asked == "-h" {
        print!("{}", usage());
        return ExitCode::SUCCESS;
    }
    let Some(chapter) = find(&asked) else {
        if !asked.is_empty() {
            eprintln!("There is no chapter {asked:?}.\n");
        }
        eprint!("{}", usage());
        return ExitCode::from(2);
    };
    mark(chapter).unwrap_or_else(|error| {
        eprintln!("Could not build and run the exercise: {error}");
        ExitCode::FAILURE
    })
}

/// The chapter with this name or number.
fn find(asked: &str) -> Option<&'static str> {
    let mut numbered = chapters().zip(1..);
    let found = numbered.find(|&(name, number)| asked == name || asked.parse() == Ok(number));
    found.map(|(name, _)| name)
}

fn usage() -> String {
    let mut text = String::from(
        "Usage: cargo exercise CHAPTER\n\n\
         Marks your answer in book/exercises/stubs/CHAPTER.rs. Give a name or a number:\n\n",
    );
    for (name, number) in chapters().zip(1..) {
        let task = task(name).unwrap_or_default();
        text += &format!("{number:>4}  {name:<13}{task}\n");
    }
    text
}

fn mark(chapter: &str) -> io::Result<ExitCode> {
    let stub = format!("book/exercises/stubs/{chapter}.rs");
    let Some(program) = build(chapter)? else {
        eprintln!("\n{stub} could not be built, so nothing was marked.");
        eprintln!("Start with the first error above.");
        return Ok(ExitCode::FAILURE);
    };
    let status = Command::new(program).status()?;
    if let Some(code) = status.code().and_then(|code| u8::try_from(code).ok()) {
        return Ok(ExitCode::from(code));
    }
    eprintln!("\n{stub} crashed ({status}).");
    eprintln!("Look for a function that keeps calling itself, or a list that keeps growing.");
    Ok(ExitCode::FAILURE)
}

/// The stub's program, if it compiles. Cargo itself shows any errors.
fn build(chapter: &str) -> io::Result<Option<PathBuf>> {
    let target = format!("stub_{chapter}");
    let output = Command::new(env!("CARGO"))
        // `--workspace` gives dependencies the features they have in `cargo test --workspace`,
        // so the two commands share one build of them.
        .args(["build", "--workspace", "--test", &target])
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()?;
    let program = executable(&String::from_utf8_lossy(&output.stdout));
    Ok(program.filter(|_| output.status.success()))
}

/// The program named in Cargo's messages. A JSON crate would be built a second time for this one
/// field, since `cargo run` cannot be given the whole workspace's features.
fn executable(messages: &str) -> Option<PathBuf> {
    let (_, rest) = messages.rsplit_once(r#""executable":""#)?;
    let mut characters = rest.chars();
    let mut path = String::new();
    loop {
        match characters.next()? {
            '"' => return Some(path.into()),
            '\\' => path.push(characters.next()?),
            other => path.push(other),
        }
    }
}
