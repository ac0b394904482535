//! The sunspots, and some kernel values, against scikit-learn.

use crate::support::{recorded::recorded, *};
use mercer::fourier::RandomFeatures;
use mercer::kernel::{
    self, Gaussian, LengthScales, Matern, Periodic, RationalQuadratic, SharedKernel,
};
use mercer::learn::{Fit, Predict, Residuals};
use mercer::ridge::{FeatureRidge, Ridge};
use mercer::{Points, Result};
use std::sync::Arc;

fn test_error(settings: impl Fit) -> Result<f64> {
    let [train, test] = data::every_fifth(&data::sunspots());
    let mean = DVector::from(train.1.clone()).mean();
    let less_mean = |y: &[f64]| Vec::from_iter(y.iter().map(|y| y - mean));
    let predicted = settings.fit(&train.0, &less_mean(&train.1))?.predict(&test.0)?;
    Ok(Residuals::new(&less_mean(&test.1), &predicted)?.rmse())
}

#[test]
fn matern_ridge_matches_scikit_learn() -> Check {
    let matern = |nu| -> SharedKernel { Arc::new(Matern::new(nu, 3.0).unwrap()) };
    let kernels =
        [matern(0.5), matern(1.5), matern(2.5), Arc::new(Gaussian::with_length_scale(3.0)?)];
    for (k, expected) in kernels.into_iter().zip(&recorded("sunspots_rmse")) {
        agree(test_error(Ridge::with_lambda(k, 0.01).bias(false))?, expected, 1e-9)?;
    }
    Ok(())
}

/// The draws differ, so only the errors can be compared. Our median over 15 seeds
/// must lie between the tenth and the ninetieth percentile of theirs, with as many columns.
#[test]
fn random_features_err_as_those_of_scikit_learn_do() -> Check {
    for (m, range) in [100, 1000].into_iter().zip(recorded("sampler_range").as_slice().chunks(2)) {
        let with_seed = |seed| {
            let features = RandomFeatures::new(&Gaussian::with_length_scale(3.0)?, 1, m, seed)?;
            test_error(FeatureRidge::with_lambda(features, 0.01).bias(false))
        };
        let mut errors = (0..15).map(with_seed).collect::<Result<Vec<_>>>()?;
        errors.sort_by(f64::total_cmp);
        at_most(range[0], errors[7], 0.0).and(at_most(errors[7], range[1], 0.0))?;
    }
    Ok(())
}

#[test]
fn stationary_kernels_match_scikit_learn() -> Check {
    let years = data::sunspots().0.select(&Vec::from_iter(0..9))?;
    agree(
        kernel::gram(&Periodic::new(11.0, 0.7)?, &years)?.column(0),
        recorded("periodic"),
        1e-14,
    )?;
    let plane = Points::from_rows([[0.0, 0.0], [1.0, 2.0], [-0.5, 7.0]])?;
    let scaled = LengthScales::new([2.0, 5.0], Matern::new(2.5, 1.0)?)?;
    let gram = |name| DMatrix::from_row_slice(3, 3, recorded(name).as_slice());
    agree(kernel::gram(&scaled, &plane)?, gram("length_scales"), 1e-14)?;
    let rational = RationalQuadratic::new(0.7, 1.5)?;
    agree(kernel::gram(&rational, &plane)?, gram("rational_quadratic"), 1e-14)
}
