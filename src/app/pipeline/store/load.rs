//! From the [saved form](super::format) to a model. Nothing in a file is taken on trust.

use std::collections::HashSet;

use super::format::{self, NAME, Stamp, VERSION};
use super::kinds;
use crate::learn::{Standardizer, Terms};
use crate::pipeline::data::layout::{Column, Layout};
use crate::pipeline::data::{kind::Kind, levels::Levels, schema::Schema, vectors::Vectors};
use crate::pipeline::{
    Error, Method, Model, kernels,
    methods::{Prior, SIGNS},
    predictor::Predictor,
};
use crate::{
    Points,
    table::{LARGEST_INDEX, Spelling},
};

/// What is wrong with a file.
type Damage = Box<dyn std::error::Error>;

impl Model {
    pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let file = name.to_owned();
        let damaged = |cause: Damage| Error::Damaged {
            file: name.into(),
            cause: cause.to_string(),
        };
        // An editor may have added a byte-order mark.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let parsed = serde_json::from_slice::<format::File>(bytes);
        let stamp = match &parsed {
            Ok(saved) => Ok(Stamp {
                format: saved.format.clone(),
                version: saved.version,
            }),
            Err(_) => serde_json::from_slice(bytes),
        };
        match stamp {
            Ok(stamp) if stamp.format != NAME => Err(Error::NotAModel { file }),
            Ok(Stamp { version, .. }) if version > VERSION => {
                Err(Error::NewerModel { file, version })
            }
            Err(_) if !bytes.trim_ascii_start().starts_with(b"{") => Err(Error::NotAModel { file }),
            _ => parsed
                .map_err(Damage::from)
                .and_then(Self::from_file)
                .map_err(damaged),
        }
    }

    /// JSON has no NaN or infinity, and the parser refuses a number that overflows, so every
    /// number here is finite.
    fn from_file(file: format::File) -> Result<Self, Damage> {
        require(file.version > 0, "there is no version 0")?;
        let is_saved = |method: &&Method| method.description().saved_as == file.method;
        let &method = Method::ALL
            .iter()
            .find(is_saved)
            .ok_or("its method is unknown")?;
        let kernel = kernels::load(&file.kernel)?;
        let schema = load_columns(file.columns, file.version)?;
        if let Schema::Table(layout) = &schema {
            require(
                layout.target.is_some() == method.has_target(),
                "its target does not suit its method",
            )?;
        }
        let dim = schema.dim();
        require(dim > 0, "it has no features")?;
        let centres = load_centres(file.centres, dim)?;

        let labels = file
            .labels
            .map(|it| load_levels(it, file.spelling, file.version))
            .transpose()?;
        let classes = labels.as_ref().map(Levels::len);
        let are_signs =
            |it: &Levels| it.len() == 2 && it.names.iter().all(|it| SIGNS.contains(&&it[..]));
        require(
            classes.is_some() == method.has_labels()
                && classes != Some(1)
                && (method.has_target() || labels.as_ref().is_none_or(are_signs)),
            "its labels do not suit its method",
        )?;
        let expected = match method.gives_coordinates() {
            true => file.functions.len().max(1),
            false => classes.map_or(1, |classes| classes * (classes - 1) / 2),
        };
        require(
            file.functions.len() == expected,
            "it has the wrong number of functions",
        )?;
        let functions = file
            .functions
            .into_iter()
            .map(|function| load_function(function, centres.len()));
        let functions: Vec<_> = functions.collect::<Result<_, _>>()?;
        require(
            file.prior.is_some() == method.has_prior(),
            "its prior does not suit its method",
        )?;
        let prior = file
            .prior
            .map(|it| load_prior(it, &functions[0], centres.len()));
        let predictor = Predictor {
            scaling: file.scaling.map(|it| load_scaling(it, dim)).transpose()?,
            kernel,
            centres,
            functions,
            certificate: None,
            rounding: None,
            classes: labels.as_ref().map(Levels::classes),
            are_log_odds: method.gives_probabilities(),
            prior: prior.transpose()?,
        };
        Ok(Self {
            method,
            settings: file.settings,
            schema,
            labels,
            predictor,
            readers: Default::default(),
        })
    }
}

fn require(holds: bool, otherwise: &str) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

