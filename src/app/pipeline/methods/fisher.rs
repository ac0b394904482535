use super::*;
use crate::fisher::{Fisher, FisherModel};

pub(super) const FISHER: MethodDescription = MethodDescription {
    name: "fisher",
    aliases: &["kfd"],
    about: "kernel Fisher discriminant: predicts a class",
    classifies: true,
    parameters: &[Parameter::Lambda],
    extras: &[],
    saved_as: format::Method::Fisher,
    if_too_large: |_| Some("use fewer rows, or svm (only ridge takes --landmarks)"),
    if_constant: None,
    c_of_lambda: None,
    has_margin: false,
    fit,
};

impl FittedBy for FisherModel {
    const METHOD: Method = Method::Fisher;
}

fn fit(job: &Job, rows: &Sample) -> Result<Box<dyn Decide>> {
    let fisher = Fisher::with_lambda(job.kernel.clone(), job.values[&Parameter::Lambda]);
    let report = |done| job.report_share(done);
    Ok(Box::new(fisher.fit_observed(
        &rows.points,
        &rows.targets,
        &report,
    )?))
}
