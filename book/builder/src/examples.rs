//! Builds the chapters' examples and runs those whose results are out of date.

use crate::live;
use crate::results::{FOLDER, OUTPUT};
use anyhow::{Context, Result, ensure};
use mdbook_preprocessor::book::Book;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, time::Instant};

/// The folders whose files an example may read as it runs.
const DATA: [&str; 2] = ["examples/data", "tests/reference"];

/// Brings `target/figures` up to date for every page that has an example of its name.
pub fn refresh(root: &Path, book: &Book) -> Result<()> {
    let names: Vec<&str> = (book.chapters())
        .filter_map(|chapter| chapter.path.as_ref()?.file_stem()?.to_str())
        .filter(|name| {
            [".rs", "/main.rs"]
                .iter()
                .any(|ending| root.join(format!("examples/{name}{ending}")).is_file())
        })
        .collect();
    if names.is_empty() {
        return Ok(());
    }
    for (name, binary) in compile(root, &names)? {
        let folder = root.join(FOLDER).join(&name);
        let stamp = folder.with_extension("stamp");
        if fs::read_to_string(&stamp).ok() != Some(fingerprint(root, &binary, &folder)) {
            run(root, &name, &binary, &folder).with_context(|| format!("example `{name}`"))?;
            fs::write(stamp, fingerprint(root, &binary, &folder))?;
        }
    }
    Ok(())
}

/// Builds the examples and the stills' program in one call, and returns each one's name and binary.
fn compile(root: &Path, names: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    eprintln!("Building the examples");
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        // With the profile and the packages of `cargo test --workspace`, the two share one build.
        .args(["build", "--workspace"])
        .arg("--message-format=json-render-diagnostics")
        .args(names.iter().flat_map(|name| ["--example", name]))
        .args(live::build_arguments(root))
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(built.status.success(), "the examples do not build");
    let messages =
        serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let mut binaries = Vec::new();
    for message in messages {
        let message = message?;
        if let (Some(name), Some(binary)) = (
            message["target"]["name"].as_str(),
            message["executable"].as_str(),
        ) {
            binaries.push((name.into(), binary.into()));
        }
    }
    binaries.sort_by_key(|(built, _)| names.iter().position(|name| name == built));
    Ok(binaries)
}

/// Runs an example into an empty folder, so that a figure it no longer draws cannot pass.
fn run(root: &Path, name: &str, binary: &Path, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    eprintln!("Running example {name}");
    let start = Instant::now();
    let ran = Command::new(binary)
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(ran.status.success(), "it failed ({})", ran.status);
    eprintln!("  done in {:.1} s", start.elapsed().as_secs_f64());
    Ok(fs::write(folder.join(OUTPUT), ran.stdout)?)
}

/// Changes when the binary is rebuilt, or when any data file or result is changed or removed.
fn fingerprint(root: &Path, binary: &Path, results: &Path) -> String {
    let folders = DATA
        .iter()
        .map(|data| root.join(data))
        .chain([results.into()]);
    let mut files: Vec<_> = (folders.flat_map(fs::read_dir).flatten().flatten())
        .map(|entry| entry.path())
        .chain([binary.into()])
        .collect();
    files.sort();
    let describe = |file: &PathBuf| {
        let modified = file.metadata().and_then(|data| data.modified()).ok();
        format!("{:?} {modified:?}\n", file.file_name())
    };
    files.iter().map(describe).collect()
}
