//! Chapter 11: the support vector machine.

mod behaviour;
mod case;
mod descent;
mod dual;
mod reference;
mod worked;
