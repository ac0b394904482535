//! The commands of the appendix, in order. The example and a test both run them.

/// A name for the transcript, the exit status, and the arguments, with the page's line breaks.
pub const COMMANDS: [(&str, i32, &str); 8] = [
    ("first-try", 1, "fit svm train.csv -o model.json"),
    ("plain", 0, "fit svm train.csv --drop-missing -o model.json"),
    ("useless", 0, "score model.json test.csv"),
    (
        "tuned",
        0,
        "fit svm train.csv --drop-missing --class-weight balanced
         --cv 5 -o model.json --plot held-out.svg",
    ),
    ("score", 0, "score model.json test.csv --plot roc.svg"),
    ("predict", 0, "predict model.json new.csv --keep tag"),
    (
        "regression",
        0,
        "fit ridge penguins.csv --target body_mass_g --ignore island,year
         --categorical species,sex --drop-missing --cv 5
         -o mass.json --plot mass.svg",
    ),
    ("mmd", 0, "mmd biscoe.csv dream.csv --features 3-6"),
];

const PENGUINS: &str = include_str!("../data/penguins.csv");

/// Two measurements of each penguin whose line passes a test, and whether it is a Chinstrap.
fn chinstraps(is_kept: fn(&str) -> bool) -> String {
    let mut text = String::from("id,flipper_length_mm,body_mass_g,chinstrap\n");
    for (id, line) in PENGUINS
        .lines()
        .enumerate()
        .skip(1)
        .filter(|it| is_kept(it.1))
    {
        let cells: Vec<_> = line.split(',').collect();
        let answer = if cells[0] == "Chinstrap" { "yes" } else { "no" };
        text += &format!("{id},{},{},{answer}\n", cells[4], cells[5]);
    }
    text
}

/// The files that the commands read, by name.
pub fn files() -> [(&'static str, String); 6] {
    let adelie_of = |island: &str| {
        let start = format!("Adelie,{island}");
        let kept = |line: &&str| line.starts_with("species") || line.starts_with(&start);
        PENGUINS.split_inclusive('\n').filter(kept).collect()
    };
    [
        ("penguins.csv", PENGUINS.into()),
        ("train.csv", chinstraps(|line| !line.ends_with("2009"))),
        (
            "test.csv",
            chinstraps(|line| line.ends_with("2009") && !line.contains("NA,NA")),
        ),
        ("new.csv", include_str!("new.csv").into()),
        ("biscoe.csv", adelie_of("Biscoe")),
        ("dream.csv", adelie_of("Dream")),
    ]
}
