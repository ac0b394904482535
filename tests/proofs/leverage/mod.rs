//! Chapter 22: the effective dimension, and ridge at scale.

mod algorithm;
mod case;
mod dimension;
mod iteration;
mod worked;
