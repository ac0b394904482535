//! The opening page: the nearest mean.

mod algorithm;
