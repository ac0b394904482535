//! Functions Σᵢ αᵢ k(·, xᵢ) for the checks to work on, under any kernel.

use super::{count, points, vector};
use mercer::{Kernel, Points, RkhsFunction};

/// An expansion of 1 to 6 terms in `d` dimensions. Centres repeat, and coefficients may be zero.
pub fn some_function(kernel: &(impl Kernel + Clone), d: usize) -> RkhsFunction {
    let n = count(1..=6);
    RkhsFunction::new(kernel.clone(), points(n, d), vector(n)).unwrap()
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
    terms.map(|(x, alpha)| alpha.abs() * f.kernel().eval(x, x).sqrt()).sum()
}
