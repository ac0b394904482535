//! A date is a feature, in any common spelling, and is read at `predict` as it was at `fit`.

use mercer::table::{DateOrder, Error, ReadOptions};

use crate::command::{Folder, assert_mentions, assert_near, fitted, noise, table};

/// 2024-01-31 is 54 years of 365 days, 13 leap days and 30 more days after 1970-01-01.
const JANUARY_31: f64 = 19_753.0;

fn read_with(options: ReadOptions, cells: &[&str]) -> Result<Vec<f64>, Error> {
    let text = table("when,y", cells.len(), |i| format!("\"{}\",{i}", cells[i]));
    let days = options.parse("t", text.as_bytes())?.numbers("when")?;
    Ok(days.into_iter().flatten().collect())
}

#[track_caller]
fn days(cells: &[&str]) -> Vec<f64> {
    read_with(ReadOptions::default(), cells).unwrap()
}

#[track_caller]
fn assert_refused(cells: &[&str], words: &[&str]) {
    let error = read_with(ReadOptions::default(), cells).unwrap_err();
    assert_mentions(&error.to_string(), words);
}

/// The day and month of a day of 2023, counted from 0.
fn in_2023(mut day: usize) -> (usize, usize) {
    for (month, length) in (1..).zip([31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
        if day < length {
            return (day + 1, month);
        }
        day -= length;
    }
    panic!("2023 has 365 days")
}

#[test]
fn every_common_spelling_is_the_same_day() {
    for cells in [
        ["2024-01-31", "2024-02-01"],
        ["2024/1/31", "2024/2/1"],
        ["2024.01.31", "2024.02.01"],
        ["2024年1月31日", "2024年2月1日"],
        ["20240131", "20240201"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/2024", "2/1/2024"],
        ["01-31-2024", "02-01-2024"],
        ["31.01.2024", "1.2.2024"],
        ["31.01.24", "01.02.24"],
        ["1/31/24", "2/1/24"],
        ["31-Jan-24", "1-Feb-24"],
        ["31 January 2024", "1 Feb. 2024"],
        ["31JAN2024", "01FEB2024"],
        ["Jan 31, 2024", "February 1st, 2024"],
        ["Wednesday, January 31, 2024", "Thu 1 Feb 2024"],
        ["2024-01-31 00:00:00", "2024-02-01"],
        ["2024-01-31T00:00:00.000Z", "2024-02-01T01:00:00+01:00"],
        ["01/31/2024 12:00:00 AM", "02/01/2024 12:00:00 AM"],
    ] {
        assert_eq!(days(&cells), [JANUARY_31, JANUARY_31 + 1.0], "{cells:?}");
    }
}

#[test]
fn a_period_is_its_first_day_and_a_time_is_a_part_of_a_day() {
    let january = JANUARY_31 - 30.0;
    for cell in [
        "2024-01", "2024/01", "202401", "01/2024", "Jan 2024", "Jan-24", "2024M01", "2024Q1",
        "Q1 2024", "2024-W01",
    ] {
        assert_eq!(days(&[cell]), [january], "{cell}");
    }
    assert_eq!(days(&["2024-Q2"]), [january + 91.0]);
    for cell in [
        "2024-01-31 18:00",
        "2024-01-31T18:00:00",
        "202401311800",
        "20240131T180000",
        "1/31/2024 6:00 PM",
        "Jan 31, 2024, 6:00:00\u{202f}pm",
        "2024-01-31 13:00:00-0500",
        "2024-01-31 23:30+05:30",
        "2024/01/31 7:00:00 PM GMT+1",
        "Wed, 31 Jan 2024 18:00:00 GMT",
        "2024-01-31 18:00:00 UTC",
        "2024-01-31 18:00:00,000",
        "20240131 18:00",
        "31JAN2024:18:00:00",
        "31/Jan/2024:19:00:00 +0100",
        "6:00 PM 1/31/2024",
    ] {
        assert_eq!(days(&[cell]), [JANUARY_31 + 0.75], "{cell}");
    }
    assert_eq!(days(&["6:00", "12:00 PM", "18:00:00"]), [0.25, 0.5, 0.75]);
    assert_near(&days(&["00:00:43.2"]), &[0.0005], 1e-18);
}

#[test]
fn two_digit_years_stay_in_one_run() {
    for (short, full) in [
        (
            ["Mar-58", "Jun-99", "Sep-24"],
            ["1958-03", "1999-06", "2024-09"],
        ),
        (
            ["5/20/45", "5/20/52", "5/20/80"],
            ["1945-05-20", "1952-05-20", "1980-05-20"],
        ),
        (
            ["5/20/28", "5/20/29", "5/20/31"],
            ["2028-05-20", "2029-05-20", "2031-05-20"],
        ),
    ] {
        assert_eq!(days(&short), days(&full));
    }
}

#[test]
fn a_date_that_could_be_two_is_settled_by_an_option() {
    let either = ["01/02/2024", "03/02/2024"];
    let short = ["24/01/30", "24/01/31"];
    assert_refused(
        &either,
        &["line 2", "column 1", "--date-order dmy", "--date-order mdy"],
    );
    assert_refused(&short, &["line 2", "--date-order ymd"]);
    for (cells, order, expected) in [
        (either, DateOrder::DayFirst, [1.0, 3.0]),
        (either, DateOrder::MonthFirst, [-29.0, 31.0]),
        (short, DateOrder::YearFirst, [-1.0, 0.0]),
    ] {
        let found = read_with(ReadOptions::default().date_order(order), &cells);
        assert_eq!(found.unwrap(), expected.map(|it| JANUARY_31 + it));
    }
    // Neither of these can be read in two ways.
    assert_eq!(
        days(&["1/1/2023", "1/1/2024"]),
        days(&["2023-01", "2024-01"])
    );
    assert_eq!(days(&["01.02.2024"]), [JANUARY_31 + 1.0]);
}

#[test]
fn a_cell_that_does_not_belong_stops_the_reading() {
    assert_refused(
        &["2023-02-27", "2023-02-28", "2023-02-29"],
        &["line 4", "\"2023-02-29\""],
    );
    assert_refused(
        &["13/01/2024", "14/01/2024", "01/15/2024"],
        &["line 4", "day, month, year"],
    );
    assert_refused(
        &["2024-01-30", "2024-01-31", "45323"],
        &["line 4", "2024-01-31"],
    );
    assert_refused(
        &["2024-01-31 09:00+01:00", "2024-01-31 10:00"],
        &["line 3", "+01:00"],
    );
    assert_refused(&["2024-01-31 09:00", "10:00"], &["line 3"]);
    assert_refused(&["Jan-01", "Jan-02", "Jan-03"], &["years in full"]);

    // Neither dropping the row nor making categories would keep its meaning.
    let folder = Folder::with("day,y\n2023-02-27,1\n2023-02-28,2\n2023-02-30,3\n");
    let (status, _, message) = folder.run("fit ridge data --categorical --drop-missing -o model");
    assert!(status == 1 && !message.contains("--"), "{message}");
    folder.write(
        "data",
        table("day,y", 28, |i| format!("{} févr. 2023,{i}", i + 1)),
    );
    let message = folder.run("fit ridge data -o model").2;
    assert!(
        message.contains("2024-01-31") && !message.contains("--categorical"),
        "{message}"
    );
}

#[test]
fn a_dated_file_gives_the_model_of_its_days() {
    let file = |header: &str, spell: fn(usize, usize) -> String| {
        table(header, 45, |i| {
            format!("{}{}", spell(in_2023(i).0, in_2023(i).1), i * i % 7)
        })
    };
    let clean = table("day,y", 45, |i| format!("{},{}", 19_358 + i, i * i % 7));
    for data in [
        file("day,y", |d, m| format!("2023-{m:02}-{d:02},")),
        file("", |d, m| format!("2023-{m:02}-{d:02} 00:00:00,")),
        file(",y", |d, m| format!("2023-{m:02}-{d:02},")),
        file("\"\",\"day\",\"y\"", |d, m| {
            format!("\"{}\",2023-{m:02}-{d:02},", 31 * m + d)
        }),
        file("Tag;Wert", |d, m| format!("{d:02}.{m:02}.2023;")),
        file("Date and time\tSales", |d, m| format!("{m}/{d}/23 0:00\t")),
        file("", |d, m| format!("{d} {} 2023,", ["Jan", "Feb"][m - 1])),
        file("day,y", |d, m| format!("{d:02}/{m:02}/23,")),
    ] {
        assert_eq!(fitted(&data, ""), fitted(&clean, ""), "{data}");
    }
}

#[test]
fn a_model_reads_dates_as_its_own_file_wrote_them() {
    let folder = Folder::with("day,y\n30/01/2024,0\n31/01/2024,1\n01/02/2024,2\n");
    let summary = folder.ok("fit ridge data --kernel linear --lambda 1e-9 -o model");
    assert_mentions(
        &summary,
        &["\"day\" as days since 1970-01-01, written day first"],
    );
    for (new, options, day) in [
        ("day\n03/02/2024\n", "", 4.0),
        ("Day,y\n3/2/24,\n", "", 4.0),
        ("day\n2024-02-03 12:00\n", "", 4.5),
        ("2024-02-03 12:00\n", "", 4.5),
        ("3 Feb 2024\n", "", 4.0),
        ("day\nFeb 3, 2024\n", "", 4.0),
        ("day\n03/02/2024\n", "--date-order mdy", 32.0),
        ("day\n30/01/51\n", "", 27.0 * 365.0 + 7.0),
    ] {
        folder.write("new", new);
        assert_near(
            &folder.numbers(&format!("predict model new {options}")),
            &[day],
            1e-3,
        );
    }
    for (new, words) in [
        ("day\n02/03/2024\n02/13/2024\n", ["line 3", "--date-order"]),
        ("day\n45325\n", ["line 2", "not a time"]),
        ("day\n2024-02-03 12:00+09:00\n", ["line 2", "not a time"]),
    ] {
        folder.write("new", new);
        folder.refuses("predict model new", &words);
    }
    // A model that has seen no such dates cannot settle them.
    folder.write("data", ",y\n2024-01-30,0\n2024-01-31,1\n");
    folder.ok("fit ridge data -o model");
    assert_eq!(folder.numbers("predict model data").len(), 2);
    folder.write("new", "03/02/2024\n");
    folder.refuses("predict model new", &["--date-order"]);
}

#[test]
fn dates_are_categories_if_the_user_names_them() {
    let folder = Folder::with("day,shop,y\n2024-01-30,a,0\n2024-01-31,b,1\n2024-02-01,a,2\n");
    let features = |list| {
        folder.json(&format!("fit ridge data -o model --categorical {list}"))["features"].clone()
    };
    assert_eq!([features(""), features("day,shop")], [3, 5]);
}

#[test]
fn a_daily_series_from_a_spreadsheet_becomes_a_forecast_in_two_commands() {
    let level = |day: usize| 1000.0 + 300.0 * (day as f64 / 20.0).sin();
    let date = |day| format!("{}/{}/2023", in_2023(day).1, in_2023(day).0);
    let mut noise = noise(5);
    let rows = table("\u{feff}Date,Sales", 150, |day| {
        let sales = (level(day) + 20.0 * noise()) as usize;
        match sales / 1000 {
            0 => format!("{},${sales}.00 ", date(day)),
            _ => format!("{},\"$1,{:03}.00 \"", date(day), sales - 1000),
        }
    });
    let folder = Folder::with(rows.replace('\n', "\r\n"));
    folder.write("next", table("Date", 7, |i| date(151 + i)));
    folder.ok("fit gp data -o model --plot fit.svg");
    let forecast = folder.ok("predict model next --deviation --keep Date");
    assert!(
        forecast.starts_with("Date,prediction,deviation\n6/1/2023,"),
        "{forecast}"
    );
    assert_eq!(forecast.lines().count(), 8);
    for (day, line) in (151..).zip(forecast.lines().skip(1)) {
        let cells = Vec::from_iter(line.split(',').skip(1).map(|it| it.parse::<f64>().unwrap()));
        let (mean, deviation) = (cells[0], cells[1]);
        assert!(
            (mean - level(day)).abs() < 2.0 * deviation && deviation < 40.0,
            "{line}"
        );
    }
    assert_mentions(&folder.read("fit.svg"), &["Feb 2023", "May 2023"]);
}

#[test]
fn a_plot_marks_round_times_at_every_scale() {
    for (cells, labels) in [
        (["1958-03", "2024-06"], ["1960", "2020"]),
        (["2024-01-29", "2024-02-02"], ["30 Jan 2024", "1 Feb 2024"]),
        (
            ["2024-01-31 08:10", "2024-01-31 12:50"],
            ["31 Jan 09:00", "31 Jan 12:00"],
        ),
        (["08:10", "12:50"], ["09:00", "12:00"]),
    ] {
        let folder = Folder::with(table("when,x,y", 2, |i| format!("{},{i},{i}", cells[i])));
        for fit in ["ridge data --features when", "svm data --features x,when"] {
            folder.ok(&format!("fit {fit} -o model --plot plot.svg"));
            assert_mentions(&folder.read("plot.svg"), &labels);
        }
    }
}

/// A folder whose model predicts the days since 2024-01-31, from that day and the next.
fn counting_days([first, second]: [&str; 2]) -> Folder {
    let folder = Folder::with(format!("date,y\n{first},0\n{second},1\n"));
    folder.ok("fit ridge data --kernel linear --lambda 1e-9 -o model");
    folder
}

#[track_caller]
fn assert_predicts(folder: &Folder, cell: &str, options: &str, day: f64) {
    folder.write("new", format!("date\n{cell}\n"));
    let found = folder.numbers(&format!("predict model new {options}"));
    assert_near(&found, &[day], 1e-3);
}

#[test]
fn the_order_of_slashed_dates_is_not_that_of_dotted_ones() {
    let mixed = ["1/31/2024", "01.02.2024"];
    assert_eq!(days(&mixed), [JANUARY_31, JANUARY_31 + 1.0]);
    let stated = ReadOptions::default().date_order(DateOrder::MonthFirst);
    assert_eq!(read_with(stated, &mixed).unwrap(), days(&mixed));

    let american = counting_days(["1/31/2024", "2/1/2024"]);
    assert_predicts(&american, "03.02.2024", "", 3.0);
    assert_predicts(&american, "02.03.2024", "--date-order mdy", 3.0);
    assert_predicts(
        &counting_days(["01.31.2024", "02.01.2024"]),
        "02.03.2024",
        "",
        3.0,
    );

    let german = counting_days(["31.01.2024", "01.02.2024"]);
    assert_predicts(&german, "2/3/2024", "--date-order mdy", 3.0);
    german.refuses("predict model new", &["line 2", "--date-order"]);
}

#[test]
fn a_day_with_no_year_is_not_predicted_as_a_month() {
    let folder = counting_days(["2024-01-31", "2024-02-01"]);
    for new in ["date\nFeb-02\n", "date\nFeb-29\nMar-01\n"] {
        folder.write("new", new);
        folder.refuses("predict model new", &["line 2", "years in full"]);
    }
    let monthly = counting_days(["2024-01", "2024-02"]);
    assert_predicts(&monthly, "Feb-24", "", 1.0);
    monthly.write("new", "date\nMar-01\nMar-02\n");
    monthly.refuses("predict model new", &["years in full"]);
}

#[test]
fn digits_are_dates_if_their_column_says_so() {
    let read = |name: &str, cells: [&str; 2]| {
        let text = format!("{name};y\n{};0,5\n{};1\n", cells[0], cells[1]);
        let table = ReadOptions::default().parse("t", text.as_bytes()).unwrap();
        assert_eq!(table.numbers("y").unwrap()[0], Some(0.5));
        table.numbers(name).unwrap()
    };
    let (by_day, by_month) = (["2024-01-31", "2024-02-01"], ["2024-09", "2024-10"]);
    for (name, cells, plain) in [
        ("StartDate", ["01312024", "2012024"], by_day),
        ("DATUM", ["31012024", "01022024"], by_day),
        ("obs_time", ["2024013100", "2024020100"], by_day),
        ("date", ["2024031", "2024032"], by_day),
        ("Monat", ["09.2024", "10.2024"], by_month),
        ("period", ["2024.09", "2024.1"], by_month),
    ] {
        assert_eq!(read(name, cells), read(name, plain), "{cells:?}");
    }
    assert_eq!(days(&["20240131.0"]), [JANUARY_31]);
    for (name, cells) in [
        ("price", ["2024.09", "2024.11"]),
        ("updates", ["240131", "240201"]),
        ("time", ["101112", "101113"]),
        ("time", ["1706659200", "1706745600"]),
        ("date", ["2024.04", "2024.13"]),
        ("date", ["40101", "40102"]),
    ] {
        let text = format!("{name},y\n{},0\n{},1\n", cells[0], cells[1]);
        let table = ReadOptions::default().parse("t", text.as_bytes()).unwrap();
        assert_eq!(
            table.numbers(name).unwrap(),
            cells.map(|it| it.parse().ok())
        );
    }

    assert_predicts(
        &counting_days(["01312024", "02012024"]),
        "02032024",
        "",
        3.0,
    );
    let folder = Folder::with("date,y\n240131,0\n240201,1\n");
    let fit = "fit ridge data --kernel linear --lambda 1e-9 -o model";
    let option = folder.advises(fit, &["line 2"], "--date-order ymd");
    folder.ok(&format!("{fit} {option}"));
    assert_predicts(&folder, "240203", "", 3.0);
}
