//! Every observation is a row and nothing else is, or the reading stops with a way on that works.

use serde_json::json;

use crate::command::{Folder, fitted, table};

const FIT: &str = "fit ridge data --features x --target y -o model";

#[track_caller]
fn rows(data: &str, options: &str) -> serde_json::Value {
    Folder::with(data).json(&format!("{FIT} {options}"))["rows"].clone()
}

#[test]
fn a_stray_quotation_mark_cannot_swallow_rows() {
    for (data, lines) in [
        (
            "x,y,note\n1,2,\"rough\n3,4,fine\n5,6,a 3\"\n7,8,fine\n",
            ["line 2", "line 4"],
        ),
        (
            "x,y,note\n1,2,\"rough\n\n3,4,fine\n5,6,a 3\"\n7,8,fine\n",
            ["line 2", "line 5"],
        ),
        (
            "note;x;y\nfine;1;2\n\"rough;3,5;4\na 3\";5;6\nfine;7;8\n",
            ["line 3", "line 4"],
        ),
        (
            "x\tnote\ty\tw\n1\t\"rough\t2\tNA\n3\ta 3\"\t4\t1\n5\tb\t6\t1\n7\tc\t8\t1\n",
            ["line 2", "line 3"],
        ),
    ] {
        Folder::with(data).refuses(FIT, &lines);
        assert_eq!(rows(&data.replacen('"', "", 1), ""), 4);
    }
    for note in [
        "two\nlines",
        "first, this\nthen, that",
        "a, b, c\n\nd, e, f\ng",
        "1,2\nof them",
    ] {
        for data in [
            format!("x,y,note\n1,2,\"{note}\"\n3,4,fine\n"),
            format!("x,note,y\n1,\"{note}\",2\n3,fine,4\n"),
            format!("note,x,y\n\"{note}\",1,2\nfine,3,4\n"),
        ] {
            assert_eq!(rows(&data, ""), 2, "{data}");
        }
    }
}

#[test]
fn a_row_that_begins_with_a_hash_does_not_vanish() {
    for broken in ["#b,3,4,late, again", "#b,3"] {
        let data = format!("tag,x,y,note\n#a,1,2,ok\n{broken}\n#c,5,6,ok\n#d,7,8,ok\n");
        let refusal = Folder::with(&data).run(FIT);
        assert_eq!(refusal.0, 1);
        assert_eq!(refusal, Folder::with(data.replace('#', "")).run(FIT));
    }
    for data in [
        "tag,x,y\n#1,1,2\n#2,3,4\n#3,5,6\n",
        "tag,x,y\n\"#1\",1,2\nb,3,4\n#N/A,5,6\n",
        "#,x,y\n1,1,2\n2,3,4\n3,5,6\n",
        "# By me, for you, today\ntag,x,y\na,1,2\n# Moved, cleaned, reset\nb,3,4\n#end of day\nc,5,6\n",
    ] {
        assert_eq!(rows(data, ""), 3, "{data}");
    }
}

#[test]
fn a_row_that_may_be_commented_out_is_settled_by_an_option() {
    for row in ["#b,3,400", "# b,3,400"] {
        let data = format!("tag,x,y\na,1,2\n{row}\nc,5,6\n");
        for (advice, expected) in [("--comments yes", 2), ("--comments no", 3)] {
            let option = Folder::with(&data).advises(FIT, &["line 3"], advice);
            assert_eq!(rows(&data, &option), expected);
        }
    }
}

#[test]
fn a_row_of_totals_or_averages_is_not_fitted() {
    let observed = "a,1,10\nb,2,30\nc,4,20\nd,9,40\n";
    for (above, below, line) in [
        ("", "Mean,4,25\n", 6),
        ("", "AVERAGE:,4.1,26\n", 6),
        ("", "Grand Total,16,100\n", 6),
        ("", "Std. dev.,3.6,12.9\n", 6),
        ("", ",4,25\n", 6),
        ("", "Yhteensä,16,100\n", 6),
        ("", "North total,16,100\ne,3,5\n", 6),
        ("World,16,100\n", "", 2),
    ] {
        let folder = Folder::with(format!("name,x,y\n{above}{observed}{below}"));
        folder.refuses(FIT, &[&format!("line {line}"), "totals or averages"]);
    }
    for data in [
        "name,x,y\nGood,3,3\nPoor,1,1\nAverage,2,2\nGood,4,4\nAverage,2,3\n",
        "name,x,y\na,1,10\nb,2,30\nc,4,20\nd,9,40\nTotal Recall,7,3\n",
        "name,x,y\na,1,1\nb,1,3\nc,3,1\nd,3,3\ncentre,2,2\n",
        // This one was moved, as the message advises.
        "name,x,y\na,1,10\nMean,4,25\nb,2,30\nc,4,20\nd,9,40\n",
    ] {
        assert_eq!(rows(data, ""), 5, "{data}");
    }
}

