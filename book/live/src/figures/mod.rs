//! One figure for each chapter that has one, under the chapter's name.

mod kernel;
mod rkhs;
mod shared;
mod svr;

use crate::Result;
use crate::ui::Ui;

type Figure = fn(&mut Ui) -> Result;

const FIGURES: &[(&str, Figure)] = &[
    ("kernel", kernel::figure),
    ("rkhs", rkhs::figure),
    ("svr", svr::figure),
];

/// The names of all the figures.
pub fn names() -> impl Iterator<Item = &'static str> {
    FIGURES.iter().map(|&(name, _)| name)
}

pub fn find(name: &str) -> Option<Figure> {
    FIGURES.iter().find(|figure| figure.0 == name).map(|&(_, figure)| figure)
}
