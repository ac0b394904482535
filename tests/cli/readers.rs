//! Each way of saving a table gives the clean table, or a message with the cause and the remedy.

use mercer::table::{Decimal, Error, ReadOptions, Table};

const CLEAN: &str = "size,mass,kind\n1.5,3150,a\n-0.25,2900,b\n3,4000,a\n";

fn read(text: impl AsRef<[u8]>) -> Result<Table, Error> {
    ReadOptions::default().parse("t.csv", text.as_ref())
}

#[track_caller]
fn assert_clean(table: &Table, size: &str, mass: &str) {
    assert_eq!(table.numbers(size).unwrap(), [1.5, -0.25, 3.0].map(Some));
    assert_eq!(
        table.numbers(mass).unwrap(),
        [3150.0, 2900.0, 4000.0].map(Some)
    );
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, words: &[&str]) {
    let result = read(text).and_then(|table| table.numbers("2"));
    let message = result.unwrap_err().to_string();
    for word in words {
        assert!(message.contains(word), "{word:?} is not in: {message}");
    }
}

#[test]
fn every_form_gives_the_clean_table() {
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let forms = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', "   "),
        CLEAN.replace(',', " \t "),
        CLEAN.replace(',', ", "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n  \n,,\n"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', "\n\"\"\n\"\"\n"),
        CLEAN.replace('-', "−"),
        CLEAN.replace("size,mass", "SIZE ,Mass"),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("Survey of 2020\n\n{CLEAN}"),
        format!("Survey,,\n,,\n{CLEAN}"),
        format!("Survey of the north, 2020\n{european}"),
        format!("# Exported: today\n# Rows: 3\n{CLEAN}# The end\n"),
        format!("# {CLEAN}"),
        format!("sep=;\n{european}"),
        european.replace(';', " "),
        european.replace("3150", "3\u{a0}150"),
        european.replace("3150", "3.150,0"),
        european,
        "\"size\",\"mass\",\"kind\"\n\"1,5\",3150,\"a, b\"\n\"-0,25\",2900,\"c\nd\"\n3,4000,e"
            .into(),
        "\"size\", \"mass\"\n\"1.5\", \"3150\"\n-0.25, 2900\n3, 4e3".into(),
        ",size,mass\n0,1.5,3150\n1,-0.25,2900\n2,3,4000".into(),
        "\"size\" \"mass\"\n\"1\" 1.5 3150\n\"2\" -0.25 2900\n\"4\" 3 4000".into(),
    ];
    for text in forms {
        println!("{text:?}");
        assert_clean(&read(&text).unwrap(), "size", "mass");
    }
}

#[test]
fn a_table_needs_no_header() {
    let rows = CLEAN.split_once('\n').unwrap().1;
    let european = rows.replace(',', ";").replace('.', ",");
    for text in [
        rows.into(),
        rows.replace(',', " "),
        format!("Survey\n{rows}"),
        european,
    ] {
        let table = read(&text).unwrap();
        assert_eq!(table.names(), None, "{text}");
        assert_clean(&table, "1", "2");
    }
}

#[test]
fn a_table_of_words_has_a_header_if_its_first_row_never_recurs() {
    assert_eq!(read("cap,class\nflat,e\nbell,p\nflat,p").unwrap().rows(), 3);
    assert_eq!(read("flat,e\nbell,p\nflat,p").unwrap().rows(), 3);
}

#[test]
fn a_byte_order_mark_or_an_option_names_the_encoding() {
    let units = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    let utf16: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
    assert_clean(&read(utf16).unwrap(), "size", "mass");

    let latin = b"title\r\nx,gr\xf6\xdfe\r\n1,2.5\r\n";
    assert_refused(latin, &["line 2", "UTF-8", "--encoding"]);
    let options = ReadOptions::default().encoding("windows-1252");
    assert_eq!(
        options
            .parse("t", &latin[..])
            .unwrap()
            .numbers("größe")
            .unwrap(),
        [Some(2.5)]
    );
}

#[test]
fn an_ambiguous_number_is_settled_by_an_option() {
    for (text, point, comma) in [
        ("a;b\n1;1,234\n", 1234.0, 1.234),
        ("a;b\n1;1.234\n", 1.234, 1234.0),
        ("a;b\n1,5;1.234\n", 1.234, 1234.0),
        ("a,b\n1.5,\"1,234\"\n", 1234.0, 1.234),
    ] {
        assert_refused(text, &["line 2", "column 2 (\"b\")", "--decimal comma"]);
        for (decimal, value) in [(Decimal::Point, point), (Decimal::Comma, comma)] {
            let options = ReadOptions::default().decimal(decimal);
            let table = options.parse("t", text.as_bytes()).unwrap();
            assert_eq!(table.numbers("b").unwrap(), [Some(value)]);
        }
    }
}

