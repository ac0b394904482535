//! Chapter 10: duality and the KKT conditions.

mod case;
mod general;
mod worked;
