//! Warnings of a fit that succeeded, and may still be of no use.

use super::words::{exact, round, short};
use crate::learn::{Predict, Sample};
use crate::pipeline::{Error, Log, Model, Parameter, data::vectors::Vector, parameters::Values};
use crate::table::quoted;

/// A duality gap of this share of the objective needs an explanation.
const WIDE_GAP: f64 = 0.05;

/// Rounding may keep the solver from a tolerance below this.
const FINEST_TOLERANCE: f64 = 1e-11;

pub(crate) fn about_solution(
    model: &Model,
    support_vectors: usize,
    values: &Values,
    log: &mut Log,
) {
    if let (0, Some(warning)) = (support_vectors, model.method.description().if_constant) {
        log.warn(warning.into());
    }
    let certificate = model.predictor.certificate;
    // The objective of one-class is negative.
    let wide = certificate.filter(|it| it.converged() && it.gap > WIDE_GAP * it.primal.abs());
    if let Some((it, tolerance)) = wide.zip(values.get(&Parameter::Tol)) {
        // The gap falls about in proportion to the tolerance.
        let least = it.dual.max(-it.primal).max(0.0);
        let needed = tolerance * WIDE_GAP / 5.0 * least / it.gap;
        let mut text = format!(
            "the duality gap is still {}% of the objective, which is small beside the cost of an error; \
             the model is the exact optimum for targets that are moved by at most {}",
            short(100.0 * it.gap / it.primal.abs(), 2),
            short(it.violation, 2),
        );
        if needed >= FINEST_TOLERANCE {
            let tolerance = round(10f64.powf(needed.log10().floor()), 1);
            text += &format!("; to close the gap, pass --tol {}", exact(tolerance));
        }
        log.warn(text);
    }
}

/// Warns of a rare class whose own rows are all given to others.
pub(crate) fn about_rare_classes<X: ?Sized + Vector>(
    model: &Model,
    sample: &Sample<X>,
    log: &mut Log,
) -> Result<(), Error> {
    let Some(labels) = model
        .labels()
        .filter(|_| model.predictor.certificate.is_none_or(|it| it.converged()))
    else {
        return Ok(());
    };
    let classes = sample.classes()?;
    let is_rare = |rows: &[usize]| 2 * rows.len() * labels.len() < sample.len();
    for (&class, rows) in classes
        .labels
        .iter()
        .zip(&classes.members)
        .filter(|it| is_rare(it.1))
    {
        let mut is_found = false;
        // Nearly always the first few rows settle it.
        for some in rows.chunks(32) {
            is_found = is_found
                || model
                    .predictor
                    .predict(&sample.points.select(some)?)?
                    .contains(&class);
        }
        if !is_found {
            let label = quoted(&labels[class as usize]);
            log.warn(format!(
                "not even a fitted row of {label} is predicted as {label}{}",
                advice(model)
            ));
            break;
        }
    }
    Ok(())
}

/// What to do about a class that is never predicted.
pub(crate) fn advice(model: &Model) -> &'static str {
    let is_weighted = model
        .settings
        .keys()
        .any(|it| it.starts_with("class_weight"));
    match model.method.takes("--class-weight") && !is_weighted {
        true => "; if it is rare, fit with --class-weight balanced --cv 5",
        false => "",
    }
}
