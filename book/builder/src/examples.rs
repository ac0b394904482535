//! Builds the proofs and the chapters' examples, and runs those whose results are out of date.

use crate::results::{FOLDER, OUTPUT};
use crate::{live, proofs};
use anyhow::{Context, Result, ensure};
use mdbook_preprocessor::book::Book;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, time::Instant};

/// The folders whose files an example may read as it runs.
const DATA: [&str; 2] = ["examples/data", "tests/reference"];

/// Brings `target/figures` up to date, for the claims and for every page with an example of its name.
pub fn refresh(root: &Path, book: &Book) -> Result<()> {
    let names: Vec<&str> = (book.chapters())
        .filter_map(|chapter| chapter.path.as_ref()?.file_stem()?.to_str())
        .filter(|name| {
            [".rs", "/main.rs"]
                .iter()
                .any(|ending| root.join(format!("examples/{name}{ending}")).is_file())
        })
        .collect();
    if names.is_empty() && proofs::build_arguments(root).is_empty() {
        return Ok(());
    }
    let claims = proofs::claims(book);
    for (name, binary) in compile(root, &names)? {
        let (folder, is_proofs) = (root.join(FOLDER).join(&name), name == proofs::PROGRAM);
        // A claim that is new to the book may have had its check for some time.
        let asked = claims
            .iter()
            .filter(|_| is_proofs)
            .map(|claim| format!("{}\n", claim.name));
        let asked: String = asked.collect();
        let (stamp, state) = (folder.with_extension("stamp"), || {
            fingerprint(root, &binary, &folder) + &asked
        });
        if fs::read_to_string(&stamp).ok() == Some(state()) {
            continue;
        }
        // In an empty folder, a result that is no longer made cannot pass.
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let start = Instant::now();
        match is_proofs {
            true => proofs::run(root, &claims, &binary, &folder)?,
            false => {
                run(root, &name, &binary, &folder).with_context(|| format!("example `{name}`"))?
            }
        }
        eprintln!("  done in {:.1} s", start.elapsed().as_secs_f64());
        fs::write(stamp, state())?;
    }
    Ok(())
}

/// Builds them all, and the stills' program, in one call. Returns each one's name and binary.
fn compile(root: &Path, names: &[&str]) -> Result<Vec<(String, PathBuf)>> {
    eprintln!("Building the examples and the checks");
    let built = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        // With the profile and the packages of `cargo test --workspace`, the two share one build.
        .args(["build", "--workspace"])
        .arg("--message-format=json-render-diagnostics")
        .args(names.iter().flat_map(|name| ["--example", name]))
        .args(live::build_arguments(root))
        .args(proofs::build_arguments(root))
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(
        built.status.success(),
        "the examples or the checks do not build"
    );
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
    // The checks go first, since they say most about a broken formula.
    let place = |built: &str| names.iter().position(|name| *name == built);
    binaries.sort_by_key(|(built, _): &(String, _)| (built != proofs::PROGRAM, place(built)));
    Ok(binaries)
}

fn run(root: &Path, name: &str, binary: &Path, folder: &Path) -> Result<()> {
    eprintln!("Running example {name}");
    let ran = Command::new(binary)
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(ran.status.success(), "it failed ({})", ran.status);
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
