//! Round positions along an axis, and their labels.

use super::axis::{Axis, Scale};
use super::text;

/// A labelled position, as a fraction of the axis.
pub(super) type Tick = (f64, String);

/// The caller's ticks, or else round ones that cut the axis into at most about `parts` parts.
pub(super) fn ticks(axis: &Axis, scale: Scale, parts: f64) -> Vec<Tick> {
    let (low, high) = (scale.start.min(scale.end), scale.start.max(scale.end));
    let parts = parts.clamp(2.0, 12.0);
    let values = match &axis.ticks {
        Some(given) => given.clone(),
        None if scale.log => logarithmic(low, high, parts),
        None => linear(low, high, parts),
    };
    let placed = values
        .into_iter()
        .map(|(value, label)| (scale.fraction(value), label));
    placed
        .filter(|(at, _)| (-1e-6..=1.0 + 1e-6).contains(at))
        .collect()
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`, and its power.
fn round_step(least: f64) -> (f64, i32) {
    let power = least.log10().floor() as i32;
    let unit = 10f64.powi(power);
    let step = [1.0, 2.0, 5.0]
        .map(|m| m * unit)
        .into_iter()
        .find(|&step| step >= least);
    step.map_or((10.0 * unit, power + 1), |step| (step, power))
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step - 1e-6).ceil();
    // A counted loop ends even where adding a step changes nothing.
    let all = (0..100).map(move |i| (first + f64::from(i)) * step);
    all.take_while(move |&value| value <= high + 1e-6 * step)
}

fn linear(low: f64, high: f64, parts: f64) -> Vec<(f64, String)> {
    let (step, power) = round_step((high - low) / parts);
    let plain = (1e-3..1e6).contains(&low.abs().max(high.abs()));
    let label = |value: f64| match plain {
        true => text::fixed(value, (-power).max(0) as usize),
        false => text::scientific(value, power),
    };
    multiples(low, high, step)
        .map(|value| (value, label(value)))
        .collect()
}

/// `low` and `high` are logarithms.
fn logarithmic(low: f64, high: f64, parts: f64) -> Vec<(f64, String)> {
    let decades = high - low;
    if decades < 0.8 {
        return linear(10f64.powf(low), 10f64.powf(high), parts.min(5.0));
    }
    let plain = low > -3.5 && high < 4.5;
    let tick = |multiple: f64, power: f64| {
        let value = multiple * 10f64.powf(power);
        match plain {
            true => (value, text::fixed(value, (-power).max(0.0) as usize)),
            false => (value, text::scientific(value, power as i32)),
        }
    };
    if decades < 2.0 || 3.0 * decades <= parts {
        let powers = multiples(low.floor(), high, 1.0);
        return powers
            .flat_map(|p| [1.0, 2.0, 5.0].map(|m| tick(m, p)))
            .collect();
    }
    let stride = (decades / parts).ceil();
    let stride = if stride <= 5.0 {
        stride
    } else {
        round_step(stride).0
    };
    multiples(low, high, stride)
        .map(|power| tick(1.0, power))
        .collect()
}
