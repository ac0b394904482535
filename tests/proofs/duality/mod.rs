//! Chapter 10: duality and the KKT conditions.

mod ball;
pub mod case;
mod general;
mod inputs;
mod programme;
mod worked;
