//! The printed algorithm is the specification: the crate's routes and the NumPy listing are held to it.

use super::case::Case;
use crate::support::expansion::size;
use crate::support::refusal::refused;
use crate::support::*;
use mercer::representer::{interpolant, interpolate, split};
use mercer::{Error, kernel};

/// Where K is singular the coefficients differ, so the functions are compared.
#[test]
fn the_fast_route_finds_the_printed_interpolant() {
    for_all(|| {
        let case = Case::draw();
        let gram = kernel::gram(&case.space.kernel, &case.points)?;
        let reachable = given("targets in the range of K", &gram * vector(case.y.len()));
        for y in [&case.y, &reachable] {
            let found = interpolate(&gram, y)?;
            let error = case.solve_error() * found.as_ref().map_or(0.0, |alpha| alpha.norm());
            record("representer.interpolate", &[&gram, y], &found, error);
            let fast = interpolant(case.space.kernel.clone(), &case.points, y.as_slice());
            let Some(alpha) = found else {
                assert!(matches!(fast, Err(Error::NoInterpolant { .. })), "{fast:?}");
                continue;
            };
            agree(case.null_part(&alpha).norm(), 0.0, error)?;
            agree(case.space.coordinates(&fast?), case.phi() * alpha, error * case.phi().norm())?;
        }
        Ok(())
    });
}

#[test]
fn the_projection_is_the_printed_interpolant_of_the_values() {
    for_all(|| {
        let case = Case::draw();
        let values = case.f.values(&case.points)?;
        // Values that cancel to rounding error need not be those of any function.
        if values.amax() <= rounding(64, case.phi().norm() * size(&case.f)) / f64::EPSILON.sqrt() {
            return Ok(());
        }
        let printed = case.printed_interpolant(&values)?.expect("f has these values");
        let parallel = split(&case.f, &case.points)?.parallel;
        let error = case.solve_error() * size(&case.f);
        agree(case.space.coordinates(&parallel), case.space.coordinates(&printed), error)
    });
}

#[test]
fn the_zero_matrix_interpolates_only_zeros() -> mercer::Result<()> {
    let (gram, zeros) = (DMatrix::zeros(2, 2), DVector::zeros(2));
    assert_eq!(interpolate(&gram, &zeros)?, Some(zeros));
    assert_eq!(interpolate(&gram, &dvector![0.0, 1.0])?, None);
    Ok(())
}

#[test]
fn bad_input_is_refused() {
    let (gram, y) = (DMatrix::identity(2, 2), dvector![1.0, -1.0]);
    refused(interpolate(&dmatrix![1.0, 2.0; 2.0, 1.0], &y), "not positive definite");
    refused(interpolate(&dmatrix![1.0, 2.0], &y), "columns");
    refused(interpolate(&gram, &dvector![1.0]), "targets");
    refused(interpolate(&gram, &dvector![1.0, f64::NAN]), "finite");
    refused(interpolate(&(1e-200 * gram), &(1e200 * y)), "a coefficient");
}
