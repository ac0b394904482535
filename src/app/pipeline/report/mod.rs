//! What a job says of itself: in words, as JSON and in pictures.

#[cfg(feature = "plot")]
mod chart;
pub mod score;
pub mod setup;
pub mod summary;
pub mod words;
