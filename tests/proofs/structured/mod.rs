//! Chapter 17: strings and graphs.

mod algorithm;
mod case;
mod graphs;
mod inputs;
mod reference;
mod strings;
mod worked;
