//! A column of times: what its cells show together that none shows alone.

use jiff::civil::{Date, DateTime, date};

use super::DateOrder::{self, DayFirst, MonthFirst, YearFirst};
use super::date::{Day, Written};
use super::{Delimited, Digits, Error, Fault};

/// A time becomes the number of days since this one, as in R.
pub(crate) const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
pub(crate) const SECONDS_A_DAY: f64 = 86_400.0;

/// Two-digit years begin here, unless that would split the column.
const USUAL_FIRST_YEAR: i16 = 1950;

/// A forecast with two-digit years may reach this far past the last date that was fitted.
const YEARS_AHEAD: i16 = 30;

/// What a time is measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Frame {
    /// A time of day, with no date.
    Clock,
    /// A date with an offset of zero.
    Utc,
    /// A date with no offset, which is taken as it stands.
    Local,
    /// A date with some other offset, which is converted to UTC.
    Offset,
}

impl Frame {
    fn of(written: &Written) -> Self {
        match (written.day, written.offset) {
            (None, _) => Self::Clock,
            (_, None) => Self::Local,
            (_, Some(0)) => Self::Utc,
            (_, Some(_)) => Self::Offset,
        }
    }

    /// Whether times of the two kinds lie on one axis.
    fn suits(self, other: Self) -> bool {
        self == other || self.min(other) == Self::Utc
    }

    fn example(self) -> &'static str {
        match self {
            Self::Clock => "14:30",
            Self::Utc | Self::Local => "2024-01-31 or 2024-01-31 14:30",
            Self::Offset => "2024-01-31 14:30+01:00",
        }
    }
}

/// How a column writes its times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Times {
    /// That of dates such as `03/04/2024`, if any of them showed it.
    pub order: Option<DateOrder>,
    /// Whether those dates were all written as `03.04.2024`.
    pub is_dotted: bool,
    /// Whether any date was past the first of its month.
    pub has_days: bool,
    /// How dates that look like numbers are written.
    pub digits: Option<Digits>,
    /// A two-digit year is one of the hundred from this one.
    pub first_year: i16,
    pub frame: Frame,
}

impl Times {
    /// Works it out from all the cells of a column.
    pub fn of(cells: &Delimited, column: usize) -> Result<Self, Error> {
        let digits = Digits::of(cells, column);
        let written = written(cells, column, digits);
        let is_dotted = are_dotted(&written);
        let order = find_order(cells, column, &written)?;
        refuse_yearless(cells, column, &written, false)?;
        let days = Vec::from_iter(written.iter().filter_map(|(_, it)| it.day));
        let likely_order = order.unwrap_or(DayFirst);
        let mut dates = days
            .iter()
            .filter_map(|it| it.date(likely_order, USUAL_FIRST_YEAR));
        let frames = written.iter().map(|(_, it)| Frame::of(it));
        Ok(Self {
            order,
            is_dotted,
            has_days: dates.any(|it| it.day() > 1),
            digits,
            first_year: first_year(&days, likely_order),
            frame: frames.max().unwrap_or(Frame::Local),
        })
    }

    /// The same way of reading, for a column of another file.
    ///
    /// That file decides the order only if the first did not, if it parts its dates by other marks,
    /// or if the user states one.
    pub fn adapted(self, cells: &Delimited, column: usize) -> Result<Self, Error> {
        let written = written(cells, column, self.digits);
        refuse_yearless(cells, column, &written, self.has_days)?;
        let is_dotted = are_dotted(&written);
        let carries_over = |&order: &DateOrder| is_dotted == self.is_dotted || order == YearFirst;
        let order = match cells.date_order.or(self.order.filter(carries_over)) {
            None => find_order(cells, column, &written)?,
            known => known,
        };
        Ok(Self {
            order,
            is_dotted,
            ..self
        })
    }

    /// The days from [`EPOCH`] to the time in `cell`, or from midnight to a time of day.
    pub fn read(&self, cell: &str) -> Result<f64, Fault> {
        let written = parse(cell, self.digits).filter(|it| self.frame.suits(Frame::of(it)));
        let written = written.ok_or_else(|| self.not_a_time(cell))?;
        let date = match written.day {
            Some(day) => self.date(day, cell)?,
            None => EPOCH.date(),
        };
        let since = date.to_datetime(written.clock).duration_since(EPOCH);
        Ok((since.as_secs_f64() - f64::from(written.offset.unwrap_or(0))) / SECONDS_A_DAY)
    }

    fn not_a_time(&self, cell: &str) -> Fault {
        Fault::NotATime {
            cell: cell.into(),
            example: self.frame.example(),
        }
    }

    fn date(&self, day: Day, cell: &str) -> Result<Date, Fault> {
        let date = |order| day.date(order, self.first_year);
        // That 3/13/2024 has its month first says nothing of 01.03.2024 beside it.
        if day.is_dotted && !self.is_dotted && self.order != Some(YearFirst) {
            return date(DayFirst).ok_or_else(|| self.not_a_time(cell));
        }
        if let Some(order) = self.order {
            let cell = || cell.into();
            return date(order).ok_or_else(|| Fault::OtherDateOrder {
                cell: cell(),
                order,
            });
        }
        match (date(DayFirst), date(MonthFirst)) {
            (Some(one), Some(other)) if one == other => Ok(one),
            (Some(only), None) | (None, Some(only)) => Ok(only),
            _ => Err(Fault::AmbiguousDate(cell.into())),
        }
    }
}

