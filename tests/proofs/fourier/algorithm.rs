//! The printed algorithm is the specification: the crate's routes and the NumPy listing are held to it.

use crate::support::{refusal::refused, *};
use mercer::fourier::{RandomFeatures, fourier_features, predict, random_feature_ridge};
use mercer::kernel::Gaussian;
use mercer::ridge::FeatureRidge;
use mercer::{Points, Result};

/// Some frequencies for points like these.
fn waves(points: &Points) -> Result<RandomFeatures> {
    let (k, m) = (Gaussian::new(scale(0.1..=2.0))?, count(1..=6));
    let map = RandomFeatures::new(&k, points.dimension(), m, draw(0..u64::MAX))?;
    note("the frequencies", map.frequencies());
    Ok(map)
}

/// The error in the features of a point in [−2, 2]ᵈ, which is mostly that of its phases.
fn feature_error(omega: &DMatrix<f64>) -> f64 {
    rounding(16, 1.0 + 2.0 * omega.nrows() as f64 * omega.amax())
}

#[test]
fn the_fast_features_are_the_printed_ones() {
    for_all(|| {
        let points = some_points();
        let (x, map) = (points.to_matrix(), waves(&points)?);
        let (omega, error) = (map.frequencies(), feature_error(map.frequencies()));
        let z = fourier_features(&x, omega)?;
        record("fourier.fourier_features", &[&x, omega], &z, error);
        agree(map.features(&points)?, z, error)
    });
}

#[test]
fn the_fast_fit_is_the_printed_one_for_any_block() {
    for_all(|| {
        let train = some_points();
        let (x, map, n) = (train.to_matrix(), waves(&train)?, train.len());
        let (y, lambda) = (given("y", vector(n)), given("λ", scale(0.01..=2.0)));
        let (omega, block) = (map.frequencies(), given("the block", count(1..=n + 1)));
        let w = random_feature_ridge(&x, &y, omega, lambda, block)?;
        // Each of the n rows disturbs Zᵀy and ZᵀZw, and the inverse has a norm of at most 1/λ.
        let error = 2.0 * n as f64 * feature_error(omega) * (y.amax() + 2.0 * w.norm()) / lambda;
        record("fourier.random_feature_ridge", &[&x, &y, omega, &lambda, &block], &w, error);
        let fast = FeatureRidge::with_lambda(map.clone(), lambda).bias(false);
        let model = fast.fit(&train, y.as_slice())?;
        agree(model.weights(), &w, error)?;

        let new = points(3, train.dimension());
        let (values, in_sum) =
            (predict(&new.to_matrix(), omega, &w)?, feature_error(omega) * w.lp_norm(1));
        record("fourier.predict", &[&new.to_matrix(), omega, &w], &values, in_sum);
        agree(model.predict(&new)?, values, error + in_sum)
    });
}

#[test]
fn bad_input_is_refused() {
    let (x, y, omega) = (dmatrix![0.0; 1.0], dvector![1.0, -1.0], dmatrix![1.0, 2.0]);
    refused(fourier_features(&x, &DMatrix::zeros(1, 0)), "frequencies");
    refused(fourier_features(&x, &omega.transpose()), "coordinates of each point");
    refused(fourier_features(&dmatrix![f64::NAN], &omega), "finite");
    refused(fourier_features(&x, &dmatrix![f64::INFINITY]), "finite");
    refused(fourier_features(&dmatrix![1e200], &dmatrix![1e200]), "phase");
    refused(random_feature_ridge(&x, &dvector![1.0], &omega, 0.1, 1), "targets");
    refused(random_feature_ridge(&x, &y, &omega, 0.1, 0), "points in a block");
    refused(random_feature_ridge(&x, &y, &omega, f64::NAN, 1), "lambda must be positive");
    refused(random_feature_ridge(&x, &y, &omega, 1e-20, 1), "rounding error");
    refused(random_feature_ridge(&x, &(1e305 * &y), &omega, 1e-9, 1), "a weight");
    refused(predict(&x, &omega, &y), "weights");
    refused(predict(&x, &omega, &DVector::repeat(4, 1e308)), "a prediction");
}
