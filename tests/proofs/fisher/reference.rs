//! The linear kernel against scikit-learn's linear discriminant analysis, on the penguins.

use crate::support::*;
use mercer::Points;
use mercer::fisher::Fisher;
use mercer::kernel::Linear;
use serde_json::{Value, from_str, from_value};

#[test]
fn the_linear_kernel_gives_linear_discriminant_analysis() -> Check {
    let file: Value = from_str(include_str!("../../reference/fisher.json")).unwrap();
    let list = |name: &str| from_value::<Vec<f64>>(file[name].clone()).unwrap();
    let points = Points::from_rows(from_value::<Vec<[f64; 4]>>(file["points"].clone()).unwrap())?;
    let (expected, lambda) = (DVector::from_vec(list("decision")), 1e-6);
    let model = Fisher::with_lambda(Linear, lambda).fit(&points, &list("labels"))?;
    // scikit-learn's weights are (S/n)⁻¹Δ, and ours are (S + λI)⁻¹Δ/√ρ.
    let found = points.len() as f64 * model.eigenvalue().sqrt() * model.decision(&points)?;
    // Every eigenvalue of S here exceeds 10, so λ moves the answer by under λ/10 of its size.
    // Rounding adds u‖K‖/λ, and the trace of K is 4n.
    let relative = lambda / 10.0 + rounding(1, 4.0 * points.len() as f64 / lambda);
    agree(found, &expected, relative * expected.amax())
}