fn parse(cell: &str, digits: Option<Digits>) -> Option<Written> {
    (digits.and_then(|it| it.read(cell))).or_else(|| Written::of(cell))
}

/// The cells of a column that are times, each with its row.
fn written(cells: &Delimited, column: usize, digits: Option<Digits>) -> Vec<(usize, Written)> {
    let time = |row| Some((row, parse(cells.cell(row, column), digits)?));
    cells.filled_rows(column).filter_map(time).collect()
}

/// The dates whose spelling does not show their order, each with its row.
fn unordered(written: &[(usize, Written)]) -> impl Iterator<Item = (usize, Day)> {
    let days = written.iter().filter_map(|&(row, it)| Some((row, it.day?)));
    days.filter(|(_, day)| day.order.is_none())
}

/// Whether there are such dates, and all are parted by full stops.
fn are_dotted(written: &[(usize, Written)]) -> bool {
    unordered(written).next().is_some() && unordered(written).all(|(_, day)| day.is_dotted)
}

/// The order that makes more of the cells into dates than the other does.
fn find_order(
    cells: &Delimited,
    column: usize,
    written: &[(usize, Written)],
) -> Result<Option<DateOrder>, Error> {
    let is_dotted = are_dotted(written);
    let alike = unordered(written).filter(|(_, day)| day.is_dotted == is_dotted);
    let (rows, days): (Vec<_>, Vec<_>) = alike.unzip();
    let Some(&row) = rows.first().filter(|_| cells.date_order.is_none()) else {
        return Ok(cells.date_order);
    };
    let dates = |order| {
        days.iter()
            .filter_map(move |it| it.date(order, USUAL_FIRST_YEAR))
    };
    let cell = cells.cell(row, column);
    let order = match dates(DayFirst).count().cmp(&dates(MonthFirst).count()) {
        std::cmp::Ordering::Less => Some(MonthFirst),
        std::cmp::Ordering::Greater => Some(DayFirst),
        // Those who part a date by full stops put the day first.
        std::cmp::Ordering::Equal => is_dotted.then_some(DayFirst),
    };
    // 24/01/31 may begin with its year. Read wrongly, such dates scatter over the decades.
    let span = |order| Some(dates(order).max()?.duration_since(dates(order).min()?));
    let may_be_year_first = cell.as_bytes()[1].is_ascii_digit()
        && dates(YearFirst).count() == days.len()
        && span(order.unwrap_or(DayFirst)).is_none_or(|it| span(YearFirst) < Some(it));
    if may_be_year_first {
        return Err(cells.error(row, column, Fault::AmbiguousYear(cell.into())));
    }
    Ok(order)
}

/// Stops at cells such as `Mar-24` if they run as days would, or if days are expected.
fn refuse_yearless(
    cells: &Delimited,
    column: usize,
    written: &[(usize, Written)],
    expects_days: bool,
) -> Result<(), Error> {
    let days = Vec::from_iter(written.iter().filter_map(|(_, it)| it.day));
    let could_be_day = |day: &Day| day.may_lack_year && (1..=31).contains(&day.numbers[0]);
    if days.is_empty() || !days.iter().all(could_be_day) || !(expects_days || run_as_days(&days)) {
        return Ok(());
    }
    let row = written[0].0;
    Err(cells.error(row, column, Fault::NoYear(cells.cell(row, column).into())))
}

/// Whether cells such as `Mar-24` mostly change their number from row to row, and not their month.
fn run_as_days(days: &[Day]) -> bool {
    let changes = |part: usize| {
        let differs = |two: &&[Day]| two[0].numbers[part] != two[1].numbers[part];
        days.windows(2).filter(differs).count()
    };
    changes(0) > 2 * changes(1)
}

/// The start of a hundred years that hold these days, with room after them for a forecast.
fn first_year(days: &[Day], order: DateOrder) -> i16 {
    let year = |day: &Day| Some(day.date(order, USUAL_FIRST_YEAR)?.year());
    let mut years = Vec::from_iter(days.iter().filter_map(year));
    years.sort_unstable();
    years.dedup();
    let [earliest, latest] = match years[..] {
        [] => return USUAL_FIRST_YEAR,
        [.., latest] if !days.iter().any(|it| it.has_short_year) => {
            return latest + YEARS_AHEAD - 99;
        }
        _ => ends_of_run(&years),
    };
    earliest.min(latest + YEARS_AHEAD - 99)
}

/// The first and the last of some two-digit years, in order. They lie on a circle, and begin after
/// the gap at [`USUAL_FIRST_YEAR`] unless another is far wider.
fn ends_of_run(years: &[i16]) -> [i16; 2] {
    let [earliest, latest] = [years[0], years[years.len() - 1]];
    let usual_gap = earliest + 100 - latest;
    match years.windows(2).max_by_key(|two| two[1] - two[0]) {
        Some(&[before, after]) if after - before > 2 * usual_gap => [after - 100, before],
        _ => [earliest, latest],
    }
}
