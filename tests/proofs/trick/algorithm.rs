//! The printed algorithm against the nearest mean of explicit features. The NumPy listing is held to it.

use crate::support::refusal::refused;
use crate::support::{space::Space, *};
use mercer::kernel;
use mercer::trick::nearest_mean;

#[test]
fn kernel_values_give_the_nearest_mean_of_the_features() {
    for_all(|| {
        let (formula, n, d) = (Formula::draw(0.5..=2.0), count(2..=8), count(1..=3));
        let points = given("the points xᵢ", formula.points(n, d));
        let new = given("the new points", formula.points(count(1..=4), d));
        let mut y = DVector::from_fn(n, |_, _| one_of(&[1.0, -1.0]));
        y[n - 1] = -y[0];
        note("y", &y);
        let space = Space::new(formula, &[&points, &new]);
        let gram = kernel::gram(&space.kernel, &points)?;
        let cross = kernel::cross(&space.kernel, &new, &points)?;
        let own = kernel::gram(&space.kernel, &new)?.diagonal();
        let found = nearest_mean(&gram, &y, &cross, &own)?;

        let (phi, phi_new) = (space.phi(&points), space.phi(&new));
        let to_the_mean_of = |label: f64| {
            let members = y.map(|y_i| f64::from(y_i == label));
            let mean = &phi * &members / members.sum();
            DVector::from_fn(new.len(), |j, _| (phi_new.column(j) - &mean).norm_squared())
        };
        let (positive, negative) = (to_the_mean_of(1.0), to_the_mean_of(-1.0));
        // At most n² terms, each with a few roundings in its kernel value or its features.
        let error = rounding(n * n + 64, gram.amax() + own.amax());
        agree(&found.1[0], &positive, error)?;
        agree(&found.1[1], &negative, error)?;
        // Rounding may put a point of the boundary on either side.
        let difference = negative - positive;
        if difference.amin() > 4.0 * error {
            record("trick.nearest_mean", &[&gram, &y, &cross, &own], &found, error);
            agree(&found.0, difference.map(f64::signum), 0.0)?;
        }
        Ok(())
    });
}

#[test]
fn a_tie_goes_to_the_negative_class() -> Check {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let (labels, _) = nearest_mean(&gram, &y, &dmatrix![0.5, 0.5], &dvector![1.0])?;
    agree(labels, -1.0, 0.0)
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    let (cross, own) = (dmatrix![0.5, 0.0], dvector![1.0]);
    refused(nearest_mean(&cross, &y, &cross, &own), "square");
    refused(nearest_mean(&gram, &dvector![1.0, 0.0], &cross, &own), "-1 or +1");
    refused(nearest_mean(&gram, &dvector![1.0, 1.0], &cross, &own), "two classes");
    refused(nearest_mean(&gram, &y, &dmatrix![0.5], &own), "columns of K_new");
    refused(nearest_mean(&gram, &y, &gram, &own), "values k(x, x)");
    refused(nearest_mean(&gram, &y, &dmatrix![0.5, f64::NAN], &own), "kernel value");
    refused(nearest_mean(&gram, &y, &cross, &dvector![f64::NAN]), "value k(x, x)");
    refused(nearest_mean(&gram, &y, &dmatrix![1e308, 0.0], &own), "a squared distance");
}
