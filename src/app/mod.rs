//! Files and pictures, which serve the chapters and the command.

#[cfg(feature = "files")]
pub mod pipeline;
#[cfg(feature = "plot")]
pub mod plot;
#[cfg(feature = "files")]
pub mod table;
