//! The saved form of a model.
//!
//! These types are the file format, and serve nothing else. A file once written must load for
//! ever, so nothing in them changes: a new `version` may only add what a file can leave out.
//!
//! Versions 1 and 2 have one layout. Version 2 adds Matérn's kernel, labels and categories in any
//! order, and the methods from `logistic` on, with a `prior` for one and no target for two.
//! Version 3 adds how a column is read: its `numbers`, its `times`, or the `spelling` of its values.
//! Every version is read, and the newest is written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) const NAME: &str = "mercer-model";
pub(crate) const VERSION: u64 = 3;

/// The two fields that every version has.
#[derive(Deserialize)]
pub(crate) struct Stamp {
    pub format: String,
    pub version: u64,
}

// `deserialize_with` makes an optional field required, so that a file cannot lose one unnoticed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct File {
    pub format: String,
    pub version: u64,
    pub method: Method,
    /// A record of C, λ and the like. It plays no part in prediction.
    pub settings: BTreeMap<String, f64>,
    pub kernel: Kernel,
    /// Present for a Gaussian process, and for nothing else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prior: Option<Prior>,
    pub columns: Columns,
    #[serde(deserialize_with = "Option::deserialize")]
    pub labels: Option<Vec<String>>,
    /// That of the labels.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub scaling: Option<Scaling>,
    pub functions: Vec<Function>,
    pub centres: Centres,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Svm,
    Svr,
    Ridge,
    Fisher,
    Logistic,
    Gp,
    OneClass,
    Pca,
}

/// The targets at the centres have the covariance amplitude × K + noise × I.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Prior {
    pub amplitude: f64,
    pub noise: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Kernel {
    Gaussian { gamma: f64 },
    Laplace { gamma: f64 },
    Linear {},
    Polynomial { gamma: f64, coef0: f64, degree: u32 },
    Matern { smoothness: f64, length_scale: f64 },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "form", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Columns {
    Table {
        count: usize,
        #[serde(deserialize_with = "Option::deserialize")]
        target: Option<Column>,
        features: Vec<Column>,
        missing: Vec<String>,
    },
    Libsvm {
        indices: Vec<usize>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Column {
    #[serde(deserialize_with = "Option::deserialize")]
    pub name: Option<String>,
    /// From 1, not counting row labels.
    pub number: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    pub categories: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
    /// Left out for bare numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Numbers>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<Times>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Spelling {
    Exact,
    Loose,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Numbers {
    pub unit: String,
    /// Given if the other mark parts the thousands.
    #[serde(deserialize_with = "Option::deserialize")]
    pub decimal: Option<Decimal>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Decimal {
    Point,
    Comma,
}

/// The coordinate is the days since 1970-01-01, or since midnight.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Times {
    #[serde(deserialize_with = "Option::deserialize")]
    pub order: Option<Order>,
    /// A two-digit year is one of the hundred from this one.
    pub first_year: i16,
    pub frame: Frame,
    /// Whether `order` is that of dates parted by full stops.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dotted: bool,
    /// Whether any date was past the first of its month.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub days: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digits: Option<Digits>,
}

/// How dates that look like numbers are written.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Digits {
    Hour,
    DayOfYear,
    YearMonth,
    MonthYear,
    YearLast,
    ShortYear,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Frame {
    Clock,
    Utc,
    Local,
    Offset,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scaling {
    pub shift: Vec<f64>,
    pub scale: Vec<f64>,
}

/// f(x) = bias + Σᵢ coefficients\[i\] k(x, centre number centres\[i\]), counting from 0.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Function {
    pub bias: f64,
    pub centres: Vec<usize>,
    pub coefficients: Vec<f64>,
}

/// Points after scaling: every coordinate, or `[coordinate, value]` for those that are not zero.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Centres {
    Dense(Vec<Vec<f64>>),
    Sparse(Vec<Vec<(usize, f64)>>),
}
