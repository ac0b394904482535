//! The projection of one function.

use super::{Case, case, expansion};
use crate::support::*;
use mercer::nystrom::Nystrom;
use mercer::{RkhsFunction, kernel};

// ANCHOR: projection_formula
/// `candidate` is the point that Gram–Schmidt on the explicit features finds nearest to f.
fn is_nearest(case: &Case, candidate: &RkhsFunction) -> Check {
    let nearest = case.span().projector() * quadratic::coordinates(&case.f);
    let tolerance = case.tolerance(quadratic::size(&case.f));
    agree(quadratic::coordinates(candidate), nearest, tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn projection_formula(case in case()) {
        is_nearest(&case, &case.nystrom().project(&case.f)?)?;
    }
}
// ANCHOR_END: projection_formula

// ANCHOR: projection_formula_control
/// ΦₘΦₘᵀf would be the projection if the landmarks' features were orthonormal.
#[test]
fn projection_formula_rejects_leaving_out_the_inverse() {
    let case = Case::fixed();
    let values = case.f.values(&case.landmarks).unwrap();
    let unsolved = expansion(case.landmarks.clone(), values);
    assert_rejected(is_nearest(&case, &unsolved));
}
// ANCHOR_END: projection_formula_control

// ANCHOR: projection_orthogonal
/// P is idempotent and self-adjoint, keeps the values at the landmarks, and splits the norm.
fn is_orthogonal(case: &Case, p: impl Fn(&RkhsFunction) -> mercer::Result<RkhsFunction>) -> Check {
    let w = quadratic::coordinates;
    let (f, g) = (w(&case.f), w(&case.g));
    let (pf, pg, ppf) = (w(&p(&case.f)?), w(&p(&case.g)?), w(&p(&p(&case.f)?)?));
    let phi = quadratic::phi(&case.landmarks);
    let size = quadratic::size(&case.f) + quadratic::size(&case.g);
    let error = 2.0 * case.tolerance(size);
    agree(ppf, &pf, error)?;
    agree(pf.dot(&g), f.dot(&pg), error * size)?;
    agree(phi.tr_mul(&pf), phi.tr_mul(&f), error * phi.norm())?;
    let parts = pf.norm_squared() + (&f - &pf).norm_squared();
    agree(parts, f.norm_squared(), error * size)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn projection_orthogonal(case in case()) {
        let nystrom = case.nystrom();
        is_orthogonal(&case, |f| nystrom.project(f))?;
    }
}
// ANCHOR_END: projection_orthogonal

// ANCHOR: projection_orthogonal_control
/// Matching f at two other points is a projection on the same span, but a slanting one.
#[test]
fn projection_orthogonal_rejects_an_oblique_projection() {
    let case = Case::fixed();
    let system = kernel::cross(&quadratic::kernel(), case.points(), &case.landmarks).unwrap();
    let oblique = |f: &RkhsFunction| {
        let beta = system.clone().lu().solve(&f.values(case.points())?);
        Ok(expansion(case.landmarks.clone(), beta.unwrap()))
    };
    assert_rejected(is_orthogonal(&case, oblique));
}
// ANCHOR_END: projection_orthogonal_control

// ANCHOR: projection_singular
proptest! {
    #![proptest_config(config())]
    /// Each landmark comes twice, so Kₘ is singular in every case.
    #[test]
    fn projection_singular(case in case()) {
        let twice = case.landmarks.concat(&case.landmarks)?;
        let nystrom = Nystrom::new(quadratic::kernel(), &twice)?;
        is_nearest(&case, &nystrom.project(&case.f)?)?;
        prop_assert!(nystrom.rank() <= case.landmarks.len());
    }
}
// ANCHOR_END: projection_singular

// ANCHOR: projection_singular_control
/// The list z₁, z₁, z₂ has rank 2, but its first two entries do not span it.
#[test]
fn projection_singular_rejects_keeping_the_first_landmarks() {
    let case = Case::fixed();
    let first_two = case.landmarks.select(&[0, 0]).unwrap();
    let nystrom = Nystrom::new(quadratic::kernel(), &first_two).unwrap();
    assert_rejected(is_nearest(&case, &nystrom.project(&case.f).unwrap()));
}
// ANCHOR_END: projection_singular_control

// ANCHOR: nystrom_features
/// The basis functions are orthonormal, and `z` holds their inner products with the φ(xᵢ).
fn are_coordinates(case: &Case, z: &DMatrix<f64>) -> Check {
    let (nystrom, phi) = (case.nystrom(), quadratic::phi(case.points()));
    // Rounding can let a dependent landmark through. It comes last, and adds no direction.
    let rank = nystrom.rank().min(case.span().dimension());
    let mut basis = DMatrix::zeros(phi.nrows(), 0);
    for j in 0..rank {
        let unit = DVector::from_fn(nystrom.rank(), |i, _| f64::from(i == j));
        basis.extend([quadratic::coordinates(&nystrom.function(unit.as_slice())?)]);
    }
    let identity = DMatrix::identity(rank, rank);
    agree(basis.tr_mul(&basis), identity, case.tolerance(1.0))?;
    let tolerance = case.tolerance(phi.norm());
    agree(z.columns(0, rank), phi.tr_mul(&basis), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn nystrom_features(case in case()) {
        are_coordinates(&case, &case.nystrom().features(case.points())?)?;
    }
}
// ANCHOR_END: nystrom_features

// ANCHOR: nystrom_features_control
#[test]
fn nystrom_features_rejects_raw_kernel_values() {
    let case = Case::fixed();
    let raw = kernel::cross(
        &quadratic::kernel(),
        case.points(),
        case.nystrom().landmarks(),
    );
    assert_rejected(are_coordinates(&case, &raw.unwrap()));
}
// ANCHOR_END: nystrom_features_control
