use super::*;
use crate::losses::{OneClass, OneClassModel};

pub(super) const ONE_CLASS: MethodDescription = MethodDescription {
    name: "one-class",
    about: "one-class SVM: predicts 1 for a usual row and -1 for a novel one; has no target",
    task: Task::Novelty,
    detail: None,
    parameters: &[Parameter::Nu, Parameter::Tol],
    extras: &[Extra::Weights],
    saved_as: format::Method::OneClass,
    if_too_large: |_| None,
    if_constant: None,
    c_of_lambda: None,
    margin: None,
};

impl<X: ?Sized + Vector> FittedBy for OneClassModel<X> {
    type Input = X;
    const METHOD: Method = Method::OneClass;
}

pub(super) fn fit<X: ?Sized + Vector>(
    job: &Job<X>,
    rows: &Sample<X>,
) -> Result<Box<dyn Decide<X>>> {
    let one_class = OneClass::with_nu(job.kernel.clone(), job.values[&Parameter::Nu])
        .solver(job.solver(rows.len()));
    let report = |progress: &Progress| job.report(progress);
    Ok(Box::new(one_class.solve(
        &rows.points,
        &rows.weights(),
        report,
    )?))
}
