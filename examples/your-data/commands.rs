//! The commands of the appendix, in order. The example and a test both run them.

/// A name for the transcript, the exit status, and the arguments, with the page's line breaks.
pub const COMMANDS: [(&str, i32, &str); 6] = [
    (
        "first-try",
        1,
        "fit svm penguins.csv --target species -o model.json",
    ),
    (
        "plain",
        0,
        "fit svm penguins.csv --target species --drop-missing
         --features bill_length_mm,body_mass_g --cv 5 -o model.json",
    ),
    (
        "tuned",
        0,
        "fit svm penguins.csv --target species --drop-missing
         --features bill_length_mm,body_mass_g --standardize --cv 5
         -o model.json --plot species.svg",
    ),
    ("predict", 0, "predict model.json new.csv"),
    (
        "regression",
        0,
        "fit ridge penguins.csv --target body_mass_g --features 1,3-5,sex
         --categorical species,sex --drop-missing --standardize --cv 5
         -o mass.json --plot mass.svg",
    ),
    (
        "mmd",
        0,
        "mmd biscoe.csv dream.csv --features 3-6 --standardize",
    ),
];

const PENGUINS: &str = include_str!("../data/penguins.csv");

/// The files that the commands read, by name.
pub fn files() -> [(&'static str, String); 4] {
    let adelie_of = |island: &str| {
        let start = format!("Adelie,{island}");
        let kept = |line: &&str| line.starts_with("species") || line.starts_with(&start);
        PENGUINS.split_inclusive('\n').filter(kept).collect()
    };
    [
        ("penguins.csv", PENGUINS.into()),
        ("new.csv", include_str!("new.csv").into()),
        ("biscoe.csv", adelie_of("Biscoe")),
        ("dream.csv", adelie_of("Dream")),
    ]
}
