//! Refusing a file that is too large, before its rows take any memory.

use std::io::{ErrorKind, Read};

use super::Fault;
use crate::memory;

/// The largest file that is read, in bytes.
pub(crate) const LARGEST_FILE: u64 = 2_000_000_000;

/// The text is held as bytes, as decoded, and as cells, and a buffer that grows may be half empty.
const COPIES_OF_TEXT: f64 = 4.0;

/// The bytes that a row takes besides its cells, up to the line of its prediction.
const BYTES_A_ROW: f64 = 450.0;

/// The bytes that a cell takes besides its text: its place in the row, and its number.
const BYTES_A_CELL: f64 = 24.0;

/// Refuses a file of this many bytes if it cannot fit, whatever it holds.
pub(super) fn check_length(length: u64) -> Result<(), Fault> {
    if length > LARGEST_FILE {
        return Err(Fault::FileTooLarge(LARGEST_FILE));
    }
    ensure(COPIES_OF_TEXT * length as f64)
}

/// All the bytes of `source`, if there is room to make a table of them.
pub(super) fn read_within_limits(source: impl Read) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    let outcome = source.take(LARGEST_FILE + 1).read_to_end(&mut bytes);
    let length = match outcome {
        Ok(length) => length,
        // A pipe tells its length only as it is read.
        Err(cause) if cause.kind() == ErrorKind::OutOfMemory => return Err(Fault::StreamTooLarge),
        Err(cause) => return Err(Fault::Unreadable(cause)),
    };
    check_length(length as u64)?;
    let count = |marks: &[u8]| bytes.iter().filter(|it| marks.contains(it)).count() as f64;
    let rows = count(b"\n").max(count(b"\r"));
    let cells = rows + count(b",;|\t ");
    ensure(COPIES_OF_TEXT * length as f64 + BYTES_A_ROW * rows + BYTES_A_CELL * cells)?;
    Ok(bytes)
}

fn ensure(bytes: f64) -> Result<(), Fault> {
    memory::ensure_bytes(bytes, || "reading it".into(), "use a sample of its rows")
        .map_err(Fault::Memory)
}
