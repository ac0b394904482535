//! Runs the reader's code on one case, on a thread of its own, in case it panics or never returns.

use crate::case::Case;
use crate::compare::Outcome;
use crate::voice;
use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::panic::{self, PanicHookInfo};
use std::sync::{Arc, Once, mpsc};
use std::thread;
use std::time::Duration;

/// Builds a case, gives it to the reader's code, and judges the result.
pub type Property = Arc<dyn Fn(&mut Case) -> Outcome + Send + Sync>;

/// Why a check did not pass.
#[derive(Debug)]
pub enum Fault {
    /// The code reached a `todo!()`.
    Unwritten,
    /// It gave a wrong result.
    Wrong {
        what: String,
        expected: String,
        got: String,
    },
    /// It panicked.
    Panicked {
        message: String,
        trace: Box<Backtrace>,
    },
    /// It was still running after this long.
    Endless(Duration),
}

pub struct Failure {
    pub inputs: Vec<String>,
    pub fault: Fault,
}

type Listener = Box<dyn FnOnce(Fault)>;

thread_local! {
    /// Where a panic is sent, on a thread that runs the reader's code.
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

pub fn attempt(
    property: &Property,
    size: (usize, usize),
    draws: Vec<usize>,
    patience: Duration,
) -> Result<(), Failure> {
    let (input_sender, inputs) = mpsc::channel();
    let property = Arc::clone(property);
    let work = move || property(&mut Case::new(size, draws, input_sender));
    guarded(work, patience).map_err(|fault| Failure {
        inputs: inputs.try_iter().collect(),
        fault,
    })
}

/// The result of `work`, or the fault that kept it from giving one.
pub fn guarded<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Fault> + Send + 'static,
    patience: Duration,
) -> Result<T, Fault> {
    divert_panics();
    voice::new_attempt();
    let (sender, outcome) = mpsc::channel();
    let listened = move || {
        let on_panic = sender.clone();
        LISTENER.set(Some(Box::new(move |fault| drop(on_panic.send(Err(fault))))));
        sender.send(work()).ok();
    };
    let thread = thread::Builder::new().name("your answer".into());
    thread.spawn(listened).expect("cannot start a thread");
    let outcome = outcome.recv_timeout(patience);
    outcome.unwrap_or(Err(Fault::Endless(patience)))
}

/// Sends the reader's panics to the report. Those of other threads are printed as before.
fn divert_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match LISTENER.take() {
            Some(listener) => listener(fault_of(panic)),
            None => print(panic),
        }));
    });
}

fn fault_of(panic: &PanicHookInfo) -> Fault {
    match panic.payload_as_str().unwrap_or("no message") {
        message if message.starts_with("not yet implemented") => Fault::Unwritten,
        message => Fault::Panicked {
            message: message.into(),
            trace: Box::new(Backtrace::force_capture()),
        },
    }
}
