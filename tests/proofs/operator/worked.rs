//! The numbers that chapter 3 works by hand, the edges of floating point, and bad input.

use super::case::Case;
use crate::support::expansion::feature;
use crate::support::*;
use mercer::kernel::{self, Linear};
use mercer::operator::{Scatter, ScatterSpectrum, tensor};
use mercer::{Error, Kernel, Points, RkhsFunction};

fn spectrum_of(points: &Points, kernel: impl Kernel) -> mercer::Result<ScatterSpectrum> {
    Scatter::new(kernel, points)?.spectrum()
}

/// The vector w of a function wᵀx.
fn weights(f: &RkhsFunction) -> DVector<f64> {
    f.centres().to_matrix().tr_mul(f.coefficients())
}

#[test]
fn pencil_sums_hold() -> Check {
    let points = Points::from_rows([[1.0, 1.0, 0.0], [0.0, 1.0, 1.0]])?;
    let (spectrum, f) = (spectrum_of(&points, Linear)?, feature(Linear, &[6.0, 0.0, 0.0]));
    let error = rounding(32, 6.0);
    agree(spectrum.eigenvalues(), dvector![3.0, 1.0], error)?;
    let first = weights(&spectrum.eigenfunction(0)?).abs();
    agree(first, dvector![1.0, 2.0, 1.0] / 6f64.sqrt(), error)?;
    let inverse = spectrum.power(1.0, -1.0, &f)?;
    agree(inverse.coefficients(), dvector![1.0, -2.25, 0.75], error)?;
    agree(weights(&inverse), dvector![3.75, -1.5, 0.75], error)
}

#[test]
fn exercise_answers_hold() -> Check {
    let spectrum = spectrum_of(&Points::from_rows([[1.0, 1.0], [1.0, 1.0]])?, Linear)?;
    let error = rounding(32, 4.0);
    agree(spectrum.eigenvalues(), dvector![4.0], error)?;
    let root = spectrum.power(2.25, 0.5, &feature(Linear, &[2.0, 0.0]))?;
    agree(weights(&root), dvector![4.0, 1.0], error)
}

#[test]
fn an_invertible_gram_matrix_leaves_functions_unseen() -> Check {
    let scatter = Scatter::new(Linear, &Points::from_rows([[1.0, 0.0]])?)?;
    assert_eq!(scatter.spectrum()?.eigenvalues().as_slice(), [1.0]);
    let image = scatter.apply(&feature(Linear, &[0.0, 1.0]))?;
    agree(weights(&image), dvector![0.0, 0.0], 0.0)
}

#[test]
fn cases_reach_singular_matrices_and_functions_off_the_span() {
    let mut counts = [0; 4];
    for Case { points, .. } in sample(256, Case::quadratic) {
        let rank = spectrum_of(&points, quadratic::kernel()).unwrap().eigenvalues().len();
        let is_whole_space = rank == quadratic::dimension(points.dimension());
        counts[2 * usize::from(rank == points.len()) + usize::from(is_whole_space)] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 5), "{counts:?}");
}

/// With one point √σ on the line and f its feature, the new coefficient is cσ = (σ + λ)ˢ − λˢ.
#[test]
fn the_divided_difference_keeps_its_digits() -> Check {
    for sigma in [1e-30, 1e-17, 1e-14, 1e-8, 1.0, 1e8f64] {
        let x = [sigma.sqrt()];
        let root = spectrum_of(&on_line(&x), Linear)?.power(4.0, 0.5, &feature(Linear, &x))?;
        let expected = sigma / ((sigma + 4.0).sqrt() + 2.0);
        agree(root.coefficients()[1], expected, rounding(32, expected))?;
    }
    Ok(())
}

#[test]
fn a_zero_operator_has_the_powers_of_lambda() -> Check {
    let spectrum = spectrum_of(&on_line(&[0.0, 0.0]), Linear)?;
    assert!(spectrum.eigenvalues().is_empty());
    let root = spectrum.power(4.0, 0.5, &feature(Linear, &[3.0]))?;
    agree(root.eval(&[1.0])?, 6.0, 0.0)
}

#[test]
fn a_negative_eigenvalue_is_forgiven_only_within_rounding() {
    let spectrum = |second: f64| {
        let gram = dmatrix![4.0, 0.0; 0.0, second];
        let table = kernel::from_fn(move |&i: &usize, &j: &usize| gram[(i, j)]);
        Scatter::new(table, &Points::from_items(0..2))?.spectrum()
    };
    let unit = f64::EPSILON.sqrt();
    assert_eq!(spectrum(-4.0 * unit).unwrap().eigenvalues().as_slice(), [4.0]);
    let squared_norm = -5.0 * unit;
    assert_eq!(spectrum(squared_norm).err(), Some(Error::Indefinite { squared_norm }));
}

#[test]
fn bad_points_are_named() {
    assert!(matches!(Scatter::new(Linear, &on_line(&[])), Err(Error::TooFew { .. })));
    let negated = Scatter::new(-1.0 * Linear, &on_line(&[1.0]));
    assert!(matches!(negated, Err(Error::InvalidParameter { .. })));
    let many = on_line(&vec![1.0; 1_000_000]);
    assert!(matches!(spectrum_of(&many, Linear), Err(Error::TooLarge { .. })));
    let sigmoid = kernel::from_fn(|x: &[f64], z: &[f64]| (x[0] * z[0]).tanh());
    let Err(Error::Indefinite { squared_norm }) = spectrum_of(&on_line(&[1.0, 2.0]), sigmoid)
    else {
        panic!("the impostor was not caught");
    };
    agree(squared_norm, -0.0909, 5e-5).unwrap();
}

#[test]
fn bad_arguments_are_named() {
    let scatter = Scatter::new(Linear, &on_line(&[1.0, 2.0])).unwrap();
    let (spectrum, f) = (scatter.spectrum().unwrap(), feature(Linear, &[1.0]));
    assert!(matches!(scatter.combine(&[1.0]), Err(Error::SizeMismatch { .. })));
    assert!(matches!(scatter.combine(&[1.0, f64::NAN]), Err(Error::InvalidEntry { index: 1, .. })));
    assert!(matches!(spectrum.eigenfunction(1), Err(Error::TooFew { needed: 2, found: 1, .. })));
    for (lambda, s) in [(0.0, -1.0), (-1.0, 2.0), (f64::NAN, 1.0), (1.0, f64::INFINITY)] {
        assert!(matches!(spectrum.power(lambda, s, &f), Err(Error::InvalidParameter { .. })));
    }
    assert!(matches!(spectrum.power(1e-200, -2.0, &f), Err(Error::Overflow { .. })));

    let (other, in_plane) = (feature(quadratic::kernel(), &[1.0]), feature(Linear, &[1.0, 2.0]));
    assert!(matches!(scatter.apply(&other), Err(Error::DifferentKernels { .. })));
    assert!(matches!(scatter.apply(&in_plane), Err(Error::SizeMismatch { .. })));
    assert!(matches!(tensor(&other, &f, &f), Err(Error::DifferentKernels { .. })));
    assert!(matches!(tensor(&in_plane, &f, &f), Err(Error::SizeMismatch { .. })));
}
