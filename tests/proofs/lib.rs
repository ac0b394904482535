//! The book's claims, checked numerically: one module for each chapter.
//!
//! Each claim has a check, which compares two independent routes on generated cases, and a
//! control, which shows that the same comparison fails when the formula or a hypothesis is wrong.
//! `cargo test NAME` runs both. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the defaults.

mod support;

mod conversions;
mod duality;
mod embedding;
mod fisher;
mod kernel;
mod nystrom;
mod operator;
mod representer;
mod ridge;
mod rkhs;
mod smo;
mod spectrum;
mod svm;
mod svr;