#[test]
fn an_ambiguous_header_is_settled_by_an_option() {
    let spectra = format!("400,450,kind\n{}", "0.1,0.2,a\n0.3,0.4,b\n".repeat(3));
    for text in [
        "0,1\n0.5,0.1\n0.2,0.7\n0.3,0.9\n",
        ",0,1\n0,5,7\n1,4,9\n",
        "id,2020\n1,5\n2,6\n",
        &spectra,
    ] {
        assert_refused(text, &["line 1", "--header", "--no-header"]);
        for header in [true, false] {
            let options = ReadOptions::default().header(header);
            let rows = options.parse("t", text.as_bytes()).unwrap().rows();
            assert_eq!(rows + usize::from(header), text.lines().count());
        }
    }
}

#[test]
fn faults_are_placed_on_the_line_an_editor_shows() {
    assert_refused(
        "a,b\r\n\r\n\r\n\"x\r\ny\",1\r\n\r\nz,two\r\nz,3",
        &["t.csv, line 7, column 2", "\"two\""],
    );
    assert_refused("a,b\n1,2\n3,inf\n", &["line 3", "finite"]);
    assert_refused("a;b\n1.5;2.5\n3.5;4,5\n", &["line 3", "decimal mark"]);
    assert_refused(
        "a,b,c\n1,2,3\n4,5\n6,7,8\n",
        &["line 3", "2 cell(s)", "has 3"],
    );
    assert_refused("a,b\n1,5,2,5\n3,5,4,5\n", &["line 1", "2 cell(s)", "has 4"]);
    assert_refused("x\n1,5\n2,5\n", &["line 1", "--delimiter"]);
    assert_refused("a,b\n1,x\n2,\"y\n3,x\n4,y", &["line 3", "never closes"]);
    assert_refused("a,b\nx,y\n1,2\n3,4\n", &["line 2", "--skip 1"]);
    assert_refused("a,b\nx,1\ny,2\nTotal,3\n", &["line 4", "totals"]);
    for empty in ["", "\n \n", "a,b\n", ",,\n", "# nothing\n"] {
        assert_refused(empty, &["no data rows"]);
    }
}

#[test]
fn missing_cells_are_reported_as_missing() {
    let table = read("a,b\n1,\n2,NA\n3,?\n4,5\n").unwrap();
    assert_eq!(table.numbers("b").unwrap(), [None, None, None, Some(5.0)]);
    let table = read("a\n1\n\"\"\n\n3\n").unwrap();
    assert_eq!(table.numbers("a").unwrap(), [Some(1.0), None, Some(3.0)]);
}

#[test]
fn libsvm_text_is_recognised_and_checked() {
    let table = read("# two rows\n+1 2:1 1:0.5 \r\n\r\n-1\r\n").unwrap();
    assert_eq!(table.numbers("1").unwrap(), [Some(1.0), Some(-1.0)]);
    assert_refused("1 1:2\n1 1:x\n", &["line 2", "\"1:x\""]);
    assert_refused("1 1:2\n1 1:nan\n", &["line 2", "finite"]);
    assert_refused("1 1:2 1:3\n", &["line 1", "index 1 comes twice"]);
    assert_refused("1 1:2\n1 2147483648:1\n", &["line 2", "17.2 GB"]);
}

#[test]
fn no_mixture_of_awkward_pieces_panics() {
    use mercer::pipeline::{Method, Settings};
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    let pieces = [
        "1", "2.5", "-3", "a", "é", "NA", "1:2", "#", "\"", "\"\"", ",", ",", ",", ";", " ", "\t",
        "\n", "\n", "\r",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut text = || -> String {
        let length = random.random_range(0..16);
        (0..length)
            .map(|_| pieces[random.random_range(0..pieces.len())])
            .collect()
    };
    let settings = Settings::default().categorical("").drop_missing(true);
    let mut predicted = 0;
    for _ in 0..5000 {
        let Ok(table) = read(text()) else { continue };
        let Ok((model, _)) = settings.fit(Method::Ridge, &table) else {
            continue;
        };
        for _ in 0..20 {
            if let Ok(new) = model.read_options().parse("new", text().as_bytes())
                && let Ok(predictions) = model.predict_complete(&new)
            {
                assert_eq!(predictions.values().len(), new.rows());
                predicted += 1;
            }
        }
    }
    assert!(
        predicted > 20,
        "only {predicted} files got as far as a prediction"
    );
}
