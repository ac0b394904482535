//! The file readers, saved models and the `mercer` command, tried as a user would.

mod readers;
