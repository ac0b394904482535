//! Awkward input gets the right answer, and bad input an error that names it.

use super::worked::approximate;
use crate::support::*;
use mercer::kernel::{self, Gaussian, Linear};
use mercer::nystrom::{Nystrom, greedy_landmarks, uniform_landmarks};
use mercer::{Error, Points, RkhsFunction};

#[test]
fn a_repeated_landmark_is_left_out() -> Check {
    let (gaussian, landmarks) = (Gaussian::new(1.0)?, on_line(&[0.0, 0.0, 1.0]));
    let nystrom = Nystrom::new(gaussian, &landmarks)?;
    assert_eq!(nystrom.rank(), 2);
    assert_eq!(nystrom.landmarks(), &on_line(&[0.0, 1.0]));
    let found = approximate(gaussian, &landmarks, &landmarks);
    agree(found, kernel::gram(&gaussian, &landmarks)?, rounding(8, 1.0))
}

#[test]
fn a_zero_kernel_spans_only_zero() -> Check {
    let landmarks = greedy_landmarks(&Linear, &on_line(&[0.0, 0.0]), 2)?;
    assert_eq!(landmarks, on_line(&[0.0]));
    let nystrom = Nystrom::new(Linear, &landmarks)?;
    assert_eq!(nystrom.rank(), 0);
    let f = RkhsFunction::new(Linear, on_line(&[3.0]), vec![1.0])?;
    agree(nystrom.project(&f)?.eval(&[1.0])?, 0.0, 0.0)?;
    agree(nystrom.squared_distances(f.centres())?[0], 9.0, 0.0)
}

#[test]
fn greedy_landmarks_stop_at_the_rank_whatever_the_scale() -> Check {
    for scale in [1e-30, 1.0, 1e30] {
        let angles = (1..=20).map(f64::from);
        let circle = Points::from_rows(angles.map(|t| [scale * t.cos(), scale * t.sin()]))?;
        assert_eq!(greedy_landmarks(&Linear, &circle, 20)?.len(), 2);
    }
    Ok(())
}

#[test]
fn landmarks_can_be_words() -> Check {
    let same_length = kernel::from_fn(|x: &String, z: &String| f64::from(x.len() == z.len()));
    let words = Points::from_items(["span", "rank", "pivot"].map(String::from));
    let landmarks = greedy_landmarks(&same_length, &words, 3)?;
    assert_eq!(landmarks, words.select(&[0, 2])?);
    let distances = Nystrom::new(same_length, &landmarks)?.squared_distances(&words)?;
    agree(distances, DVector::zeros(3), 0.0)
}

#[test]
fn uniform_landmarks_are_distinct_nested_and_set_by_the_seed() -> Check {
    let points = Points::from_items(0..50usize);
    let draw = |count, seed| -> mercer::Result<Vec<usize>> {
        Ok(uniform_landmarks(&points, count, seed)?.iter().copied().collect())
    };
    let mut all = draw(50, 1)?;
    assert_eq!(draw(10, 1)?, all[..10]);
    assert_ne!(draw(10, 2)?, all[..10]);
    all.sort_unstable();
    assert!(all.into_iter().eq(0..50));
    Ok(())
}

#[test]
fn impossible_counts_are_refused() {
    let points = on_line(&[0.0, 1.0]);
    for count in [0, 3] {
        let uniform = uniform_landmarks(&points, count, 0).unwrap_err();
        assert!(matches!(uniform, Error::TooFew { needed, .. } if needed == count.max(1)));
        assert_eq!(greedy_landmarks(&Linear, &points, count), Err(uniform));
    }
    let none = Nystrom::new(Linear, &on_line(&[]));
    assert!(matches!(none, Err(Error::TooFew { found: 0, .. })));
    let many = Points::from_scalars(vec![1.0; 2_000_000]).unwrap();
    let huge = greedy_landmarks(&Linear, &many, many.len());
    assert!(matches!(huge, Err(Error::TooLarge { needed, .. }) if needed == 3.2e13));
    assert!(matches!(Nystrom::new(Linear, &many), Err(Error::TooLarge { .. })));
}

