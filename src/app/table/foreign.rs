//! Files that are not read, and what to call them.

use super::{Fault, records::SAMPLE};

/// The kind of a file that is not text, if its first bytes say.
pub(super) fn binary(bytes: &[u8]) -> Option<Fault> {
    const UNPACK: &str = "unpack it first";
    const EXPORT: &str = "save its table as CSV";
    let kinds: [(&[u8], _, _); 7] = [
        (b"\x1f\x8b", "a gzip archive", UNPACK),
        (b"\xfd7zXZ", "an xz archive", UNPACK),
        (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
        (b"BZh91AY", "a bzip2 archive", UNPACK),
        (
            b"PK\x03\x04",
            "a zip archive or a workbook",
            "unpack it, or save its table as CSV",
        ),
        (b"\xd0\xcf\x11\xe0", "a workbook", EXPORT),
        (b"PAR1\x15", "a Parquet file", EXPORT),
    ];
    let (_, kind, remedy) = kinds.into_iter().find(|it| bytes.starts_with(it.0))?;
    Some(Fault::NotText { kind, remedy })
}

/// Weka's format, whose rows are a table below the line `@data`.
pub(super) fn arff(text: &str, first_line: usize) -> Option<Fault> {
    let begins = |line: &str, word: &str| line.trim_start().to_lowercase().starts_with(word);
    let mut lines = text.lines().take(SAMPLE).filter(|it| !it.trim().is_empty());
    lines
        .find(|it| !begins(it, "%"))
        .filter(|it| begins(it, "@relation"))?;
    let skip = first_line + text.lines().position(|it| begins(it, "@data"))?;
    Some(Fault::Arff { skip })
}

/// LIBSVM's form for a Gram matrix has each row's number at index 0, and K(i, j) at index j.
pub(super) fn is_gram_matrix(rows: &[Vec<(usize, f64)>]) -> bool {
    let number = |row: &[(usize, f64)]| match row.first() {
        Some(&(0, number)) if number >= 1.0 && number.fract() == 0.0 => Some(number as usize),
        _ => None,
    };
    let entry = |row: &[(usize, f64)], j: usize| {
        let place = row.binary_search_by_key(&j, |pair| pair.0);
        place.map_or(0.0, |place| row[place].1)
    };
    let agree = |two: &[Vec<(usize, f64)>]| {
        let (Some(i), Some(j)) = (number(&two[0]), number(&two[1])) else {
            return false;
        };
        let (upper, lower, diagonal) = (entry(&two[0], j), entry(&two[1], i), entry(&two[0], i));
        i != j && diagonal != 0.0 && (upper - lower).abs() <= 1e-4 * upper.abs()
    };
    rows.len() > 2 && rows.windows(2).all(agree)
}
