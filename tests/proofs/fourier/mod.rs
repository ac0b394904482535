//! Chapter 15: kernels and frequencies.

mod algorithm;
mod case;
mod distributions;
mod inputs;
mod random;
mod reference;
mod spectra;
mod worked;
