//! Chapter 10: duality and the KKT conditions.

pub mod case;
mod general;
mod inputs;
mod programme;
mod worked;