#[test]
fn a_header_that_is_one_name_short_shifts_no_column() {
    let clean = fitted("x,y\n1.5,30\n3,31\n4.5,35\n", "");
    for first in [
        ["1999-10", "1999-11", "1999-12"],
        ["oak", "elm", "ash"],
        ["1", "2", "3"],
    ] {
        let body = format!(
            "{},1.5,30,7\n{},3,31,2\n{},4.5,35,4\n",
            first[0], first[1], first[2]
        );
        for (header, advice) in [("site,x,y", "--row-names no"), ("x,y,z", "--row-names yes")] {
            let data = format!("{header}\n{body}");
            let option = Folder::with(&data).advises(FIT, &["line 1"], advice);
            assert_eq!(
                fitted(&data, &format!("--features x --target y {option}")),
                clean
            );
        }
        Folder::with(format!("site,x,y\n{body}").replace(',', "\t")).refuses(FIT, &["--row-names"]);
    }
}

#[test]
fn a_first_row_that_could_be_names_or_data_is_settled_by_an_option() {
    let below = "0.31,0.52,0.18\n0.44,0.23,0.61\n0.27,0.35,0.12\n";
    let counts = "7,3,9,4,8,1,6,2\n2,9,4,7,1,8,3,5\n";
    for data in [
        "teal,huge,hot\nred,big,cold\nred,tiny,mild\nblue,big,cold\n".into(),
        format!("380,410,440\n{below}"),
        format!("1650.5,1200.2,800.9\n{below}"),
        format!("1,2,5\n{below}"),
        format!("$5,$1,$2\n{below}"),
        "1990,2005,2020\n1850,2400,1990\n2100,1700,2300\n".into(),
        format!("1,2,3,5,6,7,8,9\n{counts}"),
    ] {
        let (folder, fit) = (
            Folder::with(&data),
            "fit pca data --categorical --components 1 -o model",
        );
        folder.refuses(fit, &["line 1", "--header or --no-header"]);
        let rows = |option| folder.json(&format!("{fit} {option}"))["rows"].clone();
        let lines = data.lines().count();
        assert_eq!([rows("--header"), rows("--no-header")], [lines - 1, lines]);
    }
    let words = table("sky,play", 12, |i| {
        format!("{},{}", ["sun", "rain"][i % 2], i % 3 == 0)
    });
    for (data, expected) in [
        (format!("0.1,0.4,0.5\n{below}"), 4),
        (format!("0,0,0\n{below}"), 4),
        (words, 12),
    ] {
        assert_eq!(
            Folder::with(data).json("fit pca data --categorical -o model")["rows"],
            expected
        );
    }
}

#[test]
fn a_row_of_units_is_passed_over() {
    let body = "2024-01-30,0.4,7\n2024-01-31,0.9,5\n2024-02-01,1.3,8\n";
    for units in [
        ",m/s,kN",
        "UTC,°C,%",
        "yyyy-mm-dd,[a.u.],(bushels)",
        "-,mg,-",
        ",degrees_north,1",
        ",m s-1,hPa",
    ] {
        let data = format!("day,x,y\n{units}\n{body}");
        assert_eq!(
            fitted(&data, "--target y"),
            fitted(&format!("day,x,y\n{body}"), "")
        );
    }
    let unknown = format!("day,x,y\n,bushels,firkins\n{body}");
    Folder::with(&unknown).refuses(FIT, &["line 2", "brackets"]);
    assert_eq!(
        rows(
            &unknown.replace("bushels,firkins", "(bushels),(firkins)"),
            ""
        ),
        3
    );
}

