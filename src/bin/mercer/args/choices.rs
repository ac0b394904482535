//! The words for the library's enums. They are here so that the library's API does not depend on clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mercer::{
    pipeline::{KernelName, Method},
    table::{Decimal, Delimiter, Format},
};

pub fn method() -> impl TypedValueParser<Value = Method> {
    one_of([
        (Method::Svm, word("svm")),
        (Method::Svr, word("svr")),
        (Method::Ridge, word("ridge")),
        (Method::Fisher, word("fisher")),
    ])
}

pub fn kernel() -> impl TypedValueParser<Value = KernelName> {
    use KernelName::{Gaussian, Laplace, Linear, Polynomial};
    let polynomial = word("polynomial").alias("poly");
    one_of([
        (
            Gaussian,
            word("gaussian").alias("rbf").help("exp(−γ‖x − z‖²)"),
        ),
        (Laplace, word("laplace").help("exp(−γ Σ |xₖ − zₖ|)")),
        (Linear, word("linear").help("x·z")),
        (Polynomial, polynomial.help("(γ x·z + coef0)^degree")),
    ])
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    one_of([
        (Format::Table, word("table")),
        (Format::Libsvm, word("libsvm")),
    ])
}

pub fn delimiter() -> impl TypedValueParser<Value = Delimiter> {
    one_of([
        (Delimiter::Comma, word("comma").alias(",")),
        (Delimiter::Semicolon, word("semicolon").alias(";")),
        (Delimiter::Tab, word("tab").aliases(["\t", "\\t"])),
        (Delimiter::Bar, word("bar").alias("|")),
        (Delimiter::Space, word("space").aliases([" ", "spaces"])),
    ])
}

pub fn decimal() -> impl TypedValueParser<Value = Decimal> {
    one_of([
        (Decimal::Point, word("point").alias(".")),
        (Decimal::Comma, word("comma").alias(",")),
    ])
}

fn word(name: &'static str) -> PossibleValue {
    PossibleValue::new(name)
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, word)| word)).try_map(move |given| {
        let found = choices.iter().find(|(_, word)| word.matches(&given, false));
        found.map(|&(value, _)| value).ok_or("not a possible value")
    })
}