#[test]
fn bad_kernels_are_refused() {
    let points = on_line(&[1.0, 2.0]);
    for scale in [1e-30, 1.0, 1e30] {
        let sigmoid = kernel::from_fn(move |x: &[f64], z: &[f64]| scale * (x[0] * z[0]).tanh());
        let greedy = greedy_landmarks(&sigmoid, &points, 2);
        assert!(matches!(greedy, Err(Error::Indefinite { .. })));
        let span = Nystrom::new(sigmoid, &points);
        assert!(matches!(span, Err(Error::Indefinite { .. })));
    }
    let negative = greedy_landmarks(&(-1.0 * Linear), &points, 1);
    assert!(matches!(negative, Err(Error::InvalidParameter { value: -1.0, .. })));
    let overflow = greedy_landmarks(&Linear, &on_line(&[1e200]), 1);
    assert!(matches!(overflow, Err(Error::Overflow { .. })));
}

/// One landmark cannot show that the kernel is indefinite. A second point does.
#[test]
fn a_negative_squared_distance_is_an_error() -> Check {
    for scale in [1e-30, 1.0, 1e30] {
        let k = kernel::from_fn(move |x: &[f64], z: &[f64]| scale * (1.0 + (x[0] - z[0]).abs()));
        let found = Nystrom::new(k, &on_line(&[0.0]))?.squared_distances(&on_line(&[0.0, 1.0]));
        let Err(Error::Indefinite { squared_norm }) = found else {
            panic!("{found:?}");
        };
        agree(squared_norm, -3.0 * scale, rounding(8, 4.0 * scale))?;
    }
    Ok(())
}

/// Far from crowded landmarks, rounding error is magnified most.
#[test]
fn nearly_dependent_landmarks_give_no_false_alarm() -> Check {
    let points = Points::from_scalars((-60..=60).map(|i| f64::from(i) / 10.0))?;
    for spacing in [1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 0.03, 0.1] {
        let landmarks = Points::from_scalars((0..40).map(|i| f64::from(i) * spacing))?;
        let nystrom = Nystrom::new(Gaussian::new(1.0)?, &landmarks)?;
        let distances = nystrom.squared_distances(&points)?;
        assert!(distances.iter().all(|it| (0.0..=1.0).contains(it)));
    }
    Ok(())
}

/// Every kernel value here is finite, but the feature x² is not.
#[test]
fn a_feature_that_overflows_is_an_error() -> Check {
    let nystrom = Nystrom::new(quadratic::kernel(), &on_line(&[1e-50]))?;
    refusal::refused(nystrom.features(&on_line(&[1e170])), "a feature came to inf");
    Ok(())
}

#[test]
fn arguments_from_another_space_are_refused() -> Check {
    let nystrom = Nystrom::new(Linear, &on_line(&[1.0]))?;
    let plane = Points::from_rows([[1.0, 2.0]])?;
    let mismatch = |error: Error| assert!(matches!(error, Error::SizeMismatch { .. }));
    mismatch(nystrom.features(&plane).unwrap_err());
    mismatch(nystrom.squared_distances(&plane).unwrap_err());
    mismatch(nystrom.function(&[1.0, 2.0]).unwrap_err());
    mismatch(nystrom.project(&RkhsFunction::new(Linear, plane, vec![1.0])?).unwrap_err());
    let not_finite = nystrom.function(&[f64::NAN]);
    assert!(matches!(not_finite, Err(Error::InvalidEntry { what: "coordinate", .. })));
    let f = RkhsFunction::new(Gaussian::new(1.0)?, on_line(&[1.0]), vec![1.0])?;
    assert!(matches!(nystrom.project(&f), Err(Error::DifferentKernels { .. })));
    Ok(())
}
