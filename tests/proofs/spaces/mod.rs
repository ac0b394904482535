//! Chapter 14: recognising an RKHS.

mod algorithm;
mod basis;
mod case;
mod derivatives;
mod features;
mod inputs;
mod reference;
mod worked;
