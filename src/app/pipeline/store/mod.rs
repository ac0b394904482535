//! Saving and loading models.

pub mod fitted;
pub mod format;
mod kinds;
mod load;
pub mod output;
mod save;
mod temporary;
