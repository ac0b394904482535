//! Checks on the errors that bad input gets.

/// The call failed, with `words` in its message.
#[track_caller]
pub fn refused(result: mercer::Result<impl std::fmt::Debug>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
