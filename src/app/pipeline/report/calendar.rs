//! Round dates and times along an axis that counts days.

use std::ops::RangeInclusive;

use jiff::{Span, ToSpan, civil::DateTime};

use crate::table::times::{EPOCH, Frame, SECONDS_A_DAY};

/// As many labels as long as "31 Jan 14:00" as fit across a chart.
const MOST_TICKS: f64 = 6.0;

/// A distance between ticks.
#[derive(Clone, Copy)]
enum Step {
    Seconds(i64),
    Days(i64),
    Months(i64),
}

impl Step {
    /// The shortest round step of at least so many days.
    fn at_least(days: f64) -> Self {
        let minutes = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map(|it| 60 * it);
        let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].map(|it| 12 * it);
        let mut steps = ([1, 2, 5, 10, 15, 30]
            .into_iter()
            .chain(minutes)
            .map(Self::Seconds))
        .chain([1, 2, 4, 7, 14].map(Self::Days))
        .chain([1, 2, 3, 6].into_iter().chain(years).map(Self::Months));
        let longest = Self::Months(years[years.len() - 1]);
        steps.find(|step| step.days() >= days).unwrap_or(longest)
    }

    fn days(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds as f64 / SECONDS_A_DAY,
            Self::Days(days) => days as f64,
            Self::Months(months) => months as f64 * 365.25 / 12.0,
        }
    }

    /// The time `count` steps after the last round one up to the epoch.
    fn time(self, count: i64) -> Option<DateTime> {
        // Months count from the year 0, so that steps of 20 years fall on round years.
        let (origin, span) = match self {
            Self::Seconds(seconds) => (EPOCH, Span::new().try_seconds(count * seconds)),
            Self::Days(days) => (EPOCH, Span::new().try_days(count * days)),
            Self::Months(months) => {
                let before = 12 * i64::from(EPOCH.year()) % months;
                (
                    EPOCH - before.months(),
                    Span::new().try_months(count * months),
                )
            }
        };
        origin.checked_add(span.ok()?).ok()
    }

    fn pattern(self, frame: Frame) -> &'static str {
        match self {
            Self::Seconds(..60) => "%H:%M:%S",
            _ if frame == Frame::Clock => "%H:%M",
            Self::Seconds(_) => "%-d %b %H:%M",
            Self::Days(_) => "%-d %b %Y",
            Self::Months(..12) => "%b %Y",
            Self::Months(_) => "%Y",
        }
    }
}

/// Positions, in days, and labels that cover a range. The chart leaves out those beyond it.
pub(super) fn ticks(range: &RangeInclusive<f64>, frame: Frame) -> Vec<(f64, String)> {
    let step = Step::at_least((range.end() - range.start()) / MOST_TICKS);
    let count = |days: f64| (days / step.days()).floor() as i64;
    let tick = |time: DateTime| {
        let since = time.duration_since(EPOCH);
        let label = time.strftime(step.pattern(frame)).to_string();
        (since.as_secs_f64() / SECONDS_A_DAY, label)
    };
    let counts = count(*range.start())..=count(*range.end()) + 1;
    counts.filter_map(|it| step.time(it)).map(tick).collect()
}
