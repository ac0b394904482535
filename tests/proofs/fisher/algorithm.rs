//! The printed algorithm is the specification: `Fisher` and the NumPy listing are held to it.

use super::case::Case;
use crate::support::{refusal::refused, *};
use mercer::fisher::{Fisher, classify, fisher_discriminant};
use mercer::kernel::{self, Linear, OnSparse};
use mercer::{Points, Result, SparseVector};

/// The points and their labels, with the classes mixed together.
fn mixed(case: &Case) -> Result<(Points, DVector<f64>)> {
    let mut order = Vec::new();
    for i in 0..case.pooled().len() {
        order.insert(draw(0..=i), i);
    }
    Ok((case.pooled().select(&order)?, DVector::from(case.labels()).select_rows(&order)))
}

/// The error of f(x) + b, at points whose features are the columns of `phi`.
fn decision_error(case: &Case, phi: &DMatrix<f64>) -> f64 {
    let reach = phi.norm() + quadratic::phi(&case.pooled()).norm();
    case.error() * reach / case.lambda.sqrt()
}

#[test]
fn the_crate_finds_the_printed_discriminant() {
    for_all(|| {
        let case = Case::draw();
        let ((xs, y), k) = (mixed(&case)?, quadratic::kernel());
        let (gram, new) = (kernel::gram(&k, &xs)?, points(5, xs.dimension()));
        let found = fisher_discriminant(&gram, &y, case.lambda)?;
        let (alpha, b, rho) = &found;
        let model = Fisher::with_lambda(k, case.lambda).fit(&xs, y.as_slice())?;
        let (in_alpha, in_rho) = (case.error() * alpha.norm(), case.error() * rho);
        let in_f = decision_error(&case, &quadratic::phi(&new));
        agree(model.function().coefficients(), alpha, in_alpha)?;
        agree(model.eigenvalue(), rho, in_rho)?;
        agree(model.bias(), b, in_f)?;
        let error = in_alpha.max(in_rho).max(in_f);
        record("fisher.fisher_discriminant", &[&gram, &y, &case.lambda], &found, error);

        let cross = kernel::cross(&quadratic::kernel(), &new, &xs)?;
        let labels = classify(&cross, alpha, *b)?;
        // Near the boundary, rounding may put a point on either side.
        if model.decision(&new)?.amin() > 2.0 * in_f {
            record("fisher.classify", &[&cross, alpha, b], &labels, 0.0);
            agree(labels, model.predict(&new)?, 0.0)?;
        }
        Ok(())
    });
}

/// The linear kernel on the written-out features has the same Gram matrix, but goes by other routes.
#[test]
fn the_routes_for_the_linear_kernel_find_it_too() {
    for_all(|| {
        let case = Case::draw();
        let (xs, y) = mixed(&case)?;
        let phi = quadratic::phi(&xs);
        let gram = phi.tr_mul(&phi);
        let (alpha, b, rho) = fisher_discriminant(&gram, &y, case.lambda)?;
        let (expected, error) = ((gram * alpha).add_scalar(b), decision_error(&case, &phi));

        let dense = Points::from_matrix(&phi.transpose())?;
        let model = Fisher::with_lambda(Linear, case.lambda).fit(&dense, y.as_slice())?;
        agree(model.eigenvalue(), rho, case.error() * rho)?;
        agree(model.decision(&dense)?, &expected, error)?;

        let rows: Result<Vec<_>> = dense.iter().map(SparseVector::from_dense).collect();
        let sparse = Points::from_items(rows?);
        let model =
            Fisher::with_lambda(OnSparse(Linear), case.lambda).fit(&sparse, y.as_slice())?;
        // This route iterates, and its certificate bounds the root mean square of its error.
        let in_solver = model.certificate().error * (y.len() as f64).sqrt();
        agree(model.decision(&sparse)?, &expected, error + in_solver)
    });
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    refused(fisher_discriminant(&dmatrix![1.0, 2.0; 2.0, 1.0], &y, 1.0), "positive");
    refused(fisher_discriminant(&gram, &dvector![1.0, 0.0], 1.0), "-1 or +1");
    refused(fisher_discriminant(&gram, &dvector![1.0, 1.0], 1.0), "two classes");
    refused(fisher_discriminant(&gram, &dvector![1.0, -1.0, 1.0], 1.0), "labels");
    refused(fisher_discriminant(&gram, &y, 0.0), "lambda");
    refused(fisher_discriminant(&gram, &y, 1e-20), "rounding error of K");
    refused(fisher_discriminant(&DMatrix::repeat(2, 2, 0.1), &y, 1.0), "means differ");
    refused(fisher_discriminant(&(&gram * 1e-300), &y, 1e100), "lost in rounding");
    refused(classify(&gram, &dvector![1.0], 0.0), "coefficients");
    refused(classify(&gram, &y, f64::NAN), "bias");
}
