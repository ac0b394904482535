//! Dates that look like numbers, such as `01.2021`. Only the name of their column gives them away.

use jiff::civil::Date;

use super::{Delimited, date::Written, names::words};

const DATE_WORDS: [&str; 6] = ["date", "datum", "fecha", "dob", "birthdate", "yymmdd"];

const TIME_WORDS: [&str; 12] = [
    "time",
    "datetime",
    "timestamp",
    "hour",
    "day",
    "month",
    "yearmonth",
    "period",
    "monat",
    "mois",
    "mes",
    "yyyymmddhh",
];

/// Unix times will not begin with one of these until 2030.
const YEARS: std::ops::RangeInclusive<i16> = 1900..=2100;

/// A way to write a date as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Digits {
    /// `2024013118`
    Hour,
    /// `2024031`
    DayOfYear,
    /// `2024.01`
    YearMonth,
    /// `01.2024`
    MonthYear,
    /// `31012024` or `01312024`
    YearLast,
    /// `240131`, in any order.
    ShortYear,
}

impl Digits {
    /// The way that makes a date of every cell, in a column that is named for a time.
    pub(super) fn of(cells: &Delimited, column: usize) -> Option<Self> {
        use Digits::*;
        let name = words(cells.name(column)?);
        let says = |list: &[&str]| name.iter().any(|it| list.contains(&&it[..]));
        let is_date = says(&DATE_WORDS);
        let filled = || cells.filled(column);
        if !(is_date || says(&TIME_WORDS)) || filled().all(|it| Written::of(it).is_some()) {
            return None;
        }
        // Six digits may be a time of day, and five a spreadsheet's serial date.
        let may_be_short = is_date && filled().any(|it| whole(it).len() == 6);
        [Hour, DayOfYear, YearMonth, MonthYear, YearLast]
            .into_iter()
            .chain(may_be_short.then_some(ShortYear))
            .find(|way| filled().all(|cell| way.read(cell).is_some()))
    }

    pub(super) fn read(self, cell: &str) -> Option<Written> {
        if !cell.bytes().all(|it| it.is_ascii_digit() || it == b'.') {
            return None;
        }
        Written::of(&self.respelled(whole(cell))?)
    }

    /// The same date in a common spelling. A number loses its first zero, and its last after a point.
    fn respelled(self, cell: &str) -> Option<String> {
        let year = |text: &str| text.parse().ok().filter(|it| YEARS.contains(it));
        Some(match (self, cell.len(), cell.split_once('.')) {
            (Self::Hour, 10, None) => format!("{}{}00", year(&cell[..4])?, &cell[4..]),
            (Self::DayOfYear, 7, None) => {
                let first = Date::new(year(&cell[..4])?, 1, 1).ok()?;
                let day = first.with().day_of_year(cell[4..].parse().ok()?);
                day.build().ok()?.to_string()
            }
            (Self::YearMonth, 6 | 7, Some((left, month))) => format!("{}-{month:0<2}", year(left)?),
            (Self::MonthYear, 6 | 7, Some((month, right))) => format!("{month}/{}", year(right)?),
            (Self::YearLast, 7 | 8, None) => {
                let cell = format!("{cell:0>8}");
                format!("{}/{}/{}", &cell[..2], &cell[2..4], year(&cell[4..])?)
            }
            (Self::ShortYear, 5 | 6, None) => {
                let cell = format!("{cell:0>6}");
                format!("{}/{}/{}", &cell[..2], &cell[2..4], &cell[4..])
            }
            _ => return None,
        })
    }
}

/// Without the `.0` that pandas gives whole numbers in a column with a gap.
pub(super) fn whole(cell: &str) -> &str {
    cell.strip_suffix(".0").unwrap_or(cell)
}
