//! Chapter 12: support vector regression.

mod behaviour;
mod case;
mod claims;
mod reference;
