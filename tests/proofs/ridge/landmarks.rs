//! Ridge regression with the Nyström approximation.

use super::{Case, case, least_squares};
use crate::support::*;
use mercer::nystrom::Nystrom;
use mercer::ridge::woodbury;
use mercer::{Points, RkhsFunction, kernel};

/// (K̃ + λI)⁻¹y, by the crate's small system.
fn woodbury_alpha(case: &Case) -> DVector<f64> {
    let nystrom = Nystrom::new(quadratic::kernel(), &case.others).unwrap();
    let z = nystrom.features(&case.points).unwrap();
    woodbury(&z, case.y.as_slice(), case.lambda).unwrap()
}

// ANCHOR: woodbury_identity
/// `alpha` solves the full n × n system, with K̃ made from the projected explicit features.
fn solves_the_large_system(case: &Case, alpha: &DVector<f64>) -> Check {
    let (projected, n) = (case.span().projector() * case.phi(), case.y.len());
    let system = projected.tr_mul(&projected) + case.lambda * DMatrix::identity(n, n);
    // The entries of K̃ carry roundings that the condition number of Kₘ has magnified.
    let tolerance = case.span().condition * case.residual_error() / case.lambda;
    agree(alpha, system.lu().solve(&case.y).unwrap(), tolerance)
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn woodbury_identity(case in case(1)) {
        solves_the_large_system(&case, &woodbury_alpha(&case))?;
    }
}
// ANCHOR_END: woodbury_identity

// ANCHOR: woodbury_identity_control
/// The middle factor B is Kₘ⁻¹. Taking Kₘ for it puts λKₘ⁻¹ in the small system.
#[test]
fn woodbury_identity_rejects_the_wrong_middle_factor() {
    let (case, k) = (Case::fixed(), quadratic::kernel());
    let k_nm = kernel::cross(&k, &case.points, &case.others).unwrap();
    let k_m = kernel::gram(&k, &case.others).unwrap();
    let with = |penalty: &DMatrix<f64>| {
        let system = k_nm.tr_mul(&k_nm) + case.lambda * penalty;
        let beta = system.lu().solve(&k_nm.tr_mul(&case.y)).unwrap();
        solves_the_large_system(&case, &((&case.y - &k_nm * beta) / case.lambda))
    };
    with(&k_m).unwrap();
    assert_rejected(with(&k_m.try_inverse().unwrap()));
}
// ANCHOR_END: woodbury_identity_control

proptest! {
    #![proptest_config(config())]
    /// D and B need not be symmetric. The shifts make them invertible, and S with them.
    #[test]
    fn woodbury_identity_in_general(d in matrix(5, 5), b in matrix(2, 2), u in matrix(5, 2)) {
        let (d, b) = (d + 15.0 * DMatrix::identity(5, 5), b + 6.0 * DMatrix::identity(2, 2));
        let inverse = |matrix: &DMatrix<f64>| matrix.clone().try_inverse().unwrap();
        let (d_inverse, s) = (inverse(&d), inverse(&b) + u.tr_mul(&(inverse(&d) * &u)));
        let small = &d_inverse - &d_inverse * &u * inverse(&s) * u.transpose() * &d_inverse;
        // No condition number here is above 425, and no inverse has a norm above 50.
        agree(small, inverse(&(d + &u * b * u.transpose())), rounding(16, 425.0 * 50.0))?;
    }
}

// ANCHOR: nystrom_predictor
/// f and b solve least squares on the projected explicit features.
fn is_best_in_the_span(case: &Case, f: &RkhsFunction, bias: Option<f64>) -> Check {
    let (span, has_bias) = (case.span(), bias.is_some());
    let projected = span.projector() * case.phi();
    let (w, b) = least_squares(&projected, &case.y, case.lambda, has_bias);
    agree(
        quadratic::coordinates(f),
        w,
        span.condition * case.function_error(),
    )?;
    agree(bias.unwrap_or(0.0), b, span.condition * case.value_error())
}

/// Φα with Woodbury's α and the exact kernel.
fn unprojected(case: &Case) -> RkhsFunction {
    RkhsFunction::new(
        quadratic::kernel(),
        case.points.clone(),
        woodbury_alpha(case),
    )
    .unwrap()
}

proptest! {
    #![proptest_config(config())]
    #[test]
    fn nystrom_predictor(case in case(1), has_bias: bool) {
        let ridge = case.ridge(has_bias).landmarks(case.others.clone());
        let model = ridge.fit(&case.points, case.y.as_slice())?;
        is_best_in_the_span(&case, model.function(), has_bias.then(|| model.bias()))?;
        let nystrom = Nystrom::new(quadratic::kernel(), &case.others)?;
        is_best_in_the_span(&case, &nystrom.project(&unprojected(&case))?, None)?;
    }
}
// ANCHOR_END: nystrom_predictor

// ANCHOR: nystrom_predictor_control
#[test]
fn nystrom_predictor_rejects_woodbury_with_the_exact_kernel() {
    let case = Case::fixed();
    assert_rejected(is_best_in_the_span(&case, &unprojected(&case), None));
}
// ANCHOR_END: nystrom_predictor_control

proptest! {
    #![proptest_config(config())]
    /// At the data, Φα misses the fit on landmarks by (K − K̃) × the fit's residuals / λ.
    #[test]
    fn nystrom_predictor_discrepancy(case in case(1)) {
        let ridge = case.ridge(false).landmarks(case.others.clone());
        let fitted = ridge.fit(&case.points, case.y.as_slice())?.predict(&case.points)?;
        let missed = case.phi() - case.span().projector() * case.phi();
        let stated = missed.tr_mul(&missed) * (&case.y - &fitted) / case.lambda;
        // K multiplies the error allowed in α, and its norm is below κλ.
        let tolerance = case.span().condition * case.residual_error() * case.condition();
        agree(unprojected(&case).values(&case.points)? - fitted, stated, tolerance)?;
    }
}

/// The fit reads the points in blocks, and these are too many for one.
#[test]
fn many_points_give_the_same_fit() -> Check {
    let steps = || (0..5000).map(f64::from);
    let case = Case {
        points: Points::from_rows(steps().map(|t| [t.sin(), t / 5000.0]))?,
        y: DVector::from_iterator(5000, steps().map(|t| (2.0 * t).cos() + t / 1000.0)),
        ..Case::fixed()
    };
    let ridge = case.ridge(true).landmarks(case.others.clone());
    let model = ridge.fit(&case.points, case.y.as_slice())?;
    is_best_in_the_span(&case, model.function(), Some(model.bias()))
}
