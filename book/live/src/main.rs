//! The live figures outside a browser.
//!
//! `live` writes each figure's still to `target/figures/live/NAME.html`.
//! `live NAME EVENT…` prints a figure after those events, as in `live svm "set steps 100"`.

use mercer_live::{Result, Session, names};
use std::{env, fs, path::Path};

fn main() -> Result {
    let mut arguments = env::args().skip(1);
    let Some(name) = arguments.next() else {
        return write_stills(Path::new("target/figures/live"));
    };
    let mut session = Session::default();
    let mut html = session.respond(&name, "reset")?;
    for event in arguments {
        html = session.respond(&name, &event)?;
    }
    println!("{html}");
    Ok(())
}

fn write_stills(folder: &Path) -> Result {
    fs::create_dir_all(folder)?;
    for name in names() {
        let html = Session::default().respond(name, "reset")?;
        fs::write(folder.join(format!("{name}.html")), html)?;
    }
    Ok(())
}
