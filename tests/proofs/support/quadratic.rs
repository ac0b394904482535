//! The kernel ⟨x, z⟩² with its features written out, as a second route to anything in its space.
//!
//! Only [`kernel`] and [`size`], a scale for tolerances, compute with the crate.
//! The rest reads coordinates and coefficients.

use mercer::kernel::Polynomial;
use mercer::{Points, RkhsFunction};
use nalgebra::{DMatrix, DVector};
use std::f64::consts::SQRT_2;

pub use super::expansion::size;

/// The crate's ⟨x, z⟩².
pub fn kernel() -> Polynomial {
    Polynomial::new(2, 1.0, 0.0).unwrap()
}

/// The number of features of a point with `d` coordinates.
pub fn dimension(d: usize) -> usize {
    d * (d + 1) / 2
}

// ANCHOR: features
/// The squares xₐ², then √2 xₐ x_b for each pair a < b.
pub fn features(x: &[f64]) -> DVector<f64> {
    let mut features: Vec<f64> = x.iter().map(|x| x * x).collect();
    for a in 0..x.len() {
        features.extend(x[a + 1..].iter().map(|later| SQRT_2 * x[a] * later));
    }
    features.into()
}
// ANCHOR_END: features

/// The matrix Φ, with the features of one point in each column.
pub fn phi(points: &Points) -> DMatrix<f64> {
    let entries = points.iter().flat_map(|x| Vec::from(features(x).data).into_iter());
    DMatrix::from_iterator(dimension(points.dimension()), points.len(), entries)
}

/// The vector w with f(x) = wᵀ`features(x)`, for f in this kernel's space. Then ‖f‖ = ‖w‖.
pub fn coordinates(f: &RkhsFunction) -> DVector<f64> {
    phi(f.centres()) * f.coefficients()
}
