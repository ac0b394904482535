//! Chapter 6: kernel ridge regression.

mod algorithm;
mod case;
mod exact;
mod inputs;
mod landmarks;
mod reference;
mod unscaled;
mod worked;
