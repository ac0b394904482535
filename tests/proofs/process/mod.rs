//! Chapter 23: Gaussian processes.

mod algorithm;
mod case;
mod climb;
mod evidence;
mod inputs;
mod linear;
mod posterior;
mod tuning;
