//! The file readers, saved models and the `mercer` command, tried as a user would.

mod columns;
mod command;
mod manual;
mod mmd;
mod models;
mod options;
mod readers;
mod saved;
