//! Numbers as spreadsheets show them are those numbers.

use mercer::table::{Error, ReadOptions};

use crate::command::{Folder, assert_mentions, assert_near, fitted, table};

fn read(cells: &[&str]) -> Result<Vec<f64>, Error> {
    let text = table("x,amount", cells.len(), |i| format!("{i},\"{}\"", cells[i]));
    let values = ReadOptions::default()
        .parse("t", text.as_bytes())?
        .numbers("amount")?;
    Ok(values.into_iter().flatten().collect())
}

#[test]
fn every_format_gives_the_numbers() {
    for cells in [
        ["$1,035.00", "-$89.50", "$0.00"],
        ["$1,035.00 ", "($89.50)", "$0.00 "],
        [" $1,035.00 ", " $(89.50)", " $-   "],
        [" $ 1,035.00 ", " (89.50)", " -   "],
        ["£1,035", "£-89.5", "£0"],
        ["1.035,00 €", "-89,50 €", " -   € "],
        ["1\u{202f}035,00\u{a0}€", "−89,50\u{a0}€", "0,00\u{a0}€"],
        ["1 035,00 kr", "-89,50 kr", "0 kr"],
        ["CHF 1'035.00", "CHF -89.50", "CHF 0.00"],
        ["R$ 1.035,00", "-R$ 89,50", "R$ 0,00"],
        ["1,035.00", "89.50-", "0.00"],
        ["103500%", "-8,950.0%", "0%"],
        ["1035 kg", "-89.5 kg", "0 kg"],
        ["1035°C", "-89.5°C", "0°C"],
    ] {
        assert_eq!(read(&cells).unwrap(), [1035.0, -89.5, 0.0], "{cells:?}");
    }
    assert_eq!(
        read(&["0.7%", "12.5 %", "(3%)"]).unwrap(),
        [0.007, 0.125, -0.03]
    );
    assert_eq!(read(&["₹12,34,567"]).unwrap(), [1_234_567.0]);
    assert_eq!(
        read(&["987", "1,012", "1,250"]).unwrap(),
        [987.0, 1012.0, 1250.0]
    );
    assert_eq!(read(&["1,012", "2,000,000"]).unwrap(), [1012.0, 2e6]);
}

#[test]
fn a_formatted_file_gives_the_model_of_its_clean_twin() {
    let clean = "rate,stock,net\n0.025,1200,1035\n0.07,3400,-89.5\n0.11,2000,0\n";
    for data in [
        "rate,stock,net\n2.5%,\"1,200\",\"$1,035.00\"\n7.0%,\"3,400\",($89.50)\n11.0%,\"2,000\", $-   \n",
        "2,5%;1.200;1.035,00 €\n7,0%;3.400;-89,50 €\n11,0%;2.000; -   € \n",
        "rate\tstock\tnet\n2.5%\t1,200\t 1,035.00 \n7%\t3,400\t (89.50)\n11%\t2,000\t -   \n",
    ] {
        assert_eq!(fitted(data, ""), fitted(clean, ""), "{data}");
    }
}

#[test]
fn a_cell_that_could_mean_two_things_stops_the_reading() {
    for (cells, words) in [
        (&["5%", "6%", "7"][..], "which is \"%\""),
        (&["5", "6", "7%"], "which has none"),
        (&["$5", "$6", "€7"], "which is \"$\""),
        (&["5 kg", "6 kg", "700 g"], "which is \"kg\""),
        (&["5", "6", "-"], "not a number"),
        (&["5", "6", "(-7)"], "not a number"),
        (&["1.5", "2.25", "1,234"], "--decimal"),
    ] {
        assert_mentions(&read(cells).unwrap_err().to_string(), &["line 4", words]);
    }
    // Padding that lines a table up is not Excel's.
    Folder::with("x | z | y\n1 | 2 | 3\n2 | -   | 4\n3 | 5 | 1\n")
        .refuses("fit ridge data -o model", &["line 3"]);
}

