//! Kernel methods.

#[cfg(feature = "files")]
pub mod table;
