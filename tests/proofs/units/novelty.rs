//! The one-class machine keeps its promise about ν as it predicts, and not only in exact arithmetic.

use super::Case;
use crate::support::*;
use mercer::kernel::{Gaussian, Laplace, Linear, SharedKernel};
use mercer::{Points, learn::Fit, losses::OneClass};
use std::sync::Arc;

fn flags_at_most_its_share(kernel: SharedKernel, points: &Points) -> Check {
    let nu = given("ν", if chance(0.3) { scale(1e-9..=0.01) } else { scale(0.01..=1.0) });
    let weights = given(
        "the weights",
        DVector::from_fn(points.len(), |_, _| one_of(&[1.0, 1.0, 1.0, 0.2, 5.0])),
    );
    let model = OneClass::with_nu(kernel, nu).fit_weighted(points, &[], weights.as_slice())?;
    let novel = model.predict(points)?.map(|label| f64::from(label < 0.0));
    verify(
        "the weight of the novel points ≤ νn",
        novel.dot(&weights),
        nu * weights.sum(),
        rounding(8, weights.sum()),
    )?;
    // The boundary must not have been moved out of reach: it touches a point, or leaves one out.
    let (values, level) = (model.decision(points)?, -model.bias());
    verify("the least value ≤ 0", values.min(), 0.0, 0.01 * level.abs())
}

#[test]
fn at_most_a_share_nu_of_the_fitted_points_is_novel() {
    for_all(|| {
        let case = Case::draw(&[1.0], &[0.0, 1.7e9]);
        let gamma = given("γ", scale(1e-6..=10.0));
        let kernel: SharedKernel = if chance(0.5) {
            Arc::new(Gaussian::new(gamma)?)
        } else {
            Arc::new(Laplace::new(gamma)?)
        };
        flags_at_most_its_share(kernel, &case.points())
    });
}

/// The offsets keep the points on one side of the origin.
#[test]
fn the_linear_kernel_flags_at_most_a_share_nu_in_any_units() {
    for_all(|| {
        flags_at_most_its_share(
            Arc::new(Linear),
            &Case::draw(&[1.0, 100.0], &[2e3, 1e6, 1.7e9]).points(),
        )
    });
}

/// With a very wide kernel all the values are nearly equal, and the boundary must still be drawn among them.
#[test]
fn a_tiny_nu_or_a_wide_kernel_still_draws_a_tight_boundary() -> Check {
    let points = on_line(&Vec::from_iter((0..=40).map(f64::from)));
    for (gamma, nu) in [(1e-3, 1e-9), (1e-9, 0.01), (1e-9, 1e-6)] {
        let model = OneClass::with_nu(Gaussian::new(gamma)?, nu).fit(&points)?;
        agree(
            model.predict(&on_line(&[-1.0, 0.0, 40.0, 41.0]))?,
            dvector![-1.0, 1.0, 1.0, -1.0],
            0.0,
        )?;
    }
    Ok(())
}