#[test]
fn an_empty_last_column_is_no_target() {
    let folder = Folder::with("1,5,\n2,3,\n4,9,\n");
    let summary = folder.json("fit ridge data -o model");
    assert_eq!(
        (&summary["target"], &summary["warnings"]),
        (&json!("column 2"), &json!([]))
    );
    folder.write("data", "x,z,y\n1,5,\n2,3,\n4,9,\n");
    folder.refuses(
        "fit ridge data --drop-missing -o model",
        &["(\"y\")", "no values", "--target"],
    );
    let option = folder.advises(
        "fit ridge data --target z -o model",
        &["(\"y\")"],
        "--ignore",
    );
    assert_eq!(
        folder.json(&format!("fit ridge data --target z {option} -o model"))["rows"],
        3
    );
}

#[test]
fn two_samples_need_the_same_columns_in_either_order() {
    let folder = Folder::with("u,v\n1,2\n3,5\n4,1\n");
    folder.write("wider", "v,w,u\n2,70,1\n5,80,3\n1,90,4\n");
    for command in ["mmd data wider", "mmd wider data"] {
        let option = folder.advises(command, &["data: has no column \"w\""], "--features");
        assert_eq!(folder.json(&format!("{command} {option}"))["features"], 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_too_large_for_the_memory_allowed_is_refused() {
    for rows in [200_000, 2_000_000, 30_000_000] {
        let folder = Folder::with("1,2\n".repeat(rows));
        for file in ["data", "- < data"] {
            let fit = format!("fit svr {file} --threads 1 -o model");
            let output = folder.in_shell("ulimit -v 100000;", &fit);
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1) && message.contains("a sample of its rows"),
                "{rows}: {message}"
            );
        }
    }
}

#[test]
fn a_row_of_totals_or_averages_needs_no_label() {
    let observed = "1.37,10.5\n2.91,30.25\n4.02,20.75\n9.55,41.5\n3.18,12.25\n";
    let (sums, means) = ("21.03,115.25\n", "4.206,23.05\n");
    for (below, line) in [
        (sums.into(), "line 7"),
        (means.into(), "line 7"),
        (format!("{sums}{means}"), "line 7"),
        (",\n4.2,23.1\n".into(), "line 8"),
    ] {
        let folder = Folder::with(format!("x,y\n{observed}{below}"));
        folder.refuses(FIT, &[line, "totals or averages"]);
    }
    let moved = observed.replacen('\n', &format!("\n{sums}"), 1);
    assert_eq!(rows(&format!("x,y\n{moved}"), ""), 6);
    for data in [
        "x,z,y\n-1,10,3.25\n1,10,7.75\n-1,15,2.25\n1,15,6.75\n0,12.5,5\n",
        "x,y\n1,-1\n-2,1\n3,1\n-1,-2\n1,-1\n",
        "x,y\n1,3\n1,3\n2,6\n4,12\n8,24\n",
        "x,y\n1,4\n5,2\n2,1\n4,6\n3,3\n",
    ] {
        assert_eq!(rows(data, ""), 5, "{data}");
    }
}

#[test]
fn ditto_marks_cannot_swallow_a_row() {
    for data in [
        "x,y,note\n1,2,calm\n3,4,\"\n5,6,\"\n7,9,wind\n",
        "note,x,y\ncalm,1,2\n\",3,4\n\",5,6\nwind,7,9\n",
    ] {
        Folder::with(data).refuses(FIT, &["line 3", "line 4", "ditto"]);
        assert_eq!(rows(&data.replace('"', "calm"), ""), 4);
    }
    assert_eq!(rows("x,y,note\n1,2,\"calm\n\"\n3,4,\"\nwind\"\n", ""), 2);
}

#[test]
fn what_surrounds_a_table_is_passed_over_or_named() {
    let body = "1,2,7\n3,5,1\n4,9,2\n";
    assert_eq!(
        rows(&format!("x,y,z\nV,mm,hPa\nSmp,Tot,Avg\n{body}"), ""),
        3
    );
    Folder::with(format!("x,y,z\n{body}\nSource: a survey\n"))
        .refuses(FIT, &["line 6", "note below"]);

    let data = format!("Site,Kew,\nHeight,12,\nx,y,z\n{body}");
    let option = Folder::with(&data).advises(FIT, &["line 3"], "--skip");
    assert_eq!(rows(&data, &option), 3);

    let series = Folder::with(",0\n2024-01-30,4\n2024-01-31,7\n");
    series.refuses("fit ridge data -o model", &["line 1", "--header"]);
    assert_eq!(series.json("fit ridge data --header -o model")["rows"], 2);
}
