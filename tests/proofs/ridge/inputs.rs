//! Awkward input gets the right answer, and bad input an error that names it.

use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear, Polynomial};
use mercer::ridge::{LeaveOneOut, Ridge, woodbury};
use mercer::{Error, Points};

/// xᵀz, but not by the name that has it solved in its columns.
fn by_gram() -> Polynomial {
    Polynomial::new(1, 1.0, 0.0).unwrap()
}

/// The error of each entry point that takes points, targets and λ.
fn errors(xs: &[f64], y: &[f64], lambda: f64) -> [Error; 4] {
    let (points, ridge) = (on_line(xs), || Ridge::with_lambda(Linear, lambda));
    let path = LeaveOneOut::new(Linear, &points, y);
    [
        ridge().fit(&points, y).unwrap_err(),
        ridge().landmarks(on_line(&[1.0])).fit(&points, y).unwrap_err(),
        woodbury(&points.to_matrix(), y, lambda).unwrap_err(),
        path.and_then(|path| path.residuals(lambda)).unwrap_err(),
    ]
}

#[test]
fn bad_data_and_settings_are_named() {
    for lambda in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        for error in errors(&[1.0, 2.0], &[1.0, 2.0], lambda) {
            let expected = format!("lambda must be positive and finite, but is {lambda:?}");
            assert_eq!(error.to_string(), expected);
        }
    }
    for error in errors(&[], &[], 1.0) {
        assert!(matches!(error, Error::TooFew { found: 0, .. }));
    }
    for error in errors(&[1.0, 2.0], &[1.0], 1.0) {
        assert!(matches!(error, Error::SizeMismatch { expected: 2, found: 1, .. }));
    }
    for error in errors(&[1.0, 2.0], &[1.0, f64::NAN], 1.0) {
        assert!(matches!(error, Error::InvalidEntry { index: 1, .. }));
    }
    let feature = woodbury(&dmatrix![f64::NAN], &[1.0], 1.0);
    assert!(matches!(feature, Err(Error::InvalidEntry { what: "feature", .. })));
    let alone = LeaveOneOut::new(Linear, &on_line(&[1.0]), &[1.0]);
    assert!(matches!(alone, Err(Error::TooFew { needed: 2, .. })));
}

#[test]
fn overflow_is_an_error() -> Check {
    for error in errors(&[1e200, 2e200], &[1.0, 2.0], 1.0) {
        assert!(matches!(error, Error::Overflow { .. }), "{error}");
    }
    // At 20 both f and b are finite, and their sum is not.
    let model = Ridge::with_lambda(Linear, 2.0).fit(&on_line(&[-1.0, 1.0]), &[9e307, 11e307])?;
    refusal::refused(model.predict(&on_line(&[20.0])), "a prediction came to inf");
    let alpha = woodbury(&dmatrix![0.0], &[1e300], 1e-300);
    assert!(matches!(alpha, Err(Error::Overflow { .. })));
    let path = LeaveOneOut::new(Linear, &on_line(&[1.0, 2.0]), &[1e200, -1e200])?;
    assert!(matches!(path.mean_squared_error(1.0), Err(Error::Overflow { .. })));
    Ok(())
}

#[test]
fn points_of_another_dimension_are_refused() -> Check {
    let (line, plane) = (on_line(&[1.0]), Points::from_rows([[1.0, 2.0]])?);
    let ridge = Ridge::with_lambda(Linear, 1.0);
    let prediction = ridge.fit(&line, &[1.0])?.predict(&plane);
    assert!(matches!(prediction, Err(Error::SizeMismatch { .. })));
    let fit = ridge.landmarks(plane).fit(&line, &[1.0]);
    assert!(matches!(fit, Err(Error::SizeMismatch { .. })));
    Ok(())
}

#[test]
fn an_indefinite_kernel_is_reported() {
    let (points, y) = (on_line(&[1.0, 2.0]), [0.0, 1.0]);
    for scale in [1e-30, 1.0, 1e30] {
        let sigmoid = kernel::from_fn(move |x: &[f64], z: &[f64]| scale * (x[0] * z[0]).tanh());
        let fit = Ridge::with_lambda(sigmoid.clone(), 0.01 * scale).fit(&points, &y);
        assert!(matches!(fit, Err(Error::Singular { row: 1 })));
        let path = LeaveOneOut::new(sigmoid, &points, &y);
        assert!(matches!(path, Err(Error::Indefinite { squared_norm })
            if (squared_norm / scale + 0.0909).abs() < 5e-5));
    }
}

