//! From the cells of a table to points and targets.

pub mod columns;
pub mod dataset;
pub mod doubts;
pub mod layout;
pub mod levels;
pub mod scales;
pub mod schema;
pub mod selection;
pub mod targets;
pub mod vectors;
pub mod zeros;
