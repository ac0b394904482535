//! Results go to standard output. Notes, progress and errors go to standard error.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    sync::Mutex,
    time::{Duration, Instant},
};

use mercer::pipeline::Event;

/// Prints one line for each item. A reader that stops early, as `head` does, is no error.
pub fn print(lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = lines
        .into_iter()
        .try_for_each(|line| writeln!(out, "{line}"));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )),
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

pub fn warn(text: &str) {
    tell(format_args!("warning: {text}\n"));
}

/// One line of progress, redrawn in place if standard error is a terminal, and erased at the end.
pub struct Status {
    on_terminal: bool,
    /// When the line was last drawn, and its length.
    drawn: Mutex<(Instant, usize)>,
}

impl Status {
    const PAUSE: Duration = Duration::from_millis(100);

    pub fn new() -> Self {
        Self {
            on_terminal: io::stderr().is_terminal(),
            drawn: Mutex::new((Instant::now(), 0)),
        }
    }

    pub fn show(&self, event: Event) {
        match event {
            Event::Warning(text) => {
                self.draw("", Duration::ZERO);
                warn(text);
            }
            Event::Stage(text) => self.draw(text, Duration::ZERO),
            Event::Progress(text) => self.draw(text, Self::PAUSE),
            _ => {}
        }
    }

    fn draw(&self, text: &str, pause: Duration) {
        if self.on_terminal
            && let Ok(mut drawn) = self.drawn.lock()
            && drawn.0.elapsed() >= pause
        {
            tell(format_args!("\r{:length$}\r{text}", "", length = drawn.1));
            *drawn = (Instant::now(), text.chars().count());
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.draw("", Duration::ZERO);
    }
}