#[test]
fn only_a_cell_that_says_nothing_is_advised_to_be_missing() {
    let file = |odd: &str| {
        Folder::with(table("x,y", 30, |i| match i {
            7 => format!("{odd},1"),
            _ => format!("{i}.5,{}", i % 4),
        }))
    };
    for odd in ["89.50 CR", "<0.5", "about 3", "1.2k"] {
        let (status, _, message) = file(odd).run("fit ridge data -o model");
        assert!(
            status == 1 && message.contains("line 9") && !message.contains("--"),
            "{message}"
        );
    }
    let folder = file("unknown");
    folder.refuses("fit ridge data -o model", &["--missing", "--drop-missing"]);
    assert_eq!(
        folder.json("fit ridge data --missing unknown --drop-missing -o model")["rows"],
        29
    );
}

#[test]
fn a_model_remembers_its_units_and_its_thousands() {
    let folder =
        Folder::with("rate;stock;y\n0,0%;1.000;1,0 €\n50,0%;1.000;1,5 €\n0,0%;3.000;3,0 €\n");
    let summary = folder.ok("fit ridge data --kernel linear --lambda 1e-9 -o model");
    assert_mentions(&summary, &["\"rate\" as fractions"]);
    for new in ["rate\tstock\n25%\t2.000\n", "rate,stock\n25.0%,2000.0\n"] {
        folder.write("new", new);
        assert_near(&folder.numbers("predict model new"), &[2.25], 1e-6);
    }
    folder.write("new", "rate,stock\n25.5%,2.000\n");
    folder.refuses("predict model new", &["line 2", "--decimal"]);
    folder.write("new", "rate,stock\n25,2000\n");
    folder.refuses("predict model new", &["line 2", "\"%\""]);
    folder.write("new", "rate,stock,y\n25%,2000,$2\n");
    folder.refuses("score model new", &["line 2", "\"€\""]);
}

#[test]
fn a_kept_amount_is_still_a_number_to_a_spreadsheet() {
    let folder = Folder::with("change,cost,note,y\n-4%,-$3.10,-1 SUM(A1),a\n5%,$2.00,+2 cmd,b\n");
    folder.ok("fit svm data --ignore note -o model");
    let expected = "change,cost,note,prediction\n-4%,-$3.10,'-1 SUM(A1),a\n5%,$2.00,'+2 cmd,b\n";
    assert_eq!(folder.ok("predict model data --keep 1-3"), expected);
}

#[test]
fn a_file_with_another_separator_may_have_another_decimal_mark() {
    for (data, new, mark) in [
        (
            "w,y\n\"1,000\",1.0\n\"3,000\",3.0\n",
            "w;k\n2.500;a\n",
            "comma",
        ),
        ("w;y\n1.000;1,0\n3.000;3,0\n", "w,k\n\"2,500\",a\n", "point"),
    ] {
        let folder = Folder::with(data);
        folder.ok("fit ridge data --kernel linear --lambda 1e-9 -o model");
        folder.write("new", new);
        folder.refuses("predict model new", &["line 2", "--decimal"]);
        let found = folder.numbers(&format!("predict model new --decimal {mark}"));
        assert_near(&found, &[2.5], 1e-6);
    }
}

#[test]
fn the_advised_list_of_missing_words_keeps_the_others() {
    let folder = Folder::with("x,k\n1,a\n#REF!,a\n2,NA\n3,?\n4,b\n");
    // A shell would take the quotes off.
    let advice = |fit, word| folder.advises(fit, &[word], "--missing").replace('\'', "");
    let fit = "fit svm data --drop-missing -o model";
    let summary = folder.json(&format!("{fit} {}", advice(fit, "#REF!")));
    assert_eq!(summary["labels"], serde_json::json!(["a", "b"]));

    folder.write("data", "x,k\n1,EU\n2,NA\n3,?\n");
    let option = advice("fit svm data -o model", "line 3");
    let summary = folder.json(&format!("{fit} {option}"));
    assert_eq!(summary["labels"], serde_json::json!(["EU", "NA"]));
}
