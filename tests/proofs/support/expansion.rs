//! Functions Σᵢ αᵢ k(·, xᵢ) for the checks to work on, under any kernel.

use super::{points, quadratic, scale, vector};
use mercer::kernel::{Gaussian, Laplace, Linear, SharedKernel};
use mercer::{Kernel, Points, RkhsFunction};
use proptest::prelude::*;
use std::sync::Arc;

/// A kernel with few features or with infinitely many, smooth or rough.
pub fn some_kernel() -> impl Strategy<Value = SharedKernel> {
    (0..4, scale(0.05..=5.0)).prop_map(|(kind, gamma)| -> SharedKernel {
        match kind {
            0 => Arc::new(Linear),
            1 => Arc::new(quadratic::kernel()),
            2 => Arc::new(Gaussian::new(gamma).unwrap()),
            _ => Arc::new(Laplace::new(gamma).unwrap()),
        }
    })
}

/// An expansion of 1 to 6 terms in `d` dimensions. Centres repeat, and coefficients may be zero.
pub fn some_function<K: Kernel + Clone>(
    kernel: K,
    d: usize,
) -> impl Strategy<Value = RkhsFunction> {
    (1..=6usize)
        .prop_flat_map(move |n| (points(n, d), vector(n)))
        .prop_map(move |(centres, alpha)| {
            RkhsFunction::new(kernel.clone(), centres, alpha).unwrap()
        })
}

/// A fixed expansion, with one row for each centre.
pub fn function<const D: usize>(
    kernel: impl Kernel,
    centres: &[[f64; D]],
    alpha: &[f64],
) -> RkhsFunction {
    RkhsFunction::new(kernel, Points::from_rows(centres).unwrap(), alpha.to_vec()).unwrap()
}

/// The function φ(x) = k(·, x).
pub fn feature(kernel: impl Kernel, x: &[f64]) -> RkhsFunction {
    RkhsFunction::new(kernel, Points::from_rows([x]).unwrap(), vec![1.0]).unwrap()
}

/// Σᵢ |αᵢ| √k(xᵢ, xᵢ): what ‖f‖ would be if nothing cancelled, and so the scale of its rounding errors.
pub fn size(f: &RkhsFunction) -> f64 {
    let terms = f.centres().iter().zip(f.coefficients());
    terms
        .map(|(x, alpha)| alpha.abs() * f.kernel().eval(x, x).sqrt())
        .sum()
}
