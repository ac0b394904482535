//! The file readers, saved models and the `mercer` command, tried as a user would.

mod advice;
mod columns;
mod command;
mod doubts;
mod manual;
mod mmd;
mod models;
mod options;
mod outputs;
mod readers;
mod saved;
mod scoring;
mod tuning;
