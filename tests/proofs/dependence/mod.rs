//! Chapter 19: dependence and fit.

mod algorithm;
mod case;
mod hsic;
mod stein;
mod worked;
