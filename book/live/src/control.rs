//! Sliders and menus. Each has a list of positions, and the browser reports only which one is chosen.

use std::ops::RangeInclusive;

pub struct Control {
    pub name: &'static str,
    /// HTML.
    pub label: &'static str,
    pub position: usize,
    pub kind: Kind,
}

pub enum Kind {
    Slider {
        last: usize,
        value: f64,
    },
    /// A slider with buttons, each a label and how far it moves the slider.
    Counter {
        last: usize,
        buttons: &'static [(&'static str, usize)],
    },
    Menu(Vec<&'static str>),
}

/// The multiples of 1/`per_unit` in `range`.
pub fn evenly(range: RangeInclusive<f64>, per_unit: u8) -> Vec<f64> {
    let per_unit = f64::from(per_unit);
    let multiple = |end: &f64| (end * per_unit).round() as i32;
    (multiple(range.start())..=multiple(range.end()))
        .map(|i| f64::from(i) / per_unit)
        .collect()
}

/// Ten round values to each power of ten in `range`, in nearly equal ratios.
pub fn by_ratio(range: RangeInclusive<f64>) -> Vec<f64> {
    const DECADE: [f64; 10] = [1.0, 1.25, 1.6, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];
    let powers = range.start().log10().floor() as i32..=range.end().log10().ceil() as i32;
    let with_rounding = range.start() * (1.0 - 1e-9)..=range.end() * (1.0 + 1e-9);
    let values = powers.flat_map(|power| DECADE.map(|digits| digits * 10f64.powi(power)));
    values
        .filter(|value| with_rounding.contains(value))
        .collect()
}
