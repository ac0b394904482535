//! Chapter 21: why it generalises.

mod algorithm;
mod averages;
mod case;
mod risks;
mod worked;