fn load_columns(columns: format::Columns, version: u64) -> Result<Schema, Damage> {
    let (width, target, features, missing) = match columns {
        format::Columns::Table {
            count,
            target,
            features,
            missing,
        } => (count, target, features, missing),
        format::Columns::Libsvm { indices } => {
            require(
                indices.is_sorted_by(|a, b| a < b),
                "its indices are out of order",
            )?;
            require(
                indices.last() <= Some(&LARGEST_INDEX),
                "an index is too large",
            )?;
            return Ok(Schema::Libsvm(indices));
        }
    };
    let (mut numbers, mut names) = (HashSet::new(), HashSet::new());
    let mut load = |column: format::Column| -> Result<_, Damage> {
        let (name, number) = (column.name.clone(), column.number);
        require(
            (1..=width).contains(&number),
            "a column's number is out of range",
        )?;
        let is_new = numbers.insert(number) && name.clone().is_none_or(|name| names.insert(name));
        require(is_new, "a column comes twice")?;
        Ok(Column {
            name,
            position: number - 1,
            kind: load_kind(column, version)?,
        })
    };
    Ok(Schema::Table(Layout {
        width,
        target: target.map(&mut load).transpose()?,
        features: features.into_iter().map(load).collect::<Result<_, _>>()?,
        missing,
        ids: Vec::new(),
    }))
}

fn load_kind(column: format::Column, version: u64) -> Result<Kind, Damage> {
    /// The years that a date may have, and a century either side.
    const FIRST_YEARS: std::ops::RangeInclusive<i16> = -200..=9999;
    match (column.categories, column.numbers, column.times) {
        (Some(names), None, None) => {
            let levels = load_levels(names, column.spelling, version)?;
            Ok(Kind::Category(levels.into()))
        }
        (None, numbers, None) => Ok(Kind::Number(
            numbers.map(kinds::load_numbers).unwrap_or_default(),
        )),
        (None, None, Some(times)) => {
            require(
                FIRST_YEARS.contains(&times.first_year),
                "a year is out of range",
            )?;
            Ok(Kind::Time(kinds::load_times(times)))
        }
        _ => Err("a column is of two kinds".into()),
    }
}

fn load_levels(
    names: Vec<String>,
    spelling: Option<format::Spelling>,
    version: u64,
) -> Result<Levels, Damage> {
    let levels = Levels::listed(names);
    require(
        levels.len() > 0 && levels.are_distinct(),
        "its labels or categories are none, or not distinct",
    )?;
    // Before version 3, a number was matched by its value however it was written.
    let implied = (version < 3 && levels.are_numbers()).then_some(Spelling::Loose);
    Ok(levels.spelled(spelling.map(kinds::load_spelling).or(implied)))
}

fn load_prior(
    format::Prior { amplitude, noise }: format::Prior,
    mean: &Terms,
    centres: usize,
) -> Result<Prior, Damage> {
    require(
        amplitude > 0.0 && noise > 0.0,
        "its amplitude or its noise is not positive",
    )?;
    // Each centre counts as an observation, and narrows the deviations.
    require(
        centres > 0 && mean.centres.iter().copied().eq(0..centres),
        "its mean does not use each centre once",
    )?;
    Ok(Prior { amplitude, noise })
}

fn load_scaling(
    format::Scaling { shift, scale }: format::Scaling,
    dim: usize,
) -> Result<Standardizer, Damage> {
    require(
        shift.len() == dim && scale.len() == dim,
        "its scaling does not match its columns",
    )?;
    require(
        scale.iter().all(|&scale| scale > 0.0),
        "a scale is not positive",
    )?;
    Ok(Standardizer { shift, scale })
}

fn load_function(function: format::Function, available: usize) -> Result<Terms, Damage> {
    let format::Function {
        bias,
        centres,
        coefficients,
    } = function;
    require(
        centres.len() == coefficients.len(),
        "a function's centres and coefficients differ in number",
    )?;
    require(
        centres.iter().all(|&centre| centre < available),
        "a function uses a centre that is not there",
    )?;
    Ok(Terms {
        bias,
        centres,
        coefficients,
    })
}

fn load_centres(centres: format::Centres, dim: usize) -> Result<Vectors, Damage> {
    const MISMATCH: &str = "a centre does not match its columns";
    let centres = match centres {
        format::Centres::Dense(rows) => {
            require(rows.iter().all(|row| row.len() == dim), MISMATCH)?;
            Vectors::Dense(Points::from_flat(rows.concat(), dim)?)
        }
        format::Centres::Sparse(rows) => {
            for pairs in &rows {
                require(pairs.is_sorted_by(|a, b| a.0 < b.0), MISMATCH)?;
                require(pairs.last().is_none_or(|pair| pair.0 < dim), MISMATCH)?;
            }
            // A stored −0 counts here, and survives in dense centres. So the form is settled afterwards.
            let count = rows.iter().map(Vec::len).sum();
            Vectors::from_pairs(rows.into_iter().map(Ok::<_, crate::Error>), dim, count)?
        }
    };
    Ok(centres.settled()?)
}
