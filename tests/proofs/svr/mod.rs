//! Chapter 12: support vector regression.

mod algorithm;
mod behaviour;
mod case;
mod claims;
mod reference;
