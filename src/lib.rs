//! Kernel methods.

#[cfg(feature = "plot")]
pub mod plot;
#[cfg(feature = "files")]
pub mod table;
