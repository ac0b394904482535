//! Chapter 4: projection on landmarks, and the Nyström approximation.

mod algorithm;
mod approximation;
mod case;
mod inputs;
mod projection;
mod reference;
mod worked;
