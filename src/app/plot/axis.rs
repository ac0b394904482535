//! The range and scale of one axis.

use super::Error;
use super::extent::Extent;

/// Differences of numbers up to this size do not overflow.
pub(super) const LARGEST: f64 = 1e300;
/// The share of the data's span left clear at each end of an automatic axis.
const MARGIN: f64 = 0.05;

/// What the caller asked of an axis.
#[derive(Debug, Clone, Default)]
pub(super) struct Axis {
    pub label: String,
    pub range: Option<(f64, f64)>,
    pub log: bool,
    pub ticks: Option<Vec<(f64, String)>>,
}

/// An axis with its range settled. On a log scale, `start` and `end` are logarithms.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    pub start: f64,
    pub end: f64,
    pub log: bool,
}

impl Axis {
    pub fn scale(&self, axis: char, extent: &Extent) -> Result<Scale, Error> {
        let log = self.log;
        let (start, end) = match self.range {
            Some((start, end)) => {
                let (a, b) = (transform(start, log), transform(end, log));
                let drawable = a.abs() <= LARGEST && b.abs() <= LARGEST && distinct(a, b);
                drawable
                    .then_some((a, b))
                    .ok_or(Error::Range { axis, start, end })?
            }
            None => automatic_range(extent, log).ok_or(Error::NoData { axis })?,
        };
        Ok(Scale { start, end, log })
    }
}

impl Scale {
    /// Where `value` lies along the axis: 0 at its start and 1 at its end.
    pub fn fraction(&self, value: f64) -> f64 {
        // The bound keeps clipping finite, and is too far away to bend a visible line.
        ((transform(value, self.log) - self.start) / (self.end - self.start)).clamp(-1e6, 1e6)
    }

    pub fn span(&self) -> f64 {
        (self.end - self.start).abs()
    }

    /// The scale with the same middle and direction, and this span.
    pub fn with_span(self, span: f64) -> Self {
        let extra = (span - self.span()) / 2.0 * (self.end - self.start).signum();
        Self {
            start: self.start - extra,
            end: self.end + extra,
            ..self
        }
    }
}

fn transform(value: f64, log: bool) -> f64 {
    match log {
        true if value <= 0.0 => f64::NEG_INFINITY,
        true => value.log10(),
        false => value,
    }
}

/// Whether there is room for tick labels between `a` and `b`.
fn distinct(a: f64, b: f64) -> bool {
    (b - a).abs() > (1e-9 * a.abs().max(b.abs())).max(1.0 / LARGEST)
}

fn automatic_range(extent: &Extent, log: bool) -> Option<(f64, f64)> {
    let bounds = |values: &[f64]| {
        let shown = values
            .iter()
            .map(|&v| transform(v, log))
            .filter(|v| v.is_finite());
        shown.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| {
            (low.min(v), high.max(v))
        })
    };
    let (inside, flush) = (bounds(&extent.inside), bounds(&extent.flush));
    let (low, high) = (inside.0.min(flush.0), inside.1.max(flush.1));
    if low > high {
        return None;
    }
    if !distinct(low, high) {
        let room = if log || !distinct(low, 0.0) {
            1.0
        } else {
            low.abs() / 10.0
        };
        return Some((low - room, high + room));
    }
    let margin = MARGIN * (high - low);
    Some((
        if inside.0 <= flush.0 {
            low - margin
        } else {
            low
        },
        if inside.1 >= flush.1 {
            high + margin
        } else {
            high
        },
    ))
}
