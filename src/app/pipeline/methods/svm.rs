use super::*;
use crate::svm::{Svm, SvmModel};

pub(super) const SVM: MethodDescription = MethodDescription {
    name: "svm",
    aliases: &["svc"],
    about: "support vector machine: predicts a class",
    classifies: true,
    parameters: &[Parameter::C, Parameter::Tol],
    extras: &[Extra::NoBias, Extra::ClassWeight, Extra::Weights],
    saved_as: format::Method::Svm,
    if_too_large: |_| None,
    if_constant: None,
    c_of_lambda: Some(|lambda, rows| 1.0 / (2.0 * lambda * rows)),
    has_margin: true,
    fit,
};

impl FittedBy for SvmModel {
    const METHOD: Method = Method::Svm;
}

fn fit(job: &Job, rows: &Sample) -> Result<Box<dyn Decide>> {
    let svm = Svm::with_c(job.kernel.clone(), job.values[&Parameter::C])
        .bias(!job.settings.no_bias)
        .solver(job.solver(rows.len()));
    let report = |progress: &Progress| job.report(progress);
    let model = svm.solve(&rows.points, &rows.targets, &rows.weights(), report)?;
    Ok(Box::new(model))
}