#[test]
fn too_much_memory_is_refused_with_its_size_and_a_way_out() {
    let y = vec![1.0; 2_000_000];
    let points = on_line(&y);
    // The bytes needed for each entry of the square matrix, and the remedy.
    let refusal = |error: Error| match error {
        Error::TooLarge { needed, remedy, .. } => ((needed / 4e12).round(), remedy),
        other => panic!("{other}"),
    };
    let (bytes, remedy) = refusal(Ridge::with_lambda(by_gram(), 1.0).fit(&points, &y).unwrap_err());
    assert!(bytes == 4.0 && remedy.contains("Nyström"));
    let (bytes, remedy) = refusal(LeaveOneOut::new(by_gram(), &points, &y).unwrap_err());
    assert!(bytes == 64.0 && remedy.contains("Nyström"));
    let ridge = Ridge::with_lambda(by_gram(), 1.0).landmarks(points.clone());
    let error = ridge.fit(&points, &y).unwrap_err();
    // A block of features comes on top of two and a half square matrices.
    assert!(matches!(error, Error::TooLarge { needed, .. } if needed > 20.0 * 4e12));
    let (bytes, remedy) = refusal(error);
    assert!(bytes == 20.0 && remedy.contains("fewer landmarks"));
    let wide = points.to_matrix().transpose();
    assert_eq!(refusal(woodbury(&wide, &[1.0], 1.0).unwrap_err()).0, 4.0);
}

#[test]
fn repeated_points_are_averaged() -> Check {
    let (points, lambda) = (on_line(&[0.0, 0.0, 1.0]), 1e-10);
    for has_bias in [false, true] {
        let ridge = Ridge::with_lambda(Gaussian::new(1.0)?, lambda).bias(has_bias);
        let fitted = ridge.fit(&points, &[1.0, 3.0, 5.0])?.predict(&points)?;
        // Two coefficients of size 1/λ cancel.
        agree(fitted, dvector![2.0, 2.0, 5.0], rounding(8, 1.0 / lambda))?;
    }
    Ok(())
}

#[test]
fn a_large_level_costs_no_digits() -> Check {
    let (points, y) = (on_line(&[0.0, 0.5, 1.0, 3.0]), dvector![1.0, 3.0, 2.0, 6.0]);
    let (gaussian, raised) = (Gaussian::new(1.0)?, y.add_scalar(2f64.powi(40)));
    let fit = |y: &DVector<f64>| Ridge::with_lambda(gaussian, 1.0).fit(&points, y.as_slice());
    let (low, high, tolerance) = (fit(&y)?, fit(&raised)?, rounding(16, 6.0));
    agree(low.function().coefficients(), high.function().coefficients(), tolerance)?;
    let errors =
        |y: &DVector<f64>| LeaveOneOut::new(gaussian, &points, y.as_slice())?.residuals(1.0);
    agree(errors(&y)?, errors(&raised)?, tolerance)
}

#[test]
fn landmarks_that_span_nothing_leave_the_mean() -> Check {
    let ridge = Ridge::with_lambda(Linear, 1.0).landmarks(on_line(&[0.0]));
    let model = ridge.fit(&on_line(&[1.0, 2.0]), &[1.0, 3.0])?;
    agree(model.predict(&on_line(&[5.0]))?[0], 2.0, 0.0)
}

#[test]
fn the_best_lambda_is_chosen_among_those_that_rounding_allows() -> Check {
    let points = on_line(&[0.0, 1.0, 2.0, 3.0]);
    let path = LeaveOneOut::new(by_gram(), &points, &[0.0, 1.0, 2.0, 3.0])?;
    assert_eq!(path.best_lambda(&[1.0, 1e-20, 1e-3, 10.0])?, 1e-3);
    for error in
        [path.residuals(1e-20).unwrap_err(), path.best_lambda(&[1e-30, 1e-20]).unwrap_err()]
    {
        assert!(matches!(error, Error::InvalidParameter { value: 1e-20, .. }));
    }
    assert!(matches!(path.best_lambda(&[]), Err(Error::TooFew { .. })));
    for bad in [0.0, f64::INFINITY, f64::NAN] {
        let choice = path.best_lambda(&[1.0, bad]);
        assert!(matches!(choice, Err(Error::InvalidEntry { index: 1, .. })));
    }
    // An invertible K needs no help from λ, and of equal errors the first wins.
    let axes = Points::from_rows([[1.0, 0.0], [0.0, 1.0]])?;
    let flat = LeaveOneOut::new(Linear, &axes, &[1.0, 1.0])?;
    assert_eq!(flat.best_lambda(&[1e-20, 1.0])?, 1e-20);
    Ok(())
}
