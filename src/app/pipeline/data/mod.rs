//! From the cells of a table to points and targets.

mod choice;
pub mod columns;
pub mod dataset;
pub mod ids;
pub mod kind;
pub mod layout;
pub mod levels;
mod outliers;
pub mod scales;
pub mod schema;
pub mod selection;
mod spellings;
pub mod targets;
pub mod vectors;
pub mod zeros;
