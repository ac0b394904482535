//! Appendix "Your own data": runs the page's commands, and then does the same from Rust.
//!
//! An example cannot ask cargo for the `mercer` binary. So this one compiles the command's source
//! into itself, and is that command whenever it is given arguments.

#[path = "../../src/bin/mercer/main.rs"]
mod command;
mod commands;
mod in_rust;

use std::{
    env, fs,
    process::{Command, ExitCode},
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FOLDER: &str = "target/figures/your-data";

/// The characters that fit across a listing on the page.
const WIDTH: usize = 78;

fn main() -> Result<ExitCode> {
    if env::args_os().len() > 1 {
        return Ok(command::main());
    }
    fs::create_dir_all(FOLDER)?;
    env::set_current_dir(FOLDER)?;
    for (name, contents) in commands::files() {
        fs::write(name, contents)?;
    }
    for (name, status, arguments) in commands::COMMANDS {
        let transcript = run(arguments, status)?;
        println!("{transcript}");
        fs::write(format!("{name}.txt"), transcript)?;
    }
    fs::write("head.txt", excerpt("train.csv", 5, usize::MAX)?)?;
    fs::write("model.txt", excerpt("model.json", usize::MAX, WIDTH)?)?;

    println!("The tuned fit again, from Rust:");
    let by_command = [take("model.json")?, take("roc.svg")?];
    in_rust::run()?;
    let by_rust = [fs::read("model.json")?, fs::read("roc.svg")?];
    assert!(by_rust == by_command, "Rust and the command disagree");
    println!("\nThe files are in {FOLDER}");
    Ok(ExitCode::SUCCESS)
}

/// The command and its output, as a terminal would show them.
fn run(arguments: &str, status: i32) -> Result<String> {
    let mut command = Command::new(env::current_exe()?);
    let output = command.args(arguments.split_whitespace()).output()?;
    let printed = String::from_utf8([output.stderr, output.stdout].concat())?;
    assert_eq!(output.status.code(), Some(status), "{printed}");
    let typed: Vec<_> = arguments.lines().map(str::trim).collect();
    let printed: String = printed.lines().map(wrap).collect();
    Ok(format!("$ mercer {}\n{printed}", typed.join(" \\\n    ")))
}

fn wrap(line: &str) -> String {
    match line.rmatch_indices(' ').find(|&(end, _)| end <= WIDTH) {
        Some((end, _)) if line.len() > WIDTH => {
            format!("{}\n{}", &line[..end], wrap(&line[end + 1..]))
        }
        _ => format!("{line}\n"),
    }
}

/// The first lines of a file, each cut to a width.
fn excerpt(file: &str, lines: usize, width: usize) -> Result<String> {
    let cut = |line: &str| match line.char_indices().nth(width - 1) {
        Some((end, _)) => format!("{}…\n", &line[..end]),
        None => format!("{line}\n"),
    };
    Ok(fs::read_to_string(file)?
        .lines()
        .take(lines)
        .map(cut)
        .collect())
}

/// Reads a file and removes it.
fn take(file: &str) -> Result<Vec<u8>> {
    let contents = fs::read(file)?;
    fs::remove_file(file)?;
    Ok(contents)
}
