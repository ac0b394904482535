//! Chapter 10: duality and the KKT conditions.

mod algorithm;
mod case;
mod general;
mod worked;
