//! What all the checks share: the way they are run, their comparisons and their generators.

pub mod blocks;
mod compare;
// The examples use more of the data than the proofs do, and keep the crate's formatting.
#[allow(dead_code)]
#[rustfmt::skip]
#[path = "../../../examples/common/data.rs"]
pub mod data;
mod evidence;
pub mod expansion;
mod generate;
mod numpy;
mod property;
mod qp;
pub mod quadratic;
pub mod quadrature;
pub mod recorded;
pub mod refusal;
pub mod regression;
mod report;
pub mod samples;
mod show;
pub mod space;
pub mod span;
mod trial;
pub mod view;
pub mod wide;

pub use compare::{Check, Failure, agree, assert_rejected, at_most, rejects, rounding};
pub use compare::{verify, verify_psd};
pub use generate::*;
pub use nalgebra::{DMatrix, DVector, dmatrix, dvector};
pub use numpy::{Json, record, record_coordinates};
pub use property::{for_all, sample};
pub use qp::*;
pub use space::Formula;
pub use trial::{draw, dull_if, given, note, uses_a_solver};
