//! Marks the programming exercises. Each chapter's `exercise` takes the reader's functions and
//! gives the checks to run on them, and the experiment that follows if they pass.
//!
//! The reader mostly gets a Gram matrix K = ZZᵀ. The checks keep the features Z, and reach the
//! answer through those. The entries of Z are small whole numbers, so that a failing input can be
//! worked with a pencil, and so that ties, repeated points and singular matrices are common.

mod attempt;
mod case;
mod chapters;
mod compare;
mod experiments;
mod report;
mod search;
mod show;
mod voice;

pub use attempt::Fault;
pub use chapters::*;
pub use report::Report;
pub use search::Exercise;

/// A matrix of any size.
pub type Matrix = nalgebra::DMatrix<f64>;
/// A column vector of any length.
pub type Vector = nalgebra::DVector<f64>;
