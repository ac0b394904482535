//! Chapter 11: the support vector machine.

mod algorithm;
mod behaviour;
mod case;
mod descent;
mod dual;
mod reference;
mod worked;
