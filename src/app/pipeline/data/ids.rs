//! Columns that say only which row is which. In a file sorted by its target, they give the answer away.

use std::{collections::HashSet, ops::RangeInclusive};

use crate::table::{Delimited, Shape};

/// With fewer rows than this, a pattern may be chance.
const ENOUGH_ROWS: usize = 20;

/// The share of ids that are still distinct when a few rows were entered twice.
const NEARLY_ALL: f64 = 0.9;

/// What is given an id, as in `caseid`. Any word might end so by itself, as `acid` and `humid` do.
const THINGS: &str = "account acct admission animal article bird book business case cell client company cust \
    customer device donor emp employee encounter event experiment family firm game gene hh \
    hospital house household image indiv individual invoice item loan member movie obj object \
    obs order part participant passenger pat patient person plant player plot post prod product \
    pt rec record resp respondent row run samp sample school session site station store student \
    study sub subj subject ticket trans transaction trial trip unique unit user usubj visit";

/// Whether a column is named as an id, and has a different whole number or code in nearly every row.
pub(crate) fn is_plain_id(cells: &Delimited, column: usize) -> bool {
    let is_code = || cells.shape(column) == Shape::Text || whole_numbers(cells, column).is_some();
    let distinct = || cells.filled(column).collect::<HashSet<_>>().len() as f64;
    cells.name(column).is_some_and(says_id)
        && is_code()
        && distinct() >= NEARLY_ALL * cells.filled(column).count().max(1) as f64
}

/// What makes a column of numbers seem to be ids, though it might be a measurement.
pub(super) fn sign_of_ids(cells: &Delimited, column: usize) -> Option<&'static str> {
    let name = cells.name(column).unwrap_or_default();
    let mut values = whole_numbers(cells, column)?;
    if says_id(name) {
        return Some("is named like an id");
    }
    if are_times(name, &values) {
        return None;
    }
    let rows = values.len();
    let is_in_order = values.is_sorted() || values.iter().rev().is_sorted();
    values.sort_unstable();
    values.dedup();
    if rows < ENOUGH_ROWS || values.len() < rows {
        return None;
    }
    // Out of order, only an unbroken run is unlikely to be chance.
    let steps_of_one = values.windows(2).filter(|two| two[0] + 1 == two[1]).count();
    if steps_of_one + 1 == rows || is_in_order && 2 * steps_of_one > rows {
        return Some("only counts the rows");
    }
    says_number(name).then_some("is named like an id, and differs in every row")
}

/// Whether these are years, or a spreadsheet's serial dates, under a name that says so.
fn are_times(name: &str, values: &[i128]) -> bool {
    /// From 1927 to 2119.
    const SERIAL_DATES: RangeInclusive<i128> = 10_000..=80_000;
    const YEARS: RangeInclusive<i128> = 1000..=2200;
    let name = name.to_lowercase();
    let are = |word, range: RangeInclusive<i128>| {
        name.contains(word) && values.iter().all(|it| range.contains(it))
    };
    are("year", YEARS) || are("date", SERIAL_DATES)
}

fn whole_numbers(cells: &Delimited, column: usize) -> Option<Vec<i128>> {
    let whole = |cell: &str| match cell.parse() {
        Ok(exact) => Some(exact),
        // pandas and NumPy may write 17 as 17.0 or 1.7e+01.
        Err(_) => (cell.parse::<f64>().ok())
            .filter(|it| it.fract() == 0.0)
            .map(|it| it as i128),
    };
    cells.filled(column).map(whole).collect()
}

/// As in `id`, `patient_id`, `PassengerId`, `userID` and `CASEID`, but not `valid` or `COVID`.
fn says_id(name: &str) -> bool {
    let lower = name.to_lowercase();
    let mut words = lower.split(|c: char| !c.is_alphabetic());
    name.ends_with("Id")
        || name.ends_with("ID") && name.contains(char::is_lowercase)
        || words.any(is_id_word)
}

fn is_id_word(word: &str) -> bool {
    let is_thing = |stem| THINGS.split(' ').any(|it| it == stem);
    ["id", "uid", "uuid", "guid", "rownames"].contains(&word)
        || word.strip_suffix("id").is_some_and(is_thing)
}

/// As in `Serial`, `Order no.` and `Sample code number`, but not `number of staff`.
fn says_number(name: &str) -> bool {
    let lower = name.to_lowercase();
    let last = lower
        .rsplit(|c: char| !c.is_alphabetic())
        .find(|it| !it.is_empty());
    lower == "index"
        || last.is_some_and(|it| ["key", "no", "nr", "number", "row", "serial"].contains(&it))
}
